/* The part of a comparison's page that says what became faster or slower. */
#pragma once

#include "document.h"
#include "layout/page.h"

/* For the table "kernels", "units" or "ranges". Adds nothing if none of its rows was compared. */
void add_times(struct page *page, const struct comparison_document *document, const char *table);
