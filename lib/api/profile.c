/* The life of a profile: making it, giving it options and files, and loading it. */
#include "analysis/checks.h"
#include "api/handle.h"
#include "load/load.h"

const char *prof_version(void)
{
	return PROF_VERSION;
}

struct prof_profile *prof_new(void)
{
	struct prof_profile *profile = guarded_object_new(sizeof *profile);

	if (profile)
		profile_init(&profile->model, profile->guard.pool, &all_tables);
	return profile;
}

void prof_free(struct prof_profile *profile)
{
	if (profile)
		pool_free(profile->guard.pool);
}

static bool refuse_as_loaded(void *log)
{
	return refuse(log, PROBLEM_USAGE, NOWHERE, "the profile is loaded already");
}

bool guarded_while_open(struct prof_profile *profile, bool (*work)(void *call), void *call)
{
	if (profile->state == PROFILE_LOADED)
		return guarded(&profile->guard, refuse_as_loaded, &profile->model.log);
	if (profile->state == PROFILE_OPEN && !guarded(&profile->guard, work, call))
		profile->state = PROFILE_CLOSED;
	return profile->state == PROFILE_OPEN;
}

bool check_loaded(struct prof_profile *profile)
{
	if (profile->state == PROFILE_LOADED)
		return true;
	return refuse(&profile->model.log, PROBLEM_USAGE, NOWHERE, "the profile is not loaded");
}

/* ---- Options ---- */

struct option_call {
	struct profile *model;
	const char *name, *value;
};

static bool set_option(void *context)
{
	const struct option_call *call = context;

	return options_set(&call->model->options, &call->model->log, call->name, call->value);
}

bool prof_set_option(struct prof_profile *profile, const char *name, const char *value)
{
	struct option_call call = { &profile->model, or_empty(name), or_empty(value) };

	return guarded_while_open(profile, set_option, &call);
}

void profile_keep_earliest(struct prof_profile *profile, uint64_t launches)
{
	profile->model.options.earliest_launches = launches;
}

void profile_keep_detail(struct prof_profile *profile, enum detail detail)
{
	profile->model.options.detail = detail;
}

void profile_keep_going(struct prof_profile *profile)
{
	profile->model.options.keep_going = true;
}

void profile_show_progress(struct prof_profile *profile,
			   void (*show)(void *context, uint64_t done, uint64_t size), void *context)
{
	profile->model.log.progress = show;
	profile->model.log.progress_context = context;
}

/* ---- Files ---- */

struct file_call {
	struct profile *model;
	const char *name;
	struct span bytes; /* of a file in memory */
};

static bool add_path(void *context)
{
	const struct file_call *call = context;

	load_add_path(call->model, call->name);
	return true;
}

bool prof_add_file(struct prof_profile *profile, const char *path)
{
	struct file_call call = { .model = &profile->model, .name = or_empty(path) };

	return guarded_while_open(profile, add_path, &call);
}

static bool add_memory(void *context)
{
	const struct file_call *call = context;

	return load_add_memory(call->model, call->name, call->bytes);
}

bool prof_add_memory(struct prof_profile *profile, const char *name, const void *data, size_t size)
{
	struct file_call call = { &profile->model, or_empty(name), { data, size } };

	return guarded_while_open(profile, add_memory, &call);
}

/* ---- Loading ---- */

static bool load(void *context)
{
	struct prof_profile *profile = context;
	struct profile *model = &profile->model;
	const bool all_read = load_profile(model);

	if (!all_read && !model->options.keep_going)
		return false;
	profile->analysis = analysis_new(model);
	profile->build = identity_describe(model->pool, &model->identity);
	return check_profile(profile->analysis) && all_read;
}

bool prof_load(struct prof_profile *profile)
{
	if (!guarded_while_open(profile, load, profile))
		return false;
	profile->state = PROFILE_LOADED;
	return true;
}

/* ---- What is known of it as a whole ---- */

const struct prof_diagnostic *prof_get_diagnostic(const struct prof_profile *profile, size_t index)
{
	return guarded_diagnostic(&profile->guard, &profile->model.log, index);
}

const struct prof_build *prof_get_build(const struct prof_profile *profile)
{
	return profile->state == PROFILE_LOADED ? &profile->build : NULL;
}

const char *profile_main_file(const struct prof_profile *profile)
{
	return profile_place(&profile->model).file;
}

bool profile_is_saved(const struct prof_profile *profile)
{
	return profile->state == PROFILE_LOADED && profile->analysis->repeats.items[0]->saved;
}

const char *profile_get_label(const struct prof_profile *profile)
{
	return profile_label(&profile->model);
}

size_t prof_run_count(const struct prof_profile *profile)
{
	return profile->state == PROFILE_LOADED ? profile->model.runs.count : 0;
}

struct selection_call {
	const struct profile *model;
	struct selection *selection;
};

static bool describe_selection(void *context)
{
	const struct selection_call *call = context;

	call->selection->launches = profile_selection(call->model->pool, call->model);
	call->selection->kernels = profile_kernel_selection(call->model->pool, call->model);
	return true;
}

bool profile_get_selection(struct prof_profile *profile, struct selection *selection)
{
	struct selection_call call = { &profile->model, selection };

	return guarded(&profile->guard, describe_selection, &call);
}
