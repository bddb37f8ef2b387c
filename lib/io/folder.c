/* libc allocates for both of these, and a failure to must not pass for a missing folder. */
#include "io/folder.h"

#include <stdlib.h>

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
