/* A report as a page. */
#pragma once

#include "document.h"
#include "layout/page.h"

struct page report_page(const struct document *document);
/* The build and what was measured of it in a line, and its iterations in another. */
void add_report_heading(struct page *page, const struct document *document);
