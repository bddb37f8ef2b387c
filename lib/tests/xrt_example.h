/* Synthetic files in XRT's formats, for the tests of its readers. */
#pragma once

#include "support.h"

/* A file is HEADER(), then its labels as "id,text", then EVENTS(). */
#define HEADER(extra)                                                                              \
	"HEADER\nVTF File Version,1.1\nPID,7\n" extra                                              \
	"\nSTRUCTURE\nGroup_Start,User Events\nGroup_End,User Events\n\nMAPPING\n"
#define EVENTS(rows) "\nEVENTS\n" rows "\nDEPENDENCIES\n"

/* With this in its header, a file's times can be lined up with those of profile.mon. */
#define ORIGIN "Clock,CLOCK_MONOTONIC_RAW\nClock Origin (ns),5000000000\n"

#define LABELS "3,\n1,frame\n2,load, \"fast\"\n4,tip\n5,tail\n"

/*
 * An event is: its id, the id of the start that it ends or 0, ms, row, kind, then labels.
 * frame 1..11 holds 2..5 and 4..7; tail, 10..13, only overlaps it.
 */
#define RANGES                                                                                     \
	"1,0,1.000000,1,USER_RANGE,1,4\n"                                                          \
	"2,0,2.000000,1,USER_RANGE,2,3\n"                                                          \
	"3,0,4.000000,1,USER_RANGE,2,3\n"                                                          \
	"4,2,5.000000,1,USER_RANGE\n"                                                              \
	"5,3,7.000000,1,USER_RANGE\n"                                                              \
	"6,0,8.000001,1,USER_MARKER,1\n"                                                           \
	"7,0,9.000000,1,USER_MARKER\n"                                                             \
	"8,0,10.000000,1,USER_RANGE,5,3\n"                                                         \
	"9,1,11.000000,1,USER_RANGE\n"                                                             \
	"10,8,13.000000,1,USER_RANGE\n"
#define USER_EVENTS HEADER("") LABELS EVENTS(RANGES)

/* One write of 1 ms, and two launches of vadd that take 1 and 3 ms. */
#define TRACE                                                                                      \
	HEADER("TraceID,8\nXRT Version,2.13\n")                                                    \
	"1,vadd\n2,1:1:1\n" EVENTS(                                                                \
		"20,0,0.500000,2,WRITE_BUFFER,4096,0x0,2,0x1\n21,20,1.500000,2,WRITE_BUFFER\n"     \
		"22,0,3.000000,4,KERNEL_ENQUEUE,1,2,1,0\n"                                         \
		"23,22,4.000000,4,KERNEL_ENQUEUE,1,2,1,0\n"                                        \
		"24,0,12.000000,4,KERNEL_ENQUEUE,1,2,1,0\n"                                        \
		"25,24,15.000000,4,KERNEL_ENQUEUE,1,2,1,0\n")

/* What editors and spreadsheets make of a line's end. The first changes nothing. */
static const struct {
	const char *from, *to;
} saved_forms[] = {
	{ .from = "\n", .to = "\n" },     { .from = "\n", .to = "\r\n" },
	{ .from = "\n", .to = "\r" },     { .from = "\n", .to = "\n\n" },
	{ .from = "\n", .to = ",,,,\n" },
};

/* The synthetic files of one process. Its two launches of scale take 10 and 14 ms. */
#define SUMMARY sample_file("xrt-run/summary.csv")
#define OPENCL_TRACE sample_file("xrt-run/opencl_trace.csv")
#define DEVICE_TRACE sample_file("xrt-run/device_trace_0.csv")
#define LOP_TRACE sample_file("lop_trace.csv")
#define NATIVE_TRACE sample_file("native_trace.csv")
/* And of two other runs. */
#define TIMELINE sample_file("timeline_trace.csv")
#define EMULATED_STALLS sample_file("profile_kernels.csv")

#define RENAMED(original, new_name) ((struct file){ new_name, (original).bytes })

static inline struct file without_events(struct file trace)
{
	const struct span start = span_between(trace.bytes.at, span_find(trace.bytes, "\nEVENTS"));

	return TEXT(trace.name, pool_printf(pool, "%s" EVENTS(""), span_copy(pool, start)));
}
