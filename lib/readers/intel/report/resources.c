/* The names that Quartus and the compiler give to a device's resources, which vary by family. */
#include <strings.h>

#include "readers/intel/report/report.h"

static const struct {
	const char *resource;
	const char *names[9]; /* ended by NULL */
} spellings[] = {
	{ "alm", { "Logic utilization", "ALMs" } },
	{ "alut", { "ALUTs", "Combinational ALUTs" } },
	{ "ff", { "Registers", "Dedicated logic registers", "FFs" } },
	{ "ram",
	  { "RAM blocks", "RAMs", "M9K blocks", "M9Ks", "M10K blocks", "M10Ks", "M20K blocks",
	    "M20Ks" } },
	{ "dsp", { "DSP blocks", "DSPs", "DSP block 18-bit elements" } },
	{ "mlab", { "MLABs" } },
};

static bool is_in_any_case(struct span text, const char *name)
{
	return text.size == strlen(name) && strncasecmp(text.at, name, text.size) == 0;
}

const char *intel_resource_named(struct span label)
{
	/* As in "Logic utilization (in ALMs)" and "Total RAM Blocks". */
	struct span name = span_trim(span_cut(&label, '('));

	span_skip(&name, "Total ");
	array_each(spelling, spellings)
		for (const char *const *known = spelling->names; *known; known++)
			if (is_in_any_case(name, *known))
				return spelling->resource;
	return NULL;
}
