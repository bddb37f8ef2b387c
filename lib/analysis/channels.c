/* Pairing the ends of channels, which turns the kernels into a graph. */
#include <inttypes.h>

#include "analysis/survey.h"

struct loose_end {
	const char *name;
	bool writes;
	struct channel_end end;
	struct loose_end *partner;
};

typedef VEC(struct loose_end *) end_vec;

/* The ends that share a key. Only one writer with one reader is beyond doubt. */
struct meeting {
	struct loose_end *ends[2];
	size_t counts[2];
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
	end->items += metrics.requests;
	end->bytes += metrics.bytes;
	end->width_bits = access->width_bits;
}

/* A kernel may use a named channel at several places, and in several compute units. */
static void gather_ends(struct pool *pool, const struct kernel_survey *kernel, end_vec *ends)
{
	struct map by_name = { 0 };

	vec_each(item, &kernel->counts.layout->accesses) {
		const struct access *access = *item;

		if (access->space != SPACE_CHANNEL)
			continue;

		const bool writes = same_text(access->op, "write");
		const char *key = pool_printf(pool, "%d %s", writes,
					      access->channel ? access->channel : access->instance);
		void **slot = map_slot(pool, &by_name, span_of(key));

		if (!*slot) {
			*slot = *vec_push(pool, ends) = pool_make(pool, struct loose_end);
			*(struct loose_end *)*slot =
				(struct loose_end){ .name = access->channel, .writes = writes };
		}
		add_access(*slot, kernel, access);
	}
}

/* NULL where the end cannot be paired in this way. */
static const char *meeting_key(struct pool *pool, const struct loose_end *loose, bool by_items)
{
	if (loose->partner || (by_items ? !(loose->end.items > 0) : !loose->name))
		return NULL;
	return by_items ? pool_printf(pool, "%.0Lf %" PRIu64 " %s", loose->end.items,
				      loose->end.width_bits, or_empty(loose->name))
			: loose->name;
}

static void pair_ends(struct pool *pool, const end_vec *ends, bool by_items)
{
	VEC(struct meeting *) meetings = { 0 };
	struct map by_key = { 0 };

	vec_each(loose, ends) {
		const char *key = meeting_key(pool, *loose, by_items);
		void **slot = key ? map_slot(pool, &by_key, span_of(key)) : NULL;

		if (!slot)
			continue;
		if (!*slot)
			*slot = *vec_push(pool, &meetings) = pool_make(pool, struct meeting);

		struct meeting *meeting = *slot;

		meeting->ends[(*loose)->writes] = *loose;
		meeting->counts[(*loose)->writes]++;
	}
	vec_each(item, &meetings) {
		struct loose_end *reader = (*item)->ends[0], *writer = (*item)->ends[1];

		/* What a kernel passes from one channel to another is as many items, and no loop.
		 */
		if ((*item)->counts[0] == 1 && (*item)->counts[1] == 1 &&
		    (!by_items || reader->end.kernel != writer->end.kernel)) {
			reader->partner = writer;
			writer->partner = reader;
		}
	}
}

void survey_channels(struct pool *pool, struct survey *survey)
{
	const struct channel_end absent = { .stall_pct = NAN, .items = NAN, .bytes = NAN };
	SCRATCH_POOL(scratch, pool);
	end_vec ends = { 0 };

	vec_each(kernel, &survey->kernels)
		if (kernel->counts.layout)
			gather_ends(scratch, kernel, &ends);
	pair_ends(scratch, &ends, false);
	pair_ends(scratch, &ends, true);
	vec_each(item, &ends) {
		const struct loose_end *loose = *item;
		const struct channel_end other = loose->partner ? loose->partner->end : absent;

		if (loose->writes)
			*vec_push(pool, &survey->channels) =
				(struct channel){ loose->name, loose->end, other };
		else if (!loose->partner)
			*vec_push(pool, &survey->channels) =
				(struct channel){ loose->name, absent, loose->end };
	}
}
