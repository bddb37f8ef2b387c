/* prof-report sections: lists, prints and sets the sections of an ELF container. */
#include <inttypes.h>
#include <unistd.h>

#include "base/bounds.h"
#include "commands/command.h"
#include "editing.h"
#include "formats/formats.h"
#include "layout/page.h"

/* The operands are VERB FILE [NAME [DATA]]. */
enum operand {
	OPERAND_VERB,
	OPERAND_FILE,
	OPERAND_NAME,
	OPERAND_DATA
};

static const char *operand(const struct cli *cli, enum operand which)
{
	return cli->arguments.operands.items[which];
}

static bool list_sections(struct cli *cli, const struct container *file)
{
	struct page page = { .pool = cli->pool };
	struct grid *grid = grid_new(cli->pool, FIT_OVERFLOW);

	grid_add_column(grid, "Section", ALIGN_LEFT);
	grid_add_column(grid, "Bytes", ALIGN_RIGHT);
	grid_add_column(grid, "Offset", ALIGN_RIGHT);
	vec_each(section, &file->sections) {
		grid_start_row(grid);
		if (*section->name)
			grid_add(grid, clean_string(cli->pool, section->name));
		else
			grid_add(grid, "(no name)");
		grid_add(grid, pool_printf(cli->pool, "%" PRIu64, section->size));
		grid_add(grid, pool_printf(cli->pool, "%" PRIu64, section->offset));
	}
	page_grid(&page, grid);
	return save_text_page(cli, &page);
}

static void print_clean_lines(struct pool *pool, FILE *file, struct span bytes)
{
	struct span line;

	while (span_next_line(&bytes, &line))
		fprintf(file, "%s\n", clean_span(pool, line));
}

static bool print_section(struct cli *cli, const struct container *file)
{
	const char *name = operand(cli, OPERAND_NAME);
	const struct section *section = container_find(file, name);

	if (!section)
		return refuse(&cli->log, PROBLEM_NO_SECTION, at_file(file->name),
			      "has no section '%s'", name);

	struct output *output = output_open(cli, cli->arguments.output);
	const struct span bytes = container_section_bytes(file, section);

	if (!output)
		return false;
	/* A file or a pipe gets the very bytes. A terminal must not be steered by them. */
	if (isatty(fileno(output->file)))
		print_clean_lines(cli->pool, output->file, bytes);
	else
		fwrite(bytes.at, 1, bytes.size, output->file);
	return output_close(cli, output);
}

static bool read_to_end(FILE *file, struct text *data)
{
	while (!feof(file) && !ferror(file) && data->size <= MAX_UNPACKED_BYTES)
		data->size += fread(text_reserve(data, MIB), 1, MIB, file);
	return feof(file);
}

/* The bytes as they are: gzipped data is to be stored gzipped. */
static bool read_data(struct cli *cli, const char *path, struct text *data)
{
	FILE *file = same_text(path, "-") ? stdin : fopen(path, "re");
	const bool is_whole = file && read_to_end(file, data);

	if (file && file != stdin)
		fclose(file);
	if (!is_whole)
		return refuse(&cli->log, PROBLEM_CANNOT_READ, at_file(path),
			      "cannot be read whole: DATA names a file of up to 1 GiB that holds "
			      "the section's new bytes");
	return true;
}

static bool set_section(struct cli *cli, const struct container *file)
{
	const char *name = operand(cli, OPERAND_NAME);
	const struct section *old = container_find(file, name);
	struct text data = { .pool = cli->pool };

	if (old && old->holds_section_names)
		return usage_error(cli, "%s holds the names of the sections, and cannot be set",
				   name);
	if (!check_destination(cli) || !read_data(cli, operand(cli, OPERAND_DATA), &data))
		return false;
	if (!save_container(cli, file, name, text_span(&data)))
		return false;
	printf("%s section %s (%zu bytes).\n", old ? "Replaced" : "Added the new",
	       clean_string(cli->pool, name), data.size);
	return true;
}

static const struct verb {
	const char *word;
	size_t operand_count; /* the verb itself among them */
	bool (*run)(struct cli *cli, const struct container *file);
} verbs[] = {
	{ .word = "list", .operand_count = 2, .run = list_sections },
	{ .word = "print", .operand_count = 3, .run = print_section },
	{ .word = "set", .operand_count = 4, .run = set_section },
};

/* NULL unless the operands are a verb and just what it takes. */
static const struct verb *chosen_verb(const struct cli *cli)
{
	array_each(verb, verbs)
		if (cli->arguments.operands.count == verb->operand_count &&
		    same_text(operand(cli, OPERAND_VERB), verb->word))
			return verb;
	return NULL;
}

static enum status run_sections(struct cli *cli)
{
	const struct verb *verb = chosen_verb(cli);

	if (!verb) {
		usage_error(cli, "sections takes 'list FILE', 'print FILE NAME' or "
				 "'set FILE NAME DATA -o OUT'");
		return STATUS_UNUSABLE;
	}

	const struct container *file = container_open(&cli->log, operand(cli, OPERAND_FILE));

	if (!file || !verb->run(cli, file))
		return STATUS_UNUSABLE;
	return STATUS_DONE;
}

const struct command sections_command = {
	.word = "sections",
	.usage = "sections list FILE\n"
		 "sections print FILE NAME\n"
		 "sections set FILE NAME DATA -o OUT",
	.brief_usage = "sections ...",
	.summary = "list, print or set an .aocx's sections",
	.about =
		"Lists, prints or replaces the sections of an Intel .aocx, .aoco or .source file.\n"
		"DATA is the file with the new content, or - for standard input.",
	.example = "sections print app.aocx .acl.profiler.xml",
	.options = OPTIONS_EDITING,
	.run = run_sections,
};
