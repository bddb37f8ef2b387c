/* A small design and its profile.mon, which the tests of rows and of runs both vary. */
#pragma once

#include "support.h"

/* Its rows have three counters: valid, stall and the clock. */
#define DESIGN                                                                                     \
	"fmax 1000\n"                                                                              \
	"source k.cl x\n"                                                                          \
	"kernel k\n"                                                                               \
	"global read 32 k.cl:1 valid=0 stall=0\n"                                                  \
	"clock 0\n"

/* Two launches and a transfer. The first launch was also sampled while it ran, with no end yet. */
#define CLEAN                                                                                      \
	"0,2,k,1000,0,3,10,1,100\n"                                                                \
	"0,1,.mem_transfer,500,900\n"                                                              \
	"0,2,k,1000,2000,3,20,1,200\n"                                                             \
	"0,2,k,3000,7000,3,30,4,700\n"

/* A macro, so that a failure names the caller's line. */
#define expect_clean_totals(profile)                                                               \
	do {                                                                                       \
		struct prof_profile *loaded = (profile);                                           \
                                                                                                   \
		expect_rows(loaded, "kernels",                                                     \
			    ROW("kernel=k", "launches=2", "host_ms=0.005", "cycles=1000",          \
				"occupancy_pct=6", "stall_pct=0.6"));                              \
		expect_rows(loaded, "transfers",                                                   \
			    ROW("operation=mem_transfer", "count=1", "host_ms=0.0004"));           \
	} while (0)
