/* libc allocates for both of these, and a failure to must not pass for a missing folder. */
#include "io/folder.h"

#include <stdlib.h>
#include <sys/stat.h>

static void close_folder(void *folder)
{
	closedir(folder);
}

DIR *folder_open(struct pool *pool, const char *path)
{
	DIR *folder = opendir(path);

	if (!folder)
		pool_check_errno(pool);
	return pool_defer(pool, close_folder, folder);
}

const char *folder_real_path(struct pool *pool, const char *path)
{
	char *real = realpath(path, NULL);

	if (!real)
		pool_check_errno(pool);
	return pool_defer(pool, free, real);
}

static int by_version(const void *left, const void *right)
{
	return strverscmp(*(const char *const *)left, *(const char *const *)right);
}

/* Most file systems say it with the name, which spares a system call for each entry. */
static mode_t type_of(const struct dirent *entry, const char *path)
{
	struct stat status;

	if (entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN)
		return (mode_t)DTTOIF(entry->d_type);
	return stat(path, &status) == 0 ? status.st_mode : S_IFREG;
}

struct folder_entries folder_entries(struct pool *pool, const char *path)
{
	SCRATCH_POOL(scratch, pool);
	DIR *folder = folder_open(scratch, path);
	struct folder_entries entries = { 0 };

	for (const struct dirent *entry; folder && (entry = readdir(folder));) {
		if (same_text(entry->d_name, ".") || same_text(entry->d_name, ".."))
			continue;

		const char *entry_path = path_in(pool, path, entry->d_name);
		const mode_t type = type_of(entry, entry_path);

		if (S_ISREG(type))
			*vec_push(pool, &entries.files) = entry_path;
		else if (S_ISDIR(type))
			*vec_push(pool, &entries.folders) = entry_path;
	}
	vec_sort(&entries.files, by_version);
	vec_sort(&entries.folders, by_version);
	return entries;
}

bool is_regular_file(const char *path)
{
	struct stat status;

	return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

struct span plain_name_of(const char *path)
{
	struct span name = span_of(basename(path));

	span_drop(&name, ".gz");
	return name;
}

bool is_hidden_or_backup(const char *path)
{
	static const char *const endings[] = { "~", ".bak", ".old", ".orig", ".tmp" };

	array_each(ending, endings)
		if (span_ends(plain_name_of(path), *ending))
			return true;
	return *basename(path) == '.';
}
