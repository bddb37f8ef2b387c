/* For tests on random inputs. The loop's index is the seed, so a failure can be repeated. */
#pragma once

#include "support.h"

void seed_random(int seed);
/* From 0 to bound - 1. */
size_t below(size_t bound);
bool one_in(size_t count);
/* Of any length up to the given digits, so that every path of the scanners is taken. */
uint64_t any_number(size_t most_digits);

/* A profile's diagnostics, times, counters and findings, for two that must not differ. */
const char *outcome_of(struct prof_profile *profile);
