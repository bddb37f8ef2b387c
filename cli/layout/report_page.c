#include <inttypes.h>

#include "layout/page.h"

static void add_fact(struct text *heading, const char *fact)
{
	if (fact)
		text_printf(heading, "%s%s", heading->size ? " | " : "", fact);
}

/* oneAPI's version ends in a commit's whole hash. */
static const char *short_sdk(struct pool *pool, const char *sdk)
{
	const size_t hash_digits = 40;
	const char *dot = strrchr(sdk, '.');
	const size_t size =
		dot && strlen(dot + 1) == hash_digits ? (size_t)(dot - sdk) : strlen(sdk);

	return pool_printf(pool, "%s%.*s", is_digit(sdk[0]) ? "SDK " : "", (int)size, sdk);
}

const char *report_heading(const struct document *document)
{
	const struct prof_build *build = &document->build;
	const struct prof_table *kernels = find_table(&document->whole, "kernels");
	struct pool *pool = document->pool;
	struct text heading = { .pool = pool };
	long double launches = 0;

	add_fact(&heading, build->board);
	if (build->sdk)
		add_fact(&heading, short_sdk(pool, build->sdk));
	if (!isnan(build->clock_mhz))
		add_fact(&heading, show_value(pool, COL_CLOCK_MHZ, build->clock_mhz));
	if (!isnan(build->peak_mb_s))
		add_fact(&heading, pool_printf(pool, "peak %s", show_mb_s(pool, build->peak_mb_s)));
	if (kernels)
		rows_each(row, kernels)
			launches += get_integer(row, COL_LAUNCHES);
	if (launches > 0)
		add_fact(&heading, pool_printf(pool, "%s %s", show_count(pool, launches),
					       launches == 1 ? "launch" : "launches"));
	if (document->run_count > 1)
		add_fact(&heading, pool_printf(pool, "%zu runs added up", document->run_count));
	if (*document->selection.kernels)
		add_fact(&heading, document->selection.kernels);
	if (*document->selection.launches)
		add_fact(&heading, document->selection.launches);
	return heading.at;
}

static const char *finding_head(struct pool *pool, struct row finding)
{
	struct text head = { .pool = pool };

	text_append(&head, span_of(get_text(finding, COL_KIND)));
	for (char *at = head.at; (at = strchr(at, '_'));)
		*at = ' ';
	if (head.at[0] >= 'a' && head.at[0] <= 'z')
		head.at[0] &= ~0x20;
	if (has_cell(finding, COL_KERNEL))
		text_printf(&head, " in %s", get_text(finding, COL_KERNEL));
	if (has_cell(finding, COL_FILE))
		text_printf(&head, ", %s:%" PRIu64, get_text(finding, COL_FILE),
			    get_integer(finding, COL_LINE));
	return head.at;
}

void add_findings(struct page *page, const struct prof_table *findings, size_t most)
{
	size_t number = 0;

	page_title(page, "Findings");
	rows_each(row, findings)
		if (++number <= most)
			page_item(page, number, finding_head(page->pool, row),
				  get_text(row, COL_EVIDENCE), get_text(row, COL_ADVICE));
	if (number > most)
		page_detail(page,
			    pool_printf(page->pool, "%zu more: --table=findings", number - most));
}

static void add_table(struct page *page, const struct document *document,
		      const struct prof_table *table)
{
	const bool as_it_likes = !document->has_own_columns;

	if (!table->rows.count) {
		if (!document->is_overview)
			page_title(page,
				   pool_printf(page->pool, "%s: none", table->descriptor->title));
	} else if (as_it_likes && table_is(table, "findings")) {
		add_findings(page, table, SIZE_MAX);
	} else if (as_it_likes && !document->arranged && table_is(table, "timeline")) {
		add_timeline(page, table);
	} else {
		page_title(page, table->descriptor->title);
		page_grid(page, grid_of_table(page->pool, table, document->has_own_columns));
	}
}

struct page report_page(const struct document *document)
{
	struct page page = { .pool = document->pool };
	const char *heading = report_heading(document);

	if (heading)
		page_text(&page, STYLE_STRONG, heading);
	if (document->is_overview && !document->has_own_columns)
		add_overview(&page, document);
	else
		vec_each(table, &document->tables)
			add_table(&page, document, *table);
	page_legend(&page);
	page_notes(&page, document->log);
	return page;
}
