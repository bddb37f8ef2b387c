/*
 * A stalled read blames the writer and a stalled write the reader. Each kernel waits on at most one
 * other, so following the blame ends at a kernel that waits for none, outside the profile, or in a
 * circle.
 */
#include "analysis/findings/findings.h"

enum {
	MOST_NEIGHBOURS_NAMED = 3
};

/* A channel as seen from one of its kernels. */
struct link {
	const struct channel *channel;
	const struct channel_end *own, *other;
};

struct node {
	const struct kernel_survey *kernel;
	VEC(struct link) links;
	const struct link *wait; /* NULL: it waits for nobody */
	struct node *blames;     /* NULL if it does not wait, or no kernel explains the wait */
	struct node *cause;      /* where following the blame ends */
	const struct node *walk; /* the start of the walk that first came here */
	const struct node *worst_victim; /* of those whose cause this is */
	size_t victim_count;
};

static struct node *node_of(const struct findings *findings, struct node *nodes,
			    const struct channel_end *end)
{
	return end->kernel ? &nodes[end->kernel - findings->survey->kernels.items] : NULL;
}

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
	return link->channel->name ? pool_printf(pool, "channel %s", link->channel->name)
				   : "an unnamed channel";
}

/* A kernel that was enqueued long before its partner waits for the host, not for that partner. */
static bool explains_wait(const struct link *link)
{
	const struct kernel_survey *own = link->own->kernel, *other = link->other->kernel;

	return other && (own->kernel->layout->autorun ||
			 100 * kernel_time_ms(other) >= PEER_RUNNING_PCT * kernel_time_ms(own) *
								link->own->stall_pct / 100);
}

/* A kernel that uses a channel at four places may stall a fifth of the time at each. */
static double waiting_pct(const struct channel_end *end)
{
	return end->kernel ? fmax(end->stall_pct, end->summed_stall_pct) : NAN;
}

static void choose_wait(const struct findings *findings, struct node *nodes, struct node *node)
{
	const struct line_survey *memory = most_stalled_memory_line(node->kernel);
	const double memory_stall = memory ? memory->metrics.max_stall_pct : 0;
	double worst = fmax(HIGH_STALL_PCT, memory_stall / DOMINANT_STALL_RATIO);

	vec_each(link, &node->links)
		if (waiting_pct(link->own) >= worst &&
		    !(waiting_pct(link->other) > DOMINANT_STALL_RATIO * waiting_pct(link->own))) {
			node->wait = link;
			worst = waiting_pct(link->own);
		}
	if (node->wait && explains_wait(node->wait))
		node->blames = node_of(findings, nodes, node->wait->other);
}

static struct node *build_graph(const struct findings *findings)
{
	const struct survey *survey = findings->survey;
	struct node *nodes = pool_array(findings->pool, struct node, survey->kernels.count);

	vec_each(channel, &survey->channels) {
		struct node *writer = node_of(findings, nodes, &channel->writer),
			    *reader = node_of(findings, nodes, &channel->reader);

		if (writer)
			*vec_push(findings->pool, &writer->links) =
				(struct link){ channel, &channel->writer, &channel->reader };
		if (reader)
			*vec_push(findings->pool, &reader->links) =
				(struct link){ channel, &channel->reader, &channel->writer };
	}
	for (size_t i = 0; i < survey->kernels.count; i++) {
		nodes[i].kernel = &survey->kernels.items[i];
		choose_wait(findings, nodes, &nodes[i]);
	}
	return nodes;
}

/* In a circle, the cause is the first kernel that the walk meets again. */
static void follow_blame(struct node *start)
{
	struct node *node = start;

	for (; !node->walk; node = node->blames ? node->blames : node)
		node->walk = start;

	struct node *cause = node->cause ? node->cause : node;

	for (node = start; node && !node->cause; node = node->blames)
		node->cause = cause;
}

static void count_victim(const struct findings *findings, const struct node *node)
{
	struct node *cause = node->cause;

	if (cause == node || !is_hot(findings, node->kernel))
		return;
	cause->victim_count++;
	if (!cause->worst_victim ||
	    node->wait->own->stall_pct > cause->worst_victim->wait->own->stall_pct)
		cause->worst_victim = node;
}

static void describe_neighbours(struct text *evidence, const struct node *node)
{
	unsigned named = 0;

	vec_each(link, &node->links) {
		if (!(link->other->stall_pct >= NOTABLE_STALL_PCT) ||
		    link->other->stall_pct < link->own->stall_pct || named == MOST_NEIGHBOURS_NAMED)
			continue;
		text_printf(evidence,
			    reads(link) ? "%s its feeder %s is blocked %s of the time"
					: "%s its consumer %s is starved %s of the time",
			    named ? "," : ";", name_of(link->other->kernel),
			    show_pct(evidence->pool, link->other->stall_pct));
		named++;
	}
	text_printf(evidence, ".");
}

static struct finding *add_bottleneck(struct findings *findings, const struct node *node)
{
	const struct line_survey *memory = most_stalled_memory_line(node->kernel),
				 *line = most_occupied_line(node->kernel);
	const double occupancy = line ? line->metrics.max_occupancy_pct : NAN;
	struct text evidence = { .pool = findings->pool };
	const char *advice =
		"Its busiest access does not run every cycle, and stalls do not explain that. "
		"Look up its loops in the compiler's report: "
		"an initiation interval above 1, or phases such as filling a buffer that could "
		"overlap.";

	text_printf(&evidence, "%s limits the pipeline: it ", name_of(node->kernel));
	if (line) {
		text_printf(&evidence, "is %s occupied", show_pct(findings->pool, occupancy));
	} else {
		text_printf(&evidence, "waits for no other kernel");
		advice = "It has no occupancy counter. Look up its loops in the compiler's report.";
	}
	if (memory && memory->metrics.max_stall_pct >= HIGH_STALL_PCT) {
		line = memory;
		text_printf(&evidence, " and stalls on memory %s of the time",
			    show_pct(findings->pool, memory->metrics.max_stall_pct));
		advice = "Start with this access: make it contiguous and aligned, or keep the "
			 "data that it reuses on chip.";
	} else if (occupancy >= FULL_OCCUPANCY_PCT) {
		advice = "It works nearly every cycle, so it has to do more in each: unroll or "
			 "vectorise its loop, and widen its channels to match.";
	}
	describe_neighbours(&evidence, node);
	return add_finding(findings,
			   (struct finding){
				   .kind = "bottleneck",
				   .kernel = name_of(node->kernel),
				   .location = line ? line->location : (struct location){ 0 },
				   .evidence = evidence.at,
				   .advice = advice,
				   .weight_pct = stake_pct(findings, node->kernel, 100),
			   });
}

static struct finding *add_wait(struct findings *findings, const struct node *node,
				const char *kind, const char *rest, const char *advice)
{
	struct pool *pool = findings->pool;
	const struct link *wait = node->wait;
	const char *evidence =
		pool_printf(pool, "%s finds %s %s %s of the time%s", name_of(node->kernel),
			    channel_name(pool, wait), reads(wait) ? "empty" : "full",
			    show_pct(pool, wait->own->stall_pct), rest);

	return add_finding(findings, (struct finding){
					     .kind = kind,
					     .kernel = name_of(node->kernel),
					     .location = wait->own->location,
					     .evidence = evidence,
					     .advice = advice,
					     .weight_pct = stake_pct(findings, node->kernel,
								     wait->own->stall_pct),
				     });
}

static struct finding *add_unexplained_wait(struct findings *findings, const struct node *node)
{
	const struct kernel_survey *other = node->wait->other->kernel;

	if (!other)
		return add_wait(
			findings, node, "channel_stall",
			findings->profile->options.kernel_globs.count
				? ", and its other end is not among the selected kernels."
				: ", and its other end cannot be identified in this profile.",
			reads(node->wait)
				? "Look at whatever writes this channel: it is the slower side."
				: "Look at whatever reads this channel: it is the slower side.");
	return add_wait(findings, node, "channel_stall",
			pool_printf(findings->pool, ", while %s at its other end runs for only %s.",
				    name_of(other), show_ms(findings->pool, kernel_time_ms(other))),
			"It mostly waits for a kernel that is not running. "
			"Enqueue the two together, each on its own queue.");
}

static struct finding *add_circle(struct findings *findings, const struct node *node)
{
	struct pool *pool = findings->pool;
	string_vec names = { 0 };

	if (node->blames->wait->channel == node->wait->channel && node->blames != node)
		return add_wait(findings, node, "channel_depth",
				pool_printf(pool,
					    ", yet %s at its other end stalls %s of the time too.",
					    name_of(node->blames->kernel),
					    show_pct(pool, node->wait->other->stall_pct)),
				"The two work in bursts that do not line up. "
				"Deepen the channel, or spread each side's accesses more evenly.");
	for (const struct node *next = node; !names.count || next != node; next = next->blames)
		*vec_push(pool, &names) = name_of(next->kernel);
	return add_wait(findings, node, "channel_cycle",
			pool_printf(pool, ", in a circle of kernels that wait for each other: %s.",
				    join_names(pool, &names)),
			"No one kernel is slow: the round trip is. "
			"Keep more items in flight, with deeper channels or independent work "
			"interleaved.");
}

static const struct finding *symptom_of(struct pool *pool, const struct node *cause)
{
	const struct node *victim = cause->worst_victim;
	struct finding *symptom = pool_make(pool, struct finding);
	struct text evidence = { .pool = pool };

	text_printf(&evidence, "The %s stall of %s is only a symptom: it waits for %s",
		    show_pct(pool, victim->wait->own->stall_pct), name_of(victim->kernel),
		    name_of(victim->blames->kernel));
	if (victim->blames != cause)
		text_printf(&evidence, ", which in turn waits for %s", name_of(cause->kernel));
	if (cause->victim_count > (victim->blames == cause ? 1U : 2U))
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
	};
	return symptom;
}

static void find_starved_loop(struct findings *findings, const struct kernel_survey *kernel)
{
	const struct line_survey *line = most_occupied_line(kernel);

	if (!line ||
	    !(kernel->metrics.max_stall_pct < HIGH_STALL_PCT ||
	      isnan(kernel->metrics.max_stall_pct)) ||
	    kernel->kernel->layout->autorun)
		return;

	const double occupancy = line->metrics.max_occupancy_pct,
		     stall = fmax(0, kernel->metrics.max_stall_pct);

	if (occupancy + stall >= STARVED_OCCUPANCY_PCT || occupancy < UNSEEN_LOOP_OCCUPANCY_PCT)
		return;
	add_finding(findings,
		    (struct finding){
			    .kind = "starved_loop",
			    .kernel = name_of(kernel),
			    .location = line->location,
			    .evidence = pool_printf(
				    findings->pool,
				    "The busiest line of %s is only %s occupied, and nothing in it "
				    "stalls more than %s.",
				    name_of(kernel), show_pct(findings->pool, occupancy),
				    show_pct(findings->pool, stall)),
			    .advice =
				    "If this line is in the hot loop, that loop is the limit: look "
				    "for an initiation interval above 1, "
				    "a loop-carried dependency or uneven trip counts in the "
				    "compiler's report.",
			    .weight_pct = stake_pct(findings, kernel, 100 - occupancy - stall),
		    });
}

static void report_cause(struct findings *findings, const struct node *node)
{
	struct finding *finding = NULL;

	if (node->blames)
		finding = add_circle(findings, node);
	else if (node->wait && !node->kernel->kernel->layout->autorun)
		finding = add_unexplained_wait(findings, node);
	else if (!node->wait && node->worst_victim)
		finding = add_bottleneck(findings, node);
	else
		find_starved_loop(findings, node->kernel);
	/* The real cause may be a kernel that --kernel left out. */
	if (finding && node->worst_victim && !node->blames &&
	    !(node->wait && findings->profile->options.kernel_globs.count))
		finding->symptom = symptom_of(findings->pool, node);
}

void find_channel_limits(struct findings *findings)
{
	const size_t count = findings->survey->kernels.count;
	struct node *nodes = build_graph(findings);

	for (size_t i = 0; i < count; i++)
		follow_blame(&nodes[i]);
	for (size_t i = 0; i < count; i++)
		count_victim(findings, &nodes[i]);
	for (size_t i = 0; i < count; i++)
		if (nodes[i].cause == &nodes[i] && is_hot(findings, nodes[i].kernel))
			report_cause(findings, &nodes[i]);
}
