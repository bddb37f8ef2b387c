/* What the files of a profile turned out to be, for the doctor and to keep output off them. */
#include "api/handle.h"
#include "io/folder.h"
#include "load/load.h"
#include "readers/format.h"
#include "source/source.h"

static bool identify(void *model)
{
	return load_identities(model);
}

void profile_identify_files(struct prof_profile *profile)
{
	if (guarded_while_open(profile, identify, &profile->model))
		profile->state = PROFILE_CLOSED;
}

bool resembles_input(const char *path, struct span head)
{
	vec_each(format, &all_formats)
		if ((*format)->telltale && span_find(head, (*format)->telltale))
			return true;
	return format_of_name(plain_name_of(path)) != NULL;
}

bool is_source_code(const char *path)
{
	return has_source_ending(path);
}

static void list_files(const struct profile *model, struct inventory *inventory)
{
	struct prof_table *files = table_new(model->pool, &inputs_table);

	add_input_rows(model, files);
	inventory->files = files;
	inventory->foreign_count = model->files.count - files->rows.count;
}

static struct run_facts facts_of_run(const struct profile *model, const struct run *run)
{
	const input_vec inputs = profile_inputs_of_run(model->pool, model, run);
	struct run_facts facts = { .kernel_count = run->kernels.count };

	vec_each(kernel, &run->kernels)
		facts.launch_count += kernel_tally(*kernel)->launches.count;
	vec_each(input, &inputs)
		*vec_push(model->pool, &facts.files) = (*input)->name;
	return facts;
}

struct inventory_call {
	const struct profile *model;
	struct inventory *result;
};

static bool take_inventory(void *context)
{
	struct inventory_call *call = context;
	const struct profile *model = call->model;

	call->result = pool_make(model->pool, struct inventory);
	list_files(model, call->result);
	vec_each(run, &model->runs) {
		const struct run_facts facts = facts_of_run(model, *run);

		*vec_push(model->pool, &call->result->runs) = facts;
	}
	if (profile_is_report_alone(model))
		vec_each(file, &model->compiled->files)
			*vec_push(model->pool, &call->result->report_files) = (*file)->input->name;
	return true;
}

const struct inventory *profile_inventory(struct prof_profile *profile)
{
	struct inventory_call call = { .model = &profile->model };

	return guarded(&profile->guard, take_inventory, &call) ? call.result : NULL;
}
