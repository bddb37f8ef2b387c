/*
 * The tracker takes the starts and ends of any of XRT's traces, pairs them, and adds them up: the
 * host's launches and transfers through the recorder, and its calls and the device's side itself.
 */
#pragma once

#include "model/interval_union.h"
#include "model/recorder.h"
#include "readers/xrt/trace/open_edges.h"

/*
 * XRT's estimate of the device's clock can put an event before the start of the process. So the
 * device's times are handed to the tracker with this added.
 */
#define DEVICE_ZERO_NS (UINT64_C(1) << 60)

/* What a compute unit did, by the device's own clock. */
struct traced_unit {
	const char *name, *kernel;
	struct durations executions;
	struct interval_union busy; /* executions of a dataflow unit overlap */
	struct maybe stall_ns[UNIT_STALL_COUNT];
	bool has_unfinished; /* an execution, which is not counted though its stalls are */
};

enum subject_kind {
	SUBJECT_IGNORED, /* its end must find a start all the same */
	SUBJECT_LAUNCH,
	SUBJECT_TRANSFER,
	SUBJECT_CALL,
	SUBJECT_EXECUTION, /* this and all later ones are the device's */
	SUBJECT_STALL,
	SUBJECT_PORT,
	SUBJECT_STREAM
};

static inline bool is_on_device(enum subject_kind kind)
{
	return kind >= SUBJECT_EXECUTION;
}

/* What an event is of. The tracker keeps one of each, for all the events that are alike. */
struct subject {
	enum subject_kind kind;
	struct span name;     /* of the kernel, transfer, function or monitor */
	const char *activity; /* of a port or a stream: "read", say */
	uint64_t device, queue;
	const char *api;          /* of a call */
	bool bytes_may_be_more;   /* of a transfer */
	struct span unit, kernel; /* on the device; empty for a monitor that is no unit's */
	enum unit_stall stall;
};

struct device_event_type {
	const char *name, *old_name; /* in a device trace, and as the stage of a timeline's row */
	enum subject_kind kind;
	enum unit_stall stall;
	const char *activity;
};

/* By either of its names. NULL for a type that we do not know. */
const struct device_event_type *device_event_type_named(struct span name);

struct tracker {
	struct pool *pool;
	struct profile *profile;
	struct run *run;
	struct recorder *recorder;
	struct open_edges open_edges;

	struct map subjects, units_by_key;
	struct text key;
	VEC(struct traced_unit *) units;
	/* From the first start to the last end, each on its own side's clock. */
	struct interval launches, executions, host_events;
};

/* It lives in the pool. NULL, with an error, if --range cannot be applied. */
struct tracker *tracker_new(struct pool *pool, struct profile *profile, struct run *run,
			    const char *file);

/* The tracker's own subject that is like this one, for an edge. */
struct known_subject *tracker_subject(struct tracker *tracker, const struct subject *subject);

/* These are false, with an error, if a sum overflows or a limit is passed. */
bool tracker_add(struct tracker *tracker, const struct edge *edge);
/* After the last file of one trace, whose ids the next may use again. */
bool tracker_end_trace(struct tracker *tracker);
bool tracker_finish(struct tracker *tracker);
