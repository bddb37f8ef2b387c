#include "support.h"

#include <errno.h>
#include <inttypes.h>

#include "table/table.h"

struct pool *pool;

static void free_profile(void *profile)
{
	prof_free(profile);
}

struct prof_profile *open_files(const struct file *files, const char *options)
{
	struct prof_profile *profile = pool_defer(pool, free_profile, prof_new());

	for (struct span rest = span_of(options); rest.size;) {
		struct span value = span_cut(&rest, ' ');
		const char *name = span_copy(pool, span_cut(&value, '='));

		prof_set_option(profile, name, span_copy(pool, value));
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

	ck_assert_msg(loaded == !*diagnostics(profile, PROF_ERROR),
		      "a load fails exactly when it has an error");
	return profile;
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

static struct span short_cell(struct cell cell)
{
	struct span text = span_of(cell_string(pool, cell));

	while (cell.kind == CELL_REAL && span_drop(&text, "0"))
		continue;
	if (cell.kind == CELL_REAL)
		span_drop(&text, ".");
	return text;
}

const char *cells_of(const struct prof_table *table, const char *names)
{
	struct text text = { .pool = pool };

	rows_each(row, table)
		for (struct span rest = span_of(names); rest.size;) {
			const char *separator = rest.at != names ? "," : row_next > 1 ? "|" : "";
			const enum column_id column = column_named(span_cut(&rest, ','));

			if (!shape_has(table->shape, column))
				ck_abort_msg("%s lacks one of %s", table->shape->name, names);
			text_append(&text, span_of(separator));
			text_append(&text, short_cell(get_cell(row, column)));
		}
	return text_string(&text);
}

const char *cells(struct prof_profile *profile, const char *table, const char *names)
{
	const struct prof_table *found = prof_get_table(profile, table);

	return found ? cells_of(found, names) : diagnostics(profile, PROF_ERROR);
}

const char *diagnostics(const struct prof_profile *profile, enum prof_severity least)
{
	struct text text = { .pool = pool };
	const struct prof_diagnostic *found;

	for (size_t i = 0; (found = prof_get_diagnostic(profile, i)); i++)
		if (found->severity >= least)
			text_printf(&text, "%s %s:%" PRIu64 ": %s\n", found->code,
				    or_empty(found->file), found->line, found->cause);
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
	tcase_set_timeout(tests, 0);
	add_tests(tests);
	suite_add_tcase(suite, tests);

	SRunner *runner = srunner_create(suite);

	srunner_run_all(runner, CK_ENV);

	const int failed = srunner_ntests_failed(runner);

	srunner_free(runner);
	return failed != 0;
}
