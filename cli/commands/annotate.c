/* prof-report annotate: each source file as a grid, with its measurements in the left margin. */
#include <inttypes.h>

#include "commands/command.h"
#include "formats/formats.h"
#include "layout/margin.h"
#include "layout/page.h"
#include "loading.h"
#include "messages.h"

/* The heading of a row that follows lines which were left out. */
#define GAP_HEADING "..."

enum {
	COLUMNS_AFTER_MARGIN = 2 /* the line's number and its text */
};

struct annotator {
	struct grid *grid;
	const struct listed_file *file;
	const char *kernel; /* that the last heading named */
};

static struct grid *new_grid(struct pool *pool, const struct listed_file *file)
{
	struct grid *grid = grid_new(pool, FIT_OVERFLOW);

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

/* Starts a row with the mark in its margin, under a heading if it is another kernel's. */
static void start_marked_row(struct annotator *annotator, const struct line_mark *mark)
{
	struct grid *grid = annotator->grid;
	struct grid_row *row = grid_start_row(grid);
	const char *kernel = get_text(mark->row, COL_KERNEL);

	if (kernel && !same_text(kernel, annotator->kernel)) {
		row->heading = pool_printf(grid->pool, "kernel %s", kernel);
		annotator->kernel = kernel;
	}
	if (annotator->file->has_counts && mark_has_figures(mark)) {
		grid_add_cell(grid, mark->row, COL_COUNT);
		return;
	}
	grid_add_mark_name(grid, mark);
	if (mark_has_figures(mark)) {
		grid_add_cell(grid, mark->row, COL_MAX_STALL_PCT);
		grid_add_cell(grid, mark->row, COL_MAX_OCCUPANCY_PCT);
		grid_add_cell(grid, mark->row, COL_BANDWIDTH_MB_S);
	}
}

static void finish_row(struct grid *grid, const char *number, const char *source)
{
	while (vec_last(&grid->rows)->count < grid->columns.count - COLUMNS_AFTER_MARGIN)
		grid_add(grid, "");
	grid_add_styled(grid, number, STYLE_DIM);
	grid_add(grid, source);
}

/* A line takes a row for each of its marks. Only the first has its number and text. */
static void add_line(struct annotator *annotator, const struct listed_line *line, bool after_gap)
{
	struct grid *grid = annotator->grid;

	if (line->marks.count)
		start_marked_row(annotator, &line->marks.items[0]);
	else
		grid_start_row(grid);
	if (after_gap && !vec_last(&grid->rows)->heading)
		vec_last(&grid->rows)->heading = GAP_HEADING;
	finish_row(grid, pool_printf(grid->pool, "%" PRIu64, line->number), line->text);

	for (size_t i = 1; i < line->marks.count; i++) {
		start_marked_row(annotator, &line->marks.items[i]);
		finish_row(grid, "", "");
	}
}

/* The name of the kernel goes above the context of its first line, not in the middle of it. */
static void lift_headings(struct grid *grid)
{
	/* The first row since the last gap, as long as nothing but context has followed it. */
	struct grid_row *context_start = grid->rows.items;

	vec_each(row, &grid->rows) {
		const bool is_marked = row->cells[0].text[0] != '\0';

		if (same_text(row->heading, GAP_HEADING)) {
			context_start = row;
		} else if (row->heading && context_start && context_start != row) {
			context_start->heading = row->heading;
			row->heading = NULL;
			context_start = NULL;
		} else if (is_marked) {
			context_start = NULL;
		}
	}
}

static const char *title_of(struct pool *pool, const struct listed_file *file)
{
	if (file->text)
		return file->name;
	return pool_printf(pool, "%s (the file itself is not at hand)", file->name);
}

static void add_file(struct page *page, const struct listed_file *file,
		     const struct arguments *arguments)
{
	const enum excerpt excerpt = arguments->whole_files ? EXCERPT_WHOLE : EXCERPT_HOT;
	const listed_line_vec lines =
		listing_excerpt(page->pool, file, excerpt, arguments->context);
	struct annotator annotator = { .grid = new_grid(page->pool, file), .file = file };

	if (!lines.count)
		return;
	vec_each(line, &lines) {
		const bool after_gap = line != lines.items && line[-1].number + 1 != line->number;

		add_line(&annotator, line, after_gap);
	}
	if (excerpt == EXCERPT_HOT)
		lift_headings(annotator.grid);
	page_title(page, title_of(page->pool, file));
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
		/* A warning may say why there are none. */
		print_messages(cli, messages, WARNINGS_ONLY);
		usage_error(cli, "annotate needs measurements of source lines: name the .aocx, a "
				 "profile.json, a compiler's report or TI's line counts");
		return STATUS_UNUSABLE;
	}
	vec_each(file, &listing->files)
		add_file(&page, *file, &cli->arguments);
	page_legend(&page);
	if (!cli->arguments.whole_files)
		page_text(&page, STYLE_DIM, "These are the hot lines; --all shows whole files.");
	page_notes(&page, messages);
	if (!print_messages(cli, messages, WARNINGS_ONLY) || !save_text_page(cli, &page))
		return STATUS_UNUSABLE;
	return STATUS_DONE;
}

const struct command annotate_command = {
	.word = "annotate",
	.usage = "annotate FILE...",
	.summary = "source with metrics in its margin",
	.about = "Prints the source lines that stall, are busy or move data, with their figures.",
	.example = "annotate run --context=5",
	.options = OPTIONS_READING | OPTIONS_PATH_MAP | OPTIONS_ANNOTATE,
	.run = run_annotate,
};
