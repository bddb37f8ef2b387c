/* Each scanner of profile.mon against the careful parser, row by row, wherever a block may end. */
#include <stdio.h>

#include "readers/intel/mon/scan.h"
#include "seeded.h"

enum {
	MOST_ROW_BYTES = 512,
	OVERLONG_DIGITS = MOST_DIGITS + 1
};

static const enum scanner choices[] = { SCANNER_FASTEST, SCANNER_PLAIN };

/* What lies around the text must not matter, so it looks like more of a row. */
static struct span between_margins(struct span line)
{
	static char buffer[MON_SCAN_MARGIN + MOST_ROW_BYTES + MON_SCAN_MARGIN];
	char *text = buffer + MON_SCAN_MARGIN;

	if (line.size >= MOST_ROW_BYTES)
		ck_abort_msg("the row is too long for the test");
	memset(buffer, '7', sizeof buffer);
	memcpy(text, line.at, line.size);
	text[line.size] = '\n';
	return (struct span){ text, line.size + 1 };
}

/* The result lasts until the next call. */
static struct mon_line scan_first_line(struct span line, enum scanner choice)
{
	static uint64_t fields[MOST_ROW_BYTES];
	struct mon_line scanned;
	struct mon_batch batch = {
		.lines = &scanned,
		.line_capacity = 1,
		.fields = fields,
		.field_capacity = COUNT_OF(fields),
	};

	mon_scanner(choice)->scan(between_margins(line), &batch);
	return scanned;
}

static bool same_row(const struct mon_row *a, const struct mon_row *b)
{
	if (a->device != b->device || a->queue != b->queue || !span_equal(a->name, b->name) ||
	    a->start != b->start || a->end != b->end || a->unshared != b->unshared ||
	    a->field_count != b->field_count)
		return false;
	for (size_t i = 0; i < a->field_count; i++)
		if (a->fields[i] != b->fields[i])
			return false;
	return true;
}

static bool careful_parser_agrees(const struct mon_line *line)
{
	SCRATCH_POOL(scratch, pool);
	struct mon_parser parser = { .pool = scratch };
	struct mon_row row;

	mon_parser_start(&parser, line->text);
	return mon_parser_next(&parser, &row) == MON_ROW && mon_parser_done(&parser) &&
	       same_row(&row, &line->row);
}

/* ck_assert() writes to a file even when it passes, which is too slow for these loops. */
static void expect_of_line(bool condition, const char *fault, struct span line, enum scanner choice)
{
	if (!condition)
		ck_abort_msg("%s %s: %.*s", mon_scanner(choice)->name, fault, (int)line.size,
			     line.at);
}

/* Leaving a good row to the careful parser would give the right sums, but slowly. */
static void expect_taken_if(bool is_good, struct span line)
{
	array_each(choice, choices) {
		const struct mon_line scanned = scan_first_line(line, *choice);

		expect_of_line(scanned.parsed == is_good, is_good ? "leaves" : "takes", line,
			       *choice);
		if (is_good)
			expect_of_line(careful_parser_agrees(&scanned), "misreads", line, *choice);
	}
}

static void add_comma_and_digits(struct text *row, size_t count)
{
	char *digits = text_reserve(row, 1 + count);

	digits[0] = ',';
	for (size_t i = 1; i <= count; i++)
		digits[i] = (char)('0' + below(10));
	row->size += 1 + count;
}

/* Adds short fields that take this many bytes, which must be at least 2. */
static void add_filling(struct text *row, size_t bytes)
{
	if (bytes % 2) {
		add_comma_and_digits(row, 2);
		bytes -= 3;
	}
	for (; bytes; bytes -= 2)
		add_comma_and_digits(row, 1);
}

static bool is_good_length(size_t digits)
{
	return digits >= 1 && digits <= MOST_DIGITS;
}

START_TEST(a_counter_of_any_length_at_any_place_in_a_block)
{
	const size_t digits = (size_t)_i;

	seed_random(_i);
	for (size_t filling = 2; filling <= 2 * (size_t)BLOCK_BYTES + 2; filling++) {
		struct text row = { .pool = pool };

		text_append(&row, span_of("0,2,kernel,1000,2000"));
		add_filling(&row, filling);
		add_comma_and_digits(&row, digits);
		expect_taken_if(is_good_length(digits), text_span(&row));
		add_comma_and_digits(&row, 1 + below(WORD_BYTES));
		expect_taken_if(is_good_length(digits), text_span(&row));
	}
}
END_TEST

START_TEST(times_of_any_length_after_a_name_of_any_length)
{
	const size_t start_digits = (size_t)_i;
	struct text name = { .pool = pool };

	seed_random(_i);
	while (name.size <= BLOCK_BYTES) {
		/* Its digits must not run into those of the start. */
		text_append(&name, span_of(name.size % 3 ? "9" : "k"));
		for (size_t end_digits = 0; end_digits <= OVERLONG_DIGITS; end_digits++) {
			struct text row = { .pool = pool };

			text_append(&row, span_of("0,2,"));
			text_append(&row, text_span(&name));
			add_comma_and_digits(&row, start_digits);
			add_comma_and_digits(&row, end_digits);
			if (one_in(2))
				text_append(&row, span_of(",1,5"));
			expect_taken_if(is_good_length(start_digits) && is_good_length(end_digits),
					text_span(&row));
		}
	}
}
END_TEST

static const struct {
	const char *text;
	bool is_taken;
} odd_rows[] = {
	{ "0,2,k,1,2,3,99999999,100000000,9999999999999999999", true },
	{ "0,2,k,9999999999999999,99999999999999999,0", true },
	{ "0,2,k,00000001,0000000002,2,00000000,000000007", true },
	{ "10,234,k,1,2,1,5", true },
	{ "0,2,k,1,0,-1,1,5", true },
	{ "0,2,k,1,2,1,5\r", true },
	{ "0,2,.mem_transfer,1,2", true },
	/* The name's bytes are in the word of each number that follows it. */
	{ "0,2,k\xc3\xa9,1,2,0", true },
	{ "0,2,k,1,2,1,18446744073709551615", false },
	{ "0,2,k,1,2,1,18446744073709551616", false },
	{ "0,2,k,1,2,1,1000000000000000000000000000000000000000000000000000000000000000000005",
	  false },
	{ "0,2,k,1,2,,5", false },
	{ "0,2,k,1,2,-1,", false },
	{ "0,2,k,1,2,1,-5", false },
	{ "0,2,k,1,2,1,5\r\r", false },
	{ "0,2,,1,2,0", false },
	{ "0,2,k,1", false },
	{ "", false },
};

START_TEST(an_odd_row_is_read_right_or_left)
{
	expect_taken_if(odd_rows[_i].is_taken, span_of(odd_rows[_i].text));
}
END_TEST

static const char row_to_damage[] = "0,2,kernel,7200000034774,7200010134774,-1,14,219153,1596,0,"
				    "15370,4534,16479512,352130,37,224,0,1870123,71302,382452123,2";

START_TEST(any_byte_at_any_place_is_read_right_or_left)
{
	const size_t size = strlen(row_to_damage);
	const size_t name_start = strlen("0,2,"), name_end = strlen("0,2,kernel");

	for (size_t place = 0; place < size; place++) {
		for (unsigned byte = 0; byte <= UINT8_MAX; byte++) {
			char damaged[sizeof row_to_damage];
			const struct span line = { damaged, size };

			memcpy(damaged, row_to_damage, sizeof damaged);
			damaged[place] = (char)byte;

			const bool is_taken = scan_first_line(line, SCANNER_PLAIN).parsed;
			/* Scanners do not vet names: rows.c sees to that. */
			const bool is_renamed = place >= name_start && place < name_end;

			if (is_taken && is_renamed)
				expect_of_line(scan_first_line(line, SCANNER_FASTEST).parsed,
					       "leaves", line, SCANNER_FASTEST);
			else
				expect_taken_if(is_taken, line);
		}
	}
}
END_TEST

void add_tests(TCase *tests)
{
	printf("Scanners under test: %s (the fastest here) and %s\n",
	       mon_scanner(SCANNER_FASTEST)->name, mon_scanner(SCANNER_PLAIN)->name);
	/* Or each process that is forked for a test could print it again. */
	fflush(stdout);
	add_loop(a_counter_of_any_length_at_any_place_in_a_block, OVERLONG_DIGITS + 1);
	add_loop(times_of_any_length_after_a_name_of_any_length, OVERLONG_DIGITS + 1);
	add_loop(an_odd_row_is_read_right_or_left, COUNT_OF(odd_rows));
	add_test(any_byte_at_any_place_is_read_right_or_left);
}
