/* Checks and budgets as JUnit XML, for --junit. It goes beside the output, so it is no --format. */
#pragma once

#include "document.h"
#include "output.h"

/* `comparisons` is NULL if there are none. */
void write_junit(struct pool *pool, struct output *output, const struct outcome *outcome,
		 const struct prof_table *comparisons);
