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
	struct span text; /* the start of anything else, without byte order mark and white space */
};

enum answer {
	NOT_MINE,
	MINE,
	MINE_BUT_DAMAGED,
	KNOWN_BUT_NOT_READ
};

/* What a claim rests on. Where several formats claim a file, the best evidence wins. */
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

/* The claim of a probe that has only two answers. */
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

struct format {
	const char *name; /* as doctor shows it */
	enum format_role role;
	struct probe_result (*probe)(const struct probe_input *probed);

	/*
	 * The reader: one of these, by the role. Each logs why it returns false.
	 *
	 * A build or companion is read as soon as it is recognised, and must log to its input's
	 * log. A measurement is read later, into its run. If several of the run's files have one
	 * reader, it is called for the first and reads them all.
	 */
	bool (*read_build)(struct profile *profile, const struct probe_input *probed);
	bool (*read_run)(struct profile *profile, struct run *run, struct input *input);
	/* Called once for each profile, between those two steps, to relate files to each other. */
	bool (*relate_files)(struct profile *profile);

	/*
	 * How its files' names usually end. A file in a folder that is named so is worth an error
	 * if it is unusable, where any other draws at most a warning.
	 */
	const char *const *endings;
	/* A phrase near the top that gives a file away if its very start is lost; or NULL. */
	const char *telltale;
	/* The error for such a name if there is no such file. */
	struct complaint if_missing;
	/* Why a file is read only if the user names it; NULL if it need not be named. */
	const char *(*why_only_if_named)(const struct input *input);

	/* ---- Of a build ---- */

	/* The error if there is no measurement to go with it. */
	struct complaint if_alone;
	/* Files that belong to it if they lie beside it, with these endings in place of its own. */
	const struct format *companion;
	const char *const *companion_endings;
	/*
	 * Whether a build that is known but not read is an error, though the user did not name it.
	 */
	bool (*is_needed)(const struct profile *profile, const struct profile_file *file);
	/* Why it, or a companion, counts as not read if it is part of no build that a run used. */
	const char *if_unused;

	/* ---- Of a compiler's report ---- */

	/*
	 * Its reader, which adds all its files to the design's one report, and logs to their
	 * inputs' log. A build or companion has one too, if it sets its files' `report`.
	 */
	bool (*read_report)(struct pool *pool, struct compiled *compiled, const file_vec *files);
	/* Where it lies below a named folder, as patterns for glob(), and which files there are
	 * its. */
	const char *const *report_folders;
	bool (*is_report_part)(struct span name);
	/* Files that are given to the reader only if there are no others, for it to turn down. */
	const char *const *unread_reports;

	/* ---- Of a measurement ---- */

	unsigned measures; /* enum measured */
	enum extent extent;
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

/* The format whose files usually have such a name, or NULL. */
const struct format *format_of_name(struct span name);

/* For a reader of builds that finds out only while reading that the file is of no use. */
void file_is_not_read(struct profile_file *file, const char *kind, struct complaint complaint);

/* Gives the file a status in which it is not read, and says why in a note. */
void file_leave_out(struct log *log, struct profile_file *file, enum file_status status,
		    struct complaint complaint);

/* Whether the file is a measurement that is to be read. */
bool is_measurement_in_use(const struct profile_file *file);
bool profile_has_measurement(const struct profile *profile);
