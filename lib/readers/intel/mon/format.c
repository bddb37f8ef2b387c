/* profile.mon as a format: how it is recognised, and what becomes of a profile.json beside it. */
#include <inttypes.h>

#include "io/search.h"
#include "readers/intel/intel.h"
#include "readers/intel/mon/mon.h"

/* It has no signature. If most rows are damaged its name must do, and the reader says how. */
static struct probe_result probe(const struct probe_input *probed)
{
	if (probed->elf || probed->json.size)
		return not_mine();

	const struct span head = probed->input->head;

	if (mon_peek(probed->scratch, head).is_mon || mon_is_mostly_rows(probed->scratch, head))
		return mine_if(true, BY_SHAPE);
	return mine_if(input_has_ending(probed->input, ".mon"), BY_GUESS);
}

/* A start time is in nanoseconds since boot, so no other run has the same. */
static bool is_made_from(struct input *json, const struct input *mon)
{
	struct pool *pool = json->log->pool;
	const struct mon_peek peek = mon_peek(pool, mon->head);

	return peek.is_mon &&
	       input_contains(json, pool_printf(pool, "\"%" PRIu64 "\"", peek.first_start));
}

static void set_aside(struct profile *profile, struct profile_file *spare,
		      const struct profile_file *kept)
{
	const char *cause =
		pool_printf(profile->pool, "is the same run as %s, which is read instead",
			    basename(kept->input->name));

	file_leave_out(&profile->log, spare, FILE_SUPERSEDED,
		       (struct complaint){ PROBLEM_COUNTED_ONCE, cause });
}

/* The counters of profile.mon are exact, so it is the better form, but only with its build. */
static void keep_better_form(struct profile *profile, struct profile_file *json)
{
	vec_each(file, &profile->files) {
		struct profile_file *mon = *file;

		if (!is_in_use_as(mon, &intel_mon_format) || !is_made_from(json->input, mon->input))
			continue;
		if (profile->builds.count) {
			set_aside(profile, json, mon);
			return;
		}
		set_aside(profile, mon, json);
	}
}

/* 'aocl profile' leaves a profile.mon and the profile.json that it made from it. */
static bool set_second_forms_aside(struct profile *profile)
{
	vec_each(file, &profile->files)
		if (is_in_use_as(*file, &intel_profile_json_format))
			keep_better_form(profile, *file);
	return true;
}

const struct format intel_mon_format = {
	.name = "Intel profile.mon",
	.role = FORMAT_MEASUREMENT,
	.probe = probe,
	.read_run = mon_read,
	.relate_files = set_second_forms_aside,
	.endings = ENDINGS(".mon"),
	.if_missing = { PROBLEM_NO_PROFILE, "there is no such file" },
	INTEL_MEASUREMENT,
};
