/*
 * Signals are blocked and then waited for, so there is no handler, and none can arrive in the
 * middle of moving a file. The command stays in our process group, which leaves it the terminal.
 */
#include "record/runner.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "record/disk.h"
#include "record/say.h"

static const int stop_signals[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGXCPU };
static const int other_signals[] = { SIGCHLD, SIGPIPE, SIGUSR1, SIGUSR2 };

enum {
	POLL_NS = 50 * 1000 * 1000,
	POLLS_BEFORE_MESSAGE = 20,
	STATUS_NOT_STARTED = 127
};

/* ---- Signals ---- */

/* One that is ignored, as under nohup, stays so. */
static void hold_unless_ignored(struct runner *runner, int number)
{
	struct sigaction action;

	if (sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_IGN)
		sigaddset(&runner->held, number);
}

static bool is_stop_signal(int number)
{
	array_each(stop, stop_signals)
		if (number == *stop)
			return true;
	return false;
}

/* The next signal, or -1 if none comes in time. A timeout of NULL is endless. */
static int take_signal(struct runner *runner, const struct timespec *timeout)
{
	siginfo_t info;
	const int number = sigtimedwait(&runner->held, &info, timeout);

	if (is_stop_signal(number)) {
		runner->stop_signal = number;
		runner->is_from_keys =
			info.si_code == SI_KERNEL && (number == SIGINT || number == SIGQUIT);
	}
	return number;
}

bool runner_must_stop(struct runner *runner)
{
	while (take_signal(runner, &(struct timespec){ 0 }) > 0)
		continue;
	return runner->stop_signal != 0;
}

/* A second Ctrl-C would end many a program that is winding up after the first. */
static void pass_stop_on(const struct runner *runner, pid_t process)
{
	if (!runner->is_from_keys || getpgid(process) != getpgrp())
		kill(process, runner->stop_signal);
}

/* ---- What the command leaves running ---- */

static bool has_pid(const pid_vec *pids, pid_t pid)
{
	vec_each(other, pids)
		if (*other == pid)
			return true;
	return false;
}

static bool has_children(void)
{
	siginfo_t info;

	return waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
}

/* Our children that still run, but for strangers, and for daemons, which leave the session. */
static pid_vec running_children(struct pool *pool, const struct runner *runner, bool *one_has_ended)
{
	pid_vec children = { 0 };
	string_vec names;
	uint64_t number;

	*one_has_ended = false;
	if (!has_children() || !list_folder(pool, "/proc", &names))
		return children;
	vec_each(name, &names) {
		if (!span_to_u64(span_of(*name), &number))
			continue;

		const pid_t pid = (pid_t)number;
		const pid_t ended = waitpid(pid, NULL, WNOHANG);

		*one_has_ended |= ended > 0;
		if (ended == 0 && getsid(pid) == getsid(0) && !has_pid(&runner->strangers, pid))
			*vec_push(pool, &children) = pid;
	}
	return children;
}

/*
 * A script may end before the host program that it started, above all after a signal. That program
 * could then write into the next run's files, or over the user's.
 */
static void wait_for_orphans(struct runner *runner)
{
	struct cli *cli = runner->cli;
	pid_vec told = { 0 };

	for (unsigned polls = 0;; polls++) {
		SCRATCH_POOL(scratch, cli->pool);
		bool one_has_ended; /* whose own children we may have passed over */
		const pid_vec orphans = running_children(scratch, runner, &one_has_ended);

		if (!orphans.count && !one_has_ended)
			break;
		if (orphans.count && polls == POLLS_BEFORE_MESSAGE)
			say(cli,
			    "waiting for process %d, which the command left running; Ctrl-C ends it",
			    (int)orphans.items[0]);
		vec_each(orphan, &orphans) {
			if (runner->stop_signal && !has_pid(&told, *orphan)) {
				pass_stop_on(runner, *orphan);
				*vec_push(cli->pool, &told) = *orphan;
			}
		}
		/* A shell has its background jobs ignore Ctrl-C. */
		if (is_stop_signal(take_signal(runner, &(struct timespec){ .tv_nsec = POLL_NS }))) {
			runner->stop_signal = SIGTERM;
			runner->is_from_keys = false;
			told.count = 0;
		}
	}
}

/* ---- The command ---- */

/* In the child. If exec fails, it sends errno down the pipe. */
static _Noreturn void become_command(const struct runner *runner, const char *executable,
				     char *const *words, int pipe)
{
	/* If record is killed, nobody will collect the run. */
	prctl(PR_SET_PDEATHSIG, SIGTERM);
	/* main() ignores it. */
	signal(SIGXFSZ, SIG_DFL);
	sigprocmask(SIG_SETMASK, &runner->mask_before, NULL);
	execv(executable, words);

	const int error = errno;

	_exit(write(pipe, &error, sizeof error) < 0 ? EXIT_FAILURE : STATUS_NOT_STARTED);
}

/* -1, with errno, if it cannot be started. */
static pid_t start(const struct runner *runner, const struct host *host)
{
	const string_vec *command = host->command;
	char **words = pool_array(runner->cli->pool, char *, command->count + 1);
	int ends[2];

	memcpy(words, command->items, command->count * sizeof *words);
	if (pipe2(ends, O_CLOEXEC) != 0)
		return -1;

	pid_t child = fork();
	int error = errno;

	if (child == 0)
		become_command(runner, host->executable, words, ends[1]);
	close(ends[1]);
	if (read(ends[0], &error, sizeof error) > 0) {
		waitpid(child, NULL, 0);
		child = -1;
	}
	close(ends[0]);
	errno = error;
	return child;
}

/* It is never killed: XRT writes its files as the program exits. */
static int wait_for_command(struct runner *runner, pid_t command)
{
	int status = 0;

	while (waitpid(command, &status, WNOHANG) == 0) {
		const int number = take_signal(runner, NULL);

		if (is_stop_signal(number))
			pass_stop_on(runner, command);
		else if (number == SIGUSR1 || number == SIGUSR2)
			kill(command, number);
	}
	return status;
}

bool runner_run(struct runner *runner, const struct host *host, struct run_ending *ending)
{
	const pid_t command = start(runner, host);

	if (command < 0)
		return refuse(&runner->cli->log, PROBLEM_CANNOT_RUN, at_file(host->executable),
			      "cannot be run: %s", strerror(errno));

	const int status = wait_for_command(runner, command);

	/* The Ctrl-C that ended it may still be pending, and must not count as a second one. */
	runner_must_stop(runner);
	wait_for_orphans(runner);
	*ending = (struct run_ending){
		.exit_status = WIFEXITED(status) ? (unsigned)WEXITSTATUS(status) : 0,
		.signal = WIFSIGNALED(status) ? (unsigned)WTERMSIG(status) : 0,
		.is_cut_short = runner->stop_signal != 0,
	};
	return true;
}

void runner_open(struct cli *cli, struct runner *runner)
{
	bool one_has_ended;

	*runner = (struct runner){ .cli = cli };
	/* If it were ignored, the command's status would be lost. */
	signal(SIGCHLD, SIG_DFL);
	sigemptyset(&runner->held);
	array_each(number, stop_signals)
		hold_unless_ignored(runner, *number);
	array_each(number, other_signals)
		hold_unless_ignored(runner, *number);
	sigprocmask(SIG_BLOCK, &runner->held, &runner->mask_before);
	runner->strangers = running_children(cli->pool, runner, &one_has_ended);
	/* Orphans of the command become our children, so that we can wait for them. */
	prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void runner_close(struct runner *runner)
{
	runner_must_stop(runner);
	sigprocmask(SIG_SETMASK, &runner->mask_before, NULL);
}
