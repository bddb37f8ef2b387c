/* A history's figures run by run, with their steps and drifts, for page/history.js to chart. */
#include "layout/trends.h"
#include "formats/html/sections.h"
#include "layout/history_page.h"
#include "layout/values.h"

enum {
	MOST_CHARTS = 100
};

/* [text, value], or null for a gap. */
static void put_reading(const struct data_writer *data, enum column_id metric, double value)
{
	if (isnan(value)) {
		json_put_null(data->json, NULL);
		return;
	}
	json_begin_array(data->json, NULL, JSON_INLINE);
	put_short(data, NULL, show_value(data->pool, metric, value));
	json_put_number(data->json, NULL, "%.12g", value);
	json_end(data->json);
}

/* Its runs count from 0. */
static void put_change(const struct data_writer *data, struct row change)
{
	json_begin_object(data->json, NULL, JSON_INLINE);
	put_short(data, "kind", get_text(change, COL_KIND));
	put_short(data, "size", size_of_change(data->pool, change));
	json_put_integer(data->json, "from", get_integer(change, COL_FROM_RUN) - 1);
	json_put_integer(data->json, "to", get_integer(change, COL_TO_RUN) - 1);
	json_end(data->json);
}

static void put_trend(const struct data_writer *data, const struct trend *trend, size_t run_count)
{
	json_begin_object(data->json, NULL, JSON_INLINE);
	put_short(data, "title", trend->title);
	json_begin_array(data->json, "values", JSON_INLINE);
	for (size_t run = 0; run < run_count; run++)
		put_reading(data, trend->metric, trend->values[run]);
	json_end(data->json);
	json_begin_array(data->json, "changes", JSON_INLINE);
	rows_each(change, trend->changes)
		put_change(data, change);
	json_end(data->json);
	json_end(data->json);
}

void put_trends(const struct data_writer *data, const struct history_document *document)
{
	const string_vec *labels = &document->whole.labels;
	const trend_vec trends = trends_of(document);
	const size_t count = MIN(trends.count, MOST_CHARTS);

	json_begin_object(data->json, "trends", JSON_INLINE);
	json_put_integer(data->json, "leftOut", trends.count - count);
	json_begin_array(data->json, "labels", JSON_INLINE);
	vec_each(label, labels)
		put_short(data, NULL, *label);
	json_end(data->json);
	json_begin_array(data->json, "list", JSON_LINES);
	for (size_t i = 0; i < count; i++)
		put_trend(data, &trends.items[i], labels->count);
	json_end(data->json);
	json_end(data->json);
}
