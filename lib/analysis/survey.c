#include "analysis/survey.h"

#include <inttypes.h>

#include "source/source.h"

static int compare_places(const struct access *a, const struct access *b)
{
	const struct location x = access_location(a), y = access_location(b);
	const int orders[] = {
		strcmp(or_empty(location_file(x)), or_empty(location_file(y))),
		ORDER(x.line, y.line),
		ORDER(a->space, b->space),
		strcmp(a->space_name, b->space_name),
		strcmp(or_empty(a->op), or_empty(b->op)),
	};

	array_each(order, orders)
		if (*order)
			return *order;
	return 0;
}

/* The tie-break fixes the order in which a line's mean is added up. */
static int compare_accesses(const void *left, const void *right)
{
	const struct access *a = *(const struct access *const *)left,
			    *b = *(const struct access *const *)right;
	const int order = compare_places(a, b);

	if (order)
		return order;
	return a->meter.unit != b->meter.unit ? ORDER(a->meter.unit->number, b->meter.unit->number)
					      : strcmp(a->instance, b->instance);
}

static void survey_lines(struct pool *pool, struct kernel_survey *kernel)
{
	SCRATCH_POOL(scratch, pool);
	VEC(const struct access *) sorted = { 0 };

	vec_each(access, &kernel->counts.layout->accesses)
		*vec_push(scratch, &sorted) = *access;
	vec_sort(&sorted, compare_accesses);
	for (size_t first = 0, next = 0; first < sorted.count; first = next) {
		struct group group = group_start(kernel->metrics.period);

		for (; next < sorted.count &&
		       !compare_places(sorted.items[first], sorted.items[next]);
		     next++) {
			const struct metrics metrics =
				access_metrics(&kernel->counts, sorted.items[next]);

			group_add(&group, &metrics, true);
		}
		*vec_push(pool, &kernel->lines) =
			(struct line_survey){ access_location(sorted.items[first]),
					      sorted.items[first], next - first,
					      group_metrics(&group) };
	}
}

static void survey_ports(struct pool *pool, struct kernel_survey *kernel)
{
	kernel->ports_are_silent = kernel->metrics.bytes > 0 && kernel->counts.layout->ports.count;
	vec_each(port, &kernel->counts.layout->ports) {
		*vec_push(pool, &kernel->ports) =
			(struct port_survey){ *port, port_metrics(&kernel->counts, *port) };
		kernel->ports_are_silent &= vec_last(&kernel->ports)->metrics.silent;
	}
}

/* A kernel that moves nothing itself still sees the board's traffic, if the ports count at all. */
static void blank_silent_ports(struct survey *survey)
{
	bool any_fault = false, any_traffic = false;

	vec_each(kernel, &survey->kernels) {
		any_fault |= kernel->ports_are_silent;
		vec_each(port, &kernel->ports)
			any_traffic |= !port->metrics.silent;
	}
	vec_each(kernel, &survey->kernels)
		vec_each(port, &kernel->ports)
			if (kernel->ports_are_silent || (any_fault && !any_traffic))
				port->metrics.bandwidth_mb_s = port->metrics.peak_pct = NAN;
}

const struct survey *survey_of(struct run_analysis *analysis)
{
	if (analysis->survey)
		return analysis->survey;

	struct survey *survey = pool_make(analysis->pool, struct survey);

	vec_each(item, &analysis->run->kernels) {
		struct kernel_survey *kernel = vec_push(analysis->pool, &survey->kernels);

		kernel->kernel = *item;
		kernel->launches = &kernel_tally(*item)->launches;
		kernel->counts = counts_of_kernel(analysis->profile, *item);
		kernel->metrics = kernel_metrics(&kernel->counts);
		if (kernel->counts.layout) {
			survey_lines(analysis->pool, kernel);
			survey_ports(analysis->pool, kernel);
		}
	}
	blank_silent_ports(survey);
	survey_channels(analysis->pool, survey);
	analysis->survey = survey;
	return survey;
}

const char *location_string(struct pool *pool, struct location location)
{
	if (!location.path)
		return "an unknown line";
	return pool_printf(pool, "%s:%" PRIu64, location_file(location), location.line);
}

void put_location(struct row row, struct location location)
{
	put_text(row, COL_FILE, location_file(location));
	if (location.line)
		put_integer(row, COL_LINE, location.line);
	if (location.column)
		put_integer(row, COL_COLUMN, location.column);
	if (descriptor_has_column(row.table->descriptor, COL_SOURCE))
		put_text(row, COL_SOURCE, source_line(row.table->pool, location));
}
