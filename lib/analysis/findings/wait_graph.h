/*
 * Which kernel waits for which. A stalled read blames the channel's writer, and a stalled write its
 * reader. Each kernel blames at most one other, so following the blame ends in one of three ways:
 * at a kernel that does not wait, at one whose wait no kernel explains, or in a circle.
 */
#pragma once

#include "analysis/findings/findings.h"

/* A channel as seen from one of its kernels. */
struct link {
	const struct channel *channel;
	const struct channel_end *own;
	const struct channel_end *other;
};

/* A kernel in the graph. */
struct node {
	const struct kernel_survey *kernel;
	VEC(struct link) links;
	const struct link *wait; /* the one that holds it up; NULL if none does */
	struct node *blames;     /* NULL if it does not wait, or no kernel explains the wait */
	struct node *cause;      /* where following the blame ends, which may be here */
	bool visited;            /* while the blame is followed */

	/* Its victims are the other hot kernels whose cause it is. */
	size_t victim_count;
	const struct node *worst_victim; /* the most stalled; NULL if there are none */
};

/* An array with a node for each kernel of the survey, in the same order. */
const struct node *build_wait_graph(const struct findings *findings);
