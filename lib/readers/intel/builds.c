/* Putting each build together from the files that describe it. */
#include <math.h>

#include "base/bounds.h"
#include "readers/intel/intel.h"

void intel_build_is_unprofiled(struct profile_file *file)
{
	file_is_not_read(file, "Intel build without -profile",
			 (struct complaint){ PROBLEM_NOT_PROFILED,
					     "was built without -profile, so it has no counters" });
}

/* A build without counters in a folder explains a poor report only if the folder has no better. */
bool intel_build_is_needed(const struct profile *profile, const struct input *input)
{
	const bool has_better =
		profile->builds.count || file_in_use(&profile->files, &intel_profile_json_format);
	const bool has_mon = file_in_use(&profile->files, &intel_mon_format);

	(void)input;
	return !has_better && (has_mon || !profile_has_measurement(profile));
}

/* How surely a file belongs to a build. */
enum kinship {
	KIN_NONE,
	KIN_SAME_FOLDER,
	KIN_EMBEDDED,
	KIN_SAME_STEM,
	KIN_NAMED,
	KIN_NAMED_SAME_FOLDER,
	KIN_NAMED_SAME_STEM
};

static enum kinship kinship_of(const struct profile_file *file, const struct build *build)
{
	const bool same_folder = same_text(file->input->folder, build->input->folder);
	const bool same_stem = span_equal(input_stem(file->input), input_stem(build->input));

	if (!same_folder)
		return file->named ? KIN_NAMED : KIN_NONE;
	if (same_stem)
		return file->named ? KIN_NAMED_SAME_STEM : KIN_SAME_STEM;
	return file->named ? KIN_NAMED_SAME_FOLDER : KIN_SAME_FOLDER;
}

/* Whether the file is plainly another build's, as b.source is beside a.aocx and b.aocx. */
static bool is_taken(const struct profile *profile, const struct profile_file *file,
		     const struct build *build)
{
	vec_each(other, &profile->builds)
		if (!build->derived_counters && kinship_of(file, *other) > kinship_of(file, build))
			return true;
	return false;
}

static const struct profile_file *closest(const struct profile *profile, const struct build *build,
					  const struct format *format, enum kinship to_beat)
{
	const struct profile_file *best = NULL;

	vec_each(file, &profile->files)
		if (is_in_use_as(*file, format) && kinship_of(*file, build) > to_beat &&
		    !is_taken(profile, *file, build)) {
			best = *file;
			to_beat = kinship_of(best, build);
		}
	return best;
}

void intel_attach_sources(const struct profile *profile, struct build *build)
{
	const struct profile_file *table = closest(profile, build, &intel_source_table_format,
						   build->sources.count ? KIN_EMBEDDED : KIN_NONE);

	if (!table && build->derived_counters)
		table = closest(profile, build, &intel_container_format, KIN_NONE);
	if (table && table->sources.count) {
		build->sources = table->sources;
		build->source_table_input = table->input;
	}
}

static bool attach_loose_files(struct profile *profile, struct build *build)
{
	const struct profile_file *report =
		closest(profile, build, &intel_quartus_report_format, KIN_NONE);
	const struct profile_file *board =
		closest(profile, build, &intel_board_spec_format, KIN_NONE);
	struct span text;

	*vec_push(profile->pool, &build->folders) = build->input->folder;
	intel_attach_sources(profile, build);
	if (report && isnan(build->clock_mhz))
		build->clock_mhz = quartus_clock_mhz(report->input->head);
	return !board || build->memories.count ||
	       (input_read_all(board->input, MAX_XML_BYTES, &text) &&
		board_spec_read(&profile->log, build, board->input->name, text));
}

static bool memories_agree(const struct build *a, const struct build *b)
{
	if (!a->memories.count || !b->memories.count)
		return true;

	const struct board_memory *x = a->memories.items, *y = b->memories.items;

	return same_text(a->board, b->board) && a->memories.count == b->memories.count &&
	       !(fabs(x->peak_mb_s - y->peak_mb_s) > 0) &&
	       x->bank_width_bits.count == y->bank_width_bits.count &&
	       (!x->bank_width_bits.count ||
		*x->bank_width_bits.items == *y->bank_width_bits.items);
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
	/* Only beside each other can what one lacks be taken to be as the other has it. */
	const bool together = same_text(a->input->folder, b->input->folder);
	const bool clocks_agree = isnan(a->clock_mhz) == isnan(b->clock_mhz)
					  ? !(fabs(a->clock_mhz - b->clock_mhz) > 0)
					  : together;

	return clocks_agree && builds_count_alike(a, b) && memories_agree(a, b) &&
	       sources_agree(a, b);
}

static void absorb(struct pool *pool, struct build *build, const struct build *twin)
{
	*vec_push(pool, &build->folders) = twin->input->folder;
	if (isnan(build->clock_mhz))
		build->clock_mhz = twin->clock_mhz;
	if (!build->board || !*build->board)
		build->board = twin->board;
	if (!build->sdk || !*build->sdk)
		build->sdk = twin->sdk;
	if (!build->memories.count)
		build->memories = twin->memories;
	if (!build->sources.count)
		build->sources = twin->sources;
}

bool intel_complete_builds(struct profile *profile)
{
	struct build **builds = profile->builds.items;
	size_t kept = 0;

	vec_each(build, &profile->builds)
		if (!attach_loose_files(profile, *build))
			return false;
	vec_each(build, &profile->builds) {
		size_t twin = 0;

		while (twin < kept && !are_one(builds[twin], *build))
			twin++;
		if (twin < kept)
			absorb(profile->pool, builds[twin], *build);
		else
			builds[kept++] = *build;
	}
	profile->builds.count = kept;
	return true;
}
