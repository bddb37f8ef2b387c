/*
 * libprofmark: named ranges and marks in a host program, for prof-report. See libprofmark(3).
 *
 * Every function may be called from any thread, copies its strings, takes NULL for any of them,
 * and leaves errno alone. The events go to user_events.csv, or to $PROFMARK_FILE, at exit.
 */
#ifndef PROFMARK_H
#define PROFMARK_H

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* Starts a range. Ranges with different ids may nest and overlap; an id is free again at its end.
 */
void prof_range_start(unsigned id, const char *label, const char *tooltip);

/* Ends the range that was started last with this id, by whichever thread. */
void prof_range_end(unsigned id);

/* Marks a moment. */
void prof_mark(const char *label);

/* Writes the file now, with all events so far. 0, or -1 if it could not be written. */
int prof_flush(void);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
