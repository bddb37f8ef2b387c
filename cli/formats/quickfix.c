/* Findings as a compiler's warnings, which Vim, Emacs and VS Code can step through. */
#include <inttypes.h>

#include "formats/formats.h"
#include "formats/terminal.h"
#include "layout/places.h"

static void write_quickfix(struct output *output, const struct document *document)
{
	const placed_finding_vec findings = place_findings(document);

	vec_each(finding, &findings) {
		const char *line = pool_printf(document->pool, "%s:%" PRIu64 ": warning: %s",
					       finding->path, finding->line, finding->message);

		fprintf(output->file, "%s\n", inert_string(document->pool, line));
	}
}

const struct output_format quickfix_format = {
	.name = "quickfix",
	.tables = SHOWN_IN_EDITOR,
	.is_for_people = true,
	.is_findings_only = true,
	.write_report = write_quickfix,
};
