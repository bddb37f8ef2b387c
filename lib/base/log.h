/* Errors, warnings and notes, collected as values. */
#pragma once

#include "base/text.h"
#include "profreport_types.h"

/* Named, since there is no memory to copy it into when it is needed. */
#define OUT_OF_MEMORY_REMEDY                                                                       \
	"Leave out the tables that grow with the run, or narrow it with --kernel or --launch."

enum problem {
#define PROBLEM(id, code, remedy) PROBLEM_##id,
#define LOSS_PROBLEM PROBLEM
#include "base/problems.def"
#undef LOSS_PROBLEM
#undef PROBLEM
	PROBLEM_COUNT
};

struct problem_description {
	const char *code;
	const char *remedy;
	bool is_loss;
};

extern const struct problem_description problems[PROBLEM_COUNT];

/* A problem and its cause, kept until it is known whether to report them. */
struct complaint {
	enum problem problem;
	const char *cause; /* NULL: there is nothing to report */
};

/* What a diagnostic points at. */
struct place {
	const char *file;
	uint64_t line;  /* 0: none */
	int64_t offset; /* -1: none */
};

struct log {
	struct pool *pool;
	VEC(struct prof_diagnostic *) entries;
	/* If set, long reads call it now and then, from any thread. A size of 0 is unknown. */
	void (*progress)(void *context, uint64_t done, uint64_t size);
	void *progress_context;
};

#define NOWHERE at_file(NULL)

static inline struct place at_line(const char *file, uint64_t line)
{
	return (struct place){ .file = file, .line = line, .offset = -1 };
}

static inline struct place at_file(const char *file)
{
	return at_line(file, 0);
}

static inline struct place at_offset(const char *file, size_t offset)
{
	return (struct place){ .file = file, .offset = (int64_t)offset };
}

/* The code and the remedy are the problem's. The cause is a format for printf(). */
void log_add(struct log *log, enum prof_severity severity, enum problem problem, struct place place,
	     const char *cause, ...) PRINTF_LIKE(5, 6);
/* Adds a diagnostic of another log, or of a saved report, and gives the copy. */
struct prof_diagnostic *log_copy(struct log *log, const struct prof_diagnostic *diagnostic);

/* Gives the latest entry a remedy of its own, in place of its problem's. */
void log_set_remedy(struct log *log, const char *remedy, ...) PRINTF_LIKE(2, 3);
/* Drops all that follows the first error. */
void log_end_at_first_error(struct log *log);

/* Adds all the diagnostics of another log. */
void log_append(struct log *log, const struct log *other);

/* The arguments are a problem, a place and the cause. refuse() is false: `return refuse(...)`. */
#define refuse(log, ...) (log_add(log, PROF_ERROR, __VA_ARGS__), refused())
#define log_error(log, ...) log_add(log, PROF_ERROR, __VA_ARGS__)
#define log_warning(log, ...) log_add(log, PROF_WARNING, __VA_ARGS__)
#define log_note(log, ...) log_add(log, PROF_NOTE, __VA_ARGS__)

/* A function, since compilers warn of an unused constant where refuse() is a statement. */
static inline bool refused(void)
{
	return false;
}

static inline bool refuse_with(struct log *log, struct complaint complaint, struct place place)
{
	return refuse(log, complaint.problem, place, "%s", complaint.cause);
}

static inline void log_progress(const struct log *log, uint64_t done, uint64_t size)
{
	if (log->progress)
		log->progress(log->progress_context, done, size);
}

size_t log_count(const struct log *log, enum prof_severity severity);
bool log_has(const struct log *log, enum problem problem);
/* Whether problems.def has it as a LOSS_PROBLEM. */
bool is_data_loss(const struct prof_diagnostic *diagnostic);
/* The first such entry, or NULL. */
const struct prof_diagnostic *log_find_data_loss(const struct log *log);

const char *severity_name(enum prof_severity severity);
