/*
 * The CSV of --analyze=codecov: "path","function",line,column,count,"comment".
 *
 * If the file exists, the compiler appends a whole new data set. Only the newest counts.
 */
#include "base/bounds.h"
#include "base/csv.h"
#include "io/lines.h"
#include "model/source_path.h"
#include "readers/ti/newest_counts.h"
#include "readers/ti/ti.h"

enum {
	CELL_PATH,
	CELL_FUNCTION,
	CELL_LINE,
	CELL_COLUMN,
	CELL_EXECUTIONS
};

static bool is_number(struct span cell)
{
	uint64_t unused;

	return span_to_u64(cell, &unused);
}

/* The format has no signature, so this is strict enough to tell it from other CSV files. */
static bool parse_row(const span_vec *cells, struct line_count *count)
{
	if (cells->count <= CELL_EXECUTIONS)
		return false;

	const struct span *cell = cells->items;
	const bool starts_with_names =
		span_find(cell[CELL_PATH], ".") && !is_number(cell[CELL_FUNCTION]);

	return starts_with_names && span_to_u64(cell[CELL_LINE], &count->location.line) &&
	       span_to_u64(cell[CELL_COLUMN], &count->location.column) &&
	       span_to_u64(cell[CELL_EXECUTIONS], &count->count);
}

/* The compiler writes no header, but people add one. */
static bool is_title(const span_vec *cells)
{
	for (size_t i = CELL_LINE; i < MIN(cells->count, CELL_EXECUTIONS + 1); i++)
		if (cells->items[i].size && is_digit(cells->items[i].at[0]))
			return false;
	return true;
}

static bool has_a_row_near_the_top(struct pool *pool, struct span head)
{
	const unsigned lines_to_try = 10;
	SCRATCH_POOL(scratch, pool);
	span_vec cells = { 0 };
	struct span text;
	struct line_count count;

	for (unsigned i = 0; i < lines_to_try && span_next_line(&head, &text); i++) {
		csv_split(scratch, text, csv_separator(text), &cells);
		if (parse_row(&cells, &count))
			return true;
	}
	return false;
}

/* A line has a row for each statement on it, and has run as often as the busiest. */
static void add_count(struct profile *profile, struct run *run, struct map *rows,
		      struct line_count count)
{
	const char *key = pool_printf(profile->pool, "%p %ju %s", (const void *)count.location.path,
				      (uintmax_t)count.location.line, count.function);
	void **slot = map_slot(profile->pool, rows, span_of(key));

	if (!*slot) {
		size_t *new_index = pool_make(profile->pool, size_t);

		*new_index = run->execution.lines.count;
		*slot = new_index;
		*vec_push(profile->pool, &run->execution.lines) = count;
	}

	const size_t *index = *slot;
	struct line_count *row = &run->execution.lines.items[*index];

	row->count = MAX(row->count, count.count);
}

static void add_counts(struct profile *profile, struct run *run, line_count_vec counts)
{
	struct map rows = { 0 }; /* from a line and function to its index among the run's lines */

	vec_each(count, &counts)
		add_count(profile, run, &rows, *count);
}

static bool read_coverage(struct profile *profile, struct run *run, struct input *input)
{
	SCRATCH_POOL(scratch, profile->pool);
	line_count_vec rows = { 0 };
	span_vec cells = { 0 };
	struct line_reader *lines = lines_open_whole(scratch, input, MAX_SUMMARY_BYTES);

	if (!lines)
		return false;
	while (lines_next(lines)) {
		const struct span line = lines->text;
		const struct place place = lines_place(lines);
		struct line_count count = { 0 };

		if (span_has_nul(line)) {
			log_warning(&profile->log, PROBLEM_CUT_FILE, place,
				    "the file ends in NUL bytes; its last line is left out");
			break;
		}
		csv_split(scratch, line, csv_separator(line), &cells);
		if (!cells.count || (!rows.count && is_title(&cells)))
			continue;
		if (!parse_row(&cells, &count))
			return refuse(&profile->log, PROBLEM_MALFORMED, place,
				      "the row is not a path, a function, and whole numbers for "
				      "line, column and count");
		if (!lines->is_whole && is_digit(line.at[line.size - 1]))
			log_warning(
				&profile->log, PROBLEM_NO_LAST_NEWLINE, place,
				"the last row has no newline, so its count may have been cut short");
		count.location.path = source_record(profile->pool, ti_build(profile, input),
						    span_copy(scratch, cells.items[CELL_PATH]));
		count.function = span_copy(profile->pool, cells.items[CELL_FUNCTION]);
		*vec_push(scratch, &rows) = count;
	}
	if (lines->failed)
		return false;
	add_counts(profile, run, newest_counts(scratch, &rows, &profile->log, input->name));
	return true;
}

static struct probe_result probe(const struct probe_input *probed)
{
	return mine_if(has_a_row_near_the_top(probed->scratch, probed->text), BY_SHAPE);
}

const struct format ti_coverage_format = {
	.name = "TI line counts",
	.role = FORMAT_MEASUREMENT,
	.probe = probe,
	.read_run = read_coverage,
};
