/* prof-report history: follows the figures over many runs, and says where they step or drift. */
#include "commands/command.h"
#include "formats/formats.h"
#include "labels.h"
#include "loading.h"
#include "messages.h"
#include "name_order.h"
#include "phrases.h"

static bool check_usage(struct cli *cli)
{
	const struct arguments *arguments = &cli->arguments;

	if (!arguments->operands.count)
		return usage_error(cli, "history takes the runs in their order, each a saved "
					"report, a folder or a whole profile");
	if (!arguments->format->write_history)
		return usage_error(cli, "a history cannot be written as a %s",
				   arguments->format->name);
	vec_each(table, &arguments->tables)
		if (!catalog_has(history_catalog(), *table))
			return usage_error(cli,
					   "history has the tables series and changes; to follow a "
					   "column of '%s', use --metric=%s.COLUMN",
					   (*table)->name, (*table)->name);
	return true;
}

static bool add_run(struct cli *cli, struct history *history, const char *file, const char *name)
{
	SCRATCH_POOL(scratch, cli->pool);
	const string_vec files = { .items = &file, .count = 1 };
	struct prof_profile *profile = load_files_into(cli, scratch, &files, DETAIL_SUMS);

	if (profile)
		history_add(history, profile, or_fallback(profile_get_label(profile), name));
	return profile != NULL;
}

/* A shell puts run10 before run2, which would turn a rise into a fall. */
static bool check_order(struct cli *cli)
{
	const string_vec *names = &cli->arguments.operands;

	for (size_t i = 1; i < names->count; i++)
		if (is_plainly_later(names->items[i - 1], names->items[i]))
			return refuse(&cli->log, PROBLEM_OUT_OF_ORDER, NOWHERE,
				      "%s is named before %s, and the runs have no dates to order "
				      "them by",
				      names->items[i - 1], names->items[i]);
	return true;
}

/* False, with an error in the program's log or in the history's. */
static bool follow(struct cli *cli, struct history *history, struct history_result *result)
{
	const string_vec *operands = &cli->arguments.operands;
	const string_vec labels = labels_of_paths(cli->pool, operands);

	vec_each(setting, &cli->arguments.comparison_settings)
		if (!history_set_option(history, setting->name, setting->value))
			return false;
	for (size_t i = 0; i < operands->count; i++)
		if (!add_run(cli, history, operands->items[i], labels.items[i]))
			return false;
	return history_finish(history, result) && (result->is_dated || check_order(cli));
}

static void add_view(struct cli *cli, struct history_document *document,
		     const struct table_descriptor *descriptor)
{
	const struct history_result *whole = &document->whole;
	const bool is_series = descriptor == whole->series->descriptor;
	struct prof_table *view = table_view(cli->pool, is_series ? whole->series : whole->changes);

	arrange_view(&cli->arguments, view);
	*vec_push(cli->pool, &document->tables) = view;
}

static bool choose_views(struct cli *cli, struct history_document *document)
{
	struct history_result *whole = &document->whole;

	if (cli->arguments.format->is_for_people) {
		const struct renames names = short_names_in(cli->pool, whole->series);

		whole->series = renamed_table(cli->pool, &names, whole->series);
		whole->changes = renamed_table(cli->pool, &names, whole->changes);
	}
	vec_each(descriptor, &cli->arguments.tables)
		add_view(cli, document, *descriptor);
	if (!document->tables.count)
		vec_each(descriptor, history_catalog())
			add_view(cli, document, *descriptor);
	return check_arrangement(cli, &document->tables);
}

static bool compose(struct cli *cli, struct log *log, struct history_document *document)
{
	struct history *history = history_new(log);

	*document = (struct history_document){
		.pool = cli->pool,
		.history = history,
		.log = log,
		.is_overview = !shapes_tables(&cli->arguments),
	};
	if (follow(cli, history, &document->whole))
		return choose_views(cli, document);
	/* The warnings say why runs were left out, which may be why nothing is left. */
	log_append(&cli->log, log);
	return false;
}

static enum status run_history(struct cli *cli)
{
	struct log log = { .pool = cli->pool };
	struct history_document document;

	if (!check_usage(cli) || !compose(cli, &log, &document) ||
	    !print_messages_beside_output(cli, &log))
		return STATUS_UNUSABLE;

	struct output *output = output_open(cli, cli->arguments.output);

	if (!output)
		return STATUS_UNUSABLE;
	cli->arguments.format->write_history(output, &document);
	return output_close(cli, output) ? STATUS_DONE : STATUS_UNUSABLE;
}

const struct command history_command = {
	.word = "history",
	.usage = "history RUN...",
	.summary = "steps and drift over many runs",
	.about = "Follows the times over many runs or saved reports, and says where they step or\n"
		 "drift. It does not gate.",
	.example = "history nightly/*.json -o history.html",
	.options =
		OPTIONS_TABLES | OPTIONS_READING | OPTIONS_PATH_MAP | OPTIONS_PER | OPTIONS_METRIC,
	.run = run_history,
};
