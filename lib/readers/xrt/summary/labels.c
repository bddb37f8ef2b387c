/* The summary's tables of the host program's marks and ranges, whose labels are raw text. */
#include <math.h>

#include "readers/xrt/summary/summary.h"

static struct activity *label_of(struct summary *summary, struct activities *labels,
				 struct span text)
{
	struct activity *label = activity_named(summary->profile->pool, labels, text);

	label->first_start = MIN(label->first_start, summary->sheet.row.line);
	return label;
}

void read_mark_row(struct summary *summary)
{
	struct sheet *sheet = &summary->sheet;
	const struct row_times only_a_count = { .count = sheet_count(sheet, "Count"),
						.total = NAN };
	struct activity *mark =
		label_of(summary, &summary->run->marks, sheet_leading_text(sheet, 1));

	summary_replace_times(summary, &mark->times, summary_durations(summary, only_a_count));
	xrt_check_mark(&summary->profile->log, sheet->input->name, mark);
}

/* How many of the ranges ended; 0 if that cannot be told. The count is of starts. */
static uint64_t count_ended(struct durations times)
{
	const double rounding = 1.001; /* of the six digits that the summary has */
	const double total = (double)times.total_ns;

	if (!times.finished || !times.min_ns)
		return 0;

	const double most_ended = floor(rounding * total / (double)times.min_ns);
	const double fewest_ended = ceil(total / (double)times.max_ns / rounding);

	if (most_ended >= (double)times.count)
		return times.count;
	return fewest_ended == most_ended ? (uint64_t)most_ended : 0;
}

/* A minimum of 0, or a total below count x minimum, shows that some never ended. */
static struct durations discount_unended(struct summary *summary, struct durations times,
					 const char *label)
{
	times.finished = count_ended(times);
	if (times.finished < times.count)
		log_warning(&summary->profile->log, PROBLEM_UNMATCHED_RANGE,
			    at_line(summary->sheet.input->name, summary->sheet.row.line),
			    "some ranges labelled '%.60s' never ended", label);
	/* Where it cannot be told how many did, there is no mean, and so no time to compare. */
	if (!times.finished)
		times.total_ns = 0;
	return times;
}

/* With commas in them there is no telling where the label ends, so both stand as the label. */
static struct activity *range_with_commas(struct summary *summary)
{
	const struct sheet *sheet = &summary->sheet;
	struct log *log = &summary->profile->log;
	struct activity *range =
		label_of(summary, &summary->run->ranges, sheet_leading_text(sheet, 2));

	if (!log_has(log, PROBLEM_AMBIGUOUS_LABEL))
		log_warning(
			log, PROBLEM_AMBIGUOUS_LABEL, at_line(sheet->input->name, sheet->row.line),
			"a comma makes it ambiguous where label '%.60s' ends and its tooltip begins",
			range->name);
	return range;
}

static struct activity *range_of_row(struct summary *summary)
{
	const struct sheet *sheet = &summary->sheet;
	const struct span tooltip = sheet_text(sheet, "Tooltip");
	const bool has_commas = sheet->cells.count > sheet->table->header.count;

	if (has_commas && tooltip.size)
		return range_with_commas(summary);

	struct activity *range =
		label_of(summary, &summary->run->ranges, sheet_leading_text(sheet, 1));

	if (!range->tooltip)
		range->tooltip = span_copy(summary->profile->pool, tooltip);
	return range;
}

void read_range_row(struct summary *summary)
{
	struct sheet *sheet = &summary->sheet;
	struct activity *range = range_of_row(summary);
	const struct row_times row = {
		.count = sheet_count(sheet, "Count"),
		.total = sheet_number(sheet, "Total Time Duration (ms)"),
		.min = sheet_number(sheet, "Min Duration (ms)"),
		.max = sheet_number(sheet, "Max Duration (ms)"),
	};
	const struct durations times = summary_durations(summary, without_zeros(row));

	summary_replace_times(summary, &range->times,
			      discount_unended(summary, times, range->name));
	range->self_ns.known = false;
}
