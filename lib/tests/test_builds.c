/* Intel builds: the container, the executable that embeds it, and the profiler XML. */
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
	const struct file without_xml = SECTIONS(SECTION(".acl.board", "b"));
	const struct file without_counters =
		SECTIONS(SECTION(".acl.profiler.xml", "<PROFILER><CONNECTION_LIST/></PROFILER>"));
	const struct file emulated = SECTIONS(SECTION(".acl.profiler.xml", design_xml()),
					      SECTION(".acl.emulator_object.linux", "x"));

	expect_error(with_run(without_xml), "not-profiled app.aocx");
	expect_error(with_run(without_counters), "not-profiled");
	expect_error(with_run(emulated), "emulator-build");
	expect_error(load(FILES(build_of("app.aocx", DESIGN)), ""), "no-profile");
}
END_TEST

START_TEST(a_cut_container_is_named_as_such)
{
	/* Enough is left to know the file by. The step is odd, so that cuts fall at every
	 * alignment. */
	const size_t shortest = 40;
	const size_t step = 37;
	struct file build = build_of("app.aocx", DESIGN);

	for (build.bytes.size--; build.bytes.size > shortest; build.bytes.size -= step)
		expect_error(with_run(build), "cut-file app.aocx");
}
END_TEST

START_TEST(the_clock_is_the_actual_one)
{
	const char *report = "Kernel fmax: 300\r\nActual clock freq: 250\r\n";
	const struct file container = SECTIONS(SECTION(".acl.profiler.xml", design_xml()),
					       SECTION(".acl.quartus_report", report));
	const struct file *loose_files =
		FILES(TEXT("acl_quartus_report.txt", report), run_of("profile.mon", DESIGN),
		      TEXT("k.bc.profiler.xml", design_xml()));

	expect_rows(with_run(container), "kernels", ROW("device_ms=0.0004"));
	expect_rows(load(loose_files, ""), "kernels", ROW("device_ms=0.0004", "stall_pct=25"));
}
END_TEST

START_TEST(an_executable_may_embed_the_build)
{
	const char *bundle = "__CLANG_OFFLOAD_BUNDLE__sycl-fpga_aocx-intel-unknown";
	const struct file profiled = build_of("", DESIGN);
	const struct file emulated = SECTIONS(SECTION(".acl.emulator_object.linux", "x"));

	expect_rows(with_run(SECTIONS({ bundle, profiled.bytes })), "kernels", ROW("stall_pct=25"));
	expect_error(with_run(SECTIONS({ bundle, emulated.bytes })), "emulator-build");
	expect_error(with_run(SECTIONS(SECTION(bundle, "!<arch>\n"))), "not-profiled");
}
END_TEST

START_TEST(counters_follow_the_connections_and_instances_are_per_kernel)
{
	const char *xml = "<PROFILER><CONNECTION_LIST>"
			  "<CONNECTION moduleinst='ld' function='a' port_tag='s'/>"
			  "<CONNECTION moduleinst='c' function='b' port_tag='c'/>"
			  "<CONNECTION moduleinst='c' function='a' port_tag='c'/>"
			  "<CONNECTION moduleinst='ld' function='b' port_tag='s'/>"
			  "</CONNECTION_LIST><MODULEINST_LIST>"
			  "<MODULEINST name='c' function='a'/>"
			  "<MODULEINST name='c' function='b'/>"
			  "<MODULEINST name='ld' function='b' attribute='__global;write'/>"
			  "<MODULEINST name='ld' function='a' attribute='__channel;read'/>"
			  "</MODULEINST_LIST><PORT_LIST>"
			  "<PORT cntl_name='profile_fifo_stall' tag='s'/>"
			  "<PORT cntl_name='profile_clock' tag='c'/>"
			  "</PORT_LIST></PROFILER>";
	struct prof_profile *profile =
		load(FILES(TEXT("x.xml", xml),
			   TEXT("profile.mon", "0,1,a,1,2,2,10,100\n0,1,b,3,4,2,100,20\n")),
		     "");

	expect_rows(profile, "lines",
		    ROW("kernel=a", "memory=channel", "stall_pct=10", EMPTY("file"), EMPTY("line")),
		    ROW("kernel=b", "memory=global", "stall_pct=20", EMPTY("file"), EMPTY("line")));
}
END_TEST

static const struct {
	const char *from, *to;
	const char *error;
} bad_xml[] = {
	{ .from = "</PROFILER>", .to = "", .error = "the profiler XML is cut or damaged" },
	{ .from = "<PROFILER>",
	  .to = "<!DOCTYPE PROFILER [<!ENTITY e SYSTEM 'secret.txt'>]><PROFILER>&e;",
	  .error = "declares an entity" },
	{ .from = "MODULEINST name=\"function_inst\"",
	  .to = "MODULEINST name=\"other\"",
	  .error = "has no such MODULEINST" },
};

START_TEST(bad_xml_is_refused)
{
	const char *xml = replaced(design_xml(), bad_xml[_i].from, bad_xml[_i].to);

	expect_error(with_run(TEXT("k.profiler.xml", xml)), bad_xml[_i].error);
}
END_TEST

START_TEST(oneapi_builds_that_cannot_be_profiled_are_called_what_they_are)
{
	static const char emulator_image[64] = "\177ELF\2\1\1\0\0\0\0\0\0\0\0\0\x04\xff";
	const char *bundle = "__CLANG_OFFLOAD_BUNDLE__sycl-spir64_fpga";
	const struct file program = SECTIONS({ bundle, { emulator_image, sizeof emulator_image } });
	struct text archive = { .pool = pool };

	text_printf(&archive, "!<arch>\n%-16s%-12d%-6d%-6d%-8d%-10zu`\n", "a.o/", 0, 0, 0, 644,
		    program.bytes.size);
	text_append(&archive, program.bytes);
	expect_error(load(FILES(program), ""), "emulator-build");
	expect_error(load(FILES({ "app_report.a", text_span(&archive) }), ""), "report-only");
}
END_TEST

START_TEST(so_are_the_fast_emulators)
{
	static const char image[64] = "\177ELF\2\1\1\0\0\0\0\0\0\0\0\0\x04\xff";
	const struct file aocx = { "app.aocx", { image, sizeof image } };
	const struct file aocr = SECTIONS(SECTION(".acl.fast_emulator_object.linux", "x"));

	expect_error(load(FILES(aocx), ""), "emulator-build app.aocx");
	expect_error(with_run(aocx), "emulator-build app.aocx");
	expect_error(load(FILES({ "app.aocr", aocr.bytes }), ""), "emulator-build app.aocr");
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
	add_test(oneapi_builds_that_cannot_be_profiled_are_called_what_they_are);
	add_test(so_are_the_fast_emulators);
}
