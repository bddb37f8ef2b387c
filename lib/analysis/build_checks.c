/* Whether the builds fit their runs and their source text, and the runs each other. */
#include <inttypes.h>
#include <math.h>

#include "analysis/checks.h"
#include "model/demangle.h"
#include "source/code_lines.h"
#include "source/source.h"

/* ---- Kernels without a row ---- */

/* `ran` is the set of the layouts that have a kernel in the profile. */
static void check_all_kernels_ran(struct pool *pool, struct log *log, const struct build *build,
				  const struct map *ran)
{
	string_vec idle = { 0 }, unread = { 0 };

	vec_each(item, &build->layouts) {
		const struct layout *layout = *item;
		string_vec *names = layout->autorun ? &unread : &idle;

		if (!map_get(ran, ADDRESS_KEY(layout)))
			*vec_push(pool, names) = demangled(pool, layout->name);
	}
	if (idle.count)
		log_warning(log, PROBLEM_NEVER_RAN, at_file(build->input->name),
			    "%s never ran, or never finished: the profile has no row of %s",
			    join_names(pool, &idle), plural(idle.count, "it", "them"));
	if (unread.count)
		log_note(log, PROBLEM_AUTORUN_NOT_READ, at_file(build->input->name),
			 "has the autorun %s %s, whose counters were never read",
			 plural(unread.count, "kernel", "kernels"), join_names(pool, &unread));
}

/* ---- Source text ---- */

/* The lines of one source file on which a build has accesses. */
struct landing {
	const struct source_file *file;
	const bool *has_code; /* for each line of the file */
	struct map lines;     /* a set */
	size_t misses;        /* how many of them have no code */
	uint64_t first_miss;
};

typedef VEC(struct landing *) landing_vec;

static void land(struct pool *pool, struct landing *landing, uint64_t line)
{
	const bool is_code = line <= landing->file->lines.count && landing->has_code[line - 1];

	if (!map_mark(pool, &landing->lines, KEY_OF(line)) || is_code)
		return;
	if (!landing->misses || line < landing->first_miss)
		landing->first_miss = line;
	landing->misses++;
}

static landing_vec find_landings(struct pool *pool, const struct build *build)
{
	landing_vec landings = { 0 };
	struct map by_file = { 0 };

	vec_each(layout, &build->layouts)
		vec_each(access, &(*layout)->accesses) {
			const struct location location = access_location(*access);

			if (!location.line || !location.path || !location.path->file->lines.count)
				continue;

			const struct source_file *file = location.path->file;
			void **slot = map_slot(pool, &by_file, ADDRESS_KEY(file));

			if (!*slot) {
				struct landing *landing = pool_make(pool, struct landing);

				landing->file = file;
				landing->has_code = lines_with_code(pool, &file->lines);
				*vec_push(pool, &landings) = landing;
				*slot = landing;
			}
			land(pool, *slot, location.line);
		}
	return landings;
}

/* A lone miss among several hits may be the compiler's, or come of a #line. */
static bool is_plainly_other_text(const struct landing *landing)
{
	return landing->misses > 1 || 2 * landing->misses >= landing->lines.count;
}

/* A figure beside the wrong statement would mislead, so such a file loses its text. */
static void check_source_fits(struct pool *pool, struct profile *profile, const struct build *build)
{
	const landing_vec landings = find_landings(pool, build);

	vec_each(item, &landings) {
		const struct landing *landing = *item;

		if (!is_plainly_other_text(landing))
			continue;
		log_warning(&profile->log, PROBLEM_OTHER_SOURCE, at_file(build->input->name),
			    "the text of %s is not what was compiled: %zu of %zu measured "
			    "lines, such as %" PRIu64 ", are blank, comments or past its end. "
			    "The metrics are right, and are shown without it",
			    landing->file->name, landing->misses, landing->lines.count,
			    landing->first_miss);
		vec_each(file, &profile->source_files)
			if (*file == landing->file)
				(*file)->lines.count = 0;
	}
}

/* ---- Runs of different builds ---- */

static bool ran_kernel_of(const struct run *run, const struct build *build)
{
	vec_each(kernel, &run->kernels)
		if (kernel_build(*kernel) == build)
			return true;
	return false;
}

/* Whether the run has a kernel of that name with as many counters, or none of that name. */
static bool counts_alike(const struct run *run, const struct kernel *kernel)
{
	bool has_namesake = false;

	vec_each(other, &run->kernels) {
		if ((*other)->layout || !same_text((*other)->recorded_name, kernel->recorded_name))
			continue;
		if ((*other)->counter_count == kernel->counter_count)
			return true;
		has_namesake = true;
	}
	return !has_namesake;
}

/* A build that was worked out from a profile.json cannot be held against one from the compiler. */
static bool has_builds_like(const struct run *run, const struct build *build)
{
	vec_each(kernel, &run->kernels)
		if (kernel_build(*kernel) &&
		    kernel_build(*kernel)->derived_counters == build->derived_counters)
			return true;
	return false;
}

/* What shows that the later run is of another build than the first; NULL if nothing does. */
static const char *sign_of_other_build(struct pool *pool, const struct run *first,
				       const struct run *later)
{
	vec_each(item, &later->kernels) {
		const struct kernel *kernel = *item;
		const struct build *build = kernel_build(kernel);

		if (build && has_builds_like(first, build) && !ran_kernel_of(first, build))
			return pool_printf(pool, "its %s is that of %s", kernel->name,
					   build->input->name);
		if (!build && !counts_alike(first, kernel))
			return pool_printf(pool, "%s has another number of counters", kernel->name);
	}
	vec_each(unit, &later->units) {
		const struct unit_totals *namesake =
			map_get(&first->units_by_name, span_of((*unit)->name));

		if (namesake && islessgreater(namesake->clock_mhz, (*unit)->clock_mhz))
			return pool_printf(pool, "%s has another clock", namesake->name);
	}
	return NULL;
}

/* Whether it has a kernel or a unit that no earlier run had. `seen` gets its own. */
static bool brings_something_new(struct pool *pool, struct map *seen, const struct run *run)
{
	bool is_new = false;

	vec_each(kernel, &run->kernels) {
		const struct build *build = kernel_build(*kernel);
		const char *key = pool_printf(pool, "%p %s", (const void *)build, (*kernel)->name);

		is_new |= map_mark(pool, seen, span_of(key));
	}
	vec_each(unit, &run->units)
		is_new |= map_mark(pool, seen, span_of((*unit)->name));
	return is_new;
}

/* Runs are mostly alike, and a thousand need not each be held against all the others. */
static void check_runs_are_of_one_build(struct pool *pool, struct profile *profile)
{
	VEC(const struct run *) distinct = { 0 };
	struct map seen = { 0 };

	vec_each(later, &profile->runs) {
		vec_each(earlier, &distinct) {
			const char *sign = sign_of_other_build(pool, *earlier, *later);

			if (!sign)
				continue;
			log_warning(&profile->log, PROBLEM_DIFFERENT_BUILDS, run_place(*later),
				    "is taken together with %s, but is from another build: %s",
				    run_place(*earlier).file, sign);
			return;
		}
		if (brings_something_new(pool, &seen, *later))
			*vec_push(pool, &distinct) = *later;
	}
}

/* The names of the run's kernels; where a program starts units directly, those of their kernels. */
static string_vec kernels_that_ran(struct pool *pool, const struct run *run)
{
	string_vec names = { 0 };

	vec_each(kernel, &run->kernels)
		if (!(*kernel)->is_autorun)
			*vec_push(pool, &names) = (*kernel)->name;
	vec_each(unit, &run->units)
		if ((*unit)->kernel && !run->kernels.count)
			*vec_push(pool, &names) = (*unit)->kernel;
	return names;
}

/* Nothing but its kernels' names ties a report to a build. Those of unnamed SYCL kernels do not. */
static void join_compiled(struct pool *pool, struct profile *profile, const struct run *total)
{
	struct compiled *compiled = profile->compiled;
	const string_vec names = kernels_that_ran(pool, total);
	string_vec strangers = { 0 };
	size_t matched = 0, comparable = 0;

	if (!compiled || !compiled->kernels.count)
		return;
	vec_each(name, &names) {
		const bool is_matched = compiled_kernel_for(pool, compiled, *name) != NULL;

		if (!is_matched && strpbrk(*name, "{<("))
			continue;
		comparable++;
		matched += is_matched;
		if (!is_matched)
			*vec_push(pool, &strangers) = *name;
	}
	compiled->is_joined = matched && !(compiled->has_every_kernel && strangers.count);

	/* --kernel may have left out the very one that the report is of. */
	const bool may_be_filtered =
		!compiled->has_every_kernel && profile->options.kernel_globs.count;

	if (!compiled->is_joined && comparable && !may_be_filtered)
		log_warning(
			&profile->log, PROBLEM_OTHER_REPORT, at_file(compiled->build->input->name),
			"is the compiler's report of another build, since it has no kernel %s; it is not joined with the profile",
			join_names(pool, &strangers));
}

void check_builds(struct profile *profile, const struct run *total)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct log *log = &profile->log;
	struct map ran = { 0 };

	vec_each(kernel, &total->kernels)
		map_mark(scratch, &ran, ADDRESS_KEY((*kernel)->layout));
	vec_each(item, &profile->builds) {
		const struct build *build = *item;

		if (!build->used)
			continue;
		if (!options_narrow(&profile->options))
			check_all_kernels_ran(scratch, log, build, &ran);
		check_source_fits(scratch, profile, build);
		if (build->unknown_counters.count)
			log_warning(log, PROBLEM_UNKNOWN_COUNTER, at_file(build->input->name),
				    "has counters of an unknown kind, which no metric uses: %s",
				    join_names(scratch, &build->unknown_counters));
	}
	check_runs_are_of_one_build(scratch, profile);
	join_compiled(scratch, profile, total);
}
