/* Area: the compiler's estimates in the report's summary, and what the fitter then used. */
#include "model/demangle.h"
#include "readers/intel/report/report.h"

double intel_amount(struct span text)
{
	char digits[32];
	size_t size = 0;
	double amount;

	text = span_trim(text);
	if (text.size > sizeof digits)
		return NAN;
	for (size_t i = 0; i < text.size; i++)
		if (text.at[i] != ',')
			digits[size++] = text.at[i];
	return span_to_real((struct span){ digits, size }, &amount) ? amount : NAN;
}

/* ---- The summary ---- */

struct estimates {
	const struct json *header; /* has the columns */
	json_vec rows;
};

static struct estimates find_estimates(const struct report_part *part)
{
	static const char name[] = "estimatedResources";
	struct estimates estimates = { .header = json_member(part->objects.items[0], name) };
	const struct json *children = json_member(estimates.header, "children");

	for (size_t i = 0; i < json_count(children); i++)
		*vec_push(part->scratch, &estimates.rows) = json_item(children, i);
	vec_each(line, &part->objects) {
		if (same_text(json_member_text(*line, "summary_type"), name))
			estimates.header = *line;
		if (same_text(json_member_text(*line, "parent"), name))
			*vec_push(part->scratch, &estimates.rows) = *line;
	}
	return estimates;
}

/* The first column is that of the names, and has no place in a row's data. */
static double amount_under(const struct estimates *estimates, const struct json *row,
			   const char *resource_or_heading)
{
	const struct json *headings = json_member(estimates->header, "columns");

	for (size_t i = 1; i < json_count(headings); i++) {
		const struct span heading = span_trim(span_of(json_text(json_item(headings, i))));

		if (span_is(heading, resource_or_heading) ||
		    same_text(or_empty(intel_resource_named(heading)), resource_or_heading))
			return intel_amount(
				span_of(json_text(json_item(json_member(row, "data"), i - 1))));
	}
	return NAN;
}

/* Several small multipliers share one DSP block. */
static double estimate_of(const struct estimates *estimates, const struct json *row,
			  const char *resource)
{
	const double shared = amount_under(estimates, row, "Frac. DSPs") /
			      json_member_real(estimates->header, "dsp_packing_factor");

	return amount_under(estimates, row, resource) +
	       (same_text(resource, "dsp") && isfinite(shared) ? shared : 0);
}

/* The rows that are no kernels have classes. */
static const struct json *overall_row(const struct estimates *estimates, const char *name)
{
	vec_each(row, &estimates->rows)
		if (json_member(*row, "classes") && same_text(json_member_text(*row, "name"), name))
			return *row;
	return NULL;
}

static void add_estimates(const struct report_part *part, const struct estimates *estimates,
			  const struct json *row, const char *kernel)
{
	static const char *const resources[] = { "alm", "alut", "ff", "ram", "dsp", "mlab" };
	const struct json *available = overall_row(estimates, "Available");

	array_each(resource, resources)
		compiled_add_area(
			part->pool, part->compiled,
			(struct area){
				.kernel = kernel,
				.resource = *resource,
				.basis = BASIS_ESTIMATED,
				.used = estimate_of(estimates, row, *resource),
				.available = amount_under(estimates, available, *resource),
			});
}

/* Replicated, a kernel is "NAME (x4)". It must still be compared with what it was before. */
static const char *without_replicas(struct pool *pool, struct span name)
{
	const char *count = span_find_last(name, " (x");
	const bool is_replicated = count && span_ends(name, ")") && is_digit(count[strlen(" (x")]);

	return span_copy(pool, is_replicated ? span_between(name.at, count) : name);
}

bool report_read_summary(const struct report_part *part)
{
	const struct estimates estimates = find_estimates(part);
	const struct json *total = overall_row(&estimates, "Total");

	if (isnan(amount_under(&estimates, total, "ff")))
		return report_lacks(part, "the total of the estimated resources");
	add_estimates(part, &estimates, total, NULL);
	vec_each(row, &estimates.rows)
		if (!json_member(*row, "classes") && json_member_text(*row, "name"))
			add_estimates(part, &estimates, *row,
				      without_replicas(part->pool,
						       span_of(json_member_text(*row, "name"))));
	return true;
}

/* ---- The fit. Before there has been one, each figure is "TBD". ---- */

static void add_fitted(const struct report_part *part, const struct json *node, const char *kernel)
{
	static const struct {
		const char *key, *resource;
	} resources[] = { { "alm", "alm" }, { "alut", "alut" }, { "reg", "ff" },
			  { "ram", "ram" }, { "dsp", "dsp" },   { "mlab", "mlab" } };

	array_each(resource, resources)
		compiled_add_area(part->pool, part->compiled,
				  (struct area){
					  .kernel = kernel,
					  .resource = resource->resource,
					  .basis = BASIS_FITTED,
					  .used = intel_amount(
						  span_of(json_member_text(node, resource->key))),
					  .available = NAN,
				  });
}

/* The fitter has a SYCL kernel's mangled name, less its first underscore. */
static const char *kernel_named(struct pool *pool, const char *name)
{
	const char *mangled = pool_printf(pool, "_%s", name);
	const char *plain = demangled(pool, mangled);

	return plain == mangled ? mangled + 1 : plain;
}

bool report_read_fit(const struct report_part *part)
{
	const struct json *root = part->objects.items[0];
	const struct json *clocks =
		json_item(json_member(json_member(root, "quartusFitClockSummary"), "nodes"), 0);
	const struct json *nodes =
		json_member(json_member(root, "quartusFitResourceUsageSummary"), "nodes");
	const double clock_mhz =
		json_member_real(clocks, json_member(clocks, "clock") ? "clock" : "kernel clock");

	if (clock_mhz > 0)
		part->compiled->build->clock_mhz = clock_mhz;
	for (size_t i = 0; i < json_count(nodes); i++) {
		const struct json *node = json_item(nodes, i);
		const char *name = or_empty(json_member_text(node, "name"));

		if (same_text(json_member_text(node, "type"), "kernel"))
			add_fitted(part, node, kernel_named(part->pool, name));
		else if (strstr(name, "Total Used") || strstr(name, "Device Image"))
			add_fitted(part, node, NULL);
	}
	return true;
}
