/* The writers, one file for each format. */
#pragma once

#include "document.h"
#include "output.h"

struct grid;
struct page;

void write_text(struct output *output, const struct document *document);
void write_csv(struct output *output, const struct document *document);
void write_json(struct output *output, const struct document *document);
void write_markdown(struct output *output, const struct document *document);
void write_html(struct output *output, const struct document *document);
void write_trace(struct output *output, const struct document *document);

void write_diff_text(struct output *output, const struct comparison_document *document);
void write_diff_csv(struct output *output, const struct comparison_document *document);
void write_diff_json(struct output *output, const struct comparison_document *document);
void write_diff_markdown(struct output *output, const struct comparison_document *document);
void write_diff_html(struct output *output, const struct comparison_document *document);
/* Give either the comparison, or the error that prevented it. */
void write_junit(struct pool *pool, struct output *output,
		 const struct comparison_document *document, const struct prof_diagnostic *error);

/* Writes a page as text to where -o says. */
bool save_text_page(struct cli *cli, const struct page *page);

/* A JSON string, or null. It lives as long as the pool. */
const char *json_string(struct pool *pool, const char *text);
