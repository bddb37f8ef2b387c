#include "layout/lanes.h"

#include <inttypes.h>

struct run_offsets run_offsets_of(struct pool *pool, const struct prof_table *timeline)
{
	const uint64_t most_runs = 100000;
	struct run_offsets offsets = { NULL, 1 };

	rows_each(row, timeline)
		offsets.count =
			(size_t)MAX(offsets.count, MIN(get_integer(row, COL_RUN), most_runs) + 1);
	offsets.ms = pool_array(pool, double, offsets.count + 1);
	rows_each(row, timeline) {
		double *next = &offsets.ms[MIN(get_integer(row, COL_RUN), most_runs) + 1];

		*next = fmax(*next,
			     get_number(row, COL_START_MS) + fmax(0, get_number(row, COL_HOST_MS)));
	}
	for (size_t run = 1; run < offsets.count; run++)
		offsets.ms[run] += offsets.ms[run - 1];
	return offsets;
}

double offset_time(const struct run_offsets *offsets, struct row row, enum column_id column)
{
	return offsets->ms[MIN(get_integer(row, COL_RUN), offsets->count - 1)] +
	       get_number(row, column);
}

static bool has_several_devices(const struct prof_table *timeline)
{
	rows_each(row, timeline)
		if (get_integer(row, COL_DEVICE))
			return true;
	return false;
}

static void name_lane(struct text *name, struct row row, bool with_device)
{
	name->size = 0;
	if (cell_is(row, COL_KIND, "mark"))
		text_append(name, span_of("marks"));
	else
		text_append(name, span_of(has_cell(row, COL_NAME) ? get_text(row, COL_NAME)
								  : "(no label)"));
	if (with_device && has_cell(row, COL_DEVICE))
		text_printf(name, " (device %" PRIu64 ")", get_integer(row, COL_DEVICE));
}

struct lanes lanes_of(struct pool *pool, const struct prof_table *timeline, size_t most)
{
	const struct run_offsets offsets = run_offsets_of(pool, timeline);
	const bool with_device = has_several_devices(timeline);
	struct text name = { .pool = pool };
	struct lanes lanes = { 0 };
	struct map by_key = { 0 };

	rows_each(row, timeline) {
		const struct stretch stretch = { fmax(0, offset_time(&offsets, row, COL_START_MS)),
						 fmax(0, get_number(row, COL_HOST_MS)) };

		name_lane(&name, row, with_device);

		const struct span shown = text_span(&name);

		text_append(&name, span_of(get_text(row, COL_KIND)));

		void **slot = map_slot(pool, &by_key, text_span(&name));

		if (!*slot) {
			*slot = *vec_push(pool, &lanes.list) = pool_make(pool, struct lane);
			*(struct lane *)*slot = (struct lane){
				.name = span_copy(pool, (struct span){ name.at, shown.size }),
				.kind = or_empty(get_text(row, COL_KIND))
			};
		}
		*vec_push(pool, &((struct lane *)*slot)->stretches) = stretch;
		lanes.span_ms = fmax(lanes.span_ms, stretch.start_ms + stretch.ms);
		lanes.stretch_count++;
	}
	lanes.left_out = lanes.list.count - MIN(lanes.list.count, most);
	lanes.list.count -= lanes.left_out;
	return lanes;
}
