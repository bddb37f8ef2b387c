/* Findings for an editor or a code scanner: each as one message, at a place that it can open. */
#pragma once

#include "document.h"

struct placed_finding {
	struct row row;
	const char *path; /* relative to the working folder, if the file was found */
	uint64_t line;
	const char *message;
};

typedef VEC(struct placed_finding) placed_finding_vec;

/* A finding that is about no line is placed at the top of the profile's own file. */
placed_finding_vec place_findings(const struct document *document);
