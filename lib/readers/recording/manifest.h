/*
 * recording.json, in which `prof-report record` states what it ran and which files are which run.
 * prof-report-formats(5) describes the document.
 *
 * Every path in a manifest is relative to the recording's folder, and stays below it.
 */
#pragma once

#include <stdio.h>

#include "io/input.h"

#define MANIFEST_NAME "recording.json"
#define MANIFEST_FORMAT_NAME "prof-report-recording"

/* Goes up only if an older release would misread the document. Every older one stays readable. */
enum {
	MANIFEST_FORMAT_VERSION = 1
};

struct recorded_run {
	const char *folder; /* "run-1" */
	string_vec files;   /* "run-1/profile.mon"; none if it left nothing */

	unsigned exit_status;
	unsigned signal;   /* that ended the command; 0 if it exited */
	bool is_cut_short; /* the recording was stopped during it, or lost some of its files */
	/* Those three as a phrase, such as "ended with status 3". NULL if the run ended well. */
	const char *failure;
};

struct manifest {
	const char *release; /* of the prof-report that wrote it */
	string_vec command;
	const char *label; /* or NULL */
	string_vec build_files;
	size_t runs_wanted;
	VEC(struct recorded_run) runs; /* fewer than were wanted if the recording was stopped */
};

/* False, with an error in the input's log. The input is closed afterwards. */
bool manifest_read(struct pool *pool, struct input *input, struct manifest *manifest);
/* A failed write shows in the stream's error flag. */
void manifest_write(struct pool *pool, FILE *file, const struct manifest *manifest);

/* What belongs in the run's `failure`. */
const char *recorded_run_failure(struct pool *pool, const struct recorded_run *run);
