/*
 * YAJL parses JSON piece by piece into a stream of events, and this file packs those into the form
 * of json_packed.h. The text itself is never held whole.
 */
#include <yajl/yajl_parse.h>

#include "base/bounds.h"
#include "base/json_packed.h"
#include "base/map.h"
#include "base/yajl_pool.h"

enum {
	/* Strings that are first met after this many others are spelled out each time. */
	MAX_WORDS = 1 << 16,
	/* The two codes before the items of a short list. Any other must move its items up. */
	SHORTEST_HEADER_BYTES = 2,
	/* What a callback tells YAJL. */
	STOP = 0,
	GO_ON = 1
};

/* An array or object that has not ended yet. */
struct container {
	size_t header_offset;
	size_t count_outside; /* of the values so far in the one around it */
};

struct packer {
	struct pool *pool;    /* of the document */
	struct pool *scratch; /* of the parser */
	yajl_handle parser;
	uint64_t line; /* where the parser stands */

	struct text codes;
	string_vec words;
	struct map indexes_by_word;

	struct container open[MAX_JSON_DEPTH];
	size_t depth;
	size_t count;        /* of the values so far in the innermost one */
	size_t closed_count; /* of the values in those that have ended */

	const char *excess; /* how the document is past a limit, if it is */
};

static int exceed(struct packer *packer, const char *how, int limit)
{
	packer->excess = pool_printf(packer->scratch, "%s than the limit of %d", how, limit);
	return STOP;
}

/* ---- Values ---- */

static inline int add_value(struct packer *packer, struct code code)
{
	struct text *codes = &packer->codes;

	if (codes->capacity - codes->size < MAX_CODE_BYTES)
		text_reserve(codes, MAX_CODE_BYTES);
	codes->size += code_write(codes->at + codes->size, code);
	packer->count++;
	return GO_ON;
}

static int add_spelled(struct packer *packer, enum json_type type, struct span text)
{
	add_value(packer, (struct code){ CODE_SPELLED, type });
	/* Readers see C strings, which end at a \u0000. */
	text_append(&packer->codes, span_cut(&text, '\0'));
	text_append(&packer->codes, (struct span){ "", 1 });
	return GO_ON;
}

static int add_word(struct packer *packer, struct span text)
{
	size_t *index = map_get(&packer->indexes_by_word, text);

	if (!index && packer->words.count == MAX_WORDS)
		return add_spelled(packer, JSON_STRING, text);
	if (!index) {
		index = pool_make(packer->scratch, size_t);
		*index = packer->words.count;
		*map_slot(packer->scratch, &packer->indexes_by_word, text) = index;
		*vec_push(packer->pool, &packer->words) = span_copy(packer->pool, text);
	}
	return add_value(packer, (struct code){ CODE_WORD, *index });
}

/* Appends the digits at `at` to *digits, and gives where they end. */
static inline const char *take_digits(const char *at, const char *end, uint64_t *digits)
{
	for (; at < end && is_digit(*at); at++)
		*digits = *digits * 10 + (unsigned)(*at - '0');
	return at;
}

/* False for a sign, an exponent, a needless 0 in front or too many digits, and for no number. */
static inline bool parse_decimal(struct span text, struct decimal *number)
{
	const size_t most_digits_that_never_wrap = 19;

	if (text.size > most_digits_that_never_wrap)
		return false;

	const char *end = span_end(text);
	const char *point = take_digits(text.at, end, &number->digits);

	if (point == text.at || (text.at[0] == '0' && point > text.at + 1))
		return false;
	if (point < end) {
		number->decimals = (unsigned)(end - point - 1);
		if (*point != '.' || !number->decimals || number->decimals > MAX_DECIMALS ||
		    take_digits(point + 1, end, &number->digits) < end)
			return false;
	}
	return number->digits >> DIGITS_BITS == 0;
}

/* ---- YAJL's events ---- */

static int on_null(void *packer)
{
	return add_spelled(packer, JSON_NULL, span_of(""));
}

static int on_boolean(void *packer, int value)
{
	return add_spelled(packer, JSON_BOOLEAN, span_of(value ? "true" : "false"));
}

/* Numbers come as text, since a counter of 64 bits fits neither a double nor YAJL's integers. */
static int on_number(void *packer, const char *bytes, size_t size)
{
	const struct span text = { bytes, size };
	struct decimal number = { .is_quoted = false };

	if (parse_decimal(text, &number))
		return add_value(packer, code_of_decimal(number));
	return add_spelled(packer, JSON_NUMBER, text);
}

static int on_string(void *packer, const unsigned char *bytes, size_t size)
{
	const struct span text = { (const char *)bytes, size };
	struct decimal number = { .is_quoted = true };

	if (!size || !is_digit(text.at[0]))
		return add_word(packer, text);
	if (parse_decimal(text, &number))
		return add_value(packer, code_of_decimal(number));
	/* Other numbers seldom come twice, and would only crowd out the words. */
	return add_spelled(packer, JSON_STRING, text);
}

static int on_start(void *context)
{
	struct packer *packer = context;

	if (packer->depth == MAX_JSON_DEPTH)
		return exceed(packer, "is nested deeper", MAX_JSON_DEPTH);
	packer->open[packer->depth++] = (struct container){ packer->codes.size, packer->count };
	packer->count = 0;
	text_reserve(&packer->codes, SHORTEST_HEADER_BYTES);
	packer->codes.size += SHORTEST_HEADER_BYTES;
	return GO_ON;
}

static int end_container(struct packer *packer, enum code_kind kind)
{
	const struct container *container = &packer->open[--packer->depth];
	struct text *codes = &packer->codes;
	const size_t items_size = codes->size - container->header_offset - SHORTEST_HEADER_BYTES;
	char header[2 * MAX_CODE_BYTES];
	size_t header_size = code_write(header, (struct code){ kind, packer->count });

	header_size += code_write(header + header_size, (struct code){ CODE_WHOLE, items_size });
	text_reserve(codes, header_size);

	char *start = codes->at + container->header_offset;

	memmove(start + header_size, start + SHORTEST_HEADER_BYTES, items_size);
	memcpy(start, header, header_size);
	codes->size += header_size - SHORTEST_HEADER_BYTES;
	packer->closed_count += packer->count;
	packer->count = container->count_outside + 1;
	return GO_ON;
}

static int on_object_end(void *context)
{
	struct packer *packer = context;

	if (packer->count / 2 > MAX_JSON_MEMBERS)
		return exceed(packer, "has an object with more members", MAX_JSON_MEMBERS);
	return end_container(packer, CODE_OBJECT);
}

static int on_array_end(void *packer)
{
	return end_container(packer, CODE_ARRAY);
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

/* ---- The text ---- */

static const char *skip_spaces(const char *at, const char *end)
{
	static const char spaces[] = "        ";
	const size_t step = sizeof spaces - 1;

	while ((size_t)(end - at) >= step && memcmp(at, spaces, step) == 0)
		at += step;
	while (at < end && *at == ' ')
		at++;
	return at;
}

/*
 * Indentation is three quarters of a profile.json, and YAJL would look at each space by itself. No
 * string may hold a line end, so the spaces after one can go without any parsing. Gives what is
 * left, and adds its line ends to *line.
 */
static struct span drop_indentation(char *bytes, size_t size, uint64_t *line)
{
	const char *end = bytes + size;
	char *kept = bytes;

	for (const char *at = bytes; at < end;) {
		const char *line_end = memchr(at, '\n', (size_t)(end - at));
		const struct span text = span_between(at, line_end ? line_end + 1 : end);

		memmove(kept, text.at, text.size);
		kept += text.size;
		*line += line_end != NULL;
		at = skip_spaces(span_end(text), end);
	}
	return span_between(bytes, kept);
}

/*
 * Intel's compiler can leave stray bytes in a file's name, and YAJL allows no control character in
 * a string. Their stand-ins mean outside a string what they did before: white space, or damage.
 * Many NUL bytes in a row are a block that a crash left unwritten, and stay for YAJL to refuse.
 */
static void replace_controls(char *bytes, size_t size)
{
	static const char hole[8];

	for (size_t i = 0; i < size; i++) {
		if ((unsigned char)bytes[i] >= ' ' || bytes[i] == '\n')
			continue;
		if (size - i >= sizeof(hole) && !memcmp(bytes + i, hole, sizeof(hole)))
			return;
		bytes[i] = bytes[i] >= '\t' && bytes[i] <= '\r' ? ' ' : '?';
	}
}

/* If the parser stops within the piece, `line` is taken back to there. */
static yajl_status parse_piece(struct packer *packer, struct span piece)
{
	const yajl_status status =
		yajl_parse(packer->parser, (const unsigned char *)piece.at, piece.size);

	if (status != yajl_status_ok)
		for (size_t i = yajl_get_bytes_consumed(packer->parser); i < piece.size; i++)
			packer->line -= piece.at[i] == '\n';
	return status;
}

static size_t count_values(const struct packer *packer)
{
	size_t count = packer->closed_count + packer->count;

	for (size_t i = 0; i < packer->depth; i++)
		count += packer->open[i].count_outside;
	return count;
}

static yajl_status parse_pieces(struct packer *packer, const struct json_source *source)
{
	size_t room = JSON_PIECE_BYTES;
	char *buffer = NULL;

	for (;;) {
		buffer = pool_resize(packer->scratch, buffer, room, 1);

		const size_t packed_before = packer->codes.size;
		const size_t size = source->read(source->context, buffer, room);
		const struct span piece = drop_indentation(buffer, size, &packer->line);

		replace_controls(buffer, piece.size);

		const yajl_status status = parse_piece(packer, piece);

		if (source->becomes_tree && count_values(packer) > MAX_JSON_VALUES)
			exceed(packer, "has more values", MAX_JSON_VALUES);
		if (status != yajl_status_ok || packer->excess || size < room)
			return status;
		/* YAJL goes over an unfinished value again with each piece, so make them few. */
		room = packer->codes.size == packed_before ? 2 * room : JSON_PIECE_BYTES;
	}
}

static bool refuse_damage(struct log *log, struct place place, const char *cause)
{
	return refuse(log, PROBLEM_MALFORMED, place, "the JSON is damaged or cut: %.*s",
		      (int)strcspn(cause, ".\n"), cause);
}

static bool starts_with_object(const char *codes)
{
	return code_read(&codes).kind == CODE_OBJECT;
}

static bool pack(struct packer *packer, struct log *log, const struct json_source *source)
{
	const yajl_status status = parse_pieces(packer, source);
	const struct place place = at_line(source->file, packer->line);

	if (source->check && !source->check(source->context))
		return false;
	if (packer->excess)
		return refuse(log, PROBLEM_TOO_LARGE, place, "the JSON %s", packer->excess);
	if (status != yajl_status_ok)
		return refuse_damage(log, place,
				     (const char *)yajl_get_error(packer->parser, 0, NULL, 0));
	if (packer->depth)
		return refuse(log, PROBLEM_CUT_FILE, place,
			      "the JSON is cut off: it ends in the middle of a value");

	const bool is_one_value = yajl_complete_parse(packer->parser) == yajl_status_ok;

	memset(text_reserve(&packer->codes, MAX_CODE_BYTES), 0, MAX_CODE_BYTES);
	if (!is_one_value || !starts_with_object(packer->codes.at))
		return refuse_damage(log, place, "it is not one object");
	return true;
}

const struct json_packed *json_pack(struct pool *pool, struct log *log,
				    const struct json_source *source)
{
	SCRATCH_POOL(scratch, pool);
	yajl_alloc_funcs allocator = yajl_pool_allocator(scratch);
	struct packer packer = { .pool = pool, .scratch = scratch, .line = 1, .codes.pool = pool };

	packer.parser = yajl_alloc(&callbacks, &allocator, &packer);
	yajl_config(packer.parser, yajl_allow_comments, 1);
	/* Compilers write paths in no one encoding. Text is cleaned when it is shown. */
	yajl_config(packer.parser, yajl_dont_validate_strings, 1);
	if (!pack(&packer, log, source))
		return NULL;

	struct json_packed *document = pool_make(pool, struct json_packed);

	*document = (struct json_packed){ packer.codes.at, packer.words.items };
	return document;
}
