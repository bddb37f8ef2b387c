/* Saving a profile: choosing the tables that go into the report, and having them written. */
#include <errno.h>

#include "api/handle.h"
#include "readers/saved/saved.h"

struct save_call {
	struct prof_profile *profile;
	FILE *file;
	const struct save_choices *choices;
};

static void add_view(struct pool *pool, const struct save_choices *choices,
		     const struct prof_table *table, table_vec *views)
{
	struct prof_table *view = table_view(pool, table);

	if (choices->arrange)
		choices->arrange(choices->context, view);
	*vec_push(pool, views) = view;
}

/* A baseline of several runs keeps each by itself too, so that diff can tell noise from change. */
static void add_single_runs(struct pool *pool, const struct save_call *call,
			    struct saved_content *content)
{
	vec_each(run, &call->profile->analysis->repeats) {
		table_vec *views = vec_push(pool, &content->runs);

		vec_each(descriptor, &call->choices->tables) {
			const struct prof_table *table = is_needed_by_diff(*descriptor)
								 ? run_table(*run, *descriptor)
								 : NULL;

			if (table)
				add_view(pool, call->choices, table, views);
		}
	}
}

static bool save_chosen(void *context)
{
	const struct save_call *call = context;
	struct prof_profile *profile = call->profile;
	SCRATCH_POOL(scratch, profile->model.pool);
	struct saved_content content = { .narrowed = call->choices->narrowed };

	vec_each(descriptor, &call->choices->tables) {
		const struct prof_table *table = total_table(profile->analysis, *descriptor);

		if (!table)
			return false;
		add_view(scratch, call->choices, table, &content.tables);
	}
	if (prof_run_count(profile) > 1)
		add_single_runs(scratch, call, &content);
	saved_write(scratch, call->file, &profile->model, &content);
	return true;
}

bool profile_save_chosen(struct prof_profile *profile, FILE *file,
			 const struct save_choices *choices)
{
	struct save_call call = { profile, file, choices };

	return guarded(&profile->guard, save_chosen, &call);
}

static bool save_by_default(void *context)
{
	const struct save_call *call = context;
	struct profile *model = &call->profile->model;
	SCRATCH_POOL(scratch, model->pool);
	struct save_choices choices = { 0 };
	char reason[128];

	if (!check_loaded(call->profile) || !check_has_total(call->profile->analysis))
		return false;
	vec_each(descriptor, &all_tables)
		if ((*descriptor)->shown & SHOWN_IN_JSON &&
		    profile_has_table(call->profile, *descriptor))
			*vec_push(scratch, &choices.tables) = *descriptor;
	if (!save_chosen(&(struct save_call){ call->profile, call->file, &choices }))
		return false;
	if (fflush(call->file) || ferror(call->file))
		return refuse(&model->log, PROBLEM_CANNOT_WRITE, NOWHERE,
			      "the report cannot be written: %s",
			      strerror_r(errno, reason, sizeof reason));
	return true;
}

bool prof_save(struct prof_profile *profile, FILE *file)
{
	struct save_call call = { .profile = profile, .file = file };

	return guarded(&profile->guard, save_by_default, &call);
}
