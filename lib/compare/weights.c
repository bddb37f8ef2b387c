/*
 * Putting the changes of all metrics on one scale, so that the largest percentage does not come
 * first just for being of nearly nothing. The scale is per cent of the longest thing in the runs:
 *
 *   a time          by how much it changed over the whole run
 *   a percentage    the points that it moved, times the share of the time that its kernel takes
 *   anything else   its change as a share of the larger side, likewise, at half that weight
 */
#include "compare/steps.h"

/* Its longest time in any run; NAN if it has none. */
static double time_of(const struct diff *diff, const struct item *item)
{
	static const enum column_id choices[] = { COL_DEVICE_MS, COL_HOST_MS, COL_SPAN_MS };
	double ms = NAN;

	array_each(column, choices) {
		for (size_t run = 0; run < diff->lineup->run_count; run++)
			ms = fmax(ms, amount_real(item_value(item, run, *column)));
		if (!isnan(ms))
			break;
	}
	return ms;
}

static void note_kernel_time(struct diff *diff, const struct item *item)
{
	void **slot =
		map_slot(diff->pool, &diff->kernel_ms, span_of(get_text(item->row, COL_KERNEL)));
	double *ms = *slot ? *slot : pool_make(diff->pool, double);

	*slot = ms;
	*ms = fmax(*ms, time_of(diff, item));
}

void measure_sides(struct diff *diff)
{
	vec_each(table, &diff->lineup->tables) {
		const struct table_descriptor *descriptor = (*table)->descriptor;

		if (descriptor->is_of_compiler ||
		    (descriptor->diff.gate == GATE_NONE && descriptor != &summary_table))
			continue;
		vec_each(item, &(*table)->items) {
			diff->longest_ms = fmax(diff->longest_ms, time_of(diff, *item));
			if (descriptor == &kernels_table || descriptor == &units_table)
				note_kernel_time(diff, *item);
		}
	}
}

/* 1 if it is not known. */
static double share_of_time(const struct diff *diff, const struct item *item)
{
	const char *kernel = get_text(item->row, COL_KERNEL);
	const double *kernel_ms = kernel ? map_get(&diff->kernel_ms, span_of(kernel)) : NULL;
	const double ms = kernel_ms && *kernel_ms > 0 ? *kernel_ms : time_of(diff, item);

	return fmin(1, ratio(ms, diff->longest_ms));
}

double weight_of_change(const struct diff *diff, struct row change, const struct item *item)
{
	const double points_for_whole_value = 50;
	const enum column_id metric = column_named(span_of(get_text(change, COL_METRIC)));
	const double size = fabs(get_number(change, COL_CHANGE));
	const double larger_side = fmax(get_number(change, COL_BASE), get_number(change, COL_NEW));

	if (isnan(size) || size == 0)
		return size;
	if (columns[metric].unit == UNIT_PCT)
		return size * share_of_time(diff, item);

	const double whole_ms =
		fmax(get_number(change, COL_BASE_TOTAL), get_number(change, COL_NEW_TOTAL));

	if (columns[metric].unit == UNIT_MS && !isnan(whole_ms))
		return 100 * size / larger_side * fmin(1, ratio(whole_ms, diff->longest_ms));
	if (is_of_whole_run(item->table->descriptor) && columns[metric].unit == UNIT_MS)
		return 100 * size / diff->longest_ms;
	return points_for_whole_value * size / larger_side * share_of_time(diff, item);
}
