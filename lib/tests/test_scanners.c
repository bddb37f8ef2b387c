/* The fast scanners of profile.mon, on any number of threads, against the careful parser. */
#include <inttypes.h>

#include "api/handle.h"
#include "readers/intel/mon/mon.h"
#include "seeded.h"

enum {
	SEEDS = 200 / THINNING,
	/* Every tenth file is several chunks long, so that the threads have something to share. */
	LONG_FILE_EVERY = 10,
	LONG_FILE_ROWS = 5000,
	SHORT_FILE_ROWS = 40,
	MOST_THREADS = 4,
	MOST_FLAWS = 2,

	KERNELS = 5,
	DEVICES = 2,
	QUEUES = 12,
	SHORT_COUNTER_DIGITS = 7,
	LONG_COUNTER_DIGITS = 14,
	HUGE_DIGITS = 18,
	DURATION_DIGITS = 6,
	START_STEP_NS = 1000,
	HUGE_COUNTER_EVERY = 3000,
	CRLF_EVERY = 50,
};

/* The kernels range from a name of one letter and no counters to a long name and 80 counters. */
static void add_random_row(struct text *rows, uint64_t start, bool has_pass_field,
			   size_t usual_digits)
{
	static const char name[] = "kernel_with_a_name_longer_than_most_blocks_have_room_for";
	const size_t kernel = below(KERNELS);
	const int name_length = (int)(1 + 11 * kernel);
	const size_t counters = kernel * kernel * 5;
	const uint64_t end = start + any_number(DURATION_DIGITS);
	const size_t queue = below(QUEUES);
	const size_t device = below(DEVICES);

	text_printf(rows, "%zu,%zu,%.*s,%" PRIu64 ",%" PRIu64 ",%s%zu", device, queue, name_length,
		    name, start, end, has_pass_field ? "-1," : "", counters);
	for (size_t i = 0; i < counters; i++) {
		const size_t digits = one_in(HUGE_COUNTER_EVERY) ? HUGE_DIGITS : usual_digits;

		text_printf(rows, ",%" PRIu64, any_number(digits));
	}
	text_printf(rows, one_in(CRLF_EVERY) ? "\r\n" : "\n");
}

static struct text random_rows(size_t count)
{
	const size_t usual_digits = one_in(2) ? SHORT_COUNTER_DIGITS : LONG_COUNTER_DIGITS;
	uint64_t start = any_number(HUGE_DIGITS);
	const bool has_pass_field = !one_in(2);
	struct text rows = { .pool = pool };

	for (size_t row = 0; row < count; row++) {
		add_random_row(&rows, start, has_pass_field, usual_digits);
		start += below(START_STEP_NS);
	}
	return rows;
}

static void damage_a_byte(struct text *rows)
{
	/* The closing NUL is one of them. The slash and the colon are the digits' neighbours. */
	static const char damage[] = ",,\n\r -x.;0\"\x80/:";
	const char byte = damage[below(sizeof damage)];

	rows->at[below(rows->size)] = byte;
}

/* Users cannot choose a scanner, so this reaches into the profile. */
static const char *read_with(struct span rows, enum scanner scanner, unsigned threads)
{
	struct prof_profile *profile = open_files(FILES({ "profile.mon", rows }), "");

	profile->model.options.scanner = scanner;
	profile->model.options.threads = threads;
	prof_load(profile);
	return outcome_of(profile);
}

START_TEST(all_scanners_agree_on_sums_errors_and_lines)
{
	const bool is_long = _i % LONG_FILE_EVERY == 0;
	const unsigned long_files_before = (unsigned)_i / LONG_FILE_EVERY;

	seed_random(_i);

	struct text rows = random_rows(is_long ? LONG_FILE_ROWS : SHORT_FILE_ROWS);

	for (size_t flaws = below(MOST_FLAWS + 1); flaws; flaws--)
		damage_a_byte(&rows);

	const char *careful = read_with(text_span(&rows), SCANNER_NONE, 1);

	for (enum scanner scanner = SCANNER_FASTEST; scanner < SCANNER_NONE; scanner++) {
		/* Over the long files, each scanner meets each number of threads. */
		const unsigned threads = 1 + (scanner + long_files_before) % MOST_THREADS;
		const char *outcome = read_with(text_span(&rows), scanner, threads);

		ck_assert_msg(same_text(outcome, careful), "the scanner '%s' differs",
			      mon_scanner(scanner)->name);
	}
}
END_TEST

/* A name's first row takes the careful path. The last row here has only short numbers. */
#define SUMS_UP_TO(last_counter)                                                                   \
	"0,1,k,1,2,1,0\n0,1,k,3,4,1,9999999999999999999\n0,1,k,5,6,1,8446744073700000000\n"        \
	"0,1,k,7,8,1," last_counter "\n"

START_TEST(a_sum_fits_64_bits_to_the_last_unit_and_no_further)
{
	const enum scanner scanner = (enum scanner)_i;

	expect_in(read_with(span_of(SUMS_UP_TO("9551616")), scanner, 1), "18446744073709551615");
	expect_in(read_with(span_of(SUMS_UP_TO("9551617")), scanner, 1), "overflow profile.mon:4");
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(a_sum_fits_64_bits_to_the_last_unit_and_no_further, SCANNER_NONE + 1);
	add_loop(all_scanners_agree_on_sums_errors_and_lines, SEEDS);
}
