/*
 * The libFuzzer target. Files are recognised by content, so one entry point reaches every parser;
 * run.sh aims it at one by its seeds, and by FUZZ_NAME and FUZZ_WITH: the name that the input has,
 * and a sound file to load beside it.
 */
#include <stdint.h>
#include <stdlib.h>

#include "api/handle.h"
#include "readers/intel/build/fix_paths.h"
#include "readers/recording/manifest.h"
#include "readers/vitis/side/side_files.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static struct prof_profile *load(struct span bytes, enum scanner scanner)
{
	struct prof_profile *profile = prof_new();

	if (!profile)
		abort();
	profile->model.options.scanner = scanner;
	prof_set_option(profile, "disk-sources", "no");
	prof_set_option(profile, "keep-launches", "yes");
	prof_add_memory(profile, getenv("FUZZ_NAME"), bytes.at, bytes.size);
	if (span_of(getenv("FUZZ_WITH")).size)
		prof_add_file(profile, getenv("FUZZ_WITH"));
	prof_load(profile);
	return profile;
}

static void expect_same_diagnostics(const struct prof_profile *a, const struct prof_profile *b)
{
	for (size_t i = 0; prof_get_diagnostic(a, i) || prof_get_diagnostic(b, i); i++) {
		const struct prof_diagnostic *x = prof_get_diagnostic(a, i);
		const struct prof_diagnostic *y = prof_get_diagnostic(b, i);

		if (!x || !y || x->line != y->line || !same_text(x->cause, y->cause))
			abort();
	}
}

/* The two are one input read by different scanners, so any change shows that those disagree. */
static void expect_no_change(struct prof_profile *a, struct prof_profile *b)
{
	struct prof_diff *diff = prof_diff_new();
	const struct prof_table *table =
		prof_diff_run(diff, a, b) == PROF_UNDECIDED ? NULL : prof_diff_get_table(diff);
	double change;

	for (size_t row = 0; table && row < prof_row_count(table); row++)
		if (prof_cell_number(table, row, "change", &change) && change != 0)
			abort();
	prof_diff_free(diff);
}

/* Loading never rewrites the paths in an XML, so that is fuzzed here, with a made-up build. */
static void fix_paths(struct span xml)
{
	struct prof_profile *owner = prof_new();
	struct profile *profile = &owner->model;
	struct build *build = build_new(profile->pool, input_from_path(&profile->log, "app.aocx"));

	*vec_push(profile->pool, &build->sources) =
		(struct embedded_source){ "/a&b/device/edges.cl", span_of("") };
	*vec_push(profile->pool, &profile->builds) = build;
	fix_xml_paths(profile, build, xml);
	prof_free(owner);
}

/* The manifest as we would write it; empty if it is refused. */
static struct span rewritten(struct profile *profile, struct span text)
{
	struct input *input = input_from_memory(&profile->log, MANIFEST_NAME, text);
	struct manifest manifest;
	char *written;
	size_t size;

	if (!input_peek(input) || !manifest_read(profile->pool, input, &manifest))
		return span_of("");

	FILE *file = open_memstream(&written, &size);

	manifest_write(profile->pool, file, &manifest);
	fclose(file);
	return (struct span){ pool_defer(profile->pool, free, written), size };
}

/* This also gets past the probe, which would turn most mutations away. */
static void expect_manifest_survives_saving(struct span text)
{
	struct prof_profile *owner = prof_new();
	const struct span once = rewritten(&owner->model, text);

	if (once.size && !span_equal(once, rewritten(&owner->model, once)))
		abort();
	prof_free(owner);
}

/* These are read only from their places on disk, so each of their readers is given the bytes. */
static void read_as_side_file(struct span bytes)
{
	struct prof_profile *owner = prof_new();
	struct pool *pool = owner->model.pool;
	struct input *input = input_from_memory(&owner->model.log, "side file", bytes);
	struct cosim cosim;
	struct routing routing;

	prof_add_file(owner, getenv("FUZZ_WITH"));
	prof_load(owner);
	if (!owner->model.compiled)
		abort();
	/* As when the bytes start like gzip, and are none. */
	if (!input_peek(input)) {
		prof_free(owner);
		return;
	}

	struct compiled *compiled = owner->model.compiled;
	struct compiled_kernel *kernel = compiled->kernels.items[0];
	const struct synthesis_log *log = synthesis_log_read(pool, input, kernel->name);

	if (log && synthesis_log_is_of(log, kernel))
		synthesis_log_explain(log, pool, compiled, kernel);
	heading_date(heading_value(input->head, "Report time"));
	cosim_read(pool, input, &cosim);
	routing_read_export(pool, input, &routing);
	routing_read_summary(pool, input, &routing);
	prof_free(owner);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const struct span bytes = { (const char *)data, size };
	struct prof_profile *fast = load(bytes, SCANNER_FASTEST);
	struct prof_profile *careful = load(bytes, SCANNER_NONE);

	expect_same_diagnostics(fast, careful);
	expect_no_change(fast, careful);
	for (size_t i = 0; prof_table_name(i); i++)
		prof_get_table(fast, prof_table_name(i));
	prof_free(fast);
	prof_free(careful);
	if (span_ends(span_of(getenv("FUZZ_NAME")), ".xml"))
		fix_paths(bytes);
	if (same_text(getenv("FUZZ_NAME"), MANIFEST_NAME))
		expect_manifest_survives_saving(bytes);
	if (same_text(getenv("FUZZ_NAME"), "side-file"))
		read_as_side_file(bytes);
	return 0;
}
