/* What a compiler's report opens with: how long a call takes, and whether the design can be built.
 */
#pragma once

#include "document.h"
#include "layout/page.h"

/* Whether the document is of a compiler's report, with no measurement beside it. */
bool is_only_compiled(const struct document *document);
/* Whether that report is of Vitis HLS or Vivado HLS. */
bool is_of_hls(const struct document *document);
/* The top function, or the kernels; NULL if the report names none. */
const char *design_name(const struct document *document);
/* A line each for latency, interval, simulation, clock and area, as far as they are known. */
void add_design_summary(struct page *page, const struct document *document);
