#include "options.h"

#include <getopt.h>

#include "formats/formats.h"

static bool reject(struct cli *cli, const struct option_spec *option, const char *expected,
		   const char *value)
{
	return usage_error(cli, "--%s takes %s, not '%s'", option->name, expected, value);
}

/* The index of a word in a list such as "auto|always|never", or -1. */
static int choice_index(const char *choices, const char *word)
{
	struct span rest = span_of(choices);

	for (int index = 0; rest.size; index++)
		if (span_is(span_cut(&rest, '|'), word))
			return index;
	return -1;
}

static bool take_format(struct cli *cli, const struct option_spec *option, const char *value)
{
	static const struct output_format *const formats[] = {
		&text_format,     &csv_format,  &json_format,
		&markdown_format, &html_format, &trace_format,
	};
	struct text names = { .pool = cli->pool };

	array_each(format, formats) {
		if (same_text((*format)->name, value)) {
			cli->arguments.format = *format;
			return true;
		}
		text_printf(&names, "%s%s", names.size ? "|" : "", (*format)->name);
	}
	return reject(cli, option, names.at, value);
}

static bool take_color(struct cli *cli, const struct option_spec *option, const char *value)
{
	static const char choices[] = "auto|always|never";
	const int index = choice_index(choices, value);

	cli->arguments.color = (enum color)MAX(index, 0);
	return index >= 0 || reject(cli, option, choices, value);
}

static const char *table_names(struct pool *pool)
{
	struct text names = { .pool = pool };

	vec_each(table, table_catalog())
		text_printf(&names, "%s%s", names.size ? ", " : "", (*table)->name);
	return names.at;
}

static bool take_tables(struct cli *cli, const struct option_spec *option, const char *value)
{
	struct span rest = span_of(value);

	(void)option;
	do {
		const struct span name = span_trim(span_cut(&rest, ','));
		const struct table_descriptor *table = catalog_find(table_catalog(), name);
		bool repeated = false;

		if (!table)
			return usage_error(cli, "there is no table '%.*s'; there are %s",
					   SPAN_QUOTE(name), table_names(cli->pool));
		vec_each(chosen, &cli->arguments.tables)
			repeated |= *chosen == table;
		if (!repeated)
			*vec_push(cli->pool, &cli->arguments.tables) = table;
	} while (rest.size);
	return true;
}

static bool find_column(struct cli *cli, struct span name, enum column_id *column)
{
	*column = column_named(span_trim(name));
	return *column ||
	       usage_error(cli,
			   "no table has a column '%.*s'; 'prof-report --help --table=NAME' lists "
			   "a table's",
			   SPAN_QUOTE(name));
}

static bool take_columns(struct cli *cli, const struct option_spec *option, const char *value)
{
	struct span rest = span_of(value);
	enum column_id column;

	(void)option;
	do {
		bool repeated = false;

		if (!find_column(cli, span_cut(&rest, ','), &column))
			return false;
		vec_each(chosen, &cli->arguments.columns)
			repeated |= *chosen == column;
		if (!repeated)
			*vec_push(cli->pool, &cli->arguments.columns) = column;
	} while (rest.size);
	return true;
}

static bool take_sort(struct cli *cli, const struct option_spec *option, const char *value)
{
	struct span rest = span_of(value);

	(void)option;
	do {
		struct span name = span_cut(&rest, ',');
		struct sort_order *order = vec_push(cli->pool, &cli->arguments.sort);

		order->descending = span_skip(&name, "-");
		if (!find_column(cli, name, &order->column))
			return false;
	} while (rest.size);
	return true;
}

static bool take_top(struct cli *cli, const struct option_spec *option, const char *value)
{
	return (span_to_u64(span_of(value), &cli->arguments.top) && cli->arguments.top) ||
	       reject(cli, option, "a number of rows, from 1", value);
}

static bool take_context(struct cli *cli, const struct option_spec *option, const char *value)
{
	return (span_to_u64(span_of(value), &cli->arguments.context) &&
		cli->arguments.context <= UINT32_MAX) ||
	       reject(cli, option, "a number of lines", value);
}

static bool take_budget(struct cli *cli, const struct option_spec *option, const char *value)
{
	struct budget *budget = vec_push(cli->pool, &cli->arguments.budgets);
	struct span limit = span_of(value);

	budget->text =
		clean_string(cli->pool, pool_printf(cli->pool, "--%s=%s", option->name, value));
	budget->is_minimum = same_text(option->name, "min");
	return (measure_parse(table_catalog(), span_cut(&limit, '='), &budget->measure) &&
		span_to_real(limit, &budget->limit)) ||
	       reject(cli, option, "a measured column and a number, such as lines.max_stall_pct=20",
		      value);
}

static bool take_profile_setting(struct cli *cli, const struct option_spec *option,
				 const char *value)
{
	struct span name = span_of(option->name);
	const bool negated = span_skip(&name, "no-");

	*vec_push(cli->pool, &cli->arguments.profile_settings) =
		(struct setting){ name.at, value     ? value
					   : negated ? "no"
						     : "yes" };
	return true;
}

static bool take_diff_setting(struct cli *cli, const struct option_spec *option, const char *value)
{
	*vec_push(cli->pool, &cli->arguments.diff_settings) =
		(struct setting){ option->name, value };
	return true;
}

static bool take_file(struct cli *cli, const struct option_spec *option, const char *value)
{
	struct arguments *arguments = &cli->arguments;

	if (same_text(option->name, "base"))
		*vec_push(cli->pool, &arguments->base_files) = value;
	else
		*(same_text(option->name, "junit") ? &arguments->junit : &arguments->output) =
			value;
	return *value || reject(cli, option, "a file name", value);
}

static bool take_switch(struct cli *cli, const struct option_spec *option, const char *value)
{
	struct arguments *arguments = &cli->arguments;

	(void)value;
	arguments->strict |= same_text(option->name, "strict");
	arguments->in_place |= same_text(option->name, "in-place");
	arguments->whole_files |= same_text(option->name, "all");
	arguments->help |= same_text(option->name, "help");
	arguments->version |= same_text(option->name, "version");
	return true;
}

/* clang-format off */
const struct option_spec option_specs[] = {
	{ "format", "FORMAT", 0, OPTIONS_TABLES, take_format, "text (default), csv, json, markdown, html or trace" },
	{ "output", "FILE", 'o', OPTIONS_COMMON, take_file, "write to FILE, all at once or not at all" },
	{ "table", "NAME,...", 0, OPTIONS_TABLES, take_tables, "the tables to show" },
	{ "columns", "NAME,...", 0, OPTIONS_TABLES, take_columns, "the columns to show" },
	{ "sort", "[-]COLUMN", 0, OPTIONS_TABLES, take_sort, "sort rows; - is descending" },
	{ "top", "N", 0, OPTIONS_TABLES, take_top, "only the first N rows of each table" },
	{ "kernel", "GLOB", 0, OPTIONS_READING, take_profile_setting, "only these kernels; repeatable" },
	{ "device", "N", 0, OPTIONS_READING, take_profile_setting, "only this device" },
	{ "launch", "N[-[M]]", 0, OPTIONS_READING, take_profile_setting, "only these launches of each kernel, from 1" },
	{ "range", "LABEL", 0, OPTIONS_READING, take_profile_setting, "only launches that start inside this range" },
	{ "fmax", "MHZ", 0, OPTIONS_READING, take_profile_setting, "the kernel clock; it overrides a file's" },
	{ "average", NULL, 0, OPTIONS_READING, take_profile_setting, "average TI's data sets instead of adding them" },
	{ "source-dir", "DIR", 0, OPTIONS_READING, take_profile_setting, "also look for source here; repeatable" },
	{ "path-map", "OLD=NEW", 0, OPTIONS_PATH_MAP, take_profile_setting, "rewrite the start of source paths; repeatable" },
	{ "no-disk-sources", NULL, 0, OPTIONS_READING, take_profile_setting, "quote only source that is embedded in the build" },
	{ "max", "TABLE.COLUMN=N", 0, OPTIONS_BUDGETS, take_budget, "status 1 if a row is above N; repeatable" },
	{ "min", "TABLE.COLUMN=N", 0, OPTIONS_BUDGETS, take_budget, "status 1 if a row is below N; repeatable" },
	{ "base", "FILE", 0, OPTIONS_DIFF, take_file, "diff: a file of the baseline; repeatable" },
	{ "fail-on", "RULE", 0, OPTIONS_DIFF, take_diff_setting, "diff: TABLE.COLUMN:+N, :-N, :+N% or :-N%; repeatable" },
	{ "per", "launch|run", 0, OPTIONS_DIFF, take_diff_setting, "diff: compare amounts per launch (default) or run" },
	{ "junit", "FILE", 0, OPTIONS_DIFF, take_file, "diff: also write the checks as JUnit XML" },
	{ "all", NULL, 0, OPTIONS_ANNOTATE, take_switch, "annotate: whole files, not only hot lines" },
	{ "context", "N", 0, OPTIONS_ANNOTATE, take_context, "annotate: lines around each hot one (default 2)" },
	{ "in-place", NULL, 0, OPTIONS_EDITING, take_switch, "sections set, fix-paths: replace the input" },
	{ "strict", NULL, 0, OPTIONS_COMMON, take_switch, "a warning ends with status 2" },
	{ "color", "WHEN", 0, OPTIONS_COMMON, take_color, "auto (default), always or never" },
	{ "help", NULL, 'h', OPTIONS_COMMON, take_switch, "this help; with --table, a table's columns" },
	{ "version", NULL, 0, OPTIONS_COMMON, take_switch, "the release" },
	{ 0 },
};
/* clang-format on */

enum {
	OPERAND = 1, /* getopt's code, with "-" first in its letters */
	FIRST_LONG_CODE = 256,
	DEFAULT_CONTEXT = 2
};

/* Only the first operand can be a command. */
static void take_operand(struct cli *cli, const char *word)
{
	struct arguments *arguments = &cli->arguments;
	const bool is_first = arguments->command == &report_command && !arguments->operands.count;

	if (is_first && command_named(word))
		arguments->command = command_named(word);
	else
		*vec_push(cli->pool, &arguments->operands) = word;
}

static bool check_applies(struct cli *cli, const struct option_spec *option)
{
	const struct command *command = cli->arguments.command;

	if (option->group == OPTIONS_COMMON || command->options & option->group)
		return true;
	return usage_error(cli, "--%s does not apply to %s", option->name,
			   command->word ? command->word : "the report");
}

static const struct option_spec *spec_for(int code)
{
	for (const struct option_spec *spec = option_specs; spec->name; spec++)
		if (code == spec->letter || code == FIRST_LONG_CODE + (spec - option_specs))
			return spec;
	return NULL;
}

static bool reject_word(struct cli *cli, int code, const char *word)
{
	if (code == ':')
		return usage_error(cli, "option '%s' needs a value", word);
	if (optopt >= FIRST_LONG_CODE)
		return usage_error(cli, "option '--%s' takes no value", spec_for(optopt)->name);
	return optopt ? usage_error(cli, "unknown option '-%c'", optopt)
		      : usage_error(cli, "unknown option '%s'", word);
}

bool parse_arguments(struct cli *cli, int count, char **words)
{
	struct option long_options[COUNT_OF(option_specs)] = { 0 };
	VEC(const struct option_spec *) given = { 0 };

	for (int i = 0; option_specs[i].name; i++)
		long_options[i] =
			(struct option){ option_specs[i].name,
					 option_specs[i].value ? required_argument : no_argument,
					 NULL, FIRST_LONG_CODE + i };
	cli->arguments = (struct arguments){ .command = &report_command,
					     .format = &text_format,
					     .context = DEFAULT_CONTEXT };
	for (int code; (code = getopt_long(count, words, "-:ho:", long_options, NULL)) != -1;) {
		const struct option_spec *spec = spec_for(code);

		if (code == OPERAND) {
			take_operand(cli, optarg);
			continue;
		}
		if (!spec)
			return reject_word(cli, code, words[optind - 1]);
		if (!spec->take(cli, spec, spec->value ? optarg : NULL))
			return false;
		*vec_push(cli->pool, &given) = spec;
	}
	/* What follows "--" is a file, whatever it looks like. */
	while (optind < count)
		*vec_push(cli->pool, &cli->arguments.operands) = words[optind++];
	vec_each(spec, &given)
		if (!cli->arguments.help && !check_applies(cli, *spec))
			return false;
	return true;
}
