/* Whether a run left a profile, and why it may not have. */
#include "record/outcome.h"

#include "loading.h"
#include "record/disk.h"
#include "record/result_files.h"
#include "record/say.h"

static const struct {
	enum tool_chain tool_chain;
	const char *cause;
} likely_causes[] = {
	{ CHAIN_INTEL,
	  "Intel's runtime writes a profile only on a board, for a build made with -profile "
	  "(oneAPI: -Xsprofile), and only of the launches that have finished" },
	{ CHAIN_XRT, "XRT writes its files only if the program opened a device, and only when it "
		     "returns from main() or calls exit()" },
	{ CHAIN_TI,
	  "TI's run-time writes its counters only for a build made with --gen_profile_info, "
	  "through the debugger, when the program exits or calls "
	  "_TI_stop_pprof_collection()" },
};

bool has_left_profile(const struct cli *cli, const char *run_folder)
{
	SCRATCH_POOL(scratch, cli->pool);
	struct prof_profile *profile =
		open_profile(cli, scratch, &(string_vec){ .items = &run_folder, .count = 1 });

	profile_identify_files(profile);
	return profile_has_measurement(profile);
}

void explain_nothing(struct cli *cli, const struct found_builds *builds, const char *run_folder)
{
	unsigned tool_chains = builds->tool_chains;

	/* The runtime makes the file, empty, as soon as the program has a context. */
	if (name_is_taken(path_in(cli->pool, run_folder, INTEL_PROFILE_NAME)))
		tool_chains = CHAIN_INTEL;
	if (builds->flaw && !builds->usable.count)
		log_copy(&cli->log, builds->flaw);
	else
		array_each(likely, likely_causes)
			if (!tool_chains || tool_chains & likely->tool_chain)
				say(cli, "%s", likely->cause);
}
