/* The files of a profile: what each turned out to be, and what became of it. */
#pragma once

#include "base/amount.h"
#include "base/path.h"
#include "io/input.h"
#include "model/design.h"

struct format; /* opaque here: only the readers and the loader look inside */

/* What identifying a file has shown. */
enum file_condition {
	FILE_UNRELATED, /* was only found, and has nothing to do with a profile */
	FILE_SOUND,
	FILE_DAMAGED,    /* unreadable, cut or of no known kind; `damage` says which */
	FILE_UNSUPPORTED /* we know its kind and cannot use it, as with an emulator build */
};

/* What the plan has made of a file. Nothing but plan_leave_out() changes it. */
enum file_status {
	FILE_IN_USE,
	FILE_SUPERSEDED,  /* another file has the same, or better */
	FILE_STALE,       /* left over from another run */
	FILE_PASSED_OVER, /* would be read if it were named */
	FILE_UNUSABLE     /* damaged or unsupported */
};

/* What a measurement says of the process that wrote it. A time that it does not say is NAN. */
struct stamp {
	struct maybe pid;
	double date;         /* on that machine's calendar, in seconds */
	double began, ended; /* the process's life, on the same calendar */
	double epoch_ms;     /* the date again, where the file has it as Unix time */
	/* If a process writes several files of this format: which of them it is. Else NULL. */
	const char *part;
	const char *command_digest; /* if it was recorded; else NULL */
	bool is_simulated;          /* it says that the device was a simulator */
	bool needs_simulation;      /* it says nothing, but only a simulator writes such a file */
};

struct profile_file {
	struct input *input;
	struct folder *folder; /* with whose files it is planned */
	size_t position;       /* among the profile's files */

	/* ---- How it came to be listed ---- */
	bool named;     /* by the user */
	bool is_stated; /* named, listed by a recording, or the companion of such a file */
	bool is_nearby; /* a part of a compiler's report, from somewhere below its `folder` */

	/* ---- What it is ---- */
	enum file_condition condition;
	const struct format *format; /* NULL unless something speaks for one */
	const char *kind;            /* the same in words */
	const struct prof_diagnostic *damage;
	struct complaint why_unsupported;
	struct complaint if_alone; /* the error if no measurement goes with it */
	struct stamp stamp;

	/* ---- What it holds, if it is a build or a companion ---- */
	struct span report;   /* a compiler's report */
	source_table sources; /* source text */
	string_vec listed;    /* the paths of a run's files, from its own folder */

	/* ---- What became of it ---- */
	enum file_status status;
	const char *reason; /* for any status but FILE_IN_USE */
};

typedef VEC(struct profile_file *) file_vec;

/* How the files of a folder came to be listed. Each of these overrides those before it. */
enum folder_role {
	FOLDER_OF_NAMED_FILES, /* it has only those */
	FOLDER_NAMED,          /* or found below one that was; it has all that lies in it */
	FOLDER_PASSED_ON,      /* named, but it stands for a folder below it */
	FOLDER_OF_RECORDING,   /* it has a manifest */
	FOLDER_OF_RECORDED_RUN /* it has what a recording lists for one run */
};

struct folder {
	const char *name; /* as the user would spell it */
	enum folder_role role;
	const struct folder *recording; /* the folder of the recording that lists it, or NULL */
	file_vec files;
	struct map files_by_path;
	bool has_run; /* by the plan */
};

/* The key of a file in its folder's `files_by_path`. */
static inline struct span file_key(struct pool *pool, const struct input *beside, const char *name)
{
	return span_of(path_in(pool, beside->folder, name));
}

/* The listed file of that name that lies beside this one, or NULL. */
static inline struct profile_file *file_beside(struct pool *pool, const struct profile_file *file,
					       const char *name)
{
	return map_get(&file->folder->files_by_path, file_key(pool, file->input, name));
}

/* For a reader of builds that finds out only while reading that the file is of no use. */
static inline void file_is_unsupported(struct profile_file *file, const char *kind,
				       struct complaint why)
{
	file->condition = FILE_UNSUPPORTED;
	file->kind = kind;
	file->why_unsupported = why;
}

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
