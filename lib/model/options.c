#include "model/options.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <sys/stat.h>

#include "model/demangle.h"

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

static bool set_launch(struct options *options, struct pool *pool, const char *value)
{
	struct span last = span_of(value);
	const struct span first = span_cut(&last, '-');

	(void)pool;
	if (!span_to_u64(first, &options->first_launch) || !options->first_launch)
		return false;
	options->last_launch = strchr(value, '-') ? UINT64_MAX : options->first_launch;
	return (!last.size || span_to_u64(last, &options->last_launch)) &&
	       options->last_launch >= options->first_launch;
}

static bool set_range(struct options *options, struct pool *pool, const char *value)
{
	(void)pool;
	options->range = value;
	return true;
}

static bool set_fmax(struct options *options, struct pool *pool, const char *value)
{
	(void)pool;
	return span_to_real(span_of(value), &options->fmax_mhz) && options->fmax_mhz >= 1 &&
	       options->fmax_mhz <= 10000;
}

static bool set_source_dir(struct options *options, struct pool *pool, const char *value)
{
	struct stat status;

	*vec_push(pool, &options->source_dirs) = value;
	return !stat(value, &status) && S_ISDIR(status.st_mode);
}

static bool set_path_map(struct options *options, struct pool *pool, const char *value)
{
	struct span to = span_of(value);
	const char *from = span_copy(pool, span_cut(&to, '='));

	*vec_push(pool, &options->path_maps) = (struct path_mapping){ from, to.at };
	return *from && strchr(value, '=');
}

static bool set_switch(struct options *options, const char *name, const char *value)
{
	const bool on = same_text(value, "yes");

	if (same_text(name, "average"))
		options->average = on;
	else if (same_text(name, "disk-sources"))
		options->no_disk_sources = !on;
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
		{ "launch", set_launch, "N, N-M or N-, counting from 1" },
		{ "range", set_range, "a label" },
		{ "fmax", set_fmax, "the clock in MHz, from 1 to 10000, such as 240.5" },
		{ "source-dir", set_source_dir, "a folder that exists" },
		{ "path-map", set_path_map, "OLD=NEW" },
	};

	array_each(setter, setters)
		if (same_text(name, setter->name))
			return setter->set(options, log->pool,
					   span_copy(log->pool, span_of(value))) ||
			       refuse(log, PROBLEM_USAGE, NOWHERE, "--%s takes %s, not '%s'", name,
				      setter->expected, value);
	return set_switch(options, name, value) ||
	       refuse(log, PROBLEM_USAGE, NOWHERE, "there is no option '%s' that takes '%s'", name,
		      value);
}

bool options_select_kernel(const struct options *options, const char *name)
{
	/* A name such as Add<int [4]> selects itself, though it reads as a glob that would not. */
	vec_each(glob, &options->kernel_globs)
		if (same_text(*glob, name) || !fnmatch(*glob, name, 0))
			return true;
	return !options->kernel_globs.count;
}

bool options_select_recorded_kernel(struct pool *pool, const struct options *options,
				    const char *recorded)
{
	return options_select_kernel(options, recorded) ||
	       options_select_kernel(options, demangled(pool, recorded));
}

const char *options_describe_kernels(struct pool *pool, const struct options *options)
{
	struct text text = { .pool = pool };

	vec_each(glob, &options->kernel_globs)
		text_printf(&text, "%s--kernel=%s", text.size ? " " : "", *glob);
	return clean_string(pool, text_string(&text));
}

const char *options_describe_selection(struct pool *pool, const struct options *options)
{
	struct text text = { .pool = pool };

	if (options->one_device)
		text_printf(&text, " --device=%" PRIu64, options->device);
	if (options->first_launch)
		text_printf(&text, " --launch=%" PRIu64, options->first_launch);
	if (options->last_launch == UINT64_MAX)
		text_printf(&text, "-");
	else if (options->last_launch != options->first_launch)
		text_printf(&text, "-%" PRIu64, options->last_launch);
	if (options->range)
		text_printf(&text, " --range=%s", options->range);
	if (options->average)
		text_printf(&text, " --average");
	return text.size ? clean_string(pool, text.at + 1) : "";
}
