/* What the library's tests share. They go through the public interface wherever they can. */
#pragma once

#include <check.h>

#include "base/text.h"
#include "profreport.h"
#include "rows.h"
#include "sketch.h"

/* Freed after each test, with every profile and diff that the test made. */
extern struct pool *pool;

/* An input. Without bytes, it is read from the disk. */
struct file {
	const char *name;
	struct span bytes;
};

#define TEXT(name, text) ((struct file){ name, span_of(text) })
#define ON_DISK(path) ((struct file){ .name = (path) })
#define FILES(...) ((const struct file[]){ __VA_ARGS__, { 0 } })

struct span read_whole_file(const char *path);
/* A file of fixtures/samples, in memory and named without its folder. */
struct file sample_file(const char *path);
/* The file with every occurrence replaced, as by replaced(). */
struct file edited(struct file file, const char *from, const char *to);

/* The container and the profile.mon of a sketch: see sketch.h. */
struct file build_of(const char *name, const char *sketch);
struct file run_of(const char *name, const char *sketch);

/* Options are "name=value name=value". A load may fail: see expect_error(). */
struct prof_profile *load(const struct file *files, const char *options);
/* All that load() does before prof_load(). */
struct prof_profile *open_files(const struct file *files, const char *options);
struct prof_profile *load_sketch(const char *sketch, const char *options);
/* A sketch's build with other rows than its own. */
struct prof_profile *load_rows(const char *sketch, const char *rows, const char *options);
/* A profile.mon without its build. */
struct prof_profile *load_timings(const char *rows, const char *options);

struct comparison {
	enum prof_verdict verdict;
	const struct prof_diff *diff;
};

/* Runs a diff. Its options are written like those of load(). */
struct comparison compare(struct prof_profile *base, struct prof_profile *candidate,
			  const char *options);

/* Why it is undecided, as "code: cause"; or "". */
const char *reason_of(struct comparison comparison);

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

/* Every occurrence replaced. The test fails if there is none, since it would then prove nothing. */
const char *replaced(const char *text, const char *from, const char *to);

/* Each file of tests defines this, and calls add_test() or add_loop() for each of them. */
void add_tests(TCase *tests);
#define add_test(test) tcase_add_test(tests, test)
#define add_loop(test, count) tcase_add_loop_test(tests, test, 0, (int)(count))
