#include "budget.h"
#include "diff/diff.h"
#include "formats/formats.h"
#include "layout/listing.h"

/* The tables that a format shows unless the user says otherwise. */
static bool is_default_table(enum format format, enum table_id id)
{
	switch (format) {
	case FORMAT_JSON:
		return table_shapes[id].needs == DETAIL_SUMS;
	case FORMAT_HTML:
		return id != TABLE_COUNTERS && table_shapes[id].needs != DETAIL_COUNTERS;
	case FORMAT_TRACE:
		return id == TABLE_TIMELINE || id == TABLE_SAMPLES;
	case FORMAT_CSV:
		return id == TABLE_KERNELS || id == TABLE_LINES;
	default:
		return id == TABLE_FINDINGS || id == TABLE_KERNELS || id == TABLE_LINES ||
		       (id >= TABLE_TRANSFERS && id <= TABLE_DATASETS);
	}
}

static enum detail detail_needed(const struct arguments *arguments)
{
	enum detail detail = DETAIL_SUMS;

	for (enum table_id id = 0; id < TABLE_COUNT && !arguments->tables.count; id++)
		if (is_default_table(arguments->format, id))
			detail = MAX(detail, table_shapes[id].needs);
	vec_each(id, &arguments->tables)
		detail = MAX(detail, table_shapes[*id].needs);
	vec_each(budget, &arguments->budgets)
		detail = MAX(detail, table_shapes[budget->measure.table].needs);
	return detail;
}

static size_t row_count(struct prof_profile *profile, enum table_id id)
{
	const struct prof_table *table =
		profile->total ? run_table(profile, profile->total, id) : NULL;

	return table ? table->rows.count : 0;
}

static bool is_shown_by_default(struct prof_profile *profile, enum format format, enum table_id id)
{
	/* A .pdat alone has nothing else to show. */
	if (id == TABLE_DATASETS || id == TABLE_COUNTERS) {
		const bool raw =
			row_count(profile, TABLE_DATASETS) && !row_count(profile, TABLE_FUNCTIONS);

		return format != FORMAT_TRACE &&
		       (raw || (is_default_table(format, id) && format != FORMAT_TEXT &&
				format != FORMAT_MARKDOWN));
	}
	/* Where there are no kernels, CSV gives what there is instead. */
	if (format == FORMAT_CSV && !row_count(profile, TABLE_KERNELS) && profile->total)
		return is_default_table(FORMAT_TEXT, id) && id != TABLE_FINDINGS &&
		       row_count(profile, id);
	/* A saved report need not have every table, but there is no trace without a timeline. */
	if (profile->total && profile->total->saved && !profile->total->tables[id] &&
	    format != FORMAT_TRACE)
		return false;
	return is_default_table(format, id);
}

/* Someone who names columns and no table does not want to read the tables without them. */
static bool has_something_to_show(const struct arguments *arguments, enum table_id id)
{
	vec_each(column, &arguments->columns)
		if (shape_has(&table_shapes[id], *column))
			return true;
	return !arguments->columns.count ||
	       (arguments->format != FORMAT_TEXT && arguments->format != FORMAT_MARKDOWN);
}

static bool choose_tables(struct cli *cli, struct prof_profile *profile, struct document *document)
{
	struct arguments *arguments = &cli->arguments;

	for (enum table_id id = 0; id < TABLE_COUNT && document->is_overview; id++)
		if (is_shown_by_default(profile, arguments->format, id) &&
		    has_something_to_show(arguments, id))
			*vec_push(cli->pool, &arguments->tables) = id;
	if (!arguments->tables.count)
		*vec_push(cli->pool, &arguments->tables) = TABLE_KERNELS;
	vec_each(id, &arguments->tables) {
		if (!(document->whole[*id] = profile_table(profile, *id)))
			return adopt_errors(cli, profile);
		*vec_push(cli->pool, &document->tables) = arrange(cli, document->whole[*id]);
	}
	return check_arrangement(cli, &document->tables);
}

static void add_runs(struct cli *cli, struct prof_profile *profile, struct document *document)
{
	vec_each(run, &profile->runs) {
		table_vec *tables = vec_push(cli->pool, &document->runs);

		vec_each(id, &cli->arguments.tables)
			if (is_compared(*id) && run_table(profile, *run, *id))
				*vec_push(cli->pool, tables) =
					arrange(cli, run_table(profile, *run, *id));
	}
}

static bool compose(struct cli *cli, struct prof_profile *profile, struct document *document)
{
	const struct arguments *arguments = &cli->arguments;

	*document = (struct document){
		.pool = cli->pool,
		.build = build_facts_of(cli->pool, profile),
		.selection = profile_selection(cli->pool, profile),
		.kernel_selection = profile_kernel_selection(cli->pool, profile),
		.log = &profile->log,
		.run_count = profile->runs.count,
		.is_overview = !arguments->tables.count,
		.arranged = arguments->sort.count || arguments->top,
		.has_own_columns = arguments->columns.count > 0,
		.narrowed = arguments->top || arguments->columns.count || profile->narrowed_input,
	};
	if (!choose_tables(cli, profile, document))
		return false;
	if (arguments->format == FORMAT_JSON && profile->runs.count > 1)
		add_runs(cli, profile, document);
	if (arguments->format == FORMAT_HTML && document->is_overview)
		document->listing = listing_of(cli->pool, profile);
	if (arguments->format == FORMAT_TRACE && !chosen_table(document, TABLE_TIMELINE))
		return usage_error(
			cli,
			"a trace needs single launches or ranges, and these files hold only sums");
	return true;
}

enum status run_report(struct cli *cli)
{
	static void (*const writers[FORMAT_COUNT])(struct output * output,
						   const struct document *document) = {
		[FORMAT_TEXT] = write_text, [FORMAT_CSV] = write_csv,
		[FORMAT_JSON] = write_json, [FORMAT_MARKDOWN] = write_markdown,
		[FORMAT_HTML] = write_html, [FORMAT_TRACE] = write_trace,
	};
	const struct arguments *arguments = &cli->arguments;
	struct document document;
	string_vec breaches = { 0 };

	if (arguments->format == FORMAT_TRACE &&
	    (arguments->tables.count || arguments->sort.count || arguments->top ||
	     arguments->columns.count)) {
		usage_error(cli, "--table, --columns, --sort and --top do not apply to a trace");
		return STATUS_UNUSABLE;
	}

	struct prof_profile *profile =
		load_files(cli, &arguments->operands, detail_needed(arguments));

	if (!profile || !compose(cli, profile, &document) ||
	    !check_budgets(cli, profile, &breaches) ||
	    !print_warnings(cli, &profile->log,
			    arguments->format == FORMAT_CSV || arguments->format == FORMAT_TRACE))
		return STATUS_UNUSABLE;

	struct output *output = output_open(cli, arguments->output);

	if (!output)
		return STATUS_UNUSABLE;
	writers[arguments->format](output, &document);
	if (!output_close(cli, output))
		return STATUS_UNUSABLE;
	vec_each(breach, &breaches)
		fprintf(stderr, "prof-report: %s\n", *breach);
	return breaches.count ? STATUS_CHECK_FAILED : STATUS_DONE;
}
