/* A heading may span several columns, so it belongs to each one whose middle lies below it. */
#include "readers/vitis/text_table.h"

#include "base/text.h"

/* A table with more is none that is read, and gets no headings. */
enum {
	MAX_COLUMNS = 32,
	MAX_HEADING_ROWS = 2
};

static bool is_border(struct span line)
{
	return span_starts(line, "+-");
}

/* Takes the next line, trimmed, if it is a part of a table. */
static bool take_table_line(struct text_cursor *cursor, struct span *line)
{
	struct span rest = cursor->rest;

	if (!span_next_line(&rest, line))
		return false;
	*line = span_trim(*line);
	if (!is_border(*line) && !span_starts(*line, "|"))
		return false;
	cursor->rest = rest;
	cursor->line++;
	return true;
}

static void append_cell_at(struct text *heading, struct span row, size_t position)
{
	size_t start = position;

	if (position >= row.size)
		return;
	while (start && row.at[start - 1] != '|')
		start--;
	for (const char *c = row.at + start; c < span_end(row) && *c != '|'; c++)
		if (*c != ' ')
			text_append(heading, (struct span){ c, 1 });
}

static string_vec headings_of(struct pool *pool, struct span border, const span_vec *rows)
{
	string_vec headings = { 0 };

	for (struct span rest = span_after(border, 1); rest.size;) {
		const struct span column = span_cut(&rest, '+');
		struct text heading = { .pool = pool };

		if (headings.count == MAX_COLUMNS || rows->count > MAX_HEADING_ROWS)
			return (string_vec){ 0 };
		vec_each(row, rows)
			append_cell_at(&heading, *row,
				       (size_t)(column.at - border.at) + column.size / 2);
		*vec_push(pool, &headings) = text_string(&heading);
	}
	return headings;
}

bool text_table_next(struct pool *pool, struct text_cursor *cursor, struct text_table *table)
{
	struct span border, line;
	span_vec heading_rows = { 0 };

	do {
		if (!span_next_line(&cursor->rest, &border))
			return false;
		cursor->line++;
		border = span_trim(border);
	} while (!is_border(border));
	while (take_table_line(cursor, &line) && !is_border(line))
		*vec_push(pool, &heading_rows) = line;
	*table = (struct text_table){ headings_of(pool, border, &heading_rows) };
	while (take_table_line(cursor, &line)) {
		table->is_closed = is_border(line);
		if (!table->is_closed)
			*vec_push(pool, &table->rows) = (struct text_row){ line, cursor->line };
	}
	return true;
}

bool text_table_has(const struct text_table *table, const char *heading)
{
	vec_each(own, &table->headings)
		if (same_text(*own, heading))
			return true;
	return false;
}

bool text_row_is_whole(const struct text_table *table, const struct text_row *row)
{
	size_t bar_count = 0;

	for (size_t i = 0; i < row->text.size; i++)
		bar_count += row->text.at[i] == '|';
	return bar_count == table->headings.count + 1;
}

struct span text_cell_padded(const struct text_table *table, const struct text_row *row,
			     const char *heading)
{
	struct span rest = span_after(row->text, 1);

	vec_each(own, &table->headings) {
		const struct span cell = span_cut(&rest, '|');

		if (same_text(*own, heading))
			return cell;
	}
	return span_of("");
}
