/* The program's way to rank variants. It is not public, and so lives in its caller's pool. */
#include "compare/variants.h"

#include "api/handle.h"
#include "compare/diff.h"
#include "load/identify/identify.h"

const struct table_descriptor *variants_table_descriptor(void)
{
	return &variants_table;
}

bool find_variants_below(struct log *log, const char *folder, string_vec *found)
{
	return search_for_variants(log, folder, found);
}

struct variants *variants_new(struct log *log)
{
	struct variants *variants = pool_make(log->pool, struct variants);

	variants->pool = log->pool;
	variants->log = variants->warnings.log = log;
	return variants;
}

bool variants_set_option(struct variants *variants, const char *name, const char *value)
{
	if (same_text(name, "per")) {
		variants->is_per_stated = true;
		return parse_per(variants->log, value, &variants->per);
	}
	if (variants->metric.table)
		return refuse(variants->log, PROBLEM_USAGE, NOWHERE,
			      "compare ranks by one --metric, and '%s' is a second", value);
	return parse_metric(variants->log, value, &variants->metric);
}

void variants_add(struct variants *variants, struct prof_profile *profile, const char *label)
{
	if (profile->state == PROFILE_LOADED) {
		prepare_to_compare(variants->pool, profile);
		variants_add_sound(variants, label, profile->analysis);
		return;
	}
	for (size_t i = 0; prof_get_diagnostic(profile, i); i++)
		if (prof_get_diagnostic(profile, i)->severity == PROF_ERROR) {
			variants_add_unreadable(variants, label, prof_get_diagnostic(profile, i));
			return;
		}
}

/* With repeats, their ranges tell. Without, only what is usual for such a figure does. */
static bool may_be_noise(const struct variants *variants, const struct variant *a,
			 const struct variant *b)
{
	if (a->side.run_count > 1 && b->side.run_count > 1 &&
	    !variants->yardstick.table->is_of_compiler)
		return a->score.highest >= b->score.lowest && b->score.highest >= a->score.lowest;
	return b->cost < a->cost * (1 + variants->yardstick.noise_pct / 100);
}

bool variants_finish(struct variants *variants, struct variants_result *result)
{
	struct prof_table *table = table_new(variants->pool, &variants_table);

	if (!variants_rank(variants))
		return false;
	variants_fill(variants, table);

	const struct variant *pick = variants->list.items;

	*result = (struct variants_result){ .table = table,
					    .per = variants->per,
					    .basis = variants->yardstick.words };
	vec_each(variant, &variants->list) {
		result->ranked_count += is_ranked(variant);
		result->other_work_count += variant->is_of_other_work;
	}
	result->is_close = result->ranked_count > 1 && may_be_noise(variants, pick, pick + 1);
	return true;
}

void variants_save(const struct variants *variants, FILE *file, const struct prof_table *rows)
{
	variants_write_json(variants, file, rows);
}
