/* The timeline in text: a row of characters for each lane, darker where it is busier. */
#include "layout/lanes.h"
#include "layout/page.h"

enum {
	CELLS = 48,
	MOST_LANES = 24
};

static char shade(double share)
{
	return ".-=#"[(share >= 0.1) + (share >= 0.5) + (share >= 0.9)];
}

static void add_lane(struct grid *grid, const struct lane *lane, double span_ms)
{
	const double cell_ms = fmax(span_ms, 1e-6) / CELLS;
	double busy[CELLS] = { 0 }, reached = 0, total = 0;
	char *bar = memset(pool_alloc(grid->pool, CELLS + 1, 1), ' ', CELLS);

	vec_each(stretch, &lane->stretches) {
		const double start = fmax(stretch->start_ms, reached),
			     end = fmax(start, stretch->start_ms + stretch->ms);
		size_t cell = (size_t)fmin(start / cell_ms, CELLS - 1);

		do {
			busy[cell] += fmin(end, (double)(cell + 1) * cell_ms) -
				      fmax(start, (double)cell * cell_ms);
			bar[cell] = shade(busy[cell] / cell_ms);
		} while (++cell < CELLS && (double)cell * cell_ms < end);
		total += end - start;
		reached = end;
	}
	grid_start_row(grid);
	grid_add(grid, lane->name);
	grid_add(grid, pool_printf(grid->pool, "|%s|", bar));
	grid_add(grid, total > 0 ? show_pct(grid->pool, 100 * total / span_ms) : NULL);
}

void add_timeline(struct page *page, const struct prof_table *timeline)
{
	const struct lanes lanes = lanes_of(page->pool, timeline, MOST_LANES);
	struct grid *grid = grid_new(page->pool);

	grid->fit = FIT_SQUEEZE;
	grid_add_column(grid, "", ALIGN_LEFT);
	grid_add_column(
		grid,
		pool_printf(page->pool, "0%*s", CELLS + 1, show_ms(page->pool, lanes.span_ms)),
		ALIGN_RIGHT)
		->is_drawing = true;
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
