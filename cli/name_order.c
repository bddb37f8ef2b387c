/*
 * The first number that differs decides. If others differ too, it may be the day of a date such as
 * 31-01, and then counts only if it has lost a digit, as it does in a shell's order.
 */
#include "name_order.h"

#include "base/span.h"

static const char digits[] = "0123456789";

/* Takes the digits at the start off the text. */
static struct span take_number(const char **text)
{
	const struct span number = { *text, strspn(*text, digits) };

	*text += number.size;
	return number;
}

/* A number that is too long to hold is rather a hash. */
static bool is_greater(struct span a, struct span b)
{
	uint64_t left, right;

	return span_to_u64(a, &left) && span_to_u64(b, &right) && left > right;
}

bool is_plainly_later(const char *first, const char *second)
{
	size_t differences = 0;
	bool falls = false, loses_a_digit = false;

	while (*first || *second) {
		if (!is_digit(*first) || !is_digit(*second)) {
			if (*first++ != *second++)
				return false;
			continue;
		}

		const struct span a = take_number(&first), b = take_number(&second);

		if (!span_equal(a, b) && differences++ == 0) {
			falls = is_greater(a, b);
			loses_a_digit = b.size < a.size;
		}
	}
	return falls && (differences == 1 || loses_a_digit);
}
