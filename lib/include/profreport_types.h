/*
 * The plain values that libprofreport hands out. Include <profreport.h>, which includes this.
 *
 * The library owns every struct here and gives only pointers to them, so later releases may add
 * members at the end. All text is UTF-8 without control characters.
 */
#ifndef PROFREPORT_TYPES_H
#define PROFREPORT_TYPES_H

#include <stdbool.h>
#include <stdint.h>

/* How serious a diagnostic is. Since 1.0. */
enum prof_severity {
	PROF_NOTE,    /* worth knowing; the figures are sound */
	PROF_WARNING, /* there are figures, but some may be missing or misleading */
	PROF_ERROR    /* the call failed */
};

/* An error, a warning or a note. Since 1.0. */
struct prof_diagnostic {
	enum prof_severity severity;
	const char *code;   /* stable, as listed in prof-report-troubleshooting(7) */
	const char *file;   /* the file that it is about, or NULL */
	uint64_t line;      /* from 1, or 0 */
	int64_t offset;     /* in bytes, or -1 */
	const char *cause;  /* what is wrong, worded to follow the file's name */
	const char *remedy; /* what to do, in whole sentences */
};

/* The outcome of a comparison, like the exit status of prof-report diff. Since 1.0. */
enum prof_verdict {
	PROF_PASSED,
	PROF_FAILED,
	PROF_UNDECIDED, /* the data cannot tell; never take this for a pass. Since: 2.0 */
	PROF_UNUSABLE = PROF_UNDECIDED /* its other name */
};

/* What a column's cells hold, and so which function reads them. Since 1.1. */
enum prof_type {
	PROF_TYPE_TEXT,    /* prof_cell_text() */
	PROF_TYPE_INTEGER, /* prof_cell_integer(), or prof_cell_number() where it is an average */
	PROF_TYPE_REAL,    /* prof_cell_number() */
	PROF_TYPE_FLAG     /* prof_cell_text(), which gives "true" or "false" */
};

/* Which way a column's values move when a design improves. Since 1.1. */
enum prof_better {
	PROF_BETTER_NEITHER,
	PROF_BETTER_LOWER,
	PROF_BETTER_HIGHER
};

/* The description of a column. It is the same in every table that has the column. Since 1.1. */
struct prof_column {
	const char *name;    /* stable, such as "bandwidth_mb_s" */
	const char *heading; /* for people, such as "Bandwidth" */
	const char *meaning; /* a phrase, such as "bytes / time" */
	const char *unit;    /* "ms", "ns", "%", "B", "MB/s", "MHz", or "" if there is none */
	enum prof_type type;
	enum prof_better better;
	bool is_measured; /* false for a name or a place, such as a kernel or a line number */
};

/* What the profiled program was built with and for. Since 1.1. */
struct prof_build {
	const char *board; /* NULL if unknown; a list if the runs used several */
	const char *sdk;   /* the vendor's release; NULL if unknown; a list if several */
	double clock_mhz;  /* the kernel clock; NaN if it is unknown or there are several */
	double peak_mb_s;  /* the bandwidth of the board's memories together; NaN if unknown */
};

#endif
