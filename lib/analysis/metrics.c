/*
 * The formulas, from one access up to a line or a kernel, and for memory ports. A counter that the
 * hardware lacks is read as NAN, which carries through the arithmetic and ends as an empty cell.
 */
#include "analysis/metrics.h"

#include <math.h>

#include "base/units.h"

enum {
	BITS_PER_BYTE = 8
};

/* A counter, with the cycles of the pass that it was counted in. */
struct reading {
	struct amount value;
	double cycles;
};

bool kernel_is_all_zero(const struct kernel *kernel)
{
	array_each(tally, kernel->passes)
		for (size_t i = 0; tally->sums && i < kernel->counter_count; i++)
			if (tally->sums[i])
				return false;
	return kernel->counter_count && !kernel->mixed_counters;
}

/* An unfinished launch has counts and no time, so a rate over the others' would be too high. */
static double whole_host_ms(const struct durations *launches)
{
	if (launches->finished != launches->count)
		return NAN;
	return ns_to_ms(launches->total_ns);
}

struct counts counts_of_kernel(const struct profile *profile, const struct kernel *kernel)
{
	const struct tally *tally = kernel_tally(kernel);
	struct counts counts = {
		.main_pass = (enum pass)(tally - kernel->passes),
		.host_ms = whole_host_ms(&tally->launches),
		.clock_mhz = NAN,
		.is_autorun = kernel->is_autorun,
		.misfit = &kernel->misfit,
	};

	if (!kernel->layout || !kernel->counter_count || kernel->misfit.counts)
		return counts;
	/* Not even the clock ticked: that is a fault, not a measurement. */
	if (kernel_is_all_zero(kernel) || kernel->blank_launches)
		return counts;
	counts.layout = kernel->layout;
	if (!kernel->misfit.clock)
		counts.clock_mhz = profile_clock_mhz(profile, kernel->layout->build);
	for (enum pass pass = 0; pass < PASS_COUNT; pass++)
		counts.sums[pass] = kernel->passes[pass].sums;
	return counts;
}

/* Slots count from 1, and slot 0 stands for a counter that the hardware lacks. */
static struct amount sum_at(const struct counts *counts, enum pass pass, uint32_t slot)
{
	if (!slot || !counts->sums[pass])
		return NO_AMOUNT;
	return amount_of_count(counts->sums[pass][slot - 1]);
}

/* A role with no counter of its own is read from the shared one, in the pass that counted it. */
static struct reading read_meter(const struct counts *counts, const struct meter *meter,
				 enum role role)
{
	static const enum pass pass_of_shared[ROLE_COUNT] = {
		[ROLE_VALID] = PASS_VALID,
		[ROLE_STALL] = PASS_STALL,
		[ROLE_IDLE] = PASS_IDLE,
		[ROLE_REQUESTS] = PASS_REQUESTS,
	};
	const bool can_be_shared = pass_of_shared[role] != PASS_PLAIN;
	enum pass pass = counts->main_pass;
	uint32_t slot = meter->slot[role];

	if (!slot && can_be_shared) {
		pass = pass_of_shared[role];
		slot = meter->slot[ROLE_SHARED];
	}
	return (struct reading){
		.value = sum_at(counts, pass, slot),
		.cycles = amount_real(sum_at(counts, pass, meter->unit->clock_slot)),
	};
}

static double read_real(const struct counts *counts, const struct meter *meter, enum role role)
{
	return amount_real(read_meter(counts, meter, role).value);
}

static double share_of_cycles(struct reading counter)
{
	return 100 * ratio(amount_real(counter.value), counter.cycles);
}

/* Rates are over device time, or over host time if the cycles or the clock are unknown. */
static struct period period_of(const struct counts *counts, struct maybe cycles)
{
	struct period period = { .cycles = cycles, .device_ms = NAN, .ms = NAN };

	if (cycles.known) {
		const double microseconds = (double)cycles.value / counts->clock_mhz;

		period.device_ms = microseconds / 1000;
	}
	if (!counts->layout || counts->misfit->clock)
		return period;
	if (isnan(period.device_ms)) {
		period.ms = counts->host_ms;
		period.time_base = "host";
	} else {
		period.ms = period.device_ms;
		period.time_base = "device";
	}
	if (counts->is_autorun)
		period.device_ms = NAN;
	return period;
}

static struct maybe unit_cycles(const struct counts *counts, const struct compute_unit *unit)
{
	if (!unit->clock_slot)
		return (struct maybe){ .known = false };
	return (struct maybe){
		.known = true,
		.value = counts->sums[counts->main_pass][unit->clock_slot - 1],
	};
}

/* The period of the compute unit that ran longest. */
static struct period kernel_period(const struct counts *counts)
{
	struct maybe longest = { 0 };

	for (size_t i = 0; counts->layout && i < counts->layout->units.count; i++) {
		const struct maybe cycles = unit_cycles(counts, counts->layout->units.items[i]);

		if (cycles.known && cycles.value >= longest.value)
			longest = cycles;
	}
	return period_of(counts, longest);
}

/* What the access asked for, which may be less than the bus moved for it. */
static struct amount requested_bytes(const struct access *access, struct amount requests)
{
	if (!access->width_bits)
		return NO_AMOUNT;
	return amount_scale(requests, (double)access->width_bits, BITS_PER_BYTE);
}

/* Fills in the bytes, beats and bursts of metrics that have their requests already. */
static void measure_traffic(const struct counts *counts, const struct access *access,
			    struct metrics *metrics)
{
	const struct meter *meter = &access->meter;
	const struct amount requested = requested_bytes(access, metrics->requests);

	metrics->bytes = NO_AMOUNT;
	metrics->useful_bytes = NAN;
	metrics->rated_bytes = NAN;
	metrics->beats = NAN;
	metrics->bursts = NAN;
	if (access->space == SPACE_LOCAL || access->space == SPACE_LOOP)
		return;

	if (access->space == SPACE_CHANNEL && amount_is_known(requested))
		metrics->bytes = requested;
	else
		metrics->bytes = read_meter(counts, meter, ROLE_BYTES).value;

	/* Each ratio gets both of its sides or neither, so that a group's sums stay in step. */
	if (meter->slot[ROLE_BEATS] && meter->slot[ROLE_BURSTS]) {
		metrics->beats = read_real(counts, meter, ROLE_BEATS);
		metrics->bursts = read_real(counts, meter, ROLE_BURSTS);
	}

	const double moved = amount_real(metrics->bytes);
	double useful = amount_real(requested);

	if (meter->slot[ROLE_USEFUL_BYTES])
		useful = read_real(counts, meter, ROLE_USEFUL_BYTES);
	if (access->space == SPACE_GLOBAL && !isnan(useful) && !isnan(moved)) {
		metrics->useful_bytes = MIN(useful, moved);
		metrics->rated_bytes = moved;
	}
}

/* Where requests are not counted, everything that entered the access is taken for one. */
static struct reading read_requests(const struct counts *counts, const struct meter *meter)
{
	if (meter->slot[ROLE_REQUESTS] || meter->slot[ROLE_SHARED])
		return read_meter(counts, meter, ROLE_REQUESTS);
	return read_meter(counts, meter, ROLE_VALID);
}

static double mean_depth(const struct counts *counts, const struct access *access, double requests)
{
	const struct meter *meter = &access->meter;
	double cycles = requests;

	if (meter->slot[ROLE_FILL_CYCLES])
		cycles = read_real(counts, meter, ROLE_FILL_CYCLES);
	else if (access->fills_when_stalled)
		cycles += read_real(counts, meter, ROLE_STALL);
	return ratio(read_real(counts, meter, ROLE_FILL), cycles);
}

static struct metrics measure_access(const struct counts *counts, const struct access *access)
{
	const struct meter *meter = &access->meter;
	const struct reading requests = read_requests(counts, meter);
	const double request_count = amount_real(requests.value);
	struct metrics metrics = {
		.period = period_of(counts, unit_cycles(counts, meter->unit)),
		.stall_pct = share_of_cycles(read_meter(counts, meter, ROLE_STALL)),
		.occupancy_pct = share_of_cycles(read_meter(counts, meter, ROLE_VALID)),
		.activity_pct = share_of_cycles(requests),
		.idle_pct = share_of_cycles(read_meter(counts, meter, ROLE_IDLE)),
		.requests = requests.value,
		.cache_hit_pct =
			100 * ratio(read_real(counts, meter, ROLE_CACHE_HITS), request_count),
		.unaligned_pct =
			100 * ratio(read_real(counts, meter, ROLE_UNALIGNED), request_count),
		.depth = mean_depth(counts, access, request_count),
		.max_depth = read_meter(counts, meter, ROLE_PEAK_FILL).value,
	};

	/* A loop makes no requests. */
	if (access->space == SPACE_LOOP)
		metrics.activity_pct = NAN;
	metrics.max_stall_pct = metrics.stall_pct;
	metrics.max_occupancy_pct = metrics.occupancy_pct;
	measure_traffic(counts, access, &metrics);
	return metrics;
}

struct metrics access_metrics(const struct counts *counts, const struct access *access)
{
	if (!misfit_has_end(counts->misfit, access))
		return measure_access(counts, access);

	struct access uncounted = *access;

	uncounted.meter = (struct meter){ .unit = access->meter.unit };

	struct metrics metrics = measure_access(counts, &uncounted);

	metrics.is_miscounted = true;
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

static double mean_value(const struct mean *mean)
{
	return ratio(mean->sum, mean->count);
}

static double mean_max(const struct mean *mean)
{
	return mean->count ? mean->max : NAN;
}

/* The sum stays NAN until it has a part that was measured. */
static void add_known(double *sum, double value)
{
	if (isnan(value))
		return;
	if (isnan(*sum))
		*sum = value;
	else
		*sum += value;
}

static void add_known_amount(struct amount *sum, struct amount value)
{
	if (amount_is_known(value))
		*sum = amount_is_known(*sum) ? amount_add(*sum, value) : value;
}

struct group group_start(struct period period)
{
	const struct metrics nothing_measured = {
		.period = period,
		.requests = NO_AMOUNT,
		.bytes = NO_AMOUNT,
		.useful_bytes = NAN,
		.rated_bytes = NAN,
		.beats = NAN,
		.bursts = NAN,
		.cache_hit_pct = NAN,
		.unaligned_pct = NAN,
		.depth = NAN,
		.max_depth = NO_AMOUNT,
	};

	return (struct group){ .sums = nothing_measured };
}

static void group_add_shares(struct group *group, const struct metrics *access)
{
	group->sums.is_miscounted |= access->is_miscounted;
	mean_add(&group->stall, access->stall_pct);
	mean_add(&group->occupancy, access->occupancy_pct);
	mean_add(&group->activity, access->activity_pct);
	mean_add(&group->idle, access->idle_pct);
}

void group_add(struct group *group, const struct metrics *access)
{
	group_add_shares(group, access);
	group->lacks_amounts |= access->is_miscounted;
	add_known_amount(&group->sums.requests, access->requests);
	add_known_amount(&group->sums.bytes, access->bytes);
	add_known(&group->sums.useful_bytes, access->useful_bytes);
	add_known(&group->sums.rated_bytes, access->rated_bytes);
	add_known(&group->sums.beats, access->beats);
	add_known(&group->sums.bursts, access->bursts);
}

struct metrics group_metrics(const struct group *group)
{
	struct metrics metrics = group->sums;

	metrics.stall_pct = mean_value(&group->stall);
	metrics.occupancy_pct = mean_value(&group->occupancy);
	metrics.activity_pct = mean_value(&group->activity);
	metrics.idle_pct = mean_value(&group->idle);
	metrics.max_stall_pct = mean_max(&group->stall);
	metrics.max_occupancy_pct = mean_max(&group->occupancy);
	if (metrics.is_miscounted)
		metrics.stall_pct = metrics.occupancy_pct = metrics.activity_pct =
			metrics.idle_pct = NAN;
	if (group->lacks_amounts)
		metrics.requests = metrics.bytes = NO_AMOUNT;
	return metrics;
}

struct metrics kernel_metrics(const struct counts *counts)
{
	struct group group = group_start(kernel_period(counts));

	for (size_t i = 0; counts->layout && i < counts->layout->accesses.count; i++) {
		const struct access *access = counts->layout->accesses.items[i];
		const struct metrics metrics = access_metrics(counts, access);

		if (access->space == SPACE_GLOBAL)
			group_add(&group, &metrics);
		else if (access->space != SPACE_LOOP)
			group_add_shares(&group, &metrics);
	}
	return group_metrics(&group);
}

static double mb_per_second(double bytes, struct period period)
{
	const double kilobytes = bytes / 1000;

	return ratio(kilobytes, period.ms);
}

/* The width of the port as the accesses that go to it give it; 0 if none does. */
static uint64_t port_width_from_accesses(const struct layout *layout, const struct port *port)
{
	uint64_t last_resort = 0;

	vec_each(item, &layout->accesses) {
		const struct access *access = *item;

		if (access->space != SPACE_GLOBAL || !access->port_width_bits)
			continue;
		if (!port->memory_name || same_text(access->memory_name, port->memory_name))
			return access->port_width_bits;
		if (access->may_use_any_memory)
			last_resort = access->port_width_bits;
	}
	return last_resort;
}

/* 0 if unknown. `memory` is NULL if the board's description lacks the port's memory. */
static uint64_t port_width_bits(const struct layout *layout, const struct port *port,
				const struct board_memory *memory)
{
	const bool board_has_bank = memory && port->bank < memory->bank_width_bits.count;

	if (board_has_bank && memory->bank_width_bits.items[port->bank])
		return memory->bank_width_bits.items[port->bank];
	return port_width_from_accesses(layout, port);
}

/* Hardware counts the beats at a port. Counters that were derived from rates give its bytes. */
static double port_bytes(const struct counts *counts, const struct port *port,
			 const struct board_memory *memory, double beats)
{
	if (counts->layout->build->derived_counters)
		return read_real(counts, &port->meter, ROLE_BYTES);

	const uint64_t width_bits = port_width_bits(counts->layout, port, memory);

	if (!width_bits)
		return NAN;
	return beats * (double)width_bits / BITS_PER_BYTE;
}

/* The banks of a memory have equal shares of its peak. */
static double bank_peak_mb_s(const struct board_memory *memory)
{
	if (!memory)
		return NAN;
	return ratio(memory->peak_mb_s, memory->bank_width_bits.count);
}

struct port_metrics port_metrics(const struct counts *counts, const struct port *port)
{
	const struct meter *meter = &port->meter;
	const struct board_memory *memory = build_memory(counts->layout->build, port->memory_name);
	const struct period period = period_of(counts, unit_cycles(counts, meter->unit));
	const double read_beats = read_real(counts, meter, ROLE_READ_BEATS);
	const double write_beats = read_real(counts, meter, ROLE_WRITE_BEATS);
	const double bytes = port_bytes(counts, port, memory, read_beats + write_beats);
	const double bandwidth = mb_per_second(bytes, period);
	const bool saw_traffic = bytes > 0 || read_beats > 0 || write_beats > 0;

	return (struct port_metrics){
		.bandwidth_mb_s = bandwidth,
		.peak_pct = 100 * bandwidth / bank_peak_mb_s(memory),
		.read_burst = ratio(read_beats, read_real(counts, meter, ROLE_READ_BURSTS)),
		.write_burst = ratio(write_beats, read_real(counts, meter, ROLE_WRITE_BURSTS)),
		.time_base = period.time_base,
		.silent = !saw_traffic,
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
	return mb_per_second(amount_real(metrics->bytes), metrics->period);
}

double unit_stall_pct(const struct unit_totals *unit, enum unit_stall stall)
{
	return 100 * ratio(unit->stall_ms[stall], unit->running_ms);
}

struct amount execution_count(const struct profile *profile, const struct run *run, size_t index)
{
	const struct amount sum = amount_of_count(run->execution.counters.items[index]);

	if (profile->options.average)
		return amount_scale(sum, 1, (double)run->execution.data_sets.count);
	return sum;
}
