/*
 * A walk from the top module lists each module once, as a stage, and its loops within the loop that
 * first calls it. A loop's cycles are then multiplied by all the calls of its module.
 */
#include "readers/vitis/kernel.h"

#include <inttypes.h>

#include "base/bounds.h"
#include "base/text.h"

/* The calls of a module in one call of another. */
struct edge {
	struct visit *callee;
	struct maybe times;
};

/* What the walk knows of a module. */
struct visit {
	const struct module *module;
	VEC(struct edge) edges;
	VEC(size_t) loops;  /* its own, as indexes into the kernel's */
	struct maybe calls; /* in one call of the kernel */
	bool has_loops;     /* itself or in the modules that it calls */
	bool is_finished;
};

struct lister {
	struct pool *pool, *scratch;
	struct compiled *compiled;
	struct compiled_kernel *kernel;
	const struct synthesis_file *file;
	struct map visits;            /* by the module's name */
	VEC(struct visit *) finished; /* each after those that it calls */
	string_vec missing;           /* the modules whose loops no file gives */
	size_t nesting;               /* of the modules and loops that are being listed */
};

static const struct maybe once = { true, 1 };

static struct maybe product(struct maybe a, struct maybe b)
{
	uint64_t value;
	const bool fits = !__builtin_mul_overflow(a.value, b.value, &value);

	return a.known && b.known && fits ? (struct maybe){ true, value } : (struct maybe){ 0 };
}

static struct maybe sum(struct maybe a, struct maybe b)
{
	uint64_t value;
	const bool fits = !__builtin_add_overflow(a.value, b.value, &value);

	return a.known && b.known && fits ? (struct maybe){ true, value } : (struct maybe){ 0 };
}

/* ---- Stages and loops ---- */

static struct location location_at(const struct lister *lister, const char *place)
{
	const char *colon = strrchr(or_empty(place), ':');
	uint64_t line;

	if (!colon || !span_to_u64(span_of(colon + 1), &line))
		return (struct location){ 0 };
	return compiled_location(lister->pool, lister->compiled,
				 span_copy(lister->scratch, span_between(place, colon)), line);
}

/* The label VITIS_LOOP_59_1 is made up from the line of the `for`. 0 for a user's own label. */
static uint64_t line_in_label(const char *label)
{
	struct span rest = span_of(label);
	uint64_t line = 0;

	if (span_skip(&rest, "VITIS_LOOP_"))
		span_to_u64(span_cut(&rest, '_'), &line);
	return line;
}

static const char *kept(const struct lister *lister, const char *text)
{
	return text ? span_copy(lister->pool, span_of(text)) : NULL;
}

/* Some modules that rewind their loop are given an interval of 0. */
static struct maybe interval_of(const struct module *module)
{
	const struct maybe cycles = module->body.cycles;
	const bool takes_no_time = cycles.known && !cycles.value;

	return module->interval_cycles.value || takes_no_time ? module->interval_cycles
							      : (struct maybe){ 0 };
}

static void add_stage(const struct lister *lister, const struct module *module,
		      const struct visit *caller)
{
	*vec_push(lister->pool, &lister->kernel->stages) = (struct stage){
		.name = kept(lister, module->name),
		.parent = caller ? kept(lister, caller->module->name) : NULL,
		.kind = module->body.kind,
		.max_cycles = module->body.cycles,
		.interval_cycles = interval_of(module),
		.location = location_at(lister, module->place),
	};
}

/* Its cycles are still those of one call of its module. */
static void add_loop(const struct lister *lister, struct visit *visit,
		     const struct module_loop *described, struct maybe entries, size_t depth)
{
	const struct location blamed = location_at(lister, described->place);

	*vec_push(lister->scratch, &visit->loops) = lister->kernel->loops.count;

	struct loop *loop = vec_push(lister->pool, &lister->kernel->loops);

	*loop = (struct loop){
		.name = pool_printf(lister->pool, "%s/%s", visit->module->name, described->label),
		.location = blamed,
		.depth = depth,
		.pipelining = described->body.kind == STAGE_PIPELINE ? PIPELINED : NOT_PIPELINED,
		.ii = described->ii,
		.is_ii_asked_for = described->ii && described->ii <= described->target_ii,
		.trips = described->trips,
		.cycles = product(entries, described->cycles),
		.cause = kept(lister, described->cause),
	};
	if (blamed.path && line_in_label(described->label))
		loop->location.line = line_in_label(described->label);
	if (blamed.path && loop->cause)
		*vec_push(lister->pool, &loop->culprits) = blamed;
}

static const struct visit *visit_of(const struct lister *lister, const struct module *module)
{
	return map_get(&lister->visits, span_of(module->name));
}

/* Once the body is listed. In a pipeline, any loops would have been unrolled. */
static bool holds_loops(const struct lister *lister, const struct body *body)
{
	bool has_loops = body->loops.count || body->may_call_loops;

	vec_each(call, &body->calls)
		has_loops |= visit_of(lister, call->module)->has_loops;
	return has_loops && body->kind != STAGE_PIPELINE;
}

static bool list_module(struct lister *lister, const struct module *module,
			const struct visit *caller, size_t depth);

/* `passes` are those in one call of the module, and `depth` is that of the body's loops. */
/* NOLINTNEXTLINE(misc-no-recursion): MAX_HLS_DEPTH bounds it */
static bool list_body(struct lister *lister, struct visit *visit, const struct body *body,
		      struct maybe passes, size_t depth)
{
	if (++lister->nesting > MAX_HLS_DEPTH)
		return refuse_excess(lister->file, MAX_HLS_DEPTH, "levels of modules and loops");
	vec_each(item, &body->loops) {
		const struct module_loop *loop = *item;
		const size_t index = lister->kernel->loops.count;

		if (index == MAX_LOOPS)
			return refuse_excess(lister->file, MAX_LOOPS, "loops");
		add_loop(lister, visit, loop, passes, depth);
		if (!list_body(lister, visit, &loop->body, product(passes, loop->trips), depth + 1))
			return false;
		lister->kernel->loops.items[index].has_inner = holds_loops(lister, &loop->body);
	}
	vec_each(call, &body->calls) {
		if (!list_module(lister, call->module, visit, depth))
			return false;

		struct visit *callee = map_get(&lister->visits, span_of(call->module->name));

		/* One that is not finished calls itself, which no hardware does. */
		if (callee->is_finished)
			*vec_push(lister->scratch, &visit->edges) =
				(struct edge){ callee, product(passes, call->times) };
	}
	lister->nesting--;
	return true;
}

static bool may_hide_loops(const struct module *module)
{
	const struct maybe cycles = module->body.cycles;

	return module->is_outline && module->body.kind != STAGE_PIPELINE &&
	       (!cycles.known || cycles.value > 1);
}

/* NOLINTNEXTLINE(misc-no-recursion): MAX_HLS_DEPTH bounds it */
static bool list_module(struct lister *lister, const struct module *module,
			const struct visit *caller, size_t depth)
{
	if (visit_of(lister, module))
		return true;
	if (strlen(module->name) > MAX_PATH_BYTES)
		return refuse_excess(lister->file, MAX_PATH_BYTES, "bytes in a module's name");

	struct visit *visit = pool_make(lister->scratch, struct visit);

	*map_slot(lister->scratch, &lister->visits, span_of(module->name)) = visit;
	visit->module = module;
	/* Nobody knows how often a stray is called. The others' calls are added up later. */
	visit->calls = module == lister->file->top ? once : (struct maybe){ caller != NULL, 0 };
	add_stage(lister, module, caller);
	if (may_hide_loops(module))
		*vec_push(lister->scratch, &lister->missing) = module->name;
	if (!list_body(lister, visit, &module->body, once, depth))
		return false;
	visit->has_loops = may_hide_loops(module) || holds_loops(lister, &module->body);
	visit->is_finished = true;
	*vec_push(lister->scratch, &lister->finished) = visit;
	return true;
}

/* Worst cases that exclude each other add up to more than the kernel's, which bounds them too. */
static void count_all_entries(const struct lister *lister)
{
	const struct maybe whole = lister->file->top->body.cycles;

	for (size_t i = lister->finished.count; i-- > 0;) {
		const struct visit *visit = lister->finished.items[i];

		vec_each(edge, &visit->edges)
			edge->callee->calls =
				sum(edge->callee->calls, product(visit->calls, edge->times));
		vec_each(index, &visit->loops) {
			struct maybe *cycles = &lister->kernel->loops.items[*index].cycles;

			*cycles = product(*cycles, visit->calls);
			if (whole.known)
				cycles->value = MIN(cycles->value, whole.value);
		}
	}
}

/* ---- The IIs that pragmas ask for ---- */

/* The pragmas of one function that ask for one II, and its loops that have that II. */
struct ii_tally {
	size_t pragmas, loops;
};

/* The loops of F_Pipeline_L come from F. Some releases give a pragma's function in lower case. */
static struct ii_tally *tally_of(struct pool *pool, struct map *tallies, const char *name,
				 uint64_t ii)
{
	struct span rest = span_of(name);
	const struct span module = span_cut(&rest, '/');
	const char *ending = span_find(module, "_Pipeline_");
	const char *function = span_copy(pool, ending ? span_between(name, ending) : module);
	void **slot = map_slot(
		pool, tallies,
		span_of(pool_printf(pool, "%s %" PRIu64, path_fold_case(pool, function), ii)));

	if (!*slot)
		*slot = pool_make(pool, struct ii_tally);
	return *slot;
}

/* A pragma does not name its loop, so it counts only where there is one for each such loop. */
static void mark_iis_of_pragmas(const struct lister *lister)
{
	struct pool *pool = lister->scratch;
	struct map tallies = { 0 };

	vec_each(pragma, &lister->file->ii_pragmas)
		tally_of(pool, &tallies, pragma->function, pragma->ii)->pragmas++;
	vec_each(loop, &lister->kernel->loops)
		tally_of(pool, &tallies, loop->name, loop->ii)->loops += !loop->cause;
	vec_each(loop, &lister->kernel->loops) {
		const struct ii_tally *tally = tally_of(pool, &tallies, loop->name, loop->ii);

		loop->is_ii_asked_for |= loop->ii && !loop->cause && tally->pragmas >= tally->loops;
	}
}

/* ---- The kernel as a whole ---- */

/* A module's estimate covers those within it, so of equals the innermost is at fault. */
static const struct module *critical_module(const struct lister *lister)
{
	const struct module *worst = NULL;

	vec_each(visit, &lister->finished)
		if ((*visit)->module->estimated_ns > (worst ? worst->estimated_ns : 0))
			worst = (*visit)->module;
	return worst;
}

static void set_timing(const struct lister *lister)
{
	const struct synthesis_file *file = lister->file;
	const struct module *top = file->top, *critical = critical_module(lister);
	struct timing *timing = &lister->kernel->timing;

	timing->min_cycles = top->min_cycles;
	timing->max_cycles = top->body.cycles;
	timing->interval_cycles = interval_of(top);
	/* Up to 2020.1, the text leaves out the cycle between two calls. */
	if (file->form == MODULE_TEXT && top->body.kind == STAGE_SEQUENTIAL &&
	    timing->interval_cycles.known &&
	    timing->interval_cycles.value == top->body.cycles.value)
		timing->interval_cycles = sum(top->body.cycles, once);
	lister->kernel->stages.items[0].interval_cycles = timing->interval_cycles;
	timing->target_ns = file->target_ns;
	timing->estimated_ns = file->estimated_ns;
	if (critical) {
		timing->critical_module = kept(lister, critical->name);
		timing->critical_line = location_at(lister, critical->place);
	}
}

/* Without cycles the gate goes by the loops, so it must not pass while some are unknown. */
static void tell_what_is_missing(const struct lister *lister, bool is_lone_module)
{
	const struct input *input = lister->file->source->input;
	const bool has_cycles = lister->kernel->timing.max_cycles.known;

	if (lister->file->top->slack_ns < 0 && isnan(lister->file->target_ns))
		log_warning(input->log, PROBLEM_PARTIAL_REPORT, at_file(input->name),
			    "does not give its clock, for which it has a slack of %.2f ns",
			    lister->file->top->slack_ns);
	if (lister->missing.count)
		log_add(input->log, has_cycles ? PROF_NOTE : PROF_WARNING,
			has_cycles ? PROBLEM_MISSING_MODULES : PROBLEM_PARTIAL_REPORT,
			at_file(input->name), "lacks the loops of %s, for want of %s own report",
			join_names(lister->scratch, &lister->missing),
			plural(lister->missing.count, "its", "each one's"));
	else if (is_lone_module)
		log_note(input->log, PROBLEM_MISSING_MODULES, at_file(input->name),
			 "has only the module %s, and lacks the loops of any that it calls",
			 lister->kernel->name);
}

struct compiled_kernel *add_synthesised_kernel(struct pool *pool, struct compiled *compiled,
					       const struct synthesis *synthesis)
{
	SCRATCH_POOL(scratch, pool);
	const struct synthesis_file *file = synthesis->file;
	struct compiled_kernel *kernel =
		compiled_add_kernel(pool, compiled, span_of(file->top->name));
	struct lister lister = { pool, scratch, compiled, kernel, file };

	if (!list_module(&lister, file->top, NULL, 1))
		return NULL;
	vec_each(stray, &synthesis->strays)
		if (!list_module(&lister, *stray, NULL, 1))
			return NULL;
	count_all_entries(&lister);
	mark_iis_of_pragmas(&lister);
	set_timing(&lister);
	tell_what_is_missing(&lister, synthesis->is_lone_module);
	vec_each(area, &file->area) {
		area->kernel = kernel->name;
		area->basis = BASIS_ESTIMATED;
		compiled_add_area(pool, compiled, *area);
	}
	return kernel;
}
