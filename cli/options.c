/* The table of options, in the order that --help lists them. */
#include "options.h"

#include <stddef.h>

#include "option_values.h"
#include "spelling.h"

const struct option_spec option_specs[] = {
	{
		.name = "format",
		.value_name = "FORMAT",
		.help = "text, csv, json, markdown, html, trace, quickfix, sarif",
		.group = OPTIONS_TABLES,
		.take = take_format,
	},
	{
		.name = "output",
		.letter = 'o',
		.value_name = "FILE",
		.help = "write there; a file's ending chooses the format",
		.group = OPTIONS_COMMON,
		.take = take_file,
		.member = offsetof(struct arguments, output),
	},
	{
		.name = "table",
		.value_name = "NAME,...",
		.help = "the tables to show; see 'help tables'",
		.group = OPTIONS_TABLES,
		.take = take_tables,
	},
	{
		.name = "columns",
		.value_name = "NAME,...",
		.help = "the columns to show",
		.group = OPTIONS_TABLES,
		.take = take_columns,
	},
	{
		.name = "sort",
		.value_name = "[-]COLUMN",
		.help = "sort rows; - is descending",
		.group = OPTIONS_TABLES,
		.take = take_sort,
	},
	{
		.name = "top",
		.value_name = "N",
		.help = "only the first N rows of each table",
		.group = OPTIONS_TABLES,
		.take = take_top,
	},
	{
		.name = "label",
		.value_name = "TEXT",
		.help = "names a recording or a saved report",
		.group = OPTIONS_LABEL,
		.take = take_profile_setting,
	},
	{
		.name = "kernel",
		.value_name = "GLOB",
		.help = "only these kernels; repeatable",
		.group = OPTIONS_READING,
		.take = take_profile_setting,
	},
	{
		.name = "device",
		.value_name = "N",
		.help = "only this device",
		.group = OPTIONS_READING,
		.take = take_profile_setting,
	},
	{
		.name = "launch",
		.value_name = "N[-[M]],...",
		.help = "only these launches of each kernel, from 1",
		.group = OPTIONS_READING,
		.take = take_profile_setting,
	},
	{
		.name = "range",
		.value_name = "LABEL",
		.help = "only launches that start inside this range",
		.group = OPTIONS_READING,
		.take = take_profile_setting,
	},
	{
		.name = "fmax",
		.value_name = "MHZ",
		.help = "the kernel clock; it overrides a file's",
		.group = OPTIONS_READING,
		.take = take_profile_setting,
	},
	{
		.name = "average",
		.help = "average TI's data sets instead of adding them",
		.group = OPTIONS_READING,
		.take = take_profile_switch,
	},
	{
		.name = "source-dir",
		.value_name = "DIR",
		.help = "also look for source here; repeatable",
		.group = OPTIONS_READING | OPTIONS_RECORD,
		.take = take_profile_setting,
	},
	{
		.name = "path-map",
		.value_name = "OLD=NEW",
		.help = "rewrite the start of source paths; repeatable",
		.group = OPTIONS_PATH_MAP,
		.take = take_profile_setting,
	},
	{
		.name = "no-disk-sources",
		.help = "quote only source that is embedded in the build",
		.group = OPTIONS_READING | OPTIONS_RECORD,
		.take = take_profile_switch,
	},
	{
		.name = "max",
		.value_name = "TABLE.COLUMN=N",
		.help = "status 1 if a row is above N; repeatable",
		.group = OPTIONS_BUDGETS,
		.take = take_maximum,
	},
	{
		.name = "min",
		.value_name = "TABLE.COLUMN=N",
		.help = "status 1 if a row is below N; repeatable",
		.group = OPTIONS_BUDGETS,
		.take = take_minimum,
	},
	{
		.name = "runs",
		.letter = 'n',
		.value_name = "N",
		.help = "run the command N times (default 1)",
		.group = OPTIONS_RECORD,
		.take = take_runs,
	},
	{
		.name = "warmup",
		.value_name = "N",
		.help = "first run it N times that do not count",
		.group = OPTIONS_RECORD,
		.take = take_warmups,
	},
	{
		.name = "build",
		.value_name = "FILE",
		.help = "the build that it loads; repeatable",
		.group = OPTIONS_RECORD,
		.take = take_build,
	},
	{
		.name = "period",
		.value_name = "CYCLES",
		.help = "sample Intel's counters this often",
		.group = OPTIONS_RECORD,
		.take = take_period,
	},
	{
		.name = "shared-counters",
		.help = "four passes, for Intel's shared counters",
		.group = OPTIONS_RECORD,
		.take = take_switch,
		.member = offsetof(struct arguments, record.shared_counters),
	},
	{
		.name = "base",
		.value_name = "FILE",
		.help = "a file of the baseline; repeatable",
		.group = OPTIONS_DIFF,
		.take = take_base_file,
	},
	{
		.name = "fail-on",
		.value_name = "RULE",
		.help = "default, time:+N%, wall:+N%, TABLE.COLUMN:+N",
		.group = OPTIONS_DIFF,
		.take = take_comparison_setting,
	},
	{
		.name = "per",
		.value_name = "UNIT",
		.help = "compare times per run, launch or iteration",
		.group = OPTIONS_PER,
		.take = take_comparison_setting,
	},
	{
		.name = "metric",
		.value_name = "TABLE.COLUMN",
		.help = "history: follow it too; compare: rank by it",
		.group = OPTIONS_METRIC,
		.take = take_comparison_setting,
	},
	{
		.name = "junit",
		.value_name = "FILE",
		.help = "also write the checks and budgets as JUnit XML",
		.group = OPTIONS_BUDGETS,
		.take = take_file,
		.member = offsetof(struct arguments, junit),
	},
	{
		.name = "all",
		.help = "whole files, not only hot lines",
		.group = OPTIONS_ANNOTATE,
		.take = take_switch,
		.member = offsetof(struct arguments, whole_files),
	},
	{
		.name = "context",
		.value_name = "N",
		.help = "lines around each hot one (default 2)",
		.group = OPTIONS_ANNOTATE,
		.take = take_context,
	},
	{
		.name = "in-place",
		.help = "replace the input",
		.group = OPTIONS_EDITING,
		.take = take_switch,
		.member = offsetof(struct arguments, in_place),
	},
	{
		.name = "strict",
		.help = "a warning ends with status 2",
		.group = OPTIONS_COMMON,
		.take = take_switch,
		.member = offsetof(struct arguments, strict),
	},
	{
		.name = "color",
		.value_name = "WHEN",
		.help = "auto (default), always or never",
		.group = OPTIONS_COMMON,
		.take = take_color,
	},
	{
		.name = "help",
		.letter = 'h',
		.help = "this help; with --table, a table's columns",
		.group = OPTIONS_COMMON,
		.take = take_switch,
		.member = offsetof(struct arguments, help),
	},
	{
		.name = "version",
		.help = "the release",
		.group = OPTIONS_COMMON,
		.take = take_switch,
		.member = offsetof(struct arguments, version),
	},
	{ 0 },
};

bool reject_unknown_option(struct cli *cli, const char *word)
{
	struct span rest = span_of(word);
	const bool is_long = span_skip(&rest, "--");
	string_vec names = { 0 };

	for (const struct option_spec *spec = option_specs; spec->name; spec++)
		*vec_push(cli->pool, &names) = spec->name;

	const char *meant = is_long ? nearest_word(span_cut(&rest, '='), &names) : NULL;

	if (meant)
		return usage_error(cli, "unknown option '%s'; did you mean '--%s'?", word, meant);
	return usage_error(cli, "unknown option '%s'", word);
}
