/* Leaving out what has the same measurement as another file or run. */
#include "io/search.h"
#include "load/plan/plan.h"

/*
 * The files seen so far. Nearly all differ in their heads, which are at hand. Only the others are
 * read to their end, and none is compared with each of the rest.
 */
struct originals {
	struct pool *pool;
	struct map by_head, shared_heads, by_content;
};

/* The first file with this one's checksum, which is itself if that is new. */
static const struct profile_file *first_with_content(struct originals *originals,
						     struct profile_file *file)
{
	const uint64_t checksum = input_checksum(file->input);
	void **slot = map_slot(originals->pool, &originals->by_content, KEY_OF(checksum));

	if (!*slot)
		*slot = file;
	return *slot;
}

/* The file among them that has the same bytes. If there is none: NULL, and this one joins them. */
static const struct profile_file *find_original(struct originals *originals,
						struct profile_file *file)
{
	const uint64_t head = checksum_of(file->input->head);
	void **slot = map_slot(originals->pool, &originals->by_head, KEY_OF(head));

	if (!*slot) {
		*slot = file;
		return NULL;
	}
	if (map_mark(originals->pool, &originals->shared_heads, KEY_OF(head)))
		first_with_content(originals, *slot);

	const struct profile_file *first = first_with_content(originals, file);

	return first != file && inputs_are_equal(first->input, file->input) ? first : NULL;
}

static struct complaint is_copy_of(struct pool *pool, const char *original)
{
	return (struct complaint){ PROBLEM_COUNTED_ONCE,
				   pool_printf(pool, "is a copy of %s, which is read instead",
					       original) };
}

/* Of several copies the one with the lowest rank is kept. */
static int rank_as_original(const struct profile_file *file)
{
	return 4 * !file->is_stated + 2 * !has_own_name(file) + file->input->gzipped;
}

static int by_rank_as_original(const void *left, const void *right)
{
	const struct profile_file *a = *(struct profile_file *const *)left;
	const struct profile_file *b = *(struct profile_file *const *)right;
	const int order = ORDER(rank_as_original(a), rank_as_original(b));

	return order ? order : ORDER(a->position, b->position);
}

void leave_out_copied_files(struct profile *profile, const struct folder *folder)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct originals originals = { .pool = scratch };
	file_vec files = measurements_in_use(scratch, &folder->files);

	vec_sort(&files, by_rank_as_original);
	vec_each(file, &files) {
		const struct profile_file *original = find_original(&originals, *file);

		if (original)
			plan_leave_out_aloud(
				profile, *file, FILE_SUPERSEDED,
				is_copy_of(profile->pool, basename(original->input->name)));
	}
}

void leave_out_lesser_forms(struct profile *profile)
{
	vec_each(file, &profile->files) {
		if (!is_measurement_in_use(*file) || !(*file)->format->find_lesser_form)
			continue;

		const struct lesser_form lesser = (*file)->format->find_lesser_form(profile, *file);
		const bool is_leftover = lesser.why.problem == PROBLEM_LEFTOVER;

		if (lesser.why.cause)
			plan_leave_out_aloud(profile, lesser.file,
					     is_leftover ? FILE_STALE : FILE_SUPERSEDED,
					     lesser.why);
	}
}

/* Runs of one recording are known to be separate, even if they measured just the same. */
static bool are_stated_apart(const struct profile_file *a, const struct profile_file *b)
{
	return a->folder->recording && a->folder->recording == b->folder->recording;
}

void leave_out_copied_runs(struct profile *profile, run_vec *runs)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct originals originals = { .pool = scratch };
	size_t kept_count = 0;

	vec_each(run, runs) {
		const struct profile_file *original = find_original(&originals, main_file(*run));

		if (!original || are_stated_apart(original, main_file(*run))) {
			runs->items[kept_count++] = *run;
			continue;
		}

		const struct complaint why = is_copy_of(profile->pool, original->input->name);

		vec_each(file, &(*run)->files)
			plan_leave_out(*file, FILE_SUPERSEDED, "is part of a copy of another run");
		plan_leave_out_aloud(profile, main_file(*run), FILE_SUPERSEDED, why);
	}
	runs->count = kept_count;
}
