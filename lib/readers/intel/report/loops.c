/* The loops of each kernel. Every release from 17.1 has loops.json, but for the .ndjson form. */
#include "readers/intel/report/report.h"

enum {
	DATA_PIPELINED,
	DATA_II,
	DEEPEST_LOOP = 64
};

struct kernel_reader {
	const struct report_part *part;
	struct compiled_kernel *kernel;
	bool is_nd_range;
};

static struct location location_of_link(const struct report_part *part, const struct json *link)
{
	uint64_t line = 0;

	span_to_u64(span_of(json_member_text(link, "line")), &line);
	return compiled_location(part->pool, part->compiled, json_member_text(link, "filename"),
				 line);
}

/* A chain of links runs from the outermost caller to the line itself. */
static struct location location_of(const struct report_part *part, const struct json *node)
{
	const struct json *chain = json_item(json_member(node, "debug"), 0);

	return location_of_link(part, json_item(chain, json_count(chain) - 1));
}

static struct span text_of(const struct json *detail)
{
	return span_trim(span_of(json_member_text(detail, "text")));
}

static bool has_detail(const struct json *node, const char *text)
{
	const struct json *details = json_member(node, "details");

	for (size_t i = 0; i < json_count(details); i++)
		if (span_is(text_of(json_item(details, i)), text))
			return true;
	return false;
}

/* The other briefs only describe the loop. */
static bool names_a_cause(struct span brief)
{
	static const char *const harmless[] = { "II is an approx", "Thread capacity", "Unrolled by",
						"Auto-unrolled", "Loop has trip count" };

	array_each(start, harmless)
		if (span_starts(brief, *start))
			return false;
	return brief.size > 0;
}

static void add_culprits(const struct report_part *part, const struct json *explanation,
			 struct loop *loop)
{
	const struct json *details = json_member(explanation, "details");

	for (size_t i = 0; i < json_count(details); i++) {
		const struct json *links = json_member(json_item(details, i), "links");

		for (size_t link = 0; link < json_count(links); link++)
			*vec_push(part->pool, &loop->culprits) =
				location_of_link(part, json_item(links, link));
	}
}

static void read_details(const struct report_part *part, const struct json *node, struct loop *loop)
{
	const struct json *details = json_member(node, "details");

	for (size_t i = 0; i < json_count(details); i++) {
		const struct json *detail = json_item(details, i);
		const struct span text = text_of(detail);
		const bool tells_of_serial = span_starts(text, "Serial exe") ||
					     span_starts(text, "Iteration executed serially");

		loop->is_serial |= tells_of_serial;
		if (same_text(json_member_text(detail, "type"), "brief") && names_a_cause(text) &&
		    !loop->cause)
			loop->cause = span_copy(part->pool, text);
		if (tells_of_serial || span_starts(text, "Compiler failed to schedule"))
			add_culprits(part, detail, loop);
	}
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

static bool refuse_schedule(const struct report_part *part, const struct loop *loop)
{
	return refuse(part->log, PROBLEM_MALFORMED, at_file(part->file),
		      "says of the loop %s neither that it is not pipelined, nor what its II is",
		      loop->name);
}

/* "4X Partially unrolled k.B7" */
static void read_name(struct pool *pool, struct span name, struct loop *loop)
{
	struct span rest = name;
	uint64_t factor;

	loop->unroll = 1;
	if (span_to_u64(span_cut(&rest, 'X'), &factor) &&
	    span_skip(&rest, " Partially unrolled ")) {
		loop->unroll = factor;
		name = rest;
	}
	loop->name = span_copy(pool, name);
}

static struct span data_of(const struct json *node, size_t index)
{
	return span_trim(span_of(json_text(json_item(json_member(node, "data"), index))));
}

static bool add_loop(const struct kernel_reader *reader, const struct json *node, size_t depth)
{
	const struct report_part *part = reader->part;

	if (json_type_of(node) != JSON_OBJECT)
		return report_lacks(part, "a loop that it lists");

	struct loop *loop = vec_push(part->pool, &reader->kernel->loops);

	read_name(part->pool, span_of(json_member_text(node, "name")), loop);
	loop->location = location_of(part, node);
	loop->depth = depth;
	/* What reports give as the II of such a loop is no II. */
	if (reader->is_nd_range)
		return true;
	read_details(part, node, loop);
	return read_schedule(loop, data_of(node, DATA_PIPELINED), data_of(node, DATA_II)) ||
	       refuse_schedule(part, loop);
}

/* NOLINTNEXTLINE(misc-no-recursion): the JSON's own limit on nesting bounds it */
static bool add_loops_within(const struct kernel_reader *reader, const struct json *parent,
			     size_t depth)
{
	const struct json *children = json_member(parent, "children");

	for (size_t i = 0; i < json_count(children); i++) {
		const struct json *node = json_item(children, i);
		/* A loop that was fully unrolled or coalesced has nothing but "n/a". */
		const bool is_in_hardware = !span_is(data_of(node, DATA_PIPELINED), "n/a");

		if (is_in_hardware && !add_loop(reader, node, depth))
			return false;
		if (!add_loops_within(reader, node, is_in_hardware ? depth + 1 : depth))
			return false;
	}
	return true;
}

bool report_read_loops(const struct report_part *part)
{
	const struct json *root = part->objects.items[0];
	const struct json *kernels = json_member(root, "children");
	const struct json *headings = json_member(root, "columns");

	/* The first heading is that of the names. */
	if (!same_text(json_text(json_item(headings, 1 + DATA_PIPELINED)), "Pipelined") ||
	    !span_ends(span_of(json_text(json_item(headings, 1 + DATA_II))), "II"))
		return report_lacks(part, "the columns Pipelined and II");
	for (size_t i = 0; i < json_count(kernels); i++) {
		const struct json *node = json_item(kernels, i);
		struct span name = span_of(json_member_text(node, "name"));

		if (json_type_of(node) != JSON_OBJECT)
			return report_lacks(part, "a kernel that it lists");
		if (!span_skip(&name, "Kernel: ") && !span_skip(&name, "Component: "))
			span_skip(&name, "Task: ");

		const struct kernel_reader reader = {
			part, compiled_add_kernel(part->pool, part->compiled, name),
			has_detail(node, "ND-Range")
		};

		if (!add_loops_within(&reader, node, 1))
			return false;
	}
	return true;
}

/* ---- loop_attr.ndjson, whose lines refer to each other by their ids ---- */

/* Each line can be taken once, so no circle of references is followed for ever. */
static const struct json *take_line(const struct report_part *part, struct map *by_id,
				    const struct json *id)
{
	void **slot = map_slot(part->scratch, by_id, span_of(json_text(id)));
	const struct json *line = *slot;

	*slot = NULL;
	return line;
}

/* NOLINTNEXTLINE(misc-no-recursion): DEEPEST_LOOP bounds it */
static bool add_attributed_loops(const struct kernel_reader *reader, struct map *by_id,
				 const struct json *parent, size_t depth)
{
	const struct report_part *part = reader->part;
	const struct json *ids = json_member(parent, "children");

	for (size_t i = 0; i < json_count(ids); i++) {
		const struct json *node = take_line(part, by_id, json_item(ids, i));

		if (!node || depth > DEEPEST_LOOP)
			return report_lacks(part, "a line that another refers to");
		if (!same_text(json_member_text(node, "type"), "loop"))
			continue;

		struct loop *loop = vec_push(part->pool, &reader->kernel->loops);

		loop->name = span_copy(part->pool, span_of(json_member_text(node, "name")));
		loop->location = location_of(part, node);
		loop->depth = depth;
		if (!read_schedule(loop, span_of(json_member_text(node, "pl")),
				   span_of(json_member_text(node, "ii"))))
			return refuse_schedule(part, loop);
		if (!add_attributed_loops(reader, by_id, node, depth + 1))
			return false;
	}
	return true;
}

bool report_read_loop_attributes(const struct report_part *part)
{
	const struct json *ids = json_member(part->objects.items[0], "nodes");
	struct map by_id = { 0 };

	if (part->compiled->kernels.count)
		return refuse(part->log, PROBLEM_SEVERAL_REPORTS, at_file(part->file),
			      "and the loops.json beside it are of two reports");
	if (!ids)
		return report_lacks(part, "its list of kernels");
	vec_each(line, &part->objects)
		*map_slot(part->scratch, &by_id, span_of(json_member_text(*line, "id"))) =
			(void *)*line;
	for (size_t i = 0; i < json_count(ids); i++) {
		const struct json *node = take_line(part, &by_id, json_item(ids, i));

		if (!node)
			return report_lacks(part, "a line that another refers to");

		const struct span name = span_of(json_member_text(node, "name"));
		const struct kernel_reader reader = {
			part, compiled_add_kernel(part->pool, part->compiled, name)
		};

		if (!add_attributed_loops(&reader, &by_id, node, 1))
			return false;
	}
	return true;
}

/* ---- summary.ndjson, which alone tells which of those kernels are NDRange ones ---- */

static bool is_nd_range_kernel(const struct report_part *part, const char *name)
{
	size_t count = 0, nd_range_count = 0;

	vec_each(line, &part->objects)
		if (same_text(json_member_text(*line, "parent"), "performanceSummary") &&
		    same_text(json_member_text(*line, "name"), name)) {
			count++;
			nd_range_count += span_starts(data_of(*line, 0), "NDRange");
		}
	return count && nd_range_count == count;
}

bool report_read_summary_lines(const struct report_part *part)
{
	vec_each(kernel, &part->compiled->kernels) {
		if (!is_nd_range_kernel(part, (*kernel)->name))
			continue;
		vec_each(loop, &(*kernel)->loops) {
			loop->pipelining = PIPELINING_UNKNOWN;
			loop->ii = 0;
		}
	}
	return report_read_summary(part);
}
