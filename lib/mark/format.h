/* What libprofmark adds to XRT's user_events.csv. Users keep these files: never change a word. */
#pragma once

#define PROFMARK_CLOCK_KEY "Clock"
#define PROFMARK_CLOCK "CLOCK_MONOTONIC_RAW"
#define PROFMARK_ORIGIN_KEY "Clock Origin (ns)"

/* Stands for a label that there was no room for, and marks a file from which events are missing. */
#define PROFMARK_LOSS_LABEL "libprofmark lost data"

/* In the header until the program has exited. */
#define PROFMARK_UNFINISHED_KEY "Unfinished"

/* The journal, which journal_format.h describes: how its name ends, and how it starts. */
#define PROFMARK_JOURNAL_ENDING ".journal"
#define PROFMARK_JOURNAL_SIGNATURE "libprofmark journal\n"
/* All that it holds on a file system that cannot map it, where it only keeps the name in use. */
#define PROFMARK_PLACEHOLDER "libprofmark placeholder\n"
