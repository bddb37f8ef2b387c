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
	if (!amount_parse(text, &rule->limit))
		return false;
	return amount_real(rule->limit) >= 0;
}

/* Reads the part before the colon. */
static bool parse_subject(struct span text, struct measure *measure)
{
	if (span_is(text, "time"))
		return true;
	if (span_is(text, "wall"))
		text = span_of("summary.span_ms");
	return measure_parse(&all_tables, text, measure) && is_compared(measure->table);
}

static bool add_rule(struct diff *diff, const char *text)
{
	struct rule rule = { .text = clean_span(diff->pool, span_of(text)) };
	struct span rest = span_of(text);
	const struct span measure = span_cut(&rest, ':');

	if (!parse_subject(measure, &rule.measure))
		return refuse(&diff->log, PROBLEM_USAGE, NOWHERE,
			      "--fail-on=%s can match nothing: it names no measured column of a "
			      "table that diff compares",
			      text);
	if (!parse_limit(rest, &rule))
		return refuse(
			&diff->log, PROBLEM_USAGE, NOWHERE,
			"--fail-on takes time, wall or TABLE.COLUMN, and then :+N, :-N, :+N%% or "
			":-N%%, such as kernels.cycles:+2%%, not '%s'",
			text);
	*vec_push(diff->pool, &diff->rules) = rule;
	return true;
}

bool parse_per(struct log *log, const char *value, enum per *per)
{
	for (enum per each = 0; each < PER_COUNT; each++)
		if (same_text(value, per_name(each))) {
			*per = each;
			return true;
		}
	return refuse(log, PROBLEM_USAGE, NOWHERE, "--per takes launch, iteration or run, not '%s'",
		      value);
}

bool diff_set_option(struct diff *diff, const char *name, const char *value)
{
	if (same_text(name, "fail-on"))
		return add_rule(diff, value);
	if (same_text(name, "per"))
		return parse_per(&diff->log, value, &diff->per);
	return refuse(&diff->log, PROBLEM_USAGE, NOWHERE, "a diff has no option '%s'", name);
}
