/* Ranked variants: what they are ranked by, a row for each, and which to pick. */
#include "layout/variants_page.h"

#include "base/units.h"
#include "layout/values.h"
#include "phrases.h"

/* Two shares that are nearer than this may print alike. */
#define LEAST_SHOWN_PCT 0.1

bool is_on_front(struct row row)
{
	return cell_is(row, COL_PARETO, "yes") && has_cell(row, COL_AREA_PCT);
}

static bool is_a_time(struct row row)
{
	const enum unit unit = columns[metric_of(row)].unit;

	return unit == UNIT_MS || unit == UNIT_NS || metric_of(row) == COL_ITEM_CYCLES;
}

/* "8", "2.44" or "1,290" */
static const char *show_factor(struct pool *pool, double factor)
{
	const double least_without_decimals = 100;

	return factor < least_without_decimals ? pool_printf(pool, "%.3g", factor)
					       : show_count(pool, factor);
}

/* "+12.5%", or "3.2x" from twice as much. */
static const char *relative_in_words(struct pool *pool, double relative)
{
	if (isnan(relative))
		return NULL;
	if (relative == 1)
		return "same";
	if (relative >= 2)
		return pool_printf(pool, "%sx", show_factor(pool, relative));
	return pool_printf(pool, "%s%s", relative > 1 ? "+" : "-",
			   show_pct(pool, 100 * fabs(relative - 1)));
}

const char *area_in_words(struct pool *pool, struct row row)
{
	if (!has_cell(row, COL_AREA_PCT))
		return NULL;
	return pool_printf(pool, "%s of %s", show_cell(pool, row, COL_AREA_PCT),
			   get_text(row, COL_SCARCEST));
}

/* ---- The rows ---- */

static void add_row(struct grid *grid, const struct variants_result *whole, struct row row)
{
	struct pool *pool = grid->pool;
	const bool is_usable = cell_is(row, COL_USABLE, "yes");
	const bool is_pick = whole->ranked_count && row.cells == table_row(whole->table, 0).cells;
	const double relative = get_number(row, COL_RELATIVE);

	grid_start_row(grid)->chart = get_text(row, COL_LABEL);
	grid_add_styled(
		grid,
		pool_printf(pool, "%s%s", get_text(row, COL_LABEL), is_on_front(row) ? " *" : ""),
		is_pick ? STYLE_GOOD : STYLE_PLAIN);
	grid_add_cell(grid, row, COL_VALUE);
	grid_add(grid, is_pick ? "best" : relative_in_words(pool, relative))->value = relative;
	if (table_has_values(whole->table, COL_CLOCK_MHZ))
		grid_add_cell(grid, row, COL_CLOCK_MHZ);
	if (table_has_values(whole->table, COL_AREA_PCT))
		grid_add(grid, area_in_words(pool, row))->value = get_number(row, COL_AREA_PCT);
	grid_add_styled(grid, get_text(row, COL_USABLE), is_usable ? STYLE_PLAIN : STYLE_BAD);
}

static const struct grid *grid_of_variants(const struct variants_document *document)
{
	const struct prof_table *whole = document->whole.table;
	const struct row first = table_row(whole, 0);
	struct grid *grid = grid_new(document->pool, FIT_FOLD);

	grid_add_column(grid, "Variant", ALIGN_LEFT);
	grid->key_count = 1;
	grid_add_column(grid, columns[metric_of(first)].heading, ALIGN_RIGHT);
	grid_add_column(grid, is_a_time(first) ? "Slower" : "Worse", ALIGN_RIGHT)->joins_previous =
		true;
	if (table_has_values(whole, COL_CLOCK_MHZ))
		grid_add_column(grid, "Clock", ALIGN_RIGHT);
	if (table_has_values(whole, COL_AREA_PCT))
		grid_add_column(grid, "Scarcest", ALIGN_RIGHT);
	grid_add_column(grid, "Usable", ALIGN_LEFT)->joins_previous =
		table_has_values(whole, COL_AREA_PCT);
	rows_each(row, document->shown)
		add_row(grid, &document->whole, row);
	return grid;
}

/* Reasons are too long for a column. Variants with the same one share a line. */
static void add_reasons(struct page *page, const struct prof_table *shown)
{
	struct pool *pool = page->pool;
	struct map labels_by_reason = { 0 };
	string_vec reasons = { 0 };

	rows_each(row, shown) {
		if (!has_cell(row, COL_WHY))
			continue;

		void **labels = map_slot(pool, &labels_by_reason, span_of(get_text(row, COL_WHY)));

		if (!*labels) {
			*labels = pool_make(pool, string_vec);
			*vec_push(pool, &reasons) = get_text(row, COL_WHY);
		}
		*vec_push(pool, (string_vec *)*labels) = get_text(row, COL_LABEL);
	}
	vec_each(reason, &reasons) {
		const char *labels = join_names(pool, map_get(&labels_by_reason, span_of(*reason)));

		page_detail(page, pool_printf(pool, "%s: %s.", labels, or_empty(*reason)));
	}
}

static void add_legend(struct page *page, const struct prof_table *shown)
{
	rows_each(row, shown)
		if (is_on_front(row)) {
			page_detail(page,
				    is_a_time(row)
					    ? "* No usable variant is both faster and smaller."
					    : "* No usable variant is both better and smaller.");
			return;
		}
}

/* ---- The pick ---- */

/* The next that is smaller, since the others have nothing to offer; or else the second. */
static struct row runner_up(const struct variants_result *whole)
{
	const double area_pct = get_number(table_row(whole->table, 0), COL_AREA_PCT);

	for (size_t i = 1; i < whole->ranked_count; i++)
		if (get_number(table_row(whole->table, i), COL_AREA_PCT) < area_pct)
			return table_row(whole->table, i);
	return table_row(whole->table, 1);
}

static const char *loss_in_words(struct pool *pool, struct row row)
{
	const double relative = get_number(row, COL_RELATIVE);

	if (isnan(relative))
		return pool_printf(pool, "has %s", show_cell(pool, row, COL_VALUE));
	if (relative == 1)
		return is_a_time(row) ? "is as fast" : "is as good";
	if (relative >= 2)
		return pool_printf(pool, "is %s times as %s", show_factor(pool, relative),
				   is_a_time(row) ? "slow" : "bad");
	return pool_printf(pool, "is %s %s", show_pct(pool, 100 * (relative - 1)),
			   is_a_time(row) ? "slower" : "worse");
}

static void append_trade(struct text *sentence, const struct variants_result *whole)
{
	struct pool *pool = sentence->pool;
	const struct row pick = table_row(whole->table, 0), other = runner_up(whole);
	const bool is_second = other.cells == table_row(whole->table, 1).cells;
	const double saved_pct = get_number(pick, COL_AREA_PCT) - get_number(other, COL_AREA_PCT);

	text_printf(sentence, "; %s, %s, %s",
		    is_second ? "the runner-up" : "the next that is smaller",
		    get_text(other, COL_LABEL), loss_in_words(pool, other));
	if (is_second && whole->is_close && get_number(other, COL_RELATIVE) > 1)
		text_printf(sentence, ", which may be noise%s", isnan(saved_pct) ? "" : ",");
	if (saved_pct > 0 && saved_pct < LEAST_SHOWN_PCT)
		text_printf(sentence, " and hardly smaller");
	else if (saved_pct > 0)
		text_printf(sentence, " and takes only %s", area_in_words(pool, other));
	else if (!isnan(saved_pct))
		text_printf(sentence, " and no smaller");
}

const char *pick_in_words(struct pool *pool, const struct variants_result *whole)
{
	const struct row pick = table_row(whole->table, 0);
	struct text sentence = { .pool = pool };

	if (!whole->ranked_count)
		return "There is no pick: no variant is both usable and ranked.";
	text_printf(&sentence, "Pick %s (%s", get_text(pick, COL_LABEL),
		    show_cell(pool, pick, COL_VALUE));
	if (area_in_words(pool, pick))
		text_printf(&sentence, ", %s", area_in_words(pool, pick));
	text_printf(&sentence, ")%s", whole->other_work_count ? " if all do the same work" : "");
	if (whole->ranked_count > 1)
		append_trade(&sentence, whole);
	else
		text_printf(&sentence, ", the only one that is usable and ranked");
	text_printf(&sentence, ".");
	return sentence.at;
}

void add_ranking(struct page *page, const struct variants_document *document)
{
	const struct variants_result *whole = &document->whole;
	const char *unit = whole->per == PER_RUN
				   ? ""
				   : pool_printf(page->pool, ", per %s", per_name(whole->per));

	page_title(page, pool_printf(page->pool, "%s variants, ranked by %s%s",
				     show_count(page->pool, whole->table->rows.count), whole->basis,
				     unit));
	if (document->has_own_columns) {
		page_grid(page, grid_of_table(page->pool, document->shown, KEEP_EMPTY_COLUMNS));
	} else {
		page_grid(page, grid_of_variants(document));
		add_legend(page, document->shown);
		add_reasons(page, document->shown);
	}
}

struct page variants_page(const struct variants_document *document)
{
	struct page page = { .pool = document->pool };

	add_ranking(&page, document);
	page_text(&page, STYLE_STRONG, pick_in_words(page.pool, &document->whole));
	return page;
}
