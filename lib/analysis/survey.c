/* Working out the metrics of each kernel, of its source lines and of its memory ports. */
#include "analysis/survey.h"

#include <inttypes.h>
#include <math.h>

#include "source/source.h"

/* 0 for accesses that are of one kind and on one line, and so are reported together. */
static int compare_lines(const struct access *a, const struct access *b)
{
	const struct location x = access_location(a);
	const struct location y = access_location(b);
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
	const struct access *a = *(const struct access *const *)left;
	const struct access *b = *(const struct access *const *)right;
	const int order = compare_lines(a, b);

	if (order)
		return order;
	if (a->meter.unit != b->meter.unit)
		return ORDER(a->meter.unit->number, b->meter.unit->number);
	return strcmp(a->instance, b->instance);
}

static struct line_survey survey_line(const struct kernel_survey *kernel,
				      const struct access *const *accesses, size_t count)
{
	struct group group = group_start(kernel->metrics.period);

	for (size_t i = 0; i < count; i++) {
		const struct metrics metrics = access_metrics(&kernel->counts, accesses[i]);

		group_add(&group, &metrics);
	}
	return (struct line_survey){
		.location = access_location(accesses[0]),
		.first = accesses[0],
		.access_count = count,
		.metrics = group_metrics(&group),
	};
}

/* Sorting brings the accesses of each line together. */
static void survey_lines(struct pool *pool, struct kernel_survey *kernel)
{
	SCRATCH_POOL(scratch, pool);
	VEC(const struct access *) sorted = { 0 };

	vec_each(access, &kernel->counts.layout->accesses)
		*vec_push(scratch, &sorted) = *access;
	vec_sort(&sorted, compare_accesses);

	size_t first = 0;

	while (first < sorted.count) {
		const struct access *const *accesses = &sorted.items[first];
		size_t count = 1;

		while (first + count < sorted.count &&
		       compare_lines(accesses[0], accesses[count]) == 0)
			count++;
		*vec_push(pool, &kernel->lines) = survey_line(kernel, accesses, count);
		first += count;
	}
}

static void survey_ports(struct pool *pool, struct kernel_survey *kernel)
{
	bool all_silent = true;

	vec_each(port, &kernel->counts.layout->ports) {
		struct port_metrics metrics = port_metrics(&kernel->counts, *port);

		/* By no more than rounding, or the run would not fit its build. */
		if (metrics.peak_pct > 100)
			metrics.peak_pct = 100;
		*vec_push(pool, &kernel->ports) = (struct port_survey){ *port, metrics };
		if (!metrics.silent)
			all_silent = false;
	}
	kernel->ports_are_silent =
		kernel->ports.count && all_silent && amount_real(kernel->metrics.bytes) > 0;
}

/* Whether no port of any kernel counted anything, though some should have. */
static bool no_port_works(const struct survey *survey)
{
	bool any_fault = false;

	vec_each(kernel, &survey->kernels) {
		if (kernel->ports_are_silent)
			any_fault = true;
		vec_each(port, &kernel->ports)
			if (!port->metrics.silent)
				return false;
	}
	return any_fault;
}

/*
 * A port that does not count must not pass for one without traffic. The ports of a kernel that
 * moves nothing itself may truly see none, so their 0 stands unless no port works.
 */
static void blank_silent_ports(struct survey *survey)
{
	const bool blank_all = no_port_works(survey);

	vec_each(kernel, &survey->kernels) {
		if (!blank_all && !kernel->ports_are_silent)
			continue;
		vec_each(port, &kernel->ports) {
			port->metrics.bandwidth_mb_s = NAN;
			port->metrics.peak_pct = NAN;
		}
	}
}

/* An autorun kernel is taken to have work for as long as the longest of the other kernels runs. */
static void find_working_shares(struct survey *survey)
{
	uint64_t longest_ns = 0, most_cycles = 0;

	vec_each(kernel, &survey->kernels)
		if (!kernel->kernel->is_autorun) {
			longest_ns = MAX(longest_ns, kernel->launches->total_ns);
			most_cycles = MAX(most_cycles, kernel->metrics.period.cycles.value);
		}
	vec_each(kernel, &survey->kernels) {
		kernel->working_share = 1;
		if (!kernel->kernel->is_autorun)
			continue;
		/* fmin() passes over a ratio that is unknown. */
		if (most_cycles)
			kernel->working_share =
				fmin(1, ratio(most_cycles, kernel->metrics.period.cycles.value));
		else if (longest_ns)
			kernel->working_share =
				fmin(1, ratio(longest_ns, kernel->launches->total_ns));
	}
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
		kernel->device_ms =
			kernel->counts.layout ? kernel->metrics.period.device_ms : (*item)->unit_ms;
		if (kernel->counts.layout) {
			survey_lines(analysis->pool, kernel);
			survey_ports(analysis->pool, kernel);
		}
	}
	blank_silent_ports(survey);
	find_working_shares(survey);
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

const char *culprits_string(struct pool *pool, const struct loop *loop)
{
	struct text list = { .pool = pool };
	struct map seen = { 0 };

	vec_each(culprit, &loop->culprits) {
		const char *place = location_string(pool, *culprit);

		if (culprit->path && map_mark(pool, &seen, span_of(place)))
			text_printf(&list, "%s%s", list.size ? " " : "", place);
	}
	return list.at;
}
