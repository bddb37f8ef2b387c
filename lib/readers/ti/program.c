/* The executable's symbols and debug records say which counters are whose. */
#include <dwarf.h>
#include <elfutils/libdw.h>

#include "model/source_path.h"
#include "readers/ti/ti.h"

enum {
	TAG_TI_PROFILE_DATA = 0x4090,
	TAG_TI_PROFILE_FUNCTION = 0x4091,
	AT_TI_COUNTER_COUNT = 0x2013,
	COUNTER_BYTES = 4
};

#define NOT_INSTRUMENTED UINT64_C(0xffffffff)

struct counter_area {
	bool has_symbols;
	struct maybe start, size;
};

static bool is_ti_coff(struct span head)
{
	const size_t header_bytes = 22;

	if (head.size < header_bytes)
		return false;

	const unsigned char low = (unsigned char)(head.at[0] | head.at[1]);

	return (!head.at[0] || !head.at[1]) && (low == 0xc1 || low == 0xc2);
}

struct build *ti_build(struct profile *profile, struct input *input)
{
	if (!profile->counted_build) {
		profile->counted_build = *vec_push(profile->pool, &profile->builds) =
			build_new(profile->pool, input);
		profile->counted_build->used = true;
	}
	return profile->counted_build;
}

static struct counter_area find_counters(const struct elf_file *file)
{
	struct counter_area area = { 0 };

	vec_each(section, &file->sections) {
		Elf_Data *symbols = section->header.sh_type == SHT_SYMTAB
					    ? elf_getdata(section->section, NULL)
					    : NULL;
		GElf_Sym symbol;

		for (int i = 1; symbols && gelf_getsym(symbols, i, &symbol); i++) {
			const char *name =
				elf_strptr(file->elf, section->header.sh_link, symbol.st_name);
			const struct maybe value = { symbol.st_shndx != SHN_UNDEF &&
							     (symbol.st_value & NOT_INSTRUMENTED) !=
								     NOT_INSTRUMENTED,
						     symbol.st_value };

			area.has_symbols = true;
			if (same_text(name, "__TI_prof_data_start"))
				area.start = value;
			else if (same_text(name, "__TI_prof_data_size"))
				area.size = value;
		}
	}
	return area;
}

static bool address_of(Dwarf_Die *function, uint64_t *address)
{
	Dwarf_Attribute attribute;
	Dwarf_Op *operations;
	size_t count;

	if (!dwarf_attr(function, DW_AT_location, &attribute) ||
	    dwarf_getlocation(&attribute, &operations, &count) || count != 1 ||
	    operations->atom != DW_OP_addr)
		return false;
	*address = operations->number;
	return true;
}

struct program_reader {
	struct profile *profile;
	struct input *input;
	struct counted_program *program;
	uint64_t start;
	struct map addresses;
};

static void read_function(struct program_reader *reader, Dwarf_Die *unit, Dwarf_Die *function)
{
	struct pool *pool = reader->profile->pool;
	const uint64_t available = reader->program->counter_count;
	Dwarf_Attribute attribute;
	Dwarf_Word count;
	uint64_t address;

	if (dwarf_tag(function) != TAG_TI_PROFILE_FUNCTION || !dwarf_diename(function) ||
	    !address_of(function, &address) ||
	    dwarf_formudata(dwarf_attr(function, AT_TI_COUNTER_COUNT, &attribute), &count))
		return;

	/* A function that the linker dropped keeps its record, with an address outside the
	 * counters. */
	const uint64_t offset = address - reader->start, first = offset / COUNTER_BYTES;

	if (address < reader->start || offset % COUNTER_BYTES || !count || first >= available ||
	    count > available - first || !map_mark(pool, &reader->addresses, KEY_OF(address)))
		return;

	const struct source_path *path =
		source_mention(pool, ti_build(reader->profile, reader->input), dwarf_diename(unit));

	*vec_push(pool, &reader->program->functions) =
		(struct counted_function){ span_copy(pool, span_of(dwarf_diename(function))),
					   { .path = path },
					   (size_t)first,
					   (size_t)count };
}

static void read_unit(struct program_reader *reader, Dwarf_Die *unit)
{
	Dwarf_Die child, function;

	for (int end = dwarf_child(unit, &child); !end; end = dwarf_siblingof(&child, &child))
		if (dwarf_tag(&child) == TAG_TI_PROFILE_DATA)
			for (int last = dwarf_child(&child, &function); !last;
			     last = dwarf_siblingof(&function, &function))
				read_function(reader, unit, &function);
}

static void end_dwarf(void *dwarf)
{
	dwarf_end(dwarf);
}

static void read_debug_records(struct program_reader *reader, const struct elf_file *file)
{
	Dwarf *dwarf =
		pool_defer(file->pool, end_dwarf, dwarf_begin_elf(file->elf, DWARF_C_READ, NULL));
	size_t header_size;
	Dwarf_Die unit;

	for (Dwarf_Off offset = 0, next;
	     dwarf && !dwarf_nextcu(dwarf, offset, &next, &header_size, NULL, NULL, NULL);
	     offset = next)
		if (dwarf_offdie(dwarf, offset + header_size, &unit))
			read_unit(reader, &unit);
}

static const char plain_kind[] = "ELF executable";
static const struct complaint stripped = {
	PROBLEM_STRIPPED,
	"is stripped: it lacks the symbols or the debug records that name the counters"
};

static bool read_program(struct profile *profile, const struct specimen *specimen)
{
	const struct counter_area area = find_counters(specimen->elf);
	struct program_reader reader = {
		.profile = profile,
		.input = specimen->file->input,
		.program = pool_make(profile->pool, struct counted_program),
		.start = area.start.value,
	};

	reader.program->input = reader.input;
	reader.program->counter_count = (size_t)(area.size.value / COUNTER_BYTES);
	read_debug_records(&reader, specimen->elf);
	if (!reader.program->functions.count)
		file_is_not_read(specimen->file, plain_kind, stripped);
	else if (!profile->program)
		profile->program = reader.program;
	return true;
}

/* Nothing in an executable without counters says that it was meant to have some. Names must do. */
static bool is_meant_for_a_pdat(const struct specimen *specimen)
{
	vec_each(file, &specimen->profile->files)
		if (input_has_ending((*file)->input, ".pdat") || (*file)->format == &ti_pdat_format)
			return true;
	return input_has_ending(specimen->input, ".out");
}

static struct complaint why_no_counters(const struct specimen *specimen, bool has_symbols)
{
	static const struct complaint unknown = {
		PROBLEM_UNKNOWN_FILE, "is an unknown file: ELF, with neither an FPGA image nor "
				      "TI's profile counters in it"
	};
	static const struct complaint not_instrumented = {
		PROBLEM_NOT_INSTRUMENTED,
		"is not instrumented: it was built without --gen_profile_info"
	};

	if (!is_meant_for_a_pdat(specimen))
		return unknown;
	return has_symbols ? not_instrumented : stripped;
}

static struct claim probe(const struct specimen *specimen)
{
	static const struct complaint coff = { PROBLEM_COFF,
					       "is a COFF executable; only ELF can be read" };

	if (is_ti_coff(specimen->input->head))
		return known_but_not_read(BY_SIGNATURE, "TI COFF executable", coff);
	if (!specimen->elf)
		return not_mine();

	const struct counter_area area = find_counters(specimen->elf);

	if (area.start.known && area.size.known && area.size.value)
		return mine_if(true, BY_SIGNATURE);
	return known_but_not_read(BY_GUESS, plain_kind,
				  why_no_counters(specimen, area.has_symbols));
}

/* It then explains why the .pdat beside it has no names. */
static bool is_needed(const struct profile *profile, const struct input *input)
{
	return !profile->program && file_in_use(&profile->files, &ti_pdat_format) &&
	       input_has_ending(input, ".out");
}

const struct format ti_program_format = {
	.name = "TI executable, instrumented",
	.role = FORMAT_BUILD,
	.probe = probe,
	.read_build = read_program,
	.if_alone = { PROBLEM_NO_PDAT, "there is no .pdat to go with this executable" },
	.is_needed = is_needed,
};
