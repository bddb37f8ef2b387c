#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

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
	if (output->temporary)
		unlink(output->temporary);
}

static size_t width_of(FILE *file)
{
	struct winsize window;
	uint64_t width = WIDEST;

	if (!span_to_u64(span_of(getenv("COLUMNS")), &width) &&
	    !ioctl(fileno(file), TIOCGWINSZ, &window) && window.ws_col)
		width = window.ws_col;
	return (size_t)MAX(NARROWEST, MIN(width, WIDEST));
}

static bool wants_color(enum color choice, FILE *file)
{
	if (choice != COLOR_AUTO)
		return choice == COLOR_ALWAYS;
	return isatty(fileno(file)) && !span_of(getenv("NO_COLOR")).size &&
	       !same_text(getenv("TERM"), "dumb");
}

static bool is_input(const struct cli *cli, const struct stat *status)
{
	vec_each(input, &cli->inputs)
		if (input->st_dev == status->st_dev && input->st_ino == status->st_ino)
			return true;
	return false;
}

static mode_t mode_of_new_file(void)
{
	const mode_t mask = umask(0);

	umask(mask);
	return 0666 & ~mask;
}

/* The name starts with a dot, so that what a kill leaves behind is never read as a profile's file.
 */
static FILE *open_temporary(struct cli *cli, struct output *output, mode_t mode)
{
	const char *real = pool_defer(cli->pool, free, realpath(output->name, NULL));

	output->target = real ? real : output->name;

	char *name = pool_printf(cli->pool, "%.*s.prof-report-XXXXXX",
				 (int)(basename(output->target) - output->target), output->target);
	const int fd = mkostemp(name, O_CLOEXEC);

	if (fd < 0)
		return NULL;
	output->temporary = name;
	fchmod(fd, mode);
	return fdopen(fd, "w");
}

static bool open_file(struct cli *cli, struct output *output)
{
	struct stat status, standard;
	const bool exists = !stat(output->name, &status);

	if (exists && S_ISREG(status.st_mode) && is_input(cli, &status))
		return refuse(&cli->log, PROBLEM_WOULD_OVERWRITE, at_file(output->name),
			      "is an input, and will not be overwritten");
	if (exists && !fstat(STDOUT_FILENO, &standard) && standard.st_dev == status.st_dev &&
	    standard.st_ino == status.st_ino)
		output->file = stdout;
	else if (exists && !S_ISREG(status.st_mode))
		output->file = fopen(output->name, "we");
	else
		output->file = open_temporary(cli, output,
					      exists ? status.st_mode & 0777 : mode_of_new_file());
	return output->file || output_refuse(cli, output, strerror(errno));
}

struct output *output_open(struct cli *cli, const char *path)
{
	struct output *output = pool_make(cli->pool, struct output);
	const bool standard = !path || same_text(path, "-");

	output->name = standard ? "standard output" : path;
	output->file = standard ? stdout : NULL;

	const bool opened = standard || open_file(cli, output);

	pool_defer(cli->pool, discard, output);
	if (!opened)
		return NULL;
	output->width = width_of(output->file);
	output->color = wants_color(cli->arguments.color, output->file);
	return output;
}

bool output_close(struct cli *cli, struct output *output)
{
	/* Whoever closed the pipe has read all that they wanted. */
	if (fflush(output->file) || ferror(output->file))
		return errno == EPIPE || output_refuse(cli, output, strerror(errno));
	if (!output->temporary)
		return true;
	if (fsync(fileno(output->file)) || rename(output->temporary, output->target))
		return output_refuse(cli, output, strerror(errno));
	output->temporary = NULL;
	return true;
}
