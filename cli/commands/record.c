/*
 * prof-report record -- COMMAND: runs it with profiling on, and keeps each run's files.
 *
 * Its parts are in cli/record:
 *
 *   host.c          finds the command, and the programs and files that it names
 *   environment.c   switches profiling on, as xrt_ini.c does for XRT
 *   runner.c        runs the command, and passes signals on
 *   work_folder.c   keeps the user's old profiles safe under lock.c, and collects result_files.c
 *   recording.c     the new folder and its manifest
 *   find_builds.c   looks for the build, and keep_builds.c copies the one that fits
 *   outcome.c       says why a run failed or left nothing
 */
#include <inttypes.h>

#include "commands/command.h"
#include "loading.h"
#include "messages.h"
#include "record/disk.h"
#include "record/environment.h"
#include "record/keep_builds.h"
#include "record/outcome.h"
#include "record/runner.h"
#include "record/say.h"
#include "record/work_folder.h"
#include "record/xrt_ini.h"

struct session {
	struct cli *cli;
	const struct record_options *options;
	struct host host;
	struct runner runner;
	VEC(struct work_folder) work_folders;
	struct recording recording;

	bool has_started; /* the command, at least once */
	bool has_looked_for_build, has_explained_nothing;
	uint64_t runs_with_profile, good_runs;
};

/* One run, or one warm-up. */
struct attempt {
	const char *title;  /* "run 2 of 5" */
	const char *name;   /* "run-2" */
	const char *folder; /* that name in the recording's folder */
	struct run_ending ending;
	bool has_lost_files;
};

/* ---- One run ---- */

static struct attempt attempt_numbered(struct pool *pool, const char *kind, uint64_t number,
				       uint64_t count)
{
	return (struct attempt){
		.title = pool_printf(pool, "%s %" PRIu64 " of %" PRIu64, kind, number, count),
		.name = pool_printf(pool, "%s-%" PRIu64, kind, number),
	};
}

/* False, with an error, if the command could not be started. */
static bool run_pass(struct session *session, struct attempt *attempt, unsigned pass)
{
	struct cli *cli = session->cli;
	const struct recording *recording = &session->recording;

	if (session->options->shared_counters)
		say(cli, "%s, pass %u of %d", attempt->title, pass + 1, SHARED_COUNTER_PASSES);
	else
		say(cli, "%s", attempt->title);
	environment_prepare(cli, recording->xrt_ini,
			    path_in(cli->pool, recording->real_path, attempt->name), pass);
	if (!runner_run(&session->runner, &session->host, &attempt->ending))
		return false;
	session->has_started = true;
	vec_each(folder, &session->work_folders)
		attempt->has_lost_files |= !work_folder_collect(cli, folder, attempt->folder);
	attempt->ending.is_cut_short |= attempt->has_lost_files;
	return true;
}

/* Likewise. The passes end with the first that fails. */
static bool run_passes(struct session *session, struct attempt *attempt, unsigned count)
{
	struct cli *cli = session->cli;

	attempt->folder = recording_make_folder(cli, &session->recording, attempt->name);
	if (!attempt->folder)
		return false;
	for (unsigned pass = 0; pass < count && !describe_failure(cli->pool, attempt->ending);
	     pass++)
		if (runner_must_stop(&session->runner))
			attempt->ending.is_cut_short = true;
		else if (!run_pass(session, attempt, pass))
			return false;
	return true;
}

/* Its files stay in the recording's folder, but are no part of the recording. */
static bool warm_up(struct session *session, uint64_t number)
{
	struct cli *cli = session->cli;
	struct attempt attempt =
		attempt_numbered(cli->pool, "warmup", number, session->options->warmups);

	if (!run_passes(session, &attempt, 1))
		return false;

	const char *failure = describe_failure(cli->pool, attempt.ending);

	if (failure)
		return refuse(&cli->log, PROBLEM_COMMAND_FAILED, at_file(attempt.folder),
			      "%s %s, so nothing is recorded", attempt.title, failure);
	return true;
}

static bool can_be_read(struct cli *cli, const char *run_folder)
{
	SCRATCH_POOL(scratch, cli->pool);

	return prof_load(
		open_profile(cli, scratch, &(string_vec){ .items = &run_folder, .count = 1 }));
}

/* Not before a run, since the command may make the build, and only a run shows which one fits. */
static bool keep_build_once(struct session *session, const struct attempt *attempt)
{
	struct cli *cli = session->cli;

	if (session->has_looked_for_build || !can_be_read(cli, attempt->folder))
		return true;
	session->has_looked_for_build = true;

	const struct found_builds builds = builds_find(cli, &session->host);

	return builds_keep(cli, &session->recording, &builds.usable, attempt->folder);
}

static void judge_run(struct session *session, const struct attempt *attempt)
{
	struct cli *cli = session->cli;
	const char *failure = describe_failure(cli->pool, attempt->ending);
	const bool has_profile = has_left_profile(cli, attempt->folder);

	session->runs_with_profile += has_profile;
	session->good_runs += has_profile && !failure;
	if (failure) {
		say(cli, "%s %s%s", attempt->title, failure,
		    has_profile ? "" : ", and left no profile");
	} else if (!has_profile) {
		say(cli, "%s left no profile", attempt->title);
		if (!session->has_explained_nothing) {
			const struct found_builds builds = builds_find(cli, &session->host);

			explain_nothing(cli, &builds, attempt->folder);
			session->has_explained_nothing = true;
		}
	}
}

/* False, with an error, if the recording cannot go on. A run that fails is no reason for that. */
static bool record_run(struct session *session, uint64_t number)
{
	struct cli *cli = session->cli;
	const unsigned passes = session->options->shared_counters ? SHARED_COUNTER_PASSES : 1;
	struct attempt attempt = attempt_numbered(cli->pool, "run", number, session->options->runs);

	if (!run_passes(session, &attempt, passes))
		return false;
	judge_run(session, &attempt);

	/* Before the run is listed, so that a kill cannot leave it whole but for its build. */
	const bool has_build = keep_build_once(session, &attempt);

	return recording_add_run(cli, &session->recording, attempt.name, attempt.ending) &&
	       has_build && !attempt.has_lost_files;
}

/* ---- All of them ---- */

static bool record_runs(struct session *session)
{
	const struct record_options *options = session->options;
	struct runner *runner = &session->runner;

	for (uint64_t number = 1; number <= options->warmups && !runner_must_stop(runner); number++)
		if (!warm_up(session, number))
			return false;
	for (uint64_t number = 1; number <= options->runs && !runner_must_stop(runner); number++)
		if (!record_run(session, number))
			return false;
	return true;
}

/* A host that has its bitstream beside it often moves there first, as Intel's examples all do. */
static bool borrow_folders(struct session *session)
{
	struct cli *cli = session->cli;
	const string_vec folders = host_folders(cli->pool, &session->host);

	vec_each(path, &folders)
		if (path == folders.items || has_device_binary(cli->pool, *path))
			vec_push(cli->pool, &session->work_folders)->path = *path;
	vec_each(folder, &session->work_folders)
		if (!work_folder_borrow(cli, folder))
			return false;
	return true;
}

/* False, with an error, if it did not get to its end for any reason but a signal. */
static bool record(struct session *session, const char *xrt_settings)
{
	struct cli *cli = session->cli;

	runner_open(cli, &session->runner);

	bool has_ended_well = borrow_folders(session) &&
			      recording_create(cli, xrt_settings, &session->recording) &&
			      record_runs(session);

	if (!session->has_started)
		recording_discard(&session->recording);
	vec_each(folder, &session->work_folders)
		has_ended_well &= work_folder_give_back(cli, folder);
	say_diagnostics(cli);
	runner_close(&session->runner);
	return has_ended_well;
}

static enum status report_on(struct cli *cli, const char *folder)
{
	struct arguments *arguments = &cli->arguments;

	arguments->operands = (string_vec){ 0 };
	*vec_push(cli->pool, &arguments->operands) = folder;
	arguments->output = NULL;
	return report_command.run(cli);
}

/* A wrong value must not come to light only after hours. */
static bool check_settings(struct cli *cli)
{
	const struct prof_profile *profile = open_profile(cli, cli->pool, &(string_vec){ 0 });

	adopt_errors(cli, profile);
	return !log_count(&cli->log, PROF_ERROR);
}

static enum status run_record(struct cli *cli)
{
	const string_vec *command = &cli->arguments.operands;
	struct session session = { .cli = cli, .options = &cli->arguments.record };

	if (!command->count) {
		usage_error(cli, "name the command to run, such as: prof-report record -- ./host");
		return STATUS_UNUSABLE;
	}
	if (same_text(cli->arguments.output, "-")) {
		usage_error(cli, "a recording is a folder, and cannot go to standard output");
		return STATUS_UNUSABLE;
	}
	if (!check_settings(cli) || !host_find(cli, command, &session.host) ||
	    !builds_check_named(cli))
		return STATUS_UNUSABLE;

	const char *xrt_settings = xrt_ini_compose(cli, &session.host);

	if (!xrt_settings)
		return STATUS_UNUSABLE;

	const bool has_ended_well = record(&session, xrt_settings);
	const uint64_t wanted = session.options->runs;
	const char *folder = session.recording.folder;

	if (!session.has_started)
		return STATUS_UNUSABLE;
	say(cli, "%srecorded %" PRIu64 " of %" PRIu64 " %s in %s",
	    session.runner.stop_signal ? "stopped; " : "", session.good_runs, wanted,
	    plural(wanted, "run", "runs"), folder);
	if (!has_ended_well || session.runner.stop_signal)
		return STATUS_UNUSABLE;
	if (!session.runs_with_profile) {
		log_error(&cli->log, PROBLEM_NOTHING_RECORDED, at_file(folder),
			  "no run left a profile, so there is no report");
		return STATUS_UNUSABLE;
	}

	const enum status status = report_on(cli, folder);

	return session.good_runs == wanted ? status : STATUS_UNUSABLE;
}

const struct command record_command = {
	.word = "record",
	.usage = "record [OPTION...] -- COMMAND [ARG...]",
	.brief_usage = "record -- COMMAND",
	.summary = "run your program with profiling on",
	.about = "Runs the command with profiling on, keeps each run's files in a new folder, and\n"
		 "prints the report. Every other command takes that folder. -o names it.",
	.example = "record -n 5 -o base -- ./host input.bin",
	.options = OPTIONS_RECORD | OPTIONS_LABEL | OPTIONS_PATH_MAP,
	.takes_command = true,
	.run = run_record,
};
