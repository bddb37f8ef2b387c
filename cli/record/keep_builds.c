/*
 * A build that was merely found is kept only if the run can be read with it and with no rival,
 * since a stale one would give wrong lines. Without a build, the recording still has the times.
 */
#include "record/keep_builds.h"

#include <errno.h>

#include "loading.h"
#include "messages.h"
#include "record/disk.h"
#include "record/say.h"

#define BUILD_FOLDER "build"

/* A run, loaded with some builds. */
struct trial {
	struct prof_profile *profile;
	bool has_loaded;
	build_file_vec used;
};

static struct trial try_builds(struct cli *cli, struct pool *pool, const string_vec *builds,
			       const char *run_folder)
{
	struct trial trial = { .profile = open_profile(cli, pool, builds) };

	prof_add_file(trial.profile, run_folder);
	trial.has_loaded =
		prof_load(trial.profile) && profile_list_build_files(trial.profile, &trial.used);
	return trial;
}

static bool uses_all(const struct trial *trial, const string_vec *builds)
{
	size_t count = 0;

	vec_each(build, builds)
		vec_each(file, &trial->used)
			count += same_text(file->path, *build);
	return trial->has_loaded && count == builds->count;
}

static string_vec those_that_fit(struct cli *cli, const string_vec *builds, const char *run_folder)
{
	string_vec fitting = { 0 };

	vec_each(build, builds) {
		SCRATCH_POOL(scratch, cli->pool);
		const string_vec alone = { .items = build, .count = 1 };
		const struct trial trial = try_builds(cli, scratch, &alone, run_folder);

		if (uses_all(&trial, &alone))
			*vec_push(cli->pool, &fitting) = *build;
	}
	return fitting;
}

/* ---- Copying ---- */

struct build_content {
	struct prof_profile *profile;
	const struct build_file *file;
	const char **failure;
};

static bool fill_with_build(FILE *file, const void *context)
{
	const struct build_content *content = context;

	*content->failure = profile_copy_build(content->profile, content->file, fileno(file));
	return !*content->failure;
}

static bool copy_file(struct cli *cli, const struct recording *recording, const char *folder,
		      struct prof_profile *profile, const struct build_file *file)
{
	struct pool *pool = cli->pool;
	const char *failure = NULL;
	const struct build_content part = { profile, file, &failure };
	struct content content = content_of_file(file->path);
	struct span name = span_of(basename(file->path));

	if (file->need == NEEDED_IN_PART) {
		content = (struct content){ fill_with_build, &part };
		span_drop(&name, ".gz");
	}

	const char *path = free_path_in(pool, folder, clean_span(pool, name));

	if (!write_file(pool, path, content, FAIL_IF_TAKEN))
		return refuse(&cli->log, PROBLEM_CANNOT_WRITE, at_file(path),
			      "cannot be written: %s", failure ? failure : strerror(errno));
	manifest_add_build_file(pool, recording->manifest,
				path_in(pool, BUILD_FOLDER, basename(path)));
	say(cli, "keeping the build %s", file->path);
	return true;
}

static bool copy_used(struct cli *cli, struct recording *recording, const struct trial *trial)
{
	if (!trial->used.count)
		return true;

	const char *folder = recording_make_folder(cli, recording, BUILD_FOLDER);

	if (!folder)
		return false;
	vec_each(file, &trial->used)
		if (file->need != NOT_NEEDED &&
		    !copy_file(cli, recording, folder, trial->profile, file))
			return false;
	return true;
}

/* ---- Choosing ---- */

static bool keep_named(struct cli *cli, struct recording *recording, const string_vec *builds,
		       const char *run_folder)
{
	SCRATCH_POOL(scratch, cli->pool);
	const struct trial trial = try_builds(cli, scratch, builds, run_folder);

	return trial.has_loaded ? copy_used(cli, recording, &trial)
				: adopt_errors(cli, trial.profile);
}

static bool keep_found(struct cli *cli, struct recording *recording, const string_vec *builds,
		       const char *run_folder)
{
	SCRATCH_POOL(scratch, cli->pool);
	const string_vec fitting = those_that_fit(cli, builds, run_folder);
	/* A host that loads several builds may need them all to be read. */
	const struct trial trial =
		try_builds(cli, scratch, fitting.count ? &fitting : builds, run_folder);

	if (uses_all(&trial, &fitting))
		return copy_used(cli, recording, &trial);
	if (fitting.count)
		log_warning(&cli->log, PROBLEM_BUILD_NOT_KEPT, NOWHERE,
			    "the run fits each of %s, so none of them is kept",
			    join_names(scratch, &fitting));
	else
		log_warning(&cli->log, PROBLEM_BUILD_NOT_KEPT, NOWHERE,
			    "the run cannot be read with %s, so no build is kept",
			    join_names(scratch, builds));
	return true;
}

bool builds_keep(struct cli *cli, struct recording *recording, const string_vec *builds,
		 const char *run_folder)
{
	if (cli->arguments.record.builds.count)
		return keep_named(cli, recording, builds, run_folder);
	return !builds->count || keep_found(cli, recording, builds, run_folder);
}
