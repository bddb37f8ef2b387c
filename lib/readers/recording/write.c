/* Writing a recording's manifest. */
#include "base/json_write.h"
#include "readers/recording/manifest.h"

/* A command's words can be any bytes, and JSON's strings cannot. */
static void put_strings(struct pool *pool, struct json_writer *writer, const char *name,
			const string_vec *strings)
{
	json_begin_array(writer, name, JSON_INLINE);
	vec_each(string, strings)
		json_put_string(writer, NULL, clean_string(pool, *string));
	json_end(writer);
}

static void put_run(struct pool *pool, struct json_writer *writer, const struct recorded_run *run)
{
	json_begin_object(writer, NULL, JSON_INLINE);
	json_put_string(writer, "folder", run->folder);
	json_put_integer(writer, "exit_status", run->exit_status);
	json_put_integer(writer, "signal", run->signal);
	json_put_boolean(writer, "cut_short", run->is_cut_short);
	put_strings(pool, writer, "files", &run->files);
	json_end(writer);
}

void manifest_write(struct pool *pool, FILE *file, const struct manifest *manifest)
{
	SCRATCH_POOL(scratch, pool);
	struct json_writer *writer = json_writer_new(scratch, file, JSON_FOR_PEOPLE);

	json_begin_object(writer, NULL, JSON_LINES);
	json_put_string(writer, "format", MANIFEST_FORMAT_NAME);
	json_put_integer(writer, "format_version", MANIFEST_FORMAT_VERSION);
	json_put_string(writer, "release", manifest->release);
	/* The probe looks for this one, so it comes before anything that can be long. */
	json_put_integer(writer, "runs_wanted", manifest->runs_wanted);
	put_strings(scratch, writer, "command", &manifest->command);
	json_put_string(writer, "label",
			manifest->label ? clean_string(scratch, manifest->label) : NULL);
	put_strings(scratch, writer, "build_files", &manifest->build_files);
	json_begin_array(writer, "runs", JSON_LINES);
	vec_each(run, &manifest->runs)
		put_run(scratch, writer, run);
	json_end(writer);
	json_end(writer);
}
