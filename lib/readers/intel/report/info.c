/* What was compiled, by which release, and for which part. */
#include "readers/intel/report/report.h"

/* Up to release 19 the document is a table, and then one object. */
static struct span info_of(const struct report *report, const char *row_name, const char *member)
{
	const struct json *root = report_root(report, DOCUMENT_INFO);
	const struct json *rows = json_member(root, "rows");
	const struct json *nodes = json_member(json_member(root, "compileInfo"), "nodes");

	for (size_t i = 0; i < json_count(rows); i++)
		if (span_starts(span_of(json_member_text(json_item(rows, i), "name")), row_name))
			return data_of(json_item(rows, i), 0);
	return span_of(json_member_text(json_item(nodes, 0), member));
}

void report_read_info(const struct report *report)
{
	const struct span release = info_of(report, "AOC Version", "version");
	/* "Arria 10, 10AX115S2F45I2SGES, a10_ref:a10gx" */
	struct span target = info_of(report, "Target Family", "family");

	span_cut(&target, ',');

	const struct span part = span_trim(span_cut(&target, ','));

	if (release.size)
		report->compiled->build->sdk = span_copy(report->pool, release);
	if (part.size)
		report->compiled->part = span_copy(report->pool, part);
}

void report_read_sources(const struct report *report)
{
	vec_each(file, &report->documents[DOCUMENT_SOURCES].objects) {
		const char *path = json_member_copy(report->pool, *file, "absName");
		const char *text = json_member_copy(report->pool, *file, "content");

		if (!path)
			path = json_member_copy(report->pool, *file, "path");
		if (path && text)
			*vec_push(report->pool, &report->compiled->build->sources) =
				(struct embedded_source){ path, span_of(text) };
	}
}
