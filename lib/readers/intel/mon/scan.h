/*
 * The fast path's row loop, compiled once for each kind of processor.
 *
 * A row is taken in blocks of 64 bytes. A mask, with a bit for each byte of the block, shows where
 * its numbers end. If all of them have 1 to 8 digits, as most counters do, vector instructions
 * convert them four at a time. The numbers of any other block are converted one by one, in plain C.
 *
 * Each number has a lane of a vector, which is given the eight bytes before the number's end:
 *
 *   word        ,  7  ,  1  2  3  4  5
 *   reversed    5  4  3  2  1  ,  7  ,    the first byte is the lane's lowest
 *   commas      0  0  0  0  0 ff  0 ff
 *   kept       ff ff ff ff ff fe  0 ff    that minus 1, which borrows up to the first comma
 *   values      5  4  3  2  1  0  7  0    the bytes minus '0', but no less than 0
 *   digits      5  4  3  2  1  0  0  0    values AND kept
 *   pairs         45    23     1     0
 *   fours             2345           1
 *   eights                       12345
 *
 * All that is checked is checked here. A processor supplies only the two steps of `scan_steps`.
 */
#pragma once

#include "readers/intel/mon/mon.h"
#include "readers/intel/mon/words.h"

enum {
	BLOCK_BYTES = 64,
	LANES = 4, /* the numbers that are converted at once */
	FEWEST_CONVERTED = 2 * LANES
};

/* One bit for each byte of a block, with the first byte lowest. */
struct block_marks {
	uint64_t commas;
	uint64_t non_digits;
	uint64_t non_name_bytes; /* needed only with `convert_lanes` */
};

/* Each caller of scan_lines() has constant steps, so they are inlined. */
struct scan_steps {
	struct block_marks (*mark_block)(const char *block);
	/*
	 * Each lane takes the word before block[ends[lane]], and gives the number after the word's
	 * last comma, or in all of it if it has none. If those bytes are not digits, it may give
	 * anything. NULL without vector instructions.
	 */
	void (*convert_lanes)(const char *block, const size_t ends[LANES], uint64_t numbers[LANES]);
};

/* ---- Masks ---- */

/* BLOCK_BYTES if no bit is set. */
ALWAYS_INLINE size_t lowest_bit(uint64_t bits)
{
	const int position = bits ? __builtin_ctzll(bits) : BLOCK_BYTES;

	return (unsigned)position;
}

/* The same, and clears that bit. */
ALWAYS_INLINE size_t take_lowest_bit(uint64_t *bits)
{
	const size_t position = lowest_bit(*bits);

	*bits &= *bits - 1;
	return position;
}

/* A bit must be set. */
ALWAYS_INLINE size_t highest_bit(uint64_t bits)
{
	return (size_t)(63 - __builtin_clzll(bits));
}

/* The bits up to and with the lowest that is set, or all of them if none is. */
ALWAYS_INLINE uint64_t through_lowest_bit(uint64_t bits)
{
	return bits ^ (bits - 1);
}

ALWAYS_INLINE bool has_nine_bits_in_a_row(uint64_t bits)
{
	const uint64_t twos = bits & (bits >> 1);
	const uint64_t fours = twos & (twos >> 2);
	const uint64_t eights = fours & (fours >> 4);

	return eights & (eights >> 1);
}

/* ---- The head of a row: device, queue, name, start and end ---- */

/* Gives the byte after the head, or NULL if there is none. */
ALWAYS_INLINE const char *take_any_head(const char *at, struct mon_row *row)
{
	const bool whole = take_number(&at, &row->device) && take_comma(&at) &&
			   take_number(&at, &row->queue) && take_comma(&at) &&
			   take_name(&at, &row->name) && take_comma(&at) &&
			   take_number(&at, &row->start) && take_comma(&at) &&
			   take_number(&at, &row->end);

	return whole ? at : NULL;
}

/* For no digits, the subtraction wraps to the greatest size. */
ALWAYS_INLINE bool fits_two_words(size_t digits)
{
	return digits - 1 < 2 * (size_t)WORD_BYTES;
}

/* The high word of a short number is part of whatever came before it. */
ALWAYS_INLINE uint64_t join_words(uint64_t high, uint64_t low, size_t digits)
{
	return digits > WORD_BYTES ? high * TEN_TO_THE_8 + low : low;
}

/*
 * The same for the usual head only, and NULL for any other. It has one digit each for device and
 * queue, and then a name and two times of up to 16 digits, all within a block.
 */
ALWAYS_INLINE const char *take_usual_head(const char *at, struct mon_row *row,
					  struct scan_steps steps)
{
	const bool has_short_ids =
		is_digit(at[0]) && at[1] == ',' && is_digit(at[2]) && at[3] == ',';

	if (!has_short_ids)
		return NULL;

	const char *block = at + strlen("0,2,");
	const struct block_marks marks = steps.mark_block(block);
	uint64_t time_ends = marks.non_digits & ~through_lowest_bit(marks.non_name_bytes);
	const size_t after_name = lowest_bit(marks.non_name_bytes);
	const size_t after_start = take_lowest_bit(&time_ends);
	const size_t after_end = lowest_bit(time_ends);
	const size_t start_digits = after_start - after_name - 1;
	const size_t end_digits = after_end - after_start - 1;
	const bool is_usual = after_name > 0 && after_end < BLOCK_BYTES &&
			      block[after_name] == ',' && block[after_start] == ',' &&
			      fits_two_words(start_digits) && fits_two_words(end_digits);

	if (!is_usual)
		return NULL;

	/* These count from a word before the block, since a high word may end there. */
	const size_t word_ends[LANES] = { after_start, after_start + WORD_BYTES, after_end,
					  after_end + WORD_BYTES };
	uint64_t words[LANES];

	steps.convert_lanes(block - WORD_BYTES, word_ends, words);
	row->device = (uint64_t)(at[0] - '0');
	row->queue = (uint64_t)(at[2] - '0');
	row->name = (struct span){ block, after_name };
	row->start = join_words(words[0], words[1], start_digits);
	row->end = join_words(words[2], words[3], end_digits);
	return block + after_end;
}

ALWAYS_INLINE const char *take_head(const char *at, struct mon_row *row, struct scan_steps steps)
{
	const char *after = steps.convert_lanes ? take_usual_head(at, row, steps) : NULL;

	return after ? after : take_any_head(at, row);
}

/* ---- The fields after the head ---- */

/* The numbers that end in one block. */
struct block_numbers {
	const char *block;
	const char *first; /* where the first begins, which may be in an earlier block */
	uint64_t digits;
	uint64_t ends; /* the byte after each */
};

ALWAYS_INLINE bool all_fit_a_word(struct block_numbers numbers)
{
	const size_t first_digits =
		(size_t)(numbers.block + lowest_bit(numbers.ends) - numbers.first);
	const bool first_fits = first_digits - 1 < WORD_BYTES;
	const bool has_empty_field = numbers.ends & (numbers.ends >> 1);

	return first_fits && !has_empty_field && !has_nine_bits_in_a_row(numbers.digits);
}

ALWAYS_INLINE void convert_next_lanes(const char *block, uint64_t *ends, uint64_t *fields,
				      struct scan_steps steps)
{
	size_t lane_ends[LANES];

	for (size_t lane = 0; lane < LANES; lane++)
		lane_ends[lane] = take_lowest_bit(ends);
	steps.convert_lanes(block, lane_ends, fields);
}

/* Gives the place after the last field. It may write rubbish beyond that. */
ALWAYS_INLINE uint64_t *convert_in_lanes(struct block_numbers numbers, uint64_t *fields,
					 struct scan_steps steps)
{
	uint64_t ends = numbers.ends;
	size_t done = 0;

	/* Most blocks have this many, and a loop of fixed length is unrolled. */
	for (; done < FEWEST_CONVERTED; done += LANES)
		convert_next_lanes(numbers.block, &ends, fields + done, steps);
	for (; ends; done += LANES)
		convert_next_lanes(numbers.block, &ends, fields + done, steps);
	return fields + __builtin_popcountll(numbers.ends);
}

/* Gives the place after the last field, or NULL if one is empty or too long. */
ALWAYS_INLINE uint64_t *convert_one_by_one(struct block_numbers numbers, uint64_t *fields)
{
	const char *start = numbers.first;

	for (uint64_t ends = numbers.ends; ends; fields++) {
		const char *end = numbers.block + take_lowest_bit(&ends);

		if (!number_before(end, (size_t)(end - start), fields))
			return NULL;
		start = end + 1;
	}
	return fields;
}

/*
 * Parses the numbers after a comma into *field, which it moves on, and gives the byte after the
 * last. NULL if one is no number, or if fewer than BLOCK_BYTES places are left before the limit.
 */
ALWAYS_INLINE const char *take_fields(const char *at, uint64_t **field, const uint64_t *limit,
				      struct scan_steps steps)
{
	uint64_t *next = *field;

	for (const char *block = at; limit - next >= BLOCK_BYTES; block += BLOCK_BYTES) {
		const struct block_marks marks = steps.mark_block(block);
		/* The first byte that is neither digit nor comma ends the fields. */
		const uint64_t stops = marks.non_digits & ~marks.commas;
		const struct block_numbers numbers = {
			.block = block,
			.first = at,
			.digits = ~marks.non_digits & through_lowest_bit(stops),
			.ends = marks.non_digits & through_lowest_bit(stops),
		};

		if (!numbers.ends)
			return NULL;
		if (steps.convert_lanes && __builtin_expect(all_fit_a_word(numbers), 1))
			next = convert_in_lanes(numbers, next, steps);
		else
			next = convert_one_by_one(numbers, next);
		if (!next)
			return NULL;
		if (stops) {
			*field = next;
			return block + lowest_bit(stops);
		}
		at = block + highest_bit(numbers.ends) + 1;
	}
	return NULL;
}

/* ---- Rows ---- */

/* The row's newline, or NULL unless the row is exactly as the runtime writes them. */
ALWAYS_INLINE const char *scan_row(const char *at, struct mon_row *row, uint64_t **field,
				   const uint64_t *limit, struct scan_steps steps)
{
	static const char unshared_mark[] = ",-1,";
	const size_t mark_size = sizeof unshared_mark - 1;

	at = take_head(at, row, steps);
	if (!at)
		return NULL;
	row->unshared = memcmp(at, unshared_mark, mark_size) == 0;
	row->fields = *field;
	if (*at == ',') {
		const size_t skipped = row->unshared ? mark_size : 1;

		at = take_fields(at + skipped, field, limit, steps);
		if (!at)
			return NULL;
	}
	row->field_count = (size_t)(*field - row->fields);
	if (*at == '\r')
		at++;
	return *at == '\n' ? at : NULL;
}

/* Does what a mon_scanner promises. With no steps, it only finds the lines. */
ALWAYS_INLINE struct span scan_lines(struct span text, struct mon_batch *batch,
				     struct scan_steps steps)
{
	const char *at = text.at;
	const char *end = span_end(text);
	const uint64_t *limit = batch->fields + batch->field_capacity;
	const struct mon_line *lines_end = batch->lines + batch->line_capacity;
	uint64_t *field = batch->fields;
	struct mon_line *line = batch->lines;

	for (; at < end && line < lines_end; line++) {
		const char *newline = NULL;

		if (steps.mark_block)
			newline = scan_row(at, &line->row, &field, limit, steps);
		line->parsed = newline != NULL;
		if (!newline)
			newline = rawmemchr(at, '\n');
		line->text = span_between(at, newline);
		at = newline + 1;
	}
	batch->line_count = (size_t)(line - batch->lines);
	return span_between(at, end);
}

/* ---- The scanners with vector instructions. Each is NULL if this processor cannot run it. ---- */

const struct mon_scanner *mon_avx2_scanner(void);
const struct mon_scanner *mon_neon_scanner(void);
