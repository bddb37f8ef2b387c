/* Putting each build together from the files that describe it. */
#include <math.h>

#include "base/bounds.h"
#include "intel/intel.h"

bool intel_read_loose_xml(struct prof_profile *profile, struct input *input)
{
	struct build *build = build_new(profile->pool, input);
	struct span text;

	if (!input_read_all(input, MAX_XML_BYTES, &text) ||
	    !profiler_xml_read(&profile->log, build, text))
		return false;
	input_close(input);
	if (build_counter_count(build))
		*vec_push(profile->pool, &profile->builds) = build;
	else
		input->kind = INPUT_UNPROFILED_BUILD;
	return true;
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

static enum kinship kinship_of(const struct input *input, const struct build *build)
{
	const bool same_folder = same_text(input->folder, build->input->folder);
	const bool same_stem = span_equal(input_stem(input), input_stem(build->input));

	if (input->skipped)
		return KIN_NONE;
	if (!input->named)
		return !same_folder ? KIN_NONE : same_stem ? KIN_SAME_STEM : KIN_SAME_FOLDER;
	return !same_folder ? KIN_NAMED : same_stem ? KIN_NAMED_SAME_STEM : KIN_NAMED_SAME_FOLDER;
}

/* Whether the file is plainly another build's, as b.source is beside a.aocx and b.aocx. */
static bool is_taken(const struct prof_profile *profile, const struct input *input,
		     const struct build *build)
{
	vec_each(other, &profile->builds)
		if (!build->derived_counters &&
		    kinship_of(input, *other) > kinship_of(input, build))
			return true;
	return false;
}

static struct input *closest(const struct prof_profile *profile, const struct build *build,
			     enum input_kind kind, enum kinship to_beat)
{
	struct input *best = NULL;

	vec_each(input, &profile->inputs)
		if ((*input)->kind == kind && kinship_of(*input, build) > to_beat &&
		    !is_taken(profile, *input, build)) {
			best = *input;
			to_beat = kinship_of(best, build);
		}
	return best;
}

void intel_attach_sources(const struct prof_profile *profile, struct build *build)
{
	const struct input *table = closest(profile, build, INPUT_SOURCE_TABLE,
					    build->sources.count ? KIN_EMBEDDED : KIN_NONE);

	if (!table && build->derived_counters)
		table = closest(profile, build, INPUT_CONTAINER, KIN_NONE);
	if (table && table->sources.count) {
		build->sources = table->sources;
		build->source_table_input = table;
	}
}

static bool attach_loose_files(struct prof_profile *profile, struct build *build)
{
	const struct input *report = closest(profile, build, INPUT_QUARTUS_REPORT, KIN_NONE);
	struct input *board = closest(profile, build, INPUT_BOARD_SPEC, KIN_NONE);
	struct span text;

	*vec_push(profile->pool, &build->folders) = build->input->folder;
	intel_attach_sources(profile, build);
	if (report && isnan(build->clock_mhz))
		build->clock_mhz = quartus_clock_mhz(report->head);
	return !board || build->memories.count ||
	       (input_read_all(board, MAX_XML_BYTES, &text) &&
		board_spec_read(&profile->log, build, board->name, text));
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

bool intel_complete_builds(struct prof_profile *profile)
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

void intel_describe_builds(struct prof_profile *profile)
{
	vec_each(item, &profile->builds) {
		const struct build *build = *item;
		double peak_mb_s = 0;

		if (!build->used || !build->layouts.count)
			continue;
		identity_add(profile, build->board, build->sdk, profile_clock_mhz(profile, build));
		vec_each(memory, &build->memories)
			peak_mb_s += memory->peak_mb_s;
		if (peak_mb_s > 0)
			profile->identity.peak_mb_s = peak_mb_s;
	}
}
