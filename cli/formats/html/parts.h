/* The parts that the sections of a page's data are made of. */
#pragma once

#include "base/json_write.h"
#include "layout/page.h"

struct data_writer {
	struct pool *pool;
	struct json_writer *json;
};

/* A string, cut short if it is very long. Null if the text is NULL. */
void put_short(const struct data_writer *data, const char *name, const char *text);
/* The cells that the row has been given so far. */
void put_cells(const struct data_writer *data, const char *name, const struct grid_row *row);
/* The members `columns` and `legend`. The legend explains the marks of the rows added so far. */
void put_columns_and_legend(const struct data_writer *data, const struct grid *grid);
void put_grid(const struct data_writer *data, const struct grid *grid);
void put_blocks(const struct data_writer *data, const struct page *page);
