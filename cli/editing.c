#include "editing.h"

#include "input/identify.h"
#include "output.h"

const struct elf_file *open_container(struct cli *cli, const char *path)
{
	struct input *input = input_from_path(&cli->log, path);

	if (!input_peek(input))
		return NULL;
	*vec_push(cli->pool, &cli->inputs) = input->status;
	if (is_elf(input->head))
		return elf_file_open(cli->pool, input);
	if (identify(input))
		log_error(&cli->log, PROBLEM_UNKNOWN_FILE, at_file(input->name),
			  "is not a container: it has no ELF header");
	return NULL;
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

bool save_container(struct cli *cli, const struct elf_file *original, struct section_content change)
{
	const struct input *input = original->input;
	const char *path = cli->arguments.output ? cli->arguments.output : input->name;

	if (original->header.e_type != ET_NONE || original->header.e_phnum)
		return refuse(&cli->log, PROBLEM_UNKNOWN_FILE, at_file(input->name),
			      "is a program, not a container, and editing would break it");
	if (!cli->arguments.output &&
	    (input->given_fd >= 0 || !S_ISREG(input->status.st_mode) || input->gzipped))
		return usage_error(cli, "--in-place needs a file that is not gzipped; use -o OUT");
	if (cli->arguments.in_place)
		unprotect(cli, &input->status);

	struct output *output = output_open(cli, path);
	const char *failure =
		output ? container_write(cli->pool, fileno(output->file), original, &change, 1)
		       : NULL;

	return output &&
	       (failure ? output_refuse(cli, output, failure) : output_close(cli, output));
}
