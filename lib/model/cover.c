#include "model/cover.h"

#include "base/bounds.h"

static int compare_starts(const void *left, const void *right)
{
	const struct interval *a = left, *b = right;

	return ORDER(a->start, b->start);
}

static void tidy(struct cover *cover)
{
	if (!cover->unsorted)
		return;
	vec_sort(&cover->recent, compare_starts);

	struct interval *last = cover->recent.items;

	vec_each(next, &cover->recent) {
		if (next->start <= last->end)
			last->end = MAX(last->end, next->end);
		else
			*++last = *next;
	}
	cover->recent.count = (size_t)(last - cover->recent.items) + 1;
	cover->unsorted = false;
}

static void settle_oldest(struct cover *cover)
{
	tidy(cover);
	if (cover->recent.count <= LAUNCH_WINDOW)
		return;

	struct interval *items = cover->recent.items;
	const size_t count = cover->recent.count - LAUNCH_WINDOW;

	if (!cover->settled.end)
		cover->settled.start = items[0].start;
	cover->settled.end = items[count - 1].end;
	for (size_t i = 0; i < count; i++)
		cover->settled_ns += items[i].end - items[i].start;
	memmove(items, items + count, LAUNCH_WINDOW * sizeof *items);
	cover->recent.count = LAUNCH_WINDOW;
}

/* An interval that reaches into the forgotten stretch is still exact if it covers all of it. */
static void unsettle(struct cover *cover, struct interval interval)
{
	if (interval.start > cover->settled.start || interval.end < cover->settled.end) {
		cover->inexact = true;
		return;
	}
	cover->settled = (struct interval){ 0, 0 };
	cover->settled_ns = 0;
}

/* An interval that comes a little late is put in its place, which saves sorting them all later. */
static void insert(struct pool *pool, struct cover *cover, struct interval interval)
{
	const size_t count = cover->recent.count, most_steps = 32;
	size_t after = count;

	*vec_push(pool, &cover->recent) = interval;

	struct interval *items = cover->recent.items;

	while (after && items[after - 1].start > interval.end)
		if (count - --after > most_steps) {
			cover->unsorted = true;
			return;
		}

	size_t first = after;

	for (; first && items[first - 1].end >= interval.start &&
	       items[first - 1].start <= interval.end;
	     first--)
		interval = (struct interval){ MIN(interval.start, items[first - 1].start),
					      MAX(interval.end, items[first - 1].end) };
	memmove(items + first + 1, items + after, (count - after) * sizeof *items);
	items[first] = interval;
	cover->recent.count = first + 1 + count - after;
}

__attribute__((noinline)) static void add_anywhere(struct pool *pool, struct cover *cover,
						   struct interval interval)
{
	if (cover->recent.count == 2 * (size_t)LAUNCH_WINDOW)
		settle_oldest(cover);
	if (interval.start < cover->settled.end)
		unsettle(cover, interval);
	if (cover->inexact)
		return;
	insert(pool, cover, interval);
}

void cover_add(struct pool *pool, struct cover *cover, struct interval interval)
{
	struct interval *last = cover->recent.count ? vec_last(&cover->recent) : NULL;

	/* Most intervals start within the one before. */
	if (last && interval.start >= last->start && interval.start <= last->end)
		last->end = MAX(last->end, interval.end);
	else
		add_anywhere(pool, cover, interval);
}

uint64_t cover_ns(struct cover *cover)
{
	uint64_t ns = cover->settled_ns;

	tidy(cover);
	vec_each(interval, &cover->recent)
		ns += interval->end - interval->start;
	return ns;
}

void cover_copy(struct pool *pool, struct cover *copy, const struct cover *cover)
{
	*copy = *cover;
	copy->recent.items = NULL;
	copy->recent.count = copy->recent.capacity = 0;
	vec_each(interval, &cover->recent)
		*vec_push(pool, &copy->recent) = *interval;
}
