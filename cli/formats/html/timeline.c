/* The timeline's lanes. Where a run has too many events for a page, neighbours are joined. */
#include "formats/html/sections.h"
#include "layout/lanes.h"
#include "loading.h"

enum {
	MOST_LANES = 48,
	MOST_SINGLE_STRETCHES = 80000,
	MOST_JOINED_STRETCHES = 30000
};

/* [start, length, number, run, label], with the label only if it has one. */
static void put_single(const struct data_writer *data, const struct stretch *stretch)
{
	json_begin_array(data->json, NULL, JSON_INLINE);
	json_put_number(data->json, NULL, "%.6f", stretch->start_ms);
	if (stretch->has_end)
		json_put_number(data->json, NULL, "%.6g", stretch->ms);
	else
		json_put_null(data->json, NULL);
	json_put_integer(data->json, NULL, stretch->number);
	json_put_integer(data->json, NULL, stretch->run);
	if (stretch->label)
		put_short(data, NULL, stretch->label);
	json_end(data->json);
}

/* The same, of the first's number and run; and then how many they are, and their busy time. */
static void put_joined(const struct data_writer *data, const struct stretch *stretches,
		       size_t count)
{
	double end_ms = 0;
	double busy_ms = 0;

	for (size_t i = 0; i < count; i++) {
		end_ms = fmax(end_ms, stretches[i].start_ms + stretches[i].ms);
		busy_ms += stretches[i].ms;
	}
	json_begin_array(data->json, NULL, JSON_INLINE);
	json_put_number(data->json, NULL, "%.6f", stretches->start_ms);
	json_put_number(data->json, NULL, "%.6g", end_ms - stretches->start_ms);
	json_put_integer(data->json, NULL, stretches->number);
	json_put_integer(data->json, NULL, stretches->run);
	json_put_string(data->json, NULL, "");
	json_put_integer(data->json, NULL, count);
	json_put_number(data->json, NULL, "%.6g", busy_ms);
	json_end(data->json);
}

/* Stretches that start within one grain of time are joined. */
static void put_lane(const struct data_writer *data, const struct lane *lane, double grain_ms)
{
	const struct stretch *stretches = lane->stretches.items;
	size_t first = 0;

	json_begin_object(data->json, NULL, JSON_INLINE);
	put_short(data, "name", lane->name);
	put_short(data, "subject", or_empty(lane->subject));
	put_short(data, "kind", lane->kind);
	json_put_boolean(data->json, "isOnDevice", lane->is_devices_own);
	json_begin_array(data->json, "stretches", JSON_INLINE);
	while (first < lane->stretches.count) {
		const double grain_end = stretches[first].start_ms + grain_ms;
		size_t next = first + 1;

		while (grain_ms > 0 && next < lane->stretches.count &&
		       stretches[next].start_ms < grain_end)
			next++;
		if (next == first + 1)
			put_single(data, &stretches[first]);
		else
			put_joined(data, &stretches[first], next - first);
		first = next;
	}
	json_end(data->json);
	json_end(data->json);
}

/* Coarse enough to leave the lane its share of the page's room; 0 if nothing need be joined. */
static double grain_for(const struct lanes *lanes, const struct lane *lane)
{
	const size_t share = MOST_JOINED_STRETCHES / lanes->list.count;

	if (lanes->stretch_count <= MOST_SINGLE_STRETCHES || lane->stretches.count <= share)
		return 0;
	return fmax(lanes->span_ms, SHORTEST_SPAN_MS) / (double)share;
}

static struct lane lane_of_iterations(struct pool *pool, const struct prof_table *iterations,
				      const struct run_offsets *offsets)
{
	struct lane lane = { .name = "iterations", .kind = "iteration" };
	uint64_t listed = 0, all = 0; /* in the run of the latest row */

	rows_each(row, iterations) {
		if (!has_cell(row, COL_START_MS) || !has_cell(row, COL_SPAN_MS))
			continue;
		listed = get_integer(row, COL_ITERATION);
		all = get_integer(row, COL_ITERATIONS);
		*vec_push(pool, &lane.stretches) = (struct stretch){
			.start_ms = offset_time(offsets, row, COL_START_MS),
			.ms = get_number(row, COL_SPAN_MS),
			.has_end = true,
			.number = listed,
			.run = get_integer(row, COL_RUN),
		};
	}
	if (listed < all)
		lane.name = "the first iterations";
	return lane;
}

void put_timeline(const struct data_writer *data, const struct document *document)
{
	const struct prof_table *timeline = find_table(&document->whole, "timeline");
	const struct lanes lanes = lanes_of(data->pool, timeline, MOST_LANES);
	const struct lane iterations = lane_of_iterations(
		data->pool, table_or_empty(data->pool, document->profile, "iterations"),
		&lanes.offsets);

	json_begin_object(data->json, "timeline", JSON_INLINE);
	json_put_number(data->json, "span", "%.6f", lanes.span_ms);
	json_put_integer(data->json, "leftOut", lanes.left_out);
	json_begin_array(data->json, "runStarts", JSON_INLINE);
	for (size_t run = 1; run < lanes.offsets.count; run++)
		json_put_number(data->json, NULL, "%.6f", lanes.offsets.ms[run]);
	json_end(data->json);
	json_begin_array(data->json, "lanes", JSON_LINES);
	if (iterations.stretches.count)
		put_lane(data, &iterations, 0);
	vec_each(lane, &lanes.list)
		put_lane(data, *lane, grain_for(&lanes, *lane));
	json_end(data->json);
	json_end(data->json);
}
