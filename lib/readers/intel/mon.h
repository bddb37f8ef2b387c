/*
 * profile.mon is read in layers:
 *
 *   mon_format.c  recognises it
 *   mon_stream.c  cuts the file into chunks, scans them in parallel and commits them in order
 *   mon_scan.c    the fast path: parses rows as the runtime writes them, and passes on all else
 *                 (mon_scan_avx512.c is its widest form)
 *   mon_line.c    the careful path: parses rows as people save and paste them, and words the errors
 *   mon_rows.c    checks the shape of each row and records it
 *   mon_layout.c  finds the build whose layout a kernel's rows fit
 */
#pragma once

#include "readers/intel/intel.h"

enum mon_shape {
	MON_SHAPE_UNKNOWN,
	MON_SHAPE_PLAIN, /* ...,end,N,counters */
	MON_SHAPE_SHARED /* ...,end,shared,N,counters */
};

struct mon_peek {
	bool is_mon;
	uint64_t first_start;
	enum mon_shape shape;
};

/* What the first bytes of a file say, if it is a profile.mon. */
struct mon_peek mon_peek(struct pool *pool, struct span head);
bool mon_read(struct profile *profile, struct run *run, struct input *input);

struct mon_row {
	uint64_t device, queue, start, end;
	struct span name;
	bool unshared;          /* a -1 follows the end, and is not among the fields */
	const uint64_t *fields; /* the numbers after that */
	size_t field_count;
};

/* ---- The fast path ---- */

/* The scanner reads up to this far before and after its text. */
enum {
	MON_SCAN_MARGIN = 128
};

struct mon_line {
	struct span text; /* without its newline */
	bool parsed;
	struct mon_row row;
};

struct mon_batch {
	struct mon_line *lines;
	size_t line_count, line_capacity;
	uint64_t *fields;
	size_t field_capacity;
};

/* Fills the batch from the start of the text, which ends with a newline; gives back the rest. */
struct span mon_scan(struct span text, struct mon_batch *batch, enum scanner scanner);

/* ---- The careful path ---- */

enum mon_token {
	MON_END,
	MON_ROW,
	MON_TITLE, /* text that is plainly no row */
	MON_SHORT, /* the start of a row */
	MON_BAD
};

struct mon_parser {
	struct pool *pool;
	struct span rest;
	struct span pending; /* the next row's first cell, found in the last cell of this one */
	char separator;
	span_vec cells;
	VEC(uint64_t) fields;
	/* After MON_SHORT and MON_BAD: */
	enum problem problem;
	char cause[200];
};

void mon_parser_start(struct mon_parser *parser, struct span line);
/* A line may hold several rows. */
enum mon_token mon_parser_next(struct mon_parser *parser, struct mon_row *row);

static inline bool mon_parser_done(const struct mon_parser *parser)
{
	return !parser->rest.size && !parser->pending.size;
}

/* ---- Rows ---- */

static inline bool mon_row_is_operation(const struct mon_row *row)
{
	return row->name.at[0] == '.';
}

static inline bool mon_row_fits(const struct mon_row *row, enum mon_shape shape)
{
	const uint64_t *fields = row->fields;
	const size_t count = row->field_count;

	if (shape == MON_SHAPE_PLAIN || row->unshared)
		return row->unshared == (shape == MON_SHAPE_SHARED) && count >= 1 &&
		       fields[0] == count - 1;
	return count >= 2 && fields[0] <= 3 && fields[1] == count - 2;
}

struct mon_reader;

struct mon_reader *mon_reader_new(struct pool *pool, struct profile *profile, struct run *run,
				  struct input *input);
bool mon_reader_add(struct mon_reader *reader, const struct mon_line *line);
/* What follows the file's last newline. */
bool mon_reader_add_tail(struct mon_reader *reader, struct span tail);
bool mon_reader_refuse_long_line(struct mon_reader *reader);
bool mon_reader_finish(struct mon_reader *reader);

/* ---- Kernels ---- */

struct layout_search {
	const struct layout *layout;
	struct build *build;
	const struct build *rival;  /* fits as well, and counts differently */
	const struct build *misfit; /* has the kernel, with this other number of counters: */
	size_t misfit_count;
};

#define AUTORUN_ROW "Intel_Internal_Collect_Autorun_Profiling"

/* The build that has this kernel with this many counters. For AUTORUN_ROW it gives no layout. */
struct layout_search mon_find_layout(struct pool *pool, const struct profile *profile,
				     const struct input *input, const char *name, size_t count);
bool mon_refuse_layout(struct profile *profile, const struct layout_search *search,
		       struct place place, const char *name, size_t count);
