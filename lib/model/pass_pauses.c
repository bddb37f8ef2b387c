/*
 * Only a launch says which pass it is of. Between the last launch of one pass and the first of the
 * next lie the transfers of both, and the pause is taken to be the longest gap among those.
 */
#include "model/pass_pauses.h"

static bool lies_within(struct interval inner, struct interval outer)
{
	return inner.start >= outer.start && inner.end <= outer.end;
}

void pauses_add_work(struct pool *pool, struct pass_pauses *pauses, enum pass pass,
		     struct interval time)
{
	if (pass == PASS_PLAIN) {
		*vec_push(pool, &pauses->others) = time;
		return;
	}
	if (!pauses->stretches.count && pauses->opening.end)
		*vec_push(pool, &pauses->others) = pauses->opening;
	if (!pauses->stretches.count || vec_last(&pauses->stretches)->pass != pass) {
		*vec_push(pool, &pauses->stretches) = (struct pass_stretch){ pass, time };
		return;
	}

	struct interval *stretch = &vec_last(&pauses->stretches)->time;

	interval_widen(stretch, time.start, time.end);
	/* This keeps the memory from growing with the run. */
	while (pauses->others.count && lies_within(*vec_last(&pauses->others), *stretch))
		pauses->others.count--;
}

static int compare_intervals(const void *left, const void *right)
{
	return ORDER(((const struct interval *)left)->start,
		     ((const struct interval *)right)->start);
}

static int compare_stretches(const void *left, const void *right)
{
	return compare_intervals(&((const struct pass_stretch *)left)->time,
				 &((const struct pass_stretch *)right)->time);
}

/* How far a walk through the sorted work has come. */
struct walk {
	size_t next_other;
	uint64_t busy_until;
};

/* Walks on to the given time. */
static uint64_t longest_gap_until(const struct pass_pauses *pauses, struct walk *walk,
				  uint64_t time)
{
	uint64_t longest = 0;

	for (; walk->next_other < pauses->others.count; walk->next_other++) {
		const struct interval other = pauses->others.items[walk->next_other];

		if (other.start >= time)
			break;
		if (other.start > walk->busy_until)
			longest = MAX(longest, other.start - walk->busy_until);
		walk->busy_until = MAX(walk->busy_until, other.end);
	}
	return time > walk->busy_until ? MAX(longest, time - walk->busy_until) : longest;
}

struct maybe pauses_ns(struct pass_pauses *pauses)
{
	struct maybe all = { .known = true };
	struct walk walk = { 0 };
	uint64_t launches_end = 0;

	vec_sort(&pauses->stretches, compare_stretches);
	vec_sort(&pauses->others, compare_intervals);
	vec_each(stretch, &pauses->stretches) {
		const uint64_t gap = longest_gap_until(pauses, &walk, stretch->time.start);

		if (stretch != pauses->stretches.items && stretch[-1].pass != stretch->pass) {
			all.known &= stretch->time.start >= launches_end;
			all.value += gap;
		}
		launches_end = MAX(launches_end, stretch->time.end);
		walk.busy_until = MAX(walk.busy_until, launches_end);
	}
	return all;
}
