/* The output of compare, for people. */
#pragma once

#include "document.h"
#include "layout/page.h"

struct page variants_page(const struct variants_document *document);
