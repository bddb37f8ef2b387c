/*
 * profile.mon has a row of text for each reading of a kernel's counters, and for each operation of
 * the host:
 *
 *   device,queue,name,start,end,N,c1,...,cN          a kernel, up to release 19.4
 *   device,queue,name,start,end,shared,N,c1,...,cN   a kernel, in later releases
 *   device,queue,.operation,start,end                an operation
 *
 * `shared` is -1 unless the build has shared counters; then it says what they measure in this row.
 *
 * The file is read in layers:
 *
 *   format.c    recognises it, from what peek.c sees in its first bytes
 *   stream.c    cuts it into chunks, scans them in parallel and commits them in order
 *   scan.c      the fast path: parses rows as the runtime writes them, and passes on all else
 *                   (scan.h is its row loop, words.h its plain C, and scan_avx2.c and
 *                   scan_neon.c its vector instructions)
 *   line.c      the careful path: parses rows as people save and paste them, and words errors
 *   rows.c      checks the shape of each row and records it
 *   bindings.c  remembers where the rows of each name go
 *   layout.c    finds the build whose layout a kernel's rows fit
 */
#pragma once

#include "model/profile.h"
#include "readers/intel/build/roles.h"

/* ---- Rows ---- */

/* Which of the two forms a kernel's row has. Nothing in the file says so but the rows' lengths. */
enum mon_shape {
	MON_SHAPE_UNKNOWN,
	MON_SHAPE_PLAIN, /* ...,end,N,counters */
	MON_SHAPE_SHARED /* ...,end,shared,N,counters */
};

struct mon_row {
	uint64_t device, queue, start, end;
	struct span name;       /* never empty */
	bool unshared;          /* a -1 follows the end, and is not among the fields */
	const uint64_t *fields; /* the numbers after that */
	size_t field_count;
};

static inline bool mon_row_is_operation(const struct mon_row *row)
{
	return row->name.at[0] == '.';
}

/* Whether the field at this index could be N: the number of the fields after it. */
static inline bool mon_row_has_count_at(const struct mon_row *row, size_t index)
{
	return row->field_count > index && row->fields[index] == row->field_count - index - 1;
}

static inline bool mon_row_fits_plain(const struct mon_row *row)
{
	return !row->unshared && mon_row_has_count_at(row, 0);
}

static inline bool mon_row_fits_shared(const struct mon_row *row)
{
	if (row->unshared)
		return mon_row_has_count_at(row, 0);
	return mon_row_has_count_at(row, 1) && is_pass_number(row->fields[0]);
}

/* ---- The whole file: peek.c and stream.c ---- */

struct mon_peek {
	bool is_mon;
	uint64_t first_start; /* the start time of the first row */
	enum mon_shape shape; /* of the first row that fits only one */
};

/* What the first bytes of a file say, if it is a profile.mon. */
struct mon_peek mon_peek(struct pool *pool, struct span head);
/* Whether most lines of the head are rows, which shows a profile.mon even with a damaged start. */
bool mon_is_mostly_rows(struct pool *pool, struct span head);
/* Reads the file into the run. Logs why it returns false. */
bool mon_read(struct profile *profile, struct run *run, struct input *input);

/* ---- The fast path: scan.c ---- */

/* The scanner reads up to this far before and after its text. */
enum {
	MON_SCAN_MARGIN = 128
};

struct mon_line {
	struct span text; /* without its newline */
	bool parsed;      /* if not, there is no row, and the text is left to the careful path */
	struct mon_row row;
};

/* The caller's room for scanned lines. */
struct mon_batch {
	struct mon_line *lines;
	size_t line_count, line_capacity;
	uint64_t *fields; /* of all the rows, which point into this */
	size_t field_capacity;
};

struct mon_scanner {
	const char *name;
	/* Fills the batch from the start of the text, which ends with a newline; gives the rest. */
	struct span (*scan)(struct span text, struct mon_batch *batch);
};

/* What the choice comes to on this processor. */
const struct mon_scanner *mon_scanner(enum scanner choice);

/* ---- The careful path: line.c ---- */

enum mon_token {
	MON_ROW,
	MON_TITLE, /* text that is plainly no row */
	MON_SHORT, /* the start of a row */
	MON_BAD
};

/* Parses one line, which may hold several rows. Zero it, and give it a pool. */
struct mon_parser {
	struct pool *pool;
	struct span rest;
	struct span pending; /* the next row's first cell, found in the last cell of this one */
	char separator;
	span_vec cells; /* of the last token */
	VEC(uint64_t) fields;

	/* After MON_SHORT and MON_BAD, what is wrong. */
	enum problem problem;
	char cause[200];
};

void mon_parser_start(struct mon_parser *parser, struct span line);

static inline bool mon_parser_done(const struct mon_parser *parser)
{
	return !parser->rest.size && !parser->pending.size;
}

/* Takes the next token from a line that is not done. The row's fields last until the next call. */
enum mon_token mon_parser_next(struct mon_parser *parser, struct mon_row *row);
/* Whether the last token began as a row does, however it went on. */
bool mon_parser_began_row(const struct mon_parser *parser);

/* ---- Recording lines: rows.c. Each function logs why it fails. ---- */

struct mon_reader;

/* The reader lives in the given pool. NULL on an error. */
struct mon_reader *mon_reader_new(struct pool *pool, struct profile *profile, struct run *run,
				  struct input *input);
/* Every line must be given, in order, since the reader counts them. */
bool mon_reader_add(struct mon_reader *reader, const struct mon_line *line);
/* What follows the file's last newline. */
bool mon_reader_add_tail(struct mon_reader *reader, struct span tail);
/* Stands for a next line that is longer than MAX_ROW_BYTES. Always false. */
bool mon_reader_refuse_long_line(struct mon_reader *reader);
bool mon_reader_finish(struct mon_reader *reader);
