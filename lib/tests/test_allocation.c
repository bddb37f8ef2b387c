/*
 * Any one allocation may fail, be it the library's own or one inside a library that it calls.
 *
 * Each case is run once to count its allocations, and then once more for each of them, which fails.
 * Such a try must either report out-of-memory or give all that the clean run gave. It must never
 * give a diagnostic of its own making, crash, hang, leak or print.
 */
#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <malloc.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "allocation_cases.h"
#include "failing_malloc.h"

enum {
	MOST_TABLES = 64,
	MOST_DESCRIPTORS = 64,
	MOST_TEXT_BYTES = 1 << 20,
	HANG_SECONDS = 300 /* for a try that takes a millisecond */
};

/* What the calls of one try gave. */
struct results {
	struct prof_profile *profile;
	struct prof_diff *diff;
	const struct prof_table *tables[MOST_TABLES];
	enum prof_verdict verdict;
	bool all_succeeded;
};

/* A try as text, in buffers of its own so that it outlives the profile and is no leak. */
struct outcome {
	bool out_of_memory;
	char diagnostics[MOST_TEXT_BYTES]; /* all but out-of-memory */
	char content[MOST_TEXT_BYTES];     /* empty if memory ran out */
	const char *fault;                 /* NULL, or what is wrong whatever the clean run gave */
	struct allocation_record allocations;
};

static const struct allocation_case *this_case;
static struct span sample;
static struct outcome clean, tried;
static char saved_report[MOST_TEXT_BYTES];
static FILE *saved_stream;

/* ---- The calls ---- */

static bool add_files(struct prof_profile *profile)
{
	if (this_case->sample)
		return prof_add_memory(profile, this_case->sample, sample.at, sample.size);
	if (!this_case->paths[0])
		return prof_add_file(profile, ".");
	array_each(path, this_case->paths)
		if (*path && !prof_add_file(profile, *path))
			return false;
	return true;
}

static bool load_case(struct prof_profile *profile)
{
	if (this_case->kernel && !prof_set_option(profile, "kernel", this_case->kernel))
		return false;
	return prof_set_option(profile, "keep-launches", "yes") && add_files(profile) &&
	       prof_load(profile);
}

static struct results make_calls(void)
{
	struct results results = { .profile = prof_new(), .verdict = PROF_UNDECIDED };

	if (!results.profile || !load_case(results.profile))
		return results;
	if (this_case->only_loading)
		spare_requests_below(SIZE_MAX);
	/* This comes first, so that it fills the tables that it needs. */
	if (this_case->compares) {
		results.diff = prof_diff_new();
		if (!results.diff)
			return results;
		results.verdict = prof_diff_run(results.diff, results.profile, results.profile);
		if (results.verdict == PROF_UNDECIDED)
			return results;
	}
	for (size_t i = 0; i < MOST_TABLES && prof_table_name(i); i++)
		results.tables[i] = prof_get_table(results.profile, prof_table_name(i));
	results.all_succeeded = !this_case->saves || prof_save(results.profile, saved_stream);
	return results;
}

/* ---- Their outcome ---- */

static void describe_diagnostic(FILE *text, const struct prof_diagnostic *diagnostic,
				struct outcome *outcome)
{
	if (same_text(diagnostic->code, "out-of-memory"))
		outcome->out_of_memory = true;
	else
		fprintf(text, "%d %s %s:%" PRIu64 ": %s %s\n", diagnostic->severity,
			diagnostic->code, or_empty(diagnostic->file), diagnostic->line,
			diagnostic->cause, or_empty(diagnostic->remedy));
}

static void describe_diagnostics(const struct results *results, struct outcome *outcome)
{
	FILE *text = fmemopen(outcome->diagnostics, sizeof outcome->diagnostics, "w");
	const struct prof_profile *profile = results->profile;
	const struct prof_diff *diff = results->diff;

	for (size_t i = 0; profile && prof_get_diagnostic(profile, i); i++)
		describe_diagnostic(text, prof_get_diagnostic(profile, i), outcome);
	for (size_t i = 0; diff && prof_diff_get_diagnostic(diff, i); i++)
		describe_diagnostic(text, prof_diff_get_diagnostic(diff, i), outcome);
	fputc('\0', text);
	fclose(text);
}

static void describe_table(FILE *text, const char *name, const struct prof_table *table)
{
	for (size_t row = 0; table && row < prof_row_count(table); row++) {
		fprintf(text, "\n%s:", name);
		for (size_t i = 0; prof_column_name(table, i); i++) {
			const char *column = prof_column_name(table, i);
			double number;

			if (prof_cell_number(table, row, column, &number))
				fprintf(text, "%a|", number);
			else
				fprintf(text, "%s|", or_empty(prof_cell_text(table, row, column)));
		}
	}
}

static void describe_content(const struct results *results, struct outcome *outcome)
{
	FILE *text = fmemopen(outcome->content, sizeof outcome->content, "w");

	fprintf(text, "succeeded %d, verdict %d", results->all_succeeded, results->verdict);
	for (size_t i = 0; i < MOST_TABLES; i++)
		describe_table(text, prof_table_name(i), results->tables[i]);
	if (results->diff)
		describe_table(text, "diff", prof_diff_get_table(results->diff));
	fwrite(saved_report, 1, (size_t)ftell(saved_stream), text);
	fputc('\0', text);
	fclose(text);
}

static void describe(const struct results *results, struct outcome *outcome)
{
	const bool was_loaded = results->profile && prof_get_build(results->profile);
	const bool lacks_diff = this_case->compares && was_loaded && !results->diff;

	/* Without a profile or a diff there is nothing that could hold the diagnostic. */
	outcome->out_of_memory = !results->profile || lacks_diff;
	describe_diagnostics(results, outcome);
	outcome->content[0] = '\0';
	if (!outcome->out_of_memory)
		describe_content(results, outcome);
}

static unsigned open_descriptors(void)
{
	unsigned count = 0;

	for (int fd = 0; fd < MOST_DESCRIPTORS; fd++)
		if (fcntl(fd, F_GETFD) >= 0)
			count++;
	return count;
}

static void run_case(size_t doomed, struct outcome *outcome)
{
	const unsigned descriptors = open_descriptors();

	alarm(HANG_SECONDS);
	rewind(saved_stream);
	rewind(stderr);
	watch_allocations(doomed);

	const struct results results = make_calls();

	pause_failures();
	describe(&results, outcome);
	resume_failures();
	prof_diff_free(results.diff);
	prof_free(results.profile);
	outcome->allocations = stop_watching_allocations();
	outcome->fault = NULL;
	if (ftell(stderr))
		outcome->fault = "it printed";
	if (open_descriptors() != descriptors)
		outcome->fault = "it leaked a descriptor";
}

/* What is wrong with the try, held against the clean run; NULL if nothing is. */
static const char *find_fault(void)
{
	if (tried.fault)
		return tried.fault;
	if (tried.out_of_memory) {
		const bool is_start_of_clean =
			span_starts(span_of(clean.diagnostics), tried.diagnostics);

		return is_start_of_clean ? NULL : "it gave a false diagnostic as well";
	}
	if (!same_text(tried.diagnostics, clean.diagnostics))
		return "it gave other diagnostics";
	if (!same_text(tried.content, clean.content))
		return "it gave other results";
	return NULL;
}

/* ---- The tests ---- */

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
	(void)status;
	(void)type;
	(void)walk;
	return remove(path);
}

static void remove_folder(void *folder)
{
	nftw(folder, remove_entry, MOST_DESCRIPTORS, FTW_DEPTH | FTW_PHYS);
}

static void close_stream(void *stream)
{
	fclose(stream);
}

/* Writing to it allocates nothing. */
static FILE *stream_into(char *buffer, size_t size)
{
	FILE *stream = pool_defer(pool, close_stream, fmemopen(buffer, size, "w"));

	setbuf(stream, NULL);
	return stream;
}

static void restore_stderr(void *original)
{
	stderr = original;
}

static void set_up_case(const struct allocation_case *chosen)
{
	static char printed[BUFSIZ];
	const char *temporary = getenv("TMPDIR");
	char *folder = pool_printf(pool, "%s/allocation-XXXXXX", temporary ? temporary : "/tmp");

	this_case = chosen;
	ck_assert(mkdtemp(folder) && !chdir(folder));
	pool_defer(pool, remove_folder, folder);
	if (this_case->sample)
		sample = sample_file(this_case->sample).bytes;
	if (this_case->write_files)
		this_case->write_files();
	saved_stream = stream_into(saved_report, sizeof saved_report);

	/* Only the stream is replaced. A sanitizer writes to the descriptor, and is still heard. */
	FILE *capture = stream_into(printed, sizeof printed);

	pool_defer(pool, restore_stderr, stderr);
	stderr = capture;
	signal(SIGALRM, SIG_DFL);
	/* For speed: a large buffer that is mapped afresh need not be zeroed. */
	mallopt(M_MMAP_THRESHOLD, MOST_TEXT_BYTES);
	mallopt(M_TRIM_THRESHOLD, 16 * MOST_TEXT_BYTES);
}

static void check_clean_run(void)
{
	ck_assert_msg(!clean.fault && !clean.out_of_memory, "%s: no clean run", this_case->name);
	ck_assert_uint_gt(clean.allocations.requests, 0);
	if (this_case->error) {
		expect_in(clean.diagnostics, this_case->error);
		return;
	}
	ck_assert_msg(strstr(clean.content, pool_printf(pool, "\n%s:", this_case->filled_table)),
		      "%s: no rows: %.900s", this_case->name, clean.diagnostics);
}

static const char *try_once(size_t doomed)
{
	run_case(doomed, &tried);
	if (!tried.allocations.one_failed)
		return "no failure was injected";
	if (tried.allocations.unfreed > 0)
		return "it leaked memory";
	return find_fault();
}

START_TEST(any_one_allocation_may_fail)
{
	set_up_case(&allocation_cases[_i]);
	/* The first run also has the allocations that libraries make once, and keep. */
	run_case(FAIL_NONE, &clean);
	run_case(FAIL_NONE, &clean);
	check_clean_run();
	printf("%s: %zu tries\n", this_case->name, clean.allocations.requests);
	for (size_t doomed = 0; doomed < clean.allocations.requests; doomed++) {
		const char *fault = try_once(doomed);

		if (fault)
			ck_abort_msg("%s, allocation %zu: %s\n%.900s", this_case->name, doomed,
				     fault, tried.diagnostics);
	}
}
END_TEST

enum first_use {
	FIRST_USE_SURVIVED,
	FIRST_USE_FAULTY,
	FIRST_USE_HAD_NO_SUCH_ALLOCATION
};

/* The clean run comes second here, which shows that the failure did no lasting harm. */
static enum first_use try_first_use(size_t doomed)
{
	run_case(doomed, &tried);
	if (!tried.allocations.one_failed)
		return FIRST_USE_HAD_NO_SUCH_ALLOCATION;
	run_case(FAIL_NONE, &clean);
	check_clean_run();
	return find_fault() ? FIRST_USE_FAULTY : FIRST_USE_SURVIVED;
}

START_TEST(so_may_one_of_those_that_a_process_makes_only_once)
{
	if (!allocation_cases[_i].sets_libraries_up)
		return;
	set_up_case(&allocation_cases[_i]);
	for (size_t doomed = 0;; doomed++) {
		const pid_t child = fork();
		int status;

		if (!child)
			_exit((int)try_first_use(doomed));
		ck_assert_int_eq(waitpid(child, &status, 0), child);
		if (WIFEXITED(status) && WEXITSTATUS(status) == FIRST_USE_HAD_NO_SUCH_ALLOCATION) {
			ck_assert_uint_gt(doomed, 0);
			return;
		}
		ck_assert_msg(!status, "%s, allocation %zu: wait status %#x", this_case->name,
			      doomed, (unsigned)status);
	}
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(so_may_one_of_those_that_a_process_makes_only_once, allocation_case_count);
	add_loop(any_one_allocation_may_fail, allocation_case_count);
}
