/*
 * Files in a folder that cannot be used, and whose names say nothing. One of them may be a run, and
 * no gate may pass without that. So it draws a warning if what can be read of it is a profile's, or
 * if too little can be read to tell.
 */
#include <errno.h>
#include <unistd.h>

#include "io/plain.h"
#include "load/steps.h"

enum {
	/* Of a file that breaks off sooner, it cannot be told whether it is a profile's. */
	FEWEST_TELLING_BYTES = 256
};

/* Whether too little can be read of the file to be sure that it is no profile. */
static bool hides_its_content(const struct input *input, const struct log *faults)
{
	const bool is_link_to_nothing = access(input->name, F_OK) != 0 && errno == ENOENT;
	const bool breaks_off = log_has(faults, PROBLEM_CANNOT_READ) ||
				log_has(faults, PROBLEM_CUT_FILE) ||
				log_has(faults, PROBLEM_MALFORMED);

	return breaks_off && !is_link_to_nothing && input->head.size < FEWEST_TELLING_BYTES;
}

/* As with old.mon.xz. */
static bool is_packed_profile(const struct input *input)
{
	return plain_other_packer(input->head) && format_of_name(input_stem(input));
}

void weigh_found_file(struct profile *profile, struct profile_file *file, const struct log *faults)
{
	const struct prof_diagnostic *fault = *vec_last(&faults->entries);

	if (file->format || hides_its_content(file->input, faults)) {
		file->status = FILE_DAMAGED;
		file->damage = fault;
	} else if (is_packed_profile(file->input)) {
		file_leave_out(&profile->log, file, FILE_SET_ASIDE,
			       (struct complaint){ PROBLEM_NOT_READ, fault->cause });
	}
}

static const char *describe_damage(struct pool *pool, const struct profile_file *file)
{
	if (!file->format)
		return pool_printf(pool, "is left out, and may be a profile: %s",
				   file->damage->cause);
	return pool_printf(pool, "is left out, though by its content it is a profile's (%s): %s",
			   file->kind, file->damage->cause);
}

bool check_damaged_file(struct profile *profile, const struct profile_file *file)
{
	const struct problem_description *problem = &problems[PROBLEM_DAMAGED_FILE];
	const bool has_others = profile_has_measurement(profile);
	struct prof_diagnostic diagnostic = *file->damage;

	if (has_others) {
		diagnostic.severity = PROF_WARNING;
		diagnostic.code = problem->code;
		diagnostic.cause = describe_damage(profile->pool, file);
		diagnostic.remedy =
			pool_printf(profile->pool, "%s %s", problem->remedy, file->damage->remedy);
	}
	log_copy(&profile->log, &diagnostic);
	return has_others;
}
