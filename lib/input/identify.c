#include "input/identify.h"

#include <math.h>

#include "base/bounds.h"
#include "intel/intel.h"
#include "saved/saved.h"
#include "ti/ti.h"
#include "xrt/xrt.h"

const char *input_kind_name(enum input_kind kind)
{
	static const char *const names[INPUT_KIND_COUNT] = {
		[INPUT_UNUSABLE] = "unusable",
		[INPUT_UNKNOWN] = "unknown",
		[INPUT_CONTAINER] = "Intel container, built with -profile",
		[INPUT_ONEAPI_PROGRAM] = "oneAPI executable, built with -Xsprofile",
		[INPUT_PROFILER_XML] = "Intel profiler XML",
		[INPUT_SOURCE_TABLE] = "Intel source table",
		[INPUT_QUARTUS_REPORT] = "Quartus report (the kernel clock)",
		[INPUT_BOARD_SPEC] = "Intel board specification",
		[INPUT_UNPROFILED_BUILD] = "Intel build without -profile",
		[INPUT_EMULATOR_BUILD] = "Intel emulator build",
		[INPUT_TI_PROGRAM] = "TI executable, instrumented",
		[INPUT_OTHER_PROGRAM] = "ELF executable",
		[INPUT_COFF_PROGRAM] = "TI COFF executable",
		[INPUT_USER_EVENTS] = "user ranges and marks",
		[INPUT_MON] = "Intel profile.mon",
		[INPUT_PROFILE_JSON] = "Intel profile.json",
		[INPUT_OPENCL_TRACE] = "XRT OpenCL trace",
		[INPUT_NATIVE_TRACE] = "XRT native trace",
		[INPUT_XRT_SUMMARY] = "XRT profile summary",
		[INPUT_PDAT] = "TI profile data",
		[INPUT_COVERAGE] = "TI line counts",
		[INPUT_SAVED_REPORT] = "saved report",
	};

	return names[kind];
}

bool has_profile_name(const struct input *input)
{
	static const char *const endings[] = {
		".aocx",
		".source",
		".mon",
		".pdat",
		"profile.json",
		".profiler.xml",
		"summary.csv",
		"user_events.csv",
		"opencl_trace.csv",
		"native_trace.csv",
	};

	array_each(ending, endings)
		if (input_has_ending(input, *ending))
			return true;
	return false;
}

/* iconv's name for it, or NULL. */
static const char *utf16_encoding(struct span head)
{
	if (span_starts(head, "\xff\xfe") || span_starts(head, "\xfe\xff"))
		return "UTF-16";
	if (head.size < 16)
		return NULL;
	for (size_t i = 0; i < 16; i += 2)
		if (!head.at[i] == !head.at[i + 1] || !head.at[i] != !head.at[0])
			return NULL;
	return head.at[0] ? "UTF-16LE" : "UTF-16BE";
}

static bool refuse_utf16(const struct input *input, const char *encoding)
{
	struct log *log = input->log;
	const char *path = input->given_fd < 0 ? input->name : "FILE";

	log_error(log, PROBLEM_UTF16, at_file(input->name),
		  "is UTF-16 text, as PowerShell and Notepad can save it");
	(*vec_last(&log->entries))->remedy = clean_string(
		log->pool,
		pool_printf(log->pool, "Convert it: iconv -f %s -t UTF-8 '%s' > '%s.utf8'",
			    encoding, path, path));
	return false;
}

static bool check_usable(const struct input *input)
{
	const struct place place = at_file(input->name);
	const char *encoding = utf16_encoding(input->head);

	if (!span_trim(span_without_bom(input->head)).size && input->head.size < 4096)
		return refuse(input->log, PROBLEM_EMPTY_FILE, place, "is empty");
	if (span_is_all_nul(input->head))
		return refuse(input->log, PROBLEM_EMPTY_FILE, place,
			      "is empty but for NUL bytes, as after a power cut");
	if (span_starts(input->head, "version https://git-lfs"))
		return refuse(input->log, PROBLEM_GIT_LFS, place,
			      "is a Git LFS pointer, not the file that it stands for");
	return !encoding || refuse_utf16(input, encoding);
}

static enum input_kind json_kind(struct input *input)
{
	struct span text = input->head;

	for (bool whole = false;; whole = true) {
		if (span_find(text, "\"json_type\"") ||
		    span_find(text, "\"profiler_json_version\""))
			return INPUT_PROFILE_JSON;
		if (span_find(text, "\"" SAVED_FORMAT_NAME))
			return INPUT_SAVED_REPORT;
		if (!input->named && !has_profile_name(input))
			return INPUT_UNKNOWN;
		/* What is left is most likely cut, and its reader will say where. */
		if (whole)
			return INPUT_PROFILE_JSON;
		/* A tool that sorts keys may have moved those names to the end. */
		if (!input_read_all(input, MAX_TEXT_BYTES, &text))
			return INPUT_UNUSABLE;
	}
}

static enum input_kind text_kind(struct input *input)
{
	const struct span text = span_trim(span_without_bom(input->head));
	const enum input_kind xrt = xrt_kind(text);

	if (span_starts(text, "{"))
		return json_kind(input);
	if (span_starts(text, "<") && span_find(text, "<PROFILER"))
		return INPUT_PROFILER_XML;
	if (span_starts(text, "<") && span_find(text, "<global_mem "))
		return INPUT_BOARD_SPEC;
	if (xrt != INPUT_UNKNOWN)
		return xrt;
	if (mon_peek(input->log->pool, input->head).is_mon || input_has_ending(input, ".mon"))
		return INPUT_MON;
	if (!isnan(quartus_clock_mhz(text)) && !memchr(text.at, '\0', text.size))
		return INPUT_QUARTUS_REPORT;
	return is_coverage_csv(input->log->pool, text) ? INPUT_COVERAGE : INPUT_UNKNOWN;
}

bool identify(struct input *input)
{
	const bool blank = !input->head.size || span_is_all_nul(input->head);
	const bool maybe_pdat = input_has_ending(input, ".pdat") ||
				(input->head.size && input->named && !has_profile_name(input));

	if (is_pdat(input->head) || (blank && maybe_pdat))
		input->kind = INPUT_PDAT;
	else if (is_ti_coff(input->head))
		input->kind = INPUT_COFF_PROGRAM;
	else
		input->kind = check_usable(input) ? text_kind(input) : INPUT_UNUSABLE;
	return input->kind != INPUT_UNUSABLE;
}
