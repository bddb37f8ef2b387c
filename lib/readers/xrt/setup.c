/* xrt.ini and the .xclbin. Neither has a figure, but they explain a folder with no measurement. */
#include "readers/xrt/xrt.h"

/* Whether the group [Debug] of an xrt.ini turns the key on. */
static bool is_switched_on(struct span ini, const char *key)
{
	bool in_debug = false, is_on = false;

	for (struct span line; span_next_line(&ini, &line);) {
		line = span_trim(span_without_bom(span_cut(&line, '#')));

		struct span value = line;
		const struct span name = span_trim(span_cut(&value, '='));

		value = span_trim(value);
		if (span_starts(line, "["))
			in_debug = span_is(line, "[Debug]");
		else if (in_debug && span_is(name, key))
			is_on = span_is(value, "true") || span_is(value, "1") ||
				span_is(value, "coarse") || span_is(value, "fine") ||
				span_is(value, "accel");
	}
	return is_on;
}

static bool has_any_on(struct span ini, const char *const *keys)
{
	for (; *keys; keys++)
		if (is_switched_on(ini, *keys))
			return true;
	return false;
}

#define KEYS(...) ((const char *const[]){ __VA_ARGS__, NULL })

static const char *why_nothing_was_written(struct span ini)
{
	if (has_any_on(ini, KEYS("opencl_trace", "native_xrt_trace", "device_trace", "host_trace",
				 "lop_trace", "xrt_trace", "device_counters")))
		return "switches profiling on, but there is no summary or trace. XRT writes them "
		       "into the working folder as the program exits, and only if this file lies "
		       "beside the executable";
	if (has_any_on(ini, KEYS("profile", "timeline_trace")))
		return "has profile=true or timeline_trace=true, which XRT reads only up to 2020.2, "
		       "and there is no summary or trace";
	if (has_any_on(ini, KEYS("opencl_summary")))
		return "has opencl_summary=true, which is the switch of 2021, and there is no summary "
		       "or trace";
	return "switches no profiling on in a group [Debug], and there is no summary or trace";
}

static struct probe_result probe_ini(const struct probe_input *probed)
{
	const bool has_its_name = input_has_ending(probed->input, "xrt.ini") ||
				  input_has_ending(probed->input, "sdaccel.ini");
	const bool has_its_keys =
		span_find(probed->text, "[Debug]") &&
		(span_find(probed->text, "_trace") || span_find(probed->text, "opencl_summary"));

	/* Its name is enough, since an empty one explains as much as any. */
	return mine_if(has_its_name || (has_its_keys && input_has_ending(probed->input, ".ini")),
		       BY_SHAPE);
}

static bool read_ini(struct profile *profile, const struct probe_input *probed)
{
	(void)profile;
	probed->file->if_alone = (struct complaint){ PROBLEM_NO_XRT_PROFILE,
						     why_nothing_was_written(probed->input->head) };
	return true;
}

const struct format xrt_ini_format = {
	.name = "XRT settings",
	.role = FORMAT_COMPANION,
	.probe = probe_ini,
	.parse = read_ini,
};

static struct probe_result probe_xclbin(const struct probe_input *probed)
{
	static const char magic[] = "xclbin2"; /* with its NUL */
	const struct span head = probed->input->head;

	return mine_if(head.size >= sizeof magic && !memcmp(head.at, magic, sizeof magic),
		       BY_SIGNATURE);
}

const struct format xrt_xclbin_format = {
	.name = "XRT device binary",
	.role = FORMAT_COMPANION,
	.probe = probe_xclbin,
	.if_alone = { PROBLEM_NO_XRT_PROFILE,
		      "no summary or trace was given to go with this build, and no xrt.ini" },
};
