/* Findings are told apart by their kind and their kernel, since an edit moves their lines. */
#include "layout/diff_reasons.h"

#include "layout/diff_cells.h"
#include "layout/findings.h"
#include "loading.h"
#include "phrases.h"

/* The weightiest finding that names what the run waits for; without cells if none does. */
static struct row limit_among(const struct prof_table *findings)
{
	rows_each(finding, findings)
		if (cell_is(finding, COL_KIND, "bottleneck") ||
		    cell_is(finding, COL_KIND, "device_bound"))
			return finding;
	return (struct row){ findings, NULL };
}

static const char *place_of(struct pool *pool, struct row finding)
{
	const char *kernel = or_empty(get_text(finding, COL_KERNEL));

	if (!has_cell(finding, COL_FILE))
		return kernel;
	return pool_printf(pool, "%s (%s)", kernel, place_in_words(pool, finding));
}

struct row limit_that_moved(const struct comparison_document *document)
{
	const struct row none = { 0 };

	if (!document->base.findings || !document->candidate.findings ||
	    document->facts.base_measures_more || document->facts.new_measures_more)
		return none;

	const struct row from = limit_among(document->base.findings);
	const struct row to = limit_among(document->candidate.findings);
	const bool is_same_kernel =
		same_text(or_empty(get_text(from, COL_KERNEL)), or_empty(get_text(to, COL_KERNEL)));

	return to.cells && !is_same_kernel ? from : none;
}

static bool has_same(struct pool *pool, const struct prof_table *findings, struct row finding)
{
	rows_each(other, findings)
		if (same_text(finding_name(pool, other), finding_name(pool, finding)))
			return true;
	return false;
}

/* If not, that the side lacks such a finding says nothing. */
static bool could_have(struct pool *pool, const struct compared_side *side, struct row finding)
{
	static const char *const with_stakes[] = { "device_bound", "transfer_bound", "hang",
						   "small_workload" };
	static const struct {
		const char *kind, *table;
		enum column_id column; /* that the finding rests on */
	} of_reports[] = {
		{ "timing", "timing", COL_CLOCK_MHZ },
		{ "failed_simulation", "timing", COL_SIMULATION },
		{ "slow_stage", "stages", COL_INTERVAL_CYCLES },
		{ "long_loop", "loops", COL_SHARE_PCT },
	};

	array_each(kind, with_stakes)
		if (cell_is(finding, COL_KIND, *kind))
			return side->has_stakes;
	array_each(basis, of_reports)
		if (cell_is(finding, COL_KIND, basis->kind))
			return table_has_values(table_or_empty(pool, side->profile, basis->table),
						basis->column);
	return true;
}

/* The findings that only `side` has, but for the one that has been spoken of. */
static string_vec findings_only_of(struct pool *pool, const struct compared_side *side,
				   const struct compared_side *other, struct row spoken_of)
{
	string_vec names = { 0 };
	struct map seen = { 0 };

	rows_each(finding, findings_worth_reading(pool, side->findings)) {
		const bool is_telling = !cell_is(finding, COL_KIND, "symptom") &&
					finding.cells != spoken_of.cells &&
					could_have(pool, other, finding);

		if (is_telling && !has_same(pool, other->findings, finding) &&
		    map_mark(pool, &seen, span_of(finding_name(pool, finding))))
			*vec_push(pool, &names) = finding_name(pool, finding);
	}
	return names;
}

static void explain_findings(struct pool *pool, const struct comparison_document *document,
			     string_vec *reasons)
{
	const struct compared_side *base = &document->base, *candidate = &document->candidate;

	if (!base->findings || !candidate->findings)
		return;

	const struct row from = limit_that_moved(document);
	const struct row to = from.cells ? limit_among(candidate->findings) : from;

	if (from.cells)
		*vec_push(pool, reasons) = pool_printf(pool, "The bottleneck moved from %s to %s.",
						       place_of(pool, from), place_of(pool, to));

	const string_vec gone = findings_only_of(pool, base, candidate, from);
	const string_vec come = findings_only_of(pool, candidate, base, to);

	/* A side that was measured less, as without its build, may only be unable to show them. */
	if (gone.count && !document->facts.base_measures_more)
		*vec_push(pool, reasons) =
			pool_printf(pool, "Findings that went: %s.", join_names(pool, &gone));
	if (come.count && !document->facts.new_measures_more)
		*vec_push(pool, reasons) =
			pool_printf(pool, "Findings that came: %s.", join_names(pool, &come));
}

static bool is_device_time_of_kernel(struct row row)
{
	return cell_is(row, COL_TABLE, "kernels") && metric_of(row) == COL_DEVICE_MS &&
	       has_cell(row, COL_CHANGE_PCT);
}

/* Time is cycles over the clock, so its change is the product of two. */
static void explain_clock(struct pool *pool, const struct comparison_document *document,
			  string_vec *reasons)
{
	const double least_change = 1e-4; /* a saved report has its clock rounded */
	const double clock_factor = document->base.clock_mhz / document->candidate.clock_mhz;
	struct prof_table *times =
		table_view(pool, rows_where(pool, document->whole, is_device_time_of_kernel));

	if (!times->rows.count || !isgreater(fabs(clock_factor - 1), least_change) ||
	    (!document->facts.is_same_work && document->facts.per != PER_LAUNCH))
		return;
	table_sort(times, COL_BASE_TOTAL, HIGHEST_FIRST);

	const struct row longest = table_row(times, 0);
	const double change_pct = get_number(longest, COL_CHANGE_PCT);
	const double cycles_factor = (1 + change_pct / 100) / clock_factor;

	*vec_push(pool, reasons) = pool_printf(
		pool, "The time of %s changed by %s: by %s from the clock, and %s from its cycles.",
		subject_of(pool, longest), signed_pct(pool, change_pct),
		signed_pct(pool, 100 * (clock_factor - 1)),
		signed_pct(pool, round(1000 * (cycles_factor - 1)) / 10));
}

static double change_of_run(const struct prof_table *whole, enum column_id metric)
{
	rows_each(row, whole)
		if (cell_is(row, COL_TABLE, "summary") && metric_of(row) == metric)
			return get_number(row, COL_CHANGE);
	return NAN;
}

/* The finding about them says whether they are steady, and may be the profiler's own. */
static void explain_gaps(struct pool *pool, const struct comparison_document *document,
			 string_vec *reasons)
{
	const double least_rise_pct = 5, most_from_work = 0.25;
	const struct row wall = wall_time_row(document->whole);
	const double from_work_ms = change_of_run(document->whole, COL_BUSY_MS) +
				    fmax(0, change_of_run(document->whole, COL_TRANSFER_MS));

	if (!cell_is(wall, COL_VERDICT, "worse") || !document->candidate.findings ||
	    !isgreater(get_number(wall, COL_CHANGE_PCT), least_rise_pct) ||
	    !isless(from_work_ms, most_from_work * get_number(wall, COL_CHANGE)))
		return;
	rows_each(finding, document->candidate.findings)
		if (cell_is(finding, COL_KIND, "gaps"))
			*vec_push(pool, reasons) = pool_printf(
				pool, "The wall time rose in the gaps between launches. %s %s",
				or_empty(get_text(finding, COL_EVIDENCE)),
				or_empty(get_text(finding, COL_ADVICE)));
}

void add_reasons(struct page *page, const struct comparison_document *document)
{
	string_vec reasons = { 0 };

	explain_gaps(page->pool, like_for_like(document), &reasons);
	explain_findings(page->pool, document, &reasons);
	explain_clock(page->pool, like_for_like(document), &reasons);
	if (reasons.count)
		page_title(page, "What changed");
	vec_each(reason, &reasons) {
		page_detail(page, *reason);
		vec_last(&page->blocks)->base_place =
			place_in_words(page->pool, limit_that_moved(document));
	}
}
