/* How a path that the compiler recorded finds its text, in the source table or on the disk. */
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support.h"

/* A source table, and a kernel with an access in each recorded file. The second may be NULL. */
static const char *design(const char *table, const char *first, const char *second)
{
	const char *second_access = "";

	if (second)
		second_access = pool_printf(pool, "local read 8 %s:1 valid=3", second);
	return pool_printf(pool, "%s\nkernel k\nlocal read 8 %s:1 valid=1\n%s\nclock 10\n", table,
			   first, second_access);
}

static const struct {
	const char *table;          /* the source table, as lines of a sketch */
	const char *first, *second; /* the paths that the XML records; the second is optional */
	const char *options;
	expected_rows lines, sources;
} cases[] = {
	{ .table = "source /home/u/p/device/k.cl A",
	  .first = "device/k.cl",
	  .lines = ROWS(ROW("file=k.cl", "source=A", "accesses=1")),
	  .sources = ROWS(ROW("origin=embedded")) },
	{ .table = "source /p/k.cl A\nsource /q/p/k.cl B",
	  .first = "/p/k.cl",
	  .lines = ROWS(ROW("file=k.cl", "source=A", "accesses=1")),
	  .sources = ROWS(ROW("origin=embedded")) },
	{ .table = "source /p/device/k.cl A\nsource /p/host/k.cl B",
	  .first = "../build/..//device/./k.cl",
	  .lines = ROWS(ROW("file=k.cl", "source=A", "accesses=1")),
	  .sources = ROWS(ROW("origin=embedded")) },
	{ .table = "source c:/Proj/Device/K.cl A\nsource c:/Proj/Host/K.cl B",
	  .first = "C:\\proj\\device\\k.CL",
	  .lines = ROWS(ROW("file=K.cl", "source=A", "accesses=1")),
	  .sources = ROWS(ROW("origin=embedded")) },
	{ .table = "source /p/K.cl A",
	  .first = "k.cl",
	  .lines = ROWS(ROW("file=k.cl", EMPTY("source"), "accesses=1")),
	  .sources = ROWS(ROW("origin=missing")) },
	{ .table = "source /p/xk.cl A",
	  .first = "k.cl",
	  .lines = ROWS(ROW("file=k.cl", EMPTY("source"), "accesses=1")),
	  .sources = ROWS(ROW("origin=missing")) },
	{ .table = "source /p/a/util.h A\nsource /p/b/util.h B",
	  .first = "a/util.h",
	  .second = "b/util.h",
	  .lines = ROWS(ROW("file=a/util.h", "source=A", "accesses=1"),
			ROW("file=b/util.h", "source=B", "accesses=1")),
	  .sources = ROWS(ROW("origin=embedded"), ROW("origin=embedded")) },
	{ .table = "source /p/a/util.h A",
	  .first = "a/util.h",
	  .second = "b/util.h",
	  .lines = ROWS(ROW("file=a/util.h", "source=A", "accesses=1"),
			ROW("file=b/util.h", EMPTY("source"), "accesses=1")),
	  .sources = ROWS(ROW("origin=embedded"), ROW("origin=missing")) },
	{ .table = "source /p/a/util.h A\nsource /p/b/util.h B",
	  .first = "util.h",
	  .lines = ROWS(ROW("file=util.h", EMPTY("source"), "accesses=1")),
	  .sources = ROWS(ROW("origin=ambiguous")) },
	{ .table = "source /p/a/util.h A\nsource /p/b/util.h B",
	  .first = "old/util.h",
	  .options = "path-map=old=/p/b",
	  .lines = ROWS(ROW("file=util.h", "source=B", "accesses=1")),
	  .sources = ROWS(ROW("origin=embedded")) },
	{ .table = "source /p/a/util.h A\nsource /p/b/util.h B",
	  .first = "older/util.h",
	  .options = "path-map=old=/p/b",
	  .lines = ROWS(ROW("file=util.h", EMPTY("source"), "accesses=1")),
	  .sources = ROWS(ROW("origin=ambiguous")) },
	{ .table = "source /p/device/k.cl A",
	  .first = "device/k.cl",
	  .second = "/p/./device/k.cl",
	  .lines = ROWS(ROW("file=k.cl", "source=A", "accesses=2")),
	  .sources = ROWS(ROW("origin=embedded"), ROW("origin=embedded")) },
	{ .table = "",
	  .first = "device/k.cl",
	  .second = "/gone/device/k.cl",
	  .lines = ROWS(ROW("file=k.cl", EMPTY("source"), "accesses=2")),
	  .sources = ROWS(ROW("origin=missing"), ROW("origin=missing")) },
	{ .table = "source /p/caf\xe9.cl \t x = 1; // \xb2\xe2\x1b[0m \xc3\xa9\r",
	  .first = "caf\xe9.cl",
	  .lines = ROWS(ROW("file=caf\\xe9.cl", "source=x = 1; // \\xb2\\xe2\\x1b[0m \xc3\xa9",
			    "accesses=1")),
	  .sources = ROWS(ROW("origin=embedded")) },
};

START_TEST(paths_find_their_entry_in_the_source_table)
{
	struct prof_profile *profile = load_sketch(
		design(cases[_i].table, cases[_i].first, cases[_i].second), cases[_i].options);

	expect_row_list(profile, "lines", cases[_i].lines);
	expect_row_list(profile, "sources", cases[_i].sources);
}
END_TEST

START_TEST(a_tie_names_both_and_a_miss_is_warned_of)
{
	expect_warning(load_sketch(design("source /a/u.h A\nsource /b/u.h B", "u.h", NULL), ""),
		       "it could be /a/u.h or /b/u.h");
	expect_warning(load_sketch(design("", "gone.cl", NULL), ""), "source-missing");
}
END_TEST

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
	(void)status, (void)type, (void)walk;
	return remove(path);
}

static void remove_tree(void *path)
{
	const int most_open_folders = 16;

	nftw(path, remove_entry, most_open_folders, FTW_DEPTH | FTW_PHYS);
}

/* The folder is removed when the test ends. */
static const char *enter_new_folder(void)
{
	char *path = mkdtemp(pool_printf(pool, "%s/prof-report-XXXXXX", P_tmpdir));

	ck_assert_ptr_nonnull(path);
	ck_assert_int_eq(chdir(path), 0);
	return pool_defer(pool, remove_tree, path);
}

/* Makes the folders on the way too. */
static void put_file(const char *path, struct span bytes)
{
	for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
		mkdir(span_copy(pool, span_between(path, slash)), 0777);

	FILE *file = fopen(path, "w");

	ck_assert_ptr_nonnull(file);
	ck_assert_uint_eq(fwrite(bytes.at, 1, bytes.size, file), bytes.size);
	ck_assert_int_eq(fclose(file), 0);
}

/* The build is a file in project/bin, since the search starts from its folder. */
static struct prof_profile *search(const char *table, const char *recorded, const char *options)
{
	const char *sketch = design(table, recorded, NULL);

	put_file("project/bin/app.aocx", build_of("", sketch).bytes);
	return load(FILES(ON_DISK("project/bin/app.aocx"), run_of("profile.mon", sketch)), options);
}

/* Takes one cell of the only source, and one of the only line. */
#define expect_found(profile, source_cell, line_cell)                                              \
	do {                                                                                       \
		struct prof_profile *searched = (profile);                                         \
                                                                                                   \
		expect_rows(searched, "sources", ROW(source_cell));                                \
		expect_rows(searched, "lines", ROW(line_cell));                                    \
	} while (0)

START_TEST(the_disk_is_searched_in_order)
{
	const char *recorded = pool_printf(pool, "%s/old/device/k.cl", enter_new_folder());

	/* Each new file is a better match than those before it, until two are equally good. */
	put_file("project/bin/k.cl", span_of("beside"));
	expect_found(search("", recorded, ""), "origin=disk", "source=beside");
	put_file("project/device/k.cl", span_of("longer tail"));
	expect_found(search("", recorded, ""), "origin=disk", "source=longer tail");
	expect_found(search("", "D:\\x\\DEVICE\\K.CL", ""), "origin=disk", "source=longer tail");
	put_file("old/device/k.cl", span_of("recorded"));
	expect_found(search("", recorded, ""), "origin=disk", "source=recorded");
	put_file("one/k.cl", span_of("named"));
	expect_found(search("", recorded, "source-dir=one"), "origin=disk", "source=named");
	expect_found(search("", recorded, "source-dir=one source-dir=./one"), "origin=disk",
		     "source=named");
	put_file("two/k.cl", span_of("rival"));
	expect_found(search("", recorded, "source-dir=one source-dir=two"), "origin=ambiguous",
		     EMPTY("source"));
	expect_found(search("source /x/k.cl compiled", recorded, "source-dir=one"),
		     "origin=embedded", "source=compiled");
	expect_found(search("", recorded, "disk-sources=no"), "origin=missing", EMPTY("source"));
}
END_TEST

START_TEST(a_recorded_path_never_opens_a_fifo)
{
	const char *fifo = pool_printf(pool, "%s/k.cl", enter_new_folder());

	ck_assert(!mkfifo(fifo, 0600));
	expect_found(search("", fifo, ""), "origin=missing", EMPTY("source"));
}
END_TEST

START_TEST(only_source_code_is_read_from_disk)
{
	enter_new_folder();
	put_file("deploy.key", span_of("secret"));
	put_file("k.CPP", span_of("code"));
	ck_assert(!symlink("deploy.key", "disguised.cl") && !symlink("k.CPP", "linked.cl"));
	expect_found(search("", "deploy.key", ""), "origin=missing", EMPTY("source"));
	expect_found(search("", "deploy.key", "source-dir=."), "origin=missing", EMPTY("source"));
	expect_found(search("", "disguised.cl", ""), "origin=missing", EMPTY("source"));
	expect_found(search("", "C:\\DISGUISED.CL", ""), "origin=missing", EMPTY("source"));
	expect_found(search("", "linked.cl", ""), "origin=disk", "source=code");
}
END_TEST

/* A container with one source file and no profiler XML, as a .source is. */
static struct span source_table_with(const char *text)
{
	struct sketch table =
		sketch_parse(pool, span_of(pool_printf(pool, "source /p/k.cl %s", text)));

	/* A sketch always has the XML. Under another name it does no harm. */
	vec_each(section, &table.sections)
		if (same_text(section->name, ".acl.profiler.xml"))
			section->name = ".acl.version";
	return sketch_container(pool, &table);
}

START_TEST(a_source_table_beside_the_build_is_used_unless_one_is_named)
{
	const char *sketch = design("", "k.cl", NULL);
	const struct file build = ON_DISK("app.aocx");
	const struct file named_table = ON_DISK("other/x.source");
	const struct file run = run_of("profile.mon", sketch);

	enter_new_folder();
	put_file("app.source", source_table_with("beside"));
	put_file(named_table.name, source_table_with("named"));
	put_file(build.name, build_of("", sketch).bytes);
	expect_rows(load(FILES(build, run), ""), "lines", ROW("source=beside"));
	expect_rows(load(FILES(named_table, build, run), ""), "lines", ROW("source=named"));
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(paths_find_their_entry_in_the_source_table, COUNT_OF(cases));
	add_test(a_tie_names_both_and_a_miss_is_warned_of);
	add_test(the_disk_is_searched_in_order);
	add_test(a_recorded_path_never_opens_a_fifo);
	add_test(only_source_code_is_read_from_disk);
	add_test(a_source_table_beside_the_build_is_used_unless_one_is_named);
}
