/* Where the time goes, and what work was done in it: the parts, the iterations and the groups. */
#pragma once

#include "document.h"
#include "layout/page.h"

/* "Time: 122 ms = kernels 99.0 ms (80.8%) + ..."; NULL if the parts are not known. */
const char *time_in_words(const struct document *document);
/* "12 iterations of 460 launches per kernel"; NULL if there is no pattern. */
const char *iterations_in_words(struct pool *pool, struct prof_profile *profile);
/* The heaviest groups of the longest kernel that has several; or nothing. */
void add_heaviest_groups(struct page *page, const struct document *document);

/* A sentence on one row of `groups` or `iterations`. */
struct answer {
	const char *text; /* NULL if there is nothing to say */
	struct row row;
};

struct answer heaviest_group(const struct document *document);
struct answer typical_iteration(const struct document *document);
struct answer longest_iteration(const struct document *document);
