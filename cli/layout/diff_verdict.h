/* The head of a comparison. */
#pragma once

#include "document.h"
#include "layout/page.h"

/* Adds the verdict, the two sides with their wall times, and what to bear in mind. */
void add_verdict(struct page *page, const struct comparison_document *document);
/* Only its first sentence: "PASS: ...". */
const char *verdict_line(const struct comparison_document *document);
