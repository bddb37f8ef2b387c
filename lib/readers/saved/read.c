/* Reading a saved report back, as runs that have finished tables and nothing else. */
#include <inttypes.h>

#include "base/bounds.h"
#include "base/json_read.h"
#include "readers/format.h"
#include "readers/saved/filter.h"
#include "readers/saved/saved.h"
#include "readers/saved/upgrade.h"

struct saved_reader {
	struct profile *profile;
	const char *file;
};

static bool reject(const struct saved_reader *reader, const char *what)
{
	return refuse(&reader->profile->log, PROBLEM_MALFORMED, at_file(reader->file),
		      "the saved report is damaged: %s", what);
}

/* False if the value is not of the column's type. */
static bool read_cell(struct row row, enum column_id column, const struct json *value)
{
	/* A channel's depth is a mean, but a loop's is whole. */
	const bool is_nesting = column == COL_DEPTH && row.table->descriptor->is_of_compiler;
	const enum prof_type type = is_nesting ? PROF_TYPE_INTEGER : columns[column].type;
	const struct span text = span_of(json_text(value));
	uint64_t integer;
	double real;

	if (!value)
		return true;
	if (json_type_of(value) != (type == PROF_TYPE_TEXT ? JSON_STRING : JSON_NUMBER))
		return false;
	if (type == PROF_TYPE_TEXT)
		put_text(row, column, span_copy(row.table->pool, text));
	else if (type == PROF_TYPE_INTEGER && span_to_u64(text, &integer))
		put_integer(row, column, integer);
	else if (span_to_real(text, &real) && real >= 0)
		put_real(row, column, real);
	else
		return false;
	return true;
}

static bool read_row(const struct saved_reader *reader, struct prof_table *table,
		     const struct json *cells)
{
	const struct row row = table_add(table);

	for (const enum column_id *column = table->columns; *column; column++) {
		const char *name = columns[*column].name;

		if (json_type_of(cells) != JSON_OBJECT ||
		    !read_cell(row, *column, json_member(cells, name)))
			return reject(reader,
				      pool_printf(table->pool,
						  "%s in row %zu of table %s is of the wrong type",
						  name, table->rows.count,
						  table->descriptor->name));
	}
	return true;
}

static bool read_table(const struct saved_reader *reader, struct run *run,
		       const struct table_descriptor *descriptor, const struct json *rows)
{
	struct pool *pool = reader->profile->pool;
	struct prof_table *table = table_new(pool, descriptor);

	if (json_type_of(rows) != JSON_ARRAY)
		return reject(reader, "a table is not a list of rows");
	for (size_t i = 0; i < json_count(rows); i++)
		if (!read_row(reader, table, json_item(rows, i)))
			return false;
	saved_select_kernels(reader->profile, table);
	*vec_push(pool, &run->saved_tables) = table;
	return true;
}

/* Tables and columns that this release does not know are passed over. */
static bool read_tables(const struct saved_reader *reader, struct run *run,
			const struct json *owner)
{
	const struct json *tables = json_member(owner, "tables");

	if (json_type_of(tables) != JSON_OBJECT)
		return reject(reader, "it has no \"tables\"");
	run->saved = true;
	vec_each(descriptor, reader->profile->catalog) {
		const struct json *rows = json_member(tables, (*descriptor)->name);

		if (rows && !read_table(reader, run, *descriptor, rows))
			return false;
	}
	return true;
}

static bool read_parts(const struct saved_reader *reader, struct run *total,
		       const struct json *runs)
{
	struct pool *pool = reader->profile->pool;

	/* A single run is its own total. */
	if (json_count(runs) < 2)
		return true;
	for (size_t i = 0; i < json_count(runs); i++) {
		struct run *part = run_new(pool);

		*vec_push(pool, &part->files) = total->files.items[0];
		*vec_push(pool, &total->saved_parts) = part;
		if (!read_tables(reader, part, json_item(runs, i)))
			return false;
	}
	return true;
}

static void replay_diagnostic(struct log *log, const struct json *entry)
{
	const bool is_note = same_text(json_member_text(entry, "severity"), "note");
	struct prof_diagnostic diagnostic = {
		.severity = is_note ? PROF_NOTE : PROF_WARNING,
		.code = or_empty(json_member_text(entry, "code")),
		.file = json_member_text(entry, "file"),
		.offset = -1,
		.cause = or_empty(json_member_text(entry, "cause")),
		.remedy = or_empty(json_member_text(entry, "remedy")),
	};
	uint64_t offset;

	span_to_u64(span_of(json_member_text(entry, "line")), &diagnostic.line);
	if (span_to_u64(span_of(json_member_text(entry, "offset")), &offset) && offset <= INT64_MAX)
		diagnostic.offset = (int64_t)offset;
	log_copy(log, &diagnostic);
}

static bool check_version(const struct saved_reader *reader, const struct json *root)
{
	struct log *log = &reader->profile->log;
	uint64_t version = 0;

	if (!same_text(json_member_text(root, "format"), SAVED_FORMAT_NAME))
		return refuse(log, PROBLEM_UNKNOWN_FILE, at_file(reader->file),
			      "is not a saved report; the JSON of a diff cannot be read back");
	if (!span_to_u64(span_of(json_member_text(root, "format_version")), &version) || !version)
		return reject(reader, "it has no \"format_version\"");
	if (version > SAVED_FORMAT_VERSION)
		return refuse(log, PROBLEM_NEWER_FORMAT, at_file(reader->file),
			      "was saved by a newer prof-report, in format version %" PRIu64
			      "; this one reads up to %d",
			      version, SAVED_FORMAT_VERSION);
	return true;
}

/* Several reports may be runs of one side, which has one selection. */
static void take_selection(const struct saved_reader *reader, const char **selection,
			   const char *text)
{
	const char *earlier = *selection;
	const char *own = or_empty(clean_span(reader->profile->pool, span_of(text)));

	*selection = own;
	if (earlier && !same_text(earlier, own))
		log_warning(&reader->profile->log, PROBLEM_SIDES_DIFFER, at_file(reader->file),
			    "was saved with %s, and the report before it with %s",
			    *own ? own : "no selection", *earlier ? earlier : "none");
}

static void read_stamp(struct pool *pool, struct stamp *stamp, const struct json *root)
{
	const char *digest = json_member_text(root, "command_digest");

	stamp->date = json_member_real(root, "date");
	if (digest)
		stamp->command_digest = clean_span(pool, span_of(digest));
}

static void read_provenance(const struct saved_reader *reader, const struct json *root)
{
	struct pool *pool = reader->profile->pool;
	struct provenance *saved = &reader->profile->saved;
	const struct json *names = json_member(root, "recorded_names");
	const char *narrowed = json_member_text(root, "narrowed");
	const char *label = json_member_text(root, "label");

	take_selection(reader, &saved->selection, json_member_text(root, "selection"));
	take_selection(reader, &saved->kernel_selection,
		       json_member_text(root, "kernel_selection"));
	if (!saved->label && *or_empty(label))
		saved->label = clean_span(pool, span_of(label));
	if (narrowed && !same_text(narrowed, "false"))
		saved->narrowed_file = reader->file;
	for (size_t i = 0; i < json_member_count(names); i++) {
		const struct json_pair pair = json_member_at(names, i);
		const struct kernel_alias alias = {
			.shown = span_copy(pool, span_of(pair.name)),
			.recorded = span_copy(pool, span_of(json_text(pair.value))),
		};

		*vec_push(pool, &saved->aliases) = alias;
	}
}

/* Sums cannot be taken apart again, so the only selection possible is the one that made them. */
static bool check_selection(const struct saved_reader *reader)
{
	struct profile *profile = reader->profile;
	const char *wanted = options_describe_selection(profile->pool, &profile->options);
	const char *saved = profile->saved.selection;

	if (!*wanted || same_text(wanted, saved))
		return true;
	return refuse(&profile->log, PROBLEM_CANNOT_FILTER, at_file(reader->file),
		      "holds sums that were saved with %s, so '%s' cannot be applied to it",
		      *saved ? saved : "no such option", wanted);
}

static void read_identity(const struct saved_reader *reader, const struct json *build)
{
	struct profile *profile = reader->profile;
	const double clock_mhz = json_member_real(build, "clock_mhz");

	identity_add(profile, json_member_text(build, "board"), json_member_text(build, "sdk"),
		     clock_mhz);
	identity_add_peak(&profile->identity, json_member_real(build, "peak_mb_s"));
	if (profile->options.fmax_mhz > 0 && printed_value(profile->options.fmax_mhz) != clock_mhz)
		log_warning(&profile->log, PROBLEM_CANNOT_FILTER, at_file(reader->file),
			    "--fmax does not apply to a saved report, which keeps the clock that "
			    "it was saved with");
}

static uint64_t count_cells(const struct catalog *catalog, const struct json *owner)
{
	const struct json *tables = json_member(owner, "tables");
	uint64_t count = 0;

	vec_each(descriptor, catalog) {
		const size_t row_count = json_count(json_member(tables, (*descriptor)->name));

		for (const enum column_id *column = (*descriptor)->columns; *column; column++)
			count += row_count;
	}
	return count;
}

static bool check_count(const struct saved_reader *reader, uint64_t count, unsigned limit,
			const char *what)
{
	return count <= limit ||
	       refuse(&reader->profile->log, PROBLEM_TOO_LARGE, at_file(reader->file),
		      "the saved report has more %s than the limit of %u", what, limit);
}

/* Two bytes of JSON, "{}", can stand for a row or a run that takes hundreds. */
static bool check_size(const struct saved_reader *reader, const struct json *root)
{
	const struct json *runs = json_member(root, "runs");
	uint64_t cell_count = count_cells(reader->profile->catalog, root);

	if (!check_count(reader, json_count(runs), MAX_SAVED_RUNS, "runs"))
		return false;
	for (size_t i = 0; i < json_count(runs); i++)
		cell_count += count_cells(reader->profile->catalog, json_item(runs, i));
	return check_count(reader, cell_count, MAX_SAVED_CELLS, "cells") &&
	       check_count(reader, json_count(json_member(root, "diagnostics")),
			   MAX_SAVED_DIAGNOSTICS, "diagnostics");
}

static bool read_report(struct profile *profile, struct run *run, struct input *input)
{
	SCRATCH_POOL(scratch, profile->pool);
	const struct saved_reader reader = { profile, input->name };
	struct span text;

	if (!input_read_all(input, MAX_TEXT_BYTES, &text))
		return false;

	const struct json *root = json_parse(scratch, &profile->log, input->name, text);
	const struct json *diagnostics = json_member(root, "diagnostics");

	if (!root || !check_version(&reader, root) || !check_size(&reader, root))
		return false;
	read_provenance(&reader, root);
	read_stamp(profile->pool, &run->files.items[0]->stamp, root);
	if (!check_selection(&reader) || !read_tables(&reader, run, root))
		return false;
	read_identity(&reader, json_member(root, "build"));
	for (size_t i = 0; i < json_count(diagnostics); i++)
		replay_diagnostic(&profile->log, json_item(diagnostics, i));
	if (!read_parts(&reader, run, json_member(root, "runs")))
		return false;
	saved_upgrade(profile, run, json_member_text(root, "release"));
	return true;
}

/* It claims the JSON of a diff too, which the reader turns away by name. */
static struct probe_result probe(const struct probe_input *probed)
{
	const bool has_its_name = span_find(probed->json, "\"" SAVED_FORMAT_NAME "\"") ||
				  span_find(probed->json, "\"" SAVED_FORMAT_NAME "-diff\"");

	return mine_if(has_its_name && span_find(probed->json, "\"format\""), BY_SIGNATURE);
}

/* Or a baseline in the folder could stand in for a run that crashed, and pass against itself. */
static const char *why_only_if_named(const struct input *input)
{
	(void)input;
	return "a saved report is read only if it is named";
}

const struct format saved_report_format = {
	.name = "saved report",
	.role = FORMAT_MEASUREMENT,
	.probe = probe,
	.read_run = read_report,
	.why_only_if_named = why_only_if_named,
	.extent = SAVED_RUNS,
};
