/* Opening and loading profiles, with progress on a terminal. */
#include "loading.h"

#include <time.h>
#include <unistd.h>

#include "messages.h"
#include "table_choice.h"

#define SECONDS_BEFORE_PROGRESS 0.5
#define SECONDS_BETWEEN_UPDATES 0.1
#define BYTES_PER_MB 1e6
/* Takes a terminal's cursor to the start of its line, and erases that. */
#define ERASE_LINE "\r\033[K"

struct progress {
	double next_time; /* before which nothing is shown, in seconds */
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
	struct progress *progress = context;

	if (seconds_now() < progress->next_time)
		return;
	progress->next_time = seconds_now() + SECONDS_BETWEEN_UPDATES;
	progress->shown = true;
	if (size)
		fprintf(stderr, ERASE_LINE "Reading: %.0f%% of %.0f MB",
			100 * (double)done / (double)size, (double)size / BYTES_PER_MB);
	else
		fprintf(stderr, ERASE_LINE "Reading: %.0f MB", (double)done / BYTES_PER_MB);
}

static void free_profile(void *profile)
{
	prof_free(profile);
}

struct prof_profile *new_profile(struct pool *pool)
{
	return pool_defer(pool, free_profile, pool_require(pool, prof_new()));
}

static void free_diff(void *diff)
{
	prof_diff_free(diff);
}

struct prof_diff *new_diff(struct pool *pool)
{
	return pool_defer(pool, free_diff, pool_require(pool, prof_diff_new()));
}

static bool names_table_of_compiler(const char *measure)
{
	struct span rest = span_of(measure);
	const struct table_descriptor *table = catalog_find(table_catalog(), span_cut(&rest, '.'));

	return table && table->is_of_compiler;
}

/* Whether a table, a budget, a rule or a metric is of the compiler's report. */
static bool asks_for_compiled(const struct arguments *arguments)
{
	bool asks = false;

	vec_each(table, &arguments->tables)
		asks = asks || (*table)->is_of_compiler;
	vec_each(budget, &arguments->budgets)
		asks = asks || budget->measure.table->is_of_compiler;
	vec_each(setting, &arguments->comparison_settings)
		asks = asks || names_table_of_compiler(setting->value);
	return asks;
}

struct prof_profile *open_profile(const struct cli *cli, struct pool *pool, const string_vec *files)
{
	struct prof_profile *profile = new_profile(pool);

	/* A failure here fails the load, which reports it. */
	vec_each(setting, &cli->arguments.profile_settings)
		prof_set_option(profile, setting->name, setting->value);
	if (asks_for_compiled(&cli->arguments))
		prof_set_option(profile, "compiler-report", "yes");
	vec_each(file, files)
		prof_add_file(profile, *file);
	return profile;
}

const struct inventory *inventory_of(struct pool *pool, struct prof_profile *profile)
{
	const struct inventory *inventory = profile_inventory(profile);

	if (!inventory)
		pool_out_of_memory(pool);
	return inventory;
}

bool load_with_progress(struct prof_profile *profile)
{
	struct progress progress = { .next_time = seconds_now() + SECONDS_BEFORE_PROGRESS };

	if (isatty(STDERR_FILENO))
		profile_show_progress(profile, show_progress, &progress);

	const bool loaded = prof_load(profile);

	profile_show_progress(profile, NULL, NULL);
	if (progress.shown)
		fputs(ERASE_LINE, stderr);
	return loaded;
}

struct prof_profile *load_files_into(struct cli *cli, struct pool *pool, const string_vec *files,
				     enum detail detail)
{
	if (!files->count) {
		usage_error(
			cli,
			"name the files of a profile, such as: prof-report app.aocx profile.mon");
		return NULL;
	}

	struct prof_profile *profile = open_profile(cli, pool, files);

	profile_keep_detail(profile, detail);
	profile_keep_earliest(profile, earliest_launches_needed(&cli->arguments));
	if (!load_with_progress(profile)) {
		adopt_errors(cli, profile);
		return NULL;
	}
	return profile;
}

const struct prof_table *table_or_empty(struct pool *pool, struct prof_profile *profile,
					const char *name)
{
	const struct table_descriptor *descriptor = catalog_find(table_catalog(), span_of(name));

	if (!profile_has_table(profile, descriptor))
		return table_new(pool, descriptor);

	const struct prof_table *table = prof_get_table(profile, name);

	if (!table)
		pool_out_of_memory(pool);
	return table;
}

const struct prof_table *table_for_people(struct pool *pool, struct prof_profile *profile,
					  const char *name)
{
	const struct renames names = profile_short_names(pool, profile);

	return renamed_table(pool, &names, table_or_empty(pool, profile, name));
}
