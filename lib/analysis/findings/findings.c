#include "analysis/findings/findings.h"

#include "analysis/checks.h"
#include "analysis/tables/tables.h"

struct finding *add_finding(struct findings *findings, struct finding finding)
{
	struct finding *added = pool_make(findings->pool, struct finding);

	*added = finding;
	added->arrival = findings->list.count;
	return *vec_push(findings->pool, &findings->list) = added;
}

double kernel_time_ms(const struct kernel_survey *kernel)
{
	if (!isnan(kernel->counts.host_ms))
		return kernel->counts.host_ms;
	return fmax(kernel->metrics.period.device_ms, ns_to_ms(kernel->launches->total_ns));
}

bool is_hot(const struct findings *findings, const struct kernel_survey *kernel)
{
	return 100 * kernel_time_ms(kernel) >= fmin(HOT_KERNEL_PCT * findings->kernel_ms,
						    HOT_OF_LONGEST_PCT * findings->longest_ms) &&
	       !impossible_line(kernel);
}

double stake_pct(const struct findings *findings, const struct kernel_survey *kernel, double pct)
{
	return pct * fmin(1, ratio(kernel_time_ms(kernel), findings->active_ms));
}

const struct line_survey *most_stalled_memory_line(const struct kernel_survey *kernel)
{
	const struct line_survey *worst = NULL;

	vec_each(line, &kernel->lines)
		if (line->first->space != SPACE_CHANNEL &&
		    line->metrics.max_stall_pct > (worst ? worst->metrics.max_stall_pct : -1))
			worst = line;
	return worst;
}

const struct line_survey *most_occupied_line(const struct kernel_survey *kernel)
{
	const struct line_survey *busiest = NULL;

	vec_each(line, &kernel->lines)
		if (line->metrics.max_occupancy_pct >
		    (busiest ? busiest->metrics.max_occupancy_pct : -1))
			busiest = line;
	return busiest;
}

/* Where it is not known how launches overlap, the longest kernel is the least that they took. */
static void measure_run(struct findings *findings)
{
	const struct run *run = findings->run;

	vec_each(kernel, &findings->survey->kernels)
		findings->longest_ms = fmax(findings->longest_ms, kernel_time_ms(kernel));
	if (run->host.known) {
		findings->kernel_ms = ns_to_ms(run->host.kernel_ns);
		findings->active_ms = ns_to_ms(run->host.active_ns);
		return;
	}
	findings->kernel_ms = findings->longest_ms;
	vec_each(unit, &run->units)
		findings->kernel_ms = fmax(findings->kernel_ms, (*unit)->device_ms);
	findings->active_ms = findings->kernel_ms;

	const unsigned passes = run_pass_count(run);

	vec_each(operation, &run->operations.list)
		findings->active_ms += ns_to_ms((*operation)->times.total_ns) / passes;
}

static int weightiest_first(const void *left, const void *right)
{
	const struct finding *a = *(struct finding *const *)left,
			     *b = *(struct finding *const *)right;

	return a->weight_pct != b->weight_pct ? ORDER(b->weight_pct, a->weight_pct)
					      : ORDER(a->arrival, b->arrival);
}

static void add_row(struct prof_table *table, const struct finding *finding)
{
	const struct row row = table_add(table);

	put_text(row, COL_KIND, finding->kind);
	put_text(row, COL_KERNEL, finding->kernel);
	put_location(row, finding->location);
	put_text(row, COL_EVIDENCE, finding->evidence);
	put_text(row, COL_ADVICE, finding->advice);
	put_real(row, COL_WEIGHT_PCT, finding->weight_pct);
}

static void fill_findings(struct run_analysis *analysis, struct prof_table *table)
{
	struct findings findings = { .pool = table->pool,
				     .profile = analysis->profile,
				     .run = analysis->run,
				     .survey = survey_of(analysis) };

	measure_run(&findings);
	find_channel_limits(&findings);
	find_memory_limits(&findings);
	find_host_losses(&findings);
	vec_sort(&findings.list, weightiest_first);
	for (size_t i = 0; i < MIN(findings.list.count, MOST_FINDINGS); i++)
		for (const struct finding *finding = findings.list.items[i]; finding;
		     finding = finding->symptom)
			add_row(table, finding);
}

const struct table_descriptor findings_table = {
	.name = "findings",
	.title = "Findings",
	.help = "what limits the design, the weightiest first",
	.columns = COLUMNS(COL_KIND, COL_KERNEL, COL_FILE, COL_LINE, COL_EVIDENCE, COL_ADVICE,
			   COL_WEIGHT_PCT),
	.key_count = 4,
	.fill = fill_findings,
	.shown = SHOWN_AS_DETAIL | SHOWN_IN_TEXT,
};
