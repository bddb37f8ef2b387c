/* It is worded from the tables, so that a saved report says the same. */
#include "layout/design_summary.h"

#include "base/units.h"
#include "layout/compiled.h"
#include "layout/values.h"
#include "loading.h"
#include "phrases.h"

enum {
	MOST_KERNELS_NAMED = 3
};

static const struct prof_table *table_of(const struct document *document, const char *name)
{
	return table_for_people(document->pool, document->profile, name);
}

bool is_only_compiled(const struct document *document)
{
	return !document->run_count;
}

bool is_of_hls(const struct document *document)
{
	if (!is_only_compiled(document))
		return false;
	/* Intel has ALUTs and ALMs instead. */
	rows_each(area, table_of(document, "area"))
		if (cell_is(area, COL_RESOURCE, "lut"))
			return true;
	return false;
}

const char *design_name(const struct document *document)
{
	string_vec names = { 0 };

	rows_each(kernel, table_of(document, "schedules"))
		*vec_push(document->pool, &names) = or_empty(get_text(kernel, COL_KERNEL));
	if (names.count > MOST_KERNELS_NAMED)
		return pool_printf(document->pool, "%zu kernels", names.count);
	return names.count ? join_names(document->pool, &names) : NULL;
}

static void add_line(struct page *page, bool is_bad, const char *topic, const char *words)
{
	page_text(page, is_bad ? STYLE_BAD : STYLE_PLAIN,
		  pool_printf(page->pool, "%s: %s", topic, words));
}

/* ---- A call ---- */

/* "463 cycles, 3.70 us" */
static const char *length_of(struct pool *pool, struct row kernel, enum column_id cycles,
			     enum column_id ms)
{
	const char *count = pool_printf(pool, "%s %s", show_cell(pool, kernel, cycles),
					plural(get_integer(kernel, cycles), "cycle", "cycles"));

	return has_cell(kernel, ms)
		       ? pool_printf(pool, "%s, %s", count, show_cell(pool, kernel, ms))
		       : count;
}

static const char *latency_of(struct pool *pool, struct row kernel)
{
	if (!has_cell(kernel, COL_MAX_CYCLES))
		return "unknown to the compiler, as when a loop has no fixed trip count";

	const char *longest = length_of(pool, kernel, COL_MAX_CYCLES, COL_LATENCY_MS);

	if (!has_cell(kernel, COL_MIN_CYCLES))
		return pool_printf(pool, "up to %s (estimated)", longest);
	if (get_number(kernel, COL_MIN_CYCLES) < get_number(kernel, COL_MAX_CYCLES))
		return pool_printf(pool, "up to %s (estimated; at least %s cycles)", longest,
				   show_cell(pool, kernel, COL_MIN_CYCLES));
	return pool_printf(pool, "%s (estimated)", longest);
}

static void add_call(struct page *page, struct row kernel, bool is_estimated)
{
	struct pool *pool = page->pool;

	/* Intel's compiler never estimates it. */
	if (has_cell(kernel, COL_MAX_CYCLES) || is_estimated)
		add_line(page, false, "Latency", latency_of(pool, kernel));
	if (has_cell(kernel, COL_INTERVAL_CYCLES))
		add_line(
			page, false, "Interval",
			pool_printf(pool, "%s (estimated)",
				    length_of(pool, kernel, COL_INTERVAL_CYCLES, COL_INTERVAL_MS)));
	if (cell_is(kernel, COL_SIMULATION, "fail"))
		add_line(page, true, "Co-simulation", "FAILED");
	else if (has_cell(kernel, COL_SIMULATED_CYCLES))
		add_line(page, false, "Co-simulation",
			 pool_printf(
				 pool, "passed; the longest call took %s",
				 length_of(pool, kernel, COL_SIMULATED_CYCLES, COL_SIMULATED_MS)));
	else if (has_cell(kernel, COL_SIMULATION))
		add_line(page, false, "Co-simulation", "passed");
}

/* ---- The clock ---- */

static enum column_id best_known_period(struct row kernel)
{
	return has_cell(kernel, COL_ACHIEVED_NS) ? COL_ACHIEVED_NS : COL_ESTIMATED_NS;
}

static double share_of_target(struct row kernel)
{
	return get_number(kernel, best_known_period(kernel)) / get_number(kernel, COL_TARGET_NS);
}

static void add_clock_with_target(struct page *page, const struct prof_table *timing)
{
	struct pool *pool = page->pool;
	struct row worst = { timing, NULL };
	struct text words = { .pool = pool };

	rows_each(kernel, timing)
		if (has_cell(kernel, COL_MEETS_TIMING) &&
		    !(share_of_target(kernel) <= share_of_target(worst)))
			worst = kernel;

	const bool is_missed = cell_is(worst, COL_MEETS_TIMING, "no");
	const enum column_id period = best_known_period(worst);
	const double target_ns = get_number(worst, COL_TARGET_NS);

	if (timing->rows.count > 1)
		text_printf(&words, "the tightest kernel, %s, ",
			    or_empty(get_text(worst, COL_KERNEL)));
	text_printf(&words, "%s its target of %g ns (%.4g MHz); needs %g ns (%s)",
		    is_missed ? "MISSES" : "meets", target_ns, 1000 / target_ns,
		    get_number(worst, period), period == COL_ACHIEVED_NS ? "routed" : "estimated");
	if (is_missed)
		text_printf(&words, ", so times are at %.4g MHz", get_number(worst, COL_CLOCK_MHZ));
	add_line(page, is_missed, "Clock", words.at);
}

static void add_clock(struct page *page, const struct document *document)
{
	const struct prof_table *timing = table_of(document, "timing");

	if (table_has_values(timing, COL_MEETS_TIMING))
		add_clock_with_target(page, timing);
	else if (!isnan(document->build.clock_mhz))
		add_line(page, false, "Clock",
			 pool_printf(
				 page->pool, "%s (fitted)",
				 show_value(page->pool, COL_CLOCK_MHZ, document->build.clock_mhz)));
	else if (timing->rows.count && !table_has_values(timing, COL_CLOCK_MHZ))
		add_line(page, false, "Clock",
			 is_of_hls(document) ? "not in this report"
					     : "unknown without the fitter's report");
}

/* ---- Area ---- */

static bool is_fitted(struct row area)
{
	return cell_is(area, COL_BASIS, "fitted");
}

/* A fit replaces the estimates. */
static const struct prof_table *best_known_area(const struct document *document)
{
	const struct prof_table *area = table_of(document, "area");
	struct prof_table *fitted = table_empty_view(document->pool, area);

	rows_each(row, area)
		if (is_fitted(row))
			view_add(fitted, row);
	return fitted->rows.count ? fitted : area;
}

static void add_fit(struct page *page, const struct document *document)
{
	struct pool *pool = page->pool;
	struct prof_table *area = table_view(pool, best_known_area(document));

	if (!area->rows.count)
		return;
	table_sort(area, COL_USED_PCT, HIGHEST_FIRST);

	const struct row scarcest = table_row(area, 0);
	const bool is_over = get_number(scarcest, COL_USED_PCT) > 100;
	const bool is_of_a_part =
		has_cell(scarcest, COL_KERNEL) &&
		(table_of(document, "schedules")->rows.count > 1 || *document->selection.kernels);
	const char *verdict = is_of_a_part ? "each kernel by itself fits" : "fits";

	if (!has_cell(scarcest, COL_USED_PCT)) {
		add_line(page, false, "Area",
			 is_fitted(scarcest) ? "fits (fitted)"
					     : "the device's size is not in this report");
		return;
	}
	add_line(page, is_over, "Area",
		 pool_printf(pool, "%s; the scarcest resource is %s, at %s%s%s (%s)",
			     is_over ? "DOES NOT FIT" : verdict,
			     resource_in_words(or_empty(get_text(scarcest, COL_RESOURCE))),
			     show_cell(pool, scarcest, COL_USED_PCT), is_of_a_part ? " in " : "",
			     is_of_a_part ? get_text(scarcest, COL_KERNEL) : "",
			     is_fitted(scarcest) ? "fitted" : "estimated"));
}

void add_design_summary(struct page *page, const struct document *document)
{
	const struct prof_table *timing = table_of(document, "timing");

	/* Those of several kernels are left to their table. */
	if (timing->rows.count == 1)
		add_call(page, table_row(timing, 0), is_of_hls(document));
	add_clock(page, document);
	add_fit(page, document);
}
