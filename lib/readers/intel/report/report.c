/* Which file of a report folder holds which document, and parsing those. */
#include "readers/intel/report/report.h"

#include "base/bounds.h"

/* What a fault in a document does to the report. */
enum need {
	NEEDED,
	NEEDED_IF_CUT, /* some releases write it as invalid JSON, and it is then passed over */
	NOT_NEEDED     /* it holds no figure */
};

static const struct document_kind {
	const char *stem; /* of its file's name, and of its variable's */
	enum need need;
	const char *sign; /* near its start, by which it is known under another name; or NULL */
	const char *lesser_signs[2]; /* by which it is known under its own */
} kinds[DOCUMENT_COUNT] = {
	[DOCUMENT_LOOPS] = { "loops", NEEDED, "\"Pipelined\"" },
	[DOCUMENT_ATTRIBUTES] = { "loop_attr", NEEDED_IF_CUT, NULL, { "\"loop_attributes\"" } },
	[DOCUMENT_SUMMARY] = { "summary",
			       NEEDED,
			       "\"performanceSummary\"",
			       { "\"estimatedResources\"" } },
	[DOCUMENT_FIT] = { "quartus", NEEDED_IF_CUT, "\"quartusFitClockSummary\"" },
	[DOCUMENT_INFO] = { "info", NEEDED_IF_CUT, NULL, { "\"compileInfo\"", "\"AOC Version\"" } },
	[DOCUMENT_SOURCES] = { "file", NOT_NEEDED, NULL, { "\"absName\"" } },
	[DOCUMENT_VIEWER] = { "mav", NOT_NEEDED, NULL, { "\"kernel\"" } },
};

static const struct document_kind *kind_with_stem(struct span stem)
{
	array_each(kind, kinds)
		if (span_is(stem, kind->stem))
			return kind;
	return NULL;
}

static const struct document_kind *kind_named(struct span name)
{
	const bool is_data = span_drop(&name, ".json") || span_drop(&name, ".ndjson");

	return is_data ? kind_with_stem(name) : NULL;
}

static const struct document_kind *kind_with_sign_in(struct span head)
{
	array_each(kind, kinds)
		if (kind->sign && span_find(head, kind->sign))
			return kind;
	return NULL;
}

static bool is_script(const struct input *input)
{
	return span_ends(input_plain_name(input), "_data.js");
}

/* ---- From files to the text of documents ---- */

static bool add_document(struct report *report, const struct document_kind *kind,
			 struct document document)
{
	struct document *slot = &report->documents[kind - kinds];

	if (slot->file && slot->file != document.file)
		return refuse(report->log, PROBLEM_SEVERAL_REPORTS, at_file(document.file),
			      "and %s are of two reports", slot->file);
	document.text = span_trim(document.text);
	*slot = document;
	return true;
}

/* No JSON value has two objects side by side without a comma. */
static bool has_object_on_each_line(struct span text)
{
	struct span first;

	text = span_trim(text);
	return span_next_line(&text, &first) && span_ends(span_trim(first), "}") &&
	       span_starts(span_trim(text), "{");
}

static bool add_data_file(struct report *report, struct input *input)
{
	const struct document_kind *named = kind_named(input_plain_name(input));
	const struct document_kind *kind = named ? named : kind_with_sign_in(input->head);
	struct document document = { .file = input->name };
	struct log unheard = { .pool = report->log->pool };

	if (!kind)
		return refuse(report->log, PROBLEM_NOT_READ, at_file(input->name),
			      "is no part of the report that is read");
	if (kind->need == NOT_NEEDED)
		input->log = &unheard;

	const bool is_read = input_read_all(input, MAX_SUMMARY_BYTES, &document.text);

	input->log = report->log;
	if (!is_read)
		return kind->need == NOT_NEEDED;
	document.is_by_line =
		input_has_ending(input, ".ndjson") || has_object_on_each_line(document.text);
	return add_document(report, kind, document);
}

static bool add_script(struct report *report, struct input *input)
{
	struct span rest;

	if (!input_read_all(input, MAX_SOURCE_TABLE_BYTES, &rest))
		return false;
	for (struct script_variable variable; script_next_variable(&rest, &variable);) {
		const bool is_by_line = span_drop(&variable.name, "NDJSON");
		const bool is_data = is_by_line || span_drop(&variable.name, "JSON");
		const struct document_kind *kind = is_data ? kind_with_stem(variable.name) : NULL;

		if (!kind)
			continue;

		const struct span text = script_value_as_json(report->scratch, variable.value);

		if (!add_document(report, kind, (struct document){ input->name, text, is_by_line }))
			return false;
	}
	return true;
}

/* A script that was cut between two variables would pass for that of a design without loops. */
static bool check_script(const struct report *report, const struct input *input)
{
	const struct document *loops = &report->documents[DOCUMENT_LOOPS];
	const bool has_summary = report->documents[DOCUMENT_SUMMARY].file;

	if (!has_summary && span_find(loops->text, "\"functions\""))
		return refuse(
			report->log, PROBLEM_NOT_READ, at_file(input->name),
			"is not read: it is of a release before 17.1, whose loops name no kernel");
	return (loops->file && has_summary) ||
	       refuse(report->log, PROBLEM_MALFORMED, at_file(input->name),
		      "is cut or damaged: it lacks the variable %s",
		      loops->file ? "summaryJSON" : "loopsJSON");
}

static bool add_files(struct report *report, const file_vec *files)
{
	vec_each(file, files) {
		struct input *input = (*file)->input;

		if (!(is_script(input) ? add_script(report, input) : add_data_file(report, input)))
			return false;
	}
	vec_each(file, files)
		if (span_is(input_plain_name((*file)->input), "report_data.js"))
			return check_script(report, (*file)->input);
	return true;
}

/* ---- From text to objects ---- */

struct parser {
	struct pool *pool;
	struct log *log;
	struct document *document;
};

static bool add_object(const struct parser *parser, struct span text)
{
	const struct json *object =
		json_parse(parser->pool, parser->log, parser->document->file, text);

	*vec_push(parser->pool, &parser->document->objects) = object;
	return object != NULL;
}

/* json_parse() takes only an object. */
static bool add_items(const struct parser *parser, struct span list)
{
	struct text wrapped = { .pool = parser->pool };

	text_printf(&wrapped, "{\"items\":");
	text_append(&wrapped, list);
	text_printf(&wrapped, "}");

	const struct json *object =
		json_parse(parser->pool, parser->log, parser->document->file, text_span(&wrapped));
	const struct json *items = json_member(object, "items");

	for (size_t i = 0; i < json_count(items); i++)
		*vec_push(parser->pool, &parser->document->objects) = json_item(items, i);
	return object != NULL;
}

static bool add_objects(const struct parser *parser, struct span text)
{
	struct span line;

	if (span_starts(text, "["))
		return add_items(parser, text);
	if (!has_object_on_each_line(text))
		return add_object(parser, text);
	while (span_next_line(&text, &line))
		if (span_trim(line).size && !add_object(parser, line))
			return false;
	return true;
}

/* Any of them may become a kernel or a loop. The few braces within strings do not matter. */
static bool check_object_count(const struct report *report, const struct document *document)
{
	size_t count = 0;

	for (size_t i = 0; i < document->text.size; i++)
		count += document->text.at[i] == '{';
	return count <= MAX_REPORT_OBJECTS ||
	       refuse(report->log, PROBLEM_TOO_LARGE, at_file(document->file),
		      "has more objects than the limit of %d", MAX_REPORT_OBJECTS);
}

static bool is_excused(const struct report *report, enum document_id id)
{
	const struct span text = report->documents[id].text;
	const bool is_cut = span_starts(text, "{") && !span_ends(text, "}");
	const bool stands_in_for_loops =
		id == DOCUMENT_ATTRIBUTES && !report->documents[DOCUMENT_LOOPS].file;

	return kinds[id].need == NOT_NEEDED ||
	       (kinds[id].need == NEEDED_IF_CUT && !is_cut && !stands_in_for_loops);
}

static bool parse_document(struct report *report, enum document_id id)
{
	struct document *document = &report->documents[id];
	const bool may_fail = is_excused(report, id);
	struct log unheard = { .pool = report->scratch };
	const struct parser parser = { report->scratch, may_fail ? &unheard : report->log,
				       document };

	if (!document->file || id == DOCUMENT_VIEWER)
		return true;
	if (id != DOCUMENT_SOURCES && !check_object_count(report, document))
		return false;
	if (id == DOCUMENT_FIT)
		document->text = fit_without_stray_keys(report->scratch, document->text);
	if (add_objects(&parser, document->text))
		return true;
	*document = (struct document){ 0 };
	return may_fail;
}

static bool read_report(struct pool *pool, struct compiled *compiled, const file_vec *files)
{
	SCRATCH_POOL(scratch, pool);
	struct report report = { pool, scratch, files->items[0]->input->log, compiled };

	compiled->has_every_kernel = true;
	compiled->clock_follows_fit = true;
	if (!add_files(&report, files))
		return false;
	for (enum document_id id = 0; id < DOCUMENT_COUNT; id++)
		if (!parse_document(&report, id))
			return false;
	report_read_info(&report);
	report_read_sources(&report);
	report_learn_names(&report);

	const struct input *above = quartus_read_above(pool, compiled, files->items[0]);

	if (!report_read_loops(&report) || !report_read_area(&report))
		return false;
	return !above || !compiled_has_two_devices(compiled) ||
	       refuse(report.log, PROBLEM_SEVERAL_REPORTS, at_file(above->name),
		      "and %s are of different devices", compiled_place(compiled).file);
}

/* ---- The format ---- */

static bool is_part(struct span name)
{
	return kind_named(name) != NULL;
}

static bool has_lesser_sign(const struct document_kind *kind, struct span head)
{
	array_each(sign, kind->lesser_signs)
		if (*sign && span_find(head, *sign))
			return true;
	return false;
}

static struct probe_result probe(const struct probe_input *probed)
{
	const struct document_kind *named = kind_named(input_plain_name(probed->input));
	const struct span head = probed->json.size ? probed->json : probed->text;

	if (is_script(probed->input))
		return mine_if(span_find(head, "var ") && span_find(head, "JSON"), BY_SHAPE);
	if (kind_with_sign_in(probed->json))
		return mine_if(named || probed->file->named, BY_SHAPE);
	return mine_if(named && has_lesser_sign(named, head), BY_SHAPE);
}

const struct format intel_report_format = {
	.name = "Intel compiler's report",
	.role = FORMAT_REPORT,
	.probe = probe,
	.if_unused = "the report cannot be used",
	.read_report = read_report,
	.report_places = ENDINGS("lib/json", "resources/json"),
	.is_report_part = is_part,
	.spare_report_parts = ENDINGS("lib/report_data.js", "lib/product_data.js",
				      "lib/quartus_data.js", "resources/report_data.js",
				      "resources/product_data.js", "resources/quartus_data.js"),
};
