/* Compares tables with what a test expects. It sees them as a user does, through profreport.h. */
#include "rows.h"

#include <inttypes.h>

#include "support.h"

/* More than any number in a table has. */
enum {
	MOST_DECIMALS = 40
};

struct expected_cell {
	const char *column;
	const char *value; /* NULL for an empty cell */
};

static bool has_column(const struct prof_table *table, const char *column)
{
	for (size_t i = 0; prof_column_name(table, i); i++)
		if (same_text(prof_column_name(table, i), column))
			return true;
	return false;
}

/* The fewest decimals that read back as this very number, so that no rounding hides a change. */
static const char *shortest_form(double number)
{
	for (int decimals = 0; decimals < MOST_DECIMALS; decimals++) {
		const char *text = pool_printf(pool, "%.*f", decimals, number);

		if (strtod(text, NULL) == number)
			return text;
	}
	return pool_printf(pool, "%a", number);
}

/* NULL for an empty cell. */
static const char *cell_value(const struct prof_table *table, size_t row, const char *column)
{
	uint64_t integer;
	double number;

	/* Whole numbers come first, since a double would round the large ones. */
	if (prof_cell_integer(table, row, column, &integer))
		return pool_printf(pool, "%" PRIu64, integer);
	if (prof_cell_number(table, row, column, &number))
		return shortest_form(number);
	return prof_cell_text(table, row, column);
}

static const char *quoted(const char *value)
{
	return value ? pool_printf(pool, "'%s'", value) : "an empty cell";
}

/* The column is NULL if the text is neither "column=value" nor EMPTY("column"). */
static struct expected_cell parse_cell(const char *text)
{
	const char *equals = strchr(text, '=');
	struct span column = span_of(text);
	struct expected_cell cell = { 0 };

	if (equals && equals[1]) {
		cell.column = span_copy(pool, span_between(text, equals));
		cell.value = equals + 1;
	} else if (span_drop(&column, EMPTY_SUFFIX)) {
		cell.column = span_copy(pool, column);
	}
	return cell;
}

/* A misspelt column reads as an empty cell, so the names are checked before any value. */
static const char *naming_mistake(const struct prof_table *table, expected_row cells)
{
	for (; *cells; cells++) {
		const struct expected_cell cell = parse_cell(*cells);

		if (!cell.column)
			return pool_printf(pool, "'%s' is neither column=value nor EMPTY(column)",
					   *cells);
		if (!has_column(table, cell.column))
			return pool_printf(pool, "there is no column '%s'", cell.column);
	}
	return NULL;
}

static const char *row_mismatch(const struct prof_table *table, size_t row, expected_row cells)
{
	for (; *cells; cells++) {
		const struct expected_cell expected = parse_cell(*cells);
		const char *found = cell_value(table, row, expected.column);

		if (!same_text(found, expected.value))
			return pool_printf(pool, "column %s: expected %s, found %s",
					   expected.column, quoted(expected.value), quoted(found));
	}
	return NULL;
}

static const char *rows_mismatch(const char *name, const struct prof_table *table,
				 expected_row where, expected_rows rows)
{
	const char *mistake = naming_mistake(table, where);
	size_t expected_count = 0;
	size_t found_count = 0;

	if (mistake)
		return pool_printf(pool, "%s: %s", name, mistake);
	for (; rows[expected_count]; expected_count++) {
		mistake = naming_mistake(table, rows[expected_count]);
		if (mistake)
			return pool_printf(pool, "%s, row %zu: %s", name, expected_count + 1,
					   mistake);
	}
	for (size_t row = 0; row < prof_row_count(table); row++) {
		const bool is_chosen = !row_mismatch(table, row, where);
		const char *mismatch = NULL;

		if (!is_chosen)
			continue;
		if (found_count < expected_count)
			mismatch = row_mismatch(table, row, rows[found_count]);
		found_count++;
		if (mismatch)
			return pool_printf(pool, "%s, row %zu, %s", name, found_count, mismatch);
	}
	if (found_count != expected_count)
		return pool_printf(pool, "%s: expected %zu %s, found %zu", name, expected_count,
				   plural(expected_count, "row", "rows"), found_count);
	return NULL;
}

const char *table_mismatch(struct prof_profile *profile, const char *table, expected_rows rows)
{
	static const char *const every_row[] = { NULL };
	const struct prof_table *found = prof_get_table(profile, table);

	if (!found)
		return pool_printf(pool, "%s: there is no table: %s", table,
				   diagnostics(profile, PROF_ERROR));
	return rows_mismatch(table, found, every_row, rows);
}

const char *diff_mismatch(const struct prof_diff *diff, expected_row where, expected_rows rows)
{
	const struct prof_table *table = prof_diff_get_table(diff);
	struct text name = { .pool = pool };

	if (!table)
		return "diff: there is no table, since the sides are unusable";
	text_printf(&name, "diff");
	for (expected_row cell = where; *cell; cell++)
		text_printf(&name, " [%s]", *cell);
	return rows_mismatch(text_string(&name), table, where, rows);
}

const char *table_text(struct prof_profile *profile, const char *table, const char *const *names)
{
	const struct prof_table *found = prof_get_table(profile, table);
	struct text text = { .pool = pool };

	if (!found)
		return diagnostics(profile, PROF_ERROR);
	for (const char *const *column = names; *column; column++)
		ck_assert_msg(has_column(found, *column), "%s has no column '%s'", table, *column);
	for (size_t row = 0; row < prof_row_count(found); row++) {
		for (const char *const *column = names; *column; column++)
			text_printf(&text, "%s=%s ", *column,
				    quoted(cell_value(found, row, *column)));
		text_printf(&text, "\n");
	}
	return text_string(&text);
}
