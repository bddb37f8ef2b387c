/* The names are exact, since the command must still find every other file where it was. */
#include "record/result_files.h"

#include "api/unstable.h"
#include "base/json_read.h"
#include "base/map.h"
#include "record/disk.h"

#define RUN_SUMMARY_ENDING ".run_summary"

/* Besides its measurements, a run may write these three. */
static bool has_runtimes_name(const char *name)
{
	return is_name_of_measurement(name) || span_ends(span_of(name), RUN_SUMMARY_ENDING) ||
	       same_text(name, "timeline_kernels.csv") ||
	       same_text(name, "user_events.csv.journal");
}

/* A run summary may also list what the command needs, such as its .xclbin. */
bool may_be_result_file(const char *name)
{
	return has_runtimes_name(name) || span_ends(span_of(name), ".csv") ||
	       span_ends(span_of(name), ".txt");
}

static void mark_listed_files(struct pool *pool, const char *run_summary, struct map *listed)
{
	struct log unheard = { .pool = pool };
	struct span text;

	if (!leads_to_file(run_summary) || !read_file(pool, run_summary, &text))
		return;

	const struct json *files =
		json_member(json_parse(pool, &unheard, run_summary, text), "files");

	for (size_t i = 0; i < json_count(files); i++)
		map_mark(pool, listed, span_of(json_member_text(json_item(files, i), "name")));
}

string_vec result_files_among(struct pool *pool, const char *folder, const string_vec *names)
{
	SCRATCH_POOL(scratch, pool);
	struct map listed = { 0 };
	string_vec results = { 0 };

	vec_each(name, names)
		if (span_ends(span_of(*name), RUN_SUMMARY_ENDING))
			mark_listed_files(scratch, path_in(scratch, folder, *name), &listed);
	vec_each(name, names) {
		const bool is_listed =
			map_get(&listed, span_of(*name)) && may_be_result_file(*name);

		if ((is_listed || has_runtimes_name(*name)) &&
		    !is_plain_folder(path_in(scratch, folder, *name)))
			*vec_push(pool, &results) = *name;
	}
	return results;
}
