/* The members of a page's data, each written by a file of its own. page/data.js has their types. */
#pragma once

#include "document.h"
#include "formats/html/parts.h"
#include "layout/listing.h"

/* These bound the page, however large the design. */
enum {
	MOST_FINDINGS = 200,
	MOST_ROWS = 10000
};

/* What the user has settled about a table, and the page must therefore leave as it is. */
struct arrangement {
	bool has_own_order;
	bool has_own_columns;
};

/* A long table is cut. Unless its order is the user's, the rows that matter most stay. */
void put_table(const struct data_writer *data, const char *name, const struct prof_table *table,
	       struct arrangement arrangement);
void put_tables(const struct data_writer *data, const table_vec *tables,
		struct arrangement arrangement);

void put_findings(const struct data_writer *data, const struct document *document);
/* What a reader would look for in the tables of groups and iterations. */
void put_answers(const struct data_writer *data, const struct document *document);
void put_time_split(const struct data_writer *data, const struct prof_table *time);
void put_pipeline(const struct data_writer *data, const struct document *document);
void put_timeline(const struct data_writer *data, const struct document *document);
void put_trends(const struct data_writer *data, const struct history_document *document);
/* Nothing, unless some variant has an area. */
void put_front(const struct data_writer *data, const struct variants_result *whole);

/* Source with each line's measurements, and the accesses that a line can be opened to show. */
void put_measured_source(const struct data_writer *data, const struct document *document);
/* The new side's source with each line's changes; and the base's, if some line is only there. */
void put_changed_source(const struct data_writer *data, const struct comparison_document *document);
