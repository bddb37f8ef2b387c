#include "saved/saved.h"

#include <inttypes.h>

#include "base/bounds.h"
#include "base/json.h"
#include "table/table.h"

struct saved_reader {
	struct prof_profile *profile;
	struct input *input;
};

static bool reject(const struct saved_reader *reader, const char *what)
{
	return refuse(&reader->profile->log, PROBLEM_MALFORMED, at_file(reader->input->name),
		      "the saved report is damaged: %s", what);
}

static bool read_cell(struct pool *pool, struct row row, enum column_id column, json_object *value)
{
	const struct span text = span_of(json_text(value));
	uint64_t integer;
	double real;

	if (!value)
		return true;
	if (json_object_is_type(value, json_type_string) != (columns[column].type == TYPE_TEXT))
		return false;
	if (columns[column].type == TYPE_TEXT)
		put_text(row, column, span_copy(pool, text));
	else if (columns[column].type == TYPE_INTEGER && span_to_u64(text, &integer))
		put_integer(row, column, integer);
	else if (span_to_real(text, &real) && real >= 0)
		put_real(row, column, real);
	else
		return false;
	return true;
}

static bool is_selected(const struct options *options, struct row row)
{
	static const enum column_id naming_kernels[] = { COL_KERNEL, COL_WRITER, COL_READER };
	bool names_one = false;

	array_each(column, naming_kernels) {
		if (has_cell(row, *column) &&
		    options_select_kernel(options, get_text(row, *column)))
			return true;
		names_one |= has_cell(row, *column);
	}
	return !names_one;
}

static struct prof_table *read_table(const struct saved_reader *reader,
				     const struct table_shape *shape, const json_object *rows)
{
	struct pool *pool = reader->profile->pool;
	struct prof_table *table = table_new(pool, shape);

	for (size_t i = 0; i < json_count(rows); i++) {
		const struct row row = table_add(table);

		for (const enum column_id *column = shape->columns; *column; column++)
			if (!json_object_is_type(json_item(rows, i), json_type_object) ||
			    !read_cell(pool, row, *column,
				       json_member(json_item(rows, i), columns[*column].name))) {
				reject(reader,
				       pool_printf(pool,
						   "%s in row %zu of table %s is of the wrong type",
						   columns[*column].name, i + 1, shape->name));
				return NULL;
			}
		table->rows.count -= !is_selected(&reader->profile->options, row);
	}
	return table;
}

/* Tables and columns that this release does not know are passed over. */
static struct run *read_run(const struct saved_reader *reader, const json_object *owner)
{
	struct pool *pool = reader->profile->pool;
	const json_object *tables = json_member(owner, "tables");
	struct run *run = run_new(pool);

	if (!json_object_is_type(tables, json_type_object)) {
		reject(reader, "it has no \"tables\"");
		return NULL;
	}
	run->saved = true;
	*vec_push(pool, &run->inputs) = reader->input;
	for (enum table_id id = 0; id < TABLE_COUNT; id++) {
		const json_object *rows = json_member(tables, table_shapes[id].name);

		if (rows && !json_object_is_type(rows, json_type_array)) {
			reject(reader, "a table is not a list of rows");
			return NULL;
		}
		if (rows && !(run->tables[id] = read_table(reader, &table_shapes[id], rows)))
			return NULL;
	}
	return run;
}

static void replay_diagnostics(struct log *log, const json_object *list)
{
	for (size_t i = 0; i < json_count(list); i++) {
		const json_object *entry = json_item(list, i);
		struct prof_diagnostic diagnostic = {
			.severity = same_text(json_member_text(entry, "severity"), "note")
					    ? PROF_NOTE
					    : PROF_WARNING,
			.code = or_empty(json_member_text(entry, "code")),
			.file = json_member_text(entry, "file"),
			.offset = json_member(entry, "offset")
					  ? json_object_get_int64(json_member(entry, "offset"))
					  : -1,
			.cause = or_empty(json_member_text(entry, "cause")),
			.remedy = or_empty(json_member_text(entry, "remedy")),
		};

		span_to_u64(span_of(json_member_text(entry, "line")), &diagnostic.line);
		log_copy(log, &diagnostic);
	}
}

static bool check_version(const struct saved_reader *reader, const json_object *root)
{
	const struct place place = at_file(reader->input->name);
	uint64_t version = 0;

	if (!same_text(json_member_text(root, "format"), SAVED_FORMAT_NAME))
		return refuse(&reader->profile->log, PROBLEM_UNKNOWN_FILE, place,
			      "is not a saved report; the JSON of a diff cannot be read back");
	if (!span_to_u64(span_of(json_member_text(root, "format_version")), &version) || !version)
		return reject(reader, "it has no \"format_version\"");
	return version <= SAVED_FORMAT_VERSION ||
	       refuse(&reader->profile->log, PROBLEM_NEWER_FORMAT, place,
		      "was saved by a newer prof-report, in format version %" PRIu64
		      "; this one reads up to %d",
		      version, SAVED_FORMAT_VERSION);
}

/* Sums cannot be taken apart again, so the only selection possible is the one that made them. */
static bool check_selection(const struct saved_reader *reader, const json_object *root)
{
	struct prof_profile *profile = reader->profile;
	const char *wanted = options_describe_selection(profile->pool, &profile->options);

	profile->saved_selection =
		clean_span(profile->pool, span_of(json_member_text(root, "selection")));
	profile->saved_kernel_selection =
		clean_span(profile->pool, span_of(json_member_text(root, "kernel_selection")));
	if (json_object_get_boolean(json_member(root, "narrowed")))
		profile->narrowed_input = reader->input->name;
	return !*wanted || same_text(wanted, profile->saved_selection) ||
	       refuse(&profile->log, PROBLEM_CANNOT_FILTER, at_file(reader->input->name),
		      "holds sums that were saved with %s, so '%s' cannot be applied to it",
		      *profile->saved_selection ? profile->saved_selection : "no such option",
		      wanted);
}

static void read_identity(const struct saved_reader *reader, const json_object *build)
{
	struct prof_profile *profile = reader->profile;
	const double clock_mhz = json_member_real(build, "clock_mhz");

	identity_add(profile, json_member_text(build, "board"), json_member_text(build, "sdk"),
		     clock_mhz);
	profile->identity.peak_mb_s = json_member_real(build, "peak_mb_s");
	if (profile->options.fmax_mhz > 0 && printed_value(profile->options.fmax_mhz) != clock_mhz)
		log_warning(&profile->log, PROBLEM_CANNOT_FILTER, at_file(reader->input->name),
			    "--fmax does not apply to a saved report, which keeps the clock that "
			    "it was saved with");
}

bool saved_read(struct prof_profile *profile, struct input *input)
{
	SCRATCH_POOL(scratch, profile->pool);
	const struct saved_reader reader = { profile, input };
	struct span text;

	if (!input_read_all(input, MAX_TEXT_BYTES, &text))
		return false;

	const json_object *root = json_parse(scratch, &profile->log, input->name, text);
	const json_object *runs = json_member(root, "runs");

	if (!root || !check_version(&reader, root) || !check_selection(&reader, root) ||
	    !(profile->total = read_run(&reader, root)))
		return false;
	read_identity(&reader, json_member(root, "build"));
	replay_diagnostics(&profile->log, json_member(root, "diagnostics"));
	if (json_count(runs) < 2)
		*vec_push(profile->pool, &profile->runs) = profile->total;
	for (size_t i = 0; json_count(runs) > 1 && i < json_count(runs); i++) {
		struct run *run = read_run(&reader, json_item(runs, i));

		if (!run)
			return false;
		*vec_push(profile->pool, &profile->runs) = run;
	}
	return true;
}
