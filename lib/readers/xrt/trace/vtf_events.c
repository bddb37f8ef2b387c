/* The EVENTS section of a VTF file, line by line, and the check that the file is whole. */
#include <math.h>

#include "base/csv.h"
#include "readers/xrt/trace/vtf.h"

enum {
	CELL_ID,
	CELL_START_ID,
	CELL_TIME,
	CELL_ROW,
	CELL_TYPE,
	CELL_FIRST_DETAIL
};

enum {
	DECIMALS_OF_NS = 6,
	NS_PER_MS = 1000000
};

/* Milliseconds with six decimals are whole nanoseconds, which a double would not keep for long. */
static bool parse_ms(struct span text, uint64_t *ns)
{
	const char point = memchr(text.at, ',', text.size) ? ',' : '.';
	struct span decimals = text;
	const struct span whole = span_cut(&decimals, point);
	uint64_t ms, fraction = 0;
	double real;

	if (span_to_u64(whole, &ms) && decimals.size <= DECIMALS_OF_NS &&
	    (!decimals.size || span_to_u64(decimals, &fraction))) {
		for (size_t count = decimals.size; count < DECIMALS_OF_NS; count++)
			fraction *= 10;
		return !__builtin_mul_overflow(ms, NS_PER_MS, ns) &&
		       !__builtin_add_overflow(*ns, fraction, ns);
	}
	/* A spreadsheet writes 0.000092 as 9.2E-05, with nothing lost. */
	if (!span_to_real(text, &real) || real < 0 || real >= 1)
		return false;
	*ns = (uint64_t)llround(real * NS_PER_MS);
	return true;
}

static bool parse_time(const struct vtf *vtf, struct span text, uint64_t *ns)
{
	const bool is_negative = span_skip(&text, "-");
	uint64_t distance;

	if (!parse_ms(text, &distance))
		return false;
	return is_negative ? !__builtin_sub_overflow(vtf->zero_ns, distance, ns)
			   : !__builtin_add_overflow(vtf->zero_ns, distance, ns);
}

static bool parse_event(const struct vtf *vtf, struct vtf_event *event)
{
	const struct span *cells = vtf->cells.items;
	const size_t count = vtf->cells.count;

	event->place = lines_place(vtf->lines);
	if (count > CELL_TIME && span_find(cells[CELL_TIME], "E+"))
		return refuse(
			vtf->input->log, PROBLEM_LOSSY_NUMBER, event->place,
			"the time '%.*s' was rounded to scientific notation, as a spreadsheet does",
			SPAN_QUOTE(cells[CELL_TIME]));
	if (count <= CELL_TYPE || !span_to_u64(cells[CELL_ID], &event->id) ||
	    !span_to_u64(cells[CELL_START_ID], &event->start_id) ||
	    !parse_time(vtf, cells[CELL_TIME], &event->ns) ||
	    !span_to_u64(cells[CELL_ROW], &event->row))
		return refuse(vtf->input->log, PROBLEM_MALFORMED, event->place,
			      "the line is not an event: id, start id, milliseconds, row and type");
	event->type = cells[CELL_TYPE];
	event->details = cells + CELL_FIRST_DETAIL;
	event->detail_count = count - CELL_FIRST_DETAIL;
	return true;
}

/* The ids of two events, or what a cut has left of them. */
static bool is_dependency(struct span line, char separator)
{
	uint64_t id;

	for (line = csv_unpad(line, separator); line.size;)
		if (!span_to_u64(csv_cut(&line, separator), &id))
			return false;
	return true;
}

/* Two files that were joined into one must not pass for the first. */
static bool check_nothing_follows(struct vtf *vtf)
{
	while (lines_next(vtf->lines)) {
		const struct span line = vtf->lines->text;

		if (vtf_is_section(vtf, line, "HEADER"))
			return refuse(vtf->input->log, PROBLEM_JOINED_FILES,
				      lines_place(vtf->lines),
				      "a second trace starts here, in the same file");
		if (!is_dependency(line, vtf->separator) && !csv_is_remark(line, vtf->separator))
			return refuse(vtf->input->log, PROBLEM_JOINED_FILES,
				      lines_place(vtf->lines),
				      "'%.*s' follows the end of the trace", SPAN_QUOTE(line));
	}
	return !vtf->lines->failed;
}

static void warn_of_cut(struct vtf *vtf)
{
	vtf->is_cut = true;
	log_warning(vtf->input->log, PROBLEM_CUT_FILE, lines_place(vtf->lines),
		    "the file is cut off before its DEPENDENCIES section, so events are missing");
}

bool vtf_next(struct vtf *vtf, struct vtf_event *event)
{
	while (vtf->has_line || lines_next(vtf->lines)) {
		const struct span line = vtf->lines->text;

		vtf->has_line = false;
		csv_split(vtf->pool, line, vtf->separator, &vtf->cells);
		if (vtf->cells.count == 1 && span_is(vtf->cells.items[0], "DEPENDENCIES")) {
			vtf->failed = !check_nothing_follows(vtf);
			return false;
		}
		if (vtf->cells.count && vtf->lines->is_whole) {
			vtf->failed = !parse_event(vtf, event);
			return !vtf->failed;
		}
	}
	vtf->failed = vtf->lines->failed;
	if (!vtf->failed && !vtf->is_unfinished)
		warn_of_cut(vtf);
	return false;
}

struct edge vtf_edge(const struct vtf_event *event)
{
	const bool is_end = event->start_id != 0;

	return (struct edge){
		.key = { .id = is_end ? event->start_id : event->id },
		.is_end = is_end,
		.ns = event->ns,
		.place = event->place,
	};
}

const char *vtf_string(const struct vtf *vtf, const struct vtf_event *event, size_t detail)
{
	uint64_t id = 0; /* which stands for no string */

	if (detail < event->detail_count && !span_to_u64(event->details[detail], &id)) {
		log_error(vtf->input->log, PROBLEM_MALFORMED, event->place,
			  "the id of a string must be plain digits, and '%.*s' is not",
			  SPAN_QUOTE(event->details[detail]));
		return NULL;
	}

	const struct text *text = map_get(&vtf->strings, KEY_OF(id));

	if (text)
		return text_string(text);
	if (!id)
		return "";
	log_error(vtf->input->log, PROBLEM_MALFORMED, event->place,
		  "the event names a string that the MAPPING section does not have");
	return NULL;
}
