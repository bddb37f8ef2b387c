/* Files whose bytes cannot be any format's as they stand, whatever they were meant to be. */
#pragma once

#include "io/input.h"

/* False, with an error, if a peeked input is blank, UTF-16 text or a Git LFS pointer. */
bool input_check_plain(const struct input *input);

/* The ASCII characters of UTF-16 text, which are enough to tell what it is. Other bytes stay. */
struct span plain_ascii_of(struct pool *pool, struct span head);
/* What the file is still packed with, once any gzip has been undone; or NULL. */
const char *plain_other_packer(struct span head);
