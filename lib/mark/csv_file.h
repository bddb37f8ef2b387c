/* Making user_events.csv from the journal. The caller has the library's lock, and a shield. */
#pragma once

#include "recording.h"
#include "replay.h"

/* Zeroed, nothing has been written. */
struct csv_file {
	struct replay replay; /* as far as the file goes */
	uint32_t last_string;

	/* The unfinished file as it was left, if it can be added to. */
	struct held_file written;
	off_t size;
	off_t gap_start, gap_end; /* blank lines after the strings, which new ones overwrite */
};

/* Brings the file up to date, as one whose program has not exited. False if that failed. */
bool csv_flush(struct csv_file *csv, struct recording *recording);
/* Writes it anew, as a whole one. False if that failed. */
bool csv_finish(struct csv_file *csv, struct recording *recording);
