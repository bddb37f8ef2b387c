/* A comparison for people. */
#pragma once

#include "document.h"
#include "layout/page.h"

enum length {
	IN_BRIEF, /* about a screen */
	IN_FULL   /* with more of the other changes, after a fold */
};

struct page diff_page(const struct comparison_document *document, enum length length);
