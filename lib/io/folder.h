/* Folders on disk. */
#pragma once

#include <dirent.h>

#include "base/path.h"

/* Open as long as the pool lives. NULL if it is no folder that can be read. */
DIR *folder_open(struct pool *pool, const char *path);
/* Absolute and without links. NULL if there is no such folder or file. */
const char *folder_real_path(struct pool *pool, const char *path);

/* The paths of what lies in a folder, with run2 before run10. Links are followed. */
struct folder_entries {
	string_vec files; /* with any that cannot be looked at, such as a link to nothing */
	string_vec folders;
};

/* None if it is no folder that can be read. */
struct folder_entries folder_entries(struct pool *pool, const char *path);
bool is_regular_file(const char *path);

/* The name without its folder and any ".gz". */
struct span plain_name_of(const char *path);
/* By its name. */
bool is_hidden_or_backup(const char *path);
