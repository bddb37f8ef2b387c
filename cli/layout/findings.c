/* Each finding becomes an item: what it is and where, then its evidence and its advice. */
#include "layout/findings.h"

#include <inttypes.h>

#include "phrases.h"

/* The kind "two_words" becomes "Two words". */
static const char *kind_in_words(struct pool *pool, struct row finding)
{
	char *words = capitalised(pool, get_text(finding, COL_KIND));

	for (char *at = words; *at; at++)
		if (*at == '_')
			*at = ' ';
	return words;
}

static const char *finding_head(struct pool *pool, struct row finding)
{
	struct text head = { .pool = pool };

	text_append(&head, span_of(kind_in_words(pool, finding)));
	if (has_cell(finding, COL_KERNEL))
		text_printf(&head, " in %s", get_text(finding, COL_KERNEL));
	if (has_cell(finding, COL_FILE))
		text_printf(&head, ", %s:%" PRIu64, get_text(finding, COL_FILE),
			    get_integer(finding, COL_LINE));
	return text_string(&head);
}

void add_findings(struct page *page, const struct prof_table *findings, size_t most)
{
	const size_t count = findings->rows.count;

	page_title(page, "Findings");
	for (size_t i = 0; i < MIN(count, most); i++) {
		const struct row row = table_row(findings, i);

		page_item(page, i + 1, finding_head(page->pool, row), get_text(row, COL_EVIDENCE),
			  get_text(row, COL_ADVICE));
	}
	if (count > most)
		page_detail(page,
			    pool_printf(page->pool, "%zu more: --table=findings", count - most));
}
