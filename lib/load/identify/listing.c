/* Listing the files of a profile, each once, under the folder with which it will be planned. */
#include <math.h>

#include "io/folder.h"
#include "load/identify/identify.h"

/* ---- Folders and files ---- */

struct folder *listing_add_folder(struct profile *profile, const char *path, enum folder_role role)
{
	struct pool *pool = profile->pool;
	SCRATCH_POOL(scratch, pool);
	const char *real_path = folder_real_path(scratch, path);
	void **slot =
		map_slot(pool, &profile->folders_by_path, span_of(real_path ? real_path : path));
	struct folder *folder = *slot;

	if (!folder) {
		*slot = folder = pool_make(pool, struct folder);
		*vec_push(pool, &profile->folders) = folder;
	}
	if (!folder->name || role > folder->role) {
		folder->name = span_copy(pool, span_of(path));
		folder->role = role;
	}
	return folder;
}

static struct profile_file *add_input(struct profile *profile, struct folder *folder,
				      struct input *input)
{
	struct profile_file *file = pool_make(profile->pool, struct profile_file);

	*file = (struct profile_file){
		.input = input,
		.folder = folder,
		.position = profile->files.count,
		.kind = "unknown",
		.stamp = { .date = NAN, .began = NAN, .ended = NAN, .epoch_ms = NAN },
	};
	*vec_push(profile->pool, &profile->files) = file;
	*vec_push(profile->pool, &folder->files) = file;
	return file;
}

struct profile_file *listing_add_file(struct profile *profile, struct folder *folder,
				      const char *path)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct input *input = input_from_path(&profile->log, path);
	void **slot = map_slot(profile->pool, &folder->files_by_path,
			       file_key(scratch, input, basename(input->name)));

	if (!*slot)
		*slot = add_input(profile, folder, input);
	return *slot;
}

void listing_add_files_in(struct profile *profile, struct folder *folder, const char *path)
{
	SCRATCH_POOL(scratch, profile->pool);
	const struct folder_entries entries = folder_entries(scratch, path);

	vec_each(file, &entries.files)
		listing_add_file(profile, folder, *file);
}

/* ---- Compilers' reports. Their parts are known by their place, so a damaged one is not missed. */

struct report_part {
	const char *path;
	const struct format *format;
};

typedef VEC(struct report_part) report_part_vec;

static void find_parts_in(struct pool *pool, const struct format *format, const char *path,
			  report_part_vec *parts)
{
	const struct folder_entries entries = folder_entries(pool, path);

	vec_each(file, &entries.files)
		if (format->is_report_part(plain_name_of(*file)) && !is_hidden_or_backup(*file))
			*vec_push(pool, parts) = (struct report_part){ *file, format };
}

static void find_parts_of(struct pool *pool, const struct format *format, const char *path,
			  report_part_vec *parts)
{
	const size_t count_before = parts->count;

	for (const char *const *place = format->report_places; *place; place++)
		find_parts_in(pool, format, path_in(pool, path, *place), parts);
	if (parts->count > count_before)
		return;
	for (const char *const *place = format->spare_report_parts; place && *place; place++) {
		const char *file = path_in(pool, path, *place);

		if (is_regular_file(file))
			*vec_push(pool, parts) = (struct report_part){ file, format };
	}
}

static report_part_vec report_parts(struct pool *pool, const char *path)
{
	report_part_vec parts = { 0 };

	vec_each(format, &all_formats)
		if ((*format)->report_places)
			find_parts_of(pool, *format, path, &parts);
	return parts;
}

bool is_report_folder(struct pool *pool, const char *path)
{
	SCRATCH_POOL(scratch, pool);

	return report_parts(scratch, path).count > 0;
}

static void list_parts(struct profile *profile, struct folder *folder, const report_part_vec *parts,
		       bool are_nearby)
{
	vec_each(part, parts) {
		struct profile_file *file = listing_add_file(profile, folder, part->path);

		file->format = part->format;
		file->is_nearby = are_nearby;
	}
}

/* False if there is no report at the path. */
static bool list_report_at(struct profile *profile, struct folder *folder, const char *path)
{
	SCRATCH_POOL(scratch, profile->pool);
	const report_part_vec parts = report_parts(scratch, path);

	list_parts(profile, folder, &parts, !same_text(path, folder->name));
	return parts.count > 0;
}

void listing_add_report_at(struct profile *profile, struct folder *folder, const char *path)
{
	SCRATCH_POOL(scratch, profile->pool);
	report_part_vec loose = { 0 };

	if (list_report_at(profile, folder, path))
		return;
	vec_each(format, &all_formats)
		if ((*format)->is_report_part)
			find_parts_in(scratch, *format, path, &loose);
	list_parts(profile, folder, &loose, true);
}

/* A file that is listed already, such as another named one, is left to its probe. */
void listing_add_parts_beside(struct profile *profile, const struct profile_file *part)
{
	SCRATCH_POOL(scratch, profile->pool);
	report_part_vec parts = { 0 };

	find_parts_in(scratch, part->format, folder_of(scratch, part->input->name), &parts);
	vec_each(other, &parts)
		if (!file_beside(scratch, part, basename(other->path)))
			listing_add_file(profile, part->folder, other->path)->format = part->format;
}

void listing_add_report(struct profile *profile, struct folder *folder)
{
	SCRATCH_POOL(scratch, profile->pool);

	/* A report inside a report is a stray copy. */
	if (list_report_at(profile, folder, folder->name) ||
	    list_report_at(profile, folder, path_in(scratch, folder->name, REPORT_FOLDER)))
		return;

	const struct folder_entries entries = folder_entries(scratch, folder->name);

	vec_each(subfolder, &entries.folders)
		if (!is_hidden_or_backup(*subfolder))
			list_report_at(profile, folder,
				       path_in(scratch, *subfolder, REPORT_FOLDER));
}

/* ---- What the user names ---- */

static void name_file(struct profile *profile, struct profile_file *file)
{
	if (file->named)
		log_note(&profile->log, PROBLEM_COUNTED_ONCE, at_file(file->input->name),
			 "is given more than once, and counts once");
	else
		*vec_push(profile->pool, &profile->named_files) = file;
	file->named = file->is_stated = true;
}

static void name_folder(struct profile *profile, const char *path)
{
	listing_add_files_in(profile, listing_add_folder(profile, path, FOLDER_NAMED), path);
}

void load_add_path(struct profile *profile, const char *path)
{
	SCRATCH_POOL(scratch, profile->pool);
	const char *parent = folder_of(scratch, path);
	/* That page is what people know of a compiler's report, but it has none of the figures. */
	const bool is_vendors_page = span_ends(span_of(path), ".html") && is_regular_file(path) &&
				     is_report_folder(scratch, parent);

	if (!same_text(path, "-") && folder_open(scratch, path))
		name_folder(profile, path);
	else if (is_vendors_page)
		name_folder(profile, parent);
	else
		name_file(profile, listing_add_file(profile,
						    listing_add_folder(profile, parent,
								       FOLDER_OF_NAMED_FILES),
						    path));
}

bool load_add_memory(struct profile *profile, const char *name, struct span bytes)
{
	struct input *input = input_from_memory(&profile->log, name, bytes);

	if (input)
		name_file(profile,
			  add_input(profile,
				    listing_add_folder(profile, ".", FOLDER_OF_NAMED_FILES),
				    input));
	return input != NULL;
}
