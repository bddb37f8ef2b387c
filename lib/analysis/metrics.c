#include "analysis/metrics.h"

/* A counter, with the cycles of the pass that it was counted in. */
struct tallied {
	long double value, cycles;
};

bool kernel_is_all_zero(const struct kernel *kernel)
{
	array_each(tally, kernel->passes)
		for (size_t i = 0; tally->sums && i < kernel->counter_count; i++)
			if (tally->sums[i])
				return false;
	return kernel->counter_count && !kernel->mixed_counters;
}

struct counts counts_of_kernel(const struct profile *profile, const struct kernel *kernel)
{
	const struct tally *tally = kernel_tally(kernel);
	struct counts counts = { .main_pass = (enum pass)(tally - kernel->passes),
				 .clock_mhz = NAN };

	/* An unfinished launch has counts and no time, so a rate over host time would be too high.
	 */
	counts.host_ms = tally->launches.finished == tally->launches.count
				 ? ns_to_ms(tally->launches.total_ns)
				 : NAN;
	/* Not even the clock ticked: that is a fault, not a measurement. */
	if (!kernel->layout || !kernel->counter_count || kernel_is_all_zero(kernel))
		return counts;
	counts.layout = kernel->layout;
	counts.clock_mhz = profile_clock_mhz(profile, kernel->layout->build);
	for (enum pass pass = 0; pass < PASS_COUNT; pass++)
		counts.sums[pass] = kernel->passes[pass].sums;
	return counts;
}

static long double sum_at(const struct counts *counts, enum pass pass, uint32_t slot)
{
	return slot && counts->sums[pass] ? (long double)counts->sums[pass][slot - 1] : NAN;
}

static struct tallied read_meter(const struct counts *counts, const struct meter *meter,
				 enum role role)
{
	static const enum pass pass_of_shared[ROLE_COUNT] = {
		[ROLE_VALID] = PASS_VALID,
		[ROLE_STALL] = PASS_STALL,
		[ROLE_IDLE] = PASS_IDLE,
		[ROLE_REQUESTS] = PASS_REQUESTS,
	};
	const bool shared = !meter->slot[role] && pass_of_shared[role];
	const enum pass pass = shared ? pass_of_shared[role] : counts->main_pass;

	return (struct tallied){ sum_at(counts, pass, meter->slot[shared ? ROLE_SHARED : role]),
				 sum_at(counts, pass, meter->unit->clock_slot) };
}

static long double amount(const struct counts *counts, const struct meter *meter, enum role role)
{
	return read_meter(counts, meter, role).value;
}

static double share_of_cycles(struct tallied counter)
{
	return 100 * ratio(counter.value, counter.cycles);
}

static struct period period_of(const struct counts *counts, struct maybe cycles)
{
	struct period period = { cycles,
				 cycles.known ? (double)cycles.value / counts->clock_mhz / 1000
					      : NAN,
				 NAN, NULL };

	if (counts->layout) {
		period.ms = isnan(period.device_ms) ? counts->host_ms : period.device_ms;
		period.time_base = isnan(period.device_ms) ? "host" : "device";
	}
	return period;
}

static struct maybe unit_cycles(const struct counts *counts, const struct compute_unit *unit)
{
	return (struct maybe){ unit->clock_slot > 0,
			       unit->clock_slot
				       ? counts->sums[counts->main_pass][unit->clock_slot - 1]
				       : 0 };
}

struct period kernel_period(const struct counts *counts)
{
	struct maybe longest = { 0 };

	for (size_t i = 0; counts->layout && i < counts->layout->units.count; i++) {
		const struct maybe cycles = unit_cycles(counts, counts->layout->units.items[i]);

		if (cycles.known && cycles.value >= longest.value)
			longest = cycles;
	}
	return period_of(counts, longest);
}

static void measure_traffic(const struct counts *counts, const struct access *access,
			    struct metrics *metrics)
{
	const struct meter *meter = &access->meter;
	const long double asked =
		access->width_bits ? metrics->requests * access->width_bits / 8 : NAN;

	metrics->bytes = metrics->useful_bytes = metrics->rated_bytes = metrics->beats =
		metrics->bursts = NAN;
	if (access->space == SPACE_LOCAL || access->space == SPACE_LOOP)
		return;
	metrics->bytes = access->space == SPACE_CHANNEL && !isnan(asked)
				 ? asked
				 : amount(counts, meter, ROLE_BYTES);
	if (meter->slot[ROLE_BEATS] && meter->slot[ROLE_BURSTS]) {
		metrics->beats = amount(counts, meter, ROLE_BEATS);
		metrics->bursts = amount(counts, meter, ROLE_BURSTS);
	}

	const long double useful =
		meter->slot[ROLE_USEFUL_BYTES] ? amount(counts, meter, ROLE_USEFUL_BYTES) : asked;

	if (access->space == SPACE_GLOBAL && !isnan(useful) && !isnan(metrics->bytes)) {
		metrics->useful_bytes = MIN(useful, metrics->bytes);
		metrics->rated_bytes = metrics->bytes;
	}
}

struct metrics access_metrics(const struct counts *counts, const struct access *access)
{
	const struct meter *meter = &access->meter;
	const bool counts_requests = meter->slot[ROLE_REQUESTS] || meter->slot[ROLE_SHARED];
	const struct tallied requests =
		read_meter(counts, meter, counts_requests ? ROLE_REQUESTS : ROLE_VALID);
	struct metrics metrics = {
		.period = period_of(counts, unit_cycles(counts, meter->unit)),
		.stall_pct = share_of_cycles(read_meter(counts, meter, ROLE_STALL)),
		.occupancy_pct = share_of_cycles(read_meter(counts, meter, ROLE_VALID)),
		.activity_pct = access->space == SPACE_LOOP ? NAN : share_of_cycles(requests),
		.idle_pct = share_of_cycles(read_meter(counts, meter, ROLE_IDLE)),
		.requests = requests.value,
		.cache_hit_pct =
			100 * ratio(amount(counts, meter, ROLE_CACHE_HITS), requests.value),
		.unaligned_pct = 100 * ratio(amount(counts, meter, ROLE_UNALIGNED), requests.value),
		.depth = ratio(amount(counts, meter, ROLE_FILL), requests.value),
	};

	metrics.max_stall_pct = metrics.stall_pct;
	metrics.max_occupancy_pct = metrics.occupancy_pct;
	measure_traffic(counts, access, &metrics);
	return metrics;
}

static void mean_add(struct mean *mean, double value)
{
	if (isnan(value))
		return;
	mean->sum += value;
	mean->max = MAX(mean->max, value);
	mean->count++;
}

static void add_known(long double *sum, long double value)
{
	if (!isnan(value))
		*sum = isnan(*sum) ? value : *sum + value;
}

struct group group_start(struct period period)
{
	return (struct group){ .sums = { .period = period,
					 .requests = NAN,
					 .bytes = NAN,
					 .useful_bytes = NAN,
					 .rated_bytes = NAN,
					 .beats = NAN,
					 .bursts = NAN,
					 .cache_hit_pct = NAN,
					 .unaligned_pct = NAN,
					 .depth = NAN } };
}

void group_add(struct group *group, const struct metrics *access, bool with_traffic)
{
	mean_add(&group->stall, access->stall_pct);
	mean_add(&group->occupancy, access->occupancy_pct);
	mean_add(&group->activity, access->activity_pct);
	mean_add(&group->idle, access->idle_pct);
	if (!with_traffic)
		return;
	add_known(&group->sums.requests, access->requests);
	add_known(&group->sums.bytes, access->bytes);
	add_known(&group->sums.useful_bytes, access->useful_bytes);
	add_known(&group->sums.rated_bytes, access->rated_bytes);
	add_known(&group->sums.beats, access->beats);
	add_known(&group->sums.bursts, access->bursts);
}

struct metrics group_metrics(const struct group *group)
{
	struct metrics metrics = group->sums;

	metrics.stall_pct = ratio(group->stall.sum, group->stall.count);
	metrics.occupancy_pct = ratio(group->occupancy.sum, group->occupancy.count);
	metrics.activity_pct = ratio(group->activity.sum, group->activity.count);
	metrics.idle_pct = ratio(group->idle.sum, group->idle.count);
	metrics.max_stall_pct = group->stall.count ? group->stall.max : NAN;
	metrics.max_occupancy_pct = group->occupancy.count ? group->occupancy.max : NAN;
	return metrics;
}

struct metrics kernel_metrics(const struct counts *counts)
{
	struct group group = group_start(kernel_period(counts));

	for (size_t i = 0; counts->layout && i < counts->layout->accesses.count; i++) {
		const struct access *access = counts->layout->accesses.items[i];
		const struct metrics metrics = access_metrics(counts, access);

		if (access->space != SPACE_LOOP)
			group_add(&group, &metrics, access->space == SPACE_GLOBAL);
	}
	return group_metrics(&group);
}

static double mb_per_second(long double bytes, struct period period)
{
	return ratio(bytes / 1000, period.ms);
}

/* The board's width for the port, else that of the accesses which go there; 0 if unknown. */
static uint64_t port_width_bits(const struct layout *layout, const struct port *port,
				const struct board_memory *memory)
{
	uint64_t width = 0;

	if (memory && port->bank < memory->bank_width_bits.count &&
	    memory->bank_width_bits.items[port->bank])
		return memory->bank_width_bits.items[port->bank];
	vec_each(item, &layout->accesses) {
		const struct access *access = *item;

		if (access->space != SPACE_GLOBAL || !access->port_width_bits)
			continue;
		if (!port->memory_name || same_text(access->memory_name, port->memory_name))
			return access->port_width_bits;
		if (same_text(access->memory_name, "MEMORY"))
			width = access->port_width_bits;
	}
	return width;
}

struct port_metrics port_metrics(const struct counts *counts, const struct port *port)
{
	const struct meter *meter = &port->meter;
	const struct board_memory *memory = build_memory(counts->layout->build, port->memory_name);
	const struct period period = period_of(counts, unit_cycles(counts, meter->unit));
	const long double read = amount(counts, meter, ROLE_READ_BEATS),
			  written = amount(counts, meter, ROLE_WRITE_BEATS);
	const uint64_t width = port_width_bits(counts->layout, port, memory);
	const long double bytes = counts->layout->build->derived_counters
					  ? amount(counts, meter, ROLE_BYTES)
				  : width ? (read + written) * width / 8
					  : NAN;
	const double bandwidth = mb_per_second(bytes, period);

	return (struct port_metrics){
		.bandwidth_mb_s = bandwidth,
		.peak_pct = memory ? 100 * bandwidth /
					     ratio(memory->peak_mb_s, memory->bank_width_bits.count)
				   : NAN,
		.read_burst = ratio(read, amount(counts, meter, ROLE_READ_BURSTS)),
		.write_burst = ratio(written, amount(counts, meter, ROLE_WRITE_BURSTS)),
		.time_base = period.time_base,
		.silent = !(bytes > 0 || read > 0 || written > 0),
	};
}

double metrics_efficiency_pct(const struct metrics *metrics)
{
	return 100 * ratio(metrics->useful_bytes, metrics->rated_bytes);
}

double metrics_burst(const struct metrics *metrics)
{
	return ratio(metrics->beats, metrics->bursts);
}

double metrics_bandwidth_mb_s(const struct metrics *metrics)
{
	return mb_per_second(metrics->bytes, metrics->period);
}

double unit_stall_pct(const struct unit_totals *unit, enum unit_stall stall)
{
	return 100 * ratio(unit->stall_ms[stall], unit->running_ms);
}

void put_metrics(struct row row, const struct metrics *metrics)
{
	const struct period *period = &metrics->period;

	if (period->cycles.known) {
		put_integer(row, COL_CYCLES, period->cycles.value);
		put_real(row, COL_BYTES_PER_CYCLE, ratio(metrics->bytes, period->cycles.value));
	}
	put_real(row, COL_DEVICE_MS, period->device_ms);
	put_text(row, COL_TIME_BASE, period->time_base);
	put_real(row, COL_STALL_PCT, metrics->stall_pct);
	put_real(row, COL_MAX_STALL_PCT, metrics->max_stall_pct);
	put_real(row, COL_OCCUPANCY_PCT, metrics->occupancy_pct);
	put_real(row, COL_MAX_OCCUPANCY_PCT, metrics->max_occupancy_pct);
	put_real(row, COL_ACTIVITY_PCT, metrics->activity_pct);
	put_real(row, COL_IDLE_PCT, metrics->idle_pct);
	put_amount(row, COL_BYTES, metrics->bytes);
	put_real(row, COL_BANDWIDTH_MB_S, metrics_bandwidth_mb_s(metrics));
	put_real(row, COL_EFFICIENCY_PCT, metrics_efficiency_pct(metrics));
	put_real(row, COL_BURST, metrics_burst(metrics));
	put_real(row, COL_CACHE_HIT_PCT, metrics->cache_hit_pct);
	put_real(row, COL_UNALIGNED_PCT, metrics->unaligned_pct);
	put_real(row, COL_DEPTH, metrics->depth);
}
