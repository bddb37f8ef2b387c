/* Which variants can be used, what must be the same for all before they are ranked, and the order.
 */
#include "compare/variants.h"

#include "base/units.h"
#include "compare/clocks.h"
#include "compare/diff.h"
#include "compare/figure.h"
#include "compare/per_iteration.h"

/* Every repeat of a variant has the same compiler's report. */
enum {
	FIRST_RUN
};

static const item_vec *items_of(const struct variant *variant, const struct table_descriptor *table)
{
	return &lineup_table(variant->lineup, table)->items;
}

/* ---- Adding ---- */

static struct variant *add_variant(struct variants *variants, const char *label)
{
	struct variant *variant = vec_push(variants->pool, &variants->list);

	variant->label = label;
	variant->position = variants->list.count;
	variant->scarcest.used_pct = NAN;
	return variant;
}

void variants_add_unreadable(struct variants *variants, const char *label,
			     const struct prof_diagnostic *why)
{
	add_variant(variants, label)->flaw =
		why->file ? pool_printf(variants->pool, "%s: %s", basename(why->file), why->cause)
			  : span_copy(variants->pool, span_of(why->cause));
}

static bool is_measured(const struct variant *variant)
{
	return variant->analysis && !profile_is_report_alone(variant->analysis->profile);
}

/* NULL if nothing in its compiler's report speaks against building it. */
static const char *flaw_in_report(struct pool *pool, const struct variant *variant)
{
	const struct scarcest overfull = overfull_resource(variant->lineup, FIRST_RUN);

	if (overfull.area)
		return pool_printf(pool, "does not fit: %s of %s",
				   show_pct(pool, overfull.used_pct),
				   get_text(overfull.area->row, COL_RESOURCE));
	vec_each(kernel, items_of(variant, &timing_table)) {
		const struct row row = (*kernel)->row;
		const bool is_routed = has_cell(row, COL_ACHIEVED_NS);

		if (cell_is(row, COL_SIMULATION, "fail"))
			return "fails its co-simulation";
		if (cell_is(row, COL_MEETS_TIMING, "no"))
			return pool_printf(
				pool, "misses timing: %s %g ns for a target of %g",
				is_routed ? "routed at" : "estimated at",
				get_number(row, is_routed ? COL_ACHIEVED_NS : COL_ESTIMATED_NS),
				get_number(row, COL_TARGET_NS));
	}
	return NULL;
}

static struct lineup *lineup_for(const struct variants *variants)
{
	struct lineup *lineup = lineup_new(variants->pool, variants->per);

	follow_yardsticks(variants, lineup);
	lineup_follow_all(lineup, &timing_table);
	lineup_follow(lineup, &area_table, COL_USED_PCT);
	lineup_follow(lineup, &schedules_table, COL_WITHOUT_II);
	lineup_follow(lineup, &loops_table, COL_SERIAL);
	lineup_follow(lineup, &kernels_table, COL_UNFINISHED);
	lineup_follow(lineup, &ranges_table, COL_UNFINISHED);
	return lineup;
}

void variants_add_sound(struct variants *variants, const char *label,
			const struct analysis *analysis)
{
	struct log refusal = { .pool = variants->pool };

	if (!check_gateable(&refusal, analysis->profile) ||
	    (variants->per == PER_ITERATION && !check_has_iterations(&refusal, analysis))) {
		variants_add_unreadable(variants, label, refusal.entries.items[0]);
		return;
	}

	struct variant *variant = add_variant(variants, label);

	variant->analysis = analysis;
	variant->lineup = lineup_for(variants);
	variant->side = lineup_add(variant->lineup, analysis);
	/* What has run on a board could be built, whatever the estimates said. */
	if (!is_measured(variant) || profile_target(analysis->profile) != TARGET_BOARD)
		variant->flaw = flaw_in_report(variants->pool, variant);
	recurring_warnings_add(&variants->warnings, &analysis->profile->log, label);
}

/* ---- What would make a slow variant look fast ---- */

/* In its worst run. */
static double total_of(const struct variant *variant, const struct table_descriptor *table,
		       enum column_id column)
{
	double most = 0;

	for (size_t run = 0; run < variant->side.run_count; run++) {
		double sum = 0;

		vec_each(item, items_of(variant, table))
			sum += fmax(0, item_number(*item, run, column));
		most = fmax(most, sum);
	}
	return most;
}

static double count_unfinished(const struct variant *variant)
{
	return total_of(variant, &kernels_table, COL_UNFINISHED) +
	       total_of(variant, &ranges_table, COL_UNFINISHED);
}

/* Some kernels never end, so as many are allowed as the variant with the fewest has. */
static void rule_out_hangs(struct variants *variants)
{
	double fewest = INFINITY;

	vec_each(variant, &variants->list)
		if (is_measured(variant))
			fewest = fmin(fewest, count_unfinished(variant));
	vec_each(variant, &variants->list)
		if (is_measured(variant) && count_unfinished(variant) > fewest)
			variant->flaw = "a launch or a range never finished";
}

/* Likewise, a loop that is not pipelined has no time for an item, and may be in every variant. */
static void mark_untimed_loops(struct variants *variants)
{
	double fewest = INFINITY;

	vec_each(variant, &variants->list)
		if (!variant->flaw && items_of(variant, &schedules_table)->count)
			fewest = fmin(fewest, total_of(variant, &schedules_table, COL_WITHOUT_II));
	vec_each(variant, &variants->list)
		variant->has_untimed_loops =
			variant->analysis &&
			total_of(variant, &schedules_table, COL_WITHOUT_II) > fewest;
}

/* Nor does the time for an item show that a loop is serial. */
static void mark_serial_loops(struct variants *variants)
{
	double fewest = INFINITY;

	vec_each(variant, &variants->list)
		if (is_ranked(variant))
			fewest = fmin(fewest, total_of(variant, &loops_table, COL_SERIAL));
	vec_each(variant, &variants->list)
		variant->has_serial_loops =
			is_ranked(variant) && total_of(variant, &loops_table, COL_SERIAL) > fewest;
}

/* Times mean something else on each target. Those of the most real one count. */
static void mark_other_targets(struct variants *variants)
{
	enum target most_real = TARGET_SOFTWARE_EMULATION;

	vec_each(variant, &variants->list)
		if (is_measured(variant) && is_contender(variants, variant))
			most_real = MIN(most_real, profile_target(variant->analysis->profile));
	vec_each(variant, &variants->list)
		variant->has_other_target = is_measured(variant) &&
					    profile_target(variant->analysis->profile) != most_real;
}

/* An achieved clock or a fitted area counts only if every usable variant with a report has one. */
static void level_reports(struct variants *variants)
{
	bool are_routed = true, are_fitted = true;

	vec_each(variant, &variants->list)
		if (!variant->flaw) {
			are_routed &= is_every_kernel_routed(variant->lineup);
			are_fitted &= has_fitted_area(variant->lineup, FIRST_RUN) ||
				      !items_of(variant, &area_table)->count;
		}
	vec_each(variant, &variants->list) {
		if (!variant->analysis)
			continue;

		const bool shows_fit = has_fitted_area(variant->lineup, FIRST_RUN) &&
				       (are_fitted || variant->flaw);

		if (!are_routed && !variant->flaw)
			use_estimated_clocks(variant->lineup);
		variant->scarcest = scarcest_resource(variant->lineup, FIRST_RUN,
						      shows_fit ? BASIS_FITTED : BASIS_ESTIMATED);
	}
}

/* ---- The order ---- */

static const char *why_unranked(const struct variants *variants, const struct variant *variant)
{
	const struct table_descriptor *table = variants->yardstick.table;

	if (table == &loops_table && variant->has_untimed_loops)
		return "not ranked: it has a loop that is not pipelined";
	if (!table->is_of_compiler && !is_measured(variant))
		return "not ranked: it has no measured run";
	if (!table->is_of_compiler && variant->has_other_target)
		return pool_printf(variants->pool, "not ranked: it ran %s",
				   target_in_words(profile_target(variant->analysis->profile)));
	return "not ranked: it lacks the figure that the others are ranked by";
}

static int order_with_nan_last(double a, double b)
{
	return isnan(a) || isnan(b) ? ORDER(!!isnan(a), !!isnan(b)) : ORDER(a, b);
}

/* Of two that are as fast in every way, the smaller is better. */
static int by_merit(const void *left, const void *right)
{
	const struct variant *a = left, *b = right;
	int order = ORDER(a->flaw != NULL, b->flaw != NULL);

	if (!order)
		order = order_with_nan_last(a->cost, b->cost);
	if (!order)
		order = ORDER(a->has_serial_loops, b->has_serial_loops);
	if (!order)
		order = order_with_nan_last(a->tie_breaker, b->tie_breaker);
	if (!order)
		order = order_with_nan_last(a->scarcest.used_pct, b->scarcest.used_pct);
	return order ? order : ORDER(a->position, b->position);
}

static bool is_by_latency(const struct variants *variants)
{
	const enum column_id column = variants->yardstick.column;

	return !variants->metric.table && (column == COL_LATENCY_MS || column == COL_SIMULATED_MS);
}

static bool is_by_loops(const struct variants *variants)
{
	return !variants->metric.table && variants->yardstick.table == &loops_table;
}

/* What the gate would see and the yardstick does not: the interval, or all the other loops. */
static double tie_breaker_of(const struct variants *variants, const struct variant *variant)
{
	double cycles = 0;

	if (is_by_latency(variants))
		return time_of_call(variant, COL_INTERVAL_MS);
	if (!is_by_loops(variants) || !variant->analysis)
		return NAN;
	vec_each(loop, items_of(variant, &loops_table))
		if (!is_outer_loop(*loop, FIRST_RUN))
			cycles += fmax(0, cycles_for_an_item(*loop, FIRST_RUN));
	return cycles;
}

static void take_score(const struct variants *variants, struct variant *variant)
{
	const bool is_inverse = column_is(variants->yardstick.column, TRAIT_HIGHER_IS_BETTER);

	variant->score = score_of(variant, &variants->yardstick);
	variant->cost = printed_value(variant->score.median);
	variant->tie_breaker = tie_breaker_of(variants, variant);
	if (is_inverse)
		variant->cost = 1 / variant->cost;
	if (!variant->flaw && !is_ranked(variant))
		variant->caveat = why_unranked(variants, variant);
}

/* ---- Unequal work ---- */

/* Whether both have kernels in that table, but none of the same name. */
static bool have_other_kernels(struct pool *pool, const struct variant *a, const struct variant *b,
			       const struct table_descriptor *table)
{
	SCRATCH_POOL(scratch, pool);
	struct map names = { 0 };

	vec_each(kernel, items_of(a, table))
		map_mark(scratch, &names, item_kernel(*kernel));
	vec_each(kernel, items_of(b, table))
		if (map_get(&names, item_kernel(*kernel)))
			return false;
	return items_of(a, table)->count && items_of(b, table)->count;
}

/* NULL if nothing suggests that its work is other than the pick's. */
static const char *sign_of_other_work(const struct variants *variants, const struct variant *pick,
				      const struct variant *variant)
{
	const bool is_by_report = variants->yardstick.table->is_of_compiler;

	if (variants->is_per_stated && variants->per != PER_ITERATION)
		return NULL;
	if (have_other_kernels(variants->pool, pick, variant,
			       is_by_report ? &schedules_table : &kernels_table))
		return "its kernels are not those of the pick, so its work may differ";
	if (is_by_report || is_same_work(workload_between(variants->pool, variants->per,
							  pick->analysis, variant->analysis)))
		return NULL;
	return "its launches are not those of the pick, so its work may differ; see --per";
}

static void mark_other_work(struct variants *variants)
{
	const struct variant *pick = variants->list.items;

	vec_each(variant, &variants->list)
		if (variant != pick && is_ranked(variant)) {
			variant->caveat = sign_of_other_work(variants, pick, variant);
			variant->is_of_other_work = variant->caveat != NULL;
		}
}

/* Where the gate would not go by the yardstick alone. */
static void note_blind_spots(struct variants *variants)
{
	const struct variant *pick = variants->list.items;

	vec_each(variant, &variants->list) {
		if (variant->caveat || !is_ranked(variant))
			continue;
		if (variant->has_serial_loops)
			variant->caveat = "it has a serial loop, whose cost this figure leaves out";
		else if (is_by_latency(variants) &&
			 variant->tie_breaker * (1 + TIME_LIMIT_PCT / 100) < pick->tie_breaker)
			variant->caveat = "its interval is shorter than the pick's; see "
					  "--metric=timing.interval_ms";
	}
}

static bool refuse_ranking(const struct variants *variants)
{
	const struct variant *first = variants->list.items;

	vec_each(variant, &variants->list)
		if (variant->analysis)
			return refuse(variants->log, PROBLEM_IDLE_RULE, NOWHERE,
				      "the comparison can match nothing: no variant has %s",
				      variants->metric.table ? variants->yardstick.name
							     : "a time, a loop or a clock");
	return refuse(variants->log, PROBLEM_NO_VARIANTS, NOWHERE,
		      "none of the variants can be read. Of %s: %s", first->label, first->flaw);
}

bool variants_rank(struct variants *variants)
{
	bool is_any_scored = false;

	rule_out_hangs(variants);
	vec_each(variant, &variants->list)
		variants->is_any_usable |= !variant->flaw;
	mark_untimed_loops(variants);
	mark_other_targets(variants);
	level_reports(variants);
	variants->yardstick = choose_yardstick(variants);
	vec_each(variant, &variants->list) {
		take_score(variants, variant);
		is_any_scored |= !isnan(variant->cost);
	}
	if (!is_any_scored)
		return refuse_ranking(variants);
	if (is_by_loops(variants))
		mark_serial_loops(variants);
	vec_sort(&variants->list, by_merit);
	mark_other_work(variants);
	note_blind_spots(variants);
	recurring_warnings_finish(&variants->warnings);
	return true;
}
