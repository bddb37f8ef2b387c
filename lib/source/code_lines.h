/* Telling the lines of C or C++ that have code from those that are blank or only a comment. */
#pragma once

#include "base/span.h"

/* An array with an answer for each line. */
const bool *lines_with_code(struct pool *pool, const span_vec *lines);
