/*
 * What a file of a synthesis report says of its modules, whether it is XML or text.
 *
 *   csynth_xml.c, csynth_text.c   describe one file in these terms
 *   merge.c                       makes kernels of the files of a folder
 *   calls.c                       works out from where each module is called, and how often
 *   kernel.c                      lists a kernel's timing, stages and loops in the model
 *   csynth.c                      is the format, and takes those steps
 */
#pragma once

#include "model/compiled.h"

struct module;

/* An instance of a module. */
struct call {
	const char *instance, *module_name;
	struct module *module; /* at first only what the caller's file says of it, or NULL */
	struct maybe times;    /* in one pass through the body that has it */
};

typedef VEC(struct call) call_vec;

/* What a module does in one call, or a loop in one iteration. */
struct body {
	enum stage_kind kind;
	struct maybe cycles; /* at most */
	VEC(struct module_loop *) loops;
	call_vec calls;
	bool may_call_loops; /* besides those calls */
};

struct module_loop {
	const char *label;
	struct body body;
	struct maybe trips, cycles; /* of one entry, at most */
	uint64_t ii, target_ii;     /* 0: unknown */
	const char *cause;          /* of its II; or NULL */
	const char *place;          /* "file:line"; or NULL */
};

struct module {
	const char *name;
	struct body body;
	struct maybe min_cycles, interval_cycles;
	double estimated_ns, slack_ns; /* NAN: unknown */
	const char *place;
	call_vec instances;   /* all that it has, with those of its loops */
	bool lists_instances; /* so it has no others */
	bool places_calls;    /* its loops list the instances that they call */
	bool is_outline;      /* only its caller describes it, so its loops are unknown */
};

typedef VEC(struct module *) module_vec;

/* An II that a pragma asks of some loop in a function. */
struct ii_pragma {
	const char *function;
	uint64_t ii;
};

/* Where files describe the same thing, the earlier form is believed. */
enum synthesis_form {
	KERNEL_XML,  /* csynth.xml, from 2020.2 */
	MODULE_XML,  /* NAME_csynth.xml, and csynth.xml before that */
	MODULE_TEXT, /* NAME_csynth.rpt */
	KERNEL_TEXT  /* csynth.rpt */
};

/* Any text may be NULL but the top's name, and any number NAN. */
struct synthesis_file {
	const struct profile_file *source;
	enum synthesis_form form;
	const char *tool, *release, *part, *solution;
	double target_ns, estimated_ns;
	struct module *top;
	module_vec modules; /* with the top one */
	VEC(struct area) area;
	VEC(struct ii_pragma) ii_pragmas;
};

typedef VEC(struct synthesis_file *) synthesis_file_vec;

static inline bool has_whole_kernel(const struct synthesis_file *file)
{
	return file->form == KERNEL_XML || file->form == KERNEL_TEXT;
}

/* ---- The parsers. They fill in the file, in the pool, or log to its input why they cannot. ----
 */

bool parse_csynth_xml(struct pool *pool, struct span text, struct synthesis_file *file);
bool parse_csynth_text(struct pool *pool, struct span text, struct synthesis_file *file);
/* The module that a text report is of. Empty if the text is no such report. */
struct span top_in_title(struct span text);

/* ---- What they share ---- */

struct module *module_new(struct pool *pool, struct span name);
/* NULL if the text is empty, or the "-" that stands for that. */
const char *text_if_given(struct pool *pool, struct span text);
/* A number, or the end of a range "A ~ B". Unknown for any word, such as "undef", "?" or "-1". */
struct maybe upper_end(struct span figure);
/* NAN unless it is a number of nanoseconds, with or without its unit. */
double period_from(struct span figure);
/* Of a module's or a loop's pipeline type. */
enum stage_kind kind_from(struct span type);
/* "blur" for "grp_blur_fu_135" or "blur_U0". */
struct span module_name_in(struct span instance);
/* Our name for a resource such as BRAM_18K; NULL if it is none. */
const char *resource_named(struct span name);
/* Notes the II among a pipeline pragma's options, if there is one. */
void add_ii_pragma(struct pool *pool, struct synthesis_file *file, struct span function,
		   struct span options);
/* For a loop that is pipelined. False, with an error, if the figure is neither known nor unknown.
 */
bool read_ii(const struct synthesis_file *file, struct span figure, struct module_loop *loop);
/* False, with an error that the report has more of something than the limit. */
bool refuse_excess(const struct synthesis_file *file, int limit, const char *unit);
