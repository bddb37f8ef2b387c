/* Finds the ranges that a launch starts in, at one binary search however many there are. */
#pragma once

#include "model/run.h"

struct range_index;

/* chosen is the label of --range, or NULL. */
struct range_index *range_index_new(struct pool *pool, struct run *run, const char *chosen);
bool range_index_selects(const struct range_index *index, uint64_t time);
void range_index_count(struct range_index *index, uint64_t start, uint64_t ns);
/* Gives each label its launches and their time. Under a filter, none means not known. */
void range_index_finish(struct range_index *index, bool filtered);
/* Whether the time lies wholly before the first range or after the last. */
bool range_index_misses(const struct range_index *index, uint64_t start, uint64_t end);
