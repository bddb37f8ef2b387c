/* Collecting the input files, and reading those that describe a build. */
#include <dirent.h>
#include <errno.h>
#include <unistd.h>

#include "input/elf.h"
#include "input/identify.h"
#include "input/load.h"
#include "intel/intel.h"
#include "ti/ti.h"

static struct input *add_input(struct prof_profile *profile, struct input *input, bool named)
{
	input->named = named;
	return *vec_push(profile->pool, &profile->inputs) = input;
}

static bool is_regular_file(const char *path)
{
	struct stat status;

	return !stat(path, &status) && S_ISREG(status.st_mode);
}

/* An old copy of a run would be added to the new one. */
static bool is_hidden_or_backup(const char *name)
{
	static const char *const endings[] = { "~", ".bak", ".old", ".orig", ".tmp" };

	array_each(ending, endings)
		if (span_ends(span_of(name), *ending))
			return true;
	return name[0] == '.';
}

static int compare_versions(const void *left, const void *right)
{
	return strverscmp(*(const char *const *)left, *(const char *const *)right);
}

static void add_folder(struct prof_profile *profile, const char *path, DIR *folder)
{
	SCRATCH_POOL(scratch, profile->pool);
	const char *prefix = same_text(path, ".")
				     ? ""
				     : pool_printf(scratch, "%s%s", path,
						   span_ends(span_of(path), "/") ? "" : "/");
	string_vec files = { 0 };

	for (const struct dirent *entry; (entry = readdir(folder));) {
		const char *file = pool_printf(scratch, "%s%s", prefix, entry->d_name);

		if (!is_hidden_or_backup(entry->d_name) && !same_text(file, "-") &&
		    is_regular_file(file))
			*vec_push(scratch, &files) = file;
	}
	vec_sort(&files, compare_versions);
	vec_each(file, &files)
		add_input(profile, input_from_path(&profile->log, *file), false);
	*vec_push(profile->pool, &profile->folders) = span_copy(profile->pool, span_of(path));
}

void load_add_path(struct prof_profile *profile, const char *path)
{
	SCRATCH_POOL(scratch, profile->pool);
	DIR *folder = same_text(path, "-") ? NULL : folder_open(scratch, path);

	if (folder)
		add_folder(profile, path, folder);
	else
		add_input(profile, input_from_path(&profile->log, path), true);
}

bool load_add_memory(struct prof_profile *profile, const char *name, struct span bytes)
{
	struct input *input = input_from_memory(&profile->log, name, bytes);

	return input && add_input(profile, input, true);
}

struct input *first_input(const struct prof_profile *profile, enum input_kind kind)
{
	vec_each(input, &profile->inputs)
		if ((*input)->kind == kind && !(*input)->skipped)
			return *input;
	return NULL;
}

/* A missing profile is the commonest question of all, and "no such file" does not answer it. */
static bool check_exists(const struct input *input)
{
	const bool is_mon = input_has_ending(input, ".mon");

	if (input->given_fd >= 0 || !access(input->name, F_OK) || errno != ENOENT ||
	    !(is_mon || input_has_ending(input, ".pdat")))
		return true;
	return refuse(input->log, is_mon ? PROBLEM_NO_PROFILE : PROBLEM_NO_PDAT,
		      at_file(input->name), "there is no such file");
}

/* A file that is given twice, or both by name and in a folder, is read once. */
static void drop_repeats(struct prof_profile *profile, size_t from, struct map *seen)
{
	size_t kept = from;

	for (size_t i = from; i < profile->inputs.count; i++) {
		struct input *input = profile->inputs.items[i], *earlier = NULL;
		struct stat status;

		if (!(input->given_fd < 0 ? stat(input->name, &status)
					  : fstat(input->given_fd, &status))) {
			const uint64_t identity[] = { status.st_dev, status.st_ino };
			void **slot = map_slot(profile->pool, seen, KEY_OF(identity));

			earlier = *slot;
			*slot = earlier ? earlier : input;
		}
		if (!earlier) {
			profile->inputs.items[kept++] = input;
			continue;
		}
		if (!from && (input->named || earlier->named))
			log_note(&profile->log, PROBLEM_COUNTED_ONCE, at_file(input->name),
				 "is given more than once, and counts once");
		earlier->named |= input->named;
	}
	profile->inputs.count = kept;
}

static bool inspect_elf(struct prof_profile *profile, struct input *input)
{
	SCRATCH_POOL(scratch, profile->pool);
	const struct elf_file *file = elf_file_open(scratch, input);

	if (!file)
		return false;
	return is_intel_elf(file) ? intel_read_elf(profile, file) : ti_read_program(profile, file);
}

static bool inspect(struct prof_profile *profile, struct input *input)
{
	if (!check_exists(input) || !input_peek(input))
		return false;
	if (is_elf(input->head))
		return inspect_elf(profile, input);
	if (!identify(input))
		return false;
	if (input->kind == INPUT_PROFILER_XML)
		return intel_read_loose_xml(profile, input);
	return input->kind != INPUT_UNKNOWN ||
	       refuse(input->log, PROBLEM_UNKNOWN_FILE, at_file(input->name),
		      "is an unknown file: no kind of profile, build or saved report");
}

/* A folder holds all sorts of things. One that is no profile's by name or content is passed over.
 */
static bool inspect_or_skip(struct prof_profile *profile, struct input *input)
{
	const size_t logged = profile->log.entries.count;

	if (inspect(profile, input))
		return true;
	input->skipped = true;
	if (input->named || has_profile_name(input)) {
		if (!input->head.size || is_elf(input->head) || input->kind != INPUT_UNKNOWN)
			input->kind = INPUT_UNUSABLE;
		input->named = true;
		return false;
	}
	input->kind = INPUT_UNKNOWN;
	profile->log.entries.count = logged;
	return true;
}

static bool has_named_source_table(const struct prof_profile *profile)
{
	vec_each(input, &profile->inputs)
		if ((*input)->kind == INPUT_SOURCE_TABLE && (*input)->named)
			return true;
	return false;
}

static void add_source_tables_beside(struct prof_profile *profile)
{
	static const char *const endings[] = { ".source", ".source.gz" };

	for (size_t i = 0, count = profile->inputs.count; i < count; i++) {
		const struct input *input = profile->inputs.items[i];
		const struct span stem = span_between(input->name, span_end(input_stem(input)));

		if (input->kind != INPUT_CONTAINER || !input->named || input->given_fd >= 0)
			continue;
		array_each(ending, endings) {
			const char *path = pool_printf(profile->pool, "%.*s%s", (int)stem.size,
						       stem.at, *ending);

			if (is_regular_file(path))
				add_input(profile, input_from_path(&profile->log, path), false);
		}
	}
}

static bool inspect_from(struct prof_profile *profile, size_t first, struct map *seen)
{
	bool well = true;

	drop_repeats(profile, first, seen);
	for (size_t i = first; i < profile->inputs.count; i++)
		if (!carry_on(profile, &well, inspect_or_skip(profile, profile->inputs.items[i])))
			break;
	return well;
}

bool load_inspect_inputs(struct prof_profile *profile)
{
	struct map seen = { 0 };
	bool well = true;

	if (!carry_on(profile, &well, inspect_from(profile, 0, &seen)))
		return false;

	const size_t given = profile->inputs.count;

	if (!has_named_source_table(profile))
		add_source_tables_beside(profile);
	return inspect_from(profile, given, &seen) && well;
}
