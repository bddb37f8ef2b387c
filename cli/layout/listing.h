/* Source files with their measurements line by line, for annotate and the HTML page. */
#pragma once

#include "api/unstable.h"
#include "base/map.h"

/* One measurement of a line, for its margin. */
struct line_mark {
	struct row row;        /* of `lines`, `loops` or `coverage`; of `accesses` if merged */
	bool merged;           /* the line is part of an access that counts on another */
	bool is_culprit;       /* the compiler blames the line for the schedule of that loop */
	bool is_in_other_file; /* than that access or loop */
};

struct listed_line {
	uint64_t number;
	const char *text;
	bool hot;    /* worth showing when most of the file is left out */
	bool blamed; /* by a finding or a gate, so it is hot and never left out */
	VEC(struct line_mark) marks;
};

typedef VEC(struct listed_line) listed_line_vec;

struct listed_file {
	const char *name;
	const span_vec *text;               /* NULL: only what the tables quote is known */
	bool has_counts;                    /* of executions, rather than metrics of accesses */
	VEC(struct listed_line *) measured; /* in order */
	struct map by_number;
};

struct listing {
	VEC(struct listed_file *) files;
	struct map by_name;
};

/* Which of a file's lines to show. */
enum excerpt {
	EXCERPT_BLAMED,
	EXCERPT_HOT,
	EXCERPT_MEASURED,
	EXCERPT_WHOLE
};

/* Every file with a measured line. If no line at all stands out as hot, they all count as hot. */
struct listing *listing_of(struct pool *pool, struct prof_profile *profile);
/* Also marks the lines that the compiler blames for its loops' schedules. */
void listing_add_culprits(struct pool *pool, struct listing *listing, struct prof_profile *profile);
/* Blames the line that the finding names, if the listing has it. */
void listing_blame(struct listing *listing, struct row finding);
/* Those lines in order, each with `context` lines before and after it if the text is known. */
listed_line_vec listing_excerpt(struct pool *pool, const struct listed_file *file,
				enum excerpt excerpt, uint64_t context);

/* What all the lines together moved to and from global memory. */
double global_bytes(const struct prof_table *lines);
/* Whether it does either enough to be hot. all_bytes is from global_bytes(). */
bool line_stalls_or_moves_data(struct row line, double all_bytes);
