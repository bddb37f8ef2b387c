/*
 * Guessing which of a folder's files are one run, and which run the folder stands for.
 *
 * Files are one run unless their stamps contradict each other: by their PIDs, or because one is
 * dated outside the life of the other's process. A runtime replaces only the files that it writes
 * again, so the latest run is the folder's. Where that cannot be told, the user is asked.
 */
#include <math.h>

#include "load/plan/plan.h"

/* Dates have whole seconds, and a process does not write all its files at one instant. */
#define SLACK_SECONDS 2.0

/* ---- Renamed files ---- */

static bool is_candidate(const struct profile_file *file)
{
	const bool is_meant = file->status == FILE_IN_USE || file->status == FILE_UNUSABLE;

	return is_meant && file->format && file->format->role == FORMAT_MEASUREMENT &&
	       file->condition != FILE_UNSUPPORTED;
}

/* One that is damaged counts too, or an old copy would stand in for a run that crashed. */
void leave_out_renamed_files(struct profile *profile, const struct folder *folder)
{
	const struct profile_file *own = NULL;

	vec_each(file, &folder->files)
		if (is_candidate(*file) && has_own_name(*file) && (!own || is_annotation(own)))
			own = *file;
	if (!own)
		return;

	const struct complaint why = {
		PROBLEM_LEFTOVER,
		pool_printf(profile->pool, "is left out: beside %s, a renamed file is a leftover",
			    basename(own->input->name))
	};

	vec_each(item, &folder->files) {
		struct profile_file *file = *item;

		if (is_candidate(file) && !file->is_stated && file->format->is_own_name &&
		    !has_own_name(file) && (!is_annotation(own) || file->format == own->format))
			plan_leave_out_aloud(profile, file, FILE_STALE, why);
	}
}

/* ---- The runtime's own list of a run's files ---- */

struct run_list {
	struct profile_file *file; /* the folder's latest, or NULL */
	struct map names;
};

static struct run_list latest_list(struct pool *pool, const struct folder *folder)
{
	struct run_list list = { 0 };

	vec_each(file, &folder->files) {
		if ((*file)->status != FILE_IN_USE || !(*file)->listed.count)
			continue;
		if (!list.file || isnan(list.file->stamp.epoch_ms) ||
		    (*file)->stamp.epoch_ms > list.file->stamp.epoch_ms)
			list.file = *file;
	}
	if (list.file)
		vec_each(path, &list.file->listed)
			map_mark(pool, &list.names, span_of(basename(*path)));
	return list;
}

static bool pids_differ(const struct stamp *a, const struct stamp *b)
{
	return a->pid.known && b->pid.known && a->pid.value != b->pid.value;
}

/* The list is written last. So it is not about a file of that name that is newer than itself. */
static bool is_listed(const struct run_list *list, const struct profile_file *file)
{
	return list->file && map_get(&list->names, input_plain_name(file->input)) &&
	       !pids_differ(&list->file->stamp, &file->stamp) &&
	       !(file->stamp.epoch_ms > list->file->stamp.epoch_ms + 1000 * SLACK_SECONDS);
}

static bool has_listed_file(const struct run_list *list, const struct run *run)
{
	vec_each(file, &run->files)
		if (is_listed(list, *file))
			return true;
	return false;
}

/* The latest run may have written elsewhere, and an earlier one's files must not pass for its. */
static void check_list_is_not_later(struct log *log, const struct run_list *list,
				    const file_vec *files)
{
	bool is_of_other_process = false, is_later = false;

	vec_each(file, files) {
		const struct stamp *stamp = &(*file)->stamp;

		if (!list->file || !map_get(&list->names, input_plain_name((*file)->input)))
			continue;
		is_of_other_process |= pids_differ(&list->file->stamp, stamp);
		is_later |= list->file->stamp.epoch_ms > stamp->epoch_ms + 1000 * SLACK_SECONDS;
	}
	if (!is_of_other_process || !is_later)
		return;
	log_warning(log, PROBLEM_NO_RUN_IN_FOLDER, at_file(list->file->input->name),
		    "is of a later run than the files beside it");
	log_set_remedy(log, "Name the folder that has the files which it lists, or move it away.");
}

/* ---- Which files are one run ---- */

static bool can_share_a_run(const struct profile_file *a, const struct profile_file *b)
{
	const enum extent first = a->format->extent, second = b->format->extent;

	if (a->format == b->format)
		return a->stamp.part && b->stamp.part && !same_text(a->stamp.part, b->stamp.part);
	if (first == SAVED_RUNS || second == SAVED_RUNS)
		return false;
	return first == ANNOTATION || second == ANNOTATION ||
	       (first == PART_OF_RUN && second == PART_OF_RUN);
}

static bool is_outside_life_of(const struct stamp *process, const struct stamp *file)
{
	return file->date < process->began - SLACK_SECONDS ||
	       file->date > process->ended + SLACK_SECONDS;
}

static bool stamps_fit(const struct run *run, const struct profile_file *file)
{
	vec_each(member, &run->files)
		if (pids_differ(&(*member)->stamp, &file->stamp) ||
		    is_outside_life_of(&(*member)->stamp, &file->stamp) ||
		    is_outside_life_of(&file->stamp, &(*member)->stamp))
			return false;
	return true;
}

static bool has_room_for(const struct run *run, const struct profile_file *file)
{
	bool is_simulated = false;

	vec_each(member, &run->files) {
		if (!can_share_a_run(*member, file))
			return false;
		is_simulated |= (*member)->stamp.is_simulated;
	}
	return is_simulated || !file->stamp.needs_simulation;
}

static struct run *first_run_for(const run_vec *runs, const struct profile_file *file)
{
	if (file->format->extent == WHOLE_RUN || file->format->extent == SAVED_RUNS)
		return NULL;
	vec_each(run, runs)
		if (has_room_for(*run, file) && stamps_fit(*run, file))
			return *run;
	return NULL;
}

static double date_or_earliest(const struct profile_file *file)
{
	return isnan(file->stamp.date) ? -INFINITY : file->stamp.date;
}

/* Files that say most about their process start the runs, and the latest have the first choice. */
static int by_evidence(const void *left, const void *right)
{
	const struct profile_file *a = *(struct profile_file *const *)left;
	const struct profile_file *b = *(struct profile_file *const *)right;
	int order = ORDER(is_annotation(a), is_annotation(b));

	if (!order)
		order = ORDER(!!isnan(a->stamp.ended), !!isnan(b->stamp.ended));
	if (!order)
		order = ORDER(date_or_earliest(b), date_or_earliest(a));
	return order ? order : ORDER(a->position, b->position);
}

static run_vec sort_into_runs(struct pool *pool, file_vec *files)
{
	run_vec runs = { 0 };

	vec_sort(files, by_evidence);
	vec_each(file, files) {
		struct run *run = first_run_for(&runs, *file);

		if (!run)
			*vec_push(pool, &runs) = run = run_new(pool);
		*vec_push(pool, &run->files) = *file;
	}
	return runs;
}

/* ---- Which run the folder stands for ---- */

static bool is_stated(const struct profile_file *file)
{
	return file->is_stated;
}

/* NULL unless all have a date, and one's is later than the others'. */
static const struct run *latest_of(const run_vec *runs)
{
	const struct run *latest = runs->items[0];

	vec_each(run, runs)
		if (main_file(*run)->stamp.date > main_file(latest)->stamp.date)
			latest = *run;
	vec_each(run, runs)
		if (*run != latest &&
		    !(main_file(*run)->stamp.date < main_file(latest)->stamp.date))
			return NULL;
	return latest;
}

/* NULL unless the list names the files of just one. A list without a PID has no say. */
static const struct run *only_listed(const struct run_list *list, const run_vec *runs)
{
	const struct run *listed = NULL;

	vec_each(run, runs) {
		if (!list->file || !list->file->stamp.pid.known || !has_listed_file(list, *run))
			continue;
		if (listed)
			return NULL;
		listed = *run;
	}
	return listed;
}

/* NULL if the files do not say. A board's clock is often wrong, so dates and list must agree. */
static const struct run *current_run(const struct run_list *list, const run_vec *runs)
{
	const struct run *latest = latest_of(runs), *listed = only_listed(list, runs);

	vec_each(run, runs)
		if (isnan(main_file(*run)->stamp.date) && !has_listed_file(list, *run))
			return latest;
	if (latest && listed && latest != listed)
		return NULL;
	return latest ? latest : listed;
}

static void ask_for_names(struct profile *profile, const run_vec *rivals)
{
	string_vec names = { 0 };

	vec_each(run, rivals) {
		*vec_push(profile->pool, &names) = main_file(*run)->input->name;
		vec_each(file, &(*run)->files)
			plan_leave_out(*file, FILE_PASSED_OVER,
				       "the files do not say which of the folder's runs is meant");
	}
	log_error(&profile->log, PROBLEM_AMBIGUOUS_RUN, NOWHERE,
		  "%s are from different runs, and the files do not say which one is meant",
		  join_names(profile->pool, &names));
}

static void leave_out_run(struct profile *profile, const struct run *run, const struct run *current)
{
	const bool is_earlier = main_file(run)->stamp.date < main_file(current)->stamp.date;
	const struct complaint why = { PROBLEM_LEFTOVER,
				       pool_printf(profile->pool,
						   "is left out: it is from %s run than %s",
						   is_earlier ? "an earlier" : "another",
						   basename(main_file(current)->input->name)) };

	vec_each(file, &run->files)
		plan_leave_out_aloud(profile, *file, FILE_STALE, why);
}

/* `found` has the runs of which the user named no file. */
static void leave_out_other_runs(struct pool *pool, struct profile *profile,
				 const struct run_list *list, const run_vec *found)
{
	run_vec own = { 0 }, renamed = { 0 };
	bool is_any_dated = false;

	vec_each(run, found) {
		if (is_annotation(main_file(*run)))
			continue;

		run_vec *kind = has_file_that(&(*run)->files, has_own_name) ? &own : &renamed;

		*vec_push(pool, kind) = *run;
		is_any_dated |= !isnan(main_file(*run)->stamp.date);
	}

	const struct run *current = own.count ? current_run(list, &own) : NULL;

	/* Renamed profiles are repeats, but dated ones may be months apart and of other designs. */
	if (!current && (own.count || (renamed.count > 1 && is_any_dated))) {
		ask_for_names(profile, own.count ? &own : &renamed);
		return;
	}
	vec_each(run, found)
		if (current && *run != current)
			leave_out_run(profile, *run, current);
		else if (renamed.count && is_annotation(main_file(*run)))
			leave_out_run(profile, *run, renamed.items[0]);
}

/* A glob such as *.csv names the leftovers too, and they are then added up without being meant. */
static void warn_of_named_leftovers(struct pool *pool, struct log *log, const run_vec *runs)
{
	run_vec own = { 0 };

	vec_each(run, runs)
		if (main_file(*run)->status == FILE_IN_USE && !is_annotation(main_file(*run)) &&
		    has_own_name(main_file(*run)))
			*vec_push(pool, &own) = *run;

	const struct run *latest = own.count ? latest_of(&own) : NULL;

	vec_each(run, &own)
		if (latest && *run != latest) {
			log_warning(log, PROBLEM_LEFTOVER, at_file(main_file(*run)->input->name),
				    "is from an earlier run than %s, and is added to that only "
				    "because a file was named",
				    basename(main_file(latest)->input->name));
			log_set_remedy(log, "To see one run, name its folder, or only its files.");
		}
}

void guess_runs(struct profile *profile, const struct folder *folder, run_vec *runs)
{
	SCRATCH_POOL(scratch, profile->pool);
	const struct run_list list = latest_list(scratch, folder);
	file_vec files = measurements_in_use(scratch, &folder->files);
	run_vec found = { 0 };

	check_list_is_not_later(&profile->log, &list, &files);
	/* A summary has no PID of its own. */
	vec_each(file, &files)
		if (!(*file)->stamp.pid.known && is_listed(&list, *file))
			(*file)->stamp.pid = list.file->stamp.pid;

	const run_vec all = sort_into_runs(profile->pool, &files);

	vec_each(run, &all)
		if (!has_file_that(&(*run)->files, is_stated))
			*vec_push(scratch, &found) = *run;
	leave_out_other_runs(scratch, profile, &list, &found);
	warn_of_named_leftovers(scratch, &profile->log, &all);
	vec_each(run, &all) {
		if (main_file(*run)->status != FILE_IN_USE)
			continue;
		if (has_listed_file(&list, *run))
			(*run)->list = list.file;
		*vec_push(profile->pool, runs) = *run;
	}
}

/* ---- Across folders ---- */

/* The user has put an annotation with a run, so its stamp does not count against that. */
static struct run *run_to_annotate(const run_vec *runs, const struct profile_file *file)
{
	vec_each(run, runs)
		if ((runs->count == 1 || main_file(*run)->folder == file->folder) &&
		    has_room_for(*run, file))
			return *run;
	return NULL;
}

static bool is_scattered(const struct run *run)
{
	const struct profile_file *file = main_file(run);

	return run->files.count == 1 && !file->folder->recording &&
	       (file->named || is_annotation(file));
}

void join_scattered_files(struct pool *pool, run_vec *runs)
{
	run_vec joined = { 0 };

	vec_each(run, runs)
		if (!is_scattered(*run))
			*vec_push(pool, &joined) = *run;
	vec_each(run, runs) {
		if (!is_scattered(*run))
			continue;

		struct profile_file *file = main_file(*run);
		struct run *home = is_annotation(file) ? run_to_annotate(&joined, file)
						       : first_run_for(&joined, file);

		if (home)
			*vec_push(pool, &home->files) = file;
		else
			*vec_push(pool, &joined) = *run;
	}
	*runs = joined;
}
