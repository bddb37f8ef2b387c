/* Setting the clocks of compilers' reports side by side. */
#pragma once

#include "compare/lineup.h"

/*
 * Routing can move a clock far either way, so an achieved one counts only if every run has one.
 * Otherwise this puts the times of `timing`, which must be followed whole, at the estimated clock.
 */
void level_clocks(struct lineup *lineup);
