/*
 * A launch's group is known only once all its readings are, so the counters of the latest few
 * launches are held back. The order of the groups is kept for the first launches only. The repeat
 * is found in those, and each later launch is just checked against it.
 *
 * Adding counters is much of the work for each row, so they are added once, to their group. The
 * kernel's sums are those of its groups.
 */
#include "model/launch_sorter.h"

#include "base/bounds.h"

enum {
	/* Whatever other kernels have used up, each may keep this many. */
	LEAST_KEPT = 64,
	/* A kernel with fewer launches is never said to depend on its data. */
	FEWEST_FOR_VARIED = 8
};

struct held_launch {
	uint64_t number, start, end;
	uint64_t *counters;
	bool has_reading;
};

struct launch_sorter {
	struct pool *pool, *lasting;
	const struct kernel *kernel;
	struct work *work;
	size_t *room;
	VEC(uint32_t) valid_indexes; /* among the kernel's counters */
	uint64_t *valid_counts;      /* of the launch in hand */
	struct map groups_by_counts;
	struct work_group *latest_group;
	struct held_launch held[GROUPING_WINDOW];
	uint64_t opened_count;
	uint64_t bound; /* no sum of the counters so far is greater */
	bool has_found_repeat;
	size_t next_in_period; /* once it has */
};

struct launch_sorter *sorter_new(struct pool *pool, struct pool *lasting, struct kernel *kernel,
				 size_t *room)
{
	if (!kernel->layout || !kernel->counter_count || kernel->is_autorun)
		return NULL;

	struct launch_sorter *sorter = pool_make(pool, struct launch_sorter);

	vec_each(access, &kernel->layout->accesses)
		if ((*access)->meter.slot[ROLE_VALID])
			*vec_push(pool, &sorter->valid_indexes) =
				(*access)->meter.slot[ROLE_VALID] - 1;
	if (!sorter->valid_indexes.count)
		return NULL;
	sorter->pool = pool;
	sorter->lasting = lasting;
	sorter->kernel = kernel;
	sorter->room = room;
	sorter->valid_counts = pool_array(pool, uint64_t, sorter->valid_indexes.count);
	kernel->work = sorter->work = pool_make(lasting, struct work);
	return sorter;
}

static struct work_group *new_group(struct launch_sorter *sorter, struct span counts,
				    uint64_t number)
{
	struct work_group *group = pool_make(sorter->lasting, struct work_group);

	group->index = (uint32_t)sorter->work->groups.count;
	group->valid_counts =
		memcpy(pool_alloc(sorter->lasting, 1, counts.size), counts.at, counts.size);
	group->first_launch = number;
	group->sums = pool_array(sorter->lasting, uint64_t, sorter->kernel->counter_count);
	*vec_push(sorter->lasting, &sorter->work->groups) = group;
	return group;
}

static bool is_of_group(const struct launch_sorter *sorter, const struct held_launch *launch,
			const struct work_group *group)
{
	uint64_t differences = 0;

	for (size_t i = 0; i < sorter->valid_indexes.count; i++)
		differences |=
			launch->counters[sorter->valid_indexes.items[i]] ^ group->valid_counts[i];
	return !differences;
}

/* Most launches are of the same group as the one before. */
static struct work_group *group_of(struct launch_sorter *sorter, const struct held_launch *launch)
{
	const size_t count = sorter->valid_indexes.count;
	const struct span counts = { (const char *)sorter->valid_counts, count * sizeof(uint64_t) };

	if (sorter->latest_group && is_of_group(sorter, launch, sorter->latest_group))
		return sorter->latest_group;
	for (size_t i = 0; i < count; i++)
		sorter->valid_counts[i] = launch->counters[sorter->valid_indexes.items[i]];

	void **slot = map_slot(sorter->pool, &sorter->groups_by_counts, counts);

	if (!*slot)
		*slot = new_group(sorter, counts, launch->number);
	sorter->latest_group = *slot;
	return *slot;
}

static int by_start(const void *left, const void *right)
{
	const struct grouped_launch *a = left, *b = right;

	return ORDER(a->start, b->start);
}

static bool are_in_order(const grouped_launch_vec *launches)
{
	for (size_t i = 1; i < launches->count; i++)
		if (launches->items[i].start < launches->items[i - 1].start)
			return false;
	return true;
}

static void settle_repeat(struct launch_sorter *sorter)
{
	struct work *work = sorter->work;

	if (!are_in_order(&work->first_launches))
		vec_sort(&work->first_launches, by_start);
	work->repeat = find_repeat(sorter->pool, &work->first_launches);
	if (work->repeat.period)
		sorter->next_in_period =
			(work->first_launches.count - work->repeat.warm_up) % work->repeat.period;
	sorter->has_found_repeat = true;
}

static void check_against_repeat(struct launch_sorter *sorter, uint32_t group)
{
	struct repeat *repeat = &sorter->work->repeat;
	const struct grouped_launch *launches = sorter->work->first_launches.items;

	if (!repeat->period || launches[repeat->warm_up + sorter->next_in_period].group != group)
		repeat->period = 0;
	else if (++sorter->next_in_period == repeat->period)
		sorter->next_in_period = 0;
}

/* Those of the compute unit that ran longest. */
static uint64_t cycles_of(const struct kernel *kernel, const struct held_launch *launch)
{
	uint64_t cycles = 0;

	vec_each(unit, &kernel->layout->units)
		if ((*unit)->clock_slot)
			cycles = MAX(cycles, launch->counters[(*unit)->clock_slot - 1]);
	return cycles;
}

static void add_to_order(struct launch_sorter *sorter, const struct held_launch *launch,
			 uint32_t group)
{
	struct work *work = sorter->work;

	work->finished_count++;
	if (!sorter->has_found_repeat && !*sorter->room && work->first_launches.count >= LEAST_KEPT)
		settle_repeat(sorter);
	if (sorter->has_found_repeat) {
		check_against_repeat(sorter, group);
		return;
	}
	*vec_push(sorter->lasting, &work->first_launches) =
		(struct grouped_launch){ launch->start, launch->end, group,
					 cycles_of(sorter->kernel, launch) };
	if (*sorter->room)
		(*sorter->room)--;
}

static void release_launch(struct launch_sorter *sorter, struct held_launch *launch)
{
	if (!launch->has_reading)
		return;

	struct work_group *group = group_of(sorter, launch);

	launch->has_reading = false;
	group->launches.count++;
	kernel_counters_add(sorter->kernel, group->sums, launch->counters);
	if (launch->end) {
		durations_finish(&group->launches, launch->end - launch->start);
		add_to_order(sorter, launch, group->index);
	}
	if (sorter->work->groups.count > MAX_GROUPS && sorter->work->state == WORK_GROUPED)
		sorter->work->state = WORK_VARIED;
}

/* This runs once for each launch, so all that it calls here is inlined. */
__attribute__((flatten)) uint32_t sorter_open(struct launch_sorter *sorter, uint64_t number,
					      uint64_t start)
{
	struct held_launch *launch = &sorter->held[sorter->opened_count % GROUPING_WINDOW];

	release_launch(sorter, launch);
	if (!launch->counters)
		launch->counters =
			pool_array(sorter->pool, uint64_t, sorter->kernel->counter_count);
	*launch = (struct held_launch){ .number = number,
					.start = start,
					.counters = launch->counters };
	return (uint32_t)sorter->opened_count++;
}

bool sorter_can_add(struct launch_sorter *sorter, uint32_t ticket)
{
	const uint32_t opened_since = (uint32_t)sorter->opened_count - ticket;

	if (opened_since > GROUPING_WINDOW && sorter->work->state == WORK_GROUPED)
		sorter->work->state = WORK_SCATTERED;
	return sorter->work->state == WORK_GROUPED;
}

/* Adds all the readings so far to `sums`. False if one wraps. */
static bool add_up(const struct launch_sorter *sorter, uint64_t *sums)
{
	bool fit = true;

	vec_each(group, &sorter->work->groups)
		fit &= kernel_counters_add(sorter->kernel, sums, (*group)->sums);
	array_each(launch, sorter->held)
		if (launch->has_reading)
			fit &= kernel_counters_add(sorter->kernel, sums, launch->counters);
	return fit;
}

/* For the rare run that is so near to 64 bits that the bound no longer tells. */
static bool sums_fit(struct launch_sorter *sorter)
{
	SCRATCH_POOL(scratch, sorter->pool);

	sorter->bound = UINT64_MAX;
	return add_up(sorter, pool_array(scratch, uint64_t, sorter->kernel->counter_count));
}

bool sorter_add(struct launch_sorter *sorter, uint32_t ticket, const uint64_t *counters,
		uint64_t end)
{
	struct held_launch *launch = &sorter->held[ticket % GROUPING_WINDOW];
	const size_t count = sorter->kernel->counter_count;
	uint64_t bits = 0; /* of all the counters together, and so no less than any */

	if (!launch->has_reading) {
		bits = counters_copy(launch->counters, counters, count);
	} else if (kernel_counters_add(sorter->kernel, launch->counters, counters)) {
		for (size_t i = 0; i < count; i++)
			bits |= counters[i];
	} else {
		return false;
	}
	launch->has_reading = true;
	launch->end = MAX(launch->end, end);
	return checked_add(&sorter->bound, bits) || sums_fit(sorter);
}

void sorter_finish(struct launch_sorter *sorter)
{
	struct work *work = sorter->work;

	for (uint64_t i = 0; i < GROUPING_WINDOW; i++)
		release_launch(sorter, &sorter->held[(sorter->opened_count + i) % GROUPING_WINDOW]);
	add_up(sorter, sorter->kernel->passes[PASS_PLAIN].sums);
	if (!sorter->has_found_repeat)
		settle_repeat(sorter);

	const bool most_are_unique = 4 * work->groups.count > 3 * sorter->opened_count;

	if (work->state == WORK_GROUPED && sorter->opened_count >= FEWEST_FOR_VARIED &&
	    most_are_unique)
		work->state = WORK_VARIED;
}
