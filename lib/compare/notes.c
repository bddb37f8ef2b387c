/* What the reader of a comparison must know about its two sides. */
#include "base/units.h"
#include "compare/diff.h"

static void note_launch_counts(struct diff *diff, const struct compared_table *table)
{
	const struct table_descriptor *descriptor = table->descriptor;
	const enum column_id column = descriptor->diff.count;
	struct pool *pool = diff->pool;
	double shown[SIDE_COUNT] = { 0 };
	string_vec names = { 0 };
	bool alike = true;

	vec_each(item, &table->items[SIDE_BASE]) {
		if (!(*item)->partner)
			continue;

		const double base = item_median(pool, &diff->sides[SIDE_BASE], *item, column);
		const double candidate =
			item_median(pool, &diff->sides[SIDE_NEW], (*item)->partner, column);

		if (!(fabs(base - candidate) > 0))
			continue;
		if (!names.count) {
			shown[SIDE_BASE] = base;
			shown[SIDE_NEW] = candidate;
		}
		alike &= base == shown[SIDE_BASE] && candidate == shown[SIDE_NEW];
		*vec_push(pool, &names) =
			or_empty(get_text((*item)->first, descriptor->columns[0]));
	}
	if (names.count)
		log_note(&diff->log, PROBLEM_SIDES_DIFFER, NOWHERE,
			 "%s counts differ: %s -> %s for %s%s; amounts are compared %s",
			 descriptor->diff.counted, show_count(pool, shown[SIDE_BASE]),
			 show_count(pool, shown[SIDE_NEW]),
			 alike ? join_names(pool, &names) : names.items[0],
			 alike ? "" : ", and otherwise for others",
			 diff->per_run ? "for the whole run"
				       : "per launch (--per=run compares whole runs)");
}

static void note_change(struct diff *diff, const char *what, const char *base,
			const char *candidate)
{
	if (!same_text(base, candidate))
		log_note(&diff->log, PROBLEM_SIDES_DIFFER, NOWHERE, "the %s differs: %s -> %s",
			 what, *base ? base : "none given", *candidate ? candidate : "none given");
}

static const char *clock_of(struct pool *pool, const struct identity *identity)
{
	if (identity->clocks_differ)
		return "several";
	return isnan(identity->clock_mhz) ? "" : pool_printf(pool, "%g MHz", identity->clock_mhz);
}

void note_differences(struct diff *diff)
{
	struct pool *pool = diff->pool;
	const struct profile *base = diff->sides[SIDE_BASE].analysis->profile,
			     *candidate = diff->sides[SIDE_NEW].analysis->profile;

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
	if (diff->bases_differ)
		log_note(&diff->log, PROBLEM_SIDES_DIFFER, NOWHERE,
			 "the time bases differ, so bandwidths and rates are not compared");
}
