#include "formats/formats.h"
#include "input/identify.h"
#include "layout/page.h"

static const char *name_of(struct pool *pool, const struct input *input)
{
	return clean_string(pool, input->name);
}

static void list_files(struct page *page, const struct prof_profile *profile)
{
	struct grid *grid = grid_new(page->pool);
	size_t others = 0;

	grid->fit = FIT_OVERFLOW;
	grid_add_column(grid, "File", ALIGN_LEFT);
	grid_add_column(grid, "What it is", ALIGN_LEFT);
	vec_each(item, &profile->inputs) {
		const struct input *input = *item;

		if (!input->named && (input->kind == INPUT_UNKNOWN ||
				      (input->kind == INPUT_OTHER_PROGRAM && input->skipped))) {
			others++;
			continue;
		}
		grid_start_row(grid);
		grid_add(grid, name_of(page->pool, input));
		grid_add(grid,
			 pool_printf(page->pool, "%s%s", input_kind_name(input->kind),
				     input->skipped && input->kind > INPUT_UNKNOWN ? " (not used)"
										   : ""));
	}
	page_title(page, "Files");
	if (grid->rows.count)
		page_grid(page, grid);
	if (others || !grid->rows.count)
		page_detail(page,
			    pool_printf(page->pool, "%zu other %s nothing to do with a profile.",
					others, plural(others, "file has", "files have")));
}

static void add_member(struct text *members, struct map *seen, const struct input *input)
{
	if (map_mark(members->pool, seen, span_of(input->name)))
		text_printf(members, "%s%s", members->size ? " + " : "",
			    name_of(members->pool, input));
}

static const char *describe_run(struct pool *pool, const struct prof_profile *profile,
				const struct run *run)
{
	struct text members = { .pool = pool };
	struct map seen = { 0 };
	uint64_t launches = 0;

	vec_each(kernel, &run->kernels) {
		const struct build *build = (*kernel)->layout ? (*kernel)->layout->build : NULL;

		launches += kernel_tally(*kernel)->launches.count;
		if (build)
			add_member(&members, &seen, build->input);
		if (build && build->source_table_input)
			add_member(&members, &seen, build->source_table_input);
	}
	if (profile->program && run->data_sets.count)
		add_member(&members, &seen, profile->program->input);
	vec_each(input, &run->inputs)
		add_member(&members, &seen, *input);
	if (run->kernels.count)
		text_printf(&members, ": %s %s of %zu %s", show_count(pool, launches),
			    plural(launches, "launch", "launches"), run->kernels.count,
			    plural(run->kernels.count, "kernel", "kernels"));
	return members.at;
}

static size_t list_problems(struct page *page, const struct prof_profile *profile)
{
	const struct prof_diagnostic *diagnostic;
	size_t count = 0;

	for (size_t i = 0; (diagnostic = prof_get_diagnostic(profile, i)); i++) {
		if (diagnostic->severity == PROF_NOTE)
			continue;
		if (!count++)
			page_title(page, "Problems");
		page_item(page, count,
			  pool_printf(page->pool, "%s: %s", severity_name(diagnostic->severity),
				      diagnostic_line(page->pool, diagnostic)),
			  NULL, diagnostic->remedy);
	}
	return count;
}

enum status run_doctor(struct cli *cli)
{
	struct page page = { .pool = cli->pool };

	if (!cli->arguments.operands.count)
		*vec_push(cli->pool, &cli->arguments.operands) = ".";

	struct prof_profile *profile = open_profile(cli, &cli->arguments.operands, DETAIL_SUMS);

	if (profile->state == PROFILE_FAILED) {
		adopt_errors(cli, profile);
		return STATUS_UNUSABLE;
	}
	profile->options.keep_going = true;
	prof_load(profile);
	protect_inputs(cli, profile);
	list_files(&page, profile);
	if (profile->runs.count)
		page_title(&page, "What belongs together");
	vec_each(run, &profile->runs)
		page_detail(&page, describe_run(cli->pool, profile, *run));

	const size_t count = list_problems(&page, profile);

	page_notes(&page, &profile->log);
	page_title(&page, count ? pool_printf(cli->pool, "%zu %s found.", count,
					      plural(count, "problem", "problems"))
				: "No problems found.");
	if (!save_text_page(cli, &page))
		return STATUS_UNUSABLE;
	return count ? STATUS_CHECK_FAILED : STATUS_DONE;
}
