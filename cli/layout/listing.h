/* Source files with their measurements line by line, for annotate and the HTML page. */
#pragma once

#include "cli.h"

struct line_mark {
	struct row row; /* of `lines` or `coverage`; of `accesses` if merged */
	bool merged;    /* the line is part of an access that counts on another */
};

struct listed_line {
	uint64_t number;
	const char *text;
	bool hot;
	VEC(struct line_mark) marks;
};

typedef VEC(struct listed_line) listed_line_vec;

struct listed_file {
	const char *name;
	const span_vec *text;               /* NULL: only what the tables quote is known */
	bool has_counts;                    /* TI's, rather than an FPGA's metrics */
	VEC(struct listed_line *) measured; /* in order */
	struct map by_number;
};

struct listing {
	VEC(struct listed_file *) files;
	struct map by_name;
};

enum excerpt {
	EXCERPT_HOT,
	EXCERPT_MEASURED,
	EXCERPT_WHOLE
};

const struct listing *listing_of(struct pool *pool, struct prof_profile *profile);
listed_line_vec listing_excerpt(struct pool *pool, const struct listed_file *file,
				enum excerpt excerpt, uint64_t context);

double global_bytes(const struct prof_table *lines);
bool line_stalls_or_moves_data(struct row line, double all_bytes);
