/* Saving a changed copy of a container, beside it or in its place. */
#include "editing.h"

#include "output.h"
#include "phrases.h"

bool check_destination(struct cli *cli)
{
	const struct arguments *arguments = &cli->arguments;

	if (same_text(arguments->output, "-"))
		return usage_error(cli, "a container cannot be written to standard output");
	if (!arguments->output && !arguments->in_place)
		return usage_error(cli, "say where the result goes, with -o OUT or --in-place");
	return true;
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

	struct output *output = output_open(cli, path);

	if (!output)
		return false;
	output->is_edit_in_place = cli->arguments.in_place && names_file(path, &container->status);

	const char *failure =
		container_write_changed(container, fileno(output->file), section, bytes);

	if (failure)
		return output_refuse(cli, output, failure);
	return output_close(cli, output);
}
