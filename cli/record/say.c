/* A recording can take hours, so its messages cannot wait for its end. */
#include "record/say.h"

#include <errno.h>

#include "messages.h"

void say_diagnostics(struct cli *cli)
{
	vec_each(entry, &cli->log.entries)
		print_diagnostic(cli->pool, *entry);
	cli->log.entries.count = 0;
}

void say(struct cli *cli, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);

	const char *line = pool_vprintf(cli->pool, format, arguments);

	va_end(arguments);
	say_diagnostics(cli);
	fprintf(stderr, "prof-report: %s\n", clean_string(cli->pool, line));
}

bool refuse_file(struct cli *cli, const char *path, const char *done)
{
	return refuse(&cli->log, PROBLEM_CANNOT_WRITE, at_file(path), "cannot be %s: %s", done,
		      strerror(errno));
}
