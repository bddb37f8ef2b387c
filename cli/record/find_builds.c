/* What a file is shows in the error that it draws when it is loaded without a run. */
#include "record/find_builds.h"

#include "loading.h"
#include "record/disk.h"

static const struct diagnosis {
	enum problem problem;
	enum tool_chain tool_chain;
	bool has_counters;
} diagnoses[] = {
	{ PROBLEM_NO_PROFILE, CHAIN_INTEL, true },
	{ PROBLEM_NOT_PROFILED, CHAIN_INTEL, false },
	{ PROBLEM_EMULATOR, CHAIN_INTEL, false },
	{ PROBLEM_NO_PDAT, CHAIN_TI, true },
};

/* The error lives as long as the program. NULL if the files load. */
static const struct prof_diagnostic *error_of_loading(struct cli *cli, const string_vec *files)
{
	SCRATCH_POOL(scratch, cli->pool);
	struct prof_profile *profile = open_profile(cli, scratch, files);
	struct log kept = { .pool = cli->pool };

	prof_load(profile);
	for (size_t i = 0; prof_get_diagnostic(profile, i); i++)
		if (prof_get_diagnostic(profile, i)->severity == PROF_ERROR)
			return log_copy(&kept, prof_get_diagnostic(profile, i));
	return NULL;
}

/* NULL if it is not the error of a build. */
static const struct diagnosis *diagnosis_of(const struct prof_diagnostic *error)
{
	array_each(diagnosis, diagnoses)
		if (error && same_text(error->code, problems[diagnosis->problem].code))
			return diagnosis;
	return NULL;
}

static bool is_elf_file(struct pool *pool, const char *path)
{
	SCRATCH_POOL(scratch, pool);
	struct log unheard = { .pool = scratch };

	return container_open(&unheard, path) != NULL;
}

static void consider(struct cli *cli, const char *path, struct found_builds *found)
{
	if (span_ends(span_of(path), "xclbin"))
		found->tool_chains |= CHAIN_XRT;
	vec_each(earlier, &found->usable)
		if (is_same_place(*earlier, path))
			return;
	if (!leads_to_file(path) || !is_elf_file(cli->pool, path))
		return;

	const struct prof_diagnostic *error =
		error_of_loading(cli, &(string_vec){ .items = &path, .count = 1 });
	const struct diagnosis *diagnosis = diagnosis_of(error);

	if (!diagnosis)
		return;
	found->tool_chains |= diagnosis->tool_chain;
	if (diagnosis->has_counters)
		*vec_push(cli->pool, &found->usable) = path;
	else
		found->flaw = error;
}

static bool is_device_binary(const char *name)
{
	return span_ends(span_of(name), ".aocx") || span_ends(span_of(name), "xclbin");
}

/* Those of oneAPI and TI are executables, and only usually have these endings. */
static bool may_be_build(const char *name)
{
	return is_device_binary(name) || span_ends(span_of(name), ".fpga") ||
	       span_ends(span_of(name), ".out");
}

static void search_folder(struct cli *cli, const char *folder, struct found_builds *found)
{
	SCRATCH_POOL(scratch, cli->pool);
	string_vec names;

	list_folder(scratch, folder, &names);
	vec_each(name, &names)
		if (may_be_build(*name))
			consider(cli, path_in(cli->pool, folder, *name), found);
}

struct found_builds builds_find(struct cli *cli, const struct host *host)
{
	const string_vec *named = &cli->arguments.record.builds;
	const string_vec files = named->count ? *named : host_named_files(cli->pool, host);
	const string_vec folders = host_folders(cli->pool, host);
	struct found_builds found = { 0 };

	vec_each(file, &files)
		consider(cli, *file, &found);
	if (named->count)
		found.usable = *named;
	else if (!found.tool_chains)
		vec_each(folder, &folders)
			search_folder(cli, *folder, &found);
	if (host->uses_xrt)
		found.tool_chains |= CHAIN_XRT;
	return found;
}

bool builds_check_named(struct cli *cli)
{
	const string_vec *named = &cli->arguments.record.builds;
	const struct prof_diagnostic *error = named->count ? error_of_loading(cli, named) : NULL;
	const struct diagnosis *diagnosis = diagnosis_of(error);

	if (!named->count || (diagnosis && diagnosis->has_counters))
		return true;
	if (!error)
		return usage_error(cli, "--build takes an .aocx or an executable, not a profile");
	/* An .xclbin does no harm, though nothing in it is needed. */
	if (same_text(error->code, problems[PROBLEM_NO_XRT_PROFILE].code))
		return true;
	log_copy(&cli->log, error);
	return false;
}

bool has_device_binary(struct pool *pool, const char *folder)
{
	SCRATCH_POOL(scratch, pool);
	string_vec names;

	list_folder(scratch, folder, &names);
	vec_each(name, &names)
		if (is_device_binary(*name))
			return true;
	return false;
}
