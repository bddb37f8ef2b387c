/* Finds the ranges that a launch starts in, at one binary search however many there are. */
#pragma once

#include "model/run.h"

struct range_index;

/* Sorts the run's list of ranges. `chosen` is the label of --range, or NULL. */
struct range_index *range_index_new(struct pool *pool, struct run *run, const char *chosen);
/* Whether the time lies in a range with the chosen label. */
bool range_index_selects(const struct range_index *index, uint64_t time);
/* Counts a launch that took `ns` towards each label in whose ranges it starts. */
void range_index_count(struct range_index *index, uint64_t start, uint64_t ns);
/*
 * Gives each label its launches and their time; call it once, after all are counted. If launches
 * may be missing, as after a filter, then a label without any has figures that are unknown.
 */
void range_index_finish(struct range_index *index, bool may_lack_launches);
/* Whether the time from start to end lies wholly before the first range or after the last. */
bool range_index_misses(const struct range_index *index, uint64_t start, uint64_t end);
