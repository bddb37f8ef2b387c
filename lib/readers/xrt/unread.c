/* The files that XRT and its tools leave beside a profile, and that have no reader. */
#include "readers/xrt/preamble.h"
#include "readers/xrt/trace/vtf.h"

#define NOT_READ(kind, what)                                                                       \
	known_but_not_read(                                                                        \
		BY_SIGNATURE, kind,                                                                \
		(struct complaint){ PROBLEM_NOT_READ, "is " what ", which is not read" })

static bool is_ai_engine_trace(const struct probe_input *probed)
{
	return span_starts(span_of(basename(probed->input->name)), "aie_trace_") &&
	       input_has_ending(probed->input, ".txt");
}

static struct probe_result probe(const struct probe_input *probed)
{
	static const struct complaint cut = { PROBLEM_CUT_FILE,
					      "the file is cut off before its EVENTS section" };
	const struct span text = probed->text;
	const enum vtf_kind kind = vtf_kind_of(probed);
	const bool has_ai_engine_metrics =
		span_starts(text, "HEADER") && span_find(text, "METRIC_SETS");

	if (has_ai_engine_metrics)
		return NOT_READ("XRT AI Engine counters", "XRT's profile of the AI Engine");
	if (is_ai_engine_trace(probed))
		return NOT_READ("XRT AI Engine trace", "XRT's trace of the AI Engine");
	if (span_starts(text, "Target device:"))
		return NOT_READ("XRT power profile", "XRT's profile of the card's power");
	if (preamble_has_title(text, "Kernel trace events"))
		return NOT_READ("XRT simulator trace", "the simulator's trace of each function");
	if (kind == VTF_VITIS_AI_TRACE)
		return NOT_READ("Vitis AI trace", "Vitis AI's trace");
	if (kind == VTF_OTHER_TRACE)
		return NOT_READ("XRT trace of another type", "a trace of neither host nor device");
	return kind == VTF_CUT_IN_HEADER ? mine_but_damaged(BY_SIGNATURE, cut) : not_mine();
}

const struct format xrt_unread_format = {
	.name = "XRT trace",
	.role = FORMAT_MEASUREMENT,
	.probe = probe,
};
