/*
 * libprofmark: named ranges and marks in a host program, for prof-report. See libprofmark(3).
 *
 * Output       Events go to user_events.csv, or to the file that $PROFMARK_FILE names, at exit and
 *              on prof_flush(). The first event replaces an earlier run's file, and a relative
 *              name refers to the working folder at that moment. A forked child appends its PID to
 *              the name, and so does a process that finds the file to be of its own run, or in use.
 *              If $PROFMARK_FILE names a folder, each process makes a new file in it.
 * Kills        Until exit, the events are in a journal beside that file. Once a call has returned,
 *              its event is there however the process ends, and prof-report reads it.
 * Strings      They are copied, and cut at 4,096 bytes. A line break in one becomes a space.
 * Errors       No call aborts, raises a signal or changes errno. If a label or an event finds no
 *              room, the file gets the mark "libprofmark lost data". If there can be no file, as
 *              on a pipe, the first call says so on standard error. Nothing else is printed.
 * Threads      Any thread may call any function, but not from a signal handler.
 */
#ifndef PROFMARK_H
#define PROFMARK_H

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/**
 * prof_range_start() - start a named stretch of time
 * @id: any number, by which prof_range_end() finds the range; it is free again after that
 * @label: the name under which ranges are added up; NULL is taken as ""
 * @tooltip: a longer description; NULL is taken as ""
 *
 * Ranges with different ids may nest and overlap, and up to 65,536 may be open at once. All threads
 * share the ids. If a range with this id is still open, that one stays unfinished for good. Once
 * half of the room for strings is used, new tooltips are left out.
 *
 * Since: 1.0
 */
void prof_range_start(unsigned id, const char *label, const char *tooltip);

/**
 * prof_range_end() - end a range
 * @id: the id that it was started with, by this thread or any other
 *
 * If no range with this id is open, the end is recorded without a start, and prof-report warns.
 *
 * Since: 1.0
 */
void prof_range_end(unsigned id);

/**
 * prof_mark() - record a named moment
 * @label: the name under which marks are counted, or NULL for none
 *
 * Since: 1.0
 */
void prof_mark(const char *label);

/**
 * prof_mark_at() - record a named moment at a time of the caller's choosing
 * @time_ns: nanoseconds since the process's first call began, as all times in the file are
 * @label: the name under which marks are counted, or NULL for none
 *
 * Since: 1.1
 */
void prof_mark_at(unsigned long long time_ns, const char *label);

/**
 * prof_flush() - write the file now, with all events so far
 *
 * This is for a program that wants to know whether the file can be written, or whose file is read
 * without its journal. Until exit, the file says that the program has not exited. A flush adds what
 * is new, and another thread's call waits for it only if that needs more room or has a new string.
 * Before the process's first event, it leaves the file alone.
 *
 * Return: 0, or -1 if the file could not be written. Recording goes on either way.
 * Since: 1.0
 */
int prof_flush(void);

/**
 * prof_exit() - finish the file as exit() would, and then call _exit()
 * @status: the process's exit status
 *
 * This is for a forked child that must not run its parent's exit handlers. After a plain _exit(),
 * nothing tells its events from those of a process that was killed half-way, so no gate passes.
 * Do not call it after vfork().
 *
 * Since: 2.0
 */
#ifdef __GNUC__
__attribute__((__noreturn__))
#endif
void prof_exit(int status);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
