/* A recording states its runs, so nothing about them is searched for or guessed. */
#include "io/folder.h"
#include "load/identify/identify.h"
#include "readers/recording/manifest.h"

static void list_run(struct profile *profile, const struct folder *recording,
		     const struct recorded_run *run)
{
	SCRATCH_POOL(scratch, profile->pool);
	const char *path = path_in(scratch, recording->name, run->folder);
	struct folder *folder = listing_add_folder(profile, path, FOLDER_OF_RECORDED_RUN);

	folder->recording = recording;
	vec_each(name, &run->files)
		listing_add_file(profile, folder, path_in(scratch, recording->name, *name))
			->is_stated = true;
	if (run->failure)
		log_warning(&profile->log, PROBLEM_FAILED_RUN, at_file(path), "the program %s",
			    run->failure);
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
		list_run(profile, recording, run);
	if (manifest.runs.count < manifest.runs_wanted)
		log_warning(&profile->log, PROBLEM_FAILED_RUN, at_file(recording->name),
			    "the recording stopped after %zu of %zu runs", manifest.runs.count,
			    manifest.runs_wanted);
}
