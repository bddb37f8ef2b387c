#include <locale.h>
#include <signal.h>

#include "commands/command.h"
#include "messages.h"
#include "options.h"

struct invocation {
	struct cli cli;
	int count;
	char **words;
	enum status status;
};

static enum status dispatch(struct cli *cli)
{
	if (cli->arguments.help || cli->arguments.version)
		return run_help(cli);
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
		{ .pool = pool, .log.pool = pool }, count, words, STATUS_UNUSABLE
	};

	/* Output is UTF-8 with decimal points whatever the user's locale; this is for column
	 * widths. */
	setlocale(LC_CTYPE, "C.UTF-8");
	/* A file size limit is a failed write like any other. */
	signal(SIGXFSZ, SIG_IGN);
	if (!pool || !pool_try(pool, run, &invocation)) {
		fputs("prof-report: error: out of memory [out-of-memory]\n  " OUT_OF_MEMORY_REMEDY
		      "\n",
		      stderr);
		invocation.status = STATUS_UNUSABLE;
	}
	pool_free(pool);
	return (int)invocation.status;
}
