/* The output of compare, for people. */
#pragma once

#include "document.h"
#include "layout/page.h"

/* Whether it has an area, and no usable variant beats it on both that and its figure. */
bool is_on_front(struct row row);
/* "43.6% of dsp"; or NULL. */
const char *area_in_words(struct pool *pool, struct row row);

struct page variants_page(const struct variants_document *document);
