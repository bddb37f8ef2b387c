/* Laying the runs of a timeline end to end, and sorting its rows into lanes. */
#include "layout/lanes.h"

#include <inttypes.h>

#include "base/map.h"
#include "base/text.h"
#include "phrases.h"

/* A saved report can claim any number. Runs beyond this one share its offset. */
#define LAST_RUN_WITH_OFFSET 100000

static size_t run_index(struct row row)
{
	const uint64_t run = get_integer(row, COL_RUN);

	return (size_t)MIN(run, LAST_RUN_WITH_OFFSET);
}

/* Notes each run's length in the place of the run after it, and then adds those up. */
struct run_offsets run_offsets_of(struct pool *pool, const struct prof_table *timeline)
{
	struct run_offsets offsets = { .count = 1 };

	rows_each(row, timeline)
		offsets.count = MAX(offsets.count, run_index(row) + 1);
	offsets.ms = pool_array(pool, double, offsets.count + 1);
	rows_each(row, timeline) {
		const double end =
			get_number(row, COL_START_MS) + fmax(0, get_number(row, COL_HOST_MS));
		double *length = &offsets.ms[run_index(row) + 1];

		*length = fmax(*length, end);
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

struct lane_finder {
	struct pool *pool;
	bool names_devices;
	struct map by_key;
	struct text key; /* a lane's name and then its kind; reused for every row */
};

static const char *lane_name(struct row row)
{
	if (cell_is(row, COL_KIND, "mark"))
		return "marks";
	return or_fallback(get_text(row, COL_NAME), NO_LABEL);
}

/* The row's lane, which is added to the others if it is new. */
static struct lane *lane_for(struct lane_finder *finder, struct lanes *lanes, struct row row)
{
	const char *kind = or_empty(get_text(row, COL_KIND));
	struct text *key = &finder->key;

	key->size = 0;
	text_append(key, span_of(lane_name(row)));
	if (finder->names_devices && has_cell(row, COL_DEVICE))
		text_printf(key, " (device %" PRIu64 ")", get_integer(row, COL_DEVICE));

	const size_t name_size = key->size;

	text_append(key, span_of(kind));

	void **slot = map_slot(finder->pool, &finder->by_key, text_span(key));

	if (!*slot) {
		struct lane *lane = pool_make(finder->pool, struct lane);

		lane->name = span_copy(finder->pool, (struct span){ key->at, name_size });
		lane->kind = kind;
		lane->subject = lane_name(row);
		lane->is_devices_own = is_devices_own(row);
		lane->arrival = lanes->list.count;
		*vec_push(finder->pool, &lanes->list) = lane;
		*slot = lane;
	}
	return *slot;
}

/* A unit's name starts those of its stalls, ports and streams, so they stay together. */
static int compare_lanes(const void *left, const void *right)
{
	const struct lane *a = *(struct lane *const *)left, *b = *(struct lane *const *)right;

	if (a->is_devices_own != b->is_devices_own)
		return ORDER(a->is_devices_own, b->is_devices_own);
	if (a->is_devices_own && !same_text(a->name, b->name))
		return strcmp(a->name, b->name);
	return ORDER(a->arrival, b->arrival);
}

static struct stretch stretch_of(const struct run_offsets *offsets, struct row row)
{
	/* fmax() makes 0 of a time that is missing. */
	return (struct stretch){
		.start_ms = fmax(0, offset_time(offsets, row, COL_START_MS)),
		.ms = fmax(0, get_number(row, COL_HOST_MS)),
		.has_end = has_cell(row, COL_HOST_MS),
		.number = get_integer(row, COL_LAUNCH),
		.run = get_integer(row, COL_RUN),
		.label = cell_is(row, COL_KIND, "mark") ? get_text(row, COL_NAME) : NULL,
	};
}

struct lanes lanes_of(struct pool *pool, const struct prof_table *timeline, size_t most)
{
	struct lane_finder finder = {
		.pool = pool,
		.names_devices = has_several_devices(timeline),
		.key.pool = pool,
	};
	struct lanes lanes = { .offsets = run_offsets_of(pool, timeline) };

	rows_each(row, timeline) {
		struct lane *lane = lane_for(&finder, &lanes, row);
		const struct stretch stretch = stretch_of(&lanes.offsets, row);

		*vec_push(pool, &lane->stretches) = stretch;
		lanes.span_ms = fmax(lanes.span_ms, stretch.start_ms + stretch.ms);
		lanes.stretch_count++;
	}
	vec_sort(&lanes.list, compare_lanes);
	if (lanes.list.count > most) {
		lanes.left_out = lanes.list.count - most;
		lanes.list.count = most;
	}
	return lanes;
}
