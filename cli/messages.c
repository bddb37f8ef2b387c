#include <inttypes.h>

#include "cli.h"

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
		diagnostic_line(pool, diagnostic), diagnostic->remedy);
}

bool print_warnings(struct cli *cli, const struct log *log, bool with_notes)
{
	vec_each(entry, &log->entries)
		if ((*entry)->severity == PROF_WARNING ||
		    ((*entry)->severity == PROF_NOTE && with_notes))
			print_diagnostic(cli->pool, *entry);
	return !cli->arguments.strict || !log_count(log, PROF_WARNING) ||
	       refuse(&cli->log, PROBLEM_STRICT, NOWHERE, "--strict makes a warning an error");
}
