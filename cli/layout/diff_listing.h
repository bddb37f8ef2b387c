/* The source of a diff's sides. Here the marks of a line are rows of the diff's table. */
#pragma once

#include "document.h"
#include "layout/grid.h"
#include "layout/listing.h"

/* The new side's source, in which the lines that changed or came are hot. */
const struct listing *listing_of_changes(const struct comparison_document *document);
/* The base's source, for lines that went and a bottleneck that moved. NULL if there are none. */
const struct listing *listing_of_base(const struct comparison_document *document);

/* A grid with columns for such marks, and a function to add one as a row. */
struct grid *margin_for_changes(struct pool *pool);
void grid_add_changed_mark(struct grid *margin, const struct line_mark *mark);
