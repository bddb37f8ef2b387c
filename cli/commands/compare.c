/* prof-report compare: ranks the variants of a design, and names the best that can be built. */
#include "commands/command.h"
#include "formats/formats.h"
#include "labels.h"
#include "loading.h"
#include "messages.h"

static bool check_usage(struct cli *cli)
{
	const struct arguments *arguments = &cli->arguments;

	if (!arguments->operands.count)
		return usage_error(cli,
				   "compare takes the variants, each a compiler's report, a run "
				   "or a saved report; or one folder that has them below it");
	if (!arguments->format->write_variants)
		return usage_error(cli, "variants cannot be written as a %s",
				   arguments->format->name);
	vec_each(table, &arguments->tables)
		if (*table != variants_table_descriptor())
			return usage_error(
				cli,
				"compare has only the table variants; to rank by a column "
				"of '%s', use --metric=%s.COLUMN",
				(*table)->name, (*table)->name);
	return true;
}

static bool list_variants(struct cli *cli, string_vec *paths)
{
	const string_vec *operands = &cli->arguments.operands;

	if (operands->count == 1)
		return find_variants_below(&cli->log, operands->items[0], paths);
	*paths = *operands;
	return true;
}

/* One that cannot be loaded is added too, for its reason. */
static void add_variants(struct cli *cli, struct variants *variants, const string_vec *paths)
{
	const string_vec labels = labels_of_paths(cli->pool, paths);

	for (size_t i = 0; i < paths->count; i++) {
		const string_vec files = { .items = &paths->items[i], .count = 1 };
		struct prof_profile *profile = open_profile(cli, cli->pool, &files);

		profile_keep_detail(profile, DETAIL_SUMS);
		load_with_progress(profile);
		variants_add(variants, profile, labels.items[i]);
	}
}

static bool compose(struct cli *cli, struct log *log, struct variants_document *document)
{
	struct variants *variants = variants_new(log);
	string_vec paths = { 0 };

	*document = (struct variants_document){
		.pool = cli->pool,
		.variants = variants,
		.log = log,
		.has_own_columns = cli->arguments.columns.count > 0,
	};
	vec_each(setting, &cli->arguments.comparison_settings)
		if (!variants_set_option(variants, setting->name, setting->value))
			return adopt_errors_of(cli, log);
	if (!list_variants(cli, &paths))
		return false;
	add_variants(cli, variants, &paths);
	if (!variants_finish(variants, &document->whole))
		return adopt_errors_of(cli, log);

	struct prof_table *view = table_view(cli->pool, document->whole.table);
	const table_vec tables = only_table(&document->shown);

	arrange_view(&cli->arguments, view);
	document->shown = view;
	return check_arrangement(cli, &tables);
}

static enum status run_compare(struct cli *cli)
{
	struct log log = { .pool = cli->pool };
	struct variants_document document;

	if (!check_usage(cli) || !compose(cli, &log, &document) ||
	    !print_messages_beside_output(cli, &log))
		return STATUS_UNUSABLE;

	struct output *output = output_open(cli, cli->arguments.output);

	if (!output)
		return STATUS_UNUSABLE;
	cli->arguments.format->write_variants(output, &document);
	return output_close(cli, output) ? STATUS_DONE : STATUS_UNUSABLE;
}

const struct command compare_command = {
	.word = "compare",
	.usage = "compare VARIANT...\n"
		 "compare FOLDER",
	.summary = "the best of many variants",
	.about = "Ranks runs or compiler's reports by time, rules out those that cannot be built,\n"
		 "and names the pick. One folder stands for the variants below it.",
	.example = "compare project/solution*",
	.options =
		OPTIONS_TABLES | OPTIONS_READING | OPTIONS_PATH_MAP | OPTIONS_PER | OPTIONS_METRIC,
	.run = run_compare,
};
