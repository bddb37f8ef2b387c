/* Finding the files of compilers' reports, in the few places where compilers put them. */
#include <glob.h>

#include "load/steps.h"

static void free_glob(void *found)
{
	globfree(found);
}

/* The paths in the folder that match the pattern. They live in the pool. */
static const glob_t *paths_like(struct pool *pool, const char *folder, const char *pattern)
{
	glob_t *found = pool_defer(pool, free_glob, pool_make(pool, glob_t));
	struct text whole = { .pool = pool };

	for (const char *at = folder; *at; at++)
		text_printf(&whole, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
	text_printf(&whole, "%s%s", span_ends(span_of(folder), "/") ? "" : "/", pattern);
	if (glob(whole.at, 0, NULL, found) == GLOB_NOSPACE)
		pool_out_of_memory(pool);
	return found;
}

/* Its place says what it is, so no probe is asked, and one that is damaged is not overlooked. */
static void add_report_file(struct profile *profile, const struct format *format, const char *path)
{
	struct profile_file *file = pool_make(profile->pool, struct profile_file);
	struct stat status;

	if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
		return;
	*file = (struct profile_file){
		.input = input_from_path(&profile->log, path),
		.format = format,
		.kind = format->name,
		.status = FILE_IN_USE,
	};
	*vec_push(profile->pool, &profile->files) = file;
}

static void add_reports_below(struct profile *profile, const struct format *format,
			      const char *folder)
{
	SCRATCH_POOL(scratch, profile->pool);
	const size_t count_before = profile->files.count;

	for (const char *const *place = format->report_folders; place && *place; place++) {
		const glob_t *found =
			paths_like(scratch, folder, pool_printf(scratch, "%s/*", *place));

		for (size_t i = 0; i < found->gl_pathc; i++) {
			struct span name = span_of(basename(found->gl_pathv[i]));

			span_drop(&name, ".gz");
			if (format->is_report_part(name))
				add_report_file(profile, format, found->gl_pathv[i]);
		}
	}
	for (const char *const *place = format->unread_reports;
	     place && *place && profile->files.count == count_before; place++) {
		const glob_t *found = paths_like(scratch, folder, *place);

		if (found->gl_pathc)
			add_report_file(profile, format, found->gl_pathv[0]);
	}
}

void add_report_files(struct profile *profile)
{
	const size_t first = profile->files.count;

	vec_each(folder, &profile->folders)
		vec_each(format, &all_formats)
			add_reports_below(profile, *format, *folder);
	drop_repeated_files(profile, first);
}
