/* The steps of loading in their order, and the errors that concern the files as a whole. */
#include "load/steps.h"
#include "source/source.h"

/* How loading is going. A report stops at the first error; the doctor wants to hear of them all. */
struct loading {
	struct profile *profile;
	bool failed;
};

static bool may_go_on(const struct loading *loading)
{
	return !loading->failed || loading->profile->options.keep_going;
}

static void note_outcome(struct loading *loading, bool succeeded)
{
	loading->failed |= !succeeded;
}

static void identify_files_from(struct loading *loading, size_t first)
{
	struct profile *profile = loading->profile;

	drop_repeated_files(profile, first);
	for (size_t i = first; i < profile->files.count && may_go_on(loading); i++)
		note_outcome(loading, identify_file(profile, profile->files.items[i]));
}

static void identify_files(struct loading *loading)
{
	identify_files_from(loading, 0);

	const size_t first_companion = loading->profile->files.count;

	add_companions(loading->profile);
	identify_files_from(loading, first_companion);
	add_report_files(loading->profile);
}

/* A build that we cannot use is an error if it was named, or if its format says it is needed. */
static bool check_unread_build(struct profile *profile, struct profile_file *file)
{
	const struct format *format = file->format;
	const bool is_needed = format->is_needed && format->is_needed(profile, file);
	const bool is_for_its_report =
		profile->options.wants_compiled && !profile_has_measurement(profile);

	if ((file->named || is_needed) && !is_for_its_report)
		return refuse_with(&profile->log, file->why_not_read, at_file(file->input->name));
	file->status = file->is_guess ? FILE_FOREIGN : FILE_SET_ASIDE;
	return true;
}

/* A measurement that we cannot read is an error only if there is no other. */
static bool check_unread_measurement(struct profile *profile, const struct profile_file *file)
{
	const bool has_others = profile_has_measurement(profile);

	log_add(&profile->log, has_others ? PROF_NOTE : PROF_ERROR, file->why_not_read.problem,
		at_file(file->input->name), "%s", file->why_not_read.cause);
	return has_others;
}

static void check_unread_files(struct loading *loading, bool of_measurements)
{
	vec_each(item, &loading->profile->files) {
		struct profile_file *file = *item;

		if (file->status != FILE_NOT_READ || !may_go_on(loading))
			continue;

		const bool is_measurement = file->format->role == FORMAT_MEASUREMENT;

		if (is_measurement && of_measurements)
			note_outcome(loading, check_unread_measurement(loading->profile, file));
		else if (!is_measurement && !of_measurements)
			note_outcome(loading, check_unread_build(loading->profile, file));
	}
}

static void check_damaged_files(struct loading *loading)
{
	vec_each(file, &loading->profile->files)
		if ((*file)->status == FILE_DAMAGED && may_go_on(loading))
			note_outcome(loading, check_damaged_file(loading->profile, *file));
}

static void put_builds_together(struct loading *loading)
{
	identify_files(loading);
	check_unread_files(loading, false);
	set_packed_copies_aside(loading->profile);
	vec_each(format, &all_formats)
		if ((*format)->relate_files && may_go_on(loading))
			note_outcome(loading, (*format)->relate_files(loading->profile));
}

/* Whether a file that might have been the measurement has had an error of its own. */
static bool has_excuse_for_no_measurement(const struct profile *profile)
{
	vec_each(item, &profile->files) {
		const struct profile_file *file = *item;
		const bool is_unread_measurement =
			file->status == FILE_NOT_READ && file->format->role == FORMAT_MEASUREMENT;

		if (file->status == FILE_UNUSABLE || file->status == FILE_DAMAGED ||
		    is_unread_measurement)
			return true;
	}
	return false;
}

/* Whether it is a measurement that would have been read, had the user named it. */
static bool awaits_naming(const struct profile_file *file)
{
	return file->status == FILE_SET_ASIDE && file->format->role == FORMAT_MEASUREMENT;
}

static void complain_of_no_measurement(struct profile *profile)
{
	const char *searched = NULL;

	vec_each(item, &profile->files) {
		const struct profile_file *file = *item;

		if (file->if_alone.cause && (file->status == FILE_IN_USE || awaits_naming(file))) {
			refuse_with(&profile->log, file->if_alone, at_file(file->input->name));
			return;
		}
	}
	if (profile->folders.count)
		searched = profile->folders.items[0];
	else if (profile->files.count)
		searched = profile->files.items[0]->input->name;
	log_error(&profile->log, PROBLEM_NO_PROFILE, at_file(searched),
		  "no profile.mon, and no other measurement, was found");
}

/* A build beside the report means that a run was expected, and may have been lost. */
static bool expects_a_run(const struct profile *profile)
{
	vec_each(file, &profile->files)
		if ((*file)->status == FILE_IN_USE && (*file)->if_alone.cause)
			return !profile->options.wants_compiled;
	return false;
}

/* False, with an error, unless there is a compiler's report. */
static bool do_without_a_run(struct profile *profile)
{
	if (has_excuse_for_no_measurement(profile))
		return false;
	if (!expects_a_run(profile) && !load_compiled(profile))
		return false;
	if (!profile->compiled)
		complain_of_no_measurement(profile);
	return profile->compiled != NULL;
}

static void read_measurements(struct loading *loading)
{
	struct profile *profile = loading->profile;
	const run_vec runs = group_into_runs(profile);
	bool all_read = true;

	if (!runs.count) {
		note_outcome(loading, do_without_a_run(profile));
		return;
	}
	check_each_folder_has_a_run(profile);
	vec_each(run, &runs)
		if (all_read || profile->options.keep_going)
			all_read &= read_run(profile, *run);
	note_outcome(loading, all_read && add_runs_up(profile, &runs) && load_compiled(profile));
}

bool is_part_of_used_build(const struct profile *profile, const struct profile_file *file)
{
	vec_each(build, &profile->builds)
		if ((*build)->used && build_has_input(*build, file->input))
			return true;
	return false;
}

static void set_unused_builds_aside(struct profile *profile)
{
	vec_each(item, &profile->files) {
		struct profile_file *file = *item;

		if (file->status != FILE_IN_USE || !file->format->if_unused ||
		    is_part_of_used_build(profile, file))
			continue;
		file->status = FILE_SET_ASIDE;
		file->why_not_read =
			(struct complaint){ PROBLEM_NOT_READ, file->format->if_unused };
	}
}

static void describe_builds(struct profile *profile)
{
	/* The doctor looks for the source of a build even if no run could be read with it. */
	vec_each(build, &profile->builds)
		(*build)->used |= !profile->runs.count && !profile->compiled;
	set_unused_builds_aside(profile);
	identity_add_builds(profile);
	sources_resolve(profile);
}

bool load_identities(struct profile *profile)
{
	struct loading loading = { .profile = profile };

	identify_files(&loading);
	return !loading.failed;
}

bool load_builds(struct profile *profile)
{
	struct loading loading = { .profile = profile };

	put_builds_together(&loading);
	return !loading.failed;
}

bool load_profile(struct profile *profile)
{
	struct loading loading = { .profile = profile };

	put_builds_together(&loading);
	check_damaged_files(&loading);
	check_unread_files(&loading, true);
	if (may_go_on(&loading))
		read_measurements(&loading);
	if (may_go_on(&loading))
		describe_builds(profile);
	return !loading.failed;
}
