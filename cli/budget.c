#include "budget.h"

#include "messages.h"

static const char *breach_by(struct pool *pool, const struct budget *budget, struct row row)
{
	const char *kernel = get_text(row, COL_KERNEL), *item = row_name(pool, row);

	return pool_printf(pool, "budget %s is broken: %s%s%s has %s", budget->text,
			   or_empty(kernel), kernel && item ? " " : "", or_empty(item),
			   cell_string(pool, get_cell(row, budget->measure.column)));
}

static bool check_budget(struct cli *cli, struct prof_profile *profile, const struct budget *budget,
			 string_vec *breaches)
{
	const struct prof_table *table = prof_get_table(profile, budget->measure.table->name);

	if (!table)
		return adopt_errors(cli, profile);
	if (!table_has_values(table, budget->measure.column))
		return refuse(&cli->log, PROBLEM_IDLE_RULE, NOWHERE,
			      "%s can match nothing: no row has that value", budget->text);
	rows_each(row, table) {
		const double value = get_number(row, budget->measure.column);

		if (isnan(value) && get_integer(row, COL_UNFINISHED))
			return refuse(&cli->log, PROBLEM_UNFINISHED, NOWHERE,
				      "%s cannot be checked: %s never finished", budget->text,
				      cell_string(cli->pool,
						  get_cell(row, table->descriptor->columns[0])));
		if (budget->is_minimum ? value < budget->limit : value > budget->limit)
			*vec_push(cli->pool, breaches) = breach_by(cli->pool, budget, row);
	}
	return true;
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
