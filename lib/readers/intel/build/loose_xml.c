/* NAME.profiler.xml: the profiler XML as the compiler leaves it in its working folder. */
#include "base/bounds.h"
#include "readers/intel/intel.h"

static struct probe_result probe(const struct probe_input *probed)
{
	const bool is_xml = span_starts(probed->text, "<");

	return mine_if(is_xml && span_find(probed->text, "<PROFILER"), BY_SIGNATURE);
}

static bool read_loose_xml(struct profile *profile, const struct probe_input *probed)
{
	struct input *input = probed->file->input;
	struct build *build = build_new(profile->pool, input);
	struct span text;

	if (!input_read_all(input, MAX_XML_BYTES, &text) ||
	    !profiler_xml_read(input->log, build, text))
		return false;
	input_close(input);
	if (build_counter_count(build))
		*vec_push(profile->pool, &profile->builds) = build;
	else
		intel_mark_unprofiled(probed->file);
	return true;
}

const struct format intel_profiler_xml_format = {
	.name = "Intel profiler XML",
	INTEL_BUILD,
	.is_needed = intel_build_is_needed,
	.probe = probe,
	.parse = read_loose_xml,
	.endings = ENDINGS(".profiler.xml"),
};
