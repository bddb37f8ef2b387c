/*
 * The CSV of --analyze=codecov: "path","function",line,column,count,"comment".
 *
 * If the file exists, the compiler appends a whole new data set, and nothing marks where that
 * starts. It shows when a statement comes again. Of each source file, only the newest set counts.
 */
#include "base/bounds.h"
#include "base/csv.h"
#include "model/source_path.h"
#include "readers/ti/ti.h"

enum {
	CELL_PATH,
	CELL_FUNCTION,
	CELL_LINE,
	CELL_COLUMN,
	CELL_EXECUTIONS
};

/* One row. */
struct statement {
	struct line_count count;
	size_t set; /* among those of its source file, from 0 */
};

/* What is known so far of the data sets of one source file. */
struct data_sets {
	size_t newest;
	VEC(struct statement *) statements; /* of the newest */
	struct map places;                  /* of those, as a set */
};

struct coverage {
	struct pool *pool;
	const struct input *input;
	VEC(struct statement *) statements;
	struct map sets_by_path;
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

/* ---- Data sets ---- */

static struct span place_of(struct pool *pool, const struct statement *statement)
{
	const struct line_count *count = &statement->count;

	return span_of(pool_printf(pool, "%ju %ju %s", (uintmax_t)count->location.line,
				   (uintmax_t)count->location.column, count->function));
}

static bool leads_up_to(const struct statement *earlier, const struct statement *later)
{
	return same_text(earlier->count.function, later->count.function) &&
	       earlier->count.location.line < later->count.location.line;
}

/* A macro's statements all have one place, and follow each other. That starts no set. */
static bool repeats_only_the_last(struct pool *pool, const struct data_sets *sets,
				  const struct statement *statement)
{
	return sets->places.count > 1 &&
	       span_equal(place_of(pool, *vec_last(&sets->statements)), place_of(pool, statement));
}

static void join_newest_set(struct pool *pool, struct data_sets *sets, struct statement *statement)
{
	statement->set = sets->newest;
	*vec_push(pool, &sets->statements) = statement;
	map_mark(pool, &sets->places, place_of(pool, statement));
}

/* The rows just above the first repeat are of the new set too, if they are lines that it gained. */
static void start_set(struct pool *pool, struct data_sets *sets, const struct statement *repeat)
{
	struct statement **earlier = sets->statements.items;
	const size_t count = sets->statements.count;
	size_t first = count;

	for (const struct statement *next = repeat;
	     first > 0 && leads_up_to(earlier[first - 1], next);)
		next = earlier[--first];
	*sets = (struct data_sets){ .newest = sets->newest + 1 };
	for (size_t i = first; i < count; i++)
		join_newest_set(pool, sets, earlier[i]);
}

static struct data_sets *sets_of(struct coverage *coverage, const struct statement *statement)
{
	void **slot = map_slot(coverage->pool, &coverage->sets_by_path,
			       ADDRESS_KEY(statement->count.location.path));

	if (!*slot)
		*slot = pool_make(coverage->pool, struct data_sets);
	return *slot;
}

static void add_statement(struct coverage *coverage, struct line_count count)
{
	struct pool *pool = coverage->pool;
	struct statement *statement = pool_make(pool, struct statement);

	statement->count = count;
	*vec_push(pool, &coverage->statements) = statement;

	struct data_sets *sets = sets_of(coverage, statement);

	if (map_get(&sets->places, place_of(pool, statement)) &&
	    !repeats_only_the_last(pool, sets, statement))
		start_set(pool, sets, statement);
	join_newest_set(pool, sets, statement);
}

/* ---- The file ---- */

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

static void add_newest_sets(struct profile *profile, struct run *run, struct coverage *coverage)
{
	struct map rows = { 0 }; /* from a line and function to its index among the run's lines */
	size_t most_sets = 1;

	vec_each(statement, &coverage->statements) {
		const size_t newest = sets_of(coverage, *statement)->newest;

		most_sets = MAX(most_sets, newest + 1);
		if ((*statement)->set == newest)
			add_count(profile, run, &rows, (*statement)->count);
	}
	if (most_sets > 1)
		log_note(
			&profile->log, PROBLEM_APPENDED_COUNTS, at_file(coverage->input->name),
			"has %zu data sets, since the compiler appends to it; only the newest counts",
			most_sets);
}

static bool read_coverage(struct profile *profile, struct run *run, struct input *input)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct coverage coverage = { .pool = scratch, .input = input };
	span_vec cells = { 0 };
	struct span text, line;

	if (!input_read_all(input, MAX_TEXT_BYTES, &text))
		return false;
	text = span_without_bom(text);
	for (uint64_t number = 1; span_next_line(&text, &line); number++) {
		struct line_count count = { 0 };

		csv_split(scratch, line, csv_separator(line), &cells);
		if (!cells.count || (!coverage.statements.count && is_title(&cells)))
			continue;
		if (!parse_row(&cells, &count))
			return refuse(&profile->log, PROBLEM_MALFORMED,
				      at_line(input->name, number),
				      "the row is not a path, a function, and whole numbers for "
				      "line, column and count");

		const bool lacks_newline = span_end(line) == text.at;

		if (lacks_newline && is_digit(line.at[line.size - 1]))
			log_warning(
				&profile->log, PROBLEM_NO_LAST_NEWLINE,
				at_line(input->name, number),
				"the last row has no newline, so its count may have been cut short");
		count.location.path = source_record(profile->pool, ti_build(profile, input),
						    span_copy(scratch, cells.items[CELL_PATH]));
		count.function = span_copy(profile->pool, cells.items[CELL_FUNCTION]);
		add_statement(&coverage, count);
	}
	add_newest_sets(profile, run, &coverage);
	return true;
}

static struct claim probe(const struct specimen *specimen)
{
	return mine_if(has_a_row_near_the_top(specimen->scratch, specimen->text), BY_SHAPE);
}

const struct format ti_coverage_format = {
	.name = "TI line counts",
	.role = FORMAT_MEASUREMENT,
	.probe = probe,
	.read_run = read_coverage,
};
