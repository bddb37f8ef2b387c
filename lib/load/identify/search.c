/*
 * Looking below a named folder for its only run, or its only compiler's report. A project has many
 * thousands of files, so only those whose names are promising are opened.
 */
#include "io/search.h"
#include "base/bounds.h"
#include "io/folder.h"
#include "load/identify/identify.h"

enum {
	BUILD_DEPTH = 5 /* from build to build/_x/XO/KERNEL/KERNEL/solution */
};

struct search {
	struct pool *pool;
	string_vec runs, reports; /* the folders that have one */
	string_vec without_run;   /* all that have no run */
	struct map visited;       /* by real path, since links may lead to a folder twice */
	size_t entry_count;
};

/* Whether the file's name is promising, and its content passes the test. */
static bool is_file_that(struct pool *pool, const char *path,
			 bool (*test)(const struct profile_file *file))
{
	SCRATCH_POOL(scratch, pool);
	struct profile scout;

	profile_init(&scout, scratch, NULL);

	struct profile_file *file = listing_add_file(
		&scout, listing_add_folder(&scout, folder_of(scratch, path), FOLDER_NAMED), path);

	probe_file(&scout, file);
	return test(file);
}

static bool has_run(struct pool *pool, const struct folder_entries *entries)
{
	vec_each(path, &entries->files) {
		const struct span name = plain_name_of(*path);
		const struct format *by_ending = format_of_name(name);
		const bool is_promising = format_with_own_name(name) ||
					  (by_ending && by_ending->role == FORMAT_MEASUREMENT);

		if (is_promising && is_file_that(pool, *path, is_trace_of_a_run))
			return true;
	}
	return false;
}

static bool has_loose_report(struct pool *pool, const struct folder_entries *entries)
{
	vec_each(path, &entries->files)
		vec_each(format, &all_formats)
			if ((*format)->is_report_part &&
			    (*format)->is_report_part(plain_name_of(*path)) &&
			    is_file_that(pool, *path, is_report_part))
				return true;
	return false;
}

/* Vitis copies a solution's report into hls_files, in each of several stages. */
static bool is_skipped(const char *path)
{
	return is_hidden_or_backup(path) || same_text(basename(path), "hls_files");
}

/* Nothing below a run or a report is looked at. */
static void visit(struct search *search, const char *path, size_t depth)
{
	SCRATCH_POOL(scratch, search->pool);
	const char *real_path = folder_real_path(scratch, path);

	if (!real_path || !map_mark(search->pool, &search->visited, span_of(real_path)))
		return;

	const struct folder_entries entries = folder_entries(scratch, path);
	const char *kept = span_copy(search->pool, span_of(path));

	search->entry_count += entries.files.count + entries.folders.count;
	if (depth && has_run(scratch, &entries)) {
		*vec_push(search->pool, &search->runs) = kept;
		return;
	}
	if (depth)
		*vec_push(search->pool, &search->without_run) = kept;
	if (depth && (is_report_folder(scratch, path) || has_loose_report(scratch, &entries))) {
		*vec_push(search->pool, &search->reports) = kept;
		return;
	}
	vec_each(subfolder, &entries.folders)
		if (depth < MAX_SEARCH_DEPTH && !is_skipped(*subfolder) &&
		    search->entry_count <= MAX_SEARCH_ENTRIES)
			visit(search, *subfolder, depth + 1);
}

static bool visit_all(struct search *search, struct log *log, const char *folder)
{
	visit(search, folder, 0);
	if (search->entry_count <= MAX_SEARCH_ENTRIES)
		return true;
	log_error(log, PROBLEM_TOO_LARGE, at_file(folder),
		  "has no run in it, and more than %d entries below it to search",
		  MAX_SEARCH_ENTRIES);
	log_set_remedy(log, "Name the folder that has the run or the report.");
	return false;
}

const char *without_digits(struct pool *pool, const char *path)
{
	struct text rest = { .pool = pool };

	for (; *path; path++)
		if (!is_digit(*path))
			text_append(&rest, (struct span){ path, 1 });
	return text_string(&rest);
}

static bool leads_to(const char *folder, const char *path)
{
	struct span rest = span_of(path);

	return span_skip(&rest, folder) && (!rest.size || span_starts(rest, "/"));
}

/* Beside a run in runs/1 or runs/1/out, a runs/2 without one is a repeat that crashed. */
static void warn_of_lost_repeats(struct log *log, const struct search *search)
{
	struct pool *pool = search->pool;
	const char *run = search->runs.items[0];
	const char *pattern = without_digits(pool, run);

	vec_each(other, &search->without_run)
		if (!leads_to(*other, run) && leads_to(without_digits(pool, *other), pattern))
			log_warning(log, PROBLEM_NO_RUN_IN_FOLDER, at_file(*other),
				    "has no run, though it is named like %s", run);
}

/* The plan chooses among those, and knows a copy when it sees one. */
static bool are_all_listed(const struct folder *folder, const string_vec *reports)
{
	vec_each(report, reports) {
		bool is_listed = false;

		vec_each(file, &folder->files)
			is_listed |= leads_to(*report, (*file)->input->name);
		if (!is_listed)
			return false;
	}
	return true;
}

/* ---- Reports that are of one design ---- */

/* By its real path. NULL if the report is a design of its own. */
static const char *build_of(struct pool *pool, const char *report)
{
	return build_folder_of_report(pool, or_empty(folder_real_path(pool, report)));
}

/* A folder that stands for each design. */
static string_vec designs_of(struct pool *pool, const string_vec *reports)
{
	struct map builds = { 0 };
	string_vec designs = { 0 };

	vec_each(report, reports) {
		const char *build = build_of(pool, *report);
		const char *as_spelt = build_folder_of_report(pool, *report);

		if (!build || map_mark(pool, &builds, span_of(build)))
			*vec_push(pool, &designs) = build && as_spelt ? as_spelt : *report;
	}
	return designs;
}

/* Adds the checksums of the report's parts, and says whether any was new. */
static bool add_checksums(struct pool *pool, const char *report, struct map *checksums)
{
	SCRATCH_POOL(scratch, pool);
	struct profile scout;
	bool is_any_new = false;

	profile_init(&scout, scratch, NULL);
	listing_add_report_at(&scout, listing_add_folder(&scout, report, FOLDER_NAMED), report);
	vec_each(file, &scout.files) {
		const uint64_t checksum =
			input_peek((*file)->input) ? input_checksum((*file)->input) : 0;

		is_any_new |= map_mark(pool, checksums, KEY_OF(checksum)) || !checksum;
	}
	return is_any_new;
}

/* People keep copies of a report, as with their notes. Those are no other design. */
static void drop_loose_copies(struct pool *pool, string_vec *reports)
{
	string_vec in_place = { 0 }, loose = { 0 };
	struct map checksums = { 0 };

	vec_each(report, reports) {
		const bool is_in_place = is_report_folder(pool, *report) || build_of(pool, *report);
		string_vec *list = is_in_place ? &in_place : &loose;

		*vec_push(pool, list) = *report;
	}
	if (!loose.count || designs_of(pool, &in_place).count != 1)
		return;
	vec_each(report, &in_place)
		add_checksums(pool, *report, &checksums);
	vec_each(report, &loose)
		if (add_checksums(pool, *report, &checksums))
			return;
	*reports = in_place;
}

/* ---- The searches ---- */

static void refuse_several(struct log *log, const struct folder *folder, const string_vec *found,
			   bool are_runs)
{
	log_error(log, are_runs ? PROBLEM_AMBIGUOUS_RUN : PROBLEM_SEVERAL_REPORTS,
		  at_file(folder->name), "has %zu %s below it: %s", found->count,
		  are_runs ? "runs" : "compiler's reports", join_names(log->pool, found));
	log_set_remedy(log,
		       "Name the one that you mean, as in: prof-report %s. To rank them all: "
		       "prof-report compare %s",
		       shell_word(log->pool, found->items[0]), shell_word(log->pool, folder->name));
}

string_vec search_below(struct profile *profile, const struct folder *folder, unsigned sought)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct search search = { .pool = scratch };
	struct log *log = &profile->log;
	string_vec paths = { 0 };

	if (!visit_all(&search, log, folder->name))
		return paths;
	if (!(sought & SEEK_RUN))
		search.runs.count = 0;
	if (!(sought & SEEK_REPORT))
		search.reports.count = 0;

	const bool are_runs =
		search.runs.count && !(search.reports.count && profile->options.wants_compiled);

	if (!are_runs)
		drop_loose_copies(scratch, &search.reports);
	if (!are_runs && are_all_listed(folder, &search.reports))
		return paths;

	const string_vec *found = are_runs ? &search.runs : &search.reports;
	const string_vec choices = are_runs ? search.runs : designs_of(scratch, found);

	if (choices.count > 1)
		refuse_several(log, folder, &choices, are_runs);
	if (choices.count != 1)
		return paths;
	if (are_runs)
		warn_of_lost_repeats(log, &search);
	log_note(log, PROBLEM_FOUND_BELOW, at_file(folder->name),
		 "stands for %s, the only %s below it", join_names(scratch, found),
		 are_runs ? "run" : plural(found->count, "compiler's report", "build's reports"));
	vec_each(path, found)
		*vec_push(profile->pool, &paths) = span_copy(profile->pool, span_of(*path));
	return paths;
}

/* As v++ calls its temporary folder, and as makefiles do. */
static bool has_name_of_build(const char *path)
{
	const struct span name = span_of(basename(path));

	return (span_starts(name, "_x") || span_find(name, "build")) && !is_skipped(path);
}

string_vec search_for_builds(struct pool *pool, const struct folder *folder)
{
	struct search search = { .pool = pool };
	const struct folder_entries entries = folder_entries(pool, folder->name);
	string_vec reports = { 0 };

	vec_each(subfolder, &entries.folders)
		if (has_name_of_build(*subfolder))
			visit(&search, *subfolder, MAX_SEARCH_DEPTH - BUILD_DEPTH);
	vec_each(report, &search.reports)
		if (search.entry_count <= MAX_SEARCH_ENTRIES && build_of(pool, *report))
			*vec_push(pool, &reports) = *report;
	return reports;
}

bool search_for_all(struct pool *pool, struct log *log, const char *folder, struct all_below *all)
{
	struct search search = { .pool = pool };

	if (!visit_all(&search, log, folder))
		return false;
	drop_loose_copies(pool, &search.reports);
	*all = (struct all_below){ search.runs, designs_of(pool, &search.reports),
				   search.without_run };
	return true;
}
