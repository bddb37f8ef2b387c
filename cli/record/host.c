/* Finding the command, and the programs and files that it names. */
#include "record/host.h"

#include <errno.h>
#include <paths.h>
#include <unistd.h>

#include "phrases.h"
#include "record/disk.h"

static bool is_executable(const char *path)
{
	return leads_to_file(path) && access(path, X_OK) == 0;
}

/* NULL if no folder of $PATH has it. */
static const char *search_path(struct pool *pool, const char *name)
{
	struct span rest = span_of(or_fallback(getenv("PATH"), _PATH_DEFPATH));

	while (rest.size) {
		const char *folder = span_copy(pool, span_cut(&rest, ':'));
		const char *path = path_in(pool, *folder ? folder : ".", name);

		if (is_executable(path))
			return path;
	}
	return NULL;
}

static bool find_executable(struct cli *cli, const char *word, const char **executable)
{
	const char *cause = "it is not in $PATH";

	*executable = strchr(word, '/') ? word : search_path(cli->pool, word);
	if (*executable && is_executable(*executable))
		return true;
	if (*executable)
		cause = access(word, F_OK) != 0 ? strerror(errno) : "it is no executable file";
	else if (is_executable(word))
		cause = pool_printf(cli->pool, "it is not in $PATH; write ./%s", word);
	return refuse(&cli->log, PROBLEM_CANNOT_RUN, at_file(word), "cannot be run: %s", cause);
}

string_vec host_named_files(struct pool *pool, const struct host *host)
{
	string_vec files = { 0 };

	*vec_push(pool, &files) = host->executable;
	for (size_t i = 1; i < host->command->count; i++) {
		const char *word = host->command->items[i];
		const char *equals = strchr(word, '=');

		if (leads_to_file(word))
			*vec_push(pool, &files) = word;
		else if (equals && leads_to_file(equals + 1))
			*vec_push(pool, &files) = equals + 1;
	}
	return files;
}

/* The names of the libraries that it needs are among these. Empty for a script. */
static struct span dynamic_strings(struct pool *pool, const char *program)
{
	struct log *unheard = pool_make(pool, struct log);

	unheard->pool = pool;

	const struct container *elf = container_open(unheard, program);
	const struct section *strings = elf ? container_find(elf, ".dynstr") : NULL;

	return strings ? container_section_bytes(elf, strings) : span_of("");
}

static void find_runtime(struct pool *pool, struct host *host)
{
	SCRATCH_POOL(scratch, pool);

	vec_each(program, &host->programs) {
		const struct span strings = dynamic_strings(scratch, *program);
		const bool uses_xilinx_opencl = span_find(strings, "libxilinxopencl.so");

		host->uses_xrt |= uses_xilinx_opencl || span_find(strings, "libxrt_core");
		host->uses_opencl |= uses_xilinx_opencl || span_find(strings, "libOpenCL.so");
	}
}

bool host_find(struct cli *cli, const string_vec *command, struct host *host)
{
	struct pool *pool = cli->pool;

	*host = (struct host){ .command = command };
	if (!find_executable(cli, command->items[0], &host->executable))
		return false;

	const string_vec files = host_named_files(pool, host);

	vec_each(file, &files) {
		const char *real_path = is_executable(*file) ? real_path_of(pool, *file) : NULL;

		if (real_path)
			*vec_push(pool, &host->programs) = real_path;
	}
	find_runtime(pool, host);
	return true;
}

/* For messages: a path below the working folder is shorter without that. */
static const char *shortened(struct pool *pool, const char *real_path)
{
	struct span rest = span_of(real_path);
	const char *here = real_path_of(pool, ".");

	return here && span_skip(&rest, here) && span_skip(&rest, "/") ? rest.at : real_path;
}

string_vec host_folders(struct pool *pool, const struct host *host)
{
	string_vec folders = { 0 };

	*vec_push(pool, &folders) = ".";
	vec_each(program, &host->programs) {
		const char *folder = folder_of(pool, *program);
		bool is_left_out =
			is_same_place(folder, "/usr/bin") || is_same_place(folder, "/bin");

		vec_each(earlier, &folders)
			is_left_out |= is_same_place(*earlier, folder);
		if (!is_left_out)
			*vec_push(pool, &folders) = shortened(pool, folder);
	}
	return folders;
}
