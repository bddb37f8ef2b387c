/* What each vendor's runtime, and libprofmark, must be told. */
#include "record/environment.h"

#include <inttypes.h>

#include "record/disk.h"

static void set_variable(struct pool *pool, const char *name, const char *value)
{
	if (setenv(name, value, true) != 0)
		pool_out_of_memory(pool);
}

static void prepare_intel(struct pool *pool, const struct record_options *options, unsigned pass)
{
	set_variable(pool, "ACL_RUNTIME_PROFILING_ACTIVE", "1");
	/* It adds transfers, and the kernels that have no counters. */
	set_variable(pool, "ACL_PROFILE_TIMER", "1");
	/* It would stop the counters before the kernels. */
	unsetenv("ACL_PROFILE_STOP_CYCLE");
	/* Despite its name, this is the period of the samples from SDK 20.3 on. */
	if (options->period_cycles)
		set_variable(pool, "ACL_PROFILE_START_CYCLE",
			     pool_printf(pool, "%" PRIu64, options->period_cycles));
	/* The misspelling is Intel's. */
	if (options->shared_counters)
		set_variable(pool, "ACL_INTERAL_SHARED_CONTROL_SETTING",
			     pool_printf(pool, "%u", pass));
}

static void prepare_xrt(struct pool *pool, const char *xrt_ini)
{
	set_variable(pool, "XRT_INI_PATH", xrt_ini);
	/* They would override that file, which must decide the one interface that is traced. */
	unsetenv("Debug.host_trace");
	unsetenv("Debug.native_xrt_trace");
	unsetenv("Debug.opencl_trace");
}

void environment_prepare(const struct cli *cli, const char *xrt_ini, const char *run_folder,
			 unsigned pass)
{
	SCRATCH_POOL(scratch, cli->pool);

	prepare_intel(scratch, &cli->arguments.record, pass);
	prepare_xrt(scratch, xrt_ini);
	set_variable(scratch, "TI_PROFDATA", path_in(scratch, run_folder, "pprofout.pdat"));
	/*
	 * Given a folder, each process makes a file of its own in it. A run's times are those of
	 * its first pass, so the ranges of the others must not be added.
	 */
	set_variable(scratch, "PROFMARK_FILE", pass == 0 ? run_folder : "/dev/null");
}
