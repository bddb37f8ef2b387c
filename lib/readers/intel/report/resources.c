/* How Quartus and the compiler write amounts, and the names of resources, which vary by family. */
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

double intel_amount(struct span text)
{
	char digits[32];
	size_t size = 0;
	double amount;

	text = span_trim(text);
	if (text.size > sizeof digits)
		return NAN;
	for (size_t i = 0; i < text.size; i++)
		if (text.at[i] != ',')
			digits[size++] = text.at[i];
	return span_to_real((struct span){ digits, size }, &amount) ? amount : NAN;
}
