/*
 * Pairing the ends of channels, which turns the kernels into a graph. Ends are paired by the
 * channel's name first, and those that are left by how many items of what width they moved.
 * Either way, only a key that has just one writer and one reader makes a pair.
 */
#include <inttypes.h>
#include <math.h>

#include "analysis/survey.h"

/* Two ends disagree if one has under this share of the other's items. Sampling loses a few. */
#define AGREEING_SHARE 0.75
/* A channel of unknown depth may be left with this many items in it. */
#define USUAL_DEPTH 64

/* An end of a channel, while the other is being looked for. */
struct loose_end {
	const char *name; /* of the channel; NULL if unknown */
	bool writes;
	struct channel_end end;
	struct loose_end *partner;
};

typedef VEC(struct loose_end *) end_vec;

enum pairing_key {
	BY_NAME,
	BY_ITEMS
};

/* The ends that share a key. */
struct meeting {
	struct loose_end *writer, *reader; /* the last of each */
	size_t writer_count, reader_count;
};

static void add_access(struct loose_end *loose, const struct kernel_survey *kernel,
		       const struct access *access)
{
	const struct metrics metrics = access_metrics(&kernel->counts, access);
	struct channel_end *end = &loose->end;

	if (!end->kernel || metrics.stall_pct > end->stall_pct) {
		end->location = access_location(access);
		end->stall_pct = metrics.stall_pct;
	}
	end->kernel = kernel;
	end->summed_stall_pct += metrics.stall_pct / (double)kernel->counts.layout->units.count;
	end->items = amount_add(end->items, metrics.requests);
	end->bytes = amount_add(end->bytes, metrics.bytes);
	end->width_bits = access->width_bits;
	end->depth = MAX(end->depth, MAX(access->channel_depth, metrics.max_depth.whole));
	end->is_non_blocking |= access->is_non_blocking;
}

/* All reads of a named channel in a kernel, in any compute unit, are one end. So are writes. */
static void gather_ends(struct pool *pool, const struct kernel_survey *kernel, end_vec *ends)
{
	struct map by_name = { 0 };

	vec_each(item, &kernel->counts.layout->accesses) {
		const struct access *access = *item;

		if (access->space != SPACE_CHANNEL)
			continue;

		const bool writes = same_text(access->op, "write");
		const char *name = access->channel ? access->channel : access->instance;
		const char *key = pool_printf(pool, "%d %s", writes, name);
		void **slot = map_slot(pool, &by_name, span_of(key));

		if (!*slot) {
			struct loose_end *loose = pool_make(pool, struct loose_end);

			*loose = (struct loose_end){ .name = access->channel, .writes = writes };
			*vec_push(pool, ends) = loose;
			*slot = loose;
		}
		add_access(*slot, kernel, access);
	}
}

/* NULL where the end cannot be paired in this way. */
static const char *meeting_key(struct pool *pool, const struct loose_end *loose,
			       enum pairing_key by)
{
	const bool moved_items = loose->end.items.whole > 0;

	if (loose->partner)
		return NULL;
	if (by == BY_NAME)
		return loose->name;
	if (!moved_items)
		return NULL;
	return pool_printf(pool, "%" PRIu64 " %" PRIu64 " %s", loose->end.items.whole,
			   loose->end.width_bits, or_empty(loose->name));
}

static void join_meeting(struct meeting *meeting, struct loose_end *loose)
{
	if (loose->writes) {
		meeting->writer = loose;
		meeting->writer_count++;
	} else {
		meeting->reader = loose;
		meeting->reader_count++;
	}
}

static bool is_one_channel(const struct meeting *meeting, enum pairing_key by)
{
	if (meeting->writer_count != 1 || meeting->reader_count != 1)
		return false;
	if (by == BY_NAME)
		return true;
	/* A kernel that passes items from one channel on to another reads as many as it writes. */
	return meeting->reader->end.kernel != meeting->writer->end.kernel;
}

static void pair_ends(struct pool *pool, const end_vec *ends, enum pairing_key by)
{
	VEC(struct meeting *) meetings = { 0 };
	struct map by_key = { 0 };

	vec_each(loose, ends) {
		const char *key = meeting_key(pool, *loose, by);

		if (!key)
			continue;

		void **slot = map_slot(pool, &by_key, span_of(key));

		if (!*slot) {
			*slot = pool_make(pool, struct meeting);
			*vec_push(pool, &meetings) = *slot;
		}
		join_meeting(*slot, *loose);
	}
	vec_each(item, &meetings) {
		const struct meeting *meeting = *item;

		if (is_one_channel(meeting, by)) {
			meeting->reader->partner = meeting->writer;
			meeting->writer->partner = meeting->reader;
		}
	}
}

static struct channel channel_of(const struct loose_end *loose)
{
	struct channel_end other = { .stall_pct = NAN, .items = NO_AMOUNT, .bytes = NO_AMOUNT };

	if (loose->partner)
		other = loose->partner->end;
	if (loose->writes)
		return (struct channel){ .name = loose->name,
					 .writer = loose->end,
					 .reader = other };
	return (struct channel){ .name = loose->name, .writer = other, .reader = loose->end };
}

void survey_channels(struct pool *pool, struct survey *survey)
{
	SCRATCH_POOL(scratch, pool);
	end_vec ends = { 0 };

	vec_each(kernel, &survey->kernels)
		if (kernel->counts.layout)
			gather_ends(scratch, kernel, &ends);
	pair_ends(scratch, &ends, BY_NAME);
	pair_ends(scratch, &ends, BY_ITEMS);
	vec_each(item, &ends) {
		const struct loose_end *loose = *item;
		const bool is_listed_with_its_writer = !loose->writes && loose->partner;

		if (!is_listed_with_its_writer)
			*vec_push(pool, &survey->channels) = channel_of(loose);
	}
}

/* ---- What the two ends say of each other ---- */

/* NULL if they agree, or if one of them has no count. */
static const struct channel_end *far_smaller_end(const struct channel *channel)
{
	const struct channel_end *writer = &channel->writer, *reader = &channel->reader;
	const double written = amount_real(writer->items), read = amount_real(reader->items);
	const double left_inside = (double)MAX(USUAL_DEPTH, MAX(writer->depth, reader->depth));

	if (written < AGREEING_SHARE * read)
		return writer;
	return read < AGREEING_SHARE * (written - left_inside) ? reader : NULL;
}

static const struct channel_end *other_end(const struct channel *channel,
					   const struct channel_end *end)
{
	return end == &channel->writer ? &channel->reader : &channel->writer;
}

/* An autorun or unfinished kernel may have gone on after its counters were last read. */
static bool counted_all_its_work(const struct kernel_survey *kernel)
{
	return !kernel->kernel->is_autorun && !kernel->kernel->is_partial &&
	       kernel->launches->finished == kernel->launches->count;
}

const struct channel_end *miscounted_end(const struct channel *channel)
{
	const struct channel_end *smaller = far_smaller_end(channel);

	if (!smaller || other_end(channel, smaller)->is_non_blocking)
		return NULL;
	return counted_all_its_work(smaller->kernel) ? smaller : NULL;
}

struct amount channel_bytes(const struct channel *channel)
{
	const struct channel_end *smaller = far_smaller_end(channel);

	if (!smaller)
		return amount_is_known(channel->writer.bytes) ? channel->writer.bytes
							      : channel->reader.bytes;

	const struct channel_end *larger = other_end(channel, smaller);

	if (!larger->is_non_blocking)
		return larger->bytes;
	return smaller->is_non_blocking ? NO_AMOUNT : smaller->bytes;
}
