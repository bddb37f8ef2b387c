/* The output formats: a file and a descriptor for each. */
#pragma once

#include "document.h"
#include "output.h"

struct page;

struct output_format {
	const char *name;           /* for --format */
	const char *const *endings; /* of a file that gets it without --format; may be NULL */
	enum shown_in tables;       /* those that it has unless the user chooses */
	bool holds_notes;           /* if not, they go to standard error */
	bool is_for_people;         /* so it has the short names of SYCL kernels and pipes */
	bool is_for_review;         /* so a report in it opens with the verdict of its budgets */
	bool is_timeline_only;      /* so it needs single events, and its tables cannot be shaped */
	bool is_findings_only;      /* so no other table can be chosen */
	bool has_all_diff_columns;
	bool writes_batches; /* so it need not be given a long table whole */
	void (*write_report)(struct output *output, const struct document *document);
	/* These are NULL if it cannot show such a document. */
	void (*write_diff)(struct output *output, const struct comparison_document *document);
	void (*write_history)(struct output *output, const struct history_document *document);
	void (*write_variants)(struct output *output, const struct variants_document *document);
};

#define OUTPUT_FORMAT(descriptor) extern const struct output_format descriptor;
#include "formats/formats.def"
#undef OUTPUT_FORMAT

/* A list of endings for a descriptor. */
#define FILE_ENDINGS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* All of them, ended by NULL. */
extern const struct output_format *const output_formats[];

/* The format that such a name stands for, or else text. The path may be NULL. */
const struct output_format *format_for_file(const char *path);

/* Writes a page as text to where -o says. */
bool save_text_page(struct cli *cli, const struct page *page);
