/*
 * Accounting for a kernel's cycles. Accesses that are equally occupied are taken to be of one loop.
 * The counters do not say whether two loops take turns or overlap, so what is left over is only
 * the least that is unexplained.
 */
#include <inttypes.h>
#include <math.h>

#include "analysis/findings/findings.h"
#include "base/units.h"
#include "source/source.h"

enum {
	MOST_LINES_NAMED = 2
};

/* A smaller share of the cycles is not worth a word. */
#define LEAST_PCT 1.0

typedef VEC(const struct line_survey *) line_vec;

static bool are_of_one_loop(const struct line_survey *a, const struct line_survey *b)
{
	const double tolerance = 0.02;

	return fabs(a->metrics.max_occupancy_pct - b->metrics.max_occupancy_pct) <=
	       tolerance * a->metrics.max_occupancy_pct;
}

/* Local accesses on one line are mostly an unrolled loop's, and run in the same cycle. */
static size_t turns_of(const struct kernel_survey *kernel, const struct line_survey *line)
{
	const size_t units = MAX(1, kernel->counts.layout->units.count);
	const bool are_alike =
		line->metrics.max_occupancy_pct - line->metrics.occupancy_pct < LEAST_PCT / 2;

	return line->first->space == SPACE_GLOBAL && are_alike ? MAX(1, line->access_count / units)
							       : 1;
}

static double share_of(const struct kernel_survey *kernel, const struct line_survey *line)
{
	return line->metrics.max_occupancy_pct * (double)turns_of(kernel, line);
}

/* The line with the largest share, of a loop that is not among those yet; or NULL. */
static const struct line_survey *next_loop(const struct kernel_survey *kernel,
					   const line_vec *loops)
{
	const struct line_survey *best = NULL;

	vec_each(line, &kernel->lines) {
		bool is_new = line->metrics.max_occupancy_pct >= LEAST_PCT;

		vec_each(loop, loops)
			is_new = is_new && !are_of_one_loop(*loop, line);
		if (is_new && (!best || share_of(kernel, line) > share_of(kernel, best)))
			best = line;
	}
	return best;
}

/* A stall of one access holds up its whole loop. */
static double stall_of_loop(const struct kernel_survey *kernel, const struct line_survey *loop)
{
	double pct = 0;

	vec_each(line, &kernel->lines)
		if (are_of_one_loop(loop, line))
			pct = fmax(pct, line->metrics.max_stall_pct);
	return pct;
}

static const char *loop_in_words(struct pool *pool, const struct kernel_survey *kernel,
				 const char *file, const struct line_survey *line)
{
	const char *pct = show_pct(pool, line->metrics.max_occupancy_pct);
	const char *place = same_text(location_file(line->location), file)
				    ? pool_printf(pool, "line %" PRIu64, line->location.line)
				    : location_string(pool, line->location);

	if (line == most_occupied_line(kernel) || turns_of(kernel, line) == 1)
		return pool_printf(pool, "%s has %s", place, pct);
	return pool_printf(pool, "%zu %s on %s have %s each", turns_of(kernel, line),
			   same_text(line->first->op, "write") ? "stores" : "loads", place, pct);
}

void describe_cycles(struct text *evidence, const struct kernel_survey *kernel, const char *file)
{
	struct pool *pool = evidence->pool;
	const struct line_survey *hot = most_occupied_line(kernel);
	line_vec loops = { 0 };

	/* Most of an autorun kernel's cycles are without work. */
	if (!hot || !hot->location.line || kernel->kernel->is_autorun)
		return;

	const double stall_pct = stall_of_loop(kernel, hot);
	double rest_pct = 100 - hot->metrics.max_occupancy_pct - stall_pct;

	text_printf(evidence, " Of its cycles, %s", loop_in_words(pool, kernel, file, hot));
	if (stall_pct >= LEAST_PCT)
		text_printf(evidence, " and its loop's stalls %s", show_pct(pool, stall_pct));
	*vec_push(pool, &loops) = hot;
	for (const struct line_survey *line; rest_pct > 0 && (line = next_loop(kernel, &loops));) {
		if (loops.count <= MOST_LINES_NAMED)
			text_printf(evidence, "; %s", loop_in_words(pool, kernel, file, line));
		rest_pct -= share_of(kernel, line) + stall_of_loop(kernel, line);
		*vec_push(pool, &loops) = line;
	}
	if (loops.count > MOST_LINES_NAMED + 1)
		text_printf(evidence, ", and other lines some more");
	if (loops.count > 1)
		text_printf(evidence, ", %s",
			    rest_pct > -LEAST_PCT ? "perhaps in turns with it"
						  : "in part at the same time");
	if (rest_pct >= LEAST_PCT)
		text_printf(evidence, "; %s%s is unexplained", loops.count > 1 ? "at least " : "",
			    show_pct(pool, rest_pct));
	text_printf(evidence, ".");
}
