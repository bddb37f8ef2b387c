/* What explains a comparison: the bottleneck, the findings, and the clock against the cycles. */
#pragma once

#include "document.h"
#include "layout/page.h"

/* Adds nothing if there is nothing to say. */
void add_reasons(struct page *page, const struct comparison_document *document);
/* The base's finding of what the run waits for, if the new side's names another kernel. */
struct row limit_that_moved(const struct comparison_document *document);
