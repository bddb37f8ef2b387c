/* The first lines of a comparison: the verdict, its two sides, and what to bear in mind. */
#include "layout/diff_verdict.h"

#include "base/units.h"
#include "layout/budgets.h"
#include "layout/diff_cells.h"
#include "messages.h"
#include "phrases.h"

static bool is_checked(struct row row)
{
	return has_cell(row, COL_RULE);
}

static const char *rules_in_words(struct pool *pool, const struct prof_table *checked)
{
	const string_vec rules = rules_of(pool, checked);

	return join_names(pool, &rules);
}

static const char *failure_in_words(struct pool *pool, const struct prof_table *checked,
				    struct row wall)
{
	const struct prof_table *failed = rows_where(pool, checked, comparison_failed);
	const double fall_pct = -get_number(wall, COL_CHANGE_PCT);
	const char *about_wall = "";

	if (cell_is(wall, COL_VERDICT, "better") && fall_pct >= 1)
		about_wall = pool_printf(pool, ", though the wall time fell by %.1f%%", fall_pct);
	return pool_printf(pool, "%zu of %zu %s failed (%s)%s", failed->rows.count,
			   checked->rows.count, plural(checked->rows.count, "check", "checks"),
			   rules_in_words(pool, failed), about_wall);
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
			   count, plural(count, "check is", "checks are"),
			   rules_in_words(pool, checked));
}

const char *verdict_line(const struct comparison_document *document)
{
	struct pool *pool = document->pool;
	const struct outcome *outcome = &document->outcome;
	const struct prof_table *checked = rows_where(pool, document->whole, is_checked);
	const char *budgets = budgets_in_words(pool, outcome->budgets);
	const bool is_pass = outcome->verdict == PROF_PASSED;

	if (outcome->reason ||
	    (!is_pass && !rows_where(pool, checked, comparison_failed)->rows.count))
		return budget_verdict_line(pool, outcome);
	return pool_printf(
		pool, "%s: %s%s%s.", is_pass ? "PASS" : "FAIL",
		is_pass ? checks_that_hold(pool, document->whole, checked)
			: failure_in_words(pool, checked, wall_time_row(document->whole)),
		budgets ? "; " : "", or_empty(budgets));
}

/* It gives the figures, since the table of times may be for an iteration. */
static const char *unequal_runs_in_words(struct pool *pool, struct row wall)
{
	return pool_printf(pool, "The new side made %s: %s -> %s.",
			   comparison_failed(wall)
				   ? "fewer launches, and its whole run still took longer"
				   : "more launches, and its whole run is still within the limit",
			   show_cell(pool, wall, COL_BASE), show_cell(pool, wall, COL_NEW));
}

static void add_outcome(struct page *page, const struct comparison_document *document)
{
	const struct row wall = wall_time_row(document->whole);
	const double rise_pct = get_number(wall, COL_CHANGE_PCT);
	const bool has_unchecked_rise = cell_is(wall, COL_VERDICT, "worse") && !is_checked(wall) &&
					rise_pct > document->facts.wall_limit_pct;

	add_verdict_line(page, &document->outcome, verdict_line(document));
	if (document->outcome.verdict == PROF_PASSED && has_unchecked_rise)
		page_text(page, STYLE_STRONG,
			  pool_printf(page->pool,
				      "The wall time rose by %.1f%%, which no rule checks.",
				      rise_pct));
	if (document->facts.per == PER_RUN && !document->facts.is_same_work && is_checked(wall) &&
	    !comparison_is_inconclusive(wall))
		page_text(page, STYLE_PLAIN, unequal_runs_in_words(page->pool, wall));
}

static void add_side(struct page *page, const char *heading, const struct compared_side *side,
		     bool shows_iterations)
{
	struct text words = { .pool = page->pool };

	text_printf(&words, "%s %s", heading, side->name);
	if (side->run_count > 1)
		text_printf(&words, ", %zu runs", side->run_count);
	if (side->iterations && shows_iterations)
		text_printf(&words, ", %s", side->iterations);
	page_text(page, STYLE_PLAIN, words.at);
}

/* Someone who meant them as repeats should learn that they were not read. */
static void add_leftovers(struct page *page, const struct compared_side *side)
{
	const struct log *log = profile_messages(page->pool, side->profile);
	string_vec files = { 0 };

	vec_each(entry, &log->entries)
		if ((*entry)->severity == PROF_NOTE && (*entry)->file &&
		    same_text((*entry)->code, problems[PROBLEM_LEFTOVER].code))
			*vec_push(page->pool, &files) = (*entry)->file;
	if (files.count)
		page_text(page, STYLE_PLAIN,
			  pool_printf(page->pool, "Left out as %s: %s.",
				      plural(files.count, "a leftover", "leftovers"),
				      join_names(page->pool, &files)));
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
	add_leftovers(page, &document->base);
	add_leftovers(page, &document->candidate);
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
	add_outcome(page, document);
	if (!document->has_sides)
		return;

	const bool shows_iterations = like_for_like(document)->facts.per == PER_ITERATION;

	add_side(page, "Base:", &document->base, shows_iterations);
	add_side(page, "New: ", &document->candidate, shows_iterations);
	add_caveats(page, document);
}
