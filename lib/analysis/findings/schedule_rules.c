/* Where a kernel's cycles go, by the compiler's report: its slowest stages and its loops. */
#include <inttypes.h>
#include <math.h>

#include "analysis/findings/dataflow.h"
#include "analysis/findings/findings.h"
#include "base/units.h"

/* The kernel that is being looked at. */
struct schedule {
	struct findings *findings;
	const struct compiled_kernel *kernel;
	struct stage_tree stages;
};

static void weigh_in_call(const struct schedule *schedule, struct maybe cycles,
			  struct finding *finding)
{
	const struct maybe call = schedule->kernel->timing.max_cycles;
	const double clock_mhz =
		compiled_clock_mhz(schedule->findings->profile->compiled, schedule->kernel);

	if (call.known)
		cycles.value = MIN(cycles.value, call.value);
	finding->kernel = schedule->kernel->name;
	finding->at_stake_cycles = cycles;
	finding->at_stake_ms = cycles.known ? cycles_to_ms((double)cycles.value, clock_mhz) : NAN;
	finding->weight_pct =
		cycles.known && call.known ? 100 * ratio(cycles.value, call.value) : NAN;
	finding->rank = cycles.known || call.known ? RANK_USUAL : RANK_UNBOUNDED;
}

/* What II 1 would save of the loop's own cycles. */
static uint64_t excess_cycles(const struct schedule *schedule, const struct loop *loop)
{
	const uint64_t cycles = loop->cycles.value;
	const uint64_t iterations =
		schedule->stages.iterations[loop - schedule->kernel->loops.items];

	return cycles - (loop->ii > 1 ? cycles / loop->ii : MIN(cycles, iterations));
}

/* A loop that is not pipelined may take only one cycle for each iteration all the same. */
static bool is_worth_mending(const struct schedule *schedule, const struct loop *loop)
{
	return loop_needs_mending(loop) && (!loop->cycles.known || excess_cycles(schedule, loop));
}

/* ---- The slowest stage ---- */

static const char *slow_stage_evidence(struct pool *pool, const struct stage_node *region)
{
	const struct stage *slowest = region->slowest->stage;
	struct text words = { .pool = pool };

	text_printf(&words, "Stage %s sets the pace of %s: it can start once in %s cycles.",
		    slowest->name, region->stage->name,
		    show_count(pool, slowest->interval_cycles.value));
	if (region->tied_count)
		text_printf(&words, " %zu more %s about as slow.", region->tied_count,
			    plural(region->tied_count, "stage is", "stages are"));
	if (region->next_interval)
		text_printf(&words, " The rest take at most %s.",
			    show_count(pool, region->next_interval));
	return words.at;
}

static struct maybe cycles_in_slowest(const struct stage_node *region)
{
	const struct stage_node *slowest = region->slowest;
	const struct maybe each = slowest->stage->max_cycles;
	const uint64_t cycles =
		capped_product(capped_product(each.value, region->entries), 1 + region->tied_count);

	return (struct maybe){ each.known, MIN(cycles, slowest->room_cycles) };
}

static void find_slow_stage(const struct schedule *schedule, const struct stage_node *region)
{
	const struct stage_node *slowest = region->slowest;

	/* If that is a region too, one of its own stages is named. */
	if (!slowest || slowest->slowest)
		return;

	const struct loop *loop = slowest->longest_loop;
	struct finding finding = {
		.kind = "slow_stage",
		.location = slowest->stage->location.path || !loop ? slowest->stage->location
								   : loop->location,
		.evidence = slow_stage_evidence(schedule->findings->pool, region),
		.advice =
			region->tied_count
				? "Speed those stages up together, as by handling more items in each cycle. One alone will not shorten the interval."
				: "Speed this stage up, or split it in two. No other stage can shorten the interval.",
		.badness = INFINITY,
	};

	weigh_in_call(schedule, cycles_in_slowest(region), &finding);
	add_finding(schedule->findings, &finding);
}

/* ---- The nest that holds most of the cycles ---- */

static bool holds_most_cycles(const struct schedule *schedule, const struct loop *loop)
{
	const struct maybe call = schedule->kernel->timing.max_cycles;

	return call.known && 100 * ratio(loop->cycles.value, call.value) >= LONG_LOOP_PCT;
}

/* The longest of the loops that lie in `outer`, at any depth; or NULL. */
static const struct loop *longest_within(const struct compiled_kernel *kernel,
					 const struct loop *outer)
{
	const struct loop *longest = NULL;

	for (const struct loop *loop = outer + 1;
	     loop <= vec_last(&kernel->loops) && loop->depth > outer->depth; loop++)
		if (loop->cycles.value > (longest ? longest->cycles.value : 0))
			longest = loop;
	return longest;
}

/* The longest loop that holds most of the cycles while none within it does; or NULL. */
static const struct loop *long_loop_of(const struct schedule *schedule)
{
	const struct loop *longest = NULL;

	vec_each(loop, &schedule->kernel->loops) {
		if (!holds_most_cycles(schedule, loop) ||
		    (longest && loop->cycles.value <= longest->cycles.value))
			continue;

		const struct loop *inner = longest_within(schedule->kernel, loop);

		if (!inner || !holds_most_cycles(schedule, inner))
			longest = loop;
	}
	return longest;
}

static const char *long_loop_evidence(struct pool *pool, const struct loop *loop,
				      const struct loop *inner)
{
	struct text words = { .pool = pool };

	text_printf(&words, "Loop %s takes %s cycles", loop->name,
		    show_count(pool, loop->cycles.value));
	if (loop->ii)
		text_printf(&words, " at II %" PRIu64 "%s", loop->ii,
			    loop->is_ii_asked_for ? ", which was asked for" : "");
	text_printf(&words, ".");
	if (inner)
		text_printf(&words, " The longest loop in it, %s, takes %s.", inner->name,
			    show_count(pool, inner->cycles.value));
	else if (loop->depth > 1 && loop->trips.known)
		text_printf(&words, " The loops around it start it anew after every %s iterations.",
			    show_count(pool, loop->trips.value));
	return words.at;
}

static const char *long_loop_advice(const struct loop *loop)
{
	if (loop->has_inner)
		return "Its iterations take turns, and so do their parts. Merge or speed up the parts, or let them overlap as a pipeline or as dataflow stages.";
	if (loop->depth > 1)
		return "Do more in each cycle: unroll it, and partition its arrays to match. Each start also refills the pipeline, so if it is short, flatten the nest.";
	return "Do more in each cycle: unroll it or widen its data, and partition its arrays to match.";
}

static void find_long_loop(const struct schedule *schedule)
{
	const struct loop *loop = long_loop_of(schedule);

	if (!loop || is_worth_mending(schedule, loop))
		return;

	const uint64_t cycles = MIN(loop->cycles.value, room_of_loop(&schedule->stages, loop));
	struct finding finding = {
		.kind = "long_loop",
		.location = loop->location,
		.evidence = long_loop_evidence(schedule->findings->pool, loop,
					       longest_within(schedule->kernel, loop)),
		.advice = long_loop_advice(loop),
	};

	weigh_in_call(schedule, (struct maybe){ true, cycles }, &finding);
	add_finding(schedule->findings, &finding);
}

/* ---- Impaired loops ---- */

/* The copies that the compiler has made of one loop of the source. */
struct instances {
	struct finding *finding;
	const struct loop *worst;
	size_t count;
	uint64_t excess_cycles; /* of them all */
	uint64_t room_cycles;   /* which copies in stages that run side by side have to share */
};

struct source_loops {
	VEC(struct instances *) list;
	struct map by_key;
};

static const char *kind_of(const struct loop *loop)
{
	if (loop->is_serial)
		return "serial_region";
	return loop->pipelining == NOT_PIPELINED ? "not_pipelined" : "loop_ii";
}

/* Vitis calls the copies of a function f_1, f_2 and so on, and a loop's module f_Pipeline_LABEL. */
static struct span function_of(struct span module)
{
	if (span_find(module, "_Pipeline_"))
		module = span_between(module.at, span_find(module, "_Pipeline_"));

	const char *last_part = span_find_last(module, "_");
	uint64_t number;

	if (last_part && span_to_u64(span_between(last_part + 1, span_end(module)), &number))
		return span_between(module.at, last_part);
	return module;
}

/* Its line or, failing that, its function and label. Loop1 is the label of any loop without one. */
static const char *source_of(struct pool *pool, const struct compiled_kernel *kernel,
			     const struct loop *loop)
{
	struct span label = span_of(loop->name);
	const struct span module = span_cut(&label, '/');
	const bool has_label = label.size && !(span_starts(label, "Loop") && is_digit(label.at[4]));

	if (loop->location.path)
		return location_string(pool, loop->location);
	return pool_printf(pool, "%s\n%s/%s", kernel->name,
			   span_copy(pool, has_label ? function_of(module) : module), label.at);
}

static struct instances *instances_of(const struct schedule *schedule, struct source_loops *loops,
				      const struct loop *loop)
{
	struct pool *pool = schedule->findings->pool;
	/* Cycles are of one kernel's call, and so cannot be added up over several. */
	const char *key = pool_printf(pool, "%s\n%s\n%s", kind_of(loop),
				      loop->cycles.known ? schedule->kernel->name : "",
				      source_of(pool, schedule->kernel, loop));
	void **slot = map_slot(pool, &loops->by_key, span_of(key));

	if (!*slot)
		*slot = *vec_push(pool, &loops->list) = pool_make(pool, struct instances);
	return *slot;
}

static bool is_worse(const struct loop *loop, const struct loop *other)
{
	return loop->cycles.known ? loop->cycles.value > other->cycles.value : loop->ii > other->ii;
}

static void add_instance(const struct schedule *schedule, struct instances *instances,
			 const struct loop *loop)
{
	if (!instances->count++)
		instances->finding =
			add_finding(schedule->findings, &(struct finding){ .kind = kind_of(loop) });
	if (!checked_add(&instances->excess_cycles, excess_cycles(schedule, loop)))
		instances->excess_cycles = UINT64_MAX;
	instances->room_cycles = MAX(instances->room_cycles, room_of_loop(&schedule->stages, loop));
	if (!instances->worst || is_worse(loop, instances->worst))
		instances->worst = loop;

	const struct maybe cycles = { loop->cycles.known,
				      MIN(instances->excess_cycles, instances->room_cycles) };

	if (instances->worst == loop || cycles.known)
		weigh_in_call(schedule, cycles, instances->finding);
}

static void describe_instances(struct pool *pool, const struct instances *instances)
{
	const struct loop *loop = instances->worst;
	struct finding *finding = instances->finding;
	struct text words = { .pool = pool };

	text_printf(&words, "Loop %s %s", loop->name, impairment_of(pool, loop));
	if (loop->cycles.known)
		text_printf(&words, ", and takes %s cycles", show_count(pool, loop->cycles.value));
	text_printf(&words, ".");
	if (instances->count > 1)
		text_printf(&words, " It is the worst of %zu copies of this loop.",
			    instances->count);
	finding->location = loop->location;
	finding->evidence = words.at;
	finding->advice = advice_on_impairment(pool, loop);
	finding->badness =
		loop->pipelining == NOT_PIPELINED && !loop->is_serial ? INFINITY : (double)loop->ii;
}

void find_schedule_limits(struct findings *findings)
{
	struct source_loops impaired = { 0 };

	vec_each(kernel, &findings->profile->compiled->kernels) {
		if (!is_compiled_kernel_selected(findings, (*kernel)->name))
			continue;

		SCRATCH_POOL(scratch, findings->pool);
		const struct schedule schedule = { findings, *kernel,
						   stage_tree_of(scratch, *kernel) };

		vec_each(node, &schedule.stages.nodes)
			find_slow_stage(&schedule, *node);
		find_long_loop(&schedule);
		vec_each(loop, &(*kernel)->loops)
			if (is_worth_mending(&schedule, loop))
				add_instance(&schedule, instances_of(&schedule, &impaired, loop),
					     loop);
	}
	vec_each(instances, &impaired.list)
		describe_instances(findings->pool, *instances);
}
