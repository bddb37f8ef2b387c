/* A malloc() that fails when told to, for the program and all its libraries, libc included. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FAIL_NONE SIZE_MAX

/* What happened while allocations were watched, in all threads. */
struct allocation_record {
	size_t requests;
	bool one_failed;
	long unfreed; /* blocks allocated, less blocks freed */
};

/* Starts a new record. The request of this number, counted from 0, will fail, and no other. */
void watch_allocations(size_t doomed);
/* Requests between these two calls do not count and do not fail. They must free what they get. */
void pause_failures(void);
void resume_failures(void);
/* From now on, requests for fewer bytes than this have no number and do not fail. 0 ends that. */
void spare_requests_below(size_t size);
struct allocation_record stop_watching_allocations(void);
