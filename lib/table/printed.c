/* The digits that a cell has in CSV and JSON, which are also all that a table keeps of it. */
#include <inttypes.h>
#include <math.h>

#include "table/table.h"

enum {
	PRINTED_DIGITS = 6,
	MOST_DECIMALS = 22 /* the last power of ten that a double holds exactly */
};

/* The least value that rounds up to 0.1. From here on, the decimals are all significant. */
#define NEARLY_A_TENTH 0.09999995

int printed_decimals(double value)
{
	int decimals = PRINTED_DIGITS;

	/* Each zero after the point takes a decimal more. */
	value = fabs(value);
	while (value > 0 && value < NEARLY_A_TENTH && decimals < MOST_DECIMALS) {
		value *= 10;
		decimals++;
	}
	return decimals;
}

double printed_value(double value)
{
	double scale = 1;

	for (int decimals = printed_decimals(value); decimals; decimals--)
		scale *= 10;

	/* False also for NAN and the infinities, which stay as they are. */
	const bool can_be_rounded = fabs(value * scale) < EXACT_REAL_LIMIT;

	if (!can_be_rounded)
		return value;
	/* Adding 0 turns -0 into 0. */
	return round(value * scale) / scale + 0.0;
}

const char *cell_string(struct pool *pool, struct cell cell)
{
	switch (cell.kind) {
	case CELL_TEXT:
		return cell.text;
	case CELL_INTEGER:
		return pool_printf(pool, "%" PRIu64, cell.integer);
	case CELL_NEGATED:
		return pool_printf(pool, "-%" PRIu64, cell.integer);
	case CELL_REAL:
		return pool_printf(pool, "%.*f", printed_decimals(cell.real), cell.real);
	default:
		return "";
	}
}
