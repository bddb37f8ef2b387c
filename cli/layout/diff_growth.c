/* A kernel's time is checked as a whole, so its stages and loops are searched for the cause. */
#include "layout/diff_growth.h"

#include "base/units.h"
#include "layout/compiled.h"
#include "layout/diff_cells.h"

enum {
	MOST_LOOPS = 5
};

static struct span key_of(struct pool *pool, struct row row, const char *name)
{
	return span_of(
		pool_printf(pool, "%s\n%s", or_empty(get_text(row, COL_KERNEL)), or_empty(name)));
}

static bool is_unsettled_in(struct row row, const char *table)
{
	return cell_is(row, COL_TABLE, table) &&
	       (comparison_failed(row) || comparison_is_inconclusive(row));
}

/* The set of the kernels whose time as a whole is worse. */
static struct map slower_kernels(struct pool *pool, const struct prof_table *whole)
{
	struct map kernels = { 0 };

	rows_each(row, whole)
		if (is_unsettled_in(row, "schedules") ||
		    (is_unsettled_in(row, "timing") && columns[metric_of(row)].unit != UNIT_NS))
			map_mark(pool, &kernels, key_of(pool, row, NULL));
	return kernels;
}

/* Whether the row says that a part of such a kernel is new, or has got worse. */
static bool has_grown(struct pool *pool, const struct map *kernels, struct row row)
{
	return map_get(kernels, key_of(pool, row, NULL)) &&
	       (cell_is(row, COL_VERDICT, "worse") ||
		(cell_is(row, COL_VERDICT, "added") && !has_cell(row, COL_METRIC)));
}

/* A stage's cycles include those of the stages in it, and those come after it. */
static const char *stage_that_grew(struct pool *pool, const struct map *kernels,
				   const struct prof_table *whole)
{
	const double least_share = 0.5;
	struct row chosen = { whole, NULL };
	double most = 0;

	rows_each(row, whole) {
		const double rise = get_number(row, COL_CHANGE);

		if (!cell_is(row, COL_TABLE, "stages") || metric_of(row) != COL_INTERVAL_CYCLES ||
		    !has_grown(pool, kernels, row) ||
		    cell_is(row, COL_ITEM, get_text(row, COL_KERNEL)) || rise < least_share * most)
			continue;
		chosen = row;
		most = fmax(most, rise);
	}
	if (!chosen.cells)
		return NULL;
	return pool_printf(pool, "Stage %s takes %s cycles in place of %s.",
			   get_text(chosen, COL_ITEM),
			   show_count(pool, get_number(chosen, COL_NEW)),
			   show_count(pool, get_number(chosen, COL_BASE)));
}

/* The new side's rows for them, the longest first. */
static const struct prof_table *loops_that_grew(const struct comparison_document *document,
						const struct map *kernels)
{
	struct pool *pool = document->pool;
	struct prof_table *loops = table_empty_view(pool, document->candidate.loops);
	struct map names = { 0 };

	rows_each(row, document->whole)
		if (is_unsettled_in(row, "loops") ||
		    (cell_is(row, COL_TABLE, "loops") && has_grown(pool, kernels, row)))
			map_mark(pool, &names, key_of(pool, row, get_text(row, COL_ITEM)));
	rows_each(loop, document->candidate.loops)
		if (map_get(&names, key_of(pool, loop, row_name(pool, loop))))
			view_add(loops, loop);
	table_sort(loops, COL_IMPAIRED, HIGHEST_FIRST);
	table_sort(loops, COL_CYCLES, HIGHEST_FIRST);
	return loops;
}

void add_what_grew(struct page *page, const struct comparison_document *document)
{
	const struct map kernels = slower_kernels(page->pool, document->whole);
	const char *stage = stage_that_grew(page->pool, &kernels, document->whole);
	const struct prof_table *loops = loops_that_grew(document, &kernels);

	if (stage || loops->rows.count)
		page_title(page, "What grew, on the new side");
	if (stage)
		page_detail(page, stage);
	for (size_t i = 0; i < MIN(loops->rows.count, MOST_LOOPS); i++)
		page_detail(page, loop_in_words(page->pool, table_row(loops, i)));
}
