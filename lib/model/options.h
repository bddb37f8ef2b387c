/* What the user asked for, as far as it changes what is read. */
#pragma once

#include "base/log.h"
#include "table/descriptor.h"

/* A recorded path that starts with `from` is looked for under `to`. */
struct path_mapping {
	const char *from, *to;
};

/* How rows of counters are parsed. All give the same result, and the tests hold them to it. */
enum scanner {
	SCANNER_FASTEST,
	SCANNER_PLAIN, /* without any vector instruction */
	SCANNER_NONE   /* the careful parser alone */
};

/* From 1, with both ends. */
struct launch_numbers {
	uint64_t first, last;
};

struct options {
	string_vec kernel_globs;
	bool one_device;
	uint64_t device;                     /* if one_device */
	VEC(struct launch_numbers) launches; /* none: all of them */
	const char *range; /* only what starts in a range with this label counts; or NULL */
	const char *label; /* that names the profile once it is saved; or NULL */
	double fmax_mhz;   /* 0: the file's */
	string_vec source_dirs;
	VEC(struct path_mapping) path_maps;
	bool no_disk_sources;
	bool average;        /* data sets of execution counts, instead of adding them */
	bool wants_compiled; /* so a build will do without its run, and its report must be usable */
	enum detail detail;

	/* The rest is for the command-line program and the tests, and no promise. */
	uint64_t earliest_launches; /* if not 0, detail is wanted only of so many in each run */
	enum scanner scanner;
	unsigned threads; /* 0: by the number of processors */
	bool keep_going;  /* after an error, to find the others */
};

/* Takes the names and values of prof_set_option(). False, with an error, for any other. */
bool options_set(struct options *options, struct log *log, const char *name, const char *value);
/* Whether --kernel lets this name through. */
bool options_select_kernel(const struct options *options, const char *name);
/* The same for a name that may be mangled, which --kernel can give in any form that is shown. */
bool options_select_recorded_kernel(struct pool *pool, const struct options *options,
				    const char *recorded);

/* Whether --launch lets the launch with this number through. */
static inline bool options_select_launch(const struct options *options, uint64_t number)
{
	vec_each(numbers, &options->launches)
		if (number >= numbers->first && number <= numbers->last)
			return true;
	return !options->launches.count;
}

/* Whether only some launches of a kernel count. */
static inline bool options_pick_launches(const struct options *options)
{
	return options->one_device || options->launches.count || options->range;
}

/* Whether any kernel or launch may be left out. */
static inline bool options_narrow(const struct options *options)
{
	return options->kernel_globs.count || options_pick_launches(options);
}

/* The --kernel options as they would be typed; "" if there are none. */
const char *options_describe_kernels(struct pool *pool, const struct options *options);
/* The options that change the numbers in a row, as they would be typed; "" if there are none. */
const char *options_describe_selection(struct pool *pool, const struct options *options);
