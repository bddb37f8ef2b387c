/*
 * A new kind of input is one entry in the table at the end. Keep its files small: the test's time
 * grows with the square of the number of allocations.
 */
#include "allocation_cases.h"

#include <elfutils/libdw.h>
#include <gelf.h>
#include <sys/stat.h>
#include <zlib.h>

#include "failing_malloc.h"
#include "journal_sketch.h"
#include "ti_sketch.h"

#define KERNEL(name, path)                                                                         \
	"kernel " name "\n"                                                                        \
	"global read 32 " path ":1 valid=50 stall=40\n"                                            \
	"clock 100\n"
#define DESIGN KERNEL("k", "device/k.cl")
#define SECTIONS(...) container_of((const struct section_content[]){ __VA_ARGS__, { 0 } })

static void write_file(const char *path, struct span bytes)
{
	FILE *file = fopen(path, "w");

	ck_assert(file && fwrite(bytes.at, 1, bytes.size, file) == bytes.size && !fclose(file));
}

static void write_gzipped(const char *path, struct span bytes)
{
	gzFile file = gzopen(path, "w");

	ck_assert(file && gzfwrite(bytes.at, 1, bytes.size, file) && gzclose(file) == Z_OK);
}

static struct sketch sketch_of(const char *text)
{
	return sketch_parse(pool, span_of(text));
}

static struct span container_of(const struct section_content *sections)
{
	struct sketch sketch = { 0 };

	for (; sections->name; sections++)
		*vec_push(pool, &sketch.sections) = *sections;
	return sketch_container(pool, &sketch);
}

static void write_build_and_run(const char *sketch)
{
	write_file("app.aocx", build_of("", sketch).bytes);
	write_file("profile.mon", run_of("", sketch).bytes);
}

/* ---- Intel ---- */

/*
 * One source is in the table, one on disk, and one on disk in another case than Windows recorded.
 */
static void write_project(void)
{
	write_build_and_run("fmax 100\nkernel k\n"
			    "global read 32 table.cl:1,device/k.cl:1,C:\\P\\DEVICE\\U.H:1 valid=5\n"
			    "clock 100\n");
	write_file("app.source", SECTIONS({ ".acl.nfiles", span_of("1") },
					  { ".acl.file.0", span_of("/p/table.cl") },
					  { ".acl.source.0", span_of("in the table") }));
	ck_assert(!mkdir("device", S_IRWXU));
	write_file("device/k.cl", span_of("on disk"));
	write_file("device/u.h", span_of("in another case"));
}

static void write_gzipped_files(void)
{
	const struct sketch sketch = sketch_of(DESIGN);

	write_gzipped(".section", sketch.xml);
	write_gzipped("app.aocx.gz",
		      SECTIONS({ ".acl.profiler.xml", read_whole_file(".section") }));
	write_gzipped("profile.mon.gz", sketch.mon);
}

/* As objcopy --compress-sections leaves it. */
static void write_compressed_section(void)
{
	const struct sketch sketch = sketch_of(DESIGN);

	write_file("profile.mon", sketch.mon);
	write_file("app.aocx", SECTIONS({ ".acl.profiler.xml", sketch.xml }));

	FILE *file = fopen("app.aocx", "r+");
	Elf *elf = elf_begin(fileno(file), ELF_C_RDWR, NULL);
	size_t names;

	ck_assert(!elf_getshdrstrndx(elf, &names));
	for (Elf_Scn *section = elf_nextscn(elf, NULL); section;
	     section = elf_nextscn(elf, section))
		if (elf_ndxscn(section) != names)
			ck_assert_int_eq(elf_compress(section, ELFCOMPRESS_ZLIB, ELF_CHF_FORCE), 1);
	ck_assert_int_gt(elf_update(elf, ELF_C_WRITE), 0);
	elf_end(elf);
	fclose(file);
}

static void write_loose_files(void)
{
	const struct sketch sketch = sketch_of(KERNEL("k", "R&D/caf\xe9.cl"));

	write_file("k.profiler.xml", sketch.xml);
	write_file("profile.mon", sketch.mon);
	write_file("acl_quartus_report.txt", span_of("Actual clock freq: 250\n"));
	write_file("board_spec.xml",
		   span_of("<?xml version='1.0'?>\n<!-- A board. -->\n<board name='b'>"
			   "<global_mem max_bandwidth='6400'><interface width='256'/></global_mem>"
			   "</board>"));
}

static void write_cut_xml(void)
{
	struct sketch sketch = sketch_of(DESIGN);

	sketch.xml.size /= 2;
	write_file("app.aocx", SECTIONS({ ".acl.profiler.xml", sketch.xml }));
	write_file("profile.mon", sketch.mon);
}

static void write_oneapi_program(void)
{
	write_file("app.fpga", SECTIONS({ "__CLANG_OFFLOAD_BUNDLE__sycl-fpga_aocx-intel-unknown",
					  build_of("", DESIGN).bytes }));
	write_file("profile.mon", run_of("", DESIGN).bytes);
}

static void write_mangled_names(void)
{
	write_file("profile.mon", span_of("0,1,_ZTSZ4mainE9VectorAdd,1000,2000,0\n"
					  "0,1,_ZTS5Other,3000,4000,0\n"));
}

/* Longer than the piece that one thread takes. Samples of one launch need no memory each. */
static void write_long_run(void)
{
	const size_t size = 270000;
	const int name_length = 2000; /* few long rows are quick to read */
	struct text rows = { .pool = pool };

	while (rows.size < size)
		text_printf(&rows, "0,1,k%0*d,1000,2000,1,5\n", name_length, 0);
	write_file("profile.mon", text_span(&rows));
}

/* With so many rows, qsort() asks for memory. */
static void write_many_launches(void)
{
	const unsigned launches = 48;
	struct text rows = { .pool = pool };

	for (unsigned i = launches; i; i--)
		text_printf(&rows, "0,1,k,%u000,%u500,0\n", i, i);
	write_file("profile.mon", text_span(&rows));
}

static void write_two_runs(void)
{
	write_build_and_run("fmax 100\n" DESIGN);
	write_file("second.mon", run_of("", DESIGN "launch 5000 9000\n").bytes);
}

/* ---- TI ---- */

/*
 * The one exception, which no caller of libdw can mend. On first meeting a compile unit, libdw
 * 0.188 makes two small allocations: it crashes if the first fails (a table of abbreviations), and
 * leaks that table if the second does (a node of tsearch()). The linker's --wrap puts this between.
 */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
__typeof__(dwarf_offdie) __real_dwarf_offdie, __wrap_dwarf_offdie;

Dwarf_Die *__wrap_dwarf_offdie(Dwarf *dwarf, Dwarf_Off offset, Dwarf_Die *result)
{
	const size_t larger_than_both = 1024;

	spare_requests_below(larger_than_both);

	Dwarf_Die *found = __real_dwarf_offdie(dwarf, offset, result);

	spare_requests_below(0);
	return found;
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* The journal is found by the name of the unfinished file. A second process has left one too. */
static void write_journals(void)
{
	const char *process = "PID,7\nClock,CLOCK_MONOTONIC_RAW\nClock Origin (ns),1000\n";
	const char *unfinished = pool_printf(pool,
					     "HEADER\nVTF File Version,1.1\n%sUnfinished,yes\n\n"
					     "STRUCTURE\n\nMAPPING\n\nEVENTS\n",
					     process);

	write_file("user_events.csv", span_of(unfinished));
	write_file("user_events.csv.journal", example_journal(pool, process));
	ck_assert(!mkdir("second", 0777));
	write_file("second/user_events.csv.8.journal", example_journal(pool, "PID,8\n"));
}

static void write_ti_files(void)
{
	const char *functions = "/p/main.c:main:2 /p/util.c:sum:1";
	struct text pdat = { .pool = pool };

	text_printf(&pdat, TI_PDAT_HEADER);
	ti_sketch_set(&pdat, "1 0 7", TI_BIG_ENDIAN);
	write_file("pprofout.pdat", text_span(&pdat));
	write_file("app.out", ti_sketch_program(pool, functions, TI_BIG_ENDIAN, TI_SOUND));
}

const struct allocation_case allocation_cases[] = {
	{ .name = "a project's folder", .write_files = write_project, .filled_table = "lines" },
	{ .name = "gzip",
	  .write_files = write_gzipped_files,
	  .only_loading = true,
	  .filled_table = "lines" },
	{ .name = "a compressed section",
	  .write_files = write_compressed_section,
	  .only_loading = true,
	  .paths = { "app.aocx", "profile.mon" },
	  .filled_table = "lines" },
	{ .name = "loose files",
	  .write_files = write_loose_files,
	  .only_loading = true,
	  .filled_table = "lines" },
	{ .name = "cut XML",
	  .write_files = write_cut_xml,
	  .paths = { "app.aocx", "profile.mon" },
	  .error = "malformed",
	  .sets_libraries_up = true },
	{ .name = "oneAPI",
	  .write_files = write_oneapi_program,
	  .only_loading = true,
	  .filled_table = "lines" },
	{ .name = "mangled names",
	  .write_files = write_mangled_names,
	  .kernel = "*Vector[A-Z]dd",
	  .filled_table = "kernels" },
	{ .name = "threads",
	  .write_files = write_long_run,
	  .only_loading = true,
	  .filled_table = "kernels",
	  .sets_libraries_up = true },
	{ .name = "many launches", .write_files = write_many_launches, .filled_table = "launches" },
	{ .name = "saving and comparing",
	  .write_files = write_two_runs,
	  .filled_table = "lines",
	  .saves = true,
	  .compares = true },
	{ .name = "profile.json", .sample = "profile.json", .filled_table = "lines" },
	{ .name = "XRT summary", .sample = "summary.csv", .filled_table = "kernels" },
	{ .name = "OpenCL trace", .sample = "opencl_trace.csv", .filled_table = "timeline" },
	{ .name = "an XRT run", .paths = { SAMPLES "/xrt-run" }, .filled_table = "streams" },
	{ .name = "XRT timeline",
	  .sample = "timeline_trace.csv",
	  .filled_table = "units",
	  .only_loading = true },
	{ .name = "native trace",
	  .sample = "native_trace.csv",
	  .filled_table = "calls",
	  .only_loading = true },
	{ .name = "emulated stalls",
	  .sample = "profile_kernels.csv",
	  .filled_table = "units",
	  .only_loading = true },
	{ .name = "user events", .sample = "user_events.csv", .filled_table = "timeline" },
	{ .name = "journals",
	  .write_files = write_journals,
	  .paths = { "user_events.csv", "second" },
	  .filled_table = "timeline" },
	{ .name = "TI", .write_files = write_ti_files, .filled_table = "functions" },
	{ .name = "line counts", .sample = "counts.csv", .filled_table = "coverage" },
	{ .name = "Intel's report",
	  .paths = { SAMPLES "/report-ndjson" },
	  .filled_table = "loops",
	  .only_loading = true },
	{ .name = "Intel's lines of loops",
	  .sample = "loops.ndjson",
	  .filled_table = "loops",
	  .only_loading = true },
	{ .name = "Intel's scripts",
	  .paths = { SAMPLES "/report-script" },
	  .filled_table = "loops",
	  .only_loading = true },
	{ .name = "HLS report",
	  .sample = "csynth.xml",
	  .filled_table = "loops",
	  .only_loading = true },
	{ .name = "HLS reports as text",
	  .paths = { SAMPLES "/hls-text/filter_csynth.rpt" },
	  .filled_table = "stages",
	  .only_loading = true },
	{ .name = "HLS solution",
	  .paths = { SAMPLES "/hls-solution" },
	  .filled_table = "timing",
	  .only_loading = true },
	{ .name = "a saved report", .sample = "format-1.json", .filled_table = "kernels" },
};

const size_t allocation_case_count = COUNT_OF(allocation_cases);
