#include "layout/listing.h"

#include "loading.h"

/* A line is hot from any one of these up. */
#define HOT_STALL_PCT 1.0
#define HOT_TRAFFIC_PCT 5.0
#define HOT_OCCUPANCY_PCT 10.0
#define HOT_COUNT_PCT 1.0 /* of the highest count */

struct lister {
	struct pool *pool;
	struct prof_profile *profile;
	struct listing *listing;
	bool any_hot;
};

static bool is_global(struct row line)
{
	return cell_is(line, COL_MEMORY, "global");
}

double global_bytes(const struct prof_table *lines)
{
	double bytes = 0;

	rows_each(line, lines)
		bytes += is_global(line) ? fmax(0, get_number(line, COL_BYTES)) : 0;
	return bytes;
}

bool line_stalls_or_moves_data(struct row line, double all_bytes)
{
	return get_number(line, COL_MAX_STALL_PCT) >= HOT_STALL_PCT ||
	       (is_global(line) &&
		100 * ratio(get_number(line, COL_BYTES), all_bytes) >= HOT_TRAFFIC_PCT);
}

static struct listed_file *file_named(struct lister *lister, const char *name)
{
	void **slot = map_slot(lister->pool, &lister->listing->by_name, span_of(name));

	if (!*slot) {
		struct listed_file *file = pool_make(lister->pool, struct listed_file);

		file->name = name;
		file->text = profile_source_lines(lister->profile, name);
		*slot = *vec_push(lister->pool, &lister->listing->files) = file;
	}
	return *slot;
}

static struct listed_line *line_numbered(struct pool *pool, struct listed_file *file,
					 uint64_t number)
{
	void **slot = map_slot(pool, &file->by_number, KEY_OF(number));

	if (!*slot) {
		*slot = *vec_push(pool, &file->measured) = pool_make(pool, struct listed_line);
		((struct listed_line *)*slot)->number = number;
	}
	return *slot;
}

static void add_measurement(struct lister *lister, struct row row, bool hot)
{
	if (!has_cell(row, COL_FILE) || !get_integer(row, COL_LINE))
		return;

	struct listed_file *file = file_named(lister, get_text(row, COL_FILE));
	struct listed_line *line = line_numbered(lister->pool, file, get_integer(row, COL_LINE));

	file->has_counts = has_cell(row, COL_COUNT);
	line->text = get_text(row, COL_SOURCE);
	line->hot |= hot;
	lister->any_hot |= hot;
	*vec_push(lister->pool, &line->marks) = (struct line_mark){ row, false };
}

static void add_merged_line(struct lister *lister, struct row access, const char *file,
			    uint64_t number)
{
	struct listed_line *line = line_numbered(lister->pool, file_named(lister, file), number);
	const struct line_mark *last = line->marks.count ? vec_last(&line->marks) : NULL;

	line->hot |= line_numbered(lister->pool, file_named(lister, get_text(access, COL_FILE)),
				   get_integer(access, COL_LINE))
			     ->hot;
	/* An unrolled loop merges the same lines many times over. */
	if (!last || !last->merged ||
	    get_integer(last->row, COL_LINE) != get_integer(access, COL_LINE))
		*vec_push(lister->pool, &line->marks) = (struct line_mark){ access, true };
}

/* other_lines is like "200 201 my util.h:7", where a file's name may have spaces in it. */
static void add_merged_lines(struct lister *lister, struct row access)
{
	struct span rest = span_of(get_text(access, COL_OTHER_LINES));

	for (const char *start = rest.at; rest.size;) {
		const struct span entry = span_between(start, span_end(span_cut(&rest, ' ')));
		const char *colon = span_find_last(entry, ":");
		uint64_t number;

		if (!span_to_u64(colon ? span_between(colon + 1, span_end(entry)) : entry, &number))
			continue;
		if (number)
			add_merged_line(lister, access,
					colon ? span_copy(lister->pool, span_between(start, colon))
					      : get_text(access, COL_FILE),
					number);
		start = rest.at;
	}
}

static int by_number(const void *left, const void *right)
{
	const struct listed_line *a = *(struct listed_line *const *)left,
				 *b = *(struct listed_line *const *)right;

	return ORDER(a->number, b->number);
}

const struct listing *listing_of(struct pool *pool, struct prof_profile *profile)
{
	struct lister lister = { pool, profile, pool_make(pool, struct listing), false };
	const struct prof_table *lines = table_or_empty(pool, profile, "lines"),
				*coverage = table_or_empty(pool, profile, "coverage");
	const struct prof_table *accesses = table_or_empty(pool, profile, "accesses");
	const double all_bytes = global_bytes(lines);
	double highest_count = 0;

	rows_each(row, lines)
		add_measurement(&lister, row,
				line_stalls_or_moves_data(row, all_bytes) ||
					get_number(row, COL_MAX_OCCUPANCY_PCT) >=
						HOT_OCCUPANCY_PCT);
	rows_each(row, accesses)
		if (has_cell(row, COL_FILE) && get_integer(row, COL_LINE))
			add_merged_lines(&lister, row);
	rows_each(row, coverage)
		highest_count = fmax(highest_count, get_number(row, COL_COUNT));
	rows_each(row, coverage)
		add_measurement(&lister, row,
				100 * ratio(get_number(row, COL_COUNT), highest_count) >=
					HOT_COUNT_PCT);
	vec_each(file, &lister.listing->files) {
		vec_sort(&(*file)->measured, by_number);
		vec_each(line, &(*file)->measured)
			(*line)->hot |= !lister.any_hot;
	}
	return lister.listing;
}

static void add_to_excerpt(struct pool *pool, const struct listed_file *file, uint64_t number,
			   listed_line_vec *lines)
{
	const struct listed_line *measured = map_get(&file->by_number, KEY_OF(number));
	struct listed_line line = measured ? *measured : (struct listed_line){ .number = number };

	if (lines->count && vec_last(lines)->number >= number)
		return;
	if (file->text && number <= file->text->count)
		line.text = clean_span(pool, file->text->items[number - 1]);
	line.text = or_empty(line.text);
	*vec_push(pool, lines) = line;
}

listed_line_vec listing_excerpt(struct pool *pool, const struct listed_file *file,
				enum excerpt excerpt, uint64_t context)
{
	const uint64_t length = file->text ? file->text->count : 0;
	listed_line_vec lines = { 0 };
	uint64_t next = 1;

	if (excerpt == EXCERPT_WHOLE)
		context = length;
	vec_each(line, &file->measured) {
		const uint64_t number = (*line)->number;

		if (excerpt == EXCERPT_HOT && !(*line)->hot)
			continue;
		for (next = MAX(next, number > context && excerpt != EXCERPT_WHOLE
					      ? number - context
					      : 1);
		     next <= length && (next <= number || next - number <= context); next++)
			add_to_excerpt(pool, file, next, &lines);
		add_to_excerpt(pool, file, number, &lines);
	}
	return lines;
}
