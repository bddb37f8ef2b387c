/* The verdict is often all that is read, so it also says when the wall time tells another story. */
#include "layout/diff_verdict.h"

#include "base/units.h"
#include "layout/diff_cells.h"
#include "phrases.h"

/* A smaller change would be shown as 0.0%. */
#define LEAST_SHOWN_PCT 0.05

static bool is_checked(struct row row)
{
	return has_cell(row, COL_RULE);
}

/* The rules that check these rows, each named once. */
static const char *rules_of(struct pool *pool, const struct prof_table *checked)
{
	string_vec rules = { 0 };
	struct map seen = { 0 };

	rows_each(row, checked) {
		const char *rule = get_text(row, COL_RULE);

		if (map_mark(pool, &seen, span_of(rule)))
			*vec_push(pool, &rules) = rule;
	}
	return join_names(pool, &rules);
}

/* Without cells if neither side has a wall time. */
static struct row wall_time_row(const struct prof_table *whole)
{
	rows_each(row, whole)
		if (cell_is(row, COL_TABLE, "summary") && metric_of(row) == COL_SPAN_MS)
			return row;
	return (struct row){ whole, NULL };
}

/* 0 if the wall time is unknown, or its change is noise. */
static double wall_change_pct(struct row wall)
{
	if (!has_cell(wall, COL_CHANGE_PCT) || cell_is(wall, COL_VERDICT, "same"))
		return 0;
	return get_number(wall, COL_CHANGE_PCT);
}

/* "2 of 3 checks" */
static const char *some_of_the_checks(struct pool *pool, const struct prof_table *some,
				      const struct prof_table *checked)
{
	return pool_printf(pool, "%zu of %zu %s", some->rows.count, checked->rows.count,
			   plural(checked->rows.count, "check", "checks"));
}

static const char *failure_in_words(struct pool *pool, const struct prof_table *checked,
				    struct row wall)
{
	const struct prof_table *failed = rows_where(pool, checked, comparison_failed);
	const double wall_pct = wall_change_pct(wall);
	const char *about_wall = "";

	if (wall_pct <= -LEAST_SHOWN_PCT)
		about_wall = pool_printf(pool, ", though the wall time fell by %.1f%%", -wall_pct);
	return pool_printf(pool, "FAIL: %s failed (%s)%s.",
			   some_of_the_checks(pool, failed, checked), rules_of(pool, failed),
			   about_wall);
}

static const char *doubt_in_words(struct pool *pool, const struct prof_table *checked)
{
	const struct prof_table *doubtful = rows_where(pool, checked, comparison_is_inconclusive);

	return pool_printf(pool, "INCONCLUSIVE: %s %s over the limit (%s), but within the noise.",
			   some_of_the_checks(pool, doubtful, checked),
			   plural(doubtful->rows.count, "is", "are"), rules_of(pool, doubtful));
}

static size_t count_kernels(const struct prof_table *whole, const char *verdict)
{
	size_t count = 0;

	rows_each(row, whole)
		if (cell_is(row, COL_TABLE, "kernels") && !has_cell(row, COL_METRIC) &&
		    cell_is(row, COL_VERDICT, verdict))
			count++;
	return count;
}

/* Only a gate on the wall time alone passes with a kernel gone. */
static const char *what_is_gone(struct pool *pool, const struct prof_table *whole)
{
	const size_t gone = count_kernels(whole, "removed"), added = count_kernels(whole, "added");

	if (!gone)
		return "nothing is gone";
	return pool_printf(pool, "%zu %s gone and %zu %s new", gone,
			   plural(gone, "kernel is", "kernels are"), added,
			   plural(added, "is", "are"));
}

static const char *checks_that_hold(struct pool *pool, const struct prof_table *whole,
				    const struct prof_table *checked)
{
	const size_t count = checked->rows.count;

	if (!count)
		return "nothing is gone";
	return pool_printf(pool, "%s, and %zu %s within the limit (%s)", what_is_gone(pool, whole),
			   count, plural(count, "check is", "checks are"), rules_of(pool, checked));
}

/* NULL unless the wall time rose past the limit, and no rule looked at it. */
static const char *unchecked_rise(const struct comparison_document *document, struct row wall)
{
	const double limit = document->facts.time_limit_pct;
	const double rise_pct = get_number(wall, COL_CHANGE_PCT);
	const char *to_keep = "";

	if (isnan(rise_pct) || rise_pct <= limit || is_checked(wall))
		return NULL;
	/* Any rule replaces the default one. */
	if (!document->facts.has_own_rules)
		to_keep = pool_printf(document->pool, " --fail-on=time:+%g%%", limit);
	return pool_printf(
		document->pool,
		"the wall time rose by %.1f%%%s; to fail on that, add --fail-on=wall:+%g%%%s",
		rise_pct, cell_is(wall, COL_VERDICT, "same") ? ", which may be noise" : "", limit,
		to_keep);
}

static void add_outcome(struct page *page, const struct comparison_document *document,
			struct row wall)
{
	struct pool *pool = page->pool;
	const struct prof_table *checked = rows_where(pool, document->whole, is_checked);
	const char *rise = unchecked_rise(document, wall);
	const char *holding = checks_that_hold(pool, document->whole, checked);

	if (!document->passed) {
		page_text(page, STYLE_BAD, failure_in_words(pool, checked, wall));
	} else if (document->facts.is_inconclusive) {
		page_text(page, STYLE_STRONG, doubt_in_words(pool, checked));
		if (rise)
			page_text(page, STYLE_STRONG, capitalised(pool, rise));
	} else if (rise) {
		page_text(page, STYLE_STRONG, pool_printf(pool, "PASS: but %s", rise));
		page_text(page, STYLE_PLAIN, pool_printf(pool, "%s.", capitalised(pool, holding)));
	} else {
		page_text(page, STYLE_GOOD, pool_printf(pool, "PASS: %s.", holding));
	}
}

static const char *side_in_words(struct pool *pool, const struct compared_side *side,
				 const struct comparison_document *document)
{
	const bool is_per_iteration = document->facts.per == PER_ITERATION;
	struct text words = { .pool = pool };

	text_printf(&words, "%s", side->name);
	if (side->run_count > 1)
		text_printf(&words, ", %zu runs", side->run_count);
	if (side->iterations && (is_per_iteration || document->by_iteration))
		text_printf(&words, ", %s", side->iterations);
	if (!isnan(side->wall_ms))
		text_printf(&words, ", wall time %s%s", show_ms(pool, side->wall_ms),
			    is_per_iteration ? " per iteration" : "");
	return words.at;
}

static void add_sides(struct page *page, const struct comparison_document *document,
		      struct row wall)
{
	struct pool *pool = page->pool;
	const double wall_pct = wall_change_pct(wall);
	const char *change = "";

	if (fabs(wall_pct) >= LEAST_SHOWN_PCT)
		change = pool_printf(pool, " (%.1f%% %s)", fabs(wall_pct),
				     faster_or_slower(wall_pct));
	page_text(page, STYLE_PLAIN,
		  pool_printf(pool, "Base: %s", side_in_words(pool, &document->base, document)));
	page_text(page, STYLE_PLAIN,
		  pool_printf(pool, "New:  %s%s",
			      side_in_words(pool, &document->candidate, document), change));
}

/* What to bear in mind when reading the verdict: the diff's notes, and how runs were summed. */
static void add_caveats(struct page *page, const struct comparison_document *document)
{
	struct pool *pool = page->pool;
	const char *about_noise = "Four runs a side would tell a change from noise.";

	vec_each(entry, &document->log->entries)
		if ((*entry)->severity == PROF_NOTE)
			page_text(page, STYLE_STRONG,
				  pool_printf(pool, "%s.", capitalised(pool, (*entry)->cause)));
	if (document->base.run_count <= 1 && document->candidate.run_count <= 1)
		return;
	if (table_has_values(document->whole, COL_P_VALUE))
		about_noise =
			"A change with p >= 0.05 is noise, unless it is far outside the spread.";
	page_text(page, STYLE_PLAIN,
		  pool_printf(pool, "Medians of %zu and %zu runs, +- the furthest run. %s",
			      document->base.run_count, document->candidate.run_count,
			      about_noise));
}

void add_verdict(struct page *page, const struct comparison_document *document)
{
	const struct row wall = wall_time_row(document->whole);

	add_outcome(page, document, wall);
	add_sides(page, document, wall);
	add_caveats(page, document);
}
