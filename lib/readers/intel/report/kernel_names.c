/*
 * The compiler labels a SYCL kernel with the last word of its name, so that Fir<int, 8> becomes
 * "8>" and Fir<Taps<int> > just ">". The mangled name, where some document has it, gives back the
 * stem.
 *
 * The result is "Fir<... 8>" or "Fir<...>". The other arguments stay out: they can fill a page, and
 * a kernel should keep its name while its author tunes them.
 */
#include "model/demangle.h"
#include "readers/intel/report/report.h"

/* The bracket that the label closes without having opened it; 0 if the label is whole. */
static char missing_bracket(struct span label)
{
	size_t depth = 0;

	for (size_t i = 0; i < label.size; i++) {
		const char c = label.at[i];

		if (c == '<' || c == '(')
			depth++;
		else if ((c == '>' || c == ')') && !depth)
			return c == '>' ? '<' : '(';
		else if (c == '>' || c == ')')
			depth--;
	}
	return 0;
}

/* As in "3Fir". Empty if there is none. */
static struct span take_identifier(struct span *rest)
{
	struct span digits = { rest->at, 0 };
	uint64_t size = 0;

	while (digits.size < rest->size && is_digit(rest->at[digits.size]))
		digits.size++;
	if (!span_to_u64(digits, &size) || size > rest->size - digits.size)
		return span_of("");
	*rest = span_after(*rest, digits.size + (size_t)size);
	return (struct span){ span_end(digits), (size_t)size };
}

struct symbol {
	const char *plain; /* NULL if it is cut, as the fitter does to long ones, or not mangled */
	const char *stem;  /* "Fir" for dsp::Fir<int, 8>; NULL for a lambda */
	bool is_template;
};

/* Documents put "_", "k0_" or nothing before the Z. */
static struct symbol symbol_of(struct pool *pool, struct span text)
{
	struct symbol symbol = { 0 };

	if (!span_skip(&text, "k0_"))
		span_skip(&text, "_");
	if (!span_skip(&text, "Z"))
		return symbol;

	const char *mangled = pool_printf(pool, "_Z%s", span_copy(pool, text));
	const char *plain = demangled(pool, mangled);

	symbol.plain = plain == mangled ? NULL : plain;
	span_skip(&text, "TS");

	const bool is_scoped = span_skip(&text, "N");

	for (struct span name; (name = take_identifier(&text)).size;) {
		symbol.stem = span_copy(pool, name);
		if (!is_scoped)
			break;
	}
	symbol.is_template = symbol.stem && span_starts(text, "I");
	return symbol;
}

static struct span label_of(const struct symbol *symbol)
{
	const char *space = strrchr(or_empty(symbol->plain), ' ');

	return span_of(space ? space + 1 : symbol->plain);
}

/* ---- Gathering the stems ---- */

struct gatherer {
	struct report *report;
	struct map labels, symbols; /* the sets of those that were met */
};

/* A template that accounts for no label has been cut, and may be any of those without a stem. */
static void note_symbol(struct gatherer *gatherer, struct span text)
{
	struct report *report = gatherer->report;

	if (!map_mark(report->scratch, &gatherer->symbols, text))
		return;

	const struct symbol symbol = symbol_of(report->scratch, text);

	if (symbol.plain && map_get(&gatherer->labels, label_of(&symbol)))
		note_fact(report->scratch, &report->stems_by_label, label_of(&symbol), symbol.stem);
	else if (symbol.is_template)
		report->spare_stem =
			!report->spare_stem || same_text(report->spare_stem, symbol.stem)
				? symbol.stem
				: "";
}

/* It has "Kernel":"SYMBOL" for each argument of each kernel. */
static void search_viewer(struct gatherer *gatherer)
{
	static const char key[] = "\"Kernel\"";
	struct span rest = gatherer->report->documents[DOCUMENT_VIEWER].text;

	for (const char *found; rest.size && (found = span_find(rest, key));) {
		rest = span_between(found + strlen(key), span_end(rest));
		if (span_is(span_trim(span_cut(&rest, '"')), ":"))
			note_symbol(gatherer, span_cut(&rest, '"'));
	}
}

static void search_fit(struct gatherer *gatherer)
{
	const struct json *fit = report_root(gatherer->report, DOCUMENT_FIT);
	const struct json *nodes =
		json_member(json_member(fit, "quartusFitResourceUsageSummary"), "nodes");

	for (size_t i = 0; i < json_count(nodes); i++)
		note_symbol(gatherer, span_of(json_member_text(json_item(nodes, i), "name")));
}

void report_learn_names(struct report *report)
{
	const struct summary_table kernels = summary_table_named(report, "performanceSummary");
	struct gatherer gatherer = { report };
	bool lacks_stem = false;

	vec_each(row, &kernels.rows) {
		const struct span label = span_of(json_member_text(*row, "name"));
		const char *symbol = json_member_text(*row, "compiler_name");

		map_mark(report->scratch, &gatherer.labels, label);
		if (missing_bracket(label) && symbol)
			note_fact(report->scratch, &report->stems_by_label, label,
				  symbol_of(report->scratch, span_of(symbol)).stem);
		lacks_stem |= missing_bracket(label) && !symbol;
	}
	if (!lacks_stem)
		return;
	search_viewer(&gatherer);
	search_fit(&gatherer);
}

/* ---- Naming ---- */

static const char *with_stem(struct pool *pool, const char *stem, struct span label)
{
	const bool has_word = !span_starts(label, ">") && !span_starts(label, ")");

	return pool_printf(pool, "%s%c...%s%s", is_unset(stem) ? "unnamed" : stem,
			   missing_bracket(label), has_word ? " " : "", span_copy(pool, label));
}

const char *kernel_of_label(const struct report *report, struct span label)
{
	if (!missing_bracket(label))
		return span_copy(report->pool, label);

	const char *stem = map_get(&report->stems_by_label, label);

	return with_stem(report->pool, !stem && span_ends(label, ">") ? report->spare_stem : stem,
			 label);
}

const char *kernel_of_symbol(const struct report *report, const char *text)
{
	const struct symbol symbol = symbol_of(report->scratch, span_of(text));

	if (!symbol.is_template)
		return span_copy(report->pool, span_of(symbol.plain ? symbol.plain : text));
	if (!symbol.plain)
		return with_stem(report->pool, symbol.stem, span_of(">"));
	if (missing_bracket(label_of(&symbol)))
		return with_stem(report->pool, symbol.stem, label_of(&symbol));
	return span_copy(report->pool, span_of(symbol.plain));
}
