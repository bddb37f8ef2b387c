/* The table of findings as a numbered list. */
#pragma once

#include "layout/page.h"

/* Adds the first `most`, and says how many more there are. */
void add_findings(struct page *page, const struct prof_table *findings, size_t most);
