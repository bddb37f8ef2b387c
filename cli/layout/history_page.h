/* Laying out a history for people. */
#pragma once

#include "document.h"
#include "layout/page.h"

/* What changed, and the notes. */
struct page history_story(const struct history_document *document);
/* That, and a sparkline for each figure; or else the tables that the user chose. */
struct page history_page(const struct history_document *document);
/* For a row of `changes`: "+3.5%", or points for a percentage. */
const char *size_of_change(struct pool *pool, struct row change);
