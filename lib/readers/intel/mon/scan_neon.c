/* The steps of the fast path (scan.h) for ARM processors with NEON. */
#include "readers/intel/mon/scan.h"

#if defined(__AARCH64EL__) || (defined(__ARMEL__) && defined(__ARM_NEON))
#define NEON
#define HAS_NEON true
#elif defined(__ARMEL__) && defined(__ARM_FP) && __ARM_ARCH >= 7 && !defined(__clang__)
/* armhf does not promise NEON, but GCC can use it in single functions. */
#include <sys/auxv.h>
#define NEON __attribute__((target("fpu=neon")))
#define HAS_NEON (getauxval(AT_HWCAP) & HWCAP_ARM_NEON)
#endif

#ifdef NEON
#include <arm_neon.h>

/*
 * Packs the results of four comparisons into a mask. Vector N has bytes N, N + 4, N + 8 and so on
 * of the block. Shifting them into each other leaves the four bits of four neighbours in both
 * halves of a byte, and narrowing takes a half from each of two bytes.
 */
NEON ALWAYS_INLINE uint64_t mask_of(uint8x16x4_t passed)
{
	const uint8x16_t first_two = vsriq_n_u8(passed.val[1], passed.val[0], 1);
	const uint8x16_t last_two = vsriq_n_u8(passed.val[3], passed.val[2], 1);
	const uint8x16_t all_four = vsriq_n_u8(last_two, first_two, 2);
	const uint8x16_t twice = vsriq_n_u8(all_four, all_four, 4);

	return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_u8(twice), 4)), 0);
}

NEON ALWAYS_INLINE struct block_marks mark_block(const char *block)
{
	const uint8x16x4_t bytes = vld4q_u8((const uint8_t *)block);
	uint8x16x4_t commas, non_digits, non_name;

	for (size_t i = 0; i < COUNT_OF(bytes.val); i++) {
		commas.val[i] = vceqq_u8(bytes.val[i], vdupq_n_u8(','));
		non_digits.val[i] =
			vcgtq_u8(vsubq_u8(bytes.val[i], vdupq_n_u8('0')), vdupq_n_u8(9));
		non_name.val[i] = vcltq_u8(bytes.val[i], vdupq_n_u8(LEAST_NAME_BYTE));
	}
	return (struct block_marks){
		.commas = mask_of(commas),
		.non_digits = mask_of(non_digits),
		.non_name_bytes = mask_of(non_name),
	};
}

NEON ALWAYS_INLINE uint8x8_t word_before(const char *end)
{
	return vld1_u8((const uint8_t *)end - WORD_BYTES);
}

/* A vector has two lanes. The names are those of the example in scan.h. */
NEON ALWAYS_INLINE uint64x2_t numbers_before(const char *first_end, const char *second_end)
{
	/* Neighbours are multiplied by two weights, and then added. */
	const uint8x16_t join_digits = vreinterpretq_u8_u16(vdupq_n_u16(10 << 8 | 1));
	const uint16x8_t join_pairs = vreinterpretq_u16_u32(vdupq_n_u32(100 << 16 | 1));
	const uint32x4_t join_fours = vreinterpretq_u32_u64(vdupq_n_u64(UINT64_C(10000) << 32 | 1));

	const uint8x16_t reversed =
		vrev64q_u8(vcombine_u8(word_before(first_end), word_before(second_end)));
	const uint64x2_t commas = vreinterpretq_u64_u8(vceqq_u8(reversed, vdupq_n_u8(',')));
	const uint8x16_t kept = vreinterpretq_u8_u64(vsubq_u64(commas, vdupq_n_u64(1)));
	const uint8x16_t values = vqsubq_u8(reversed, vdupq_n_u8('0'));
	const uint8x16_t digits = vandq_u8(values, kept);
	const uint16x8_t pairs = vpaddlq_u8(vmulq_u8(digits, join_digits));
	const uint32x4_t fours = vpaddlq_u16(vmulq_u16(pairs, join_pairs));

	return vpaddlq_u32(vmulq_u32(fours, join_fours));
}

NEON ALWAYS_INLINE void convert_lanes(const char *block, const size_t ends[LANES],
				      uint64_t numbers[LANES])
{
	vst1q_u64(numbers, numbers_before(block + ends[0], block + ends[1]));
	vst1q_u64(numbers + 2, numbers_before(block + ends[2], block + ends[3]));
}

NEON static struct span scan(struct span text, struct mon_batch *batch)
{
	return scan_lines(text, batch, (struct scan_steps){ mark_block, convert_lanes });
}

const struct mon_scanner *mon_neon_scanner(void)
{
	static const struct mon_scanner scanner = { "NEON", scan };

	return HAS_NEON ? &scanner : NULL;
}
#else
const struct mon_scanner *mon_neon_scanner(void)
{
	return NULL;
}
#endif
