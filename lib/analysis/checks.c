/*
 * Each run is checked by itself for what casts doubt on its figures, which draws a warning. The
 * total gets the notes on what its figures cannot say. build_checks.c holds it against the builds.
 */
#include "analysis/checks.h"

#include <math.h>

#include "analysis/tables/tables.h"

/* Host time may be this many times the device time without any launch having waited. */
#define WAITING_RATIO 1.5

struct checker {
	const struct profile *profile;
	struct log *log;
	struct pool *pool; /* freed when the checks are done */
};

/* The names of the run's kernels for which the test holds, or NULL if there are none. */
static const char *kernels_where(const struct checker *checker, struct run_analysis *analysis,
				 bool (*test)(const struct kernel_survey *kernel))
{
	string_vec names = { 0 };

	vec_each(kernel, &survey_of(analysis)->kernels)
		if (test(kernel))
			*vec_push(checker->pool, &names) = kernel->kernel->name;
	if (!names.count)
		return NULL;
	return join_names(checker->pool, &names);
}

static bool is_autorun(const struct kernel *kernel)
{
	return kernel->is_autorun;
}

/* An autorun kernel is not meant to finish. */
static bool is_unfinished(const struct kernel_survey *kernel)
{
	return kernel->launches->finished < kernel->launches->count && !is_autorun(kernel->kernel);
}

static bool is_all_zero(const struct kernel_survey *kernel)
{
	return kernel_is_all_zero(kernel->kernel);
}

static bool has_blank_launches(const struct kernel_survey *kernel)
{
	return kernel->kernel->blank_launches && !is_all_zero(kernel);
}

static bool has_no_counters(const struct kernel_survey *kernel)
{
	return !kernel->kernel->layout || !kernel->kernel->counter_count;
}

/* Without its build, the row that they all share stands in the place of the autorun kernels. */
static bool is_row_of_all_autoruns(const struct kernel_survey *kernel)
{
	return kernel->kernel->is_autorun && !kernel->kernel->layout;
}

static bool is_one_of_the_autoruns(const struct kernel_survey *kernel)
{
	return kernel->kernel->is_autorun && kernel->kernel->layout;
}

static bool has_no_clock(const struct kernel_survey *kernel)
{
	return same_text(kernel->metrics.period.time_base, "host");
}

static bool has_silent_ports(const struct kernel_survey *kernel)
{
	return kernel->ports_are_silent;
}

static void check_kernels(const struct checker *checker, struct run_analysis *analysis)
{
	const struct run *run = analysis->run;
	const char *unfinished = kernels_where(checker, analysis, is_unfinished);
	const char *all_zero = kernels_where(checker, analysis, is_all_zero);
	const char *partly_blank = kernels_where(checker, analysis, has_blank_launches);
	const bool should_have_kernels =
		run_measures(run, MEASURES_COUNTERS) && !options_narrow(&checker->profile->options);

	if (should_have_kernels && !run->kernels.count)
		log_warning(checker->log, PROBLEM_NO_KERNELS, run_place(run),
			    "has no row of any kernel: they never ran, or never finished");
	if (unfinished)
		log_warning(
			checker->log, PROBLEM_UNFINISHED, run_place(run),
			"a launch of %s never finished: its counters count, and it has no host time",
			unfinished);
	if (all_zero)
		log_warning(checker->log, PROBLEM_ALL_ZERO, run_place(run),
			    "all counters are zero for %s, even the clock", all_zero);
	if (partly_blank)
		log_warning(checker->log, PROBLEM_ALL_ZERO, run_place(run),
			    "the clock counter is zero for a whole launch of %s, so only its "
			    "host times are shown",
			    partly_blank);
}

static void check_operations(const struct checker *checker, const struct run *run)
{
	if (!run_measures(run, MEASURES_OPERATIONS))
		return;
	vec_each(item, &run->operations.list) {
		const struct activity *operation = *item;

		if (operation->times.finished < operation->times.count)
			log_warning(checker->log, PROBLEM_UNFINISHED, run_place(run),
				    "a %s never finished, and has no host time", operation->name);
	}
}

static void check_run(const struct checker *checker, struct run_analysis *analysis)
{
	check_kernels(checker, analysis);
	check_operations(checker, analysis->run);
}

static bool has_shared_counters(const struct kernel *kernel)
{
	for (enum pass pass = PASS_VALID; pass < PASS_COUNT; pass++)
		if (kernel->passes[pass].launches.count)
			return true;
	return false;
}

static bool has_several_units(const struct kernel *kernel)
{
	return kernel->layout && kernel->layout->units.count > 1;
}

static bool any_kernel(const struct run *run, bool (*test)(const struct kernel *kernel))
{
	vec_each(kernel, &run->kernels)
		if (test(*kernel))
			return true;
	return false;
}

static void note_inferred_layouts(const struct checker *checker, const struct run *run)
{
	string_vec features = { 0 };

	if (any_kernel(run, has_shared_counters))
		*vec_push(checker->pool, &features) = "shared counters";
	if (any_kernel(run, is_autorun))
		*vec_push(checker->pool, &features) = "autorun kernels";
	if (any_kernel(run, has_several_units))
		*vec_push(checker->pool, &features) = "several compute units";
	if (features.count)
		log_note(
			checker->log, PROBLEM_INFERRED_LAYOUT, NOWHERE,
			"the layout for %s is inferred: it has not been checked against a real file",
			join_names(checker->pool, &features));
}

static bool profiles_only_autoruns(const struct profile *profile)
{
	vec_each(build, &profile->builds)
		if ((*build)->used && build_has_only_autorun_counters(*build))
			return true;
	return false;
}

static void note_timings_only(const struct checker *checker, struct run_analysis *analysis)
{
	const struct run *run = analysis->run;
	const char *uncounted = kernels_where(checker, analysis, has_no_counters);

	if (!uncounted || !run_measures(run, MEASURES_COUNTERS))
		return;
	if (profiles_only_autoruns(checker->profile))
		log_note(
			checker->log, PROBLEM_ONLY_AUTORUN, run_place(run),
			"gives only timings for %s, since the build counts only in its autorun kernels",
			uncounted);
	else
		log_note(checker->log, PROBLEM_TIMINGS_ONLY, run_place(run),
			 "gives only timings, since no build here says what its counters measure");
}

static void note_autorun_kernels(const struct checker *checker, struct run_analysis *analysis)
{
	const char *row = kernels_where(checker, analysis, is_row_of_all_autoruns);
	const char *autoruns = kernels_where(checker, analysis, is_one_of_the_autoruns);

	if (row)
		log_note(checker->log, PROBLEM_TIMINGS_ONLY, run_place(analysis->run),
			 "%s is no kernel, and has no time: it holds the counters of all autorun "
			 "kernels, which only the build can tell apart",
			 row);
	if (autoruns)
		log_note(
			checker->log, PROBLEM_AUTORUN, NOWHERE,
			"autorun kernels (%s) count from when the device is set up, so they have no "
			"time, and their stalls are mostly waiting for work",
			autoruns);
}

/* Without a trace, only the time of its compute units can show that no launch waited. */
static bool may_have_waited(const struct run *run, const struct kernel_survey *kernel)
{
	if (kernel->kernel->launches_overlap)
		return true;
	if (run_measures(run, MEASURES_LAUNCHES) || kernel->launches->count < 2)
		return false;
	return !islessequal(kernel->counts.host_ms, WAITING_RATIO * kernel->device_ms);
}

static void note_waiting(const struct checker *checker, struct run_analysis *analysis)
{
	const struct run *run = analysis->run;
	string_vec names = { 0 };

	if (!run_measures(run, MEASURES_ENQUEUES))
		return;
	vec_each(kernel, &survey_of(analysis)->kernels)
		if (may_have_waited(run, kernel))
			*vec_push(checker->pool, &names) = kernel->kernel->name;
	if (names.count)
		log_note(checker->log, PROBLEM_QUEUE_WAIT, NOWHERE,
			 "the host time of %s includes waiting in the queue%s",
			 join_names(checker->pool, &names),
			 run_measures(run, MEASURES_LAUNCHES) ? ", since enqueues overlap"
							      : " wherever enqueues overlap");
}

static void note_limits(const struct checker *checker, struct run_analysis *analysis)
{
	const struct run *run = analysis->run;
	const char *silent = kernels_where(checker, analysis, has_silent_ports);

	note_timings_only(checker, analysis);
	if (run->execution.data_sets.count && !checker->profile->program)
		log_note(checker->log, PROBLEM_COUNTERS_ONLY, run_place(run),
			 "has no names in it, so these are its raw counters");
	if (kernels_where(checker, analysis, has_no_clock))
		log_note(checker->log, PROBLEM_NO_CLOCK, NOWHERE,
			 "the kernel clock is unknown, so bandwidth is over host time and only "
			 "a lower bound");
	if (silent)
		log_note(checker->log, PROBLEM_SILENT_PORTS, NOWHERE,
			 "the memory ports counted 0 though %s moved bytes, as in some real "
			 "builds, so the memory table is empty",
			 silent);
	note_waiting(checker, analysis);
	note_autorun_kernels(checker, analysis);
	note_inferred_layouts(checker, run);
}

static bool has_rows_in(struct run_analysis *analysis, const struct table_descriptor *descriptor)
{
	const struct prof_table *table = run_table(analysis, descriptor);

	return table && table->rows.count;
}

/* False, with an error, if the user's filters have left nothing. */
static bool check_selection(const struct checker *checker, struct run_analysis *analysis)
{
	const struct options *options = &checker->profile->options;
	const bool is_about_report = options->wants_compiled || !analysis->run;

	if (!analysis->run && options_pick_launches(options))
		return refuse(checker->log, PROBLEM_CANNOT_FILTER, analysis_place(analysis),
			      "has no launches, so '%s' cannot be applied to it",
			      options_describe_selection(checker->pool, options));
	if (has_rows_in(analysis, &kernels_table) || has_rows_in(analysis, &units_table))
		return true;
	if (is_about_report && !options_pick_launches(options) &&
	    (has_rows_in(analysis, &schedules_table) || has_rows_in(analysis, &area_table)))
		return true;

	const char *asked = pool_printf(checker->pool, "%s %s",
					options_describe_kernels(checker->pool, options),
					options_describe_selection(checker->pool, options));

	return refuse(checker->log, PROBLEM_NOTHING_SELECTED, analysis_place(analysis),
		      "has no %s that matches %s", is_about_report ? "kernel" : "launch",
		      span_copy(checker->pool, span_trim(span_of(asked))));
}

bool check_profile(const struct analysis *analysis)
{
	struct profile *profile = analysis->profile;
	SCRATCH_POOL(scratch, profile->pool);
	const struct checker checker = {
		.profile = profile,
		.log = &profile->log,
		.pool = scratch,
	};
	struct run_analysis *total = analysis->total;

	if (total && options_narrow(&profile->options) && !check_selection(&checker, total))
		return false;
	/* A saved report brings its own warnings along. */
	vec_each(of_run, &analysis->repeats)
		if ((*of_run)->run && !(*of_run)->saved)
			check_run(&checker, *of_run);
	if (total && total->run && !total->saved) {
		check_builds(profile, total->run);
		note_limits(&checker, total);
	}
	return true;
}
