/* The warnings of many profiles. Those of one code are likely to be alike, and are given once. */
#pragma once

#include "base/log.h"

struct recurring_warning {
	struct prof_diagnostic *first;
	size_t last_profile, profile_count;
};

struct recurring_warnings {
	struct log *log; /* gets the first of each code */
	size_t profile_count;
	VEC(struct recurring_warning) known;
};

/* Takes those of one more profile, whose own log may be freed afterwards. */
void recurring_warnings_add(struct recurring_warnings *warnings, const struct log *own,
			    const char *label);
/* Once all have been added: has each say how many more profiles gave it. */
void recurring_warnings_finish(struct recurring_warnings *warnings);
