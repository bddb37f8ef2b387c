/* The decisions of the plan, in their order. */
#include "load/plan/plan.h"

#include "io/folder.h"

void plan_leave_out(struct profile_file *file, enum file_status status, const char *reason)
{
	file->status = status;
	file->reason = reason;
}

void plan_leave_out_aloud(struct profile *profile, struct profile_file *file,
			  enum file_status status, struct complaint why)
{
	plan_leave_out(file, status, why.cause);
	log_note(&profile->log, why.problem, at_file(file->input->name), "%s", why.cause);
}

/* ---- Each file by itself ---- */

static const char *why_only_if_named(const struct profile_file *file)
{
	if (!file->format)
		return NULL;
	if (file->folder->role == FOLDER_OF_RECORDING && file->format->role == FORMAT_MEASUREMENT)
		return "a recording stands only for the runs that it lists";
	return file->format->why_only_if_named ? file->format->why_only_if_named(file->input)
					       : NULL;
}

static void plan_file(struct profile_file *file)
{
	const char *why_unwanted = file->is_stated ? NULL : why_only_if_named(file);

	if (!file->is_stated && is_hidden_or_backup(file->input->name))
		plan_leave_out(file, FILE_STALE,
			       "a hidden file or a backup is read only if it is named");
	else if (why_unwanted)
		plan_leave_out(file, FILE_PASSED_OVER, why_unwanted);
	else if (file->condition == FILE_DAMAGED)
		plan_leave_out(file, FILE_UNUSABLE, file->damage->cause);
	else if (file->condition == FILE_UNSUPPORTED)
		plan_leave_out(file, FILE_UNUSABLE, file->why_unsupported.cause);
}

void plan_each_file(struct profile *profile)
{
	vec_each(file, &profile->files)
		if ((*file)->condition != FILE_UNRELATED)
			plan_file(*file);
}

/* ---- The runs ---- */

static void add_stated_run(struct pool *pool, const struct folder *folder, run_vec *runs)
{
	const file_vec files = measurements_in_use(pool, &folder->files);

	if (!files.count)
		return;
	*vec_push(pool, runs) = run_new(pool);
	(*vec_last(runs))->files = files;
}

/* In the order in which they were given, but annotations last. */
static int by_position(const void *left, const void *right)
{
	const struct profile_file *a = *(struct profile_file *const *)left;
	const struct profile_file *b = *(struct profile_file *const *)right;
	const int order = ORDER(is_annotation(a), is_annotation(b));

	return order ? order : ORDER(a->position, b->position);
}

static int by_main_file(const void *left, const void *right)
{
	return by_position((*(struct run *const *)left)->files.items,
			   (*(struct run *const *)right)->files.items);
}

static void put_in_order(run_vec *runs)
{
	vec_each(run, runs)
		vec_sort(&(*run)->files, by_position);
	vec_sort(runs, by_main_file);
}

static run_vec plan_runs(struct profile *profile)
{
	run_vec runs = { 0 };

	vec_each(folder, &profile->folders) {
		leave_out_copied_files(profile, *folder);
		leave_out_renamed_files(profile, *folder);
	}
	leave_out_lesser_forms(profile);
	vec_each(folder, &profile->folders)
		if ((*folder)->role == FOLDER_OF_RECORDED_RUN)
			add_stated_run(profile->pool, *folder, &runs);
		else
			guess_runs(profile, *folder, &runs);
	put_in_order(&runs);
	/* A folder whose run is a copy has a run all the same. */
	vec_each(run, &runs)
		main_file(*run)->folder->has_run |=
			!is_annotation(main_file(*run)) || is_annotation(main_file(runs.items[0]));
	leave_out_copied_runs(profile, &runs);
	join_scattered_files(profile->pool, &runs);
	put_in_order(&runs);
	return runs;
}

struct plan make_plan(struct profile *profile)
{
	struct plan plan = { 0 };

	plan_each_file(profile);
	plan.runs = plan_runs(profile);
	choose_report(profile, &plan);
	check_unusable_files(profile, &plan);
	check_missing_runs(profile, &plan);
	return plan;
}
