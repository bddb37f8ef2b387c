/* The program's way to a history. It is not public, and so lives in its caller's pool. */
#include "compare/history.h"

#include "api/handle.h"
#include "compare/diff.h"

const struct catalog *history_catalog(void)
{
	static const struct table_descriptor *const tables[] = { &series_table, &changes_table };
	static const struct catalog catalog = { tables, COUNT_OF(tables) };

	return &catalog;
}

struct history *history_new(struct log *log)
{
	struct history *history = pool_make(log->pool, struct history);

	history->pool = log->pool;
	history->log = history->warnings.log = log;
	return history;
}

bool history_set_option(struct history *history, const char *name, const char *value)
{
	struct measure measure;

	if (same_text(name, "per"))
		return parse_per(history->log, value, &history->per);
	if (!parse_metric(history->log, value, &measure))
		return false;
	*vec_push(history->pool, &history->metrics) = measure;
	return true;
}

void history_add(struct history *history, struct prof_profile *profile, const char *label)
{
	prepare_to_compare(history->pool, profile);
	history_add_run(history, profile->analysis, label);
}

static bool has_series_of(const struct history *history, struct measure measure)
{
	vec_each(series, &history->series)
		if (series->metric == measure.column &&
		    same_text(series->table, measure.table->name))
			return true;
	return false;
}

bool history_finish(struct history *history, struct history_result *result)
{
	struct prof_table *series = table_new(history->pool, &series_table);
	struct prof_table *changes = table_new(history->pool, &changes_table);

	history_settle(history);
	history_fill(history, series, changes);
	*result = (struct history_result){ .series = series,
					   .changes = changes,
					   .per = history->per,
					   .is_dated = history_is_dated(history) };
	vec_each(entry, &history->entries)
		*vec_push(history->pool, &result->labels) = entry->label;
	vec_each(metric, &history->metrics)
		if (!has_series_of(history, *metric))
			return refuse(history->log, PROBLEM_IDLE_RULE, NOWHERE,
				      "--metric=%s.%s can match nothing: no run has a value for it",
				      metric->table->name, columns[metric->column].name);
	if (!table_has_values(series, COL_VALUE))
		return refuse(history->log, PROBLEM_IDLE_RULE, NOWHERE,
			      "the history can match nothing: no usable run has a time or a clock; "
			      "--metric names another figure to follow");
	return true;
}

void history_save(const struct history *history, FILE *file, const table_vec *tables)
{
	history_write_json(history, file, tables);
}
