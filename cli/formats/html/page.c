/*
 * One self-contained HTML page: page/page.html, with the title, the style sheet, the data and the
 * script put where its comments name them. The script builds all that is seen from the data.
 */
#include "base/xml.h"
#include "formats/formats.h"
#include "formats/html/data.h"
#include "loading.h"
#include "page_assets.h"
#include "phrases.h"

struct html_page {
	FILE *file;
	const char *rest; /* of the template */
	struct data_writer data;
};

/* Copies the template up to the marker, and skips that. */
static void copy_until(struct html_page *page, const char *marker)
{
	const char *found = strstr(page->rest, marker);

	fwrite(page->rest, 1, (size_t)(found - page->rest), page->file);
	page->rest = found + strlen(marker);
}

/* Writes all that comes before the members of the data. */
static struct html_page start_page(struct pool *pool, FILE *file, const char *title)
{
	struct html_page page = { .file = file, .rest = page_html };

	copy_until(&page, "/* TITLE */");
	fputs(xml_escaped(pool, title), file);
	copy_until(&page, "/* STYLE */");
	fputs(page_css, file);
	copy_until(&page, "/* DATA */");
	page.data = (struct data_writer){ pool, json_writer_new(pool, file, JSON_FOR_SCRIPT) };
	json_begin_object(page.data.json, NULL, JSON_INLINE);
	return page;
}

static void finish_page(struct html_page *page)
{
	json_end(page->data.json);
	copy_until(page, "/* SCRIPT */");
	fputs(page_js, page->file);
	fputs(page->rest, page->file);
}

/* Every build has folders of these names. */
static bool is_common_folder(struct span name)
{
	static const char *const names[] = {
		"json", "lib", "report", "reports", "resources", "syn"
	};

	array_each(common, names)
		if (span_is(name, *common))
			return true;
	return false;
}

/* Nearly every run's file is called profile.mon or the like, so its folder says more. */
static const char *from_telling_folder(const char *path)
{
	for (const char *end = strrchr(path, '/'); end;) {
		const char *slash = span_find_last(span_between(path, end), "/");

		if (slash && !is_common_folder(span_between(slash + 1, end)))
			return slash + 1;
		end = slash;
	}
	return path;
}

/* "nightly/profile.mon: load, store". A compiler's report is many files, so it goes by its folder.
 */
static const char *title_of(const struct document *document)
{
	struct pool *pool = document->pool;
	const struct prof_table *measured = table_for_people(pool, document->profile, "kernels");
	const struct prof_table *compiled = table_for_people(pool, document->profile, "timing");
	const bool is_only_compiled = compiled->rows.count && !measured->rows.count;
	struct span path = span_of(from_telling_folder(profile_main_file(document->profile)));
	const char *name = span_copy(pool, is_only_compiled ? span_cut(&path, '/') : path);
	const char *run =
		or_fallback(profile_get_label(document->profile), clean_string(pool, name));
	string_vec kernels = { 0 };

	rows_each(kernel, is_only_compiled ? compiled : measured)
		*vec_push(pool, &kernels) = or_empty(get_text(kernel, COL_KERNEL));
	return kernels.count ? pool_printf(pool, "%s: %s", run, join_names(pool, &kernels)) : run;
}

static void write_html(struct output *output, const struct document *document)
{
	struct html_page page = start_page(document->pool, output->file, title_of(document));

	put_report(&page.data, document);
	finish_page(&page);
}

static void write_diff_html(struct output *output, const struct comparison_document *document)
{
	const char *title = document->has_sides
				    ? pool_printf(document->pool, "Diff from %s to %s",
						  document->base.name, document->candidate.name)
				    : "Verdict";
	struct html_page page = start_page(document->pool, output->file, title);

	put_comparison(&page.data, document);
	finish_page(&page);
}

static void write_history_html(struct output *output, const struct history_document *document)
{
	const string_vec *labels = &document->whole.labels;
	const char *title = pool_printf(document->pool, "History from %s to %s", labels->items[0],
					*vec_last(labels));
	struct html_page page = start_page(document->pool, output->file, title);

	put_history(&page.data, document);
	finish_page(&page);
}

static void write_variants_html(struct output *output, const struct variants_document *document)
{
	const char *title =
		pool_printf(document->pool, "%zu variants", document->whole.table->rows.count);
	struct html_page page = start_page(document->pool, output->file, title);

	put_variants(&page.data, document);
	finish_page(&page);
}

const struct output_format html_format = {
	.name = "html",
	.endings = FILE_ENDINGS(".html", ".htm"),
	.tables = SHOWN_IN_HTML,
	.holds_notes = true,
	.is_for_people = true,
	.is_for_review = true,
	.write_report = write_html,
	.write_diff = write_diff_html,
	.write_history = write_history_html,
	.write_variants = write_variants_html,
};
