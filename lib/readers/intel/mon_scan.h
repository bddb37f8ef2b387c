/* The fast path's row loop, compiled once for each way of parsing the counters. */
#pragma once

#include <endian.h>

#include "readers/intel/mon.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

enum {
	BLOCK = 64,
	MOST_DIGITS = 19 /* that cannot overflow; longer numbers take the careful path */
};

ALWAYS_INLINE uint64_t load_word(const char *at)
{
	uint64_t word;

	memcpy(&word, at, sizeof word);
	return le64toh(word);
}

/* The top bit of each byte that is at least `bound`, for a bound from 1 to 128. */
ALWAYS_INLINE uint64_t bytes_from(uint64_t word, unsigned bound)
{
	return (((word & EACH_BYTE(0x7f)) + EACH_BYTE(0x80 - bound)) | word) & EACH_BYTE(0x80);
}

ALWAYS_INLINE uint64_t non_digit_bytes(uint64_t word)
{
	return bytes_from(word ^ EACH_BYTE('0'), 10);
}

/* The number in the 1 to 8 digits before `end`: pairs, then fours, then all eight at once. */
ALWAYS_INLINE uint64_t short_number(const char *end, size_t digits)
{
	uint64_t word = load_word(end - 8) & EACH_BYTE(0x0f) << (64 - 8 * digits);

	word = (word * (10 * 0x100 + 1) >> 8) & UINT64_C(0x00ff00ff00ff00ff);
	word = (word * (100 * 0x10000 + 1) >> 16) & UINT64_C(0x0000ffff0000ffff);
	return word * (10000 * UINT64_C(0x100000000) + 1) >> 32;
}

ALWAYS_INLINE bool number_before(const char *end, size_t digits, uint64_t *value)
{
	const uint64_t eight_digits = 100000000;

	if (__builtin_expect(digits - 1 < 8, 1))
		*value = short_number(end, digits);
	else if (digits - 1 < 16)
		*value = short_number(end - 8, digits - 8) * eight_digits + short_number(end, 8);
	else if (digits - 1 < MOST_DIGITS)
		*value = (short_number(end - 16, digits - 16) * eight_digits +
			  short_number(end - 8, 8)) *
				 eight_digits +
			 short_number(end, 8);
	else
		return false;
	return true;
}

/* Parses a number and steps to the byte after it. */
ALWAYS_INLINE bool take_number(const char **at, uint64_t *value)
{
	const char *start = *at;
	uint64_t stop;

	while (!(stop = non_digit_bytes(load_word(*at))))
		*at += 8;
	*at += __builtin_ctzll(stop) / 8;
	return number_before(*at, (size_t)(*at - start), value);
}

ALWAYS_INLINE bool take_name(const char **at, struct span *name)
{
	const char *start = *at;
	uint64_t stop;

	/* Nothing below '-' is in a name, and that takes in the comma and the newline. */
	while (!(stop = bytes_from(load_word(*at), '-') ^ EACH_BYTE(0x80)))
		*at += 8;
	*at += __builtin_ctzll(stop) / 8;
	*name = span_between(start, *at);
	return name->size > 0;
}

/*
 * Parses numbers between commas into *field, and gives the byte after the last. NULL if one is no
 * number, or if fewer than BLOCK places are left before the limit.
 */
typedef const char *field_parser(const char *at, uint64_t **field, const uint64_t *limit);

/* Parses device, queue, name, start and end, and gives the byte after them; or NULL. */
typedef const char *head_parser(const char *at, struct mon_row *row);

ALWAYS_INLINE const char *take_head(const char *at, struct mon_row *row)
{
	const bool whole =
		take_number(&at, &row->device) && *at++ == ',' && take_number(&at, &row->queue) &&
		*at++ == ',' && take_name(&at, &row->name) && *at++ == ',' &&
		take_number(&at, &row->start) && *at++ == ',' && take_number(&at, &row->end);

	return whole ? at : NULL;
}

/* The row's newline, or NULL unless the row is exactly as the runtime writes them. */
ALWAYS_INLINE const char *scan_row(const char *at, struct mon_row *row, uint64_t **field,
				   const uint64_t *limit, head_parser *head,
				   field_parser *take_fields)
{
	if (!(at = head(at, row)))
		return NULL;
	row->unshared = !memcmp(at, ",-1,", 4);
	row->fields = *field;
	if (*at == ',' && !(at = take_fields(at + (row->unshared ? 4 : 1), field, limit)))
		return NULL;
	row->field_count = (size_t)(*field - row->fields);
	if (*at == '\r')
		at++;
	return *at == '\n' ? at : NULL;
}

ALWAYS_INLINE struct span scan_lines(struct span text, struct mon_batch *batch, head_parser *head,
				     field_parser *take_fields)
{
	const char *at = text.at, *end = span_end(text);
	const uint64_t *limit = batch->fields + batch->field_capacity;
	const struct mon_line *last = batch->lines + batch->line_capacity;
	uint64_t *field = batch->fields;
	struct mon_line *line = batch->lines;

	for (; at < end && line < last; line++) {
		const char *newline =
			take_fields ? scan_row(at, &line->row, &field, limit, head, take_fields)
				    : NULL;

		line->parsed = newline != NULL;
		if (!newline)
			newline = rawmemchr(at, '\n');
		line->text = span_between(at, newline);
		at = newline + 1;
	}
	batch->line_count = (size_t)(line - batch->lines);
	return span_between(at, end);
}

/* Eight bytes at a time in plain C, or sixteen with SSE2. Any processor can run it. */
const char *take_fields_narrow(const char *at, uint64_t **field, const uint64_t *limit);

#ifdef __x86_64__
bool has_avx512_bytes(void);
struct span mon_scan_avx512(struct span text, struct mon_batch *batch);
#endif
