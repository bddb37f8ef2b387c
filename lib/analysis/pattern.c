/*
 * Each kernel's own repeat is known. An iteration has a whole number of each kernel's periods, and
 * the kernel that repeats least often leads: there are at most as many iterations as it has
 * periods.
 */
#include "analysis/pattern.h"

#include <math.h>

static const struct work *work_of(const struct pattern_member *member)
{
	return member->kernel->work;
}

static uint64_t periods_of(const struct pattern_member *member)
{
	const struct work *work = work_of(member);

	return (work->finished_count - work->repeat.warm_up) / work->repeat.period;
}

/* Of a launch that is past those that were kept, the latest start that is known. */
static uint64_t start_of(const struct pattern_member *member, uint64_t index)
{
	const grouped_launch_vec *launches = &work_of(member)->first_launches;

	return launches->items[MIN(index, launches->count - 1)].start;
}

/* The mean time from one of its periods to the next. */
static double period_ns(const struct pattern_member *member)
{
	const struct work *work = work_of(member);
	const struct repeat repeat = work->repeat;
	const size_t steps = (work->first_launches.count - repeat.warm_up) / repeat.period - 1;

	return (double)(start_of(member, repeat.warm_up + steps * repeat.period) -
			start_of(member, repeat.warm_up)) /
	       (double)steps;
}

/*
 * How many of the member's periods go with each of the leader's; 0 if no whole number does. Where
 * the run ends in part of an iteration, the counts do not divide, and the pace of the two tells.
 */
static uint64_t periods_for_each(const struct pattern_member *member,
				 const struct pattern_member *leader)
{
	const uint64_t periods = periods_of(member), iterations = periods_of(leader);

	if (periods % iterations == 0)
		return periods / iterations;

	const double by_pace = round(period_ns(leader) / period_ns(member));
	/* There may be a part at the end, and as much warm-up that looks like any other work. */
	const bool fits = by_pace * (double)iterations <= (double)periods &&
			  (double)periods < by_pace * (double)(iterations + 2);

	return fits ? (uint64_t)by_pace : 0;
}

static bool follow_leader(struct pattern *pattern, const struct pattern_member *leader)
{
	pattern->iterations = periods_of(leader);
	vec_each(member, &pattern->members) {
		member->launches =
			(size_t)periods_for_each(member, leader) * work_of(member)->repeat.period;
		if (!member->launches)
			return false;
	}
	return true;
}

static uint64_t greatest_common_divisor(uint64_t a, uint64_t b)
{
	while (b) {
		const uint64_t rest = a % b;

		a = b;
		b = rest;
	}
	return a;
}

/* As when one kernel repeats three times for every two of another. */
static void divide_evenly(struct pattern *pattern)
{
	uint64_t common = 0;

	vec_each(member, &pattern->members)
		common = greatest_common_divisor(common, periods_of(member));
	pattern->iterations = common;
	vec_each(member, &pattern->members)
		member->launches = (size_t)(periods_of(member) / MAX(1, common)) *
				   work_of(member)->repeat.period;
}

/* If its second iteration would begin before the leader is under way, spare periods are warm-up. */
static void line_up(struct pattern_member *member, uint64_t leaders_first_end, uint64_t iterations)
{
	const struct work *work = work_of(member);

	while (member->first + work->repeat.period + iterations * member->launches <=
		       work->finished_count &&
	       member->first + work->repeat.period < work->first_launches.count &&
	       start_of(member, member->first + member->launches) < leaders_first_end)
		member->first += work->repeat.period;
}

/* False if one kernel does all its repeats before another begins. */
static bool members_take_turns(const struct pattern *pattern)
{
	uint64_t latest_first = 0, earliest_last = UINT64_MAX;

	vec_each(member, &pattern->members) {
		const uint64_t last = member->first + (pattern->iterations - 1) * member->launches;

		latest_first = MAX(latest_first, start_of(member, member->first));
		earliest_last = MIN(earliest_last, start_of(member, last));
	}
	return latest_first <= earliest_last;
}

struct pattern find_pattern(struct pool *pool, const struct run *run)
{
	const struct pattern none = { 0 };
	struct pattern pattern = { 0 };

	vec_each(kernel, &run->kernels) {
		const struct work *work = (*kernel)->work;

		if (!needs_to_repeat(*kernel))
			continue;
		if (!work || work->state != WORK_GROUPED || !work->repeat.period)
			return none;
		*vec_push(pool, &pattern.members) =
			(struct pattern_member){ *kernel, work->repeat.warm_up };
	}
	if (!pattern.members.count)
		return none;

	const struct pattern_member *leader = pattern.members.items;

	vec_each(member, &pattern.members)
		if (periods_of(member) < periods_of(leader))
			leader = member;
	if (!follow_leader(&pattern, leader))
		divide_evenly(&pattern);

	const uint64_t first_end = work_of(leader)->first_launches.items[leader->first].end;

	vec_each(member, &pattern.members)
		line_up(member, first_end, pattern.iterations);
	return pattern.iterations >= 2 && members_take_turns(&pattern) ? pattern : none;
}
