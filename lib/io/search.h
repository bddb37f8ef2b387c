/*
 * Questions about all of a file's bytes, answered a piece at a time so that the file is never held
 * whole. A file that cannot be read gives "no", and its reader then says what is wrong.
 */
#pragma once

#include "io/input.h"

bool input_contains(struct input *input, const char *text);
/* Once unpacked. False if either is a pipe, which can be read only once. */
bool inputs_are_equal(const struct input *first, const struct input *second);

/* Equal bytes have equal checksums, and others seldom do. */
uint64_t checksum_of(struct span bytes);
/* Once unpacked. 0 for a pipe. */
uint64_t input_checksum(const struct input *input);
