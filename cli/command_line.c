/*
 * The getopt loop. Options may stand before the command's word, so whether each applies to the
 * command is checked only once all the words have been read.
 */
#include "command_line.h"

#include <getopt.h>
#include <unistd.h>

#include "formats/formats.h"
#include "option_file.h"
#include "phrases.h"

/* "-" has getopt give the operands in their place, and ":" has it leave the messages to us. */
static const char short_options[] = "-:hn:o:";

/* What getopt_long() returns, apart from an option's letter. */
enum {
	CODE_END = -1,
	CODE_OPERAND = 1,
	CODE_MISSING_VALUE = ':',
	FIRST_LONG_CODE = 256 /* plus the option's index; beyond any letter */
};

enum {
	DEFAULT_CONTEXT_LINES = 2
};

/* The table of options as getopt wants it, ended by a zeroed one. */
static const struct option *long_options(struct pool *pool)
{
	VEC(struct option) options = { 0 };

	for (int i = 0; option_specs[i].name; i++)
		*vec_push(pool, &options) = (struct option){
			.name = option_specs[i].name,
			.has_arg = option_specs[i].value_name ? required_argument : no_argument,
			.val = FIRST_LONG_CODE + i,
		};
	*vec_push(pool, &options) = (struct option){ 0 };
	return options.items;
}

/* NULL if the code is no option's. */
static const struct option_spec *spec_for(int code)
{
	for (const struct option_spec *spec = option_specs; spec->name; spec++)
		if (code == spec->letter || code == FIRST_LONG_CODE + (spec - option_specs))
			return spec;
	return NULL;
}

/* A word that is no file and is nearly a command would otherwise get "No such file". */
static bool check_is_no_misspelt_command(struct cli *cli, const char *word)
{
	const char *meant = command_meant_by(cli->pool, word);

	if (access(word, F_OK) == 0)
		return true;
	if (same_text(word, "report"))
		return usage_error(cli, "the report needs no command: prof-report FILE...");
	return !meant ||
	       usage_error(cli, "'%s' is no command and no file; did you mean '%s'?", word, meant);
}

/* Only the first operand can be a command. */
static bool take_operand(struct cli *cli, const char *word, given_option_vec *given)
{
	struct arguments *arguments = &cli->arguments;
	const bool is_first = arguments->command == &report_command && !arguments->operands.count;

	if (word[0] == '@')
		return take_option_file(cli, word + 1, given);
	if (is_first && command_named(word)) {
		arguments->command = command_named(word);
		return true;
	}
	*vec_push(cli->pool, &arguments->operands) = word;
	return !is_first || check_is_no_misspelt_command(cli, word);
}

/* Says why getopt refused a word. It has left the option's code in optopt, or 0 if it has none. */
static bool reject_word(struct cli *cli, int code, const char *word)
{
	if (code == CODE_MISSING_VALUE)
		return usage_error(cli, "option '%s' needs a value", word);
	if (optopt >= FIRST_LONG_CODE)
		return usage_error(cli, "option '--%s' takes no value", spec_for(optopt)->name);
	if (optopt)
		return usage_error(cli, "unknown option '-%c'", optopt);
	return reject_unknown_option(cli, word);
}

static bool check_applies(struct cli *cli, const struct given_option *option)
{
	const struct command *command = cli->arguments.command;

	if (option->spec->group == OPTIONS_COMMON || command->options & option->spec->group)
		return true;
	return refuse(&cli->log, PROBLEM_USAGE, option->place, "--%s does not apply to %s",
		      option->spec->name, or_fallback(command->word, "the report"));
}

/* A file must hold what its name says, unless --format says otherwise. */
static bool take_format_from_output(struct cli *cli)
{
	struct arguments *arguments = &cli->arguments;
	const struct command *command = arguments->command;
	const struct output_format *named = format_for_file(arguments->output);

	arguments->format = &text_format;
	/* These write a container, its bytes or a folder, which may have any name. */
	if (command->options & (OPTIONS_EDITING | OPTIONS_RECORD))
		return true;
	if (span_ends_in_any_case(span_of(arguments->output), ".gz"))
		return usage_error(cli, "-o does not compress; pipe the output to gzip instead");
	if (named != &text_format && !(command->options & OPTIONS_TABLES))
		return usage_error(cli, "%s writes only text, and '%s' is a name for %s",
				   command->word, arguments->output, named->name);
	arguments->format = named;
	return true;
}

bool parse_arguments(struct cli *cli, int count, char **words)
{
	const struct option *options = long_options(cli->pool);
	given_option_vec given = { 0 };

	cli->arguments = (struct arguments){
		.command = &report_command,
		.context = DEFAULT_CONTEXT_LINES,
		.record.runs = 1,
	};
	for (;;) {
		const int code = getopt_long(count, words, short_options, options, NULL);

		if (code == CODE_END)
			break;
		if (code == CODE_OPERAND) {
			if (!take_operand(cli, optarg, &given))
				return false;
			if (cli->arguments.command->takes_command && cli->arguments.operands.count)
				break;
			continue;
		}

		const struct option_spec *spec = spec_for(code);

		if (!spec)
			return reject_word(cli, code, words[optind - 1]);
		if (!spec->take(cli, spec, optarg))
			return false;
		*vec_push(cli->pool, &given) = (struct given_option){ spec, NOWHERE };
	}
	/* What follows "--" is an operand, whatever it looks like. */
	for (int i = optind; i < count; i++)
		*vec_push(cli->pool, &cli->arguments.operands) = words[i];
	if (cli->arguments.help || cli->arguments.command == &help_command)
		return true;
	vec_each(option, &given)
		if (!check_applies(cli, option))
			return false;
	return cli->arguments.format || take_format_from_output(cli);
}
