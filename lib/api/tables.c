/* Getting a profile's tables, and reading their columns and cells. */
#include "api/handle.h"
#include "source/source.h"

const struct catalog *table_catalog(void)
{
	return &all_tables;
}

const char *prof_table_name(size_t index)
{
	return index < all_tables.count ? all_tables.items[index]->name : NULL;
}

struct table_call {
	struct prof_profile *profile;
	const char *name;
	const struct prof_table *result;
};

static bool get_table(void *context)
{
	struct table_call *call = context;
	const struct table_descriptor *descriptor = catalog_find(&all_tables, span_of(call->name));

	if (!check_loaded(call->profile))
		return false;
	if (!descriptor)
		return refuse(&call->profile->model.log, PROBLEM_USAGE, NOWHERE,
			      "there is no table '%s'", call->name);
	call->result = total_table(call->profile->analysis, descriptor);
	return call->result != NULL;
}

const struct prof_table *prof_get_table(struct prof_profile *profile, const char *name)
{
	struct table_call call = { .profile = profile, .name = or_empty(name) };

	return guarded(&profile->guard, get_table, &call) ? call.result : NULL;
}

bool profile_has_table(const struct prof_profile *profile, const struct table_descriptor *table)
{
	const struct run_analysis *total = profile->analysis ? profile->analysis->total : NULL;

	return total && (!total->saved || find_table(total->saved, table->name));
}

const char *profile_remark_on(struct pool *pool, const struct prof_profile *profile,
			      const struct table_descriptor *table)
{
	const struct run *run = profile->analysis->repeats.items[0]->run;

	return table->remark && run && !run->saved ? table->remark(pool, run) : NULL;
}

bool profile_has_batches(const struct prof_profile *profile, const struct table_descriptor *table)
{
	const struct profile *model = &profile->model;

	return table->fill_batch && model->total && !model->total->saved &&
	       table->needs <= model->options.detail;
}

const struct prof_table *profile_next_batch(struct pool *pool, const struct prof_profile *profile,
					    const struct table_descriptor *table,
					    struct batch_cursor *cursor)
{
	struct prof_table *batch = table_new(pool, table);

	table->fill_batch(profile->analysis->total, batch, cursor);
	return batch;
}

const char *profile_find_on_disk(struct pool *pool, const struct prof_profile *profile,
				 const char *resolved)
{
	return source_find_on_disk(pool, &profile->model, resolved);
}

const span_vec *profile_source_lines(const struct prof_profile *profile, const char *file)
{
	const struct source_file *source = source_named(&profile->model, file);

	return source && source->lines.count ? &source->lines : NULL;
}

/* ---- Columns ---- */

const char *prof_column_name(const struct prof_table *table, size_t index)
{
	return index < table->width ? columns[table->descriptor->columns[index]].name : NULL;
}

const struct prof_column *prof_get_column(const struct prof_table *table, const char *column)
{
	const enum column_id id = column_named(span_of(column));

	return descriptor_has_column(table->descriptor, id) ? &public_columns[id] : NULL;
}

bool prof_has_column(const struct prof_table *table, const char *column)
{
	return prof_get_column(table, column) != NULL;
}

/* ---- Cells ---- */

size_t prof_row_count(const struct prof_table *table)
{
	return table->rows.count;
}

/* Beyond the table's end, all cells are empty. */
static struct row row_or_none(const struct prof_table *table, size_t row)
{
	return row < table->rows.count ? table_row(table, row) : (struct row){ table, NULL };
}

const char *prof_cell_text(const struct prof_table *table, size_t row, const char *column)
{
	return get_text(row_or_none(table, row), column_named(span_of(column)));
}

bool prof_cell_number(const struct prof_table *table, size_t row, const char *column, double *value)
{
	const double number = get_number(row_or_none(table, row), column_named(span_of(column)));

	if (isnan(number))
		return false;
	*value = number;
	return true;
}

bool prof_cell_integer(const struct prof_table *table, size_t row, const char *column,
		       uint64_t *value)
{
	const struct cell cell = get_cell(row_or_none(table, row), column_named(span_of(column)));

	if (cell.kind != CELL_INTEGER)
		return false;
	*value = cell.integer;
	return true;
}
