#include "readers/xrt/vtf.h"

#include <math.h>

#include "base/bounds.h"
#include "base/csv.h"
#include "mark/format.h"

enum {
	CELL_ID,
	CELL_START_ID,
	CELL_TIME,
	CELL_ROW,
	CELL_TYPE,
	CELL_DETAIL,
	CELL_TOOLTIP
};

struct ending {
	uint64_t start_id, row, time;
	struct place place;
};

struct vtf_reader {
	struct pool *pool;
	struct vtf *vtf;
	VEC(struct ending) endings;

	struct input *input;
	char separator;
	bool resaved;       /* by a spreadsheet, which pads and quotes */
	struct map strings; /* of this file, by id */
	span_vec cells;
	uint64_t line;
};

static bool is_section(const struct vtf_reader *reader, struct span line, const char *name)
{
	const struct span first = csv_cut(&line, reader->separator);

	return span_is(first, name) && !csv_unpad(line, reader->separator).size;
}

/* A label may hold a line that reads "EVENTS", but no event does: the last such line is the real
 * one. */
static const char *find_events(const struct vtf_reader *reader, struct span text)
{
	const char *found = NULL;

	for (struct span line; span_next_line(&text, &line);)
		if (line.size && !is_digit(line.at[0]) && is_section(reader, line, "EVENTS"))
			found = line.at;
	return found;
}

static void append_text(struct vtf_reader *reader, struct text *string, struct span text)
{
	if (!reader->resaved) {
		text_append(string, text);
		return;
	}
	text = csv_unpad(text, reader->separator);
	for (const char *comma = ""; text.size; comma = ",") {
		/* A space after a comma is the label's own. */
		const bool spaced = *comma && (span_starts(text, " ") || span_starts(text, "\" "));

		text_printf(string, "%s%s", comma, spaced ? " " : "");
		text_append(string, csv_cut(&text, reader->separator));
	}
}

/* Text is written raw, so a line that does not start with a new id goes on from the one before. */
static void read_mapping(struct vtf_reader *reader, struct span text)
{
	struct text *string = NULL;
	size_t blank_lines = 0;
	bool in_mapping = false;

	for (struct span line; span_next_line(&text, &line); reader->line++) {
		struct span rest = line;
		uint64_t id;

		if (!in_mapping) {
			in_mapping = is_section(reader, line, "MAPPING");
		} else if (!csv_unpad(line, reader->separator).size) {
			blank_lines++;
		} else if (span_to_u64(csv_cut(&rest, reader->separator), &id) &&
			   !map_get(&reader->strings, KEY_OF(id)) &&
			   (reader->resaved || memchr(line.at, reader->separator, line.size))) {
			*map_slot(reader->pool, &reader->strings, KEY_OF(id)) = string =
				pool_make(reader->pool, struct text);
			string->pool = reader->pool;
			append_text(reader, string, rest);
			blank_lines = 0;
		} else if (string) {
			for (blank_lines++; blank_lines; blank_lines--)
				text_append(string, span_of("\n"));
			append_text(reader, string, line);
		}
	}
}

/* Milliseconds with six decimals are whole nanoseconds, which a double would not keep for long. */
static bool parse_time(struct span text, uint64_t *ns)
{
	const struct span original = text;
	const struct span whole = span_cut(&text, memchr(text.at, ',', text.size) ? ',' : '.');
	uint64_t ms, fraction = 0;
	double real;

	if (span_to_u64(whole, &ms) && text.size <= 6 &&
	    (!text.size || span_to_u64(text, &fraction))) {
		for (size_t decimals = text.size; decimals < 6; decimals++)
			fraction *= 10;
		return !__builtin_mul_overflow(ms, 1000000, ns) &&
		       !__builtin_add_overflow(*ns, fraction, ns);
	}
	/* A spreadsheet writes 0.000092 as 9.2E-05, with nothing lost. */
	if (!span_to_real(original, &real) || real < 0 || real >= 1)
		return false;
	*ns = (uint64_t)llround(real * 1e6);
	return true;
}

static enum vtf_type type_named(struct span name)
{
	static const char *const names[VTF_OTHER] = {
		[VTF_RANGE] = "USER_RANGE",      [VTF_MARKER] = "USER_MARKER",
		[VTF_KERNEL] = "KERNEL_ENQUEUE", [VTF_READ] = "READ_BUFFER",
		[VTF_WRITE] = "WRITE_BUFFER",    [VTF_COPY] = "COPY_BUFFER",
		[VTF_API_CALL] = "API_CALL",
	};
	enum vtf_type type = 0;

	while (type < VTF_OTHER && !span_is(name, names[type]))
		type++;
	return type;
}

static bool read_string(const struct vtf_reader *reader, size_t cell, const char **string)
{
	uint64_t id = 0;

	if (cell < reader->cells.count && !span_to_u64(reader->cells.items[cell], &id))
		return false;

	const struct text *text = map_get(&reader->strings, KEY_OF(id));

	*string = text ? text_string(text) : "";
	return text || !id;
}

static bool add_start(struct vtf_reader *reader, struct vtf_event event)
{
	const bool is_transfer =
		event.type == VTF_READ || event.type == VTF_WRITE || event.type == VTF_COPY;

	event.bytes.known =
		is_transfer && event.type != VTF_COPY && reader->cells.count > CELL_DETAIL;
	if (event.bytes.known && !span_to_u64(reader->cells.items[CELL_DETAIL], &event.bytes.value))
		return refuse(reader->input->log, PROBLEM_MALFORMED, event.place,
			      "the size '%.*s' is not a whole number of bytes",
			      SPAN_QUOTE(reader->cells.items[CELL_DETAIL]));
	if ((!is_transfer && !read_string(reader, CELL_DETAIL, &event.name)) ||
	    (event.type == VTF_RANGE && !read_string(reader, CELL_TOOLTIP, &event.tooltip)))
		return refuse(reader->input->log, PROBLEM_MALFORMED, event.place,
			      "the event names a string that the MAPPING section does not have");
	*vec_push(reader->pool, &reader->vtf->events) = event;
	return true;
}

static bool read_event(struct vtf_reader *reader)
{
	const struct span *cells = reader->cells.items;
	struct vtf_event event = { .place = at_line(reader->input->name, reader->line) };
	uint64_t start_id;

	if (reader->cells.count > CELL_TIME && span_find(cells[CELL_TIME], "E+"))
		return refuse(
			reader->input->log, PROBLEM_LOSSY_NUMBER, event.place,
			"the time '%.*s' was rounded to scientific notation, as a spreadsheet does",
			SPAN_QUOTE(cells[CELL_TIME]));
	if (reader->cells.count <= CELL_TYPE || !span_to_u64(cells[CELL_ID], &event.id) ||
	    !span_to_u64(cells[CELL_START_ID], &start_id) ||
	    !parse_time(cells[CELL_TIME], &event.start) ||
	    !span_to_u64(cells[CELL_ROW], &event.row) ||
	    __builtin_add_overflow(event.start, reader->vtf->origin.value, &event.start))
		return refuse(reader->input->log, PROBLEM_MALFORMED, event.place,
			      "the line is not an event: id, start id, milliseconds, row and type");
	event.type = type_named(cells[CELL_TYPE]);
	if (event.type == VTF_OTHER)
		return true;
	/* The end of a range that never started has start id 0 too, so only its length tells. */
	if (event.type == VTF_RANGE ? reader->cells.count > CELL_DETAIL
				    : !start_id || event.type == VTF_MARKER)
		return add_start(reader, event);
	*vec_push(reader->pool, &reader->endings) =
		(struct ending){ start_id, event.row, event.start, event.place };
	return true;
}

static bool read_events(struct vtf_reader *reader, struct span text)
{
	struct span line;

	span_next_line(&text, &line);
	for (reader->line++; span_next_line(&text, &line); reader->line++) {
		if (is_section(reader, line, "DEPENDENCIES"))
			return true;
		if (span_end(line) == text.at)
			break;
		csv_split(reader->pool, line, reader->separator, &reader->cells);
		if (reader->cells.count && !read_event(reader))
			return false;
	}
	reader->vtf->cut = true;
	log_warning(reader->input->log, PROBLEM_CUT_FILE,
		    at_line(reader->input->name, reader->line),
		    "the file is cut off before its DEPENDENCIES section, so events are missing");
	return true;
}

static bool read_origin(struct vtf_reader *reader, struct span text)
{
	const struct span origin = vtf_header(text, PROFMARK_ORIGIN_KEY);

	if (!origin.size || !span_is(vtf_header(text, PROFMARK_CLOCK_KEY), PROFMARK_CLOCK))
		return true;
	reader->vtf->origin.known = span_to_u64(origin, &reader->vtf->origin.value);
	return reader->vtf->origin.known ||
	       refuse(reader->input->log, PROBLEM_LOSSY_NUMBER, at_file(reader->input->name),
		      "the clock origin, '%.*s', is no whole number of nanoseconds",
		      SPAN_QUOTE(origin));
}

static bool read_file(struct vtf_reader *reader, struct input *input)
{
	struct span text;

	if (!input_read_all(input, MAX_TEXT_BYTES, &text))
		return false;
	text = span_without_bom(text);

	const char *version = span_find(text, "VTF File Version");
	struct span after_key = span_between(version + strlen("VTF File Version"), span_end(text));

	span_skip(&after_key, "\"");
	reader->input = input;
	reader->separator = ',';
	if (span_starts(after_key, "\t") || span_starts(after_key, ";"))
		reader->separator = after_key.at[0];
	reader->resaved = span_starts(after_key, ", ") ||
			  (!span_find(span_between(text.at, version), "HEADER\n") &&
			   !span_find(span_between(text.at, version), "HEADER\r"));
	reader->strings = (struct map){ 0 };
	reader->line = 1;

	const char *events = find_events(reader, text);

	if (!events)
		return refuse(input->log, PROBLEM_CUT_FILE, at_file(input->name),
			      "the file is cut off before its EVENTS section");
	read_mapping(reader, span_between(text.at, events));
	return read_origin(reader, text) &&
	       read_events(reader, span_between(events, span_end(text)));
}

static int compare_events(const void *left, const void *right)
{
	const struct vtf_event *a = left, *b = right;

	return a->start != b->start ? ORDER(a->start, b->start) : ORDER(a->id, b->id);
}

/* In older native traces a call and its transfer share an id, and differ only in their row. */
static void pair_endings(struct vtf_reader *reader, bool by_row)
{
	struct vtf *vtf = reader->vtf;
	struct map starts = { 0 };

	vec_sort(&vtf->events, compare_events);
	vec_each(event, &vtf->events) {
		const uint64_t key[] = { event->id, by_row ? event->row : 0 };

		if (event->type != VTF_MARKER)
			*map_slot(reader->pool, &starts, KEY_OF(key)) = event;
	}
	vec_each(ending, &reader->endings) {
		const uint64_t key[] = { ending->start_id, by_row ? ending->row : 0 };
		struct vtf_event *event = ending->start_id ? map_get(&starts, KEY_OF(key)) : NULL;

		if (event && !event->finished && ending->time >= event->start) {
			event->end = ending->time;
			event->finished = true;
		} else if (!vtf->stray_ends++) {
			vtf->first_stray_end = ending->place;
		}
	}
}

bool vtf_read(struct pool *pool, const struct run *run, const struct format *format,
	      struct vtf *vtf)
{
	struct vtf_reader reader = { .pool = pool, .vtf = vtf };

	*vtf = (struct vtf){ 0 };
	vec_each(file, &run->files) {
		if ((*file)->format != format)
			continue;
		if (!vtf->first_file)
			vtf->first_file = (*file)->input;
		if (!read_file(&reader, (*file)->input))
			return false;
	}
	pair_endings(&reader, format == &xrt_native_trace_format);
	return true;
}

void vtf_warn_of_stray_ends(struct log *log, const struct vtf *vtf)
{
	if (vtf->stray_ends)
		log_warning(log, PROBLEM_UNMATCHED_RANGE, vtf->first_stray_end,
			    "%zu %s no start, and %s left out", vtf->stray_ends,
			    plural(vtf->stray_ends, "end has", "ends have"),
			    plural(vtf->stray_ends, "is", "are"));
}
