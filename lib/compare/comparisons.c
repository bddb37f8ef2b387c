/*
 * The result of a diff. Each figure that either side has of an item gives a row, and so does an
 * item that came or went.
 */
#include "base/units.h"
#include "compare/noise.h"
#include "compare/steps.h"

const struct table_descriptor comparisons_table = {
	.name = "diff",
	.title = "Comparisons",
	.help = "each comparison",
	.columns = COLUMNS(COL_TABLE, COL_KERNEL, COL_ITEM, COL_METRIC, COL_BASE, COL_NEW,
			   COL_CHANGE, COL_CHANGE_PCT, COL_P_VALUE, COL_VERDICT, COL_FAILED,
			   COL_RULE, COL_BASE_SPREAD_PCT, COL_NEW_SPREAD_PCT, COL_BASE_EACH,
			   COL_NEW_EACH, COL_BASE_TOTAL, COL_NEW_TOTAL, COL_SOURCE,
			   COL_INCONCLUSIVE, COL_WEIGHT_PCT),
	.key_count = 4,
	.overview.columns = COLUMNS(COL_KERNEL, COL_ITEM, COL_METRIC, COL_BASE, COL_NEW, COL_CHANGE,
				    COL_CHANGE_PCT, COL_VERDICT, COL_FAILED, COL_RULE, COL_P_VALUE),
};

static const char *name_of(struct pool *pool, const struct item *item)
{
	return key_count_across_runs(item->table->descriptor) ? row_name(pool, item->row) : NULL;
}

static struct row add_row(struct diff *diff, const struct item *item, const char *name,
			  enum column_id column, const char *verdict)
{
	const struct row row = table_add(diff->result);
	const uintptr_t key[] = { (uintptr_t)item, column };

	put_text(row, COL_TABLE, item->table->descriptor->name);
	put_text(row, COL_KERNEL, get_text(item->row, COL_KERNEL));
	put_text(row, COL_ITEM, name);
	put_text(row, COL_SOURCE, get_text(item->row, COL_SOURCE));
	put_text(row, COL_VERDICT, verdict);
	put_text(row, COL_FAILED, "false");
	put_text(row, COL_INCONCLUSIVE, "false");
	put_text(row, COL_METRIC, column ? columns[column].name : NULL);
	if (item->table->descriptor->is_of_compiler)
		*map_slot(diff->pool, &diff->rows_by_figure, KEY_OF(key)) = row.cells;
	return row;
}

struct row row_for(struct diff *diff, const struct item *item, enum column_id column)
{
	const uintptr_t key[] = { (uintptr_t)item, column };
	const struct row row = { diff->result, map_get(&diff->rows_by_figure, KEY_OF(key)) };

	return row.cells ? row : add_row(diff, item, name_of(diff->pool, item), column, "worse");
}

/* Puts a value of the metric in the cell, as an integer if the metric and the value allow. */
static void put_value(const struct comparison *comparison, enum column_id cell, struct amount value)
{
	if (columns[comparison->column].type == PROF_TYPE_INTEGER)
		put_amount(comparison->row, cell, value);
	else
		put_real(comparison->row, cell, amount_real(value));
}

static void put_figures(const struct comparison *comparison)
{
	const struct figure *base = &comparison->base, *candidate = &comparison->candidate;
	const struct row row = comparison->row;

	put_value(comparison, COL_BASE, base->value);
	put_value(comparison, COL_NEW, candidate->value);
	put_real(row, COL_BASE_SPREAD_PCT, figure_spread_pct(comparison->scratch, base));
	put_real(row, COL_NEW_SPREAD_PCT, figure_spread_pct(comparison->scratch, candidate));
	if (!is_amount(comparison->item->table->descriptor, comparison->column))
		return;
	put_value(comparison, COL_BASE_EACH, base->each);
	put_value(comparison, COL_NEW_EACH, candidate->each);
	put_value(comparison, COL_BASE_TOTAL, base->total);
	put_value(comparison, COL_NEW_TOTAL, candidate->total);
}

/* Bandwidth also rises when more of what is moved is thrown away. */
static bool is_bought_with_waste(const struct diff *diff, const struct comparison *comparison)
{
	const struct item *item = comparison->item;

	return column_listed(COLUMNS(COL_BANDWIDTH_MB_S, COL_BYTES_PER_CYCLE),
			     comparison->column) &&
	       item_median(comparison->scratch, item, diff->candidate, COL_EFFICIENCY_PCT) <
		       item_median(comparison->scratch, item, diff->base, COL_EFFICIENCY_PCT);
}

static const char *verdict_of(const struct diff *diff, const struct comparison *comparison,
			      bool has_risen)
{
	const struct workload workload = comparison->workload;

	if (has_risen ? workload.may_be_more : workload.may_be_less)
		return "changed";
	if (has_risen && is_bought_with_waste(diff, comparison))
		return "changed";
	if (column_is(comparison->column, TRAIT_LOWER_IS_BETTER))
		return has_risen ? "worse" : "better";
	if (column_is(comparison->column, TRAIT_HIGHER_IS_BETTER))
		return has_risen ? "better" : "worse";
	return "changed";
}

/* Both figures must have a value. */
static void put_change(const struct diff *diff, struct comparison *comparison)
{
	const struct figure *base = &comparison->base, *candidate = &comparison->candidate;
	const struct noise_test test = test_for_noise(comparison->scratch, base, candidate);
	const struct amount reached =
		figures_agree(base, candidate) ? base->value : candidate->value;
	const double change = amount_difference(reached, base->value);
	const struct row row = comparison->row;

	comparison->is_noise = test.is_noise;
	if (change != 0 && !test.is_noise)
		put_text(row, COL_VERDICT, verdict_of(diff, comparison, change > 0));
	put_difference(row, COL_CHANGE, base->value, reached);
	put_real(row, COL_CHANGE_PCT,
		 change == 0 ? 0 : 100 * ratio(change, amount_real(base->value)));
	put_real(row, COL_P_VALUE, test.p_value);
}

static void compare_column(struct diff *diff, struct pool *scratch, const struct item *item,
			   const char *name, enum column_id column)
{
	struct comparison comparison = {
		.scratch = scratch,
		.item = item,
		.column = column,
		.base = figure_of(scratch, item, diff->base, column, diff->per),
		.candidate = figure_of(scratch, item, diff->candidate, column, diff->per),
		.workload = workload_of(diff, item, column),
	};
	const bool was_there = comparison.base.sample_count > 0;
	const bool is_there = comparison.candidate.sample_count > 0;

	if (!was_there && !is_there)
		return;
	if (was_there && is_there) {
		comparison.row = add_row(diff, item, name, column, "same");
		put_change(diff, &comparison);
	} else {
		comparison.row = add_row(diff, item, name, column, is_there ? "added" : "removed");
	}
	put_figures(&comparison);
	put_real(comparison.row, COL_WEIGHT_PCT, weight_of_change(diff, comparison.row, item));
	gate_comparison(diff, &comparison);
}

struct row add_derived_row(struct diff *diff, const struct item *item, enum column_id column,
			   double base, double candidate)
{
	struct comparison comparison = {
		.scratch = diff->pool,
		.item = item,
		.column = column,
		.base.value = amount_of_real(base),
		.candidate.value = amount_of_real(candidate),
		.row = add_row(diff, item, name_of(diff->pool, item), column, "same"),
	};

	put_change(diff, &comparison);
	put_figures(&comparison);
	return comparison.row;
}

static void leave_uncompared(struct diff *diff, const struct item *item, enum column_id column)
{
	if (column == COL_BYTES)
		diff->bytes_bounds_differ = true;
	else
		diff->time_bases_differ = true;
	gate_uncompared(diff, item, column);
}

void compare_item(struct diff *diff, const struct item *item)
{
	SCRATCH_POOL(scratch, diff->pool);
	const struct table_descriptor *table = item->table->descriptor;
	const char *name = name_of(diff->pool, item);
	const size_t base_runs = runs_with_item(item, diff->base);
	const size_t new_runs = runs_with_item(item, diff->candidate);
	const bool is_missing_from_a_run = base_runs == diff->base.run_count &&
					   new_runs < diff->candidate.run_count &&
					   gate_of(diff, table) != GATE_NONE;

	if (!base_runs)
		gate_added(diff, item, add_row(diff, item, name, COL_NONE, "added"));
	else if (!new_runs || is_missing_from_a_run)
		gate_removed(diff, item, add_row(diff, item, name, COL_NONE, "removed"));
	if (!base_runs || !new_runs)
		return;
	vec_each(column, &item->table->followed)
		if (!has_one_basis(diff, item, *column))
			leave_uncompared(diff, item, *column);
		else if (column_is(*column, TRAIT_MEASURED))
			compare_column(diff, scratch, item, name, *column);
}
