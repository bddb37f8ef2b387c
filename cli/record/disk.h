/*
 * The few things that a recording does to files. None of them replaces a file unless it is told to.
 * Those that give a bool leave the cause of a failure in errno.
 */
#pragma once

#include <stdio.h>

#include "base/path.h"

/* Absolute and without links. NULL if there is no such file. */
const char *real_path_of(struct pool *pool, const char *path);

/* These three do not follow a link. */
bool name_is_taken(const char *path);
bool is_plain_file(const char *path);
bool is_plain_folder(const char *path);
/* Whether it is a regular file, or a link to one. */
bool leads_to_file(const char *path);
/* Whether the two exist, and lead to one file or folder. */
bool is_same_place(const char *a, const char *b);

/* The names in a folder, sorted, without "." and "..". */
bool list_folder(struct pool *pool, const char *folder, string_vec *names);
/* A path in the folder that is not taken: "profile.mon", or else "profile.2.mon" and so on. */
const char *free_path_in(struct pool *pool, const char *folder, const char *name);
bool disk_is_full(const char *folder);

bool read_file(struct pool *pool, const char *path, struct span *bytes);

enum if_taken {
	FAIL_IF_TAKEN,
	REPLACE_IF_TAKEN
};

/* What to put into a file. fill() is false, with errno set, if it fails. */
struct content {
	bool (*fill)(FILE *file, const void *context);
	const void *context;
};

struct content content_of_text(const char *text);
struct content content_of_file(const char *path);
/* The file appears whole or not at all. */
bool write_file(struct pool *pool, const char *path, struct content content,
		enum if_taken if_taken);
/* A failure may leave a part of it added. */
bool append_file(const char *from, const char *to);

/* Within one file system, so the file is at one of the two places whatever happens. */
bool rename_file(const char *from, const char *to);
/* Also to another file system. The original goes only once its copy is safe on disk. */
bool move_file(struct pool *pool, const char *from, const char *to);
