/* Checking budgets. One that cannot be checked is an error, so that it never passes by default. */
#include "budget.h"

#include "document.h"
#include "loading.h"
#include "messages.h"
#include "phrases.h"

/* False for NAN. */
static bool is_beyond(const struct budget *budget, struct amount value)
{
	if (budget->is_minimum)
		return amount_exceeds(budget->limit, value);
	return amount_exceeds(value, budget->limit);
}

static const char *describe_breach(struct pool *pool, const struct budget *budget, struct row row)
{
	const char *item = row_name(pool, row);
	struct text subject = { .pool = pool };

	text_append(&subject,
		    span_of(table_is(row.table, "summary") ? "run" : get_text(row, COL_KERNEL)));
	if (item)
		append_listed(&subject, " ", item);
	return pool_printf(pool, "budget %s is broken: %s has %s", budget->text,
			   text_string(&subject),
			   cell_string(pool, get_cell(row, budget->measure.column)));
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

/* Such as a kernel with a compute unit that has no monitor. It may take any time. */
static bool lacks_device_time(const struct budget *budget, struct row row)
{
	const enum column_id column = budget->measure.column;

	return (column == COL_DEVICE_MS || column == COL_DEVICE_MEAN_MS) &&
	       has_cell(row, COL_HOST_MS) && !has_cell(row, column);
}

static bool check_budget(struct cli *cli, struct prof_profile *profile, const struct budget *budget,
			 string_vec *breaches)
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
	const char *untimed = NULL;

	rows_each(row, renamed_table(cli->pool, &names, table)) {
		const struct amount value = get_amount(row, budget->measure.column);
		const char *bound = cause_of_lower_bound(row, budget->measure.column);

		if (bound && needs_exact_value(budget, value))
			return refuse(&cli->log, PROBLEM_IDLE_RULE, NOWHERE,
				      "%s cannot be checked: %s", budget->text, bound);
		if (is_beyond(budget, value))
			*vec_push(cli->pool, breaches) = describe_breach(cli->pool, budget, row);
		if (lacks_device_time(budget, row))
			untimed = get_text(row, COL_KERNEL);
	}
	if (untimed && !breaches->count)
		return refuse(
			&cli->log, PROBLEM_IDLE_RULE, NOWHERE,
			"%s cannot be checked: %s has no device time. --kernel can leave it out",
			budget->text, untimed);
	return breaches->count || profile_check_beyond_doubt(profile, budget->measure, &cli->log);
}

bool check_budgets(struct cli *cli, struct prof_profile *profile, string_vec *breaches)
{
	if (cli->arguments.budgets.count && !profile_check_gateable(profile, &cli->log))
		return false;
	vec_each(budget, &cli->arguments.budgets)
		if (!check_budget(cli, profile, budget, breaches))
			return false;
	return true;
}
