/* Each operation works on the whole parts as integers, and on what is left over as doubles. */
#include "base/amount.h"

/* The least number that a uint64_t cannot hold. */
#define WHOLE_LIMIT 0x1p64
/* From here on, a double has no fraction. */
#define FRACTION_LIMIT 0x1p52
/* Below this, a double has every decimal that gets printed, so its own arithmetic will do. */
#define SMALL_LIMIT 0x1p32

static bool has_whole_part(double value)
{
	return value >= 0 && value < WHOLE_LIMIT;
}

struct amount amount_of_real(double value)
{
	if (!has_whole_part(value))
		return (struct amount){ .rest = value };

	const uint64_t whole = (uint64_t)value;

	return (struct amount){ whole, value - (double)whole };
}

/* For any `rest`, of which the whole part is carried over. */
static struct amount sum_of_parts(uint64_t whole, double rest)
{
	struct amount sum = amount_of_real(rest);

	if (!has_whole_part(rest) || __builtin_add_overflow(sum.whole, whole, &sum.whole))
		return amount_of_real((double)whole + rest);
	return sum;
}

bool amount_parse(struct span text, struct amount *amount)
{
	double real;

	if (!span_to_real(text, &real))
		return false;
	*amount = amount_of_real(real);

	const bool has_exponent = span_find(text, "e") || span_find(text, "E");

	/* A smaller number stays the nearest double, to equal a cell that was printed alike. */
	if (real < FRACTION_LIMIT || has_exponent)
		return true;
	span_skip(&text, "+");

	struct span decimals = text;
	const struct span digits = span_cut(&decimals, '.');
	uint64_t whole;
	double fraction = 0;

	span_to_real(span_after(text, digits.size), &fraction);
	if (span_to_u64(digits, &whole))
		*amount = sum_of_parts(whole, fraction);
	return true;
}

struct amount amount_add(struct amount a, struct amount b)
{
	const double rough = amount_real(a) + amount_real(b);
	uint64_t whole;

	if (rough < SMALL_LIMIT || __builtin_add_overflow(a.whole, b.whole, &whole))
		return amount_of_real(rough);
	return sum_of_parts(whole, a.rest + b.rest);
}

static bool is_whole_factor(double factor)
{
	return factor >= 1 && factor < WHOLE_LIMIT && factor == floor(factor);
}

struct amount amount_scale(struct amount amount, double multiplier, double divisor)
{
	const double product = amount_real(amount) * multiplier;

	if (product < SMALL_LIMIT || !is_whole_factor(multiplier) || !is_whole_factor(divisor))
		return amount_of_real(product / divisor);

	/* Dividing comes first, so that nothing wraps on the way to a result that fits. */
	const uint64_t quotient = amount.whole / (uint64_t)divisor;
	const double remainder = (double)(amount.whole % (uint64_t)divisor) + amount.rest;
	uint64_t whole;

	if (__builtin_mul_overflow(quotient, (uint64_t)multiplier, &whole))
		return amount_of_real(product / divisor);
	return sum_of_parts(whole, remainder * multiplier / divisor);
}

double amount_difference(struct amount a, struct amount b)
{
	const double rests = a.rest - b.rest;

	if (amount_real(a) < SMALL_LIMIT && amount_real(b) < SMALL_LIMIT)
		return amount_real(a) - amount_real(b);
	if (a.whole >= b.whole)
		return (double)(a.whole - b.whole) + rests;
	return rests - (double)(b.whole - a.whole);
}

struct amount amount_distance(struct amount a, struct amount b)
{
	const struct amount greater = amount_exceeds(a, b) ? a : b;
	const struct amount smaller = amount_exceeds(a, b) ? b : a;
	const double rough = amount_difference(greater, smaller);

	if (rough < SMALL_LIMIT || greater.whole <= smaller.whole)
		return amount_of_real(rough);
	/* One is borrowed from the whole part, in case the smaller has the greater fraction. */
	return sum_of_parts(greater.whole - smaller.whole - 1, greater.rest - smaller.rest + 1);
}
