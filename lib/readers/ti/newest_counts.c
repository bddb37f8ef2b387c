/*
 * Nothing marks where a data set starts. It shows when a statement comes again, or a function after
 * another. That is a guess, so it is trusted only if the newest set resembles the one before.
 */
#include "readers/ti/newest_counts.h"

#include "model/source_path.h"

struct data_set_rows {
	VEC(const struct line_count *) rows;
	struct map places, functions; /* of those, as sets */
};

/* The rows of one source file. */
struct source_rows {
	const char *path;
	VEC(const struct line_count *) all;
	size_t set_count;
	struct data_set_rows newest, previous;
};

typedef VEC(struct source_rows *) source_rows_vec;

static source_rows_vec by_source_file(struct pool *pool, const line_count_vec *rows)
{
	source_rows_vec sources = { 0 };
	struct map by_path = { 0 };

	vec_each(row, rows) {
		void **slot = map_slot(pool, &by_path, ADDRESS_KEY(row->location.path));

		if (!*slot)
			*slot = *vec_push(pool, &sources) = pool_make(pool, struct source_rows);

		struct source_rows *source = *slot;

		source->path = row->location.path->recorded;
		*vec_push(pool, &source->all) = row;
	}
	return sources;
}

static struct span place_of(struct pool *pool, const struct line_count *row)
{
	return span_of(pool_printf(pool, "%ju %ju %s", (uintmax_t)row->location.line,
				   (uintmax_t)row->location.column, row->function));
}

static void add_to_set(struct pool *pool, struct data_set_rows *set, const struct line_count *row)
{
	*vec_push(pool, &set->rows) = row;
	map_mark(pool, &set->places, place_of(pool, row));
	map_mark(pool, &set->functions, span_of(row->function));
}

static bool has_one_place(struct pool *pool, const struct source_rows *source)
{
	struct map places = { 0 };

	vec_each(row, &source->all)
		map_mark(pool, &places, place_of(pool, *row));
	return places.count == 1;
}

/* A macro's statements all have one place, and follow each other. That starts no set. */
static bool starts_set(struct pool *pool, const struct data_set_rows *set,
		       const struct line_count *row, bool may_be_macro)
{
	if (!set->rows.count)
		return false;

	const struct line_count *last = *vec_last(&set->rows);

	if (!same_text(last->function, row->function))
		return map_get(&set->functions, span_of(row->function)) != NULL;
	if (span_equal(place_of(pool, last), place_of(pool, row)))
		return !may_be_macro;
	return map_get(&set->places, place_of(pool, row)) != NULL;
}

static bool leads_up_to(const struct line_count *earlier, const struct line_count *later)
{
	return same_text(earlier->function, later->function) &&
	       earlier->location.line < later->location.line;
}

/* The rows just above the first repeat are of the new set too, if they are lines that it gained. */
static void start_set(struct pool *pool, struct source_rows *source,
		      const struct line_count *repeat)
{
	const struct line_count **earlier = source->newest.rows.items;
	const size_t count = source->newest.rows.count;
	size_t first = count;

	for (const struct line_count *next = repeat;
	     first > 0 && leads_up_to(earlier[first - 1], next);)
		next = earlier[--first];
	source->set_count++;
	source->previous = source->newest = (struct data_set_rows){ 0 };
	for (size_t i = 0; i < count; i++)
		add_to_set(pool, i < first ? &source->previous : &source->newest, earlier[i]);
}

static void divide_into_sets(struct pool *pool, struct source_rows *source)
{
	const bool may_have_macros = !has_one_place(pool, source);

	source->set_count = 1;
	vec_each(row, &source->all) {
		if (starts_set(pool, &source->newest, *row, may_have_macros))
			start_set(pool, source, *row);
		add_to_set(pool, &source->newest, *row);
	}
}

/* If it lacks a function or most statements, those may as well belong to it as be outdated. */
static bool newest_resembles_previous(const struct source_rows *source)
{
	vec_each(row, &source->previous.rows)
		if (!map_get(&source->newest.functions, span_of((*row)->function)))
			return false;
	return 2 * source->newest.places.count > source->previous.places.count;
}

/* A header's functions may be listed once for each file that includes it, within one set. */
static bool may_be_included_twice(const source_rows_vec *sources, const struct source_rows *source)
{
	const struct span path = span_of(source->path);

	if (source->set_count == 1 || !(span_ends(path, ".h") || span_ends(path, ".hpp")))
		return false;
	vec_each(other, sources)
		if ((*other)->set_count < source->set_count)
			return true;
	return false;
}

static void tell_of_sets(const source_rows_vec *sources, struct log *log, const char *file)
{
	size_t most_sets = 1;

	vec_each(source, sources) {
		if (!newest_resembles_previous(*source) ||
		    may_be_included_twice(sources, *source)) {
			log_warning(
				log, PROBLEM_UNCLEAR_SETS, at_file(file),
				"repeats statements of %s, and it is unclear where its newest data "
				"set starts, so counts may be missing",
				(*source)->path);
			return;
		}
		most_sets = MAX(most_sets, (*source)->set_count);
	}
	if (most_sets > 1)
		log_note(
			log, PROBLEM_APPENDED_COUNTS, at_file(file),
			"has %zu data sets, since the compiler appends to it; only the newest counts",
			most_sets);
}

line_count_vec newest_counts(struct pool *pool, const line_count_vec *rows, struct log *log,
			     const char *file)
{
	const source_rows_vec sources = by_source_file(pool, rows);
	line_count_vec newest = { 0 };

	vec_each(source, &sources) {
		divide_into_sets(pool, *source);
		vec_each(row, &(*source)->newest.rows)
			*vec_push(pool, &newest) = **row;
	}
	tell_of_sets(&sources, log, file);
	return newest;
}
