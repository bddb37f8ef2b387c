/* The tables of kernels and their counters. */
#include <inttypes.h>

#include "analysis/tables/tables.h"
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
		put_integer(row, COL_UNFINISHED,
			    kernel->launches->count - kernel->launches->finished);
		put_durations(row, kernel->launches);
		put_metrics(row, &kernel->metrics);
	}
}

const struct table_descriptor kernels_table = {
	.name = "kernels",
	.title = "Kernels",
	.help = "each kernel that ran",
	.columns = COLUMNS(COL_KERNEL, COL_LAUNCHES, DURATION_COLUMNS, COL_CYCLES, COL_DEVICE_MS,
			   GROUP_METRIC_COLUMNS, COL_UNFINISHED),
	.key_count = 1,
	.fill = fill_kernels,
	.shown = SHOWN_AS_RESULT | SHOWN_IN_CSV,
	.diff = { .position = 10, .gate = GATE_TIME, .count = COL_LAUNCHES, .counted = "launch" },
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
	.diff = { .position = 50,
		  .pairing = PAIR_BY_SOURCE_TEXT,
		  .count = COL_LAUNCHES,
		  .owner = &kernels_table },
};

/* "200 201 util.h:7": the file is named only where it is another. */
static const char *other_lines(struct pool *pool, const struct access *access)
{
	SCRATCH_POOL(scratch, pool);
	struct text list = { .pool = pool };
	struct map seen = { 0 };

	vec_each(location, &access->locations) {
		const char *name = location_string(scratch, *location);

		if (!map_mark(scratch, &seen, span_of(name)) ||
		    location == access->locations.items || !location->line)
			continue;
		if (same_text(location_file(*location), location_file(access_location(access))))
			name = pool_printf(scratch, "%" PRIu64, location->line);
		text_printf(&list, "%s%s", list.size ? " " : "", name);
	}
	return list.at;
}

static void fill_accesses(struct run_analysis *analysis, struct prof_table *table)
{
	vec_each(kernel, &survey_of(analysis)->kernels)
		for (size_t i = 0;
		     kernel->counts.layout && i < kernel->counts.layout->accesses.count; i++) {
			const struct access *access = kernel->counts.layout->accesses.items[i];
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
}

const struct table_descriptor accesses_table = {
	.name = "accesses",
	.title = "Accesses",
	.help = "each hardware load, store or channel end",
	.columns =
		COLUMNS(COL_KERNEL, COL_COMPUTE_UNIT, COL_INSTANCE, COL_FILE, COL_LINE, COL_COLUMN,
			COL_OTHER_LINES, COL_MEMORY, COL_OP, COL_STYLE, COL_WIDTH_BITS, COL_CHANNEL,
			ACCESS_METRIC_COLUMNS, COL_CACHE_HIT_PCT, COL_UNALIGNED_PCT, COL_DEPTH),
	.key_count = 3,
	.fill = fill_accesses,
	.shown = SHOWN_AS_DETAIL,
};

static void fill_channels(struct run_analysis *analysis, struct prof_table *table)
{
	vec_each(channel, &survey_of(analysis)->channels) {
		const struct row row = table_add(table);

		put_text(row, COL_CHANNEL, channel->name);
		put_text(row, COL_WRITER,
			 channel->writer.kernel ? channel->writer.kernel->kernel->name : NULL);
		put_text(row, COL_READER,
			 channel->reader.kernel ? channel->reader.kernel->kernel->name : NULL);
		put_real(row, COL_WRITE_STALL_PCT, channel->writer.stall_pct);
		put_real(row, COL_READ_STALL_PCT, channel->reader.stall_pct);
		put_amount(row, COL_BYTES,
			   channel->writer.kernel ? channel->writer.bytes : channel->reader.bytes);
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
	.diff = { .position = 60, .count = COL_LAUNCHES, .owner = &kernels_table },
};

static void add_counters(struct prof_table *table, const struct kernel *kernel, enum pass pass)
{
	for (size_t i = 0; kernel->passes[pass].sums && i < kernel->counter_count; i++) {
		const struct row row = table_add(table);

		put_text(row, COL_KERNEL, kernel->name);
		put_integer(row, COL_INDEX, i);
		put_integer(row, COL_VALUE, kernel->passes[pass].sums[i]);
		if (pass != PASS_PLAIN)
			put_integer(row, COL_SHARED, pass - PASS_VALID);
		if (kernel->layout) {
			put_text(row, COL_INSTANCE, kernel->layout->counters.items[i].instance);
			put_text(row, COL_TAG, kernel->layout->counters.items[i].tag);
		}
	}
}

static void fill_counters(struct run_analysis *analysis, struct prof_table *table)
{
	vec_each(item, &analysis->run->kernels) {
		const struct kernel *kernel = *item;

		if (kernel->mixed_counters ||
		    (kernel->layout && kernel->layout->build->derived_counters))
			continue;
		for (enum pass pass = 0; pass < PASS_COUNT; pass++)
			add_counters(table, kernel, pass);
	}
	add_execution_counters(analysis, table);
}

const struct table_descriptor counters_table = {
	.name = "counters",
	.title = "Counters",
	.help = "each raw counter",
	.columns = COLUMNS(COL_KERNEL, COL_INDEX, COL_INSTANCE, COL_TAG, COL_VALUE, COL_SHARED),
	.key_count = 2,
	.fill = fill_counters,
	.shown = SHOWN_IN_JSON | SHOWN_FOR_RAW_COUNTS,
	.overview = { .position = 90, .columns = COLUMNS(COL_INDEX, COL_VALUE), .rank = COL_VALUE },
};

static void fill_sources(struct run_analysis *analysis, struct prof_table *table)
{
	vec_each(build, &analysis->profile->builds)
		for (size_t i = 0; (*build)->used && i < (*build)->paths.count; i++) {
			const struct source_path *path = (*build)->paths.items[i];
			const struct row row = table_add(table);

			put_text(row, COL_RECORDED, path->recorded);
			put_text(row, COL_ORIGIN, origin_name(path->origin));
			put_text(row, COL_MATCH, path->match);
			put_text(row, COL_FILE, path->file->name);
			if (origin_has_text(path->origin))
				put_text(row, COL_RESOLVED, path->file->path.text);
		}
}

const struct table_descriptor sources_table = {
	.name = "sources",
	.title = "Sources",
	.help = "each source path, and where its text was found",
	.columns = COLUMNS(COL_RECORDED, COL_RESOLVED, COL_ORIGIN, COL_MATCH, COL_FILE),
	.key_count = 1,
	.fill = fill_sources,
	.shown = SHOWN_AS_DETAIL,
};
