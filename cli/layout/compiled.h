/* The compiler's report for people: loops as a tree, and area by resource. */
#pragma once

#include "document.h"
#include "layout/page.h"

/* For a row of `loops`: "II 5", "not pipelined" or "II >=1, serial"; "" for an NDRange loop. */
const char *loop_schedule(struct pool *pool, struct row loop);
/* Its name, place, schedule and cause. */
const char *loop_in_words(struct pool *pool, struct row loop);
struct grid *loop_tree(struct pool *pool, const struct prof_table *loops);
/* "LUT" for the table's "lut". */
const char *resource_in_words(const char *resource);
void add_area(struct page *page, const struct prof_table *area);
