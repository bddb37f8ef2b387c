/*
 * The rules about loads, stores and memory ports. One slow line often breaks several of them. It
 * gets only the first finding, so the rules run from the closest to the cause to the most general.
 */
#include <math.h>

#include "analysis/findings/findings.h"
#include "base/units.h"

/*
 * Completes the finding and adds it, unless the line has one. Its evidence goes on from "This
 * global load". Its weight comes as a share of the kernel's time, and is at least the line's stall.
 */
static void add_line_finding(struct findings *findings, const struct kernel_survey *kernel,
			     const struct line_survey *line, struct finding finding)
{
	const bool is_first_for_line =
		map_mark(findings->pool, &findings->explained_lines, ADDRESS_KEY(line));

	if (!is_first_for_line)
		return;

	const char *operation = same_text(line->first->op, "write") ? "store" : "load";
	const double kernel_pct = fmax(finding.weight_pct, line->metrics.max_stall_pct);

	finding.kernel = kernel->kernel->name;
	finding.location = line->location;
	finding.evidence = pool_printf(findings->pool, "This %s %s %s", line->first->space_name,
				       operation, finding.evidence);
	weigh_in_kernel(findings, kernel, kernel_pct, &finding);
	add_finding(findings, &finding);
}

static const char *waste_evidence(const struct findings *findings, const struct metrics *metrics,
				  double wasted_pct)
{
	struct pool *pool = findings->pool;
	const char *whose = kernels_are_filtered(findings) ? "the selected kernels'" : "all";
	struct text evidence = { .pool = pool };

	text_printf(&evidence, "is %s efficient: it moves %s to use %s.",
		    show_pct(pool, metrics_efficiency_pct(metrics)),
		    show_bytes(pool, metrics->rated_bytes),
		    show_bytes(pool, metrics->useful_bytes));
	text_printf(&evidence, " The rest is %s of %s global traffic.", show_pct(pool, wasted_pct),
		    whose);
	if (metrics->max_stall_pct >= NOTABLE_STALL_PCT)
		text_printf(&evidence, " It stalls %s of the time.",
			    show_pct(pool, metrics->max_stall_pct));
	return evidence.at;
}

static void find_waste(struct findings *findings, const struct kernel_survey *kernel,
		       const struct line_survey *line, double all_bytes)
{
	const struct metrics *metrics = &line->metrics;
	const double wasted_pct =
		100 * ratio(metrics->rated_bytes - metrics->useful_bytes, all_bytes);
	const double bytes_per_cycle =
		ratio(amount_real(metrics->bytes), (double)metrics->period.cycles.value);
	const bool is_inefficient = metrics_efficiency_pct(metrics) < LOW_EFFICIENCY_PCT;
	const bool wastes_much =
		wasted_pct >= TRAFFIC_SHARE_PCT && bytes_per_cycle >= TRICKLE_BYTES_PER_CYCLE;

	if (!is_inefficient || !wastes_much)
		return;

	const struct finding finding = {
		.kind = "wasted_bandwidth",
		.evidence = waste_evidence(findings, metrics, wasted_pct),
		.advice = "Access consecutive, aligned addresses, or gather the data on "
			  "chip and move whole words of the bus.",
		.weight_pct = wasted_pct * fmin(1, metrics->max_occupancy_pct / 100),
	};

	add_line_finding(findings, kernel, line, finding);
}

/* Short bursts cost nothing while the memory keeps up, so the line must also stall. */
static void find_short_bursts(struct findings *findings, const struct kernel_survey *kernel,
			      const struct line_survey *line, double all_bytes)
{
	struct pool *pool = findings->pool;
	const struct metrics *metrics = &line->metrics;
	const double burst = metrics_burst(metrics);
	const bool are_short = burst < SHORT_BURST;
	const bool stalls = metrics->max_stall_pct >= NOTABLE_STALL_PCT;
	const bool moves_much = 100 * amount_real(metrics->bytes) >= TRAFFIC_SHARE_PCT * all_bytes;

	if (!are_short || !stalls || !moves_much)
		return;

	const struct finding finding = {
		.kind = "short_bursts",
		.evidence = pool_printf(
			pool, "makes bursts of %s words on average, and stalls %s of the time.",
			show_real(pool, burst), show_pct(pool, metrics->max_stall_pct)),
		.advice = "Let the innermost loop walk through consecutive addresses, so "
			  "that requests join into bursts.",
		.weight_pct = metrics->max_stall_pct,
	};

	add_line_finding(findings, kernel, line, finding);
}

static const char *stall_advice(enum space space)
{
	if (space == SPACE_LOCAL)
		return "Accesses compete for the memory's ports. "
		       "Bank or replicate it, or make fewer accesses in each cycle.";
	return "Make the accesses contiguous, keep reused data on chip, "
	       "or put this buffer in a bank of its own.";
}

static void find_memory_stall(struct findings *findings, const struct kernel_survey *kernel)
{
	struct pool *pool = findings->pool;
	const struct line_survey *line = most_stalled_memory_line(kernel);

	if (!line || line->metrics.max_stall_pct < HIGH_STALL_PCT)
		return;

	const struct finding finding = {
		.kind = "memory_stall",
		.evidence = pool_printf(pool, "stalls %s of the time, and is occupied %s.",
					show_pct(pool, line->metrics.max_stall_pct),
					show_pct(pool, line->metrics.max_occupancy_pct)),
		.advice = stall_advice(line->first->space),
		.weight_pct = line->metrics.max_stall_pct,
	};

	add_line_finding(findings, kernel, line, finding);
}

static struct finding saturation_of(const struct findings *findings,
				    const struct kernel_survey *kernel,
				    const struct port_survey *port)
{
	struct pool *pool = findings->pool;
	const struct port_metrics *metrics = &port->metrics;
	struct finding finding = {
		.kind = "saturated_memory",
		.kernel = kernel->kernel->name,
		.evidence = pool_printf(
			pool, "Port %s carries %s while this kernel runs, %s of its peak.",
			port->port->name, show_mb_s(pool, metrics->bandwidth_mb_s),
			show_pct(pool, metrics->peak_pct)),
		.advice = "The memory can give little more. "
			  "Move less data, or spread the buffers over more banks.",
	};

	weigh_in_kernel(findings, kernel, fmin(100, metrics->peak_pct), &finding);
	return finding;
}

/* All running kernels see the same traffic at a port, so it keeps only its weightiest finding. */
static void find_saturation(struct findings *findings)
{
	struct map by_port = { 0 };

	vec_each(kernel, &findings->survey->kernels)
		vec_each(port, &kernel->ports) {
			const bool is_saturated = port->metrics.peak_pct >= SATURATED_PCT;
			const bool uses_memory = amount_real(kernel->metrics.bytes) > 0;

			if (!is_saturated || !uses_memory || !is_hot(findings, kernel))
				continue;

			struct finding finding = saturation_of(findings, kernel, port);
			void **slot = map_slot(findings->pool, &by_port, span_of(port->port->name));
			struct finding *earlier = *slot;

			if (!earlier) {
				*slot = add_finding(findings, &finding);
			} else if (finding.weight_pct > earlier->weight_pct) {
				finding.arrival = earlier->arrival;
				*earlier = finding;
			}
		}
}

/* The global traffic of all the kernels for which it was measured. */
static double all_global_bytes(const struct survey *survey)
{
	double bytes = 0;

	vec_each(kernel, &survey->kernels)
		if (amount_is_known(kernel->metrics.bytes))
			bytes += amount_real(kernel->metrics.bytes);
	return bytes;
}

void find_memory_limits(struct findings *findings)
{
	const double all_bytes = all_global_bytes(findings->survey);

	vec_each(kernel, &findings->survey->kernels) {
		if (!is_hot(findings, kernel) || is_hung(kernel))
			continue;
		vec_each(line, &kernel->lines) {
			find_waste(findings, kernel, line, all_bytes);
			find_short_bursts(findings, kernel, line, all_bytes);
		}
		find_memory_stall(findings, kernel);
	}
	find_saturation(findings);
}
