/*
 * TOP_cosim.rpt: a table with a row for each language, of which most have not been simulated.
 *
 *   |   Verilog|      Pass|    456|    456|    457| ...      latency min, avg and max come first
 */
#include "base/bounds.h"
#include "io/lines.h"
#include "readers/vitis/side/side_files.h"

static struct span next_cell(struct span *row)
{
	return span_trim(span_cut(row, '|'));
}

static bool is_language(struct span cell)
{
	return span_is(cell, "Verilog") || span_is(cell, "VHDL") || span_is(cell, "SystemC");
}

/* The row from its status on. A failure in either language counts. */
static bool read_result(const struct line_reader *lines, struct span row, struct cosim *cosim)
{
	struct log *log = lines->input->log;
	const struct span status = next_cell(&row);

	if (span_is(status, "Fail"))
		*cosim = (struct cosim){ .outcome = SIMULATION_FAILED };
	else if (!span_is(status, "Pass") && !span_is(status, "NA"))
		return refuse(log, PROBLEM_MALFORMED, lines_place(lines),
			      "the status '%.*s' is neither Pass nor Fail", SPAN_QUOTE(status));
	if (!span_is(status, "Pass") || cosim->outcome == SIMULATION_FAILED)
		return true;
	cosim->outcome = SIMULATION_PASSED;
	next_cell(&row);
	next_cell(&row);

	const struct span longest = next_cell(&row);
	uint64_t cycles;

	if (span_to_u64(longest, &cycles))
		cosim->max_cycles = (struct maybe){ true, MAX(cycles, cosim->max_cycles.value) };
	else if (!span_is(longest, "NA") && !span_is(longest, "x"))
		return refuse(log, PROBLEM_MALFORMED, lines_place(lines),
			      "the latency '%.*s' is no number", SPAN_QUOTE(longest));
	return true;
}

bool cosim_read(struct pool *pool, struct input *input, struct cosim *cosim)
{
	struct line_reader *lines = lines_open_whole(pool, input, MAX_SUMMARY_BYTES);
	bool has_rows = false, has_ended = false;

	*cosim = (struct cosim){ .outcome = SIMULATION_NONE };
	if (!lines)
		return false;
	while (lines_next(lines)) {
		struct span row = span_trim(lines->text);

		if (!row.size)
			continue;
		if (has_ended && span_starts(row, "Report time"))
			return refuse(input->log, PROBLEM_JOINED_FILES, lines_place(lines),
				      "a second report starts here");
		if (span_starts(row, "+-")) {
			has_ended = has_rows;
		} else if (span_skip(&row, "|") && is_language(next_cell(&row))) {
			has_rows = true;
			has_ended = false;
			if (lines->is_whole && !read_result(lines, row, cosim))
				return false;
		} else if (has_rows && !has_ended && lines->is_whole) {
			return refuse(input->log, PROBLEM_MALFORMED, lines_place(lines),
				      "this is no row of the table of results");
		}
	}
	return !lines->failed &&
	       (has_ended || refuse(input->log, PROBLEM_CUT_FILE, at_file(input->name),
				    "ends before its table of results does"));
}
