/* Setting the user's result files aside, collecting those of a run, and putting the user's back. */
#include "record/work_folder.h"

#include <errno.h>
#include <linux/magic.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "record/disk.h"
#include "record/result_files.h"
#include "record/say.h"

/* Not hidden: after a kill, this is where the user has to look. */
#define ASIDE_NAME "prof-report-set-aside"
#define NOTE_NAME "README"

static const char note[] =
	"These files are yours, and belong in the folder above. 'prof-report record' moved them here\n"
	"so that the program that it ran could not write over them, and puts them back when it ends.\n"
	"If it was killed, the next 'prof-report record' in that folder does so. You can also move\n"
	"them yourself, once that program has ended.\n";

/* ---- Putting back ---- */

/* The newer file may be a killed run's or the user's own, so it is kept too, named as a backup. */
static bool make_way(struct cli *cli, const char *path)
{
	const char *backup;
	unsigned number = 0;

	do
		backup = pool_printf(cli->pool, "%s.~%u~", path, ++number);
	while (name_is_taken(backup));
	if (!rename_file(path, backup))
		return false;
	log_warning(&cli->log, PROBLEM_NAME_TAKEN, at_file(path),
		    "was written while the older file of that name was set aside, and is now %s",
		    backup);
	return true;
}

static bool put_file_back(struct cli *cli, const char *aside, const char *home)
{
	if ((!name_is_taken(home) || make_way(cli, home)) && rename_file(aside, home))
		return true;
	return refuse(&cli->log, PROBLEM_STILL_ASIDE, at_file(aside),
		      "is yours, and cannot be put back: %s", strerror(errno));
}

/* Adds the name of each file that is back to `returned`. */
static bool put_back(struct cli *cli, const struct work_folder *folder, string_vec *returned)
{
	struct pool *pool = cli->pool;
	const char *aside = path_in(pool, folder->path, ASIDE_NAME);
	bool all_are_back = true;
	string_vec names;

	if (!is_plain_folder(aside))
		return true;
	if (!list_folder(pool, aside, &names))
		return refuse_file(cli, aside, "read");
	vec_each(name, &names) {
		const char *home = path_in(pool, folder->path, *name);

		if (!may_be_result_file(*name))
			continue;
		if (put_file_back(cli, path_in(pool, aside, *name), home))
			*vec_push(pool, returned) = home;
		else
			all_are_back = false;
	}
	if (all_are_back) {
		unlink(path_in(pool, aside, NOTE_NAME));
		rmdir(aside);
	}
	return all_are_back;
}

bool work_folder_give_back(struct cli *cli, struct work_folder *folder)
{
	string_vec returned = { 0 };
	const bool all_are_back = !folder->is_borrowed || put_back(cli, folder, &returned);

	folder->is_borrowed = false;
	lock_release(&folder->lock);
	return all_are_back;
}

/* ---- Setting aside ---- */

/* The files are safe without it, so a failure does not matter. */
static void leave_note(const char *path)
{
	FILE *file = fopen(path, "wxe");

	if (file) {
		fputs(note, file);
		fclose(file);
	}
}

static bool set_aside(struct cli *cli, const struct work_folder *folder, const string_vec *names)
{
	struct pool *pool = cli->pool;
	const char *aside = path_in(pool, folder->path, ASIDE_NAME);

	if (!is_plain_folder(aside) && mkdir(aside, ACCESSPERMS) != 0)
		return refuse_file(cli, aside, "made, to keep the older profiles here safe");
	leave_note(path_in(pool, aside, NOTE_NAME));
	vec_each(name, names) {
		const char *home = path_in(pool, folder->path, *name);

		if (!rename_file(home, path_in(pool, aside, *name)))
			return refuse_file(cli, home, "set aside");
	}
	say(cli, "keeping %s in %s until the recording ends", join_names(pool, names), aside);
	return true;
}

static bool is_on_nfs(const char *path)
{
	struct statfs disk;

	return statfs(path, &disk) == 0 && disk.f_type == NFS_SUPER_MAGIC;
}

bool work_folder_borrow(struct cli *cli, struct work_folder *folder)
{
	struct pool *pool = cli->pool;
	string_vec returned = { 0 }, names;

	if (!lock_take(cli, folder->path, &folder->lock) || !put_back(cli, folder, &returned))
		return false;
	folder->is_borrowed = true;
	if (returned.count)
		say(cli, "put back %s, which a killed recording had set aside",
		    join_names(pool, &returned));
	if (is_on_nfs(folder->path))
		log_warning(&cli->log, PROBLEM_ON_NFS, at_file(real_path_of(pool, folder->path)),
			    "is on NFS, where writing a profile can slow the run down");
	if (!list_folder(pool, folder->path, &names))
		return refuse_file(cli, folder->path, "read");

	const string_vec results = result_files_among(pool, folder->path, &names);

	if (results.count && !set_aside(cli, folder, &results))
		return false;
	vec_each(name, &names)
		if (may_be_result_file(*name) && name_is_taken(path_in(pool, folder->path, *name)))
			map_mark(pool, &folder->users_names, span_of(*name));
	return true;
}

/* ---- Collecting ---- */

/* The passes of shared counters are read from one file, as 'aocl profile' joins them. */
static bool collect_file(struct pool *pool, const char *path, const char *run_folder)
{
	const char *name = clean_string(pool, basename(path));
	const char *earlier = path_in(pool, run_folder, name);

	if (same_text(name, INTEL_PROFILE_NAME) && is_plain_file(earlier))
		return append_file(path, earlier) && unlink(path) == 0;
	return move_file(pool, path, free_path_in(pool, run_folder, name));
}

bool work_folder_collect(struct cli *cli, const struct work_folder *folder, const char *run_folder)
{
	SCRATCH_POOL(scratch, cli->pool);
	bool has_all = true;
	string_vec names;

	if (!list_folder(scratch, folder->path, &names))
		return refuse_file(cli, folder->path, "read");

	const string_vec results = result_files_among(scratch, folder->path, &names);

	/* A runtime says nothing of a write that failed, and the rest may look whole. */
	if (results.count && disk_is_full(folder->path))
		has_all = refuse(&cli->log, PROBLEM_CANNOT_WRITE, at_file(folder->path),
				 "the disk is full, so the run's files may be incomplete");
	vec_each(name, &results) {
		const char *path = path_in(scratch, folder->path, *name);

		/* A link may lead to an old profile. */
		if (map_get(&folder->users_names, span_of(*name)) || !is_plain_file(path))
			continue;
		if (!collect_file(scratch, path, run_folder))
			has_all = refuse_file(cli, path, "moved into the recording");
	}
	return has_all;
}
