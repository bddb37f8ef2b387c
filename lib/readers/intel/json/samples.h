/*
 * Turning the lists of samples in a node of profile.json into counters. Each function gives a slot
 * to any counter that has none yet. For a faulty list it logs an error and sets kernel->failed.
 */
#pragma once

#include "readers/intel/json/kernel.h"

/* Comes first, since it also finds the kernel's cycles, and how many samples it has. */
void json_add_clock_counter(struct json_kernel *kernel);
void json_add_access_counters(struct json_kernel *kernel, const struct json *details,
			      struct meter *meter);
void json_add_port_counters(struct json_kernel *kernel, const struct json *port,
			    struct meter *meter);

/* Fails the kernel, with the error "SUBJECT of kernel NAME FAULT" if that is its first. */
void json_kernel_fail(struct json_kernel *kernel, const char *subject, const char *fault);
