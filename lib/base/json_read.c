/* A document is held packed (json_packed.h). This file unpacks it, or a part of it, into a tree. */
#include "base/json_read.h"

#include <math.h>
#include <stdalign.h>

#include "base/json_packed.h"

enum {
	FIRST_SLAB_BYTES = 512,
	LARGEST_SLAB_BYTES = 64 * 1024,
	DECIMAL_TEXT_BYTES = 24 /* enough for DIGITS_BITS, or for "0." and MAX_DECIMALS */
};

struct json {
	enum json_type type;
	uint32_t count; /* of the children; MAX_TEXT_BYTES keeps it in range */
	union {
		const char *text;
		const struct json *children; /* of an object: name, value, name, value, ... */
		const struct json_list *list;
	};
};

/* ---- Unpacking ---- */

struct unpacker {
	struct pool *pool;
	const char *const *words;
	bool keeps_arrays_packed;

	char *slab; /* the part that is still free */
	size_t slab_size, last_slab_size;
};

/* A document has millions of tiny values, so they share slabs and are not allocated one by one. */
static void *take_from_slab(struct unpacker *unpacker, size_t count, size_t item_size)
{
	if (count > LARGEST_SLAB_BYTES / 4 / item_size)
		return pool_alloc(unpacker->pool, count, item_size);

	const size_t alignment = alignof(struct json);
	const size_t size = (count * item_size + alignment - 1) / alignment * alignment;

	if (size > unpacker->slab_size) {
		const size_t grown = MAX(FIRST_SLAB_BYTES, 2 * MAX(size, unpacker->last_slab_size));

		unpacker->last_slab_size = MIN(grown, LARGEST_SLAB_BYTES);
		unpacker->slab_size = unpacker->last_slab_size;
		unpacker->slab = pool_alloc(unpacker->pool, unpacker->slab_size, 1);
	}

	void *memory = unpacker->slab;

	unpacker->slab += size;
	unpacker->slab_size -= size;
	return memory;
}

static struct json unpack_decimal(struct unpacker *unpacker, struct decimal number)
{
	char text[DECIMAL_TEXT_BYTES];
	char *start = text + sizeof text;

	*--start = '\0';
	for (unsigned place = 0; number.digits || place <= number.decimals; place++) {
		if (place && place == number.decimals)
			*--start = '.';
		*--start = (char)('0' + number.digits % 10);
		number.digits /= 10;
	}

	const size_t size = (size_t)(text + sizeof text - start);

	return (struct json){ .type = number.is_quoted ? JSON_STRING : JSON_NUMBER,
			      .text = memcpy(take_from_slab(unpacker, size, 1), start, size) };
}

/* Moves *at past what follows the code, which is no decimal's. Only a scalar has its text set. */
static struct json pass_value(const char *const *words, struct code code, const char **at)
{
	if (code.kind == CODE_WORD)
		return (struct json){ .type = JSON_STRING, .text = words[code.payload] };
	if (code.kind == CODE_SPELLED) {
		const char *text = *at;

		*at += strlen(text) + 1;
		return (struct json){ .type = (enum json_type)code.payload, .text = text };
	}

	const size_t items_size = (size_t)code_read(at).payload;

	*at += items_size;
	return (struct json){ .type = code.kind == CODE_ARRAY ? JSON_ARRAY : JSON_OBJECT };
}

/* Moves *at past the value. It recurses no deeper than MAX_JSON_DEPTH. */
static struct json unpack(struct unpacker *unpacker, const char **at)
{
	const struct code code = code_read(at);

	if (code_is_decimal(code))
		return unpack_decimal(unpacker, decimal_of_code(code));

	const char *items = *at;
	struct json value = pass_value(unpacker->words, code, at);

	if (value.type != JSON_ARRAY && value.type != JSON_OBJECT)
		return value;
	code_read(&items); /* their size */
	value.count = (uint32_t)code.payload;
	if (value.type == JSON_ARRAY && unpacker->keeps_arrays_packed) {
		struct json_list *list = take_from_slab(unpacker, 1, sizeof *list);

		*list = (struct json_list){ value.count, items, unpacker->words };
		return (struct json){ .type = JSON_LIST, .list = list };
	}

	struct json *children = take_from_slab(unpacker, value.count, sizeof *children);

	for (size_t i = 0; i < value.count; i++)
		children[i] = unpack(unpacker, &items);
	value.children = children;
	return value;
}

static const struct json *unpack_tree(struct unpacker unpacker, const char **at)
{
	struct json *root = take_from_slab(&unpacker, 1, sizeof *root);

	*root = unpack(&unpacker, at);
	return root;
}

/* ---- Documents ---- */

static const struct json *parse(struct unpacker unpacker, struct log *log,
				const struct json_source *source)
{
	const struct json_packed *document = json_pack(unpacker.pool, log, source);

	if (!document)
		return NULL;

	const char *at = document->codes;

	unpacker.words = document->words;
	return unpack_tree(unpacker, &at);
}

struct text_source {
	const struct log *log;
	struct span text;
	size_t done;
};

static size_t read_text(void *context, char *buffer, size_t room)
{
	struct text_source *source = context;
	const size_t size = MIN(room, source->text.size - source->done);

	if (size)
		memcpy(buffer, source->text.at + source->done, size);
	source->done += size;
	log_progress(source->log, source->done, source->text.size);
	return size;
}

const struct json *json_parse(struct pool *pool, struct log *log, const char *file,
			      struct span text)
{
	struct text_source context = { .log = log, .text = text };
	const struct json_source source = {
		.file = file, .read = read_text, .context = &context, .becomes_tree = true
	};

	return parse((struct unpacker){ .pool = pool }, log, &source);
}

const struct json *json_parse_long(struct pool *pool, struct log *log,
				   const struct json_source *source)
{
	return parse((struct unpacker){ .pool = pool, .keeps_arrays_packed = true }, log, source);
}

/* ---- Values ---- */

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

/* ---- Lists ---- */

struct json_list json_list_of(const struct json *value)
{
	return json_type_of(value) == JSON_LIST ? *value->list : (struct json_list){ 0 };
}

const struct json *json_list_take(struct pool *pool, struct json_list *list)
{
	const struct unpacker unpacker = { pool, list->words, .keeps_arrays_packed = true };

	if (!list->count)
		return NULL;
	list->count--;
	return unless_null(unpack_tree(unpacker, &list->codes));
}

/* True if the item is packed as a number. Otherwise *text is set, as by json_text(). */
static inline bool take_decimal(struct json_list *list, struct decimal *number, const char **text)
{
	if (!list->count) {
		*text = NULL;
		return false;
	}
	list->count--;

	const struct code code = code_read(&list->codes);

	if (code_is_decimal(code)) {
		*number = decimal_of_code(code);
		return true;
	}

	const struct json value = pass_value(list->words, code, &list->codes);

	*text = json_text(&value);
	return false;
}

bool json_list_take_u64(struct json_list *list, uint64_t *value)
{
	struct decimal number;
	const char *text;

	if (!take_decimal(list, &number, &text))
		return span_to_u64(span_of(text), value);
	if (number.decimals)
		return false;
	*value = number.digits;
	return true;
}

double json_list_take_real(struct json_list *list, const char **text)
{
	static const double powers_of_ten[MAX_DECIMALS + 1] = { 1e0,  1e1,  1e2,  1e3, 1e4,  1e5,
								1e6,  1e7,  1e8,  1e9, 1e10, 1e11,
								1e12, 1e13, 1e14, 1e15 };
	struct decimal number;

	/* Both are exact as doubles, so their quotient is rounded once, as strtod() would. */
	if (take_decimal(list, &number, text))
		return (double)(int64_t)number.digits / powers_of_ten[number.decimals];

	double value = NAN;

	span_to_real(span_of(*text), &value);
	return value;
}
