/* A comparison as JSON, laid out like a saved report. */
#include "compare/diff.h"
#include "readers/saved/saved.h"
#include "table/table_json.h"

enum {
	DIFF_FORMAT_VERSION = 1
};

static struct prof_build build_of(struct pool *pool, const struct side *side)
{
	return identity_describe(pool, &side->analysis->profile->identity);
}

void diff_write_json(const struct diff *diff, FILE *file, const struct prof_table *rows)
{
	SCRATCH_POOL(scratch, diff->pool);
	struct json_writer *writer = json_writer_new(scratch, file, JSON_FOR_PEOPLE);

	json_begin_object(writer, NULL, JSON_LINES);
	json_put_string(writer, "format", SAVED_FORMAT_NAME "-diff");
	json_put_integer(writer, "format_version", DIFF_FORMAT_VERSION);
	json_put_string(writer, "verdict", diff->verdict == PROF_PASSED ? "pass" : "fail");
	json_put_boolean(writer, "inconclusive", diff->is_inconclusive);
	json_put_string(writer, "per", per_name(diff->per));
	json_put_integer(writer, "base_runs", diff->sides[SIDE_BASE].analysis->profile->runs.count);
	json_put_integer(writer, "new_runs", diff->sides[SIDE_NEW].analysis->profile->runs.count);
	saved_put_build(writer, "base", build_of(scratch, &diff->sides[SIDE_BASE]));
	saved_put_build(writer, "new", build_of(scratch, &diff->sides[SIDE_NEW]));
	saved_put_diagnostics(writer, &diff->log);
	json_put_table(writer, "comparisons", rows);
	json_end(writer);
}
