/* Seeded checks of what must hold for any input. */
#include <inttypes.h>

#include "base/bounds.h"
#include "large.h"
#include "model/cover.h"
#include "model/self_time.h"
#include "support.h"
#include "ti_sketch.h"

static uint64_t random_state;

static size_t below(size_t bound)
{
	return (size_t)(next_random(&random_state) % bound);
}

/* Of any length up to the given digits, so that every path of the scanners is taken. */
static uint64_t any_number(size_t most_digits)
{
	uint64_t number = 0;

	for (size_t digits = 1 + below(most_digits); digits; digits--)
		number = number * 10 + below(10);
	return number;
}

static const char *everything(struct prof_profile *profile)
{
	const char *kernels =
		table_text(profile, "kernels",
			   COLUMN_NAMES("kernel", "launches", "host_ms", "min_ms", "max_ms"));
	const char *counters = table_text(profile, "counters", COLUMN_NAMES("kernel", "value"));
	const char *findings = table_text(profile, "findings", COLUMN_NAMES("evidence"));

	return pool_printf(pool, "%s %s %s %s", diagnostics(profile, PROF_NOTE), kernels, counters,
			   findings);
}

static struct span random_rows(size_t count)
{
	const size_t digits = 7 + below(2) * 7;
	struct text rows = { .pool = pool };
	uint64_t start = any_number(18);
	const bool unshared = below(2);

	for (size_t row = 0; row < count; row++, start += below(1000)) {
		const size_t kernel = below(5), counters = kernel * kernel * 5;

		text_printf(&rows, "%zu,%zu,%.*s,%" PRIu64 ",%" PRIu64 ",%s%zu", below(2),
			    below(12), (int)(1 + 11 * kernel),
			    "kernel_with_a_name_longer_than_most_blocks_have_room_for", start,
			    start + any_number(6), unshared ? "-1," : "", counters);
		for (size_t i = 0; i < counters; i++)
			text_printf(&rows, ",%" PRIu64, any_number(below(3000) ? digits : 18));
		text_printf(&rows, below(50) ? "\n" : "\r\n");
	}
	return text_span(&rows);
}

static const char *read_with(struct span rows, enum scanner scanner, unsigned threads)
{
	struct prof_profile *profile = open_files(FILES({ "profile.mon", rows }), "");

	profile->options.scanner = scanner;
	profile->options.threads = threads;
	prof_load(profile);
	return everything(profile);
}

START_TEST(all_scanners_agree_on_sums_errors_and_lines)
{
	static const char damage[] = ",,\n\r -x.;0\"\x80/:";

	random_state = (uint64_t)_i;

	/* Every tenth file is several chunks long. */
	const struct span rows = random_rows(_i % 10 ? 40 : 5000);

	for (size_t flaws = below(3); flaws; flaws--)
		((char *)rows.at)[below(rows.size)] = damage[below(sizeof damage)];

	const char *careful = read_with(rows, SCANNER_NONE, 1);

	for (enum scanner scanner = SCANNER_FASTEST; scanner <= SCANNER_NONE; scanner++)
		ck_assert_msg(
			!strcmp(read_with(rows, scanner, 1 + (scanner + (unsigned)_i / 10) % 4),
				careful),
			"scanner %d differs", scanner);
}
END_TEST

START_TEST(splitting_and_reordering_rows_changes_no_total)
{
	struct text whole = { .pool = pool }, mixed = { .pool = pool };
	string_vec parts = { 0 };

	random_state = (uint64_t)_i;
	for (size_t i = 0, start = 1; i < 300; i++, start += 1 + below(200)) {
		const size_t kernel = below(3), end = start + below(100), value = below(1000000),
			     first = below(value + 1);

		text_printf(&whole, "0,1,k%zu,%zu,%zu,1,%zu\n", kernel, start, end, value);
		*vec_push(pool, &parts) = pool_printf(pool, "0,1,k%zu,%zu,%zu,1,%zu\n", kernel,
						      start, below(2) * (start + end) / 2, first);
		*vec_push(pool, &parts) = pool_printf(pool, "0,1,k%zu,%zu,%zu,1,%zu\n", kernel,
						      start, end, value - first);
	}
	while (parts.count) {
		const char **chosen = &parts.items[below(parts.count)];

		text_append(&mixed, span_of(*chosen));
		*chosen = parts.items[--parts.count];
	}
	ck_assert_str_eq(read_with(text_span(&mixed), SCANNER_FASTEST, 1),
			 read_with(text_span(&whole), SCANNER_FASTEST, 1));
}
END_TEST

START_TEST(sums_are_exact_or_refused)
{
	random_state = (uint64_t)_i;

	const uint64_t a = UINT64_MAX - any_number(19),
		       b = _i % 2 ? UINT64_MAX - a + below(2) : any_number(19);
	struct prof_profile *profile = load(
		FILES(TEXT("profile.mon",
			   pool_printf(pool, "0,1,k,1,2,1,%" PRIu64 "\n0,1,k,3,4,1,%" PRIu64 "\n",
				       a, b))),
		"");

	if (b > UINT64_MAX - a)
		expect_error(profile, "overflow");
	else
		expect_rows(profile, "counters", ROW(pool_printf(pool, "value=%" PRIu64, a + b)));
}
END_TEST

START_TEST(covered_time_is_exact_beyond_the_window)
{
	const size_t count = 5 * (size_t)LAUNCH_WINDOW;
	bool *busy = pool_array(pool, bool, 10 * count + 1000);
	struct cover cover = { 0 };
	uint64_t expected = 0;

	for (size_t i = 0; i < count; i++) {
		const size_t start = 10 * i + below(500), end = start + below(8);

		cover_add(pool, &cover, (struct interval){ start, end });
		for (size_t time = start; time < end; busy[time++] = true)
			expected += !busy[time];
	}
	ck_assert(!cover.inexact);
	ck_assert_uint_eq(cover_ns(&cover), expected);
}
END_TEST

static uint64_t self_time_by_definition(const struct range *ranges, size_t count, size_t own)
{
	uint64_t self = 0;

	for (uint64_t time = ranges[own].start; time < ranges[own].end; time++) {
		bool covered = false;

		for (size_t i = 0; i < count; i++) {
			const bool equal = ranges[i].start == ranges[own].start &&
					   ranges[i].end == ranges[own].end;

			covered |= (equal ? i > own
					  : ranges[i].start >= ranges[own].start &&
						    ranges[i].end <= ranges[own].end) &&
				   ranges[i].start <= time && time < ranges[i].end;
		}
		self += !covered;
	}
	return self;
}

START_TEST(self_time_follows_its_definition)
{
	struct run *run = run_new(pool);

	random_state = (uint64_t)_i;
	for (size_t i = 0; i < 25; i++) {
		const uint64_t start = below(60);

		*vec_push(pool, &run->range_list) =
			(struct range){ start, start + below(1 + below(60)),
					pool_make(pool, struct activity) };
	}
	ranges_find_self_time(pool, run);
	for (size_t i = 0; i < run->range_list.count; i++)
		ck_assert_uint_eq(
			run->range_list.items[i].label->self_ns.value,
			self_time_by_definition(run->range_list.items, run->range_list.count, i));
}
END_TEST

static void cut_everywhere(struct file file, struct file companion)
{
	struct pool *outer = pool;

	for (; file.bytes.size; file.bytes.size--) {
		pool = pool_child(outer);

		/* load() asserts that a failure has its error. */
		struct prof_profile *profile =
			load(FILES(file, companion), "keep-launches=yes disk-sources=no");

		for (size_t i = 0; prof_table_name(i); i++)
			prof_get_table(profile, prof_table_name(i));
		pool_free(pool);
	}
	pool = outer;
}

static const char *const sample_files[] = { "profile.json",     "summary.csv", "user_events.csv",
					    "opencl_trace.csv", "counts.csv",  "format-1.json" };

START_TEST(a_text_input_cut_at_any_byte_is_read_or_refused)
{
	struct input *input = input_from_path(&(struct log){ .pool = pool },
					      pool_printf(pool, SAMPLES "/%s", sample_files[_i]));
	struct span bytes;

	ck_assert(input_peek(input) && input_read_all(input, MIB, &bytes));
	cut_everywhere((struct file){ sample_files[_i], bytes }, (struct file){ 0 });
}
END_TEST

START_TEST(a_build_or_run_cut_at_any_byte_is_read_or_refused)
{
	const char *sketch =
		"fmax 100\nsource k.cl x\nkernel k\nglobal read 32 k.cl:1 valid=5\nclock 10\n"
		"launch 1 200\nlaunch 300 400\n";
	const struct file program = { "app.out",
				      ti_sketch_program(pool, "a.c:f:2", false, TI_SOUND) };
	struct text pdat = { .pool = pool };

	ti_sketch_set(&pdat, "1 2", false);
	ti_sketch_set(&pdat, "3 1", true);
	cut_everywhere(build_of("app.aocx", sketch), run_of("profile.mon", sketch));
	cut_everywhere(run_of("profile.mon", sketch), build_of("app.aocx", sketch));
	cut_everywhere((struct file){ "k.profiler.xml", sketch_parse(pool, span_of(sketch)).xml },
		       run_of("profile.mon", sketch));
	cut_everywhere(program, (struct file){ "a.pdat", text_span(&pdat) });
	cut_everywhere((struct file){ "a.pdat", text_span(&pdat) }, program);
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(all_scanners_agree_on_sums_errors_and_lines, 200);
	add_loop(splitting_and_reordering_rows_changes_no_total, 20);
	add_loop(sums_are_exact_or_refused, 50);
	add_test(covered_time_is_exact_beyond_the_window);
	add_loop(self_time_follows_its_definition, 50);
	add_loop(a_text_input_cut_at_any_byte_is_read_or_refused, COUNT_OF(sample_files));
	add_test(a_build_or_run_cut_at_any_byte_is_read_or_refused);
}
