/*
 * The fast path for any processor, and the choice among the scanners. The counters are parsed in
 * two steps: one marks where the numbers of a whole block end, and one converts each from its end.
 */
#include "readers/intel/mon_scan.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* One bit for each byte of a block. */
struct block_marks {
	uint64_t commas;
	uint64_t non_digits;
};

ALWAYS_INLINE uint64_t comma_bytes(uint64_t word)
{
	return bytes_at_least(word ^ EACH_BYTE(','), 1) ^ TOP_BITS;
}

/* Packs the marks of a word into eight bits. The product has them side by side in its top byte. */
ALWAYS_INLINE uint64_t gather_top_bits(uint64_t word)
{
	return word * UINT64_C(0x0002040810204081) >> 56;
}

ALWAYS_INLINE struct block_marks mark_block_portably(const char *at)
{
	struct block_marks marks = { 0 };

	for (unsigned i = 0; i < BLOCK_BYTES; i += 8) {
		const uint64_t word = load_word(at + i);

		marks.commas |= gather_top_bits(comma_bytes(word)) << i;
		marks.non_digits |= gather_top_bits(non_digit_bytes(word)) << i;
	}
	return marks;
}

#ifdef __SSE2__
ALWAYS_INLINE struct block_marks mark_block_sse2(const char *at)
{
	struct block_marks marks = { 0 };

	for (unsigned i = 0; i < BLOCK_BYTES; i += 16) {
		const __m128i bytes = _mm_loadu_si128((const void *)(at + i));
		const __m128i commas = _mm_cmpeq_epi8(bytes, _mm_set1_epi8(','));
		/* SSE2 compares only signed bytes, so the digits go to the bottom of that range. */
		const __m128i shifted = _mm_add_epi8(bytes, _mm_set1_epi8(0x80 - '0'));
		const __m128i non_digits = _mm_cmpgt_epi8(shifted, _mm_set1_epi8(INT8_MIN + 9));

		marks.commas |= (uint64_t)_mm_movemask_epi8(commas) << i;
		marks.non_digits |= (uint64_t)_mm_movemask_epi8(non_digits) << i;
	}
	return marks;
}
#endif

ALWAYS_INLINE struct block_marks mark_block(const char *at, enum scanner scanner)
{
#ifdef __SSE2__
	if (scanner != SCANNER_PORTABLE)
		return mark_block_sse2(at);
#endif
	(void)scanner;
	return mark_block_portably(at);
}

/* The bits up to and with the lowest that is set, or all of them if none is. */
ALWAYS_INLINE uint64_t through_lowest_bit(uint64_t bits)
{
	return bits ^ (bits - 1);
}

/* A field_parser, but for the scanner, which is a constant in each caller. */
ALWAYS_INLINE const char *take_fields(const char *at, uint64_t **field, const uint64_t *limit,
				      enum scanner scanner)
{
	uint64_t *next = *field;

	for (const char *block = at; limit - next >= BLOCK_BYTES; block += BLOCK_BYTES) {
		const struct block_marks marks = mark_block(block, scanner);
		/* The first byte that is neither digit nor comma ends the fields. */
		const uint64_t stops = marks.non_digits & ~marks.commas;
		const uint64_t all_ends = marks.non_digits & through_lowest_bit(stops);

		/* Each round takes the lowest bit that is left. */
		for (uint64_t ends = all_ends; ends; ends &= ends - 1) {
			const char *end = block + __builtin_ctzll(ends);

			if (!number_before(end, (size_t)(end - at), next++))
				return NULL;
			at = end + 1;
		}
		if (stops) {
			*field = next;
			return at - 1;
		}
	}
	return NULL;
}

const char *mon_take_fields_narrow(const char *at, uint64_t **field, const uint64_t *limit)
{
	return take_fields(at, field, limit, SCANNER_NARROW);
}

static const char *take_fields_portably(const char *at, uint64_t **field, const uint64_t *limit)
{
	return take_fields(at, field, limit, SCANNER_PORTABLE);
}

struct span mon_scan(struct span text, struct mon_batch *batch, enum scanner scanner)
{
#ifdef __x86_64__
	if (scanner == SCANNER_FASTEST && mon_can_scan_avx512())
		return mon_scan_avx512(text, batch);
#endif
	if (scanner == SCANNER_NONE)
		return scan_lines(text, batch, take_head, NULL);
	if (scanner == SCANNER_PORTABLE)
		return scan_lines(text, batch, take_head, take_fields_portably);
	return scan_lines(text, batch, take_head, mon_take_fields_narrow);
}
