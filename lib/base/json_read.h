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
	JSON_OBJECT,
	JSON_LIST /* an array of a long document */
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

/* ---- Long documents ---- */

enum {
	JSON_PIECE_BYTES = 64 * 1024
};

/* Where a document's text comes from. */
struct json_source {
	const char *file;
	/* Short only at the end. The room is JSON_PIECE_BYTES, or more within a longer value. */
	size_t (*read)(void *context, char *buffer, size_t room);
	/* Optional. False, with an error, if the file is at fault, which outweighs its JSON. */
	bool (*check)(void *context);
	void *context;
	bool becomes_tree; /* which takes many times the memory, so its values are limited */
};

/*
 * As json_parse(), but in a fraction of the text's size, since every array stays packed. It is then
 * a JSON_LIST, for the functions below, and not for json_count() and json_item().
 */
const struct json *json_parse_long(struct pool *pool, struct log *log,
				   const struct json_source *source);

/* The items of a JSON_LIST that have not been taken yet. A copy goes on by itself. */
struct json_list {
	size_t count;
	const char *codes;
	const char *const *words;
};

/* Empty for anything but a JSON_LIST. */
struct json_list json_list_of(const struct json *value);

static inline struct json_list json_member_list(const struct json *object, const char *name)
{
	return json_list_of(json_member(object, name));
}

/* These take the next item. If none is left, that counts as a null. */

/* It lives in the pool, though no longer than its document. */
const struct json *json_list_take(struct pool *pool, struct json_list *list);
/* As span_to_u64() of its text. */
bool json_list_take_u64(struct json_list *list, uint64_t *value);
/* NAN if it is no finite number. *text then says what it is, as json_text() would. */
double json_list_take_real(struct json_list *list, const char **text);
