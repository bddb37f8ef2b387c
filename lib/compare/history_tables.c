/* The two tables of a history, and the JSON document that holds them. */
#include "compare/changes.h"
#include "compare/history.h"
#include "readers/saved/saved.h"
#include "table/table_json.h"

enum {
	HISTORY_FORMAT_VERSION = 1
};

const struct table_descriptor series_table = {
	.name = "series",
	.title = "Series",
	.help = "history: each figure in each run",
	.columns =
		COLUMNS(COL_TABLE, COL_KERNEL, COL_ITEM, COL_METRIC, COL_RUN, COL_LABEL, COL_VALUE),
	.key_count = 5,
	.page_form = FORM_GRID_WITH_CHARTS,
};

const struct table_descriptor changes_table = {
	.name = "changes",
	.title = "Changes",
	.help = "history: each step, drift and jump",
	.columns = COLUMNS(COL_TABLE, COL_KERNEL, COL_ITEM, COL_METRIC, COL_RUN, COL_LABEL,
			   COL_KIND, COL_CHANGE_PCT, COL_FROM_RUN, COL_FROM_LABEL, COL_FROM_VALUE,
			   COL_TO_RUN, COL_TO_LABEL, COL_TO_VALUE),
	.key_count = 5,
	.page_form = FORM_GRID_WITH_CHARTS,
};

static struct row add_row(struct prof_table *table, const struct history *history,
			  const struct series *series, size_t run)
{
	const struct row row = table_add(table);

	put_text(row, COL_TABLE, series->table);
	put_text(row, COL_KERNEL, series->kernel);
	put_text(row, COL_ITEM, series->item);
	put_text(row, COL_METRIC, columns[series->metric].name);
	put_integer(row, COL_RUN, run + 1);
	put_text(row, COL_LABEL, history->entries.items[run].label);
	return row;
}

static void add_values(struct prof_table *table, const struct history *history,
		       const struct series *series)
{
	for (size_t run = 0; run < history->entries.count; run++) {
		const struct row row = add_row(table, history, series, run);

		if (columns[series->metric].type == PROF_TYPE_INTEGER)
			put_amount(row, COL_VALUE, series->values[run]);
		else
			put_real(row, COL_VALUE, amount_real(series->values[run]));
	}
}

static void add_changes(struct prof_table *table, const struct history *history,
			const struct series *series)
{
	static const char *const kinds[] = {
		[CHANGE_STEP] = "step", [CHANGE_DRIFT] = "drift", [CHANGE_JUMP] = "jump"
	};
	double *values = pool_array(table->pool, double, history->entries.count);

	for (size_t run = 0; run < history->entries.count; run++)
		values[run] = amount_real(series->values[run]);

	const change_vec changes = find_changes(table->pool, values, history->entries.count);

	vec_each(change, &changes) {
		const struct row row =
			add_row(table, history, series,
				change->kind == CHANGE_DRIFT ? change->from : change->to);

		put_text(row, COL_KIND, kinds[change->kind]);
		put_real(row, COL_CHANGE_PCT, change->change_pct);
		put_integer(row, COL_FROM_RUN, change->from + 1);
		put_text(row, COL_FROM_LABEL, history->entries.items[change->from].label);
		put_real(row, COL_FROM_VALUE, change->from_value);
		put_integer(row, COL_TO_RUN, change->to + 1);
		put_text(row, COL_TO_LABEL, history->entries.items[change->to].label);
		put_real(row, COL_TO_VALUE, change->to_value);
	}
}

void history_fill(const struct history *history, struct prof_table *series,
		  struct prof_table *changes)
{
	vec_each(each, &history->series) {
		add_values(series, history, each);
		add_changes(changes, history, each);
	}
}

void history_write_json(const struct history *history, FILE *file, const table_vec *tables)
{
	SCRATCH_POOL(scratch, history->pool);
	struct json_writer *writer = json_writer_new(scratch, file, JSON_FOR_PEOPLE);

	json_begin_object(writer, NULL, JSON_LINES);
	json_put_string(writer, "format", SAVED_FORMAT_NAME "-history");
	json_put_integer(writer, "format_version", HISTORY_FORMAT_VERSION);
	json_put_string(writer, "per", per_name(history->per));
	json_put_integer(writer, "runs", history->entries.count);
	saved_put_diagnostics(writer, history->log);
	saved_put_tables(writer, tables);
	json_end(writer);
}
