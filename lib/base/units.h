/* Numbers for people: about three digits, and the unit that needs no more. NAN is "-". */
#pragma once

#include <math.h>
#include <stdint.h>

#include "base/pool.h"

static inline double ratio_of_reals(long double part, long double whole)
{
	return whole > 0 ? (double)(part / whole) : NAN;
}

/*
 * NAN where there is nothing to divide by. On armhf the casts round a counter, but by no more than
 * the result is rounded anyway.
 */
#define ratio(part, whole) ratio_of_reals((long double)(part), (long double)(whole))

static inline double ns_to_ms(uint64_t ns)
{
	return (double)ns / 1e6;
}

static inline uint64_t ms_to_ns(double ms)
{
	return (uint64_t)llround(ms * 1e6);
}

/* What printf()'s "%.*f%s%s" gives, for up to 15 decimals. */
const char *show_fixed(struct pool *pool, double value, int decimals, const char *gap,
		       const char *unit);
const char *show_ms(struct pool *pool, double ms);
const char *show_bytes(struct pool *pool, double bytes);
const char *show_mb_s(struct pool *pool, double mb_s);
/* One decimal. What is not quite 0 or 100 does not look as if it were. */
const char *show_pct(struct pool *pool, double pct);
/* With commas between the thousands. A uint64_t keeps every digit, which a long double may not. */
#define show_count(pool, count)                                                                    \
	_Generic((count), uint64_t : show_whole_count, default : show_real_count)(pool, count)
const char *show_whole_count(struct pool *pool, uint64_t count);
const char *show_real_count(struct pool *pool, long double count);
const char *show_real(struct pool *pool, double value);

static inline double cycles_to_ms(double cycles, double clock_mhz)
{
	return cycles / clock_mhz / 1000;
}
