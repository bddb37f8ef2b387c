/* The part of a comparison's page that says which stage and loops made a compiler's report worse.
 */
#pragma once

#include "document.h"
#include "layout/page.h"

/* Adds nothing unless a check of such a report has failed or is in doubt. */
void add_what_grew(struct page *page, const struct comparison_document *document);
