/* Which of the files that belong to compilers' reports are the one report that is meant. */
#include "base/text.h"
#include "io/search.h"
#include "load/plan/plan.h"

/* The reports of the kernels of one build are one report. */
static bool are_of_one_report(struct pool *pool, const struct profile_file *a,
			      const struct profile_file *b)
{
	SCRATCH_POOL(scratch, pool);
	const char *build = build_folder_of_report(scratch, a->input->folder);

	if (a->format != b->format)
		return false;
	if (build)
		return same_text(build, build_folder_of_report(scratch, b->input->folder));
	return a->folder == b->folder && same_text(a->input->folder, b->input->folder);
}

/* Of two in one named folder, the upper may well be an old copy, so neither is preferred. */
static bool is_preferred(const struct profile_file *file, const struct profile_file *other)
{
	return !file->is_nearby && other->is_nearby &&
	       (file->named || file->folder != other->folder);
}

/* Each kernel's report may have a file of one name, so its start is a part of the key. */
static struct span key_of(struct pool *pool, const struct profile_file *file)
{
	struct text key = { .pool = pool };
	const uint64_t start = checksum_of(file->input->head);

	text_append(&key, KEY_OF(start));
	text_append(&key, input_plain_name(file->input));
	return text_span(&key);
}

/* Each folder of a repeated run may have a copy. */
static bool is_copy(struct pool *pool, const struct map *chosen, const struct profile_file *file)
{
	const struct profile_file *original = map_get(chosen, key_of(pool, file));

	return original && inputs_are_equal(original->input, file->input);
}

static void give_up(struct profile *profile, struct plan *plan, const file_vec *parts,
		    const struct profile_file *rival)
{
	log_add(&profile->log, plan->needs_report ? PROF_ERROR : PROF_NOTE, PROBLEM_SEVERAL_REPORTS,
		at_file(rival->input->name), "and %s are the reports of different builds",
		plan->report.items[0]->input->name);
	vec_each(part, parts)
		plan_leave_out(*part, FILE_PASSED_OVER, "there are several reports");
	plan->report.count = 0;
}

void choose_report(struct profile *profile, struct plan *plan)
{
	SCRATCH_POOL(scratch, profile->pool);
	const struct profile_file *first = NULL;
	struct map chosen = { 0 };
	file_vec parts = { 0 };

	plan->needs_report = !plan->runs.count || profile->options.wants_compiled;
	vec_each(file, &profile->files) {
		if ((*file)->status != FILE_IN_USE || !is_report_part(*file))
			continue;
		*vec_push(scratch, &parts) = *file;
		plan->needs_report |= (*file)->named;
		if (!first || is_preferred(*file, first))
			first = *file;
	}
	vec_each(part, &parts) {
		if (!are_of_one_report(scratch, *part, first))
			continue;
		*vec_push(profile->pool, &plan->report) = *part;
		*map_slot(scratch, &chosen, key_of(scratch, *part)) = *part;
	}
	vec_each(part, &parts) {
		if (are_of_one_report(scratch, *part, first))
			continue;
		if (is_preferred(first, *part)) {
			plan_leave_out(*part, FILE_SUPERSEDED, "another report was named");
		} else if (is_copy(scratch, &chosen, *part)) {
			plan_leave_out(*part, FILE_SUPERSEDED,
				       "is a copy of another report's file");
		} else {
			give_up(profile, plan, &parts, *part);
			return;
		}
	}
}
