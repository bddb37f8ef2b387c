/* Files that are missing, or are not what their names say: each gets its own error. */
#include "support.h"

/* A literal that may hold NULs, without the one that ends it. */
#define BYTES(literal)                                                                             \
	{                                                                                          \
		literal, sizeof(literal) - 1                                                       \
	}

static const struct {
	struct span bytes;
	const char *error;
} unusable[] = {
	{ .bytes = BYTES(""), .error = "empty-file" },
	{ .bytes = BYTES("\n\n"), .error = "empty-file" },
	{ .bytes = BYTES("\0\0\0\0"), .error = "empty-file" },
	{ .bytes = BYTES("device,queue,name\n"), .error = "empty-file" },
	{ .bytes = BYTES("0,1,k,12"), .error = "the only row is cut off" },
	{ .bytes = BYTES("\xff\xfe"
			 "0\0,\0"),
	  .error = "utf-16" },
	{ .bytes = BYTES("0\0,\0"
			 "1\0,\0k\0,\0"
			 "1\0,\0"),
	  .error = "utf-16" },
	{ .bytes = BYTES("version https://git-lfs.github.com/spec/v1\n"),
	  .error = "git-lfs-pointer" },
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
	expect_error(load(FILES(ON_DISK("nowhere/app.aocx")), ""), "cannot-read");
	expect_error(load(FILES(ON_DISK("nowhere/profile.mon")), ""), "no-profile");
	expect_error(load(FILES(ON_DISK("nowhere/pprofout.pdat")), ""), "no-pdat");
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(an_unusable_profile_says_what_it_is, COUNT_OF(unusable));
	add_test(other_files_are_unknown_or_missing);
}
