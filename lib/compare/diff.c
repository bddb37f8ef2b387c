/* The steps of a comparison in their order, and the questions that several of them ask. */
#include "compare/clocks.h"
#include "compare/steps.h"

bool is_complete(const struct diff *diff, const struct item *item, enum column_id column)
{
	for (size_t run = 0; run < diff->lineup->run_count; run++)
		if (!amount_is_known(item_value(item, run, column)))
			return false;
	return true;
}

bool has_one_basis(const struct diff *diff, const struct item *item, enum column_id column)
{
	const char *earlier = NULL;

	for (size_t run = 0; run < diff->lineup->run_count; run++) {
		const char *basis = item_basis(item, run, column);

		if (basis && earlier && !same_text(basis, earlier))
			return false;
		earlier = basis ? basis : earlier;
	}
	return true;
}

enum column_id time_column_of(const struct diff *diff, const struct item *item)
{
	const bool has_host_time = descriptor_has_column(item->table->descriptor, COL_HOST_MS);

	return has_host_time && !is_complete(diff, item, COL_DEVICE_MS) ? COL_HOST_MS
									: COL_DEVICE_MS;
}

bool was_left_out_of_baseline(const struct diff *diff, const struct item *item)
{
	return has_cell(item->row, COL_KERNEL) && !runs_with_item(item, diff->base) &&
	       *profile_kernel_selection(diff->pool, diff->base_analysis->profile);
}

static bool side_has_values(const struct item_table *table, struct side side, enum column_id column)
{
	vec_each(item, &table->items)
		if (amount_is_known(item_value(*item, side.first_run, column)))
			return true;
	return false;
}

/* Stalls are switched on by themselves, so a table may be there without them. */
bool measures_more(const struct diff *diff, struct side side, struct side other)
{
	vec_each(table, &diff->lineup->tables) {
		if (side_has_items(*table, side) && !side_has_items(*table, other))
			return true;
		vec_each(column, &(*table)->followed)
			if (column_is(*column, TRAIT_STALL) &&
			    side_has_values(*table, side, *column) &&
			    !side_has_values(*table, other, *column))
				return true;
	}
	return false;
}

/* Under a filter, the wall time covers only what is selected. */
static const struct item *find_whole_run(const struct diff *diff)
{
	const struct profile *base = diff->base_analysis->profile;
	const struct profile *candidate = diff->new_analysis->profile;

	if (!same_text(profile_kernel_selection(diff->pool, base),
		       profile_kernel_selection(diff->pool, candidate)))
		return NULL;
	vec_each(run, &lineup_table(diff->lineup, &summary_table)->items)
		if (is_complete(diff, *run, COL_SPAN_MS))
			return *run;
	return NULL;
}

static void line_up(struct diff *diff)
{
	diff->lineup = lineup_new(diff->pool, diff->per);
	vec_each(table, &all_tables)
		if (is_compared(*table))
			lineup_follow_all(diff->lineup, *table);
	follow_for_report_gate(diff->lineup);
	diff->base = lineup_add(diff->lineup, diff->base_analysis);
	diff->candidate = lineup_add(diff->lineup, diff->new_analysis);
	level_clocks(diff->lineup);
	diff->kernels = lineup_table(diff->lineup, &kernels_table);
	diff->whole_run = find_whole_run(diff);
}

struct workload workload_between(struct pool *pool, enum per per, const struct analysis *base,
				 const struct analysis *candidate)
{
	SCRATCH_POOL(scratch, pool);
	struct diff diff = {
		.pool = scratch, .per = per, .base_analysis = base, .new_analysis = candidate
	};

	line_up(&diff);
	find_workload(&diff);
	return diff.workload;
}

static void compare_tables(struct diff *diff)
{
	diff->result = table_new(diff->pool, &comparisons_table);
	vec_each(table, &diff->lineup->tables)
		/* A baseline that was saved without a table has no opinion on it. */
		if (any_run_has_table(diff->base_analysis, (*table)->descriptor))
			vec_each(item, &(*table)->items)
				compare_item(diff, *item);
}

/* A failure that is certain wins over a doubt elsewhere. */
static enum prof_verdict conclude(struct diff *diff)
{
	if (diff->has_failure)
		return PROF_FAILED;
	if (!diff->doubts.entries.count)
		return PROF_PASSED;
	log_copy(&diff->log, diff->doubts.entries.items[0]);
	return PROF_UNDECIDED;
}

void diff_run(struct diff *diff, const struct analysis *base, const struct analysis *candidate)
{
	diff->verdict = PROF_UNDECIDED;
	diff->doubts.pool = diff->pool;
	diff->base_analysis = base;
	diff->new_analysis = candidate;
	diff->is_without_runs = profile_is_report_alone(base->profile) &&
				profile_is_report_alone(candidate->profile);
	if (!diff->rules.count || diff->wants_default_gate)
		add_default_rules(diff);
	if (!check_profiles_comparable(diff))
		return;
	line_up(diff);
	if (!check_tables_comparable(diff))
		return;
	doubt_hangs(diff);
	find_workload(diff);
	measure_sides(diff);
	compare_tables(diff);
	if (needs_report_gate(diff))
		gate_reports(diff);
	doubt_what_was_not_checked(diff);
	note_differences(diff);
	diff->verdict = conclude(diff);
}
