/* A comparison as a page. */
#pragma once

#include "document.h"
#include "layout/page.h"

struct page diff_page(const struct comparison_document *document);
