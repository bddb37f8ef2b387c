/* Taking the names of XRT's files apart, and ordering the parts of one that rolled over. */
#include "readers/xrt/xrt.h"

enum {
	SECOND_PART = 2 /* the first has no number */
};

uint64_t xrt_part_number(struct span name)
{
	const struct span prefix = span_cut(&name, '-');
	const uint64_t least_year = 2000;
	uint64_t number;

	if (!name.size || !span_to_u64(prefix, &number))
		return 0;

	/* As in 10-21-opencl_trace.csv or 20221021-opencl_trace.csv. */
	const bool is_a_date = is_digit(name.at[0]) || number >= least_year;

	return is_a_date || number < SECOND_PART ? 0 : number;
}

static struct span without_part_number(struct span name)
{
	if (xrt_part_number(name))
		span_cut(&name, '-');
	return name;
}

struct maybe xrt_device_number(struct span name)
{
	struct maybe device = { 0 };

	name = without_part_number(name);
	device.known = span_skip(&name, "device_trace_") && span_drop(&name, ".csv") &&
		       span_to_u64(name, &device.value);
	return device;
}

bool xrt_is_own_name(struct span name)
{
	static const struct {
		const char *name;
		bool rolls_over;
	} own_files[] = {
		{ "summary.csv" },
		{ "opencl_summary.csv" },
		{ "profile_summary.csv" },
		{ "timeline_trace.csv" },
		{ "profile_kernels.csv" },
		{ "opencl_trace.csv", .rolls_over = true },
		{ "native_trace.csv", .rolls_over = true },
		{ "hal_host_trace.csv", .rolls_over = true },
		{ "lop_trace.csv", .rolls_over = true },
		{ "user_events.csv", .rolls_over = true },
	};

	/* As they were called up to 2018.3. */
	span_skip(&name, "sdaccel_");
	array_each(own, own_files)
		if (span_is(own->rolls_over ? without_part_number(name) : name, own->name))
			return true;
	return xrt_device_number(name).known;
}

static uint64_t part_of(const struct profile_file *file)
{
	return xrt_part_number(input_plain_name(file->input));
}

static int by_part(const void *left, const void *right)
{
	const struct profile_file *a = *(struct profile_file *const *)left;
	const struct profile_file *b = *(struct profile_file *const *)right;
	const int order = ORDER(part_of(a), part_of(b));

	return order ? order : strcmp(a->input->name, b->input->name);
}

file_vec xrt_files_of(struct pool *pool, const struct run *run, const struct format *format)
{
	file_vec files = files_of_format(pool, &run->files, format);

	vec_sort(&files, by_part);
	return files;
}

void xrt_check_no_part_is_missing(struct profile *profile, const file_vec *parts)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct map seen = { 0 };

	/* XRT would not call a trace 2-base.csv, but its user might. */
	if (parts->count == 1 && !has_own_name(parts->items[0]))
		return;
	vec_each(part, parts) {
		const uint64_t device = xrt_device_number(input_plain_name((*part)->input)).value;
		const uint64_t number = part_of(*part);
		const uint64_t own[] = { device, number };
		const uint64_t previous[] = { device, number == SECOND_PART ? 0 : number - 1 };

		map_mark(scratch, &seen, KEY_OF(own));
		if (number && !map_get(&seen, KEY_OF(previous)))
			log_warning(&profile->log, PROBLEM_MISSING_PART,
				    at_file((*part)->input->name),
				    "continues a trace of which an earlier part is missing");
	}
}
