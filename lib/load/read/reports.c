/* Reading the files of a compiler's report into one report, and relating that to the builds. */
#include "load/read/read.h"
#include "model/demangle.h"

static bool read_files(struct pool *pool, struct compiled *compiled, struct log *faults)
{
	vec_each(format, &all_formats) {
		const file_vec files = files_of_format(pool, &compiled->files, *format);

		if (files.count && !(*format)->read_report(pool, compiled, &files))
			return false;
	}
	if (compiled->files.items[0]->format != (*vec_last(&compiled->files))->format &&
	    compiled_has_two_devices(compiled))
		return refuse(faults, PROBLEM_SEVERAL_REPORTS,
			      at_file((*vec_last(&compiled->files))->input->name),
			      "and %s are of different devices", compiled_place(compiled).file);
	compiled_settle(pool, compiled);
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

static bool share_a_kernel(struct pool *pool, const struct compiled *compiled,
			   const struct build *build)
{
	return build->layouts.count &&
	       compiled_kernel_for(pool, compiled, demangled(pool, build->layouts.items[0]->name));
}

/* Both are shown with one text: the build's if it has any, or else what the report keeps. */
static void add_to_builds(struct profile *profile, const struct compiled *compiled)
{
	struct build *own = compiled->build;
	source_table borrowed = { 0 };

	vec_each(item, &profile->builds) {
		struct build *build = *item;

		if (build->used)
			respell_paths(profile->pool, own, build);
		if ((build->used || !profile->runs.count) && !borrowed.count)
			borrowed = build->sources;
		if (!build->sources.count && share_a_kernel(profile->pool, compiled, build))
			build->sources = own->sources;
	}
	if (borrowed.count)
		own->sources = borrowed;
	own->used = true;
	*vec_push(profile->pool, &profile->builds) = own;
}

/* Only a reader can tell which are the report's. Each has a log of its own, without errors. */
static void adopt_side_files(struct profile *profile, struct compiled *compiled, struct log *faults)
{
	vec_each(item, &compiled->side_files) {
		struct profile_file *file = *item;

		log_append(faults, file->input->log);
		file->position = profile->files.count;
		*vec_push(profile->pool, &profile->files) = file;
		if (file->status != FILE_IN_USE)
			continue;
		*vec_push(profile->pool, &compiled->files) = file;
		*vec_push(profile->pool, &compiled->build->other_inputs) = file->input;
	}
}

static bool read_report(struct profile *profile, const file_vec *report_files, struct log *faults)
{
	if (!report_files->count)
		return true;

	struct compiled *compiled = compiled_new(profile->pool, report_files);

	vec_each(file, report_files)
		(*file)->input->log = faults;

	const bool is_read = read_files(profile->pool, compiled, faults);

	vec_each(file, report_files) {
		(*file)->input->log = &profile->log;
		input_close((*file)->input);
	}
	if (!is_read)
		return false;
	profile->compiled = compiled;
	adopt_side_files(profile, compiled, faults);
	add_to_builds(profile, compiled);
	if (!profile->runs.count)
		identity_add(profile, NULL, compiled->build->sdk, compiled->build->clock_mhz);
	return true;
}

/* ---- A report that was saved by itself ---- */

/* Nothing in the file says so, but its tables show it. */
static bool holds_only_a_report(const struct run *saved)
{
	bool has_report = false;

	vec_each(table, &saved->saved_tables) {
		if (!(*table)->rows.count)
			continue;
		if (table_needs_run((*table)->descriptor))
			return false;
		has_report |= (*table)->descriptor->is_of_compiler;
	}
	return has_report;
}

/* It was read as a run, and becomes the profile's `compiled` instead. */
static bool take_saved_report(struct profile *profile)
{
	const struct run *saved = profile->total;

	vec_each(run, &profile->runs)
		if (!saved && holds_only_a_report(*run))
			return refuse(
				&profile->log, PROBLEM_SEVERAL_REPORTS, run_place(*run),
				"is only a compiler's report, and cannot be one of several runs");
	if (!saved || !holds_only_a_report(saved))
		return true;
	profile->compiled = compiled_new(profile->pool, &saved->files);
	profile->compiled->saved = true;
	profile->compiled->saved_tables = saved->saved_tables;
	profile->runs.count = 0;
	profile->total = NULL;
	return true;
}

/* ---- The report that a build holds, as a finished .aocx does the fitter's ---- */

/* Beside a run, it is that of a build that ran. With no build at all, a loose one counts. */
static bool holds_report_of_this_design(const struct profile *profile, const struct map *used,
					const struct profile_file *file)
{
	if (!file->report.size)
		return false;
	if (!profile->runs.count || map_get(used, ADDRESS_KEY(file->input)))
		return true;
	return !profile->builds.count && file->format->role == FORMAT_COMPANION;
}

static bool add_held_report(struct pool *pool, const struct profile *profile, file_vec *files,
			    struct log *faults)
{
	const struct map used = profile_inputs_of_used_builds(pool, profile);
	struct profile_file *found = NULL;

	vec_each(file, &profile->files) {
		if (!holds_report_of_this_design(profile, &used, *file))
			continue;
		/* Runs of several builds are no fault, and have no one area. */
		if (found && !span_equal(span_trim(found->report), span_trim((*file)->report)))
			return profile->runs.count ||
			       refuse(faults, PROBLEM_SEVERAL_REPORTS,
				      at_file((*file)->input->name), "and %s are different builds",
				      found->input->name);
		found = *file;
	}
	if (found)
		*vec_push(profile->pool, files) = found;
	return true;
}

bool read_compiled(struct profile *profile, const struct plan *plan)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct log faults = { .pool = profile->pool };
	file_vec files = plan->report;

	if (!take_saved_report(profile))
		return false;
	if (profile->compiled && files.count)
		return refuse(&profile->log, PROBLEM_SEVERAL_REPORTS,
			      compiled_place(profile->compiled),
			      "and %s are two compiler's reports", files.items[0]->input->name);
	if (profile->compiled)
		return true;

	const bool is_read = add_held_report(scratch, profile, &files, &faults) &&
			     read_report(profile, &files, &faults);

	/* What a report lacks must not stop the gate on a run that merely lies beside it. */
	vec_each(fault, &faults.entries)
		if (plan->needs_report)
			log_copy(&profile->log, *fault);
		else if (!is_data_loss(*fault))
			log_copy(&profile->log, *fault)->severity = PROF_NOTE;
	return is_read || !plan->needs_report;
}
