/* NAME.run_summary: the JSON in which XRT lists the files of a process, for the vendor's viewer. */
#include "base/bounds.h"
#include "base/json_read.h"
#include "readers/xrt/xrt.h"

/* The files' own stamps can do without it, so a fault in it is not worth a message. */
static bool read_list(struct profile *profile, const struct probe_input *probed)
{
	struct log unheard = { .pool = probed->scratch };
	struct profile_file *file = probed->file;
	struct span text;

	if (!input_read_all(file->input, MAX_SUMMARY_BYTES, &text))
		return false;

	const struct json *root = json_parse(probed->scratch, &unheard, file->input->name, text);
	const struct json *generation = json_member(root, "generation");
	const struct json *files = json_member(root, "files");

	file->stamp.epoch_ms = json_member_real(generation, "timestamp");
	file->stamp.pid.known =
		span_to_u64(span_of(json_member_text(generation, "PID")), &file->stamp.pid.value);
	for (size_t i = 0; i < json_count(files); i++) {
		const char *name = json_member_text(json_item(files, i), "name");

		if (!name)
			continue;
		*vec_push(profile->pool, &file->listed) = span_copy(profile->pool, span_of(name));
		if (!stays_below(name))
			file->if_alone.cause = pool_printf(
				profile->pool,
				"lists files outside its folder, so name their folder too: %s",
				folder_of(probed->scratch, name));
	}
	input_close(file->input);
	return true;
}

void xrt_check_listed_files(struct profile *profile, const struct profile_file *list)
{
	SCRATCH_POOL(scratch, profile->pool);
	const struct place place = at_file(list->input->name);
	struct map present = { 0 };

	vec_each(file, &list->folder->files)
		map_mark(scratch, &present, input_plain_name((*file)->input));
	vec_each(path, &list->listed) {
		const struct span name = span_of(basename(*path));

		if (!xrt_is_own_name(name) || map_get(&present, name))
			continue;
		if (xrt_part_number(name))
			log_warning(&profile->log, PROBLEM_MISSING_PART, place,
				    "lists %s, a part of a trace, which is not there", *path);
		else
			log_note(&profile->log, PROBLEM_ABSENT_FILE, place,
				 "lists %s, which is not there", *path);
	}
}

static struct probe_result probe(const struct probe_input *probed)
{
	const bool has_its_members = span_find(probed->json, "\"schema_version\"") &&
				     span_find(probed->json, "\"files\"");

	/* The compiler's and the linker's summaries look alike, and differ only in their ending. */
	if (!input_has_ending(probed->input, "run_summary"))
		return not_mine();
	return mine_if(probed->json.size, has_its_members ? BY_SIGNATURE : BY_SHAPE);
}

const struct format xrt_run_summary_format = {
	.name = "XRT list of a run's files",
	.role = FORMAT_COMPANION,
	.probe = probe,
	.parse = read_list,
	.if_alone = { PROBLEM_NO_XRT_PROFILE,
		      "none of the summaries or traces that it lists was given" },
};
