/* The thresholds lie where rounding would add a digit: 9.995 is shown as 10.0, not as 10.00. */
#include "base/units.h"

#include <math.h>
#include <string.h>

#define ROUNDS_TO_TEN 9.995
#define ROUNDS_TO_HUNDRED 99.95
#define ROUNDS_TO_THOUSAND 999.5

/* Below this, a double holds every half. */
#define EXACT_HALVES_LIMIT 0x1p52

enum {
	LONGEST_NUMBER = sizeof "-18446744073709551615"
};

/* Writes backwards from the end of the room, and gives the start. The last digits are decimals. */
static char *write_digits(char room[LONGEST_NUMBER], uint64_t digits, int decimals)
{
	char *at = &room[LONGEST_NUMBER - 1];

	*at = '\0';
	for (int written = 0; digits || written <= decimals; written++) {
		if (decimals && written == decimals)
			*--at = '.';
		*--at = (char)('0' + digits % 10);
		digits /= 10;
	}
	return at;
}

static const char *joined(struct pool *pool, const char *number, const char *gap, const char *unit)
{
	char *text = pool_array(pool, char, strlen(number) + strlen(gap) + strlen(unit) + 1);

	stpcpy(stpcpy(stpcpy(text, number), gap), unit);
	return text;
}

/* printf() would take most of a long table's time, so it gets only what is hard to round. */
const char *show_fixed(struct pool *pool, double value, int decimals, const char *gap,
		       const char *unit)
{
	double scale = 1;

	for (int i = 0; i < decimals; i++)
		scale *= 10;

	const double scaled = fabs(value) * scale;
	/* The product's own rounding can carry it onto a half, but never across one. */
	const bool rounds_plainly = scaled < EXACT_HALVES_LIMIT && scaled - floor(scaled) != 0.5;

	if (!rounds_plainly)
		return pool_printf(pool, "%.*f%s%s", decimals, value, gap, unit);

	char room[LONGEST_NUMBER];
	char *at = write_digits(room, (uint64_t)llrint(scaled), decimals);

	if (signbit(value))
		*--at = '-';
	return joined(pool, at, gap, unit);
}

static int decimals_for_three_digits(double size)
{
	if (size == 0 || size >= ROUNDS_TO_HUNDRED)
		return 0;
	if (size >= ROUNDS_TO_TEN)
		return 1;
	return 2;
}

/* The gap and the unit follow the number. */
static const char *three_digits(struct pool *pool, double value, const char *gap, const char *unit)
{
	const double size = fabs(value);

	if (isnan(value))
		return "-";
	if (size > 0 && size < 0.1)
		return pool_printf(pool, "%.2g%s%s", value, gap, unit);
	return show_fixed(pool, value, decimals_for_three_digits(size), gap, unit);
}

const char *show_real(struct pool *pool, double value)
{
	return three_digits(pool, value, "", "");
}

/* The units go up by thousands from the one that the value is in. */
static const char *show_scaled(struct pool *pool, double value, const char *const *units)
{
	for (; fabs(value) >= ROUNDS_TO_THOUSAND && units[1]; units++)
		value /= 1000;
	return three_digits(pool, value, " ", *units);
}

const char *show_ms(struct pool *pool, double ms)
{
	return show_scaled(pool, ms * 1e6, (const char *const[]){ "ns", "us", "ms", "s", NULL });
}

const char *show_bytes(struct pool *pool, double bytes)
{
	if (fabs(bytes) < ROUNDS_TO_THOUSAND && bytes == floor(bytes))
		return show_fixed(pool, bytes, 0, " ", "B");
	return show_scaled(pool, bytes,
			   (const char *const[]){ "B", "kB", "MB", "GB", "TB", "PB", NULL });
}

const char *show_mb_s(struct pool *pool, double mb_s)
{
	return show_scaled(pool, mb_s * 1e6,
			   (const char *const[]){ "B/s", "kB/s", "MB/s", "GB/s", "TB/s", NULL });
}

const char *show_pct(struct pool *pool, double pct)
{
	if (isnan(pct))
		return "-";
	if (pct > 0 && pct < 0.05)
		return "<0.1%";
	if (pct >= ROUNDS_TO_HUNDRED && pct < 100)
		return ">99.9%";
	return show_fixed(pool, pct, 1, "", "%");
}

static const char *with_commas(struct pool *pool, const char *sign, const char *digits)
{
	const size_t count = strlen(digits);
	char *text = pool_array(pool, char, strlen(sign) + count + count / 3 + 1);
	char *at = stpcpy(text, sign);

	for (size_t i = 0; i < count; i++) {
		if (i > 0 && (count - i) % 3 == 0)
			*at++ = ',';
		*at++ = digits[i];
	}
	return text;
}

const char *show_whole_count(struct pool *pool, uint64_t count)
{
	char room[LONGEST_NUMBER];

	return with_commas(pool, "", write_digits(room, count, 0));
}

const char *show_real_count(struct pool *pool, long double count)
{
	const bool shows_fraction = count != floorl(count) && fabsl(count) < ROUNDS_TO_THOUSAND;

	if (isnan(count) || shows_fraction)
		return show_real(pool, (double)count);
	return with_commas(pool, count < 0 ? "-" : "", pool_printf(pool, "%.0Lf", fabsl(count)));
}
