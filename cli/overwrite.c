/*
 * A profile or a build takes hours to make again, and `-o *.mon` is an easy slip. So a file is
 * judged by what it is, whether or not the command has read it. It may be replaced if it bears one
 * of our signatures, or is plain text that nothing speaks for: our own text has no signature.
 */
#include "overwrite.h"

#include <errno.h>

#include "loading.h"

enum {
	HEAD_BYTES = 32 * 1024
};

static bool is_among(const string_vec *paths, const struct stat *file)
{
	vec_each(path, paths)
		if (names_file(strcmp(*path, "-") == 0 ? "/dev/stdin" : *path, file))
			return true;
	return false;
}

static bool have_same_bytes(FILE *a, FILE *b)
{
	char of_a[BUFSIZ], of_b[BUFSIZ];
	size_t size;

	rewind(a);
	rewind(b);
	do {
		size = fread(of_a, 1, sizeof of_a, a);
		if (fread(of_b, 1, sizeof of_b, b) != size || memcmp(of_a, of_b, size) != 0)
			return false;
	} while (size);
	return feof(a) && feof(b);
}

static bool starts_with_our_columns(struct span head)
{
	struct span header;

	if (!span_next_line(&head, &header) || !header.size)
		return false;
	while (header.size)
		if (!column_named(span_cut(&header, ',')))
			return false;
	return true;
}

static bool has_our_signature(struct span head)
{
	static const char *const signatures[] = {
		"\"format\": \"prof-report\"",
		"\"format\":\"prof-report\"", /* after a tool has made it compact */
		"\"format\": \"prof-report-diff\"",
		"\"format\": \"prof-report-history\"",
		"\"format\": \"prof-report-variants\"",
		"{\"displayTimeUnit\": \"ms\", \"traceEvents\": [",
		"\"driver\": {\n      \"name\": \"prof-report\"",
		"<testsuites name=\"prof-report\"",
		"script-src 'unsafe-inline'; img-src data:\">",
	};

	array_each(signature, signatures)
		if (span_find(head, *signature))
			return true;
	return starts_with_our_columns(head);
}

/* What the library takes the file for; NULL if it does not know. */
static const char *kind_of_input(struct pool *pool, const char *path)
{
	struct prof_profile *profile = new_profile(pool);

	prof_add_file(profile, path);
	profile_identify_files(profile);

	const struct prof_table *files = inventory_of(pool, profile)->files;

	if (!files->rows.count || cell_is(table_row(files, 0), COL_KIND, "unknown"))
		return NULL;
	return get_text(table_row(files, 0), COL_KIND);
}

/* The parts of a compiler's report that are plain text, and that no reader knows. */
static bool is_unread_report(const char *path, struct span head)
{
	static const struct {
		const char *ending, *phrase;
	} reports[] = {
		{ ".rpt", "Report" },       /* Vitis and Vivado */
		{ ".rpt", " report for " }, /* Quartus */
		{ ".log", "INFO: [" },      /* Vitis HLS */
		{ ".js", "" },              /* the data of Intel's report.html */
	};

	array_each(report, reports)
		if (span_ends(span_of(path), report->ending) && span_find(head, report->phrase))
			return true;
	return false;
}

/* Colours apart, our text has no control characters. Anything packed, ELF or UTF-16 has. */
static bool is_binary(struct span head)
{
	for (size_t i = 0; i < head.size; i++)
		if ((unsigned char)head.at[i] < ' ' &&
		    (!head.at[i] || !strchr("\t\n\r\033", head.at[i])))
			return true;
	return false;
}

/* What the file is, if that is a reason to keep it; or NULL. */
static const char *reason_to_keep(struct pool *pool, const char *path, struct span head)
{
	if (has_our_signature(head))
		return NULL;

	const char *kind = kind_of_input(pool, path);
	const struct span text = span_trim(span_without_bom(head));

	if (kind)
		return pool_printf(pool, "is an input (%s)", kind);
	if (resembles_input(path, head) || is_unread_report(path, head))
		return "looks like part of a profile, a build or a compiler's report";
	if (is_source_code(path))
		return "is source code";
	if (is_binary(head) || span_starts(text, "<") || span_starts(text, "{"))
		return "was not written by prof-report";
	return NULL;
}

static void close_file(void *file)
{
	fclose(file);
}

static const char *examine(struct pool *pool, const char *path, FILE *replacement)
{
	const char *real_path = pool_defer(pool, free, realpath(path, NULL));
	FILE *file = pool_defer(pool, close_file, real_path ? fopen(real_path, "re") : NULL);

	if (!file)
		return pool_printf(pool, "cannot be looked at (%s)", strerror(errno));

	char *bytes = pool_alloc(pool, HEAD_BYTES, 1);
	const struct span head = { bytes, fread(bytes, 1, HEAD_BYTES, file) };

	if (ferror(file))
		return "cannot be read";
	/* Then nothing is lost, as when fix-paths is run again. */
	if (have_same_bytes(file, replacement))
		return NULL;
	return reason_to_keep(pool, real_path, head);
}

bool check_may_replace(struct cli *cli, const char *path, FILE *replacement)
{
	SCRATCH_POOL(scratch, cli->pool);
	struct stat status;

	if (stat(path, &status) != 0)
		return true;

	const bool is_input = is_among(&cli->arguments.operands, &status) ||
			      is_among(&cli->arguments.base_files, &status) ||
			      is_among(&cli->arguments.option_files, &status);
	const char *reason = is_input ? "is an input" : examine(scratch, path, replacement);

	return !reason || refuse(&cli->log, PROBLEM_WOULD_OVERWRITE, at_file(path),
				 "%s, and will not be overwritten", reason);
}
