#include <time.h>
#include <unistd.h>

#include "cli.h"
#include "input/input.h"
#include "source/source.h"

struct progress {
	double next_time;
	bool shown;
};

static double seconds_now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* A reader's thread calls this, so it must not touch the program's pool. */
static void show_progress(void *context, uint64_t done, uint64_t size)
{
	const double interval = 0.1;
	struct progress *progress = context;

	if (seconds_now() < progress->next_time)
		return;
	progress->next_time = seconds_now() + interval;
	progress->shown = true;
	if (size)
		fprintf(stderr, "\r\033[KReading: %.0f%% of %.0f MB",
			100 * (double)done / (double)size, (double)size / 1e6);
	else
		fprintf(stderr, "\r\033[KReading: %.0f MB", (double)done / 1e6);
}

static void free_profile(void *profile)
{
	prof_free(profile);
}

struct prof_profile *open_profile(struct cli *cli, const string_vec *files, enum detail detail)
{
	struct prof_profile *profile =
		pool_defer(cli->pool, free_profile, pool_require(cli->pool, prof_new()));

	/* A failure here fails the load, which reports it. */
	profile->options.detail = detail;
	vec_each(setting, &cli->arguments.profile_settings)
		prof_set_option(profile, setting->name, setting->value);
	vec_each(file, files)
		prof_add_file(profile, *file);
	return profile;
}

bool adopt_errors(struct cli *cli, const struct prof_profile *profile)
{
	const struct prof_diagnostic *diagnostic;

	for (size_t i = 0; (diagnostic = prof_get_diagnostic(profile, i)); i++)
		if (diagnostic->severity == PROF_ERROR)
			log_copy(&cli->log, diagnostic);
	return false;
}

void protect_inputs(struct cli *cli, const struct prof_profile *profile)
{
	struct stat status;

	/* An earlier report in a run's folder is no input, and may be saved over. */
	vec_each(input, &profile->inputs)
		if ((*input)->kind != INPUT_UNKNOWN &&
		    !((*input)->kind == INPUT_SAVED_REPORT && (*input)->skipped))
			*vec_push(cli->pool, &cli->inputs) = (*input)->status;
	vec_each(file, &profile->source_files)
		if ((*file)->origin == ORIGIN_DISK && !stat((*file)->path.text, &status))
			*vec_push(cli->pool, &cli->inputs) = status;
}

struct prof_profile *load_files(struct cli *cli, const string_vec *files, enum detail detail)
{
	const double patience = 0.5;
	struct progress progress = { seconds_now() + patience, false };

	if (!files->count) {
		usage_error(
			cli,
			"name the files of a profile, such as: prof-report app.aocx profile.mon");
		return NULL;
	}

	struct prof_profile *profile = open_profile(cli, files, detail);

	if (isatty(STDERR_FILENO)) {
		profile->log.progress = show_progress;
		profile->log.progress_context = &progress;
	}

	const bool loaded = prof_load(profile);

	profile->log.progress = NULL;
	profile->log.progress_context = NULL;
	if (progress.shown)
		fputs("\r\033[K", stderr);
	protect_inputs(cli, profile);
	if (!loaded) {
		adopt_errors(cli, profile);
		return NULL;
	}
	/* From here on the program works on the profile directly, under its own guard. */
	pool_share_guard(profile->pool, cli->pool);
	return profile;
}
