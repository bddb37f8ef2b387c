/* What libprofmark adds to XRT's user_events.csv. Users keep these files: never change a word. */
#pragma once

#define PROFMARK_CLOCK_KEY "Clock"
#define PROFMARK_CLOCK "CLOCK_MONOTONIC_RAW"
#define PROFMARK_ORIGIN_KEY "Clock Origin (ns)"

/* Stands for a label that there was no room for, and marks a file from which events are missing. */
#define PROFMARK_LOSS_LABEL "libprofmark lost data"
