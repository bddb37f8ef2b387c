/* The format that user_events.csv, opencl_trace.csv and native_trace.csv share. */
#pragma once

#include "readers/xrt/vtf_header.h"

enum vtf_type {
	VTF_RANGE,
	VTF_MARKER,
	VTF_KERNEL,
	VTF_READ,
	VTF_WRITE,
	VTF_COPY,
	VTF_API_CALL,
	VTF_OTHER
};

/* A start, with its end if it has one. */
struct vtf_event {
	enum vtf_type type;
	uint64_t id, row, start, end;
	bool finished;
	const char *name, *tooltip;
	struct maybe bytes;
	struct place place;
};

struct vtf {
	VEC(struct vtf_event) events; /* by start time */
	struct maybe origin;          /* on CLOCK_MONOTONIC_RAW, and already added to the times */
	bool cut;
	size_t stray_ends;
	struct place first_stray_end;
	const struct input *first_file;
};

void vtf_warn_of_stray_ends(struct log *log, const struct vtf *vtf);

/* Reads the run's files of one format as one. What it gives lives in the pool. */
bool vtf_read(struct pool *pool, const struct run *run, const struct format *format,
	      struct vtf *vtf);
