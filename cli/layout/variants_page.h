/* The output of compare, for people. */
#pragma once

#include "document.h"
#include "layout/page.h"

/* Whether it has an area, and no usable variant beats it on both that and its figure. */
bool is_on_front(struct row row);
/* "43.6% of dsp"; or NULL. */
const char *area_in_words(struct pool *pool, struct row row);

/* The sentence that names the pick, and what the runner-up would trade. */
const char *pick_in_words(struct pool *pool, const struct variants_result *whole);
/* A title, a row for each variant, and the reasons why some cannot be used. */
void add_ranking(struct page *page, const struct variants_document *document);
/* The ranking, and then the pick. */
struct page variants_page(const struct variants_document *document);
