/*
 * Walking the DWARF with libdw. The records lie at a fixed depth:
 *
 *	compile unit                 name: the source path
 *	  TAG_TI_PROFILE_DATA
 *	    TAG_TI_PROFILE_FUNCTION  name, location: its counters, AT_TI_COUNTER_COUNT
 *
 * To libdw's callers a lack of memory looks like the end of a list or a missing attribute, and
 * would lose functions without a word. So errno is looked at after every call that fails.
 */
#include "readers/ti/debug_records.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <errno.h>

enum {
	TAG_TI_PROFILE_DATA = 0x4090,
	TAG_TI_PROFILE_FUNCTION = 0x4091,
	AT_TI_COUNTER_COUNT = 0x2013
};

/* Where libdw has no way to fail it calls a handler, by default exit(), which gets no argument. */
static _Thread_local struct pool *pool_of_walk;

__attribute__((noreturn)) static void leave_walk(void)
{
	pool_out_of_memory(pool_of_walk);
}

/* Whether a call that gave this status succeeded. */
static bool succeeded(struct pool *pool, int status)
{
	if (status != 0)
		pool_check_errno(pool);
	return status == 0;
}

/* False unless the location is a plain address. */
static bool read_address(Dwarf_Die *function, uint64_t *address)
{
	Dwarf_Attribute attribute;
	Dwarf_Op *operations;
	size_t count;

	if (!dwarf_attr(function, DW_AT_location, &attribute) ||
	    dwarf_getlocation(&attribute, &operations, &count))
		return false;
	if (count != 1 || operations->atom != DW_OP_addr)
		return false;
	*address = operations->number;
	return true;
}

static bool read_counter_count(Dwarf_Die *function, uint64_t *count)
{
	Dwarf_Attribute attribute;

	return dwarf_formudata(dwarf_attr(function, AT_TI_COUNTER_COUNT, &attribute), count) == 0;
}

static void add_function(struct pool *pool, function_record_vec *records, Dwarf_Die *unit,
			 Dwarf_Die *function)
{
	struct function_record record = {
		.name = dwarf_diename(function),
		.path = dwarf_diename(unit),
	};

	if (record.name && read_address(function, &record.address) &&
	    read_counter_count(function, &record.counter_count))
		*vec_push(pool, records) = record;
	else
		pool_check_errno(pool);
}

static void add_functions(struct pool *pool, function_record_vec *records, Dwarf_Die *unit,
			  Dwarf_Die *profile_data)
{
	Dwarf_Die child;

	for (int status = dwarf_child(profile_data, &child); succeeded(pool, status);
	     status = dwarf_siblingof(&child, &child))
		if (dwarf_tag(&child) == TAG_TI_PROFILE_FUNCTION)
			add_function(pool, records, unit, &child);
}

static void add_unit(struct pool *pool, function_record_vec *records, Dwarf_Die *unit)
{
	Dwarf_Die child;

	for (int status = dwarf_child(unit, &child); succeeded(pool, status);
	     status = dwarf_siblingof(&child, &child))
		if (dwarf_tag(&child) == TAG_TI_PROFILE_DATA)
			add_functions(pool, records, unit, &child);
}

static void end_dwarf(void *dwarf)
{
	dwarf_end(dwarf);
}

/* NULL if the file has no DWARF. */
static Dwarf *open_dwarf(const struct elf_file *file)
{
	errno = 0;

	Dwarf *dwarf =
		pool_defer(file->pool, end_dwarf, dwarf_begin_elf(file->elf, DWARF_C_READ, NULL));

	if (!dwarf) {
		pool_check_errno(file->pool);
		return NULL;
	}
	pool_of_walk = file->pool;
	dwarf_new_oom_handler(dwarf, leave_walk);
	return dwarf;
}

function_record_vec ti_function_records(const struct elf_file *file)
{
	Dwarf *dwarf = open_dwarf(file);
	function_record_vec records = { 0 };
	Dwarf_Off offset = 0;
	Dwarf_Off next;
	size_t header_size;

	while (dwarf && dwarf_nextcu(dwarf, offset, &next, &header_size, NULL, NULL, NULL) == 0) {
		Dwarf_Die unit;

		if (dwarf_offdie(dwarf, offset + header_size, &unit))
			add_unit(file->pool, &records, &unit);
		else
			pool_check_errno(file->pool);
		offset = next;
	}
	return records;
}
