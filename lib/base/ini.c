/* One line of an xrt.ini. */
#include "base/ini.h"

bool ini_next_line(struct span *rest, struct ini_line *line)
{
	if (!rest->size)
		return false;

	const char *start = rest->at;
	struct span content = span_trim(span_cut(rest, '\n'));

	*line = (struct ini_line){
		.kind = INI_FAULTY,
		.text = span_between(start, rest->at),
		.name = span_of(""),
		.value = span_of(""),
	};
	if (!content.size || span_starts(content, "#") || span_starts(content, ";")) {
		line->kind = INI_COMMENT;
	} else if (span_skip(&content, "[")) {
		if (span_find(content, "]")) {
			line->kind = INI_GROUP;
			line->name = span_trim(span_cut(&content, ']'));
		}
	} else if (span_find(content, "=") && !span_starts(content, "=")) {
		line->kind = INI_KEY;
		line->name = span_trim(span_cut(&content, '='));
		line->value = span_trim(content);
	}
	return true;
}
