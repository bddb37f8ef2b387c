/*
 * The report that a finished compile leaves, in its container or loose as acl_quartus_report.txt.
 * We take the kernel clock from it, and the area of the whole design.
 */
#include <math.h>
#include <string.h>

#include "io/folder.h"
#include "readers/intel/report/report.h"

double quartus_clock_mhz(struct span report)
{
	/* The clock that the kernels run on. "Kernel fmax" is only what they could have reached. */
	static const char label[] = "Actual clock freq:";
	const char *found = span_find(report, label);

	if (!found)
		return NAN;

	struct span rest = span_between(found + strlen(label), span_end(report));
	struct span value = span_of("");
	double mhz;

	span_next_line(&rest, &value);
	value = span_trim(value);
	span_drop(&value, "MHz");
	if (!span_to_real(span_trim(value), &mhz))
		return NAN;
	return positive_or_nan(mhz);
}

/* Its lines are like "RAM blocks: 1,221 / 2,553 ( 48 % )", or have only the first number. */
static void read_text(struct pool *pool, struct compiled *compiled, struct span text)
{
	compiled->build->clock_mhz = quartus_clock_mhz(text);
	for (struct span line; span_next_line(&text, &line);) {
		const char *resource = intel_resource_named(span_cut(&line, ':'));
		struct span amounts = span_cut(&line, '(');
		const double used = intel_amount(span_cut(&amounts, '/'));

		if (resource)
			compiled_add_area(pool, compiled,
					  (struct area){ NULL, resource, BASIS_FITTED, used,
							 intel_amount(amounts) });
	}
}

bool quartus_read_report(struct pool *pool, struct compiled *compiled, const file_vec *files)
{
	compiled->clock_follows_fit = true;
	vec_each(file, files)
		read_text(pool, compiled, (*file)->report);
	return true;
}

static bool holds_report(const struct profile_file *file)
{
	return file->report.size > 0;
}

/* A folder that was renamed may be a copy from an earlier build than what lies beside it. */
static const char *path_above(struct pool *pool, const struct input *part)
{
	struct span folder = span_of(part->folder);

	span_drop(&folder, "/json");
	if (!span_drop(&folder, "/reports/lib") && !span_drop(&folder, "/reports/resources"))
		return NULL;
	return pool_printf(pool, "%s/acl_quartus_report.txt", span_copy(pool, folder));
}

const struct input *quartus_read_above(struct pool *pool, struct compiled *compiled,
				       const struct profile_file *part)
{
	const char *path = path_above(pool, part->input);

	if (!path || has_file_that(&compiled->files, holds_report) || !is_regular_file(path))
		return NULL;

	struct log *own_log = pool_make(pool, struct log);

	own_log->pool = pool;

	struct input *input = input_from_path(own_log, path);
	const bool names_a_clock = input_peek(input) && !isnan(quartus_clock_mhz(input->head));

	if (names_a_clock)
		read_text(pool, compiled, input->head);
	input_close(input);
	if (!names_a_clock)
		return NULL;

	struct profile_file *file = pool_make(pool, struct profile_file);

	*file = (struct profile_file){ .input = input,
				       .folder = part->folder,
				       .condition = FILE_SOUND,
				       .format = &intel_quartus_report_format,
				       .kind = intel_quartus_report_format.name };
	*vec_push(pool, &compiled->side_files) = file;
	return input;
}

static struct probe_result probe(const struct probe_input *probed)
{
	const struct span text = probed->text;
	const bool names_a_clock = !isnan(quartus_clock_mhz(text));

	/* An archive that holds a report has its words too, between NUL bytes. */
	return mine_if(names_a_clock && !span_has_nul(text), BY_SHAPE);
}

/* builds.c takes the clock from a loose report, once it knows whose that is. */
static bool keep_text(struct profile *profile, const struct probe_input *probed)
{
	probed->file->report = span_of(span_copy(profile->pool, probed->text));
	return true;
}

const struct format intel_quartus_report_format = {
	.name = "Quartus report (the kernel clock)",
	INTEL_COMPANION,
	.probe = probe,
	.parse = keep_text,
};
