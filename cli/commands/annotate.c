#include <inttypes.h>

#include "commands/command.h"
#include "formats/formats.h"
#include "layout/listing.h"
#include "layout/page.h"
#include "loading.h"
#include "messages.h"

static const enum column_id margin_columns[] = { COL_MAX_STALL_PCT, COL_MAX_OCCUPANCY_PCT,
						 COL_BANDWIDTH_MB_S };

static struct grid *new_grid(struct pool *pool, const struct listed_file *file)
{
	struct grid *grid = grid_new(pool);

	grid->fit = FIT_OVERFLOW;
	if (file->has_counts) {
		grid_add_column(grid, "Count", ALIGN_RIGHT);
	} else {
		grid_add_column(grid, "Access", ALIGN_LEFT);
		grid_add_column(grid, "Stall", ALIGN_RIGHT);
		grid_add_column(grid, "Occ.", ALIGN_RIGHT);
		grid_add_column(grid, "Bandwidth", ALIGN_RIGHT);
	}
	grid_add_column(grid, "Line", ALIGN_RIGHT);
	grid_add_column(grid, "Source", ALIGN_LEFT);
	return grid;
}

static void add_margin(struct grid *grid, const struct listed_file *file,
		       const struct line_mark *mark)
{
	if (mark && mark->merged) {
		grid_add_styled(grid,
				pool_printf(grid->pool, "merged into %s%s%" PRIu64,
					    cell_is(mark->row, COL_FILE, file->name)
						    ? ""
						    : or_empty(get_text(mark->row, COL_FILE)),
					    cell_is(mark->row, COL_FILE, file->name) ? "" : ":",
					    get_integer(mark->row, COL_LINE)),
				STYLE_DIM);
	} else if (mark && file->has_counts) {
		grid_add_cell(grid, mark->row, COL_COUNT);
	} else if (mark) {
		grid_add(grid, access_kind(grid->pool, mark->row));
		array_each(column, margin_columns)
			grid_add_cell(grid, mark->row, *column);
	}
	while (vec_last(&grid->rows)->count < grid->columns.count - 2)
		grid_add(grid, "");
}

struct annotator {
	struct grid *grid;
	const struct listed_file *file;
	const char *kernel; /* that the last heading named */
};

static void add_line(struct annotator *annotator, const struct listed_line *line, bool after_gap)
{
	struct grid *grid = annotator->grid;

	for (size_t i = 0; i < MAX(1, line->marks.count); i++) {
		const struct line_mark *mark = i < line->marks.count ? &line->marks.items[i] : NULL;
		const char *kernel = mark ? get_text(mark->row, COL_KERNEL) : NULL;
		const bool new_kernel = kernel && !same_text(kernel, annotator->kernel);

		grid_start_row(grid)->heading =
			new_kernel        ? pool_printf(grid->pool, "kernel %s", kernel)
			: after_gap && !i ? "..."
					  : NULL;
		annotator->kernel = kernel ? kernel : annotator->kernel;
		add_margin(grid, annotator->file, mark);
		grid_add_styled(grid, i ? "" : pool_printf(grid->pool, "%" PRIu64, line->number),
				STYLE_DIM);
		grid_add(grid, i ? "" : line->text);
	}
}

/* The name of the kernel goes above the context of its first line, not in the middle of it. */
static void lift_headings(struct grid *grid)
{
	struct grid_row *gap = grid->rows.items;

	vec_each(row, &grid->rows) {
		if (same_text(row->heading, "...")) {
			gap = row;
		} else if (row->heading && gap && gap != row) {
			gap->heading = row->heading;
			row->heading = NULL;
			gap = NULL;
		} else if (*row->cells[0].text) {
			gap = NULL;
		}
	}
}

static void add_file(struct page *page, const struct listed_file *file,
		     const struct arguments *arguments)
{
	const listed_line_vec lines = listing_excerpt(
		page->pool, file, arguments->whole_files ? EXCERPT_WHOLE : EXCERPT_HOT,
		arguments->context);
	struct annotator annotator = { new_grid(page->pool, file), file, NULL };

	if (!lines.count)
		return;
	vec_each(line, &lines)
		add_line(&annotator, line,
			 line != lines.items && line[-1].number + 1 != line->number);
	if (!arguments->whole_files)
		lift_headings(annotator.grid);
	page_title(page, file->text ? file->name
				    : pool_printf(page->pool, "%s (the file itself is not at hand)",
						  file->name));
	page_grid(page, annotator.grid);
}

static enum status run_annotate(struct cli *cli)
{
	struct prof_profile *profile = load_files(cli, &cli->arguments.operands, DETAIL_SUMS);
	struct page page = { .pool = cli->pool };

	if (!profile)
		return STATUS_UNUSABLE;
	if (!prof_get_table(profile, "lines")) {
		adopt_errors(cli, profile);
		return STATUS_UNUSABLE;
	}

	const struct log *messages = profile_messages(cli->pool, profile);
	const struct listing *listing = listing_of(cli->pool, profile);

	if (!listing->files.count) {
		usage_error(cli, "annotate needs measurements of source lines: name the .aocx, a "
				 "profile.json or TI's line counts");
		return STATUS_UNUSABLE;
	}
	vec_each(file, &listing->files)
		add_file(&page, *file, &cli->arguments);
	page_legend(&page);
	if (!cli->arguments.whole_files)
		page_text(&page, STYLE_DIM, "These are the hot lines; --all shows whole files.");
	page_notes(&page, messages);
	return print_warnings(cli, messages, false) && save_text_page(cli, &page) ? STATUS_DONE
										  : STATUS_UNUSABLE;
}

const struct command annotate_command = {
	.word = "annotate",
	.usage = "annotate FILE...         source with metrics in its margin",
	.options = OPTIONS_READING | OPTIONS_PATH_MAP | OPTIONS_ANNOTATE,
	.run = run_annotate,
};
