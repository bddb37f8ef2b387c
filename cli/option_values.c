/*
 * Parsing the options' values into the arguments. Lists are read with do-while, so that an empty
 * list is one empty name, and is refused like any other unknown name.
 */
#include "option_values.h"

#include "formats/formats.h"
#include "phrases.h"

static bool reject(struct cli *cli, const struct option_spec *option, const char *expected,
		   const char *value)
{
	return usage_error(cli, "--%s takes %s, not '%s'", option->name, expected, value);
}

/* ---- Switches and files ---- */

static void *member_set_by(struct cli *cli, const struct option_spec *option)
{
	return (char *)&cli->arguments + option->member;
}

bool take_switch(struct cli *cli, const struct option_spec *option, const char *value)
{
	bool *is_on = member_set_by(cli, option);

	(void)value;
	*is_on = true;
	return true;
}

static bool store_file_name(struct cli *cli, const struct option_spec *option, const char *value,
			    const char **name)
{
	if (!*value)
		return reject(cli, option, "a file name", value);
	*name = value;
	return true;
}

bool take_file(struct cli *cli, const struct option_spec *option, const char *value)
{
	return store_file_name(cli, option, value, member_set_by(cli, option));
}

bool take_base_file(struct cli *cli, const struct option_spec *option, const char *value)
{
	const char **name = vec_push(cli->pool, &cli->arguments.base_files);

	return store_file_name(cli, option, value, name);
}

bool take_build(struct cli *cli, const struct option_spec *option, const char *value)
{
	const char **name = vec_push(cli->pool, &cli->arguments.record.builds);

	return store_file_name(cli, option, value, name);
}

/* ---- The library's settings ---- */

bool take_profile_setting(struct cli *cli, const struct option_spec *option, const char *value)
{
	*vec_push(cli->pool, &cli->arguments.profile_settings) =
		(struct setting){ option->name, value };
	return true;
}

bool take_profile_switch(struct cli *cli, const struct option_spec *option, const char *value)
{
	struct span name = span_of(option->name);
	const bool is_negated = span_skip(&name, "no-");

	(void)value;
	*vec_push(cli->pool, &cli->arguments.profile_settings) =
		(struct setting){ name.at, is_negated ? "no" : "yes" };
	return true;
}

bool take_comparison_setting(struct cli *cli, const struct option_spec *option, const char *value)
{
	*vec_push(cli->pool, &cli->arguments.comparison_settings) =
		(struct setting){ option->name, value };
	return true;
}

/* ---- One of several words ---- */

bool take_format(struct cli *cli, const struct option_spec *option, const char *value)
{
	struct text names = { .pool = cli->pool };

	for (const struct output_format *const *format = output_formats; *format; format++) {
		if (same_text((*format)->name, value)) {
			cli->arguments.format = *format;
			return true;
		}
		append_listed(&names, "|", (*format)->name);
	}
	return reject(cli, option, names.at, value);
}

bool take_color(struct cli *cli, const struct option_spec *option, const char *value)
{
	if (same_text(value, "auto"))
		cli->arguments.color = COLOR_AUTO;
	else if (same_text(value, "always"))
		cli->arguments.color = COLOR_ALWAYS;
	else if (same_text(value, "never"))
		cli->arguments.color = COLOR_NEVER;
	else
		return reject(cli, option, "auto|always|never", value);
	return true;
}

/* ---- Lists of tables and columns ---- */

static const char *table_names(struct pool *pool)
{
	struct text names = { .pool = pool };

	vec_each(table, table_catalog())
		append_listed(&names, ", ", (*table)->name);
	vec_each(table, history_catalog())
		append_listed(&names, ", ", (*table)->name);
	append_listed(&names, ", ", variants_table_descriptor()->name);
	return names.at;
}

static void choose_table_once(struct cli *cli, const struct table_descriptor *table)
{
	vec_each(chosen, &cli->arguments.tables)
		if (*chosen == table)
			return;
	*vec_push(cli->pool, &cli->arguments.tables) = table;
}

bool take_tables(struct cli *cli, const struct option_spec *option, const char *value)
{
	struct span rest = span_of(value);

	(void)option;
	do {
		const struct span name = span_trim(span_cut(&rest, ','));
		const struct table_descriptor *table = catalog_find(table_catalog(), name);

		if (!table)
			table = catalog_find(history_catalog(), name);
		if (span_is(name, variants_table_descriptor()->name))
			table = variants_table_descriptor();
		if (!table)
			return usage_error(cli, "there is no table '%.*s'; there are %s",
					   SPAN_QUOTE(name), table_names(cli->pool));
		choose_table_once(cli, table);
	} while (rest.size);
	return true;
}

static bool find_column(struct cli *cli, struct span name, enum column_id *column)
{
	*column = column_named(span_trim(name));
	if (*column == COL_NONE)
		return usage_error(
			cli,
			"no table has a column '%.*s'; 'prof-report --help --table=NAME' "
			"lists a table's",
			SPAN_QUOTE(name));
	return true;
}

static void choose_column_once(struct cli *cli, enum column_id column)
{
	vec_each(chosen, &cli->arguments.columns)
		if (*chosen == column)
			return;
	*vec_push(cli->pool, &cli->arguments.columns) = column;
}

bool take_columns(struct cli *cli, const struct option_spec *option, const char *value)
{
	struct span rest = span_of(value);

	(void)option;
	do {
		enum column_id column;

		if (!find_column(cli, span_cut(&rest, ','), &column))
			return false;
		choose_column_once(cli, column);
	} while (rest.size);
	return true;
}

bool take_sort(struct cli *cli, const struct option_spec *option, const char *value)
{
	struct span rest = span_of(value);

	(void)option;
	do {
		struct span name = span_cut(&rest, ',');
		struct sort_order *order = vec_push(cli->pool, &cli->arguments.sort);

		order->direction = span_skip(&name, "-") ? HIGHEST_FIRST : LOWEST_FIRST;
		if (!find_column(cli, name, &order->column))
			return false;
	} while (rest.size);
	return true;
}

/* ---- Numbers ---- */

bool take_top(struct cli *cli, const struct option_spec *option, const char *value)
{
	uint64_t *rows = &cli->arguments.top;

	if (!span_to_u64(span_of(value), rows) || *rows == 0)
		return reject(cli, option, "a number of rows, from 1", value);
	return true;
}

bool take_context(struct cli *cli, const struct option_spec *option, const char *value)
{
	uint64_t *lines = &cli->arguments.context;

	if (!span_to_u64(span_of(value), lines) || *lines > UINT32_MAX)
		return reject(cli, option, "a number of lines", value);
	return true;
}

bool take_runs(struct cli *cli, const struct option_spec *option, const char *value)
{
	uint64_t *runs = &cli->arguments.record.runs;

	if (!span_to_u64(span_of(value), runs) || *runs == 0 || *runs > UINT32_MAX)
		return reject(cli, option, "a number of runs, from 1", value);
	return true;
}

bool take_warmups(struct cli *cli, const struct option_spec *option, const char *value)
{
	if (!span_to_u64(span_of(value), &cli->arguments.record.warmups))
		return reject(cli, option, "a number of runs", value);
	return true;
}

bool take_period(struct cli *cli, const struct option_spec *option, const char *value)
{
	uint64_t *cycles = &cli->arguments.record.period_cycles;

	if (!span_to_u64(span_of(value), cycles) || *cycles == 0)
		return reject(cli, option, "a number of cycles, from 1", value);
	return true;
}

/* The value is TABLE.COLUMN=N. */
static bool add_budget(struct cli *cli, const struct option_spec *option, const char *value,
		       struct budget budget)
{
	struct span limit = span_of(value);
	const struct span measure = span_cut(&limit, '=');

	if (!measure_parse(table_catalog(), measure, &budget.measure) ||
	    !amount_parse(limit, &budget.limit))
		return reject(cli, option,
			      "a measured column and a number, such as lines.max_stall_pct=20",
			      value);
	budget.text =
		clean_string(cli->pool, pool_printf(cli->pool, "--%s=%s", option->name, value));
	*vec_push(cli->pool, &cli->arguments.budgets) = budget;
	return true;
}

bool take_maximum(struct cli *cli, const struct option_spec *option, const char *value)
{
	return add_budget(cli, option, value, (struct budget){ .is_minimum = false });
}

bool take_minimum(struct cli *cli, const struct option_spec *option, const char *value)
{
	return add_budget(cli, option, value, (struct budget){ .is_minimum = true });
}
