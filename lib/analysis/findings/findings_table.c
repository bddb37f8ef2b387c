/* The table of findings: running every rule, and listing the weightiest of what they find. */
#include <math.h>

#include "analysis/findings/findings.h"
#include "analysis/tables/tables.h"

static int weightiest_first(const void *left, const void *right)
{
	const struct finding *a = *(struct finding *const *)left;
	const struct finding *b = *(struct finding *const *)right;

	if (a->rank != b->rank)
		return ORDER(a->rank, b->rank);
	if (a->at_stake_cycles.known != b->at_stake_cycles.known)
		return ORDER(b->at_stake_cycles.known, a->at_stake_cycles.known);
	if (islessgreater(a->at_stake_ms, b->at_stake_ms))
		return ORDER(b->at_stake_ms, a->at_stake_ms);
	if (a->at_stake_cycles.value != b->at_stake_cycles.value)
		return ORDER(b->at_stake_cycles.value, a->at_stake_cycles.value);
	if (islessgreater(a->weight_pct, b->weight_pct))
		return ORDER(b->weight_pct, a->weight_pct);
	if (a->badness != b->badness)
		return ORDER(b->badness, a->badness);
	return ORDER(a->arrival, b->arrival);
}

static void add_row(struct prof_table *table, const struct findings *findings,
		    const struct finding *finding)
{
	const struct row row = table_add(table);

	put_text(row, COL_KIND, finding->kind);
	put_text(row, COL_KERNEL, finding->kernel);
	put_location(row, finding->location);
	put_text(row, COL_EVIDENCE, finding->evidence);
	put_text(row, COL_ADVICE, finding->advice);
	put_real(row, COL_AT_STAKE_MS, finding->at_stake_ms);
	put_real(row, COL_AT_STAKE_PCT,
		 findings->run ? 100 * ratio(finding->at_stake_ms, findings->span_ms)
			       : finding->weight_pct);
	if (finding->at_stake_cycles.known)
		put_integer(row, COL_AT_STAKE_CYCLES, finding->at_stake_cycles.value);
	if (finding->rank == RANK_ONE_OFF)
		put_text(row, COL_ONE_OFF, "yes");
}

static void find_measured_limits(struct findings *findings)
{
	measure_run(findings);
	find_channel_limits(findings);
	find_memory_limits(findings);
	find_unit_stalls(findings);
	find_stream_stalls(findings);
	find_slow_clock(findings);
	find_device_bound(findings);
	find_host_losses(findings);
	vec_each(finding, &findings->list)
		if ((*finding)->at_stake_ms > findings->span_ms)
			(*finding)->at_stake_ms = findings->span_ms;
}

static void fill_findings(struct run_analysis *analysis, struct prof_table *table)
{
	struct findings findings = {
		.pool = table->pool,
		.profile = analysis->profile,
		.run = analysis->run,
		.survey = analysis->run ? survey_of(analysis) : NULL,
	};

	if (analysis->run)
		find_measured_limits(&findings);
	else
		find_compiled_limits(&findings);
	vec_sort(&findings.list, weightiest_first);
	for (size_t i = 0; i < MIN(findings.list.count, MOST_FINDINGS); i++) {
		const struct finding *finding = findings.list.items[i];

		add_row(table, &findings, finding);
		if (finding->symptom)
			add_row(table, &findings, finding->symptom);
	}
}

const struct table_descriptor findings_table = {
	.name = "findings",
	.title = "Findings",
	.help = "what limits the design, the most at stake first",
	.columns = COLUMNS(COL_KIND, COL_KERNEL, COL_FILE, COL_LINE, COL_EVIDENCE, COL_ADVICE,
			   COL_AT_STAKE_MS, COL_AT_STAKE_PCT, COL_ONE_OFF, COL_AT_STAKE_CYCLES),
	.key_count = 4,
	.needs_no_run = true,
	.fill = fill_findings,
	.shown = SHOWN_AS_DETAIL | SHOWN_IN_TEXT | SHOWN_IN_EDITOR,
	.page_form = FORM_OF_ITS_OWN,
};
