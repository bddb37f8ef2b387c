/*
 * The form in which a JSON document is held: json_pack.c writes it, and json_read.c reads it.
 *
 * Each value starts with a code of 1 to 8 bytes. From its lowest bit up, that has the number of its
 * further bytes, its kind and its payload. So it is read without a branch.
 *
 *   kind      payload                              what follows
 *   WHOLE     the number that a string spells
 *   DECIMAL   digits, decimals, whether quoted
 *   WORD      a string's index among the words
 *   SPELLED   its enum json_type                   its text, with a NUL
 *   ARRAY     the number of items                  a code with their size in bytes; the items
 *   OBJECT    the number of names and values       likewise: name, value, name, value, ...
 *
 * Nothing is lost: a number is packed only if its text can be spelled again exactly.
 */
#pragma once

#include <endian.h>
#include <limits.h>

#include "base/json_read.h"

enum code_kind {
	CODE_WHOLE,
	CODE_DECIMAL,
	CODE_WORD,
	CODE_SPELLED,
	CODE_ARRAY,
	CODE_OBJECT
};

enum {
	CODE_SIZE_BITS = 3,
	CODE_KIND_BITS = 3,
	/* Every code is read and written as this many bytes, so there must be room for them. */
	MAX_CODE_BYTES = 8,

	DECIMALS_BITS = 4,
	MAX_DECIMALS = (1 << DECIMALS_BITS) - 1,
	/* Any more, and a double might not hold the digits exactly. */
	DIGITS_BITS = 53
};

struct code {
	enum code_kind kind;
	uint64_t payload;
};

/* 12.50 has the digits 1250 and two decimals. */
struct decimal {
	uint64_t digits;
	unsigned decimals;
	bool is_quoted;
};

struct json_packed {
	const char *codes;
	const char *const *words;
};

/* The document lives as long as the pool. NULL, with an error, unless it is one whole object. */
const struct json_packed *json_pack(struct pool *pool, struct log *log,
				    const struct json_source *source);

/* Gives the number of bytes that it takes. */
static inline size_t code_write(char *at, struct code code)
{
	const uint64_t bits = (code.payload << CODE_KIND_BITS | code.kind) << CODE_SIZE_BITS;
	const unsigned highest_bit = 63 - (unsigned)__builtin_clzll(bits | 1);
	const unsigned further_bytes = highest_bit / CHAR_BIT;
	const uint64_t bytes = htole64(bits | further_bytes);

	memcpy(at, &bytes, sizeof bytes);
	return 1 + further_bytes;
}

/* Moves *at past the code. */
static inline struct code code_read(const char **at)
{
	uint64_t bits;

	memcpy(&bits, *at, sizeof bits);
	bits = le64toh(bits);

	const unsigned size = 1 + (unsigned)(bits % (1U << CODE_SIZE_BITS));

	*at += size;
	bits = (bits & UINT64_MAX >> (MAX_CODE_BYTES - size) * CHAR_BIT) >> CODE_SIZE_BITS;
	return (struct code){ (enum code_kind)(bits % (1U << CODE_KIND_BITS)),
			      bits >> CODE_KIND_BITS };
}

static inline struct code code_of_decimal(struct decimal number)
{
	if (number.is_quoted && !number.decimals)
		return (struct code){ CODE_WHOLE, number.digits };

	const uint64_t magnitude = number.digits << DECIMALS_BITS | number.decimals;

	return (struct code){ CODE_DECIMAL, magnitude << 1 | number.is_quoted };
}

static inline bool code_is_decimal(struct code code)
{
	return code.kind == CODE_WHOLE || code.kind == CODE_DECIMAL;
}

static inline struct decimal decimal_of_code(struct code code)
{
	if (code.kind == CODE_WHOLE)
		return (struct decimal){ .digits = code.payload, .is_quoted = true };

	const uint64_t magnitude = code.payload >> 1;

	return (struct decimal){ .digits = magnitude >> DECIMALS_BITS,
				 .decimals = (unsigned)(magnitude & MAX_DECIMALS),
				 .is_quoted = code.payload & 1 };
}
