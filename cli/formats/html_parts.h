/* The parts that the data of every HTML page has. */
#pragma once

#include "base/json_write.h"
#include "layout/page.h"

struct data_writer {
	struct pool *pool;
	struct json_writer *json;
};

/* Opens the object, which the caller ends. */
struct data_writer start_data(struct pool *pool, FILE *file);

/* A string, cut short if it is very long. Null if the text is NULL. */
void put_short(const struct data_writer *data, const char *name, const char *text);
void put_blocks(const struct data_writer *data, const struct page *page);
/* A long table is cut. Unless the user has arranged it, the rows that matter most stay. */
void put_tables(const struct data_writer *data, const table_vec *tables, bool arranged);
