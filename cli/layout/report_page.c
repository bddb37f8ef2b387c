/* The report's heading, then the overview or the tables that the user chose, then its notes. */
#include "layout/report_page.h"

#include "base/units.h"
#include "formats/formats.h"
#include "layout/budgets.h"
#include "layout/design_summary.h"
#include "layout/findings.h"
#include "layout/long_grid.h"
#include "layout/overview.h"
#include "layout/timeline.h"
#include "layout/values.h"
#include "layout/work.h"
#include "phrases.h"

static void add_fact(struct text *heading, const char *fact)
{
	if (fact)
		append_listed(heading, " | ", fact);
}

/* Drops a commit's hash from the end of the version, and says what a bare number is. */
static const char *short_sdk(struct pool *pool, const char *sdk, const char *product)
{
	const size_t hash_digits = 40;
	struct span release = span_of(sdk);
	const char *version = sdk;

	if (release.size > hash_digits &&
	    strspn(span_end(release) - hash_digits, "0123456789abcdef") == hash_digits) {
		release.size -= hash_digits;
		if (span_drop(&release, ".") || span_drop(&release, " Build "))
			version = span_copy(pool, release);
	}
	if (is_digit(sdk[0]))
		return pool_printf(pool, "%s %s", product, version);
	return version;
}

/* NULL if there were none. */
static const char *count_launches(struct pool *pool, const struct prof_table *kernels)
{
	long double launches = 0; /* the sum may not fit an integer */

	rows_each(row, kernels)
		if (!has_cell(row, COL_AUTORUN))
			launches += (long double)get_integer(row, COL_LAUNCHES);
	if (launches == 0)
		return NULL;
	if (launches == 1)
		return "1 launch";
	return pool_printf(pool, "%s launches", show_count(pool, launches));
}

static bool has_design_summary(const struct document *document)
{
	return document->is_overview && is_only_compiled(document);
}

static const char *facts_of(const struct document *document)
{
	const struct prof_build *build = &document->build;
	const struct prof_table *kernels = find_table(&document->whole, "kernels");
	struct pool *pool = document->pool;
	struct text heading = { .pool = pool };

	add_fact(&heading, profile_get_label(document->profile));
	if (is_only_compiled(document))
		add_fact(&heading, design_name(document));
	add_fact(&heading, build->board);
	if (build->sdk)
		add_fact(&heading,
			 short_sdk(pool, build->sdk, is_of_hls(document) ? "HLS" : "SDK"));
	if (!isnan(build->clock_mhz) && !has_design_summary(document))
		add_fact(&heading, show_value(pool, COL_CLOCK_MHZ, build->clock_mhz));
	if (!isnan(build->peak_mb_s))
		add_fact(&heading, pool_printf(pool, "peak %s", show_mb_s(pool, build->peak_mb_s)));
	if (kernels)
		add_fact(&heading, count_launches(pool, kernels));
	if (document->run_count > 1)
		add_fact(&heading, pool_printf(pool, "%zu runs added up", document->run_count));
	if (*document->selection.kernels)
		add_fact(&heading, document->selection.kernels);
	if (*document->selection.launches)
		add_fact(&heading, document->selection.launches);
	return heading.at;
}

void add_report_heading(struct page *page, const struct document *document)
{
	const char *facts = facts_of(document);
	const bool is_about_launches = find_table(&document->whole, "kernels") ||
				       find_table(&document->whole, "iterations");
	const char *iterations =
		is_about_launches ? iterations_in_words(page->pool, document->profile) : NULL;

	if (facts)
		page_text(page, STYLE_STRONG, facts);
	if (iterations)
		page_text(page, STYLE_STRONG, iterations);
	if (has_design_summary(document))
		add_design_summary(page, document);
}

static const struct grid *grid_for(const struct document *document, const struct prof_table *table,
				   enum empty_columns empty)
{
	if (document->arguments->format->writes_batches && table->rows.count >= ROWS_IN_A_BATCH)
		return long_grid_of(document, table, empty);
	return grid_of_table(document->pool, table, empty);
}

/* Findings and the timeline have forms of their own, unless the options ask for plain rows. */
static void add_table(struct page *page, const struct document *document,
		      const struct prof_table *table)
{
	const char *title = table->descriptor->title;

	if (!table->rows.count) {
		if (!document->is_overview)
			page_title(page, pool_printf(page->pool, "%s: none", title));
	} else if (document->has_own_columns) {
		page_title(page, title);
		page_grid(page, grid_for(document, table, KEEP_EMPTY_COLUMNS));
	} else if (table_is(table, "findings")) {
		add_findings(page, table, SIZE_MAX, table->rows.count);
	} else if (table_is(table, "timeline") && !document->is_arranged) {
		add_timeline(page, table);
	} else {
		page_title(page, title);
		page_grid(page, grid_for(document, table, DROP_EMPTY_COLUMNS));
	}
}

struct page report_page(const struct document *document)
{
	struct page page = { .pool = document->pool };

	add_budgets_of_report(&page, document);
	add_report_heading(&page, document);
	if (document->is_overview && !document->has_own_columns)
		add_overview(&page, document);
	else
		vec_each(table, &document->tables)
			add_table(&page, document, *table);
	page_legend(&page);
	page_notes(&page, document->log);
	return page;
}
