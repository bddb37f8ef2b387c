/* Reading JSON: packing loses nothing, and where the text is cut into pieces makes no difference.
 */
#include <math.h>

#include "base/json_read.h"
#include "support.h"

struct pieces {
	struct span rest;
	size_t count;
};

static size_t read_piece(void *context, char *buffer, size_t room)
{
	struct pieces *pieces = context;
	const size_t size = MIN(room, pieces->rest.size);

	memcpy(buffer, pieces->rest.at, size);
	pieces->rest = span_after(pieces->rest, size);
	pieces->count++;
	return size;
}

static const struct json *parse_long(struct pieces *pieces)
{
	struct log log = { .pool = pool };
	const struct json_source source = { .file = "a.json",
					    .read = read_piece,
					    .context = pieces };
	const struct json *root = json_parse_long(pool, &log, &source);

	ck_assert_ptr_nonnull(root);
	return root;
}

static struct json_list list_of(const char *items)
{
	struct pieces pieces = { .rest = span_of(pool_printf(pool, "{\"list\": [%s]}", items)) };

	return json_member_list(parse_long(&pieces), "list");
}

/* On both sides of each limit of the packed form. The first few are numbers without quotes too. */
static const char *const spellings[] = {
	"0",
	"7",
	"0.0",
	"0.10",
	"12.50",
	"4115.9",
	"-3",
	"1e3",
	"0.000000000000001",
	"0.0000000000000001",
	"900719925474099.1",
	"900719925474099.3",
	"9007199254740991",
	"9007199254740993",
	"18446744073709551615",
	"18446744073709551616",
	"007",
	"00",
	"1.",
	".5",
	"1.2.3",
	"12a",
	"nan",
	"",
	" 1",
};

enum {
	UNQUOTED_SPELLINGS = 16
};

static void expect_as_spelled(struct json_list list, const char *spelling, enum json_type type)
{
	struct json_list as_tree = list, as_real = list, as_count = list;
	const struct json *value = json_list_take(pool, &as_tree);
	const char *text;
	const double real = json_list_take_real(&as_real, &text);
	double expected_real;
	uint64_t count = 0, expected_count = 0;

	ck_assert_int_eq(json_type_of(value), type);
	ck_assert_str_eq(json_text(value), spelling);
	if (span_to_real(span_of(spelling), &expected_real))
		ck_assert(real == expected_real);
	else
		ck_assert(isnan(real) && same_text(text, spelling));
	ck_assert_int_eq(json_list_take_u64(&as_count, &count),
			 span_to_u64(span_of(spelling), &expected_count));
	ck_assert_uint_eq(count, expected_count);
}

START_TEST(a_value_is_read_as_it_was_spelled)
{
	const char *spelling = spellings[_i];

	expect_as_spelled(list_of(pool_printf(pool, "\"%s\"", spelling)), spelling, JSON_STRING);
	if (_i < UNQUOTED_SPELLINGS)
		expect_as_spelled(list_of(spelling), spelling, JSON_NUMBER);
}
END_TEST

START_TEST(an_item_that_is_no_number_is_passed_over_whole)
{
	struct json_list list = list_of("[1, [2]], {\"a\": 3}, null, true, \"a\\u00004\", 5");
	uint64_t count = 0;

	ck_assert_uint_eq(list.count, 6);
	while (list.count > 1)
		ck_assert(!json_list_take_u64(&list, &count));
	ck_assert(json_list_take_u64(&list, &count));
	ck_assert_uint_eq(count, 5);
	ck_assert(!json_list_take_u64(&list, &count));
	ck_assert_ptr_null(json_list_take(pool, &list));
}
END_TEST

START_TEST(there_may_be_any_number_of_different_strings)
{
	const unsigned count = 70000;
	struct text items = { .pool = pool };

	for (unsigned i = 0; i < count; i++)
		text_printf(&items, "\"word%u\", ", i);
	text_printf(&items, "\"word0\"");

	struct json_list list = list_of(items.at);
	unsigned matches = 0;

	for (unsigned i = 0; i <= count; i++)
		matches += same_text(json_text(json_list_take(pool, &list)),
				     pool_printf(pool, "word%u", i % count));
	ck_assert_uint_eq(matches, count + 1);
}
END_TEST

/* A document in which the first piece ends after so many bytes of `rest`. That starts on line 2. */
static const char *cut_within(const char *rest, int bytes_before_cut)
{
	return pool_printf(pool, "{%*s\n%s", JSON_PIECE_BYTES - 2 - bytes_before_cut, "", rest);
}

static const char sound_rest[] = "  \"a\": \"  x\\u0041  \",\n  /* c\n */ \"b\": 12.50\n}";

START_TEST(a_piece_may_end_anywhere)
{
	struct pieces pieces = { .rest = span_of(cut_within(sound_rest, _i)) };
	const struct json *root = parse_long(&pieces);

	ck_assert_uint_eq(pieces.count, 2);
	ck_assert_str_eq(json_member_text(root, "a"), "  xA  ");
	ck_assert_str_eq(json_member_text(root, "b"), "12.50");
}
END_TEST

static const char faulty_rest[] = "  \"a\":\n    \"x\"\n    \"comma\":\n    1\n}\n";

START_TEST(a_fault_has_its_line_wherever_a_piece_ends)
{
	const struct file file = TEXT("profile.json", cut_within(faulty_rest, _i));

	expect_error(load(FILES(file), ""), "malformed profile.json:4:");
}
END_TEST

/* The parser starts such a value anew with each piece, so their number must not grow with it. */
START_TEST(a_long_value_comes_in_few_pieces)
{
	const int size = 100 * JSON_PIECE_BYTES;
	struct pieces pieces = { .rest = span_of(pool_printf(pool, "{\"a\": \"%*s\"}", size, "")) };

	ck_assert_uint_eq(strlen(json_member_text(parse_long(&pieces), "a")), (size_t)size);
	ck_assert_uint_le(pieces.count, 10);
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(a_value_is_read_as_it_was_spelled, COUNT_OF(spellings));
	add_test(an_item_that_is_no_number_is_passed_over_whole);
	add_test(there_may_be_any_number_of_different_strings);
	add_loop(a_piece_may_end_anywhere, sizeof sound_rest);
	add_loop(a_fault_has_its_line_wherever_a_piece_ends, sizeof faulty_rest);
	add_test(a_long_value_comes_in_few_pieces);
}
