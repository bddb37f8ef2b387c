#include "base/path.h"

#include <strings.h>

#include "base/text.h"

static bool has_drive(const char *text)
{
	const char letter = (char)(text[0] | 0x20);

	return letter >= 'a' && letter <= 'z' && text[1] == ':';
}

static span_vec components_of(struct pool *pool, struct span rest, bool absolute)
{
	span_vec kept = { 0 };

	while (rest.size) {
		const struct span part = span_cut(&rest, '/');
		const bool up = span_is(part, "..");

		if (up && kept.count && !span_is(*vec_last(&kept), ".."))
			kept.count--;
		else if (part.size && !span_is(part, ".") && !(up && absolute))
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

	for (char *at = slashed; (at = strchr(at, '\\'));)
		*at = '/';
	if (has_drive(slashed)) {
		text_printf(&normal, "%c:", slashed[0] & ~0x20);
		slashed += 2;
	}
	path.absolute = normal.size || *slashed == '/';

	const span_vec parts = components_of(scratch, span_of(slashed), path.absolute);

	vec_each(part, &parts) {
		if (path.absolute || part != parts.items)
			text_append(&normal, span_of("/"));
		text_append(&normal, *part);
	}
	path.text = text_string(&normal);
	return path;
}

bool path_map(struct pool *pool, struct path *path, const char *from, const char *to)
{
	const struct path prefix = path_normalise(pool, from);
	const size_t size = strlen(prefix.text);

	if (prefix.absolute != path->absolute ||
	    (path->windows || prefix.windows ? strncasecmp : strncmp)(path->text, prefix.text,
								      size) != 0 ||
	    (size && path->text[size] && path->text[size] != '/'))
		return false;

	const bool windows = path->windows;

	*path = path_normalise(pool, pool_printf(pool, "%s/%s", *to ? to : ".", path->text + size));
	path->windows |= windows;
	return true;
}

const char *path_first_tail(struct path path)
{
	struct span tail = span_of(has_drive(path.text) ? path.text + 2 : path.text);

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
	const size_t size = strlen(path.text), tail_size = strlen(tail);

	if (tail_size > size)
		return false;

	const char *start = path.text + size - tail_size;

	return (start == path.text || start[-1] == '/') &&
	       !(ignore_case ? strcasecmp : strcmp)(start, tail);
}

const char *path_fold_case(struct pool *pool, const char *text)
{
	char *folded = span_copy(pool, span_of(text));

	for (char *at = folded; *at; at++)
		if (*at >= 'A' && *at <= 'Z')
			*at |= 0x20;
	return folded;
}
