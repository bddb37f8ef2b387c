/*
 * Reading JSON. Every function takes NULL for a value and then finds nothing, so a reader can
 * follow a path of members and check only its end. JSON's null is NULL too.
 */
#pragma once

#include "base/log.h"

struct json;

enum json_type {
	JSON_NULL,
	JSON_BOOLEAN,
	JSON_NUMBER,
	JSON_STRING,
	JSON_ARRAY,
	JSON_OBJECT
};

/* The document lives as long as the pool. NULL, with an error, unless it is one whole object. */
const struct json *json_parse(struct pool *pool, struct log *log, const char *file,
			      struct span text);

enum json_type json_type_of(const struct json *value);
const struct json *json_member(const struct json *object, const char *name);

/* For going through an object whose names are not known in advance. */
struct json_pair {
	const char *name;
	const struct json *value;
};

size_t json_member_count(const struct json *object);
/* The index must be below json_member_count(). */
struct json_pair json_member_at(const struct json *object, size_t index);

/* The length of an array; 0 for anything else. */
size_t json_count(const struct json *array);
const struct json *json_item(const struct json *array, size_t index);
/* A string, or a number, "true" or "false" as it was written. NULL for anything else. */
const char *json_text(const struct json *value);

static inline const char *json_member_text(const struct json *object, const char *name)
{
	return json_text(json_member(object, name));
}

/* A copy of the member's text that outlives the document; NULL if it is absent or empty. */
const char *json_member_copy(struct pool *pool, const struct json *object, const char *name);
/* NAN if it is absent or no number. */
double json_member_real(const struct json *object, const char *name);
