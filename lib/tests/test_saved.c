/* Saving a profile, and reading it back with and without --kernel. */
#include "support.h"

/* Two SYCL kernels, with so long a gap between them that it draws a finding. */
#define TWO_KERNELS "0,1,_ZTS5Adder,1000,2000,0\n0,1,_ZTS6Scaler,9000,9500,0\n"

static const char *saved_text(struct prof_profile *profile)
{
	char *text = NULL;
	size_t size = 0;
	FILE *file = open_memstream(&text, &size);

	ck_assert(prof_save(profile, file));
	fclose(file);
	return pool_defer(pool, free, text);
}

static struct prof_profile *load_saved(const char *text, const char *options)
{
	return load(FILES(TEXT("saved.json", text)), options);
}

START_TEST(a_saved_report_saves_as_itself)
{
	const char *first = saved_text(load_timings(TWO_KERNELS, ""));
	struct prof_profile *again = load_saved(first, "");

	expect_rows(again, "kernels", ROW("kernel=Adder", "host_ms=0.001"),
		    ROW("kernel=Scaler", "host_ms=0.0005"));
	ck_assert_str_eq(saved_text(again), first);
}
END_TEST

START_TEST(several_runs_stay_apart)
{
	struct prof_profile *runs =
		load(FILES(TEXT("a.mon", "0,1,k,10,20,0\n"), TEXT("b.mon", "0,1,k,10,40,0\n")), "");
	struct prof_profile *again = load_saved(saved_text(runs), "");

	ck_assert_uint_eq(prof_run_count(again), 2);
	expect_rows(again, "kernels", ROW("kernel=k", "launches=2"));
}
END_TEST

START_TEST(a_failed_call_is_not_saved_as_a_warning)
{
	struct prof_profile *profile = load_timings(TWO_KERNELS, "");

	ck_assert_ptr_null(prof_get_table(profile, "nope"));
	expect_quiet(load_saved(saved_text(profile), ""));
}
END_TEST

START_TEST(saving_says_why_it_fails)
{
	struct prof_profile *profile = load_timings(TWO_KERNELS, "");
	struct prof_profile *unloaded = open_files(FILES(TEXT("profile.mon", TWO_KERNELS)), "");
	FILE *full = fopen("/dev/full", "w");

	ck_assert(!prof_save(unloaded, full));
	expect_error(unloaded, "not loaded");
	ck_assert(!prof_save(profile, full));
	expect_error(profile, "cannot-write");
	fclose(full);
}
END_TEST

static const char *const names_of_adder[] = { "kernel=Adder", "kernel=_ZTS5Adder",
					      "kernel=_ZTS*Add*" };

START_TEST(a_kernel_has_the_same_names_as_in_its_run)
{
	const char *saved = saved_text(load_timings(TWO_KERNELS, ""));

	expect_rows(load_timings(TWO_KERNELS, names_of_adder[_i]), "kernels", ROW("kernel=Adder"));
	expect_rows(load_saved(saved, names_of_adder[_i]), "kernels", ROW("kernel=Adder"));
}
END_TEST

START_TEST(a_mangled_name_matches_in_a_report_without_recorded_names)
{
	const char *saved = saved_text(load_timings(TWO_KERNELS, ""));

	expect_rows(load_saved(replaced(saved, "recorded_names", "unknown"), "kernel=_ZTS5Adder"),
		    "kernels", ROW("kernel=Adder"));
}
END_TEST

START_TEST(what_is_about_all_kernels_does_not_survive_a_choice_of_one)
{
	const struct file files[] = { ON_DISK(SAMPLES "/user_events.csv"),
				      ON_DISK(SAMPLES "/../demo/profile.mon"),
				      { 0 } };
	const char *with_gap = saved_text(load_timings(TWO_KERNELS, ""));
	const char *with_ranges = saved_text(load(files, ""));
	const char *const *launches = COLUMN_NAMES("launches");

	expect_rows(load_saved(with_gap, ""), "findings", ROW("kind=gaps"));
	expect_no_rows(load_saved(with_gap, "kernel=Adder"), "findings");
	expect_in(table_text(load_saved(with_ranges, ""), "ranges", launches), "15");
	ck_assert_ptr_null(strpbrk(
		table_text(load_saved(with_ranges, "kernel=load_frame"), "ranges", launches),
		"0123456789"));
}
END_TEST

void add_tests(TCase *tests)
{
	add_test(a_saved_report_saves_as_itself);
	add_test(several_runs_stay_apart);
	add_test(a_failed_call_is_not_saved_as_a_warning);
	add_test(saving_says_why_it_fails);
	add_loop(a_kernel_has_the_same_names_as_in_its_run, COUNT_OF(names_of_adder));
	add_test(a_mangled_name_matches_in_a_report_without_recorded_names);
	add_test(what_is_about_all_kernels_does_not_survive_a_choice_of_one);
}
