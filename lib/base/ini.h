/*
 * The lines of an xrt.ini, by the rules of XRT, which reads it with Boost's property tree. They are
 * strict: case matters, a comment is a whole line, and only a line feed ends a line.
 */
#pragma once

#include "base/span.h"

enum ini_kind {
	INI_COMMENT, /* starts with # or a semicolon, or is blank */
	INI_GROUP,   /* [name], with anything after it */
	INI_KEY,     /* name=value */
	INI_FAULTY,  /* none of those, which makes XRT drop the whole file */
};

struct ini_line {
	enum ini_kind kind;
	struct span text;  /* as written, with its line end */
	struct span name;  /* of a group or a key, trimmed */
	struct span value; /* of a key, trimmed. What looks like a comment is part of it */
};

/*
 * Takes the next line out of *rest. False when nothing is left. A byte order mark is text to XRT,
 * so it spoils the line that it starts. XRT also drops a file that repeats a key within a group, or
 * a group that already has keys, which a single line cannot show.
 */
bool ini_next_line(struct span *rest, struct ini_line *line);
