/*
 * Which sections each kind of page has. --top, --sort and --columns shape only its tables: the
 * other sections are made from the whole profile, so that they say the same with any options.
 */
#include "formats/html/data.h"

#include "formats/html/sections.h"
#include "layout/budgets.h"
#include "layout/diff_page.h"
#include "layout/findings.h"
#include "layout/history_page.h"
#include "layout/report_page.h"
#include "layout/variants_page.h"
#include "layout/work.h"
#include "messages.h"

static void add_warnings(struct page *page, const struct log *log)
{
	vec_each(entry, &log->entries)
		if ((*entry)->severity == PROF_WARNING)
			page_text(page, STYLE_BAD,
				  pool_printf(page->pool, "Warning: %s",
					      diagnostic_line(page->pool, *entry)));
}

static struct page heading_and_messages(const struct document *document)
{
	struct page page = { .pool = document->pool };

	add_budgets_of_report(&page, document);
	/* Or else what follows would stand under the title of the budgets. */
	if (page.blocks.count)
		page_title(&page, "Summary");
	add_report_heading(&page, document);
	if (!chosen_table(document, "findings") && no_finding_in_words(document))
		page_text(&page, STYLE_PLAIN,
			  pool_printf(page.pool, "Findings: %s", no_finding_in_words(document)));
	vec_each(table, &document->tables)
		if (!document->is_overview && !(*table)->rows.count &&
		    !table_is(*table, "findings"))
			page_text(&page, STYLE_PLAIN,
				  pool_printf(page.pool, "%s: none", (*table)->descriptor->title));
	add_warnings(&page, document->log);
	page_notes(&page, document->log);
	return page;
}

/* Whether some table's rows name source lines, which its links must then be able to show. */
static bool names_source_lines(const table_vec *tables)
{
	vec_each(table, tables)
		if (table_has_values(*table, COL_LINE))
			return true;
	return false;
}

void put_report(const struct data_writer *data, const struct document *document)
{
	const struct page page = heading_and_messages(document);
	const struct arrangement arrangement = {
		.has_own_order = document->is_arranged,
		.has_own_columns = document->has_own_columns,
	};

	put_blocks(data, &page);
	put_tables(data, &document->tables, arrangement);
	put_answers(data, document);
	if (chosen_table(document, "time"))
		put_time_split(data, find_table(&document->whole, "time"));
	if (chosen_table(document, "findings"))
		put_findings(data, document);
	if (chosen_table(document, "channels"))
		put_pipeline(data, document);
	if (chosen_table(document, "timeline"))
		put_timeline(data, document);
	if (names_source_lines(&document->whole))
		put_measured_source(data, document);
}

/* The page has room for both the story and the table, whatever the options chose. */
static struct page story_of(const struct comparison_document *document)
{
	struct comparison_document overview = *document;

	overview.is_overview = true;

	struct page page = diff_page(&overview, IN_FULL);
	struct page warnings = { .pool = page.pool };

	if (!document->has_sides)
		return page;
	add_warnings(&warnings, profile_messages(page.pool, document->base.profile));
	add_warnings(&warnings, profile_messages(page.pool, document->candidate.profile));
	add_warnings(&warnings, document->log);
	if (warnings.blocks.count)
		page_title(&page, "Warnings");
	vec_each(warning, &warnings.blocks)
		page_text(&page, warning->style, warning->text);
	return page;
}

void put_comparison(const struct data_writer *data, const struct comparison_document *document)
{
	const struct page page = story_of(document);
	const struct prof_table *shown = comparisons_shown(document);
	const table_vec tables = only_table(&shown);
	const struct arrangement arrangement = {
		.has_own_order = !document->is_overview,
		.has_own_columns = document->arguments->columns.count > 0,
	};

	put_blocks(data, &page);
	put_tables(data, &tables, arrangement);
	if (document->has_sides)
		put_changed_source(data, document);
}

void put_history(const struct data_writer *data, const struct history_document *document)
{
	const table_vec no_tables = { 0 };
	const struct arrangement arrangement = { .has_own_order = true, .has_own_columns = true };
	struct page page = history_story(document);

	add_warnings(&page, document->log);
	put_blocks(data, &page);
	put_tables(data, document->is_overview ? &no_tables : &document->tables, arrangement);
	put_trends(data, document);
}

void put_variants(const struct data_writer *data, const struct variants_document *document)
{
	const table_vec no_tables = { 0 };
	struct page page = { .pool = document->pool };

	page_text(&page, STYLE_STRONG, pick_in_words(page.pool, &document->whole));
	add_warnings(&page, document->log);
	add_ranking(&page, document);
	put_blocks(data, &page);
	put_tables(data, &no_tables, (struct arrangement){ 0 });
	put_front(data, &document->whole);
}
