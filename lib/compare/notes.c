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
					       const struct item_table *table)
{
	const enum column_id column = table->descriptor->diff.count;
	struct pool *pool = diff->pool;
	struct count_changes changes = { .all_alike = true };

	vec_each(item, &table->items) {
		const double base = item_median(pool, *item, diff->base, column);
		const double candidate = item_median(pool, *item, diff->candidate, column);

		if (!islessgreater(base, candidate) || (*item)->is_autorun)
			continue;
		if (!changes.names.count) {
			changes.base = base;
			changes.candidate = candidate;
		} else if (base != changes.base || candidate != changes.candidate) {
			changes.all_alike = false;
		}
		*vec_push(pool, &changes.names) = item_name(pool, *item);
	}
	return changes;
}

static const char *whose_counts(struct pool *pool, const struct count_changes *changes)
{
	if (changes->all_alike)
		return join_names(pool, &changes->names);
	return pool_printf(pool, "%s, and otherwise for others", changes->names.items[0]);
}

static const char *what_follows(const struct diff *diff)
{
	if (diff->per == PER_ITERATION)
		return ", in one iteration";
	if (diff->per == PER_LAUNCH)
		return "; amounts are compared per launch";
	return diff->why_same_work ? pool_printf(diff->pool, "; but %s", diff->why_same_work) : "";
}

static void note_launch_counts(struct diff *diff, const struct item_table *table)
{
	struct pool *pool = diff->pool;
	const struct count_changes changes = find_count_changes(diff, table);

	if (!changes.names.count)
		return;
	log_note(&diff->log, PROBLEM_SIDES_DIFFER, NOWHERE, "%s counts differ: %s -> %s for %s%s",
		 table->descriptor->diff.counted, show_count(pool, changes.base),
		 show_count(pool, changes.candidate), whose_counts(pool, &changes),
		 what_follows(diff));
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

/* Release 1.1 saved "Vitis HLS 2022.1" as "2022.1". */
static void note_change_of_sdk(struct diff *diff, const char *base, const char *candidate)
{
	const char *release = strstr(candidate, " HLS ");

	if (!release || !same_text(release + strlen(" HLS "), base))
		note_change(diff, "SDK", base, candidate);
}

static const char *clock_of(struct pool *pool, const struct identity *identity)
{
	if (identity->clocks_differ)
		return "several";
	if (isnan(identity->clock_mhz))
		return "";
	return pool_printf(pool, "%g MHz", identity->clock_mhz);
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
	const struct profile *base = diff->base_analysis->profile;
	const struct profile *candidate = diff->new_analysis->profile;

	note_waiting(diff, base, candidate);
	vec_each(table, &diff->lineup->tables)
		if ((*table)->descriptor->diff.counted &&
		    gate_of(diff, (*table)->descriptor) != GATE_NONE)
			note_launch_counts(diff, *table);
	note_change(diff, "clock", clock_of(pool, &base->identity),
		    clock_of(pool, &candidate->identity));
	note_change(diff, "board", join_names(pool, &base->identity.boards),
		    join_names(pool, &candidate->identity.boards));
	note_change_of_sdk(diff, join_names(pool, &base->identity.sdks),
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
