/* A hash table of the edges that wait for their other half. Each bucket is a queue. */
#include "readers/xrt/trace/open_edges.h"

enum {
	FIRST_BUCKET_COUNT = 64,
	/*
	 * A damaged file may repeat one key without end, and searching must not become quadratic.
	 */
	LONGEST_SEARCH = 256
};

struct waiting_edge {
	struct edge edge;
	struct waiting_edge *next;
};

struct bucket {
	struct waiting_edge *first, *last;
};

static struct bucket *bucket_of(const struct open_edges *open_edges, struct pair_key key)
{
	const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
	const uint64_t hash = (key.id + key.scope * golden_ratio) * golden_ratio;

	return &open_edges->buckets[(hash >> 32) % open_edges->bucket_count];
}

static void enqueue(const struct open_edges *open_edges, struct waiting_edge *waiting)
{
	struct bucket *bucket = bucket_of(open_edges, waiting->edge.key);

	waiting->next = NULL;
	if (bucket->last)
		bucket->last->next = waiting;
	else
		bucket->first = waiting;
	bucket->last = waiting;
}

static void grow(struct open_edges *open_edges)
{
	struct bucket *old = open_edges->buckets;
	const size_t old_count = open_edges->bucket_count;

	open_edges->bucket_count = MAX(FIRST_BUCKET_COUNT, 2 * old_count);
	open_edges->buckets = pool_array(open_edges->pool, struct bucket, open_edges->bucket_count);
	for (size_t i = 0; i < old_count; i++)
		for (struct waiting_edge *waiting = old[i].first, *next; waiting; waiting = next) {
			next = waiting->next;
			enqueue(open_edges, waiting);
		}
	pool_release(old);
}

static void wait_for_other_half(struct open_edges *open_edges, const struct edge *edge)
{
	struct waiting_edge *waiting = open_edges->spare;

	if (waiting)
		open_edges->spare = waiting->next;
	else
		waiting = pool_make(open_edges->pool, struct waiting_edge);
	waiting->edge = *edge;
	enqueue(open_edges, waiting);
	open_edges->waiting_count++;
}

static void stop_waiting(struct open_edges *open_edges, struct bucket *bucket,
			 struct waiting_edge *previous, struct waiting_edge *waiting)
{
	if (previous)
		previous->next = waiting->next;
	else
		bucket->first = waiting->next;
	if (bucket->last == waiting)
		bucket->last = previous;
	waiting->next = open_edges->spare;
	open_edges->spare = waiting;
	open_edges->waiting_count--;
}

static bool make_a_pair(const struct edge *start, const struct edge *end)
{
	return !start->is_end && end->is_end && start->key.id == end->key.id &&
	       start->key.scope == end->key.scope &&
	       (start->ns <= end->ns || start->ns - end->ns <= end->slack_ns);
}

bool open_edges_add(struct open_edges *open_edges, const struct edge *edge, struct pair *pair)
{
	if (open_edges->waiting_count == open_edges->bucket_count)
		grow(open_edges);

	struct bucket *bucket = bucket_of(open_edges, edge->key);
	struct waiting_edge *previous = NULL;
	struct waiting_edge *waiting = bucket->first;

	for (size_t steps = 0; waiting && steps < LONGEST_SEARCH; steps++) {
		const struct edge *start = edge->is_end ? &waiting->edge : edge;
		const struct edge *end = edge->is_end ? edge : &waiting->edge;

		if (make_a_pair(start, end)) {
			*pair = (struct pair){ .start = *start, .end_ns = MAX(start->ns, end->ns) };
			stop_waiting(open_edges, bucket, previous, waiting);
			return true;
		}
		previous = waiting;
		waiting = waiting->next;
	}
	wait_for_other_half(open_edges, edge);
	return false;
}

static int by_time(const void *left, const void *right)
{
	const struct edge *a = left, *b = right;

	return a->ns != b->ns ? ORDER(a->ns, b->ns) : ORDER(a->place.line, b->place.line);
}

struct unpaired_edges open_edges_finish(const struct open_edges *open_edges)
{
	edge_vec starts = { 0 }, ends = { 0 };

	for (size_t i = 0; i < open_edges->bucket_count; i++)
		for (const struct waiting_edge *waiting = open_edges->buckets[i].first; waiting;
		     waiting = waiting->next) {
			edge_vec *list = waiting->edge.is_end ? &ends : &starts;

			*vec_push(open_edges->pool, list) = waiting->edge;
		}
	vec_sort(&starts, by_time);
	vec_sort(&ends, by_time);
	return (struct unpaired_edges){ starts, ends };
}
