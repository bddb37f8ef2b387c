/* Reading a recording's manifest. Members that this release does not know are passed over. */
#include <limits.h>

#include "base/bounds.h"
#include "base/json_read.h"
#include "readers/format.h"
#include "readers/recording/manifest.h"

struct manifest_reader {
	struct pool *pool;
	const struct input *input;
};

const char *recorded_run_failure(struct pool *pool, const struct recorded_run *run)
{
	if (run->is_cut_short)
		return "was cut short";
	if (run->signal)
		return pool_printf(pool, "was ended by signal %u", run->signal);
	if (run->exit_status)
		return pool_printf(pool, "ended with status %u", run->exit_status);
	return NULL;
}

static bool reject(const struct manifest_reader *reader, const char *member, const char *fault)
{
	return refuse(reader->input->log, PROBLEM_MALFORMED, at_file(reader->input->name),
		      "the recording's manifest is damaged: \"%s\" %s", member, fault);
}

static bool read_number(const struct manifest_reader *reader, const struct json *object,
			const char *member, unsigned *number)
{
	const struct json *value = json_member(object, member);
	uint64_t wide;

	if (json_type_of(value) != JSON_NUMBER || !span_to_u64(span_of(json_text(value)), &wide) ||
	    wide > UINT_MAX)
		return reject(reader, member, "is missing, or no whole number");
	*number = (unsigned)wide;
	return true;
}

static bool read_strings(const struct manifest_reader *reader, const struct json *object,
			 const char *member, string_vec *strings)
{
	const struct json *list = json_member(object, member);

	if (json_type_of(list) != JSON_ARRAY)
		return reject(reader, member, "is missing, or no list");
	for (size_t i = 0; i < json_count(list); i++) {
		const struct json *item = json_item(list, i);

		if (json_type_of(item) != JSON_STRING)
			return reject(reader, member, "has an item that is no string");
		*vec_push(reader->pool, strings) =
			span_copy(reader->pool, span_of(json_text(item)));
	}
	return true;
}

/* Recordings are passed around, and must not be able to name the files of whoever opens one. */
static bool check_path(const struct manifest_reader *reader, const char *member, const char *path)
{
	struct span rest = span_of(path);
	bool stays_below = rest.size && rest.size <= MAX_PATH_BYTES && !span_starts(rest, "/");

	while (stays_below && rest.size)
		stays_below = !span_is(span_cut(&rest, '/'), "..");
	return stays_below || reject(reader, member, "must name only what is inside the recording");
}

static bool read_paths(const struct manifest_reader *reader, const struct json *object,
		       const char *member, string_vec *paths)
{
	if (!read_strings(reader, object, member, paths))
		return false;
	vec_each(path, paths)
		if (!check_path(reader, member, *path))
			return false;
	return true;
}

static bool read_run(const struct manifest_reader *reader, const struct json *object,
		     struct recorded_run *run)
{
	const struct json *cut_short = json_member(object, "cut_short");

	run->folder = json_member_copy(reader->pool, object, "folder");
	if (!check_path(reader, "folder", run->folder) ||
	    !read_paths(reader, object, "files", &run->files) ||
	    !read_number(reader, object, "exit_status", &run->exit_status) ||
	    !read_number(reader, object, "signal", &run->signal))
		return false;
	if (json_type_of(cut_short) != JSON_BOOLEAN)
		return reject(reader, "cut_short", "is neither true nor false");
	run->is_cut_short = same_text(json_text(cut_short), "true");
	run->failure = recorded_run_failure(reader->pool, run);
	return true;
}

static bool read_runs(const struct manifest_reader *reader, const struct json *root,
		      struct manifest *manifest)
{
	const struct json *runs = json_member(root, "runs");
	unsigned wanted;

	if (!read_number(reader, root, "runs_wanted", &wanted))
		return false;
	if (json_type_of(runs) != JSON_ARRAY)
		return reject(reader, "runs", "is missing, or no list");
	if (!wanted || wanted < json_count(runs))
		return reject(reader, "runs_wanted", "is too small");
	manifest->runs_wanted = wanted;
	for (size_t i = 0; i < json_count(runs); i++)
		if (!read_run(reader, json_item(runs, i), vec_push(reader->pool, &manifest->runs)))
			return false;
	return true;
}

static bool check_version(const struct manifest_reader *reader, const struct json *root)
{
	unsigned version;

	if (!same_text(json_member_text(root, "format"), MANIFEST_FORMAT_NAME))
		return reject(reader, "format", "is not \"" MANIFEST_FORMAT_NAME "\"");
	if (!read_number(reader, root, "format_version", &version))
		return false;
	if (version > MANIFEST_FORMAT_VERSION)
		return refuse(reader->input->log, PROBLEM_NEWER_FORMAT,
			      at_file(reader->input->name),
			      "was recorded by a newer prof-report, in format version %u; this one "
			      "reads up to %d",
			      version, MANIFEST_FORMAT_VERSION);
	return true;
}

static const char *text_of_member(struct pool *pool, const struct json *root, const char *member)
{
	const char *text = json_member_copy(pool, root, member);

	return text ? clean_string(pool, text) : NULL;
}

bool manifest_read(struct pool *pool, struct input *input, struct manifest *manifest)
{
	SCRATCH_POOL(scratch, pool);
	const struct manifest_reader reader = { pool, input };
	const struct json *root = NULL;
	struct span text;

	if (input_read_all(input, MAX_SUMMARY_BYTES, &text))
		root = json_parse(scratch, input->log, input->name, text);
	input_close(input);
	*manifest = (struct manifest){ .release = text_of_member(pool, root, "release"),
				       .label = text_of_member(pool, root, "label") };
	return root && check_version(&reader, root) &&
	       read_strings(&reader, root, "command", &manifest->command) &&
	       read_paths(&reader, root, "build_files", &manifest->build_files) &&
	       read_runs(&reader, root, manifest);
}

static struct probe_result probe(const struct probe_input *probed)
{
	return mine_if(span_find(probed->json, "\"" MANIFEST_FORMAT_NAME "\"") &&
			       span_find(probed->json, "\"runs_wanted\""),
		       BY_SIGNATURE);
}

static bool is_own_name(struct span name)
{
	return span_is(name, MANIFEST_NAME);
}

const struct format recording_format = {
	.name = "recording",
	.role = FORMAT_MANIFEST,
	.probe = probe,
	.is_own_name = is_own_name,
	.telltale = "\"" MANIFEST_FORMAT_NAME "\"",
};
