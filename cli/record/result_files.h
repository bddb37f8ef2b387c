/* Which of the files in a folder are those that a runtime writes when profiling is on. */
#pragma once

#include "base/span.h"

#define INTEL_PROFILE_NAME "profile.mon"

/* Those of the folder's names that a runtime uses, or that a run summary of XRT's there lists. */
string_vec result_files_among(struct pool *pool, const char *folder, const string_vec *names);
/* Whether result_files_among() could ever give that name. */
bool may_be_result_file(const char *name);
