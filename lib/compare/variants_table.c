/* The table of ranked variants, and the JSON document that holds it. */
#include "base/units.h"
#include "compare/variants.h"
#include "readers/saved/saved.h"
#include "table/table_json.h"

enum {
	VARIANTS_FORMAT_VERSION = 1
};

const struct table_descriptor variants_table = {
	.name = "variants",
	.title = "Variants",
	.help = "compare: each variant, the fastest usable one first",
	.columns = COLUMNS(COL_LABEL, COL_TIME_MS, COL_RELATIVE, COL_BASIS, COL_CLOCK_MHZ,
			   COL_SCARCEST, COL_AREA_PCT, COL_USABLE, COL_PARETO, COL_WHY, COL_METRIC,
			   COL_VALUE),
	.key_count = 1,
};

static double time_ms_of(const struct yardstick *yardstick, double value)
{
	const double ns_per_ms = 1e6;

	if (columns[yardstick->column].unit == UNIT_NS)
		return value / ns_per_ms;
	return columns[yardstick->column].unit == UNIT_MS ? value : NAN;
}

/* The clock that its time rests on; of several, the slowest. */
static double clock_of(const struct variants *variants, const struct variant *variant)
{
	const struct identity *identity = &variant->analysis->profile->identity;
	double slowest = NAN;

	if (!variants->yardstick.table->is_of_compiler && !isnan(identity->clock_mhz))
		return identity->clocks_differ ? NAN : identity->clock_mhz;
	vec_each(kernel, &lineup_table(variant->lineup, &timing_table)->items)
		slowest = fmin(slowest, item_number(*kernel, 0, COL_CLOCK_MHZ));
	return slowest;
}

static void put_figures(struct row row, const struct variants *variants,
			const struct variant *variant)
{
	const struct yardstick *yardstick = &variants->yardstick;
	const struct variant *pick = variants->list.items;

	put_real(row, COL_TIME_MS, time_ms_of(yardstick, variant->score.median));
	put_real(row, COL_VALUE, variant->score.median);
	if (is_ranked(pick))
		put_real(row, COL_RELATIVE,
			 variant->cost == pick->cost ? 1 : ratio(variant->cost, pick->cost));
	put_real(row, COL_CLOCK_MHZ, clock_of(variants, variant));
	put_real(row, COL_AREA_PCT, variant->scarcest.used_pct);
	if (variant->scarcest.area)
		put_text(row, COL_SCARCEST, get_text(variant->scarcest.area->row, COL_RESOURCE));
}

/* The least area of those that are faster than the one at hand, as the list is gone through. */
struct front {
	const struct variant *next; /* the first that is not yet known to be faster */
	double least_area_pct;
	bool lacks_an_area;
};

/* NULL where an area or a time is missing that could decide it. */
static const char *is_on_front(struct front *front, const struct variant *variant)
{
	if (!is_ranked(variant))
		return variant->flaw ? "no" : NULL;
	for (; front->next->cost < variant->cost; front->next++) {
		front->least_area_pct = fmin(front->least_area_pct, front->next->scarcest.used_pct);
		front->lacks_an_area |= isnan(front->next->scarcest.used_pct);
	}
	if (front->least_area_pct < variant->scarcest.used_pct)
		return "no";
	if (front->lacks_an_area)
		return NULL;
	return isnan(variant->scarcest.used_pct) && !isnan(front->least_area_pct) ? NULL : "yes";
}

void variants_fill(const struct variants *variants, struct prof_table *table)
{
	struct front front = { .next = variants->list.items, .least_area_pct = NAN };

	vec_each(variant, &variants->list) {
		const struct row row = table_add(table);

		put_text(row, COL_LABEL, variant->label);
		put_text(row, COL_BASIS, variants->yardstick.name);
		put_text(row, COL_METRIC, columns[variants->yardstick.column].name);
		put_text(row, COL_USABLE, variant->flaw ? "no" : "yes");
		put_text(row, COL_WHY, variant->flaw ? variant->flaw : variant->caveat);
		put_text(row, COL_PARETO, is_on_front(&front, variant));
		if (variant->analysis)
			put_figures(row, variants, variant);
	}
}

void variants_write_json(const struct variants *variants, FILE *file, const struct prof_table *rows)
{
	SCRATCH_POOL(scratch, variants->pool);
	struct json_writer *writer = json_writer_new(scratch, file, JSON_FOR_PEOPLE);
	const struct variant *first = variants->list.items;
	const table_vec tables = { .items = &rows, .count = 1 };

	json_begin_object(writer, NULL, JSON_LINES);
	json_put_string(writer, "format", SAVED_FORMAT_NAME "-variants");
	json_put_integer(writer, "format_version", VARIANTS_FORMAT_VERSION);
	json_put_string(writer, "per", per_name(variants->per));
	json_put_string(writer, "pick", is_ranked(first) ? first->label : NULL);
	saved_put_diagnostics(writer, variants->log);
	saved_put_tables(writer, &tables);
	json_end(writer);
}
