/*
 * A look at the first bytes of a file. It is a profile.mon if the first thing after a few titles
 * begins like a row. The look then goes on until some row shows which shape the file has.
 */
#include "readers/intel/mon/mon.h"

enum {
	MOST_LEADING_TITLES = 20
};

struct look {
	struct mon_parser parser;
	unsigned title_count;
	struct mon_peek found;
};

/* Unknown if the row fits both shapes, or neither. */
static enum mon_shape only_shape(const struct mon_row *row)
{
	const bool fits_plain = mon_row_fits_plain(row);

	if (fits_plain == mon_row_fits_shared(row))
		return MON_SHAPE_UNKNOWN;
	return fits_plain ? MON_SHAPE_PLAIN : MON_SHAPE_SHARED;
}

/* For each token until the first row is found. False if it shows the file to be something else. */
static bool await_first_row(struct look *look, enum mon_token token, const struct mon_row *row)
{
	if (token == MON_TITLE) {
		look->title_count++;
		return look->title_count <= MOST_LEADING_TITLES;
	}
	if (!mon_parser_began_row(&look->parser))
		return false;
	look->found.is_mon = true;
	look->found.first_start = row->start;
	return true;
}

/* Takes the next line out of *head. False if there is no need to look further. */
static bool look_at_next_line(struct look *look, struct span *head)
{
	struct span line;

	if (!span_next_line(head, &line))
		return false;

	const bool has_newline = span_end(line) < head->at;

	mon_parser_start(&look->parser, line);
	while (!mon_parser_done(&look->parser)) {
		struct mon_row row;
		const enum mon_token token = mon_parser_next(&look->parser, &row);
		/* The head may end in mid-row, and a part of a row can fit the wrong shape. */
		const bool is_whole = has_newline || !mon_parser_done(&look->parser);

		if (!look->found.is_mon && !await_first_row(look, token, &row))
			return false;
		if (token == MON_ROW && is_whole)
			look->found.shape = only_shape(&row);
		if (look->found.shape != MON_SHAPE_UNKNOWN)
			return false;
	}
	return true;
}

struct mon_peek mon_peek(struct pool *pool, struct span head)
{
	SCRATCH_POOL(scratch, pool);
	struct look look = { .parser = { .pool = scratch } };

	while (look_at_next_line(&look, &head))
		continue;
	return look.found;
}

static bool is_whole_row(struct mon_parser *parser, struct span line)
{
	struct mon_row row;

	mon_parser_start(parser, line);
	if (mon_parser_done(parser) || mon_parser_next(parser, &row) != MON_ROW)
		return false;
	return mon_row_is_operation(&row) || mon_row_fits_plain(&row) || mon_row_fits_shared(&row);
}

bool mon_is_mostly_rows(struct pool *pool, struct span head)
{
	const size_t fewest_rows = 2;
	SCRATCH_POOL(scratch, pool);
	struct mon_parser parser = { .pool = scratch };
	size_t lines = 0, rows = 0;

	for (struct span line; span_next_line(&head, &line); lines++)
		if (is_whole_row(&parser, line))
			rows++;
	return rows >= fewest_rows && 2 * rows > lines;
}
