/* Gathering the rows of `lines`, `accesses`, `loops` and `coverage` by source file and line. */
#include "layout/listing.h"

#include "base/units.h"
#include "loading.h"
#include "messages.h"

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
		if (is_global(line))
			bytes += fmax(0, get_number(line, COL_BYTES));
	return bytes;
}

bool line_stalls_or_moves_data(struct row line, double all_bytes)
{
	const double traffic_pct = 100 * ratio(get_number(line, COL_BYTES), all_bytes);
	const bool stalls = get_number(line, COL_MAX_STALL_PCT) >= HOT_STALL_PCT;
	const bool moves_data = is_global(line) && traffic_pct >= HOT_TRAFFIC_PCT;

	return stalls || moves_data;
}

/* Adds the file if it is new. */
static struct listed_file *file_named(struct lister *lister, const char *name)
{
	void **slot = map_slot(lister->pool, &lister->listing->by_name, span_of(name));

	if (!*slot) {
		struct listed_file *file = pool_make(lister->pool, struct listed_file);

		file->name = name;
		file->text = profile_source_lines(lister->profile, name);
		*vec_push(lister->pool, &lister->listing->files) = file;
		*slot = file;
	}
	return *slot;
}

/* Adds the line if it is new. */
static struct listed_line *line_numbered(struct pool *pool, struct listed_file *file,
					 uint64_t number)
{
	void **slot = map_slot(pool, &file->by_number, KEY_OF(number));

	if (!*slot) {
		struct listed_line *line = pool_make(pool, struct listed_line);

		line->number = number;
		*vec_push(pool, &file->measured) = line;
		*slot = line;
	}
	return *slot;
}

static bool names_a_line(struct row row)
{
	return has_cell(row, COL_FILE) && get_integer(row, COL_LINE) != 0;
}

static void add_measurement(struct lister *lister, struct row row, bool is_hot)
{
	if (!names_a_line(row))
		return;

	struct listed_file *file = file_named(lister, get_text(row, COL_FILE));
	struct listed_line *line = line_numbered(lister->pool, file, get_integer(row, COL_LINE));

	file->has_counts = has_cell(row, COL_COUNT);
	line->text = get_text(row, COL_SOURCE);
	if (is_hot) {
		line->hot = true;
		lister->any_hot = true;
	}
	*vec_push(lister->pool, &line->marks) = (struct line_mark){ .row = row };
}

static bool was_last_merged_into(const struct listed_line *line, uint64_t number)
{
	if (!line->marks.count)
		return false;

	const struct line_mark *last = vec_last(&line->marks);

	return last->merged && get_integer(last->row, COL_LINE) == number;
}

/* Marks a line as part of an access that counts on another line, and is hot if that one is. */
static void add_merged_line(struct lister *lister, struct row access, const char *file,
			    uint64_t number)
{
	struct listed_line *line = line_numbered(lister->pool, file_named(lister, file), number);
	struct listed_file *target_file = file_named(lister, get_text(access, COL_FILE));
	const struct listed_line *target =
		line_numbered(lister->pool, target_file, get_integer(access, COL_LINE));

	if (target->hot)
		line->hot = true;
	/* An unrolled loop merges the same lines many times over. */
	if (!was_last_merged_into(line, target->number))
		*vec_push(lister->pool, &line->marks) = (struct line_mark){
			.row = access,
			.merged = true,
			.is_in_other_file = !cell_is(access, COL_FILE, file),
		};
}

/* Parses "LINE", which leaves *file as it is, or "FILE:LINE". False for anything else. */
static bool parse_place(struct pool *pool, struct span place, const char **file, uint64_t *number)
{
	const char *colon = span_find_last(place, ":");

	if (!colon)
		return span_to_u64(place, number);
	if (!span_to_u64(span_between(colon + 1, span_end(place)), number))
		return false;
	*file = span_copy(pool, span_between(place.at, colon));
	return true;
}

/*
 * Takes the next place off a list like "200 201 my util.h:7". A file's name may have spaces in it,
 * so an entry grows word by word until it is a place.
 */
static bool take_place(struct pool *pool, struct span *list, const char **file, uint64_t *number)
{
	const char *start = list->at;

	while (list->size)
		if (parse_place(pool, span_between(start, span_end(span_cut(list, ' '))), file,
				number))
			return true;
	return false;
}

/* Calls the function for each line that the column lists. A bare number is in the row's file. */
static void for_listed_lines(struct lister *lister, struct row row, enum column_id column,
			     void (*add)(struct lister *lister, struct row row, const char *file,
					 uint64_t number))
{
	struct span rest = span_of(get_text(row, column));

	while (rest.size) {
		const char *file = get_text(row, COL_FILE);
		uint64_t number;

		if (take_place(lister->pool, &rest, &file, &number) && file && number)
			add(lister, row, file, number);
	}
}

static void add_metrics(struct lister *lister, const struct prof_table *lines)
{
	const double all_bytes = global_bytes(lines);

	rows_each(row, lines) {
		const bool is_busy = get_number(row, COL_MAX_OCCUPANCY_PCT) >= HOT_OCCUPANCY_PCT;
		const bool is_hot = is_busy || line_stalls_or_moves_data(row, all_bytes);

		add_measurement(lister, row, is_hot);
	}
}

static void add_loops(struct lister *lister, const struct prof_table *loops)
{
	rows_each(loop, loops)
		add_measurement(lister, loop, get_integer(loop, COL_IMPAIRED) > 0);
}

static void add_counts(struct lister *lister, const struct prof_table *coverage)
{
	double highest = 0;

	rows_each(row, coverage)
		highest = fmax(highest, get_number(row, COL_COUNT));
	rows_each(row, coverage) {
		const bool is_hot =
			100 * ratio(get_number(row, COL_COUNT), highest) >= HOT_COUNT_PCT;

		add_measurement(lister, row, is_hot);
	}
}

static int by_number(const void *left, const void *right)
{
	const struct listed_line *a = *(struct listed_line *const *)left;
	const struct listed_line *b = *(struct listed_line *const *)right;

	return ORDER(a->number, b->number);
}

struct listing *listing_of(struct pool *pool, struct prof_profile *profile)
{
	struct lister lister = {
		.pool = pool,
		.profile = profile,
		.listing = pool_make(pool, struct listing),
	};

	if (!log_has(profile_messages(pool, profile), PROBLEM_OTHER_REPORT))
		add_loops(&lister, table_for_people(pool, profile, "loops"));
	add_metrics(&lister, table_for_people(pool, profile, "lines"));
	rows_each(access, table_for_people(pool, profile, "accesses"))
		if (names_a_line(access))
			for_listed_lines(&lister, access, COL_OTHER_LINES, add_merged_line);
	add_counts(&lister, table_or_empty(pool, profile, "coverage"));
	vec_each(file, &lister.listing->files) {
		vec_sort(&(*file)->measured, by_number);
		if (!lister.any_hot)
			vec_each(line, &(*file)->measured)
				(*line)->hot = true;
	}
	return lister.listing;
}

static void add_culprit(struct lister *lister, struct row loop, const char *file, uint64_t number)
{
	struct listed_line *line = line_numbered(lister->pool, file_named(lister, file), number);

	/* The loop's own mark says as much. */
	if (cell_is(loop, COL_FILE, file) && get_integer(loop, COL_LINE) == number)
		return;
	line->hot |= get_integer(loop, COL_IMPAIRED) > 0;
	*vec_push(lister->pool, &line->marks) = (struct line_mark){
		.row = loop,
		.is_culprit = true,
		.is_in_other_file = !cell_is(loop, COL_FILE, file),
	};
}

void listing_add_culprits(struct pool *pool, struct listing *listing, struct prof_profile *profile)
{
	struct lister lister = { .pool = pool, .profile = profile, .listing = listing };

	if (log_has(profile_messages(pool, profile), PROBLEM_OTHER_REPORT))
		return;
	rows_each(loop, table_for_people(pool, profile, "loops"))
		if (names_a_line(loop))
			for_listed_lines(&lister, loop, COL_CAUSE_LINES, add_culprit);
	vec_each(file, &listing->files)
		vec_sort(&(*file)->measured, by_number);
}

void listing_blame(struct listing *listing, struct row finding)
{
	if (!names_a_line(finding))
		return;

	const uint64_t number = get_integer(finding, COL_LINE);
	const struct listed_file *file =
		map_get(&listing->by_name, span_of(get_text(finding, COL_FILE)));
	struct listed_line *line = file ? map_get(&file->by_number, KEY_OF(number)) : NULL;

	if (line)
		line->hot = line->blamed = true;
}

static bool is_in_excerpt(const struct listed_line *line, enum excerpt excerpt)
{
	if (excerpt == EXCERPT_BLAMED)
		return line->blamed;
	return line->hot || excerpt != EXCERPT_HOT;
}

/* Does nothing if the excerpt has reached that line already. */
static void add_to_excerpt(struct pool *pool, const struct listed_file *file, uint64_t number,
			   listed_line_vec *lines)
{
	const struct listed_line *measured = map_get(&file->by_number, KEY_OF(number));
	struct listed_line line = { .number = number };

	if (lines->count && vec_last(lines)->number >= number)
		return;
	if (measured)
		line = *measured;
	if (file->text && number <= file->text->count)
		line.text = clean_span(pool, file->text->items[number - 1]);
	line.text = or_empty(line.text);
	*vec_push(pool, lines) = line;
}

/* The lines up to the measured one, and those that follow it closely. No sum here can overflow. */
static bool is_before_context_ends(uint64_t number, uint64_t measured, uint64_t context)
{
	return number <= measured || number - measured <= context;
}

listed_line_vec listing_excerpt(struct pool *pool, const struct listed_file *file,
				enum excerpt excerpt, uint64_t context)
{
	const uint64_t length = file->text ? file->text->count : 0;
	listed_line_vec lines = { 0 };
	uint64_t next = 1; /* the first line of the text that is neither added nor skipped */

	if (excerpt == EXCERPT_WHOLE)
		context = length;
	vec_each(line, &file->measured) {
		const uint64_t number = (*line)->number;

		if (!is_in_excerpt(*line, excerpt))
			continue;
		if (excerpt != EXCERPT_WHOLE && number > context)
			next = MAX(next, number - context);
		for (; next <= length && is_before_context_ends(next, number, context); next++)
			add_to_excerpt(pool, file, next, &lines);
		/* A measured line is shown even if the text is missing, or ends before it. */
		add_to_excerpt(pool, file, number, &lines);
	}
	return lines;
}
