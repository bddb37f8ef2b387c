/* JSON. The library writes it, since a report in JSON is a saved one that it must read again. */
#include "formats/formats.h"

static void arrange_for_saving(void *arguments, struct prof_table *view)
{
	arrange_view(arguments, view);
}

static void write_json(struct output *output, const struct document *document)
{
	struct save_choices choices = {
		.arrange = arrange_for_saving,
		.context = (void *)document->arguments,
		.narrowed = document->arguments->top || document->has_own_columns,
	};

	vec_each(table, &document->tables)
		*vec_push(document->pool, &choices.tables) = (*table)->descriptor;
	/* The document has these tables already, so nothing else can go wrong. */
	if (!profile_save_chosen(document->profile, output->file, &choices))
		pool_out_of_memory(document->pool);
}

static void write_diff_json(struct output *output, const struct comparison_document *document)
{
	if (!diff_save(document->diff, output->file, comparisons_shown(document),
		       document->outcome.verdict, document->outcome.reason))
		pool_out_of_memory(document->pool);
}

static void write_history_json(struct output *output, const struct history_document *document)
{
	history_save(document->history, output->file, &document->tables);
}

static void write_variants_json(struct output *output, const struct variants_document *document)
{
	variants_save(document->variants, output->file, document->shown);
}

const struct output_format json_format = {
	.name = "json",
	.endings = FILE_ENDINGS(".json"),
	.tables = SHOWN_IN_JSON,
	.holds_notes = true,
	.has_all_diff_columns = true,
	.write_report = write_json,
	.write_diff = write_diff_json,
	.write_history = write_history_json,
	.write_variants = write_variants_json,
};
