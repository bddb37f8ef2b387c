/* The list of output formats, and which of them a file's name asks for. */
#include "formats/formats.h"

const struct output_format *const output_formats[] = {
#define OUTPUT_FORMAT(descriptor) &descriptor,
#include "formats/formats.def"
#undef OUTPUT_FORMAT
	NULL
};

/* The longest ending wins, so that run.trace.json is a trace. */
const struct output_format *format_for_file(const char *path)
{
	const struct output_format *best = &text_format;
	size_t longest = 0;

	for (const struct output_format *const *format = output_formats; *format; format++)
		for (const char *const *ending = (*format)->endings; ending && *ending; ending++)
			if (strlen(*ending) > longest &&
			    span_ends_in_any_case(span_of(path), *ending)) {
				best = *format;
				longest = strlen(*ending);
			}
	return best;
}
