/*
 * From the paths that a build records to files with text. For each build:
 *
 *   1. Each path, after --path-map, is a lookup.
 *   2. It is looked for in the build's source table, and failing that on disk. After each search,
 *      different paths that found the same file contest it.
 *   3. The lookup is settled as found, ambiguous or missing. Spellings of one file then share it.
 *
 * At the end each file gets the shortest name that tells it from the others.
 */
#include <zlib.h>

#include "base/bounds.h"
#include "io/input.h"
#include "source/search.h"

/* A recorded path on its way to a file. */
struct lookup {
	struct source_path *source;
	struct path path; /* after --path-map */
	bool mapped;
	struct search_result result;
};

struct resolver {
	struct profile *profile;
	struct pool *pool; /* for what the profile need not keep */
	struct build *build;
	VEC(struct lookup) lookups;
	struct map files_by_identity;
};

static const char *identity_of(struct pool *pool, struct path path)
{
	if (path.windows)
		return path_fold_case(pool, path.text);
	return path.text;
}

static void gather_lookups(struct resolver *resolver)
{
	resolver->lookups.count = 0;
	vec_each(source, &resolver->build->paths) {
		struct lookup *lookup = vec_push(resolver->pool, &resolver->lookups);
		const struct span recorded = span_of((*source)->recorded);

		lookup->source = *source;
		/* No system has longer paths; the end is the part that matters. */
		lookup->path = path_normalise(
			resolver->pool, span_end(recorded) - MIN(recorded.size, MAX_PATH_BYTES));
		vec_each(mapping, &resolver->profile->options.path_maps)
			if (!lookup->mapped)
				lookup->mapped = path_map(resolver->pool, &lookup->path,
							  mapping->from, mapping->to);
	}
}

/* Two paths of one style, neither a tail of the other, cannot be spellings of one file. */
static bool are_different_files(const struct lookup *a, const struct lookup *b)
{
	const bool ignore_case = paths_ignore_case(a->path, b->path);

	return a->path.absolute == b->path.absolute && a->path.windows == b->path.windows &&
	       !path_has_tail(a->path, path_first_tail(b->path), ignore_case) &&
	       !path_has_tail(b->path, path_first_tail(a->path), ignore_case);
}

static bool has_one_candidate(const struct lookup *lookup)
{
	return lookup->result.best && !lookup->result.rival;
}

/* a/util.h must not lend its text to b/util.h: the better lookup keeps it, and a tie loses it. */
static void drop_contested_lookups(struct resolver *resolver)
{
	struct map strongest = { 0 }; /* from a candidate's identity to the best lookup on it */
	struct map tied = { 0 };      /* the set of those lookups that another has equalled */

	vec_each(lookup, &resolver->lookups) {
		if (!has_one_candidate(lookup))
			continue;

		const struct span identity = span_of(lookup->result.best->identity);
		void **slot = map_slot(resolver->pool, &strongest, identity);
		const struct lookup *other = *slot;

		if (!other || lookup->result.matched > other->result.matched)
			*slot = lookup;
		else if (lookup->result.matched == other->result.matched &&
			 lookup->result.matched != WHOLE_PATH && are_different_files(lookup, other))
			map_mark(resolver->pool, &tied, KEY_OF(*slot));
	}
	vec_each(lookup, &resolver->lookups) {
		if (!has_one_candidate(lookup) || lookup->result.matched == WHOLE_PATH)
			continue;

		const void *winner = map_get(&strongest, span_of(lookup->result.best->identity));

		if (map_get(&tied, KEY_OF(winner)) || are_different_files(lookup, winner))
			lookup->result.best = NULL;
	}
}

static void search_source_table(struct resolver *resolver)
{
	struct tail_index index = { 0 };

	vec_each(entry, &resolver->build->sources) {
		struct candidate *candidate = pool_make(resolver->pool, struct candidate);

		candidate->path = path_normalise(resolver->pool, entry->path);
		candidate->identity = identity_of(resolver->pool, candidate->path);
		candidate->spelling = entry->path;
		candidate->text = entry->text;
		tail_index_add(resolver->pool, &index, candidate);
	}
	vec_each(lookup, &resolver->lookups)
		lookup->result = tail_index_search(resolver->pool, &index, lookup->path);
	drop_contested_lookups(resolver);
}

static void search_disk(struct resolver *resolver)
{
	const string_vec near = disk_roots_near(resolver->pool, resolver->build->input->folder);

	vec_each(lookup, &resolver->lookups)
		if (!lookup->result.best)
			lookup->result = disk_search(resolver->pool, &resolver->profile->options,
						     &near, lookup->path);
	drop_contested_lookups(resolver);
}

/* The file of this identity, which is made, without text, if it is new. */
static struct source_file *file_for(struct resolver *resolver, const char *identity,
				    struct path path)
{
	struct profile *profile = resolver->profile;
	void **slot = map_slot(resolver->pool, &resolver->files_by_identity, span_of(identity));

	if (!*slot) {
		struct source_file *file = pool_make(profile->pool, struct source_file);

		file->path = path;
		file->path.text = span_copy(profile->pool, span_of(path.text));
		*vec_push(profile->pool, &profile->source_files) = file;
		*slot = file;
	}
	return *slot;
}

/* The file stays missing if it is on disk and cannot be read. */
static void take_text(struct pool *pool, struct source_file *file,
		      const struct candidate *candidate)
{
	struct span text = candidate->text;
	struct span line;

	if (text.at) {
		file->origin = ORIGIN_EMBEDDED;
	} else {
		text = disk_read(pool, candidate->path.text);
		if (!text.at)
			return;
		file->origin = ORIGIN_DISK;
	}
	while (span_next_line(&text, &line))
		*vec_push(pool, &file->lines) = line;
}

static void settle_found(struct resolver *resolver, const struct lookup *lookup)
{
	struct pool *pool = resolver->profile->pool;
	const struct candidate *best = lookup->result.best;
	/* Two builds may have compiled different text from one path. */
	const char *identity =
		pool_printf(resolver->pool, "%s\n%zu %lx", best->identity, best->text.size,
			    crc32_z(0, (const Bytef *)best->text.at, best->text.size));
	struct source_file *file = file_for(resolver, identity, best->path);

	if (file->origin == ORIGIN_MISSING)
		take_text(pool, file, best);
	lookup->source->file = file;
	lookup->source->origin = file->origin;
	lookup->source->table_spelling = best->spelling;
	lookup->source->match = lookup->result.how;
	if (file->origin == ORIGIN_MISSING)
		lookup->source->match = "unreadable";
	if (lookup->mapped)
		lookup->source->match = pool_printf(pool, "--path-map, %s", lookup->source->match);
}

/* Even with no text, device/k.cl and /home/u/device/k.cl are one file if nothing else could be. */
static void settle_missing(struct resolver *resolver)
{
	struct tail_index absolute = { 0 };

	vec_each(lookup, &resolver->lookups) {
		if (lookup->source->file || !lookup->path.absolute)
			continue;

		struct candidate *candidate = pool_make(resolver->pool, struct candidate);

		*candidate =
			(struct candidate){ .path = lookup->path,
					    .identity = identity_of(resolver->pool, lookup->path) };
		tail_index_add(resolver->pool, &absolute, candidate);
	}
	vec_each(lookup, &resolver->lookups) {
		if (lookup->source->file)
			continue;

		const struct search_result twin =
			tail_index_search(resolver->pool, &absolute, lookup->path);
		const bool is_twin = twin.best && !twin.rival &&
				     twin.matched >= strlen(path_first_tail(lookup->path));
		const struct path path = is_twin ? twin.best->path : lookup->path;

		lookup->source->file = file_for(resolver, identity_of(resolver->pool, path), path);
	}
}

static void settle_ambiguous(struct resolver *resolver, const struct lookup *lookup)
{
	struct source_path *source = lookup->source;

	source->origin = ORIGIN_AMBIGUOUS;
	source->file = file_for(resolver, identity_of(resolver->pool, lookup->path), lookup->path);
	source->match =
		pool_printf(resolver->profile->pool, "%s or %s", lookup->result.best->path.text,
			    lookup->result.rival->path.text);
	if (source->needs_text)
		log_warning(&resolver->profile->log, PROBLEM_SOURCE_AMBIGUOUS,
			    at_file(resolver->build->input->name),
			    "the source of %s is ambiguous, so none is shown: it could be %s",
			    source->recorded, source->match);
}

static void warn_of_missing(struct resolver *resolver)
{
	const bool searched_disk = !resolver->profile->options.no_disk_sources;
	string_vec missing = { 0 };

	vec_each(lookup, &resolver->lookups)
		if (lookup->source->origin == ORIGIN_MISSING && lookup->source->needs_text)
			*vec_push(resolver->pool, &missing) = lookup->source->recorded;
	if (missing.count)
		log_add(&resolver->profile->log, searched_disk ? PROF_WARNING : PROF_NOTE,
			PROBLEM_SOURCE_MISSING, at_file(resolver->build->input->name),
			"the source is missing for %s; the metrics are complete without it",
			join_names(resolver->pool, &missing));
}

static void resolve_build(struct resolver *resolver)
{
	gather_lookups(resolver);
	search_source_table(resolver);
	if (!resolver->profile->options.no_disk_sources)
		search_disk(resolver);
	vec_each(lookup, &resolver->lookups) {
		if (lookup->result.rival)
			settle_ambiguous(resolver, lookup);
		else if (lookup->result.best)
			settle_found(resolver, lookup);
	}
	settle_missing(resolver);
	warn_of_missing(resolver);
}

/* Files that have the same path but different text are told apart as k.cl and k.cl (2). */
static void name_files(struct resolver *resolver)
{
	struct profile *profile = resolver->profile;
	struct path_tails tails = { 0 };

	vec_each(file, &profile->source_files)
		path_tails_add(resolver->pool, &tails, (*file)->path);
	vec_each(item, &profile->source_files) {
		struct source_file *file = *item;
		const char *name =
			clean_string(profile->pool, path_unique_tail(&tails, file->path));

		file->name = name;
		for (unsigned version = 2; source_named(profile, file->name); version++)
			file->name = pool_printf(profile->pool, "%s (%u)", name, version);
		*map_slot(profile->pool, &profile->source_files_by_name, span_of(file->name)) =
			file;
	}
}

void sources_resolve(struct profile *profile)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct resolver resolver = { .profile = profile, .pool = scratch };

	vec_each(build, &profile->builds) {
		resolver.build = *build;
		if ((*build)->used)
			resolve_build(&resolver);
	}
	name_files(&resolver);
}
