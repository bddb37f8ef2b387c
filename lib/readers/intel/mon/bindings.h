/*
 * A binding says where the rows of one name and one number of counters go. It is made at the first
 * such row, so that the builds are searched only once. What runs for every row is inline here.
 */
#pragma once

#include <string.h>

#include "model/recorder.h"
#include "readers/intel/mon/mon.h"

/* One autorun kernel's share of the row that they all arrive in. */
struct autorun_part {
	struct track *track;
	uint64_t *counters;
};

/*
 * A kernel's binding has a track, and an operation's has none. The autorun row's has parts, or a
 * track if there is no build to tell its kernels apart.
 */
struct binding {
	struct span name;
	size_t counter_count;
	struct track *track;
	bool is_autorun_row;
	VEC(struct autorun_part) autorun_parts;
	VEC(uint64_t *) autorun_targets; /* for each counter of the row, its place in a part */
	struct binding *namesake;        /* the next one with the same name, from another build */
	struct binding *successor;       /* what came next last time: kernels take turns */
};

/* All the bindings of one file. */
struct bindings {
	struct pool *pool;
	struct profile *profile;
	const struct input *input;
	struct recorder *recorder;
	bool has_builds; /* that say what a profile.mon's counters measure */

	struct map by_name;       /* the first of each chain of namesakes */
	struct binding *previous; /* what was looked up last */
	size_t count;
};

struct bindings bindings_new(struct pool *pool, struct profile *profile, const struct input *input,
			     struct recorder *recorder);

/* Binds the row's name with this many counters. NULL, with an error at `place`, if it cannot. */
struct binding *bindings_add(struct bindings *bindings, const struct mon_row *row,
			     size_t counter_count, struct place place);

/* Whether the kernel is known to have this many counters. `namesakes` is from bindings_named(). */
bool bindings_have_layout(const struct bindings *bindings, struct span name,
			  struct binding *namesakes, size_t counter_count);

/*
 * Names are short and come once for each row, so a call to memcmp() would cost more than this.
 * It compares a word at a time, and the last word may overlap the one before.
 */
static inline bool same_row_name(struct span a, struct span b)
{
	const size_t word = sizeof(uint64_t);

	if (a.size != b.size || a.size < word)
		return span_equal(a, b);
	for (size_t i = 0; i + word < a.size; i += word)
		if (memcmp(a.at + i, b.at + i, word) != 0)
			return false;
	return memcmp(span_end(a) - word, span_end(b) - word, word) == 0;
}

/*
 * The chain of bindings with this name, or NULL. Most programs launch their kernels in the same
 * order again and again, so guessing the name from the previous row's saves hashing it.
 */
static inline struct binding *bindings_named(struct bindings *bindings, struct span name)
{
	struct binding *previous = bindings->previous;
	struct binding *binding = previous ? previous->successor : NULL;

	if (!binding || !same_row_name(binding->name, name)) {
		binding = map_get(&bindings->by_name, name);
		if (previous)
			previous->successor = binding;
	}
	bindings->previous = binding;
	return binding;
}

/* The one in a chain of namesakes that has this many counters, or NULL. */
static inline struct binding *binding_with_count(struct binding *namesakes, size_t counter_count)
{
	struct binding *binding = namesakes;

	while (binding && binding->counter_count != counter_count)
		binding = binding->namesake;
	return binding;
}
