/* Reading the preamble's lines, also as a spreadsheet saves them, and telling the release. */
#include "readers/xrt/preamble.h"

#include "base/csv.h"

enum {
	LINES_BEFORE_A_TITLE = 10, /* that a person may have added */
	MINOR_OF_2021_1 = 11,      /* XRT 2.11 */
	RELEASES_PER_YEAR = 2,
	YEAR = 10 /* in a release's number */
};

bool preamble_has_title(struct span head, const char *title)
{
	struct span line;

	for (unsigned i = 0; i < LINES_BEFORE_A_TITLE && span_next_line(&head, &line); i++) {
		struct span first = csv_cut(&line, csv_separator(line));

		span_skip(&first, "SDAccel ");
		if (span_is(first, title))
			return true;
	}
	return false;
}

/* The line as XRT wrote it: a spreadsheet pads it, and quotes it if it holds a comma. */
static struct span as_written(struct span line)
{
	for (const char *separator = ",;\t"; *separator; separator++)
		line = csv_unpad(line, *separator);

	struct span rest = line;
	const struct span first = csv_cut(&rest, ',');

	return rest.size ? line : first;
}

struct span preamble_value(struct span head, const char *key)
{
	for (struct span line; span_next_line(&head, &line);) {
		line = as_written(line);
		if (span_skip(&line, key) && span_skip(&line, ":"))
			return span_trim(line);
	}
	return span_of("");
}

unsigned parse_release(struct span text)
{
	uint64_t year, half;

	if (!span_to_u64(span_cut(&text, '.'), &year) || year < 2000 || year > 3000 ||
	    !span_to_u64((struct span){ text.at, MIN(text.size, 1) }, &half))
		return RELEASE_UNKNOWN;
	return (unsigned)(YEAR * year + half);
}

/* From 2.11 on, each minor version of XRT is the next half-yearly release. */
static unsigned release_of_build(struct span version)
{
	const uint64_t beyond_belief = 1000;
	uint64_t minor;

	if (!span_skip(&version, "2.") || !span_to_u64(span_cut(&version, '.'), &minor) ||
	    minor < MINOR_OF_2021_1 || minor >= beyond_belief)
		return RELEASE_UNKNOWN;

	const unsigned later = (unsigned)minor - MINOR_OF_2021_1;

	return RELEASE_2021_1 + YEAR * (later / RELEASES_PER_YEAR) + later % RELEASES_PER_YEAR;
}

unsigned preamble_release(struct span head)
{
	/* "Tool version" lags behind in some releases, so it is the last resort. */
	unsigned release = parse_release(preamble_value(head, "Build version branch"));

	if (release == RELEASE_UNKNOWN)
		release = release_of_build(preamble_value(head, "XRT build version"));
	if (release == RELEASE_UNKNOWN)
		release = parse_release(preamble_value(head, "Tool version"));
	return release;
}

const char *preamble_sdk(struct pool *pool, struct span head)
{
	const struct span build = preamble_value(head, "XRT build version");

	if (build.size)
		return pool_printf(pool, "XRT %.*s", SPAN_QUOTE(build));
	return span_copy(pool, preamble_value(head, "Tool version"));
}
