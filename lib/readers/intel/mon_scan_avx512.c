/*
 * The fast path on processors that can shuffle 64 bytes: eight counters at a time.
 *
 * A vector is eight lanes of eight bytes. For each block of text:
 *
 *   take_fields_wide  marks the bytes at which numbers end
 *   store_block       turns the marks into positions, and gives one to each lane
 *   store_eight       has each lane fetch the eight bytes before its position, and eight more if
 *                     those are all digits
 *   lane_numbers      clears what is not part of the number, and joins the digits
 *
 * Whatever does not suit this goes to the narrow parser.
 */
#include "readers/intel/mon_scan.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

#define AVX512                                                                                     \
	__attribute__((target(                                                                     \
		"avx512f,avx512bw,avx512vl,avx512cd,avx512vbmi,avx512vbmi2,bmi,bmi2,popcnt")))

bool mon_can_scan_avx512(void)
{
	return __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vbmi") &&
	       __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd") &&
	       __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("bmi2");
}

/* Blocks are loaded XORed with '0', so that a digit is its value. */
enum {
	COMMA = ',' ^ '0',
	COMMA_BIT = 0x10 /* is set in COMMA, and in no digit */
};

/* Two weights each, for the instructions that multiply neighbours and add them. */
enum {
	JOIN_DIGITS = 1 << 8 | 10,
	JOIN_PAIRS = 1 << 16 | 100,
	JOIN_FOURS = 1 << 16 | 10000
};

/* 56 to 63. Added to a position in the current block, they index the window's bytes before it. */
#define EIGHT_BYTES_BEFORE 0x3f3e3d3c3b3a3938

/* Two blocks of text, indexed from 0 to 127, since a number may begin in the block before. */
struct window {
	__m512i previous, current;
};

AVX512 ALWAYS_INLINE __m512i load_block(const char *at)
{
	return _mm512_xor_si512(_mm512_loadu_si512(at), _mm512_set1_epi8('0'));
}

/* Each lane has the 8 bytes at its indices. Gives the number after the lane's last comma. */
AVX512 ALWAYS_INLINE __m512i lane_numbers(struct window window, __m512i indices,
					  __mmask8 *without_comma)
{
	const __m512i bytes = _mm512_permutex2var_epi8(window.previous, indices, window.current);
	const __m512i commas = _mm512_and_si512(bytes, _mm512_set1_epi8(COMMA_BIT));
	/* The last comma is the lane's highest set bit. It and all below it are cleared. */
	const __m512i digits = _mm512_andnot_si512(
		_mm512_srlv_epi64(_mm512_set1_epi8(-1), _mm512_lzcnt_epi64(commas)), bytes);
	const __m512i pairs = _mm512_maddubs_epi16(digits, _mm512_set1_epi16(JOIN_DIGITS));
	const __m512i fours = _mm512_madd_epi16(pairs, _mm512_set1_epi32(JOIN_PAIRS));

	*without_comma = _mm512_testn_epi64_mask(commas, commas);
	return _mm512_add_epi64(_mm512_mul_epu32(fours, _mm512_set1_epi64(10000)),
				_mm512_srli_epi64(fours, 32));
}

/* Stores 8 numbers, some perhaps beyond the last real one. False if one has more than 15 digits. */
AVX512 ALWAYS_INLINE bool store_eight(struct window window, __m512i ends, uint64_t *numbers)
{
	const __m512i indices = _mm512_add_epi8(ends, _mm512_set1_epi64(EIGHT_BYTES_BEFORE));
	__mmask8 over_7_digits, high_is_full = 0;
	__m512i values = lane_numbers(window, indices, &over_7_digits);

	if (__builtin_expect(over_7_digits, 0)) {
		const __m512i high = lane_numbers(
			window, _mm512_sub_epi8(indices, _mm512_set1_epi8(8)), &high_is_full);

		values = _mm512_mask_add_epi64(
			values, over_7_digits, values,
			_mm512_mul_epu32(high, _mm512_set1_epi64(TEN_TO_THE_8)));
	}
	_mm512_storeu_si512(numbers, values);
	return !(over_7_digits & high_is_full);
}

/* Parses the numbers that end in the current block, at the bits of `ends`. */
AVX512 ALWAYS_INLINE bool store_block(struct window window, uint64_t ends, unsigned count,
				      uint64_t *numbers)
{
	/* Byte N is N. */
	const __m512i positions = _mm512_set_epi64(
		0x3f3e3d3c3b3a3938, 0x3736353433323130, 0x2f2e2d2c2b2a2928, 0x2726252423222120,
		0x1f1e1d1c1b1a1918, 0x1716151413121110, 0x0f0e0d0c0b0a0908, 0x0706050403020100);
	const __m512i end_positions = _mm512_maskz_compress_epi8(ends, positions);
	/* Lane N picks the Nth position, in each of its bytes. */
	__m512i picks = _mm512_and_si512(_mm512_srli_epi64(positions, 3), _mm512_set1_epi8(7));

	for (unsigned done = 0; done < count; done += 8) {
		if (!store_eight(window, _mm512_permutexvar_epi8(picks, end_positions),
				 numbers + done))
			return false;
		picks = _mm512_add_epi8(picks, _mm512_set1_epi8(8));
	}
	return true;
}

/* A field_parser. It makes believe that the text before the first field is all commas. */
AVX512 ALWAYS_INLINE const char *take_fields_wide(const char *at, uint64_t **field,
						  const uint64_t *limit)
{
	struct window window = { .current = _mm512_set1_epi8(COMMA) };
	/* after_comma is 1 if the byte before the block is a comma. */
	uint64_t *next = *field, after_comma = 1;

	for (const char *block = at; limit - next >= BLOCK_BYTES; block += BLOCK_BYTES) {
		window = (struct window){ window.current, load_block(block) };

		const uint64_t non_digits =
			_mm512_cmpgt_epu8_mask(window.current, _mm512_set1_epi8(9));
		/* The first byte that is neither digit nor comma ends the fields. */
		const uint64_t stops = _mm512_mask_cmpneq_epi8_mask(non_digits, window.current,
								    _mm512_set1_epi8(COMMA));
		const uint64_t ends = non_digits & _blsmsk_u64(stops);
		const unsigned count = (unsigned)_mm_popcnt_u64(ends);

		/* Two ends side by side are an empty field. That, or a very long one, ends this. */
		if ((ends & (ends << 1 | after_comma)) || !store_block(window, ends, count, next))
			break;
		next += count;
		if (stops) {
			*field = next;
			return block + _tzcnt_u64(stops);
		}
		after_comma = ends >> 63;
	}
	return mon_take_fields_narrow(at, field, limit);
}

/* The number in the 1 to 16 digits before `end`. It is worked out as two halves of eight. */
AVX512 ALWAYS_INLINE uint64_t long_number(const char *end, size_t count)
{
	/* The mask keeps the last `count` of the 16 bytes. */
	const __m128i digits =
		_mm_maskz_sub_epi8((__mmask16)(0xffff0000 >> count),
				   _mm_loadu_si128((const void *)(end - 16)), _mm_set1_epi8('0'));
	const __m128i fours = _mm_madd_epi16(_mm_maddubs_epi16(digits, _mm_set1_epi16(JOIN_DIGITS)),
					     _mm_set1_epi32(JOIN_PAIRS));
	const uint64_t eights = (uint64_t)_mm_cvtsi128_si64(
		_mm_madd_epi16(_mm_packus_epi32(fours, fours), _mm_set1_epi32(JOIN_FOURS)));

	return (eights & UINT32_MAX) * TEN_TO_THE_8 + (eights >> 32);
}

/* The usual head, "0,2,name,start,end", in one block. Any other goes to take_head(). */
AVX512 ALWAYS_INLINE const char *take_head_wide(const char *at, struct mon_row *row)
{
	const char *name = at + strlen("0,2,");
	const __m512i bytes = _mm512_loadu_si512(name);
	/* Positions count from the name, and are BLOCK_BYTES for what is not in the block. */
	const size_t name_size = _tzcnt_u64(_mm512_cmplt_epu8_mask(bytes, _mm512_set1_epi8('-')));
	const uint64_t ends_after_name =
		_mm512_cmpgt_epu8_mask(load_block(name), _mm512_set1_epi8(9)) &
		~_bzhi_u64(UINT64_MAX, (unsigned)name_size + 1);
	const size_t after_start = _tzcnt_u64(ends_after_name),
		     after_end = _tzcnt_u64(_blsr_u64(ends_after_name));
	const size_t start_digits = after_start - name_size - 1,
		     end_digits = after_end - after_start - 1;

	/*
	 * The usual head has one digit each for device and queue, a name, and two times of 1 to 16
	 * digits that end within the block. For no digits, the subtraction wraps and fails the
	 * test.
	 */
	if (__builtin_expect(!is_digit(at[0]) || at[1] != ',' || !is_digit(at[2]) || at[3] != ',' ||
				     !name_size || after_end == BLOCK_BYTES ||
				     name[name_size] != ',' || name[after_start] != ',' ||
				     start_digits - 1 >= 16 || end_digits - 1 >= 16,
			     0))
		return take_head(at, row);
	row->device = (uint64_t)(at[0] - '0');
	row->queue = (uint64_t)(at[2] - '0');
	row->name = (struct span){ name, name_size };
	row->start = long_number(name + after_start, start_digits);
	row->end = long_number(name + after_end, end_digits);
	return name + after_end;
}

AVX512 struct span mon_scan_avx512(struct span text, struct mon_batch *batch)
{
	return scan_lines(text, batch, take_head_wide, take_fields_wide);
}
#endif
