/* Reading JSON through json-c, with no need to check each step: what is absent is empty. */
#pragma once

#include <json.h>

#include "base/log.h"

/* The document lives as long as the pool. NULL, with an error, unless it is one whole object. */
json_object *json_parse(struct pool *pool, struct log *log, const char *file, struct span text);

json_object *json_member(const json_object *object, const char *name);
size_t json_count(const json_object *array);
json_object *json_item(const json_object *array, size_t index);
/* A string, or a number as it was written. NULL for anything else. */
const char *json_text(json_object *value);

static inline const char *json_member_text(const json_object *object, const char *name)
{
	return json_text(json_member(object, name));
}

/* A copy of the member's text that outlives the document, or NULL. */
const char *json_member_copy(struct pool *pool, const json_object *object, const char *name);
/* NAN if it is absent or no number. */
double json_member_real(const json_object *object, const char *name);

/* Hands a new json-c value to the pool. */
json_object *json_own(struct pool *pool, json_object *value);
