/* A table's values as people read them. */
#pragma once

#include "table/table.h"

/* The column that a row of a diff or a history is about; COL_NONE if there is none. */
enum column_id metric_of(struct row row);

/* In the unit that suits the column and the value's size. NAN is "-". */
const char *show_value(struct pool *pool, enum column_id column, double value);
/* The same for a cell of any kind. */
const char *show_cell(struct pool *pool, struct row row, enum column_id column);
/* For a row of `lines`: "global read x3". */
const char *access_kind(struct pool *pool, struct row line);
/* The row's file and line, as "k.cl:7". Its file alone if it has no line; NULL if it has none. */
const char *place_in_words(struct pool *pool, struct row row);
