/* The timeline, drawn in characters. */
#pragma once

#include "layout/page.h"

void add_timeline(struct page *page, const struct prof_table *timeline);
