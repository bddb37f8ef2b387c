/* What the compiler hides in names and paths. */
#pragma once

#include "base/span.h"

/* The channel that an instance such as i_iord_bl_ch_in_unnamed_k3_k works on, or NULL. */
const char *channel_in_instance(struct pool *pool, const char *instance);

/* Whether a path leads into a compiler's or the system's headers, not into the user's code. */
bool is_system_header(struct pool *pool, const char *path);
