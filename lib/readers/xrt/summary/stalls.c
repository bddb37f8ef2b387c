/*
 * The summary's table of stalls. XRT fills its rows from the monitors in their order, but names
 * them after the units in theirs. If some units have no monitor, a row has another unit's figures,
 * and the last rows have none. Its count and running time tell whose it is.
 */
#include "base/bounds.h"
#include "readers/xrt/summary/summary.h"

/* As shares of a time: what six digits leave open, and what old releases' two tables differ by. */
#define ROUNDING 2e-5
#define LEEWAY 0.01

void read_stall_row(struct summary *summary)
{
	static const char *const stall_columns[UNIT_STALL_COUNT] = {
		[STALL_DATAFLOW] = "Intra-Kernel Dataflow Stalls (ms)",
		[STALL_MEMORY] = "External Memory Stalls (ms)",
		[STALL_PIPE] = "Inter-Kernel Pipe Stalls (ms)",
	};
	struct sheet *sheet = &summary->sheet;
	struct stall_row row = {
		.name = summary_text(summary, "Compute Unit"),
		.count = sheet_count(sheet, "Execution Count"),
		.running_ms = sheet_number(sheet, "Running Time (ms)"),
	};

	for (enum unit_stall stall = 0; stall < UNIT_STALL_COUNT; stall++) {
		const double ms = sheet_number(sheet, stall_columns[stall]);

		row.stall_ms[stall] =
			ms <= (1 + LEEWAY) * row.running_ms ? fmin(ms, row.running_ms) : NAN;
	}
	if (summary->stalls.count == MAX_STALL_ROWS)
		sheet_reject(sheet, PROBLEM_TOO_LARGE,
			     pool_printf(sheet->pool, "the limit is %d rows", MAX_STALL_ROWS));
	else
		*vec_push(sheet->pool, &summary->stalls) = row;
}

static bool fits(const struct stall_row *row, const struct unit_row *unit, double tolerance)
{
	const double difference_ms = fmin(fabs(row->running_ms - unit->summed_ms),
					  fabs(row->running_ms - unit->busy_ms));

	return row->count == unit->count && difference_ms <= tolerance * row->running_ms;
}

/* The units whose figures a row has. */
struct match {
	const char *unit; /* one of them, or NULL */
	bool has_several;
	bool has_its_namesake;
	bool namesake_is_listed; /* in the table of units */
};

static struct match match_of(const struct summary *summary, const struct stall_row *row)
{
	struct match match = { 0 };
	struct unit_row namesake = { 0 }; /* old releases have a row for each work size */

	vec_each(unit, &summary->units) {
		if (same_text(unit->name, row->name)) {
			match.namesake_is_listed = true;
			match.has_its_namesake |= fits(row, unit, LEEWAY);
			namesake.count += unit->count;
			namesake.summed_ms += unit->summed_ms;
			namesake.busy_ms += unit->busy_ms;
		}
		if (fits(row, unit, ROUNDING)) {
			match.has_several |= match.unit && !same_text(match.unit, unit->name);
			match.unit = unit->name;
		}
	}
	match.has_its_namesake |= match.namesake_is_listed && fits(row, &namesake, LEEWAY);
	return match;
}

/* Whether any row shows that the names are not those of the figures. */
static bool names_are_shifted(const struct summary *summary)
{
	vec_each(row, &summary->stalls) {
		const struct match match = match_of(summary, row);
		const bool has_anothers = match.unit && row->count > 0;

		if (!match.has_its_namesake && (match.namesake_is_listed || has_anothers))
			return true;
	}
	return false;
}

/* A row without executions is of a unit that never ran, or shows that a monitor is missing. */
static bool all_units_have_monitors(const struct summary *summary)
{
	const struct maybe monitors = summary->process->setup.unit_monitors;

	if (monitors.known && monitors.value >= summary->stalls.count)
		return true;
	vec_each(row, &summary->stalls)
		if (row->count == 0)
			return false;
	return true;
}

/* NULL if it cannot be told. */
static const char *owner_of(const struct summary *summary, const struct stall_row *row,
			    bool is_shifted)
{
	const struct match match = match_of(summary, row);

	if (match.unit && !match.has_several)
		return match.unit;
	if (!is_shifted && (match.has_its_namesake || all_units_have_monitors(summary)))
		return row->name;
	return NULL;
}

void settle_stalls(struct summary *summary)
{
	struct process *process = summary->process;
	const bool is_shifted = names_are_shifted(summary);

	vec_each(row, &summary->stalls) {
		if (row->count == 0)
			continue;

		const char *owner = owner_of(summary, row, is_shifted);
		struct unit_totals *unit =
			owner ? unit_for_stalls(process, span_of(owner), row->count) : NULL;

		process->stalls_are_withheld |= !owner;
		if (!unit)
			continue;
		unit->running_ms += row->running_ms;
		for (enum unit_stall stall = 0; stall < UNIT_STALL_COUNT; stall++)
			unit->stall_ms[stall] += row->stall_ms[stall];
	}
	if (process->stalls_are_withheld)
		log_note(&summary->profile->log, PROBLEM_UNMATCHED_STALLS,
			 at_file(summary->sheet.input->name),
			 "has stalls that are left out, since it does not show whose they are");
}
