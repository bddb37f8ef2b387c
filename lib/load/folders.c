/* Noticing a folder that was named for a run, and has none. */
#include "io/folder.h"
#include "load/steps.h"

static bool has_run_in(const struct profile *profile, const char *folder)
{
	vec_each(file, &profile->files)
		if (is_measurement_in_use(*file) && same_text((*file)->input->folder, folder))
			return true;
	return false;
}

/* Whether a folder with a run has a file of the same name, as folders of repeated runs do. */
static bool has_twin_beside_a_run(const struct profile *profile, const struct profile_file *file)
{
	vec_each(other, &profile->files)
		if (same_text(basename((*other)->input->name), basename(file->input->name)) &&
		    has_run_in(profile, (*other)->input->folder))
			return true;
	return false;
}

/* A folder may also be named for its build or its source. */
static bool is_meant_for_a_run(const struct profile *profile, const char *folder)
{
	bool is_empty = true;

	vec_each(file, &profile->files) {
		if (!same_text((*file)->input->folder, folder) || (*file)->is_backup)
			continue;
		if ((*file)->status == FILE_IN_USE && has_twin_beside_a_run(profile, *file))
			return true;
		is_empty = false;
	}
	return is_empty;
}

void check_each_folder_has_a_run(struct profile *profile)
{
	vec_each(name, &profile->folders) {
		const char *folder = folder_real_path(profile->pool, *name);

		if (folder && !has_run_in(profile, folder) && is_meant_for_a_run(profile, folder))
			log_warning(&profile->log, PROBLEM_NO_RUN_IN_FOLDER, at_file(*name),
				    "has no measurement, so only the other runs count");
	}
}
