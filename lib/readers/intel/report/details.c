/* What the compiler says about a kernel or a loop, in sentences with links to the source. */
#include "readers/intel/names.h"
#include "readers/intel/report/report.h"

/* ---- Links. A chain of them runs from the outermost caller to the line itself. ---- */

static struct location location_of_link(const struct report *report, const struct json *link)
{
	uint64_t line = 0;

	span_to_u64(span_of(json_member_text(link, "line")), &line);
	return compiled_location(report->pool, report->compiled, json_member_text(link, "filename"),
				 line);
}

/* A SYCL chain starts in the runtime's headers, and may end in them or in the C++ library's. */
static bool is_in_users_code(const struct report *report, const struct json *link)
{
	return !is_system_header(report->scratch, or_empty(json_member_text(link, "filename")));
}

struct location location_of_node(const struct report *report, const struct json *node)
{
	const struct json *chain = json_item(json_member(node, "debug"), 0);

	for (size_t i = json_count(chain); i-- > 0;)
		if (is_in_users_code(report, json_item(chain, i)))
			return location_of_link(report, json_item(chain, i));
	return location_of_link(report, json_item(chain, json_count(chain) - 1));
}

/* Moves past the next %L of the text, and says whether that calls the one after it. */
static bool skip_link_to_caller(struct span *text)
{
	const char *mark = span_find(*text, "%L");

	*text = span_between(mark ? mark + strlen("%L") : span_end(*text), span_end(*text));
	return span_starts(*text, " > ");
}

/* "From: Load Operation (%L > %L, %L)" has a chain of two links, and one of one. */
static void add_ends_of_chains(const struct report *report, const struct json *detail,
			       struct loop *loop)
{
	const struct json *links = json_member(detail, "links");
	const size_t count_before = loop->culprits.count;
	struct span text = span_of(json_member_text(detail, "text"));
	const struct json *end = NULL;

	for (size_t i = 0; i < json_count(links); i++) {
		const bool is_last = i + 1 == json_count(links);

		if (is_in_users_code(report, json_item(links, i)) ||
		    (is_last && !end && loop->culprits.count == count_before))
			end = json_item(links, i);
		if ((!skip_link_to_caller(&text) || is_last) && end) {
			*vec_push(report->pool, &loop->culprits) = location_of_link(report, end);
			end = NULL;
		}
	}
}

/* ---- Sentences ---- */

static struct span text_of(const struct json *detail)
{
	return span_trim(span_of(json_member_text(detail, "text")));
}

bool has_detail(const struct json *node, const char *text)
{
	const struct json *details = json_member(node, "details");

	for (size_t i = 0; i < json_count(details); i++)
		if (span_is(text_of(json_item(details, i)), text))
			return true;
	return false;
}

/* The other briefs only describe the loop. */
static bool names_a_cause(struct span brief)
{
	static const char *const harmless[] = { "II is an approx",     "Thread capacity",
						"Unrolled by",         "Auto-unrolled",
						"Loop has trip count", "User-constrained II" };

	array_each(start, harmless)
		if (span_starts(brief, *start))
			return false;
	return brief.size > 0;
}

static bool tells_of_serial_region(struct span text)
{
	return span_starts(text, "Serial exe") || span_starts(text, "Iteration executed serially");
}

static bool lists_culprits(struct span text)
{
	return tells_of_serial_region(text) || (span_starts(text, "Compiler failed to schedule") &&
						!span_find(text, "higher fmax"));
}

/* A count that is not called exact is a guess. */
static void read_trips(struct span text, struct loop *loop)
{
	const bool is_count =
		span_skip(&text, "Loop has trip count of ") ||
		(span_skip(&text, "Average Trip count: ") && span_drop(&text, " (exact)"));
	uint64_t trips = 0;

	span_drop(&text, ".");
	if (is_count && span_to_u64(text, &trips) && trips)
		loop->trips = (struct maybe){ .known = true, .value = trips };
}

void read_loop_details(const struct report *report, const struct json *node, struct loop *loop)
{
	const struct json *details = json_member(node, "details");

	for (size_t i = 0; i < json_count(details); i++) {
		const struct json *detail = json_item(details, i);
		const struct json *reasons = json_member(detail, "details");
		const struct span text = text_of(detail);

		loop->is_serial |= tells_of_serial_region(text);
		loop->is_ii_asked_for |= span_starts(text, "User-constrained II");
		read_trips(text, loop);
		if (same_text(json_member_text(detail, "type"), "brief") && names_a_cause(text) &&
		    !loop->cause)
			loop->cause = span_copy(report->pool, text);
		if (lists_culprits(text))
			for (size_t reason = 0; reason < json_count(reasons); reason++)
				add_ends_of_chains(report, json_item(reasons, reason), loop);
	}
}
