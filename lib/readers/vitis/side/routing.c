/* What Vivado made of an exported design: HLS's own XML about it, and Vivado's timing summary. */
#include <math.h>

#include "base/bounds.h"
#include "base/xml_tree.h"
#include "io/lines.h"
#include "readers/vitis/side/side_files.h"

static double number_in(struct span text)
{
	double number;

	return span_to_real(text, &number) ? number : NAN;
}

/* ---- TOP_export.xml, or later export_impl.xml ---- */

static void read_area(struct pool *pool, const struct xml_node *root, struct routing *routing)
{
	static const struct {
		const char *tag, *resource;
	} resources[] = { { "LUT", "lut" },
			  { "FF", "ff" },
			  { "BRAM", "ram" },
			  { "URAM", "uram" },
			  { "DSP", "dsp" } };
	const struct xml_node *used = xml_find(root, "AreaReport/Resources");
	const struct xml_node *available = xml_find(root, "AreaReport/AvailableResources");

	array_each(resource, resources)
		*vec_push(pool, &routing->area) = (struct area){
			.resource = resource->resource,
			.basis = BASIS_FITTED,
			.used = number_in(xml_text_at(used, resource->tag)),
			.available = number_in(xml_text_at(available, resource->tag)),
		};
}

/* Old releases write the same file after logic synthesis alone. Only placing fills slices. */
static bool is_of_routed_design(const struct xml_node *root)
{
	const struct span step = xml_text_at(root, "RunData/RUN_TYPE");

	if (step.size)
		return span_is(step, "impl");
	return number_in(xml_text_at(root, "AreaReport/Resources/SLICE")) > 0 ||
	       number_in(xml_text_at(root, "AreaReport/Resources/CLB")) > 0;
}

/* Newer releases say what the file is of, in attributes, which a tree does not have. */
static void read_origin(struct pool *pool, struct xml *xml, struct routing *routing)
{
	while (xml_next(xml)) {
		if (xml_is(xml, "RtlModule") && xml_number(xml, "IS_TOP"))
			routing->top = span_of(xml_attribute(pool, xml, "MODULENAME"));
		if (!xml_is(xml, "item"))
			continue;

		const char *name = xml_attribute(pool, xml, "NAME");
		const struct span value = span_of(xml_attribute(pool, xml, "VALUE"));

		if (same_text(name, "Date"))
			routing->date = heading_date(value);
		else if (same_text(name, "Target device"))
			routing->device = value;
	}
}

bool routing_read_export(struct pool *pool, struct input *input, struct routing *routing)
{
	static const char what[] = "the export report";
	struct span text;

	if (!input_read_all(input, MAX_XML_BYTES, &text))
		return false;

	const struct xml_node *root = xml_tree_read(pool, input->log, text, input->name, what);
	const struct span achieved = xml_text_at(root, "TimingReport/AchievedClockPeriod");

	if (!root)
		return false;
	*routing = (struct routing){
		.is_routed = is_of_routed_design(root),
		.date = NAN,
		.target_ns = number_in(xml_text_at(root, "TimingReport/TargetClockPeriod")),
		.achieved_ns = number_in(achieved),
	};
	/* NA: the design has no clocked path. */
	if (!(routing->achieved_ns > 0) && !span_is(achieved, "NA"))
		return refuse(input->log, PROBLEM_MALFORMED, at_file(input->name),
			      "gives no achieved clock period");
	read_area(pool, root, routing);
	read_origin(pool, xml_open(pool, text, input->name, what), routing);
	return true;
}

/* ---- The timing summary ---- */

static struct span next_word(struct span *rest)
{
	*rest = span_trim(*rest);
	return span_cut(rest, ' ');
}

/* Moves to the next line that starts so, after any blanks. */
static bool find_line(struct line_reader *lines, const char *start)
{
	while (lines_next(lines))
		if (span_starts(span_trim(lines->text), start))
			return true;
	return false;
}

/* Moves to the next line that is neither blank nor dashes, and that is known to be whole. */
static bool find_row(struct line_reader *lines)
{
	while (lines_next(lines))
		if (span_trim(lines->text).size && !span_starts(span_trim(lines->text), "--"))
			return lines->is_whole;
	return false;
}

static bool refuse_cut(const struct line_reader *lines)
{
	return !lines->failed &&
	       refuse(lines->input->log, PROBLEM_CUT_FILE, at_file(lines->input->name),
		      "ends before its summaries of timing and clocks do");
}

/* Each check has four figures, of which the first is its worst slack: NAN if it has no paths. */
static bool read_slack(const struct line_reader *lines, struct span *row, double *slack_ns)
{
	const struct span slack = next_word(row);

	*slack_ns = number_in(slack);
	next_word(row);
	next_word(row);
	if (next_word(row).size &&
	    (!isnan(*slack_ns) || span_is(slack, "NA") || span_is(slack, "inf")))
		return true;
	return refuse(lines->input->log, PROBLEM_MALFORMED, lines_place(lines),
		      "this is not the twelve figures of the design's timing");
}

/* Rows are "ap_clk  {0.000 5.000}  10.000  100.000". Any other clock is an interface's. */
static bool read_clock(struct line_reader *lines, double *period_ns)
{
	if (!find_line(lines, "| Clock Summary"))
		return false;
	while (find_row(lines)) {
		struct span row = lines->text;
		const struct span name = next_word(&row);

		if (span_is(name, "|") && !span_starts(row, "--"))
			return true;
		span_cut(&row, '}');
		if (row.size && (isnan(*period_ns) || span_is(name, "ap_clk")))
			*period_ns = number_in(next_word(&row));
	}
	return false;
}

bool routing_read_summary(struct pool *pool, struct input *input, struct routing *routing)
{
	struct line_reader *lines = lines_open_whole(pool, input, MAX_TEXT_BYTES);
	double setup_ns, hold_ns, pulse_width_ns;

	if (!lines)
		return false;
	*routing = (struct routing){
		.is_routed = !span_is(heading_value(input->head, "Design State"), "Synthesized"),
		.device = heading_value(input->head, "Device"),
		.date = heading_date(heading_value(input->head, "Date")),
		.target_ns = NAN,
	};
	if (!find_line(lines, "| Design Timing Summary") || !find_line(lines, "WNS(ns)") ||
	    !find_row(lines))
		return refuse_cut(lines);

	struct span row = lines->text;

	if (!read_slack(lines, &row, &setup_ns) || !read_slack(lines, &row, &hold_ns) ||
	    !read_slack(lines, &row, &pulse_width_ns))
		return false;
	if (!read_clock(lines, &routing->target_ns))
		return refuse_cut(lines);
	routing->achieved_ns = routing->target_ns - setup_ns;
	if (hold_ns < 0 || pulse_width_ns < 0)
		routing->failed_check = hold_ns < 0 ? "hold time" : "pulse width";
	return isnan(setup_ns) || routing->achieved_ns > 0 ||
	       refuse(input->log, PROBLEM_MALFORMED, at_file(input->name),
		      "gives no clock period that goes with its slack");
}
