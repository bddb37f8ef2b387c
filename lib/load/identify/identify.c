/*
 * Identifying all files. Some lead to others: a build to its source table, a manifest or XRT's
 * run_summary to what it lists, and a folder with nothing in it to the one below that has
 * something.
 */
#include "load/identify/identify.h"

#include "io/folder.h"

static void list_companion(struct profile *profile, const struct profile_file *file)
{
	SCRATCH_POOL(scratch, profile->pool);
	const char *plain = file->format->companion_of(scratch, file->input);
	const char *paths[] = { plain, pool_printf(scratch, "%s.gz", plain) };

	array_each(path, paths)
		if (is_regular_file(*path))
			listing_add_file(profile, file->folder, *path)->is_stated = true;
}

/* With profiling_directory, only XRT's list stays behind. No path is followed out of the folder. */
static void list_subfolders(struct profile *profile, const struct profile_file *list)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct map seen = { 0 };

	vec_each(listed, &list->listed) {
		const char *subfolder = folder_of(scratch, *listed);

		if (!same_text(subfolder, ".") && stays_below(subfolder) &&
		    map_mark(scratch, &seen, span_of(subfolder)))
			listing_add_files_in(profile, list->folder,
					     path_in(scratch, list->folder->name, subfolder));
	}
}

static void follow(struct profile *profile, struct profile_file *file)
{
	const bool is_in_named_folder =
		file->folder->role == FOLDER_NAMED && !is_hidden_or_backup(file->input->name);

	if (file->condition != FILE_SOUND)
		return;
	if (file->format->role == FORMAT_MANIFEST &&
	    (file->named || (is_in_named_folder && has_own_name(file))))
		list_recorded_files(profile, file);
	else if (file->format->companion_of && file->named && input_can_reopen(file->input))
		list_companion(profile, file);
	else if (is_in_named_folder)
		list_subfolders(profile, file);
}

/* By index, since the list grows meanwhile. */
static void identify_files_from(struct profile *profile, size_t first)
{
	for (size_t i = first; i < profile->files.count; i++) {
		probe_file(profile, profile->files.items[i]);
		follow(profile, profile->files.items[i]);
	}
}

static bool needs_parts_beside(const struct profile_file *file)
{
	return file->condition == FILE_SOUND && input_can_reopen(file->input) &&
	       file->format->has_parts_beside && file->format->has_parts_beside(file->input);
}

static void identify_parts_beside_named(struct profile *profile)
{
	SCRATCH_POOL(scratch, profile->pool);
	const size_t first = profile->files.count;
	struct map seen = { 0 };

	vec_each(file, &profile->named_files)
		if (needs_parts_beside(*file) &&
		    map_mark(scratch, &seen, span_of((*file)->input->folder)))
			listing_add_parts_beside(profile, *file);
	identify_files_from(profile, first);
}

static void identify_report_of(struct profile *profile, struct folder *folder)
{
	const size_t first = profile->files.count;

	listing_add_report(profile, folder);
	identify_files_from(profile, first);
}

/* A run is often made in the folder in which its kernels were built. */
static void identify_builds_beside_run(struct profile *profile, struct folder *folder)
{
	SCRATCH_POOL(scratch, profile->pool);
	const size_t first = profile->files.count;
	const string_vec reports = search_for_builds(scratch, folder);

	vec_each(report, &reports)
		listing_add_report_at(profile, folder, *report);
	identify_files_from(profile, first);
}

static bool is_part_of_own_report(const struct profile_file *file)
{
	return is_report_part(file) && !file->is_nearby;
}

/* What is still wanted of a named folder, given what lies directly in it: enum sought. */
static unsigned sought_below(const struct profile *profile, const struct folder *folder,
			     bool is_any_run_known)
{
	SCRATCH_POOL(scratch, profile->pool);
	const unsigned a_run = profile->options.wants_compiled ? 0 : SEEK_RUN;
	const bool has_report = has_file_that(&folder->files, is_report_part);
	const bool has_build = has_file_that(&folder->files, expects_a_run);

	if (has_file_that(&folder->files, is_trace_of_a_run))
		return 0;
	/* Beside a run from elsewhere, it was named for its build or its report. */
	if (is_any_run_known && (has_build || has_report))
		return 0;
	if (!has_report)
		return SEEK_RUN | SEEK_REPORT;
	if (has_build || is_report_folder(scratch, path_in(scratch, folder->name, REPORT_FOLDER)))
		return a_run;
	/* A report in some subfolder must not hide a run, or another report that lies deeper. */
	return has_file_that(&folder->files, is_part_of_own_report) ? 0 : a_run | SEEK_REPORT;
}

static void identify_folder_below(struct profile *profile, struct folder *folder, const char *path)
{
	const size_t first = profile->files.count;
	struct folder *below = listing_add_folder(profile, path, FOLDER_NAMED);

	folder->role = FOLDER_PASSED_ON;
	listing_add_files_in(profile, below, path);
	identify_files_from(profile, first);
	if (below->role == FOLDER_NAMED)
		identify_report_of(profile, below);
}

void identify_files(struct profile *profile)
{
	SCRATCH_POOL(scratch, profile->pool);
	VEC(struct folder *) named = { 0 };

	identify_files_from(profile, 0);
	identify_parts_beside_named(profile);
	vec_each(folder, &profile->folders)
		if ((*folder)->role == FOLDER_NAMED)
			*vec_push(scratch, &named) = *folder;
	vec_each(folder, &named)
		identify_report_of(profile, *folder);

	const bool is_any_run_known = has_file_that(&profile->files, is_trace_of_a_run);

	vec_each(folder, &named) {
		const unsigned sought = sought_below(profile, *folder, is_any_run_known);
		const string_vec paths =
			sought ? search_below(profile, *folder, sought) : (string_vec){ 0 };

		vec_each(path, &paths)
			identify_folder_below(profile, *folder, *path);
	}
	if (has_file_that(&profile->files, is_trace_of_a_run) &&
	    !has_file_that(&profile->files, is_report_part))
		vec_each(folder, &profile->folders)
			if ((*folder)->role == FOLDER_NAMED || (*folder)->role == FOLDER_PASSED_ON)
				identify_builds_beside_run(profile, *folder);
	check_runs_named_singly(profile);
}
