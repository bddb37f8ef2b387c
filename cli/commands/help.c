/* prof-report help, --help and --version. The help is made from the descriptors. */
#include "commands/command.h"
#include "options.h"
#include "output.h"

static const char introduction[] =
	"prof-report says what limits an FPGA design, from its profile or from the\n"
	"compiler's report. It reads those of Intel, AMD and TI, and needs no SDK.\n";

static const char first_steps[] =
	"With a board:  prof-report record -n 5 -o run -- ./host\n"
	"               prof-report diff baseline.json run\n"
	"Without one:   prof-report PROJECT/solution1\n"
	"               prof-report compare PROJECT\n"
	"\n"
	"'prof-report help COMMAND' has a command's options; also try 'help report',\n"
	"'help tables' and 'help all'. The manual is prof-report(1).\n"
	"Status 0: done. 1: a check failed. 2: undecided, wrong usage or bad input.\n";

static struct span first_usage(const struct command *command)
{
	struct span usage = span_of(command->usage);

	return span_cut(&usage, '\n');
}

static void print_overview(FILE *file)
{
	fprintf(file, "%s\nUsage:\n", introduction);
	vec_each(command, &all_commands) {
		const struct span usage = (*command)->brief_usage ? span_of((*command)->brief_usage)
								  : first_usage(*command);

		fprintf(file, "  prof-report %-20.*s %s\n", (int)usage.size, usage.at,
			(*command)->summary);
	}
	fprintf(file, "\n%s", first_steps);
}

/* ---- One command ---- */

/* "-o, --output=FILE" */
static const char *synopsis_of(struct pool *pool, const struct option_spec *option)
{
	struct text synopsis = { .pool = pool };

	if (option->letter)
		text_printf(&synopsis, "-%c, ", option->letter);
	text_printf(&synopsis, "--%s", option->name);
	if (option->value_name)
		text_printf(&synopsis, "=%s", option->value_name);
	return synopsis.at;
}

static void print_options(struct pool *pool, FILE *file, const struct command *command)
{
	for (const struct option_spec *option = option_specs; option->name; option++)
		if (option->group == OPTIONS_COMMON || command->options & option->group)
			fprintf(file, "  %-22s %s\n", synopsis_of(pool, option), option->help);
	fprintf(file, "  %-22s %s\n", "@FILE", "read options from FILE, one to a line");
}

static void print_command(struct pool *pool, FILE *file, const struct command *command)
{
	struct span rest = span_of(command->usage), line;

	for (const char *lead = "Usage:"; span_next_line(&rest, &line); lead = "")
		fprintf(file, "%-6s prof-report %.*s\n", lead, (int)line.size, line.at);
	fprintf(file, "\n%s\n\nExample: prof-report %s\n", command->about, command->example);
	if (command == &help_command)
		return;
	fputs("\nOptions:\n", file);
	print_options(pool, file, command);
}

/* ---- Tables ---- */

static void print_table(FILE *file, const struct table_descriptor *table)
{
	fprintf(file, "  %-10s %s\n", table->name, table->help);
}

static void print_tables(FILE *file)
{
	fputs("Tables:\n", file);
	vec_each(table, table_catalog())
		print_table(file, *table);
	vec_each(table, history_catalog())
		print_table(file, *table);
	print_table(file, variants_table_descriptor());
	fputs("\n'prof-report --help --table=NAME' describes a table's columns.\n", file);
}

static const char *which_way_is_better(enum column_id column)
{
	if (column_is(column, TRAIT_LOWER_IS_BETTER))
		return " (lower is better)";
	if (column_is(column, TRAIT_HIGHER_IS_BETTER))
		return " (higher is better)";
	return "";
}

static void print_columns(FILE *file, const struct table_descriptor *descriptor)
{
	fprintf(file, "%s: %s\n", descriptor->name, descriptor->help);
	for (const enum column_id *id = descriptor->columns; *id; id++)
		fprintf(file, "  %-19s %s%s\n", columns[*id].name, columns[*id].help,
			which_way_is_better(*id));
}

/* ---- Choosing ---- */

static bool print_topic(struct cli *cli, FILE *file, const char *topic)
{
	const struct command *command =
		same_text(topic, "report") ? &report_command : command_named(topic);
	const char *meant = command_meant_by(cli->pool, topic);

	if (command) {
		print_command(cli->pool, file, command);
	} else if (same_text(topic, "tables")) {
		print_tables(file);
	} else if (same_text(topic, "all")) {
		vec_each(each, &all_commands) {
			print_command(cli->pool, file, *each);
			fputc('\n', file);
		}
		print_tables(file);
	} else if (meant) {
		return usage_error(cli, "there is no help on '%s'; did you mean '%s'?", topic,
				   meant);
	} else {
		return usage_error(cli, "there is no help on '%s'", topic);
	}
	return true;
}

static bool print_help(struct cli *cli, FILE *file)
{
	const struct arguments *arguments = &cli->arguments;
	const struct command *command = arguments->command;

	if (command == &help_command && arguments->operands.count)
		return print_topic(cli, file, arguments->operands.items[0]);
	if (arguments->tables.count)
		vec_each(table, &arguments->tables)
			print_columns(file, *table);
	else if (command == &help_command ||
		 (command == &report_command && !arguments->operands.count))
		print_overview(file);
	else
		print_command(cli->pool, file, command);
	return true;
}

static enum status run_help(struct cli *cli)
{
	struct output *output = output_open(cli, NULL);

	if (cli->arguments.version && !cli->arguments.help)
		fprintf(output->file, "prof-report %s\n", prof_version());
	else if (!print_help(cli, output->file))
		return STATUS_UNUSABLE;
	return output_close(cli, output) ? STATUS_DONE : STATUS_UNUSABLE;
}

const struct command help_command = {
	.word = "help",
	.usage = "help [COMMAND]",
	.summary = "a command's options, with an example",
	.about = "Describes a command. 'help report' describes the report, which needs no\n"
		 "command, and 'help tables' lists the tables.",
	.example = "help diff",
	.run = run_help,
};
