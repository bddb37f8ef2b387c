/* Recognising a file by its content. */
#pragma once

#include "input/input.h"

/* Sets the kind of a peeked input that is not ELF. False, with an error, if it is unusable. */
bool identify(struct input *input);

/* Whether the name alone suggests a profile's file, so that a fault in it is worth a message. */
bool has_profile_name(const struct input *input);

const char *input_kind_name(enum input_kind kind);
