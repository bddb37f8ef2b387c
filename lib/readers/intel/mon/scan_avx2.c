/* The steps of the fast path (scan.h) for x86 processors with AVX2. */
#include "readers/intel/mon/scan.h"

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

AVX2 ALWAYS_INLINE uint64_t top_bits(__m256i bytes)
{
	return (uint32_t)_mm256_movemask_epi8(bytes);
}

/* AVX2 compares only signed bytes, so this first moves `least` to the bottom of their range. */
AVX2 ALWAYS_INLINE __m256i bytes_outside(__m256i bytes, uint8_t least, uint8_t greatest)
{
	const __m256i moved = _mm256_add_epi8(bytes, _mm256_set1_epi8((char)(INT8_MIN - least)));

	return _mm256_cmpgt_epi8(moved, _mm256_set1_epi8((char)(INT8_MIN + greatest - least)));
}

AVX2 ALWAYS_INLINE __m256i comma_bytes(__m256i bytes)
{
	return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(','));
}

AVX2 ALWAYS_INLINE struct block_marks mark_block(const char *block)
{
	struct block_marks marks = { 0 };

	for (size_t i = 0; i < BLOCK_BYTES; i += sizeof(__m256i)) {
		const __m256i bytes = _mm256_loadu_si256((const void *)(block + i));

		marks.commas |= top_bits(comma_bytes(bytes)) << i;
		marks.non_digits |= top_bits(bytes_outside(bytes, '0', '9')) << i;
		marks.non_name_bytes |= top_bits(bytes_outside(bytes, LEAST_NAME_BYTE, UINT8_MAX))
					<< i;
	}
	return marks;
}

/* In every lane, since that is a plain load, and blending is cheaper than inserting. */
AVX2 ALWAYS_INLINE __m256i word_before(const char *end)
{
	return _mm256_set1_epi64x((long long)load_word(end - WORD_BYTES));
}

AVX2 ALWAYS_INLINE __m256i words_before(const char *block, const size_t ends[LANES])
{
	enum {
		ODD_LANES = 0xcc,
		UPPER_LANES = 0xf0
	};
	const __m256i lower = _mm256_blend_epi32(word_before(block + ends[0]),
						 word_before(block + ends[1]), ODD_LANES);
	const __m256i upper = _mm256_blend_epi32(word_before(block + ends[2]),
						 word_before(block + ends[3]), ODD_LANES);

	return _mm256_blend_epi32(lower, upper, UPPER_LANES);
}

/* Each byte of `order` says which byte of its lane to take, or with its top bit to take 0. */
AVX2 ALWAYS_INLINE __m256i reorder_in_lanes(__m256i bytes, uint64_t order)
{
	/* The instruction counts bytes from the start of each pair of lanes. */
	const uint64_t order_in_odd_lane = order + EACH_BYTE(WORD_BYTES);
	const long long even = (long long)order, odd = (long long)order_in_odd_lane;

	return _mm256_shuffle_epi8(bytes, _mm256_setr_epi64x(even, odd, even, odd));
}

/* Two weights, for the instructions that multiply neighbours and add them. */
enum {
	JOIN_DIGITS = 10 << 8 | 1,
	JOIN_PAIRS = 100 << 16 | 1,
	JOIN_FOURS = 10000 << 16 | 1
};

#define REVERSED UINT64_C(0x0001020304050607)
#define FOURS_SIDE_BY_SIDE UINT64_C(0x8080808005040100)

/* The names are those of the example in scan.h. */
AVX2 ALWAYS_INLINE void convert_lanes(const char *block, const size_t ends[LANES],
				      uint64_t numbers[LANES])
{
	const __m256i reversed = reorder_in_lanes(words_before(block, ends), REVERSED);
	const __m256i kept = _mm256_add_epi64(comma_bytes(reversed), _mm256_set1_epi64x(-1));
	const __m256i values = _mm256_subs_epu8(reversed, _mm256_set1_epi8('0'));
	const __m256i digits = _mm256_and_si256(values, kept);
	const __m256i pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(JOIN_DIGITS));
	const __m256i fours = _mm256_madd_epi16(pairs, _mm256_set1_epi32(JOIN_PAIRS));
	const __m256i eights = _mm256_madd_epi16(reorder_in_lanes(fours, FOURS_SIDE_BY_SIDE),
						 _mm256_set1_epi32(JOIN_FOURS));

	_mm256_storeu_si256((void *)numbers, eights);
}

AVX2 static struct span scan(struct span text, struct mon_batch *batch)
{
	return scan_lines(text, batch, (struct scan_steps){ mark_block, convert_lanes });
}

const struct mon_scanner *mon_avx2_scanner(void)
{
	static const struct mon_scanner scanner = { "AVX2", scan };
	const bool can_run = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
			     __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");

	return can_run ? &scanner : NULL;
}
#else
const struct mon_scanner *mon_avx2_scanner(void)
{
	return NULL;
}
#endif
