/* Tables as JSON: an array with an object for each row, on a line of its own. */
#pragma once

#include "base/json_write.h"
#include "table/table.h"

/* With the decimals that a table's cell would have; null for NAN. */
void json_put_real(struct json_writer *writer, const char *name, double value);
/* The cell under its column's name; null if it is empty. */
void json_put_cell(struct json_writer *writer, struct row row, enum column_id column);
/* The columns that are on show. */
void json_put_table(struct json_writer *writer, const char *name, const struct prof_table *table);
