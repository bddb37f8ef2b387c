/*
 * Finding a solution's side files, and telling those of its synthesis from leftovers. No hash ties
 * them, and a checkout gives all files one date, so this goes by what is written in them.
 */
#include "readers/vitis/side/solution.h"

#include <math.h>

#include "io/folder.h"
#include "io/plain.h"
#include "readers/format.h"
#include "readers/vitis/side/side_files.h"

#define COSIM "HLS co-simulation report"
#define EXPORT "HLS export report"
#define TIMING_SUMMARY "Vivado timing summary"
#define LOG "HLS log"

#define OLDER_THAN_SYNTHESIS "it is dated before the synthesis"

struct solution {
	struct pool *pool, *scratch;
	struct compiled *compiled;
	struct compiled_kernel *kernel;
	const struct profile_file *report;
	const char *folder;
	struct span heading; /* of the synthesis report as text; empty if there is none */
	double date;         /* of the synthesis */
};

/* ---- Files ---- */

/* The path of that file of the solution, gzipped or not; NULL if there is none. */
static const char *find(const struct solution *solution, const char *format, ...) PRINTF_LIKE(2, 3);
static const char *find(const struct solution *solution, const char *format, ...)
{
	struct pool *scratch = solution->scratch;
	va_list arguments;

	va_start(arguments, format);

	const char *plain =
		path_in(scratch, solution->folder, pool_vprintf(scratch, format, arguments));
	const char *packed = pool_printf(scratch, "%s.gz", plain);

	va_end(arguments);
	if (is_regular_file(plain))
		return plain;
	return is_regular_file(packed) ? packed : NULL;
}

static struct log *log_new(struct pool *pool)
{
	struct log *log = pool_make(pool, struct log);

	log->pool = pool;
	return log;
}

/* For a file of which only a date or a name is wanted. Empty if it cannot be read. */
static struct span head_of(const struct solution *solution, const char *path)
{
	struct input *input = path ? input_from_path(log_new(solution->scratch), path) : NULL;

	return input && input_peek(input) ? input->head : span_of("");
}

/* NULL for no path. The file has a log of its own, until it is known what a fault in it means. */
static struct profile_file *add_file(const struct solution *solution, const char *path,
				     const char *kind)
{
	if (!path)
		return NULL;

	struct profile_file *file = pool_make(solution->pool, struct profile_file);

	*file = (struct profile_file){
		.input = input_from_path(log_new(solution->pool), path),
		.folder = solution->report->folder,
		.condition = FILE_SOUND,
		.format = &vitis_side_file_format,
		.kind = kind,
	};
	*vec_push(solution->pool, &solution->compiled->side_files) = file;
	return file;
}

static bool is_readable(const struct profile_file *file)
{
	return input_peek(file->input) && input_check_plain(file->input);
}

static void leave_out(struct profile_file *file, enum file_status status, const char *reason)
{
	file->status = status;
	file->reason = reason;
	file->input->log->entries.count = 0;
}

static void leave_out_stale(struct profile_file *file, const char *reason)
{
	leave_out(file, FILE_STALE, reason);
	log_note(file->input->log, PROBLEM_OTHER_SYNTHESIS, at_file(file->input->name),
		 "is left out: %s", reason);
}

/* If it `may_hide_failure`, no gate passes without it. */
static void leave_out_damaged(struct profile_file *file, bool may_hide_failure)
{
	struct log *log = file->input->log;
	const struct prof_diagnostic *damage = *vec_last(&log->entries);

	leave_out(file, FILE_UNUSABLE, damage->cause);
	file->condition = FILE_DAMAGED;
	file->damage = damage;
	log_add(log, may_hide_failure ? PROF_WARNING : PROF_NOTE,
		may_hide_failure ? PROBLEM_DAMAGED_FILE : PROBLEM_NOT_READ,
		at_line(file->input->name, damage->line), "is left out: %s", damage->cause);
	if (may_hide_failure)
		log_set_remedy(log, "Copy it again, or run that step again. %s",
			       problems[PROBLEM_DAMAGED_FILE].remedy);
}

/* ---- The co-simulation ---- */

static void add_simulation(const struct solution *solution)
{
	struct timing *timing = &solution->kernel->timing;
	struct profile_file *file = add_file(
		solution, find(solution, "sim/report/%s_cosim.rpt", solution->kernel->name), COSIM);
	struct cosim cosim;

	if (!file)
		return;
	if (!is_readable(file) || !cosim_read(solution->scratch, file->input, &cosim)) {
		leave_out_damaged(file, true);
	} else if (heading_date(heading_value(file->input->head, "Report time")) < solution->date) {
		leave_out_stale(file, OLDER_THAN_SYNTHESIS);
	} else if (cosim.outcome == SIMULATION_NONE) {
		leave_out(file, FILE_PASSED_OVER, "nothing was simulated");
	} else {
		timing->simulation = cosim.outcome;
		timing->simulated_cycles = cosim.max_cycles;
	}
}

/* ---- The routing ---- */

struct routed_file {
	struct profile_file *file; /* NULL if there is none */
	struct routing routing;
};

/* What the export in one language has left. */
struct implementation {
	struct routed_file export, summary;
};

static bool is_usable(const struct routed_file *routed)
{
	return routed->file && routed->file->status == FILE_IN_USE;
}

static const char *letters_and_digits(struct pool *pool, struct span name)
{
	struct text kept = { .pool = pool };

	for (const char *c = name.at; c < span_end(name); c++)
		if (is_letter(*c) || is_digit(*c))
			text_append(&kept, (struct span){ c, 1 });
	return path_fold_case(pool, text_string(&kept));
}

/* Vivado calls the part xc7a75tlftg256-2l just 7a75tl-ftg256. */
static bool is_other_part(const struct solution *solution, struct span device)
{
	const char *part = letters_and_digits(solution->scratch, span_of(solution->compiled->part));
	const char *routed = letters_and_digits(solution->scratch, device);

	return !strstr(part, routed) && !strstr(routed, part);
}

/* NULL if nothing speaks against it. */
static const char *why_not_of_synthesis(const struct solution *solution,
					const struct routing *routing)
{
	const double rounding_ns = 0.01;
	/* An export may be given a clock of its own, so that counts only if the dates cannot. */
	const bool is_dated = !isnan(routing->date - solution->date);

	if (routing->date < solution->date)
		return OLDER_THAN_SYNTHESIS;
	if (routing->top.size && !span_is(routing->top, solution->kernel->name))
		return "it is of another top function";
	if (is_other_part(solution, routing->device))
		return "it is for another part";
	if (!is_dated &&
	    fabs(routing->target_ns - solution->kernel->timing.target_ns) > rounding_ns)
		return "it is for another clock";
	return NULL;
}

static void judge_routing(const struct solution *solution, struct routed_file *routed, bool is_read)
{
	const char *why_stale = why_not_of_synthesis(solution, &routed->routing);

	if (!is_read)
		leave_out_damaged(routed->file, true);
	else if (why_stale)
		leave_out_stale(routed->file, why_stale);
	else if (!routed->routing.is_routed)
		leave_out(routed->file, FILE_PASSED_OVER, "its figures are from before routing");
}

/* Vivado's own project has one too, whose name does not say which top function it is of. */
static const char *find_summary(const struct solution *solution, const char *language)
{
	static const char *const steps[] = { "postroute_physopted", "routed" };
	const char *top = solution->kernel->name;
	const char *designs[] = { top, isnan(solution->date) ? top : "bd_0_wrapper" };
	const char *path = find(solution, "impl/%s/report/%s_timing_routed.rpt", language, top);

	array_each(step, steps)
		array_each(design, designs)
			if (!path)
				path = find(solution,
					    "impl/%s/project.runs/impl_1/%s_timing_summary_%s.rpt",
					    language, *design, *step);
	return path;
}

static const struct routing no_routing = { .date = NAN, .target_ns = NAN, .achieved_ns = NAN };

static struct routed_file read_summary(const struct solution *solution, const char *language)
{
	struct routed_file summary = {
		add_file(solution, find_summary(solution, language), TIMING_SUMMARY), no_routing
	};

	if (summary.file)
		judge_routing(solution, &summary,
			      is_readable(summary.file) &&
				      routing_read_summary(solution->scratch, summary.file->input,
							   &summary.routing));
	return summary;
}

/* The old XML has no date and no part. They are those of what was written with it. */
static void borrow_origin(const struct solution *solution, const char *language,
			  const struct routing *summary, struct routing *export)
{
	const char *twin =
		find(solution, "impl/report/%s/%s_export.rpt", language, solution->kernel->name);

	export->date = heading_date(heading_value(head_of(solution, twin), "Report date"));
	if (!isnan(export->date))
		return;
	export->date = summary->date;
	export->device = summary->device;
}

static struct routed_file read_export(const struct solution *solution, const char *language,
				      const struct routing *summary)
{
	const char *path = find(solution, "impl/report/%s/export_impl.xml", language);

	if (!path)
		path = find(solution, "impl/report/%s/%s_export.xml", language,
			    solution->kernel->name);

	struct routed_file export = { add_file(solution, path, EXPORT), no_routing };

	if (!export.file)
		return export;

	const bool is_read =
		is_readable(export.file) &&
		routing_read_export(solution->scratch, export.file->input, &export.routing);

	if (isnan(export.routing.date))
		borrow_origin(solution, language, summary, &export.routing);
	judge_routing(solution, &export, is_read);
	return export;
}

static struct implementation read_implementation(const struct solution *solution,
						 const char *language)
{
	const struct routed_file summary = read_summary(solution, language);

	return (struct implementation){ read_export(solution, language, &summary.routing),
					summary };
}

/* The figures that count: the export's, else the summary's. NULL if neither can be used. */
static const struct routing *routing_of(const struct implementation *implementation)
{
	if (is_usable(&implementation->export))
		return &implementation->export.routing;
	return is_usable(&implementation->summary) ? &implementation->summary.routing : NULL;
}

/* The later one, or else the slower. */
static bool is_preferred(const struct routing *routing, const struct routing *other)
{
	if (!routing || !other)
		return routing != NULL;
	return isnan(routing->date - other->date) ? routing->achieved_ns > other->achieved_ns
						  : routing->date > other->date;
}

static void supersede(const struct routed_file *routed)
{
	if (is_usable(routed))
		leave_out(routed->file, FILE_SUPERSEDED, "the other language's routing is taken");
}

static void add_routing(const struct solution *solution)
{
	const struct implementation verilog = read_implementation(solution, "verilog");
	const struct implementation vhdl = read_implementation(solution, "vhdl");
	const bool takes_vhdl = is_preferred(routing_of(&vhdl), routing_of(&verilog));
	const struct implementation *taken = takes_vhdl ? &vhdl : &verilog;
	const struct implementation *other = takes_vhdl ? &verilog : &vhdl;
	const struct routing *routing = routing_of(taken);
	const struct routed_file *summary = &taken->summary;

	if (!routing)
		return;
	supersede(&other->export);
	supersede(&other->summary);
	solution->kernel->timing.achieved_ns = routing->achieved_ns;
	vec_each(area, &routing->area) {
		area->kernel = solution->kernel->name;
		compiled_add_area(solution->pool, solution->compiled, *area);
	}
	if (is_usable(summary) && summary->routing.failed_check)
		log_warning(
			summary->file->input->log, PROBLEM_TIMING_CHECK,
			at_file(summary->file->input->name),
			"the routed design fails its check of %s, whatever its clock period says",
			summary->routing.failed_check);
}

/* ---- The log ---- */

/* It has the name that the solution had then, which a copy's folder may not. */
static const char *find_log(const struct solution *solution)
{
	struct span name = heading_value(solution->heading, "Solution");
	const char *real_folder = folder_real_path(solution->scratch, solution->folder);
	const char *names[] = { basename(span_copy(solution->scratch, span_cut(&name, ' '))),
				basename(or_empty(real_folder)), "../logs/hls_compile" };

	array_each(stem, names) {
		const char *path = **stem ? find(solution, "%s.log", *stem) : NULL;

		if (path)
			return path;
	}
	return NULL;
}

static void add_causes(const struct solution *solution)
{
	struct profile_file *file = add_file(solution, find_log(solution), LOG);

	if (!file)
		return;

	const struct synthesis_log *log =
		is_readable(file)
			? synthesis_log_read(solution->scratch, file->input, solution->kernel->name)
			: NULL;

	if (!log)
		leave_out_damaged(file, false);
	else if (!synthesis_log_is_of(log, solution->kernel))
		leave_out_stale(file, "its last synthesis is not that of the report");
	else
		synthesis_log_explain(log, solution->pool, solution->compiled, solution->kernel);
}

/* ---- The solution ---- */

/* As the user would spell it. NULL unless the file has the place and a name that HLS gave it. */
static const char *solution_of(struct pool *pool, const struct input *report)
{
	const struct span stem = input_stem(report);
	const char *folder = folder_of(pool, report->name);
	struct span spelt = span_of(folder);

	if (!input_can_reopen(report) || !(span_is(stem, "csynth") || span_ends(stem, "_csynth")))
		return NULL;
	if (span_is(spelt, "syn/report"))
		return ".";
	if (span_drop(&spelt, "/syn/report"))
		return span_copy(pool, spelt);
	return span_ends(span_of(report->folder), "/syn/report") ? path_in(pool, folder, "../..")
								 : NULL;
}

void solution_complete_kernel(struct pool *pool, struct compiled *compiled,
			      struct compiled_kernel *kernel, const struct profile_file *report)
{
	SCRATCH_POOL(scratch, pool);
	struct solution solution = { pool,   scratch, compiled,
				     kernel, report,  solution_of(scratch, report->input) };

	/* The kernel's name becomes part of paths. */
	if (!solution.folder || strchr(kernel->name, '/'))
		return;

	const char *text = find(&solution, "syn/report/%s_csynth.rpt", kernel->name);

	solution.heading =
		head_of(&solution, text ? text : find(&solution, "syn/report/csynth.rpt"));
	solution.date = heading_date(heading_value(solution.heading, "Date"));

	const size_t first = compiled->side_files.count;

	add_simulation(&solution);
	add_routing(&solution);
	add_causes(&solution);
	for (size_t i = first; i < compiled->side_files.count; i++)
		input_close(compiled->side_files.items[i]->input);
}

/* ---- A side file that is named ---- */

static const char *kind_of(struct span text)
{
	if (span_starts(text, "Report time") && span_find(text, "Simulation tool"))
		return COSIM;
	if (span_starts(text, "<") && span_find(text, "<AreaReport>"))
		return EXPORT;
	if (span_find(text, "| Tool Version") && span_find(text, "Timing Summary Report"))
		return TIMING_SUMMARY;
	return span_find(text, "INFO: [HLS 200-") ? LOG : NULL;
}

static struct probe_result probe(const struct probe_input *probed)
{
	const char *kind = probed->file->named ? kind_of(probed->text) : NULL;

	if (!kind)
		return not_mine();
	return known_but_not_read(
		BY_SHAPE, kind,
		(struct complaint){ PROBLEM_SIDE_FILE,
				    "is read only as a part of its HLS solution" });
}

const struct format vitis_side_file_format = {
	.name = "side file of an HLS solution",
	.role = FORMAT_REPORT,
	.probe = probe,
};
