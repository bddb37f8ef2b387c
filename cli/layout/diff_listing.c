/* A row of a diff names its line only in words, so each side's lines are looked up by those. */
#include "layout/diff_listing.h"

#include "layout/diff_cells.h"
#include "layout/diff_reasons.h"
#include "layout/values.h"

/* A table's row and a diff's row about it have the same key. */
static struct span key_of(struct pool *pool, const char *table, struct row row, const char *item)
{
	return span_of(pool_printf(pool, "%s\n%s\n%s", table, or_empty(get_text(row, COL_KERNEL)),
				   or_empty(item)));
}

/* Takes the measurements off every line, and gives the lines by the keys of those. */
static struct map clear_marks(struct pool *pool, struct listing *listing)
{
	struct map lines = { 0 };

	vec_each(file, &listing->files)
		vec_each(line, &(*file)->measured) {
			vec_each(mark, &(*line)->marks) {
				const char *table = mark->row.table->descriptor->name;

				*map_slot(pool, &lines,
					  key_of(pool, table, mark->row,
						 row_name(pool, mark->row))) = *line;
			}
			(*line)->marks.count = 0;
			(*line)->hot = false;
		}
	return lines;
}

/* Marks the lines that these rows are about, and gives their number. */
static size_t mark_lines(struct pool *pool, struct listing *listing, const struct prof_table *rows)
{
	const struct map lines = clear_marks(pool, listing);
	size_t count = 0;

	rows_each(row, rows) {
		struct listed_line *line = map_get(&lines, key_of(pool, get_text(row, COL_TABLE),
								  row, get_text(row, COL_ITEM)));

		if (!line)
			continue;
		*vec_push(pool, &line->marks) = (struct line_mark){ .row = row };
		line->hot = true;
		line->blamed = line->blamed || comparison_failed(row);
		count++;
	}
	return count;
}

/* A line has a dozen metrics, which mostly follow from these. */
static bool is_main_metric(struct row row)
{
	return cell_is(row, COL_TABLE, "loops") ||
	       column_listed(COLUMNS(COL_MAX_STALL_PCT, COL_MAX_OCCUPANCY_PCT, COL_BANDWIDTH_MB_S,
				     COL_EFFICIENCY_PCT),
			     metric_of(row));
}

static bool is_seen_in_its_digits(struct row row)
{
	SCRATCH_POOL(scratch, row.table->pool);

	return strcmp(show_cell(scratch, row, COL_BASE), show_cell(scratch, row, COL_NEW)) != 0;
}

static bool is_change_on_new_side(struct row row)
{
	if (is_only_of_base(row))
		return false;
	if (comparison_failed(row) || cell_is(row, COL_VERDICT, "added"))
		return true;
	return !comparison_is_unchanged(row) && is_main_metric(row) && is_seen_in_its_digits(row);
}

const struct listing *listing_of_changes(const struct comparison_document *document)
{
	struct pool *pool = document->pool;
	struct listing *listing = listing_of(pool, document->candidate.profile);

	mark_lines(pool, listing, rows_where(pool, document->whole, is_change_on_new_side));
	return listing;
}

const struct listing *listing_of_base(const struct comparison_document *document)
{
	struct pool *pool = document->pool;
	struct listing *listing = listing_of(pool, document->base.profile);
	const struct row former_limit = limit_that_moved(document);
	const size_t gone =
		mark_lines(pool, listing, rows_where(pool, document->whole, is_only_of_base));

	listing_blame(listing, former_limit);
	return gone || has_cell(former_limit, COL_LINE) ? listing : NULL;
}

struct grid *margin_for_changes(struct pool *pool)
{
	struct grid *margin = grid_new(pool, FIT_OVERFLOW);

	grid_add_column(margin, "What", ALIGN_LEFT);
	grid_add_comparison_columns(margin);
	return margin;
}

/* "global read" of "k.cl:7 global read". The item of a loop is its name. */
static const char *item_without_place(struct row row)
{
	const char *item = or_empty(get_text(row, COL_ITEM));
	const char *colon = strrchr(item, ':');
	const char *space = colon ? strchr(colon, ' ') : NULL;

	return cell_is(row, COL_TABLE, "lines") && space ? space + 1 : item;
}

void grid_add_changed_mark(struct grid *margin, const struct line_mark *mark)
{
	const struct row row = mark->row;
	const bool has_metric = has_cell(row, COL_METRIC);

	grid_start_row(margin);
	grid_add(margin, pool_printf(margin->pool, "%s: %s", item_without_place(row),
				     has_metric ? columns[metric_of(row)].heading
						: get_text(row, COL_VERDICT)));
	if (has_metric)
		grid_add_comparison(margin, row);
}
