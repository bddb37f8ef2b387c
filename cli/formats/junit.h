/* A diff's checks as JUnit XML, for --junit. It goes beside the output, so it is no --format. */
#pragma once

#include "document.h"
#include "output.h"

void write_junit(struct output *output, const struct comparison_document *document);
