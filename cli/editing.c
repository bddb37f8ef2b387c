/* Opening a container, and saving a changed copy of it without harming any input. */
#include "editing.h"

#include "output.h"
#include "phrases.h"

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
	if (!arguments->output && !arguments->in_place)
		return usage_error(cli, "say where the result goes, with -o OUT or --in-place");
	return true;
}

/* Lets output replace this input. */
static void unprotect(struct cli *cli, const struct stat *status)
{
	vec_each(input, &cli->inputs)
		if (is_same_inode(input, status))
			*input = (struct stat){ 0 };
}

bool save_container(struct cli *cli, const struct container *container, const char *section,
		    struct span bytes)
{
	const char *path = or_fallback(cli->arguments.output, container->name);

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

	if (failure)
		return output_refuse(cli, output, failure);
	return output_close(cli, output);
}
