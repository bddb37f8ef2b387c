/*
 * A number of bytes, cycles or other things, which stays exact for as long as it fits 64 bits. A
 * double loses digits from 2^53 on, and so does a long double on 32-bit ARM.
 *
 * Like a double, an amount may have a fraction, grow beyond 64 bits without wrapping, or be NAN for
 * what was not measured. NAN carries through the arithmetic. Zeroed, an amount is 0.
 */
#pragma once

#include <math.h>

#include "base/span.h"

/* From here on, a double cannot hold every whole number. */
#define EXACT_REAL_LIMIT 0x1p53

/* A number that only some inputs measure. */
struct maybe {
	bool known;
	uint64_t value;
};

struct amount {
	uint64_t whole;
	double rest; /* the fraction; or all of a value that is negative, too large or NAN */
};

#define NO_AMOUNT ((struct amount){ .rest = NAN })

static inline struct amount amount_of_count(uint64_t count)
{
	return (struct amount){ .whole = count };
}

struct amount amount_of_real(double value);
/* Takes what span_to_real() does. A number with an exponent is only as exact as a double. */
bool amount_parse(struct span text, struct amount *amount);

/* The nearest double: good for a rate or a share. */
static inline double amount_real(struct amount amount)
{
	return (double)amount.whole + amount.rest;
}

static inline bool amount_is_known(struct amount amount)
{
	return !isnan(amount.rest);
}

struct amount amount_add(struct amount a, struct amount b);
/* amount x multiplier / divisor. It is exact for whole factors, unless both are very large. */
struct amount amount_scale(struct amount amount, double multiplier, double divisor);
/* Of a and b, the greater less the smaller. */
struct amount amount_distance(struct amount a, struct amount b);
/* a - b. Its sign is right even where their nearest doubles are the same. */
double amount_difference(struct amount a, struct amount b);

/* False if either is NAN. */
static inline bool amount_exceeds(struct amount a, struct amount b)
{
	return amount_difference(a, b) > 0;
}
