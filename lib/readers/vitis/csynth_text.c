/*
 * A synthesis report as text. NAME_csynth.rpt has a table each for one module's clock, latency,
 * instances, loops and area. csynth.rpt has one table for the whole tree of modules and loops.
 */
#include "base/bounds.h"
#include "base/text.h"
#include "readers/vitis/modules.h"
#include "readers/vitis/side/side_files.h"
#include "readers/vitis/text_table.h"

#define KERNEL_TITLE "== Synthesis Summary Report of '"
#define MODULE_TITLE " HLS Report for '"

/* The body of a module or a loop, which the rows that are indented below it lie in. */
struct level {
	struct module *module;
	struct body *body;
};

/* A row of csynth.rpt, as far as it tells of the clock. */
struct timed_row {
	struct module *module; /* its own, or that of its loop */
	double period_ns;      /* its time over its cycles; NAN if it has none */
	double error;          /* of that, as a fraction */
};

struct parser {
	struct pool *pool, *scratch;
	struct synthesis_file *file;
	struct text_table table;    /* in hand */
	const struct text_row *row; /* likewise */
	VEC(struct level) levels;   /* above that row, outermost first */
	VEC(struct timed_row) timed_rows;
	double loop_slack_ns; /* NAN until there is a loop */
};

static struct span cell(const struct parser *parser, const char *heading)
{
	return text_cell(&parser->table, parser->row, heading);
}

static double number_in(const struct parser *parser, const char *heading)
{
	double number;

	return span_to_real(cell(parser, heading), &number) ? number : NAN;
}

static bool refuse_row(const struct parser *parser, const char *cause)
{
	const struct input *input = parser->file->source->input;

	return refuse(input->log, PROBLEM_MALFORMED, at_line(input->name, parser->row->line), "%s",
		      cause);
}

/* Leaves this many levels above the row. */
static bool go_to_depth(struct parser *parser, size_t depth)
{
	if (depth > parser->levels.count)
		return refuse_row(parser, "has a row that is indented below nothing");
	if (depth > MAX_HLS_DEPTH)
		return refuse_excess(parser->file, MAX_HLS_DEPTH, "levels of modules and loops");
	parser->levels.count = depth;
	return true;
}

/* The XML has "Loop 1" as Loop1. */
static const char *label_from(struct pool *pool, struct span name)
{
	struct text label = { .pool = pool };

	while (name.size)
		text_append(&label, span_cut(&name, ' '));
	return text_string(&label);
}

/* With the figures that both layouts head alike. NULL, with an error, if it cannot be read. */
static struct module_loop *add_loop(struct parser *parser, struct span name, struct span ii)
{
	const struct level above = *vec_last(&parser->levels);
	struct module_loop *loop = pool_make(parser->pool, struct module_loop);

	*loop = (struct module_loop){
		.label = label_from(parser->pool, name),
		.body = { kind_from(cell(parser, "Pipelined")),
			  upper_end(cell(parser, "IterationLatency")) },
		.trips = upper_end(cell(parser, "TripCount")),
	};
	*vec_push(parser->pool, &above.body->loops) = loop;
	*vec_push(parser->scratch, &parser->levels) = (struct level){ above.module, &loop->body };
	return loop->body.kind != STAGE_PIPELINE || read_ii(parser->file, ii, loop) ? loop : NULL;
}

/* In the order in which the XML's are listed. */
static const char *const resource_headings[] = { "LUT",  "FF",  "BRAM_18K", "BRAM",
						 "URAM", "DSP", "DSP48E" };

/* A cell is "N", "N (P%)", or "-" for none. */
static void read_used_area(const struct parser *parser)
{
	array_each(heading, resource_headings) {
		struct span share = cell(parser, *heading);
		const struct span amount = span_trim(span_cut(&share, '('));
		struct area area = { .resource = resource_named(span_of(*heading)),
				     .available = NAN };

		if (!span_is(amount, "-") && !span_to_real(amount, &area.used))
			continue;
		if (!span_to_real(span_cut(&share, '%'), &area.stated_pct))
			area.stated_pct = 0;
		*vec_push(parser->pool, &parser->file->area) = area;
	}
}

/* ---- NAME_csynth.rpt ---- */

/* Before 2019.2 there is no latency but that in cycles. */
static struct maybe latency_in(const struct parser *parser, const char *end)
{
	SCRATCH_POOL(scratch, parser->scratch);
	const char *heading = pool_printf(scratch, "Latency(cycles)%s", end);

	if (!text_table_has(&parser->table, heading))
		heading = pool_printf(scratch, "Latency%s", end);
	return upper_end(cell(parser, heading));
}

static void read_figures(const struct parser *parser, struct module *module)
{
	module->body.kind = kind_from(cell(parser, "PipelineType"));
	module->body.cycles = latency_in(parser, "max");
	module->min_cycles = latency_in(parser, "min");
	module->interval_cycles = upper_end(cell(parser, "Intervalmax"));
}

static bool read_clock_row(struct parser *parser)
{
	struct synthesis_file *file = parser->file;

	if (parser->row == parser->table.rows.items || span_is(cell(parser, "Clock"), "ap_clk")) {
		file->target_ns = period_from(cell(parser, "Target"));
		file->top->estimated_ns = file->estimated_ns =
			period_from(cell(parser, "Estimated"));
	}
	return true;
}

static bool read_latency_row(struct parser *parser)
{
	read_figures(parser, parser->file->top);
	return true;
}

static bool read_instance_row(struct parser *parser)
{
	struct module *outline = module_new(parser->pool, cell(parser, "Module"));

	outline->is_outline = true;
	read_figures(parser, outline);
	*vec_push(parser->pool, &parser->file->top->instances) =
		(struct call){ span_copy(parser->pool, cell(parser, "Instance")), outline->name,
			       outline };
	return true;
}

/* The mark before a loop's name is "-", and within that "+", "++" and so on. */
static bool read_loop_row(struct parser *parser)
{
	struct span name = cell(parser, "LoopName");
	const struct span mark = span_cut(&name, ' ');

	if (!go_to_depth(parser, span_starts(mark, "+") ? mark.size + 1 : 1))
		return false;

	struct module_loop *loop =
		add_loop(parser, name, cell(parser, "InitiationIntervalachieved"));

	if (!loop)
		return false;
	loop->cycles = latency_in(parser, "max");
	loop->target_ii = upper_end(cell(parser, "InitiationIntervaltarget")).value;
	return true;
}

static bool read_area_row(struct parser *parser)
{
	if (span_is(cell(parser, "Name"), "Total") && !parser->file->area.count)
		read_used_area(parser);
	if (!span_is(cell(parser, "Name"), "Available"))
		return true;
	array_each(heading, resource_headings)
		vec_each(area, &parser->file->area)
			if (text_table_has(&parser->table, *heading) &&
			    same_text(area->resource, resource_named(span_of(*heading))))
				area->available = number_in(parser, *heading);
	return true;
}

/* ---- csynth.rpt ---- */

/* 2020.2 lists instances in place of modules. */
static bool is_first_layout(const struct synthesis_file *file)
{
	return span_starts(span_of(file->release), "2020.");
}

static void add_module(struct parser *parser, struct span name)
{
	struct pool *pool = parser->pool;
	struct synthesis_file *file = parser->file;
	const bool is_dataflow = span_drop(&name, "*");
	const bool is_instance = is_first_layout(file) || span_starts(name, "grp_");
	struct module *module = file->top;

	if (parser->levels.count) {
		const struct level above = *vec_last(&parser->levels);

		module = module_new(pool, is_instance ? module_name_in(name) : name);

		const struct call call = { span_copy(pool, name), module->name };

		*vec_push(pool, &file->modules) = module;
		*vec_push(pool, &above.module->instances) = call;
		*vec_push(pool, &above.body->calls) = call;
	} else {
		read_used_area(parser);
	}
	module->body.kind = is_dataflow ? STAGE_DATAFLOW : kind_from(cell(parser, "Pipelined"));
	module->body.cycles = upper_end(cell(parser, "Latency(cycles)"));
	module->interval_cycles = upper_end(cell(parser, "Interval"));
	module->slack_ns = number_in(parser, "Slack");
	module->lists_instances = module->places_calls = true;
	*vec_push(parser->scratch, &parser->levels) = (struct level){ module, &module->body };
}

static bool add_loop_of_tree(struct parser *parser, struct span name)
{
	struct module *module = vec_last(&parser->levels)->module;

	span_drop(&name, "*");

	struct module_loop *loop = add_loop(parser, name, cell(parser, "Interval"));

	if (!loop)
		return false;
	loop->cycles = upper_end(cell(parser, "Latency(cycles)"));
	loop->cause = text_if_given(parser->pool, cell(parser, "ViolationType"));
	/* 2025.2 calls a module pipelined if its loop is. */
	if (module->body.kind == STAGE_PIPELINE)
		module->body.kind = STAGE_SEQUENTIAL;
	parser->loop_slack_ns = number_in(parser, "Slack");
	return true;
}

/* From 1000 on, a time has only four digits, as in 3.490e+05. */
static void add_timed_row(struct parser *parser)
{
	const double ns = number_in(parser, "Latency(ns)");
	const double period_ns = ns / number_in(parser, "Latency(cycles)");
	const double last_digit = ns < 1000 ? 0.001 : pow(10, floor(log10(ns)) - 3);

	if (isfinite(period_ns) && period_ns > 0)
		*vec_push(parser->scratch, &parser->timed_rows) =
			(struct timed_row){ vec_last(&parser->levels)->module, period_ns,
					    last_digit / ns };
}

/* A blank for each level, then "+" before a module or "o" before a loop. */
static bool read_tree_row(struct parser *parser)
{
	const struct span padded = text_cell_padded(&parser->table, parser->row, "Modules&Loops");
	struct span name = span_trim(padded);
	const size_t depth = (size_t)(name.at - padded.at);
	const bool is_first = parser->row == parser->table.rows.items;
	const bool is_module = span_skip(&name, "+ ");

	if (is_first != !depth || !(is_module || (depth && span_skip(&name, "o "))))
		return refuse_row(parser, "has a row that is no module or loop of the kernel");
	if (!go_to_depth(parser, depth))
		return false;
	if (is_module)
		add_module(parser, name);
	else if (!add_loop_of_tree(parser, name))
		return false;
	add_timed_row(parser);
	return true;
}

/* The location is "file:line in function", perhaps with ", variable". */
static bool read_pragma_row(struct parser *parser)
{
	const struct span location = cell(parser, "Location"), type = cell(parser, "Type");
	const char *in = span_find_last(location, " in ");

	if (in && (span_is(type, "pipeline") || span_is(type, "PIPELINE")) &&
	    !text_table_has(&parser->table, "Messages")) {
		struct span rest = span_between(in + strlen(" in "), span_end(location));

		add_ii_pragma(parser->pool, parser->file, span_cut(&rest, ','),
			      cell(parser, "Options"));
	}
	return true;
}

/*
 * csynth.rpt does not state the clock, but it follows from two rules. A loop's slack is the target
 * less the uncertainty, and a module's is that less its estimate. And a row's time is its cycles at
 * the target, or at its module's estimate if that is slower.
 */
static void work_out_clock(const struct parser *parser)
{
	struct synthesis_file *file = parser->file;
	const double budget_ns = fabs(parser->loop_slack_ns), rounding_ns = 0.01;
	const bool is_sign_reversed =
		isnan(budget_ns) ? is_first_layout(file) : parser->loop_slack_ns < 0;
	const struct timed_row *best = NULL;

	vec_each(item, &file->modules) {
		struct module *module = *item;

		if (is_sign_reversed)
			module->slack_ns = -module->slack_ns;
		if (budget_ns > module->slack_ns)
			module->estimated_ns = budget_ns - module->slack_ns;
	}
	vec_each(row, &parser->timed_rows) {
		const bool is_at_target =
			row->module->slack_ns >= 0 ||
			row->period_ns * (1 - row->error) > row->module->estimated_ns + rounding_ns;

		if (is_at_target && (!best || row->error < best->error))
			best = row;
	}
	if (best)
		file->target_ns = fmax(round(100 * best->period_ns) / 100, budget_ns);
	/* An estimate alone passes for the clock, so it must be known to be the slower. */
	if (parser->timed_rows.count)
		file->estimated_ns = file->top->estimated_ns;
}

/* ---- The file ---- */

/* A table is of the first kind whose two headings it has. */
static const struct table_kind {
	const char *heading, *other_heading;
	bool (*read_row)(struct parser *parser);
	enum synthesis_form form;
	bool is_extra;    /* there may be several, and damage to them does no harm */
	const char *name; /* if the report must have it */
} table_kinds[] = {
	{ "Clock", "Target", read_clock_row, MODULE_TEXT, .name = "timing" },
	{ "Instance", "Intervalmax", read_instance_row, MODULE_TEXT },
	{ "PipelineType", "Intervalmax", read_latency_row, MODULE_TEXT, .name = "latency" },
	{ "LoopName", "Pipelined", read_loop_row, MODULE_TEXT },
	{ "Name", "LUT", read_area_row, MODULE_TEXT, .name = "utilization" },
	{ "Modules&Loops", "Pipelined", read_tree_row, KERNEL_TEXT, .name = "modules and loops" },
	{ "Options", "Location", read_pragma_row, KERNEL_TEXT, .is_extra = true },
};

static const struct table_kind *kind_of(const struct text_table *table, enum synthesis_form form)
{
	array_each(kind, table_kinds)
		if (kind->form == form && text_table_has(table, kind->heading) &&
		    text_table_has(table, kind->other_heading))
			return kind;
	return NULL;
}

static bool read_table(struct parser *parser, const struct table_kind *kind)
{
	const struct text_table *table = &parser->table;

	vec_each(row, &table->rows) {
		parser->row = row;
		if (!kind->is_extra && !text_row_is_whole(table, row))
			return refuse_row(parser,
					  "has a row that does not fit its table's headings");
		if (!kind->read_row(parser))
			return false;
	}
	return true;
}

static bool read_tables(struct parser *parser, struct span text)
{
	const struct input *input = parser->file->source->input;
	struct text_cursor cursor = { text };
	bool is_read[COUNT_OF(table_kinds)] = { 0 };

	while (cursor.rest.size) {
		SCRATCH_POOL(scratch, parser->scratch);
		struct text_table *table = &parser->table;

		if (!text_table_next(scratch, &cursor, table))
			break;

		const struct table_kind *kind = kind_of(table, parser->file->form);

		/* A module need not have loops, so nothing else would show that they are lost. */
		if (!kind && parser->file->form == MODULE_TEXT &&
		    (text_table_has(table, "LoopName") || text_table_has(table, "Pipelined")))
			return refuse(input->log, PROBLEM_MALFORMED,
				      at_line(input->name, cursor.line),
				      "has a table of loops whose headings are damaged");
		if (!kind || (is_read[kind - table_kinds] && !kind->is_extra))
			continue;
		if (!kind->is_extra && (!table->is_closed || !table->rows.count))
			return refuse(input->log, PROBLEM_MALFORMED,
				      at_line(input->name, cursor.line),
				      "is cut or damaged: a table stops short");
		is_read[kind - table_kinds] = true;
		if (!read_table(parser, kind))
			return false;
	}
	array_each(kind, table_kinds)
		if (kind->form == parser->file->form && kind->name && !is_read[kind - table_kinds])
			return refuse(input->log, PROBLEM_MALFORMED, at_file(input->name),
				      "is cut or damaged: it has no table of %s", kind->name);
	return true;
}

/* Where the top's name starts, or NULL. */
static const char *after(struct span text, const char *title)
{
	const char *found = span_find(text, title);

	return found ? found + strlen(title) : NULL;
}

struct span top_in_title(struct span text)
{
	const char *start = after(text, KERNEL_TITLE);

	if (!start)
		start = after(text, MODULE_TITLE);

	struct span rest = start ? span_between(start, span_end(text)) : span_of(""), line = rest;

	span_next_line(&rest, &line);
	return span_cut(&line, '\'');
}

/* A build's number follows the release. */
static const char *first_word(struct pool *pool, struct span text)
{
	return text_if_given(pool, span_cut(&text, ' '));
}

bool parse_csynth_text(struct pool *pool, struct span text, struct synthesis_file *file)
{
	SCRATCH_POOL(scratch, pool);
	struct parser parser = { pool, scratch, file, .loop_slack_ns = NAN };
	const struct input *input = file->source->input;
	const struct span top = top_in_title(text);

	if (!top.size)
		return refuse(input->log, PROBLEM_MALFORMED, at_file(input->name),
			      "is no synthesis report: it lacks the title that names its module");
	file->form = span_find(text, KERNEL_TITLE) ? KERNEL_TEXT : MODULE_TEXT;
	if (top_in_title(span_between(span_end(top), span_end(text))).size ||
	    (file->form == KERNEL_TEXT && span_find(text, MODULE_TITLE)))
		return refuse(input->log, PROBLEM_SEVERAL_REPORTS, at_file(input->name),
			      "has several reports in it, one after the other");
	file->top = *vec_push(pool, &file->modules) = module_new(pool, top);
	file->top->lists_instances = true;
	file->tool = span_find(text, "== Vivado HLS") ? "Vivado HLS" : "Vitis HLS";
	file->release = first_word(pool, heading_value(text, "Version"));
	file->solution = first_word(pool, heading_value(text, "Solution"));
	file->part = first_word(pool, heading_value(text, "Target device"));
	*vec_push(scratch, &parser.levels) = (struct level){ file->top, &file->top->body };
	if (!read_tables(&parser, text))
		return false;
	if (file->form == KERNEL_TEXT)
		work_out_clock(&parser);
	else if (!file->area.count || isnan(file->area.items[0].available))
		return refuse(
			input->log, PROBLEM_MALFORMED, at_file(input->name),
			"is cut or damaged: its utilization lacks the row Total or Available");
	return true;
}
