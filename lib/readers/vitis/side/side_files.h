/*
 * The side files of an HLS solution. Each step of the flow leaves its own, and none clears away
 * those of the others.
 *
 *   solution.c       finds them, and takes those that belong to the synthesis report
 *   heading.c        the dates and other facts at the top of a text report
 *   cosim.c          the co-simulation's result
 *   routing.c        the clock and the area after routing
 *   synthesis_log.c  why a loop has its II, and where the critical path is
 *
 * Each reader logs why it returns false. What it gives is good while its pool lives and its input
 * is open.
 */
#pragma once

#include "model/compiled.h"

/* ---- heading.c ---- */

/* What follows the label and a colon, in the first line that has them; empty if none has. */
struct span heading_value(struct span head, const char *label);
/* In seconds on that machine's calendar. NAN if the text is in no form that is known. */
double heading_date(struct span text);

/* ---- cosim.c ---- */

struct cosim {
	enum simulation outcome;
	struct maybe max_cycles;
};

bool cosim_read(struct pool *pool, struct input *input, struct cosim *cosim);

/* ---- routing.c ---- */

/* A number that the file does not give is NAN, and a text empty. */
struct routing {
	bool is_routed; /* rather than only through logic synthesis */
	struct span top, device;
	double date;
	double target_ns, achieved_ns;
	const char *failed_check; /* one that no slower clock is known to mend; or NULL */
	VEC(struct area) area;
};

bool routing_read_export(struct pool *pool, struct input *input, struct routing *routing);
bool routing_read_summary(struct pool *pool, struct input *input, struct routing *routing);

/* ---- synthesis_log.c ---- */

struct synthesis_log;

/* Of the last synthesis in it that got as far as this top function. NULL on an error. */
const struct synthesis_log *synthesis_log_read(struct pool *pool, struct input *input,
					       const char *top);
/* Whether there was one, and it gave the kernel's loops their IIs. */
bool synthesis_log_is_of(const struct synthesis_log *log, const struct compiled_kernel *kernel);
void synthesis_log_explain(const struct synthesis_log *log, struct pool *pool,
			   struct compiled *compiled, struct compiled_kernel *kernel);
