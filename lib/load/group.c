/*
 * Sorting the measurements into runs. Files that are known to be of one process are one run. Any
 * other joins the first run in its folder that has room for it, or else the only run there is, or
 * else starts a run of its own.
 */
#include "load/steps.h"

/* A file is placed only once everything that it could join has been. */
enum turn {
	TURN_MAKES_RUNS,
	TURN_ANNOTATES_ITS_FOLDER,
	TURN_ANNOTATES_ELSEWHERE,
	TURN_COUNT
};

static enum turn turn_of(const struct profile *profile, const struct profile_file *file)
{
	if (file->format->extent != ANNOTATION)
		return TURN_MAKES_RUNS;
	vec_each(other, &profile->files)
		if (is_measurement_in_use(*other) && (*other)->format->extent != ANNOTATION &&
		    same_text((*other)->input->folder, file->input->folder))
			return TURN_ANNOTATES_ITS_FOLDER;
	return TURN_ANNOTATES_ELSEWHERE;
}

static bool can_share_a_run(const struct format *a, const struct format *b)
{
	if (a == b || a->extent == SAVED_RUNS || b->extent == SAVED_RUNS)
		return false;
	if (a->extent == ANNOTATION || b->extent == ANNOTATION)
		return true;
	return a->extent == PART_OF_RUN && b->extent == PART_OF_RUN;
}

static bool has_room_for(const struct run *run, const struct profile_file *file)
{
	vec_each(item, &run->files) {
		const struct profile_file *other = *item;
		const bool is_of_another_process = file->process && other->process;

		if (is_of_another_process || !can_share_a_run(other->format, file->format))
			return false;
	}
	return true;
}

static bool has_its_process(const struct run *run, const struct profile_file *file)
{
	vec_each(other, &run->files)
		if (file->process && (*other)->process == file->process)
			return true;
	return false;
}

static bool lies_beside(const struct run *run, const struct profile_file *file)
{
	return same_text(run->files.items[0]->input->folder, file->input->folder);
}

/* NULL if the file belongs to none of them. */
static struct run *run_to_join(const run_vec *runs, const struct profile_file *file)
{
	vec_each(run, runs)
		if (has_its_process(*run, file))
			return *run;
	vec_each(run, runs)
		if (has_room_for(*run, file) && (lies_beside(*run, file) || runs->count == 1))
			return *run;
	return NULL;
}

static void place_in_run(struct pool *pool, run_vec *runs, struct profile_file *file)
{
	struct run *run = run_to_join(runs, file);

	if (!run) {
		run = run_new(pool);
		*vec_push(pool, runs) = run;
	}
	*vec_push(pool, &run->files) = file;
	run->measured |= file->format->measures;
	if (file->format->operations_switch)
		run->operations_switch = file->format->operations_switch;
}

run_vec group_into_runs(struct profile *profile)
{
	run_vec runs = { 0 };

	for (enum turn turn = 0; turn < TURN_COUNT; turn++)
		vec_each(file, &profile->files)
			if (is_measurement_in_use(*file) && turn_of(profile, *file) == turn)
				place_in_run(profile->pool, &runs, *file);
	return runs;
}
