/* The builds that the command may load, and what they show of its tool chain. */
#pragma once

#include "record/host.h"

enum tool_chain {
	CHAIN_INTEL = 1 << 0,
	CHAIN_XRT = 1 << 1,
	CHAIN_TI = 1 << 2
};

struct found_builds {
	string_vec usable; /* those with counters */
	/* Why another one has none, if there is such a one. */
	const struct prof_diagnostic *flaw;
	unsigned tool_chains; /* enum tool_chain: those of which there is a sign */
};

/* Those of --build; or else those that the command names; or else those in the host's folders. */
struct found_builds builds_find(struct cli *cli, const struct host *host);
/* False, with an error, if the files of --build are no build with counters. */
bool builds_check_named(struct cli *cli);
/* Whether the folder holds something that a host program loads onto a board. */
bool has_device_binary(struct pool *pool, const char *folder);
