/* The life of a comparison: making it, giving it options, running it, and reading the result. */
#include "compare/diff.h"

#include "api/handle.h"
#include "compare/medians.h"

struct prof_diff {
	struct guard guard;
	struct diff comparison;
	bool has_bad_option;
	bool has_run;
};

struct prof_diff *prof_diff_new(void)
{
	struct prof_diff *diff = guarded_object_new(sizeof *diff);

	if (diff) {
		diff->comparison.pool = diff->guard.pool;
		diff->comparison.log.pool = diff->guard.pool;
		diff->comparison.verdict = PROF_UNDECIDED;
	}
	return diff;
}

void prof_diff_free(struct prof_diff *diff)
{
	if (diff)
		pool_free(diff->guard.pool);
}

struct option_call {
	struct prof_diff *diff;
	const char *name, *value;
};

static bool set_option(void *context)
{
	const struct option_call *call = context;

	if (call->diff->has_run)
		return refuse(&call->diff->comparison.log, PROBLEM_USAGE, NOWHERE,
			      "the diff has run already, so '%s' comes too late", call->name);
	return diff_set_option(&call->diff->comparison, call->name, call->value);
}

bool prof_diff_set_option(struct prof_diff *diff, const char *name, const char *value)
{
	struct option_call call = { diff, or_empty(name), or_empty(value) };
	const bool is_set = guarded(&diff->guard, set_option, &call);

	if (!is_set) {
		diff->has_bad_option = true;
		diff->comparison.verdict = PROF_UNDECIDED;
		diff->comparison.result = NULL;
	}
	return is_set;
}

bool profile_check_gateable(const struct prof_profile *profile, struct log *log)
{
	if (profile->state != PROFILE_LOADED)
		return refuse(log, PROBLEM_USAGE, NOWHERE, "a side of the diff is not loaded");
	return check_gateable(log, &profile->model);
}

bool profile_check_beyond_doubt(const struct prof_profile *profile, struct measure measure,
				struct log *log)
{
	return check_beyond_doubt(log, &profile->model, measure);
}

static bool fill_compared_tables(void *analysis)
{
	prepare_compared_tables(analysis);
	return true;
}

void prepare_to_compare(struct pool *pool, struct prof_profile *profile)
{
	if (!guarded(&profile->guard, fill_compared_tables, profile->analysis))
		pool_out_of_memory(pool);
}

struct run_call {
	struct prof_diff *diff;
	struct prof_profile *base, *candidate;
};

static bool run(void *context)
{
	const struct run_call *call = context;
	struct prof_diff *diff = call->diff;

	if (!profile_check_gateable(call->base, &diff->comparison.log) ||
	    !profile_check_gateable(call->candidate, &diff->comparison.log))
		return false;
	diff->has_run = true;
	prepare_to_compare(diff->guard.pool, call->base);
	prepare_to_compare(diff->guard.pool, call->candidate);
	diff_run(&diff->comparison, call->base->analysis, call->candidate->analysis);
	return true;
}

enum prof_verdict prof_diff_run(struct prof_diff *diff, struct prof_profile *base,
				struct prof_profile *candidate)
{
	struct run_call call = { diff, base, candidate };

	if (!diff->has_run && !diff->has_bad_option && !guarded(&diff->guard, run, &call))
		diff->comparison.result = NULL;
	return diff->comparison.verdict;
}

const struct prof_table *prof_diff_get_table(const struct prof_diff *diff)
{
	return diff->comparison.result;
}

const struct prof_diagnostic *prof_diff_get_diagnostic(const struct prof_diff *diff, size_t index)
{
	return guarded_diagnostic(&diff->guard, &diff->comparison.log, index);
}

struct diff_facts diff_get_facts(const struct prof_diff *diff)
{
	const struct diff *comparison = &diff->comparison;

	return (struct diff_facts){
		.per = comparison->per,
		.wall_limit_pct = WALL_LIMIT_PCT,
		.is_same_work = is_same_work(comparison->workload),
		.base_measures_more =
			measures_more(comparison, comparison->base, comparison->candidate),
		.new_measures_more =
			measures_more(comparison, comparison->candidate, comparison->base),
	};
}

const struct table_descriptor *diff_table_descriptor(void)
{
	return &comparisons_table;
}

struct medians_call {
	const struct analysis *analysis;
	const struct table_descriptor *descriptor;
	const struct prof_table *table;
};

static bool take_medians(void *context)
{
	struct medians_call *call = context;

	if (can_take_medians(call->analysis, call->descriptor))
		call->table = table_of_medians(call->analysis->profile->pool, call->analysis,
					       call->descriptor);
	return true;
}

const struct prof_table *profile_typical_table(struct prof_profile *profile,
					       const struct table_descriptor *descriptor)
{
	struct medians_call call = { profile->analysis, descriptor };

	if (!guarded(&profile->guard, take_medians, &call))
		return NULL;
	return call.table ? call.table : prof_get_table(profile, descriptor->name);
}

struct save_call {
	const struct diff *comparison;
	FILE *file;
	const struct prof_table *rows;
	enum prof_verdict verdict;
	const struct prof_diagnostic *reason;
};

static bool save(void *context)
{
	const struct save_call *call = context;

	diff_write_json(call->comparison, call->file, call->rows, call->verdict, call->reason);
	return true;
}

bool diff_save(struct prof_diff *diff, FILE *file, const struct prof_table *rows,
	       enum prof_verdict verdict, const struct prof_diagnostic *reason)
{
	struct save_call call = { &diff->comparison, file, rows, verdict, reason };

	return guarded(&diff->guard, save, &call);
}
