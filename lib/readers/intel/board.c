/* The board's memories, and the kernel clock. */
#include <math.h>

#include "base/xml.h"
#include "readers/intel/intel.h"

double quartus_clock_mhz(struct span report)
{
	static const char label[] = "Actual clock freq:";
	const char *found = span_find(report, label);
	struct span line = span_of("");
	double mhz = NAN;

	if (!found)
		return NAN;
	report = span_between(found + strlen(label), span_end(report));
	span_next_line(&report, &line);
	line = span_trim(line);
	span_drop(&line, "MHz");
	return span_to_real(span_trim(line), &mhz) && mhz > 0 ? mhz : NAN;
}

static void add_memory(struct pool *pool, struct build *build, struct xml *xml)
{
	struct board_memory *memory = vec_push(pool, &build->memories);

	memory->name = xml_attribute(pool, xml, "name");
	if (memory->name && !*memory->name)
		memory->name = NULL;
	if (!span_to_real(span_of(xml_attribute(pool, xml, "max_bandwidth")), &memory->peak_mb_s) ||
	    memory->peak_mb_s <= 0)
		memory->peak_mb_s = NAN;
}

bool board_spec_read(struct log *log, struct build *build, const char *file, struct span text)
{
	SCRATCH_POOL(scratch, log->pool);
	struct xml *xml = xml_open(scratch, text, file, "the board specification");
	size_t default_memory = 0;
	bool in_memory = false;

	while (xml_next(xml)) {
		if (xml_depth(xml) <= 1)
			in_memory = xml_is(xml, "global_mem");
		if (xml_is(xml, "board") && (!build->board || !*build->board)) {
			build->board = xml_attribute(log->pool, xml, "name");
		} else if (in_memory && xml_is(xml, "global_mem")) {
			if (xml_number(xml, "default"))
				default_memory = build->memories.count;
			add_memory(log->pool, build, xml);
		} else if (in_memory && xml_is(xml, "interface")) {
			*vec_push(log->pool, &vec_last(&build->memories)->bank_width_bits) =
				xml_number(xml, "width");
		}
	}
	if (default_memory) {
		const struct board_memory first = build->memories.items[0];

		build->memories.items[0] = build->memories.items[default_memory];
		build->memories.items[default_memory] = first;
	}
	return xml_finish(xml, log);
}

/* ---- As loose files. builds.c reads them, once it knows whose they are. ---- */

static struct claim probe_board_spec(const struct specimen *specimen)
{
	return mine_if(span_starts(specimen->text, "<") &&
			       span_find(specimen->text, "<global_mem "),
		       BY_SIGNATURE);
}

const struct format intel_board_spec_format = {
	.name = "Intel board specification",
	.role = FORMAT_COMPANION,
	.probe = probe_board_spec,
};

static struct claim probe_quartus_report(const struct specimen *specimen)
{
	const struct span text = specimen->text;
	const bool names_a_clock = !isnan(quartus_clock_mhz(text));

	/* An archive that holds a report has its words too, between NUL bytes. */
	return mine_if(names_a_clock && !memchr(text.at, '\0', text.size), BY_SHAPE);
}

const struct format intel_quartus_report_format = {
	.name = "Quartus report (the kernel clock)",
	.role = FORMAT_COMPANION,
	.probe = probe_quartus_report,
};
