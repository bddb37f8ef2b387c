/* The fast path in plain C, for any processor, and the choice among the scanners. */
#include "readers/intel/mon/scan.h"

ALWAYS_INLINE uint64_t comma_bytes(uint64_t word)
{
	return bytes_at_least(word ^ EACH_BYTE(','), 1) ^ TOP_BITS;
}

/* Packs the marks of a word into eight bits. The product has them side by side in its top byte. */
ALWAYS_INLINE uint64_t gather_top_bits(uint64_t word)
{
	return word * UINT64_C(0x0002040810204081) >> 56;
}

ALWAYS_INLINE struct block_marks mark_block(const char *block)
{
	struct block_marks marks = { 0 };

	for (unsigned i = 0; i < BLOCK_BYTES; i += WORD_BYTES) {
		const uint64_t word = load_word(block + i);

		marks.commas |= gather_top_bits(comma_bytes(word)) << i;
		marks.non_digits |= gather_top_bits(non_digit_bytes(word)) << i;
	}
	return marks;
}

static struct span scan_plainly(struct span text, struct mon_batch *batch)
{
	return scan_lines(text, batch, (struct scan_steps){ .mark_block = mark_block });
}

static struct span only_find_lines(struct span text, struct mon_batch *batch)
{
	return scan_lines(text, batch, (struct scan_steps){ 0 });
}

const struct mon_scanner *mon_scanner(enum scanner choice)
{
	static const struct mon_scanner none = { "none", only_find_lines };
	static const struct mon_scanner plain = { "plain C", scan_plainly };
	const struct mon_scanner *avx2 = mon_avx2_scanner();
	const struct mon_scanner *neon = mon_neon_scanner();

	if (choice == SCANNER_NONE)
		return &none;
	if (choice == SCANNER_FASTEST && avx2)
		return avx2;
	if (choice == SCANNER_FASTEST && neon)
		return neon;
	return &plain;
}
