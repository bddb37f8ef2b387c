/*
 * The object that the scripts in page/ read. Its members are:
 *
 *   blocks      what stands at the top: a report's heading and messages, or a diff's story
 *   tables      each with its grid
 *   sources     the measured source files, with sourcesCut if the room for them was used up
 *   timeline    its lanes, if the report has one
 *   trends      a history's figures, for its charts
 */
#include "formats/html_data.h"

#include "formats/html_parts.h"
#include "layout/diff_page.h"
#include "layout/findings.h"
#include "layout/history_page.h"
#include "layout/lanes.h"
#include "layout/listing.h"
#include "layout/report_page.h"
#include "layout/trends.h"
#include "layout/values.h"
#include "layout/work.h"
#include "messages.h"

/* These bound the page, however long the run and however large the design. */
enum {
	MOST_LANES = 48,
	MOST_STRETCHES = 30000,
	MOST_SOURCE_LINES = 8000,
	LONGEST_WHOLE_FILE = 2000,
	MOST_CHARTS = 100,
	EXCERPT_CONTEXT = 4
};

/* [number, text], and then the file and line that it was merged into, if it was. */
static void put_source_line(const struct data_writer *data, const struct listed_line *line)
{
	json_begin_array(data->json, NULL, JSON_INLINE);
	json_put_integer(data->json, NULL, line->number);
	put_short(data, NULL, line->text);
	vec_each(mark, &line->marks)
		if (mark->merged) {
			put_short(data, NULL, get_text(mark->row, COL_FILE));
			json_put_integer(data->json, NULL, get_integer(mark->row, COL_LINE));
			break;
		}
	json_end(data->json);
}

/* Writes no more lines than there is room for, and gives their number. */
static size_t put_source_file(const struct data_writer *data, const struct listed_file *file,
			      size_t room)
{
	const bool fits_whole = file->text && file->text->count <= MIN(room, LONGEST_WHOLE_FILE);
	const enum excerpt excerpt = fits_whole ? EXCERPT_WHOLE : EXCERPT_MEASURED;
	const listed_line_vec lines = listing_excerpt(data->pool, file, excerpt, EXCERPT_CONTEXT);
	const size_t count = MIN(lines.count, room);

	json_begin_object(data->json, NULL, JSON_INLINE);
	put_short(data, "name", file->name);
	json_begin_array(data->json, "lines", JSON_LINES);
	for (size_t i = 0; i < count; i++)
		put_source_line(data, &lines.items[i]);
	json_end(data->json);
	json_end(data->json);
	return count;
}

static const struct listing no_sources;

static void put_sources(const struct data_writer *data, const struct listing *listing)
{
	size_t room = MOST_SOURCE_LINES;

	json_begin_array(data->json, "sources", JSON_LINES);
	for (size_t i = 0; i < listing->files.count && room > 0; i++)
		room -= put_source_file(data, listing->files.items[i], room);
	json_end(data->json);
	json_put_boolean(data->json, "sourcesCut", room == 0);
}

/* Stretches as one: [start, length], and then how many they are and their busy time, if several. */
static void put_joined(const struct data_writer *data, const struct stretch *stretches,
		       size_t count)
{
	const double start_ms = stretches[0].start_ms;
	double end_ms = 0;
	double busy_ms = 0;

	for (size_t i = 0; i < count; i++) {
		end_ms = fmax(end_ms, stretches[i].start_ms + stretches[i].ms);
		busy_ms += stretches[i].ms;
	}
	json_begin_array(data->json, NULL, JSON_INLINE);
	json_put_number(data->json, NULL, "%.6f", start_ms);
	json_put_number(data->json, NULL, "%.6g", end_ms - start_ms);
	if (count > 1) {
		json_put_integer(data->json, NULL, count);
		json_put_number(data->json, NULL, "%.6g", busy_ms);
	}
	json_end(data->json);
}

/* Stretches that start within one grain of time are joined. */
static void put_lane(const struct data_writer *data, const struct lane *lane, double grain_ms)
{
	const struct stretch *stretches = lane->stretches.items;
	size_t first = 0;

	json_begin_object(data->json, NULL, JSON_INLINE);
	put_short(data, "name", lane->name);
	put_short(data, "kind", lane->kind);
	json_begin_array(data->json, "stretches", JSON_INLINE);
	while (first < lane->stretches.count) {
		const double grain_end = stretches[first].start_ms + grain_ms;
		size_t next = first + 1;

		while (next < lane->stretches.count && stretches[next].start_ms < grain_end)
			next++;
		put_joined(data, &stretches[first], next - first);
		first = next;
	}
	json_end(data->json);
	json_end(data->json);
}

/* Coarse enough to leave about MOST_STRETCHES in all lanes together; 0 if none need be joined. */
static double grain_for(const struct lanes *lanes)
{
	if (lanes->stretch_count <= MOST_STRETCHES)
		return 0;
	return fmax(lanes->span_ms, SHORTEST_SPAN_MS) * (double)lanes->list.count / MOST_STRETCHES;
}

static void put_timeline(const struct data_writer *data, const struct prof_table *timeline)
{
	const struct lanes lanes = lanes_of(data->pool, timeline, MOST_LANES);
	const double grain_ms = grain_for(&lanes);

	json_begin_object(data->json, "timeline", JSON_INLINE);
	json_put_number(data->json, "span", "%.6f", lanes.span_ms);
	json_put_number(data->json, "grain", "%.6g", grain_ms);
	json_put_integer(data->json, "leftOut", lanes.left_out);
	json_begin_array(data->json, "lanes", JSON_LINES);
	vec_each(lane, &lanes.list)
		put_lane(data, *lane, grain_ms);
	json_end(data->json);
	json_end(data->json);
}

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

	add_report_heading(&page, document);
	if (time_in_words(document))
		page_text(&page, STYLE_PLAIN, time_in_words(document));
	if (!chosen_table(document, "findings") && no_finding_in_words(document))
		page_text(&page, STYLE_PLAIN,
			  pool_printf(page.pool, "Findings: %s", no_finding_in_words(document)));
	add_warnings(&page, document->log);
	page_notes(&page, document->log);
	return page;
}

void write_report_data(FILE *file, const struct document *document)
{
	const struct data_writer data = start_data(document->pool, file);
	const struct page page = heading_and_messages(document);

	put_blocks(&data, &page);
	put_tables(&data, &document->tables, document->is_arranged);
	if (document->is_overview)
		put_sources(&data, listing_of(document->pool, document->profile));
	else
		put_sources(&data, &no_sources);
	if (chosen_table(document, "timeline"))
		put_timeline(&data, find_table(&document->whole, "timeline"));
	json_end(data.json);
}

/* The page has room for both the story and the table, whatever the options chose. */
static struct page story_of(const struct comparison_document *document)
{
	struct comparison_document overview = *document;

	overview.is_overview = true;
	return diff_page(&overview);
}

void write_comparison_data(FILE *file, const struct comparison_document *document)
{
	const struct data_writer data = start_data(document->pool, file);
	const struct page page = story_of(document);
	const struct prof_table *shown = document->shown;
	const table_vec tables = only_table(&shown);
	const bool arranged = !document->is_overview;

	put_blocks(&data, &page);
	put_tables(&data, &tables, arranged);
	put_sources(&data, &no_sources);
	json_end(data.json);
}

/* [text, value], or null for a gap. */
static void put_reading(const struct data_writer *data, enum column_id metric, double value)
{
	if (isnan(value)) {
		json_put_null(data->json, NULL);
		return;
	}
	json_begin_array(data->json, NULL, JSON_INLINE);
	put_short(data, NULL, show_value(data->pool, metric, value));
	json_put_number(data->json, NULL, "%.12g", value);
	json_end(data->json);
}

/* Its runs count from 0. */
static void put_change(const struct data_writer *data, struct row change)
{
	json_begin_object(data->json, NULL, JSON_INLINE);
	put_short(data, "kind", get_text(change, COL_KIND));
	put_short(data, "size", size_of_change(data->pool, change));
	json_put_integer(data->json, "from", get_integer(change, COL_FROM_RUN) - 1);
	json_put_integer(data->json, "to", get_integer(change, COL_TO_RUN) - 1);
	json_end(data->json);
}

static void put_trend(const struct data_writer *data, const struct trend *trend, size_t run_count)
{
	json_begin_object(data->json, NULL, JSON_INLINE);
	put_short(
		data, "title",
		pool_printf(data->pool, "%s: %s", trend->subject, columns[trend->metric].heading));
	json_begin_array(data->json, "values", JSON_INLINE);
	for (size_t run = 0; run < run_count; run++)
		put_reading(data, trend->metric, trend->values[run]);
	json_end(data->json);
	json_begin_array(data->json, "changes", JSON_INLINE);
	rows_each(change, trend->changes)
		put_change(data, change);
	json_end(data->json);
	json_end(data->json);
}

static void put_trends(const struct data_writer *data, const struct history_document *document)
{
	const string_vec *labels = &document->whole.labels;
	const trend_vec trends = trends_of(document);
	const size_t count = MIN(trends.count, MOST_CHARTS);

	json_begin_object(data->json, "trends", JSON_INLINE);
	json_put_integer(data->json, "leftOut", trends.count - count);
	json_begin_array(data->json, "labels", JSON_INLINE);
	vec_each(label, labels)
		put_short(data, NULL, *label);
	json_end(data->json);
	json_begin_array(data->json, "list", JSON_LINES);
	for (size_t i = 0; i < count; i++)
		put_trend(data, &trends.items[i], labels->count);
	json_end(data->json);
	json_end(data->json);
}

void write_history_data(FILE *file, const struct history_document *document)
{
	const struct data_writer data = start_data(document->pool, file);
	const table_vec no_tables = { 0 };
	struct page page = history_story(document);

	add_warnings(&page, document->log);
	put_blocks(&data, &page);
	put_tables(&data, document->is_overview ? &no_tables : &document->tables, true);
	put_sources(&data, &no_sources);
	put_trends(&data, document);
	json_end(data.json);
}
