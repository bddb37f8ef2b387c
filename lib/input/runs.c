/* Sorting the measurements into runs, and reading them. */
#include <inttypes.h>

#include "base/bounds.h"
#include "input/load.h"
#include "intel/intel.h"
#include "saved/saved.h"
#include "ti/ti.h"
#include "xrt/xrt.h"

typedef VEC(struct run *) run_vec;

static struct input *input_in_run(const struct run *run, enum input_kind kind)
{
	vec_each(input, &run->inputs)
		if ((*input)->kind == kind)
			return *input;
	return NULL;
}

/* 'aocl profile' leaves a profile.mon and the profile.json that it made from it. */
static bool is_made_from(struct input *json, const struct input *mon)
{
	struct pool *pool = json->log->pool;
	const struct mon_peek peek = mon_peek(pool, mon->head);
	struct span text;

	return peek.is_mon && input_read_all(json, MAX_TEXT_BYTES, &text) &&
	       span_find(text, pool_printf(pool, "\"%" PRIu64 "\"", peek.first_start));
}

static void skip_duplicate_forms(struct prof_profile *profile)
{
	vec_each(json, &profile->inputs) {
		if ((*json)->kind != INPUT_PROFILE_JSON)
			continue;
		vec_each(mon, &profile->inputs) {
			if ((*mon)->kind != INPUT_MON || (*mon)->skipped || (*json)->skipped ||
			    !is_made_from(*json, *mon))
				continue;

			/* The counters are exact, but say nothing without their build. */
			struct input *spare = profile->builds.count ? *json : *mon;

			spare->skipped = true;
			log_note(&profile->log, PROBLEM_COUNTED_ONCE, at_file(spare->name),
				 "is the same run as %s, which is read instead",
				 basename((spare == *mon ? *json : *mon)->name));
		}
	}
}

/* Files that each hold the launches of a whole run cannot share one. */
static bool are_rivals(enum input_kind a, enum input_kind b)
{
	const bool a_intel = a == INPUT_MON || a == INPUT_PROFILE_JSON;
	const bool b_intel = b == INPUT_MON || b == INPUT_PROFILE_JSON;

	return a == b || a == INPUT_SAVED_REPORT || b == INPUT_SAVED_REPORT ||
	       (a_intel && b != INPUT_USER_EVENTS) || (b_intel && a != INPUT_USER_EVENTS);
}

static bool has_room_for(const struct run *run, const struct input *input)
{
	vec_each(other, &run->inputs)
		if (are_rivals((*other)->kind, input->kind))
			return false;
	return true;
}

static struct run *run_for(const run_vec *runs, const struct input *input)
{
	vec_each(run, runs) {
		const struct input *earlier = input_in_run(*run, input->kind);

		if (earlier && xrt_continues(earlier, input))
			return *run;
	}
	vec_each(run, runs)
		if (has_room_for(*run, input) &&
		    same_text((*run)->inputs.items[0]->folder, input->folder))
			return *run;
	return runs->count == 1 && has_room_for(runs->items[0], input) ? runs->items[0] : NULL;
}

static void place_in_run(struct prof_profile *profile, run_vec *runs, struct input *input)
{
	struct run *run = run_for(runs, input);

	if (!run)
		*vec_push(profile->pool, runs) = run = run_new(profile->pool);
	*vec_push(profile->pool, &run->inputs) = input;
}

/* The files that hold launches make the runs; ranges and rolled-over parts then join them. */
static run_vec group_into_runs(struct prof_profile *profile)
{
	run_vec runs = { 0 };

	for (int round = 0; round < 3; round++)
		vec_each(item, &profile->inputs) {
			struct input *input = *item;
			const int its_round =
				xrt_is_later_part(input) ? 2 : input->kind == INPUT_USER_EVENTS;

			if (is_measurement(input->kind) && !input->skipped && its_round == round)
				place_in_run(profile, &runs, input);
		}
	return runs;
}

static bool read_kind(struct prof_profile *profile, struct run *run, struct input *input)
{
	switch (input->kind) {
	case INPUT_USER_EVENTS:
		return xrt_read_user_events(profile, run);
	case INPUT_MON:
		return mon_read(profile, run, input);
	case INPUT_PROFILE_JSON:
		return profile_json_read(profile, run, input);
	case INPUT_OPENCL_TRACE:
		return xrt_read_trace(profile, run, input->kind);
	case INPUT_NATIVE_TRACE:
		if (!input_in_run(run, INPUT_OPENCL_TRACE))
			return xrt_read_trace(profile, run, input->kind);
		log_note(&profile->log, PROBLEM_COUNTED_ONCE, at_file(input->name),
			 "is not read beside an OpenCL trace, whose transfers it repeats");
		return true;
	case INPUT_XRT_SUMMARY:
		return xrt_read_summary(profile, run, input);
	case INPUT_PDAT:
		return pdat_read(profile, run, input);
	case INPUT_COVERAGE:
		return coverage_read(profile, run, input);
	default:
		return saved_read(profile, input);
	}
}

static bool check_filters_apply(struct prof_profile *profile, const struct run *run)
{
	const struct input *first = run->inputs.items[0];

	if (!options_pick_launches(&profile->options) || first->kind == INPUT_SAVED_REPORT ||
	    input_in_run(run, INPUT_MON) || input_in_run(run, INPUT_PROFILE_JSON) ||
	    input_in_run(run, INPUT_OPENCL_TRACE))
		return true;
	return refuse(&profile->log, PROBLEM_CANNOT_FILTER, at_file(first->name),
		      "does not list single launches, so '%s' cannot be applied to it",
		      options_describe_selection(profile->pool, &profile->options));
}

static bool read_run(struct prof_profile *profile, struct run *run)
{
	if (!check_filters_apply(profile, run))
		return false;
	for (enum input_kind kind = INPUT_USER_EVENTS; kind < INPUT_KIND_COUNT; kind++) {
		struct input *input = input_in_run(run, kind);

		if (input && !read_kind(profile, run, input))
			return false;
	}
	vec_each(input, &run->inputs)
		input_close(*input);
	run_settle(profile->pool, run);
	/* A saved report has added its own runs. */
	if (!input_in_run(run, INPUT_SAVED_REPORT))
		*vec_push(profile->pool, &profile->runs) = run;
	return true;
}

bool load_runs(struct prof_profile *profile)
{
	bool well = true;

	skip_duplicate_forms(profile);

	const run_vec runs = group_into_runs(profile);

	vec_each(run, &runs)
		if (!carry_on(profile, &well, read_run(profile, *run)))
			break;
	if (runs.count > 1)
		profile->total = NULL;
	return well;
}
