/*
 * The lines at the top of a text report, such as "* Date: Tue Feb  3 15:39:29 2026". Some dates are
 * what the host's own `date` printed, in its language and order, so no one format would read them.
 */
#include <math.h>
#include <time.h>

#include "readers/vitis/side/side_files.h"

struct span heading_value(struct span head, const char *label)
{
	struct span line;

	while (span_next_line(&head, &line)) {
		struct span key = span_trim(span_cut(&line, ':'));

		if (span_skip(&key, "*") || span_skip(&key, "|"))
			key = span_trim(key);
		if (span_is(key, label))
			return span_trim(line);
	}
	return span_of("");
}

enum {
	FIRST_YEAR = 2000, /* which tells a year from a zone such as +0800 */
	LAST_YEAR = 9999,
	MOST_NUMBERS = 6
};

static size_t read_numbers(struct span text, int numbers[static MOST_NUMBERS])
{
	size_t count = 0;

	while (text.size && count < MOST_NUMBERS) {
		size_t digits = 0;
		uint64_t number;

		while (digits < text.size && is_digit(text.at[digits]))
			digits++;

		const bool is_zone = text.size > 1 && text.at[0] == ' ' &&
				     (text.at[1] == '+' || text.at[1] == '-');

		if (span_to_u64((struct span){ text.at, digits }, &number) && number <= LAST_YEAR)
			numbers[count++] = (int)number;
		text = span_after(text, MAX(digits, 1));
		if (is_zone)
			span_cut(&text, ' ');
	}
	return count;
}

/* From 1; or 0. Only after an English weekday, since "Mar" is Tuesday in other languages. */
static int english_month(struct span text)
{
	static const char *const days[] = { "Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun" };
	static const char *const months[] = { "Jan", "Feb", "Mar", "Apr", "May", "Jun",
					      "Jul", "Aug", "Sep", "Oct", "Nov", "Dec" };

	array_each(day, days)
		array_each(month, months)
			if (span_starts(text, *day) && span_find(text, *month))
				return (int)(month - months) + 1;
	return 0;
}

/* Zones are left out: the steps of one solution run on one machine. */
static double seconds_of(struct span text, int year, int month, int day, const int time[static 3])
{
	struct tm parts = { .tm_year = year - 1900,
			    .tm_mon = month - 1,
			    .tm_mday = day,
			    .tm_hour = time[0],
			    .tm_min = time[1],
			    .tm_sec = time[2] };

	if (year < FIRST_YEAR || month > 12 || day > 31 || parts.tm_hour > 23)
		return NAN;
	if (span_find(text, " AM"))
		parts.tm_hour %= 12;
	if (span_find(text, " PM") || span_find(text, "下午") || span_find(text, "오후"))
		parts.tm_hour = parts.tm_hour % 12 + 12;
	return (double)timegm(&parts);
}

double heading_date(struct span text)
{
	int numbers[MOST_NUMBERS];
	const size_t count = read_numbers(text, numbers);
	const int month = english_month(text);

	/* Tue 03 Feb 2026 03:41:07 PM EST */
	if (month && count == 5 && numbers[1] >= FIRST_YEAR)
		return seconds_of(text, numbers[1], month, numbers[0], &numbers[2]);
	/* Tue Feb  3 15:41:07 EST 2026 */
	if (month && count == 5)
		return seconds_of(text, numbers[4], month, numbers[0], &numbers[1]);
	/* From the year down, as in East Asia. */
	return count == 6 ? seconds_of(text, numbers[0], numbers[1], numbers[2], &numbers[3]) : NAN;
}
