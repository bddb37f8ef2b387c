/*
 * What earlier releases saved differently. It is mended here, once, so that no table, budget or
 * comparison needs to know how old a report is.
 */
#include "readers/saved/upgrade.h"

#include "base/units.h"

/* A kernel's row, and the sums of its units' rows. */
struct saved_kernel {
	struct row row;
	struct unit_sums units;
};

static struct span kernel_name(struct row row)
{
	return span_of(get_text(row, COL_KERNEL));
}

/*
 * Release 1.0 kept only the first of a unit's rows for different work sizes. A unit with several
 * such rows was seldom called just once for each launch. From 1.1 on, a unit has a mean time.
 */
static bool may_have_part_of_its_time(struct row unit, struct row kernel)
{
	return has_cell(unit, COL_DEVICE_MS) && !has_cell(unit, COL_MEAN_MS) &&
	       get_number(unit, COL_LAUNCHES) > get_number(kernel, COL_LAUNCHES);
}

static void add_unit(struct log *log, struct saved_kernel *kernel, struct row unit)
{
	if (may_have_part_of_its_time(unit, kernel->row)) {
		clear_cell(unit, COL_DEVICE_MS);
		if (!log_has(log, PROBLEM_NOT_SAVED))
			log_note(log, PROBLEM_NOT_SAVED, NOWHERE,
				 "a unit that ran more often than its kernel has no device time, "
				 "since release 1.0 may have saved only a part of it");
	}
	unit_sums_add(&kernel->units, get_number(unit, COL_LAUNCHES),
		      get_number(unit, COL_DEVICE_MS));
}

/* XRT's kernels were saved without a device time, and all kernels without its mean. */
static void fill_device_times(const struct saved_kernel *kernel)
{
	const struct row row = kernel->row;
	const double launches = get_number(row, COL_LAUNCHES);
	const double host_ms =
		get_integer(row, COL_UNFINISHED) ? NAN : get_number(row, COL_HOST_MS);

	if (!has_cell(row, COL_DEVICE_MS))
		put_real(row, COL_DEVICE_MS, kernel_ms_on_units(&kernel->units, launches, host_ms));
	put_real(row, COL_DEVICE_MEAN_MS, ratio(get_number(row, COL_DEVICE_MS), launches));
}

static void upgrade_device_times(struct profile *profile, const table_vec *tables)
{
	SCRATCH_POOL(scratch, profile->pool);
	const struct prof_table *kernels = find_table(tables, "kernels");
	const struct prof_table *units = find_table(tables, "units");
	struct map by_name = { 0 };

	if (!kernels)
		return;
	rows_each(row, kernels) {
		struct saved_kernel *kernel = pool_make(scratch, struct saved_kernel);

		kernel->row = row;
		*map_slot(scratch, &by_name, kernel_name(row)) = kernel;
	}
	for (size_t i = 0; units && i < units->rows.count; i++) {
		const struct row unit = table_row(units, i);
		struct saved_kernel *kernel = map_get(&by_name, kernel_name(unit));

		if (kernel)
			add_unit(&profile->log, kernel, unit);
	}
	rows_each(row, kernels)
		fill_device_times(map_get(&by_name, kernel_name(row)));
}

void saved_upgrade(struct profile *profile, const struct run *run, const char *release)
{
	/* Nothing can be worked out from a part of the rows or columns. */
	if (release || profile->saved.narrowed_file)
		return;
	upgrade_device_times(profile, &run->saved_tables);
	vec_each(part, &run->saved_parts)
		upgrade_device_times(profile, &(*part)->saved_tables);
}
