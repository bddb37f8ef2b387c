/* The list of all tables, and the cells that several of them fill alike. */
#include "analysis/tables/tables.h"

static const struct table_descriptor *const registered[] = {
#define TABLE(descriptor) &descriptor,
#include "analysis/tables/tables.def"
#undef TABLE
};

const struct catalog all_tables = { registered, COUNT_OF(registered) };

void put_durations(struct row row, const struct durations *durations)
{
	if (!durations->finished)
		return;
	put_real(row, COL_HOST_MS, ns_to_ms(durations->total_ns));
	put_real(row, COL_MIN_MS, ns_to_ms(durations->min_ns));
	put_real(row, COL_MEAN_MS, ns_to_ms(durations->total_ns) / (double)durations->finished);
	put_real(row, COL_MAX_MS, ns_to_ms(durations->max_ns));
}
