/* One test case says whether the gate could decide. Then each check and budget has its own. */
#include "formats/junit.h"

#include "base/xml.h"
#include "budget.h"
#include "messages.h"
#include "phrases.h"

struct suite {
	struct text cases; /* as XML */
	size_t tests, failures, errors;
};

static const char *case_name(struct pool *pool, struct row row)
{
	static const enum column_id parts[] = { COL_KERNEL, COL_ITEM, COL_METRIC };
	struct text name = { .pool = pool };

	array_each(part, parts)
		if (has_cell(row, *part))
			append_listed(&name, " ", get_text(row, *part));
	return xml_escaped(pool, text_string(&name));
}

static const char *failure_message(struct pool *pool, struct row row)
{
	struct text message = { .pool = pool };

	text_printf(&message, "%s: %s", get_text(row, COL_RULE),
		    comparison_is_inconclusive(row) ? "undecided" : get_text(row, COL_VERDICT));
	if (has_cell(row, COL_CHANGE))
		text_printf(&message, ", %s -> %s", cell_string(pool, get_cell(row, COL_BASE)),
			    cell_string(pool, get_cell(row, COL_NEW)));
	if (has_cell(row, COL_CHANGE_PCT))
		text_printf(&message, " (%+.1f%%)", get_number(row, COL_CHANGE_PCT));
	return pool_printf(pool, "%s, %s", case_name(pool, row), xml_escaped(pool, message.at));
}

/* Leaves the tag open, for one of the next two functions to end. */
static void start_case(struct suite *suite, const char *group, const char *name)
{
	suite->tests++;
	text_printf(&suite->cases, "    <testcase classname=\"prof-report.%s\" name=\"%s\"", group,
		    name);
}

static void end_passed_case(struct suite *suite)
{
	text_printf(&suite->cases, "/>\n");
}

/* The element is "failure" or "error". GitLab shows its content, and others the message. */
static void end_case_with(struct suite *suite, const char *element, const char *message)
{
	text_printf(&suite->cases, ">\n      <%s message=\"%s\">%s</%s>\n    </testcase>\n",
		    element, message, message, element);
}

static void print_suite(struct pool *pool, FILE *file, const struct suite *suite)
{
	const char *attributes = pool_printf(
		pool,
		"name=\"prof-report\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"0\"",
		suite->tests, suite->failures, suite->errors);

	fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", file);
	fprintf(file, "<testsuites %s>\n  <testsuite %s>\n", attributes, attributes);
	fputs(suite->cases.at, file);
	fputs("  </testsuite>\n</testsuites>\n", file);
}

static void add_verdict_case(struct pool *pool, struct suite *suite,
			     const struct prof_diagnostic *reason)
{
	start_case(suite, "inputs", "the inputs can be checked");
	if (!reason) {
		end_passed_case(suite);
		return;
	}
	suite->errors++;
	end_case_with(
		suite, "error",
		xml_escaped(pool, pool_printf(pool, "UNDECIDED: %s. %s",
					      diagnostic_line(pool, reason), reason->remedy)));
}

/* A doubt is an error, and never skipped, since CI would show that as green. */
static void add_check_case(struct pool *pool, struct suite *suite, struct row row)
{
	start_case(suite, get_text(row, COL_TABLE), case_name(pool, row));
	if (comparison_failed(row)) {
		suite->failures++;
		end_case_with(suite, "failure", failure_message(pool, row));
	} else if (comparison_is_inconclusive(row)) {
		suite->errors++;
		end_case_with(suite, "error", failure_message(pool, row));
	} else {
		end_passed_case(suite);
	}
}

/* One for each budget, whatever breaks it, so that CI can follow it from build to build. */
static void add_budget_cases(struct pool *pool, struct suite *suite,
			     const struct prof_table *checks)
{
	for (size_t i = 0; i < checks->rows.count;) {
		const struct row first = table_row(checks, i);
		const char *budget = get_text(first, COL_RULE);
		string_vec values = { 0 };

		for (; i < checks->rows.count && cell_is(table_row(checks, i), COL_RULE, budget);
		     i++)
			*vec_push(pool, &values) = value_of_check(pool, table_row(checks, i));
		start_case(suite, "budgets", xml_escaped(pool, budget));
		if (!comparison_failed(first)) {
			end_passed_case(suite);
			continue;
		}
		suite->failures++;
		end_case_with(suite, "failure",
			      xml_escaped(pool, pool_printf(pool, "%s is broken: %s", budget,
							    join_names(pool, &values))));
	}
}

void write_junit(struct pool *pool, struct output *output, const struct outcome *outcome,
		 const struct prof_table *comparisons)
{
	struct suite suite = { .cases.pool = pool };

	add_verdict_case(pool, &suite, outcome->reason);
	if (comparisons)
		rows_each(row, comparisons)
			if (has_cell(row, COL_RULE))
				add_check_case(pool, &suite, row);
	add_budget_cases(pool, &suite, outcome->budgets);
	print_suite(pool, output->file, &suite);
}
