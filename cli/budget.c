/* Checking budgets. One that cannot be checked is an error, so that it never passes by default. */
#include "budget.h"

#include "document.h"
#include "formats/terminal.h"
#include "loading.h"
#include "messages.h"
#include "phrases.h"

/* False for NAN. */
static bool is_beyond(const struct budget *budget, struct amount value, struct amount limit)
{
	return budget->is_minimum ? amount_exceeds(limit, value) : amount_exceeds(value, limit);
}

static void add_check(struct prof_table *checks, const struct budget *budget, struct row row)
{
	const enum column_id column = budget->measure.column;
	const struct amount value = get_amount(row, column);
	const bool is_broken = is_beyond(budget, value, budget->limit);
	const struct row check = table_add(checks);

	put_text(check, COL_TABLE, budget->measure.table->name);
	put_text(check, COL_KERNEL, get_text(row, COL_KERNEL));
	put_text(check, COL_ITEM, row_name(checks->pool, row));
	put_text(check, COL_METRIC, columns[column].name);
	if (get_cell(row, column).kind == CELL_INTEGER)
		put_amount(check, COL_NEW, value);
	else
		put_real(check, COL_NEW, amount_real(value));
	put_text(check, COL_VERDICT, is_broken ? "broken" : "kept");
	put_text(check, COL_FAILED, is_broken ? "true" : "false");
	put_text(check, COL_INCONCLUSIVE, "false");
	put_text(check, COL_RULE, budget->text);
}

void print_breaches(struct pool *pool, const struct prof_table *checks)
{
	rows_each(check, checks)
		if (comparison_failed(check))
			fprintf(stderr, "prof-report: budget %s is broken: %s\n",
				get_text(check, COL_RULE),
				inert_string(pool, value_of_check(pool, check)));
}

const char *value_of_check(struct pool *pool, struct row check)
{
	struct text subject = { .pool = pool };

	text_append(&subject,
		    span_of(cell_is(check, COL_TABLE, "summary") ? "run"
								 : get_text(check, COL_KERNEL)));
	if (has_cell(check, COL_ITEM))
		append_listed(&subject, " ", get_text(check, COL_ITEM));
	return pool_printf(pool, "%s has %s", text_string(&subject),
			   cell_string(pool, get_cell(check, COL_NEW)));
}

/* The first row that has something unfinished; without cells if there is none. */
static struct row first_unfinished(const struct prof_table *table)
{
	rows_each(row, table)
		if (get_integer(row, COL_UNFINISHED))
			return row;
	return (struct row){ table, NULL };
}

/* What never ended has taken longer than any figure shows, and has held up the whole run. */
static struct row unfinished_that_matters(struct pool *pool, struct prof_profile *profile,
					  const struct prof_table *table, enum column_id column)
{
	const bool is_time = columns[column].unit == UNIT_MS || column == COL_CYCLES;

	if (is_time && descriptor_has_column(table->descriptor, COL_UNFINISHED))
		return first_unfinished(table);
	if (is_time && !table_is(table, "calls")) {
		const struct row kernel =
			first_unfinished(table_or_empty(pool, profile, "kernels"));

		return kernel.cells ? kernel
				    : first_unfinished(table_or_empty(pool, profile, "transfers"));
	}
	rows_each(row, table)
		if (get_integer(row, COL_UNFINISHED) && !has_cell(row, column))
			return row;
	return (struct row){ table, NULL };
}

static bool check_finished(struct cli *cli, struct prof_profile *profile,
			   const struct budget *budget, const struct prof_table *table)
{
	const struct row row =
		unfinished_that_matters(cli->pool, profile, table, budget->measure.column);

	if (!row.cells)
		return true;

	const struct cell name = get_cell(row, row.table->descriptor->columns[0]);

	return refuse(&cli->log, PROBLEM_UNFINISHED, NOWHERE,
		      "%s cannot be checked: %s never finished", budget->text,
		      cell_string(cli->pool, name));
}

/* Why the cell is only a lower bound; NULL if it is exact. */
static const char *cause_of_lower_bound(struct row row, enum column_id column)
{
	if (column == COL_BYTES && bytes_are_lower_bound(row))
		return "a trace has only a lower bound of the bytes, and the summary has all";
	if (rate_is_lower_bound(row, column))
		return "without the kernel clock, which --fmax gives, a rate is only a lower bound";
	return NULL;
}

/* A lower bound can show that a value is above a limit, but never that it is below. */
static bool needs_exact_value(const struct budget *budget, struct amount value)
{
	if (budget->is_minimum)
		return amount_exceeds(budget->limit, value);
	return amount_difference(value, budget->limit) <= 0;
}

/*
 * What the row lacks, so that it may take any time; or NULL. A kernel may have a compute unit
 * without a monitor, or a loop whose trips the compiler does not know.
 */
static const char *missing_time(struct row row, enum column_id column)
{
	if (has_cell(row, column))
		return NULL;
	if (table_is(row.table, "timing"))
		return columns[column].name;
	return (column == COL_DEVICE_MS || column == COL_DEVICE_MEAN_MS) &&
			       has_cell(row, COL_HOST_MS)
		       ? "device time"
		       : NULL;
}

static bool check_budget(struct cli *cli, struct prof_profile *profile, const struct budget *budget,
			 struct prof_table *checks)
{
	const struct prof_table *sums = prof_get_table(profile, budget->measure.table->name);
	const struct prof_table *table =
		sums ? profile_typical_table(profile, budget->measure.table) : NULL;

	if (!table)
		return adopt_errors(cli, profile);
	/* A median would hide the one run that hung. */
	if (!check_finished(cli, profile, budget, sums))
		return false;
	if (!table_has_values(table, budget->measure.column))
		return refuse(&cli->log, PROBLEM_IDLE_RULE, NOWHERE,
			      "%s can match nothing: no row has that value", budget->text);

	const struct renames names = profile_short_names(cli->pool, profile);
	const enum column_id column = budget->measure.column;
	const size_t count_before = checks->rows.count;
	const char *doubt = NULL;
	struct row nearest = { 0 };

	rows_each(row, renamed_table(cli->pool, &names, table)) {
		const struct amount value = get_amount(row, column);
		const char *bound = cause_of_lower_bound(row, column);

		if (bound && needs_exact_value(budget, value))
			doubt = bound;
		else if (missing_time(row, column))
			doubt = pool_printf(cli->pool, "%s has no %s. --kernel can leave it out",
					    get_text(row, COL_KERNEL), missing_time(row, column));
		else if (is_beyond(budget, value, budget->limit))
			add_check(checks, budget, row);
		else if (has_cell(row, column) &&
			 (!nearest.cells || is_beyond(budget, value, get_amount(nearest, column))))
			nearest = row;
	}
	if (checks->rows.count > count_before)
		return true;
	if (doubt)
		return refuse(&cli->log, PROBLEM_IDLE_RULE, NOWHERE, "%s cannot be checked: %s",
			      budget->text, doubt);
	if (!profile_check_beyond_doubt(profile, budget->measure, &cli->log))
		return false;
	add_check(checks, budget, nearest);
	return true;
}

void check_budgets(struct cli *cli, struct prof_profile *profile, struct prof_table *checks)
{
	struct log refusal = { .pool = cli->pool };

	if (cli->arguments.budgets.count && !profile_check_gateable(profile, &refusal)) {
		/* A diff has given the same reason already. */
		if (!log_count(&cli->log, PROF_ERROR))
			log_append(&cli->log, &refusal);
		return;
	}
	vec_each(budget, &cli->arguments.budgets)
		check_budget(cli, profile, budget, checks);
}
