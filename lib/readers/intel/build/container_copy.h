/* A small copy of a build, for a recording: its data and its source, without the bitstream. */
#pragma once

#include "model/profile.h"

/* Whether the input is a container, or a oneAPI executable with containers in it. */
bool container_can_copy(struct pool *pool, const struct input *input);
/*
 * Writes the copy to a seekable descriptor. The profile must have resolved its sources: what it
 * found beside the build or on disk is embedded too. Gives NULL, or why it failed.
 */
const char *container_copy(const struct profile *profile, const struct build *build, int fd);
