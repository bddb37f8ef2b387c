/*
 * Running the command and waiting for it. While a runner is open, no signal that can be caught ends
 * this program: it is passed on to the command, and the recording stops when that has ended.
 */
#pragma once

#include <signal.h>

#include "record/host.h"

typedef VEC(pid_t) pid_vec;

struct runner {
	struct cli *cli;
	sigset_t held, mask_before;
	int stop_signal;   /* the latest that asked for the recording to stop; or 0 */
	bool is_from_keys; /* it came from the terminal, which tells the whole process group */
	pid_vec strangers; /* children that are not the command's, as in 2> >(tee log) */
};

void runner_open(struct cli *cli, struct runner *runner);
void runner_close(struct runner *runner);

/* Whether a signal has asked for that. */
bool runner_must_stop(struct runner *runner);
/* Returns once all of the command has ended. False, with an error, if it could not be started. */
bool runner_run(struct runner *runner, const struct host *host, struct run_ending *ending);
