/*
 * Samples can be added up only as amounts, but profile.json has much as rates and means. So each of
 * those is multiplied by what it was divided by:
 *
 *   bytes         bandwidth x cycles / clock
 *   useful bytes  efficiency x bytes
 *   channel fill  mean depth x (requests + stalls)
 *   beats, bursts any two numbers that grow with the bytes and have the mean burst as their ratio
 *
 * A series is an array with a value for each sample, or NULL for what the file does not have. A
 * launch may have a million samples, so all series take turns in the reader's few arrays.
 */
#include "readers/intel/json/samples.h"

#include <math.h>
#include <string.h>

#include "base/amount.h"

/* Only the ratio of beats to bursts is known. This scale keeps its decimals in whole numbers. */
#define BURST_SCALE 4096.0
#define COUNTER_LIMIT 0x1p64

/* The reader's arrays, by what each is mostly for. */
enum room {
	FOR_CYCLES,
	FOR_AMOUNT, /* what other counters are worked out from: bytes, or a channel's cycles */
	FOR_HITS,
	FOR_FACTOR,
	FOR_RESULT,
	ROOM_COUNT
};

_Static_assert((int)ROOM_COUNT == (int)SERIES_AT_ONCE, "the reader has an array for each");

void json_kernel_fail(struct json_kernel *kernel, const char *subject, const char *fault)
{
	const struct json_reader *reader = kernel->reader;

	if (!kernel->failed)
		log_error(&reader->profile->log, PROBLEM_MALFORMED,
			  at_file(reader->build->input->name), "%s of kernel %.200s %s", subject,
			  kernel->launch.layout->name, fault);
	kernel->failed = true;
}

/* ---- Series ---- */

static void make_room_for_series(struct json_reader *reader, size_t sample_count)
{
	if (sample_count <= reader->series_capacity)
		return;
	array_each(series, reader->series)
		*series = pool_resize(reader->scratch, *series, sample_count, sizeof **series);
	reader->series_capacity = sample_count;
}

/* The key of an average or an efficiency. */
static bool names_a_mean(const char *key)
{
	return span_starts(span_of(key), "av") || strstr(key, "_eff_");
}

static bool is_undefined(struct span number)
{
	return span_is(number, "nan") || span_is(number, "-nan") || span_is(number, "inf");
}

/* Takes the list's next entry as the value of that sample. False if it is faulty. */
static inline bool take_entry(struct json_kernel *kernel, struct json_list *list, const char *key,
			      size_t sample, double *value)
{
	const char *text = NULL;

	*value = json_list_take_real(list, &text);
	if (*value >= 0 && *value < EXACT_REAL_LIMIT)
		return true;

	/* The vendor divides even by 0. Such a value weighs nothing, and is 0 here. */
	const bool has_no_cycles = kernel->cycles && kernel->cycles[sample] == 0;

	*value = 0;
	if ((has_no_cycles || names_a_mean(key)) && is_undefined(span_of(text)))
		return true;
	json_kernel_fail(kernel, key, "has an entry that is negative, too large or no number");
	return false;
}

/* NULL if the list is absent, empty or faulty. */
static double *read_series(struct json_kernel *kernel, const struct json *owner, const char *key,
			   enum room room)
{
	const struct json_list list = json_member_list(owner, key);
	const size_t sample_count = kernel->launch.sample_count;

	if (!list.count)
		return NULL;

	const bool is_one_for_all = list.count == 1 && !span_ends(span_of(key), "_samples");
	double *values = kernel->reader->series[room];
	struct json_list rest = list;

	if (list.count != sample_count && !is_one_for_all) {
		json_kernel_fail(kernel, key, "does not have one entry for each sample");
		return NULL;
	}
	for (size_t i = 0; i < sample_count; i++) {
		if (is_one_for_all)
			rest = list;
		if (!take_entry(kernel, &rest, key, i, &values[i]))
			return NULL;
	}
	return values;
}

static size_t count_above_zero(const struct json_kernel *kernel, const double *values)
{
	size_t count = 0;

	for (size_t i = 0; values && i < kernel->launch.sample_count; i++)
		count += values[i] > 0;
	return count;
}

/*
 * A list of mean burst lengths may leave out the samples that moved no bytes, and so be empty.
 * Those get 0. NULL if the list is absent or faulty.
 */
static double *read_mean_bursts(struct json_kernel *kernel, const struct json *owner,
				const char *key, const double *bytes)
{
	struct json_list list = json_member_list(owner, key);
	double *means = kernel->reader->series[FOR_FACTOR];

	if (!json_member(owner, key))
		return NULL;
	if (list.count && list.count != count_above_zero(kernel, bytes))
		return read_series(kernel, owner, key, FOR_FACTOR);
	for (size_t i = 0; i < kernel->launch.sample_count; i++) {
		means[i] = 0;
		if (list.count && bytes[i] > 0 && !take_entry(kernel, &list, key, i, &means[i]))
			return NULL;
	}
	return means;
}

/* Makes a into a x b x scale, sample by sample. NULL if any of the three is unknown. */
static const double *multiply(const struct json_kernel *kernel, double *a, const double *b,
			      double scale)
{
	if (!a || !b || isnan(scale))
		return NULL;
	for (size_t i = 0; i < kernel->launch.sample_count; i++)
		a[i] = a[i] * b[i] * scale;
	return a;
}

/* The list under the key is in MB/s, which is bytes in a microsecond. */
static const double *bytes_from_rate(struct json_kernel *kernel, const struct json *owner,
				     const char *key)
{
	const double microseconds_per_cycle = 1 / kernel->reader->build->clock_mhz;
	double *rates = read_series(kernel, owner, key, FOR_AMOUNT);

	return multiply(kernel, rates, kernel->cycles, microseconds_per_cycle);
}

/* ---- Counters ---- */

/* How the samples of a counter become the value for them all. */
enum joining {
	AS_SUM,
	AS_PEAK
};

/* What rounding leaves over goes to the next sample, so that the sum loses nothing. */
static uint64_t round_with_remainder(double value, double *remainder)
{
	const bool is_count = *remainder == 0 && (double)(uint64_t)value == value;

	/* Adding a half would round the largest counts up. */
	if (is_count)
		return (uint64_t)value;

	const double half_more = value + *remainder + 0.5;
	const uint64_t whole = half_more > 0 ? (uint64_t)half_more : 0;

	*remainder += value - (double)whole;
	return whole;
}

/* Rounds the series, if there is one, and makes it the counter in *slot. */
static void add_joined_counter(struct json_kernel *kernel, uint32_t *slot, const double *values,
			       enum joining joining)
{
	if (!values)
		return;

	struct json_reader *reader = kernel->reader;
	struct json_launch *launch = &kernel->launch;
	const size_t sample_count = launch->sample_count;
	const bool keeps_samples = launch->value_count > 1;
	uint64_t joined = 0;
	double remainder = 0;

	for (size_t i = 0; i < sample_count; i++) {
		if (isnan(values[i]) || values[i] >= COUNTER_LIMIT) {
			json_kernel_fail(kernel, "an amount", "overflows 64 bits");
			return;
		}

		const uint64_t whole = round_with_remainder(values[i], &remainder);

		if (keeps_samples)
			*vec_push(reader->scratch, &reader->values) = whole;
		else if (joining == AS_PEAK)
			joined = MAX(joined, whole);
		else if (!checked_add(&joined, whole))
			launch->has_overflow = true;
	}
	if (!keeps_samples)
		*vec_push(reader->scratch, &reader->values) = joined;
	if (!*slot)
		*slot = layout_add_counter(reader->profile->pool, launch->layout,
					   (struct counter){ 0 });
	*vec_push(reader->scratch, &reader->slots) = *slot;
	launch->counter_count++;
}

static void add_counter(struct json_kernel *kernel, uint32_t *slot, const double *values)
{
	add_joined_counter(kernel, slot, values, AS_SUM);
}

/* The list under the key has the mean length of a burst. */
static void add_bursts(struct json_kernel *kernel, uint32_t *beats_slot, uint32_t *bursts_slot,
		       const double *bytes, const struct json *owner, const char *key)
{
	double *bursts = bytes ? read_mean_bursts(kernel, owner, key, bytes) : NULL;
	double *beats = kernel->reader->series[FOR_RESULT];

	if (!bursts)
		return;
	for (size_t i = 0; i < kernel->launch.sample_count; i++) {
		const double mean_burst = bursts[i];

		beats[i] = mean_burst > 0 ? bytes[i] * BURST_SCALE : 0;
		bursts[i] = mean_burst > 0 ? beats[i] / mean_burst : 0;
	}
	add_counter(kernel, beats_slot, beats);
	add_counter(kernel, bursts_slot, bursts);
	/* A launch that lacks both leaves their ratio as it is. */
	kernel->optional_counters += 2;
}

/* These four are counts already. With shared counters, each pass measures only one of them. */
static void add_cycle_counts(struct json_kernel *kernel, const struct json *details,
			     struct meter *meter)
{
	static const struct {
		const char *key;
		enum role role;
		enum pass pass;
	} counts[] = {
		{ "occupancy_samples", ROLE_VALID, PASS_VALID },
		{ "stall_samples", ROLE_STALL, PASS_STALL },
		{ "idle_samples", ROLE_IDLE, PASS_IDLE },
		{ "activity_samples", ROLE_REQUESTS, PASS_REQUESTS },
	};

	array_each(count, counts) {
		if (kernel->launch.pass == PASS_PLAIN)
			add_counter(kernel, &meter->slot[count->role],
				    read_series(kernel, details, count->key, FOR_RESULT));
		else if (kernel->launch.pass == count->pass)
			add_counter(kernel, &meter->slot[ROLE_SHARED],
				    read_series(kernel, details, count->key, FOR_RESULT));
	}
}

/* A sample's mean is over its requests and its stalls. Without requests, valid stands for them. */
static void add_fill(struct json_kernel *kernel, const struct json *details, struct meter *meter)
{
	double *mean_depth =
		read_series(kernel, details, "average_channel_depth_samples", FOR_RESULT);
	const bool has_checked_counts = kernel->launch.pass == PASS_PLAIN;

	if (!mean_depth && has_checked_counts)
		return;

	double *cycles = read_series(kernel, details, "activity_samples", FOR_AMOUNT);
	const double *stalls = read_series(kernel, details, "stall_samples", FOR_FACTOR);

	if (!cycles)
		cycles = read_series(kernel, details, "occupancy_samples", FOR_AMOUNT);
	if (!mean_depth || !cycles)
		return;
	for (size_t i = 0; stalls && i < kernel->launch.sample_count; i++)
		cycles[i] += stalls[i];
	add_counter(kernel, &meter->slot[ROLE_FILL], multiply(kernel, mean_depth, cycles, 1));
	add_counter(kernel, &meter->slot[ROLE_FILL_CYCLES], cycles);
}

static void add_peak_fill(struct json_kernel *kernel, const struct json *details,
			  struct meter *meter)
{
	uint32_t *slot = &meter->slot[ROLE_PEAK_FILL];
	const bool had_slot = *slot != 0;
	const double *peaks = read_series(kernel, details, "max_channel_depth_samples", FOR_RESULT);

	add_joined_counter(kernel, slot, peaks, AS_PEAK);
	if (*slot && !had_slot)
		*vec_push(kernel->reader->profile->pool, &kernel->launch.layout->peak_slots) =
			*slot;
}

void json_add_clock_counter(struct json_kernel *kernel)
{
	static const char key[] = "total_cycles_between_samples";
	const bool needs_samples = kernel->reader->profile->options.detail == DETAIL_COUNTERS;
	struct json_launch *launch = &kernel->launch;

	/* A launch without counters is still one reading, for the sake of its times. */
	launch->sample_count = MAX(1, json_member_list(kernel->node, key).count);
	launch->value_count = needs_samples ? launch->sample_count : 1;
	make_room_for_series(kernel->reader, launch->sample_count);
	kernel->cycles = read_series(kernel, kernel->node, key, FOR_CYCLES);
	add_counter(kernel, &kernel->unit->clock_slot, kernel->cycles);
}

void json_add_access_counters(struct json_kernel *kernel, const struct json *details,
			      struct meter *meter)
{
	uint32_t *slots = meter->slot;
	const double *bytes = bytes_from_rate(kernel, details, "bandwidth_samples");
	const double *hits = read_series(kernel, details, "cache_hit_samples", FOR_HITS);

	add_cycle_counts(kernel, details, meter);
	add_counter(kernel, &slots[ROLE_BYTES], bytes);

	double *efficiency = read_series(kernel, details, "bandwidth_eff_samples", FOR_RESULT);

	add_counter(kernel, &slots[ROLE_USEFUL_BYTES], multiply(kernel, efficiency, bytes, 1));
	add_bursts(kernel, &slots[ROLE_BEATS], &slots[ROLE_BURSTS], bytes, details,
		   "average_burst_size");
	/* The vendor writes zeros for a cache that is not there. */
	if (count_above_zero(kernel, hits)) {
		add_counter(kernel, &slots[ROLE_CACHE_HITS], hits);
		kernel->optional_counters++;
	}
	add_fill(kernel, details, meter);
	add_peak_fill(kernel, details, meter);
}

void json_add_port_counters(struct json_kernel *kernel, const struct json *port,
			    struct meter *meter)
{
	uint32_t *slots = meter->slot;
	const double *bytes = bytes_from_rate(kernel, port, "global_used_bw");

	add_counter(kernel, &slots[ROLE_BYTES], bytes);
	add_bursts(kernel, &slots[ROLE_READ_BEATS], &slots[ROLE_READ_BURSTS], bytes, port,
		   "avg_read_burst");
	add_bursts(kernel, &slots[ROLE_WRITE_BEATS], &slots[ROLE_WRITE_BURSTS], bytes, port,
		   "avg_write_burst");
}
