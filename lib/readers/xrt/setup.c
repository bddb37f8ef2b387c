/* xrt.ini and the .xclbin. Neither has a figure, but they explain a folder with no measurement. */
#include <inttypes.h>

#include "base/ini.h"
#include "readers/xrt/xrt.h"

/* The keys of [Debug] that make XRT write a summary or a trace. */
static const struct profiling_key {
	const char *name;
	bool takes_a_level;       /* and not true or false */
	const char *only_release; /* unless today's XRT reads it */
} profiling_keys[] = {
	{ "host_trace" },
	{ "opencl_trace" },
	{ "native_xrt_trace" },
	{ "lop_trace" },
	{ "xrt_trace" },
	{ "device_counters" },
	{ "device_trace", .takes_a_level = true },
	{ "profile", .only_release = "up to 2021.2" },
	{ "timeline_trace", .only_release = "up to 2021.2" },
	{ "opencl_summary", .only_release = "from 2021.1 to 2022.1" },
	{ "data_transfer_trace", .takes_a_level = true, .only_release = "up to 2022.1" },
};

/* What an xrt.ini amounts to, as XRT reads it. The texts are causes for a message, or NULL. */
struct settings {
	struct pool *pool;
	struct span group;
	struct map groups; /* the set of those that have keys */
	struct map keys;   /* and that of the keys in this one */

	const char *misspelt; /* a value that was meant to switch something on */
	const char *outdated; /* a key that is on */
	bool is_on;           /* by a key of today's */
};

static bool is_any_of(struct span value, const char *words)
{
	for (struct span rest = span_of(words); rest.size;)
		if (span_equal(value, span_cut(&rest, ' ')))
			return true;
	return false;
}

static void read_switch(struct settings *settings, const struct profiling_key *key,
			struct span value)
{
	/* Only a text may be quoted. */
	if (key->takes_a_level && span_ends(value, "\"") && span_skip(&value, "\""))
		span_drop(&value, "\"");
	if (is_any_of(value, "false 0 off"))
		return;
	if (!is_any_of(value, key->takes_a_level ? "coarse fine accel" : "true 1")) {
		const char *why = key->takes_a_level ? "it must be coarse, fine or accel"
						     : "it must be true, in lower case";

		if (span_find(value, "#") || span_find(value, ";"))
			why = "a comment must have a line to itself";
		settings->misspelt =
			pool_printf(settings->pool, "XRT does not understand '%s=%.*s': %s",
				    key->name, SPAN_QUOTE(value), why);
	} else if (key->only_release) {
		settings->outdated =
			pool_printf(settings->pool, "This file has %s, which XRT reads only %s",
				    key->name, key->only_release);
	} else {
		settings->is_on = true;
	}
}

/* Gives what is wrong with the line, or NULL. */
static const char *read_line(struct settings *settings, const struct ini_line *line)
{
	struct pool *pool = settings->pool;

	switch (line->kind) {
	case INI_COMMENT:
		break;
	case INI_FAULTY:
		return span_without_bom(line->text).size < line->text.size
			       ? "starts with a byte order mark"
			       : "is no [group], key=value or comment";
	case INI_GROUP:
		settings->group = line->name;
		settings->keys = (struct map){ 0 };
		if (map_get(&settings->groups, line->name))
			return pool_printf(pool, "repeats the group [%.*s]",
					   SPAN_QUOTE(line->name));
		break;
	case INI_KEY:
		map_mark(pool, &settings->groups, settings->group);
		if (!map_mark(pool, &settings->keys, line->name))
			return pool_printf(pool, "repeats the key %.*s", SPAN_QUOTE(line->name));
		array_each(key, profiling_keys)
			if (span_is(settings->group, "Debug") && span_is(line->name, key->name))
				read_switch(settings, key, line->value);
		break;
	}
	return NULL;
}

static const char *why_nothing_was_written(struct pool *pool, struct span ini)
{
	struct settings settings = { .pool = pool, .group = span_of("") };
	struct ini_line line;

	for (uint64_t number = 1; ini_next_line(&ini, &line); number++) {
		const char *fault = read_line(&settings, &line);

		if (fault)
			return pool_printf(pool,
					   "XRT ignores this whole file, since line %" PRIu64 " %s",
					   number, fault);
	}
	if (settings.misspelt)
		return settings.misspelt;
	if (settings.is_on)
		return "This file switches profiling on, so the program did not exit, ran in "
		       "another folder, or found another xrt.ini first";
	return settings.outdated ? settings.outdated
				 : "This file switches no profiling on in a group [Debug]";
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
	SCRATCH_POOL(scratch, profile->pool);
	struct text ini = { .pool = scratch };
	struct span bytes;

	if (!input_peek_further(probed->file->input, &bytes))
		return false;
	/* XRT takes the mark for text, so it must be judged too. */
	text_append(&ini, span_of(probed->input->has_byte_order_mark ? "\xef\xbb\xbf" : ""));
	text_append(&ini, bytes);
	probed->file->if_alone = (struct complaint){
		PROBLEM_NO_XRT_PROFILE,
		pool_printf(profile->pool, "there is no summary or trace. %s",
			    why_nothing_was_written(scratch, text_span(&ini))),
	};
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
