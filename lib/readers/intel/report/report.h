/*
 * The compiler's report folder, from 17.1 on. Of its many files, a few hold all that we use:
 *
 *   report.c        tells the files apart, and parses them
 *   loops.c  loops.json, or loop_attr.ndjson
 *   area.c   summary and quartus, in either form
 *   resources.c  what the resources are called
 */
#pragma once

#include "base/json_read.h"
#include "readers/intel/intel.h"

typedef VEC(const struct json *) json_vec;

/* One file, while it is read. */
struct report_part {
	struct pool *pool; /* of the profile */
	struct pool *scratch;
	struct log *log;
	const char *file;
	struct compiled *compiled;
	json_vec objects; /* the one of a .json, or each line of an .ndjson; never none */
};

/* Each logs why it returns false. */
bool report_read_loops(const struct report_part *part);
bool report_read_loop_attributes(const struct report_part *part);
bool report_read_summary(const struct report_part *part);
bool report_read_summary_lines(const struct report_part *part);
bool report_read_fit(const struct report_part *part);

static inline bool report_lacks(const struct report_part *part, const char *what)
{
	return refuse(part->log, PROBLEM_MALFORMED, at_file(part->file),
		      "is not laid out as any known release writes it: it lacks %s", what);
}

/* "ram" for "M10K blocks" or "RAMs", and so on; NULL if it is none that the table `area` has. */
const char *intel_resource_named(struct span label);
/* NAN unless it is a number, which may have commas between its thousands. */
double intel_amount(struct span text);
