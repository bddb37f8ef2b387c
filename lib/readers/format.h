/*
 * The descriptor of an input format: all that the loader knows about it.
 *
 * To add a format, define one of these beside its reader and list it in formats.def. It needs a
 * name, a role, a probe and a reader. Every other member may be left out.
 */
#pragma once

#include "io/elf.h"
#include "model/profile.h"

enum format_role {
	FORMAT_MANIFEST,   /* states which files are which run */
	FORMAT_BUILD,      /* says what the counters measure */
	FORMAT_COMPANION,  /* adds to a build, as a source table does */
	FORMAT_REPORT,     /* says what the compiler made of the design */
	FORMAT_MEASUREMENT /* holds what a run measured */
};

/* ---- Probing ---- */

/* A file as it is shown to the probes. At most one of elf, json and text is there. */
struct probe_input {
	const struct profile *profile; /* for the names of its other files */
	struct profile_file *file;
	const struct input *input; /* the file's; its head has the first bytes as they are */
	struct pool *scratch;

	const struct elf_file *elf;
	struct span json; /* the start of a JSON object, or on a later look more or all of it */
	struct span text; /* the start of anything else, without white space */
};

enum answer {
	NOT_MINE,
	MINE,
	MINE_BUT_DAMAGED,
	KNOWN_BUT_NOT_READ
};

/* What an answer rests on. Where several formats take a file for theirs, the best evidence wins. */
enum evidence {
	BY_GUESS,    /* the file's name, or a trait that many other files have too */
	BY_SHAPE,    /* the look of its content, for a format that has no signature */
	BY_SIGNATURE /* what it declares itself to be */
};

/* A probe's answer. It rests on what is in the file, never on what other formats say. */
struct probe_result {
	enum answer answer;
	enum evidence evidence;
	const char *kind;           /* what to call the file, if not by the format's name */
	struct complaint complaint; /* for a file that is damaged or not read: why */
};

/* The result of a probe that has only two answers. */
static inline struct probe_result mine_if(bool is_mine, enum evidence evidence)
{
	return (struct probe_result){ .answer = is_mine ? MINE : NOT_MINE, .evidence = evidence };
}

static inline struct probe_result not_mine(void)
{
	return (struct probe_result){ .answer = NOT_MINE };
}

static inline struct probe_result mine_but_damaged(enum evidence evidence,
						   struct complaint complaint)
{
	return (struct probe_result){ MINE_BUT_DAMAGED, evidence, NULL, complaint };
}

static inline struct probe_result known_but_not_read(enum evidence evidence, const char *kind,
						     struct complaint complaint)
{
	return (struct probe_result){ KNOWN_BUT_NOT_READ, evidence, kind, complaint };
}

/* ---- The descriptor ---- */

/* How much of a run a measurement is, which decides what it can share that run with. */
enum extent {
	PART_OF_RUN, /* joins the parts of other formats that lie beside it */
	WHOLE_RUN,   /* only an annotation joins it */
	ANNOTATION,  /* joins a run that other files have made, if there is one */
	SAVED_RUNS   /* our own output, which nothing joins */
};

/* A file that has what another has, in a worse form. */
struct lesser_form {
	struct profile_file *file;
	struct complaint why; /* without a cause if there is no such file */
};

struct format {
	const char *name; /* as doctor shows it */
	enum format_role role;
	struct probe_result (*probe)(const struct probe_input *probed);

	/*
	 * Called as soon as the file is recognised. A build or a companion is read whole, and a
	 * measurement only for its stamp. It logs to its input's log why it returns false.
	 */
	bool (*parse)(struct profile *profile, const struct probe_input *probed);
	/*
	 * Reads a measurement into its run, and logs why it returns false. If several of the run's
	 * files have one reader, it is called for the first and reads them all.
	 */
	bool (*read_run)(struct profile *profile, struct run *run, struct input *input);

	/* Whether the runtime itself calls a file so. NULL if it has no fixed names. */
	bool (*is_own_name)(struct span name);
	/* Endings that mark a file as one of these, even if nothing of it can be read. */
	const char *const *endings;
	/* A phrase near the top that gives a file away if its very start is lost; or NULL. */
	const char *telltale;
	/* The error for such a name if there is no such file. */
	struct complaint if_missing;
	/* Why a file is read only if the user names it; NULL if it need not be named. */
	const char *(*why_only_if_named)(const struct input *input);
	/* The path of a file that belongs to a named one if it is there, gzipped or not. */
	const char *(*companion_of)(struct pool *pool, const struct input *input);

	/* ---- Of a build ---- */

	/* The error if there is no measurement to go with it. */
	struct complaint if_alone;
	/* Called once for each profile, to put its builds together from their files. */
	bool (*complete_builds)(struct profile *profile);
	/*
	 * Whether a build that is known but not read is an error, though the user did not name it.
	 */
	bool (*is_needed)(const struct profile *profile, const struct profile_file *file);
	/* Why it, a companion or a report counts as not read if it is part of no build in use. */
	const char *if_unused;

	/* ---- Of a compiler's report ---- */

	/*
	 * Its reader, which adds all its files to the design's one report, and logs to their
	 * inputs' log. A build or companion has one too, if it sets its files' `report`.
	 */
	bool (*read_report)(struct pool *pool, struct compiled *compiled, const file_vec *files);
	/* The subfolders of a report that have its parts, and which files there are parts. */
	const char *const *report_places;
	bool (*is_report_part)(struct span name);
	/* Whether the parts beside this named one may add to it. They are then listed too. */
	bool (*has_parts_beside)(const struct input *input);
	/*
	 * Where a build has a report for each kernel: the folder that has them all below it, given
	 * the folder of one. NULL for a report that is a design of its own.
	 */
	const char *(*build_folder_of)(struct pool *pool, const char *path);
	/* Files that say the same in another form, and are parts only if there are no others. */
	const char *const *spare_report_parts;

	/* ---- Of a measurement ---- */

	unsigned measures; /* enum measured */
	enum extent extent;
	/* If another file has the same measurement in another form: the worse of the two. */
	struct lesser_form (*find_lesser_form)(const struct profile *profile,
					       struct profile_file *file);
	/* What makes the runtime record host operations too, if it does not always. */
	const char *operations_switch;
};

/* A list of endings for a descriptor. */
#define ENDINGS(...) ((const char *const[]){ __VA_ARGS__, NULL })

#define FORMAT(descriptor) extern const struct format descriptor;
#include "readers/formats.def"
#undef FORMAT

/* Every format in formats.def. */
extern const struct format_registry {
	const struct format *const *items;
	size_t count;
} all_formats;

/* The format that has the name's ending, or NULL. */
const struct format *format_of_name(struct span name);
/* The first format whose runtime gives a file this very name, or NULL. */
const struct format *format_with_own_name(struct span name);
/* The folder of the build that has the report in this folder as one of several; or NULL. */
const char *build_folder_of_report(struct pool *pool, const char *path);

/* ---- What readers and the loader both ask about a profile's files ---- */

/* Whether it still has the name that its runtime gave it. */
bool has_own_name(const struct profile_file *file);
/* Whether it shows that a run has been here, even one that crashed. */
bool is_trace_of_a_run(const struct profile_file *file);
/* Whether it is a build or a setting that is of use only with a run. */
bool expects_a_run(const struct profile_file *file);
bool is_report_part(const struct profile_file *file);
bool is_build_in_use(const struct profile_file *file);
bool is_measurement_in_use(const struct profile_file *file);

bool has_file_that(const file_vec *files, bool (*test)(const struct profile_file *file));
file_vec measurements_in_use(struct pool *pool, const file_vec *files);
file_vec files_of_format(struct pool *pool, const file_vec *files, const struct format *format);
