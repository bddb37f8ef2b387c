/*
 * A synthesis report's XML. Its root describes one module. From 2020.2, csynth.xml adds every
 * module of the kernel, and their hierarchy. A loop is an element whose tag is its label.
 */
#include "base/xml_tree.h"
#include "readers/vitis/modules.h"

#define LATENCY "PerformanceEstimates/SummaryOfOverallLatency"
#define VIOLATIONS "PerformanceEstimates/SummaryOfViolations"

struct parser {
	struct pool *pool, *scratch;
	struct synthesis_file *file;
	struct map modules; /* by name */
};

/* A range may be text, or elements. */
static struct span figure_at(const struct xml_node *node, const char *path)
{
	const struct xml_node *figure = xml_find(node, path);

	return xml_text_at(figure, xml_find(figure, "range") ? "range/max" : "");
}

static struct maybe count_at(const struct xml_node *node, const char *path)
{
	return upper_end(figure_at(node, path));
}

/* The location may be followed by "~" and its callers. */
static const char *place_of(struct pool *pool, const struct xml_node *violation)
{
	struct span places = xml_text_at(violation, "SourceLocation");

	return text_if_given(pool, span_cut(&places, '~'));
}

static const char *cause_of(struct pool *pool, const struct xml_node *violation)
{
	const char *issue = text_if_given(pool, xml_text_at(violation, "IssueType"));
	const char *type = text_if_given(pool, xml_text_at(violation, "ViolationType"));

	return issue && type ? type : issue;
}

/* A loop over a dataflow region has an interval too, but is no pipeline. */
static enum stage_kind kind_of_loop(const struct xml_node *node)
{
	const struct span ii = figure_at(node, "PipelineII");

	if (xml_find(node, "DataflowPipelineThroughput") ||
	    kind_from(xml_text_at(node, "PipelineType")) == STAGE_DATAFLOW)
		return STAGE_DATAFLOW;
	return ii.size && !span_is(ii, "-") ? STAGE_PIPELINE : STAGE_SEQUENTIAL;
}

static struct module_loop *loop_from(struct pool *pool, const struct xml_node *node,
				     const struct xml_node *violation)
{
	struct module_loop *loop = pool_make(pool, struct module_loop);

	*loop = (struct module_loop){
		.label = span_copy(pool, span_of(node->name)),
		.body = { kind_of_loop(node), count_at(node, "IterationLatency") },
		.trips = count_at(node, "TripCount"),
		.cycles = count_at(node, "Latency"),
		.cause = cause_of(pool, violation),
		.place = place_of(pool, violation),
	};
	vec_each(instance, &xml_list_at(node, "InstanceList")->children) {
		const struct span name = xml_text_at(*instance, "");

		*vec_push(pool, &loop->body.calls) =
			(struct call){ span_copy(pool, name),
				       span_copy(pool, module_name_in(name)) };
	}
	return loop;
}

/* The violations nest as the loops do. Only the newest releases have them. */
/* NOLINTNEXTLINE(misc-no-recursion): the XML's own limit on nesting bounds it */
static bool read_loops(const struct parser *parser, const struct xml_node *parent,
		       const struct xml_node *violations, struct module *module, struct body *body)
{
	SCRATCH_POOL(scratch, parser->scratch);
	struct map by_label = { 0 };

	vec_each(entry, &xml_list_at(violations, "")->children)
		*map_slot(scratch, &by_label, span_of((*entry)->name)) = *entry;
	vec_each(node, &parent->children) {
		if (!xml_find(*node, "TripCount"))
			continue;

		const struct xml_node *violation = map_get(&by_label, span_of((*node)->name));
		struct module_loop *loop = loop_from(parser->pool, *node, violation);

		*vec_push(parser->pool, &body->loops) = loop;
		module->places_calls |= xml_find(*node, "InstanceList") != NULL;
		if (loop->body.kind == STAGE_PIPELINE &&
		    !read_ii(parser->file, figure_at(*node, "PipelineII"), loop))
			return false;
		if (!read_loops(parser, *node, violation, module, &loop->body))
			return false;
	}
	return true;
}

/* Of the root or of a Module, which spell some of them differently. */
static void read_figures(struct pool *pool, const struct xml_node *node, struct module *module)
{
	const struct xml_node *latency = xml_find(node, LATENCY);
	const struct xml_node *type = xml_find(node, "PerformanceEstimates/PipelineType");

	module->body.kind =
		kind_from(type ? xml_text_at(type, "") : xml_text_at(latency, "PipelineType"));
	module->body.cycles = count_at(latency, "Worst-caseLatency");
	module->min_cycles = count_at(latency, "Best-caseLatency");
	module->interval_cycles =
		count_at(latency, xml_find(latency, "Interval-max") ? "Interval-max"
								    : "PipelineInitiationInterval");
	module->estimated_ns = period_from(xml_text_at(
		node, "PerformanceEstimates/SummaryOfTimingAnalysis/EstimatedClockPeriod"));
	module->place = place_of(pool, xml_find(node, VIOLATIONS));
}

static bool add_module(struct parser *parser, struct span name, const struct xml_node *node)
{
	void **slot = map_slot(parser->scratch, &parser->modules, name);

	if (*slot)
		return true;

	struct module *module = module_new(parser->pool, name);

	*slot = *vec_push(parser->pool, &parser->file->modules) = module;
	read_figures(parser->pool, node, module);
	return read_loops(parser, xml_list_at(node, "PerformanceEstimates/SummaryOfLoopLatency"),
			  xml_find(node, VIOLATIONS "/SummaryOfLoopViolations"), module,
			  &module->body);
}

/* Each instance of a module repeats what is within it. */
/* NOLINTNEXTLINE(misc-no-recursion): the XML's own limit on nesting bounds it */
static void read_hierarchy(const struct parser *parser, const struct xml_node *instance)
{
	struct pool *pool = parser->pool;
	struct module *module = map_get(&parser->modules, xml_text_at(instance, "ModuleName"));

	if (!module || module->lists_instances)
		return;
	module->lists_instances = true;
	vec_each(inner, &xml_list_at(instance, "InstancesList")->children) {
		*vec_push(pool, &module->instances) =
			(struct call){ span_copy(pool, xml_text_at(*inner, "InstName")),
				       span_copy(pool, xml_text_at(*inner, "ModuleName")) };
		read_hierarchy(parser, *inner);
	}
}

static double amount_at(const struct xml_node *node, const char *path)
{
	double amount;

	return span_to_real(xml_text_at(node, path), &amount) ? amount : NAN;
}

/* A module's area includes that of the modules within it. */
static void read_area(struct pool *pool, const struct xml_node *root, struct synthesis_file *file)
{
	static const char *const tags[] = { "LUT", "FF", "BRAM_18K", "URAM", "DSP", "DSP48E" };
	const struct xml_node *used = xml_find(root, "AreaEstimates/Resources");
	const struct xml_node *available = xml_find(root, "AreaEstimates/AvailableResources");

	array_each(tag, tags)
		if (!isnan(amount_at(used, *tag)))
			*vec_push(pool, &file->area) = (struct area){
				.resource = resource_named(span_of(*tag)),
				.used = amount_at(used, *tag),
				.available = amount_at(available, *tag),
			};
}

/* They have only attributes, which the tree lacks, so their part of the text is walked again. */
static void read_pragmas(const struct parser *parser, struct span text)
{
	const char *start = span_find(text, "<PragmaReport>");
	const char *end = span_find_last(text, "</PragmaReport>");

	if (!start || !end || end < start)
		return;

	struct pool *scratch = parser->scratch;
	struct xml *xml = xml_open(scratch, span_between(start, end + strlen("</PragmaReport>")),
				   parser->file->source->input->name, "the pragma report");

	while (xml_next(xml))
		if (same_text(xml_attribute(scratch, xml, "type"), "pipeline") &&
		    same_text(xml_attribute(scratch, xml, "status"), "valid"))
			add_ii_pragma(parser->pool, parser->file,
				      span_of(xml_attribute(scratch, xml, "parentFunction")),
				      span_of(xml_attribute(scratch, xml, "options")));
}

bool parse_csynth_xml(struct pool *pool, struct span text, struct synthesis_file *file)
{
	SCRATCH_POOL(scratch, pool);
	struct parser parser = { pool, scratch, file };
	const struct input *input = file->source->input;
	const struct xml_node *root =
		xml_tree_read(scratch, input->log, text, input->name, "the synthesis report");
	const struct span top = xml_text_at(root, "UserAssignments/TopModelName");

	if (!root)
		return false;
	if (!top.size)
		return refuse(input->log, PROBLEM_MALFORMED, at_file(input->name),
			      "names no top module");
	vec_each(module, &xml_list_at(root, "ModuleInformation")->children)
		if (!add_module(&parser, xml_text_at(*module, "Name"), *module))
			return false;
	if (!add_module(&parser, top, root))
		return false;
	file->form = xml_find(root, "ModuleInformation") ? KERNEL_XML : MODULE_XML;
	file->top = map_get(&parser.modules, top);
	if (xml_find(root, LATENCY))
		read_figures(pool, root, file->top);
	file->release = text_if_given(pool, xml_text_at(root, "ReportVersion/Version"));
	file->part = text_if_given(pool, xml_text_at(root, "UserAssignments/Part"));
	file->target_ns = period_from(xml_text_at(root, "UserAssignments/TargetClockPeriod"));
	file->estimated_ns = file->top->estimated_ns;
	read_hierarchy(&parser, xml_find(root, "RTLDesignHierarchy/TopModule"));
	read_area(pool, root, file);
	read_pragmas(&parser, text);
	return true;
}
