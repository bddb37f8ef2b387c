/* The five rules of source paths. */
#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

#include "support.h"

static const char *design(const char *table, const char *first, const char *second)
{
	return pool_printf(pool, "%s\nkernel k\nlocal read 8 %s:1 valid=1\n%s\nclock 10\n", table,
			   first,
			   second ? pool_printf(pool, "local read 8 %s:1 valid=3", second) : "");
}

static const struct {
	const char *table, *first, *second, *options, *lines, *origins;
} cases[] = {
	{ "source /home/u/p/device/k.cl A", "device/k.cl", NULL, "", "k.cl,A,1", "embedded" },
	{ "source /p/k.cl A\nsource /q/p/k.cl B", "/p/k.cl", NULL, "", "k.cl,A,1", "embedded" },
	{ "source /p/device/k.cl A\nsource /p/host/k.cl B", "../build/..//device/./k.cl", NULL, "",
	  "k.cl,A,1", "embedded" },
	{ "source c:/Proj/Device/K.cl A\nsource c:/Proj/Host/K.cl B", "C:\\proj\\device\\k.CL",
	  NULL, "", "K.cl,A,1", "embedded" },
	{ "source /p/K.cl A", "k.cl", NULL, "", "k.cl,,1", "missing" },
	{ "source /p/xk.cl A", "k.cl", NULL, "", "k.cl,,1", "missing" },
	{ "source /p/a/util.h A\nsource /p/b/util.h B", "a/util.h", "b/util.h", "",
	  "a/util.h,A,1|b/util.h,B,1", "embedded|embedded" },
	{ "source /p/a/util.h A", "a/util.h", "b/util.h", "", "a/util.h,A,1|b/util.h,,1",
	  "embedded|missing" },
	{ "source /p/a/util.h A\nsource /p/b/util.h B", "util.h", NULL, "", "util.h,,1",
	  "ambiguous" },
	{ "source /p/a/util.h A\nsource /p/b/util.h B", "old/util.h", NULL, "path-map=old=/p/b",
	  "util.h,B,1", "embedded" },
	{ "source /p/a/util.h A\nsource /p/b/util.h B", "older/util.h", NULL, "path-map=old=/p/b",
	  "util.h,,1", "ambiguous" },
	{ "source /p/device/k.cl A", "device/k.cl", "/p/./device/k.cl", "", "k.cl,A,2",
	  "embedded|embedded" },
	{ "", "device/k.cl", "/gone/device/k.cl", "", "k.cl,,2", "missing|missing" },
	{ "source /p/caf\xe9.cl \t x = 1; // \xb2\xe2\x1b[0m \xc3\xa9\r", "caf\xe9.cl", NULL, "",
	  "caf\\xe9.cl,x = 1; // \\xb2\\xe2\\x1b[0m \xc3\xa9,1", "embedded" },
};

START_TEST(paths_find_their_entry_in_the_source_table)
{
	struct prof_profile *profile = load_sketch(
		design(cases[_i].table, cases[_i].first, cases[_i].second), cases[_i].options);

	expect_cells(profile, "lines", "file,source,accesses", cases[_i].lines);
	expect_cells(profile, "sources", "origin", cases[_i].origins);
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
	nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static const char *enter_new_folder(void)
{
	char *path = mkdtemp(pool_printf(pool, "%s/prof-report-XXXXXX", P_tmpdir));

	ck_assert(path && !chdir(path));
	return pool_defer(pool, remove_tree, path);
}

static void put_file(const char *path, struct span bytes)
{
	for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
		mkdir(span_copy(pool, span_between(path, slash)), 0777);

	FILE *file = fopen(path, "w");

	ck_assert(file && fwrite(bytes.at, 1, bytes.size, file) == bytes.size && !fclose(file));
}

static const char *found(const char *table, const char *recorded, const char *options)
{
	const char *sketch = design(table, recorded, NULL);

	put_file("project/bin/app.aocx", build_of("", sketch).bytes);

	struct prof_profile *profile =
		load(FILES({ "project/bin/app.aocx" }, run_of("profile.mon", sketch)), options);

	return pool_printf(pool, "%s %s", cells(profile, "sources", "origin"),
			   cells(profile, "lines", "source"));
}

START_TEST(the_disk_is_searched_in_order)
{
	const char *recorded = pool_printf(pool, "%s/old/device/k.cl", enter_new_folder());

	put_file("project/bin/k.cl", span_of("beside"));
	ck_assert_str_eq(found("", recorded, ""), "disk beside");
	put_file("project/device/k.cl", span_of("longer tail"));
	ck_assert_str_eq(found("", recorded, ""), "disk longer tail");
	ck_assert_str_eq(found("", "D:\\x\\DEVICE\\K.CL", ""), "disk longer tail");
	put_file("old/device/k.cl", span_of("recorded"));
	ck_assert_str_eq(found("", recorded, ""), "disk recorded");
	put_file("one/k.cl", span_of("named"));
	ck_assert_str_eq(found("", recorded, "source-dir=one"), "disk named");
	ck_assert_str_eq(found("", recorded, "source-dir=one source-dir=./one"), "disk named");
	put_file("two/k.cl", span_of("rival"));
	ck_assert_str_eq(found("", recorded, "source-dir=one source-dir=two"), "ambiguous ");
	ck_assert_str_eq(found("source /x/k.cl compiled", recorded, "source-dir=one"),
			 "embedded compiled");
	ck_assert_str_eq(found("", recorded, "disk-sources=no"), "missing ");
}
END_TEST

START_TEST(a_recorded_path_never_opens_a_fifo)
{
	const char *fifo = pool_printf(pool, "%s/k.cl", enter_new_folder());

	ck_assert(!mkfifo(fifo, 0600));
	ck_assert_str_eq(found("", fifo, ""), "missing ");
}
END_TEST

START_TEST(a_source_table_beside_the_build_is_used_unless_one_is_named)
{
	const char *sketch = design("", "k.cl", NULL);
	const char *const texts[] = { "beside", "named" }, *const paths[] = { "app.source",
									      "other/x.source" };

	enter_new_folder();
	for (size_t i = 0; i < COUNT_OF(texts); i++) {
		struct sketch table = sketch_parse(
			pool, span_of(pool_printf(pool, "source /p/k.cl %s", texts[i])));

		table.sections.items[2].name = ".acl.version";
		put_file(paths[i], sketch_container(pool, &table));
	}
	put_file("app.aocx", build_of("", sketch).bytes);
	expect_cells(load(FILES({ "app.aocx" }, run_of("profile.mon", sketch)), ""), "lines",
		     "source", "beside");
	expect_cells(
		load(FILES({ "other/x.source" }, { "app.aocx" }, run_of("profile.mon", sketch)),
		     ""),
		"lines", "source", "named");
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(paths_find_their_entry_in_the_source_table, COUNT_OF(cases));
	add_test(a_tie_names_both_and_a_miss_is_warned_of);
	add_test(the_disk_is_searched_in_order);
	add_test(a_recorded_path_never_opens_a_fifo);
	add_test(a_source_table_beside_the_build_is_used_unless_one_is_named);
}
