/*
 * Saying what could not be used, and which runs are not there. It is an error if nothing is left to
 * report on, and a warning on which no gate passes if a run may be lost.
 */
#include "io/folder.h"
#include "load/plan/plan.h"

/* ---- Files ---- */

static void check_damaged(struct profile *profile, const struct plan *plan,
			  const struct profile_file *file)
{
	struct log *log = &profile->log;
	const struct place place = at_file(file->input->name);
	const struct prof_diagnostic *damage = file->damage;

	if (!file->format && !file->is_stated) {
		log_note(log, PROBLEM_NOT_READ, place, "%s", damage->cause);
	} else if (file->named || !plan->runs.count) {
		log_copy(log, damage);
	} else {
		log_warning(log, PROBLEM_DAMAGED_FILE, place, "is left out: %s", damage->cause);
		log_set_remedy(log, "%s %s", problems[PROBLEM_DAMAGED_FILE].remedy, damage->remedy);
	}
}

/* A measurement matters if there is no other, and a build if the runs or the user want it. */
static void check_unsupported(struct profile *profile, const struct plan *plan,
			      const struct profile_file *file)
{
	const struct format *format = file->format;
	const struct complaint why = file->why_unsupported;
	const struct place place = at_file(file->input->name);
	const bool has_only_report = !plan->runs.count && plan->report.count;

	if (format->role == FORMAT_MEASUREMENT) {
		log_add(&profile->log, plan->runs.count ? PROF_NOTE : PROF_ERROR, why.problem,
			place, "%s", why.cause);
		return;
	}

	const bool is_for_its_report = format->role != FORMAT_REPORT && !plan->runs.count &&
				       profile->options.wants_compiled;
	const bool is_needed = !file->is_stated && !has_only_report && format->is_needed &&
			       format->is_needed(profile, file);

	if ((file->named || is_needed) && !is_for_its_report)
		refuse_with(&profile->log, why, place);
}

void check_unusable_files(struct profile *profile, const struct plan *plan)
{
	vec_each(file, &profile->files)
		if ((*file)->status == FILE_UNUSABLE && (*file)->condition == FILE_DAMAGED)
			check_damaged(profile, plan, *file);
	vec_each(file, &profile->files)
		if ((*file)->status == FILE_UNUSABLE && (*file)->condition == FILE_UNSUPPORTED)
			check_unsupported(profile, plan, *file);
}

/* ---- Some runs are there ---- */

static struct span name_within_folder(const struct profile_file *file)
{
	struct span name = span_of(file->input->name);

	span_skip(&name, file->folder->name);
	span_skip(&name, "/");
	return name;
}

static bool lists_files_here(const struct profile_file *file)
{
	return file->listed.count && stays_below(file->listed.items[0]);
}

/*
 * It may be named for a build or a report, unless it has a runtime's list of a run's files, or the
 * same as a folder with a run has.
 */
static bool is_meant_for_a_run(const struct folder *folder, const struct map *names_beside_runs)
{
	bool gives_something = false;

	if (folder->role == FOLDER_PASSED_ON)
		return has_file_that(&folder->files, expects_a_run);
	if (folder->role != FOLDER_NAMED)
		return folder->role == FOLDER_OF_RECORDED_RUN;
	vec_each(file, &folder->files) {
		if ((*file)->condition != FILE_SOUND || is_hidden_or_backup((*file)->input->name))
			continue;
		if (lists_files_here(*file) ||
		    map_get(names_beside_runs, name_within_folder(*file)))
			return true;
		gives_something |= (*file)->format->extent != SAVED_RUNS;
	}
	return !gives_something;
}

static void check_each_folder_has_a_run(struct profile *profile)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct map names_beside_runs = { 0 };

	vec_each(file, &profile->files)
		if ((*file)->folder->has_run && (*file)->condition == FILE_SOUND)
			map_mark(scratch, &names_beside_runs, name_within_folder(*file));
	vec_each(folder, &profile->folders)
		if (!(*folder)->has_run && is_meant_for_a_run(*folder, &names_beside_runs))
			log_warning(&profile->log, PROBLEM_NO_RUN_IN_FOLDER,
				    at_file((*folder)->name),
				    "has no run of its own, so only the others count");
}

/* ---- None is ---- */

/* A build explains most, and then a file whose own content says why there is no run. */
static int power_to_explain(const struct profile_file *file)
{
	if (file->format->role == FORMAT_BUILD)
		return 2;
	return file->if_alone.cause != file->format->if_alone.cause;
}

static const struct profile_file *file_that_expects_a_run(const struct profile *profile)
{
	const struct profile_file *best = NULL;

	vec_each(file, &profile->files)
		if (expects_a_run(*file) &&
		    (!best || power_to_explain(*file) > power_to_explain(best)))
			best = *file;
	return best;
}

static void refuse_for_want_of_files(struct profile *profile)
{
	const struct place place =
		at_file(profile->folders.count ? profile->folders.items[0]->name : NULL);

	vec_each(file, &profile->files)
		if ((*file)->status == FILE_PASSED_OVER) {
			log_error(&profile->log, PROBLEM_NOTHING_FOUND,
				  at_file((*file)->input->name),
				  "%s, and no other profile was found", (*file)->reason);
			return;
		}
	log_error(&profile->log, PROBLEM_NOTHING_FOUND, place,
		  "no profile was found, and no compiler's report that can be read");
}

static bool holds_a_report(const struct profile_file *file)
{
	return file->report.size > 0;
}

/* Or a folder whose run crashed would pass a gate on its compiler's report. */
static void check_no_run_was_expected(struct profile *profile, const struct plan *plan)
{
	const struct profile_file *expecting = file_that_expects_a_run(profile);
	const bool has_report =
		plan->report.count || has_file_that(&profile->files, holds_a_report);

	if (has_report && (!expecting || profile->options.wants_compiled))
		return;
	if (!expecting)
		refuse_for_want_of_files(profile);
	else if (!plan->report.count || expecting->format->role == FORMAT_BUILD)
		refuse_with(&profile->log, expecting->if_alone, at_file(expecting->input->name));
	else
		log_warning(&profile->log, PROBLEM_NO_RUN_IN_FOLDER,
			    at_file(expecting->input->name),
			    "has no run beside it, so there is only the compiler's report");
}

/* Its xrt.ini would otherwise be taken for a sign that the program uses XRT. */
static bool check_no_recording_is_empty(struct profile *profile)
{
	vec_each(folder, &profile->folders)
		if ((*folder)->role == FOLDER_OF_RECORDING)
			return refuse(&profile->log, PROBLEM_NOTHING_RECORDED,
				      at_file((*folder)->name),
				      "no run of this recording left a profile");
	return true;
}

void check_missing_runs(struct profile *profile, const struct plan *plan)
{
	if (plan->runs.count)
		check_each_folder_has_a_run(profile);
	else if (!log_count(&profile->log, PROF_ERROR) && check_no_recording_is_empty(profile))
		check_no_run_was_expected(profile, plan);
}
