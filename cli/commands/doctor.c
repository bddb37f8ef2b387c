/*
 * prof-report doctor: says what each file is, which belong together, and all that is wrong with
 * them. An input that cannot be loaded is a finding here, not a reason to stop.
 */
#include "base/units.h"
#include "commands/command.h"
#include "formats/formats.h"
#include "layout/page.h"
#include "loading.h"
#include "messages.h"
#include "phrases.h"

static void list_files(struct page *page, const struct inventory *inventory)
{
	struct prof_table *files = table_view(page->pool, inventory->files);
	const size_t others = inventory->foreign_count;

	table_show(files, COLUMNS(COL_FILE, COL_KIND, COL_RUN, COL_STATUS));
	page_title(page, files->descriptor->title);
	if (files->rows.count) {
		struct grid *grid = grid_of_table(page->pool, files, DROP_EMPTY_COLUMNS);

		grid->fit = FIT_OVERFLOW;
		page_grid(page, grid);
	}
	if (others || !files->rows.count)
		page_detail(page,
			    pool_printf(page->pool, "%zu other %s nothing to do with a profile.",
					others, plural(others, "file has", "files have")));
}

static bool is_told(const struct log *messages, const char *reason)
{
	vec_each(entry, &messages->entries)
		if (strstr((*entry)->cause, reason))
			return true;
	return false;
}

/* Reasons are too long for a column, and most of them come again in the problems and notes. */
static void list_untold_reasons(struct page *page, const struct prof_table *files,
				const struct log *messages)
{
	rows_each(file, files) {
		const char *reason = get_text(file, COL_REASON);

		if (reason && !is_told(messages, reason))
			page_text(page, STYLE_PLAIN,
				  pool_printf(page->pool, "%s: %s.", get_text(file, COL_FILE),
					      reason));
	}
}

static struct text joined_files(struct pool *pool, const string_vec *files)
{
	struct text members = { .pool = pool };

	vec_each(file, files)
		append_listed(&members, " + ", clean_string(pool, *file));
	return members;
}

static const char *describe_run(struct pool *pool, const struct run_facts *run)
{
	struct text members = joined_files(pool, &run->files);

	if (run->kernel_count)
		text_printf(&members, ": %s %s of %zu %s", show_count(pool, run->launch_count),
			    plural(run->launch_count, "launch", "launches"), run->kernel_count,
			    plural(run->kernel_count, "kernel", "kernels"));
	return members.at;
}

/* Lists the errors and warnings, and gives their number. */
static size_t list_problems(struct page *page, const struct log *messages)
{
	size_t count = 0;

	vec_each(entry, &messages->entries) {
		const struct prof_diagnostic *diagnostic = *entry;

		if (diagnostic->severity == PROF_NOTE)
			continue;
		if (count == 0)
			page_title(page, "Problems");
		count++;

		const char *head =
			pool_printf(page->pool, "%s: %s", severity_name(diagnostic->severity),
				    diagnostic_line(page->pool, diagnostic));

		page_item(page, count, head, NULL, diagnostic->remedy);
	}
	return count;
}

static const char *conclusion(struct pool *pool, size_t problem_count)
{
	if (!problem_count)
		return "No problems found.";
	return pool_printf(pool, "%zu %s found.", problem_count,
			   plural(problem_count, "problem", "problems"));
}

static enum status run_doctor(struct cli *cli)
{
	struct page page = { .pool = cli->pool };

	if (!cli->arguments.operands.count)
		*vec_push(cli->pool, &cli->arguments.operands) = ".";

	struct prof_profile *profile = open_profile(cli, cli->pool, &cli->arguments.operands);

	/* Before loading, only a bad option can have been an error, and that is no finding. */
	if (prof_get_diagnostic(profile, 0)) {
		adopt_errors(cli, profile);
		return STATUS_UNUSABLE;
	}
	profile_keep_going(profile);
	prof_load(profile);

	const struct inventory *inventory = inventory_of(cli->pool, profile);
	const struct log *messages = profile_messages(cli->pool, profile);

	list_files(&page, inventory);
	list_untold_reasons(&page, inventory->files, messages);
	if (inventory->runs.count || inventory->report_files.count)
		page_title(&page, "What belongs together");
	if (inventory->report_files.count)
		page_detail(&page,
			    pool_printf(cli->pool, "Compiler's report: %s",
					joined_files(cli->pool, &inventory->report_files).at));
	for (size_t i = 0; i < inventory->runs.count; i++)
		page_detail(&page, pool_printf(cli->pool, "Run %zu: %s", i + 1,
					       describe_run(cli->pool, &inventory->runs.items[i])));

	const size_t problem_count = list_problems(&page, messages);

	page_notes(&page, messages);
	page_title(&page, conclusion(cli->pool, problem_count));
	if (!save_text_page(cli, &page))
		return STATUS_UNUSABLE;
	return problem_count ? STATUS_CHECK_FAILED : STATUS_DONE;
}

const struct command doctor_command = {
	.word = "doctor",
	.usage = "doctor [FILE...]",
	.summary = "what each file is, and what is wrong",
	.about = "Lists what each file is and whether it was read, and every problem with its\n"
		 "remedy. Without a FILE it looks at the working folder.",
	.example = "doctor bin",
	.options = OPTIONS_READING | OPTIONS_PATH_MAP,
	.run = run_doctor,
};
