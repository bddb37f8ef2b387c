/* What keeps a gate from passing though no figure is over its limit. */
#include "base/units.h"
#include "compare/steps.h"

/* ---- Hangs ---- */

/* As many as are usual in the baseline may be unfinished, since some kernels never end. */
bool is_newly_unfinished(const struct diff *diff, const struct item *item)
{
	const struct side candidate = diff->candidate;
	const double usual = fmax(0, item_median(diff->pool, item, diff->base, COL_UNFINISHED));

	for (size_t i = 0; i < candidate.run_count; i++)
		if (amount_real(item_value(item, candidate.first_run + i, COL_UNFINISHED)) > usual)
			return !was_left_out_of_baseline(diff, item);
	return false;
}

/* Real traces do lose a transfer's end, so that matters only to a rule that asks about them. */
static bool has_own_rule_on_transfers(const struct diff *diff)
{
	vec_each(rule, &diff->rules)
		if (!rule->is_default && (is_of_whole_run(rule->measure.table) ||
					  rule->measure.table == &transfers_table))
			return true;
	return false;
}

void doubt_hangs(struct diff *diff)
{
	vec_each(table, &diff->lineup->tables) {
		const struct table_descriptor *descriptor = (*table)->descriptor;

		if (!descriptor_has_column(descriptor, COL_UNFINISHED) ||
		    (descriptor == &transfers_table && !has_own_rule_on_transfers(diff)))
			continue;
		vec_each(item, &(*table)->items) {
			if (!is_newly_unfinished(diff, *item))
				continue;
			diff->has_hang = true;
			log_error(
				&diff->doubts, PROBLEM_UNFINISHED, NOWHERE,
				"a %s of %s never finished on the new side, so its time cannot be "
				"compared",
				descriptor->diff.counted ? descriptor->diff.counted : "transfer",
				item_name(diff->pool, *item));
			return;
		}
	}
}

/* ---- Without a wall time ---- */

/* How long the run would take if nothing overlapped but the compute units of a kernel. */
static double serial_ms(const struct diff *diff, struct side side)
{
	SCRATCH_POOL(scratch, diff->pool);
	const struct map unit_counts = count_units(scratch, diff->lineup, side);
	double sum = 0;

	vec_each(kernel, &diff->kernels->items) {
		const bool is_paired = is_on_both_sides(diff, *kernel);
		const enum column_id column =
			is_paired ? time_column_of(diff, *kernel) : COL_HOST_MS;

		if (!was_left_out_of_baseline(diff, *kernel))
			sum += fmax(0, item_median(scratch, *kernel, side, column)) /
			       (column == COL_DEVICE_MS ? units_of_kernel(&unit_counts, *kernel)
							: 1);
	}
	vec_each(transfers, &lineup_table(diff->lineup, &transfers_table)->items)
		if (is_on_both_sides(diff, *transfers))
			sum += item_median(scratch, *transfers, side, COL_HOST_MS);
	return sum;
}

/* A new kernel, slower transfers or fewer compute units pass every check of a kernel's own time. */
static void doubt_unseen_wall_time(struct diff *diff)
{
	const double before = serial_ms(diff, diff->base), after = serial_ms(diff, diff->candidate);

	if (after - before > fmax(before * WALL_LIMIT_PCT / 100, LEAST_WALL_CHANGE_MS))
		log_error(
			&diff->doubts, PROBLEM_NO_WALL_TIME, NOWHERE,
			"the kernels, shared over their compute units, and the transfers add up to "
			"%s in place of %s, and no wall time shows whether the run took longer",
			show_ms(diff->pool, after), show_ms(diff->pool, before));
}

/* ---- Warnings about some measures ---- */

static bool may_rest_on_a_channel_end(struct measure measure)
{
	const enum column_id column = measure.column;
	const bool lists_channel_ends =
		measure.table == &lines_table || measure.table == &accesses_table;

	return lists_channel_ends || measure.table == &findings_table ||
	       column_is(column, TRAIT_STALL) || column == COL_OCCUPANCY_PCT ||
	       column == COL_MAX_OCCUPANCY_PCT || column == COL_ACTIVITY_PCT ||
	       column == COL_IDLE_PCT;
}

static bool is_of_compiler(struct measure measure)
{
	return measure.table->is_of_compiler;
}

static bool is_sum_of_data_sets(struct measure measure)
{
	return measure.table == &counters_table ||
	       (measure.table == &functions_table && measure.column == COL_CALLS);
}

/* Warnings that put only some measures in doubt. The others can still be checked. */
static const struct {
	enum problem problem;
	bool (*concerns)(struct measure measure);
	const char *cause;
} doubts[] = {
	{ PROBLEM_CHANNEL_ENDS, may_rest_on_a_channel_end,
	  "the two ends of a channel disagree, so one has no values" },
	{ PROBLEM_OTHER_REPORT, is_of_compiler, "the compiler's report is of another build" },
	{ PROBLEM_GROWING_SETS, is_sum_of_data_sets,
	  "the data sets may count the same calls twice" },
};

bool check_beyond_doubt(struct log *log, const struct profile *profile, struct measure measure)
{
	array_each(doubt, doubts)
		if (log_has(&profile->log, doubt->problem) && doubt->concerns(measure))
			return refuse(log, doubt->problem, NOWHERE, "%s.%s cannot be checked: %s",
				      measure.table->name, columns[measure.column].name,
				      doubt->cause);
	return true;
}

/* ---- Rules that checked nothing, or not everything ---- */

static void doubt_own_rule(struct diff *diff, const struct rule *rule)
{
	if (!rule->applied)
		log_error(&diff->doubts, PROBLEM_IDLE_RULE, NOWHERE,
			  "--fail-on=%s can match nothing: no row has a comparable value on both "
			  "sides",
			  rule->text);
	if (rule->uncompared)
		log_error(&diff->doubts, PROBLEM_IDLE_RULE, NOWHERE,
			  "--fail-on=%s cannot be checked for %s, which the two sides measured in "
			  "different ways",
			  rule->text, rule->uncompared);
	if (is_time_rule(rule))
		return;
	check_beyond_doubt(&diff->doubts, diff->base_analysis->profile, rule->measure);
	check_beyond_doubt(&diff->doubts, diff->new_analysis->profile, rule->measure);
}

static bool has_default_gate_checked_anything(const struct diff *diff)
{
	vec_each(rule, &diff->rules)
		if (rule->is_default && rule->applied)
			return true;
	/* Where rows have no time, it is enough to have checked that none is gone. */
	vec_each(table, &diff->lineup->tables)
		if (gate_of(diff, (*table)->descriptor) == GATE_PRESENCE &&
		    side_has_items(*table, diff->base))
			return true;
	return false;
}

void doubt_what_was_not_checked(struct diff *diff)
{
	vec_each(rule, &diff->rules)
		if (!rule->is_default)
			doubt_own_rule(diff, rule);
	if (!diff->wants_default_gate)
		return;
	if (!has_default_gate_checked_anything(diff))
		log_error(&diff->doubts, PROBLEM_IDLE_RULE, NOWHERE,
			  "the default gate can match nothing: %s on both sides",
			  diff->is_without_runs
				  ? "no run was measured, and no kernel's loops are reported"
				  : "no kernel or range has a time");
	if (!diff->whole_run && diff->per == PER_RUN)
		doubt_unseen_wall_time(diff);
}
