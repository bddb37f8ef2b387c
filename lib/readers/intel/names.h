/* What the compiler hides in names and paths. */
#pragma once

#include "base/span.h"
#include "model/design.h"

/* Fills in what the name of its instance says: its channel, and whether it blocks. */
void describe_channel_end(struct pool *pool, struct access *access);

/* Whether a path leads into a compiler's or the system's headers, not into the user's code. */
bool is_system_header(struct pool *pool, const char *path);
