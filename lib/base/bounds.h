/* Every limit on input. prof-report-formats(5) states them for users. */
#pragma once

enum {
	MIB = 1 << 20,

	MAX_ROW_BYTES = 4 * MIB,
	MAX_XML_BYTES = 256 * MIB,
	MAX_TEXT_BYTES = 512 * MIB,         /* of any other file that is read whole */
	MAX_TRACE_STRINGS_BYTES = 64 * MIB, /* the names in one of XRT's traces */
	MAX_XML_DEPTH = 200,
	MAX_JSON_DEPTH = 64,
	MAX_SOURCE_BYTES = 16 * MIB,
	MAX_UNPACKED_BYTES = 1024 * MIB, /* of a container that comes gzipped or through a pipe */
	MAX_NAMES = 100000,              /* of kernels and operations in one file */
	MAX_PATH_BYTES = 4096,
	MAX_MANGLED_BYTES = 1024,

	/* Rows belong to one launch if no more than this many other launches begin between them. */
	LAUNCH_WINDOW = 1 << 16,
	/* The same for sorting launches into groups, among those of one kernel. */
	GROUPING_WINDOW = 16,
	MAX_GROUPS = 256,               /* of one kernel; with more, it depends on its data */
	MAX_ORDERED_LAUNCHES = 1 << 16, /* of all kernels, in which a pattern must show twice */
	MAX_LISTED_ITERATIONS = 1000,
};
