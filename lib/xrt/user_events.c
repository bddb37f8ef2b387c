/* user_events.csv: the ranges and marks of the host program. */
#include "model/self_time.h"
#include "xrt/vtf.h"

static bool add_event(struct prof_profile *profile, struct run *run, const struct vtf_event *event)
{
	const bool is_range = event->type == VTF_RANGE;
	struct pool *pool = profile->pool;
	struct activity *label =
		activity_named(pool, is_range ? &run->ranges : &run->marks, span_of(event->name));
	const char *tooltip = is_range && *event->tooltip ? event->tooltip : NULL;

	label->times.count++;
	label->first_start = MIN(label->first_start, event->start);
	run->origin = MIN(run->origin, event->start);
	if (tooltip && !label->tooltip)
		label->tooltip = span_copy(pool, span_of(tooltip));
	if (profile->options.detail >= DETAIL_TIMES)
		*vec_push(pool, &run->events) = (struct event){
			.kind = is_range ? EVENT_RANGE : EVENT_MARK,
			.name = label->name,
			.tooltip = !tooltip ? NULL
				   : same_text(tooltip, label->tooltip)
					   ? label->tooltip
					   : span_copy(pool, span_of(tooltip)),
			.start = event->start,
			.end = event->finished ? event->end : event->start,
			.finished = event->finished,
		};
	if (!event->finished)
		return true;
	*vec_push(pool, &run->range_list) = (struct range){ event->start, event->end, label };
	return durations_finish(&label->times, event->end - event->start) ||
	       refuse(&profile->log, PROBLEM_OVERFLOW, event->place,
		      "the time of '%.60s' overflows 64 bits", label->name);
}

static void warn_of_unmatched(struct log *log, const struct vtf *vtf)
{
	const struct vtf_event *first = NULL;
	size_t count = 0;

	vec_each(event, &vtf->events)
		if (event->type == VTF_RANGE && !event->finished && !count++)
			first = event;
	if (first)
		log_warning(log, PROBLEM_UNMATCHED_RANGE, first->place,
			    "%zu %s never ended, the first labelled '%.60s'; such a range is "
			    "counted and has no time",
			    count, plural(count, "range", "ranges"), first->name);
	vtf_warn_of_stray_ends(log, vtf);
}

/* XRT's clock starts at 0 in each process, so only a trace of the same process shares it. */
static enum host_clock clock_of(const struct run *run, const struct vtf *vtf)
{
	const struct span process = vtf_header(vtf->first_file->head, "PID");

	if (vtf->origin.known)
		return HOST_CLOCK_MONOTONIC_RAW;
	vec_each(input, &run->inputs)
		if (!span_equal(vtf_header((*input)->head, "PID"), process) &&
		    ((*input)->kind == INPUT_OPENCL_TRACE || (*input)->kind == INPUT_NATIVE_TRACE))
			return HOST_CLOCK_UNKNOWN;
	return HOST_CLOCK_XRT;
}

bool xrt_read_user_events(struct prof_profile *profile, struct run *run)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct vtf vtf;

	if (!vtf_read(scratch, run, INPUT_USER_EVENTS, &vtf))
		return false;
	vec_each(event, &vtf.events)
		if ((event->type == VTF_RANGE || event->type == VTF_MARKER) &&
		    !add_event(profile, run, event))
			return false;
	run->range_clock = clock_of(run, &vtf);
	run->has_all_xrt_labels = !vtf.origin.known && !vtf.cut;
	ranges_find_self_time(scratch, run);
	warn_of_unmatched(&profile->log, &vtf);
	vec_each(mark, &run->marks.list)
		xrt_check_mark(&profile->log, vtf.first_file->name, *mark);
	return true;
}
