/*
 * Reading the compiler's report. Beside a measurement it only adds to what is said, so a fault in
 * it is only noted, and the gate goes on as if it were not there. By itself it is all there is.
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

	if (!file->fit.size || file->is_backup)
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
		if (*found && !span_equal(span_trim((*found)->fit), span_trim((*file)->fit))) {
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

static bool read_files(struct report_loader *loader)
{
	struct profile *profile = loader->profile;
	struct profile_file *fit = NULL;

	if (!find_fit(loader, true, &fit) ||
	    (!fit && !profile->builds.count && !find_fit(loader, false, &fit)))
		return false;

	const bool has_files = choose_files(loader) && loader->files.count;
	struct compiled *compiled =
		fit || has_files ? compiled_new(profile->pool,
						(has_files ? loader->files.items[0] : fit)->input)
				 : NULL;

	if (fit)
		fit->format->read_fit(profile->pool, compiled, fit->fit);
	if (has_files &&
	    !loader->files.items[0]->format->read_report(profile->pool, compiled, &loader->files))
		return false;
	if (fit && compiled_has_two_devices(compiled))
		return refuse(&loader->faults, PROBLEM_SEVERAL_REPORTS, at_file(fit->input->name),
			      "and %s are of different devices", compiled->build->input->name);
	if (fit)
		*vec_push(profile->pool, &loader->files) = fit;
	profile->compiled = compiled;
	return !log_count(&loader->faults, PROF_ERROR);
}

/* The files stand as a run in which nothing was measured, so that all else works as ever. */
static bool stand_in_for_a_run(struct profile *profile, const file_vec *files)
{
	const struct build *build = profile->compiled->build;
	struct run *run = run_new(profile->pool);

	run->files = *files;
	run->is_only_compiled = true;
	vec_each(file, files)
		if ((*file)->fit.size)
			(*file)->status = FILE_IN_USE;
	if (options_pick_launches(&profile->options))
		return refuse(&profile->log, PROBLEM_CANNOT_FILTER, run_place(run),
			      "has no launches, so '%s' cannot be applied to it",
			      options_describe_selection(profile->pool, &profile->options));
	identity_add(profile, NULL, build->sdk, build->clock_mhz);
	*vec_push(profile->pool, &profile->runs) = run;
	profile->total = run;
	return true;
}

static bool is_tail_of(struct pool *pool, const char *shorter, const char *longer)
{
	const struct path tail = path_normalise(pool, shorter),
			  whole = path_normalise(pool, longer);

	return !tail.absolute &&
	       path_has_tail(whole, path_first_tail(tail), paths_ignore_case(tail, whole));
}

/* k.cl in the report and /p/k.cl in the build are one file, even where its text is not at hand. */
static void respell_paths(struct pool *pool, struct build *own, const struct build *profiled)
{
	SCRATCH_POOL(scratch, pool);

	vec_each(path, &own->paths) {
		const char *spelling = NULL;
		size_t count = 0;

		vec_each(other, &profiled->paths)
			if (is_tail_of(scratch, (*path)->recorded, (*other)->recorded) ||
			    is_tail_of(scratch, (*other)->recorded, (*path)->recorded)) {
				spelling = (*other)->recorded;
				count++;
			}
		if (count == 1)
			(*path)->recorded = spelling;
	}
}

/* Its loops are shown with the text that was compiled, if a build has that. */
static void adopt(struct profile *profile, const file_vec *files)
{
	struct build *own = profile->compiled->build;

	compiled_settle(profile->pool, profile->compiled);
	vec_each(file, files)
		*vec_push(profile->pool, &own->other_inputs) = (*file)->input;
	vec_each(build, &profile->builds) {
		if ((*build)->used)
			respell_paths(profile->pool, own, *build);
		if (((*build)->used || !profile->runs.count) && !own->sources.count)
			own->sources = (*build)->sources;
	}
	own->used = true;
	*vec_push(profile->pool, &profile->builds) = own;
}

static bool has_named_report(const struct profile *profile)
{
	vec_each(file, &profile->files)
		if (is_report_file(*file) && (*file)->named)
			return true;
	return false;
}

bool read_compiled(struct profile *profile)
{
	struct report_loader loader = { .profile = profile, .faults.pool = profile->pool };
	const bool is_needed = !profile->runs.count || profile->options.wants_compiled ||
			       has_named_report(profile);
	const bool is_read = read_files(&loader);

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
	if (profile->compiled)
		adopt(profile, &loader.files);
	if (!is_read)
		return !is_needed;
	return profile->runs.count || !profile->compiled ||
	       stand_in_for_a_run(profile, &loader.files);
}
