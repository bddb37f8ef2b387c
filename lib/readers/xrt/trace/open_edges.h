/* Finding the end that goes with each start in a trace, in memory for those still waiting only. */
#pragma once

#include "model/run.h"

/* What a start and its end have in common. Of several with one key, the first is paired first. */
struct pair_key {
	uint64_t id, scope;
};

/* A start or an end. */
struct edge {
	struct pair_key key;
	bool is_end;
	uint64_t ns;
	struct place place;
	uint64_t slack_ns; /* how far an end may lie before its start, for a length of 0 */

	/* Of a start: the caller's own, handed back with the pair. */
	void *subject;
	const char *tooltip;
	struct maybe bytes;
	uint64_t thread;
};

struct pair {
	struct edge start;
	uint64_t end_ns;
};

typedef VEC(struct edge) edge_vec;

/* Zeroed with its pool set, it is empty. */
struct open_edges {
	struct pool *pool;
	struct bucket *buckets;
	size_t bucket_count, waiting_count;
	struct waiting_edge *spare; /* a list of those that can be used again */
};

/*
 * True if the edge completes a pair; otherwise it waits. An end may come before its start, as it
 * does where a trace is sorted by time and both have the same.
 */
bool open_edges_add(struct open_edges *open_edges, const struct edge *edge, struct pair *pair);

/* What is still waiting, by time. */
struct unpaired_edges {
	edge_vec starts, ends;
};

struct unpaired_edges open_edges_finish(const struct open_edges *open_edges);
