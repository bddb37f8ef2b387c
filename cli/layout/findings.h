/* Findings as people read them. */
#pragma once

#include "document.h"
#include "layout/page.h"

/* "Wasted bandwidth" */
const char *finding_kind_in_words(struct pool *pool, struct row finding);
/* "Wasted bandwidth in store" */
const char *finding_name(struct pool *pool, struct row finding);
/* "up to 2.10 s, 9.4% of the run"; NULL if it has no stake. */
const char *finding_stake_in_words(struct pool *pool, struct row finding);

/* By a profile's messages: whether --kernel has only picked among those of a saved report. */
static inline bool findings_are_only_picked(const struct log *messages)
{
	return log_has(messages, PROBLEM_SAVED_FINDINGS);
}

/* Without those that put under 1 % of the run at stake, and their symptoms. */
const struct prof_table *findings_worth_reading(struct pool *pool,
						const struct prof_table *findings);

/* Adds the first `most` of them, as a numbered list. `count` says how many there are in all. */
void add_findings(struct page *page, const struct prof_table *findings, size_t most, size_t count);
/* Where there is none to show: says what was looked at. NULL if nothing could be. */
const char *no_finding_in_words(const struct document *document);
