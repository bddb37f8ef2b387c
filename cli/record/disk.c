/* Listing, writing and moving files, for a recording. */
#include "record/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/bounds.h"
#include "cli.h"

enum {
	PIECE_BYTES = 64 * 1024
};

/* ---- Paths ---- */

const char *real_path_of(struct pool *pool, const char *path)
{
	return pool_defer(pool, free, realpath(path, NULL));
}

const char *free_path_in(struct pool *pool, const char *folder, const char *name)
{
	const char *ending = strchrnul(name, '.');
	const char *path = path_in(pool, folder, name);

	for (unsigned number = 2; name_is_taken(path); number++)
		path = path_in(
			pool, folder,
			pool_printf(pool, "%.*s.%u%s", (int)(ending - name), name, number, ending));
	return path;
}

/* ---- Looking ---- */

bool name_is_taken(const char *path)
{
	struct stat status;

	return lstat(path, &status) == 0;
}

bool is_plain_file(const char *path)
{
	struct stat status;

	return lstat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_plain_folder(const char *path)
{
	struct stat status;

	return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool leads_to_file(const char *path)
{
	struct stat status;

	return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_same_place(const char *a, const char *b)
{
	struct stat of_a, of_b;

	return stat(a, &of_a) == 0 && stat(b, &of_b) == 0 && is_same_inode(&of_a, &of_b);
}

bool list_folder(struct pool *pool, const char *folder, string_vec *names)
{
	struct dirent **entries;
	const int count = scandir(folder, &entries, NULL, versionsort);

	*names = (string_vec){ 0 };
	if (count < 0)
		return false;
	for (int i = 0; i < count; i++) {
		const char *name = entries[i]->d_name;

		if (!same_text(name, ".") && !same_text(name, ".."))
			*vec_push(pool, names) = span_copy(pool, span_of(name));
		free(entries[i]);
	}
	free(entries);
	return true;
}

bool disk_is_full(const char *folder)
{
	struct statvfs disk;

	/* Some file systems give no sizes at all, and most keep a reserve for root. */
	return statvfs(folder, &disk) == 0 && disk.f_blocks &&
	       (geteuid() == 0 ? disk.f_bfree : disk.f_bavail) == 0;
}

/* ---- Reading and writing ---- */

/* Passes on whether the work succeeded, and its errno. */
static bool close_after(FILE *file, bool succeeded)
{
	const int error = errno;

	if (fclose(file) != 0 && succeeded)
		return false;
	errno = error;
	return succeeded;
}

bool read_file(struct pool *pool, const char *path, struct span *bytes)
{
	struct text text = { .pool = pool };
	FILE *file = fopen(path, "re");

	if (!file)
		return false;
	while (!feof(file) && !ferror(file) && text.size <= MAX_SOURCE_BYTES)
		text.size += fread(text_reserve(&text, PIECE_BYTES), 1, PIECE_BYTES, file);
	if (text.size > MAX_SOURCE_BYTES)
		errno = EFBIG;
	*bytes = text_span(&text);
	return close_after(file, !ferror(file) && text.size <= MAX_SOURCE_BYTES);
}

static bool fill_with_text(FILE *file, const void *text)
{
	return fputs(text, file) >= 0;
}

struct content content_of_text(const char *text)
{
	return (struct content){ fill_with_text, text };
}

static bool fill_with_file(FILE *file, const void *path)
{
	FILE *original = fopen(path, "re");
	char piece[PIECE_BYTES];

	if (!original)
		return false;
	while (!feof(original) && !ferror(original) && !ferror(file))
		fwrite(piece, 1, fread(piece, 1, sizeof piece, original), file);
	return close_after(original, !ferror(original) && !ferror(file));
}

struct content content_of_file(const char *path)
{
	return (struct content){ fill_with_file, path };
}

static bool fill_and_sync(FILE *file, struct content content)
{
	return content.fill(file, content.context) && fflush(file) == 0 && !ferror(file) &&
	       fsync(fileno(file)) == 0;
}

bool write_file(struct pool *pool, const char *path, struct content content, enum if_taken if_taken)
{
	/* Hidden, so that what a kill leaves behind is never read as an input. */
	const char *temporary = path_in(pool, folder_of(pool, path),
					pool_printf(pool, ".prof-report-%d", (int)getpid()));
	FILE *file = fopen(temporary, "wxe");

	if (!file)
		return false;
	if (close_after(file, fill_and_sync(file, content)) &&
	    (if_taken == REPLACE_IF_TAKEN ? rename(temporary, path) == 0
					  : rename_file(temporary, path)))
		return true;

	const int error = errno;

	unlink(temporary);
	errno = error;
	return false;
}

bool append_file(const char *from, const char *to)
{
	FILE *file = fopen(to, "ae");

	return file && close_after(file, fill_and_sync(file, content_of_file(from)));
}

/* ---- Moving ---- */

bool rename_file(const char *from, const char *to)
{
	if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0)
		return true;
	/* NFS, for one, does not know that flag. */
	if (errno != EINVAL && errno != ENOSYS)
		return false;
	if (!name_is_taken(to))
		return rename(from, to) == 0;
	errno = EEXIST;
	return false;
}

bool move_file(struct pool *pool, const char *from, const char *to)
{
	struct stat status;

	if (rename_file(from, to))
		return true;
	if (errno != EXDEV || stat(from, &status) != 0 ||
	    !write_file(pool, to, content_of_file(from), FAIL_IF_TAKEN))
		return false;
	/* Not every file system keeps these, and the copy is good without them. */
	chmod(to, status.st_mode & ACCESSPERMS);
	utimensat(AT_FDCWD, to, (struct timespec[]){ status.st_atim, status.st_mtim }, 0);
	return unlink(from) == 0;
}
