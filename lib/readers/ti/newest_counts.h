/* Telling apart the data sets that the compiler has appended to one file of line counts. */
#pragma once

#include "base/log.h"
#include "model/execution.h"

typedef VEC(struct line_count) line_count_vec;

/* Of each source file, the rows of its newest set. The log hears if there were several. */
line_count_vec newest_counts(struct pool *pool, const line_count_vec *rows, struct log *log,
			     const char *file);
