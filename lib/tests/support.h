/* What the library's tests share. They go through the public interface wherever they can. */
#pragma once

#include <check.h>

#include "sketch.h"

/* Freed after each test, with every profile that the test made. */
extern struct pool *pool;

struct file {
	const char *name;
	struct span bytes;
};

#define TEXT(name, text) ((struct file){ name, span_of(text) })
#define FILES(...) ((const struct file[]){ __VA_ARGS__, { 0 } })

/* Options are "name=value name=value". The load may fail: see expect_error(). */
struct prof_profile *open_files(const struct file *files, const char *options);
struct prof_profile *load(const struct file *files, const char *options);
struct prof_profile *load_sketch(const char *sketch, const char *options);
/* A sketch's build with other rows than its own. */
struct prof_profile *load_rows(const char *sketch, const char *rows, const char *options);
struct file build_of(const char *name, const char *sketch);
struct file run_of(const char *name, const char *sketch);

/* Some columns of a table as "a,b|a,b", with numbers as short as they can be. */
const char *cells_of(const struct prof_table *table, const char *names);
const char *cells(struct prof_profile *profile, const char *table, const char *names);
#define expect_cells(profile, table, columns, expected)                                            \
	ck_assert_str_eq(cells(profile, table, columns), expected)

/* Each diagnostic of this severity or worse, as "code file:line: cause". */
const char *diagnostics(const struct prof_profile *profile, enum prof_severity least);
#define expect_in(text, part)                                                                      \
	ck_assert_msg(strstr(text, part), "'%s' is not in '%.900s'", part, text)
#define expect_quiet(profile) ck_assert_str_eq(diagnostics(profile, PROF_WARNING), "")
#define expect_error(profile, part) expect_in(diagnostics(profile, PROF_ERROR), part)
#define expect_warning(profile, part)                                                              \
	do {                                                                                       \
		ck_assert_str_eq(diagnostics(profile, PROF_ERROR), "");                            \
		expect_in(diagnostics(profile, PROF_WARNING), part);                               \
	} while (0)
#define expect_note(profile, part) expect_in(diagnostics(profile, PROF_NOTE), part)

/* Every occurrence replaced. */
const char *replaced(const char *text, const char *from, const char *to);

/* Each file of tests defines this, and calls add_test() or add_loop() for each of them. */
void add_tests(TCase *tests);
#define add_test(test) tcase_add_test(tests, test)
#define add_loop(test, count) tcase_add_loop_test(tests, test, 0, (int)(count))
