/* The tables of the survey: kernels, and their lines, accesses, channels and memory ports. */
#include <inttypes.h>

#include "analysis/tables/tables.h"
#include "base/units.h"
#include "source/source.h"

static struct row add_kernel_row(struct prof_table *table, const struct kernel_survey *kernel)
{
	const struct row row = table_add(table);

	put_text(row, COL_KERNEL, kernel->kernel->name);
	return row;
}

static void fill_kernels(struct run_analysis *analysis, struct prof_table *table)
{
	vec_each(kernel, &survey_of(analysis)->kernels) {
		const struct row row = add_kernel_row(table, kernel);

		put_integer(row, COL_LAUNCHES, kernel->launches->count);
		put_metrics(row, &kernel->metrics);
		if (kernel->kernel->is_autorun) {
			put_text(row, COL_AUTORUN, "yes");
			continue;
		}
		put_real(row, COL_DEVICE_MS, kernel->device_ms);
		put_real(row, COL_DEVICE_MEAN_MS,
			 ratio(kernel->device_ms, kernel->launches->count));
		put_integer(row, COL_UNFINISHED,
			    kernel->launches->count - kernel->launches->finished);
		put_durations(row, kernel->launches);
	}
}

const struct table_descriptor kernels_table = {
	.name = "kernels",
	.title = "Kernels",
	.help = "each kernel that ran",
	.columns = COLUMNS(COL_KERNEL, COL_LAUNCHES, DURATION_COLUMNS, COL_CYCLES, COL_DEVICE_MS,
			   COL_DEVICE_MEAN_MS, GROUP_METRIC_COLUMNS, COL_UNFINISHED, COL_AUTORUN),
	.key_count = 1,
	.fill = fill_kernels,
	.shown = SHOWN_AS_RESULT | SHOWN_IN_CSV,
	.overview.columns = COLUMNS(COL_KERNEL, COL_LAUNCHES, COL_DEVICE_MS, COL_HOST_MS,
				    COL_MAX_STALL_PCT, COL_MAX_OCCUPANCY_PCT, COL_BANDWIDTH_MB_S,
				    COL_EFFICIENCY_PCT, COL_MEAN_MS, COL_UNFINISHED),
	.diff.position = 10,
	.diff.gate = GATE_TIME,
	.diff.count = COL_LAUNCHES,
	.diff.counted = "launch",
	.wording.reasons = COLUMNS(COL_BYTES),
};

static void put_access(struct row row, const struct access *access, const struct metrics *metrics)
{
	put_location(row, access_location(access));
	put_text(row, COL_MEMORY, access->space_name);
	put_text(row, COL_OP, access->op);
	put_metrics(row, metrics);
}

static void fill_lines(struct run_analysis *analysis, struct prof_table *table)
{
	vec_each(kernel, &survey_of(analysis)->kernels)
		vec_each(line, &kernel->lines) {
			const struct row row = add_kernel_row(table, kernel);

			put_access(row, line->first, &line->metrics);
			put_integer(row, COL_ACCESSES, line->access_count);
		}
}

const struct table_descriptor lines_table = {
	.name = "lines",
	.title = "Lines",
	.help = "each source line, by memory and operation",
	.columns = COLUMNS(COL_KERNEL, COL_FILE, COL_LINE, COL_MEMORY, COL_OP, COL_ACCESSES,
			   GROUP_METRIC_COLUMNS, COL_SOURCE),
	.key_count = 5,
	.fill = fill_lines,
	.shown = SHOWN_AS_RESULT | SHOWN_IN_CSV,
	.overview.columns =
		COLUMNS(COL_KERNEL, COL_LINE, COL_MEMORY, COL_OP, COL_MAX_STALL_PCT,
			COL_MAX_OCCUPANCY_PCT, COL_BANDWIDTH_MB_S, COL_EFFICIENCY_PCT, COL_SOURCE),
	.diff.position = 50,
	.diff.pairing = PAIR_BY_SOURCE_TEXT,
	.diff.count = COL_LAUNCHES,
	.diff.owner = &kernels_table,
	.wording.reasons = COLUMNS(COL_MAX_STALL_PCT, COL_MAX_OCCUPANCY_PCT, COL_EFFICIENCY_PCT),
	.wording.one = "line",
	.wording.many = "lines",
};

/*
 * The lines that the compiler merged into the access, other than its first: "200 201 util.h:7".
 * Each is listed once, and with its file only if that is another. NULL if there are none.
 */
static const char *other_lines(struct pool *pool, const struct access *access)
{
	SCRATCH_POOL(scratch, pool);
	const char *own_file = location_file(access_location(access));
	struct text list = { .pool = pool };
	struct map seen = { 0 };

	vec_each(location, &access->locations) {
		const char *name = location_string(scratch, *location);
		const bool is_new = map_mark(scratch, &seen, span_of(name));
		const bool is_first = location == access->locations.items;

		if (is_first || !is_new || !location->line)
			continue;
		if (list.size)
			text_printf(&list, " ");
		if (same_text(location_file(*location), own_file))
			text_printf(&list, "%" PRIu64, location->line);
		else
			text_printf(&list, "%s", name);
	}
	return list.at;
}

static void add_access_row(struct prof_table *table, const struct kernel_survey *kernel,
			   const struct access *access)
{
	const struct metrics metrics = access_metrics(&kernel->counts, access);
	const struct row row = add_kernel_row(table, kernel);

	put_access(row, access, &metrics);
	put_integer(row, COL_COMPUTE_UNIT, access->meter.unit->number);
	put_text(row, COL_INSTANCE, access->instance);
	put_text(row, COL_STYLE, access->style);
	put_text(row, COL_CHANNEL, access->channel);
	if (access->locations.count > 1)
		put_text(row, COL_OTHER_LINES, other_lines(table->pool, access));
	if (access->width_bits)
		put_integer(row, COL_WIDTH_BITS, access->width_bits);
}

static void fill_accesses(struct run_analysis *analysis, struct prof_table *table)
{
	vec_each(kernel, &survey_of(analysis)->kernels) {
		if (!kernel->counts.layout)
			continue;
		vec_each(access, &kernel->counts.layout->accesses)
			add_access_row(table, kernel, *access);
	}
}

const struct table_descriptor accesses_table = {
	.name = "accesses",
	.title = "Accesses",
	.help = "each hardware load, store or channel end",
	.columns = COLUMNS(COL_KERNEL, COL_COMPUTE_UNIT, COL_INSTANCE, COL_FILE, COL_LINE,
			   COL_COLUMN, COL_OTHER_LINES, COL_MEMORY, COL_OP, COL_STYLE,
			   COL_WIDTH_BITS, COL_CHANNEL, ACCESS_METRIC_COLUMNS, COL_CACHE_HIT_PCT,
			   COL_UNALIGNED_PCT, COL_DEPTH, COL_MAX_DEPTH),
	.key_count = 3,
	.fill = fill_accesses,
	.shown = SHOWN_AS_DETAIL,
	.overview.columns =
		COLUMNS(COL_KERNEL, COL_LINE, COL_MEMORY, COL_OP, COL_STALL_PCT, COL_OCCUPANCY_PCT,
			COL_BANDWIDTH_MB_S, COL_EFFICIENCY_PCT, COL_STYLE, COL_CHANNEL),
};

static void fill_channels(struct run_analysis *analysis, struct prof_table *table)
{
	vec_each(channel, &survey_of(analysis)->channels) {
		const struct channel_end *writer = &channel->writer;
		const struct channel_end *reader = &channel->reader;
		const struct row row = table_add(table);

		put_text(row, COL_CHANNEL, channel->name);
		if (writer->kernel)
			put_text(row, COL_WRITER, writer->kernel->kernel->name);
		if (reader->kernel)
			put_text(row, COL_READER, reader->kernel->kernel->name);
		put_real(row, COL_WRITE_STALL_PCT, writer->stall_pct);
		put_real(row, COL_READ_STALL_PCT, reader->stall_pct);
		put_amount(row, COL_BYTES, channel_bytes(channel));
	}
}

const struct table_descriptor channels_table = {
	.name = "channels",
	.title = "Channels",
	.help = "each channel, with the kernels at its ends",
	.columns = COLUMNS(COL_CHANNEL, COL_WRITER, COL_READER, COL_WRITE_STALL_PCT,
			   COL_READ_STALL_PCT, COL_BYTES),
	.key_count = 3,
	.fill = fill_channels,
	.shown = SHOWN_AS_DETAIL,
};

static void fill_memory(struct run_analysis *analysis, struct prof_table *table)
{
	vec_each(kernel, &survey_of(analysis)->kernels)
		vec_each(port, &kernel->ports) {
			const struct row row = add_kernel_row(table, kernel);

			put_text(row, COL_PORT, port->port->name);
			put_real(row, COL_BANDWIDTH_MB_S, port->metrics.bandwidth_mb_s);
			put_real(row, COL_PEAK_PCT, port->metrics.peak_pct);
			put_real(row, COL_READ_BURST, port->metrics.read_burst);
			put_real(row, COL_WRITE_BURST, port->metrics.write_burst);
			put_text(row, COL_TIME_BASE, port->metrics.time_base);
		}
}

const struct table_descriptor memory_table = {
	.name = "memory",
	.title = "Memory ports",
	.help = "the board's traffic while each kernel ran",
	.columns = COLUMNS(COL_KERNEL, COL_PORT, COL_BANDWIDTH_MB_S, COL_PEAK_PCT, COL_READ_BURST,
			   COL_WRITE_BURST, COL_TIME_BASE),
	.key_count = 2,
	.fill = fill_memory,
	.shown = SHOWN_AS_DETAIL,
	.diff.position = 60,
	.diff.count = COL_LAUNCHES,
	.diff.owner = &kernels_table,
	.wording.names_kernel = true,
	.wording.reasons = COLUMNS(COL_PEAK_PCT),
};
