/* Looking for source on disk: each tail of a recorded path, longest first, under each root. */
#include <fcntl.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/bounds.h"
#include "io/folder.h"
#include "source/search.h"

string_vec disk_roots_near(struct pool *pool, const char *folder)
{
	string_vec roots = { 0 };
	const char *current = folder_real_path(pool, ".");

	for (struct span path = span_of(folder_real_path(pool, folder)); path.size;) {
		*vec_push(pool, &roots) = span_copy(pool, path);
		path = span_between(path.at, span_find_last(path, "/"));
	}
	if (current)
		*vec_push(pool, &roots) = current;
	return roots;
}

bool has_source_ending(const char *path)
{
	static const char *const endings[] = {
		".cl",  ".clh", ".clcpp", ".ocl", ".c",   ".h",   ".cc",  ".hh",  ".cp",  ".cpp",
		".hpp", ".cxx", ".hxx",   ".c++", ".h++", ".inc", ".inl", ".ipp", ".tcc", ".tpp",
		".txx", ".cu",  ".cuh",   ".asm", ".s",   ".sa",  ".v",   ".sv",  ".vhd", ".vhdl",
	};

	array_each(ending, endings)
		if (span_ends_in_any_case(span_of(path), *ending))
			return true;
	return false;
}

/*
 * The path without its links, if it leads to source code; or NULL. A profile may name any file, and
 * reports are passed around, so it must not get a key or a password quoted. Nor will anything but a
 * regular file do: opening a device or a FIFO can block, or have effects.
 */
static const char *real_source_file(struct pool *pool, const char *path, struct stat *status)
{
	if (stat(path, status) || !S_ISREG(status->st_mode) || status->st_size > MAX_SOURCE_BYTES)
		return NULL;

	const char *real = folder_real_path(pool, path);

	return real && has_source_ending(real) ? real : NULL;
}

/* The folder's own spelling of a name, if it has just one. */
static const char *spelling_in(struct pool *pool, const char *folder, const char *name)
{
	SCRATCH_POOL(scratch, pool);
	DIR *entries = folder_open(scratch, folder);
	const char *found = NULL;

	if (!entries)
		return name;
	for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries)) {
		if (strcasecmp(entry->d_name, name) != 0)
			continue;
		if (found)
			return name;
		found = span_copy(pool, span_of(entry->d_name));
	}
	return found ? found : name;
}

static const char *join(struct pool *pool, const char *folder, const char *tail, bool ignore_case)
{
	if (!ignore_case)
		return pool_printf(pool, "%s/%s", folder, tail);
	for (struct span rest = span_of(tail); rest.size;) {
		const char *name = span_copy(pool, span_cut(&rest, '/'));

		folder = pool_printf(pool, "%s/%s", folder, spelling_in(pool, folder, name));
	}
	return folder;
}

/* NULL if there is no such source file. A folder that does not exist is NULL too. */
static const struct candidate *try_file(struct pool *pool, const char *folder, const char *tail,
					bool ignore_case)
{
	if (!folder)
		return NULL;

	SCRATCH_POOL(scratch, pool);
	const char *path = join(scratch, folder, tail, ignore_case);
	struct stat status;

	if (!real_source_file(scratch, path, &status))
		return NULL;

	struct candidate *candidate = pool_make(pool, struct candidate);

	candidate->path = path_normalise(pool, path);
	candidate->identity =
		pool_printf(pool, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
	return candidate;
}

enum ranking {
	ALL_ALIKE, /* so two different files are rivals */
	FIRST_IS_BEST
};

static struct search_result search_roots(struct pool *pool, const string_vec *roots,
					 enum ranking ranking, const char *how, struct path path)
{
	struct search_result result = { .how = how };

	for (const char *tail = path_first_tail(path); tail && !result.best;
	     tail = path_next_tail(tail)) {
		result.matched = strlen(tail);
		vec_each(root, roots) {
			const struct candidate *found = try_file(pool, *root, tail, path.windows);

			if (!found)
				continue;
			if (!result.best)
				result.best = found;
			else if (ranking == ALL_ALIKE &&
				 !same_text(found->identity, result.best->identity))
				result.rival = found;
		}
	}
	return result;
}

static struct search_result search_source_dirs(struct pool *pool, const struct options *options,
					       struct path path)
{
	string_vec named = { 0 };

	vec_each(folder, &options->source_dirs) {
		const char *real = folder_real_path(pool, *folder);

		*vec_push(pool, &named) = real;
	}
	return search_roots(pool, &named, ALL_ALIKE, "under --source-dir", path);
}

struct search_result disk_search_in_checkout(struct pool *pool, const struct options *options,
					     struct path path)
{
	const struct search_result result = search_source_dirs(pool, options, path);
	const char *current = folder_real_path(pool, ".");
	const string_vec roots = { .items = &current, .count = 1 };

	return result.best ? result : search_roots(pool, &roots, FIRST_IS_BEST, "here", path);
}

struct search_result disk_search(struct pool *pool, const struct options *options,
				 const string_vec *near, struct path path)
{
	const struct search_result result = search_source_dirs(pool, options, path);

	if (result.best)
		return result;

	const char *start = path.absolute ? "/" : folder_real_path(pool, ".");
	const struct candidate *recorded = try_file(pool, start, path.text, path.windows);

	if (recorded)
		return (struct search_result){ .best = recorded,
					       .matched = WHOLE_PATH,
					       .how = "at that path" };
	return search_roots(pool, near, FIRST_IS_BEST, "near the profile", path);
}

struct span disk_read(struct pool *pool, const char *path)
{
	struct stat status;
	const char *real = real_source_file(pool, path, &status);

	if (!real)
		return (struct span){ NULL, 0 };

	/* No more than the size it has now: files under /proc claim none, and some never end. */
	char *text = pool_alloc(pool, (size_t)status.st_size + 1, 1);
	const int fd = open(real, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);

	if (fd < 0)
		return (struct span){ NULL, 0 };

	const ssize_t size = read(fd, text, (size_t)status.st_size);

	close(fd);
	if (size < 0)
		return (struct span){ NULL, 0 };
	return (struct span){ text, (size_t)size };
}
