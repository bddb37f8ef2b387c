/* The files of a profile: what each turned out to be, and what became of it. */
#pragma once

#include "io/input.h"
#include "model/design.h"

struct format; /* opaque here: only the readers and the loader look inside */

enum file_status {
	FILE_FOREIGN,    /* lies in a named folder, and has nothing to do with a profile */
	FILE_UNUSABLE,   /* unreadable, damaged or unknown, and an error has said so */
	FILE_DAMAGED,    /* the same, but it was only found in a folder, so the others are read */
	FILE_NOT_READ,   /* we know its kind and cannot use it, as with an emulator build */
	FILE_SET_ASIDE,  /* not needed, as a build that nothing ran */
	FILE_SUPERSEDED, /* another file has the same, or better */
	FILE_STALE,      /* left over from another run */
	FILE_IN_USE
};

struct profile_file {
	struct input *input;
	bool named;     /* by the user, rather than found in a folder or beside another file */
	bool is_backup; /* by its name; it is only listed */

	const struct format *format; /* NULL unless one has claimed it */
	const char *kind;            /* what it is, in words */
	bool is_guess;               /* only its name or a common trait speaks for that */
	enum file_status status;
	struct complaint why_not_read;        /* of an unusable one, only if no error names it */
	const struct prof_diagnostic *damage; /* what is wrong with a damaged one */
	/* The error if there is no measurement to go with it. It starts as its format's. */
	struct complaint if_alone;
	/*
	 * Files with one number are of one process, and so of one run. 0: the format cannot tell.
	 */
	size_t process;

	struct span report;   /* the compiler's report that a build or companion holds, if any */
	source_table sources; /* the source text that is embedded in it */
};

typedef VEC(struct profile_file *) file_vec;

static inline bool is_in_use_as(const struct profile_file *file, const struct format *format)
{
	return file->format == format && file->status == FILE_IN_USE;
}

/* The first file of that format that is in use, or NULL. */
static inline struct profile_file *file_in_use(const file_vec *files, const struct format *format)
{
	vec_each(file, files)
		if (is_in_use_as(*file, format))
			return *file;
	return NULL;
}
