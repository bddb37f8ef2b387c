/* The channels that the pipeline's picture has, and the kernels at their ends. */
#include "formats/html/sections.h"
#include "layout/values.h"
#include "loading.h"

enum {
	MOST_CHANNELS = 60
};

/* Kernels, by name. */
static bool is_among(const struct map *kernels, const char *name)
{
	return name && map_get(kernels, span_of(name));
}

static struct map bottlenecks_of(const struct document *document)
{
	struct map kernels = { 0 };

	rows_each(finding, table_for_people(document->pool, document->profile, "findings"))
		if (cell_is(finding, COL_KIND, "bottleneck") && has_cell(finding, COL_KERNEL))
			map_mark(document->pool, &kernels, span_of(get_text(finding, COL_KERNEL)));
	return kernels;
}

struct ranked_channel {
	struct row row;
	size_t position;
	bool is_at_bottleneck;
	double stall_pct; /* of its more stalled end */
};

static int by_position(const void *left, const void *right)
{
	const struct ranked_channel *a = left, *b = right;

	return ORDER(a->position, b->position);
}

static int most_telling_first(const void *left, const void *right)
{
	const struct ranked_channel *a = left, *b = right;

	if (a->is_at_bottleneck != b->is_at_bottleneck)
		return ORDER(b->is_at_bottleneck, a->is_at_bottleneck);
	if (a->stall_pct != b->stall_pct)
		return ORDER(b->stall_pct, a->stall_pct);
	return by_position(left, right);
}

/* Of too many, those of a bottleneck stay, and then the most stalled. */
static const struct prof_table *channels_to_draw(struct pool *pool,
						 const struct prof_table *channels,
						 const struct map *bottlenecks)
{
	struct prof_table *drawn = table_empty_view(pool, channels);
	VEC(struct ranked_channel) ranked = { 0 };

	for (size_t i = 0; i < channels->rows.count; i++) {
		const struct row row = table_row(channels, i);

		*vec_push(pool, &ranked) = (struct ranked_channel){
			.row = row,
			.position = i,
			.is_at_bottleneck = is_among(bottlenecks, get_text(row, COL_WRITER)) ||
					    is_among(bottlenecks, get_text(row, COL_READER)),
			.stall_pct = fmax(0, fmax(get_number(row, COL_WRITE_STALL_PCT),
						  get_number(row, COL_READ_STALL_PCT))),
		};
	}
	vec_sort(&ranked, most_telling_first);
	ranked.count = MIN(ranked.count, MOST_CHANNELS);
	vec_sort(&ranked, by_position);
	vec_each(channel, &ranked)
		view_add(drawn, channel->row);
	return drawn;
}

static bool is_at_an_end(const struct prof_table *channels, const char *kernel)
{
	rows_each(channel, channels)
		if (cell_is(channel, COL_WRITER, kernel) || cell_is(channel, COL_READER, kernel))
			return true;
	return false;
}

static void put_kernel(const struct data_writer *data, struct row kernel,
		       const struct map *bottlenecks)
{
	const char *name = get_text(kernel, COL_KERNEL);

	json_begin_object(data->json, NULL, JSON_INLINE);
	put_short(data, "name", name);
	json_put_boolean(data->json, "isBottleneck", is_among(bottlenecks, name));
	put_short(data, "occupancy", show_cell(data->pool, kernel, COL_MAX_OCCUPANCY_PCT));
	json_end(data->json);
}

void put_pipeline(const struct data_writer *data, const struct document *document)
{
	const struct map bottlenecks = bottlenecks_of(document);
	const struct prof_table *channels = find_table(&document->whole, "channels");
	const struct prof_table *drawn = channels_to_draw(data->pool, channels, &bottlenecks);

	json_begin_object(data->json, "pipeline", JSON_INLINE);
	json_put_integer(data->json, "leftOut", channels->rows.count - drawn->rows.count);
	put_grid(data, grid_of_table(data->pool, drawn, KEEP_EMPTY_COLUMNS));
	json_begin_array(data->json, "kernels", JSON_LINES);
	rows_each(kernel, table_for_people(data->pool, document->profile, "kernels"))
		if (has_cell(kernel, COL_KERNEL) &&
		    is_at_an_end(drawn, get_text(kernel, COL_KERNEL)))
			put_kernel(data, kernel, &bottlenecks);
	json_end(data->json);
	json_end(data->json);
}
