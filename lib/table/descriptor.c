/* Looking up tables and their columns by name. */
#include "table/descriptor.h"

bool column_listed(const enum column_id *list, enum column_id column)
{
	for (; *list; list++)
		if (*list == column)
			return true;
	return false;
}

bool descriptor_has_column(const struct table_descriptor *descriptor, enum column_id column)
{
	return column_listed(descriptor->columns, column);
}

const struct table_descriptor *catalog_find(const struct catalog *catalog, struct span name)
{
	vec_each(descriptor, catalog)
		if (span_is(name, (*descriptor)->name))
			return *descriptor;
	return NULL;
}

bool measure_parse(const struct catalog *catalog, struct span text, struct measure *measure)
{
	struct span column_name = text;
	const struct span table_name = span_cut(&column_name, '.');

	measure->table = catalog_find(catalog, table_name);
	measure->column = column_named(column_name);
	return measure->table && column_is(measure->column, TRAIT_MEASURED) &&
	       descriptor_has_column(measure->table, measure->column);
}

const char *per_name(enum per per)
{
	static const char *const names[PER_COUNT] = {
		[PER_LAUNCH] = "launch", [PER_ITERATION] = "iteration", [PER_RUN] = "run"
	};

	return names[per];
}
