/* Choosing a report's tables from the options, the output format and what the profile holds. */
#include "table_choice.h"

#include "formats/formats.h"
#include "loading.h"

enum detail detail_needed(const struct arguments *arguments)
{
	enum detail detail = DETAIL_SUMS;

	vec_each(table, table_catalog())
		if (!arguments->tables.count && (*table)->shown & arguments->format->tables)
			detail = MAX(detail, (*table)->needs);
	vec_each(table, &arguments->tables)
		detail = MAX(detail, (*table)->needs);
	vec_each(budget, &arguments->budgets)
		detail = MAX(detail, budget->measure.table->needs);
	return detail;
}

/* A table that comes in batches lists launches by their start, so --top takes the earliest. */
uint64_t earliest_launches_needed(const struct arguments *arguments)
{
	if (!arguments->tables.count || arguments->sort.count || arguments->budgets.count)
		return 0;
	vec_each(table, &arguments->tables)
		if ((*table)->needs != DETAIL_SUMS && !(*table)->fill_batch)
			return 0;
	return arguments->top;
}

static bool has_rows(struct cli *cli, struct prof_profile *profile, const char *table)
{
	return table_or_empty(cli->pool, profile, table)->rows.count > 0;
}

/* As when counters were read without the program that gives them names. */
static bool has_only_raw_counts(struct cli *cli, struct prof_profile *profile)
{
	return has_rows(cli, profile, "datasets") && !has_rows(cli, profile, "functions");
}

static bool is_shown_by_default(struct cli *cli, struct prof_profile *profile,
				const struct table_descriptor *table)
{
	const enum shown_in format = cli->arguments.format->tables;

	/* These cannot do without their tables, so it is an error if those were not saved. */
	if (format == SHOWN_IN_TRACE || format == SHOWN_IN_EDITOR)
		return table->shown & format;
	if (!profile_has_table(profile, table))
		return false;
	if (table->shown & SHOWN_FOR_RAW_COUNTS && has_only_raw_counts(cli, profile))
		return true;
	if (format == SHOWN_IN_CSV && !has_rows(cli, profile, "kernels"))
		return table->shown & SHOWN_IN_CSV_WITHOUT_KERNELS &&
		       has_rows(cli, profile, table->name);
	return table->shown & format;
}

/* Someone who names columns and no table does not want to read the tables without them. */
static bool is_worth_reading(const struct arguments *arguments,
			     const struct table_descriptor *table)
{
	vec_each(column, &arguments->columns)
		if (descriptor_has_column(table, *column))
			return true;
	return !arguments->columns.count || arguments->format->tables != SHOWN_IN_TEXT;
}

descriptor_vec choose_tables(struct cli *cli, struct prof_profile *profile)
{
	descriptor_vec chosen = { 0 };

	if (cli->arguments.tables.count)
		return cli->arguments.tables;
	vec_each(table, table_catalog())
		if (is_shown_by_default(cli, profile, *table) &&
		    is_worth_reading(&cli->arguments, *table))
			*vec_push(cli->pool, &chosen) = *table;
	if (!chosen.count)
		*vec_push(cli->pool, &chosen) = catalog_find(table_catalog(), span_of("kernels"));
	return chosen;
}
