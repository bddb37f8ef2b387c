/*
 * The compiler's report folder, from 17.1 on. Of its many documents, a few hold all that we use.
 * Each is a .json file, an .ndjson file with an object on each line, or a variable in a script.
 *
 *   report.c        tells the files apart, and parses them into documents
 *   script.c        finds the variables in a script
 *   outline.c       lists the kernels and loops of a document, however that nests them
 *   kernel_names.c  mends the names that the compiler has cut
 *   loops.c         the kernels and their loops
 *   details.c       what the compiler says about a loop, and which lines it means
 *   area.c          the estimates and the fit
 *   resources.c     what the resources are called
 *   info.c          the release, the part and the source text
 */
#pragma once

#include "base/json_read.h"
#include "readers/intel/intel.h"

typedef VEC(const struct json *) json_vec;

enum document_id {
	DOCUMENT_LOOPS,
	DOCUMENT_ATTRIBUTES, /* of loops and blocks */
	DOCUMENT_SUMMARY,
	DOCUMENT_FIT,
	DOCUMENT_INFO,
	DOCUMENT_SOURCES,
	DOCUMENT_VIEWER, /* the graph of the system; only searched, since it is large */
	DOCUMENT_COUNT
};

struct document {
	const char *file; /* NULL: the report has no such document */
	struct span text;
	bool is_by_line;  /* in the form of 2025, whose objects refer to each other by ids */
	json_vec objects; /* the one object, each line, or each item of a list */
};

/* One report, while it is read. */
struct report {
	struct pool *pool; /* of the profile */
	struct pool *scratch;
	struct log *log;
	struct compiled *compiled;
	struct document documents[DOCUMENT_COUNT];

	/* What the names that were cut begin with: by what is left of them, or else for all. */
	struct map stems_by_label;
	const char *spare_stem;
};

/* NULL if the report has no such document. */
static inline const struct json *report_root(const struct report *report, enum document_id id)
{
	const json_vec *objects = &report->documents[id].objects;

	return objects->count ? objects->items[0] : NULL;
}

static inline bool report_lacks(const struct report *report, enum document_id id, const char *what)
{
	return refuse(report->log, PROBLEM_MALFORMED, at_file(report->documents[id].file),
		      "is not laid out as any known release writes it: it lacks %s", what);
}

/* A cell of a table's row, or of a loop. */
static inline struct span data_of(const struct json *node, size_t index)
{
	return span_trim(span_of(json_text(json_item(json_member(node, "data"), index))));
}

/* Names are not unique in a report, so a fact is joined by name only where all of them agree. */
static inline void note_fact(struct pool *pool, struct map *facts, struct span name,
			     const char *fact)
{
	void **slot = map_slot(pool, facts, name);

	*slot = (void *)(!*slot || same_text(*slot, fact) ? or_empty(fact) : "");
}

/* ---- The steps of reading. Each logs why it returns false. ---- */

void report_learn_names(struct report *report);
bool report_read_loops(const struct report *report);
bool report_read_area(const struct report *report);
void report_read_info(const struct report *report);
void report_read_sources(const struct report *report);

/* ---- script.c ---- */

struct script_variable {
	struct span name, value;
};

/* Takes the next "var NAME=VALUE" out of *rest. False if there is none. */
bool script_next_variable(struct span *rest, struct script_variable *variable);
struct span script_value_as_json(struct pool *pool, struct span value);

/* ---- outline.c ---- */

enum {
	DEEPEST_NODE = 64
};

struct outline_node {
	const struct json *json;
	size_t level; /* 0 for a kernel; below DEEPEST_NODE */
};

/* Each node stands before those within it. */
typedef VEC(struct outline_node) outline;

bool outline_read(const struct report *report, enum document_id id, outline *nodes);

/* ---- kernel_names.c. A label is what the report calls a kernel. ---- */

const char *kernel_of_label(const struct report *report, struct span label);
/* For the fitter's name of a kernel, which is mangled if it is a SYCL one. */
const char *kernel_of_symbol(const struct report *report, const char *text);

/* ---- details.c ---- */

struct location location_of_node(const struct report *report, const struct json *node);
bool has_detail(const struct json *node, const char *text);
void read_loop_details(const struct report *report, const struct json *node, struct loop *loop);

/* ---- area.c ---- */

struct summary_table {
	const struct json *header; /* has the columns */
	json_vec rows;
};

struct summary_table summary_table_named(const struct report *report, const char *name);
/* Some releases put each figure's heading before it in a list, which is no JSON. */
struct span fit_without_stray_keys(struct pool *pool, struct span text);

/* ---- quartus_report.c ---- */

/*
 * Reads the fitter's text that lies beside the folder `reports`, unless a file has given it
 * already. `part` is any file of that folder. NULL if none was read.
 */
const struct input *quartus_read_above(struct pool *pool, struct compiled *compiled,
				       const struct profile_file *part);

/* ---- resources.c ---- */

/* "ram" for "M10K blocks" or "RAMs", and so on; NULL if it is none that the table `area` has. */
const char *intel_resource_named(struct span label);
/* NAN unless it is a number, which may have commas between its thousands. */
double intel_amount(struct span text);
