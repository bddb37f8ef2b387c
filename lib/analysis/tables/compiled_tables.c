/* The tables of the compiler's report: area, timing, stages, loops and their sums. */
#include "analysis/tables/tables.h"
#include "base/units.h"
#include "source/source.h"

static bool is_selected(const struct run_analysis *analysis, const char *kernel)
{
	const struct options *options = &analysis->profile->options;

	return kernel ? options_select_recorded_kernel(analysis->pool, options, kernel)
		      : !options->kernel_globs.count;
}

static const struct compiled *compiled_of(const struct run_analysis *analysis)
{
	static const struct compiled nothing;

	return analysis->profile->compiled ? analysis->profile->compiled : &nothing;
}

static void fill_area(struct run_analysis *analysis, struct prof_table *table)
{
	vec_each(area, &compiled_of(analysis)->area) {
		if (!is_selected(analysis, area->kernel))
			continue;

		const struct row row = table_add(table);

		put_text(row, COL_KERNEL, area->kernel);
		put_text(row, COL_RESOURCE, area->resource);
		put_text(row, COL_BASIS, area->basis == BASIS_FITTED ? "fitted" : "estimated");
		put_real(row, COL_USED, area->used);
		put_amount(row, COL_AVAILABLE, amount_of_real(area->available));
		put_real(row, COL_USED_PCT, area_used_pct(area));
	}
}

const struct table_descriptor area_table = {
	.name = "area",
	.title = "Area",
	.help = "each resource that the design or a kernel takes",
	.columns =
		COLUMNS(COL_KERNEL, COL_RESOURCE, COL_BASIS, COL_USED, COL_AVAILABLE, COL_USED_PCT),
	.key_count = 3,
	.is_of_compiler = true,
	.fill = fill_area,
	.shown = SHOWN_AS_RESULT,
	.diff.position = 120,
	.wording.names_kernel = true,
	.wording.one = "figure of area",
	.wording.many = "figures of area",
};

static void put_count(struct row row, enum column_id column, struct maybe count)
{
	if (count.known)
		put_integer(row, column, count.value);
}

static void put_timing(struct row row, const struct compiled *compiled,
		       const struct compiled_kernel *kernel)
{
	static const char *const outcomes[] = {
		[SIMULATION_PASSED] = "pass", [SIMULATION_FAILED] = "fail"
	};
	const struct timing *timing = &kernel->timing;
	const double clock_mhz = compiled_clock_mhz(compiled, kernel);
	const bool can_miss = !compiled->clock_follows_fit && !isnan(timing->target_ns) &&
			      !isnan(fmax(timing->estimated_ns, timing->achieved_ns));

	put_text(row, COL_KERNEL, kernel->name);
	put_count(row, COL_MIN_CYCLES, timing->min_cycles);
	put_count(row, COL_MAX_CYCLES, timing->max_cycles);
	put_count(row, COL_INTERVAL_CYCLES, timing->interval_cycles);
	put_count(row, COL_SIMULATED_CYCLES, timing->simulated_cycles);
	put_text(row, COL_SIMULATION, outcomes[timing->simulation]);
	put_real(row, COL_TARGET_NS, timing->target_ns);
	put_real(row, COL_ESTIMATED_NS, timing->estimated_ns);
	put_real(row, COL_ACHIEVED_NS, timing->achieved_ns);
	put_real(row, COL_CLOCK_MHZ, clock_mhz);
	if (can_miss)
		put_text(row, COL_MEETS_TIMING, timing_is_missed(timing) ? "no" : "yes");
	array_each(time, times_of_calls)
		put_real(row, time->ms, cycles_to_ms(get_number(row, time->cycles), clock_mhz));
}

static void fill_timing(struct run_analysis *analysis, struct prof_table *table)
{
	vec_each(kernel, &compiled_of(analysis)->kernels)
		if (is_selected(analysis, (*kernel)->name))
			put_timing(table_add(table), compiled_of(analysis), *kernel);
}

const struct table_descriptor timing_table = {
	.name = "timing",
	.title = "Timing",
	.help = "each kernel's cycles and clock, by the compiler's report",
	.columns = COLUMNS(COL_KERNEL, COL_MIN_CYCLES, COL_MAX_CYCLES, COL_INTERVAL_CYCLES,
			   COL_SIMULATED_CYCLES, COL_SIMULATION, COL_TARGET_NS, COL_ESTIMATED_NS,
			   COL_ACHIEVED_NS, COL_CLOCK_MHZ, COL_MEETS_TIMING, COL_LATENCY_MS,
			   COL_INTERVAL_MS, COL_SIMULATED_MS),
	.key_count = 1,
	.is_of_compiler = true,
	.fill = fill_timing,
	.shown = SHOWN_AS_RESULT,
	.overview.columns =
		COLUMNS(COL_KERNEL, COL_MAX_CYCLES, COL_LATENCY_MS, COL_INTERVAL_CYCLES,
			COL_CLOCK_MHZ, COL_MEETS_TIMING, COL_SIMULATION, COL_SIMULATED_CYCLES),
	.overview.optional_count = 1,
	.overview.rank = COL_LATENCY_MS,
	.diff.position = 108,
};

static void put_stage(struct row row, const struct stage *stage)
{
	static const char *const kinds[] = { [STAGE_SEQUENTIAL] = "sequential",
					     [STAGE_PIPELINE] = "pipeline",
					     [STAGE_DATAFLOW] = "dataflow" };

	put_text(row, COL_STAGE, stage->name);
	put_text(row, COL_PARENT, stage->parent);
	put_text(row, COL_KIND, kinds[stage->kind]);
	put_count(row, COL_MAX_CYCLES, stage->max_cycles);
	put_count(row, COL_INTERVAL_CYCLES, stage->interval_cycles);
}

static void fill_stages(struct run_analysis *analysis, struct prof_table *table)
{
	vec_each(kernel, &compiled_of(analysis)->kernels) {
		if (!is_selected(analysis, (*kernel)->name))
			continue;
		vec_each(stage, &(*kernel)->stages) {
			const struct row row = table_add(table);

			put_text(row, COL_KERNEL, (*kernel)->name);
			put_stage(row, stage);
		}
	}
}

const struct table_descriptor stages_table = {
	.name = "stages",
	.title = "Stages",
	.help = "each module of a Vitis kernel",
	.columns = COLUMNS(COL_KERNEL, COL_STAGE, COL_PARENT, COL_KIND, COL_MAX_CYCLES,
			   COL_INTERVAL_CYCLES),
	.key_count = 2,
	.is_of_compiler = true,
	.fill = fill_stages,
	.shown = SHOWN_AS_DETAIL | SHOWN_IN_TEXT,
	.overview.columns =
		COLUMNS(COL_STAGE, COL_INTERVAL_CYCLES, COL_MAX_CYCLES, COL_KIND, COL_PARENT),
	.overview.optional_count = 2,
	.overview.rank = COL_INTERVAL_CYCLES,
	.overview.most_rows = 8,
	.diff.position = 112,
};

static void put_loop(struct row row, const struct compiled_kernel *kernel, const struct loop *loop)
{
	static const char *const ii_kinds[] = { [II_EXACT] = "exact",
						[II_UNLESS_STALLED] = "approximate",
						[II_AT_LEAST] = "at_least" };

	put_text(row, COL_LOOP, loop->name);
	put_location(row, loop->location);
	put_integer(row, COL_DEPTH, loop->depth);
	put_count(row, COL_TRIPS, loop->trips);
	put_count(row, COL_CYCLES, loop->cycles);
	if (kernel->timing.max_cycles.known)
		put_real(row, COL_SHARE_PCT,
			 100 * ratio(get_number(row, COL_CYCLES), kernel->timing.max_cycles.value));
	if (loop->unroll)
		put_integer(row, COL_UNROLL, loop->unroll);
	if (loop->pipelining == PIPELINING_UNKNOWN)
		return;
	put_text(row, COL_PIPELINED, loop->pipelining == PIPELINED ? "yes" : "no");
	if (loop->ii) {
		put_integer(row, COL_II, loop->ii);
		put_text(row, COL_II_KIND, ii_kinds[loop->ii_kind]);
	}
	put_text(row, COL_SERIAL, loop->is_serial ? "yes" : "no");
	put_text(row, COL_CAUSE, loop->cause);
	put_text(row, COL_CAUSE_LINES, culprits_string(row.table->pool, loop));
	put_integer(row, COL_IMPAIRED, loop_is_impaired(loop));
}

static void fill_loops(struct run_analysis *analysis, struct prof_table *table)
{
	vec_each(kernel, &compiled_of(analysis)->kernels) {
		if (!is_selected(analysis, (*kernel)->name))
			continue;
		vec_each(loop, &(*kernel)->loops) {
			const struct row row = table_add(table);

			put_text(row, COL_KERNEL, (*kernel)->name);
			put_loop(row, *kernel, loop);
		}
	}
}

const struct table_descriptor loops_table = {
	.name = "loops",
	.title = "Loops",
	.help = "each loop in the hardware, by the compiler's report",
	.columns = COLUMNS(COL_KERNEL, COL_LOOP, COL_FILE, COL_LINE, COL_DEPTH, COL_PIPELINED,
			   COL_II, COL_II_KIND, COL_UNROLL, COL_SERIAL, COL_CAUSE, COL_CAUSE_LINES,
			   COL_IMPAIRED, COL_SOURCE, COL_TRIPS, COL_CYCLES, COL_SHARE_PCT),
	.key_count = 2,
	.is_of_compiler = true,
	.fill = fill_loops,
	.shown = SHOWN_AS_RESULT,
	.overview.columns = COLUMNS(COL_KERNEL, COL_LINE, COL_II, COL_CAUSE, COL_CAUSE_LINES,
				    COL_SHARE_PCT, COL_CYCLES, COL_TRIPS, COL_UNROLL, COL_SOURCE),
	.diff.position = 115,
	.diff.pairing = PAIR_BY_NESTING,
	.wording.one = "loop",
	.wording.many = "loops",
};

static void fill_schedules(struct run_analysis *analysis, struct prof_table *table)
{
	vec_each(kernel, &compiled_of(analysis)->kernels) {
		uint64_t worst_ii = 1, impaired = 0, without_ii = 0;

		if (!is_selected(analysis, (*kernel)->name))
			continue;
		vec_each(loop, &(*kernel)->loops) {
			worst_ii = MAX(worst_ii, loop->ii);
			impaired += loop_is_impaired(loop);
			without_ii += loop_lacks_ii(loop);
		}

		const struct row row = table_add(table);

		put_text(row, COL_KERNEL, (*kernel)->name);
		put_integer(row, COL_WORST_II, worst_ii);
		put_integer(row, COL_IMPAIRED, impaired);
		put_integer(row, COL_WITHOUT_II, without_ii);
	}
}

const struct table_descriptor schedules_table = {
	.name = "schedules",
	.title = "Schedules",
	.help = "each kernel's loops, summed up",
	.columns = COLUMNS(COL_KERNEL, COL_WORST_II, COL_IMPAIRED, COL_WITHOUT_II),
	.key_count = 1,
	.is_of_compiler = true,
	.fill = fill_schedules,
	.shown = SHOWN_IN_JSON | SHOWN_IN_TEXT,
	.diff.position = 110,
	.diff.gate = GATE_PRESENCE_WITHOUT_RUNS,
	.wording.before_names = "the report of",
};
