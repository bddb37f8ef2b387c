/* The table of source paths, which shows where the text of each was found, or that it was not. */
#include "analysis/tables/tables.h"
#include "source/source.h"

static void add_source_path(struct prof_table *table, const struct source_path *path)
{
	const struct row row = table_add(table);

	put_text(row, COL_RECORDED, path->recorded);
	put_text(row, COL_ORIGIN, origin_name(path->origin));
	put_text(row, COL_MATCH, path->match);
	put_text(row, COL_FILE, path->file->name);
	if (origin_has_text(path->origin))
		put_text(row, COL_RESOLVED, path->file->path.text);
}

static void fill_sources(struct run_analysis *analysis, struct prof_table *table)
{
	vec_each(build, &analysis->profile->builds) {
		if (!(*build)->used)
			continue;
		vec_each(path, &(*build)->paths)
			add_source_path(table, *path);
	}
}

const struct table_descriptor sources_table = {
	.name = "sources",
	.title = "Source paths",
	.help = "each source path, and where its text was found",
	.columns = COLUMNS(COL_RECORDED, COL_RESOLVED, COL_ORIGIN, COL_MATCH, COL_FILE),
	.key_count = 1,
	.needs_no_run = true,
	.fill = fill_sources,
	.shown = SHOWN_AS_DETAIL,
};
