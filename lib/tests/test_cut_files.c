/* Every kind of input, cut at each of its bytes, or with NUL bytes where a crash lost some. */
#include "support.h"
#include "ti_sketch.h"

/* The companion stays whole. Without a name, there is none. */
static void cut_everywhere(struct file file, struct file companion)
{
	struct pool *outer = pool;

	for (; file.bytes.size >= THINNING; file.bytes.size -= THINNING) {
		/* A pool for each cut, so that the profiles do not pile up. */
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

static const char *const sample_files[] = {
	"profile.json",
	"summary.csv",
	"user_events.csv",
	"opencl_trace.csv",
	"counts.csv",
	"format-1.json",
	"lop_trace.csv",
	"native_trace.csv",
	"timeline_trace.csv",
	"profile_kernels.csv",
	"xrt-run/summary.csv",
	"xrt-run/device_trace_0.csv",
	"xrt-run/xrt.run_summary",
};

START_TEST(a_text_input_cut_at_any_byte_is_read_or_refused)
{
	cut_everywhere(sample_file(sample_files[_i]), (struct file){ 0 });
}
END_TEST

START_TEST(a_build_or_run_cut_at_any_byte_is_read_or_refused)
{
	const char *sketch =
		"fmax 100\nsource k.cl x\nkernel k\nglobal read 32 k.cl:1 valid=5\nclock 10\n"
		"launch 1 200\nlaunch 300 400\n";
	const struct file program = { "app.out", ti_sketch_program(pool, "a.c:f:2",
								   TI_LITTLE_ENDIAN, TI_SOUND) };
	struct text pdat = { .pool = pool };

	ti_sketch_set(&pdat, "1 2", TI_LITTLE_ENDIAN);
	ti_sketch_set(&pdat, "3 1", TI_BIG_ENDIAN);
	cut_everywhere(build_of("app.aocx", sketch), run_of("profile.mon", sketch));
	cut_everywhere(run_of("profile.mon", sketch), build_of("app.aocx", sketch));
	cut_everywhere((struct file){ "k.profiler.xml", sketch_parse(pool, span_of(sketch)).xml },
		       run_of("profile.mon", sketch));
	cut_everywhere(program, (struct file){ "a.pdat", text_span(&pdat) });
	cut_everywhere((struct file){ "a.pdat", text_span(&pdat) }, program);
}
END_TEST

static struct file with_hole(struct file file, size_t start, size_t size)
{
	char *bytes = span_copy(pool, file.bytes);

	memset(bytes + start, 0, size);
	file.bytes.at = bytes;
	return file;
}

static void expect_loss_is_told(struct file file)
{
	struct prof_profile *profile = load(FILES(file), "disk-sources=no");
	const bool is_refused = *diagnostics(profile, PROF_ERROR);

	if (!is_refused)
		expect_warning(profile, "cut-file");
}

START_TEST(nul_bytes_in_place_of_text_never_pass_unseen)
{
	const size_t hole_bytes = 40;
	const size_t step = 7 * THINNING;
	const struct file file = sample_file(sample_files[_i]);

	for (size_t start = 0; start + hole_bytes < file.bytes.size; start += step) {
		ck_assert_str_ne(diagnostics(load(FILES(with_hole(file, start, hole_bytes)), ""),
					     PROF_ERROR),
				 "");
		expect_loss_is_told(with_hole(file, start, file.bytes.size - start));
	}
}
END_TEST

START_TEST(a_hole_is_named_with_its_line_and_a_tail_keeps_the_rows_above)
{
	const struct file counts = TEXT("c.csv", "a.c,f,7,3,5\nsrc/b.c,g,9,5,1\n");
	const size_t second_row = strlen("a.c,f,7,3,5\n");
	struct prof_profile *cut =
		load(FILES(with_hole(counts, second_row, counts.bytes.size - second_row)), "");

	expect_error(load(FILES(with_hole(counts, second_row, 1)), ""), "c.csv:2: NUL bytes");
	expect_warning(cut, "c.csv:2: the file ends in NUL bytes");
	expect_rows(cut, "coverage", ROW("line=7", "count=5"));
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(a_text_input_cut_at_any_byte_is_read_or_refused, COUNT_OF(sample_files));
	add_test(a_build_or_run_cut_at_any_byte_is_read_or_refused);
	add_loop(nul_bytes_in_place_of_text_never_pass_unseen, COUNT_OF(sample_files));
	add_test(a_hole_is_named_with_its_line_and_a_tail_keeps_the_rows_above);
}
