/* Guessing what a misspelt word was meant to be. */
#pragma once

#include "base/text.h"

/* The choice that is a slip or two away from the word, or that starts with it; or NULL. */
const char *nearest_word(struct span word, const string_vec *choices);
