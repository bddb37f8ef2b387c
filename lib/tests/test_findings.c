/* Each rule has a design that must trigger it, and a near one that must not. */
#include "support.h"

/* Kernel a feeds kernel b through a channel. The stalls are of 1,000 cycles. */
#define TWO_STAGES(write_stall, read_stall)                                                        \
	"kernel a\nchannel write 32 k.cl:1 channel=c valid=600 stall=" #write_stall                \
	"\nclock 1000\n"                                                                           \
	"kernel b\nchannel read 32 k.cl:2 channel=c valid=600 stall=" #read_stall "\nclock 1000\n"
/* After TWO_STAGES: b feeds z, which nearly always waits. */
#define THIRD_STAGE                                                                                \
	"channel write 8 k.cl:3 channel=d valid=10 stall=0\n"                                      \
	"kernel z\nchannel read 8 k.cl:4 channel=d valid=10 stall=980\nclock 1000\n"               \
	"launch 1000000 1010000\n"
#define ONE_LOAD(counters) "kernel k\nglobal read 32 k.cl:1 " counters "\nclock 1000\n"
#define HEALTHY ONE_LOAD("valid=950 stall=10 bytes=3800 bursts=10 beats=119")
/* A bank of 3,200 MB/s that moves 32 bytes a beat: 1,000 beats are its peak. */
#define BANK(beats) "fmax 100\nmemory 3200 1 256\n" HEALTHY "port bank0_port0 " #beats " 60 0 0\n"

static const struct {
	const char *sketch;
	expected_rows findings;
} cases[] = {
	{ .sketch = HEALTHY, .findings = NO_ROWS },
	{ .sketch = TWO_STAGES(190, 10), .findings = NO_ROWS },
	{ .sketch = TWO_STAGES(390, 10),
	  .findings = ROWS(ROW("kind=bottleneck", "kernel=b", "line=2"),
			   ROW("kind=symptom", "kernel=a", "line=1")) },
	{ .sketch = TWO_STAGES(10, 390),
	  .findings = ROWS(ROW("kind=bottleneck", "kernel=a", "line=1"),
			   ROW("kind=symptom", "kernel=b", "line=2")) },
	{ .sketch = TWO_STAGES(300, 350),
	  .findings = ROWS(ROW("kind=channel_depth", "kernel=a", "line=1")) },
	/* The blame passes through b, whose own wait is a symptom too. */
	{ .sketch = TWO_STAGES(0, 300) THIRD_STAGE,
	  .findings = ROWS(ROW("kind=bottleneck", "kernel=a", "line=1"),
			   ROW("kind=symptom", "kernel=z", "line=4")) },
	/* Ends without a name are one channel only if their counts are equal. */
	{ .sketch = "kernel a\nchannel write 32 k.cl:1 valid=600 stall=390\nclock 1000\nkernel b\n"
		    "channel read 32 k.cl:2 valid=600 stall=0\nclock 1000\n",
	  .findings = ROWS(ROW("kind=bottleneck", "kernel=b", "line=2"),
			   ROW("kind=symptom", "kernel=a", "line=1")) },
	{ .sketch = "kernel a\nchannel write 32 k.cl:1 valid=600 stall=390\nclock 1000\nkernel b\n"
		    "channel read 32 k.cl:2 valid=601 stall=0\nclock 1000\n",
	  .findings = ROWS(ROW("kind=channel_stall", "kernel=a", "line=1")) },
	/* b was enqueued long before a. */
	{ .sketch =
		  "kernel a\nchannel write 32 k.cl:1 channel=c valid=90 stall=0\nclock 100\nkernel b\n"
		  "channel read 32 k.cl:2 channel=c valid=90 stall=900\nclock 1000\n",
	  .findings = ROWS(ROW("kind=channel_stall", "kernel=b", "line=2")) },
	{ .sketch = "kernel a\nchannel write 8 k.cl:1 channel=x valid=9 stall=0\n"
		    "channel read 8 k.cl:2 channel=y valid=9 stall=900\nclock 1000\n"
		    "kernel b\nchannel read 8 k.cl:3 channel=x valid=9 stall=900\n"
		    "channel write 8 k.cl:4 channel=y valid=9 stall=0\nclock 1000\n",
	  .findings = ROWS(ROW("kind=channel_cycle", "kernel=a", "line=2")) },
	{ .sketch = ONE_LOAD("valid=800 stall=200"),
	  .findings = ROWS(ROW("kind=memory_stall", "kernel=k", "line=1")) },
	{ .sketch = ONE_LOAD("valid=800 stall=199"), .findings = NO_ROWS },
	{ .sketch = ONE_LOAD("valid=900 bytes=7300"),
	  .findings = ROWS(ROW("kind=wasted_bandwidth", "kernel=k", "line=1")) },
	{ .sketch = ONE_LOAD("valid=900 bytes=7200"), .findings = NO_ROWS },
	{ .sketch = "kernel k\nglobal read 32 k.cl:1 valid=900 bytes=3600\n"
		    "global write 32 k.cl:2 valid=1 bytes=32\nclock 1000\n",
	  .findings = NO_ROWS },
	{ .sketch = ONE_LOAD("valid=900 stall=60 bytes=3600 bursts=100 beats=113"),
	  .findings = ROWS(ROW("kind=short_bursts", "kernel=k", "line=1")) },
	{ .sketch = ONE_LOAD("valid=900 stall=10 bytes=3600 bursts=100 beats=113"),
	  .findings = NO_ROWS },
	{ .sketch = ONE_LOAD("valid=500 stall=400 bytes=16000 bursts=500 beats=500"),
	  .findings = ROWS(ROW("kind=wasted_bandwidth", "kernel=k", "line=1")) },
	{ .sketch =
		  "kernel k\nlocal read 32 k.cl:1 valid=990\nglobal write 32 k.cl:2 valid=1 bytes=64\n"
		  "clock 1000\n",
	  .findings = NO_ROWS },
	{ .sketch = TWO_STAGES(0, 150) "channel read 32 k.cl:3 channel=c valid=1 stall=150\n",
	  .findings = ROWS(ROW("kind=bottleneck", "kernel=a", "line=1"),
			   ROW("kind=symptom", "kernel=b", "line=2")) },
	{ .sketch = BANK(810),
	  .findings = ROWS(ROW("kind=saturated_memory", "kernel=k", EMPTY("line"))) },
	{ .sketch = BANK(790), .findings = NO_ROWS },
	{ .sketch = "kernel k\nglobal read 32 k.cl:1 valid=2500 stall=100\nclock 10000\n",
	  .findings = ROWS(ROW("kind=starved_loop", "kernel=k", "line=1")) },
	{ .sketch = ONE_LOAD("valid=250 stall=10"),
	  .findings = ROWS(ROW("kind=small_workload", "kernel=k", "line=1")) },
	{ .sketch = ONE_LOAD("valid=500 stall=10"), .findings = NO_ROWS },
	/* Cold code, and counts that cannot be believed, draw nothing. */
	{ .sketch = HEALTHY "kernel cold\nglobal read 32 k.cl:9 valid=2 stall=30\nclock 40\n",
	  .findings = NO_ROWS },
	{ .sketch = ONE_LOAD("valid=800 stall=2000"), .findings = NO_ROWS },
	/* The host's side, from timings alone. */
	{ .sketch = "row 0,1,.mem_transfer,100,500\nrow 0,2,k,500,1100,0\n",
	  .findings = ROWS(ROW("kind=transfers", EMPTY("kernel"), EMPTY("line"))) },
	{ .sketch = "row 0,1,.mem_transfer,500,1000\nrow 0,2,k,500,1100,0\n", .findings = NO_ROWS },
	{ .sketch = "row 0,1,.reprogram,100,500\nrow 0,2,k,500,1100,0\n",
	  .findings = ROWS(ROW("kind=reprogram", EMPTY("kernel"), EMPTY("line"))) },
	{ .sketch = "row 0,1,.reprogram,400,500\nrow 0,2,k,500,1100,0\n", .findings = NO_ROWS },
	{ .sketch = "row 0,2,k,900,1100,0\nrow 0,2,k,100,500,0\n",
	  .findings = ROWS(ROW("kind=gaps", EMPTY("kernel"), EMPTY("line"))) },
	{ .sketch = "row 0,2,k,900,1100,0\nrow 0,2,k,100,500,0\nrow 0,3,j,400,800,0\n",
	  .findings = NO_ROWS },
};

START_TEST(a_design_draws_its_findings)
{
	const char *sketch = cases[_i].sketch;
	const bool has_build = strstr(sketch, "kernel") != NULL;
	struct prof_profile *profile;

	if (has_build)
		profile = load_sketch(sketch, "");
	else
		profile = load(FILES(run_of("profile.mon", sketch)), "");
	expect_row_list(profile, "findings", cases[_i].findings);
}
END_TEST

/* Launches that follow each other without a gap. */
static struct prof_profile *launches_of(const char *design, unsigned count, unsigned ns_each)
{
	struct text sketch = { .pool = pool };

	text_printf(&sketch, "fmax 100\n%s", design);
	for (unsigned i = 1; i <= count; i++)
		text_printf(&sketch, "launch %u %u\n", i * ns_each, (i + 1) * ns_each);
	return load_sketch(sketch.at, "");
}

START_TEST(tiny_launches_are_many_short_and_mostly_overhead)
{
	expect_rows(launches_of(HEALTHY, 100, 50000), "findings", ROW("kind=tiny_launches"));
	expect_no_rows(launches_of(HEALTHY, 99, 50000), "findings");
	expect_no_rows(launches_of(HEALTHY, 100, 11000), "findings");
}
END_TEST

START_TEST(many_equal_kernels_are_all_hot)
{
	const unsigned kernels = 25;
	const size_t most_findings_shown = 12;
	struct text sketch = { .pool = pool };

	for (unsigned i = 1; i <= kernels; i++)
		text_printf(&sketch,
			    "kernel k%u\nglobal read 32 k.cl:1 valid=100 stall=900\nclock 1000\n"
			    "launch %u0000 %u0000\n",
			    i, i, i + 1);
	ck_assert_uint_eq(prof_row_count(prof_get_table(load_sketch(sketch.at, ""), "findings")),
			  most_findings_shown);
}
END_TEST

START_TEST(what_is_filtered_out_is_no_gap)
{
	struct prof_profile *profile = load(
		FILES(TEXT("profile.mon", "0,2,k,100,200,0\n0,3,j,200,900,0\n0,2,k,900,1000,0\n")),
		"kernel=k");

	expect_no_rows(profile, "findings");
}
END_TEST

START_TEST(the_evidence_is_measured)
{
	struct prof_profile *profile = load_sketch(TWO_STAGES(390, 10), "");

	expect_rows(
		profile, "findings",
		ROW("evidence=b limits the pipeline: it is 60.0% occupied; "
		    "its feeder a is blocked 39.0% of the time. Of its cycles, line 2 has 60.0% and its loop's stalls 1.0%; 39.0% is unexplained."),
		ROW("evidence=The 39.0% stall of a is only a symptom: it waits for b."));
	expect_rows(profile, "channels",
		    ROW("channel=c", "writer=a", "reader=b", "write_stall_pct=39",
			"read_stall_pct=1", "bytes=2400"));
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(a_design_draws_its_findings, COUNT_OF(cases));
	add_test(tiny_launches_are_many_short_and_mostly_overhead);
	add_test(many_equal_kernels_are_all_hot);
	add_test(what_is_filtered_out_is_no_gap);
	add_test(the_evidence_is_measured);
}
