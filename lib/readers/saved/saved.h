/* Reports that were saved with --format=json. prof-report-formats(5) describes the document. */
#pragma once

#include "base/json_write.h"
#include "model/profile.h"

#define SAVED_FORMAT_NAME "prof-report"

/* Goes up only if an older release would misread the document. Every older one stays readable. */
enum {
	SAVED_FORMAT_VERSION = 1
};

/* The tables that go into a saved report. */
struct saved_content {
	table_vec tables;
	VEC(table_vec) runs; /* if there are several: for each, those that diff compares */
	bool narrowed;       /* rows or columns were left out */
};

void saved_write(struct pool *pool, FILE *file, const struct profile *profile,
		 const struct saved_content *content);

/* The parts that the JSON of a diff or a history has too. */
void saved_put_build(struct json_writer *writer, const char *name, struct prof_build build);
void saved_put_diagnostic(struct json_writer *writer, const char *name,
			  const struct prof_diagnostic *diagnostic);
void saved_put_diagnostics(struct json_writer *writer, const struct log *log);
void saved_put_tables(struct json_writer *writer, const table_vec *tables);
