/* The tables of what work the launches did: their groups, and the iterations that they repeat in.
 */
#include "analysis/pattern.h"
#include "analysis/tables/tables.h"
#include "base/bounds.h"
#include "model/interval_union.h"

/* ---- Groups ---- */

static struct metrics metrics_of_group(const struct profile *profile, const struct kernel *kernel,
				       const struct work_group *group)
{
	struct counts counts = counts_of_kernel(profile, kernel);
	const bool all_finished = group->launches.finished == group->launches.count;

	counts.sums[PASS_PLAIN] = group->sums;
	counts.host_ms = all_finished ? ns_to_ms(group->launches.total_ns) : NAN;
	return kernel_metrics(&counts);
}

/* NULL if the kernel is no part of a pattern. */
static const struct pattern_member *member_for(const struct pattern *pattern,
					       const struct kernel *kernel)
{
	vec_each(member, &pattern->members)
		if (member->kernel == kernel)
			return member;
	return NULL;
}

static uint64_t launches_in_iteration(const struct pattern_member *member,
				      const struct work_group *group)
{
	const struct work *work = member->kernel->work;
	uint64_t in_period = 0;

	for (size_t i = 0; i < work->repeat.period; i++)
		if (work->first_launches.items[work->repeat.warm_up + i].group == group->index)
			in_period++;
	return in_period * (member->launches / MAX(1, work->repeat.period));
}

/* So that a time per iteration can leave out a first launch that did the usual work slowly. */
static void put_warm_up(struct row row, const struct pattern_member *member,
			const struct work_group *group)
{
	const struct grouped_launch *launches = member->kernel->work->first_launches.items;
	uint64_t count = 0, ns = 0, cycles = 0;

	for (size_t i = 0; i < member->first; i++)
		if (launches[i].group == group->index) {
			count++;
			ns += launches[i].end - launches[i].start;
			cycles += launches[i].cycles;
		}
	if (!count)
		return;
	put_integer(row, COL_WARM_UP, count);
	put_real(row, COL_WARM_UP_MS, ns_to_ms(ns));
	if (has_cell(row, COL_CYCLES))
		put_integer(row, COL_WARM_UP_CYCLES, cycles);
}

static void add_groups_of(const struct profile *profile, const struct kernel *kernel,
			  const struct pattern_member *member, struct prof_table *table)
{
	const struct counts counts = counts_of_kernel(profile, kernel);
	const struct maybe all_cycles = kernel_metrics(&counts).period.cycles;

	vec_each(item, &kernel->work->groups) {
		const struct work_group *group = *item;
		const struct metrics metrics = metrics_of_group(profile, kernel, group);
		const double share = all_cycles.known
					     ? ratio(metrics.period.cycles.value, all_cycles.value)
					     : ns_to_ms(group->launches.total_ns) / counts.host_ms;
		const struct row row = table_add(table);

		put_text(row, COL_KERNEL, kernel->name);
		put_integer(row, COL_GROUP, group->index + 1);
		put_integer(row, COL_LAUNCHES, group->launches.count);
		put_integer(row, COL_FIRST_LAUNCH, group->first_launch);
		put_real(row, COL_SHARE_PCT, 100 * share);
		put_metrics(row, &metrics);
		put_real(row, COL_DEVICE_MEAN_MS,
			 ratio(metrics.period.device_ms, group->launches.count));
		put_durations(row, &group->launches);
		if (!member)
			continue;
		put_integer(row, COL_PER_ITERATION, launches_in_iteration(member, group));
		put_warm_up(row, member, group);
	}
}

static void add_groups(const struct profile *profile, const struct run *run,
		       struct prof_table *table)
{
	const struct pattern pattern = find_pattern(table->pool, run);

	vec_each(kernel, &run->kernels)
		if ((*kernel)->work && (*kernel)->work->state == WORK_GROUPED)
			add_groups_of(profile, *kernel, member_for(&pattern, *kernel), table);
}

static void fill_groups(struct run_analysis *analysis, struct prof_table *table)
{
	fill_each_run(analysis, table, add_groups);
}

/* NULL if the kernel has groups. */
static const char *why_no_groups(struct pool *pool, const struct kernel *kernel)
{
	if (!kernel->work)
		return pool_printf(
			pool, "%s has no valid counters of its own to tell its launches apart by",
			kernel->name);
	if (kernel->work->state == WORK_VARIED)
		return pool_printf(pool,
				   "%s is data-dependent: its launches seldom do the same work",
				   kernel->name);
	if (kernel->work->state == WORK_SCATTERED)
		return pool_printf(pool,
				   "the rows of a launch of %s are more than %d launches apart",
				   kernel->name, GROUPING_WINDOW);
	return NULL;
}

static const char *remark_on_groups(struct pool *pool, const struct run *run)
{
	const char *first_reason = NULL;
	size_t count = 0;

	vec_each(kernel, &run->kernels) {
		const char *reason = (*kernel)->is_autorun ? NULL : why_no_groups(pool, *kernel);

		if (reason && count++ == 0)
			first_reason = reason;
	}
	if (!count)
		return NULL;
	if (count == 1)
		return pool_printf(pool, "%s, so it has no groups", first_reason);
	return pool_printf(pool, "%zu kernels have no groups; %s", count, first_reason);
}

const struct table_descriptor groups_table = {
	.name = "groups",
	.title = "Groups",
	.help = "each set of a kernel's launches that did the same work",
	.columns = COLUMNS(COL_KERNEL, COL_GROUP, COL_LAUNCHES, COL_FIRST_LAUNCH, COL_CYCLES,
			   COL_DEVICE_MS, COL_SHARE_PCT, GROUP_METRIC_COLUMNS, COL_HOST_MS,
			   COL_PER_ITERATION, COL_RUN, COL_WARM_UP, COL_WARM_UP_MS,
			   COL_WARM_UP_CYCLES, COL_DEVICE_MEAN_MS, COL_MEAN_MS),
	.key_count = 2,
	.fill = fill_groups,
	.remark = remark_on_groups,
	.shown = SHOWN_AS_DETAIL | SHOWN_IN_TEXT,
	.overview.columns =
		COLUMNS(COL_KERNEL, COL_GROUP, COL_SHARE_PCT, COL_LAUNCHES, COL_DEVICE_MEAN_MS,
			COL_FIRST_LAUNCH, COL_DEVICE_MS, COL_MAX_STALL_PCT, COL_MAX_OCCUPANCY_PCT,
			COL_BANDWIDTH_MB_S, COL_MEAN_MS),
	.diff.is_consulted = true,
};

/* ---- Iterations ---- */

/* Those whose launches were all kept, as far as the table goes. */
static uint64_t listed_iterations(const struct pattern *pattern)
{
	uint64_t count = MIN(pattern->iterations, MAX_LISTED_ITERATIONS);

	vec_each(member, &pattern->members)
		count = MIN(count, (member->kernel->work->first_launches.count - member->first) /
					   member->launches);
	return count;
}

static void put_times(struct row row, const struct run *run, const struct pattern *pattern,
		      size_t iteration)
{
	SCRATCH_POOL(scratch, row.table->pool);
	struct interval span = NO_INTERVAL;
	struct interval_union busy = { 0 };

	vec_each(member, &pattern->members) {
		const struct grouped_launch *launches =
			&member->kernel->work->first_launches
				 .items[member->first + iteration * member->launches];

		for (size_t i = 0; i < member->launches; i++) {
			interval_widen(&span, launches[i].start, launches[i].end);
			union_add(scratch, &busy,
				  (struct interval){ launches[i].start, launches[i].end });
		}
	}
	put_real(row, COL_START_MS, ns_to_ms(span.start - run->origin));
	put_real(row, COL_SPAN_MS, ns_to_ms(span.end - span.start));
	put_real(row, COL_BUSY_MS, busy.inexact ? NAN : ns_to_ms(union_ns(scratch, &busy)));
}

/* Launches of all kernels together. */
struct launch_counts {
	uint64_t most_of_a_kernel, in_iteration;
	uint64_t before, in_run;
};

static struct launch_counts count_launches(const struct run *run, const struct pattern *pattern)
{
	struct launch_counts counts = { 0 };

	vec_each(member, &pattern->members) {
		counts.most_of_a_kernel = MAX(counts.most_of_a_kernel, member->launches);
		counts.in_iteration += member->launches;
		counts.before += member->first;
	}
	vec_each(kernel, &run->kernels)
		if (!(*kernel)->is_autorun)
			counts.in_run += kernel_tally(*kernel)->launches.count;
	return counts;
}

static void add_iterations(const struct profile *profile, const struct run *run,
			   struct prof_table *table)
{
	const struct pattern pattern = find_pattern(table->pool, run);
	const struct launch_counts counts = count_launches(run, &pattern);
	const uint64_t listed = listed_iterations(&pattern);

	(void)profile;
	/* The first row says how many there are, even if not one of them was kept whole. */
	for (size_t i = 0; i < MAX(listed, MIN(1, pattern.iterations)); i++) {
		const struct row row = table_add(table);

		put_integer(row, COL_ITERATION, i + 1);
		put_integer(row, COL_LAUNCHES, counts.most_of_a_kernel);
		put_integer(row, COL_ALL_LAUNCHES, counts.in_iteration);
		put_integer(row, COL_ITERATIONS, pattern.iterations);
		if (i < listed)
			put_times(row, run, &pattern, i);
	}
}

static void fill_iterations(struct run_analysis *analysis, struct prof_table *table)
{
	fill_each_run(analysis, table, add_iterations);
}

static const char *why_no_pattern(struct pool *pool, const struct run *run)
{
	vec_each(kernel, &run->kernels) {
		if (!needs_to_repeat(*kernel))
			continue;

		const char *reason = why_no_groups(pool, *kernel);

		if (reason)
			return reason;
		if (!(*kernel)->work->repeat.period)
			return pool_printf(pool, "the launches of %s do not repeat",
					   (*kernel)->name);
	}
	return "the kernels' launches do not repeat together";
}

static const char *remark_on_iterations(struct pool *pool, const struct run *run)
{
	const struct pattern pattern = find_pattern(pool, run);
	const struct launch_counts counts = count_launches(run, &pattern);
	const uint64_t others =
		counts.in_run - counts.before - pattern.iterations * counts.in_iteration;
	string_vec left_out = { 0 };

	if (!pattern.iterations)
		return pool_printf(pool, "there are no iterations, since %s",
				   why_no_pattern(pool, run));
	if (counts.before)
		*vec_push(pool, &left_out) =
			pool_printf(pool, "%s warm-up %s", show_count(pool, counts.before),
				    plural(counts.before, "launch", "launches"));
	if (others)
		*vec_push(pool, &left_out) =
			pool_printf(pool, "%s %s of a last part, or of kernels that ran once",
				    show_count(pool, others), plural(others, "launch", "launches"));
	if (listed_iterations(&pattern) < pattern.iterations)
		*vec_push(pool, &left_out) =
			pool_printf(pool, "the rows after number %s",
				    show_count(pool, MAX(1, listed_iterations(&pattern))));
	if (!left_out.count)
		return NULL;
	return pool_printf(pool, "left out of the iterations: %s", join_names(pool, &left_out));
}

const struct table_descriptor iterations_table = {
	.name = "iterations",
	.title = "Iterations",
	.help = "each repeat of the pattern of launches",
	.columns = COLUMNS(COL_ITERATION, COL_START_MS, COL_SPAN_MS, COL_BUSY_MS, COL_LAUNCHES,
			   COL_ALL_LAUNCHES, COL_ITERATIONS, COL_RUN),
	.key_count = 1,
	.over_all_kernels =
		COLUMNS(COL_START_MS, COL_SPAN_MS, COL_BUSY_MS, COL_LAUNCHES, COL_ALL_LAUNCHES),
	.fill = fill_iterations,
	.remark = remark_on_iterations,
	.shown = SHOWN_AS_DETAIL,
	.diff.is_consulted = true,
};
