/* One self-contained page: the files in page/, and the report as JSON for their script to show. */
#include "formats/formats.h"
#include "layout/lanes.h"
#include "layout/listing.h"
#include "layout/page.h"
#include "page_assets.h"

/* These bound the page, however long the run and however large the design. */
enum {
	MOST_ROWS = 1000,
	MOST_LANES = 48,
	MOST_STRETCHES = 30000,
	MOST_SOURCE_LINES = 8000,
	LONGEST_WHOLE_FILE = 2000,
	LONGEST_TEXT = 400,
	EXCERPT_CONTEXT = 4
};

struct html {
	struct pool *pool;
	FILE *file;
};

/* Inside a script element only "<" can do harm, by starting "</script" or "<!--". */
static void print_string(const struct html *html, const char *text)
{
	SCRATCH_POOL(scratch, html->pool);
	size_t size = text ? strnlen(text, LONGEST_TEXT) : 0;

	if (text && text[size]) {
		while ((text[size] & 0xc0) == 0x80)
			size--;
		text = pool_printf(scratch, "%.*s...", (int)size, text);
	}
	for (const char *at = json_string(scratch, text); *at; at++)
		if (*at == '<')
			fputs("\\u003c", html->file);
		else
			fputc(*at, html->file);
}

/* Prints `before`, then the string. */
static void print_after(const struct html *html, const char *before, const char *text)
{
	fputs(before, html->file);
	print_string(html, text);
}

static const char *style_name(enum style style)
{
	static const char *const names[STYLE_COUNT] = { "plain", "strong", "dim", "bad", "good" };

	return names[style];
}

static void print_cell(const struct html *html, const struct grid_cell *cell)
{
	print_after(html, "[", cell->text);
	if (!isnan(cell->value))
		fprintf(html->file, ",%.12g", cell->value);
	if (cell->style != STYLE_PLAIN)
		fprintf(html->file, "%s,\"%s\"", isnan(cell->value) ? ",null" : "",
			style_name(cell->style));
	fputc(']', html->file);
}

static void print_grid_data(const struct html *html, const struct grid *grid)
{
	fputs("{\"columns\":[", html->file);
	vec_each(column, &grid->columns) {
		print_after(html,
			    column == grid->columns.items ? "{\"heading\":" : ",{\"heading\":",
			    column->heading);
		print_after(html, ",\"name\":", columns[column->source].name);
		print_after(html, ",\"help\":", columns[column->source].help);
		fprintf(html->file, ",\"numeric\":%s}",
			column->align == ALIGN_RIGHT ? "true" : "false");
	}
	fputs("],\"rows\":[", html->file);
	vec_each(row, &grid->rows)
		for (size_t i = 0; i < row->count; i++) {
			fputs(i ? "," : row == grid->rows.items ? "\n[" : ",\n[", html->file);
			print_cell(html, &row->cells[i]);
			fputs(i + 1 == row->count ? "]" : "", html->file);
		}
	fputs("]}", html->file);
}

static void print_blocks(const struct html *html, const struct page *page)
{
	static const char *const kinds[] = {
		[BLOCK_TITLE] = "title", [BLOCK_TEXT] = "text", [BLOCK_DETAIL] = "text",
		[BLOCK_ITEM] = "item",   [BLOCK_GRID] = "grid",
	};

	fputs("\"blocks\":[", html->file);
	vec_each(block, &page->blocks) {
		fprintf(html->file, "%s\n{\"kind\":\"%s\",\"style\":\"%s\"",
			block == page->blocks.items ? "" : ",", kinds[block->kind],
			style_name(block->style));
		print_after(html, ",\"text\":", block->text);
		print_after(html, ",\"body\":", block->body);
		print_after(html, ",\"advice\":", block->advice);
		fputs(block->grid ? ",\"grid\":" : "", html->file);
		if (block->grid)
			print_grid_data(html, block->grid);
		fputc('}', html->file);
	}
	fputc(']', html->file);
}

/* A table that must be cut keeps the rows that matter. */
static void print_table(const struct html *html, const struct prof_table *table, bool arranged)
{
	static const enum column_id ranks[] = { COL_HOST_MS, COL_CALLS, COL_CHANGE_PCT,
						COL_STALL_PCT, COL_FAILED };
	struct prof_table *view = table_view(html->pool, table);

	for (size_t i = 0; i < COUNT_OF(ranks) && view->rows.count > MOST_ROWS && !arranged &&
			   table->shape->needs == DETAIL_SUMS;
	     i++)
		table_sort(view, ranks[i], true);
	view->rows.count = MIN(view->rows.count, MOST_ROWS);
	print_after(html, "{\"name\":", table->shape->name);
	print_after(html, ",\"title\":", table->shape->title);
	print_after(html, ",\"help\":", table->shape->help);
	fprintf(html->file, ",\"leftOut\":%zu,\"grid\":", table->rows.count - view->rows.count);
	print_grid_data(html, grid_of_table(html->pool, view, false));
	fputc('}', html->file);
}

static void print_tables(const struct html *html, const table_vec *tables, bool arranged)
{
	const char *separator = "";

	fputs(",\"tables\":[", html->file);
	vec_each(table, tables)
		if ((*table)->rows.count && (*table)->shape != &table_shapes[TABLE_TIMELINE]) {
			fputs(separator, html->file);
			print_table(html, *table, arranged);
			separator = ",\n";
		}
	fputc(']', html->file);
}

static void print_source_line(const struct html *html, const struct listed_line *line)
{
	fprintf(html->file, "[%ju", (uintmax_t)line->number);
	print_after(html, ",", line->text);
	vec_each(mark, &line->marks)
		if (mark->merged) {
			print_after(html, ",", get_text(mark->row, COL_FILE));
			fprintf(html->file, ",%ju", (uintmax_t)get_integer(mark->row, COL_LINE));
			break;
		}
	fputc(']', html->file);
}

static void print_sources(const struct html *html, const struct listing *listing)
{
	size_t room = MOST_SOURCE_LINES, files = 0;

	fputs(",\"sources\":[", html->file);
	for (; listing && files < listing->files.count && room; files++) {
		const struct listed_file *file = listing->files.items[files];
		const bool whole = file->text && file->text->count <= MIN(room, LONGEST_WHOLE_FILE);
		const listed_line_vec lines =
			listing_excerpt(html->pool, file, whole ? EXCERPT_WHOLE : EXCERPT_MEASURED,
					EXCERPT_CONTEXT);

		print_after(html, files ? ",\n{\"name\":" : "{\"name\":", file->name);
		fputs(",\"lines\":[", html->file);
		for (size_t i = 0; i < lines.count && room; i++, room--) {
			fputs(i ? ",\n" : "", html->file);
			print_source_line(html, &lines.items[i]);
		}
		fputs("]}", html->file);
	}
	fprintf(html->file, "],\"sourcesCut\":%s", room ? "false" : "true");
}

/* Stretches that start within one grain become one: start, length, how many, and their busy time.
 */
static void print_lane(const struct html *html, const struct lane *lane, double grain_ms)
{
	const struct stretch *stretches = lane->stretches.items;

	print_after(html, "{\"name\":", lane->name);
	print_after(html, ",\"kind\":", lane->kind);
	fputs(",\"stretches\":[", html->file);
	for (size_t first = 0, next = 0; first < lane->stretches.count; first = next) {
		double end = 0, busy = 0;

		do {
			end = fmax(end, stretches[next].start_ms + stretches[next].ms);
			busy += stretches[next].ms;
		} while (++next < lane->stretches.count &&
			 stretches[next].start_ms < stretches[first].start_ms + grain_ms);
		fprintf(html->file, "%s[%.6f,%.6g", first ? "," : "", stretches[first].start_ms,
			end - stretches[first].start_ms);
		if (next - first > 1)
			fprintf(html->file, ",%zu,%.6g", next - first, busy);
		fputc(']', html->file);
	}
	fputs("]}", html->file);
}

static void print_timeline(const struct html *html, const struct prof_table *timeline)
{
	const struct lanes lanes = lanes_of(html->pool, timeline, MOST_LANES);
	const double grain_ms =
		lanes.stretch_count > MOST_STRETCHES
			? fmax(lanes.span_ms, 1e-6) * (double)lanes.list.count / MOST_STRETCHES
			: 0;

	fprintf(html->file,
		",\"timeline\":{\"span\":%.6f,\"grain\":%.6g,\"leftOut\":%zu,\"lanes\":[",
		lanes.span_ms, grain_ms, lanes.left_out);
	vec_each(lane, &lanes.list) {
		fputs(lane == lanes.list.items ? "\n" : ",\n", html->file);
		print_lane(html, *lane, grain_ms);
	}
	fputs("]}", html->file);
}

/* The template names its parts with comments. Copies it up to one, and gives what follows that. */
static const char *copy_until(FILE *file, const char *template, const char *marker)
{
	const char *found = strstr(template, marker);

	fwrite(template, 1, (size_t)(found - template), file);
	return found + strlen(marker);
}

static const char *start_page(FILE *file)
{
	const char *rest = copy_until(file, page_html, "/* STYLE */");

	fputs(page_css, file);
	rest = copy_until(file, rest, "/* DATA */");
	fputc('{', file);
	return rest;
}

static void finish_page(FILE *file, const char *rest)
{
	fputc('}', file);
	rest = copy_until(file, rest, "/* SCRIPT */");
	fputs(page_js, file);
	fputs(rest, file);
}

void write_html(struct output *output, const struct document *document)
{
	const struct html html = { document->pool, output->file };
	const char *heading = report_heading(document), *rest = start_page(output->file);
	struct page page = { .pool = document->pool };

	if (heading)
		page_text(&page, STYLE_STRONG, heading);
	vec_each(entry, &document->log->entries)
		if ((*entry)->severity == PROF_WARNING)
			page_text(&page, STYLE_BAD,
				  pool_printf(page.pool, "Warning: %s",
					      diagnostic_line(page.pool, *entry)));
	page_notes(&page, document->log);
	print_blocks(&html, &page);
	print_tables(&html, &document->tables, document->arranged);
	print_sources(&html, document->listing);
	if (chosen_table(document, TABLE_TIMELINE))
		print_timeline(&html, document->whole[TABLE_TIMELINE]);
	finish_page(output->file, rest);
}

void write_diff_html(struct output *output, const struct comparison_document *document)
{
	const struct html html = { document->pool, output->file };
	const char *rest = start_page(output->file);
	const struct prof_table *shown = document->shown;
	struct comparison_document story = *document;

	story.is_overview = true;

	const struct page page = diff_page(&story);

	print_blocks(&html, &page);
	print_tables(&html, &(table_vec){ &shown, 1, 1 }, !document->is_overview);
	print_sources(&html, NULL);
	finish_page(output->file, rest);
}
