/* The thresholds lie where rounding would add a digit: 9.995 is shown as 10.0, not as 10.00. */
#include "base/units.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define ROUNDS_TO_TEN 9.995
#define ROUNDS_TO_HUNDRED 99.95
#define ROUNDS_TO_THOUSAND 999.5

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
	return pool_printf(pool, "%.*f%s%s", decimals_for_three_digits(size), value, gap, unit);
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
		return pool_printf(pool, "%.0f B", bytes);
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
	return pool_printf(pool, "%.1f%%", pct);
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
	return with_commas(pool, "", pool_printf(pool, "%" PRIu64, count));
}

const char *show_real_count(struct pool *pool, long double count)
{
	const bool shows_fraction = count != floorl(count) && fabsl(count) < ROUNDS_TO_THOUSAND;

	if (isnan(count) || shows_fraction)
		return show_real(pool, (double)count);
	return with_commas(pool, count < 0 ? "-" : "", pool_printf(pool, "%.0Lf", fabsl(count)));
}
