/* The part of a comparison's page that says what became faster or slower. */
#pragma once

#include "document.h"
#include "layout/page.h"

/* For the table "kernels", "units" or "ranges". Adds nothing if none of its rows was compared. */
void add_times(struct page *page, const struct comparison_document *document, const char *table);
/* The same without the other way to sum them up, which is shown where the counts differ. */
void add_times_alone(struct page *page, const struct comparison_document *document,
		     const char *table);
