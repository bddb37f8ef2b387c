/* Listing the files of a profile: those named, those in named folders, and those beside a build. */
#include "io/folder.h"
#include "io/search.h"
#include "load/steps.h"

enum how_added {
	NAMED_BY_USER,
	FOUND_BY_US,
	FOUND_AS_BACKUP
};

static void add_file(struct profile *profile, struct input *input, enum how_added how)
{
	struct profile_file *file = pool_make(profile->pool, struct profile_file);

	*file = (struct profile_file){
		.input = input,
		.named = how == NAMED_BY_USER,
		.is_backup = how == FOUND_AS_BACKUP,
		.kind = "unknown",
	};
	*vec_push(profile->pool, &profile->files) = file;
}

static bool is_regular_file(const char *path)
{
	struct stat status;

	return !stat(path, &status) && S_ISREG(status.st_mode);
}

/* Also one that cannot be looked at, such as a link to nothing: it must not vanish unseen. */
static bool may_be_regular_file(const char *path)
{
	struct stat status;

	return stat(path, &status) != 0 || S_ISREG(status.st_mode);
}

/* An old copy of a run would be added to the new one. */
static bool is_hidden_or_backup(const char *name)
{
	static const char *const endings[] = { "~", ".bak", ".old", ".orig", ".tmp" };

	array_each(ending, endings)
		if (span_ends(span_of(name), *ending))
			return true;
	return name[0] == '.';
}

/* So that run2 comes before run10. */
static int compare_versions(const void *left, const void *right)
{
	return strverscmp(*(const char *const *)left, *(const char *const *)right);
}

/* What goes before the name of a file in this folder. */
static const char *prefix_for(struct pool *pool, const char *folder)
{
	if (same_text(folder, "."))
		return "";
	if (span_ends(span_of(folder), "/"))
		return folder;
	return pool_printf(pool, "%s/", folder);
}

static void add_folder(struct profile *profile, const char *path, DIR *folder)
{
	SCRATCH_POOL(scratch, profile->pool);
	const char *prefix = prefix_for(scratch, path);
	string_vec paths = { 0 };

	for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
		const char *file = pool_printf(scratch, "%s%s", prefix, entry->d_name);
		const bool means_standard_input = same_text(file, "-");

		if (!means_standard_input && may_be_regular_file(file))
			*vec_push(scratch, &paths) = file;
	}
	vec_sort(&paths, compare_versions);
	vec_each(file, &paths)
		add_file(profile, input_from_path(&profile->log, *file),
			 is_hidden_or_backup(basename(*file)) ? FOUND_AS_BACKUP : FOUND_BY_US);

	const char *name = span_copy(profile->pool, span_of(path));

	*vec_push(profile->pool, &profile->folders) = name;
}

void load_add_path(struct profile *profile, const char *path)
{
	SCRATCH_POOL(scratch, profile->pool);
	DIR *folder = NULL;

	if (!same_text(path, "-"))
		folder = folder_open(scratch, path);
	if (folder)
		add_folder(profile, path, folder);
	else
		add_file(profile, input_from_path(&profile->log, path), NAMED_BY_USER);
}

bool load_add_memory(struct profile *profile, const char *name, struct span bytes)
{
	struct input *input = input_from_memory(&profile->log, name, bytes);

	if (input)
		add_file(profile, input, NAMED_BY_USER);
	return input != NULL;
}

static bool get_status(const struct input *input, struct stat *status)
{
	if (input->given_fd < 0)
		return stat(input->name, status) == 0;
	return fstat(input->given_fd, status) == 0;
}

/* The file among those seen that this one is, under whatever name. If it is new: NULL. */
static struct profile_file *remember(struct pool *pool, struct map *seen, struct profile_file *file)
{
	struct stat status;

	if (!get_status(file->input, &status))
		return NULL;

	const uint64_t identity[] = { status.st_dev, status.st_ino };
	void **slot = map_slot(pool, seen, KEY_OF(identity));
	struct profile_file *earlier = *slot;

	if (!earlier)
		*slot = file;
	return earlier;
}

void drop_repeated_files(struct profile *profile, size_t first)
{
	SCRATCH_POOL(scratch, profile->pool);
	/* Files that come later are companions, which the user never asked for. */
	const bool are_users_files = first == 0;
	struct map seen = { 0 };
	size_t kept = 0;

	if (first == profile->files.count)
		return;
	vec_each(item, &profile->files) {
		struct profile_file *file = *item;
		/* A backup that is a link to a file must not stand in for that. */
		struct profile_file *earlier =
			file->is_backup ? NULL : remember(scratch, &seen, file);

		if (!earlier) {
			profile->files.items[kept++] = file;
			continue;
		}
		if (are_users_files && (file->named || earlier->named))
			log_note(&profile->log, PROBLEM_COUNTED_ONCE, at_file(file->input->name),
				 "is given more than once, and counts once");
		if (file->named)
			earlier->named = true;
	}
	profile->files.count = kept;
}

static bool user_named_one(const struct profile *profile, const struct format *format)
{
	vec_each(file, &profile->files)
		if ((*file)->format == format && (*file)->named)
			return true;
	return false;
}

static void add_companions_of(struct profile *profile, const struct profile_file *build)
{
	const struct input *input = build->input;
	const struct span stem = span_between(input->name, span_end(input_stem(input)));

	for (const char *const *ending = build->format->companion_endings; *ending; ending++) {
		const char *path =
			pool_printf(profile->pool, "%.*s%s", (int)stem.size, stem.at, *ending);

		if (is_regular_file(path))
			add_file(profile, input_from_path(&profile->log, path), FOUND_BY_US);
	}
}

void add_companions(struct profile *profile)
{
	const size_t count = profile->files.count;

	for (size_t i = 0; i < count; i++) {
		const struct profile_file *file = profile->files.items[i];
		const bool is_named_path = file->named && file->input->given_fd < 0;

		if (is_named_path && file->status == FILE_IN_USE && file->format->companion &&
		    !user_named_one(profile, file->format->companion))
			add_companions_of(profile, file);
	}
}

static bool is_packed_copy_of(const struct profile_file *copy, const struct profile_file *original)
{
	const struct input *packed = copy->input, *plain = original->input;

	return is_in_use_as(original, copy->format) && !plain->gzipped &&
	       span_equal(input_plain_name(packed), input_plain_name(plain)) &&
	       same_text(packed->folder, plain->folder) && inputs_are_equal(packed, plain);
}

void set_packed_copies_aside(struct profile *profile)
{
	const struct complaint complaint = {
		PROBLEM_COUNTED_ONCE,
		"is a gzipped copy of the file beside it, which is read instead"
	};

	vec_each(item, &profile->files) {
		struct profile_file *file = *item;

		if (file->status != FILE_IN_USE || !file->input->gzipped ||
		    file->format->role != FORMAT_MEASUREMENT)
			continue;
		vec_each(other, &profile->files)
			if (file->status == FILE_IN_USE && is_packed_copy_of(file, *other))
				file_leave_out(&profile->log, file, FILE_SUPERSEDED, complaint);
	}
}
