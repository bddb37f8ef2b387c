/* Setting the clocks and the loops of compilers' reports side by side. */
#pragma once

#include "compare/lineup.h"

/* These need `timing` to be followed whole. */
bool is_every_kernel_routed(const struct lineup *lineup);
/* Puts the clocks and times of `timing` as they would be without any routing. */
void use_estimated_clocks(struct lineup *lineup);

/* Routing can move a clock far either way, so an achieved one counts only if every run has one. */
static inline void level_clocks(struct lineup *lineup)
{
	if (!is_every_kernel_routed(lineup))
		use_estimated_clocks(lineup);
}

/* II / unroll; NAN for a loop without an II. */
static inline double cycles_for_an_item(const struct item *loop, size_t run)
{
	return item_number(loop, run, COL_II) / fmax(1, item_number(loop, run, COL_UNROLL));
}

/* Its time is mostly that of its inner loops. This needs ii_kind to be followed. */
static inline bool is_outer_loop(const struct item *loop, size_t run)
{
	return item_number(loop, run, COL_II_KIND) == 1;
}
