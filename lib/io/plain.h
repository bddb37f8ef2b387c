/* Files whose bytes cannot be any format's as they stand, whatever they were meant to be. */
#pragma once

#include "io/input.h"

/* False, with an error, if a peeked input is blank, UTF-16 text or a Git LFS pointer. */
bool input_check_plain(const struct input *input);
