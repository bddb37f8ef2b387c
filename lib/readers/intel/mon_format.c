/* profile.mon as a format: how it is recognised, and how it relates to the profile.json beside it.
 */
#include <inttypes.h>

#include "base/bounds.h"
#include "readers/intel/mon.h"

/* It has no signature. If the first rows are damaged, its name must do; the reader then says how.
 */
static struct claim probe(const struct specimen *specimen)
{
	if (specimen->elf || specimen->json.size)
		return not_mine();
	if (mon_peek(specimen->scratch, specimen->input->head).is_mon)
		return mine_if(true, BY_SHAPE);
	return mine_if(input_has_ending(specimen->input, ".mon"), BY_GUESS);
}

/* A start time is in nanoseconds since boot, so no other run has the same. */
static bool is_made_from(struct input *json, const struct input *mon)
{
	struct pool *pool = json->log->pool;
	const struct mon_peek peek = mon_peek(pool, mon->head);
	struct span text;

	return peek.is_mon && input_read_all(json, MAX_TEXT_BYTES, &text) &&
	       span_find(text, pool_printf(pool, "\"%" PRIu64 "\"", peek.first_start));
}

static void read_only_one(struct profile *profile, struct profile_file *mon,
			  struct profile_file *json)
{
	/* The counters are exact, but say nothing without their build. */
	const struct profile_file *kept = profile->builds.count ? mon : json;
	struct profile_file *spare = kept == mon ? json : mon;

	spare->status = FILE_SET_ASIDE;
	log_note(&profile->log, PROBLEM_COUNTED_ONCE, at_file(spare->input->name),
		 "is the same run as %s, which is read instead", basename(kept->input->name));
}

/* 'aocl profile' leaves a profile.mon and the profile.json that it made from it. */
static bool set_second_forms_aside(struct profile *profile)
{
	vec_each(json, &profile->files)
		for (size_t i = 0;
		     i < profile->files.count && is_in_use_as(*json, &intel_profile_json_format);
		     i++) {
			struct profile_file *mon = profile->files.items[i];

			if (is_in_use_as(mon, &intel_mon_format) &&
			    is_made_from((*json)->input, mon->input))
				read_only_one(profile, mon, *json);
		}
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
