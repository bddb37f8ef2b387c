/* prof-report fix-paths: respells a build's source paths for the vendor's viewer to find. */
#include "commands/command.h"
#include "editing.h"
#include "formats/terminal.h"
#include "loading.h"
#include "messages.h"
#include "output.h"

static bool say_what_changed(struct cli *cli, const struct path_repair *repair)
{
	struct output *output = output_open(cli, NULL);

	vec_each(path, &repair->changed)
		fprintf(output->file, "%s -> %s (%zu %s)\n",
			inert_string(cli->pool, clean_string(cli->pool, path->recorded)),
			clean_string(cli->pool, path->respelled), path->places,
			plural(path->places, "place", "places"));
	if (!repair->changed.count)
		fputs("Nothing to change.\n", output->file);
	vec_each(path, &repair->left)
		fprintf(output->file, "%s is left as it is: %s of the source table matches it.\n",
			inert_string(cli->pool, clean_string(cli->pool, path->recorded)),
			path->is_ambiguous ? "more than one entry" : "no entry");
	return output_close(cli, output);
}

static bool save_repair(struct cli *cli, const struct path_repair *repair)
{
	const struct container *container = container_open(&cli->log, repair->container);

	return container && save_container(cli, container, repair->section, repair->bytes);
}

static bool fix_paths(struct cli *cli)
{
	struct prof_profile *profile = open_profile(cli, cli->pool, &cli->arguments.operands);
	const struct path_repair *repair = profile_repair_paths(profile);

	if (!repair)
		return adopt_errors(cli, profile);
	if (!print_messages(cli, profile_messages(cli->pool, profile), WARNINGS_ONLY))
		return false;

	const bool needs_writing = repair->changed.count || cli->arguments.output;

	if (needs_writing && !save_repair(cli, repair))
		return false;
	return say_what_changed(cli, repair);
}

static enum status run_fix_paths(struct cli *cli)
{
	if (!check_destination(cli) || !fix_paths(cli))
		return STATUS_UNUSABLE;
	return STATUS_DONE;
}

const struct command fix_paths_command = {
	.word = "fix-paths",
	.usage = "fix-paths APP.aocx [APP.source] -o OUT",
	.brief_usage = "fix-paths APP.aocx",
	.summary = "mend Intel's blank source view",
	.about = "Writes a copy of the build whose source paths match its source table, so that\n"
		 "Intel's viewer shows the source. prof-report itself does not need this.",
	.example = "fix-paths app.aocx -o fixed.aocx",
	.options = OPTIONS_PATH_MAP | OPTIONS_EDITING,
	.run = run_fix_paths,
};
