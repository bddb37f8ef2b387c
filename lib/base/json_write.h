/*
 * Writing JSON to a stream, value by value. Commas, quotes and escapes take care of themselves.
 *
 * Every function takes the name that the value has in its object, or NULL for an item of an array
 * and for the document itself. A failed write shows in the stream's error flag.
 */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "base/pool.h"

struct json_writer;

enum json_style {
	JSON_FOR_PEOPLE, /* indented, with a space after each comma and colon */
	JSON_FOR_SCRIPT  /* without those, and safe inside an HTML script element */
};

/* How the members of one array or object are laid out. */
enum json_layout {
	JSON_INLINE,
	JSON_LINES /* each on a line of its own */
};

/* The writer lives as long as the pool. */
struct json_writer *json_writer_new(struct pool *pool, FILE *file, enum json_style style);

void json_begin_object(struct json_writer *writer, const char *name, enum json_layout layout);
void json_begin_array(struct json_writer *writer, const char *name, enum json_layout layout);
/* Ends the innermost open array or object. */
void json_end(struct json_writer *writer);

void json_put_null(struct json_writer *writer, const char *name);
void json_put_boolean(struct json_writer *writer, const char *name, bool value);
void json_put_integer(struct json_writer *writer, const char *name, uint64_t value);
/* Null if the text is NULL. */
void json_put_string(struct json_writer *writer, const char *name, const char *text);
/* A number as printf() formats it, which must give digits. */
void json_put_number(struct json_writer *writer, const char *name, const char *format, ...)
	PRINTF_LIKE(3, 4);
