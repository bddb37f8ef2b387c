/*
 * TI's executables. Two symbols give the place and size of the counters, and a debug record for
 * each function says which of them are its own.
 */
#include "io/search.h"
#include "model/source_path.h"
#include "readers/ti/debug_records.h"
#include "readers/ti/ti.h"

enum {
	COUNTER_BYTES = 4,
	COFF_HEADER_BYTES = 22,
	COFF_VERSION_1 = 0xc1,
	COFF_VERSION_2 = 0xc2
};

/* The value of both symbols in a program without counters. */
#define NOT_INSTRUMENTED UINT64_C(0xffffffff)

struct counter_area {
	bool has_symbols; /* the executable has any at all */
	struct maybe start, size;
};

/* It starts with its version as 16 bits, in either byte order. */
static bool is_ti_coff(struct span head)
{
	if (head.size < COFF_HEADER_BYTES)
		return false;

	const bool has_zero_byte = !head.at[0] || !head.at[1];
	const unsigned char version = (unsigned char)(head.at[0] | head.at[1]);

	return has_zero_byte && (version == COFF_VERSION_1 || version == COFF_VERSION_2);
}

struct build *ti_build(struct profile *profile, struct input *input)
{
	if (!profile->counted_build) {
		struct build *build = build_new(profile->pool, input);

		build->used = true;
		*vec_push(profile->pool, &profile->builds) = build;
		profile->counted_build = build;
	}
	return profile->counted_build;
}

static struct maybe value_of(const GElf_Sym *symbol)
{
	const bool is_defined = symbol->st_shndx != SHN_UNDEF;
	const bool is_placeholder = (symbol->st_value & NOT_INSTRUMENTED) == NOT_INSTRUMENTED;

	return (struct maybe){ .known = is_defined && !is_placeholder, .value = symbol->st_value };
}

static void search_symbols(const struct elf_section *table, struct counter_area *area)
{
	Elf_Data *symbols = elf_converted(table);
	GElf_Sym symbol;

	/* Symbol 0 is always blank. */
	for (int i = 1; symbols && gelf_getsym(symbols, i, &symbol); i++) {
		const char *name = elf_string(table->file, table->header.sh_link, symbol.st_name);

		area->has_symbols = true;
		if (same_text(name, "__TI_prof_data_start"))
			area->start = value_of(&symbol);
		else if (same_text(name, "__TI_prof_data_size"))
			area->size = value_of(&symbol);
	}
}

static struct counter_area find_counters(const struct elf_file *file)
{
	struct counter_area area = { 0 };

	vec_each(section, &file->sections)
		if (section->header.sh_type == SHT_SYMTAB)
			search_symbols(section, &area);
	return area;
}

/* A function that the linker dropped keeps its record, with an address outside the counters. */
static bool lies_in_counters(const struct function_record *record, uint64_t start, uint64_t count)
{
	if (record->address < start || !record->counter_count)
		return false;

	const uint64_t offset = record->address - start;
	const uint64_t first = offset / COUNTER_BYTES;

	return offset % COUNTER_BYTES == 0 && first < count &&
	       record->counter_count <= count - first;
}

static void add_functions(struct profile *profile, const struct elf_file *file, uint64_t start,
			  struct counted_program *program)
{
	struct pool *pool = profile->pool;
	const function_record_vec records = ti_function_records(file);
	struct map addresses = { 0 }; /* of several records for one address, the first counts */

	vec_each(record, &records) {
		if (!lies_in_counters(record, start, program->counter_count) ||
		    !map_mark(file->pool, &addresses, KEY_OF(record->address)))
			continue;

		struct build *build = ti_build(profile, file->input);
		const struct counted_function function = {
			.name = span_copy(pool, span_of(record->name)),
			.location = { .path = source_mention(pool, build, record->path) },
			.first_counter = (size_t)((record->address - start) / COUNTER_BYTES),
			.counter_count = (size_t)record->counter_count,
		};

		*vec_push(pool, &program->functions) = function;
	}
}

static const char plain_kind[] = "ELF executable";
static const struct complaint stripped = {
	PROBLEM_STRIPPED,
	"is stripped: it lacks the symbols or the debug records that name the counters"
};

static bool read_program(struct profile *profile, const struct probe_input *probed)
{
	const struct counter_area area = find_counters(probed->elf);
	struct counted_program *program = pool_make(profile->pool, struct counted_program);

	program->input = probed->input;
	program->counter_count = (size_t)(area.size.value / COUNTER_BYTES);
	program->big_endian = probed->elf->header.e_ident[EI_DATA] == ELFDATA2MSB;
	add_functions(profile, probed->elf, area.start.value, program);
	if (!program->functions.count)
		file_is_unsupported(probed->file, plain_kind, stripped);
	else if (!profile->program)
		profile->program = program;
	else if (!inputs_are_equal(profile->program->input, program->input))
		profile->program->rival = program->input;
	return true;
}

/* Nothing in an executable without counters says that it was meant to have some. Names must do. */
static bool is_meant_for_a_pdat(const struct probe_input *probed)
{
	if (input_has_ending(probed->input, ".out"))
		return true;
	vec_each(file, &probed->profile->files)
		if (input_has_ending((*file)->input, ".pdat") || (*file)->format == &ti_pdat_format)
			return true;
	return false;
}

static struct complaint why_no_counters(const struct probe_input *probed, bool has_symbols)
{
	static const struct complaint unknown = {
		PROBLEM_UNKNOWN_FILE, "is an unknown file: ELF, with neither an FPGA image nor "
				      "TI's profile counters in it"
	};
	static const struct complaint not_instrumented = {
		PROBLEM_NOT_INSTRUMENTED,
		"is not instrumented: it was built without --gen_profile_info"
	};

	if (!is_meant_for_a_pdat(probed))
		return unknown;
	if (!has_symbols)
		return stripped;
	return not_instrumented;
}

static struct probe_result probe(const struct probe_input *probed)
{
	static const struct complaint coff = { PROBLEM_COFF,
					       "is a COFF executable; only ELF can be read" };

	/* The first counter of a raw dump may happen to be such a version. */
	if (is_ti_coff(probed->input->head) && !input_has_ending(probed->input, ".pdat"))
		return known_but_not_read(BY_SIGNATURE, "TI COFF executable", coff);
	if (!probed->elf)
		return not_mine();

	const struct counter_area area = find_counters(probed->elf);

	if (area.start.known && area.size.known && area.size.value)
		return mine_if(true, BY_SIGNATURE);
	if (!probed->file->named && !input_has_ending(probed->input, ".out"))
		return not_mine();
	return known_but_not_read(BY_GUESS, plain_kind, why_no_counters(probed, area.has_symbols));
}

/* An executable that cannot be read is an error if it leaves the .pdat beside it without names. */
static bool is_needed(const struct profile *profile, const struct profile_file *file)
{
	return !profile->program && file_in_use(&profile->files, &ti_pdat_format) &&
	       input_has_ending(file->input, ".out");
}

const struct format ti_program_format = {
	.name = "TI executable, instrumented",
	.role = FORMAT_BUILD,
	.probe = probe,
	.parse = read_program,
	.if_alone = { PROBLEM_NO_PDAT, "there is no .pdat to go with this executable" },
	.is_needed = is_needed,
};
