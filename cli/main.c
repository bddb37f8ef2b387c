/* The prof-report program: parses the command line, runs one command, and prints its errors. */
#include <signal.h>

#include "command_line.h"
#include "commands/command.h"
#include "messages.h"

/* What main() passes to run() through pool_try(), and gets back. */
struct invocation {
	struct cli cli;
	int count;
	char **words;
	enum status status;
};

static enum status dispatch(struct cli *cli)
{
	if (cli->arguments.help || cli->arguments.version)
		return help_command.run(cli);
	return cli->arguments.command->run(cli);
}

static void run(void *context)
{
	struct invocation *invocation = context;
	struct cli *cli = &invocation->cli;

	if (parse_arguments(cli, invocation->count, invocation->words))
		invocation->status = dispatch(cli);
	vec_each(entry, &cli->log.entries)
		print_diagnostic(cli->pool, *entry);
}

int main(int count, char **words)
{
	struct pool *pool = pool_new();
	struct invocation invocation = {
		.cli = { .pool = pool, .log.pool = pool },
		.count = count,
		.words = words,
		.status = STATUS_UNUSABLE,
	};

	/* A file size limit is a failed write like any other. */
	signal(SIGXFSZ, SIG_IGN);
	if (!pool || !pool_try(pool, run, &invocation)) {
		fputs("prof-report: error: out of memory [out-of-memory]\n", stderr);
		fputs("  " OUT_OF_MEMORY_REMEDY "\n", stderr);
		invocation.status = STATUS_UNUSABLE;
	}
	pool_free(pool);
	return (int)invocation.status;
}
