/*
 * The sections of a VTF file that come before its events.
 *
 * XRT writes strings as they are, so one that holds a newline goes on in the next line, which may
 * even read "EVENTS". The real one is followed by an event or by the next section.
 */
#include "base/bounds.h"
#include "base/csv.h"
#include "readers/xrt/trace/vtf.h"

#define VERSION_KEY "VTF File Version"

enum section {
	IN_HEADER,
	IN_STRUCTURE,
	IN_MAPPING
};

struct opening {
	struct vtf *vtf;
	enum section section;
	bool has_version;
	size_t size;         /* of all lines so far */
	struct text *string; /* the latest, which the next line may continue */
	/* Lines since its end that are part of it only if more text follows: blank, or "EVENTS". */
	struct text pending;
	bool after_events_line;
};

bool vtf_is_section(const struct vtf *vtf, struct span line, const char *name)
{
	const struct span first = csv_cut(&line, vtf->separator);

	return span_is(first, name) && !csv_unpad(line, vtf->separator).size;
}

/* The line of the format's version shows what a spreadsheet has done to the file. */
static void find_dialect(struct vtf *vtf)
{
	static const char key[] = VERSION_KEY;
	const struct span head = vtf->input->head;
	const char *found = span_find(head, key);
	const struct span before = span_between(head.at, found);
	struct span after = span_between(found + strlen(key), span_end(head));

	span_skip(&after, "\"");
	vtf->separator = ',';
	if (span_starts(after, "\t") || span_starts(after, ";"))
		vtf->separator = after.at[0];

	const bool is_padded = !span_find(before, "HEADER\n") && !span_find(before, "HEADER\r");

	vtf->resaved = is_padded || span_starts(after, ", ");
}

/* A spreadsheet has cut the text into cells at its commas, and this joins them again. */
static void append_text(const struct vtf *vtf, struct text *string, struct span text)
{
	SCRATCH_POOL(scratch, vtf->pool);

	if (vtf->resaved)
		text = csv_rejoin(scratch, csv_unpad(text, vtf->separator), vtf->separator,
				  SIZE_MAX);
	text_append(string, text);
}

/* False if the line does not start with a new id. */
static bool start_string(struct opening *opening, struct span line)
{
	struct vtf *vtf = opening->vtf;
	const bool has_second_cell = vtf->resaved || memchr(line.at, vtf->separator, line.size);
	uint64_t id;

	if (!span_to_u64(csv_cut(&line, vtf->separator), &id) || !has_second_cell ||
	    map_get(&vtf->strings, KEY_OF(id)))
		return false;
	opening->string = pool_make(vtf->pool, struct text);
	opening->string->pool = vtf->pool;
	*map_slot(vtf->pool, &vtf->strings, KEY_OF(id)) = opening->string;
	append_text(vtf, opening->string, line);
	return true;
}

static void add_mapping_line(struct opening *opening, struct span line)
{
	if (!start_string(opening, line) && opening->string) {
		text_append(opening->string, text_span(&opening->pending));
		text_append(opening->string, span_of("\n"));
		append_text(opening->vtf, opening->string, line);
	}
	opening->pending.size = 0;
}

static void add_line(struct opening *opening, struct span line)
{
	struct vtf *vtf = opening->vtf;

	if (opening->section == IN_MAPPING) {
		add_mapping_line(opening, line);
	} else if (vtf_is_section(vtf, line, "MAPPING")) {
		opening->section = IN_MAPPING;
		opening->pending.size = 0;
	} else if (vtf_is_section(vtf, line, "STRUCTURE")) {
		opening->section = IN_STRUCTURE;
	} else if (opening->section == IN_STRUCTURE) {
		const struct span copy = { span_copy(vtf->pool, line), line.size };

		*vec_push(vtf->pool, &vtf->structure) = copy;
	}
}

/* Loosely, so that a damaged first event is reported as one. */
static bool can_follow_events_line(const struct vtf *vtf, struct span line)
{
	struct span rest = line;
	const struct span id = csv_cut(&rest, vtf->separator);
	const struct span start_id = csv_cut(&rest, vtf->separator);
	const bool starts_with_numbers =
		id.size && is_digit(id.at[0]) && start_id.size && is_digit(start_id.at[0]);

	return (starts_with_numbers && rest.size) || vtf_is_section(vtf, line, "DEPENDENCIES");
}

/* True once the line in hand is the first after the real "EVENTS". */
static bool take_line(struct opening *opening, struct span line)
{
	const struct vtf *vtf = opening->vtf;

	if (!csv_unpad(line, vtf->separator).size) {
		text_append(&opening->pending, span_of("\n"));
		return false;
	}
	if (opening->after_events_line &&
	    (can_follow_events_line(vtf, line) || !vtf->lines->is_whole))
		return true;
	opening->after_events_line = vtf_is_section(vtf, line, "EVENTS");
	if (opening->after_events_line)
		text_append(&opening->pending, span_of("\nEVENTS"));
	else
		add_line(opening, line);
	return false;
}

/* False, with an error, if the line shows that another file was joined to this one. */
static bool check_line_belongs(struct opening *opening, struct span line)
{
	const struct vtf *vtf = opening->vtf;
	struct span value = line;
	const bool is_version_line =
		span_is(csv_cut(&value, vtf->separator), VERSION_KEY) && value.size;

	if (is_version_line && opening->has_version)
		return refuse(vtf->input->log, PROBLEM_JOINED_FILES, lines_place(vtf->lines),
			      "a second trace starts above this line, in the same file");
	opening->has_version |= is_version_line;
	if (!opening->has_version && csv_is_table_row(line))
		return refuse(vtf->input->log, PROBLEM_JOINED_FILES, lines_place(vtf->lines),
			      "'%.*s' comes before the start of the trace", SPAN_QUOTE(line));
	return true;
}

static bool read_up_to_events(struct vtf *vtf)
{
	struct opening opening = { .vtf = vtf, .pending = { .pool = vtf->pool } };
	const struct input *input = vtf->input;

	while (!vtf->has_line && lines_next(vtf->lines)) {
		opening.size += vtf->lines->text.size + 1;
		if (opening.size > MAX_TRACE_STRINGS_BYTES)
			return refuse(input->log, PROBLEM_TOO_LARGE, lines_place(vtf->lines),
				      "more than the limit of %d MiB comes before the events",
				      MAX_TRACE_STRINGS_BYTES / MIB);
		if (!check_line_belongs(&opening, vtf->lines->text))
			return false;
		vtf->has_line = take_line(&opening, vtf->lines->text);
	}
	if (vtf->lines->failed)
		return false;
	if (!opening.after_events_line)
		return refuse(input->log, PROBLEM_CUT_FILE, at_file(input->name),
			      "the file is cut off before its EVENTS section");
	return true;
}

struct vtf *vtf_open(struct pool *pool, struct input *input)
{
	struct vtf *vtf = pool_make(pool, struct vtf);

	vtf->pool = pool;
	vtf->input = input;
	vtf->lines = lines_open(pool, input);
	find_dialect(vtf);
	return vtf->lines && read_up_to_events(vtf) ? vtf : NULL;
}
