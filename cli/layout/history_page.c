/* A history as a story: what changed and when, and then each figure at a glance. */
#include "layout/history_page.h"

#include "base/units.h"
#include "layout/diff_cells.h"
#include "layout/trends.h"
#include "layout/values.h"
#include "phrases.h"

enum {
	WIDEST_SPARKLINE = 30,
	FEWEST_RUNS_FOR_A_CHANGE = 4
};

/* A sparkline is at least this share of its values high, so that noise does not fill it. */
#define LEAST_HEIGHT 0.05

static bool is_step(struct row change)
{
	return cell_is(change, COL_KIND, "step");
}

static bool is_jump(struct row change)
{
	return cell_is(change, COL_KIND, "jump");
}

static const char *counted(struct pool *pool, size_t count, const char *one, const char *many)
{
	if (!count)
		return pool_printf(pool, "no %s", one);
	return pool_printf(pool, "%zu %s", count, plural(count, one, many));
}

static const char *outcome_in_words(struct pool *pool, const struct history_result *whole)
{
	const size_t steps = rows_where(pool, whole->changes, is_step)->rows.count;
	const size_t jumps = rows_where(pool, whole->changes, is_jump)->rows.count;
	const size_t drifts = whole->changes->rows.count - steps - jumps;

	if (whole->labels.count < FEWEST_RUNS_FOR_A_CHANGE)
		return "too few to tell a change from noise, which takes four";
	return pool_printf(
		pool, "%s%s%s and %s", jumps ? counted(pool, jumps, "jump", "jumps") : "",
		jumps ? " in the latest run, " : "", counted(pool, steps, "step", "steps"),
		counted(pool, drifts, "drift", "drifts"));
}

static double rise_of(struct row change)
{
	if (has_cell(change, COL_CHANGE_PCT) && columns[metric_of(change)].unit != UNIT_PCT)
		return get_number(change, COL_CHANGE_PCT);
	return get_number(change, COL_TO_VALUE) - get_number(change, COL_FROM_VALUE);
}

const char *size_of_change(struct pool *pool, struct row change)
{
	if (columns[metric_of(change)].unit == UNIT_PCT)
		return pool_printf(pool, "%+.1f pts", rise_of(change));
	return has_cell(change, COL_CHANGE_PCT) ? signed_pct(pool, rise_of(change)) : "from 0";
}

static enum style style_of(struct row change)
{
	const bool rose = rise_of(change) > 0;

	if (column_is(metric_of(change), TRAIT_LOWER_IS_BETTER))
		return rose ? STYLE_BAD : STYLE_GOOD;
	if (column_is(metric_of(change), TRAIT_HIGHER_IS_BETTER))
		return rose ? STYLE_GOOD : STYLE_BAD;
	return STYLE_PLAIN;
}

static const struct grid *changes_grid(struct pool *pool, const struct prof_table *changes)
{
	struct grid *grid = grid_new(pool, FIT_SQUEEZE);

	grid_add_column(grid, "What", ALIGN_LEFT);
	grid_add_column(grid, "Metric", ALIGN_LEFT);
	grid->key_count = grid->columns.count;
	grid_add_column(grid, "Kind", ALIGN_LEFT);
	grid_add_column(grid, "Change", ALIGN_RIGHT)->joins_previous = true;
	grid_add_column(grid, "From", ALIGN_LEFT);
	grid_add_column(grid, "To", ALIGN_LEFT)->joins_previous = true;
	grid_add_column(grid, "Level", ALIGN_RIGHT)->optional = true;
	rows_each(row, changes) {
		grid_start_row(grid)->chart = title_of_trend(pool, row);
		grid_add(grid, subject_of(pool, row));
		grid_add(grid, columns[metric_of(row)].heading);
		grid_add(grid, get_text(row, COL_KIND));
		grid_add_styled(grid, size_of_change(pool, row), style_of(row))->value =
			rise_of(row);
		grid_add(grid, get_text(row, COL_FROM_LABEL));
		grid_add(grid, get_text(row, COL_TO_LABEL));
		grid_add(grid, pool_printf(pool, "%s -> %s", show_cell(pool, row, COL_FROM_VALUE),
					   show_cell(pool, row, COL_TO_VALUE)));
	}
	return grid;
}

static void add_outcome(struct page *page, const struct history_result *whole)
{
	const string_vec *labels = &whole->labels;

	page_text(page, STYLE_STRONG,
		  pool_printf(page->pool, "%s %s, from %s to %s: %s.",
			      show_count(page->pool, labels->count),
			      plural(labels->count, "run", "runs"), labels->items[0],
			      *vec_last(labels), outcome_in_words(page->pool, whole)));
	page_text(page, STYLE_DIM,
		  pool_printf(page->pool, "Amounts, such as a kernel's time, are per %s.",
			      per_name(whole->per)));
}

struct page history_story(const struct history_document *document)
{
	const struct prof_table *changes = document->whole.changes;
	struct page page = { .pool = document->pool };

	add_outcome(&page, &document->whole);
	page_notes(&page, document->log);
	if (changes->rows.count) {
		page_title(&page, changes->descriptor->title);
		page_grid(&page, changes_grid(page.pool, changes));
	}
	return page;
}

/* NAN if all are gaps. */
static double mean_of(const double *values, size_t first, size_t end)
{
	double sum = 0, count = 0;

	for (size_t i = first; i < end; i++)
		if (!isnan(values[i])) {
			sum += values[i];
			count++;
		}
	return count > 0 ? sum / count : NAN;
}

/* A gap is a space. Of many runs, each character is the mean of several. */
static const char *sparkline(struct pool *pool, const double *values, size_t count)
{
	static const char *const bars[] = { "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█" };
	const size_t width = MIN(count, WIDEST_SPARKLINE), top_bar = COUNT_OF(bars) - 1;
	double means[WIDEST_SPARKLINE];
	double lowest = INFINITY, highest = -INFINITY;
	struct text line = { .pool = pool };

	for (size_t i = 0; i < width; i++) {
		means[i] = mean_of(values, i * count / width, (i + 1) * count / width);
		lowest = fmin(lowest, means[i]);
		highest = fmax(highest, means[i]);
	}

	const double height = fmax(highest - lowest, LEAST_HEIGHT * fabs(highest));

	for (size_t i = 0; i < width; i++) {
		const double share = height > 0 ? (means[i] - lowest) / height : 0;

		text_printf(&line, "%s",
			    isnan(means[i]) ? " " : bars[lround(share * (double)top_bar)]);
	}
	return text_string(&line);
}

static double first_value(const double *values, size_t count)
{
	for (size_t run = 0; run < count; run++)
		if (!isnan(values[run]))
			return values[run];
	return NAN;
}

static const struct grid *trends_grid(const struct history_document *document)
{
	struct pool *pool = document->pool;
	const size_t count = document->whole.labels.count;
	const trend_vec trends = trends_of(document);
	struct grid *grid = grid_new(pool, FIT_SQUEEZE);

	grid_add_column(grid, "What", ALIGN_LEFT);
	grid_add_column(grid, "Metric", ALIGN_LEFT);
	grid_add_column(grid, "Runs", ALIGN_LEFT)->is_drawing = true;
	grid_add_column(grid, "First", ALIGN_RIGHT);
	grid_add_column(grid, "Latest", ALIGN_RIGHT);
	vec_each(trend, &trends) {
		grid_start_row(grid);
		grid_add(grid, trend->subject);
		grid_add(grid, columns[trend->metric].heading);
		grid_add(grid, sparkline(pool, trend->values, count));
		grid_add(grid, show_value(pool, trend->metric, first_value(trend->values, count)));
		grid_add(grid, show_value(pool, trend->metric, trend->values[count - 1]));
	}
	return grid;
}

struct page history_page(const struct history_document *document)
{
	struct page page = { .pool = document->pool };

	if (document->is_overview) {
		page = history_story(document);
		page_title(&page, document->whole.series->descriptor->title);
		page_grid(&page, trends_grid(document));
		return page;
	}
	add_outcome(&page, &document->whole);
	page_notes(&page, document->log);
	vec_each(table, &document->tables)
		if ((*table)->rows.count) {
			page_title(&page, (*table)->descriptor->title);
			page_grid(&page, grid_of_table(page.pool, *table, DROP_EMPTY_COLUMNS));
		}
	return page;
}
