/* A comparison as JSON, laid out like a saved report. */
#include "compare/diff.h"
#include "readers/saved/saved.h"
#include "table/table_json.h"

enum {
	DIFF_FORMAT_VERSION = 1
};

/* `analysis` is NULL if the side could not be loaded. */
static void put_side(struct pool *pool, struct json_writer *writer, const char *name,
		     const struct analysis *analysis)
{
	const char *runs = pool_printf(pool, "%s_runs", name);

	if (!analysis) {
		json_put_null(writer, runs);
		json_put_null(writer, name);
		return;
	}
	json_put_integer(writer, runs, analysis->profile->runs.count);
	saved_put_build(writer, name, identity_describe(pool, &analysis->profile->identity));
}

void diff_write_json(const struct diff *diff, FILE *file, const struct prof_table *rows,
		     enum prof_verdict verdict, const struct prof_diagnostic *reason)
{
	static const char *const verdicts[] = {
		[PROF_PASSED] = "pass", [PROF_FAILED] = "fail", [PROF_UNDECIDED] = "undecided"
	};
	SCRATCH_POOL(scratch, diff->pool);
	struct json_writer *writer = json_writer_new(scratch, file, JSON_FOR_PEOPLE);

	json_begin_object(writer, NULL, JSON_LINES);
	json_put_string(writer, "format", SAVED_FORMAT_NAME "-diff");
	json_put_integer(writer, "format_version", DIFF_FORMAT_VERSION);
	json_put_string(writer, "verdict", verdicts[verdict]);
	if (reason)
		saved_put_diagnostic(writer, "reason", reason);
	else
		json_put_null(writer, "reason");
	json_put_boolean(writer, "inconclusive", reason != NULL);
	json_put_string(writer, "per", per_name(diff->per));
	put_side(scratch, writer, "base", diff->base_analysis);
	put_side(scratch, writer, "new", diff->new_analysis);
	saved_put_diagnostics(writer, &diff->log);
	json_put_table(writer, "comparisons", rows);
	json_end(writer);
}
