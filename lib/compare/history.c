/* Gathering the series of a history, one profile at a time. */
#include "compare/history.h"

#include "compare/diff.h"
#include "compare/statistics.h"

/* One table of one run, while its rows are added. */
struct adding {
	struct history *history;
	struct pool *scratch;
	const struct table_descriptor *table;
	bool is_measured; /* the run is, rather than being only a compiler's report */
	bool has_times;   /* that the default gate would check */
};

static size_t current_run(const struct history *history)
{
	return history->labels.count - 1;
}

static const char *kept_text(struct pool *pool, const char *text)
{
	return text ? span_copy(pool, span_of(text)) : NULL;
}

static struct series *series_for(struct history *history, struct span key, const char *table,
				 enum column_id metric)
{
	void **slot = map_slot(history->pool, &history->by_key, key);

	if (*slot)
		return *slot;

	struct series *series = pool_make(history->pool, struct series);

	series->table = table;
	series->metric = metric;
	series->values = pool_array(history->pool, struct amount, history->run_count);
	for (size_t run = 0; run < history->run_count; run++)
		series->values[run] = NO_AMOUNT;
	*vec_push(history->pool, &history->series) = series;
	*slot = series;
	return series;
}

/* What tells a row's thing in any run. A line is known by its text, since edits move it. */
static const char *identity_of(struct pool *pool, struct row row, struct map *seen_in_run)
{
	const struct table_descriptor *table = row.table->descriptor;
	struct text identity = { .pool = pool };

	text_printf(&identity, "%s\n", table->name);
	for (size_t i = 0; i < key_count_across_runs(table); i++) {
		enum column_id column = table->columns[i];

		if (has_cell(row, COL_SOURCE) &&
		    (column == COL_FILE || column == COL_LINE || column == COL_LOOP))
			column = COL_SOURCE;
		text_printf(&identity, "%s\n", cell_string(pool, get_cell(row, column)));
	}
	/* Two rows of one run are two things, even under one name. */
	while (!map_mark(pool, seen_in_run, text_span(&identity)))
		text_printf(&identity, "again\n");
	return identity.at;
}

/* Apart from times, which are chosen later. A kernel's area is, if the report has no other. */
static bool is_followed_by_default(const struct adding *adding, struct row row,
				   enum column_id column)
{
	if (adding->is_measured)
		return column == COL_SPAN_MS;
	if (adding->table == &area_table)
		return column == COL_USED &&
		       has_cell(row, COL_KERNEL) == has_cell(table_row(row.table, 0), COL_KERNEL);
	return adding->table == &schedules_table && column_is(column, TRAIT_MEASURED);
}

static bool was_asked_for(const struct adding *adding, enum column_id column)
{
	vec_each(metric, &adding->history->metrics)
		if (metric->table == adding->table && metric->column == column)
			return true;
	return false;
}

/* NAN if it was not measured, or cannot be put per launch. */
static struct amount value_of(const struct history *history, struct counted_row counted,
			      enum column_id column)
{
	const struct amount value = get_amount(counted.row, column);

	if (has_cell(counted.row, COL_AUTORUN) && means_nothing_for_autorun(column))
		return NO_AMOUNT;
	if (column == COL_UNFINISHED)
		return amount_is_known(value) ? value : amount_of_count(0);
	if (history->per != PER_LAUNCH || !is_amount(counted.row.table->descriptor, column))
		return value;
	return isnan(counted.launches) ? NO_AMOUNT
				       : amount_scale(value, 1, divisor_of(counted, column));
}

/* Rates over different times, or exact bytes and a bound, would make a step that is none. */
static const char *basis_of(struct row row, enum column_id column)
{
	if (column_is(column, TRAIT_RATE))
		return get_text(row, COL_TIME_BASE);
	return column == COL_BYTES ? get_text(row, COL_BYTES_BOUND) : NULL;
}

/* A series goes by the name that its thing had last. */
static void name_series(const struct adding *adding, struct series *series, struct row row)
{
	struct pool *pool = adding->history->pool;
	const char *item =
		key_count_across_runs(adding->table) ? row_name(adding->scratch, row) : NULL;

	if (!series->kernel)
		series->kernel = kept_text(pool, get_text(row, COL_KERNEL));
	if (item && !same_text(series->item, item))
		series->item = kept_text(pool, item);
}

/* Gives the series, or NULL if the row has no such value. */
static struct series *add_value(const struct adding *adding, struct counted_row counted,
				const char *identity, enum column_id column)
{
	struct history *history = adding->history;
	const struct amount value = value_of(history, counted, column);
	const char *basis = basis_of(counted.row, column);

	if (!amount_is_known(value))
		return NULL;

	const char *key = pool_printf(adding->scratch, "%s%s", identity, columns[column].name);
	struct series *series = series_for(history, span_of(key), adding->table->name, column);

	name_series(adding, series, counted.row);
	if (!series->basis)
		series->basis = kept_text(history->pool, basis);
	if (!basis || same_text(basis, series->basis))
		*vec_push(history->pool, &series->repeats) = value;
	return series;
}

static void add_row(const struct adding *adding, struct counted_row counted, const char *identity)
{
	struct series *of_column[COLUMN_COUNT] = { NULL };

	for (const enum column_id *id = adding->table->columns; *id; id++) {
		const bool is_time =
			adding->has_times && (*id == COL_DEVICE_MS || *id == COL_HOST_MS);
		const bool is_wanted = is_followed_by_default(adding, counted.row, *id) ||
				       was_asked_for(adding, *id);

		if (is_time || is_wanted || *id == COL_UNFINISHED)
			of_column[*id] = add_value(adding, counted, identity, *id);
		if (of_column[*id]) {
			of_column[*id]->is_time |= is_time;
			of_column[*id]->is_wanted |= is_wanted;
		}
	}
	if (of_column[COL_HOST_MS] && of_column[COL_DEVICE_MS])
		of_column[COL_HOST_MS]->device_time = of_column[COL_DEVICE_MS];
}

static void add_tables(struct history *history, struct run_analysis *run)
{
	SCRATCH_POOL(scratch, history->pool);
	const struct prof_table *kernels = run_table(run, &kernels_table);
	const bool has_kernels = kernels && kernels->rows.count;
	struct map seen = { 0 };

	vec_each(table, &all_tables) {
		const enum gate gate = (*table)->diff.gate;
		const struct adding adding = {
			.history = history,
			.scratch = scratch,
			.table = *table,
			.is_measured = run->run != NULL,
			.has_times = gate == GATE_TIME ||
				     (gate == GATE_TIME_WITHOUT_KERNELS && !has_kernels),
		};
		counted_row_vec rows = { 0 };

		if (is_compared(*table))
			get_compared_rows(scratch, run, *table, history->per, &rows);
		vec_each(counted, &rows)
			add_row(&adding, *counted, identity_of(scratch, counted->row, &seen));
	}
}

static void add_clock(struct history *history, const struct identity *identity)
{
	if (identity->clocks_differ || isnan(identity->clock_mhz))
		return;

	struct series *series = series_for(history, span_of("clock"), "build", COL_CLOCK_MHZ);

	series->is_wanted = true;
	*vec_push(history->pool, &series->repeats) = amount_of_real(identity->clock_mhz);
}

/* The runs of one profile are repeats, as on one side of a diff. */
static void take_medians(struct history *history)
{
	vec_each(entry, &history->series) {
		struct series *series = *entry;

		series->values[current_run(history)] =
			median_amount(series->repeats.items, series->repeats.count);
		series->repeats.count = 0;
	}
}

static void note_warning(struct history *history, const struct prof_diagnostic *warning)
{
	const size_t run = current_run(history);

	vec_each(known, &history->warnings)
		if (same_text(known->first->code, warning->code)) {
			known->run_count += known->last_run != run;
			known->last_run = run;
			return;
		}

	struct prof_diagnostic *first = log_copy(history->log, warning);

	first->cause = pool_printf(history->log->pool, "%s, in %s", first->cause,
				   history->labels.items[run]);
	*vec_push(history->pool, &history->warnings) = (struct recurring_warning){ first, run, 1 };
}

static void note_selection(struct history *history, const struct profile *profile)
{
	const char *selection = profile_selection(history->pool, profile);

	if (history->selection && !same_text(selection, history->selection))
		log_note(history->log, PROBLEM_SIDES_DIFFER, NOWHERE,
			 "the selection of launches changes at %s, to %s",
			 *vec_last(&history->labels), *selection ? selection : "all of them");
	history->selection = selection;
}

/* What no gate would pass on is not charted either. */
static bool check_trustworthy(struct history *history, const struct analysis *analysis)
{
	SCRATCH_POOL(scratch, history->pool);
	struct log refusal = { .pool = scratch };

	if (check_gateable(&refusal, analysis->profile) &&
	    check_can_be_put_per(&refusal, analysis, history->per))
		return true;

	const struct prof_diagnostic *reason = refusal.entries.items[0];

	log_warning(history->log, PROBLEM_GAP_IN_HISTORY, at_line(reason->file, reason->line),
		    "%s; so %s is left as a gap", reason->cause, *vec_last(&history->labels));
	return false;
}

void history_add_run(struct history *history, const struct analysis *analysis, const char *label)
{
	const struct profile *profile = analysis->profile;

	*vec_push(history->pool, &history->labels) = kept_text(history->pool, label);
	if (!check_trustworthy(history, analysis))
		return;
	vec_each(entry, &profile->log.entries)
		if ((*entry)->severity == PROF_WARNING)
			note_warning(history, *entry);
	note_selection(history, profile);
	vec_each(run, &analysis->repeats)
		add_tables(history, *run);
	add_clock(history, &profile->identity);
	take_medians(history);
}

static size_t count_values(const struct history *history, const struct series *series)
{
	size_t count = 0;

	for (size_t run = 0; run < history->run_count; run++)
		if (amount_is_known(series->values[run]))
			count++;
	return count;
}

static void leave_gap(struct history *history, size_t run)
{
	vec_each(series, &history->series)
		if ((*series)->metric != COL_UNFINISHED)
			(*series)->values[run] = NO_AMOUNT;
}

/* A run that hung would pass for a fast one. Some kernels never end, so the fewest are allowed. */
static void leave_gaps_for_hangs(struct history *history, const struct series *unfinished)
{
	double fewest = INFINITY;

	for (size_t run = 0; run < history->run_count; run++)
		fewest = fmin(fewest, amount_real(unfinished->values[run]));
	/* What only one run of several has is not known never to end. */
	if (count_values(history, unfinished) == 1 && history->run_count > 1)
		fewest = 0;
	for (size_t run = 0; run < history->run_count; run++)
		if (amount_real(unfinished->values[run]) > fewest) {
			leave_gap(history, run);
			log_warning(history->log, PROBLEM_GAP_IN_HISTORY, NOWHERE,
				    "%s never finished; so %s is left as a gap",
				    or_empty(unfinished->kernel ? unfinished->kernel
								: unfinished->item),
				    history->labels.items[run]);
		}
}

/* Host time is wanted beside device time only if half of its runs lack that, or the latest does. */
static bool stands_for_time(const struct history *history, const struct series *series)
{
	const size_t latest = history->run_count - 1;

	if (!series->is_time || !series->device_time)
		return series->is_time;
	if (!amount_is_known(series->device_time->values[latest]) &&
	    amount_is_known(series->values[latest]))
		return true;
	return 2 * count_values(history, series->device_time) <= count_values(history, series);
}

void history_settle(struct history *history)
{
	vec_each(series, &history->series)
		if ((*series)->metric == COL_UNFINISHED)
			leave_gaps_for_hangs(history, *series);
	vec_each(series, &history->series)
		(*series)->is_wanted |= stands_for_time(history, *series);
	vec_each(warning, &history->warnings)
		if (warning->run_count > 1)
			warning->first->cause =
				pool_printf(history->log->pool, "%s and %zu more",
					    warning->first->cause, warning->run_count - 1);
}
