/* Parsing the options from text, matching kernels against them, and spelling them out again. */
#include "model/options.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "model/demangle.h"
#include "model/sycl_names.h"

enum {
	LOWEST_FMAX_MHZ = 1,
	HIGHEST_FMAX_MHZ = 10000
};

/* Each of these setters says whether the value was good. */

static bool set_kernel(struct options *options, struct pool *pool, const char *value)
{
	*vec_push(pool, &options->kernel_globs) = value;
	return *value != '\0';
}

static bool set_device(struct options *options, struct pool *pool, const char *value)
{
	(void)pool;
	options->one_device = true;
	return span_to_u64(span_of(value), &options->device);
}

/* The text is N, N-M or N-. */
static bool parse_launch_numbers(struct span text, struct launch_numbers *numbers)
{
	const bool has_dash = span_find(text, "-") != NULL;

	if (!span_to_u64(span_cut(&text, '-'), &numbers->first) || numbers->first == 0)
		return false;
	numbers->last = has_dash ? UINT64_MAX : numbers->first;
	if (text.size && !span_to_u64(text, &numbers->last))
		return false;
	return numbers->last >= numbers->first;
}

static bool set_launch(struct options *options, struct pool *pool, const char *value)
{
	struct span rest = span_of(value);

	options->launches.count = 0;
	do
		if (!parse_launch_numbers(span_trim(span_cut(&rest, ',')),
					  vec_push(pool, &options->launches)))
			return false;
	while (rest.size);
	return true;
}

static bool set_range(struct options *options, struct pool *pool, const char *value)
{
	(void)pool;
	options->range = value;
	return true;
}

static bool set_label(struct options *options, struct pool *pool, const char *value)
{
	options->label = clean_string(pool, value);
	return *value != '\0';
}

static bool set_fmax(struct options *options, struct pool *pool, const char *value)
{
	(void)pool;
	if (!span_to_real(span_of(value), &options->fmax_mhz))
		return false;
	return options->fmax_mhz >= LOWEST_FMAX_MHZ && options->fmax_mhz <= HIGHEST_FMAX_MHZ;
}

static bool set_source_dir(struct options *options, struct pool *pool, const char *value)
{
	struct stat status;

	*vec_push(pool, &options->source_dirs) = value;
	return stat(value, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool set_path_map(struct options *options, struct pool *pool, const char *value)
{
	struct span to = span_of(value);
	const char *from = span_copy(pool, span_cut(&to, '='));

	*vec_push(pool, &options->path_maps) = (struct path_mapping){ from, to.at };
	return *from != '\0' && strchr(value, '=') != NULL;
}

/* False unless the name is that of a switch, and the value is "yes" or "no". */
static bool set_switch(struct options *options, const char *name, const char *value)
{
	const bool on = same_text(value, "yes");

	if (same_text(name, "average"))
		options->average = on;
	else if (same_text(name, "disk-sources"))
		options->no_disk_sources = !on;
	else if (same_text(name, "compiler-report"))
		options->wants_compiled = on;
	else if (same_text(name, "keep-launches"))
		options->detail = on ? DETAIL_COUNTERS : DETAIL_SUMS;
	else
		return false;
	return on || same_text(value, "no");
}

bool options_set(struct options *options, struct log *log, const char *name, const char *value)
{
	static const struct {
		const char *name;
		bool (*set)(struct options *options, struct pool *pool, const char *value);
		const char *expected;
	} setters[] = {
		{ "kernel", set_kernel, "a kernel's name, or a glob such as 'conv*'" },
		{ "device", set_device, "a device number, such as 0" },
		{ "launch", set_launch, "N, N-M or N-, counting from 1, or a list such as 1,4-6" },
		{ "range", set_range, "a label" },
		{ "label", set_label, "some text, such as a commit or a date" },
		{ "fmax", set_fmax, "the clock in MHz, from 1 to 10000, such as 240.5" },
		{ "source-dir", set_source_dir, "a folder that exists" },
		{ "path-map", set_path_map, "OLD=NEW" },
	};

	array_each(setter, setters) {
		if (!same_text(name, setter->name))
			continue;
		if (!setter->set(options, log->pool, span_copy(log->pool, span_of(value))))
			return refuse(log, PROBLEM_USAGE, NOWHERE, "--%s takes %s, not '%s'", name,
				      setter->expected, value);
		return true;
	}
	if (!set_switch(options, name, value))
		return refuse(log, PROBLEM_USAGE, NOWHERE,
			      "there is no option '%s' that takes '%s'", name, value);
	return true;
}

bool options_select_kernel(const struct options *options, const char *name)
{
	if (!options->kernel_globs.count)
		return true;
	/* A name such as Add<int [4]> selects itself, though it reads as a glob that would not. */
	vec_each(glob, &options->kernel_globs)
		if (same_text(*glob, name) || fnmatch(*glob, name, 0) == 0)
			return true;
	return false;
}

bool options_select_recorded_kernel(struct pool *pool, const struct options *options,
				    const char *recorded)
{
	if (options_select_kernel(options, recorded))
		return true;

	SCRATCH_POOL(scratch, pool);
	const char *plain = demangled(scratch, recorded);

	for (enum name_length length = NAME_OWN; length <= NAME_FULL; length++)
		if (options_select_kernel(options, sycl_kernel_name(scratch, plain, length)))
			return true;
	return false;
}

/* Finishes a list of options, each of which was written with a space before it. */
static const char *without_first_space(const struct text *text)
{
	if (!text->size)
		return "";
	return clean_string(text->pool, text->at + 1);
}

const char *options_describe_kernels(struct pool *pool, const struct options *options)
{
	struct text text = { .pool = pool };

	vec_each(glob, &options->kernel_globs)
		text_printf(&text, " --kernel=%s", *glob);
	return without_first_space(&text);
}

const char *options_describe_selection(struct pool *pool, const struct options *options)
{
	struct text text = { .pool = pool };

	if (options->one_device)
		text_printf(&text, " --device=%" PRIu64, options->device);
	vec_each(numbers, &options->launches) {
		text_printf(&text, "%s%" PRIu64,
			    numbers == options->launches.items ? " --launch=" : ",",
			    numbers->first);
		if (numbers->last == UINT64_MAX)
			text_printf(&text, "-");
		else if (numbers->last != numbers->first)
			text_printf(&text, "-%" PRIu64, numbers->last);
	}
	if (options->range)
		text_printf(&text, " --range=%s", options->range);
	if (options->average)
		text_printf(&text, " --average");
	return without_first_space(&text);
}
