/* A recording states its runs, so nothing about them is searched for or guessed. */
#include <inttypes.h>

#include "io/folder.h"
#include "io/search.h"
#include "load/identify/identify.h"
#include "readers/recording/manifest.h"

static void check_run(struct log *log, const struct folder *folder, const struct recorded_run *run)
{
	if (run->failure)
		log_warning(log, PROBLEM_FAILED_RUN, at_file(folder->name), "the program %s",
			    run->failure);
}

/* A saved report keeps this and not the command, which may have secrets in it. */
static const char *digest_of(struct pool *pool, const string_vec *command)
{
	SCRATCH_POOL(scratch, pool);
	struct text words = { .pool = scratch };

	vec_each(word, command)
		text_printf(&words, "%zu:%s", strlen(*word), *word);
	return pool_printf(pool, "%016" PRIx64, checksum_of(text_span(&words)));
}

static void list_run(struct profile *profile, const struct folder *recording,
		     const struct recorded_run *run, const char *command_digest)
{
	SCRATCH_POOL(scratch, profile->pool);
	const char *path = path_in(scratch, recording->name, run->folder);
	struct folder *folder = listing_add_folder(profile, path, FOLDER_OF_RECORDED_RUN);

	folder->recording = recording;
	vec_each(name, &run->files) {
		struct profile_file *file =
			listing_add_file(profile, folder, path_in(scratch, recording->name, *name));

		file->is_stated = true;
		file->stamp.command_digest = command_digest;
	}
	check_run(&profile->log, folder, run);
}

static void list_build_file(struct profile *profile, const char *path)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct folder *folder =
		listing_add_folder(profile, folder_of(scratch, path), FOLDER_OF_NAMED_FILES);

	listing_add_file(profile, folder, path)->is_stated = true;
}

void list_recorded_files(struct profile *profile, struct profile_file *file)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct folder *recording = file->folder;
	struct manifest manifest;

	recording->role = FOLDER_OF_RECORDING;
	if (!manifest_read(scratch, file->input, &manifest))
		return;
	if (manifest.label && !profile->options.label)
		profile->options.label = span_copy(profile->pool, span_of(manifest.label));
	vec_each(name, &manifest.build_files)
		list_build_file(profile, path_in(scratch, recording->name, *name));
	vec_each(run, &manifest.runs)
		list_run(profile, recording, run, digest_of(profile->pool, &manifest.command));
	if (manifest.runs.count < manifest.runs_wanted)
		log_warning(&profile->log, PROBLEM_FAILED_RUN, at_file(recording->name),
			    "the recording stopped after %zu of %zu runs", manifest.runs.count,
			    manifest.runs_wanted);
}

/* Nobody named the manifest, so it is no fault if there is none. */
static void check_named_runs_in(struct profile *profile, const char *real_path)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct log unheard = { .pool = scratch };
	const char *path = path_in(scratch, real_path, MANIFEST_NAME);
	struct manifest manifest;

	if (!is_regular_file(path) ||
	    !manifest_read(scratch, input_from_path(&unheard, path), &manifest))
		return;
	vec_each(run, &manifest.runs) {
		const struct folder *folder =
			map_get(&profile->folders_by_path,
				span_of(path_in(scratch, real_path, run->folder)));

		if (folder && !folder->recording)
			check_run(&profile->log, folder, run);
	}
}

void check_runs_named_singly(struct profile *profile)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct map seen = { 0 };

	vec_each(file, &profile->files) {
		if (!is_trace_of_a_run(*file) || (*file)->folder->recording)
			continue;

		const char *above = folder_of(scratch, (*file)->input->folder);

		if (map_mark(scratch, &seen, span_of(above)))
			check_named_runs_in(profile, above);
	}
}
