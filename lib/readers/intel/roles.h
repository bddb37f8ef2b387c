/* What a counter means, from the name of its hardware signal. */
#pragma once

#include "model/design.h"

struct signal {
	enum role role;
	struct port port; /* name, memory and bank, if it is a memory port's */
};

struct signal signal_named(struct pool *pool, const char *name);
