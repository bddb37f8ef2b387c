/*
 * The report that a finished compile leaves, in its container or loose as acl_quartus_report.txt.
 * All that we take from it is the kernel clock.
 */
#include <math.h>
#include <string.h>

#include "readers/intel/intel.h"

double quartus_clock_mhz(struct span report)
{
	/* The clock that the kernels run on. "Kernel fmax" is only what they could have reached. */
	static const char label[] = "Actual clock freq:";
	const char *found = span_find(report, label);

	if (!found)
		return NAN;

	struct span rest = span_between(found + strlen(label), span_end(report));
	struct span value = span_of("");
	double mhz;

	span_next_line(&rest, &value);
	value = span_trim(value);
	span_drop(&value, "MHz");
	if (!span_to_real(span_trim(value), &mhz))
		return NAN;
	return positive_or_nan(mhz);
}

static struct claim probe(const struct specimen *specimen)
{
	const struct span text = specimen->text;
	const bool names_a_clock = !isnan(quartus_clock_mhz(text));

	/* An archive that holds a report has its words too, between NUL bytes. */
	return mine_if(names_a_clock && !memchr(text.at, '\0', text.size), BY_SHAPE);
}

/* It has no reader: builds.c reads a loose report, once it knows whose that is. */
const struct format intel_quartus_report_format = {
	.name = "Quartus report (the kernel clock)",
	INTEL_COMPANION,
	.probe = probe,
};
