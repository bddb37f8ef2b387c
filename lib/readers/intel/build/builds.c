/*
 * Putting each build together from the files that describe it. First each build takes the loose
 * files that lie closest to it. Then builds that are only different forms of one are merged, so
 * that they are not rivals for the rows of a profile.mon.
 */
#include <math.h>

#include "base/bounds.h"
#include "readers/intel/intel.h"

void intel_mark_unprofiled(struct profile_file *file)
{
	file_is_unsupported(
		file, "Intel build without -profile",
		(struct complaint){ PROBLEM_NOT_PROFILED,
				    "was built without -profile, so it has no counters" });
}

/* A build without counters in a folder explains a poor report only if the folder has no better. */
bool intel_build_is_needed(const struct profile *profile, const struct profile_file *file)
{
	const bool has_better =
		profile->builds.count || file_in_use(&profile->files, &intel_profile_json_format);
	const bool has_mon = file_in_use(&profile->files, &intel_mon_format);

	(void)file;
	return !has_better && (has_mon || !has_file_that(&profile->files, is_measurement_in_use));
}

/* ---- Loose files ---- */

/* How surely a file belongs to a build, from least to most. "Named" is by the user. */
enum kinship {
	KIN_NONE,
	KIN_SAME_FOLDER,
	KIN_EMBEDDED,  /* the build's own sources, which only the kinships below displace */
	KIN_SAME_STEM, /* in the same folder too, as k.source is to k.aocx */
	KIN_NAMED,
	KIN_NAMED_SAME_FOLDER,
	KIN_NAMED_SAME_STEM
};

static enum kinship kinship_of(const struct profile_file *file, const struct input *build)
{
	const bool same_folder = same_text(file->input->folder, build->folder);
	const bool same_stem = span_equal(input_stem(file->input), input_stem(build));

	if (file->named) {
		if (!same_folder)
			return KIN_NAMED;
		return same_stem ? KIN_NAMED_SAME_STEM : KIN_NAMED_SAME_FOLDER;
	}
	if (!same_folder)
		return KIN_NONE;
	return same_stem ? KIN_SAME_STEM : KIN_SAME_FOLDER;
}

/* Whether the file is plainly another build's, as b.source is beside a.aocx and b.aocx. */
static bool is_closer_to_another(const struct profile_file *file, const struct build *build)
{
	/* The build in a profile.json is one of the others over again, and may share its files. */
	if (build->derived_counters)
		return false;
	vec_each(other, &file->folder->files)
		if (is_build_in_use(*other) &&
		    kinship_of(file, (*other)->input) > kinship_of(file, build->input))
			return true;
	return false;
}

/* Of the files of this format that are closer to the build than `to_beat`; NULL if none is. */
static const struct profile_file *closest_file(const struct profile *profile,
					       const struct build *build,
					       const struct format *format, enum kinship to_beat)
{
	const struct folder *folder =
		map_get(&profile->folders_by_path, span_of(build->input->folder));
	const file_vec candidates[] = { profile->named_files,
					folder ? folder->files : (file_vec){ 0 } };
	const struct profile_file *best = NULL;

	array_each(files, candidates)
		vec_each(file, files) {
			const enum kinship kinship = is_in_use_as(*file, format)
							     ? kinship_of(*file, build->input)
							     : KIN_NONE;

			if (kinship > to_beat && !is_closer_to_another(*file, build)) {
				best = *file;
				to_beat = kinship;
			}
		}
	return best;
}

void intel_attach_sources(const struct profile *profile, struct build *build)
{
	const enum kinship to_beat = build->sources.count ? KIN_EMBEDDED : KIN_NONE;
	const struct profile_file *table =
		closest_file(profile, build, &intel_source_table_format, to_beat);

	/* A profile.json has no source text, so it may borrow a container's. */
	if (!table && build->derived_counters)
		table = closest_file(profile, build, &intel_container_format, KIN_NONE);
	if (table && table->sources.count) {
		build->sources = table->sources;
		*vec_push(profile->pool, &build->other_inputs) = table->input;
	}
}

static bool attach_loose_files(struct profile *profile, struct build *build)
{
	const struct profile_file *report =
		closest_file(profile, build, &intel_quartus_report_format, KIN_NONE);
	const struct profile_file *board =
		closest_file(profile, build, &intel_board_spec_format, KIN_NONE);
	struct span text;

	intel_attach_sources(profile, build);
	if (report && isnan(build->clock_mhz)) {
		build->clock_mhz = quartus_clock_mhz(report->input->head);
		*vec_push(profile->pool, &build->other_inputs) = report->input;
	}
	if (!board || build->memories.count)
		return true;
	*vec_push(profile->pool, &build->other_inputs) = board->input;
	if (!input_read_all(board->input, MAX_XML_BYTES, &text))
		return false;
	return board_spec_read(&profile->log, build, board->input->name, text);
}

/* ---- Merging. Two builds agree on a thing if nothing that both say about it differs. ---- */

static bool banks_agree(const struct board_memory *a, const struct board_memory *b)
{
	if (a->bank_width_bits.count != b->bank_width_bits.count)
		return false;
	if (!a->bank_width_bits.count)
		return true;
	return a->bank_width_bits.items[0] == b->bank_width_bits.items[0];
}

static bool memories_agree(const struct build *a, const struct build *b)
{
	if (!a->memories.count || !b->memories.count)
		return true;
	if (!same_text(a->board, b->board) || a->memories.count != b->memories.count)
		return false;

	const struct board_memory *default_of_a = &a->memories.items[0];
	const struct board_memory *default_of_b = &b->memories.items[0];

	return !known_to_differ(default_of_a->peak_mb_s, default_of_b->peak_mb_s) &&
	       banks_agree(default_of_a, default_of_b);
}

static bool clocks_agree(const struct build *a, const struct build *b)
{
	const bool only_one_is_known = isnan(a->clock_mhz) != isnan(b->clock_mhz);

	/* Clocks vary between compiles, so a missing one is assumed only within a folder. */
	if (only_one_is_known)
		return same_text(a->input->folder, b->input->folder);
	return !known_to_differ(a->clock_mhz, b->clock_mhz);
}

static bool sources_agree(const struct build *a, const struct build *b)
{
	for (size_t i = 0; i < MIN(a->sources.count, b->sources.count); i++)
		if (!span_equal(a->sources.items[i].text, b->sources.items[i].text))
			return false;
	return true;
}

/* An .aocx, its .aoco, its loose XML and a copy with mended paths are all one build. */
static bool are_one(const struct build *a, const struct build *b)
{
	return clocks_agree(a, b) && builds_count_alike(a, b) && memories_agree(a, b) &&
	       sources_agree(a, b);
}

/* Fills in what the build lacks from its twin. */
static void absorb(struct pool *pool, struct build *build, const struct build *twin)
{
	*vec_push(pool, &build->other_inputs) = twin->input;
	vec_each(input, &twin->other_inputs)
		*vec_push(pool, &build->other_inputs) = *input;
	if (isnan(build->clock_mhz))
		build->clock_mhz = twin->clock_mhz;
	build->stands_with_its_clock |= twin->stands_with_its_clock;
	if (is_unset(build->board))
		build->board = twin->board;
	if (is_unset(build->part))
		build->part = twin->part;
	if (is_unset(build->sdk))
		build->sdk = twin->sdk;
	if (!build->memories.count)
		build->memories = twin->memories;
	if (!build->sources.count)
		build->sources = twin->sources;
}

static void add_form(struct pool *pool, struct build *build, const struct build *form)
{
	void **slot = map_slot(pool, &build->inputs_by_folder, span_of(form->input->folder));
	input_vec *inputs = *slot ? *slot : pool_make(pool, input_vec);

	*slot = inputs;
	*vec_push(pool, inputs) = form->input;
	vec_each(input, &form->other_inputs)
		*vec_push(pool, inputs) = *input;
}

/* The first of the builds that is one with this; NULL if none is. */
static struct build *find_twin(struct build *const *builds, size_t count, const struct build *build)
{
	for (size_t i = 0; i < count; i++)
		if (are_one(builds[i], build))
			return builds[i];
	return NULL;
}

static void merge_twins(struct profile *profile)
{
	struct build **kept = profile->builds.items; /* the list is closed up in place */
	size_t kept_count = 0;

	vec_each(build, &profile->builds) {
		struct build *earlier = find_twin(kept, kept_count, *build);

		add_form(profile->pool, earlier ? earlier : *build, *build);
		if (earlier)
			absorb(profile->pool, earlier, *build);
		else
			kept[kept_count++] = *build;
	}
	profile->builds.count = kept_count;
}

bool intel_complete_builds(struct profile *profile)
{
	vec_each(build, &profile->builds)
		if (!attach_loose_files(profile, *build))
			return false;
	merge_twins(profile);
	return true;
}
