/* profile_kernels.csv: each compute unit's stalls, as hardware emulation's simulator saw them. */
#include <math.h>

#include "readers/xrt/process/process.h"
#include "readers/xrt/summary/sheet.h"

/*
 * With the run's units known from elsewhere, one that only this file has is of an earlier design.
 */
static bool is_foreign_unit(const struct process *process, const struct sheet *sheet)
{
	const struct span name = sheet_text(sheet, "Compute Unit");

	if (map_get(&process->run->units_by_name, name))
		return false;
	if (!options_narrow(&process->profile->options))
		log_note(sheet->input->log, PROBLEM_LEFTOVER, at_file(sheet->input->name),
			 "its unit %.*s is left out, since the run has none of that name",
			 SPAN_QUOTE(name));
	return true;
}

static void read_unit_stalls(struct process *process, struct sheet *sheet)
{
	static const char *const stall_columns[UNIT_STALL_COUNT] = {
		[STALL_DATAFLOW] =
			"Intra-Kernel Dataflow Stalls (%)|Intra-Kernel Stream Stalls (%)",
		[STALL_MEMORY] = "External Memory Stalls (%)",
		[STALL_PIPE] = "External Stream Stalls (%)|Inter-Kernel Pipe Stalls (%)",
	};
	struct unit_totals *unit = unit_for_stalls(process, sheet_text(sheet, "Compute Unit"), NAN);

	if (!unit)
		return;
	unit->running_ms = sheet_number(sheet, "Running Time (us)") / 1000;
	if (isnan(unit->device_ms))
		unit->device_ms = unit->running_ms;
	for (enum unit_stall stall = 0; stall < UNIT_STALL_COUNT; stall++)
		unit->stall_ms[stall] =
			unit->running_ms * sheet_number(sheet, stall_columns[stall]) / 100;
}

/* Its other two tables, of functions and ports, have shares whose meaning varies by release. */
bool read_emulated_stalls(struct process *process, struct input *input)
{
	SCRATCH_POOL(scratch, process->pool);
	const bool units_are_known = process->run->units.count > 0;
	struct sheet sheet;

	if (!sheet_read(scratch, input, &sheet))
		return false;
	if (sheet.tables.count == 1 && sheet.ends_inside_table && !sheet.has_cut_line)
		log_warning(input->log, PROBLEM_CUT_FILE, at_file(input->name),
			    "the file ends inside its first table, so units may be missing");
	vec_each(table, &sheet.tables) {
		if (!span_is(table->title, EMULATED_UNITS_TITLE))
			continue;
		vec_each(row, &table->rows)
			if (sheet_take_row(&sheet, table, row, 0) &&
			    !(units_are_known && is_foreign_unit(process, &sheet)))
				read_unit_stalls(process, &sheet);
	}
	return !sheet.failed;
}

static struct probe_result probe(const struct probe_input *probed)
{
	return mine_if(preamble_has_title(probed->text, EMULATED_UNITS_TITLE), BY_SIGNATURE);
}

const struct format xrt_emulated_stalls_format = {
	.name = "XRT stalls, from hardware emulation",
	XRT_MEASUREMENT,
	.probe = probe,
	.endings = ENDINGS("profile_kernels.csv"),
	.extent = ANNOTATION,
};
