/* Which file of a report folder is which, and reading them in an order in which the best wins. */
#include "readers/intel/report/report.h"

#include "base/bounds.h"

static bool read_info(const struct report_part *part)
{
	const struct json *root = part->objects.items[0];
	const struct json *rows = json_member(root, "rows");
	const struct json *nodes = json_member(json_member(root, "compileInfo"), "nodes");
	const char *version = json_member_text(json_item(nodes, 0), "version");

	for (size_t i = 0; i < json_count(rows); i++)
		if (same_text(json_member_text(json_item(rows, i), "name"), "AOC Version"))
			version = json_text(json_item(json_member(json_item(rows, i), "data"), 0));
	part->compiled->build->sdk = span_copy(part->pool, span_of(version));
	return true;
}

static const struct part_kind {
	const char *name;
	const char *sign; /* near its start, by which it is known under another name; or NULL */
	bool (*read)(const struct report_part *part);
	bool is_optional; /* some releases write it as invalid JSON, and it is then passed over */
} kinds[] = {
	{ "loops.json", "\"Pipelined\"", report_read_loops },
	{ "loop_attr.ndjson", NULL, report_read_loop_attributes },
	{ "summary.ndjson", "\"summary_type\"", report_read_summary_lines },
	{ "summary.json", "\"performanceSummary\"", report_read_summary },
	{ "quartus.json", "\"quartusFitClockSummary\"", report_read_fit, .is_optional = true },
	{ "quartus.ndjson", NULL, report_read_fit, .is_optional = true },
	{ "info.json", NULL, read_info, .is_optional = true },
};

static const struct part_kind *kind_named(struct span name)
{
	array_each(kind, kinds)
		if (span_is(name, kind->name))
			return kind;
	return NULL;
}

static const struct part_kind *kind_with_sign_in(struct span head)
{
	array_each(kind, kinds)
		if (kind->sign && span_find(head, kind->sign))
			return kind;
	return NULL;
}

static const struct part_kind *kind_of(const struct input *input)
{
	const struct part_kind *named = kind_named(input_plain_name(input));

	return named ? named : kind_with_sign_in(input->head);
}

static bool parse_object(struct report_part *part, struct span text)
{
	const struct json *object = json_parse(part->scratch, part->log, part->file, text);

	*vec_push(part->scratch, &part->objects) = object;
	return object &&
	       (json_type_of(object) == JSON_OBJECT || report_lacks(part, "a JSON object"));
}

static bool parse(struct report_part *part, struct span text, const struct part_kind *kind)
{
	struct span line;

	if (!span_ends(span_of(kind->name), ".ndjson") || !text.size)
		return parse_object(part, text);
	while (span_next_line(&text, &line))
		if (span_trim(line).size && !parse_object(part, line))
			return false;
	return true;
}

/* Any of them may become a kernel or a loop. The few braces within strings do not matter. */
static bool check_object_count(const struct input *input, struct span text)
{
	size_t count = 0;

	for (size_t i = 0; i < text.size; i++)
		count += text.at[i] == '{';
	return count <= MAX_REPORT_OBJECTS ||
	       refuse(input->log, PROBLEM_TOO_LARGE, at_file(input->name),
		      "has more objects than the limit of %d", MAX_REPORT_OBJECTS);
}

static bool read_part(struct pool *pool, struct compiled *compiled, struct profile_file *file,
		      const struct part_kind *kind)
{
	SCRATCH_POOL(scratch, pool);
	struct span text;

	if (!input_read_all(file->input, MAX_SUMMARY_BYTES, &text) ||
	    !check_object_count(file->input, text))
		return false;
	text = span_trim(text);

	const bool is_cut = span_starts(text, "{") && !span_ends(text, "}");
	const bool is_excused = kind->is_optional && !is_cut;
	struct log unheard = { .pool = scratch };
	struct report_part part = {
		.pool = pool,
		.scratch = scratch,
		.log = is_excused ? &unheard : file->input->log,
		.file = file->input->name,
		.compiled = compiled,
	};

	return (parse(&part, text, kind) && kind->read(&part)) || is_excused;
}

static bool read_report(struct pool *pool, struct compiled *compiled, const file_vec *files)
{
	compiled->has_every_kernel = true;
	compiled->clock_follows_fit = true;
	vec_each(file, files)
		if (!kind_of((*file)->input))
			return refuse((*file)->input->log, PROBLEM_NOT_READ,
				      at_file((*file)->input->name),
				      "is not read, and no folder json lies beside it");
	array_each(kind, kinds) {
		struct profile_file *first = NULL;

		vec_each(file, files) {
			if (kind_of((*file)->input) != kind)
				continue;
			if (first)
				return refuse(first->input->log, PROBLEM_SEVERAL_REPORTS,
					      at_file((*file)->input->name),
					      "and %s are of two reports", first->input->name);
			first = *file;
		}
		if (first && !read_part(pool, compiled, first, kind))
			return false;
	}
	return true;
}

static bool is_part(struct span name)
{
	return kind_named(name) != NULL;
}

static struct probe_result probe(const struct probe_input *probed)
{
	const struct span json = probed->json;
	const bool has_its_name = is_part(input_plain_name(probed->input));
	const bool has_lesser_sign =
		span_find(json, "\"loop_attributes\"") || span_find(json, "\"compileInfo\"") ||
		span_find(json, "\"AOC Version\"") || span_find(json, "\"estimatedResources\"");

	if (kind_with_sign_in(json))
		return mine_if(has_its_name || probed->file->named, BY_SHAPE);
	return mine_if(has_its_name && has_lesser_sign, BY_SHAPE);
}

const struct format intel_report_format = {
	.name = "Intel compiler's report",
	.role = FORMAT_REPORT,
	.probe = probe,
	.if_unused = "the report cannot be used",
	.read_report = read_report,
	.report_places = ENDINGS("lib/json", "resources/json"),
	.is_report_part = is_part,
	.unread_reports = ENDINGS("lib/report_data.js", "resources/report_data.js"),
};
