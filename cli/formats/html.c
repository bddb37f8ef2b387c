/*
 * One self-contained HTML page: page/page.html, with the style sheet, the data and the script put
 * where its comments name them. The script builds all that is seen from the data.
 */
#include "formats/formats.h"
#include "formats/html_data.h"
#include "page_assets.h"

/* Copies the template up to the marker, and gives what follows that. */
static const char *copy_until(FILE *file, const char *template, const char *marker)
{
	const char *found = strstr(template, marker);

	fwrite(template, 1, (size_t)(found - template), file);
	return found + strlen(marker);
}

/* Writes all that comes before the data, and gives the rest of the template. */
static const char *start_page(FILE *file)
{
	const char *rest = copy_until(file, page_html, "/* STYLE */");

	fputs(page_css, file);
	return copy_until(file, rest, "/* DATA */");
}

static void finish_page(FILE *file, const char *rest)
{
	rest = copy_until(file, rest, "/* SCRIPT */");
	fputs(page_js, file);
	fputs(rest, file);
}

static void write_html(struct output *output, const struct document *document)
{
	const char *rest = start_page(output->file);

	write_report_data(output->file, document);
	finish_page(output->file, rest);
}

static void write_diff_html(struct output *output, const struct comparison_document *document)
{
	const char *rest = start_page(output->file);

	write_comparison_data(output->file, document);
	finish_page(output->file, rest);
}

static void write_history_html(struct output *output, const struct history_document *document)
{
	const char *rest = start_page(output->file);

	write_history_data(output->file, document);
	finish_page(output->file, rest);
}

const struct output_format html_format = {
	.name = "html",
	.tables = SHOWN_IN_HTML,
	.holds_notes = true,
	.is_for_people = true,
	.write_report = write_html,
	.write_diff = write_diff_html,
	.write_history = write_history_html,
};
