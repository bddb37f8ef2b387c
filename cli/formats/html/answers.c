/* What a report's page opens with: how the wall time is split, and the findings. */
#include "base/units.h"
#include "formats/html/sections.h"
#include "layout/findings.h"
#include "layout/values.h"

void put_time_split(const struct data_writer *data, const struct prof_table *time)
{
	double span_ms = 0;

	json_begin_object(data->json, "time", JSON_INLINE);
	json_begin_array(data->json, "parts", JSON_LINES);
	rows_each(part, time) {
		span_ms += get_number(part, COL_HOST_MS);
		json_begin_object(data->json, NULL, JSON_INLINE);
		put_short(data, "name", or_empty(get_text(part, COL_PART)));
		put_short(data, "time", show_cell(data->pool, part, COL_HOST_MS));
		put_short(data, "share", show_cell(data->pool, part, COL_SHARE_PCT));
		json_put_number(data->json, "pct", "%.6g",
				fmax(0, get_number(part, COL_SHARE_PCT)));
		json_end(data->json);
	}
	json_end(data->json);
	put_short(data, "span", show_ms(data->pool, span_ms));
	json_end(data->json);
}

static void put_finding(const struct data_writer *data, struct row finding)
{
	json_begin_object(data->json, NULL, JSON_INLINE);
	put_short(data, "kind", finding_kind_in_words(data->pool, finding));
	json_put_boolean(data->json, "isSymptom", cell_is(finding, COL_KIND, "symptom"));
	put_short(data, "kernel", or_empty(get_text(finding, COL_KERNEL)));
	put_short(data, "place", or_empty(place_in_words(data->pool, finding)));
	put_short(data, "stake", or_empty(finding_stake_in_words(data->pool, finding)));
	put_short(data, "evidence", or_empty(get_text(finding, COL_EVIDENCE)));
	put_short(data, "advice", or_empty(get_text(finding, COL_ADVICE)));
	json_end(data->json);
}

void put_findings(const struct data_writer *data, const struct prof_table *findings)
{
	const size_t count = MIN(findings->rows.count, MOST_FINDINGS);

	json_begin_object(data->json, "findings", JSON_INLINE);
	json_put_integer(data->json, "leftOut", findings->rows.count - count);
	json_begin_array(data->json, "list", JSON_LINES);
	for (size_t i = 0; i < count; i++)
		put_finding(data, table_row(findings, i));
	json_end(data->json);
	json_end(data->json);
}
