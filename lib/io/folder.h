/* Folders on disk. */
#pragma once

#include <dirent.h>

#include "base/pool.h"

/* Open as long as the pool lives. NULL if it is no folder that can be read. */
DIR *folder_open(struct pool *pool, const char *path);
/* Absolute and without links. NULL if there is no such folder or file. */
const char *folder_real_path(struct pool *pool, const char *path);
