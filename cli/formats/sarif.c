/* Findings as SARIF 2.1.0, which code scanning shows on the lines of a pull request. */
#include "formats/formats.h"
#include "layout/findings.h"
#include "layout/places.h"
#include "table/table_json.h"

static const char *uri_of(struct pool *pool, const char *path)
{
	struct text uri = { .pool = pool };

	if (path[0] == '/')
		text_printf(&uri, "file://");
	for (const char *at = path; *at; at++)
		if (is_letter(*at) || is_digit(*at) || strchr("-._~/", *at))
			text_printf(&uri, "%c", *at);
		else
			text_printf(&uri, "%%%02X", (unsigned char)*at);
	return text_string(&uri);
}

/* In a message, brackets would make a link, and braces a placeholder. */
static const char *plain_message(struct pool *pool, const char *text)
{
	struct text plain = { .pool = pool };

	for (const char *at = text; *at; at++) {
		if (strchr("[]\\", *at))
			text_printf(&plain, "\\");
		if (strchr("{}", *at))
			text_printf(&plain, "%c", *at);
		text_printf(&plain, "%c", *at);
	}
	return text_string(&plain);
}

static void put_message(struct json_writer *json, const char *name, const char *text)
{
	json_begin_object(json, name, JSON_INLINE);
	json_put_string(json, "text", text);
	json_end(json);
}

/* GitHub refuses a rule without all three texts. What is particular is in each result. */
static void put_rule(struct pool *pool, struct json_writer *json, struct row finding)
{
	const char *kind = or_empty(get_text(finding, COL_KIND));
	const char *words = finding_kind_in_words(pool, finding);

	json_begin_object(json, NULL, JSON_INLINE);
	json_put_string(json, "id", kind);
	put_message(json, "shortDescription", words);
	put_message(
		json, "fullDescription",
		pool_printf(pool, "%s: a limit on the FPGA design that prof-report found.", words));
	put_message(json, "help",
		    pool_printf(pool,
				"The alert says what was measured and what to try. For when it is "
				"raised, see %s under FINDINGS in 'man prof-report-metrics'.",
				kind));
	json_end(json);
}

/* It has a rule for each kind of finding that occurs. */
static void put_tool(struct pool *pool, struct json_writer *json,
		     const placed_finding_vec *findings)
{
	struct map kinds = { 0 };

	json_begin_object(json, "tool", JSON_INLINE);
	json_begin_object(json, "driver", JSON_LINES);
	json_put_string(json, "name", "prof-report");
	json_put_string(json, "version", prof_version());
	json_begin_array(json, "rules", JSON_LINES);
	vec_each(finding, findings)
		if (map_mark(pool, &kinds, span_of(get_text(finding->row, COL_KIND))))
			put_rule(pool, json, finding->row);
	json_end(json);
	json_end(json);
	json_end(json);
}

static void put_location(struct pool *pool, struct json_writer *json,
			 const struct placed_finding *finding)
{
	json_begin_object(json, NULL, JSON_INLINE);
	json_begin_object(json, "physicalLocation", JSON_INLINE);
	json_begin_object(json, "artifactLocation", JSON_INLINE);
	json_put_string(json, "uri", uri_of(pool, finding->path));
	json_end(json);
	json_begin_object(json, "region", JSON_INLINE);
	json_put_integer(json, "startLine", finding->line);
	json_end(json);
	json_end(json);
	json_end(json);
}

static void put_result(struct pool *pool, struct json_writer *json,
		       const struct placed_finding *finding)
{
	const struct row row = finding->row;
	const bool needs_no_change =
		cell_is(row, COL_KIND, "symptom") || has_cell(row, COL_ONE_OFF);

	json_begin_object(json, NULL, JSON_LINES);
	json_put_string(json, "ruleId", or_empty(get_text(row, COL_KIND)));
	json_put_string(json, "level", needs_no_change ? "note" : "warning");
	put_message(json, "message", plain_message(pool, finding->message));
	json_begin_array(json, "locations", JSON_INLINE);
	put_location(pool, json, finding);
	json_end(json);
	json_begin_object(json, "properties", JSON_INLINE);
	json_put_cell(json, row, COL_KERNEL);
	json_put_cell(json, row, COL_AT_STAKE_MS);
	json_end(json);
	json_end(json);
}

static void write_sarif(struct output *output, const struct document *document)
{
	struct pool *pool = document->pool;
	const placed_finding_vec findings = place_findings(document);
	struct json_writer *json = json_writer_new(pool, output->file, JSON_FOR_PEOPLE);

	json_begin_object(json, NULL, JSON_LINES);
	json_put_string(json, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
	json_put_string(json, "version", "2.1.0");
	json_begin_array(json, "runs", JSON_INLINE);
	json_begin_object(json, NULL, JSON_LINES);
	put_tool(pool, json, &findings);
	json_begin_array(json, "results", JSON_LINES);
	vec_each(finding, &findings)
		put_result(pool, json, finding);
	json_end(json);
	json_end(json);
	json_end(json);
	json_end(json);
}

const struct output_format sarif_format = {
	.name = "sarif",
	.endings = FILE_ENDINGS(".sarif", ".sarif.json"),
	.tables = SHOWN_IN_EDITOR,
	.is_for_people = true,
	.is_findings_only = true,
	.write_report = write_sarif,
};
