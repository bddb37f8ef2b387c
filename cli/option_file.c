/*
 * Reading options from a file. People copy its lines from a shell, so a value may follow "=" or a
 * space, and may be in quotes. Nothing in it is expanded.
 */
#include "option_file.h"

#include <errno.h>

#include "loading.h"
#include "messages.h"
#include "option_values.h"

enum {
	MOST_BYTES = 1024 * 1024
};

static bool read_whole(struct cli *cli, const char *path, struct span *text)
{
	char *bytes = pool_alloc(cli->pool, MOST_BYTES + 1, 1);
	FILE *file = fopen(path, "re");
	const size_t size = file ? fread(bytes, 1, MOST_BYTES + 1, file) : 0;
	const int error = !file || ferror(file) ? errno : 0;

	if (file)
		fclose(file);
	*text = span_without_bom((struct span){ bytes, size });
	if (error)
		return refuse(&cli->log, PROBLEM_CANNOT_READ, at_file(path),
			      "cannot be read as a file of options: %s", strerror(error));
	if (size > MOST_BYTES)
		return refuse(&cli->log, PROBLEM_USAGE, at_file(path),
			      "is over 1 MiB, and so is no file of options");
	if (memchr(bytes, 0, size))
		return refuse(&cli->log, PROBLEM_USAGE, at_file(path),
			      "is binary or UTF-16; save a file of options as UTF-8");
	return true;
}

/* ---- One line ---- */

static bool is_blank(char c)
{
	return c == ' ' || c == '\t';
}

/* Splits it as a shell would, up to any comment. False if a quote is not closed. */
static bool split_words(struct pool *pool, struct span line, string_vec *words)
{
	for (line = span_trim(line); line.size && !span_starts(line, "#"); line = span_trim(line)) {
		struct text word = { .pool = pool };
		const char *at = line.at;
		char quote = 0;

		for (; at < span_end(line) && (quote || !is_blank(*at)); at++)
			if (*at == quote)
				quote = 0;
			else if (!quote && (*at == '"' || *at == '\''))
				quote = *at;
			else
				text_append(&word, (struct span){ at, 1 });
		if (quote)
			return false;
		*vec_push(pool, words) = text_string(&word);
		line = span_between(at, span_end(line));
	}
	return true;
}

static const struct option_spec *spec_named(struct span name)
{
	const bool is_long = span_skip(&name, "--");

	if (!is_long && !(span_skip(&name, "-") && name.size == 1))
		return NULL;
	for (const struct option_spec *spec = option_specs; spec->name; spec++)
		if (is_long ? span_is(name, spec->name) : name.at[0] == spec->letter)
			return spec;
	return NULL;
}

/* The library would refuse these only later, when it is no longer known where they were from. */
static bool check_with_library(struct cli *cli, const struct option_spec *spec, const char *value)
{
	SCRATCH_POOL(scratch, cli->pool);
	struct log refusal = { .pool = scratch };

	if (spec->take == take_profile_setting) {
		struct prof_profile *profile = new_profile(scratch);

		return prof_set_option(profile, spec->name, value) || adopt_errors(cli, profile);
	}
	if (spec->take != take_comparison_setting)
		return true;
	if (spec->group == OPTIONS_METRIC)
		return history_set_option(history_new(&refusal), spec->name, value) ||
		       adopt_errors_of(cli, &refusal);

	struct prof_diff *diff = new_diff(scratch);

	return prof_diff_set_option(diff, spec->name, value) ||
	       adopt_diff_errors(cli, diff, &(struct renames){ 0 });
}

/* NULL, with an error, unless the words are one option that can be taken. */
static const struct option_spec *take_words(struct cli *cli, const string_vec *words)
{
	const char *first = words->items[0], *equals = strchr(first, '=');
	const struct option_spec *spec =
		spec_named(equals ? span_between(first, equals) : span_of(first));
	const bool has_value_apart = spec && spec->value_name && !equals;

	if (!spec)
		reject_unknown_option(cli, first);
	else if (equals && !spec->value_name)
		usage_error(cli, "option '--%s' takes no value", spec->name);
	else if (has_value_apart && words->count < 2)
		usage_error(cli, "option '%s' needs a value", first);
	else if (words->count > (has_value_apart ? 2 : 1))
		usage_error(cli, "a line takes one option; put a value with spaces in quotes");
	else {
		const char *value = equals ? equals + 1 : *vec_last(words);

		if (spec->take(cli, spec, value) && check_with_library(cli, spec, value))
			return spec;
	}
	return NULL;
}

static bool take_line(struct cli *cli, struct span line, struct place place,
		      given_option_vec *given)
{
	string_vec words = { 0 };

	if (!split_words(cli->pool, line, &words))
		return usage_error(cli, "a quote is not closed");
	if (!words.count)
		return true;

	const struct option_spec *spec = take_words(cli, &words);

	if (spec)
		*vec_push(cli->pool, given) = (struct given_option){ spec, place };
	return spec != NULL;
}

bool take_option_file(struct cli *cli, const char *path, given_option_vec *given)
{
	const size_t count_before = given->count;
	struct span text, line;

	*vec_push(cli->pool, &cli->arguments.option_files) = path;
	if (!read_whole(cli, path, &text))
		return false;
	for (uint64_t number = 1; span_next_line(&text, &line); number++) {
		if (take_line(cli, line, at_line(path, number), given))
			continue;
		vec_each(error, &cli->log.entries) {
			(*error)->file = clean_string(cli->pool, path);
			(*error)->line = number;
		}
		return false;
	}
	/* A file that was emptied by mistake would switch a team's rules off without a word. */
	return given->count > count_before ||
	       refuse(&cli->log, PROBLEM_USAGE, at_file(path), "has no options");
}
