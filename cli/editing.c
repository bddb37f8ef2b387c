#include "editing.h"

#include "output.h"

const struct container *open_container(struct cli *cli, const char *path)
{
	const struct container *container = container_open(&cli->log, path);

	if (container)
		*vec_push(cli->pool, &cli->inputs) = container->status;
	return container;
}

bool check_destination(struct cli *cli)
{
	const struct arguments *arguments = &cli->arguments;

	if (same_text(arguments->output, "-"))
		return usage_error(cli, "a container cannot be written to standard output");
	return arguments->output || arguments->in_place ||
	       usage_error(cli, "say where the result goes, with -o OUT or --in-place");
}

static void unprotect(struct cli *cli, const struct stat *status)
{
	vec_each(input, &cli->inputs)
		if (input->st_dev == status->st_dev && input->st_ino == status->st_ino)
			*input = (struct stat){ 0 };
}

bool save_container(struct cli *cli, const struct container *container, const char *section,
		    struct span bytes)
{
	const char *path = cli->arguments.output ? cli->arguments.output : container->name;

	if (container->is_program)
		return refuse(&cli->log, PROBLEM_UNKNOWN_FILE, at_file(container->name),
			      "is a program, not a container, and editing would break it");
	if (!cli->arguments.output && !container->is_plain_file)
		return usage_error(cli, "--in-place needs a file that is not gzipped; use -o OUT");
	if (cli->arguments.in_place)
		unprotect(cli, &container->status);

	struct output *output = output_open(cli, path);

	if (!output)
		return false;

	const char *failure =
		container_write_changed(container, fileno(output->file), section, bytes);

	return failure ? output_refuse(cli, output, failure) : output_close(cli, output);
}
