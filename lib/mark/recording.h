/* All that a process has recorded, and where it goes. */
#pragma once

#include "journal.h"
#include "string_table.h"

_Static_assert(LOSS_LABEL_ID - MOST_STRINGS > 0, "no string gets the id of the loss label");

struct recording {
	struct journal journal;
	struct claim claim;
	uint64_t origin_ns;
	uint32_t thread_count;
	struct string_table strings;
};
