/*
 * The kernels and their loops. The document `loops` has the schedules and their causes, and from
 * release 20 on `loop_attr` adds trip counts and the clock that the scheduler aimed at.
 */
#include "readers/intel/report/report.h"

enum {
	DATA_PIPELINED,
	DATA_II
};

struct loop_reader {
	const struct report *report;
	enum document_id source; /* of the loops */

	/* What the other documents say, by a kernel's label or a loop's block. */
	struct map targets, trips, scheduled_clocks, kernel_types;

	/* Of the kernel that is being read. */
	struct compiled_kernel *kernel;
	struct span label;
	bool is_nd_range;
	double lowest_mhz;
	size_t depths[DEEPEST_NODE]; /* of the innermost hardware loop, at each level */
};

static struct span name_of(const struct json *node)
{
	return span_of(json_member_text(node, "name"));
}

/* Takes the factor off "4X Partially unrolled k.B7". */
static uint64_t take_unroll(struct span *name)
{
	struct span rest = *name;
	uint64_t factor;

	if (!span_to_u64(span_cut(&rest, 'X'), &factor) ||
	    !span_skip(&rest, " Partially unrolled "))
		return 1;
	*name = rest;
	return factor;
}

static bool is_attributed_loop(const struct json *node)
{
	return same_text(json_member_text(node, "type"), "loop");
}

/* ---- What the other documents say ---- */

static void note_facts(struct loop_reader *reader, const outline *attributes)
{
	struct pool *pool = reader->report->scratch;
	const struct summary_table kernels =
		summary_table_named(reader->report, "performanceSummary");

	vec_each(row, &kernels.rows)
		note_fact(pool, &reader->kernel_types, name_of(*row),
			  span_copy(pool, data_of(*row, 0)));
	vec_each(node, attributes) {
		struct span name = name_of(node->json);

		if (!node->level)
			note_fact(pool, &reader->targets, name,
				  json_member_text(node->json, "fmax"));
		if (!is_attributed_loop(node->json))
			continue;
		take_unroll(&name);
		note_fact(pool, &reader->trips, name, json_member_text(node->json, "tc"));
		note_fact(pool, &reader->scheduled_clocks, name,
			  json_member_text(node->json, "af"));
	}
}

static double mhz_of(const struct map *clocks, struct span name)
{
	return positive_or_nan(intel_amount(span_of(map_get(clocks, name))));
}

static void add_facts(struct loop_reader *reader, struct span block, struct loop *loop)
{
	const double scheduled_mhz = mhz_of(&reader->scheduled_clocks, block);
	uint64_t trips = 0;

	/* 0 stands for unknown. */
	if (!loop->trips.known && span_to_u64(span_of(map_get(&reader->trips, block)), &trips))
		loop->trips = (struct maybe){ .known = trips > 0, .value = trips };
	if (scheduled_mhz < reader->lowest_mhz) {
		reader->lowest_mhz = scheduled_mhz;
		reader->kernel->timing.critical_module = loop->name;
		reader->kernel->timing.critical_line = loop->location;
	}
}

/* ---- The loops ---- */

static void add_kernel(struct loop_reader *reader, const struct json *node)
{
	const struct report *report = reader->report;
	struct span label = name_of(node);

	if (!span_skip(&label, "Kernel: ") && !span_skip(&label, "Component: "))
		span_skip(&label, "Task: ");
	reader->label = label;
	reader->kernel = compiled_add_kernel(report->pool, report->compiled,
					     span_of(kernel_of_label(report, label)));
	reader->lowest_mhz = mhz_of(&reader->targets, label);
	reader->kernel->timing.target_ns = 1000 / reader->lowest_mhz;
	reader->is_nd_range =
		reader->source == DOCUMENT_LOOPS
			? has_detail(node, "ND-Range")
			: span_starts(span_of(map_get(&reader->kernel_types, label)), "NDRange");
}

/* A block is named after its kernel's label, which may have been mended. */
static const char *name_of_loop(const struct loop_reader *reader, struct span block)
{
	struct pool *pool = reader->report->pool;
	const char *prefix = span_skip(&block, "Fused loop ") ? "Fused loop " : "";
	const bool has_label =
		block.size > reader->label.size &&
		span_equal((struct span){ block.at, reader->label.size }, reader->label);
	const struct span rest = span_after(block, has_label ? reader->label.size : 0);

	return pool_printf(pool, "%s%s%s", prefix, has_label ? reader->kernel->name : "",
			   span_copy(reader->report->scratch, rest));
}

/* A fused loop has no line, but the loops that it was made of follow it. */
static struct location location_of_loop(const struct report *report, const outline *nodes,
					const struct outline_node *node)
{
	const bool is_fused = node < vec_last(nodes) && node[1].level > node->level &&
			      span_is(name_of(node[1].json), "Fused subloop");

	return location_of_node(report, is_fused ? node[1].json : node->json);
}

/* False if the words are not understood, since the loop could then pass for a good one. */
static bool read_schedule(struct loop *loop, struct span pipelined, struct span ii)
{
	if (span_is(pipelined, "No")) {
		loop->pipelining = NOT_PIPELINED;
		return true;
	}
	loop->pipelining = PIPELINED;
	if (span_skip(&ii, "~"))
		loop->ii_kind = II_UNLESS_STALLED;
	else if (span_skip(&ii, ">="))
		loop->ii_kind = II_AT_LEAST;
	return span_is(pipelined, "Yes") &&
	       (span_is(ii, "n/a") || span_to_u64(span_trim(ii), &loop->ii));
}

static bool read_schedule_of(const struct loop_reader *reader, const struct json *node,
			     struct loop *loop)
{
	if (reader->source == DOCUMENT_ATTRIBUTES)
		return read_schedule(loop, span_of(json_member_text(node, "pl")),
				     span_of(json_member_text(node, "ii")));
	read_loop_details(reader->report, node, loop);
	return read_schedule(loop, data_of(node, DATA_PIPELINED), data_of(node, DATA_II));
}

static bool add_loop(struct loop_reader *reader, const outline *nodes,
		     const struct outline_node *node)
{
	const struct report *report = reader->report;
	struct loop *loop = vec_push(report->pool, &reader->kernel->loops);
	struct span block = name_of(node->json);
	const uint64_t unroll = take_unroll(&block);

	loop->name = name_of_loop(reader, block);
	loop->location = location_of_loop(report, nodes, node);
	loop->depth = reader->depths[node->level];
	/* Attributes are not known to tell of every loop that was unrolled. */
	loop->unroll = reader->source == DOCUMENT_LOOPS ? unroll : 0;
	add_facts(reader, block, loop);
	/* What reports give as the II of an NDRange kernel's loop is no II. */
	return reader->is_nd_range || read_schedule_of(reader, node->json, loop) ||
	       refuse(report->log, PROBLEM_MALFORMED,
		      at_file(report->documents[reader->source].file),
		      "says of the loop %s neither that it is not pipelined, nor what its II is",
		      loop->name);
}

/* A loop that was fully unrolled, coalesced or fused has nothing but "n/a". */
static bool is_hardware_loop(enum document_id source, const struct outline_node *node)
{
	if (source == DOCUMENT_ATTRIBUTES)
		return is_attributed_loop(node->json);
	return node->level && !span_is(data_of(node->json, DATA_PIPELINED), "n/a");
}

static bool add_kernels(struct loop_reader *reader, const outline *nodes)
{
	for (size_t i = 0; i < nodes->count;) {
		add_kernel(reader, nodes->items[i].json);
		for (i++; i < nodes->count && nodes->items[i].level; i++) {
			const struct outline_node *node = &nodes->items[i];
			const bool is_loop = is_hardware_loop(reader->source, node);

			reader->depths[node->level] = reader->depths[node->level - 1] + is_loop;
			if (is_loop && !add_loop(reader, nodes, node))
				return false;
		}
	}
	return true;
}

/* ---- Whether the documents are whole, and belong together ---- */

static bool check_columns(const struct report *report)
{
	const struct json *headings = json_member(report_root(report, DOCUMENT_LOOPS), "columns");

	/* The first heading is that of the names. */
	return (same_text(json_text(json_item(headings, 1 + DATA_PIPELINED)), "Pipelined") &&
		span_ends(span_of(json_text(json_item(headings, 1 + DATA_II))), "II")) ||
	       report_lacks(report, DOCUMENT_LOOPS, "the columns Pipelined and II");
}

/* Nothing else shows that a file has lost whole lines at its end. */
static bool check_loop_count(const struct report *report, const outline *loops,
			     const outline *attributes)
{
	size_t listed = 0, attributed = 0;

	vec_each(node, loops)
		listed += is_hardware_loop(DOCUMENT_LOOPS, node);
	vec_each(node, attributes)
		attributed += is_attributed_loop(node->json) && json_member(node->json, "debug");
	return listed >= attributed ||
	       refuse(report->log, PROBLEM_CUT_FILE,
		      at_file(report->documents[DOCUMENT_LOOPS].file),
		      "is cut off, or of another build: it has %zu of the %zu loops in %s", listed,
		      attributed, report->documents[DOCUMENT_ATTRIBUTES].file);
}

bool report_read_loops(const struct report *report)
{
	const struct document *of_loops = &report->documents[DOCUMENT_LOOPS];
	const struct document *of_attributes = &report->documents[DOCUMENT_ATTRIBUTES];
	struct loop_reader reader = { report,
				      of_loops->file ? DOCUMENT_LOOPS : DOCUMENT_ATTRIBUTES };
	outline loops = { 0 }, attributes = { 0 };

	if (of_loops->file && of_attributes->file &&
	    of_loops->is_by_line != of_attributes->is_by_line)
		return refuse(report->log, PROBLEM_SEVERAL_REPORTS, at_file(of_attributes->file),
			      "and %s are of two reports", of_loops->file);
	if (!outline_read(report, DOCUMENT_ATTRIBUTES, &attributes))
		return false;
	note_facts(&reader, &attributes);
	if (of_loops->file)
		return check_columns(report) && outline_read(report, DOCUMENT_LOOPS, &loops) &&
		       (!of_loops->is_by_line || check_loop_count(report, &loops, &attributes)) &&
		       add_kernels(&reader, &loops);
	/* People often keep only the attributes of the newest form. Those show no serial region. */
	if (!of_attributes->is_by_line)
		return true;
	if (!json_member(report_root(report, DOCUMENT_ATTRIBUTES), "nodes"))
		return report_lacks(report, DOCUMENT_ATTRIBUTES, "its list of kernels");
	return add_kernels(&reader, &attributes);
}
