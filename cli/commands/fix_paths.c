#include "base/bounds.h"
#include "editing.h"
#include "input/load.h"
#include "intel/intel.h"
#include "output.h"
#include "source/source.h"

/* The one profiled build among the files, with its source table. */
static struct build *load_build(struct cli *cli, struct prof_profile *profile)
{
	if (profile->state == PROFILE_FAILED || !load_inspect_inputs(profile) ||
	    !load_check_builds(profile) || !intel_complete_builds(profile)) {
		adopt_errors(cli, profile);
		return NULL;
	}
	protect_inputs(cli, profile);

	struct build *build = profile->builds.count == 1 ? profile->builds.items[0] : NULL;

	if (!build || build->input->kind != INPUT_CONTAINER || build->input->given_fd >= 0) {
		usage_error(
			cli,
			"fix-paths takes one .aocx file, and its .source if that is not beside it");
		return NULL;
	}
	if (!build->sources.count) {
		log_error(&cli->log, PROBLEM_SOURCE_MISSING, at_file(build->input->name),
			  "has no source table in it or beside it, so there is no spelling to "
			  "change its paths to");
		return NULL;
	}
	return build;
}

static bool say_what_changed(struct cli *cli, const struct build *build,
			     const struct path_fixes *fixes)
{
	struct output *output = output_open(cli, NULL);

	vec_each(fix, &fixes->changed)
		fprintf(output->file, "%s -> %s (%zu %s)\n", clean_string(cli->pool, (*fix)->from),
			clean_string(cli->pool, (*fix)->to), (*fix)->count,
			plural((*fix)->count, "place", "places"));
	if (!fixes->changed.count)
		fputs("Nothing to change.\n", output->file);
	vec_each(path, &build->paths)
		if (!(*path)->table_spelling)
			fprintf(output->file,
				"%s is left as it is: %s of the source table matches it.\n",
				clean_string(cli->pool, (*path)->recorded),
				(*path)->origin == ORIGIN_AMBIGUOUS ? "more than one entry"
								    : "no entry");
	return output_close(cli, output);
}

enum status run_fix_paths(struct cli *cli)
{
	struct prof_profile *profile = open_profile(cli, &cli->arguments.operands, DETAIL_SUMS);
	const struct elf_file *file;
	struct build *build;
	struct span xml;

	pool_share_guard(profile->pool, cli->pool);
	if (!check_destination(cli) || !(build = load_build(cli, profile)) ||
	    !(file = open_container(cli, build->input->name)) ||
	    !elf_read(file, XML_SECTION, MAX_XML_BYTES, &xml))
		return STATUS_UNUSABLE;

	const struct path_fixes fixes = fix_xml_paths(profile, build, xml);
	const bool needs_writing = fixes.changed.count || cli->arguments.output;

	if (!print_warnings(cli, &profile->log, false) ||
	    (needs_writing &&
	     !save_container(cli, file, (struct section_content){ XML_SECTION, fixes.xml })))
		return STATUS_UNUSABLE;
	return say_what_changed(cli, build, &fixes) ? STATUS_DONE : STATUS_UNUSABLE;
}
