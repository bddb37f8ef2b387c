#include "analysis/findings/findings.h"

static const char *access_words(struct pool *pool, const struct line_survey *line)
{
	return pool_printf(pool, "%s %s", line->first->space_name,
			   same_text(line->first->op, "write") ? "store" : "load");
}

/* One slow access often breaks several rules. It gets the finding that comes closest to the cause.
 */
static void add_line_finding(struct findings *findings, const struct kernel_survey *kernel,
			     const struct line_survey *line, struct finding finding)
{
	if (!map_mark(findings->pool, &findings->explained_lines, ADDRESS_KEY(line)))
		return;
	finding.kernel = kernel->kernel->name;
	finding.location = line->location;
	finding.evidence = pool_printf(findings->pool, "This %s %s",
				       access_words(findings->pool, line), finding.evidence);
	finding.weight_pct =
		stake_pct(findings, kernel, fmax(finding.weight_pct, line->metrics.max_stall_pct));
	add_finding(findings, finding);
}

static void find_memory_stall(struct findings *findings, const struct kernel_survey *kernel)
{
	const struct line_survey *line = most_stalled_memory_line(kernel);

	if (!line || line->metrics.max_stall_pct < HIGH_STALL_PCT)
		return;
	add_line_finding(
		findings, kernel, line,
		(struct finding){
			.kind = "memory_stall",
			.evidence = pool_printf(
				findings->pool, "stalls %s of the time, and is occupied %s.",
				show_pct(findings->pool, line->metrics.max_stall_pct),
				show_pct(findings->pool, line->metrics.max_occupancy_pct)),
			.advice =
				line->first->space == SPACE_LOCAL
					? "Accesses compete for the memory's ports. "
					  "Bank or replicate it, or make fewer accesses in each "
					  "cycle."
					: "Make the accesses contiguous, keep reused data on chip, "
					  "or put this buffer in a bank of its own.",
			.weight_pct = line->metrics.max_stall_pct,
		});
}

static void find_waste(struct findings *findings, const struct kernel_survey *kernel,
		       const struct line_survey *line, long double all_bytes)
{
	struct pool *pool = findings->pool;
	const struct metrics *metrics = &line->metrics;
	const double wasted_pct =
		100 * ratio(metrics->rated_bytes - metrics->useful_bytes, all_bytes);
	const char *stall = metrics->max_stall_pct >= NOTABLE_STALL_PCT
				    ? pool_printf(pool, " It stalls %s of the time.",
						  show_pct(pool, metrics->max_stall_pct))
				    : "";

	if (!(metrics_efficiency_pct(metrics) < LOW_EFFICIENCY_PCT &&
	      wasted_pct >= TRAFFIC_SHARE_PCT &&
	      ratio(metrics->bytes, metrics->period.cycles.value) >= TRICKLE_BYTES_PER_CYCLE))
		return;
	add_line_finding(
		findings, kernel, line,
		(struct finding){
			.kind = "wasted_bandwidth",
			.evidence = pool_printf(pool,
						"is %s efficient: it moves %s to use %s. "
						"The rest is %s of %s global traffic.%s",
						show_pct(pool, metrics_efficiency_pct(metrics)),
						show_bytes(pool, (double)metrics->rated_bytes),
						show_bytes(pool, (double)metrics->useful_bytes),
						show_pct(pool, wasted_pct),
						findings->profile->options.kernel_globs.count
							? "the selected kernels'"
							: "all",
						stall),
			.advice = "Access consecutive, aligned addresses, or gather the data on "
				  "chip and move whole words of the bus.",
			.weight_pct = wasted_pct * fmin(1, metrics->max_occupancy_pct / 100),
		});
}

/* Short bursts cost nothing while the memory keeps up. */
static void find_short_bursts(struct findings *findings, const struct kernel_survey *kernel,
			      const struct line_survey *line, long double all_bytes)
{
	const struct metrics *metrics = &line->metrics;

	if (!(metrics_burst(metrics) < SHORT_BURST && metrics->max_stall_pct >= NOTABLE_STALL_PCT &&
	      100 * metrics->bytes >= TRAFFIC_SHARE_PCT * all_bytes))
		return;
	add_line_finding(
		findings, kernel, line,
		(struct finding){
			.kind = "short_bursts",
			.evidence = pool_printf(
				findings->pool,
				"makes bursts of %s words on average, and stalls %s of the time.",
				show_real(findings->pool, metrics_burst(metrics)),
				show_pct(findings->pool, metrics->max_stall_pct)),
			.advice = "Let the innermost loop walk through consecutive addresses, so "
				  "that requests join into bursts.",
			.weight_pct = metrics->max_stall_pct,
		});
}

/* Every kernel that runs sees the same traffic at a port, so each port gets one finding. */
static void find_saturation(struct findings *findings)
{
	struct pool *pool = findings->pool;
	struct map by_port = { 0 };

	vec_each(kernel, &findings->survey->kernels)
		vec_each(port, &kernel->ports) {
			if (!(port->metrics.peak_pct >= SATURATED_PCT &&
			      kernel->metrics.bytes > 0 && is_hot(findings, kernel)))
				continue;

			void **earlier = map_slot(pool, &by_port, span_of(port->port->name));
			const struct finding finding = {
				.kind = "saturated_memory",
				.kernel = kernel->kernel->name,
				.evidence = pool_printf(
					pool,
					"Port %s carries %s while this kernel runs, %s of its peak.",
					port->port->name,
					show_mb_s(pool, port->metrics.bandwidth_mb_s),
					show_pct(pool, port->metrics.peak_pct)),
				.advice = "The memory can give little more. "
					  "Move less data, or spread the buffers over more banks.",
				.weight_pct = stake_pct(findings, kernel,
							fmin(100, port->metrics.peak_pct)),
			};

			if (!*earlier)
				*earlier = add_finding(findings, finding);
			else if (finding.weight_pct > ((struct finding *)*earlier)->weight_pct)
				*(struct finding *)*earlier = finding;
		}
}

static void find_unit_stalls(struct findings *findings, const struct unit_totals *unit)
{
	static const struct {
		const char *kind, *waits_for, *advice;
	} rules[UNIT_STALL_COUNT] = {
		[STALL_DATAFLOW] = { "dataflow_stall", "its own dataflow stages",
				     "Balance the stages, or deepen the FIFOs between them." },
		[STALL_MEMORY] = { "memory_stall", "external memory",
				   "Look at its ports: use longer bursts, wider ports or "
				   "separate banks." },
		[STALL_PIPE] = { "channel_stall", "pipes to other kernels",
				 "Look at the kernel at the other end: it is the slower side." },
	};

	for (enum unit_stall stall = 0; stall < UNIT_STALL_COUNT; stall++) {
		const double pct = unit_stall_pct(unit, stall);

		if (pct >= HIGH_STALL_PCT &&
		    100 * unit->running_ms >= HOT_KERNEL_PCT * findings->kernel_ms)
			add_finding(findings,
				    (struct finding){
					    .kind = rules[stall].kind,
					    .kernel = unit->kernel,
					    .evidence = pool_printf(
						    findings->pool,
						    "Unit %s waits for %s %s of its running time.",
						    unit->name, rules[stall].waits_for,
						    show_pct(findings->pool, pct)),
					    .advice = rules[stall].advice,
					    .weight_pct = pct * fmin(1, ratio(unit->running_ms,
									      findings->active_ms)),
				    });
	}
}

void find_memory_limits(struct findings *findings)
{
	long double all_bytes = 0;

	vec_each(kernel, &findings->survey->kernels)
		all_bytes += fmaxl(0, kernel->metrics.bytes);
	vec_each(kernel, &findings->survey->kernels) {
		if (!is_hot(findings, kernel))
			continue;
		vec_each(line, &kernel->lines) {
			find_waste(findings, kernel, line, all_bytes);
			find_short_bursts(findings, kernel, line, all_bytes);
		}
		find_memory_stall(findings, kernel);
	}
	find_saturation(findings);
	vec_each(unit, &findings->run->units)
		find_unit_stalls(findings, *unit);
}
