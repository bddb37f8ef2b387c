/*
 * A folder into which the command's runtime writes, always under the same names. While it is
 * borrowed, the user's files of those names wait in a subfolder, so whatever has such a name after
 * a run is that run's.
 *
 * The user's files are only ever renamed, within their file system and never over another file. So
 * at any moment each is whole, in one of two places, and no record of progress is needed.
 */
#pragma once

#include "base/map.h"
#include "record/lock.h"

struct work_folder {
	const char *path;
	struct lock lock;
	bool is_borrowed;
	struct map users_names; /* of the files that stayed, which no run may take */
};

/* Each of these logs why it is false. */

/* First it puts back what a killed recording left aside. Give it back even after a failure. */
bool work_folder_borrow(struct cli *cli, struct work_folder *folder);
/* Moves the new result files into a run's folder. Any that cannot be moved stay where they are. */
bool work_folder_collect(struct cli *cli, const struct work_folder *folder, const char *run_folder);
bool work_folder_give_back(struct cli *cli, struct work_folder *folder);
