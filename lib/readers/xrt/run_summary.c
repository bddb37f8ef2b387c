/* NAME.run_summary: the JSON in which XRT lists the files of a process, for the vendor's viewer. */
#include <math.h>

#include "base/bounds.h"
#include "base/json_read.h"
#include "readers/xrt/file_names.h"
#include "readers/xrt/stamp.h"

/* The list is written a few milliseconds after the summary, unless long traces come between. */
#define MOST_MS_AFTER_ITS_SUMMARY 120000.0
#define MOST_MS_BEFORE_ITS_SUMMARY 2000.0

static bool read_list(struct pool *pool, struct input *input, struct run_list *list)
{
	struct log unheard = { .pool = pool };
	struct log *log = input->log;
	struct span text;

	/* The files' own dates can do without it, so a fault in it is not worth a message. */
	input->log = &unheard;

	const bool is_read = input_read_all(input, MAX_SUMMARY_BYTES, &text);
	const struct json *root = is_read ? json_parse(pool, &unheard, input->name, text) : NULL;
	const struct json *generation = json_member(root, "generation");
	const struct json *files = json_member(root, "files");

	input_close(input);
	input->log = log;
	*list = (struct run_list){ .input = input,
				   .epoch_ms = json_member_real(generation, "timestamp") };
	list->pid.known =
		span_to_u64(span_of(json_member_text(generation, "PID")), &list->pid.value);
	for (size_t i = 0; i < json_count(files); i++) {
		const char *name = json_member_text(json_item(files, i), "name");

		if (name)
			*vec_push(pool, &list->names) = basename(name);
	}
	return root != NULL;
}

run_list_vec run_lists_read(struct pool *pool, struct profile *profile)
{
	run_list_vec lists = { 0 };
	struct run_list list;

	vec_each(file, &profile->files)
		if (is_in_use_as(*file, &xrt_run_summary_format) &&
		    read_list(pool, (*file)->input, &list))
			*vec_push(pool, &lists) = list;
	return lists;
}

bool run_list_names(const struct run_list *list, const struct input *input)
{
	vec_each(name, &list->names)
		if (span_is(xrt_base_name(input), *name))
			return same_text(list->input->folder, input->folder);
	return false;
}

bool run_list_vouches_for(const struct run_list *list, const struct stamp *stamp)
{
	const bool pids_differ =
		list->pid.known && stamp->pid.known && list->pid.value != stamp->pid.value;
	const double ms_later = list->epoch_ms - stamp->epoch_ms;
	const bool times_differ =
		ms_later > MOST_MS_AFTER_ITS_SUMMARY || ms_later < -MOST_MS_BEFORE_ITS_SUMMARY;

	return run_list_names(list, stamp->file->input) && !pids_differ && !times_differ;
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
	.if_alone = { PROBLEM_NO_XRT_PROFILE,
		      "none of the summaries or traces that it lists was given" },
};
