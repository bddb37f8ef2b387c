#include "model/demangle.h"
#include "readers/intel/mon.h"

static bool lies_in(const struct build *build, const char *folder)
{
	vec_each(own, &build->folders)
		if (same_text(*own, folder))
			return true;
	return false;
}

static void offer(struct layout_search *search, struct build *build, const struct layout *layout,
		  const char *folder)
{
	/* Where several runs are given, each folder's profile.mon goes with the build beside it. */
	if (!search->build || lies_in(build, folder) > lies_in(search->build, folder))
		*search = (struct layout_search){ .layout = layout, .build = build };
	else if (lies_in(build, folder) == lies_in(search->build, folder))
		search->rival = build;
}

struct layout_search mon_find_layout(struct pool *pool, const struct profile *profile,
				     const struct input *input, const char *name, size_t count)
{
	const bool autorun = same_text(name, AUTORUN_ROW);
	struct layout_search search = { 0 };

	vec_each(item, &profile->builds) {
		struct build *build = *item;
		const struct layout *layout = map_get(&build->layouts_by_name, span_of(name));

		if (!layout)
			layout = map_get(&build->layouts_by_name, span_of(demangled(pool, name)));
		if (build->derived_counters || (!layout && !autorun))
			continue;

		const size_t expected =
			layout ? layout->counters.count : build->autorun_slots.count;

		if (expected == count) {
			offer(&search, build, layout, input->folder);
		} else if (!search.misfit) {
			search.misfit = build;
			search.misfit_count = expected;
		}
	}
	return search;
}

static const char *kernels_on_offer(struct profile *profile)
{
	string_vec names = { 0 };

	vec_each(build, &profile->builds)
		vec_each(layout, &(*build)->layouts)
			*vec_push(profile->pool, &names) =
				pool_printf(profile->pool, "%s with %zu",
					    demangled(profile->pool, (*layout)->name),
					    (*layout)->counters.count);
	return join_names(profile->pool, &names);
}

bool mon_refuse_layout(struct profile *profile, const struct layout_search *search,
		       struct place place, const char *name, size_t count)
{
	const char *what = same_text(name, AUTORUN_ROW)
				   ? "the row of the autorun kernels"
				   : pool_printf(profile->pool, "kernel %.200s",
						 demangled(profile->pool, name));

	if (search->rival)
		return refuse(&profile->log, PROBLEM_AMBIGUOUS_BUILD, place,
			      "%s fits both %s and %s, which are different builds", what,
			      search->build->input->name, search->rival->input->name);
	if (search->misfit)
		return refuse(
			&profile->log, PROBLEM_OTHER_BUILD, place,
			"the profile is from another build: %s has %zu counters here, and %zu in %s",
			what, count, search->misfit_count, search->misfit->input->name);
	return refuse(
		&profile->log, PROBLEM_OTHER_BUILD, place,
		"the profile is from another build: %s, with %zu counters, is not in %s (which has %s)",
		what, count,
		profile->builds.count == 1 ? profile->builds.items[0]->input->name
					   : "any build given",
		kernels_on_offer(profile));
}
