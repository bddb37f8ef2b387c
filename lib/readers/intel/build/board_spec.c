/*
 * board_spec.xml, in a container or loose, describes the board's memories. Each is a <global_mem>
 * right under <board>, with an <interface> for each of its banks.
 */
#include "base/xml.h"
#include "readers/intel/intel.h"

enum {
	MEMORY_DEPTH = 1
};

static void add_memory(struct pool *pool, struct build *build, struct xml *xml)
{
	struct board_memory *memory = vec_push(pool, &build->memories);
	const char *name = xml_attribute(pool, xml, "name");
	const char *bandwidth = xml_attribute(pool, xml, "max_bandwidth");
	double peak_mb_s = 0;

	if (!is_unset(name))
		memory->name = name;
	span_to_real(span_of(bandwidth), &peak_mb_s);
	memory->peak_mb_s = positive_or_nan(peak_mb_s);
}

static void add_bank(struct pool *pool, struct board_memory *memory, struct xml *xml)
{
	*vec_push(pool, &memory->bank_width_bits) = xml_number(xml, "width");
}

/* Its model is a file that is named after the part, as in 10ax115s2f45i2sg_dm.xml. */
static const char *part_of_device(struct pool *pool, struct xml *xml)
{
	struct span model = span_of(xml_attribute(pool, xml, "device_model"));

	return model.size ? span_copy(pool, span_cut(&model, '_')) : NULL;
}

static void swap_memories(struct board_memory *a, struct board_memory *b)
{
	const struct board_memory spare = *a;

	*a = *b;
	*b = spare;
}

bool board_spec_read(struct log *log, struct build *build, const char *file, struct span text)
{
	SCRATCH_POOL(scratch, log->pool);
	struct xml *xml = xml_open(scratch, text, file, "the board specification");
	size_t default_index = 0;
	bool in_memory = false; /* other parts of the board have interfaces too */

	while (xml_next(xml)) {
		if (xml_depth(xml) <= MEMORY_DEPTH)
			in_memory = xml_is(xml, "global_mem");
		if (xml_is(xml, "board") && is_unset(build->board)) {
			build->board = xml_attribute(log->pool, xml, "name");
		} else if (xml_is(xml, "device")) {
			build->part = part_of_device(log->pool, xml);
		} else if (in_memory && xml_is(xml, "global_mem")) {
			if (xml_number(xml, "default"))
				default_index = build->memories.count;
			add_memory(log->pool, build, xml);
		} else if (in_memory && xml_is(xml, "interface")) {
			add_bank(log->pool, vec_last(&build->memories), xml);
		}
	}
	/* A build lists its default memory first. */
	if (default_index > 0)
		swap_memories(&build->memories.items[0], &build->memories.items[default_index]);
	return xml_finish(xml, log);
}

static struct probe_result probe(const struct probe_input *probed)
{
	const bool is_xml = span_starts(probed->text, "<");

	return mine_if(is_xml && span_find(probed->text, "<global_mem "), BY_SIGNATURE);
}

/* It has no reader: builds.c reads a loose specification, once it knows whose that is. */
const struct format intel_board_spec_format = {
	.name = "Intel board specification",
	INTEL_COMPANION,
	.probe = probe,
};
