#include <endian.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "intel/mon.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

enum {
	BLOCK = 64,
	MOST_DIGITS = 19 /* that cannot overflow; longer numbers take the careful path */
};

/* One bit for each byte of a block. */
struct block_marks {
	uint64_t commas;
	uint64_t non_digits;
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

ALWAYS_INLINE uint64_t comma_bytes(uint64_t word)
{
	return bytes_from(word ^ EACH_BYTE(','), 1) ^ EACH_BYTE(0x80);
}

ALWAYS_INLINE uint64_t gather_top_bits(uint64_t word)
{
	return word * UINT64_C(0x0002040810204081) >> 56;
}

ALWAYS_INLINE struct block_marks mark_block(const char *at, enum scanner scanner)
{
	struct block_marks marks = { 0, 0 };

#ifdef __SSE2__
	if (scanner == SCANNER_FASTEST) {
		for (unsigned i = 0; i < BLOCK; i += 16) {
			const __m128i bytes = _mm_loadu_si128((const void *)(at + i));
			/* Moves the digits to the bottom of the signed range. */
			const __m128i shifted = _mm_add_epi8(bytes, _mm_set1_epi8(0x80 - '0'));

			marks.commas |= (uint64_t)_mm_movemask_epi8(
						_mm_cmpeq_epi8(bytes, _mm_set1_epi8(',')))
					<< i;
			marks.non_digits |= (uint64_t)_mm_movemask_epi8(_mm_cmpgt_epi8(
						    shifted, _mm_set1_epi8(-128 + 9)))
					    << i;
		}
		return marks;
	}
#endif
	(void)scanner;
	for (unsigned i = 0; i < BLOCK; i += 8) {
		marks.commas |= gather_top_bits(comma_bytes(load_word(at + i))) << i;
		marks.non_digits |= gather_top_bits(non_digit_bytes(load_word(at + i))) << i;
	}
	return marks;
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

/* Parses numbers between commas, and gives the byte after the last; NULL if one is no number. */
ALWAYS_INLINE const char *take_fields(const char *at, uint64_t **field, const uint64_t *limit,
				      enum scanner scanner)
{
	uint64_t *next = *field;

	for (const char *block = at; limit - next >= BLOCK; block += BLOCK) {
		const struct block_marks marks = mark_block(block, scanner);
		const uint64_t others = marks.non_digits & ~marks.commas;

		/* Up to and with the first other byte, or the whole block if it has none. */
		for (uint64_t ends = marks.non_digits & (others ^ (others - 1)); ends;
		     ends &= ends - 1) {
			const char *end = block + __builtin_ctzll(ends);

			if (!number_before(end, (size_t)(end - at), next++))
				return NULL;
			at = end + 1;
		}
		if (others) {
			*field = next;
			return at - 1;
		}
	}
	return NULL;
}

/* The row's newline, or NULL unless the row is exactly as the runtime writes them. */
ALWAYS_INLINE const char *scan_row(const char *at, struct mon_row *row, uint64_t **field,
				   const uint64_t *limit, enum scanner scanner)
{
	if (!take_number(&at, &row->device) || *at++ != ',' || !take_number(&at, &row->queue) ||
	    *at++ != ',' || !take_name(&at, &row->name) || *at++ != ',' ||
	    !take_number(&at, &row->start) || *at++ != ',' || !take_number(&at, &row->end))
		return NULL;
	row->unshared = !memcmp(at, ",-1,", 4);
	row->fields = *field;
	if (*at == ',' && !(at = take_fields(at + (row->unshared ? 4 : 1), field, limit, scanner)))
		return NULL;
	row->field_count = (size_t)(*field - row->fields);
	at += *at == '\r';
	return *at == '\n' ? at : NULL;
}

ALWAYS_INLINE struct span scan_lines(struct span text, struct mon_batch *batch,
				     enum scanner scanner)
{
	const char *at = text.at, *end = span_end(text);
	const uint64_t *limit = batch->fields + batch->field_capacity;
	uint64_t *field = batch->fields;
	size_t count = 0;

	for (; at < end && count < batch->line_capacity; count++) {
		struct mon_line *line = &batch->lines[count];
		const char *newline = scanner == SCANNER_NONE
					      ? NULL
					      : scan_row(at, &line->row, &field, limit, scanner);

		line->parsed = newline != NULL;
		if (!newline)
			newline = memchr(at, '\n', (size_t)(end - at));
		line->text = span_between(at, newline);
		at = newline + 1;
	}
	batch->line_count = count;
	return span_between(at, end);
}

struct span mon_scan(struct span text, struct mon_batch *batch, enum scanner scanner)
{
	/* With the scanner as a constant, the compiler makes a loop for each. */
	return scanner == SCANNER_FASTEST ? scan_lines(text, batch, SCANNER_FASTEST)
					  : scan_lines(text, batch, scanner);
}
