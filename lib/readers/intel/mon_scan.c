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
	if (scanner != SCANNER_PORTABLE) {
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

const char *take_fields_narrow(const char *at, uint64_t **field, const uint64_t *limit)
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
	if (scanner == SCANNER_FASTEST && has_avx512_bytes())
		return mon_scan_avx512(text, batch);
#endif
	if (scanner == SCANNER_NONE)
		return scan_lines(text, batch, take_head, NULL);
	return scanner == SCANNER_PORTABLE
		       ? scan_lines(text, batch, take_head, take_fields_portably)
		       : scan_lines(text, batch, take_head, take_fields_narrow);
}
