/*
 * A row says no more about its build than the kernel's name and its number of counters. Where
 * several builds fit those, one that lies beside the profile.mon wins, and a tie is an error.
 */
#include "readers/intel/mon/layout.h"

#include "model/demangle.h"

static bool lies_in(const struct build *build, const char *folder)
{
	return map_get(&build->inputs_by_folder, span_of(folder)) != NULL;
}

/* Weighs a build that fits against the best so far. */
static void consider(struct layout_search *search, struct build *build, const struct layout *layout,
		     const char *mon_folder)
{
	const bool is_beside = lies_in(build, mon_folder);
	const bool best_is_beside = search->build && lies_in(search->build, mon_folder);

	if (!search->build || (is_beside && !best_is_beside))
		*search = (struct layout_search){ .build = build, .layout = layout };
	else if (is_beside == best_is_beside)
		search->rival = build;
}

/* The row may have the name mangled where the build has it plain. */
static const struct layout *layout_named(struct pool *pool, const struct build *build,
					 const char *name)
{
	const struct layout *layout = map_get(&build->layouts_by_name, span_of(name));

	if (layout)
		return layout;
	return map_get(&build->layouts_by_name, span_of(demangled(pool, name)));
}

struct layout_search mon_find_layout(struct pool *pool, const struct profile *profile,
				     const struct input *input, const char *name, size_t count)
{
	const bool is_autorun_row = same_text(name, AUTORUN_ROW);
	struct layout_search search = { 0 };

	vec_each(item, &profile->builds) {
		struct build *build = *item;
		const struct layout *layout = layout_named(pool, build, name);

		if (build->derived_counters || (!layout && !is_autorun_row))
			continue;

		const size_t expected =
			layout ? layout->counters.count : build->autorun_slots.count;

		if (expected == count) {
			consider(&search, build, layout, input->folder);
		} else if (!search.misfit) {
			search.misfit = build;
			search.misfit_count = expected;
		}
	}
	return search;
}

/* Every kernel of every build, with its number of counters, for a message. */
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

static const char *row_in_words(struct pool *pool, const char *name)
{
	if (same_text(name, AUTORUN_ROW))
		return "the row of the autorun kernels";
	return pool_printf(pool, "kernel %.200s", demangled(pool, name));
}

static const char *builds_in_words(const struct profile *profile)
{
	if (profile->builds.count == 1)
		return profile->builds.items[0]->input->name;
	return "any build given";
}

bool mon_refuse_layout(struct profile *profile, const struct layout_search *search,
		       struct place place, const char *name, size_t count)
{
	const char *what = row_in_words(profile->pool, name);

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
		what, count, builds_in_words(profile), kernels_on_offer(profile));
}
