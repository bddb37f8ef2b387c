/* Loading and comparing for the tests, and the main() of every test program. */
#include "support.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>

struct pool *pool;

static void free_profile(void *profile)
{
	prof_free(profile);
}

static void free_diff(void *diff)
{
	prof_diff_free(diff);
}

struct setting {
	const char *name;
	const char *value;
};

/* Takes the first "name=value" out of *options. */
static struct setting next_setting(struct span *options)
{
	struct span value = span_cut(options, ' ');
	const struct span name = span_cut(&value, '=');

	return (struct setting){ span_copy(pool, name), span_copy(pool, value) };
}

struct prof_profile *open_files(const struct file *files, const char *options)
{
	struct prof_profile *profile = pool_defer(pool, free_profile, prof_new());

	for (struct span rest = span_of(options); rest.size;) {
		const struct setting setting = next_setting(&rest);

		prof_set_option(profile, setting.name, setting.value);
	}
	for (; files->name; files++) {
		if (files->bytes.at)
			prof_add_memory(profile, files->name, files->bytes.at, files->bytes.size);
		else
			prof_add_file(profile, files->name);
	}
	return profile;
}

struct prof_profile *load(const struct file *files, const char *options)
{
	struct prof_profile *profile = open_files(files, options);
	const bool loaded = prof_load(profile);
	const bool has_error = *diagnostics(profile, PROF_ERROR) != '\0';

	ck_assert_msg(loaded != has_error, "a load fails exactly when it has an error");
	return profile;
}

struct span read_whole_file(const char *path)
{
	FILE *file = fopen(path, "r");
	struct stat status;

	ck_assert(file && !fstat(fileno(file), &status));

	char *bytes = pool_alloc(pool, (size_t)status.st_size, 1);
	const size_t size = fread(bytes, 1, (size_t)status.st_size, file);

	fclose(file);
	return (struct span){ bytes, size };
}

struct file sample_file(const char *path)
{
	return (struct file){ basename(path),
			      read_whole_file(pool_printf(pool, SAMPLES "/%s", path)) };
}

struct file edited(struct file file, const char *from, const char *to)
{
	return TEXT(file.name, replaced(span_copy(pool, file.bytes), from, to));
}

struct file build_of(const char *name, const char *sketch)
{
	const struct sketch parsed = sketch_parse(pool, span_of(sketch));

	return (struct file){ name, sketch_container(pool, &parsed) };
}

struct file run_of(const char *name, const char *sketch)
{
	return (struct file){ name, sketch_parse(pool, span_of(sketch)).mon };
}

struct prof_profile *load_sketch(const char *sketch, const char *options)
{
	return load(FILES(build_of("app.aocx", sketch), run_of("profile.mon", sketch)), options);
}

struct prof_profile *load_rows(const char *sketch, const char *rows, const char *options)
{
	return load(FILES(build_of("app.aocx", sketch), TEXT("profile.mon", rows)), options);
}

struct prof_profile *load_timings(const char *rows, const char *options)
{
	return load(FILES(TEXT("profile.mon", rows)), options);
}

struct comparison compare(struct prof_profile *base, struct prof_profile *candidate,
			  const char *options)
{
	struct prof_diff *diff = pool_defer(pool, free_diff, prof_diff_new());

	for (struct span rest = span_of(options); rest.size;) {
		const struct setting setting = next_setting(&rest);

		prof_diff_set_option(diff, setting.name, setting.value);
	}
	return (struct comparison){ .verdict = prof_diff_run(diff, base, candidate), .diff = diff };
}

const char *diagnostics(const struct prof_profile *profile, enum prof_severity least)
{
	struct text text = { .pool = pool };
	const struct prof_diagnostic *found;

	for (size_t i = 0; (found = prof_get_diagnostic(profile, i)); i++)
		if (found->severity >= least)
			text_printf(&text, "%s %s:%" PRIu64 ": %s\n", found->code,
				    found->file ? found->file : "", found->line, found->cause);
	return text_string(&text);
}

const char *replaced(const char *text, const char *from, const char *to)
{
	struct text result = { .pool = pool };

	ck_assert_ptr_nonnull(strstr(text, from));
	for (const char *found; (found = strstr(text, from)); text = found + strlen(from))
		text_printf(&result, "%.*s%s", (int)(found - text), text, to);
	text_append(&result, span_of(text));
	return result.at;
}

static void set_up(void)
{
	pool = pool_new();
}

static void tear_down(void)
{
	pool_free(pool);
}

int main(void)
{
	Suite *suite = suite_create(program_invocation_short_name);
	TCase *tests = tcase_create("all");

	tcase_add_checked_fixture(tests, set_up, tear_down);
	/* Meson limits the time of the whole suite. */
	tcase_set_timeout(tests, 0);
	add_tests(tests);
	suite_add_tcase(suite, tests);

	SRunner *runner = srunner_create(suite);

	srunner_run_all(runner, CK_ENV);

	const int failed = srunner_ntests_failed(runner);

	srunner_free(runner);
	return failed != 0;
}

const char *reason_of(struct comparison comparison)
{
	const struct prof_diagnostic *entry;

	for (size_t i = 0; (entry = prof_diff_get_diagnostic(comparison.diff, i)); i++)
		if (entry->severity == PROF_ERROR)
			return pool_printf(pool, "%s: %s", entry->code, entry->cause);
	return "";
}
