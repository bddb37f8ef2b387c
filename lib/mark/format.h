/* What libprofmark adds to XRT's user_events.csv. Users keep these files: never change a word. */
#pragma once

#define PROFMARK_CLOCK_KEY "Clock"
#define PROFMARK_CLOCK "CLOCK_MONOTONIC_RAW"
#define PROFMARK_ORIGIN_KEY "Clock Origin (ns)"

/* Stands for a label that there was no room for, and marks a file from which events are missing. */
#define PROFMARK_LOSS_LABEL "libprofmark lost data"

/* In the header until the program has exited. */
#define PROFMARK_UNFINISHED_KEY "Unfinished"
/* In the header of a file whose name has a PID appended. The time is on PROFMARK_CLOCK. */
#define PROFMARK_SECOND_PROCESS_KEY "Second Process"
#define PROFMARK_EXIT_KEY "Exit Time (ns)"
/* Tags, as self.h describes them: the process's own, and that of the program which forked it. */
#define PROFMARK_TAG_KEY "Process Tag"
#define PROFMARK_FORKED_FROM_KEY "Forked From"
/*
 * In the header of a process that found files of second processes: when its program started, and
 * a line with the clock origin of each that was of an earlier run.
 */
#define PROFMARK_START_KEY "Start Time (ns)"
#define PROFMARK_EARLIER_KEY "Earlier Process"

/* The journal, which journal_format.h describes: how its name ends, and how it starts. */
#define PROFMARK_JOURNAL_ENDING ".journal"
#define PROFMARK_JOURNAL_SIGNATURE "libprofmark journal\n"
