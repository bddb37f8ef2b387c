/*
 * YAJL parses JSON as a stream of events, and this file collects them. Finished values wait on a
 * stack; when their array or object ends, they move from there into one block of their own.
 */
#include "base/json_read.h"

#include <math.h>
#include <stdalign.h>
#include <yajl/yajl_parse.h>

#include "base/bounds.h"
#include "base/yajl_pool.h"

enum {
	SLAB_BYTES = 64 * 1024,
	/* What a callback tells YAJL. */
	STOP = 0,
	GO_ON = 1
};

struct json {
	enum json_type type;
	uint32_t count; /* of the children; MAX_TEXT_BYTES keeps it in range */
	union {
		const char *text;
		const struct json *children; /* of an object: name, value, name, value, ... */
	};
};

struct collector {
	struct pool *pool;    /* of the document */
	struct pool *scratch; /* of the parser */
	struct log *log;
	yajl_handle parser;
	size_t text_size;

	VEC(struct json) stack;
	size_t first_child[MAX_JSON_DEPTH]; /* on the stack, for each open array or object */
	size_t depth;

	char *slab; /* the part that is still free */
	size_t slab_size;
};

/* A document has millions of tiny values, so they share slabs and are not allocated one by one. */
static void *take_from_slab(struct collector *collector, size_t size)
{
	const size_t alignment = alignof(struct json);

	size = (size + alignment - 1) / alignment * alignment;
	if (size > SLAB_BYTES / 4)
		return pool_alloc(collector->pool, size, 1);
	if (size > collector->slab_size) {
		collector->slab = pool_alloc(collector->pool, SLAB_BYTES, 1);
		collector->slab_size = SLAB_BYTES;
		log_progress(collector->log, yajl_get_bytes_consumed(collector->parser),
			     collector->text_size);
	}

	void *memory = collector->slab;

	collector->slab += size;
	collector->slab_size -= size;
	return memory;
}

static int push(struct collector *collector, struct json value)
{
	*vec_push(collector->scratch, &collector->stack) = value;
	return GO_ON;
}

static int push_text(struct collector *collector, enum json_type type, const void *text,
		     size_t size)
{
	/* A pool's memory is zeroed, so the spare byte ends the copy. */
	const char *copy = memcpy(take_from_slab(collector, size + 1), text, size);

	return push(collector, (struct json){ .type = type, .text = copy });
}

static int on_null(void *collector)
{
	return push(collector, (struct json){ .type = JSON_NULL });
}

static int on_boolean(void *collector, int value)
{
	return push(collector,
		    (struct json){ .type = JSON_BOOLEAN, .text = value ? "true" : "false" });
}

/* Numbers stay text, since a counter of 64 bits fits neither a double nor YAJL's integers. */
static int on_number(void *collector, const char *text, size_t size)
{
	return push_text(collector, JSON_NUMBER, text, size);
}

static int on_string(void *collector, const unsigned char *text, size_t size)
{
	return push_text(collector, JSON_STRING, text, size);
}

static int on_start(void *context)
{
	struct collector *collector = context;

	if (collector->depth == MAX_JSON_DEPTH)
		return STOP;
	collector->first_child[collector->depth++] = collector->stack.count;
	return GO_ON;
}

static int push_container(struct collector *collector, enum json_type type)
{
	const size_t first = collector->first_child[--collector->depth];
	const size_t count = collector->stack.count - first;
	const size_t size = count * sizeof(struct json);
	struct json container = { .type = type, .count = (uint32_t)count };

	if (count)
		container.children = memcpy(take_from_slab(collector, size),
					    &collector->stack.items[first], size);
	collector->stack.count = first;
	return push(collector, container);
}

static int on_object_end(void *collector)
{
	return push_container(collector, JSON_OBJECT);
}

static int on_array_end(void *collector)
{
	return push_container(collector, JSON_ARRAY);
}

static const yajl_callbacks callbacks = {
	.yajl_null = on_null,
	.yajl_boolean = on_boolean,
	.yajl_number = on_number,
	.yajl_string = on_string,
	.yajl_start_map = on_start,
	.yajl_map_key = on_string,
	.yajl_end_map = on_object_end,
	.yajl_start_array = on_start,
	.yajl_end_array = on_array_end,
};

static struct place place_at(const char *file, struct span text, size_t offset)
{
	uint64_t line = 1;

	for (size_t i = 0; i < MIN(offset, text.size); i++)
		line += text.at[i] == '\n';
	return at_line(file, line);
}

static bool refuse_damage(const struct collector *collector, struct place place, const char *cause)
{
	return refuse(collector->log, PROBLEM_MALFORMED, place, "the JSON is damaged or cut: %.*s",
		      (int)strcspn(cause, ".\n"), cause);
}

/* Leaves the document as the only value on the stack. */
static bool collect(struct collector *collector, const char *file, struct span text)
{
	const yajl_status status =
		yajl_parse(collector->parser, (const unsigned char *)text.at, text.size);
	const size_t end = yajl_get_bytes_consumed(collector->parser);

	if (status == yajl_status_client_canceled)
		return refuse(collector->log, PROBLEM_TOO_LARGE, place_at(file, text, end),
			      "the JSON is nested deeper than the limit of %d", MAX_JSON_DEPTH);
	if (status != yajl_status_ok)
		return refuse_damage(collector, place_at(file, text, end),
				     (const char *)yajl_get_error(collector->parser, 0, NULL, 0));
	if (collector->depth)
		return refuse(collector->log, PROBLEM_CUT_FILE, place_at(file, text, text.size),
			      "the JSON is cut off: it ends in the middle of a value");
	if (yajl_complete_parse(collector->parser) != yajl_status_ok ||
	    collector->stack.items->type != JSON_OBJECT)
		return refuse_damage(collector, place_at(file, text, end), "it is not one object");
	return true;
}

const struct json *json_parse(struct pool *pool, struct log *log, const char *file,
			      struct span text)
{
	SCRATCH_POOL(scratch, pool);
	yajl_alloc_funcs allocator = yajl_pool_allocator(scratch);
	struct collector collector = {
		.pool = pool, .scratch = scratch, .log = log, .text_size = text.size
	};

	collector.parser = yajl_alloc(&callbacks, &allocator, &collector);
	yajl_config(collector.parser, yajl_allow_comments, 1);
	/* Compilers write paths in no one encoding. Text is cleaned when it is shown. */
	yajl_config(collector.parser, yajl_dont_validate_strings, 1);
	if (!collect(&collector, file, span_without_bom(text)))
		return NULL;

	struct json *root = pool_make(pool, struct json);

	*root = collector.stack.items[0];
	return root;
}

enum json_type json_type_of(const struct json *value)
{
	return value ? value->type : JSON_NULL;
}

static const struct json *unless_null(const struct json *value)
{
	return value->type == JSON_NULL ? NULL : value;
}

size_t json_member_count(const struct json *object)
{
	return json_type_of(object) == JSON_OBJECT ? object->count / 2 : 0;
}

struct json_pair json_member_at(const struct json *object, size_t index)
{
	const struct json *pair = &object->children[2 * index];

	return (struct json_pair){ .name = pair[0].text, .value = unless_null(&pair[1]) };
}

const struct json *json_member(const struct json *object, const char *name)
{
	/* Of two members with one name the later counts, as in most parsers. */
	for (size_t i = json_member_count(object); i--;) {
		const struct json_pair pair = json_member_at(object, i);

		if (same_text(pair.name, name))
			return pair.value;
	}
	return NULL;
}

size_t json_count(const struct json *array)
{
	return json_type_of(array) == JSON_ARRAY ? array->count : 0;
}

const struct json *json_item(const struct json *array, size_t index)
{
	return index < json_count(array) ? unless_null(&array->children[index]) : NULL;
}

const char *json_text(const struct json *value)
{
	const enum json_type type = json_type_of(value);
	const bool is_scalar = type == JSON_BOOLEAN || type == JSON_NUMBER || type == JSON_STRING;

	return is_scalar ? value->text : NULL;
}

const char *json_member_copy(struct pool *pool, const struct json *object, const char *name)
{
	const char *text = json_member_text(object, name);

	return text && *text ? span_copy(pool, span_of(text)) : NULL;
}

double json_member_real(const struct json *object, const char *name)
{
	double value = NAN;

	span_to_real(span_of(json_member_text(object, name)), &value);
	return value;
}
