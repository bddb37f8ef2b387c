/* What a file says about the process that wrote it. */
#pragma once

#include "readers/xrt/xrt.h"

struct stamp {
	struct profile_file *file;
	struct maybe pid; /* a trace has one; a summary gets that of the list which names it */
	double time;      /* local, in seconds; NAN: unknown */
	double epoch_ms;  /* a summary's or an old timeline's; NAN: unknown */
	/* How far from `time` another file of the process may be dated, in seconds. */
	double reach;
	bool reach_is_known;  /* and not a guess */
	bool is_dated_at_end; /* of its process */
	bool is_from_hardware_emulation;
	const struct run_list *list; /* that names it, or NULL */
};

static inline const struct format *format_of(const struct stamp *stamp)
{
	return stamp->file->format;
}

static inline const struct input *input_of(const struct stamp *stamp)
{
	return stamp->file->input;
}

/* False, with an error, if the file cannot be read. */
bool stamp_read(struct profile_file *file, struct stamp *stamp);

/* ---- run_summary.c ---- */

/* XRT's own list of the files of one process, NAME.run_summary. */
struct run_list {
	const struct input *input;
	struct maybe pid;
	double epoch_ms; /* NAN: unknown */
	string_vec names;
};

typedef VEC(struct run_list) run_list_vec;

/* All the lists among the profile's files. One that is damaged says nothing, and is left out. */
run_list_vec run_lists_read(struct pool *pool, struct profile *profile);
bool run_list_names(const struct run_list *list, const struct input *input);
/* Whether the list is of the process that wrote the file, not of one whose file had that name. */
bool run_list_vouches_for(const struct run_list *list, const struct stamp *stamp);
