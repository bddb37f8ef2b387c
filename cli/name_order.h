/* What the numbers in two file names say about their order. */
#pragma once

#include <stdbool.h>

/* Whether the names differ only in numbers, and by those the first would have to come second. */
bool is_plainly_later(const char *first, const char *second);
