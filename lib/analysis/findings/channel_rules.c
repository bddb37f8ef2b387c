/*
 * The rules about kernels that wait for each other. Only a kernel at which the blame ends gets a
 * finding. The worst of the stalls that it causes in others is listed as a symptom of that.
 */
#include <math.h>

#include "analysis/findings/findings.h"
#include "analysis/findings/wait_graph.h"
#include "base/units.h"
#include "source/source.h"

enum {
	MOST_NEIGHBOURS_NAMED = 3
};

static const char *name_of(const struct kernel_survey *kernel)
{
	return kernel->kernel->name;
}

static bool reads(const struct link *link)
{
	return link->own == &link->channel->reader;
}

static const char *channel_name(struct pool *pool, const struct link *link)
{
	if (!link->channel->name)
		return "an unnamed channel";
	return pool_printf(pool, "channel %s", link->channel->name);
}

/* Whether the other end stalls notably, not for lack of work, and this end not more. */
static bool holds_up_other_end(const struct link *link)
{
	const bool stalls_more_itself = link->own->stall_pct > link->other->stall_pct;

	return link->other->stall_pct >= NOTABLE_STALL_PCT && !stalls_more_itself &&
	       !link->other->kernel->kernel->is_autorun;
}

static void describe_neighbours(struct text *evidence, const struct node *node)
{
	unsigned named = 0;

	vec_each(link, &node->links) {
		if (named == MOST_NEIGHBOURS_NAMED)
			break;
		if (!holds_up_other_end(link))
			continue;

		const char *name = name_of(link->other->kernel);
		const char *stall = show_pct(evidence->pool, link->other->stall_pct);

		text_printf(evidence, "%s", named ? "," : ";");
		if (reads(link))
			text_printf(evidence, " its feeder %s is blocked %s of the time", name,
				    stall);
		else
			text_printf(evidence, " its consumer %s is starved %s of the time", name,
				    stall);
		named++;
	}
}

/* For a bottleneck that memory does not hold up. */
static const char *occupancy_advice(const struct findings *findings,
				    const struct kernel_survey *kernel, double occupancy_pct)
{
	const char *on_loops = advice_on_loops(findings, name_of(kernel));

	if (occupancy_pct >= FULL_OCCUPANCY_PCT)
		return with_room_to_unroll(
			findings,
			"It works nearly every cycle, so it has to do more in each: unroll or "
			"vectorise its loop, and widen its channels to match.");
	if (on_loops)
		return on_loops;
	if (isnan(occupancy_pct))
		return "It has no occupancy counter. Look up its loops in the compiler's report.";
	if (has_small_workload(kernel))
		return SMALL_WORKLOAD_ADVICE;
	return "Its busiest access does not run every cycle, and stalls do not explain that. "
	       "Look up its loops in the compiler's report: an initiation interval above 1, "
	       "or phases such as filling a buffer that could overlap.";
}

/* Says why little is at stake, where that is because another kernel is nearly as slow. */
static void describe_next_limit(struct text *evidence, const struct findings *findings,
				const struct kernel_survey *kernel)
{
	const double close_share = 0.75;
	const struct worker next = busiest_other_than(findings, name_of(kernel));

	if (findings->run->host.is_whole && next.ms >= close_share * findings->kernel_ms)
		text_printf(
			evidence,
			" %s, with %s of work, would be the limit next; to gain more, speed that up too.",
			next.kernel, show_ms(evidence->pool, next.ms));
}

/* For a kernel that others wait for, and that waits for none. */
static struct finding *add_bottleneck(struct findings *findings, const struct node *node)
{
	struct pool *pool = findings->pool;
	const struct line_survey *memory = most_stalled_memory_line(node->kernel);
	const struct line_survey *busiest = most_occupied_line(node->kernel);
	const double occupancy_pct = busiest ? fmin(100, busiest->metrics.max_occupancy_pct /
								 node->kernel->working_share)
					     : NAN;
	const double memory_pct =
		memory ? working_pct(node->kernel, memory->metrics.max_stall_pct) : NAN;
	struct text evidence = { .pool = pool };
	struct finding finding = {
		.kind = "bottleneck",
		.kernel = name_of(node->kernel),
		.advice = occupancy_advice(findings, node->kernel, occupancy_pct),
	};

	text_printf(&evidence, "%s limits the pipeline: %s ", name_of(node->kernel),
		    node->kernel->kernel->is_autorun ? "while the other kernels run, it" : "it");
	if (busiest) {
		text_printf(&evidence, "is %s occupied", show_pct(pool, occupancy_pct));
		finding.location = busiest->location;
	} else {
		text_printf(&evidence, "waits for no other kernel");
	}
	if (memory && memory_pct >= HIGH_STALL_PCT) {
		text_printf(&evidence, " and stalls on memory %s of the time",
			    show_pct(pool, memory_pct));
		finding.location = memory->location;
		finding.advice = "Start with this access: make it contiguous and aligned, or keep "
				 "the data that it reuses on chip.";
	}
	describe_neighbours(&evidence, node);
	text_printf(&evidence, ".");
	describe_cycles(&evidence, node->kernel, location_file(finding.location));
	describe_next_limit(&evidence, findings, node->kernel);
	finding.evidence = evidence.at;
	weigh_in_kernel(findings, node->kernel, 100, &finding);
	return add_finding(findings, &finding);
}

/* The evidence says how long the kernel waits on which channel, and goes on with `ending`. */
static struct finding *add_wait(struct findings *findings, const struct node *node,
				const char *kind, const char *ending, const char *advice)
{
	struct pool *pool = findings->pool;
	const struct link *wait = node->wait;
	const char *state = reads(wait) ? "empty" : "full";
	struct finding finding = {
		.kind = kind,
		.kernel = name_of(node->kernel),
		.location = wait->own->location,
		.evidence = pool_printf(pool, "%s finds %s %s %s of the time%s",
					name_of(node->kernel), channel_name(pool, wait), state,
					show_pct(pool, wait->own->stall_pct), ending),
		.advice = advice,
	};

	weigh_in_kernel(findings, node->kernel, wait->own->stall_pct, &finding);
	return add_finding(findings, &finding);
}

static struct finding *add_wait_for_unknown_end(struct findings *findings, const struct node *node)
{
	const char *ending = ", and its other end cannot be identified in this profile.";
	const char *advice = "Look at whatever reads this channel: it is the slower side.";

	if (kernels_are_filtered(findings))
		ending = ", and its other end is not among the selected kernels.";
	if (reads(node->wait))
		advice = "Look at whatever writes this channel: it is the slower side.";
	return add_wait(findings, node, "channel_stall", ending, advice);
}

/* For a wait that no kernel explains: the other end is unknown, or ran too briefly. */
static struct finding *add_unexplained_wait(struct findings *findings, const struct node *node)
{
	struct pool *pool = findings->pool;
	const struct kernel_survey *other = node->wait->other->kernel;

	if (!other)
		return add_wait_for_unknown_end(findings, node);

	const char *ending = pool_printf(pool, ", while %s at its other end runs for only %s.",
					 name_of(other), show_ms(pool, kernel_time_ms(other)));

	return add_wait(findings, node, "channel_stall", ending,
			"It mostly waits for a kernel that is not running. "
			"Enqueue the two together, each on its own queue.");
}

/* For two kernels that wait for each other at the two ends of one channel. */
static struct finding *add_shallow_channel(struct findings *findings, const struct node *node)
{
	struct pool *pool = findings->pool;
	const char *ending = pool_printf(
		pool, ", yet %s at its other end stalls %s of the time too.",
		name_of(node->blames->kernel), show_pct(pool, node->wait->other->stall_pct));

	return add_wait(findings, node, "channel_depth", ending,
			"The two work in bursts that do not line up. "
			"Deepen the channel, or spread each side's accesses more evenly.");
}

static struct finding *add_circle(struct findings *findings, const struct node *node)
{
	struct pool *pool = findings->pool;
	const bool is_on_one_channel =
		node->blames != node && node->blames->wait->channel == node->wait->channel;
	string_vec names = { 0 };

	if (is_on_one_channel)
		return add_shallow_channel(findings, node);
	*vec_push(pool, &names) = name_of(node->kernel);
	for (const struct node *next = node->blames; next != node; next = next->blames)
		*vec_push(pool, &names) = name_of(next->kernel);

	const char *ending =
		pool_printf(pool, ", in a circle of kernels that wait for each other: %s.",
			    join_names(pool, &names));

	return add_wait(findings, node, "channel_cycle", ending,
			"No one kernel is slow: the round trip is. "
			"Keep more items in flight, with deeper channels or independent work "
			"interleaved.");
}

static const struct finding *symptom_of(struct pool *pool, const struct node *cause)
{
	const struct node *victim = cause->worst_victim;
	struct finding *symptom = pool_make(pool, struct finding);
	struct text evidence = { .pool = pool };
	size_t waiters_named = 1;

	text_printf(&evidence, "The %s stall of %s is only a symptom: it waits for %s",
		    show_pct(pool, victim->wait->own->stall_pct), name_of(victim->kernel),
		    name_of(victim->blames->kernel));
	if (victim->blames != cause) {
		text_printf(&evidence, ", which in turn waits for %s", name_of(cause->kernel));
		waiters_named++;
	}
	if (cause->victim_count > waiters_named)
		text_printf(&evidence, ". In all, %zu kernels wait for it", cause->victim_count);
	text_printf(&evidence, ".");
	*symptom = (struct finding){
		.kind = "symptom",
		.kernel = name_of(victim->kernel),
		.location = victim->wait->own->location,
		.evidence = evidence.at,
		.advice = pool_printf(pool, "Leave this line alone, and work on %s.",
				      name_of(cause->kernel)),
		.weight_pct = NAN,
		.at_stake_ms = NAN,
	};
	return symptom;
}

/* Whether the stalls of the node's victims can be put down to it with confidence. */
static bool has_symptom(const struct findings *findings, const struct node *node)
{
	const bool is_in_circle = node->blames != NULL;
	const bool may_wait_for_filtered_kernel = node->wait && kernels_are_filtered(findings);

	return node->worst_victim && !is_in_circle && !may_wait_for_filtered_kernel;
}

static void report_cause(struct findings *findings, const struct node *node)
{
	struct finding *finding = NULL;

	/* A cause that blames another is in a circle. An autorun kernel normally waits for work. */
	if (is_hung(node->kernel))
		finding = add_hang(findings, node->kernel);
	else if (node->blames)
		finding = add_circle(findings, node);
	else if (node->wait && !node->kernel->kernel->is_autorun)
		finding = add_unexplained_wait(findings, node);
	else if (is_starved(node->kernel) && has_small_workload(node->kernel) && node->worst_victim)
		finding = add_small_workload(findings, node->kernel);
	else if (!node->wait && node->worst_victim)
		finding = add_bottleneck(findings, node);
	else
		find_starved_loop(findings, node->kernel);
	if (finding && has_symptom(findings, node))
		finding->symptom = symptom_of(findings->pool, node);
}

void find_channel_limits(struct findings *findings)
{
	const struct node *nodes = build_wait_graph(findings);

	for (size_t i = 0; i < findings->survey->kernels.count; i++) {
		const struct node *node = &nodes[i];

		if (node->cause == node && is_hot(findings, node->kernel) &&
		    !has_unknown_waits(node->kernel))
			report_cause(findings, node);
	}
}
