/* What a counter means, from the name of its hardware signal and the number of its pass. */
#pragma once

#include "model/design.h"
#include "model/run.h"

struct signal {
	enum role role;
	struct port port; /* name, memory and bank, if it is a memory port's */
};

/* Takes a PORT's cntl_name. The role is ROLE_UNKNOWN for a name that we have not met. */
struct signal signal_named(struct pool *pool, const char *name);

/* The runtime numbers the passes of shared counters from 0: valid, stall, idle and requests. */
static inline bool is_pass_number(uint64_t number)
{
	return number <= PASS_REQUESTS - PASS_VALID;
}

static inline enum pass pass_numbered(uint64_t number)
{
	return PASS_VALID + (unsigned)number;
}
