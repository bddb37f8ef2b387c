/* What the command record needs of the library: its manifest, its runs' files and its builds. */
#include "api/handle.h"
#include "readers/format.h"
#include "readers/intel/build/container_copy.h"
#include "readers/recording/manifest.h"

/* ---- The manifest ---- */

const char *manifest_file_name(void)
{
	return MANIFEST_NAME;
}

struct manifest *manifest_new(struct pool *pool, const string_vec *command, const char *label,
			      size_t runs_wanted)
{
	struct manifest *manifest = pool_make(pool, struct manifest);

	*manifest = (struct manifest){ .release = prof_version(),
				       .command = *command,
				       .label = label,
				       .runs_wanted = runs_wanted };
	return manifest;
}

void manifest_add_build_file(struct pool *pool, struct manifest *manifest, const char *path)
{
	*vec_push(pool, &manifest->build_files) = path;
}

static struct recorded_run run_with(struct run_ending ending)
{
	return (struct recorded_run){ .exit_status = ending.exit_status,
				      .signal = ending.signal,
				      .is_cut_short = ending.is_cut_short };
}

const char *describe_failure(struct pool *pool, struct run_ending ending)
{
	const struct recorded_run run = run_with(ending);

	return recorded_run_failure(pool, &run);
}

void manifest_add_run(struct pool *pool, struct manifest *manifest, const char *folder,
		      const string_vec *files, struct run_ending ending)
{
	struct recorded_run run = run_with(ending);

	run.folder = folder;
	run.files = *files;
	*vec_push(pool, &manifest->runs) = run;
}

void manifest_save(struct pool *pool, const struct manifest *manifest, FILE *file)
{
	manifest_write(pool, file, manifest);
}

/* ---- A run's files ---- */

bool is_name_of_measurement(const char *name)
{
	const struct format *format = format_with_own_name(span_of(name));

	return format && format->role == FORMAT_MEASUREMENT;
}

bool profile_has_measurement(const struct prof_profile *profile)
{
	return has_file_that(&profile->model.files, is_measurement_in_use);
}

/* ---- The builds ---- */

struct listing_call {
	const struct profile *model;
	build_file_vec *files;
};

static void list_file(const struct listing_call *call, const struct build *build,
		      const struct input *input)
{
	struct pool *pool = call->model->pool;
	const bool is_container = container_can_copy(pool, input);

	/* A oneAPI executable can hold several builds. */
	vec_each(earlier, call->files)
		if (earlier->path == input->name)
			return;
	*vec_push(pool, call->files) = (struct build_file){
		.path = input->name,
		.need = !is_container           ? NEEDED_WHOLE
			: input == build->input ? NEEDED_IN_PART
						: NOT_NEEDED,
		.build = build,
	};
}

static bool list_build_files(void *context)
{
	const struct listing_call *call = context;

	vec_each(build, &call->model->builds) {
		if (!(*build)->used || (*build)->derived_counters)
			continue;
		list_file(call, *build, (*build)->input);
		vec_each(input, &(*build)->other_inputs)
			list_file(call, *build, *input);
	}
	return true;
}

bool profile_list_build_files(struct prof_profile *profile, build_file_vec *files)
{
	struct listing_call call = { &profile->model, files };

	*files = (build_file_vec){ 0 };
	return guarded(&profile->guard, list_build_files, &call);
}

struct copy_call {
	const struct profile *model;
	const struct build *build;
	int fd;
	const char *failure;
};

static bool copy_build(void *context)
{
	struct copy_call *call = context;

	call->failure = container_copy(call->model, call->build, call->fd);
	return true;
}

const char *profile_copy_build(struct prof_profile *profile, const struct build_file *file, int fd)
{
	struct copy_call call = { .model = &profile->model, .build = file->build, .fd = fd };

	return guarded(&profile->guard, copy_build, &call) ? call.failure : "out of memory";
}
