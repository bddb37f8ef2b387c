#include "input/load.h"

#include "analysis/checks.h"
#include "intel/intel.h"
#include "source/source.h"
#include "ti/ti.h"

static bool has_fresh_measurement(const struct prof_profile *profile)
{
	for (enum input_kind kind = INPUT_USER_EVENTS; kind < INPUT_SAVED_REPORT; kind++)
		if (first_input(profile, kind))
			return true;
	return false;
}

/* A build that cannot be used is an error if it was named, or if the folder offers no better. */
static bool matters(const struct prof_profile *profile, const struct input *input)
{
	switch (input->kind) {
	case INPUT_UNPROFILED_BUILD:
	case INPUT_EMULATOR_BUILD:
		return input->named ||
		       (!profile->builds.count && !first_input(profile, INPUT_PROFILE_JSON) &&
			(first_input(profile, INPUT_MON) || !has_fresh_measurement(profile)));
	case INPUT_OTHER_PROGRAM:
	case INPUT_COFF_PROGRAM:
		return input->named || (!profile->program && first_input(profile, INPUT_PDAT) &&
					input_has_ending(input, ".out"));
	case INPUT_USER_EVENTS:
		/* A forked child's file ends in its PID, and may be left over from any run. */
		return input->named || !is_digit(input->name[strlen(input->name) - 1]);
	case INPUT_SAVED_REPORT:
		/* Or a baseline could stand in for a run that crashed, and pass against itself. */
		return input->named;
	default:
		return true;
	}
}

static bool check_build(const struct prof_profile *profile, const struct input *input)
{
	const struct place place = at_file(input->name);

	switch (input->kind) {
	case INPUT_UNPROFILED_BUILD:
		return refuse(input->log, PROBLEM_NOT_PROFILED, place,
			      "was built without -profile, so it has no counters");
	case INPUT_EMULATOR_BUILD:
		return refuse(input->log, PROBLEM_EMULATOR, place,
			      "is an emulator build, which has no counters");
	case INPUT_OTHER_PROGRAM:
	case INPUT_COFF_PROGRAM:
		return ti_refuse_program(profile, input);
	default:
		return true;
	}
}

bool load_check_builds(struct prof_profile *profile)
{
	bool well = true;

	vec_each(item, &profile->inputs) {
		struct input *input = *item;

		input->skipped = input->skipped || !matters(profile, input);
		if (!input->skipped && !carry_on(profile, &well, check_build(profile, input)))
			break;
	}
	return well;
}

static bool refuse_no_measurement(struct prof_profile *profile)
{
	const struct input *first = profile->inputs.count ? profile->inputs.items[0] : NULL;

	if (profile->program)
		return refuse(&profile->log, PROBLEM_NO_PDAT,
			      at_file(profile->program->input->name),
			      "there is no .pdat to go with this executable");
	if (profile->builds.count)
		return refuse(&profile->log, PROBLEM_NO_PROFILE,
			      at_file(profile->builds.items[0]->input->name),
			      "no profile.mon was given to go with this build");
	return refuse(&profile->log, PROBLEM_NO_PROFILE,
		      at_file(profile->folders.count ? profile->folders.items[0]
			      : first                ? first->name
						     : NULL),
		      "no profile.mon, and no other measurement, was found");
}

/* The four runs with shared counters are one measurement, even if each has a file of its own. */
static void join_passes(struct prof_profile *profile)
{
	struct run *total = profile->total;

	vec_each(run, &profile->runs)
		if (run_pass_count(*run) >= run_pass_count(total))
			return;
	vec_each(run, &profile->runs) {
		total->origin = MIN(total->origin, (*run)->origin);
		vec_each(event, &(*run)->events)
			*vec_push(profile->pool, &total->events) = *event;
	}
	run_settle(profile->pool, total);
	total->host.known = false;
	profile->runs.items[0] = total;
	profile->runs.count = 1;
}

static bool add_runs_up(struct prof_profile *profile)
{
	if (profile->runs.count == 1) {
		profile->total = profile->runs.items[0];
		return true;
	}
	if (profile->total || first_input(profile, INPUT_SAVED_REPORT))
		return true;
	profile->total = run_new(profile->pool);
	vec_each(run, &profile->runs)
		if (!run_add(profile->pool, profile->total, *run))
			return refuse(
				&profile->log, PROBLEM_OVERFLOW,
				at_file((*run)->inputs.items[0]->name),
				"a sum overflows 64 bits when this run is added to the others");
	run_settle(profile->pool, profile->total);
	join_passes(profile);
	return true;
}

/* Whether a file that might have been the measurement has had its own message already. */
static bool has_unusable_input(const struct prof_profile *profile)
{
	vec_each(input, &profile->inputs)
		if ((*input)->named && (*input)->kind <= INPUT_UNKNOWN)
			return true;
	return false;
}

static bool read_measurements(struct prof_profile *profile)
{
	if (!has_fresh_measurement(profile) && !first_input(profile, INPUT_SAVED_REPORT))
		return !has_unusable_input(profile) && refuse_no_measurement(profile);
	return load_runs(profile) && add_runs_up(profile);
}

bool load_profile(struct prof_profile *profile)
{
	bool well = true;

	if (!carry_on(profile, &well, load_inspect_inputs(profile)) ||
	    !carry_on(profile, &well, load_check_builds(profile)) ||
	    !carry_on(profile, &well, intel_complete_builds(profile)))
		return false;
	if (!carry_on(profile, &well, read_measurements(profile)))
		return false;
	/* The doctor looks for the source of a build even if no run could be read with it. */
	vec_each(build, &profile->builds)
		(*build)->used |= !profile->runs.count;
	intel_describe_builds(profile);
	sources_resolve(profile);
	return check_profile(profile) && well;
}
