/*
 * Samples can be added up only as amounts, but profile.json has much as rates and means. So each of
 * those is multiplied by what it was divided by:
 *
 *   bytes         bandwidth x cycles / clock
 *   useful bytes  efficiency x bytes
 *   channel fill  mean depth x (requests + stalls)
 *   beats, bursts any two numbers that grow with the bytes and have the mean burst as their ratio
 *
 * A series is an array with a value for each sample, or NULL for what the file does not have.
 */
#include "readers/intel/json_samples.h"

#include <math.h>
#include <string.h>

/* Only the ratio of beats to bursts is known. This scale keeps its decimals in whole numbers. */
#define BURST_SCALE 4096.0
/* Up to here, a double holds every whole number exactly. */
#define LARGEST_VALUE 0x1p53
#define COUNTER_LIMIT 0x1p64

void json_kernel_fail(struct json_kernel *kernel, const char *subject, const char *fault)
{
	const struct json_reader *reader = kernel->reader;

	if (!kernel->failed)
		log_error(&reader->profile->log, PROBLEM_MALFORMED,
			  at_file(reader->build->input->name), "%s of kernel %.200s %s", subject,
			  kernel->layout->name, fault);
	kernel->failed = true;
}

/* ---- Series ---- */

static double *new_series(const struct json_kernel *kernel)
{
	return pool_array(kernel->reader->scratch, double, kernel->sample_count);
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

static bool parse_value(struct span number, double *value)
{
	return span_to_real(number, value) && *value >= 0 && *value <= LARGEST_VALUE;
}

/* NULL if the list is absent, empty or faulty. */
static const double *read_series(struct json_kernel *kernel, const struct json *owner,
				 const char *key)
{
	const struct json *list = json_member(owner, key);
	const size_t count = json_count(list);
	const bool is_one_for_all = count == 1 && !span_ends(span_of(key), "_samples");
	const bool is_mean = names_a_mean(key);

	if (!count)
		return NULL;
	if (count != kernel->sample_count && !is_one_for_all) {
		json_kernel_fail(kernel, key, "does not have one entry for each sample");
		return NULL;
	}

	double *values = new_series(kernel);

	for (size_t i = 0; i < kernel->sample_count; i++) {
		const struct json *entry = json_item(list, is_one_for_all ? 0 : i);
		const struct span number = span_of(json_text(entry));
		const bool has_no_cycles = kernel->cycles && kernel->cycles[i] == 0;

		/* The vendor divides even by 0. Such a value weighs nothing, and stays 0 here. */
		if ((is_mean || has_no_cycles) && is_undefined(number))
			continue;
		if (!parse_value(number, &values[i])) {
			json_kernel_fail(kernel, key,
					 "has an entry that is negative, too large or no number");
			return NULL;
		}
	}
	return values;
}

/* a x b x scale, sample by sample. NULL if any of the three is unknown. */
static const double *scaled_product(const struct json_kernel *kernel, const double *a,
				    const double *b, double scale)
{
	if (!a || !b || isnan(scale))
		return NULL;

	double *values = new_series(kernel);

	for (size_t i = 0; i < kernel->sample_count; i++)
		values[i] = a[i] * b[i] * scale;
	return values;
}

static const double *product(const struct json_kernel *kernel, const double *a, const double *b)
{
	return scaled_product(kernel, a, b, 1);
}

/* The list under the key is in MB/s, which is bytes in a microsecond. */
static const double *bytes_from_rate(struct json_kernel *kernel, const struct json *owner,
				     const char *key)
{
	const double microseconds_per_cycle = 1 / kernel->reader->build->clock_mhz;
	const double *rates = read_series(kernel, owner, key);

	return scaled_product(kernel, rates, kernel->cycles, microseconds_per_cycle);
}

static bool has_any_above_zero(const struct json_kernel *kernel, const double *values)
{
	if (!values)
		return false;
	for (size_t i = 0; i < kernel->sample_count; i++)
		if (values[i] > 0)
			return true;
	return false;
}

/* ---- Counters ---- */

/* Rounds the series, if there is one, and makes it the counter in *slot. */
static void add_counter(struct json_kernel *kernel, uint32_t *slot, const double *values)
{
	if (!values)
		return;

	struct pool *scratch = kernel->reader->scratch;
	uint64_t *whole = pool_array(scratch, uint64_t, kernel->sample_count);
	double remainder = 0;

	/* What rounding leaves over goes to the next sample, so that the sum loses nothing. */
	for (size_t i = 0; i < kernel->sample_count; i++) {
		const double rounded = floor(values[i] + remainder + 0.5);

		if (isnan(rounded) || rounded >= COUNTER_LIMIT) {
			json_kernel_fail(kernel, "an amount", "overflows 64 bits");
			return;
		}
		if (rounded > 0)
			whole[i] = (uint64_t)rounded;
		remainder += values[i] - (double)whole[i];
	}
	if (!*slot)
		*slot = layout_add_counter(kernel->reader->profile->pool, kernel->layout,
					   (struct counter){ 0 });
	*vec_push(scratch, &kernel->counters) = (struct json_counter){ *slot, whole };
}

static void add_bursts(struct json_kernel *kernel, uint32_t *beats_slot, uint32_t *bursts_slot,
		       const double *bytes, const double *mean_burst)
{
	if (!bytes || !mean_burst)
		return;

	double *beats = new_series(kernel);
	double *bursts = new_series(kernel);

	for (size_t i = 0; i < kernel->sample_count; i++)
		if (mean_burst[i] > 0) {
			beats[i] = bytes[i] * BURST_SCALE;
			bursts[i] = beats[i] / mean_burst[i];
		}
	add_counter(kernel, beats_slot, beats);
	add_counter(kernel, bursts_slot, bursts);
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
		if (kernel->pass == PASS_PLAIN)
			add_counter(kernel, &meter->slot[count->role],
				    read_series(kernel, details, count->key));
		else if (kernel->pass == count->pass)
			add_counter(kernel, &meter->slot[ROLE_SHARED],
				    read_series(kernel, details, count->key));
	}
}

/* A sample's mean is over its requests and its stalls. Without requests, valid stands for them. */
static void add_fill(struct json_kernel *kernel, const struct json *details, struct meter *meter)
{
	const double *mean_depth = read_series(kernel, details, "average_channel_depth_samples");
	const double *requests = read_series(kernel, details, "activity_samples");
	const double *stalls = read_series(kernel, details, "stall_samples");

	if (!requests)
		requests = read_series(kernel, details, "occupancy_samples");
	if (!mean_depth || !requests)
		return;

	double *cycles = new_series(kernel);

	for (size_t i = 0; i < kernel->sample_count; i++)
		cycles[i] = requests[i] + (stalls ? stalls[i] : 0);
	add_counter(kernel, &meter->slot[ROLE_FILL], product(kernel, mean_depth, cycles));
	add_counter(kernel, &meter->slot[ROLE_FILL_CYCLES], cycles);
}

static void add_peak_fill(struct json_kernel *kernel, const struct json *details,
			  struct meter *meter)
{
	uint32_t *slot = &meter->slot[ROLE_PEAK_FILL];
	const bool had_slot = *slot != 0;

	add_counter(kernel, slot, read_series(kernel, details, "max_channel_depth_samples"));
	if (*slot && !had_slot)
		*vec_push(kernel->reader->profile->pool, &kernel->layout->peak_slots) = *slot;
}

void json_add_clock_counter(struct json_kernel *kernel)
{
	static const char key[] = "total_cycles_between_samples";

	/* A launch without counters is still one reading, for the sake of its times. */
	kernel->sample_count = MAX(1, json_count(json_member(kernel->node, key)));
	kernel->cycles = read_series(kernel, kernel->node, key);
	add_counter(kernel, &kernel->unit->clock_slot, kernel->cycles);
}

void json_add_access_counters(struct json_kernel *kernel, const struct json *details,
			      struct meter *meter)
{
	uint32_t *slots = meter->slot;
	const double *bytes = bytes_from_rate(kernel, details, "bandwidth_samples");
	const double *hits = read_series(kernel, details, "cache_hit_samples");

	add_cycle_counts(kernel, details, meter);
	add_counter(kernel, &slots[ROLE_BYTES], bytes);

	const double *efficiency = read_series(kernel, details, "bandwidth_eff_samples");

	add_counter(kernel, &slots[ROLE_USEFUL_BYTES], product(kernel, bytes, efficiency));
	add_bursts(kernel, &slots[ROLE_BEATS], &slots[ROLE_BURSTS], bytes,
		   read_series(kernel, details, "average_burst_size"));
	/* The vendor writes zeros for a cache that is not there. */
	if (has_any_above_zero(kernel, hits)) {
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
	add_bursts(kernel, &slots[ROLE_READ_BEATS], &slots[ROLE_READ_BURSTS], bytes,
		   read_series(kernel, port, "avg_read_burst"));
	add_bursts(kernel, &slots[ROLE_WRITE_BEATS], &slots[ROLE_WRITE_BURSTS], bytes,
		   read_series(kernel, port, "avg_write_burst"));
}
