/* The options of a diff: the rules of --fail-on, and --per. */
#include "compare/diff.h"

/* Reads the part of a rule after its colon, such as "+2%" or "-100". */
static bool parse_limit(struct span text, struct rule *rule)
{
	if (span_skip(&text, "+"))
		rule->direction = FAILS_ON_RISE;
	else if (span_skip(&text, "-"))
		rule->direction = FAILS_ON_FALL;
	else
		return false;
	rule->relative = span_drop(&text, "%");
	if (!span_to_real(text, &rule->limit))
		return false;
	return rule->limit >= 0;
}

static bool add_rule(struct diff *diff, const char *text)
{
	struct rule rule = { .text = clean_span(diff->pool, span_of(text)) };
	struct span rest = span_of(text);
	const struct span measure = span_cut(&rest, ':');

	if (!measure_parse(&all_tables, measure, &rule.measure) || !is_compared(rule.measure.table))
		return refuse(&diff->log, PROBLEM_USAGE, NOWHERE,
			      "--fail-on=%s can match nothing: it names no measured column of a "
			      "table that diff compares",
			      text);
	if (!parse_limit(rest, &rule))
		return refuse(&diff->log, PROBLEM_USAGE, NOWHERE,
			      "--fail-on takes TABLE.COLUMN:+N, :-N, :+N%% or :-N%%, such as "
			      "kernels.cycles:+2%%, not '%s'",
			      text);
	*vec_push(diff->pool, &diff->rules) = rule;
	return true;
}

static bool set_per(struct diff *diff, const char *value)
{
	diff->per_run = same_text(value, "run");
	if (diff->per_run || same_text(value, "launch"))
		return true;
	return refuse(&diff->log, PROBLEM_USAGE, NOWHERE, "--per takes launch or run, not '%s'",
		      value);
}

bool diff_set_option(struct diff *diff, const char *name, const char *value)
{
	if (same_text(name, "fail-on"))
		return add_rule(diff, value);
	if (same_text(name, "per"))
		return set_per(diff, value);
	return refuse(&diff->log, PROBLEM_USAGE, NOWHERE, "a diff has no option '%s'", name);
}
