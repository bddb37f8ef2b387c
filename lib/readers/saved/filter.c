/*
 * In a run, --kernel acts before anything is added up. A saved report has only the results, so
 * here it drops the rows of other kernels, and whatever was worked out from all kernels together.
 */
#include "readers/saved/filter.h"

#include "model/demangle.h"

struct kernel_filter {
	struct pool *pool;
	const struct options *options;
	struct map recorded_names; /* by the name in the tables */
};

static bool selects(const struct kernel_filter *filter, const char *name)
{
	const char *recorded = map_get(&filter->recorded_names, span_of(name));

	if (recorded && options_select_recorded_kernel(filter->pool, filter->options, recorded))
		return true;
	/* Release 1.0 saved no recorded names, but a whole mangled name leads to the plain one. */
	vec_each(glob, &filter->options->kernel_globs)
		if (same_text(demangled(filter->pool, *glob), name))
			return true;
	return options_select_recorded_kernel(filter->pool, filter->options, name);
}

static bool keeps_row(const struct kernel_filter *filter, struct row row)
{
	static const enum column_id naming_kernels[] = { COL_KERNEL, COL_WRITER, COL_READER };
	const bool is_launch_event = cell_is(row, COL_KIND, "kernel") && has_cell(row, COL_NAME);
	bool is_about_kernels = false;

	if (is_launch_event)
		return selects(filter, get_text(row, COL_NAME));
	array_each(column, naming_kernels) {
		if (has_cell(row, *column) && selects(filter, get_text(row, *column)))
			return true;
		is_about_kernels |= descriptor_has_column(row.table->descriptor, *column);
	}
	/* So a finding about the host goes too: it names no kernel, and is about them all. */
	return !is_about_kernels;
}

void saved_select_kernels(struct profile *profile, struct prof_table *table)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct kernel_filter filter = { .pool = scratch, .options = &profile->options };
	const char *wanted = options_describe_kernels(scratch, &profile->options);
	const enum column_id *lost = table->descriptor->over_all_kernels;
	size_t kept = 0;

	if (!*wanted || same_text(wanted, profile->saved.kernel_selection))
		return;
	vec_each(alias, &profile->saved.aliases)
		*map_slot(scratch, &filter.recorded_names, span_of(alias->shown)) =
			(void *)alias->recorded;
	if (same_text(table->descriptor->name, "findings") &&
	    !log_has(&profile->log, PROBLEM_SAVED_FINDINGS))
		log_note(&profile->log, PROBLEM_SAVED_FINDINGS, NOWHERE,
			 "a saved report's findings were worked out with all its kernels, and "
			 "--kernel only picks among them");
	rows_each(row, table) {
		if (!keeps_row(&filter, row))
			continue;
		table->rows.items[kept++] = row.cells;
		for (const enum column_id *column = lost; column && *column; column++)
			clear_cell(row, *column);
	}
	table->rows.count = kept;
}
