/* Reading the files of each run, and adding the runs up. */
#include "load/read/read.h"
#include "model/samples.h"

static bool check_launches_can_be_picked(struct profile *profile, const struct run *run)
{
	/* A saved report's reader knows which launches it was saved with. */
	const bool checks_for_itself = run->files.items[0]->format->extent == SAVED_RUNS;

	if (!options_pick_launches(&profile->options) || run_measures(run, MEASURES_LAUNCHES) ||
	    checks_for_itself)
		return true;
	return refuse(&profile->log, PROBLEM_CANNOT_FILTER, run_place(run),
		      "does not list single launches, so '%s' cannot be applied to it",
		      options_describe_selection(profile->pool, &profile->options));
}

static bool is_first_for_its_reader(const struct run *run, const struct profile_file *file)
{
	vec_each(other, &run->files)
		if ((*other)->format->read_run == file->format->read_run)
			return *other == file;
	return false;
}

/* Reads either the files that have ranges, or all the others. */
static bool read_files(struct profile *profile, struct run *run, bool with_ranges)
{
	vec_each(item, &run->files) {
		const struct profile_file *file = *item;
		const bool has_ranges = file->format->measures & MEASURES_RANGES;

		if (has_ranges == with_ranges && is_first_for_its_reader(run, file) &&
		    !file->format->read_run(profile, run, file->input))
			return false;
	}
	return true;
}

static bool read_run(struct profile *profile, struct run *run)
{
	vec_each(file, &run->files) {
		run->measured |= (*file)->format->measures;
		if ((*file)->format->operations_switch)
			run->operations_switch = (*file)->format->operations_switch;
	}
	if (!check_launches_can_be_picked(profile, run))
		return false;
	/* The ranges come first, since launches are lined up with them as they are read. */
	if (!read_files(profile, run, true) || !read_files(profile, run, false))
		return false;
	vec_each(file, &run->files)
		input_close((*file)->input);
	run_settle(profile->pool, run);
	vec_each(part, &run->saved_parts)
		*vec_push(profile->pool, &profile->runs) = *part;
	if (!run->saved_parts.count)
		*vec_push(profile->pool, &profile->runs) = run;
	return true;
}

/* With shared counters the program is run four times, and each pass may have a file of its own. */
static bool runs_are_passes_of_one(const struct profile *profile)
{
	vec_each(run, &profile->runs)
		if (run_pass_count(*run) >= run_pass_count(profile->total))
			return false;
	return true;
}

/* A launch takes its readings along, and becomes one of the total's kernel. */
static void copy_event(struct pool *pool, struct run *total, const struct run *pass,
		       const struct event *event)
{
	SCRATCH_POOL(scratch, pool);
	const struct kernel *kernel = event->kernel;
	const sample_vec samples = samples_of(scratch, pass, event);
	struct event *copy = vec_push(pool, &total->events);

	*copy = *event;
	if (!kernel)
		return;
	copy->kernel = run_kernel(pool, total, span_of(kernel->recorded_name), kernel->layout,
				  kernel->counter_count);
	copy->latest_sample = 0;
	vec_each(sample, &samples)
		samples_add(pool, total, copy, sample->end, sample->counters);
}

static void make_total_the_only_run(struct profile *profile)
{
	struct run *total = profile->total;

	vec_each(run, &profile->runs) {
		total->origin = MIN(total->origin, (*run)->origin);
		vec_each(event, &(*run)->events)
			copy_event(profile->pool, total, *run, event);
	}
	run_settle(profile->pool, total);
	total->host.is_whole = false;
	profile->runs.items[0] = total;
	profile->runs.count = 1;
}

static bool check_times_are_alike(struct profile *profile, const run_vec *runs)
{
	vec_each(run, runs)
		if ((*run)->has_simulator_time != runs->items[0]->has_simulator_time)
			return refuse(
				&profile->log, PROBLEM_SIMULATOR_TIME, run_place(*run),
				"cannot be added to %s, since only one of them has how long a "
				"simulator took",
				runs->items[0]->files.items[0]->input->name);
	return true;
}

static bool add_runs_up(struct profile *profile, const run_vec *runs)
{
	if (runs->count == 1) {
		profile->total = runs->items[0];
		return true;
	}
	/* A saved report has only finished tables, so there is no total; diff needs none. */
	vec_each(run, runs)
		if ((*run)->saved)
			return true;
	if (!check_times_are_alike(profile, runs))
		return false;
	profile->total = run_new(profile->pool);
	vec_each(run, runs)
		if (!run_add(profile->pool, profile->total, *run))
			return refuse(
				&profile->log, PROBLEM_OVERFLOW, run_place(*run),
				"a sum overflows 64 bits when this run is added to the others");
	run_settle(profile->pool, profile->total);
	if (runs_are_passes_of_one(profile))
		make_total_the_only_run(profile);
	return true;
}

bool read_runs(struct profile *profile, const run_vec *runs)
{
	bool all_read = true;

	vec_each(run, runs)
		if (all_read || profile->options.keep_going)
			all_read &= read_run(profile, *run);
	return all_read && (!runs->count || add_runs_up(profile, runs));
}
