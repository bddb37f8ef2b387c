/* Source files with a margin, which holds each line's measurements or, in a diff, its changes. */
#include "formats/html/sections.h"
#include "layout/diff_listing.h"
#include "layout/margin.h"
#include "layout/values.h"
#include "loading.h"
#include "phrases.h"

enum {
	MOST_SOURCE_LINES = 50000
};

/* How much of the files a page has. */
struct extent {
	enum excerpt excerpt;
	uint64_t context;
	const char *in_words;
};

/* The first of these that fits is taken. The last always does, since findings are few. */
static const struct extent extents[] = {
	{ EXCERPT_WHOLE, 0, "" },
	{ EXCERPT_MEASURED, 3, "only the measured lines and those near them" },
	{ EXCERPT_MEASURED, 0, "only the measured lines" },
	{ EXCERPT_BLAMED, 10, "only the lines that are blamed above and those near them" },
};

static bool fits(struct pool *pool, const struct listing *listing, const struct extent *extent)
{
	size_t count = 0;

	vec_each(file, &listing->files) {
		SCRATCH_POOL(scratch, pool);

		count += listing_excerpt(scratch, *file, extent->excerpt, extent->context).count;
		if (count > MOST_SOURCE_LINES)
			return false;
	}
	return true;
}

static const struct extent *widest_extent(struct pool *pool, const struct listing *listing)
{
	const struct extent *extent = extents;

	while (extent != &extents[COUNT_OF(extents) - 1] && !fits(pool, listing, extent))
		extent++;
	return extent;
}

struct source_writer {
	const struct data_writer *data;
	const struct prof_profile *profile;
	struct grid *margin; /* gets a row for each mark, as that is written */
	void (*add_mark)(struct grid *margin, const struct line_mark *mark);
};

static const char *cause_in_words(struct pool *pool, struct row loop)
{
	const char *cause = or_fallback(get_text(loop, COL_CAUSE), "Limited");

	if (!has_cell(loop, COL_CAUSE_LINES))
		return cause;
	return pool_printf(pool, "%s, at %s", cause, get_text(loop, COL_CAUSE_LINES));
}

static void put_mark(const struct source_writer *writer, const struct line_mark *mark)
{
	const struct data_writer *data = writer->data;

	writer->add_mark(writer->margin, mark);
	json_begin_object(data->json, NULL, JSON_INLINE);
	put_cells(data, "cells", vec_last(&writer->margin->rows));
	put_short(data, "kernel", or_empty(get_text(mark->row, COL_KERNEL)));
	if (mark->merged || mark->is_culprit)
		put_short(data, "leadsTo", place_in_words(data->pool, mark->row));
	else if (has_cell(mark->row, COL_CAUSE) || has_cell(mark->row, COL_CAUSE_LINES))
		put_short(data, "cause", cause_in_words(data->pool, mark->row));
	json_end(data->json);
}

/* [number, text], and for a line with marks also whether it is hot, and those marks. */
static void put_line(const struct source_writer *writer, const struct listed_line *line)
{
	struct json_writer *json = writer->data->json;

	json_begin_array(json, NULL, JSON_INLINE);
	json_put_integer(json, NULL, line->number);
	put_short(writer->data, NULL, line->text);
	if (line->marks.count || line->hot) {
		json_put_boolean(json, NULL, line->hot);
		json_begin_array(json, NULL, JSON_INLINE);
		vec_each(mark, &line->marks)
			put_mark(writer, mark);
		json_end(json);
	}
	json_end(json);
}

/* Why the file's text is not there, and what to do about it. */
static const char *lack_in_words(const struct source_writer *writer)
{
	if (profile_is_saved(writer->profile))
		return "A saved report has only the measured lines. For the rest, name the run's "
		       "own files instead.";
	return pool_printf(writer->data->pool, "The text of this file was not found. %s",
			   problems[PROBLEM_SOURCE_MISSING].remedy);
}

static void put_file(const struct source_writer *writer, const struct listed_file *file,
		     const struct extent *extent)
{
	const struct data_writer *data = writer->data;
	const listed_line_vec lines =
		listing_excerpt(data->pool, file, extent->excerpt, extent->context);

	if (!lines.count)
		return;
	json_begin_object(data->json, NULL, JSON_INLINE);
	put_short(data, "name", file->name);
	if (!file->text)
		put_short(data, "lack", lack_in_words(writer));
	json_begin_array(data->json, "lines", JSON_LINES);
	vec_each(line, &lines)
		put_line(writer, line);
	json_end(data->json);
	json_end(data->json);
}

static void put_listing(const struct source_writer *writer, const char *name,
			const struct listing *listing)
{
	const struct data_writer *data = writer->data;
	const struct extent *extent = widest_extent(data->pool, listing);

	if (!listing->files.count)
		return;
	json_begin_object(data->json, name, JSON_INLINE);
	put_short(data, "extent", extent->in_words);
	json_begin_array(data->json, "files", JSON_LINES);
	vec_each(file, &listing->files)
		put_file(writer, *file, extent);
	json_end(data->json);
	put_columns_and_legend(data, writer->margin);
	json_end(data->json);
}

/* ---- A report's ---- */

static bool is_in_some_mark(const struct listing *listing, enum column_id column)
{
	vec_each(file, &listing->files)
		vec_each(line, &(*file)->measured)
			vec_each(mark, &(*line)->marks)
				if (!mark->merged && has_cell(mark->row, column))
					return true;
	return false;
}

static struct grid *margin_for(struct pool *pool, const struct listing *listing)
{
	static const struct {
		const char *heading;
		enum column_id column;
	} figures[] = { { "Stall", COL_MAX_STALL_PCT },
			{ "Occ.", COL_MAX_OCCUPANCY_PCT },
			{ "Bandwidth", COL_BANDWIDTH_MB_S },
			{ "Count", COL_COUNT } };
	struct grid *margin = grid_new(pool, FIT_OVERFLOW);

	grid_add_column(margin, is_in_some_mark(listing, COL_MEMORY) ? "Access" : "", ALIGN_LEFT);
	array_each(figure, figures)
		if (is_in_some_mark(listing, figure->column))
			grid_add_column(margin, figure->heading, ALIGN_RIGHT)->source =
				figure->column;
	return margin;
}

static void add_measurement(struct grid *margin, const struct line_mark *mark)
{
	grid_start_row(margin);
	grid_add_mark_name(margin, mark);
	if (mark_has_figures(mark))
		for (size_t i = 1; i < margin->columns.count; i++)
			grid_add_cell(margin, mark->row, margin->columns.items[i].source);
}

void put_measured_source(const struct data_writer *data, const struct document *document)
{
	struct pool *pool = data->pool;
	const struct prof_table *findings = table_for_people(pool, document->profile, "findings");
	const struct prof_table *accesses = table_for_people(pool, document->profile, "accesses");
	struct listing *listing = listing_of(pool, document->profile);
	const struct source_writer writer = {
		.data = data,
		.profile = document->profile,
		.margin = margin_for(pool, listing),
		.add_mark = add_measurement,
	};

	listing_add_culprits(pool, listing, document->profile);
	for (size_t i = 0; i < MIN(findings->rows.count, MOST_FINDINGS); i++)
		listing_blame(listing, table_row(findings, i));
	put_listing(&writer, "source", listing);
	if (accesses->rows.count)
		put_table(data, "accesses", accesses, (struct arrangement){ 0 });
}

/* ---- A diff's ---- */

static void put_changes(const struct data_writer *data, const char *name,
			const struct compared_side *side, const struct listing *listing)
{
	const struct source_writer writer = {
		.data = data,
		.profile = side->profile,
		.margin = margin_for_changes(data->pool),
		.add_mark = grid_add_changed_mark,
	};

	put_listing(&writer, name, listing);
}

void put_changed_source(const struct data_writer *data, const struct comparison_document *document)
{
	const struct listing *base = listing_of_base(document);

	put_changes(data, "source", &document->candidate, listing_of_changes(document));
	if (base)
		put_changes(data, "baseSource", &document->base, base);
}
