/* Area: the compiler's estimates in the report's summary, and what the fitter then used. */
#include "readers/intel/report/report.h"

enum resource {
	ALM,
	ALUT,
	FF,
	RAM,
	DSP,
	MLAB,
	RESOURCE_COUNT
};

enum {
	ALUTS_PER_ALM = 2
};

static const struct {
	const char *name, *fitters_key;
} resources[RESOURCE_COUNT] = {
	[ALM] = { "alm", "alm" }, [ALUT] = { "alut", "alut" }, [FF] = { "ff", "reg" },
	[RAM] = { "ram", "ram" }, [DSP] = { "dsp", "dsp" },    [MLAB] = { "mlab", "mlab" },
};

/* NAN: unknown. */
struct amounts {
	double of[RESOURCE_COUNT];
};

/* ---- The summary ---- */

struct summary_table summary_table_named(const struct report *report, const char *name)
{
	struct summary_table table = { json_member(report_root(report, DOCUMENT_SUMMARY), name) };
	const struct json *children = json_member(table.header, "children");

	for (size_t i = 0; i < json_count(children); i++)
		*vec_push(report->scratch, &table.rows) = json_item(children, i);
	vec_each(line, &report->documents[DOCUMENT_SUMMARY].objects) {
		if (same_text(json_member_text(*line, "summary_type"), name))
			table.header = *line;
		if (same_text(json_member_text(*line, "parent"), name))
			*vec_push(report->scratch, &table.rows) = *line;
	}
	return table;
}

/* Where a table's rows have each resource. */
struct places {
	size_t of_resource[RESOURCE_COUNT];
	size_t of_shared_dsps;
	double dsps_per_block;
};

/* The first heading is that of the names, and has no place in a row's data. */
static struct places places_of(const struct json *header)
{
	const struct json *headings = json_member(header, "columns");
	struct places places = { .of_shared_dsps = SIZE_MAX,
				 .dsps_per_block = json_member_real(header, "dsp_packing_factor") };

	array_each(column, places.of_resource)
		*column = SIZE_MAX;
	for (size_t i = 1; i < json_count(headings); i++) {
		const struct span heading = span_trim(span_of(json_text(json_item(headings, i))));

		if (span_is(heading, "Frac. DSPs"))
			places.of_shared_dsps = i - 1;
		for (enum resource resource = 0; resource < RESOURCE_COUNT; resource++)
			if (places.of_resource[resource] == SIZE_MAX &&
			    same_text(intel_resource_named(heading), resources[resource].name))
				places.of_resource[resource] = i - 1;
	}
	return places;
}

static struct amounts amounts_in_row(const struct places *places, const struct json *row)
{
	/* Several small multipliers share one DSP block. */
	const double shared_dsps =
		intel_amount(data_of(row, places->of_shared_dsps)) / places->dsps_per_block;
	struct amounts amounts;

	for (enum resource resource = 0; resource < RESOURCE_COUNT; resource++)
		amounts.of[resource] = intel_amount(data_of(row, places->of_resource[resource]));
	if (isfinite(shared_dsps))
		amounts.of[DSP] += shared_dsps;
	return amounts;
}

/* The rows that are no kernels have classes. */
static const struct json *overall_row(const struct summary_table *table, const char *name)
{
	vec_each(row, &table->rows)
		if (json_member(*row, "classes") && same_text(json_member_text(*row, "name"), name))
			return *row;
	return NULL;
}

struct area_reader {
	const struct report *report;
	struct amounts available;
};

static void add_area(const struct area_reader *reader, const char *kernel, enum basis basis,
		     struct amounts used)
{
	for (enum resource resource = 0; resource < RESOURCE_COUNT; resource++) {
		struct area area = { kernel, resources[resource].name, basis, used.of[resource],
				     reader->available.of[resource] };

		/* What was fitted did fit, so the summary has left out the board's own share. */
		if (basis == BASIS_FITTED && area.used > area.available)
			area.available = NAN;
		compiled_add_area(reader->report->pool, reader->report->compiled, area);
	}
}

/* Replicated, a kernel is "NAME (x4)". It must still be compared with what it was before. */
static struct span without_replicas(struct span name)
{
	const char *count = span_find_last(name, " (x");
	const bool is_replicated = count && span_ends(name, ")") && is_digit(count[strlen(" (x")]);

	return is_replicated ? span_between(name.at, count) : name;
}

static bool read_estimates(struct area_reader *reader)
{
	const struct report *report = reader->report;
	const struct summary_table table = summary_table_named(report, "estimatedResources");
	const struct places places = places_of(table.header);
	const struct amounts total = amounts_in_row(&places, overall_row(&table, "Total"));

	reader->available = amounts_in_row(&places, overall_row(&table, "Available"));
	if (isnan(reader->available.of[ALM]))
		reader->available.of[ALM] = reader->available.of[ALUT] / ALUTS_PER_ALM;
	if (report->documents[DOCUMENT_SUMMARY].file && isnan(total.of[FF]))
		return report_lacks(report, DOCUMENT_SUMMARY,
				    "the total of the estimated resources");
	add_area(reader, NULL, BASIS_ESTIMATED, total);
	vec_each(row, &table.rows) {
		const char *label = json_member_text(*row, "name");

		if (label && !json_member(*row, "classes"))
			add_area(reader, kernel_of_label(report, without_replicas(span_of(label))),
				 BASIS_ESTIMATED, amounts_in_row(&places, *row));
	}
	return true;
}

/* ---- The fit. Before there has been one, each figure is "TBD" or missing. ---- */

struct span fit_without_stray_keys(struct pool *pool, struct span text)
{
	static const char start[] = "\"data\":[";
	struct text mended = { .pool = pool };

	for (const char *found; (found = span_find(text, start));) {
		const char *items = found + strlen(start);

		text_append(&mended, span_between(text.at, items));
		text = span_between(items, span_end(text));

		struct span list = span_cut(&text, ']');

		while (list.size) {
			const struct span item = span_cut(&list, ',');
			const char *key_end = span_find_last(item, "\":");

			text_append(&mended,
				    key_end ? span_between(key_end + strlen("\":"), span_end(item))
					    : item);
			text_append(&mended, span_of(list.size ? "," : ""));
		}
		text_append(&mended, span_of("]"));
	}
	text_append(&mended, text);
	return text_span(&mended);
}

/* Release 19 has tables like the summary's. Its "Full design" is the kernels, without the board. */
static void read_fit_table(const struct area_reader *reader, const struct json *table)
{
	const struct places places = places_of(table);
	const struct json *rows = json_member(table, "children");

	for (size_t i = 0; i < json_count(rows); i++) {
		const char *name = json_member_text(json_item(rows, i), "name");

		if (name && !span_starts(span_of(name), "Full design"))
			add_area(reader, kernel_of_symbol(reader->report, name), BASIS_FITTED,
				 amounts_in_row(&places, json_item(rows, i)));
	}
}

static void read_fit_nodes(const struct area_reader *reader, const struct json *nodes)
{
	for (size_t i = 0; i < json_count(nodes); i++) {
		const struct json *node = json_item(nodes, i);
		const char *name = or_empty(json_member_text(node, "name"));
		struct amounts used;

		for (enum resource resource = 0; resource < RESOURCE_COUNT; resource++)
			used.of[resource] = intel_amount(
				span_of(json_member_text(node, resources[resource].fitters_key)));
		if (same_text(json_member_text(node, "type"), "kernel"))
			add_area(reader, kernel_of_symbol(reader->report, name), BASIS_FITTED,
				 used);
		else if (strstr(name, "Total Used") || strstr(name, "Device Image"))
			add_area(reader, NULL, BASIS_FITTED, used);
	}
}

static void read_clock(struct build *build, const struct json *clocks)
{
	const struct json *node = json_item(json_member(clocks, "nodes"), 0);
	const double mhz =
		json_member_real(node, json_member(node, "clock") ? "clock" : "kernel clock");

	if (mhz > 0)
		build->clock_mhz = mhz;
	/* Release 19 calls it an fmax, so the fitter's own text is the surer source. */
	if (isnan(build->clock_mhz))
		build->clock_mhz = positive_or_nan(
			intel_amount(data_of(json_item(json_member(clocks, "children"), 0), 0)));
}

bool report_read_area(const struct report *report)
{
	const struct json *fit = report_root(report, DOCUMENT_FIT);
	const struct json *usage = json_member(fit, "quartusFitResourceUsageSummary");
	struct area_reader reader = { report };

	if (!read_estimates(&reader))
		return false;
	read_clock(report->compiled->build, json_member(fit, "quartusFitClockSummary"));
	read_fit_table(&reader, usage);
	read_fit_nodes(&reader, json_member(usage, "nodes"));
	return true;
}
