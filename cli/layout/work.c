/* Putting the tables `time`, `iterations` and `groups` into a line or two each. */
#include "layout/work.h"

#include "base/units.h"
#include "layout/values.h"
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

/* Of the longest kernel that has several groups, heaviest first; or NULL. */
static struct prof_table *groups_to_look_at(const struct document *document)
{
	struct pool *pool = document->pool;
	const struct prof_table *groups = find_table(&document->whole, "groups");
	const struct prof_table *kernels = find_table(&document->whole, "kernels");

	/* Each run numbers its groups by itself. */
	if (!groups || !kernels || document->run_count > 1)
		return NULL;

	const char *kernel = longest_with_several_groups(pool, groups, kernels);

	if (!kernel)
		return NULL;

	struct prof_table *heaviest = table_view(pool, groups_of(pool, groups, kernel));

	table_sort(heaviest, COL_SHARE_PCT, HIGHEST_FIRST);
	return heaviest;
}

void add_heaviest_groups(struct page *page, const struct document *document)
{
	struct pool *pool = page->pool;
	struct prof_table *heaviest = groups_to_look_at(document);

	if (!heaviest)
		return;
	page_title(page,
		   pool_printf(pool,
			       "Heaviest of the %zu groups in %s (launches that did the same work)",
			       heaviest->rows.count, get_text(table_row(heaviest, 0), COL_KERNEL)));
	heaviest->rows.count = MIN(heaviest->rows.count, MOST_GROUPS);
	table_show(heaviest, COLUMNS(COL_GROUP, COL_LAUNCHES, COL_FIRST_LAUNCH, COL_DEVICE_MS,
				     COL_DEVICE_MEAN_MS, COL_SHARE_PCT, COL_MAX_STALL_PCT,
				     COL_MAX_OCCUPANCY_PCT));
	page_grid(page, grid_of_table(pool, heaviest, DROP_EMPTY_COLUMNS));
}

struct answer heaviest_group(const struct document *document)
{
	struct pool *pool = document->pool;
	const struct prof_table *groups = groups_to_look_at(document);
	struct text words = { .pool = pool };

	if (!groups)
		return (struct answer){ 0 };

	const struct row group = table_row(groups, 0);
	const uint64_t launches = get_integer(group, COL_LAUNCHES);
	const enum column_id mean =
		has_cell(group, COL_DEVICE_MEAN_MS) ? COL_DEVICE_MEAN_MS : COL_MEAN_MS;

	text_printf(&words, "The heaviest of the %zu groups in %s is group %s: %s %s",
		    groups->rows.count, get_text(group, COL_KERNEL),
		    show_cell(pool, group, COL_GROUP), show_count(pool, launches),
		    plural(launches, "launch", "launches"));
	if (has_cell(group, mean))
		text_printf(&words, " of %s", show_cell(pool, group, mean));
	if (has_cell(group, COL_SHARE_PCT))
		text_printf(&words, ", %s of the kernel's time",
			    show_cell(pool, group, COL_SHARE_PCT));
	text_printf(&words, ".");
	return (struct answer){ words.at, group };
}

/* Those that have a time, the longest first. None of several runs, which each have their own. */
static const struct prof_table *iterations_by_time(const struct document *document)
{
	const struct prof_table *all =
		table_or_empty(document->pool, document->profile, "iterations");
	struct prof_table *timed = table_empty_view(document->pool, all);

	rows_each(row, all)
		if (has_cell(row, COL_SPAN_MS) && document->run_count == 1)
			view_add(timed, row);
	table_sort(timed, COL_SPAN_MS, HIGHEST_FIRST);
	return timed;
}

struct answer typical_iteration(const struct document *document)
{
	struct pool *pool = document->pool;
	const struct prof_table *timed = iterations_by_time(document);
	struct text words = { .pool = pool };

	if (!timed->rows.count)
		return (struct answer){ 0 };

	const struct row median = table_row(timed, timed->rows.count / 2);

	text_printf(&words, "A typical iteration, the median of the %s here, takes %s",
		    show_count(pool, timed->rows.count), show_cell(pool, median, COL_SPAN_MS));
	if (has_cell(median, COL_BUSY_MS))
		text_printf(&words, ", with a kernel running for %s",
			    show_cell(pool, median, COL_BUSY_MS));
	text_printf(&words, ".");
	return (struct answer){ words.at, median };
}

struct answer longest_iteration(const struct document *document)
{
	struct pool *pool = document->pool;
	const struct prof_table *timed = iterations_by_time(document);

	if (timed->rows.count < 2)
		return (struct answer){ 0 };

	const struct row longest = table_row(timed, 0);

	return (struct answer){
		pool_printf(pool, "The longest takes %s.", show_cell(pool, longest, COL_SPAN_MS)),
		longest,
	};
}
