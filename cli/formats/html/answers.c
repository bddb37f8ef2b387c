/* What a report's page says in words: how the wall time is split, the findings, and the work. */
#include "base/units.h"
#include "formats/html/sections.h"
#include "layout/findings.h"
#include "layout/values.h"
#include "layout/work.h"

void put_time_split(const struct data_writer *data, const struct prof_table *time)
{
	double span_ms = 0;
	bool has_transfers = false;

	json_begin_object(data->json, "time", JSON_INLINE);
	json_begin_array(data->json, "parts", JSON_LINES);
	rows_each(part, time) {
		span_ms += get_number(part, COL_HOST_MS);
		has_transfers |= cell_is(part, COL_PART, "transfers");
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
	put_short(data, "note",
		  has_transfers ? "Each moment counts once, so transfers count here only while no "
				  "kernel runs. The tables have all of their time."
				: "");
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

/* The default text report numbers only those that are worth reading, so they come first. */
static const struct prof_table *findings_as_numbered(const struct document *document)
{
	const struct prof_table *all = find_table(&document->whole, "findings");

	if (!document->is_overview)
		return all;

	const struct prof_table *worthy = findings_worth_reading(document->pool, all);
	struct prof_table *ordered = table_view(document->pool, worthy);
	size_t next = 0;

	rows_each(row, all)
		if (next < worthy->rows.count && table_row(worthy, next).cells == row.cells)
			next++;
		else
			view_add(ordered, row);
	return ordered;
}

void put_findings(const struct data_writer *data, const struct document *document)
{
	const struct prof_table *findings = findings_as_numbered(document);
	const size_t count = MIN(findings->rows.count, MOST_FINDINGS);

	json_begin_object(data->json, "findings", JSON_INLINE);
	json_put_integer(data->json, "leftOut", findings->rows.count - count);
	json_begin_array(data->json, "list", JSON_LINES);
	for (size_t i = 0; i < count; i++)
		put_finding(data, table_row(findings, i));
	json_end(data->json);
	json_end(data->json);
}

static void put_answer(const struct data_writer *data, struct answer answer)
{
	if (!answer.text)
		return;

	const bool is_of_group = table_is(answer.row.table, "groups");

	json_begin_object(data->json, NULL, JSON_INLINE);
	put_short(data, "table", answer.row.table->descriptor->name);
	put_short(data, "text", answer.text);
	if (is_of_group)
		put_short(data, "kernel", get_text(answer.row, COL_KERNEL));
	json_put_integer(data->json, "number",
			 get_integer(answer.row, is_of_group ? COL_FIRST_LAUNCH : COL_ITERATION));
	json_end(data->json);
}

void put_answers(const struct data_writer *data, const struct document *document)
{
	json_begin_array(data->json, "answers", JSON_LINES);
	put_answer(data, heaviest_group(document));
	if (chosen_table(document, "iterations")) {
		put_answer(data, typical_iteration(document));
		put_answer(data, longest_iteration(document));
	}
	json_end(data->json);
}
