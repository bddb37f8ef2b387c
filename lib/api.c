/* The public interface: each call sets the C locale, and turns running out of memory into an error.
 */
#include <locale.h>

#include "diff/diff.h"
#include "input/load.h"

/* One call's arguments and result. Each function uses those that it needs. */
struct call {
	struct prof_profile *profile, *candidate;
	struct prof_diff *diff;
	const char *name, *value;
	struct span bytes;
	const struct prof_table *table;
	bool done;
};

static bool guarded(struct pool *pool, bool *out_of_memory, void (*work)(void *call),
		    struct call *call)
{
	const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
	const locale_t callers = plain ? uselocale(plain) : (locale_t)0;

	if (!plain || !pool_try(pool, work, call))
		*out_of_memory = true;
	if (plain) {
		uselocale(callers);
		freelocale(plain);
	}
	return !*out_of_memory && call->done;
}

static const struct prof_diagnostic *diagnostic_at(const struct log *log, bool out_of_memory,
						   size_t index)
{
	static const struct prof_diagnostic no_memory = {
		PROF_ERROR, "out-of-memory", NULL, 0, -1, "out of memory", OUT_OF_MEMORY_REMEDY,
	};

	if (index < log->entries.count)
		return log->entries.items[index];
	return out_of_memory && index == log->entries.count ? &no_memory : NULL;
}

/* A root pool with its owner as the first thing in it. */
struct birth {
	struct pool *pool;
	size_t size;
	void *owner;
};

static void allocate_owner(void *context)
{
	struct birth *birth = context;

	birth->owner = pool_alloc(birth->pool, 1, birth->size);
}

static void *new_owner(size_t size, struct pool **pool)
{
	struct birth birth = { *pool = pool_new(), size, NULL };

	if (birth.pool && !pool_try(birth.pool, allocate_owner, &birth))
		pool_free(birth.pool);
	return birth.owner;
}

const char *prof_version(void)
{
	return PROF_VERSION;
}

struct prof_profile *prof_new(void)
{
	struct pool *pool;
	struct prof_profile *profile = new_owner(sizeof *profile, &pool);

	if (profile) {
		profile->pool = profile->log.pool = pool;
		profile->identity.clock_mhz = profile->identity.peak_mb_s = NAN;
	}
	return profile;
}

void prof_free(struct prof_profile *profile)
{
	if (profile)
		pool_free(profile->pool);
}

static void refuse_after_load(void *context)
{
	const struct call *call = context;

	log_error(&call->profile->log, PROBLEM_USAGE, NOWHERE, "the profile is loaded already");
}

/* One failure before or in the load fails the profile, so that no half-applied option goes unseen.
 */
static bool while_open(void (*work)(void *call), struct call *call)
{
	struct prof_profile *profile = call->profile;

	if (profile->state == PROFILE_LOADED)
		return guarded(profile->pool, &profile->out_of_memory, refuse_after_load, call);
	if (profile->state == PROFILE_OPEN &&
	    !guarded(profile->pool, &profile->out_of_memory, work, call))
		profile->state = PROFILE_FAILED;
	return profile->state == PROFILE_OPEN;
}

static void set_option(void *context)
{
	struct call *call = context;

	call->done = options_set(&call->profile->options, &call->profile->log, or_empty(call->name),
				 or_empty(call->value));
}

bool prof_set_option(struct prof_profile *profile, const char *name, const char *value)
{
	return while_open(set_option,
			  &(struct call){ .profile = profile, .name = name, .value = value });
}

static void add_file(void *context)
{
	struct call *call = context;

	load_add_path(call->profile, or_empty(call->name));
	call->done = true;
}

bool prof_add_file(struct prof_profile *profile, const char *path)
{
	return while_open(add_file, &(struct call){ .profile = profile, .name = path });
}

static void add_memory(void *context)
{
	struct call *call = context;

	call->done = load_add_memory(call->profile, or_empty(call->name), call->bytes);
}

bool prof_add_memory(struct prof_profile *profile, const char *name, const void *data, size_t size)
{
	return while_open(
		add_memory,
		&(struct call){ .profile = profile, .name = name, .bytes = { data, size } });
}

static void load(void *context)
{
	struct call *call = context;

	call->done = load_profile(call->profile);
}

bool prof_load(struct prof_profile *profile)
{
	if (!while_open(load, &(struct call){ .profile = profile }))
		return false;
	profile->state = PROFILE_LOADED;
	return true;
}

const struct prof_diagnostic *prof_get_diagnostic(const struct prof_profile *profile, size_t index)
{
	return diagnostic_at(&profile->log, profile->out_of_memory, index);
}

const char *prof_table_name(size_t index)
{
	return index < TABLE_COUNT ? table_shapes[index].name : NULL;
}

static void get_table(void *context)
{
	struct call *call = context;
	const enum table_id id = table_named(span_of(call->name));

	if (call->profile->state != PROFILE_LOADED)
		log_error(&call->profile->log, PROBLEM_USAGE, NOWHERE, "the profile is not loaded");
	else if (id == TABLE_COUNT)
		log_error(&call->profile->log, PROBLEM_USAGE, NOWHERE, "there is no table '%s'",
			  or_empty(call->name));
	else
		call->table = profile_table(call->profile, id);
}

const struct prof_table *prof_get_table(struct prof_profile *profile, const char *name)
{
	struct call call = { .profile = profile, .name = name };

	guarded(profile->pool, &profile->out_of_memory, get_table, &call);
	return call.table;
}

size_t prof_row_count(const struct prof_table *table)
{
	return table->rows.count;
}

const char *prof_column_name(const struct prof_table *table, size_t index)
{
	return index < table->width ? columns[table->shape->columns[index]].name : NULL;
}

static struct row row_or_none(const struct prof_table *table, size_t row)
{
	return row < table->rows.count ? table_row(table, row) : (struct row){ table, NULL };
}

const char *prof_cell_text(const struct prof_table *table, size_t row, const char *column)
{
	return get_text(row_or_none(table, row), column_named(span_of(column)));
}

bool prof_cell_number(const struct prof_table *table, size_t row, const char *column, double *value)
{
	const double number = get_number(row_or_none(table, row), column_named(span_of(column)));

	if (!isnan(number))
		*value = number;
	return !isnan(number);
}

bool prof_cell_integer(const struct prof_table *table, size_t row, const char *column,
		       uint64_t *value)
{
	const struct cell cell = get_cell(row_or_none(table, row), column_named(span_of(column)));

	if (cell.kind == CELL_INTEGER)
		*value = cell.integer;
	return cell.kind == CELL_INTEGER;
}

struct prof_diff *prof_diff_new(void)
{
	struct pool *pool;
	struct prof_diff *diff = new_owner(sizeof *diff, &pool);

	if (diff) {
		diff->pool = diff->log.pool = pool;
		diff->verdict = PROF_UNUSABLE;
	}
	return diff;
}

void prof_diff_free(struct prof_diff *diff)
{
	if (diff)
		pool_free(diff->pool);
}

static void set_diff_option(void *context)
{
	struct call *call = context;

	call->done = diff_set_option(call->diff, or_empty(call->name), or_empty(call->value));
}

bool prof_diff_set_option(struct prof_diff *diff, const char *name, const char *value)
{
	const bool set = guarded(diff->pool, &diff->out_of_memory, set_diff_option,
				 &(struct call){ .diff = diff, .name = name, .value = value });

	diff->bad_option |= !set;
	return set;
}

static void make_compared_tables(void *context)
{
	struct call *call = context;

	for (const enum table_id *id = compared_tables;
	     *id != TABLE_COUNT && call->profile->state == PROFILE_LOADED; id++)
		vec_each(run, &call->profile->runs)
			run_table(call->profile, *run, *id);
	call->done = true;
}

/* A side's tables live in its own pool, so they are made first, under its own guard. */
static bool prepare_side(struct prof_diff *diff, struct prof_profile *profile)
{
	return guarded(profile->pool, &diff->out_of_memory, make_compared_tables,
		       &(struct call){ .profile = profile });
}

static void run_diff(void *context)
{
	struct call *call = context;

	call->diff->verdict = diff_run(call->diff, call->profile, call->candidate);
	call->done = true;
}

enum prof_verdict prof_diff_run(struct prof_diff *diff, struct prof_profile *base,
				struct prof_profile *candidate)
{
	struct call call = { .diff = diff, .profile = base, .candidate = candidate };

	if (diff->sides[SIDE_BASE].profile)
		return diff->verdict;
	if (!prepare_side(diff, base) || !prepare_side(diff, candidate) ||
	    !guarded(diff->pool, &diff->out_of_memory, run_diff, &call))
		diff->verdict = PROF_UNUSABLE;
	return diff->verdict;
}

const struct prof_table *prof_diff_get_table(const struct prof_diff *diff)
{
	return diff->verdict == PROF_UNUSABLE ? NULL : diff->table;
}

const struct prof_diagnostic *prof_diff_get_diagnostic(const struct prof_diff *diff, size_t index)
{
	return diagnostic_at(&diff->log, diff->out_of_memory, index);
}
