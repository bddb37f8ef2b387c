/*
 * Which files are the compiler's report that is meant, and what becomes of the others. Beside a
 * measurement a report only adds to what is said, so a fault in it is only noted, and the gate goes
 * on as if it were not there. By itself it is all there is.
 */
#include "base/bounds.h"
#include "load/steps.h"

struct report_loader {
	struct profile *profile;
	struct log faults;
	file_vec files; /* of the one report that is read */
};

static bool is_report_file(const struct profile_file *file)
{
	return file->status == FILE_IN_USE && file->format->role == FORMAT_REPORT;
}

static bool are_of_one_report(const struct profile_file *a, const struct profile_file *b)
{
	return a->format == b->format && same_text(a->input->folder, b->input->folder);
}

/* The innermost of the named folders in which the file lies; "" if it was named itself. */
static const char *folder_that_led_to(const struct profile *profile,
				      const struct profile_file *file)
{
	const char *innermost = "";

	vec_each(folder, &profile->folders)
		if (!file->named && span_starts(span_of(file->input->name), *folder) &&
		    strlen(*folder) > strlen(innermost))
			innermost = *folder;
	return innermost;
}

/* Whether the user pointed at the report itself, and not at a folder above it. */
static bool is_pointed_at(const struct profile *profile, const struct profile_file *file)
{
	struct span rest = span_of(file->input->name);

	span_skip(&rest, folder_that_led_to(profile, file));
	span_skip(&rest, "/");
	return file->named || !span_find(rest, "/") || span_starts(rest, "lib/") ||
	       span_starts(rest, "resources/");
}

/* Of two in one named folder, the upper may well be an old copy. */
static bool is_preferred(const struct profile *profile, const struct profile_file *file,
			 const struct profile_file *other)
{
	return is_pointed_at(profile, file) && !is_pointed_at(profile, other) &&
	       !same_text(folder_that_led_to(profile, file), folder_that_led_to(profile, other));
}

/* Each folder of a repeated run may have a copy. */
static bool is_copy_of_chosen(const struct report_loader *loader, struct input *input)
{
	struct span bytes, chosen_bytes;

	vec_each(chosen, &loader->files)
		if (same_text(basename((*chosen)->input->name), basename(input->name)))
			return input_read_all(input, MAX_TEXT_BYTES, &bytes) &&
			       input_read_all((*chosen)->input, MAX_TEXT_BYTES, &chosen_bytes) &&
			       span_equal(bytes, chosen_bytes);
	return false;
}

static void pass_over(struct profile_file *file, const char *why)
{
	file->status = FILE_SUPERSEDED;
	file->why_not_read = (struct complaint){ PROBLEM_NOT_READ, why };
	input_close(file->input);
}

/* False, with an error, if there are several reports and nothing says which is meant. */
static bool choose_files(struct report_loader *loader)
{
	struct profile *profile = loader->profile;
	const struct profile_file *first = NULL;

	vec_each(file, &profile->files)
		if (is_report_file(*file) && (!first || is_preferred(profile, *file, first)))
			first = *file;
	vec_each(file, &profile->files) {
		if (!first || !is_report_file(*file))
			continue;
		(*file)->input->log = &loader->faults;
		if (!input_peek((*file)->input))
			return false;
		if (are_of_one_report(*file, first))
			*vec_push(profile->pool, &loader->files) = *file;
	}
	vec_each(file, &profile->files) {
		if (!first || !is_report_file(*file) || are_of_one_report(*file, first))
			continue;
		if (is_preferred(profile, first, *file))
			pass_over(*file, "another report was named");
		else if (is_copy_of_chosen(loader, (*file)->input))
			pass_over(*file, "is a copy of another report's file");
		else
			return refuse(&loader->faults, PROBLEM_SEVERAL_REPORTS,
				      at_file((*file)->input->name),
				      "and %s are the reports of different builds",
				      first->input->name);
	}
	return true;
}

/* A loose one counts if no build that ran has its own. */
static bool has_fit_of_this_design(const struct profile *profile, const struct profile_file *file,
				   bool of_used_build)
{
	const bool is_loose = file->format && file->format->role == FORMAT_COMPANION;

	if (!file->report.size || file->is_backup)
		return false;
	if (!profile->runs.count)
		return true;
	return of_used_build ? is_part_of_used_build(profile, file) : is_loose;
}

/* Sets *found to the file that has the fitter's report, or to NULL. False if two disagree. */
static bool find_fit(struct report_loader *loader, bool of_used_build, struct profile_file **found)
{
	vec_each(file, &loader->profile->files) {
		if (!has_fit_of_this_design(loader->profile, *file, of_used_build))
			continue;
		if (*found &&
		    !span_equal(span_trim((*found)->report), span_trim((*file)->report))) {
			const char *other = (*found)->input->name;

			*found = NULL;
			/* Runs of several builds are no fault, and have no one area. */
			return loader->profile->runs.count ||
			       refuse(&loader->faults, PROBLEM_SEVERAL_REPORTS,
				      at_file((*file)->input->name), "and %s are different builds",
				      other);
		}
		*found = *file;
	}
	return true;
}

/* The files of one report's folder, and then the one that holds the fitter's report. */
static void choose_report_files(struct report_loader *loader)
{
	struct profile *profile = loader->profile;
	struct profile_file *fit = NULL;

	if (!find_fit(loader, true, &fit) ||
	    (!fit && !profile->builds.count && !find_fit(loader, false, &fit)))
		return;
	if (!choose_files(loader))
		loader->files.count = 0;
	if (fit)
		*vec_push(profile->pool, &loader->files) = fit;
}

static bool has_named_report(const struct profile *profile)
{
	vec_each(file, &profile->files)
		if (is_report_file(*file) && (*file)->named)
			return true;
	return false;
}

bool load_compiled(struct profile *profile)
{
	if (!take_saved_report(profile))
		return false;
	if (profile->compiled)
		return true;

	struct report_loader loader = { .profile = profile, .faults.pool = profile->pool };
	const bool is_needed = !profile->runs.count || profile->options.wants_compiled ||
			       has_named_report(profile);

	choose_report_files(&loader);

	const bool is_read = read_compiled(profile, &loader.files, &loader.faults) &&
			     !log_count(&loader.faults, PROF_ERROR);

	vec_each(file, &profile->files) {
		(*file)->input->log = &profile->log;
		if (!is_report_file(*file))
			continue;
		input_close((*file)->input);
		if (!is_read) {
			(*file)->status = FILE_SET_ASIDE;
			(*file)->why_not_read =
				(struct complaint){ PROBLEM_NOT_READ, "the report cannot be used" };
		}
	}
	vec_each(fault, &loader.faults.entries)
		log_copy(&profile->log, *fault)->severity = is_needed ? PROF_ERROR : PROF_NOTE;
	/* A build without counters was set aside, but is of use if it holds the report. */
	vec_each(file, &loader.files)
		if (is_read && !profile->runs.count && (*file)->report.size)
			(*file)->status = FILE_IN_USE;
	return is_read || !is_needed;
}
