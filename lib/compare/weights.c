/*
 * Putting the changes of all metrics on one scale, so that the largest percentage does not come
 * first just for being of nearly nothing. The scale is per cent of the longest thing in the runs:
 *
 *   a time          by how much it changed over the whole run
 *   a percentage    the points that it moved, times the share of the time that its kernel takes
 *   anything else   its change as a share of the larger side, likewise, at half that weight
 */
#include "compare/steps.h"

static double time_of(struct row row)
{
	if (has_cell(row, COL_DEVICE_MS))
		return get_number(row, COL_DEVICE_MS);
	return fmax(get_number(row, COL_HOST_MS), get_number(row, COL_SPAN_MS));
}

static void note_kernel_time(struct diff *diff, struct row row)
{
	void **slot = map_slot(diff->pool, &diff->kernel_ms, span_of(get_text(row, COL_KERNEL)));

	if (!*slot)
		*slot = pool_make(diff->pool, double);

	double *ms = *slot;

	*ms = fmax(*ms, time_of(row));
}

void measure_sides(struct diff *diff)
{
	vec_each(table, &diff->tables) {
		const struct table_descriptor *descriptor = table->descriptor;
		const bool has_kernel_times =
			descriptor == &kernels_table || descriptor == &units_table;

		if (descriptor->is_of_compiler ||
		    (descriptor->diff.gate == GATE_NONE && descriptor != &summary_table))
			continue;
		array_each(items, table->items)
			vec_each(item, items) {
				diff->longest_ms = fmax(diff->longest_ms, time_of((*item)->first));
				if (has_kernel_times)
					note_kernel_time(diff, (*item)->first);
			}
	}
}

/* 1 if it is not known. */
static double share_of_time(const struct diff *diff, struct row subject)
{
	const double *kernel_ms = map_get(&diff->kernel_ms, span_of(get_text(subject, COL_KERNEL)));
	const bool is_timed_kernel = has_cell(subject, COL_KERNEL) && kernel_ms && *kernel_ms > 0;

	return fmin(1, ratio(is_timed_kernel ? *kernel_ms : time_of(subject), diff->longest_ms));
}

double weight_of_change(const struct diff *diff, struct row change, struct row subject)
{
	const double points_for_whole_value = 50;
	const enum column_id metric = column_named(span_of(get_text(change, COL_METRIC)));
	const double size = fabs(get_number(change, COL_CHANGE));
	const double larger_side = fmax(get_number(change, COL_BASE), get_number(change, COL_NEW));

	if (isnan(size) || size == 0)
		return size;
	if (columns[metric].unit == UNIT_PCT)
		return size * share_of_time(diff, subject);

	const double whole_ms =
		fmax(get_number(change, COL_BASE_TOTAL), get_number(change, COL_NEW_TOTAL));

	if (columns[metric].unit == UNIT_MS && !isnan(whole_ms))
		return 100 * size / larger_side * fmin(1, ratio(whole_ms, diff->longest_ms));
	if (subject.table->descriptor == &summary_table ||
	    (subject.table->descriptor == &time_table && metric == COL_HOST_MS))
		return 100 * size / diff->longest_ms;
	return points_for_whole_value * size / larger_side * share_of_time(diff, subject);
}
