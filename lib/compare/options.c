/* The options of a diff: the rules of --fail-on, those that hold without it, and --per. */
#include "compare/steps.h"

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
			"--fail-on takes default; or time, wall or TABLE.COLUMN, and then :+N, :-N, :+N%% or "
			":-N%%, such as kernels.cycles:+2%%, not '%s'",
			text);
	*vec_push(diff->pool, &diff->rules) = rule;
	return true;
}

static struct rule *add_default_rule(struct diff *diff, const char *text)
{
	add_rule(diff, text);
	vec_last(&diff->rules)->is_default = true;
	return vec_last(&diff->rules);
}

void add_default_rules(struct diff *diff)
{
	diff->wants_default_gate = true;
	if (diff->is_without_runs)
		return;
	add_default_rule(diff, pool_printf(diff->pool, "time:+%g%%", TIME_LIMIT_PCT));
	add_default_rule(diff, pool_printf(diff->pool, "wall:+%g%%", WALL_LIMIT_PCT))
		->least_change = LEAST_WALL_CHANGE_MS;
}

bool checks_only_the_whole_run(const struct diff *diff)
{
	vec_each(rule, &diff->rules)
		if (rule->measure.table != &summary_table)
			return false;
	return !diff->wants_default_gate;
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

bool parse_metric(struct log *log, const char *value, struct measure *measure)
{
	if (measure_parse(&all_tables, span_of(value), measure) && is_compared(measure->table))
		return true;
	return refuse(log, PROBLEM_USAGE, NOWHERE,
		      "--metric takes a measured column of a table that diff compares, such as "
		      "kernels.cycles, not '%s'",
		      value);
}

bool diff_set_option(struct diff *diff, const char *name, const char *value)
{
	if (same_text(name, "fail-on") && same_text(value, "default")) {
		diff->wants_default_gate = true;
		return true;
	}
	if (same_text(name, "fail-on"))
		return add_rule(diff, value);
	if (same_text(name, "per")) {
		diff->is_per_stated = true;
		return parse_per(&diff->log, value, &diff->per);
	}
	return refuse(&diff->log, PROBLEM_USAGE, NOWHERE, "a diff has no option '%s'", name);
}
