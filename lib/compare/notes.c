/* What the reader of a comparison must know about its two sides. */
#include <math.h>

#include "base/units.h"
#include "compare/steps.h"

/* The items of a table whose launch counts differ between the sides. */
struct count_changes {
	string_vec names;
	double base, candidate; /* the counts of the first of them */
	bool all_alike;         /* the others have those counts too */
};

static struct count_changes find_count_changes(const struct diff *diff,
					       const struct compared_table *table)
{
	const enum column_id name_column = table->descriptor->columns[0];
	const enum column_id column = table->descriptor->diff.count;
	struct pool *pool = diff->pool;
	struct count_changes changes = { .all_alike = true };

	vec_each(item, &table->items[SIDE_BASE]) {
		if (!(*item)->partner)
			continue;

		const double base = item_median(pool, &diff->sides[SIDE_BASE], *item, column);
		const double candidate =
			item_median(pool, &diff->sides[SIDE_NEW], (*item)->partner, column);

		if (isnan(base) || isnan(candidate) || base == candidate)
			continue;
		if (!changes.names.count) {
			changes.base = base;
			changes.candidate = candidate;
		} else if (base != changes.base || candidate != changes.candidate) {
			changes.all_alike = false;
		}
		*vec_push(pool, &changes.names) = or_empty(get_text((*item)->first, name_column));
	}
	return changes;
}

static const char *whose_counts(struct pool *pool, const struct count_changes *changes)
{
	if (changes->all_alike)
		return join_names(pool, &changes->names);
	return pool_printf(pool, "%s, and otherwise for others", changes->names.items[0]);
}

static const char *how_amounts_are_compared(const struct diff *diff)
{
	if (diff->per == PER_ITERATION)
		return "for one iteration, as are these counts";
	if (diff->per == PER_RUN)
		return "for the whole run";
	return "per launch (--per=run compares whole runs)";
}

static void note_launch_counts(struct diff *diff, const struct compared_table *table)
{
	struct pool *pool = diff->pool;
	const struct count_changes changes = find_count_changes(diff, table);

	if (!changes.names.count)
		return;
	log_note(&diff->log, PROBLEM_SIDES_DIFFER, NOWHERE,
		 "%s counts differ: %s -> %s for %s; amounts are compared %s",
		 table->descriptor->diff.counted, show_count(pool, changes.base),
		 show_count(pool, changes.candidate), whose_counts(pool, &changes),
		 how_amounts_are_compared(diff));
}

static const char *or_none_given(const char *text)
{
	return *text ? text : "none given";
}

static void note_change(struct diff *diff, const char *what, const char *base,
			const char *candidate)
{
	if (!same_text(base, candidate))
		log_note(&diff->log, PROBLEM_SIDES_DIFFER, NOWHERE, "the %s differs: %s -> %s",
			 what, or_none_given(base), or_none_given(candidate));
}

static const char *clock_of(struct pool *pool, const struct identity *identity)
{
	if (identity->clocks_differ)
		return "several";
	if (isnan(identity->clock_mhz))
		return "";
	return pool_printf(pool, "%g MHz", identity->clock_mhz);
}

/* It names the checks, since under --strict the warning is all that is printed. */
static void note_inconclusive(struct diff *diff)
{
	string_vec changes = { 0 };

	rows_each(row, diff->result) {
		const char *name = get_text(row, has_cell(row, COL_ITEM) ? COL_ITEM : COL_KERNEL);

		if (cell_is(row, COL_INCONCLUSIVE, "true"))
			*vec_push(diff->pool, &changes) = pool_printf(
				diff->pool, "%s %s %+.1f%%", name ? name : "the run's",
				get_text(row, COL_METRIC), get_number(row, COL_CHANGE_PCT));
	}
	diff->is_inconclusive = changes.count && diff->verdict == PROF_PASSED;
	if (diff->is_inconclusive)
		log_warning(
			&diff->log, PROBLEM_INCONCLUSIVE, NOWHERE,
			"the result is inconclusive: %s %s over the limit, but within the noise",
			join_names(diff->pool, &changes), plural(changes.count, "is", "are"));
}

static bool checks_host_time_of_kernels(const struct diff *diff)
{
	rows_each(row, diff->result)
		if (has_cell(row, COL_RULE) && cell_is(row, COL_TABLE, kernels_table.name) &&
		    cell_is(row, COL_METRIC, columns[COL_HOST_MS].name))
			return true;
	return false;
}

static void note_waiting(struct diff *diff, const struct profile *base,
			 const struct profile *candidate)
{
	const bool may_have_waited = log_has(&base->log, PROBLEM_QUEUE_WAIT) ||
				     log_has(&candidate->log, PROBLEM_QUEUE_WAIT);

	if (may_have_waited && checks_host_time_of_kernels(diff))
		log_note(
			&diff->log, PROBLEM_QUEUE_WAIT, NOWHERE,
			"kernels are compared by host time, which includes waiting in the queue where "
			"enqueues overlap");
}

void note_differences(struct diff *diff)
{
	struct pool *pool = diff->pool;
	const struct profile *base = diff->sides[SIDE_BASE].analysis->profile;
	const struct profile *candidate = diff->sides[SIDE_NEW].analysis->profile;

	note_inconclusive(diff);
	note_waiting(diff, base, candidate);
	vec_each(table, &diff->tables)
		if (table->descriptor->diff.counted &&
		    gate_of(diff, table->descriptor) != GATE_NONE)
			note_launch_counts(diff, table);
	note_change(diff, "clock", clock_of(pool, &base->identity),
		    clock_of(pool, &candidate->identity));
	note_change(diff, "board", join_names(pool, &base->identity.boards),
		    join_names(pool, &candidate->identity.boards));
	note_change(diff, "SDK", join_names(pool, &base->identity.sdks),
		    join_names(pool, &candidate->identity.sdks));
	note_change(diff, "selection", profile_selection(pool, base),
		    profile_selection(pool, candidate));
	note_change(diff, "choice of kernels", profile_kernel_selection(pool, base),
		    profile_kernel_selection(pool, candidate));
	if (diff->time_bases_differ)
		log_note(&diff->log, PROBLEM_SIDES_DIFFER, NOWHERE,
			 "the time bases differ, so bandwidths and rates are not compared");
	if (diff->bytes_bounds_differ)
		log_note(&diff->log, PROBLEM_SIDES_DIFFER, NOWHERE,
			 "some runs have only a lower bound of the bytes that the host moved, so "
			 "those are not compared");
}
