#include "options.h"

#include <getopt.h>

const char *const command_names[COMMAND_COUNT] = {
	[COMMAND_REPORT] = "the report", [COMMAND_ANNOTATE] = "annotate",
	[COMMAND_DIFF] = "diff",         [COMMAND_DOCTOR] = "doctor",
	[COMMAND_SECTIONS] = "sections", [COMMAND_FIX_PATHS] = "fix-paths",
};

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
	static const char formats[] = "text|csv|json|markdown|html|trace";
	const int index = choice_index(formats, value);

	cli->arguments.format = (enum format)MAX(index, 0);
	return index >= 0 || reject(cli, option, formats, value);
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

	array_each(shape, table_shapes)
		text_printf(&names, "%s%s", names.size ? ", " : "", shape->name);
	return names.at;
}

static bool take_tables(struct cli *cli, const struct option_spec *option, const char *value)
{
	struct span rest = span_of(value);

	(void)option;
	do {
		const struct span name = span_trim(span_cut(&rest, ','));
		const enum table_id id = table_named(name);
		bool repeated = false;

		if (id == TABLE_COUNT)
			return usage_error(cli, "there is no table '%.*s'; there are %s",
					   SPAN_QUOTE(name), table_names(cli->pool));
		vec_each(chosen, &cli->arguments.tables)
			repeated |= *chosen == id;
		if (!repeated)
			*vec_push(cli->pool, &cli->arguments.tables) = id;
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
	return (measure_parse(span_cut(&limit, '='), &budget->measure) &&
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

enum {
	REPORT = 1 << COMMAND_REPORT,
	ANNOTATE = 1 << COMMAND_ANNOTATE,
	DIFF = 1 << COMMAND_DIFF,
	FIX_PATHS = 1 << COMMAND_FIX_PATHS,
	TABLES = REPORT | DIFF,
	READERS = REPORT | ANNOTATE | DIFF | 1 << COMMAND_DOCTOR,
	EDITORS = 1 << COMMAND_SECTIONS | FIX_PATHS,
	ALL = READERS | EDITORS
};

/* clang-format off */
const struct option_spec option_specs[] = {
	{ "format", "FORMAT", 0, TABLES, take_format, "text (default), csv, json, markdown, html or trace" },
	{ "output", "FILE", 'o', ALL, take_file, "write to FILE, all at once or not at all" },
	{ "table", "NAME,...", 0, TABLES, take_tables, "the tables to show" },
	{ "columns", "NAME,...", 0, TABLES, take_columns, "the columns to show" },
	{ "sort", "[-]COLUMN", 0, TABLES, take_sort, "sort rows; - is descending" },
	{ "top", "N", 0, TABLES, take_top, "only the first N rows of each table" },
	{ "kernel", "GLOB", 0, READERS, take_profile_setting, "only these kernels; repeatable" },
	{ "device", "N", 0, READERS, take_profile_setting, "only this device" },
	{ "launch", "N[-[M]]", 0, READERS, take_profile_setting, "only these launches of each kernel, from 1" },
	{ "range", "LABEL", 0, READERS, take_profile_setting, "only launches that start inside this range" },
	{ "fmax", "MHZ", 0, READERS, take_profile_setting, "the kernel clock; it overrides a file's" },
	{ "average", NULL, 0, READERS, take_profile_setting, "average TI's data sets instead of adding them" },
	{ "source-dir", "DIR", 0, READERS, take_profile_setting, "also look for source here; repeatable" },
	{ "path-map", "OLD=NEW", 0, READERS | FIX_PATHS, take_profile_setting, "rewrite the start of source paths; repeatable" },
	{ "no-disk-sources", NULL, 0, READERS, take_profile_setting, "quote only source that is embedded in the build" },
	{ "max", "TABLE.COLUMN=N", 0, REPORT, take_budget, "status 1 if a row is above N; repeatable" },
	{ "min", "TABLE.COLUMN=N", 0, REPORT, take_budget, "status 1 if a row is below N; repeatable" },
	{ "base", "FILE", 0, DIFF, take_file, "diff: a file of the baseline; repeatable" },
	{ "fail-on", "RULE", 0, DIFF, take_diff_setting, "diff: TABLE.COLUMN:+N, :-N, :+N% or :-N%; repeatable" },
	{ "per", "launch|run", 0, DIFF, take_diff_setting, "diff: compare amounts per launch (default) or run" },
	{ "junit", "FILE", 0, DIFF, take_file, "diff: also write the checks as JUnit XML" },
	{ "all", NULL, 0, ANNOTATE, take_switch, "annotate: whole files, not only hot lines" },
	{ "context", "N", 0, ANNOTATE, take_context, "annotate: lines around each hot one (default 2)" },
	{ "in-place", NULL, 0, EDITORS, take_switch, "sections set, fix-paths: replace the input" },
	{ "strict", NULL, 0, ALL, take_switch, "a warning ends with status 2" },
	{ "color", "WHEN", 0, ALL, take_color, "auto (default), always or never" },
	{ "help", NULL, 'h', ALL, take_switch, "this help; with --table, a table's columns" },
	{ "version", NULL, 0, ALL, take_switch, "the release" },
	{ 0 },
};
/* clang-format on */

enum {
	OPERAND = 1, /* getopt's code, with "-" first in its letters */
	FIRST_LONG_CODE = 256,
	DEFAULT_CONTEXT = 2
};

static void take_operand(struct cli *cli, const char *word, bool may_be_command)
{
	struct arguments *arguments = &cli->arguments;

	for (enum command command = COMMAND_REPORT + 1; command < COMMAND_COUNT; command++)
		if (may_be_command && !arguments->command && !arguments->operands.count &&
		    same_text(word, command_names[command])) {
			arguments->command = command;
			return;
		}
	*vec_push(cli->pool, &arguments->operands) = word;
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
	cli->arguments.context = DEFAULT_CONTEXT;
	for (int code; (code = getopt_long(count, words, "-:ho:", long_options, NULL)) != -1;) {
		const struct option_spec *spec = spec_for(code);

		if (code == OPERAND)
			take_operand(cli, optarg, true);
		else if (!spec)
			return reject_word(cli, code, words[optind - 1]);
		else if (!(*vec_push(cli->pool, &given) = spec)
				  ->take(cli, spec, spec->value ? optarg : NULL))
			return false;
	}
	while (optind < count)
		take_operand(cli, words[optind++], false);
	vec_each(spec, &given)
		if (!((*spec)->commands & 1U << cli->arguments.command) && !cli->arguments.help)
			return usage_error(cli, "--%s does not apply to %s", (*spec)->name,
					   command_names[cli->arguments.command]);
	return true;
}
