/* The gate as JUnit XML: a test case for each row that a rule checks. */
#include "base/xml.h"
#include "formats/formats.h"
#include "messages.h"

static bool has_failed(struct row row)
{
	return cell_is(row, COL_FAILED, "true");
}

static const char *case_name(struct pool *pool, struct row row)
{
	static const enum column_id parts[] = { COL_KERNEL, COL_ITEM, COL_METRIC };
	struct text name = { .pool = pool };

	array_each(part, parts)
		if (has_cell(row, *part))
			text_printf(&name, "%s%s", name.size ? " " : "", get_text(row, *part));
	return xml_escaped(pool, text_string(&name));
}

static const char *failure_message(struct pool *pool, struct row row)
{
	struct text message = { .pool = pool };

	text_printf(&message, "%s: %s", get_text(row, COL_RULE), get_text(row, COL_VERDICT));
	if (has_cell(row, COL_CHANGE))
		text_printf(&message, ", %s -> %s", cell_string(pool, get_cell(row, COL_BASE)),
			    cell_string(pool, get_cell(row, COL_NEW)));
	if (has_cell(row, COL_CHANGE_PCT))
		text_printf(&message, " (%+.1f%%)", get_number(row, COL_CHANGE_PCT));
	return xml_escaped(pool, message.at);
}

static void add_case(struct text *cases, const char *table, const char *name, const char *element,
		     const char *message)
{
	text_printf(cases, "    <testcase classname=\"prof-report.%s\" name=\"%s\"", table, name);
	if (element)
		text_printf(cases, ">\n      <%s message=\"%s\"/>\n    </testcase>\n", element,
			    message);
	else
		text_printf(cases, "/>\n");
}

void write_junit(struct pool *pool, struct output *output,
		 const struct comparison_document *document, const struct prof_diagnostic *error)
{
	struct text cases = { .pool = pool };
	size_t tests = 1, failures = 0;

	add_case(&cases, "inputs", "the two sides can be compared", error ? "error" : NULL,
		 error ? xml_escaped(pool, diagnostic_line(pool, error)) : NULL);
	if (document)
		rows_each(row, document->whole) {
			if (!has_cell(row, COL_RULE))
				continue;
			tests++;
			failures += has_failed(row);
			add_case(&cases, get_text(row, COL_TABLE), case_name(pool, row),
				 has_failed(row) ? "failure" : NULL, failure_message(pool, row));
		}

	const char *counts = pool_printf(
		pool, "name=\"prof-report\" tests=\"%zu\" failures=\"%zu\" errors=\"%d\"", tests,
		failures, error != NULL);

	fprintf(output->file,
		"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n"
		"  <testsuite %s>\n%s  </testsuite>\n</testsuites>\n",
		counts, counts, cases.at);
}
