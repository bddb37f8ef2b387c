/* Reports that were saved with --format=json. prof-report-formats(5) describes the document. */
#pragma once

#include "input/input.h"

#define SAVED_FORMAT_NAME "prof-report"

/* Goes up only if an older release would misread the document. Every older one stays readable. */
enum {
	SAVED_FORMAT_VERSION = 1
};

/* Adds the report's runs to the profile, as tables. */
bool saved_read(struct prof_profile *profile, struct input *input);
