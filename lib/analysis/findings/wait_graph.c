/*
 * Building the graph: link the kernels by their channels, choose the one wait of each, follow the
 * blame to its cause, and count the victims of each cause.
 */
#include "analysis/findings/wait_graph.h"

#include <math.h>

/* NULL if that end is not in the profile. */
static struct node *node_at(const struct survey *survey, struct node *nodes,
			    const struct channel_end *end)
{
	if (!end->kernel)
		return NULL;
	return &nodes[end->kernel - survey->kernels.items];
}

static void add_link(const struct findings *findings, struct node *nodes, struct link link)
{
	struct node *node = node_at(findings->survey, nodes, link.own);

	if (node)
		*vec_push(findings->pool, &node->links) = link;
}

static void leave_out_idle_time(struct channel_end *end)
{
	if (!end->kernel)
		return;
	end->stall_pct = working_pct(end->kernel, end->stall_pct);
	end->summed_stall_pct = working_pct(end->kernel, end->summed_stall_pct);
}

/* A copy of the channel, with stalls that can be compared even if one end is an autorun kernel. */
static const struct channel *while_working(const struct findings *findings,
					   const struct channel *measured)
{
	struct channel *channel = pool_make(findings->pool, struct channel);

	*channel = *measured;
	leave_out_idle_time(&channel->writer);
	leave_out_idle_time(&channel->reader);
	return channel;
}

static void link_kernels(const struct findings *findings, struct node *nodes)
{
	vec_each(measured, &findings->survey->channels) {
		const struct channel *channel = while_working(findings, measured);
		const struct link from_writer = {
			.channel = channel,
			.own = &channel->writer,
			.other = &channel->reader,
		};
		const struct link from_reader = {
			.channel = channel,
			.own = &channel->reader,
			.other = &channel->writer,
		};

		add_link(findings, nodes, from_writer);
		add_link(findings, nodes, from_reader);
	}
}

/* A kernel that uses a channel at four places may stall a fifth of the time at each. */
static double waiting_pct(const struct channel_end *end)
{
	if (!end->kernel)
		return NAN;
	return fmax(end->stall_pct, end->summed_stall_pct);
}

/* Where the kernel waits most. NULL if every wait is short, or dwarfed by another stall. */
static const struct link *longest_wait(const struct node *node)
{
	const struct line_survey *memory = most_stalled_memory_line(node->kernel);
	const struct link *longest = NULL;
	double least_pct = HIGH_STALL_PCT;

	if (memory)
		least_pct =
			fmax(least_pct, working_pct(node->kernel, memory->metrics.max_stall_pct) /
						DOMINANT_STALL_RATIO);
	vec_each(link, &node->links) {
		const double own_pct = waiting_pct(link->own);
		const bool other_end_dominates =
			waiting_pct(link->other) > DOMINANT_STALL_RATIO * own_pct;

		if (own_pct >= least_pct && !other_end_dominates) {
			longest = link;
			least_pct = own_pct;
		}
	}
	return longest;
}

/*
 * An autorun kernel's own counters hardly tell a slow feeder from idle time, but its feeders' do.
 * If it were the limit, one of them would be blocked. Otherwise it waits for the one that
 * has sent it most.
 */
static const struct link *wait_for_work(const struct node *node)
{
	const struct link *wait = NULL;

	vec_each(link, &node->links) {
		if (link->own != &link->channel->reader)
			continue;
		if (waiting_pct(link->other) >= HIGH_STALL_PCT)
			return NULL;
		if (!wait || amount_exceeds(link->own->items, wait->own->items))
			wait = link;
	}
	return wait;
}

/* A kernel that was enqueued long before its partner waits for the host, not for that partner. */
static bool other_end_explains(const struct link *wait)
{
	const struct kernel_survey *own = wait->own->kernel;
	const struct kernel_survey *other = wait->other->kernel;

	if (!other)
		return false;
	if (own->kernel->is_autorun)
		return true;
	return 100 * kernel_time_ms(other) >=
	       PEER_RUNNING_PCT * kernel_time_ms(own) * wait->own->stall_pct / 100;
}

/*
 * Walks on until it stands at a node that has been visited. One from an earlier walk knows its
 * cause. Any other is the cause: it blames nobody, or it is where this walk closed a circle.
 */
static void follow_blame(struct node *start)
{
	struct node *last = start;

	while (!last->visited) {
		last->visited = true;
		if (last->blames)
			last = last->blames;
	}

	struct node *cause = last->cause ? last->cause : last;

	for (struct node *node = start; node && !node->cause; node = node->blames)
		node->cause = cause;
}

static void count_victim(const struct findings *findings, const struct node *node)
{
	struct node *cause = node->cause;

	/* That an autorun kernel waits is no harm in itself. */
	if (cause == node || !is_hot(findings, node->kernel) || node->kernel->kernel->is_autorun)
		return;
	cause->victim_count++;
	if (!cause->worst_victim ||
	    node->wait->own->stall_pct > cause->worst_victim->wait->own->stall_pct)
		cause->worst_victim = node;
}

const struct node *build_wait_graph(const struct findings *findings)
{
	const struct survey *survey = findings->survey;
	const size_t count = survey->kernels.count;
	struct node *nodes = pool_array(findings->pool, struct node, count);

	link_kernels(findings, nodes);
	for (size_t i = 0; i < count; i++) {
		struct node *node = &nodes[i];

		node->kernel = &survey->kernels.items[i];
		node->wait = longest_wait(node);
		if (!node->wait && node->kernel->kernel->is_autorun)
			node->wait = wait_for_work(node);
		if (node->wait && other_end_explains(node->wait))
			node->blames = node_at(survey, nodes, node->wait->other);
	}
	for (size_t i = 0; i < count; i++)
		follow_blame(&nodes[i]);
	for (size_t i = 0; i < count; i++)
		count_victim(findings, &nodes[i]);
	return nodes;
}
