/* Putting a build together as a reader learns of its parts, and telling whether two are alike. */
#include "model/design.h"

#include <math.h>
#include <string.h>

struct build *build_new(struct pool *pool, struct input *input)
{
	struct build *build = pool_make(pool, struct build);

	build->input = input;
	build->clock_mhz = NAN;
	return build;
}

struct layout *build_layout(struct pool *pool, struct build *build, const char *name)
{
	void **slot = map_slot(pool, &build->layouts_by_name, span_of(name));

	if (!*slot) {
		struct layout *layout = pool_make(pool, struct layout);

		layout->name = span_copy(pool, span_of(name));
		layout->build = build;
		*vec_push(pool, &build->layouts) = layout;
		*slot = layout;
	}
	return *slot;
}

struct compute_unit *layout_unit(struct pool *pool, struct layout *layout, uint64_t number)
{
	/* From the end, since the latest unit is the likeliest to be asked for again. */
	for (size_t i = layout->units.count; i--;)
		if (layout->units.items[i]->number == number)
			return layout->units.items[i];

	struct compute_unit *unit = pool_make(pool, struct compute_unit);

	unit->number = number;
	*vec_push(pool, &layout->units) = unit;
	return unit;
}

uint32_t layout_add_counter(struct pool *pool, struct layout *layout, struct counter counter)
{
	*vec_push(pool, &layout->counters) = counter;
	return (uint32_t)layout->counters.count;
}

size_t build_counter_count(const struct build *build)
{
	size_t count = 0;

	vec_each(layout, &build->layouts)
		count += (*layout)->counters.count;
	return count;
}

static bool counters_are_alike(const struct counter *a, const struct counter *b)
{
	return same_text(a->instance, b->instance) && same_text(a->tag, b->tag);
}

static bool accesses_count_alike(const struct access *a, const struct access *b)
{
	const bool same_slots = memcmp(a->meter.slot, b->meter.slot, sizeof a->meter.slot) == 0;
	const bool same_line = access_location(a).line == access_location(b).line;

	return same_text(a->instance, b->instance) && a->width_bits == b->width_bits &&
	       same_slots && same_line;
}

static bool layouts_count_alike(const struct layout *a, const struct layout *b)
{
	if (!same_text(a->name, b->name) || a->counters.count != b->counters.count ||
	    a->accesses.count != b->accesses.count)
		return false;
	for (size_t i = 0; i < a->counters.count; i++)
		if (!counters_are_alike(&a->counters.items[i], &b->counters.items[i]))
			return false;
	for (size_t i = 0; i < a->accesses.count; i++)
		if (!accesses_count_alike(a->accesses.items[i], b->accesses.items[i]))
			return false;
	return true;
}

bool builds_count_alike(const struct build *a, const struct build *b)
{
	if (a->layouts.count != b->layouts.count)
		return false;
	for (size_t i = 0; i < a->layouts.count; i++)
		if (!layouts_count_alike(a->layouts.items[i], b->layouts.items[i]))
			return false;
	return true;
}

const struct board_memory *build_memory(const struct build *build, const char *name)
{
	vec_each(memory, &build->memories)
		if (!name || same_text(memory->name, name))
			return memory;
	/* The compiler makes up a name for a board's only memory if it has none. */
	if (build->memories.count == 1 && !build->memories.items[0].name)
		return &build->memories.items[0];
	return NULL;
}

void access_set_space(struct access *access, const char *word)
{
	static const char *const names[] = {
		[SPACE_GLOBAL] = "global",
		[SPACE_LOCAL] = "local",
		[SPACE_CHANNEL] = "channel",
		[SPACE_LOOP] = "loop",
	};

	access->space_name = word + strspn(word, "_");
	access->space = SPACE_OTHER;
	for (enum space space = 0; space < SPACE_OTHER; space++)
		if (same_text(access->space_name, names[space]))
			access->space = space;
}
