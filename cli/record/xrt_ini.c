/*
 * The user's file is taken apart and written anew, since XRT drops a whole file for one faulty line
 * or for a group or key that comes twice.
 */
#include "record/xrt_ini.h"

#include <errno.h>

#include "base/ini.h"
#include "base/map.h"
#include "record/disk.h"
#include "record/say.h"

struct key {
	struct span name, value; /* value.at is NULL once it is removed */
};

struct group {
	struct span name; /* empty for the keys before the first group */
	VEC(struct key *) keys;
	struct map keys_by_name;
};

struct settings {
	struct pool *pool;
	VEC(struct group *) groups;
	struct map groups_by_name;
};

/* These two add it if it is new. */

static struct group *group_named(struct settings *settings, struct span name)
{
	void **slot = map_slot(settings->pool, &settings->groups_by_name, name);

	if (!*slot) {
		struct group *group = pool_make(settings->pool, struct group);

		group->name = name;
		*slot = *vec_push(settings->pool, &settings->groups) = group;
	}
	return *slot;
}

static struct key *key_named(struct pool *pool, struct group *group, struct span name)
{
	void **slot = map_slot(pool, &group->keys_by_name, name);

	if (!*slot) {
		struct key *key = pool_make(pool, struct key);

		key->name = name;
		*slot = *vec_push(pool, &group->keys) = key;
	}
	return *slot;
}

/* ---- The user's settings ---- */

/* The file that XRT would have read, or NULL. */
static const char *find_users_file(struct pool *pool, const struct host *host)
{
	static const char *const variables[] = { "XRT_INI_PATH", "SDACCEL_INI_PATH" };
	static const char *const names[] = { "xrt.ini", "sdaccel.ini" };
	string_vec folders = { 0 };

	array_each(variable, variables) {
		const char *path = getenv(*variable);

		if (path && leads_to_file(path))
			return path;
	}
	vec_each(program, &host->programs)
		*vec_push(pool, &folders) = folder_of(pool, *program);
	*vec_push(pool, &folders) = ".";
	vec_each(folder, &folders)
		array_each(name, names)
			if (leads_to_file(path_in(pool, *folder, *name)))
				return path_in(pool, *folder, *name);
	return NULL;
}

static bool read_users_file(struct cli *cli, const char *path, struct settings *settings)
{
	struct group *group = group_named(settings, span_of(""));
	struct ini_line line;
	struct span rest;

	if (!read_file(cli->pool, path, &rest))
		return refuse(&cli->log, PROBLEM_CANNOT_READ, at_file(path), "cannot be read: %s",
			      strerror(errno));
	if (span_has_nul(rest))
		return refuse(&cli->log, PROBLEM_UTF16, at_file(path),
			      "is UTF-16, or no text at all, so XRT cannot read its settings");
	rest = span_without_bom(rest);
	for (uint64_t number = 1; ini_next_line(&rest, &line); number++) {
		if (line.kind == INI_GROUP)
			group = group_named(settings, line.name);
		else if (line.kind == INI_KEY)
			key_named(cli->pool, group, line.name)->value = line.value;
		else if (line.kind == INI_FAULTY)
			log_warning(&cli->log, PROBLEM_INI_LINE, at_line(path, number),
				    "is no group, key or comment, so the recording leaves it out");
	}
	return true;
}

/* ---- Ours ---- */

static void set_key(struct pool *pool, struct group *group, const char *name, const char *value)
{
	key_named(pool, group, span_of(name))->value = value ? span_of(value) : (struct span){ 0 };
}

/* How much of the device to trace is the user's choice, under either of its two names. */
static const char *device_detail(struct pool *pool, struct group *debug)
{
	static const char *const names[] = { "device_trace", "data_transfer_trace" };
	static const char *const details[] = { "fine", "coarse", "accel" };

	array_each(name, names)
		array_each(detail, details)
			if (span_is(key_named(pool, debug, span_of(*name))->value, *detail))
				return *detail;
	return "coarse";
}

static bool is_on(struct pool *pool, struct group *group, const char *name)
{
	return span_is(key_named(pool, group, span_of(name))->value, "true");
}

/* A script hides its program's libraries, so there the user's own keys tell. */
static bool is_native(struct pool *pool, struct group *debug, const struct host *host)
{
	if (host->uses_xrt || host->uses_opencl)
		return !host->uses_opencl;
	return is_on(pool, debug, "native_xrt_trace") && !is_on(pool, debug, "opencl_trace") &&
	       !is_on(pool, debug, "host_trace");
}

/* One set of keys serves 2020.1 to 2025.2, since each release passes over those of the others. */
static void switch_profiling_on(struct settings *settings, const struct host *host)
{
	struct pool *pool = settings->pool;
	struct group *debug = group_named(settings, span_of("Debug"));
	const char *detail = device_detail(pool, debug);
	const char *if_native = is_native(pool, debug, host) ? "true" : NULL;
	const char *if_not_native = if_native ? NULL : "true";

	/* Only one of these three: with more, the summary can count each OpenCL transfer twice. */
	set_key(pool, debug, "host_trace", if_not_native);
	set_key(pool, debug, "native_xrt_trace", if_native);
	set_key(pool, debug, "opencl_trace", NULL);
	/* In 2020.2 these two would cost a native program its device trace. */
	set_key(pool, debug, "profile", if_not_native);
	set_key(pool, debug, "timeline_trace", if_not_native);
	set_key(pool, debug, "data_transfer_trace", detail);
	set_key(pool, debug, "device_trace", detail);
	/* The files must land where they are collected. */
	set_key(pool, debug, "profiling_directory", NULL);
}

static const char *text_of(const struct settings *settings)
{
	struct text text = { .pool = settings->pool };

	text_printf(&text, "# The settings with which 'prof-report record' ran the command.\n");
	vec_each(group, &settings->groups) {
		if ((*group)->name.size)
			text_printf(&text, "[%s]\n", span_copy(text.pool, (*group)->name));
		vec_each(key, &(*group)->keys)
			if ((*key)->value.at)
				text_printf(&text, "%s=%s\n", span_copy(text.pool, (*key)->name),
					    span_copy(text.pool, (*key)->value));
	}
	return text_string(&text);
}

const char *xrt_ini_compose(struct cli *cli, const struct host *host)
{
	struct settings settings = { .pool = cli->pool };
	const char *users_file = find_users_file(cli->pool, host);

	if (users_file && !read_users_file(cli, users_file, &settings))
		return NULL;
	if (users_file)
		say(cli, "taking XRT's settings from %s", users_file);
	switch_profiling_on(&settings, host);
	return text_of(&settings);
}
