/* Which of the files that belong to compilers' reports are the one report that is meant. */
#include "io/search.h"
#include "load/plan/plan.h"

static bool are_of_one_report(const struct profile_file *a, const struct profile_file *b)
{
	return a->format == b->format && a->folder == b->folder &&
	       same_text(a->input->folder, b->input->folder);
}

/* Of two in one named folder, the upper may well be an old copy, so neither is preferred. */
static bool is_preferred(const struct profile_file *file, const struct profile_file *other)
{
	return !file->is_nearby && other->is_nearby &&
	       (file->named || file->folder != other->folder);
}

/* Each folder of a repeated run may have a copy. */
static bool is_copy(const struct map *chosen_by_name, const struct profile_file *file)
{
	const struct profile_file *chosen = map_get(chosen_by_name, input_plain_name(file->input));

	return chosen && inputs_are_equal(chosen->input, file->input);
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
	struct map chosen_by_name = { 0 };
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
		if (!are_of_one_report(*part, first))
			continue;
		*vec_push(profile->pool, &plan->report) = *part;
		*map_slot(scratch, &chosen_by_name, input_plain_name((*part)->input)) = *part;
	}
	vec_each(part, &parts) {
		if (are_of_one_report(*part, first))
			continue;
		if (is_preferred(first, *part)) {
			plan_leave_out(*part, FILE_SUPERSEDED, "another report was named");
		} else if (is_copy(&chosen_by_name, *part)) {
			plan_leave_out(*part, FILE_SUPERSEDED,
				       "is a copy of another report's file");
		} else {
			give_up(profile, plan, &parts, *part);
			return;
		}
	}
}
