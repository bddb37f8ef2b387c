/* A table names a source file by a short tail of its path, which is enough only for people. */
#include "layout/places.h"

#include <glob.h>
#include <unistd.h>

#include "layout/findings.h"
#include "loading.h"
#include "phrases.h"

/* Both are absolute and normalised. */
static const char *relative_path(struct pool *pool, const char *folder, const char *path)
{
	struct span from = span_of(folder), to = span_of(path);
	struct text relative = { .pool = pool };
	bool have_parted = false;

	while (from.size) {
		struct span further = to;
		const struct span name = span_cut(&from, '/');

		have_parted = have_parted || !span_equal(name, span_cut(&further, '/'));
		if (have_parted)
			text_printf(&relative, "../");
		else
			to = further;
	}
	text_append(&relative, to);
	return text_string(&relative);
}

static const char *from_working_folder(struct pool *pool, const char *path)
{
	const char *folder = pool_defer(pool, free, getcwd(NULL, 0));

	return clean_string(pool,
			    folder && path[0] == '/' ? relative_path(pool, folder, path) : path);
}

/* A checkout may have the file in a folder that the build never saw. NULL unless just one does. */
static const char *only_file_below(struct pool *pool, const char *tail)
{
	static const char *const folders[] = { "*/", "*/*/", "*/*/*/" };
	const char *only = NULL;
	size_t count = 0;

	if (strpbrk(tail, "*?[\\"))
		return NULL;
	array_each(folder, folders) {
		glob_t found = { 0 };
		const char *pattern = pool_printf(pool, "%s%s", *folder, tail);

		if (glob(pattern, 0, NULL, &found) == 0) {
			count += found.gl_pathc;
			only = pool_defer(pool, free, strdup(found.gl_pathv[0]));
		}
		globfree(&found);
	}
	return count == 1 ? only : NULL;
}

static const char *path_of_source(const struct document *document, const char *file)
{
	struct pool *pool = document->pool;

	rows_each(source, table_or_empty(pool, document->profile, "sources")) {
		if (!cell_is(source, COL_FILE, file))
			continue;

		const char *recorded = or_fallback(get_text(source, COL_RECORDED), file);
		const char *resolved = or_fallback(get_text(source, COL_RESOLVED), recorded);
		const char *found = profile_find_on_disk(pool, document->profile, resolved);

		if (!found)
			found = only_file_below(pool, file);
		return found ? from_working_folder(pool, found) : recorded;
	}
	return file;
}

static const char *message_of(struct pool *pool, struct row finding)
{
	const char *stake = finding_stake_in_words(pool, finding);

	return pool_printf(pool, "%s%s: %s %s", finding_name(pool, finding),
			   stake ? pool_printf(pool, " (%s)", stake) : "",
			   or_empty(get_text(finding, COL_EVIDENCE)),
			   or_empty(get_text(finding, COL_ADVICE)));
}

placed_finding_vec place_findings(const struct document *document)
{
	struct pool *pool = document->pool;
	const struct prof_table *findings = find_table(&document->tables, "findings");
	placed_finding_vec placed = { 0 };

	if (document->is_overview && !document->is_arranged)
		findings = findings_worth_reading(pool, findings);
	rows_each(row, findings) {
		const bool has_line = has_cell(row, COL_FILE) && get_integer(row, COL_LINE);

		*vec_push(pool, &placed) = (struct placed_finding){
			.row = row,
			.path = has_line ? path_of_source(document, get_text(row, COL_FILE))
					 : from_working_folder(
						   pool, profile_main_file(document->profile)),
			.line = has_line ? get_integer(row, COL_LINE) : 1,
			.message = message_of(pool, row),
		};
	}
	return placed;
}
