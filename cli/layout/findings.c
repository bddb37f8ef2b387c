/* Each finding becomes an item: what it is and where, then its evidence and its advice. */
#include "layout/findings.h"

#include <inttypes.h>

#include "base/units.h"
#include "phrases.h"

#define LEAST_STAKE_PCT 1.0

const char *finding_kind_in_words(struct pool *pool, struct row finding)
{
	if (cell_is(finding, COL_KIND, "loop_ii"))
		return "Loop II";

	char *words = capitalised(pool, get_text(finding, COL_KIND));

	for (char *at = words; *at; at++)
		if (*at == '_')
			*at = ' ';
	return words;
}

const char *finding_name(struct pool *pool, struct row finding)
{
	const char *kind = finding_kind_in_words(pool, finding);

	if (!has_cell(finding, COL_KERNEL))
		return kind;
	return pool_printf(pool, "%s in %s", kind, get_text(finding, COL_KERNEL));
}

static const char *stake_in_call(struct pool *pool, struct row finding)
{
	const char *cycles = show_count(pool, get_integer(finding, COL_AT_STAKE_CYCLES));

	if (!has_cell(finding, COL_AT_STAKE_PCT))
		return pool_printf(pool, "up to %s cycles", cycles);
	return pool_printf(pool, "up to %s cycles, %s of a call", cycles,
			   show_pct(pool, get_number(finding, COL_AT_STAKE_PCT)));
}

const char *finding_stake_in_words(struct pool *pool, struct row finding)
{
	if (has_cell(finding, COL_AT_STAKE_CYCLES))
		return stake_in_call(pool, finding);
	if (!has_cell(finding, COL_AT_STAKE_MS))
		return NULL;
	return pool_printf(pool, "up to %s, %s of the run%s",
			   show_ms(pool, get_number(finding, COL_AT_STAKE_MS)),
			   show_pct(pool, get_number(finding, COL_AT_STAKE_PCT)),
			   has_cell(finding, COL_ONE_OFF) ? "; may not recur in production" : "");
}

const struct prof_table *findings_worth_reading(struct pool *pool,
						const struct prof_table *findings)
{
	struct prof_table *view = table_empty_view(pool, findings);
	bool is_minor = false;

	rows_each(row, findings) {
		/* A symptom goes with the finding before it. */
		if (!cell_is(row, COL_KIND, "symptom"))
			is_minor = get_number(row, COL_AT_STAKE_PCT) < LEAST_STAKE_PCT &&
				   !cell_is(row, COL_KIND, "hang");
		if (!is_minor)
			view_add(view, row);
	}
	return view;
}

static const char *finding_head(struct pool *pool, struct row finding)
{
	const char *stake = finding_stake_in_words(pool, finding);
	struct text head = { .pool = pool };

	text_append(&head, span_of(finding_name(pool, finding)));
	if (has_cell(finding, COL_FILE))
		text_printf(&head, ", %s:%" PRIu64, get_text(finding, COL_FILE),
			    get_integer(finding, COL_LINE));
	if (stake)
		text_printf(&head, " (%s)", stake);
	return text_string(&head);
}

void add_findings(struct page *page, const struct prof_table *findings, size_t most, size_t count)
{
	const size_t shown = MIN(findings->rows.count, most);

	page_title(page, "Findings");
	for (size_t i = 0; i < shown; i++) {
		const struct row row = table_row(findings, i);

		page_item(page, i + 1, finding_head(page->pool, row), get_text(row, COL_EVIDENCE),
			  get_text(row, COL_ADVICE));
	}
	if (count > shown)
		page_detail(page,
			    pool_printf(page->pool, "%zu more: --table=findings", count - shown));
}

static bool has_values(const struct document *document, const char *name, enum column_id column)
{
	const struct prof_table *table = find_table(&document->whole, name);

	return table && table_has_values(table, column);
}

static const char *no_compiled_finding_in_words(const struct document *document,
						const struct prof_table *findings)
{
	static const struct {
		const char *table;
		enum column_id column;
		const char *words;
	} subjects[] = { { "timing", COL_MEETS_TIMING, "the clock" },
			 { "loops", COL_SHARE_PCT, "where the cycles go" },
			 { "loops", COL_PIPELINED, "each loop's II and pipelining" },
			 { "area", COL_USED_PCT, "how full the device is" } };
	struct text list = { .pool = document->pool };

	array_each(subject, subjects)
		if (has_values(document, subject->table, subject->column))
			append_listed(&list, "; ", subject->words);
	if (!list.size)
		return NULL;
	return pool_printf(
		document->pool, "%s Looked at: %s.",
		findings->rows.count
			? "None that could save 1% of a call by itself; --table=findings has the rest."
			: "None.",
		list.at);
}

const char *no_finding_in_words(const struct document *document)
{
	const struct prof_table *findings = find_table(&document->whole, "findings");
	const bool has_counters = has_values(document, "lines", COL_MAX_OCCUPANCY_PCT);
	const bool has_units = has_values(document, "units", COL_DEVICE_MS);
	struct text words = { .pool = document->pool };

	if (!findings || findings_are_only_picked(document->log))
		return NULL;
	if (!has_units && !has_values(document, "kernels", COL_LAUNCHES))
		return no_compiled_finding_in_words(document, findings);
	text_printf(
		&words, "%s Looked at: the length of launches",
		findings->rows.count
			? "None that could save 1% of the run by itself; --table=findings has the rest."
			: "None.");
	if (has_counters)
		text_printf(&words, "; each line's stalls, occupancy and memory traffic");
	if (has_units)
		text_printf(&words, "; the compute units' time%s",
			    has_values(document, "units", COL_MEMORY_STALL_PCT) ? " and stalls"
										: "");
	if (has_values(document, "transfers", COL_HOST_MS))
		text_printf(&words, "; transfers");
	if (has_values(document, "time", COL_HOST_MS))
		text_printf(&words, "; gaps between kernels");
	text_printf(&words, ".%s",
		    has_counters || has_units
			    ? ""
			    : " Nothing here shows what goes on inside a kernel.");
	if (has_units && !has_values(document, "time", COL_HOST_MS))
		text_printf(&words,
			    " Without a whole trace, it cannot be told what the run waits for.");
	return words.at;
}
