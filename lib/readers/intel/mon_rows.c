#include <inttypes.h>

#include "base/bounds.h"
#include "model/recorder.h"
#include "readers/intel/mon.h"

/* One autorun kernel's share of the row that they all arrive in. */
struct autorun_part {
	struct track *track;
	uint64_t *counters;
};

/* Where the rows of one name and one length go. */
struct binding {
	struct span name;
	size_t count;
	struct track *track;
	VEC(struct autorun_part) autorun_parts;
	VEC(uint64_t *) autorun_targets; /* for each counter of the row, its place in a part */
	struct binding *namesake;        /* the same name with another length */
	struct binding *successor;       /* what came next last time: kernels take turns */
};

struct mon_reader {
	struct pool *pool;
	struct profile *profile;
	struct input *input;
	struct recorder *recorder;
	struct mon_parser parser;
	struct map bindings, titles;
	struct binding *previous;
	size_t binding_count;
	bool has_builds;
	enum mon_shape shape;
	uint64_t line, rows;
	bool may_be_cut; /* the row in hand ends the file, with no newline */
	bool was_cut;
};

struct mon_reader *mon_reader_new(struct pool *pool, struct profile *profile, struct run *run,
				  struct input *input)
{
	struct mon_reader *reader = pool_make(pool, struct mon_reader);

	*reader = (struct mon_reader){
		.pool = pool,
		.profile = profile,
		.input = input,
		.recorder = recorder_new(pool, profile, run, HOST_CLOCK_MONOTONIC_RAW, input->name),
		.parser = { .pool = pool },
		.shape = mon_peek(pool, input->head).shape,
	};
	vec_each(build, &profile->builds)
		reader->has_builds |= (*build)->layouts.count && !(*build)->derived_counters;
	return reader->recorder ? reader : NULL;
}

static struct place here(const struct mon_reader *reader)
{
	return at_line(reader->input->name, reader->line);
}

/* Whether that is a warning or an error is decided at the end. */
static bool drop_cut_row(struct mon_reader *reader)
{
	reader->was_cut = true;
	return true;
}

/* Names are short and come once for each row, so a call to memcmp() would cost more than this. */
static bool same_name(struct span a, struct span b)
{
	const size_t word = sizeof(uint64_t);

	if (a.size != b.size || a.size < word)
		return span_equal(a, b);
	for (size_t i = 0; i + word < a.size; i += word)
		if (memcmp(a.at + i, b.at + i, word) != 0)
			return false;
	return !memcmp(span_end(a) - word, span_end(b) - word, word);
}

static struct binding *first_binding(struct mon_reader *reader, struct span name)
{
	struct binding *previous = reader->previous;
	struct binding *binding = previous ? previous->successor : NULL;

	if (!binding || !same_name(binding->name, name)) {
		binding = map_get(&reader->bindings, name);
		if (previous)
			previous->successor = binding;
	}
	return reader->previous = binding;
}

static void bind_autorun(struct mon_reader *reader, struct binding *binding,
			 const struct build *build)
{
	struct map counters_by_kernel = { 0 };

	vec_each(slot, &build->autorun_slots) {
		const struct layout *layout = slot->layout;
		void **counters =
			map_slot(reader->pool, &counters_by_kernel, span_of(layout->name));

		if (!*counters) {
			*counters = pool_array(reader->pool, uint64_t, layout->counters.count);
			*vec_push(reader->pool, &binding->autorun_parts) =
				(struct autorun_part){ recorder_track(reader->recorder,
								      span_of(layout->name), layout,
								      layout->counters.count),
						       *counters };
		}
		*vec_push(reader->pool, &binding->autorun_targets) =
			(uint64_t *)*counters + slot->index;
	}
}

static bool bind_kernel(struct mon_reader *reader, struct binding *binding)
{
	const char *name = binding->name.at;
	const struct layout_search search =
		mon_find_layout(reader->pool, reader->profile, reader->input, name, binding->count);
	/* A kernel of some other .aocx does no harm if the user has left it out. */
	const bool needs_layout =
		reader->has_builds && (search.misfit || recorder_wants(reader->recorder, name));

	if (search.rival || (!search.build && needs_layout))
		return mon_refuse_layout(reader->profile, &search, here(reader), name,
					 binding->count);
	if (search.build)
		search.build->used = true;
	if (search.build && !search.layout)
		bind_autorun(reader, binding, search.build);
	else
		binding->track = recorder_track(reader->recorder, binding->name, search.layout,
						binding->count);
	return true;
}

static struct binding *new_binding(struct mon_reader *reader, const struct mon_row *row,
				   size_t count)
{
	struct binding *binding = pool_make(reader->pool, struct binding);

	binding->name = (struct span){ span_copy(reader->pool, row->name), row->name.size };
	binding->count = count;
	if (++reader->binding_count > MAX_NAMES || row->name.size > MAX_PATH_BYTES) {
		log_error(&reader->profile->log, PROBLEM_TOO_LARGE, here(reader),
			  "the limit is %d kernels and operations, with names of %d bytes",
			  MAX_NAMES, MAX_PATH_BYTES);
		return NULL;
	}
	if (!mon_row_is_operation(row) && !bind_kernel(reader, binding))
		return NULL;

	void **first = map_slot(reader->pool, &reader->bindings, row->name);

	if (*first) {
		binding->namesake = ((struct binding *)*first)->namesake;
		((struct binding *)*first)->namesake = binding;
	} else {
		*first = binding;
	}
	return binding;
}

static struct binding *binding_of_length(struct binding *binding, size_t count)
{
	while (binding && binding->count != count)
		binding = binding->namesake;
	return binding;
}

static bool has_layout(struct mon_reader *reader, const struct mon_row *row, struct binding *first,
		       size_t count)
{
	SCRATCH_POOL(scratch, reader->pool);

	return reader->has_builds && (binding_of_length(first, count) ||
				      mon_find_layout(scratch, reader->profile, reader->input,
						      span_copy(scratch, row->name), count)
					      .build);
}

/* For `shared` 1 to 3 a row can fit both shapes. Then the build decides, or else the other rows. */
static enum mon_shape choose_shape(struct mon_reader *reader, const struct mon_row *row,
				   struct binding *first)
{
	const bool plain = mon_row_fits(row, MON_SHAPE_PLAIN),
		   shared = mon_row_fits(row, MON_SHAPE_SHARED);

	if (plain != shared)
		return plain ? MON_SHAPE_PLAIN : MON_SHAPE_SHARED;
	if (!plain)
		return MON_SHAPE_UNKNOWN;

	const bool plain_built = has_layout(reader, row, first, row->field_count - 1);

	if (plain_built != has_layout(reader, row, first, row->field_count - 2))
		return plain_built ? MON_SHAPE_PLAIN : MON_SHAPE_SHARED;
	return reader->shape ? reader->shape : MON_SHAPE_PLAIN;
}

static bool reject_length(struct mon_reader *reader, const struct mon_row *row)
{
	const size_t skipped = !row->unshared && reader->shape == MON_SHAPE_SHARED &&
			       row->field_count && row->fields[0] <= 3;

	if (row->field_count <= skipped)
		return reader->may_be_cut
			       ? drop_cut_row(reader)
			       : refuse(&reader->profile->log, PROBLEM_MALFORMED, here(reader),
					"the row of %.*s ends before its number of counters",
					SPAN_QUOTE(row->name));

	const uint64_t declared = row->fields[skipped];
	const size_t present = row->field_count - skipped - 1;

	if (reader->may_be_cut && present < declared)
		return drop_cut_row(reader);
	return refuse(&reader->profile->log, PROBLEM_MALFORMED, here(reader),
		      "the row of %.*s declares %" PRIu64 " counters and has %zu",
		      SPAN_QUOTE(row->name), declared, present);
}

static bool record(struct mon_reader *reader, const struct binding *binding,
		   struct reading *reading)
{
	if (binding->track)
		return recorder_add_launch(reader->recorder, binding->track, reading);
	for (size_t i = 0; i < binding->autorun_targets.count; i++)
		*binding->autorun_targets.items[i] = reading->counters[i];
	vec_each(part, &binding->autorun_parts) {
		reading->counters = part->counters;
		if (!recorder_add_launch(reader->recorder, part->track, reading))
			return false;
	}
	return true;
}

static bool add_kernel_row(struct mon_reader *reader, const struct mon_row *row,
			   struct binding *first, struct reading *reading)
{
	const enum mon_shape shape = choose_shape(reader, row, first);

	if (!shape)
		return reject_length(reader, row);
	/* The start of a row of one shape can pass for a whole row of the other. */
	if (reader->may_be_cut && reader->shape && shape != reader->shape)
		return drop_cut_row(reader);

	const bool has_pass = shape == MON_SHAPE_SHARED && !row->unshared;
	const size_t count = row->field_count - 1 - has_pass;
	struct binding *binding = binding_of_length(first, count);

	if (!binding && !(binding = new_binding(reader, row, count)))
		return false;
	reader->shape = shape;
	reader->rows++;
	reading->pass = has_pass ? PASS_VALID + (unsigned)row->fields[0] : PASS_PLAIN;
	reading->counters = row->fields + 1 + has_pass;
	return record(reader, binding, reading) ||
	       recorder_refuse_overflow(reader->recorder, here(reader));
}

static bool add_operation_row(struct mon_reader *reader, const struct mon_row *row, bool is_known,
			      const struct reading *reading)
{
	if (row->field_count || row->unshared)
		return refuse(&reader->profile->log, PROBLEM_MALFORMED, here(reader),
			      "the row of the operation %.*s has fields after its end time",
			      SPAN_QUOTE(row->name));
	if (!is_known && !new_binding(reader, row, 0))
		return false;
	reader->rows++;
	return recorder_add_operation(reader->recorder,
				      span_between(row->name.at + 1, span_end(row->name)), reading,
				      (struct maybe){ 0 }) ||
	       recorder_refuse_overflow(reader->recorder, here(reader));
}

static bool add_row(struct mon_reader *reader, const struct mon_row *row, struct binding *first)
{
	struct reading reading = { .device = row->device,
				   .queue = row->queue,
				   .start = row->start,
				   .end = row->end,
				   .finished = row->end != 0 };

	if (row->end && row->end < row->start) {
		if (reader->may_be_cut && !row->field_count && !row->unshared)
			return drop_cut_row(reader);
		return refuse(&reader->profile->log, PROBLEM_MALFORMED, here(reader),
			      "%.*s ends at %" PRIu64 ", before its start at %" PRIu64,
			      SPAN_QUOTE(row->name), row->end, row->start);
	}
	return mon_row_is_operation(row) ? add_operation_row(reader, row, first != NULL, &reading)
					 : add_kernel_row(reader, row, first, &reading);
}

/* Titles may stand above the rows, and again where files were joined. Elsewhere, text is damage. */
static bool add_title(struct mon_reader *reader, struct span line)
{
	const unsigned most_titles = 100;

	line = span_trim(span_without_bom(line));
	if (span_starts(line, "#") || map_get(&reader->titles, line))
		return true;
	if (!reader->rows && reader->titles.count < most_titles)
		return map_mark(reader->pool, &reader->titles, line);
	return refuse(&reader->profile->log, PROBLEM_MALFORMED, here(reader),
		      "'%.*s' is not a row of device, queue, name, start, end and counters",
		      SPAN_QUOTE(line));
}

static bool add_line_carefully(struct mon_reader *reader, struct span line, bool unterminated)
{
	struct mon_parser *parser = &reader->parser;
	struct mon_row row;
	bool well = true;

	mon_parser_start(parser, line);
	for (enum mon_token token; well && (token = mon_parser_next(parser, &row));) {
		reader->may_be_cut = unterminated && mon_parser_done(parser);
		if (token == MON_ROW)
			well = add_row(reader, &row, first_binding(reader, row.name));
		else if (token == MON_TITLE)
			well = add_title(reader, line);
		else if (token == MON_SHORT && reader->may_be_cut)
			well = drop_cut_row(reader);
		else
			well = refuse(&reader->profile->log, parser->problem, here(reader), "%s",
				      parser->cause);
	}
	return well;
}

bool mon_reader_add(struct mon_reader *reader, const struct mon_line *line)
{
	/* The scanner does not vet names, so each name's first row takes the careful path. */
	struct binding *first = line->parsed ? first_binding(reader, line->row.name) : NULL;

	reader->line++;
	return first ? add_row(reader, &line->row, first)
		     : add_line_carefully(reader, line->text, false);
}

bool mon_reader_add_tail(struct mon_reader *reader, struct span tail)
{
	const uint64_t rows = reader->rows;
	const size_t size = tail.size;

	reader->line++;
	/* A crash can leave the last block of a file unwritten. */
	while (tail.size && !tail.at[tail.size - 1])
		tail.size--;
	if (!add_line_carefully(reader, tail, !span_ends(tail, "\r")))
		return false;
	if (reader->was_cut)
		return true;
	if (tail.size < size)
		return drop_cut_row(reader);
	if (reader->rows > rows && reader->may_be_cut)
		log_warning(
			&reader->profile->log, PROBLEM_NO_LAST_NEWLINE, here(reader),
			"the last row has no newline, so its last number may have been cut short");
	return true;
}

bool mon_reader_refuse_long_line(struct mon_reader *reader)
{
	reader->line++;
	return refuse(&reader->profile->log, PROBLEM_TOO_LARGE, here(reader),
		      "the line is longer than the limit of %d MiB", MAX_ROW_BYTES / MIB);
}

bool mon_reader_finish(struct mon_reader *reader)
{
	struct log *log = &reader->profile->log;

	if (!reader->rows && reader->was_cut)
		return refuse(log, PROBLEM_CUT_ROW, here(reader), "the only row is cut off");
	if (!reader->rows)
		return refuse(log, PROBLEM_EMPTY_FILE, at_file(reader->input->name),
			      "is empty of rows");
	if (reader->was_cut)
		log_warning(log, PROBLEM_CUT_ROW, here(reader),
			    "the last row is cut off, and is left out");
	return recorder_finish(reader->recorder);
}
