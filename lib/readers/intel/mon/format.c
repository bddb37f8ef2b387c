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

/* NULL if none of the files is the profile.mon that the JSON was made from. */
static struct profile_file *origin_among(const file_vec *files, struct input *json)
{
	vec_each(file, files)
		if (is_in_use_as(*file, &intel_mon_format) && is_made_from(json, (*file)->input))
			return *file;
	return NULL;
}

/* The counters of profile.mon are exact, so it is the better form, but only with its build. */
struct lesser_form intel_find_lesser_form(const struct profile *profile, struct profile_file *json)
{
	struct profile_file *mon = origin_among(&json->folder->files, json->input);

	if (!mon && json->named)
		mon = origin_among(&profile->files, json->input);
	if (!mon)
		return (struct lesser_form){ 0 };

	const struct profile_file *better = profile->builds.count ? mon : json;
	const char *cause =
		pool_printf(profile->pool, "is the same run as %s, which is read instead",
			    basename(better->input->name));

	return (struct lesser_form){ better == mon ? json : mon, { PROBLEM_COUNTED_ONCE, cause } };
}

/* The second is what 'aocl profile' joins the passes of shared counters into. */
static bool is_own_name(struct span name)
{
	return span_is(name, "profile.mon") || span_is(name, "profile_shared.mon");
}

const struct format intel_mon_format = {
	.name = "Intel profile.mon",
	.role = FORMAT_MEASUREMENT,
	.probe = probe,
	.read_run = mon_read,
	.is_own_name = is_own_name,
	.endings = ENDINGS(".mon"),
	.if_missing = { PROBLEM_NO_PROFILE, "there is no such file" },
	INTEL_MEASUREMENT,
};
