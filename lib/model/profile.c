/* What is known of a profile as a whole: its build's identity, and what was selected. */
#include "model/profile.h"

#include <math.h>

/* Clocks that are no further apart than this are the same clock. */
#define CLOCK_TOLERANCE_MHZ 1e-6
#define PEAK_TOLERANCE_MB_S 0.5

void profile_init(struct profile *profile, struct pool *pool, const struct catalog *catalog)
{
	*profile = (struct profile){
		.pool = pool,
		.log = { .pool = pool },
		.catalog = catalog,
		.identity = { .clock_mhz = NAN, .peak_mb_s = NAN },
	};
}

static void add_distinct(struct pool *pool, string_vec *list, const char *name)
{
	if (!name || !*name)
		return;
	name = clean_span(pool, span_of(name));
	vec_each(known, list)
		if (same_text(*known, name))
			return;
	*vec_push(pool, list) = name;
}

void identity_add(struct profile *profile, const char *board, const char *sdk, double clock_mhz)
{
	struct identity *identity = &profile->identity;

	add_distinct(profile->pool, &identity->boards, board);
	add_distinct(profile->pool, &identity->sdks, sdk);
	if (isnan(clock_mhz))
		return;
	/* This is false for the first clock, which is compared with NAN. */
	if (fabs(identity->clock_mhz - clock_mhz) > CLOCK_TOLERANCE_MHZ)
		identity->clocks_differ = true;
	identity->clock_mhz = identity->clocks_differ ? NAN : clock_mhz;
}

void identity_add_peak(struct identity *identity, double peak_mb_s)
{
	if (isnan(peak_mb_s) || peak_mb_s <= 0)
		return;
	if (fabs(identity->peak_mb_s - peak_mb_s) > PEAK_TOLERANCE_MB_S)
		identity->peaks_differ = true;
	identity->peak_mb_s = identity->peaks_differ ? NAN : peak_mb_s;
}

void identity_add_builds(struct profile *profile)
{
	if (profile->compiled && !profile->runs.count)
		identity_add(profile, profile->compiled->part, NULL, NAN);
	vec_each(item, &profile->builds) {
		const struct build *build = *item;
		double peak_mb_s = 0;

		if (!build->used || !build->layouts.count)
			continue;
		identity_add(profile, build->board, build->sdk, profile_clock_mhz(profile, build));
		vec_each(memory, &build->memories)
			peak_mb_s += memory->peak_mb_s;
		identity_add_peak(&profile->identity, peak_mb_s);
	}
}

static const char *joined_or_null(struct pool *pool, const string_vec *names)
{
	if (!names->count)
		return NULL;
	return join_names(pool, names);
}

struct prof_build identity_describe(struct pool *pool, const struct identity *identity)
{
	return (struct prof_build){
		.board = joined_or_null(pool, &identity->boards),
		.sdk = joined_or_null(pool, &identity->sdks),
		.clock_mhz = identity->clock_mhz,
		.peak_mb_s = identity->peak_mb_s,
	};
}

struct map profile_inputs_of_used_builds(struct pool *pool, const struct profile *profile)
{
	struct map inputs = { 0 };

	vec_each(build, &profile->builds) {
		if (!(*build)->used)
			continue;
		map_mark(pool, &inputs, ADDRESS_KEY((*build)->input));
		vec_each(input, &(*build)->other_inputs)
			map_mark(pool, &inputs, ADDRESS_KEY(*input));
	}
	return inputs;
}

static void add_input_once(struct pool *pool, input_vec *inputs, struct map *seen,
			   const struct input *input)
{
	if (map_mark(pool, seen, ADDRESS_KEY(input)))
		*vec_push(pool, inputs) = input;
}

/* Runs that each have a copy of a build beside them share that build, but not its files. */
static const input_vec *own_copy(const struct build *build, const struct run *run)
{
	const struct span folder = span_of(run->files.items[0]->input->folder);

	return build->inputs_by_folder.count > 1 ? map_get(&build->inputs_by_folder, folder) : NULL;
}

static bool is_another_runs(const struct profile *profile, const struct run *run,
			    const struct input *input)
{
	const struct folder *folder = map_get(&profile->folders_by_path, span_of(input->folder));

	return folder && folder->has_run && folder != run->files.items[0]->folder;
}

input_vec profile_inputs_of_run(struct pool *pool, const struct profile *profile,
				const struct run *run)
{
	input_vec inputs = { 0 };
	struct map seen = { 0 };

	vec_each(kernel, &run->kernels) {
		const struct build *build = (*kernel)->layout ? (*kernel)->layout->build : NULL;

		if (!build || !map_mark(pool, &seen, ADDRESS_KEY(build)))
			continue;

		const input_vec *copy = own_copy(build, run);

		/* A build that was worked out from a run's own file has no file besides. */
		if (!copy && !build->derived_counters)
			add_input_once(pool, &inputs, &seen, build->input);
		vec_each(input, copy ? copy : &build->other_inputs)
			add_input_once(pool, &inputs, &seen, *input);
	}
	if (profile->program && run->execution.data_sets.count)
		add_input_once(pool, &inputs, &seen, profile->program->input);
	vec_each(file, &run->files)
		add_input_once(pool, &inputs, &seen, (*file)->input);
	if (run->list)
		add_input_once(pool, &inputs, &seen, run->list->input);
	if (profile->compiled)
		vec_each(input, &profile->compiled->build->other_inputs)
			if (!is_another_runs(profile, run, *input))
				add_input_once(pool, &inputs, &seen, *input);
	return inputs;
}

double profile_clock_mhz(const struct profile *profile, const struct build *build)
{
	if (profile->options.fmax_mhz > 0)
		return profile->options.fmax_mhz;
	return build->clock_mhz;
}

const char *profile_selection(struct pool *pool, const struct profile *profile)
{
	if (profile->saved.selection)
		return profile->saved.selection;
	return options_describe_selection(pool, &profile->options);
}

const char *profile_kernel_selection(struct pool *pool, const struct profile *profile)
{
	const char *saved = or_empty(profile->saved.kernel_selection);
	const char *wanted = options_describe_kernels(pool, &profile->options);

	if (!*saved)
		return wanted;
	if (!*wanted || same_text(wanted, saved))
		return saved;
	return pool_printf(pool, "%s, then %s", saved, wanted);
}

/* It goes by the note that each emulated run has, since every release has saved those. */
enum target profile_target(const struct profile *profile)
{
	size_t software_count = 0, hardware_count = 0;

	vec_each(entry, &profile->log.entries) {
		if (!same_text((*entry)->code, problems[PROBLEM_EMULATED_TIMES].code))
			continue;
		if (span_find(span_of((*entry)->cause), "Software Emulation"))
			software_count++;
		else
			hardware_count++;
	}
	if (!software_count && !hardware_count)
		return TARGET_BOARD;
	if (MAX(software_count, hardware_count) < profile->runs.count)
		return TARGET_MIXED;
	return software_count ? TARGET_SOFTWARE_EMULATION : TARGET_HARDWARE_EMULATION;
}

const char *target_in_words(enum target target)
{
	static const char *const words[] = {
		[TARGET_BOARD] = "on a board",
		[TARGET_HARDWARE_EMULATION] = "in hardware emulation",
		[TARGET_SOFTWARE_EMULATION] = "in software emulation",
		[TARGET_MIXED] = "only partly in emulation",
	};

	return words[target];
}

/* Each run takes both of these from the file that stands for it. */
static const struct profile_file *first_file(const struct run *run)
{
	return run->files.items[0];
}

const char *profile_command_digest(const struct profile *profile)
{
	const char *digest = NULL;

	vec_each(run, &profile->runs) {
		const char *own = first_file(*run)->stamp.command_digest;

		if (!own || (digest && !same_text(own, digest)))
			return NULL;
		digest = own;
	}
	return digest;
}

double profile_date(const struct profile *profile)
{
	double earliest = NAN;

	vec_each(run, &profile->runs) {
		if (isnan(first_file(*run)->stamp.date))
			return NAN;
		earliest = fmin(earliest, first_file(*run)->stamp.date);
	}
	return earliest;
}
