#include "model/recorder.h"

#include "base/bounds.h"
#include "model/cover.h"
#include "model/range_index.h"
#include "model/window.h"

struct track {
	struct kernel *kernel;
	bool wanted;
	VEC(uint32_t) clock_slots;
	uint64_t launches_seen[PASS_COUNT];
	uint64_t latest; /* serial number in the window */
	uint64_t greatest_start;
	/* A kernel's latest launch outlives the window: it may run as long as the program. */
	struct launch parked;
	struct interval forgotten; /* the starts of the launches that have left */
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
	struct range_index *ranges;
	struct cover kernel_time, active_time;
	bool has_operations; /* until it does, active_time is kernel_time and is not kept */
	struct interval span;
	uint64_t all_launches_ns;
	const struct kernel *scattered;
};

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

	*recorder = (struct recorder){ .pool = pool,
				       .profile = profile,
				       .options = &profile->options,
				       .run = run,
				       .file = file,
				       .span = { UINT64_MAX, 0 } };
	window_init(pool, &recorder->window);
	return line_up_ranges(recorder, clock) ? recorder : NULL;
}

bool recorder_wants(const struct recorder *recorder, const char *name)
{
	return options_select_recorded_kernel(recorder->pool, recorder->options, name);
}

struct track *recorder_track(struct recorder *recorder, struct span name,
			     const struct layout *layout, size_t counter_count)
{
	struct kernel *kernel =
		run_kernel(recorder->profile->pool, recorder->run, name, layout, counter_count);
	void **slot = map_slot(recorder->pool, &recorder->tracks_by_kernel, ADDRESS_KEY(kernel));

	if (!*slot) {
		struct track *track = pool_make(recorder->pool, struct track);

		track->kernel = kernel;
		track->wanted = recorder_wants(recorder, kernel->recorded_name);
		track->forgotten.start = UINT64_MAX;
		for (size_t i = 0; layout && i < layout->units.count; i++)
			if (layout->units.items[i]->clock_slot)
				*vec_push(recorder->pool, &track->clock_slots) =
					layout->units.items[i]->clock_slot;
		*slot = *vec_push(recorder->pool, &recorder->tracks) = track;
	}
	return *slot;
}

static bool selects(const struct recorder *recorder, const struct reading *reading)
{
	const struct options *options = recorder->options;

	return (!options->one_device || reading->device == options->device) &&
	       (!options->range || range_index_selects(recorder->ranges, reading->start));
}

static struct event *add_event(struct recorder *recorder, enum event_kind kind,
			       const struct reading *reading)
{
	struct event *event = vec_push(recorder->profile->pool, &recorder->run->events);

	*event = (struct event){ .kind = kind,
				 .pass = reading->pass,
				 .device = reading->device,
				 .queue = reading->queue,
				 .start = reading->start };
	return event;
}

static bool close_launch(struct recorder *recorder, const struct launch *launch)
{
	struct track *track = launch->key.track;

	if (!track)
		return true;
	track->forgotten.start = MIN(track->forgotten.start, launch->key.start);
	track->forgotten.end = MAX(track->forgotten.end, launch->key.start);
	if (!launch->selected)
		return true;

	const uint64_t ns = launch->finished ? launch->end - launch->key.start : 0;

	if (!launch->counted && launch->finished)
		track->kernel->blank_launches++;
	if (recorder->ranges)
		range_index_count(recorder->ranges, launch->key.start, ns);
	if (recorder->options->detail >= DETAIL_TIMES) {
		recorder->run->events.items[launch->event].end = launch->key.start + ns;
		recorder->run->events.items[launch->event].finished = launch->finished;
	}
	/* If the time of all launches fits, so does that of any kernel or range. */
	return !__builtin_add_overflow(recorder->all_launches_ns, ns, &recorder->all_launches_ns) &&
	       (!launch->finished ||
		durations_finish(&track->kernel->passes[launch->key.pass].launches, ns));
}

static bool retire(struct recorder *recorder, const struct launch *launch, uint64_t serial)
{
	struct track *track = launch->key.track;

	if (!track || track->latest != serial)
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
	if (recorder->options->detail >= DETAIL_TIMES) {
		launch->event = recorder->run->events.count;

		struct event *event = add_event(recorder, EVENT_KERNEL, reading);

		event->kernel = kernel;
		event->number = number;
	}
}

static struct launch *open_launch(struct recorder *recorder, const struct launch_key *key,
				  const struct reading *reading)
{
	const struct options *options = recorder->options;
	struct track *track = key->track;
	struct launch *launch = window_advance(&recorder->window);
	const uint64_t number = ++track->launches_seen[key->pass];

	if (key->start >= track->forgotten.start && key->start <= track->forgotten.end)
		recorder->scattered = track->kernel;
	if (!retire(recorder, launch, recorder->window.newest - LAUNCH_WINDOW))
		return NULL;
	track->latest = recorder->window.newest;
	track->greatest_start = MAX(track->greatest_start, key->start);
	*launch = (struct launch){ .key = *key };
	launch->selected = selects(recorder, reading) &&
			   (!options->first_launch ||
			    (number >= options->first_launch && number <= options->last_launch));
	if (launch->selected)
		count_launch(recorder, launch, reading, number);
	return launch;
}

static struct launch *find_launch(struct recorder *recorder, const struct launch_key *key)
{
	struct track *track = key->track;

	if (key->start > track->greatest_start)
		return NULL;

	struct launch *latest = window_at(&recorder->window, track->latest);

	if (latest && same_launch(&latest->key, key))
		return latest;
	if (same_launch(&track->parked.key, key))
		return &track->parked;
	return window_find(&recorder->window, key);
}

static void cover_time(struct recorder *recorder, const struct reading *reading, bool is_kernel)
{
	const struct interval interval = { reading->start, reading->end };

	recorder->span.start = MIN(recorder->span.start, interval.start);
	recorder->span.end = MAX(recorder->span.end, interval.end);
	if (is_kernel) {
		cover_add(recorder->pool, &recorder->kernel_time, interval);
	} else if (!recorder->has_operations) {
		recorder->has_operations = true;
		cover_copy(recorder->pool, &recorder->active_time, &recorder->kernel_time);
	}
	if (recorder->has_operations)
		cover_add(recorder->pool, &recorder->active_time, interval);
}

static void keep_sample(struct recorder *recorder, const struct launch *launch,
			const struct reading *reading)
{
	struct pool *pool = recorder->profile->pool;
	struct event *event = &recorder->run->events.items[launch->event];
	const size_t count = event->kernel->counter_count, arrival = event->samples.count;
	uint64_t *counters = pool_array(pool, uint64_t, count);

	if (count)
		memcpy(counters, reading->counters, count * sizeof *counters);
	*vec_push(pool, &event->samples) = (struct sample){ reading->end, arrival, counters };
}

static bool clock_ticked(const struct track *track, const struct reading *reading)
{
	vec_each(slot, &track->clock_slots)
		if (reading->counters[*slot - 1])
			return true;
	return !track->clock_slots.count;
}

/* This runs once for each row, so all that it calls here is inlined. */
__attribute__((flatten)) bool recorder_add_launch(struct recorder *recorder, struct track *track,
						  const struct reading *reading)
{
	const struct launch_key key = { track, reading->device, reading->queue, reading->start,
					reading->pass };
	const struct kernel *kernel = track->kernel;

	recorder->run->origin = MIN(recorder->run->origin, reading->start);
	if (!track->wanted)
		return true;

	struct launch *launch = find_launch(recorder, &key);

	if (!launch && !(launch = open_launch(recorder, &key, reading)))
		return false;
	if (!launch->selected)
		return true;
	if (reading->finished) {
		launch->finished = true;
		launch->end = MAX(launch->end, reading->end);
		cover_time(recorder, reading, true);
	}
	launch->counted = launch->counted || clock_ticked(track, reading);
	if (kernel->mixed_counters)
		return true;
	if (recorder->options->detail == DETAIL_COUNTERS)
		keep_sample(recorder, launch, reading);
	return counters_add(kernel->passes[reading->pass].sums, reading->counters,
			    kernel->counter_count);
}

bool recorder_add_operation(struct recorder *recorder, struct span name,
			    const struct reading *reading, struct maybe bytes)
{
	recorder->run->origin = MIN(recorder->run->origin, reading->start);
	if (!selects(recorder, reading))
		return true;

	struct activity *operation =
		activity_named(recorder->profile->pool, &recorder->run->operations, name);

	operation->first_start = MIN(operation->first_start, reading->start);
	operation->bytes.known = bytes.known && (operation->bytes.known || !operation->times.count);
	operation->times.count++;
	if (recorder->options->detail >= DETAIL_TIMES) {
		struct event *event = add_event(recorder, EVENT_TRANSFER, reading);

		event->name = operation->name;
		event->end = reading->finished ? reading->end : reading->start;
		event->finished = reading->finished;
	}
	if (!reading->finished)
		return true;
	cover_time(recorder, reading, false);
	return durations_finish(&operation->times, reading->end - reading->start) &&
	       !__builtin_add_overflow(operation->bytes.value, bytes.value,
				       &operation->bytes.value);
}

bool recorder_refuse_overflow(struct recorder *recorder, struct place place)
{
	return refuse(&recorder->profile->log, PROBLEM_OVERFLOW, place,
		      "a sum of counters or times overflows 64 bits");
}

static bool close_all_launches(struct recorder *recorder)
{
	const struct launch *launch;

	for (uint64_t serial = recorder->window.newest;
	     (launch = window_at(&recorder->window, serial)); serial--)
		if (!close_launch(recorder, launch))
			return false;
	vec_each(track, &recorder->tracks)
		if (!close_launch(recorder, &(*track)->parked))
			return false;
	return true;
}

static bool all_launches_finished(const struct run *run)
{
	vec_each(kernel, &run->kernels)
		array_each(tally, (*kernel)->passes)
			if (tally->launches.finished < tally->launches.count)
				return false;
	return true;
}

static void measure_host_time(struct recorder *recorder)
{
	struct cover *active =
		recorder->has_operations ? &recorder->active_time : &recorder->kernel_time;

	if (recorder->span.start >= recorder->span.end || recorder->kernel_time.inexact ||
	    active->inexact || run_pass_count(recorder->run) > 1 ||
	    !all_launches_finished(recorder->run))
		return;
	recorder->run->host = (struct host_time){
		.known = true,
		.span_ns = recorder->span.end - recorder->span.start,
		.kernel_ns = cover_ns(&recorder->kernel_time),
		.active_ns = cover_ns(active),
	};
}

static void finish_ranges(struct recorder *recorder)
{
	const bool filtered = options_narrow(recorder->options);

	range_index_finish(recorder->ranges, filtered);
	if (!filtered && recorder->span.end &&
	    range_index_misses(recorder->ranges, recorder->span.start, recorder->span.end))
		log_note(&recorder->profile->log, PROBLEM_NO_COMMON_CLOCK, at_file(recorder->file),
			 "no range overlaps this file's launches, so the ranges may be from "
			 "another run");
}

bool recorder_finish(struct recorder *recorder)
{
	if (!close_all_launches(recorder))
		return recorder_refuse_overflow(recorder, at_file(recorder->file));
	if (recorder->ranges)
		finish_ranges(recorder);
	measure_host_time(recorder);
	if (recorder->scattered)
		log_warning(&recorder->profile->log, PROBLEM_SCATTERED_ROWS,
			    at_file(recorder->file),
			    "rows of %s are more than %d launches out of order, so a launch may "
			    "have been counted twice",
			    recorder->scattered->name, LAUNCH_WINDOW);
	return true;
}
