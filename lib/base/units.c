#include "base/units.h"

#include <math.h>

#include "base/text.h"

const char *show_real(struct pool *pool, double value)
{
	const double size = fabs(value);

	if (isnan(value))
		return "-";
	if (size > 0 && size < 0.1)
		return pool_printf(pool, "%.2g", value);
	return pool_printf(pool, "%.*f",
			   size == 0 || size >= 99.95 ? 0
			   : size >= 9.995            ? 1
						      : 2,
			   value);
}

/* The units go up by thousands from the one that the value is in. */
static const char *show_scaled(struct pool *pool, double value, const char *const *units)
{
	if (isnan(value))
		return "-";
	for (; fabs(value) >= 999.5 && units[1]; units++)
		value /= 1000;
	return pool_printf(pool, "%s %s", show_real(pool, value), *units);
}

const char *show_ms(struct pool *pool, double ms)
{
	return show_scaled(pool, ms * 1e6, (const char *const[]){ "ns", "us", "ms", "s", NULL });
}

const char *show_bytes(struct pool *pool, double bytes)
{
	if (fabs(bytes) < 999.5 && bytes == floor(bytes))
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
	return pct >= 99.95 && pct < 100 ? ">99.9%" : pool_printf(pool, "%.1f%%", pct);
}

const char *show_count(struct pool *pool, long double count)
{
	if (isnan(count) || (count != floorl(count) && fabsl(count) < 999.5L))
		return show_real(pool, (double)count);

	const char *digits = pool_printf(pool, "%.0Lf", fabsl(count));
	struct text text = { .pool = pool };

	text_append(&text, span_of(count < 0 ? "-" : ""));
	for (size_t left = strlen(digits); left; left--)
		text_printf(&text, "%c%s", *digits++, left % 3 == 1 && left > 1 ? "," : "");
	return text.at;
}
