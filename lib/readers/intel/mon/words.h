/*
 * Numbers and names in plain C, for the fast path of profile.mon.
 *
 * These look at the text a word of eight bytes at a time, with the first byte lowest. A test on a
 * word marks each byte that passes by setting its top bit. Nothing here checks for the end of the
 * text: the last newline stops every loop, and MON_SCAN_MARGIN covers what is read around it.
 */
#pragma once

#include <endian.h>
#include <stdint.h>
#include <string.h>

#include "base/span.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))
#define TOP_BITS EACH_BYTE(0x80)

enum {
	WORD_BYTES = 8,
	MOST_DIGITS = 19, /* that cannot overflow; longer numbers take the careful path */
	TEN_TO_THE_8 = 100000000,
	/* Nothing below this is in a name, and that takes in the comma and the newline. */
	LEAST_NAME_BYTE = '-'
};

ALWAYS_INLINE uint64_t load_word(const char *at)
{
	uint64_t word;

	memcpy(&word, at, sizeof word);
	return le64toh(word);
}

/*
 * Marks each byte that is at least `bound`, for a bound from 1 to 128. The addition carries such a
 * byte's low seven bits into its top bit, and never into the next byte.
 */
ALWAYS_INLINE uint64_t bytes_at_least(uint64_t word, unsigned bound)
{
	return (((word & EACH_BYTE(0x7f)) + EACH_BYTE(0x80 - bound)) | word) & TOP_BITS;
}

/* XOR with '0' turns the digits, and nothing else, into 0 to 9. */
ALWAYS_INLINE uint64_t non_digit_bytes(uint64_t word)
{
	return bytes_at_least(word ^ EACH_BYTE('0'), 10);
}

ALWAYS_INLINE uint64_t non_name_bytes(uint64_t word)
{
	return bytes_at_least(word, LEAST_NAME_BYTE) ^ TOP_BITS;
}

/* The index of the first marked byte. There must be one. */
ALWAYS_INLINE int first_marked(uint64_t marks)
{
	return __builtin_ctzll(marks) / 8;
}

/*
 * The number in the 1 to 8 digits before `end`. The mask keeps the value of each digit, and clears
 * the bytes before them. Each multiplication then joins neighbours: digits into pairs, pairs into
 * fours, and the two fours into the number.
 */
ALWAYS_INLINE uint64_t short_number(const char *end, size_t digits)
{
	uint64_t word = load_word(end - 8) & (EACH_BYTE(0x0f) << (64 - 8 * digits));

	word = (word * (10 * 0x100 + 1) >> 8) & UINT64_C(0x00ff00ff00ff00ff);
	word = (word * (100 * 0x10000 + 1) >> 16) & UINT64_C(0x0000ffff0000ffff);
	return word * (10000 * UINT64_C(0x100000000) + 1) >> 32;
}

/* False for no digits, since 0 - 1 wraps to the greatest size, and for more than MOST_DIGITS. */
ALWAYS_INLINE bool number_before(const char *end, size_t digits, uint64_t *value)
{
	if (__builtin_expect(digits - 1 < 8, 1)) {
		*value = short_number(end, digits);
	} else if (digits - 1 < 16) {
		*value = short_number(end - 8, digits - 8) * TEN_TO_THE_8 + short_number(end, 8);
	} else if (digits - 1 < MOST_DIGITS) {
		const uint64_t high = short_number(end - 16, digits - 16) * TEN_TO_THE_8 +
				      short_number(end - 8, 8);

		*value = high * TEN_TO_THE_8 + short_number(end, 8);
	} else {
		return false;
	}
	return true;
}

/* Parses a number and steps to the byte after it. */
ALWAYS_INLINE bool take_number(const char **at, uint64_t *value)
{
	const char *start = *at;

	while (!non_digit_bytes(load_word(*at)))
		*at += 8;
	*at += first_marked(non_digit_bytes(load_word(*at)));
	return number_before(*at, (size_t)(*at - start), value);
}

/* Takes a name and steps to the byte after it. */
ALWAYS_INLINE bool take_name(const char **at, struct span *name)
{
	const char *start = *at;

	while (!non_name_bytes(load_word(*at)))
		*at += 8;
	*at += first_marked(non_name_bytes(load_word(*at)));
	*name = span_between(start, *at);
	return name->size > 0;
}

/* Steps over one byte, and says whether it was a comma. */
ALWAYS_INLINE bool take_comma(const char **at)
{
	return *(*at)++ == ',';
}
