/*
 * Checking the rows of profile.mon, in file order, and handing them to the recorder.
 *
 * A faulty row is an error, with one exception. A program that is killed leaves its last row
 * unfinished, so a row that ends the file without a newline, and could be the start of a good one,
 * is left out with a warning.
 */
#include <inttypes.h>

#include "base/bounds.h"
#include "readers/intel/intel.h"
#include "readers/intel/mon/bindings.h"
#include "readers/intel/mon/mon.h"

enum {
	MOST_DIFFERENT_TITLES = 100
};

struct mon_reader {
	struct pool *pool;
	struct log *log;
	const struct input *input;
	struct recorder *recorder;
	struct mon_parser parser;
	struct bindings bindings;
	struct map titles;    /* a set: the lines above the first row */
	enum mon_shape shape; /* of the last kernel row, or at first of the file's head */
	uint64_t line_number;
	uint64_t row_count;
	bool may_be_cut; /* the row in hand ends the file, with no newline */
	bool was_cut;
};

struct mon_reader *mon_reader_new(struct pool *pool, struct profile *profile, struct run *run,
				  struct input *input)
{
	struct recorder *recorder =
		recorder_new(pool, profile, run, HOST_CLOCK_MONOTONIC_RAW, input->name);

	if (!recorder)
		return NULL;

	struct mon_reader *reader = pool_make(pool, struct mon_reader);

	*reader = (struct mon_reader){
		.pool = pool,
		.log = &profile->log,
		.input = input,
		.recorder = recorder,
		.parser = { .pool = pool },
		.bindings = bindings_new(pool, profile, input, recorder),
		.shape = mon_peek(pool, input->head).shape,
	};
	return reader;
}

static struct place here(const struct mon_reader *reader)
{
	return at_line(reader->input->name, reader->line_number);
}

/* Always true: whether this is a warning or an error is decided at the end. */
static bool drop_cut_row(struct mon_reader *reader)
{
	reader->was_cut = true;
	return true;
}

/* ---- Rows. In each function, `namesakes` are the bindings that the row's name has so far. ---- */

/*
 * Unknown if the row fits neither shape. For `shared` 1 to 3 it can fit both, and then the build
 * decides, or else the other rows.
 */
static enum mon_shape choose_shape(const struct mon_reader *reader, const struct mon_row *row,
				   struct binding *namesakes)
{
	const bool fits_plain = mon_row_fits_plain(row);
	const bool fits_shared = mon_row_fits_shared(row);

	if (!fits_plain)
		return fits_shared ? MON_SHAPE_SHARED : MON_SHAPE_UNKNOWN;
	if (!fits_shared)
		return MON_SHAPE_PLAIN;

	const bool built_as_plain =
		bindings_have_layout(&reader->bindings, row->name, namesakes, row->field_count - 1);
	const bool built_as_shared =
		bindings_have_layout(&reader->bindings, row->name, namesakes, row->field_count - 2);

	if (built_as_plain && !built_as_shared)
		return MON_SHAPE_PLAIN;
	if (built_as_shared && !built_as_plain)
		return MON_SHAPE_SHARED;
	if (reader->shape != MON_SHAPE_UNKNOWN)
		return reader->shape;
	return MON_SHAPE_PLAIN;
}

/* For a kernel's row that fits neither shape. It is judged by the shape of the other rows. */
static bool drop_or_refuse_misshapen(struct mon_reader *reader, const struct mon_row *row)
{
	const bool starts_with_pass = reader->shape == MON_SHAPE_SHARED && !row->unshared &&
				      row->field_count && is_pass_number(row->fields[0]);
	const size_t count_index = starts_with_pass ? 1 : 0;

	if (row->field_count <= count_index) {
		if (reader->may_be_cut)
			return drop_cut_row(reader);
		return refuse(reader->log, PROBLEM_MALFORMED, here(reader),
			      "the row of %.*s ends before its number of counters",
			      SPAN_QUOTE(row->name));
	}

	const uint64_t declared = row->fields[count_index];
	const size_t present = row->field_count - count_index - 1;

	if (reader->may_be_cut && present < declared)
		return drop_cut_row(reader);
	return refuse(reader->log, PROBLEM_MALFORMED, here(reader),
		      "the row of %.*s declares %" PRIu64 " counters and has %zu",
		      SPAN_QUOTE(row->name), declared, present);
}

/* False if a sum would wrap. */
static bool record_launch(struct recorder *recorder, const struct binding *binding,
			  struct reading *reading)
{
	if (binding->track)
		return recorder_add_launch(recorder, binding->track, reading);

	/* The autorun row is dealt out to its kernels, and each gets a reading of its own. */
	for (size_t i = 0; i < binding->autorun_targets.count; i++)
		*binding->autorun_targets.items[i] = reading->counters[i];
	vec_each(part, &binding->autorun_parts) {
		reading->counters = part->counters;
		if (!recorder_add_launch(recorder, part->track, reading))
			return false;
	}
	return true;
}

static bool add_kernel_row(struct mon_reader *reader, const struct mon_row *row,
			   struct binding *namesakes, struct reading *reading)
{
	const enum mon_shape shape = choose_shape(reader, row, namesakes);

	if (shape == MON_SHAPE_UNKNOWN)
		return drop_or_refuse_misshapen(reader, row);
	/* The start of a row of one shape can pass for a whole row of the other. */
	if (reader->may_be_cut && reader->shape != MON_SHAPE_UNKNOWN && shape != reader->shape)
		return drop_cut_row(reader);

	const bool starts_with_pass = shape == MON_SHAPE_SHARED && !row->unshared;
	size_t first_counter = 1; /* after N */

	reading->pass = PASS_PLAIN;
	if (starts_with_pass) {
		reading->pass = pass_numbered(row->fields[0]);
		first_counter++;
	}
	reading->counters = row->fields + first_counter;

	const size_t counter_count = row->field_count - first_counter;
	const struct binding *binding = binding_with_count(namesakes, counter_count);

	if (!binding)
		binding = bindings_add(&reader->bindings, row, counter_count, here(reader));
	if (!binding)
		return false;
	reader->shape = shape;
	reader->row_count++;
	if (intel_has_failed(reading) && !binding->is_autorun_row)
		recorder_add_failure(reader->recorder, binding->track, row->name, here(reader));
	else if (!record_launch(reader->recorder, binding, reading))
		return recorder_refuse_overflow(reader->recorder, here(reader));
	return true;
}

static bool has_fields_after_end(const struct mon_row *row)
{
	return row->field_count || row->unshared;
}

static bool add_operation_row(struct mon_reader *reader, const struct mon_row *row,
			      const struct binding *namesakes, const struct reading *reading)
{
	const struct span name_without_dot = span_between(row->name.at + 1, span_end(row->name));
	const struct maybe unknown_bytes = { .known = false };

	if (has_fields_after_end(row))
		return refuse(reader->log, PROBLEM_MALFORMED, here(reader),
			      "the row of the operation %.*s has fields after its end time",
			      SPAN_QUOTE(row->name));
	/* An operation's binding only counts its name, and opens the fast path to it. */
	if (!namesakes && !bindings_add(&reader->bindings, row, 0, here(reader)))
		return false;
	reader->row_count++;
	if (intel_has_failed(reading))
		recorder_add_failure(reader->recorder, NULL, name_without_dot, here(reader));
	else if (!recorder_add_operation(reader->recorder, name_without_dot, reading,
					 unknown_bytes))
		return recorder_refuse_overflow(reader->recorder, here(reader));
	return true;
}

static bool add_row(struct mon_reader *reader, const struct mon_row *row, struct binding *namesakes)
{
	struct reading reading = {
		.device = row->device,
		.queue = row->queue,
		.start = row->start,
		.end = row->end,
		.finished = row->end != 0,
	};

	if (reading.finished && row->end < row->start) {
		/* The end may have lost its last digits. */
		if (reader->may_be_cut && !has_fields_after_end(row))
			return drop_cut_row(reader);
		return refuse(reader->log, PROBLEM_MALFORMED, here(reader),
			      "%.*s ends at %" PRIu64 ", before its start at %" PRIu64,
			      SPAN_QUOTE(row->name), row->end, row->start);
	}
	if (mon_row_is_operation(row))
		return add_operation_row(reader, row, namesakes, &reading);
	return add_kernel_row(reader, row, namesakes, &reading);
}

/* ---- Lines ---- */

enum line_end {
	LINE_IS_WHOLE,
	LINE_MAY_BE_CUT
};

/* Titles may stand above the rows, and again where files were joined. Elsewhere, text is damage. */
static bool add_title(struct mon_reader *reader, struct span line)
{
	const struct span title = span_trim(line);
	const bool is_comment = span_starts(title, "#");

	if (is_comment || map_get(&reader->titles, title))
		return true;
	if (reader->row_count || reader->titles.count >= MOST_DIFFERENT_TITLES)
		return refuse(reader->log, PROBLEM_MALFORMED, here(reader),
			      "'%.*s' is not a row of device, queue, name, start, end and counters",
			      SPAN_QUOTE(title));
	map_mark(reader->pool, &reader->titles, title);
	return true;
}

static bool add_next_token(struct mon_reader *reader, struct span line, enum line_end end)
{
	struct mon_parser *parser = &reader->parser;
	struct mon_row row;
	const enum mon_token token = mon_parser_next(parser, &row);

	reader->may_be_cut = end == LINE_MAY_BE_CUT && mon_parser_done(parser);
	if (token == MON_ROW)
		return add_row(reader, &row, bindings_named(&reader->bindings, row.name));
	if (token == MON_TITLE)
		return add_title(reader, line);
	if (token == MON_SHORT && reader->may_be_cut)
		return drop_cut_row(reader);
	return refuse(reader->log, parser->problem, here(reader), "%s", parser->cause);
}

static bool add_line_carefully(struct mon_reader *reader, struct span line, enum line_end end)
{
	/* The scanner splits lines by itself, and leaves this in where files were joined. */
	line = span_without_bom(line);
	mon_parser_start(&reader->parser, line);
	while (!mon_parser_done(&reader->parser))
		if (!add_next_token(reader, line, end))
			return false;
	return true;
}

/* This runs once for each row, so all that it calls here is inlined. */
__attribute__((flatten)) bool mon_reader_add(struct mon_reader *reader, const struct mon_line *line)
{
	struct binding *namesakes = NULL;

	if (line->parsed)
		namesakes = bindings_named(&reader->bindings, line->row.name);
	reader->line_number++;
	/* The scanner does not vet names, so each name's first row takes the careful path. */
	if (!namesakes)
		return add_line_carefully(reader, line->text, LINE_IS_WHOLE);
	return add_row(reader, &line->row, namesakes);
}

static struct span without_trailing_nuls(struct span text)
{
	while (text.size && text.at[text.size - 1] == '\0')
		text.size--;
	return text;
}

bool mon_reader_add_tail(struct mon_reader *reader, struct span tail)
{
	const uint64_t rows_before = reader->row_count;
	/* A crash can leave the last block of a file unwritten, which reads as NUL bytes. */
	const struct span line = without_trailing_nuls(tail);
	const enum line_end end = span_ends(line, "\r") ? LINE_IS_WHOLE : LINE_MAY_BE_CUT;

	reader->line_number++;
	if (!add_line_carefully(reader, line, end))
		return false;
	if (reader->was_cut)
		return true;
	if (line.size < tail.size)
		return drop_cut_row(reader);
	if (reader->row_count > rows_before && reader->may_be_cut)
		log_warning(
			reader->log, PROBLEM_NO_LAST_NEWLINE, here(reader),
			"the last row has no newline, so its last number may have been cut short");
	return true;
}

bool mon_reader_refuse_long_line(struct mon_reader *reader)
{
	reader->line_number++;
	return refuse(reader->log, PROBLEM_TOO_LARGE, here(reader),
		      "the line is longer than the limit of %d MiB", MAX_ROW_BYTES / MIB);
}

bool mon_reader_finish(struct mon_reader *reader)
{
	if (!reader->row_count && reader->was_cut)
		return refuse(reader->log, PROBLEM_CUT_ROW, here(reader),
			      "the only row is cut off");
	if (!reader->row_count)
		return refuse(reader->log, PROBLEM_EMPTY_FILE, at_file(reader->input->name),
			      "is empty of rows");
	if (reader->was_cut)
		log_warning(reader->log, PROBLEM_CUT_ROW, here(reader),
			    "the last row is cut off, and is left out");
	return recorder_finish(reader->recorder);
}
