#include <inttypes.h>
#include <unistd.h>

#include "base/bounds.h"
#include "commands/command.h"
#include "editing.h"
#include "formats/formats.h"
#include "layout/page.h"

static bool list_sections(struct cli *cli, const struct container *file, const char *const *words)
{
	struct page page = { .pool = cli->pool };
	struct grid *grid = grid_new(cli->pool);

	(void)words;
	grid->fit = FIT_OVERFLOW;
	grid_add_column(grid, "Section", ALIGN_LEFT);
	grid_add_column(grid, "Bytes", ALIGN_RIGHT);
	grid_add_column(grid, "Offset", ALIGN_RIGHT);
	vec_each(section, &file->sections) {
		grid_start_row(grid);
		grid_add(grid,
			 *section->name ? clean_string(cli->pool, section->name) : "(no name)");
		grid_add(grid, pool_printf(cli->pool, "%" PRIu64, section->size));
		grid_add(grid, pool_printf(cli->pool, "%" PRIu64, section->offset));
	}
	page_grid(&page, grid);
	return save_text_page(cli, &page);
}

static bool print_section(struct cli *cli, const struct container *file, const char *const *words)
{
	const struct section *section = container_find(file, words[0]);

	if (!section)
		return refuse(&cli->log, PROBLEM_NO_SECTION, at_file(file->name),
			      "has no section '%s'", words[0]);

	struct output *output = output_open(cli, cli->arguments.output);
	struct span bytes = container_section_bytes(file, section), line;

	if (!output)
		return false;
	/* A file or a pipe gets the very bytes. A terminal must not be steered by them. */
	if (!isatty(fileno(output->file)))
		fwrite(bytes.at, 1, bytes.size, output->file);
	else
		while (span_next_line(&bytes, &line))
			fprintf(output->file, "%s\n", clean_span(cli->pool, line));
	return output_close(cli, output);
}

/* The bytes as they are: gzipped data is to be stored gzipped. */
static bool read_data(struct cli *cli, const char *path, struct text *data)
{
	FILE *file = same_text(path, "-") ? stdin : fopen(path, "re");
	struct stat status;

	if (file && !fstat(fileno(file), &status))
		*vec_push(cli->pool, &cli->inputs) = status;
	while (file && !feof(file) && !ferror(file) && data->size <= MAX_UNPACKED_BYTES)
		data->size += fread(text_reserve(data, MIB), 1, MIB, file);

	const bool whole = file && feof(file);

	if (file && file != stdin)
		fclose(file);
	return whole ||
	       refuse(&cli->log, PROBLEM_CANNOT_READ, at_file(path),
		      "cannot be read whole: DATA names a file of up to 1 GiB that holds the "
		      "section's new bytes");
}

static bool set_section(struct cli *cli, const struct container *file, const char *const *words)
{
	const struct section *old = container_find(file, words[0]);
	struct text data = { .pool = cli->pool };

	if (old && old->holds_section_names)
		return usage_error(cli, "%s holds the names of the sections, and cannot be set",
				   words[0]);
	if (!check_destination(cli) || !read_data(cli, words[1], &data) ||
	    !save_container(cli, file, words[0], text_span(&data)))
		return false;
	printf("%s section %s (%zu bytes).\n", old ? "Replaced" : "Added the new",
	       clean_string(cli->pool, words[0]), data.size);
	return true;
}

static enum status run_sections(struct cli *cli)
{
	static const struct {
		const char *verb;
		size_t operands;
		bool (*run)(struct cli *cli, const struct container *file,
			    const char *const *words);
	} verbs[] = { { "list", 2, list_sections },
		      { "print", 3, print_section },
		      { "set", 4, set_section } };
	const string_vec *words = &cli->arguments.operands;

	array_each(verb, verbs) {
		if (words->count != verb->operands || !same_text(words->items[0], verb->verb))
			continue;

		const struct container *file = open_container(cli, words->items[1]);

		return file && verb->run(cli, file, words->items + 2) ? STATUS_DONE
								      : STATUS_UNUSABLE;
	}
	usage_error(cli,
		    "sections takes 'list FILE', 'print FILE NAME' or 'set FILE NAME DATA -o OUT'");
	return STATUS_UNUSABLE;
}

const struct command sections_command = {
	.word = "sections",
	.usage = "sections list FILE\n"
		 "sections print FILE NAME\n"
		 "sections set FILE NAME DATA -o OUT",
	.options = OPTIONS_EDITING,
	.run = run_sections,
};
