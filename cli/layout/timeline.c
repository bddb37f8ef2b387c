/* The timeline in text: a row of characters for each lane, darker where it is busier. */
#include "layout/timeline.h"

#include "base/units.h"
#include "layout/lanes.h"

enum {
	CELLS = 48,
	MOST_LANES = 24
};

/* The legend in add_timeline() explains these. */
static char shade(double busy_share)
{
	if (busy_share >= 0.9)
		return '#';
	if (busy_share >= 0.5)
		return '=';
	if (busy_share >= 0.1)
		return '-';
	return '.';
}

struct bar {
	double cell_ms;
	double busy_ms[CELLS];
	char shades[CELLS]; /* a space where nothing happened */
};

/* Shares the time out among the cells that it touches. An instant still touches one. */
static void draw_busy_time(struct bar *bar, double start, double end)
{
	size_t cell = (size_t)fmin(start / bar->cell_ms, CELLS - 1);

	do {
		const double cell_start = (double)cell * bar->cell_ms;
		const double cell_end = (double)(cell + 1) * bar->cell_ms;

		bar->busy_ms[cell] += fmin(end, cell_end) - fmax(start, cell_start);
		bar->shades[cell] = shade(bar->busy_ms[cell] / bar->cell_ms);
		cell++;
	} while (cell < CELLS && (double)cell * bar->cell_ms < end);
}

static void add_lane(struct grid *grid, const struct lane *lane, double span_ms)
{
	struct bar bar = { .cell_ms = fmax(span_ms, SHORTEST_SPAN_MS) / CELLS };
	double drawn_until = 0;
	double busy_ms = 0;

	memset(bar.shades, ' ', CELLS);
	vec_each(stretch, &lane->stretches) {
		/* Time in which stretches overlap counts once. */
		const double start = fmax(stretch->start_ms, drawn_until);
		const double end = fmax(start, stretch->start_ms + stretch->ms);

		draw_busy_time(&bar, start, end);
		busy_ms += end - start;
		drawn_until = end;
	}
	grid_start_row(grid);
	grid_add(grid, lane->name);
	grid_add(grid, pool_printf(grid->pool, "|%.*s|", CELLS, bar.shades));
	if (busy_ms > 0)
		grid_add(grid, show_pct(grid->pool, 100 * busy_ms / span_ms));
	else
		grid_add(grid, "-");
}

void add_timeline(struct page *page, const struct prof_table *timeline)
{
	const struct lanes lanes = lanes_of(page->pool, timeline, MOST_LANES);
	/* As wide as a bar with its two edges: 0 on the left, and the span on the right. */
	const char *axis =
		pool_printf(page->pool, "0%*s", CELLS + 1, show_ms(page->pool, lanes.span_ms));
	struct grid *grid = grid_new(page->pool, FIT_SQUEEZE);

	grid_add_column(grid, "", ALIGN_LEFT);
	grid_add_column(grid, axis, ALIGN_RIGHT)->is_drawing = true;
	grid_add_column(grid, "Busy", ALIGN_RIGHT);
	vec_each(lane, &lanes.list)
		add_lane(grid, *lane, lanes.span_ms);
	page_title(page, timeline->descriptor->title);
	page_grid(page, grid);
	page_detail(page,
		    pool_printf(page->pool,
				"Each cell is %s. Busy: # 90%% or more, = 50%%, - 10%%, . less.",
				show_ms(page->pool, lanes.span_ms / CELLS)));
	if (lanes.left_out)
		page_detail(page,
			    pool_printf(page->pool,
					"%zu more left out: --kernel narrows the timeline, and "
					"--format=trace has all.",
					lanes.left_out));
}
