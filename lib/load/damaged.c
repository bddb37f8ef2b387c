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

/* Whether it is named as a renamed profile would be, apart from any packer's ending. */
static bool has_name_of_data(const struct input *input)
{
	const struct span name = input_plain_name(input), stem = input_stem(input);

	if (plain_other_packer(input->head) &&
	    (span_ends(stem, ".csv") || span_ends(stem, ".json")))
		return true;
	return span_ends(name, ".csv") || span_ends(name, ".json");
}

/* Probes go by how a file starts. If that is lost, a phrase further on may still tell. */
static bool has_telltale(struct span head)
{
	vec_each(format, &all_formats)
		if ((*format)->telltale && span_find(head, (*format)->telltale))
			return true;
	return false;
}

static bool may_be_profile(const struct input *input, const struct log *faults)
{
	const bool is_wiped = input->head.size && span_is_all_nul(input->head);

	if (hides_its_content(input, faults) || is_packed_profile(input))
		return true;
	return has_name_of_data(input) && (is_wiped || has_telltale(input->head));
}

/* Nothing says that it is a profile, but nothing of it could be read either. */
static bool is_worth_a_word(const struct input *input)
{
	return has_name_of_data(input) && (!input->head.size || plain_other_packer(input->head));
}

void weigh_found_file(struct profile *profile, struct profile_file *file, const struct log *faults)
{
	const struct prof_diagnostic *fault = *vec_last(&faults->entries);

	if (file->format || may_be_profile(file->input, faults)) {
		file->status = FILE_DAMAGED;
		file->damage = fault;
	} else if (is_worth_a_word(file->input)) {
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
