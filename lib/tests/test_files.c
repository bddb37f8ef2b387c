/* Containers, the profiler XML, and files that are not what they should be. */
#include "support.h"

#define DESIGN "kernel k\nglobal read 32 k.cl:1 stall=25\nclock 100\n"
#define SECTIONS(...) container_of((const struct section_content[]){ __VA_ARGS__, { 0 } })
#define SECTION(name, text) ((struct section_content){ name, span_of(text) })

static struct file container_of(const struct section_content *sections)
{
	struct sketch sketch = { 0 };

	for (; sections->name; sections++)
		*vec_push(pool, &sketch.sections) = *sections;
	return (struct file){ "app.aocx", sketch_container(pool, &sketch) };
}

static const char *design_xml(void)
{
	return sketch_parse(pool, span_of(DESIGN)).xml.at;
}

static struct prof_profile *with_run(struct file build)
{
	return load(FILES(build, run_of("profile.mon", DESIGN)), "");
}

START_TEST(a_build_that_cannot_count_is_refused)
{
	expect_error(with_run(SECTIONS(SECTION(".acl.board", "b"))), "not-profiled app.aocx");
	expect_error(with_run(SECTIONS(SECTION(".acl.profiler.xml",
					       "<PROFILER><CONNECTION_LIST/></PROFILER>"))),
		     "not-profiled");
	expect_error(with_run(SECTIONS(SECTION(".acl.profiler.xml", design_xml()),
				       SECTION(".acl.emulator_object.linux", "x"))),
		     "emulator-build");
	expect_error(load(FILES(build_of("app.aocx", DESIGN)), ""), "no-profile");
}
END_TEST

START_TEST(a_cut_container_is_named_as_such)
{
	struct file build = build_of("app.aocx", DESIGN);

	for (build.bytes.size--; build.bytes.size > 40; build.bytes.size -= 37)
		expect_error(with_run(build), "cut-file app.aocx");
}
END_TEST

START_TEST(the_clock_is_the_actual_one)
{
	const char *report = "Kernel fmax: 300\r\nActual clock freq: 250\r\n";

	expect_rows(with_run(SECTIONS(SECTION(".acl.profiler.xml", design_xml()),
				      SECTION(".acl.quartus_report", report))),
		    "kernels", ROW("device_ms=0.0004"));
	expect_rows(
		load(FILES(TEXT("acl_quartus_report.txt", report), run_of("profile.mon", DESIGN),
			   TEXT("k.bc.profiler.xml", design_xml())),
		     ""),
		"kernels", ROW("device_ms=0.0004", "stall_pct=25"));
}
END_TEST

START_TEST(an_executable_may_embed_the_build)
{
	const char *bundle = "__CLANG_OFFLOAD_BUNDLE__sycl-fpga_aocx-intel-unknown";

	expect_rows(with_run(SECTIONS({ bundle, build_of("", DESIGN).bytes })), "kernels",
		    ROW("stall_pct=25"));
	expect_error(
		with_run(SECTIONS(
			{ bundle, SECTIONS(SECTION(".acl.emulator_object.linux", "x")).bytes })),
		"emulator-build");
	expect_error(with_run(SECTIONS(SECTION(bundle, "!<arch>\n"))), "not-profiled");
}
END_TEST

START_TEST(counters_follow_the_connections_and_instances_are_per_kernel)
{
	const char *xml =
		"<PROFILER><CONNECTION_LIST>"
		"<CONNECTION moduleinst='ld' function='a' port_tag='s'/><CONNECTION "
		"moduleinst='c' function='b' port_tag='c'/>"
		"<CONNECTION moduleinst='c' function='a' port_tag='c'/><CONNECTION "
		"moduleinst='ld' function='b' port_tag='s'/></CONNECTION_LIST>"
		"<MODULEINST_LIST><MODULEINST name='c' function='a'/><MODULEINST name='c' "
		"function='b'/>"
		"<MODULEINST name='ld' function='b' attribute='__global;write'/><MODULEINST "
		"name='ld' function='a' attribute='__channel;read'/></MODULEINST_LIST>"
		"<PORT_LIST><PORT cntl_name='profile_fifo_stall' tag='s'/><PORT "
		"cntl_name='profile_clock' tag='c'/></PORT_LIST></PROFILER>";
	struct prof_profile *profile =
		load(FILES(TEXT("x.xml", xml),
			   TEXT("profile.mon", "0,1,a,1,2,2,10,100\n0,1,b,3,4,2,100,20\n")),
		     "");

	expect_rows(profile, "lines",
		    ROW("kernel=a", "memory=channel", "stall_pct=10", EMPTY("file"), EMPTY("line")),
		    ROW("kernel=b", "memory=global", "stall_pct=20", EMPTY("file"), EMPTY("line")));
}
END_TEST

static const char *const bad_xml[][3] = {
	{ "</PROFILER>", "", "the profiler XML is cut or damaged" },
	{ "<PROFILER>", "<!DOCTYPE PROFILER [<!ENTITY e SYSTEM 'secret.txt'>]><PROFILER>&e;",
	  "declares an entity" },
	{ "MODULEINST name=\"function_inst\"", "MODULEINST name=\"other\"",
	  "has no such MODULEINST" },
};

START_TEST(bad_xml_is_refused)
{
	expect_error(with_run(TEXT("k.profiler.xml",
				   replaced(design_xml(), bad_xml[_i][0], bad_xml[_i][1]))),
		     bad_xml[_i][2]);
}
END_TEST

static const struct {
	struct span bytes;
	const char *error;
} unusable[] = {
	{ { "", 0 }, "empty-file" },
	{ { "\n\n", 2 }, "empty-file" },
	{ { "\0\0\0\0", 4 }, "empty-file" },
	{ { "device,queue,name\n", 18 }, "empty-file" },
	{ { "0,1,k,12", 8 }, "the only row is cut off" },
	{ { "\xff\xfe"
	    "0\0,\0",
	    6 },
	  "utf-16" },
	{ { "0\0,\0"
	    "1\0,\0k\0,\0"
	    "1\0,\0",
	    16 },
	  "utf-16" },
	{ { "version https://git-lfs.github.com/spec/v1\n", 43 }, "git-lfs-pointer" },
};

START_TEST(an_unusable_profile_says_what_it_is)
{
	expect_error(load(FILES({ "profile.mon", unusable[_i].bytes }), ""), unusable[_i].error);
}
END_TEST

START_TEST(other_files_are_unknown_or_missing)
{
	expect_error(load(FILES(TEXT("notes.txt", "buy milk\n")), ""), "unknown-file notes.txt");
	expect_error(load(FILES(TEXT("package.json", "{\"name\": 1}")), ""), "unknown-file");
	expect_error(load(FILES({ "nowhere/app.aocx" }), ""), "cannot-read");
	expect_error(load(FILES({ "nowhere/profile.mon" }), ""), "no-profile");
	expect_error(load(FILES({ "nowhere/pprofout.pdat" }), ""), "no-pdat");
}
END_TEST

START_TEST(the_interface_tells_empty_from_zero_and_survives_misuse)
{
	struct prof_profile *profile = with_run(build_of("app.aocx", DESIGN));
	const struct prof_table *kernels = prof_get_table(profile, "kernels");
	uint64_t integer = 0;
	double real = 0;

	ck_assert_uint_eq(prof_row_count(kernels), 1);
	ck_assert_str_eq(prof_column_name(kernels, 1), "launches");
	ck_assert_str_eq(prof_cell_text(kernels, 0, "kernel"), "k");
	ck_assert(prof_cell_integer(kernels, 0, "cycles", &integer) && integer == 100);
	ck_assert(prof_cell_number(kernels, 0, "stall_pct", &real) && real == 25);
	ck_assert(!prof_cell_number(kernels, 0, "idle_pct", &real) &&
		  !prof_cell_number(kernels, 1, "cycles", &real));
	ck_assert(!prof_cell_text(kernels, 0, "no such") && !prof_column_name(kernels, 99) &&
		  !prof_table_name(99));
	ck_assert(!prof_get_table(profile, "nope") && !prof_get_table(profile, "launches") &&
		  !prof_load(profile));
	expect_error(profile, "needs the option keep-launches");
	ck_assert_ptr_eq(prof_get_table(profile, "kernels"), kernels);
	expect_error(load_sketch(DESIGN, "colour=red"), "there is no option 'colour'");
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(a_build_that_cannot_count_is_refused);
	add_test(a_cut_container_is_named_as_such);
	add_test(the_clock_is_the_actual_one);
	add_test(an_executable_may_embed_the_build);
	add_test(counters_follow_the_connections_and_instances_are_per_kernel);
	add_loop(bad_xml_is_refused, COUNT_OF(bad_xml));
	add_loop(an_unusable_profile_says_what_it_is, COUNT_OF(unusable));
	add_test(other_files_are_unknown_or_missing);
	add_test(the_interface_tells_empty_from_zero_and_survives_misuse);
}
