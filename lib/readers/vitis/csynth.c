/*
 * The synthesis report of Vitis HLS and Vivado HLS. From 2020.2, csynth.xml has every module of a
 * kernel. Before that it has the top one, and each module has a NAME_csynth.xml of its own.
 */
#include <math.h>

#include "base/bounds.h"
#include "base/xml_tree.h"
#include "readers/format.h"
#include "readers/vitis/modules.h"
#include "readers/vitis/side/solution.h"

static const struct xml_node *parse(struct pool *pool, struct input *input)
{
	struct span text;

	if (!input_read_all(input, MAX_XML_BYTES, &text))
		return NULL;

	const struct xml_node *root =
		xml_tree_read(pool, input->log, text, input->name, "the synthesis report");

	if (!root || xml_text_at(root, "UserAssignments/TopModelName").size)
		return root;
	log_error(input->log, PROBLEM_MALFORMED, at_file(input->name), "names no top module");
	return NULL;
}

static double amount_at(const struct xml_node *node, const char *path)
{
	double amount;

	return span_to_real(xml_text_at(node, path), &amount) ? amount : NAN;
}

/* A module's area includes that of the modules within it. */
static void add_area(struct pool *pool, struct compiled *compiled, const struct xml_node *root,
		     const char *kernel)
{
	static const struct {
		const char *tag, *resource;
	} resources[] = { { "LUT", "lut" },   { "FF", "ff" },   { "BRAM_18K", "ram" },
			  { "URAM", "uram" }, { "DSP", "dsp" }, { "DSP48E", "dsp" } };

	array_each(resource, resources)
		compiled_add_area(
			pool, compiled,
			(struct area){
				.kernel = kernel,
				.resource = resource->resource,
				.basis = BASIS_ESTIMATED,
				.used = amount_at(xml_find(root, "AreaEstimates/Resources"),
						  resource->tag),
				.available = amount_at(
					xml_find(root, "AreaEstimates/AvailableResources"),
					resource->tag),
			});
}

static bool is_file_of_known_module(const struct modules *modules, const struct profile_file *file)
{
	struct span name = input_plain_name(file->input);

	return span_drop(&name, "_csynth.xml") && map_get(&modules->by_name, name);
}

/* `others` may have modules that the top one's file lacks; or else they are `strangers` to it. */
static bool read_kernel(struct pool *pool, struct compiled *compiled, struct profile_file *top,
			const file_vec *others, file_vec *strangers)
{
	SCRATCH_POOL(scratch, pool);
	const struct xml_node *root = parse(scratch, top->input);
	struct modules modules = { .pool = scratch };

	if (!root)
		return false;
	modules_add_file(&modules, root);
	vec_each(file, others) {
		if (*file == top)
			continue;
		if (!xml_find(root, "ModuleInformation")) {
			const struct xml_node *other = parse(scratch, (*file)->input);

			if (!other)
				return false;
			modules_add_file(&modules, other);
		} else if (!is_file_of_known_module(&modules, *file)) {
			*vec_push(pool, strangers) = *file;
		}
	}

	struct compiled_kernel *kernel = compiled_add_kernel(
		pool, compiled, xml_text_at(root, "UserAssignments/TopModelName"));

	compiled->build->sdk = span_copy(pool, xml_text_at(root, "ReportVersion/Version"));
	add_area(pool, compiled, root, kernel->name);
	if (!modules_list_loops(&modules, pool, compiled, kernel, top->input))
		return false;
	solution_complete_kernel(pool, compiled, kernel, top);
	return true;
}

static struct profile_file *file_of_whole_kernel(const file_vec *files)
{
	vec_each(file, files)
		if (span_is(input_plain_name((*file)->input), "csynth.xml"))
			return *file;
	return NULL;
}

/* Each file that is no part of csynth.xml's kernel counts as a kernel of its own. */
static bool read_report(struct pool *pool, struct compiled *compiled, const file_vec *files)
{
	const file_vec none = { 0 };
	struct profile_file *whole = file_of_whole_kernel(files);
	file_vec strangers = whole ? none : *files;

	if (whole && !read_kernel(pool, compiled, whole, files, &strangers))
		return false;
	vec_each(file, &strangers)
		if (!read_kernel(pool, compiled, *file, &none, NULL))
			return false;
	return true;
}

static bool is_part(struct span name)
{
	return span_is(name, "csynth.xml") || span_ends(name, "_csynth.xml");
}

static struct probe_result probe(const struct probe_input *probed)
{
	const struct span text = probed->text;
	const bool is_report = span_starts(text, "<") && span_find(text, "<profile>") &&
			       span_find(text, "<ReportVersion>");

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
};
