/* From the time of compute units to that of their kernel. */
#include "model/totals.h"

#include <math.h>

/* The host waits for the device, so this much more than its time shows a misstated clock. */
#define MOST_OF_HOST_TIME 1.05

void unit_sums_add(struct unit_sums *sums, double executions, double device_ms)
{
	sums->executions += executions;
	sums->total_ms += device_ms;
	sums->longest_ms = fmax(sums->longest_ms, device_ms);
}

double kernel_ms_on_units(const struct unit_sums *sums, double launches, double host_ms)
{
	/* The work-groups of one launch are spread over the units, which run side by side. */
	const double ms = sums->executions > launches ? sums->longest_ms : sums->total_ms;
	/* A unit without a monitor has no totals, and then the others have too few executions. */
	const bool covers_all_launches = sums->total_ms > 0 && sums->executions >= launches;

	return covers_all_launches && !isgreater(ms, MOST_OF_HOST_TIME * host_ms) ? ms : NAN;
}
