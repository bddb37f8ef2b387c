/* The kinds of input on which test_allocation.c fails each allocation. */
#pragma once

#include "support.h"

enum {
	MOST_CASE_PATHS = 3
};

struct allocation_case {
	const char *name;
	/* Writes the case's files into the current folder, which is empty. It may be NULL. */
	void (*write_files)(void);
	const char *paths[MOST_CASE_PATHS]; /* what to load; by default that folder */
	const char *sample; /* or else a file of fixtures/samples, which is given from memory */
	const char *kernel; /* the option of that name */
	const char *filled_table; /* has rows, which proves that the files were read */
	const char *error;        /* or else the code with which they are refused */
	/* Allocations fail only while it loads, since another case has tables like its own. */
	bool only_loading;
	bool saves;
	bool compares;          /* the profile with itself */
	bool sets_libraries_up; /* so it is also tried as the first thing that a process does */
};

extern const struct allocation_case allocation_cases[];
extern const size_t allocation_case_count;
