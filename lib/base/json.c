#include "base/json.h"

#include <math.h>

#include "base/bounds.h"

static void free_tokener(void *tokener)
{
	json_tokener_free(tokener);
}

static void free_value(void *value)
{
	json_object_put(value);
}

json_object *json_own(struct pool *pool, json_object *value)
{
	return pool_defer(pool, free_value, value);
}

static uint64_t line_at(struct span text, size_t offset)
{
	uint64_t line = 1;

	for (size_t i = 0; i < MIN(offset, text.size); i++)
		line += text.at[i] == '\n';
	return line;
}

enum {
	STEP_BYTES = 32 * 1024,
	MOST_GROWTH = 400 /* bytes of json-c's tree for one of text, as in [{},{},...] */
};

/* json-c crashes or drops members when memory runs out, so it is not let run into that. */
static void require_headroom(struct pool *pool, size_t bytes)
{
	void *volatile room = pool_require(pool, malloc(bytes));

	free(room);
}

json_object *json_parse(struct pool *pool, struct log *log, const char *file, struct span text)
{
	json_tokener *tokener = pool_require(pool, json_tokener_new_ex(MAX_JSON_DEPTH));

	pool_defer(pool, free_tokener, tokener);
	text = span_without_bom(text);

	json_object *root = NULL;
	enum json_tokener_error error = json_tokener_continue;
	size_t end = 0;

	while (error == json_tokener_continue && end < text.size) {
		const size_t step = MIN(text.size - end, STEP_BYTES);

		/* The second term is for a long array or string, which doubles as it grows. */
		require_headroom(pool, MOST_GROWTH * step + 2 * MIN(end, 64 * (size_t)MIB));
		root = json_own(pool, json_tokener_parse_ex(tokener, text.at + end, (int)step));
		error = json_tokener_get_error(tokener);
		end += error == json_tokener_continue
			       ? step
			       : MIN(json_tokener_get_parse_end(tokener), step);
		log_progress(log, end, text.size);
	}

	const bool ends_there = !span_trim(span_between(text.at + end, span_end(text))).size;

	if (json_object_is_type(root, json_type_object) && ends_there)
		return root;

	const struct place place = at_line(file, line_at(text, end));

	if (error == json_tokener_continue)
		log_error(log, PROBLEM_CUT_FILE, place,
			  "the JSON is cut off: it ends in the middle of a value");
	else if (error == json_tokener_error_depth)
		log_error(log, PROBLEM_TOO_LARGE, place,
			  "the JSON is nested deeper than the limit of %d", MAX_JSON_DEPTH);
	else
		log_error(log, PROBLEM_MALFORMED, place, "the JSON is damaged or cut: %s",
			  error ? json_tokener_error_desc(error) : "it is not one object");
	return NULL;
}

json_object *json_member(const json_object *object, const char *name)
{
	json_object *member = NULL;

	json_object_object_get_ex(object, name, &member);
	return member;
}

size_t json_count(const json_object *array)
{
	return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

json_object *json_item(const json_object *array, size_t index)
{
	return index < json_count(array) ? json_object_array_get_idx(array, index) : NULL;
}

const char *json_text(json_object *value)
{
	const json_type type = json_object_get_type(value);

	return type == json_type_object || type == json_type_array ? NULL
								   : json_object_get_string(value);
}

const char *json_member_copy(struct pool *pool, const json_object *object, const char *name)
{
	const char *text = json_member_text(object, name);

	return text && *text ? span_copy(pool, span_of(text)) : NULL;
}

double json_member_real(const json_object *object, const char *name)
{
	double value = NAN;

	span_to_real(span_of(json_member_text(object, name)), &value);
	return value;
}
