/* Every limit on input. prof-report-formats(5) states them for users. */
#pragma once

enum {
	MIB = 1 << 20,

	MAX_ROW_BYTES = 4 * MIB,
	MAX_XML_BYTES = 64 * MIB,
	MAX_SUMMARY_BYTES = 32 * MIB,       /* of a file of sums, of loops or of file names */
	MAX_TEXT_BYTES = 512 * MIB,         /* of any other file that is read whole */
	MAX_TRACE_STRINGS_BYTES = 64 * MIB, /* the names in one of XRT's traces */

	MAX_XML_DEPTH = 200,
	MAX_XML_ELEMENTS = 1000000,
	MAX_XML_TAG_BYTES = 256 * 1024,
	MAX_XML_ATTRIBUTES = 256, /* of one element */

	MAX_JSON_DEPTH = 64,
	MAX_JSON_MEMBERS = 200000, /* of one object */
	/* A saved report spends over 16 bytes on a cell, so these two allow for MAX_TEXT_BYTES. */
	MAX_SAVED_CELLS = 32000000,
	MAX_JSON_VALUES = 2 * MAX_SAVED_CELLS, /* names too, of a document that becomes a tree */
	MAX_SAVED_RUNS = 100000,
	MAX_SAVED_DIAGNOSTICS = 1000000,

	MAX_LOOPS = 50000,           /* of a kernel in a Vitis report or log */
	MAX_HLS_DEPTH = 200,         /* of its modules and loops within each other */
	MAX_REPORT_OBJECTS = 200000, /* in one JSON file of Intel's report */
	MAX_SUMMARY_TABLES = 1000,   /* in XRT's summary */

	MAX_SOURCE_BYTES = 16 * MIB,
	MAX_SOURCE_TABLE_BYTES = 128 * MIB, /* of all the files in one */
	MAX_UNPACKED_BYTES = 1024 * MIB, /* of a container that comes gzipped or through a pipe */
	MAX_NAMES = 100000,              /* of kernels and operations in one file */
	MAX_STALL_ROWS = 1024,           /* in XRT's summary, one for each compute unit */
	MAX_PATH_BYTES = 4096,
	MAX_SEARCH_DEPTH = 8, /* of the search below a named folder */
	MAX_SEARCH_ENTRIES = 500000,
	MAX_MANGLED_BYTES = 1024,

	/* Rows belong to one launch if no more than this many other launches begin between them. */
	LAUNCH_WINDOW = 1 << 16,
	/* The same for sorting launches into groups, among those of one kernel. */
	GROUPING_WINDOW = 16,
	MAX_GROUPS = 256,               /* of one kernel; with more, it depends on its data */
	MAX_ORDERED_LAUNCHES = 1 << 16, /* of all kernels, in which a pattern must show twice */
	MAX_LISTED_ITERATIONS = 1000,
};
