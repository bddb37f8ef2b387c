/* Nothing here looks at the disk: the paths may be those of another machine. */
#include "base/path.h"

#include <strings.h>

#include "base/text.h"

enum {
	DRIVE_BYTES = 2,      /* "C:" */
	LOWER_CASE_BIT = 0x20 /* of an ASCII letter */
};

static bool has_drive(const char *text)
{
	const char letter = (char)(text[0] | LOWER_CASE_BIT);

	return letter >= 'a' && letter <= 'z' && text[1] == ':';
}

/* A ".." cancels the name before it. With none there it stays, unless it would leave the root. */
static span_vec components_of(struct pool *pool, struct span rest, bool absolute)
{
	span_vec kept = { 0 };

	while (rest.size) {
		const struct span part = span_cut(&rest, '/');
		const bool goes_up = span_is(part, "..");
		const bool follows_a_name = kept.count && !span_is(*vec_last(&kept), "..");

		if (!part.size || span_is(part, "."))
			continue;
		if (goes_up && follows_a_name)
			kept.count--;
		else if (!goes_up || !absolute)
			*vec_push(pool, &kept) = part;
	}
	return kept;
}

struct path path_normalise(struct pool *pool, const char *text)
{
	SCRATCH_POOL(scratch, pool);
	struct path path = { .windows = has_drive(text) || strchr(text, '\\') };
	struct text normal = { .pool = pool };
	char *slashed = span_copy(scratch, span_of(text));

	for (char *at = strchr(slashed, '\\'); at; at = strchr(at, '\\'))
		*at = '/';
	if (has_drive(slashed)) {
		text_printf(&normal, "%c:", slashed[0] & ~LOWER_CASE_BIT);
		slashed += DRIVE_BYTES;
	}
	path.absolute = has_drive(text) || *slashed == '/';

	const span_vec parts = components_of(scratch, span_of(slashed), path.absolute);

	vec_each(part, &parts) {
		if (path.absolute || part != parts.items)
			text_append(&normal, span_of("/"));
		text_append(&normal, *part);
	}
	path.text = text_string(&normal);
	return path;
}

/* Whether the path starts with these whole components. */
static bool has_prefix(struct path path, struct path prefix)
{
	const size_t size = strlen(prefix.text);

	if (prefix.absolute != path.absolute)
		return false;
	if (paths_ignore_case(path, prefix)) {
		if (strncasecmp(path.text, prefix.text, size) != 0)
			return false;
	} else if (strncmp(path.text, prefix.text, size) != 0) {
		return false;
	}
	return size == 0 || path.text[size] == '\0' || path.text[size] == '/';
}

bool path_map(struct pool *pool, struct path *path, const char *from, const char *to)
{
	const struct path prefix = path_normalise(pool, from);
	const bool was_windows = path->windows;

	if (!has_prefix(*path, prefix))
		return false;

	const char *rest = path->text + strlen(prefix.text);

	*path = path_normalise(pool, pool_printf(pool, "%s/%s", *to ? to : ".", rest));
	if (was_windows)
		path->windows = true;
	return true;
}

const char *path_first_tail(struct path path)
{
	struct span tail = span_of(path.text);

	if (has_drive(path.text))
		tail = span_after(tail, DRIVE_BYTES);
	while (span_skip(&tail, "/") || span_skip(&tail, "../"))
		continue;
	return tail.at;
}

const char *path_next_tail(const char *tail)
{
	const char *slash = strchr(tail, '/');

	return slash ? slash + 1 : NULL;
}

bool path_has_tail(struct path path, const char *tail, bool ignore_case)
{
	const size_t size = strlen(path.text);
	const size_t tail_size = strlen(tail);

	if (tail_size > size)
		return false;

	const char *start = path.text + size - tail_size;
	const bool starts_a_component = start == path.text || start[-1] == '/';

	if (!starts_a_component)
		return false;
	if (ignore_case)
		return strcasecmp(start, tail) == 0;
	return strcmp(start, tail) == 0;
}

void path_tails_add(struct pool *pool, struct path_tails *tails, struct path path)
{
	for (const char *tail = path_first_tail(path); tail; tail = path_next_tail(tail))
		if (!map_mark(pool, &tails->seen, span_of(tail)))
			map_mark(pool, &tails->shared, span_of(tail));
}

const char *path_unique_tail(const struct path_tails *tails, struct path path)
{
	const char *name = path.text;

	for (const char *tail = path_first_tail(path);
	     tail && !map_get(&tails->shared, span_of(tail)); tail = path_next_tail(tail))
		name = tail;
	return name;
}

const char *path_fold_case(struct pool *pool, const char *text)
{
	char *folded = span_copy(pool, span_of(text));

	for (char *at = folded; *at; at++)
		if (*at >= 'A' && *at <= 'Z')
			*at |= LOWER_CASE_BIT;
	return folded;
}

const char *path_in(struct pool *pool, const char *folder, const char *name)
{
	/* By itself, that name would mean standard input. */
	if (same_text(folder, ".") && !same_text(name, "-"))
		return span_copy(pool, span_of(name));
	return pool_printf(pool, "%s%s%s", folder, span_ends(span_of(folder), "/") ? "" : "/",
			   name);
}

const char *folder_of(struct pool *pool, const char *path)
{
	const char *slash = strrchr(path, '/');

	if (!slash)
		return ".";
	return slash == path ? "/" : span_copy(pool, span_between(path, slash));
}

bool stays_below(const char *path)
{
	for (struct span rest = span_of(path); rest.size;)
		if (span_is(span_cut(&rest, '/'), ".."))
			return false;
	return *path != '/';
}
