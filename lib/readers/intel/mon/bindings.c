/* Making a binding: matching a name that profile.mon has not had before to a build's layout. */
#include "readers/intel/mon/bindings.h"

#include "base/bounds.h"
#include "readers/intel/mon/layout.h"

static bool has_hardware_layouts(const struct profile *profile)
{
	vec_each(build, &profile->builds)
		if ((*build)->layouts.count && !(*build)->derived_counters)
			return true;
	return false;
}

struct bindings bindings_new(struct pool *pool, struct profile *profile, const struct input *input,
			     struct recorder *recorder)
{
	return (struct bindings){
		.pool = pool,
		.profile = profile,
		.input = input,
		.recorder = recorder,
		.has_builds = has_hardware_layouts(profile),
	};
}

/* Gives the part's counters. */
static uint64_t *add_autorun_part(const struct bindings *bindings, struct binding *binding,
				  const struct layout *layout)
{
	const size_t count = layout->counters.count;
	const struct autorun_part part = {
		.track = recorder_track(bindings->recorder, span_of(layout->name), layout, count),
		.counters = pool_array(bindings->pool, uint64_t, count),
	};

	*vec_push(bindings->pool, &binding->autorun_parts) = part;
	return part.counters;
}

/* Gives each autorun kernel a part, and each counter of their common row its place in one. */
static void bind_autorun(const struct bindings *bindings, struct binding *binding,
			 const struct build *build)
{
	struct map counters_by_kernel = { 0 };

	vec_each(slot, &build->autorun_slots) {
		const struct layout *layout = slot->layout;
		void **known = map_slot(bindings->pool, &counters_by_kernel, span_of(layout->name));

		if (!*known)
			*known = add_autorun_part(bindings, binding, layout);

		uint64_t *counters = *known;

		*vec_push(bindings->pool, &binding->autorun_targets) = &counters[slot->index];
	}
}

/* A build with -profile=autorun has no counters for the other kernels, and need not list them. */
static struct build *build_without_counters_for(const struct profile *profile, size_t counter_count)
{
	vec_each(build, &profile->builds)
		if (counter_count == 0 && build_has_only_autorun_counters(*build))
			return *build;
	return NULL;
}

static bool bind_kernel(const struct bindings *bindings, struct binding *binding,
			struct place place)
{
	const char *name = binding->name.at;
	const size_t count = binding->counter_count;
	const struct layout_search search =
		mon_find_layout(bindings->pool, bindings->profile, bindings->input, name, count);
	struct build *build =
		search.build ? search.build : build_without_counters_for(bindings->profile, count);
	/* A kernel of some other .aocx does no harm if the user has left it out. */
	const bool should_be_in_a_build =
		bindings->has_builds && recorder_wants(bindings->recorder, name);

	if (search.rival || (search.misfit && !search.build) || (should_be_in_a_build && !build))
		return mon_refuse_layout(bindings->profile, &search, place, name, count);
	if (build)
		build->used = true;
	binding->is_autorun_row = same_text(name, AUTORUN_ROW);
	if (search.build && !search.layout) {
		bind_autorun(bindings, binding, search.build);
		return true;
	}
	binding->track = recorder_track(bindings->recorder, binding->name, search.layout, count);
	if (binding->is_autorun_row)
		recorder_set_autorun(binding->track);
	return true;
}

/* The first of a chain stays first, since other bindings have it as their successor. */
static void join_namesakes(struct bindings *bindings, struct binding *binding)
{
	void **slot = map_slot(bindings->pool, &bindings->by_name, binding->name);
	struct binding *first = *slot;

	if (first) {
		binding->namesake = first->namesake;
		first->namesake = binding;
	} else {
		*slot = binding;
	}
}

struct binding *bindings_add(struct bindings *bindings, const struct mon_row *row,
			     size_t counter_count, struct place place)
{
	struct binding *binding = pool_make(bindings->pool, struct binding);

	binding->name = (struct span){ span_copy(bindings->pool, row->name), row->name.size };
	binding->counter_count = counter_count;
	bindings->count++;
	if (bindings->count > MAX_NAMES || row->name.size > MAX_PATH_BYTES) {
		log_error(&bindings->profile->log, PROBLEM_TOO_LARGE, place,
			  "the limit is %d kernels and operations, with names of %d bytes",
			  MAX_NAMES, MAX_PATH_BYTES);
		return NULL;
	}
	if (!mon_row_is_operation(row) && !bind_kernel(bindings, binding, place))
		return NULL;
	join_namesakes(bindings, binding);
	return binding;
}

bool bindings_have_layout(const struct bindings *bindings, struct span name,
			  struct binding *namesakes, size_t counter_count)
{
	if (!bindings->has_builds)
		return false;
	if (binding_with_count(namesakes, counter_count))
		return true;

	SCRATCH_POOL(scratch, bindings->pool);
	const struct layout_search search =
		mon_find_layout(scratch, bindings->profile, bindings->input,
				span_copy(scratch, name), counter_count);

	return search.build != NULL;
}
