/*
 * The synthesis report of Vitis HLS and Vivado HLS, as XML or as text. From 2020.2, csynth.xml and
 * csynth.rpt have every module of a kernel. In every release, each module also has a
 * NAME_csynth.xml and a NAME_csynth.rpt of its own. modules.h has a map of the reader.
 */
#include "base/bounds.h"
#include "base/text.h"
#include "io/plain.h"
#include "readers/format.h"
#include "readers/vitis/kernel.h"
#include "readers/vitis/side/solution.h"

#define SOLUTION_OF_VPP "solution" /* what v++ calls that of each kernel */

/* ---- The files of one folder ---- */

static bool parse(struct pool *pool, struct synthesis_file *file)
{
	struct input *input = file->source->input;
	struct span text;

	if (!input_read_all(input, MAX_XML_BYTES, &text) || !input_check_plain(input))
		return false;
	return span_starts(span_trim(text), "<") ? parse_csynth_xml(pool, text, file)
						 : parse_csynth_text(pool, text, file);
}

/* A file that could not be read, and why. */
struct failure {
	const struct profile_file *source;
	struct log log;
};

typedef VEC(struct failure) failure_vec;

static void add_file(struct pool *pool, const struct profile_file *source,
		     synthesis_file_vec *files, failure_vec *failures)
{
	struct synthesis_file *file = pool_make(pool, struct synthesis_file);
	struct input *input = source->input;
	struct log *log = input->log, own_log = { .pool = log->pool };

	*file = (struct synthesis_file){ source, .target_ns = NAN, .estimated_ns = NAN };
	input->log = &own_log;

	const bool is_parsed = parse(pool, file);

	input_close(input);
	input->log = log;
	if (is_parsed)
		*vec_push(pool, files) = file;
	else
		*vec_push(pool, failures) = (struct failure){ source, own_log };
}

/* A damaged file does no harm where another has what it would have said. */
static bool check_failures(struct pool *pool, const synthesis_file_vec *files,
			   const failure_vec *failures)
{
	struct map described = { 0 };
	bool has_csynth_xml = false, is_whole_named = false;

	vec_each(file, files) {
		has_csynth_xml |= span_is(input_plain_name((*file)->source->input), "csynth.xml");
		is_whole_named |= (*file)->source->named && has_whole_kernel(*file);
		vec_each(module, &(*file)->modules)
			*map_slot(pool, &described, span_of((*module)->name)) = *module;
	}
	vec_each(failure, failures) {
		const struct input *input = failure->source->input;
		struct span module;

		module_in_file_name(input_plain_name(input), &module);

		const bool has_twin =
			module.size ? map_get(&described, module) != NULL : has_csynth_xml;

		if (failure->source->named || !(has_twin || is_whole_named)) {
			log_append(input->log, &failure->log);
			return false;
		}
	}
	return true;
}

static bool read_folder(struct pool *pool, const file_vec *sources, synthesis_vec *kernels)
{
	synthesis_file_vec files = { 0 };
	failure_vec failures = { 0 };

	vec_each(source, sources)
		add_file(pool, *source, &files, &failures);
	return check_failures(pool, &files, &failures) && merge_files(pool, &files, kernels);
}

/* ---- The kernels of a design ---- */

static bool read_folders(struct pool *pool, const file_vec *files, synthesis_vec *kernels)
{
	VEC(file_vec *) folders = { 0 };
	struct map by_path = { 0 };

	vec_each(file, files) {
		void **slot = map_slot(pool, &by_path, span_of((*file)->input->folder));
		file_vec *folder = *slot;

		if (!folder)
			*slot = folder = *vec_push(pool, &folders) = pool_make(pool, file_vec);
		*vec_push(pool, folder) = *file;
	}
	vec_each(folder, &folders)
		if (!read_folder(pool, *folder, kernels))
			return false;
	return true;
}

/* v++ keeps a copy of some text beside its solutions. Of each kernel, the best form is kept. */
static bool drop_repeated_kernels(struct pool *pool, synthesis_vec *kernels)
{
	struct map numbers = { 0 };
	size_t kept_count = 0;

	vec_each(kernel, kernels) {
		const size_t number = map_number(pool, &numbers, span_of(kernel->file->top->name));
		struct synthesis *kept = &kernels->items[number];

		if (number == kept_count)
			kernels->items[kept_count++] = *kernel;
		else if (!check_same_build(kept->file, kernel->file))
			return false;
		else if (kernel->file->form < kept->file->form)
			*kept = *kernel;
	}
	kernels->count = kept_count;
	return true;
}

/* Only v++ makes one design of several kernels, which are then for one device. */
static bool check_one_design(struct pool *pool, const synthesis_vec *kernels)
{
	if (kernels->count < 2)
		return true;

	const struct synthesis_file *first = kernels->items[0].file;
	struct log *log = first->source->input->log;
	string_vec others = { 0 };
	bool is_one_build = true;

	vec_each(kernel, kernels) {
		const struct synthesis_file *file = kernel->file;

		is_one_build &= (!file->solution || same_text(file->solution, SOLUTION_OF_VPP)) &&
				(!file->part || !first->part || same_text(file->part, first->part));
		if (file != first)
			*vec_push(pool, &others) = file->source->input->name;
	}
	if (is_one_build)
		return true;
	log_error(log, PROBLEM_SEVERAL_REPORTS, at_file(first->source->input->name),
		  "and %s are the reports of different designs", join_names(pool, &others));
	log_set_remedy(log, "Name the one that you mean, as in: prof-report %s",
		       shell_word(pool, first->source->input->name));
	return false;
}

/* The XML does not name its tool. Vitis HLS took the place of Vivado HLS with 2020.2. */
static const char *tool_and_release(struct pool *pool, const struct synthesis_file *file)
{
	if (!file->release)
		return NULL;

	const char *by_release = strcmp(file->release, "2020.2") < 0 ? "Vivado HLS" : "Vitis HLS";

	return pool_printf(pool, "%s %s", file->tool ? file->tool : by_release, file->release);
}

static bool read_kernel(struct pool *pool, struct compiled *compiled,
			const struct synthesis *synthesis)
{
	const struct synthesis_file *file = synthesis->file;
	struct compiled_kernel *kernel = add_synthesised_kernel(pool, compiled, synthesis);

	if (!kernel)
		return false;
	compiled->build->sdk = tool_and_release(pool, file);
	if (file->part)
		compiled->part = span_copy(pool, span_of(file->part));
	solution_complete_kernel(pool, compiled, kernel, file->source);
	return true;
}

/* The kernels share the device. Each counts once, since their reports do not tell of copies. */
static void add_area_of_design(struct pool *pool, struct compiled *compiled)
{
	SCRATCH_POOL(scratch, pool);
	VEC(struct area *) totals = { 0 };
	struct map by_resource = { 0 };

	vec_each(area, &compiled->area) {
		if (area->basis != BASIS_ESTIMATED)
			continue;

		void **slot = map_slot(scratch, &by_resource, span_of(area->resource));
		struct area *total = *slot;

		if (!total) {
			*slot = total = *vec_push(scratch, &totals) =
				pool_make(scratch, struct area);
			*total = (struct area){ .resource = area->resource, .available = NAN };
		}
		total->used += area->used;
		total->available = fmax(total->available, area->available);
		total->stated_pct =
			isnan(total->available) ? total->stated_pct + area->stated_pct : 0;
	}
	vec_each(total, &totals)
		compiled_add_area(pool, compiled, **total);
}

static bool read_report(struct pool *pool, struct compiled *compiled, const file_vec *files)
{
	SCRATCH_POOL(scratch, pool);
	synthesis_vec kernels = { 0 };

	if (!read_folders(scratch, files, &kernels) || !drop_repeated_kernels(scratch, &kernels) ||
	    !check_one_design(scratch, &kernels))
		return false;
	vec_each(kernel, &kernels)
		if (!read_kernel(pool, compiled, kernel))
			return false;
	if (kernels.count > 1)
		add_area_of_design(pool, compiled);
	return true;
}

/* ---- Knowing the files ---- */

static bool is_part(struct span name)
{
	struct span module;

	return module_in_file_name(name, &module);
}

/* The module that the start of a file says it is of, if that is a synthesis report. */
static struct span top_in(struct span head)
{
	const char *tag = span_find(head, "<TopModelName>");

	if (!span_starts(head, "<"))
		return top_in_title(head);

	struct span rest = tag ? span_between(tag, span_end(head)) : span_of("");

	span_cut(&rest, '>');
	return span_trim(span_cut(&rest, '<'));
}

/* A copy under another name may well be of another build than the files around it. */
static bool has_parts_beside(const struct input *input)
{
	struct span module;

	return module_in_file_name(input_plain_name(input), &module) &&
	       (!module.size || span_equal(module, top_in(span_trim(input->head))));
}

/* v++ has TEMP/XO/KERNEL/KERNEL/solution, and copies of the text in TEMP/reports/XO/hls_reports. */
static const char *build_folder_of(struct pool *pool, const char *path)
{
	struct span solution = span_of(path);

	span_drop(&solution, "/syn/report");

	const char *folder = span_copy(pool, solution), *parent = folder_of(pool, folder);
	const char *grandparent = folder_of(pool, parent);

	if (same_text(basename(folder), SOLUTION_OF_VPP) &&
	    same_text(basename(parent), basename(grandparent)))
		return folder_of(pool, folder_of(pool, grandparent));
	if (same_text(basename(folder), "hls_reports") &&
	    same_text(basename(grandparent), "reports"))
		return folder_of(pool, grandparent);
	return NULL;
}

static struct probe_result probe(const struct probe_input *probed)
{
	const struct span text = probed->text;
	const bool is_report = span_starts(text, "<") ? span_find(text, "<profile>") &&
								span_find(text, "<ReportVersion>")
						      : top_in_title(text).size > 0;

	return mine_if(is_report &&
			       (probed->file->named || is_part(input_plain_name(probed->input))),
		       BY_SIGNATURE);
}

const struct format vitis_report_format = {
	.name = "HLS synthesis report",
	.role = FORMAT_REPORT,
	.probe = probe,
	.if_unused = "the report cannot be used",
	.read_report = read_report,
	.report_places = ENDINGS("syn/report"),
	.is_report_part = is_part,
	.has_parts_beside = has_parts_beside,
	.build_folder_of = build_folder_of,
};
