/* Copying diagnostics out of the library, and printing them to standard error. */
#include "messages.h"

#include <inttypes.h>

#include "formats/formats.h"
#include "formats/terminal.h"

static struct log *new_log(struct pool *pool)
{
	struct log *log = pool_make(pool, struct log);

	log->pool = pool;
	return log;
}

static void add_with_short_names(struct log *log, const struct renames *names,
				 const struct prof_diagnostic *diagnostic)
{
	struct prof_diagnostic *copy = log_copy(log, diagnostic);

	copy->cause = renamed_text(log->pool, names, copy->cause);
}

struct log *profile_messages(struct pool *pool, const struct prof_profile *profile)
{
	struct log *log = new_log(pool);

	if (!prof_get_diagnostic(profile, 0))
		return log;

	SCRATCH_POOL(scratch, pool);
	const struct renames names = profile_short_names(scratch, profile);

	for (size_t i = 0; prof_get_diagnostic(profile, i); i++)
		add_with_short_names(log, &names, prof_get_diagnostic(profile, i));
	return log;
}

const struct log *diff_messages(struct pool *pool, const struct prof_diff *diff,
				const struct renames *names)
{
	struct log *log = new_log(pool);

	for (size_t i = 0; prof_diff_get_diagnostic(diff, i); i++)
		add_with_short_names(log, names, prof_diff_get_diagnostic(diff, i));
	return log;
}

bool adopt_errors_of(struct cli *cli, const struct log *log)
{
	vec_each(entry, &log->entries)
		if ((*entry)->severity == PROF_ERROR)
			log_copy(&cli->log, *entry);
	return false;
}

bool adopt_errors(struct cli *cli, const struct prof_profile *profile)
{
	return adopt_errors_of(cli, profile_messages(cli->pool, profile));
}

bool adopt_diff_errors(struct cli *cli, const struct prof_diff *diff, const struct renames *names)
{
	return adopt_errors_of(cli, diff_messages(cli->pool, diff, names));
}

const char *diagnostic_line(struct pool *pool, const struct prof_diagnostic *diagnostic)
{
	struct text line = { .pool = pool };

	if (diagnostic->file) {
		text_append(&line, span_of(diagnostic->file));
		if (diagnostic->line)
			text_printf(&line, ":%" PRIu64, diagnostic->line);
		if (diagnostic->offset >= 0)
			text_printf(&line, ", offset %" PRId64, diagnostic->offset);
		text_printf(&line, ": ");
	}
	text_printf(&line, "%s [%s]", diagnostic->cause, diagnostic->code);
	return line.at;
}

void print_diagnostic(struct pool *pool, const struct prof_diagnostic *diagnostic)
{
	fprintf(stderr, "prof-report: %s: %s\n  %s\n", severity_name(diagnostic->severity),
		diagnostic_line(pool, diagnostic), inert_string(pool, diagnostic->remedy));
}

bool print_messages(struct cli *cli, const struct log *log, enum printed_messages which)
{
	vec_each(entry, &log->entries) {
		const enum prof_severity severity = (*entry)->severity;

		if (severity == PROF_WARNING ||
		    (severity == PROF_NOTE && which == WARNINGS_AND_NOTES))
			print_diagnostic(cli->pool, *entry);
	}
	if (cli->arguments.strict && log_count(log, PROF_WARNING))
		return refuse(&cli->log, PROBLEM_STRICT, NOWHERE,
			      "--strict makes a warning an error");
	return true;
}

bool print_messages_beside_output(struct cli *cli, const struct log *log)
{
	if (cli->arguments.format->holds_notes)
		return print_messages(cli, log, WARNINGS_ONLY);
	return print_messages(cli, log, WARNINGS_AND_NOTES);
}
