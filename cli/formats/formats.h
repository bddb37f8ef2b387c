/* The output formats: a file and a descriptor for each. */
#pragma once

#include "document.h"
#include "output.h"

struct page;

struct output_format {
	const char *name;     /* for --format */
	enum shown_in tables; /* those that it has unless the user chooses */
	bool holds_notes;     /* if not, they go to standard error */
	void (*write_report)(struct output *output, const struct document *document);
	/* NULL if it cannot show a comparison. */
	void (*write_diff)(struct output *output, const struct comparison_document *document);
};

extern const struct output_format text_format, csv_format, json_format, markdown_format,
	html_format, trace_format;

/* Writes a page as text to where -o says. */
bool save_text_page(struct cli *cli, const struct page *page);
