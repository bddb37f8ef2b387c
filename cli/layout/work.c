/* Putting the tables `time`, `iterations` and `groups` into a line or two each. */
#include "layout/work.h"

#include "base/units.h"
#include "loading.h"
#include "phrases.h"

enum {
	MOST_GROUPS = 3
};

const char *time_in_words(const struct document *document)
{
	struct pool *pool = document->pool;
	const struct prof_table *time = find_table(&document->whole, "time");
	struct text parts = { .pool = pool };
	double span_ms = 0;

	if (!time)
		return NULL;
	rows_each(part, time) {
		const double ms = get_number(part, COL_HOST_MS);

		span_ms += ms;
		if (ms > 0)
			append_listed(&parts, " + ",
				      pool_printf(pool, "%s %s (%s)", get_text(part, COL_PART),
						  show_ms(pool, ms),
						  show_pct(pool, get_number(part, COL_SHARE_PCT))));
	}
	return parts.size ? pool_printf(pool, "Time: %s = %s", show_ms(pool, span_ms), parts.at)
			  : NULL;
}

const char *iterations_in_words(struct pool *pool, struct prof_profile *profile)
{
	const struct prof_table *iterations = table_or_empty(pool, profile, "iterations");
	struct text words = { .pool = pool };
	double all_launches = 0;

	if (prof_run_count(profile) != 1 || !table_has_values(iterations, COL_LAUNCHES))
		return NULL;
	rows_each(kernel, table_or_empty(pool, profile, "kernels"))
		if (!has_cell(kernel, COL_AUTORUN))
			all_launches += get_number(kernel, COL_LAUNCHES);

	const struct row first = table_row(iterations, 0);
	const uint64_t count = get_integer(first, COL_ITERATIONS);
	const uint64_t each = get_integer(first, COL_LAUNCHES);
	const uint64_t together = get_integer(first, COL_ALL_LAUNCHES);
	const double outside = all_launches - (double)count * (double)together;
	bool are_alike = true;

	rows_each(kernel, table_or_empty(pool, profile, "kernels"))
		are_alike = are_alike && (get_integer(kernel, COL_LAUNCHES) == 1 ||
					  has_cell(kernel, COL_AUTORUN) ||
					  get_integer(kernel, COL_LAUNCHES) >= count * each);
	text_printf(&words, "%s iterations of %s%s %s%s", show_count(pool, count),
		    are_alike ? "" : "up to ", show_count(pool, each),
		    plural(each, "launch", "launches"), together > each ? " per kernel" : "");
	if (outside > 0)
		text_printf(&words, ", and %s outside them, such as warm-up",
			    show_count(pool, outside));
	return words.at;
}

static const struct prof_table *groups_of(struct pool *pool, const struct prof_table *groups,
					  const char *kernel)
{
	struct prof_table *own = table_empty_view(pool, groups);

	rows_each(group, groups)
		if (cell_is(group, COL_KERNEL, kernel))
			view_add(own, group);
	return own;
}

/* NULL if no kernel has a second group. */
static const char *longest_with_several_groups(struct pool *pool, const struct prof_table *groups,
					       const struct prof_table *kernels)
{
	struct prof_table *longest_first = table_view(pool, kernels);
	struct map with_several = { 0 };

	rows_each(group, groups)
		if (get_integer(group, COL_GROUP) > 1)
			map_mark(pool, &with_several, span_of(get_text(group, COL_KERNEL)));
	table_sort(longest_first, COL_HOST_MS, HIGHEST_FIRST);
	rows_each(kernel, longest_first)
		if (map_get(&with_several, span_of(get_text(kernel, COL_KERNEL))))
			return get_text(kernel, COL_KERNEL);
	return NULL;
}

void add_heaviest_groups(struct page *page, const struct document *document)
{
	struct pool *pool = page->pool;
	const struct prof_table *groups = find_table(&document->whole, "groups");
	const struct prof_table *kernels = find_table(&document->whole, "kernels");

	/* Each run numbers its groups by itself. */
	if (!groups || !kernels || document->run_count > 1)
		return;

	const char *kernel = longest_with_several_groups(pool, groups, kernels);

	if (!kernel)
		return;

	struct prof_table *heaviest = table_view(pool, groups_of(pool, groups, kernel));
	const size_t count = heaviest->rows.count;

	table_sort(heaviest, COL_SHARE_PCT, HIGHEST_FIRST);
	heaviest->rows.count = MIN(count, MOST_GROUPS);
	table_show(heaviest, COLUMNS(COL_GROUP, COL_LAUNCHES, COL_FIRST_LAUNCH, COL_DEVICE_MS,
				     COL_SHARE_PCT, COL_MAX_STALL_PCT, COL_MAX_OCCUPANCY_PCT));
	page_title(page, pool_printf(pool, "Heaviest of the %zu groups of like launches in %s",
				     count, kernel));
	page_grid(page, grid_of_table(pool, heaviest, DROP_EMPTY_COLUMNS));
}
