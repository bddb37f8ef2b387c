/*
 * A loop is an element whose tag is its label. Its inner loops are such elements within it, or lie
 * in modules that it has instances of, since newer releases give a pipelined loop a module of its
 * own.
 */
#include "readers/vitis/modules.h"

#include "base/bounds.h"

#define LOOPS "PerformanceEstimates/SummaryOfLoopLatency"

struct lister {
	struct modules *modules;
	struct pool *pool;
	struct compiled *compiled;
	struct compiled_kernel *kernel;
	const struct input *input;
	size_t nesting; /* of the modules that are being listed */
};

static bool refuse_excess(const struct lister *lister, int limit, const char *unit)
{
	return refuse(lister->input->log, PROBLEM_TOO_LARGE, at_file(lister->input->name),
		      "the synthesis report exceeds the limit of %d %s", limit, unit);
}

static void add_module(struct modules *modules, struct span name, const struct xml_node *node)
{
	void **slot = map_slot(modules->pool, &modules->by_name, name);

	if (*slot)
		return;

	struct module *module = pool_make(modules->pool, struct module);

	*module = (struct module){ span_copy(modules->pool, name), node };
	*slot = *vec_push(modules->pool, &modules->list) = module;
}

/* NOLINTNEXTLINE(misc-no-recursion): the XML's own limit on nesting bounds it */
static void add_parts(const struct modules *modules, const struct xml_node *instance)
{
	struct module *whole = map_get(&modules->by_name, xml_text_at(instance, "ModuleName"));

	vec_each(inner, &xml_list_at(instance, "InstancesList")->children) {
		struct module *part = map_get(&modules->by_name, xml_text_at(*inner, "ModuleName"));

		if (whole && part) {
			*vec_push(modules->pool, &whole->parts) = part;
			part->is_part = true;
		}
		add_parts(modules, *inner);
	}
}

void modules_add_file(struct modules *modules, const struct xml_node *root)
{
	vec_each(module, &xml_list_at(root, "ModuleInformation")->children)
		add_module(modules, xml_text_at(*module, "Name"), *module);
	add_module(modules, xml_text_at(root, "UserAssignments/TopModelName"), root);
	add_parts(modules, xml_find(root, "RTLDesignHierarchy/TopModule"));
}

/* "grp_blur_Pipeline_rows_fu_135" or "blur_U0" is an instance of such a module. NULL if unknown. */
static struct module *module_of(const struct modules *modules, const struct xml_node *instance)
{
	struct span name = xml_text_at(instance, "");
	const char *ending = span_find_last(name, "_fu_");

	span_skip(&name, "grp_");
	if (!ending)
		ending = span_find_last(name, "_U");
	if (ending && ending > name.at)
		name = span_between(name.at, ending);
	return map_get(&modules->by_name, name);
}

static bool is_loop(const struct xml_node *node)
{
	return xml_find(node, "TripCount") != NULL;
}

/* "file:line", perhaps followed by "~" and its callers. */
static struct location location_from(const struct lister *lister, struct span places)
{
	const struct span place = span_cut(&places, '~');
	const char *colon = span_find_last(place, ":");
	uint64_t line;

	if (!colon || !span_to_u64(span_between(colon + 1, span_end(place)), &line))
		return (struct location){ 0 };
	return compiled_location(lister->pool, lister->compiled,
				 span_copy(lister->modules->pool, span_between(place.at, colon)),
				 line);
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

/* Its entry among the violations, which nest as the loops do. Only the newest releases have one. */
static void read_violation(const struct lister *lister, const struct xml_node *entry,
			   const char *label, struct loop *loop)
{
	const struct span issue = xml_text_at(entry, "IssueType"),
			  type = xml_text_at(entry, "ViolationType");
	const struct location blamed = location_from(lister, xml_text_at(entry, "SourceLocation"));

	loop->location = blamed;
	if (blamed.path && line_in_label(label))
		loop->location.line = line_in_label(label);
	if (!issue.size || span_is(issue, "-"))
		return;
	loop->cause = span_copy(lister->pool, type.size && !span_is(type, "-") ? type : issue);
	*vec_push(lister->pool, &loop->culprits) = blamed;
}

/* Of a range, the worst. */
static bool read_ii(const struct lister *lister, const struct xml_node *node, struct loop *loop)
{
	const bool is_range = xml_find(node, "PipelineII/range") != NULL;
	struct span ii = xml_text_at(node, is_range ? "PipelineII/range/max" : "PipelineII");

	if (span_find(ii, "~"))
		span_cut(&ii, '~');

	/* A loop over a dataflow region has an interval too, but is no pipeline. */
	const bool is_dataflow = xml_find(node, "DataflowPipelineThroughput") ||
				 span_is(xml_text_at(node, "PipelineType"), "dataflow");

	loop->pipelining = ii.size && !span_is(ii, "-") && !is_dataflow ? PIPELINED : NOT_PIPELINED;
	if (loop->pipelining == PIPELINED && !span_to_u64(span_trim(ii), &loop->ii) &&
	    !span_is(ii, "undef") && !span_is(ii, "?"))
		return refuse(lister->input->log, PROBLEM_MALFORMED, at_file(lister->input->name),
			      "gives the loop %s an II that is no number", loop->name);
	return true;
}

static bool list_module(struct lister *lister, struct module *module, size_t depth);
static bool list_loops_in(struct lister *lister, const struct module *module,
			  const struct xml_node *parent, const struct xml_node *violations,
			  size_t depth);

/* NOLINTNEXTLINE(misc-no-recursion): MAX_HLS_DEPTH bounds it */
static bool list_loop(struct lister *lister, const struct module *module,
		      const struct xml_node *node, const struct xml_node *violation, size_t depth)
{
	if (lister->kernel->loops.count == MAX_LOOPS)
		return refuse_excess(lister, MAX_LOOPS, "loops");
	if (strlen(module->name) > MAX_PATH_BYTES)
		return refuse_excess(lister, MAX_PATH_BYTES, "bytes in a module's name");

	const struct xml_node *instances = xml_list_at(node, "InstanceList");
	struct loop *loop = vec_push(lister->pool, &lister->kernel->loops);

	loop->name = pool_printf(lister->pool, "%s/%s", module->name, node->name);
	loop->depth = depth;
	if (!read_ii(lister, node, loop))
		return false;
	read_violation(lister, violation, node->name, loop);
	/* Another file may have its inner loops. In a pipeline they would have been unrolled. */
	vec_each(instance, &instances->children) {
		const struct module *called = module_of(lister->modules, *instance);

		loop->has_inner |=
			loop->pipelining == NOT_PIPELINED && (!called || called->has_loops);
	}
	if (!list_loops_in(lister, module, node, violation, depth + 1))
		return false;
	vec_each(instance, &instances->children)
		if (!list_module(lister, module_of(lister->modules, *instance), depth + 1))
			return false;
	return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): MAX_HLS_DEPTH bounds it */
static bool list_loops_in(struct lister *lister, const struct module *module,
			  const struct xml_node *parent, const struct xml_node *violations,
			  size_t depth)
{
	SCRATCH_POOL(scratch, lister->pool);
	struct map by_label = { 0 };

	if (lister->nesting + depth > MAX_HLS_DEPTH)
		return refuse_excess(lister, MAX_HLS_DEPTH, "levels of modules and loops");
	vec_each(entry, &xml_list_at(violations, "")->children) {
		void **slot = map_slot(scratch, &by_label, span_of((*entry)->name));

		if (!*slot)
			*slot = *entry;
	}
	vec_each(node, &parent->children)
		if (is_loop(*node) && !list_loop(lister, module, *node,
						 map_get(&by_label, span_of((*node)->name)), depth))
			return false;
	return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): MAX_HLS_DEPTH bounds it */
static bool list_module(struct lister *lister, struct module *module, size_t depth)
{
	if (!module || module->is_listed)
		return true;
	module->is_listed = true;

	const size_t count_before = lister->kernel->loops.count;
	const struct xml_node *violations = xml_find(
		module->node, "PerformanceEstimates/SummaryOfViolations/SummaryOfLoopViolations");

	lister->nesting++;
	if (!list_loops_in(lister, module, xml_list_at(module->node, LOOPS), violations, depth))
		return false;
	vec_each(part, &module->parts)
		if (!list_module(lister, *part, depth))
			return false;
	lister->nesting--;
	module->has_loops = lister->kernel->loops.count > count_before;
	return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): the XML's own limit on nesting bounds it */
static void mark_parts_of_loops(const struct modules *modules, const struct xml_node *node)
{
	vec_each(instance, &xml_list_at(node, "InstanceList")->children)
		if (module_of(modules, *instance))
			module_of(modules, *instance)->is_part = true;
	vec_each(child, &node->children)
		if (is_loop(*child))
			mark_parts_of_loops(modules, *child);
}

bool modules_list_loops(struct modules *modules, struct pool *pool, struct compiled *compiled,
			struct compiled_kernel *kernel, const struct input *input)
{
	struct lister lister = { modules, pool, compiled, kernel, input };

	vec_each(module, &modules->list)
		mark_parts_of_loops(modules, xml_list_at((*module)->node, LOOPS));
	vec_each(module, &modules->list)
		if (!(*module)->is_part && !list_module(&lister, *module, 1))
			return false;
	/* Any that are left lie only within each other. */
	vec_each(module, &modules->list)
		if (!list_module(&lister, *module, 1))
			return false;
	return true;
}
