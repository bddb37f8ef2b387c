/* The table of input files: what each is, which run it joined, and why it was not read. */
#include "analysis/tables/tables.h"
#include "base/path.h"
#include "readers/format.h"

enum {
	SEVERAL_RUNS = 0 /* in place of a number, as for a build that they share */
};

/* The problems that say that a file's own bytes are at fault. */
static bool means_damage(const struct prof_diagnostic *diagnostic)
{
	static const enum problem kinds_of_damage[] = {
		PROBLEM_CANNOT_READ,        PROBLEM_EMPTY_FILE,      PROBLEM_UTF16,
		PROBLEM_CUT_FILE,           PROBLEM_DAMAGED_FILE,    PROBLEM_JOINED_FILES,
		PROBLEM_MALFORMED,          PROBLEM_LOSSY_NUMBER,    PROBLEM_CUT_ROW,
		PROBLEM_PDAT_BLANK,         PROBLEM_NO_LAST_NEWLINE, PROBLEM_DAMAGED_SET,
		PROBLEM_SUMMARY_ENDS_EARLY,
	};

	array_each(problem, kinds_of_damage)
		if (same_text(diagnostic->code, problems[*problem].code))
			return true;
	return false;
}

/* For each file's name, the first error about it, or else the first warning of damage. */
static struct map faults_by_file(struct pool *pool, const struct log *log)
{
	struct map faults = { 0 };

	vec_each(entry, &log->entries) {
		const bool is_error = (*entry)->severity == PROF_ERROR;

		if (!(*entry)->file || !(is_error || means_damage(*entry)))
			continue;

		void **slot = map_slot(pool, &faults, span_of((*entry)->file));
		const struct prof_diagnostic *earlier = *slot;

		if (!earlier || (is_error && earlier->severity != PROF_ERROR))
			*slot = *entry;
	}
	return faults;
}

static const char *status_name(enum file_status status)
{
	switch (status) {
	case FILE_IN_USE:
		return "read";
	case FILE_SUPERSEDED:
		return "superseded";
	case FILE_STALE:
		return "stale";
	default:
		return "not_read";
	}
}

static struct map unneeded_inputs(struct pool *pool, const struct profile *profile)
{
	struct map inputs = { 0 };

	vec_each(run, &profile->runs)
		vec_each(file, &(*run)->unneeded_files)
			map_mark(pool, &inputs, ADDRESS_KEY((*file)->input));
	return inputs;
}

/* Whether a file that the plan gave to a reader was of use shows only when all has been read. */
static void put_outcome(struct row row, const struct profile_file *file,
			const struct prof_diagnostic *fault, bool is_in_used_build,
			bool is_unneeded)
{
	const bool is_in_use = file->status == FILE_IN_USE;

	if (file->status == FILE_UNUSABLE && file->damage && file->format) {
		put_text(row, COL_STATUS, "damaged");
		put_text(row, COL_REASON, file->reason);
	} else if (fault) {
		put_text(row, COL_STATUS, means_damage(fault) ? "damaged" : "not_read");
		put_text(row, COL_REASON, fault->cause);
	} else if (is_in_used_build) {
		put_text(row, COL_STATUS, status_name(FILE_IN_USE));
	} else if (is_unneeded) {
		put_text(row, COL_STATUS, status_name(FILE_SUPERSEDED));
		put_text(row, COL_REASON, "the run's other files have the same, or better");
	} else if (is_in_use && file->format->if_unused) {
		put_text(row, COL_STATUS, status_name(FILE_PASSED_OVER));
		put_text(row, COL_REASON, file->format->if_unused);
	} else {
		put_text(row, COL_STATUS, status_name(file->status));
		put_text(row, COL_REASON, file->reason);
	}
}

/* For each input that is part of a run, that run's number. */
static struct map run_numbers_by_input(struct pool *pool, const struct profile *profile)
{
	struct map numbers = { 0 };

	for (size_t i = 0; i < profile->runs.count; i++) {
		const input_vec inputs =
			profile_inputs_of_run(pool, profile, profile->runs.items[i]);

		vec_each(input, &inputs) {
			void **slot = map_slot(pool, &numbers, ADDRESS_KEY(*input));
			size_t *number = pool_make(pool, size_t);

			*number = *slot ? SEVERAL_RUNS : i + 1;
			*slot = number;
		}
	}
	return numbers;
}

void add_input_rows(const struct profile *profile, struct prof_table *table)
{
	SCRATCH_POOL(scratch, table->pool);
	const struct map faults = faults_by_file(scratch, &profile->log);
	const struct map run_numbers = run_numbers_by_input(scratch, profile);
	const struct map used = profile_inputs_of_used_builds(scratch, profile);
	const struct map unneeded = unneeded_inputs(scratch, profile);
	struct path_tails tails = { 0 };

	vec_each(file, &profile->files)
		if ((*file)->condition != FILE_UNRELATED)
			path_tails_add(scratch, &tails,
				       path_normalise(scratch, (*file)->input->name));
	vec_each(item, &profile->files) {
		const struct profile_file *file = *item;

		if (file->condition == FILE_UNRELATED)
			continue;

		const char *name = file->input->name;
		const size_t *run = map_get(&run_numbers, ADDRESS_KEY(file->input));
		const struct row row = table_add(table);

		put_text(row, COL_FILE,
			 path_unique_tail(&tails, path_normalise(table->pool, name)));
		put_text(row, COL_KIND, file->kind);
		if (run && *run != SEVERAL_RUNS)
			put_integer(row, COL_RUN, *run);
		put_outcome(row, file, map_get(&faults, span_of(clean_string(scratch, name))),
			    map_get(&used, ADDRESS_KEY(file->input)),
			    map_get(&unneeded, ADDRESS_KEY(file->input)));
	}
}

static void fill_inputs(struct run_analysis *analysis, struct prof_table *table)
{
	add_input_rows(analysis->profile, table);
}

const struct table_descriptor inputs_table = {
	.name = "inputs",
	.title = "Files",
	.help = "each input file, and what became of it",
	.columns = COLUMNS(COL_FILE, COL_KIND, COL_RUN, COL_STATUS, COL_REASON),
	.key_count = 1,
	.fill = fill_inputs,
	.is_of_files = true,
};
