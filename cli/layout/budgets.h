/* The budgets of a report or a diff, for people. */
#pragma once

#include "document.h"
#include "layout/page.h"

/* "UNDECIDED: ..." */
const char *doubt_in_words(struct pool *pool, const struct prof_diagnostic *reason);
/* "2 budgets are broken (--max=...)" or "1 budget is kept". NULL if there are none. */
const char *budgets_in_words(struct pool *pool, const struct prof_table *budgets);
/* The verdict of a report that has budgets, in one sentence. */
const char *budget_verdict_line(struct pool *pool, const struct outcome *outcome);

/* A verdict's sentence, and what would settle it if it is undecided. */
void add_verdict_line(struct page *page, const struct outcome *outcome, const char *line);
/* A row for each breach, and for the nearest value of each budget that is kept. */
void add_budgets(struct page *page, const struct prof_table *budgets);
/* Both, if the report has budgets and its format is one that reviewers see. */
void add_budgets_of_report(struct page *page, const struct document *document);
