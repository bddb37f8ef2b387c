/* The body of the default report: what a person wants first. */
#pragma once

#include "document.h"
#include "layout/page.h"

void add_overview(struct page *page, const struct document *document);
