/* A report as a page. */
#pragma once

#include "document.h"
#include "layout/page.h"

struct page report_page(const struct document *document);
/* Its first line: the board, the clock, the launches and so on. NULL if none of that is known. */
const char *report_heading(const struct document *document);
