/*
 * A launch can have many readings, mixed with those of other launches, and none says that it is the
 * last. So counters are added up at once, but a launch's time only when the launch is closed:
 *
 *   opened   by the first reading with its key. It is numbered, and the filters decide on it.
 *   open     while it is in the window, where later readings find it.
 *   parked   if it leaves the window as its kernel's latest launch. It can still be found, since
 *            such a launch may run as long as the program.
 *   closed   when it leaves the window otherwise, when the next is parked, or at the end.
 *
 * A reading of a closed launch opens it a second time. Where that may have happened, a warning
 * says so.
 */
#include "model/recorder.h"

#include <inttypes.h>

#include "base/bounds.h"
#include "model/launch_sorter.h"
#include "model/pass_pauses.h"
#include "model/range_index.h"
#include "model/samples.h"
#include "model/wall_clock.h"
#include "model/window.h"

/* In place of the index of a launch's event. */
#define NOT_KEPT SIZE_MAX

struct track {
	struct kernel *kernel;
	bool wanted;                        /* by --kernel */
	VEC(uint32_t) clock_slots;          /* of its compute units */
	uint64_t launches_seen[PASS_COUNT]; /* selected or not */
	uint64_t latest_serial;             /* of the launch that was opened last */
	uint64_t greatest_start;            /* a reading that starts later is of a new launch */
	uint64_t latest_end;                /* of the reading that came last */
	struct launch_sorter *sorter;       /* NULL if its launches cannot be grouped */
	struct launch parked;
	struct interval closed_starts; /* from the least to the greatest start of a closed launch */
};

struct recorder {
	struct pool *pool;
	struct profile *profile;
	const struct options *options;
	struct run *run;
	const char *file;
	struct map tracks_by_kernel;
	VEC(struct track *) tracks;
	struct window window;
	struct range_index *ranges; /* NULL unless the run's ranges are on this file's clock */
	struct wall_clock wall;
	struct pass_pauses pauses;
	size_t room_for_order;          /* of launches, which the sorters share */
	uint64_t all_launches_ns;       /* kept only to notice an overflow */
	const struct kernel *scattered; /* one whose launch may have been opened twice, or NULL */

	/* Of the launches that are kept with a reading. */
	size_t kept_count;
	uint64_t greatest_kept_start;

	uint64_t failure_count;
	const char *first_failure; /* its name */
	struct place first_failure_place;
};

/* Indexes the run's ranges if they are on this clock. False if --range cannot be applied. */
static bool line_up_ranges(struct recorder *recorder, enum host_clock clock)
{
	struct log *log = &recorder->profile->log;
	struct run *run = recorder->run;
	const char *chosen = recorder->options->range;

	if (chosen && !map_get(&run->ranges.by_name, span_of(chosen)))
		return refuse(log, PROBLEM_NOTHING_SELECTED, at_file(recorder->file),
			      "no user_events.csv of this run has a range labelled '%s'", chosen);
	if (run->range_clock == clock) {
		recorder->ranges = range_index_new(recorder->pool, run, chosen);
		return true;
	}
	if (!run->ranges.list.count && !run->marks.list.count)
		return true;
	log_add(log, chosen ? PROF_ERROR : PROF_NOTE, PROBLEM_NO_COMMON_CLOCK,
		at_file(recorder->file),
		"the ranges and marks record no origin on this file's clock, so they are not "
		"lined up with its launches");
	/* They are the only events so far, and would stand at made-up places on the timeline. */
	run->events.count = 0;
	run->origin = UINT64_MAX;
	return !chosen;
}

struct recorder *recorder_new(struct pool *pool, struct profile *profile, struct run *run,
			      enum host_clock clock, const char *file)
{
	struct recorder *recorder = pool_make(pool, struct recorder);

	*recorder = (struct recorder){
		.pool = pool,
		.profile = profile,
		.options = &profile->options,
		.run = run,
		.file = file,
		.pauses = NO_PAUSES,
		.room_for_order = MAX_ORDERED_LAUNCHES,
	};
	wall_clock_start(&recorder->wall, pool);
	window_init(pool, &recorder->window);
	if (!line_up_ranges(recorder, clock))
		return NULL;
	return recorder;
}

bool recorder_wants(const struct recorder *recorder, const char *name)
{
	return options_select_recorded_kernel(recorder->pool, recorder->options, name);
}

static struct track *track_new(struct recorder *recorder, struct kernel *kernel)
{
	struct track *track = pool_make(recorder->pool, struct track);

	track->kernel = kernel;
	track->wanted = recorder_wants(recorder, kernel->recorded_name);
	track->closed_starts = NO_INTERVAL;
	track->sorter = sorter_new(recorder->pool, recorder->profile->pool, kernel,
				   &recorder->room_for_order);
	if (kernel->layout)
		vec_each(unit, &kernel->layout->units)
			if ((*unit)->clock_slot)
				*vec_push(recorder->pool, &track->clock_slots) =
					(*unit)->clock_slot;
	return track;
}

struct track *recorder_track(struct recorder *recorder, struct span name,
			     const struct layout *layout, size_t counter_count)
{
	struct kernel *kernel =
		run_kernel(recorder->profile->pool, recorder->run, name, layout, counter_count);
	void **slot = map_slot(recorder->pool, &recorder->tracks_by_kernel, ADDRESS_KEY(kernel));

	if (!*slot) {
		struct track *track = track_new(recorder, kernel);

		*vec_push(recorder->pool, &recorder->tracks) = track;
		*slot = track;
	}
	return *slot;
}

void recorder_set_autorun(struct track *track)
{
	track->kernel->is_autorun = true;
}

/* Whether --device and --range let the reading through. */
static bool selects_reading(const struct recorder *recorder, const struct reading *reading)
{
	const struct options *options = recorder->options;

	if (options->one_device && reading->device != options->device)
		return false;
	return !options->range || range_index_selects(recorder->ranges, reading->start);
}

/* Where only the earliest are wanted, what starts after enough others cannot be among them. */
static bool keeps_event_at(const struct recorder *recorder, uint64_t start)
{
	const struct options *options = recorder->options;
	const bool has_enough =
		options->earliest_launches && recorder->kept_count >= options->earliest_launches;

	return options->detail >= DETAIL_TIMES &&
	       (!has_enough || start <= recorder->greatest_kept_start);
}

static struct event *add_event(struct recorder *recorder, enum event_kind kind,
			       const struct reading *reading)
{
	struct event *event = vec_push(recorder->profile->pool, &recorder->run->events);

	*event = (struct event){
		.kind = kind,
		.pass = reading->pass,
		.device = reading->device,
		.queue = reading->queue,
		.start = reading->start,
	};
	return event;
}

/* The host may learn late that a launch has started, so it is given the benefit of some time. */
static void raise_least_clock(struct kernel *kernel, uint64_t cycles, uint64_t ns)
{
	const double lateness_us = 1000;
	const double us = (double)ns / 1000 + lateness_us;

	if ((double)cycles > kernel->least_clock_mhz * us && !kernel->is_autorun)
		kernel->least_clock_mhz = (double)cycles / us;
}

/* Adds the launch's time to the sums, if the place holds a launch. False if a sum wraps. */
static bool close_launch(struct recorder *recorder, const struct launch *launch)
{
	struct track *track = launch->key.track;

	if (!track)
		return true;
	interval_widen(&track->closed_starts, launch->key.start, launch->key.start);
	if (!launch->selected)
		return true;

	const uint64_t ns = launch->finished ? launch->end - launch->key.start : 0;

	if (!launch->clock_ticked && launch->finished)
		track->kernel->blank_launches++;
	if (recorder->ranges && !track->kernel->is_autorun)
		range_index_count(recorder->ranges, launch->key.start, ns);
	if (launch->event != NOT_KEPT) {
		struct event *event = &recorder->run->events.items[launch->event];

		event->end = launch->key.start + ns;
		event->finished = launch->finished;
	}
	/* If the time of all launches fits, so does that of any kernel or range. */
	if (!checked_add(&recorder->all_launches_ns, ns))
		return false;
	if (!launch->finished)
		return true;
	raise_least_clock(track->kernel, launch->cycles, ns);
	return durations_finish(&track->kernel->passes[launch->key.pass].launches, ns);
}

/* Deals with the launch that is leaving the window. False if a sum wraps. */
static bool park_or_close(struct recorder *recorder, const struct launch *launch, uint64_t serial)
{
	struct track *track = launch->key.track;
	const bool is_kernels_latest = track && track->latest_serial == serial;

	if (!is_kernels_latest)
		return close_launch(recorder, launch);

	const struct launch earlier = track->parked;

	track->parked = *launch;
	return close_launch(recorder, &earlier);
}

static void count_launch(struct recorder *recorder, struct launch *launch,
			 const struct reading *reading, uint64_t number)
{
	struct kernel *kernel = launch->key.track->kernel;
	struct tally *tally = &kernel->passes[reading->pass];

	tally->launches.count++;
	kernel->first_start = MIN(kernel->first_start, reading->start);
	if (!tally->sums)
		tally->sums = pool_array(recorder->profile->pool, uint64_t, kernel->counter_count);
	if (launch->key.track->sorter)
		launch->ticket = sorter_open(launch->key.track->sorter, number, reading->start);
	if (keeps_event_at(recorder, reading->start)) {
		launch->event = recorder->run->events.count;

		struct event *event = add_event(recorder, EVENT_KERNEL, reading);

		event->kernel = kernel;
		event->number = number;
	}
}

/* NULL if a sum wraps as an old launch makes way for this one. */
static struct launch *open_launch(struct recorder *recorder, const struct launch_key *key,
				  const struct reading *reading)
{
	struct track *track = key->track;
	struct launch *launch = window_advance(&recorder->window);
	const uint64_t displaced_serial = recorder->window.newest - LAUNCH_WINDOW;
	const uint64_t number = ++track->launches_seen[key->pass];
	const bool may_have_been_closed =
		key->start >= track->closed_starts.start && key->start <= track->closed_starts.end;

	if (may_have_been_closed)
		recorder->scattered = track->kernel;
	if (!park_or_close(recorder, launch, displaced_serial))
		return NULL;
	track->latest_serial = recorder->window.newest;
	track->greatest_start = MAX(track->greatest_start, key->start);
	*launch = (struct launch){ .key = *key, .event = NOT_KEPT };
	launch->selected = selects_reading(recorder, reading) &&
			   options_select_launch(recorder->options, number);
	if (launch->selected)
		count_launch(recorder, launch, reading, number);
	else
		track->kernel->is_partial = true;
	return launch;
}

/* The open or parked launch with this key, or NULL. The cheapest answers are tried first. */
static struct launch *find_launch(struct recorder *recorder, const struct launch_key *key)
{
	struct track *track = key->track;

	if (key->start > track->greatest_start)
		return NULL;

	struct launch *latest = window_at(&recorder->window, track->latest_serial);

	if (latest && same_launch(&latest->key, key))
		return latest;
	if (same_launch(&track->parked.key, key))
		return &track->parked;
	return window_find(&recorder->window, key);
}

/* A launch grows with each reading that ends later than those before. */
static void extend_launch(struct recorder *recorder, struct launch *launch, uint64_t end)
{
	struct track *track = launch->key.track;
	const struct interval piece = { launch->finished ? launch->end : launch->key.start, end };

	if (piece.end < piece.start)
		return;
	if (!launch->finished && piece.start < track->latest_end)
		track->kernel->launches_overlap = true;
	track->latest_end = end;
	launch->finished = true;
	launch->end = end;
	if (track->kernel->is_autorun)
		return;
	wall_clock_add_kernel(&recorder->wall, piece);
	pauses_note(recorder->pool, &recorder->pauses, launch->key.pass, piece);
}

static void keep_reading(struct recorder *recorder, struct event *launch,
			 const struct reading *reading)
{
	if (!launch->latest_sample)
		recorder->kept_count++;
	recorder->greatest_kept_start = MAX(recorder->greatest_kept_start, launch->start);
	samples_add(recorder->profile->pool, recorder->run, launch, reading->end,
		    reading->counters);
}

/* False if a sum wraps. */
static bool add_counters(struct track *track, const struct launch *launch,
			 const struct reading *reading)
{
	struct kernel *kernel = track->kernel;

	/* With shared counters, no pass counts all that a launch did. */
	if (reading->pass != PASS_PLAIN)
		kernel->work = NULL;
	if (track->sorter && kernel->work && sorter_can_add(track->sorter, launch->ticket))
		return sorter_add(track->sorter, launch->ticket, reading->counters,
				  reading->finished ? reading->end : 0);
	if (track->sorter)
		sorter_finish(track->sorter);
	track->sorter = NULL;
	return kernel_counters_add(kernel, kernel->passes[reading->pass].sums, reading->counters);
}

/* A kernel without a clock counter gets the benefit of the doubt. */
static bool any_clock_ticked(const struct track *track, const struct reading *reading)
{
	vec_each(slot, &track->clock_slots)
		if (reading->counters[*slot - 1])
			return true;
	return !track->clock_slots.count;
}

/* The reading's launch, which is opened if it is new. NULL if a sum wraps. */
static struct launch *launch_of(struct recorder *recorder, struct track *track,
				const struct reading *reading)
{
	const struct launch_key key = {
		.track = track,
		.device = reading->device,
		.queue = reading->queue,
		.start = reading->start,
		.pass = reading->pass,
	};
	struct launch *launch = find_launch(recorder, &key);

	return launch ? launch : open_launch(recorder, &key, reading);
}

bool recorder_start_launch(struct recorder *recorder, struct track *track,
			   const struct reading *reading)
{
	recorder->run->origin = MIN(recorder->run->origin, reading->start);
	return !track->wanted || launch_of(recorder, track, reading);
}

/* This runs once for each row, so all that it calls here is inlined. */
__attribute__((flatten)) bool recorder_add_launch(struct recorder *recorder, struct track *track,
						  const struct reading *reading)
{
	const struct kernel *kernel = track->kernel;

	recorder->run->origin = MIN(recorder->run->origin, reading->start);
	if (!track->wanted)
		return true;

	struct launch *launch = launch_of(recorder, track, reading);

	if (!launch)
		return false;
	if (!launch->selected)
		return true;
	if (reading->finished)
		extend_launch(recorder, launch, reading->end);
	launch->clock_ticked = launch->clock_ticked || any_clock_ticked(track, reading);
	if (track->clock_slots.count)
		launch->cycles += reading->counters[track->clock_slots.items[0] - 1];
	if (kernel->mixed_counters)
		return true;
	if (recorder->options->detail == DETAIL_COUNTERS && launch->event != NOT_KEPT)
		keep_reading(recorder, &recorder->run->events.items[launch->event], reading);
	return add_counters(track, launch, reading);
}

bool recorder_add_operation(struct recorder *recorder, struct span name,
			    const struct reading *reading, struct maybe bytes)
{
	recorder->run->origin = MIN(recorder->run->origin, reading->start);
	if (!selects_reading(recorder, reading))
		return true;

	struct activity *operation =
		activity_named(recorder->profile->pool, &recorder->run->operations, name);

	operation->first_start = MIN(operation->first_start, reading->start);
	/* The bytes are known only if those of every operation are. */
	operation->bytes.known = bytes.known && (operation->bytes.known || !operation->times.count);
	operation->bytes_may_be_more |= reading->bytes_may_be_more;
	operation->times.count++;
	if (keeps_event_at(recorder, reading->start)) {
		struct event *event = add_event(recorder, EVENT_TRANSFER, reading);

		event->name = operation->name;
		event->end = reading->finished ? reading->end : reading->start;
		event->finished = reading->finished;
	}
	if (!reading->finished)
		return true;

	const struct interval time = { reading->start, reading->end };

	wall_clock_add_operation(&recorder->wall, operation->name, time);
	pauses_note(recorder->pool, &recorder->pauses, PASS_PLAIN, time);
	return durations_finish(&operation->times, reading->end - reading->start) &&
	       checked_add(&operation->bytes.value, bytes.value);
}

void recorder_add_failure(struct recorder *recorder, const struct track *track,
			  struct span operation, struct place place)
{
	if (track && !track->wanted)
		return;
	if (recorder->failure_count++ > 0)
		return;
	recorder->first_failure =
		track ? track->kernel->name : span_copy(recorder->pool, operation);
	recorder->first_failure_place = place;
}

static void warn_of_failures(const struct recorder *recorder)
{
	const uint64_t count = recorder->failure_count;

	log_warning(&recorder->profile->log, PROBLEM_FAILED_OPERATION,
		    recorder->first_failure_place,
		    "%" PRIu64 " %s left out, the first of %s: a start of 0 says that it failed, "
		    "or followed something that did",
		    count, plural(count, "launch or operation is", "launches or operations are"),
		    recorder->first_failure);
}

bool recorder_refuse_overflow(struct recorder *recorder, struct place place)
{
	return refuse(&recorder->profile->log, PROBLEM_OVERFLOW, place,
		      "a sum of counters or times overflows 64 bits");
}

static bool close_all_launches(struct recorder *recorder)
{
	for (uint64_t serial = recorder->window.newest;; serial--) {
		const struct launch *launch = window_at(&recorder->window, serial);

		if (!launch)
			break;
		if (!close_launch(recorder, launch))
			return false;
	}
	vec_each(track, &recorder->tracks)
		if (!close_launch(recorder, &(*track)->parked))
			return false;
	return true;
}

static bool all_launches_finished(const struct run *run)
{
	vec_each(kernel, &run->kernels)
		array_each(tally, (*kernel)->passes)
			if (tally->launches.finished < tally->launches.count &&
			    !(*kernel)->is_autorun)
				return false;
	return true;
}

static void measure_host_time(struct recorder *recorder)
{
	struct run *run = recorder->run;
	const struct maybe pause_ns = pauses_ns(&recorder->pauses);

	if (!pause_ns.known)
		return;
	run->host = wall_clock_read(&recorder->wall);
	run->host.span_ns -= pause_ns.value;
	run->host.is_whole &= run_pass_count(run) == 1 && all_launches_finished(run);
}

static void finish_ranges(struct recorder *recorder)
{
	const bool filtered = options_narrow(recorder->options);
	const struct interval span = recorder->wall.span;

	range_index_finish(recorder->ranges,
			   filtered || !run_measures(recorder->run, MEASURES_LAUNCHES));
	if (!filtered && span.end && range_index_misses(recorder->ranges, span.start, span.end))
		log_note(&recorder->profile->log, PROBLEM_NO_COMMON_CLOCK, at_file(recorder->file),
			 "no range overlaps this file's launches, so the ranges may be from "
			 "another run");
}

bool recorder_finish(struct recorder *recorder)
{
	if (!close_all_launches(recorder))
		return recorder_refuse_overflow(recorder, at_file(recorder->file));
	vec_each(track, &recorder->tracks)
		if ((*track)->sorter)
			sorter_finish((*track)->sorter);
	if (recorder->ranges)
		finish_ranges(recorder);
	measure_host_time(recorder);
	if (recorder->failure_count)
		warn_of_failures(recorder);
	if (recorder->scattered)
		log_warning(&recorder->profile->log, PROBLEM_SCATTERED_ROWS,
			    at_file(recorder->file),
			    "rows of %s are more than %d launches out of order, so a launch may "
			    "have been counted twice",
			    recorder->scattered->name, LAUNCH_WINDOW);
	return true;
}
