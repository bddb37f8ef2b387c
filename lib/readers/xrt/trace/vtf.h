/*
 * VTF, the format of XRT's traces and user events. A file has five sections, each opened by its
 * name:
 *
 *   HEADER        key,value
 *   STRUCTURE     the rows of the vendor's viewer, in nested groups
 *   MAPPING       id,text: the strings that events refer to
 *   EVENTS        id,start id,milliseconds,row,type,details...
 *   DEPENDENCIES  which we need only as the sign that the file is whole
 *
 * The first three are kept, and the events are read one at a time.
 */
#pragma once

#include "io/lines.h"
#include "readers/xrt/trace/open_edges.h"
#include "readers/xrt/xrt.h"

enum vtf_kind {
	NOT_VTF,
	VTF_CUT_IN_HEADER, /* before it says what it is */
	VTF_USER_EVENTS,
	VTF_OPENCL_TRACE,
	VTF_LOW_OVERHEAD_TRACE,
	VTF_NATIVE_TRACE,
	VTF_HAL_TRACE,
	VTF_DEVICE_TRACE,
	VTF_VITIS_AI_TRACE,
	VTF_OTHER_TRACE /* of a file type that we do not know */
};

/* Which trace it is, by its first lines. */
enum vtf_kind vtf_kind_of(const struct probe_input *probed);

/* The value of a header line, or an empty span. */
struct span vtf_header(struct span head, const char *key);

/* One line of EVENTS, good until the next is read. A start and its end each have one. */
struct vtf_event {
	uint64_t id;
	uint64_t start_id; /* of the start that this ends; 0 in a start */
	uint64_t ns;
	uint64_t row;
	struct span type;
	const struct span *details;
	size_t detail_count;
	struct place place;
};

struct vtf {
	struct pool *pool;
	struct input *input;
	struct line_reader *lines;
	char separator;
	uint64_t zero_ns; /* what a time of 0 is read as; above 0, times may be negative */
	bool resaved;     /* by a spreadsheet, which pads and quotes */

	span_vec structure; /* its lines */
	struct map strings; /* struct text, by id */

	span_vec cells;
	bool has_line;      /* the line in hand is still to be read as an event */
	bool is_cut;        /* a warning has said so */
	bool is_unfinished; /* the caller knows, and has said, why the last section is missing */
	bool failed;        /* an error has said why */
};

/* Reads all that comes before the events. NULL, with an error, on failure. */
struct vtf *vtf_open(struct pool *pool, struct input *input);
/* False after the last event, or if `failed` is set. */
bool vtf_next(struct vtf *vtf, struct vtf_event *event);

/* The event as a start or an end, which a start id other than 0 makes it. */
struct edge vtf_edge(const struct vtf_event *event);

/* The string whose id is that detail; "" if there is none. NULL, with an error, for a bad id. */
const char *vtf_string(const struct vtf *vtf, const struct vtf_event *event, size_t detail);

/* Whether the line opens that section. */
bool vtf_is_section(const struct vtf *vtf, struct span line, const char *name);
