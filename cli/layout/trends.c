/* The table `series` has a row for every run of one figure, and then those of the next. */
#include "layout/trends.h"

#include "layout/diff_cells.h"

static bool is_about_same_figure(struct row a, struct row b)
{
	static const enum column_id key[] = { COL_METRIC, COL_KERNEL, COL_ITEM, COL_TABLE };

	array_each(column, key)
		if (!same_text(or_empty(get_text(a, *column)), or_empty(get_text(b, *column))))
			return false;
	return true;
}

const char *title_of_trend(struct pool *pool, struct row row)
{
	const char *subject = subject_of(pool, row);
	const char *metric = columns[metric_of(row)].heading;

	/* Several kernels may share a line, or have a loop of one name. */
	if (has_cell(row, COL_KERNEL) && cell_is(row, COL_ITEM, subject))
		return pool_printf(pool, "%s, %s: %s", get_text(row, COL_KERNEL), subject, metric);
	return pool_printf(pool, "%s: %s", subject, metric);
}

static struct trend trend_from(const struct history_document *document, size_t first_row)
{
	const struct history_result *whole = &document->whole;
	const struct row first = table_row(whole->series, first_row);
	struct prof_table *changes = table_empty_view(document->pool, whole->changes);
	double *values = pool_array(document->pool, double, whole->labels.count);

	for (size_t run = 0; run < whole->labels.count; run++)
		values[run] = get_number(table_row(whole->series, first_row + run), COL_VALUE);
	/* A line that was edited is two figures of one name, but never in the same run. */
	rows_each(change, whole->changes)
		if (is_about_same_figure(change, first) &&
		    !isnan(values[get_integer(change, COL_RUN) - 1]))
			view_add(changes, change);
	return (struct trend){ subject_of(document->pool, first),
			       title_of_trend(document->pool, first), metric_of(first), values,
			       changes };
}

trend_vec trends_of(const struct history_document *document)
{
	const struct history_result *whole = &document->whole;
	trend_vec changed = { 0 }, steady = { 0 };

	for (size_t row = 0; row < whole->series->rows.count; row += whole->labels.count) {
		const struct trend trend = trend_from(document, row);
		trend_vec *list = trend.changes->rows.count ? &changed : &steady;

		*vec_push(document->pool, list) = trend;
	}
	vec_each(trend, &steady)
		*vec_push(document->pool, &changed) = *trend;
	return changed;
}
