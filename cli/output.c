/*
 * A regular file is written under a temporary name in its folder, and renamed once it is complete.
 * Anything else is written directly.
 */
#include "output.h"

#include <errno.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "overwrite.h"
#include "phrases.h"
#include "temporary.h"

/* The bounds on the width of text, in columns. */
enum {
	WIDEST = 100,
	NARROWEST = 40
};

bool output_refuse(struct cli *cli, const struct output *output, const char *cause)
{
	return refuse(&cli->log, PROBLEM_CANNOT_WRITE, at_file(output->name),
		      "cannot be written: %s", cause);
}

static void discard(void *resource)
{
	struct output *output = resource;

	if (output->file && output->file != stdout)
		fclose(output->file);
	if (output->temporary) {
		unlink(output->temporary);
		temporary_forget();
	}
}

/* What $COLUMNS says, or else the terminal. */
static uint64_t available_width(FILE *file)
{
	struct winsize window;
	uint64_t width = WIDEST;

	if (span_to_u64(span_of(getenv("COLUMNS")), &width))
		return width;
	if (ioctl(fileno(file), TIOCGWINSZ, &window) == 0 && window.ws_col)
		return window.ws_col;
	return width;
}

static size_t width_of(FILE *file)
{
	const uint64_t available = available_width(file);

	return (size_t)MAX(NARROWEST, MIN(available, WIDEST));
}

static bool wants_color(enum color choice, FILE *file)
{
	if (choice != COLOR_AUTO)
		return choice == COLOR_ALWAYS;
	return isatty(fileno(file)) && !span_of(getenv("NO_COLOR")).size &&
	       !same_text(getenv("TERM"), "dumb");
}

static bool is_standard_output(const struct stat *status)
{
	struct stat standard;

	return fstat(STDOUT_FILENO, &standard) == 0 && is_same_inode(&standard, status);
}

static mode_t mode_of_new_file(void)
{
	/* The mask can be read only by setting it. */
	const mode_t mask = umask(0);

	umask(mask);
	return DEFFILEMODE & ~mask;
}

/* Its name starts with a dot, so that what a kill leaves behind is never read as an input. */
static FILE *open_temporary(struct cli *cli, struct output *output, mode_t mode)
{
	const char *real_path = pool_defer(cli->pool, free, realpath(output->name, NULL));

	output->target = or_fallback(real_path, output->name);

	const struct span folder = span_between(output->target, basename(output->target));
	char *name = pool_printf(cli->pool, "%.*s.prof-report-XXXXXX", (int)folder.size, folder.at);
	const int fd = temporary_create(name);

	if (fd < 0)
		return NULL;
	output->temporary = name;
	fchmod(fd, mode);
	return fdopen(fd, "w+");
}

/* A rename would replace such a file all the same. Root may write any, but is held to its mode. */
static bool is_read_only(const char *path, const struct stat *status)
{
	const mode_t anyone_writes = S_IWUSR | S_IWGRP | S_IWOTH;

	return !(status->st_mode & anyone_writes) || (access(path, W_OK) != 0 && errno == EACCES);
}

static bool open_file(struct cli *cli, struct output *output)
{
	struct stat status;
	const bool exists = stat(output->name, &status) == 0;

	if (exists && S_ISREG(status.st_mode) && !is_standard_output(&status) &&
	    is_read_only(output->name, &status))
		return output_refuse(cli, output, "it is read-only");
	if (!exists)
		output->file = open_temporary(cli, output, mode_of_new_file());
	else if (is_standard_output(&status))
		output->file = stdout;
	else if (S_ISREG(status.st_mode))
		output->file = open_temporary(cli, output, status.st_mode & ACCESSPERMS);
	else
		output->file = fopen(output->name, "we");
	if (!output->file)
		return output_refuse(cli, output, strerror(errno));
	return true;
}

struct output *output_open(struct cli *cli, const char *path)
{
	struct output *output = pool_make(cli->pool, struct output);
	bool opened = true;

	if (!path || same_text(path, "-")) {
		output->name = "standard output";
		output->file = stdout;
	} else {
		output->name = path;
		opened = open_file(cli, output);
	}
	/* Also after a failure, which may have left a temporary file. */
	pool_defer(cli->pool, discard, output);
	if (!opened)
		return NULL;
	output->width = width_of(output->file);
	output->color = wants_color(cli->arguments.color, output->file);
	return output;
}

bool output_close(struct cli *cli, struct output *output)
{
	if (fflush(output->file) || ferror(output->file)) {
		/* Whoever closed the pipe has read all that they wanted. */
		if (errno == EPIPE)
			return true;
		return output_refuse(cli, output, strerror(errno));
	}
	if (!output->temporary)
		return true;
	if (!output->is_edit_in_place && !check_may_replace(cli, output->name, output->file))
		return false;
	if (fsync(fileno(output->file)) || rename(output->temporary, output->target))
		return output_refuse(cli, output, strerror(errno));
	output->temporary = NULL;
	temporary_forget();
	return true;
}

static bool stat_folder_of(struct pool *pool, const char *path, struct stat *status)
{
	return stat(pool_printf(pool, "%.*s.", (int)(basename(path) - path), path), status) == 0;
}

bool outputs_are_one_file(struct pool *pool, const char *a, const char *b)
{
	struct stat of_a, of_b;

	if (!a || !b)
		return false;
	if (stat(a, &of_a) == 0 && stat(b, &of_b) == 0)
		return S_ISREG(of_a.st_mode) && is_same_inode(&of_a, &of_b);
	return same_text(basename(a), basename(b)) && stat_folder_of(pool, a, &of_a) &&
	       stat_folder_of(pool, b, &of_b) && is_same_inode(&of_a, &of_b);
}
