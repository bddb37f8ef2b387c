/* user_events.csv: the ranges and marks of the host program. */
#include "model/self_time.h"
#include "readers/xrt/vtf.h"

static bool add_event(struct profile *profile, struct run *run, const struct vtf_event *event)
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
	vec_each(file, &run->files) {
		const struct format *format = (*file)->format;
		const bool is_trace = format == &xrt_opencl_trace_format ||
				      format == &xrt_native_trace_format ||
				      format == &xrt_hal_trace_format;

		if (is_trace && !span_equal(vtf_header((*file)->input->head, "PID"), process))
			return HOST_CLOCK_UNKNOWN;
	}
	return HOST_CLOCK_PROCESS;
}

static bool read_user_events(struct profile *profile, struct run *run, struct input *input)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct vtf vtf;

	if (!vtf_read(scratch, run, &xrt_user_events_format, &vtf))
		return false;
	vec_each(event, &vtf.events)
		if ((event->type == VTF_RANGE || event->type == VTF_MARKER) &&
		    !add_event(profile, run, event))
			return false;
	run->range_clock = clock_of(run, &vtf);
	run->labels_are_complete = !vtf.origin.known && !vtf.cut;
	ranges_find_self_time(scratch, run);
	warn_of_unmatched(&profile->log, &vtf);
	vec_each(mark, &run->marks.list)
		xrt_check_mark(&profile->log, input->name, *mark);
	return true;
}

static struct claim probe(const struct specimen *specimen)
{
	return mine_if(vtf_kind_of(specimen) == VTF_USER_EVENTS, BY_SIGNATURE);
}

/* A forked child's file ends in its PID, and may be left over from any run. */
static bool is_from_a_child(const struct input *input)
{
	return is_digit(input->name[strlen(input->name) - 1]);
}

/* People number their runs' files just as XRT does its parts, so it takes an unnumbered first one.
 */
static bool continues(const struct input *earlier, const struct input *input)
{
	return !vtf_is_later_part(earlier) && vtf_continues(earlier, input);
}

const struct format xrt_user_events_format = {
	.name = "user ranges and marks",
	.role = FORMAT_MEASUREMENT,
	.probe = probe,
	.read_run = read_user_events,
	.endings = ENDINGS("user_events.csv"),
	.is_leftover = is_from_a_child,
	.measures = MEASURES_RANGES,
	.extent = ANNOTATION,
	.is_later_part = vtf_is_later_part,
	.continues = continues,
};
