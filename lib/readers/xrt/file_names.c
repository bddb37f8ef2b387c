/* Taking the names of XRT's files apart, and ordering the parts of one that rolled over. */
#include "readers/xrt/file_names.h"

#include "readers/xrt/xrt.h"

uint64_t xrt_part_number(const struct input *input)
{
	struct span rest = span_of(basename(input->name));
	const struct span prefix = span_cut(&rest, '-');
	const uint64_t least_year = 2000;
	uint64_t number;

	if (!rest.size || !span_to_u64(prefix, &number))
		return 0;

	/* As in 10-21-opencl_trace.csv or 20221021-opencl_trace.csv. */
	const bool is_a_date = is_digit(rest.at[0]) || number >= least_year;

	return is_a_date ? 0 : number;
}

struct span xrt_base_name(const struct input *input)
{
	struct span name = span_of(basename(input->name));

	if (xrt_part_number(input))
		span_cut(&name, '-');
	span_drop(&name, ".gz");
	return name;
}

struct maybe xrt_device_number(const struct input *input)
{
	struct span name = xrt_base_name(input);
	struct maybe device = { 0 };

	device.known = span_skip(&name, "device_trace_") && span_drop(&name, ".csv") &&
		       span_to_u64(name, &device.value);
	return device;
}

bool xrt_has_own_name(const struct input *input)
{
	static const char *const own_names[] = {
		"summary.csv",      "opencl_summary.csv", "profile_summary.csv",
		"opencl_trace.csv", "native_trace.csv",   "hal_host_trace.csv",
		"lop_trace.csv",    "timeline_trace.csv", "profile_kernels.csv",
		"user_events.csv",
	};
	struct span name = xrt_base_name(input);

	/* As they were called up to 2018.3. */
	span_skip(&name, "sdaccel_");
	array_each(own, own_names)
		if (span_is(name, *own))
			return true;
	return xrt_device_number(input).known;
}

static int by_part(const void *left, const void *right)
{
	const struct input *a = (*(struct profile_file *const *)left)->input;
	const struct input *b = (*(struct profile_file *const *)right)->input;
	const int order = ORDER(xrt_part_number(a), xrt_part_number(b));

	return order ? order : strcmp(a->name, b->name);
}

file_vec xrt_files_of(struct pool *pool, const struct run *run, const struct format *format)
{
	file_vec files = { 0 };

	vec_each(file, &run->files)
		if ((*file)->format == format)
			*vec_push(pool, &files) = *file;
	vec_sort(&files, by_part);
	return files;
}

static bool has_part(const file_vec *parts, struct maybe device, uint64_t number)
{
	vec_each(part, parts)
		if (xrt_part_number((*part)->input) == number &&
		    xrt_device_number((*part)->input).value == device.value)
			return true;
	return false;
}

/*
 * No real file has shown whether the part after the first is numbered 1 or 2. Where there is a list
 * of the files, which is checked by itself, both will do.
 */
void xrt_check_no_part_is_missing(struct profile *profile, const file_vec *parts)
{
	const bool has_list = file_in_use(&profile->files, &xrt_run_summary_format);

	vec_each(part, parts) {
		const struct input *input = (*part)->input;
		const struct maybe device = xrt_device_number(input);
		const uint64_t number = xrt_part_number(input);
		const bool follows_the_first =
			has_list && number == 2 && has_part(parts, device, 0);

		/* XRT would not call a trace 1-base.csv, but its user might. */
		if (parts->count == 1 && !xrt_has_own_name(input))
			return;
		if (number && !follows_the_first && !has_part(parts, device, number - 1))
			log_warning(&profile->log, PROBLEM_MISSING_PART, at_file(input->name),
				    "continues a trace of which an earlier part is missing");
	}
}
