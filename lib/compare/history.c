/* The entries of a history: which can be trusted, in what order, and what to bear in mind. */
#include "compare/history.h"

#include "base/units.h"
#include "compare/clocks.h"
#include "compare/diff.h"
#include "compare/figure.h"
#include "compare/per_iteration.h"

/* ---- Adding ---- */

static void leave_gap(struct history *history, struct history_entry *entry, struct place place,
		      const char *why)
{
	entry->side.run_count = 0;
	log_warning(history->log, PROBLEM_GAP_IN_HISTORY, place, "%s; so %s is left as a gap", why,
		    entry->label);
}

/* What no gate would pass on is not charted either. NULL if nothing speaks against it. */
static const struct prof_diagnostic *why_untrustworthy(struct pool *pool, enum per per,
						       const struct analysis *analysis)
{
	struct log refusal = { .pool = pool };

	if (check_gateable(&refusal, analysis->profile) &&
	    (per != PER_ITERATION || check_has_iterations(&refusal, analysis)))
		return NULL;
	return refusal.entries.items[0];
}

void history_add_run(struct history *history, const struct analysis *analysis, const char *label)
{
	SCRATCH_POOL(scratch, history->pool);
	const struct profile *profile = analysis->profile;
	const struct prof_diagnostic *refusal = why_untrustworthy(scratch, history->per, analysis);
	struct history_entry *entry = vec_push(history->pool, &history->entries);

	if (!history->lineup)
		follow_figures(history);
	*entry = (struct history_entry){
		.label = span_copy(history->pool, span_of(label)),
		.position = history->entries.count,
		.date = profile_date(profile),
		.clock_mhz = profile->identity.clocks_differ ? NAN : profile->identity.clock_mhz,
		.target = profile_target(profile),
		.selection = span_copy(history->pool, span_of(profile_selection(scratch, profile))),
		.is_report_alone = profile_is_report_alone(profile),
	};
	if (refusal) {
		leave_gap(history, entry, at_line(refusal->file, refusal->line), refusal->cause);
		return;
	}
	entry->side = lineup_add(history->lineup, analysis);
	recurring_warnings_add(&history->warnings, &profile->log, entry->label);
}

/* ---- Order ---- */

bool history_is_dated(const struct history *history)
{
	vec_each(entry, &history->entries)
		if (isnan(entry->date))
			return false;
	return true;
}

/* Those of one second stay as they were given. */
static int by_date(const void *left, const void *right)
{
	const struct history_entry *a = left, *b = right;
	const int order = ORDER(a->date, b->date);

	return order ? order : ORDER(a->position, b->position);
}

static void put_in_order(struct history *history)
{
	for (size_t i = 1; i < history->entries.count; i++)
		if (history->entries.items[i].date < history->entries.items[i - 1].date) {
			vec_sort(&history->entries, by_date);
			log_note(
				history->log, PROBLEM_SIDES_DIFFER, NOWHERE,
				"the runs are in the order of their own dates, not as they were given");
			return;
		}
}

/* ---- Gaps ---- */

/* A run that hung would pass for a fast one. Some kernels never end, so the fewest are allowed. */
static void leave_gaps_for_hangs(struct history *history, const struct item *item)
{
	double fewest = INFINITY;
	size_t count = 0;

	vec_each(entry, &history->entries)
		if (runs_with_item(item, entry->side)) {
			fewest = fmin(fewest, fmax(0, item_median(history->pool, item, entry->side,
								  COL_UNFINISHED)));
			count++;
		}
	/* What only one run of several has is not known never to end. */
	if (count == 1 && history->entries.count > 1)
		fewest = 0;
	vec_each(entry, &history->entries)
		if (item_median(history->pool, item, entry->side, COL_UNFINISHED) > fewest)
			leave_gap(history, entry, NOWHERE,
				  pool_printf(history->pool, "%s never finished",
					      item_name(history->pool, item)));
}

static bool is_measured(const struct history_entry *entry)
{
	return entry->side.run_count && !entry->is_report_alone;
}

/* The latest run is the one that the user looks at, so it says which kind is meant. */
static void leave_gaps_for_other_targets(struct history *history)
{
	enum target latest = TARGET_BOARD;

	vec_each(entry, &history->entries)
		if (is_measured(entry) && entry->target != TARGET_MIXED)
			latest = entry->target;
	vec_each(entry, &history->entries)
		if (is_measured(entry) && entry->target != latest)
			leave_gap(history, entry, NOWHERE,
				  pool_printf(history->pool, "this run was %s, and the latest %s",
					      target_in_words(entry->target),
					      target_in_words(latest)));
}

/* ---- Notes ---- */

/* NULL if no kernel of both has another count. */
static const char *change_of_launches(const struct history *history, struct side before,
				      struct side after)
{
	struct pool *pool = history->pool;

	vec_each(kernel, &lineup_table(history->lineup, &kernels_table)->items) {
		const double from = item_median(pool, *kernel, before, COL_LAUNCHES);
		const double to = item_median(pool, *kernel, after, COL_LAUNCHES);

		if (islessgreater(from, to) && !(*kernel)->is_autorun)
			return pool_printf(pool, "%s -> %s for %s", show_count(pool, from),
					   show_count(pool, to), item_name(pool, *kernel));
	}
	return NULL;
}

/* Launch counts may change every night, so only the latest change is named. */
static void note_changes_of_work(struct history *history)
{
	const struct history_entry *previous = NULL;
	const char *latest = NULL;
	size_t count = 0;

	vec_each(entry, &history->entries) {
		if (!entry->side.run_count)
			continue;

		const char *change =
			previous ? change_of_launches(history, previous->side, entry->side) : NULL;

		if (previous && !same_text(previous->selection, entry->selection))
			log_note(history->log, PROBLEM_SIDES_DIFFER, NOWHERE,
				 "the selection of launches changes at %s, to %s", entry->label,
				 *entry->selection ? entry->selection : "all of them");
		if (change) {
			latest = pool_printf(history->pool, "at %s: %s", entry->label, change);
			count++;
		}
		previous = entry;
	}
	if (!count)
		return;
	log_note(history->log, PROBLEM_UNEQUAL_WORK, NOWHERE, "launch counts change %s%s",
		 count > 1 ? pool_printf(history->pool, "%zu times, last ", count) : "", latest);
	log_set_remedy(
		history->log,
		"If the work is the same, follow whole runs; if not, use --per=launch or --per=iteration.");
}

void history_settle(struct history *history)
{
	if (history_is_dated(history))
		put_in_order(history);
	leave_gaps_for_other_targets(history);
	vec_each(table, &history->lineup->tables)
		if (descriptor_has_column((*table)->descriptor, COL_UNFINISHED))
			vec_each(item, &(*table)->items)
				leave_gaps_for_hangs(history, *item);
	note_changes_of_work(history);
	level_clocks(history->lineup);
	make_series(history);
	recurring_warnings_finish(&history->warnings);
}
