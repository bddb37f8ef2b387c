/* The lines of user_events.csv. It is in XRT's format, with a row of the viewer for each thread. */
#include "csv_print.h"

#include <inttypes.h>
#include <sys/param.h>
#include <unistd.h>

#include "format.h"

#define CLOCK_LINES PROFMARK_CLOCK_KEY "," PROFMARK_CLOCK "\n" PROFMARK_ORIGIN_KEY ",%" PRIu64 "\n"

enum {
	NS_PER_MS = 1000000,
	DATE_BYTES = 32,
	IDENTITY_BYTES = 64 + 2 * TAG_BYTES,
	/* Readers limit what comes before the events, and need no row to be declared. */
	MOST_DECLARED_ROWS = 1 << 16
};

static const char *date_now(char date[DATE_BYTES])
{
	const time_t now = time(NULL);
	struct tm parts;

	if (!localtime_r(&now, &parts) || !strftime(date, DATE_BYTES, "%Y-%m-%d %H:%M:%S", &parts))
		return "";
	return date;
}

static const char *identity_lines(char lines[IDENTITY_BYTES], const struct claim *claim)
{
	const struct self *self = claim->self;
	const int size =
		snprintf(lines, IDENTITY_BYTES, "%s" PROFMARK_TAG_KEY ",%s\n",
			 claim->is_second ? PROFMARK_SECOND_PROCESS_KEY ",yes\n" : "", self->tag);

	if (self->is_forked_child)
		snprintf(lines + size, IDENTITY_BYTES - (size_t)size,
			 PROFMARK_FORKED_FROM_KEY ",%s\n", self->program_tag);
	return lines;
}

static void print_neighbours(FILE *file, const struct claim *claim)
{
	const struct neighbours *neighbours = &claim->neighbours;

	fprintf(file, PROFMARK_START_KEY ",%" PRIu64 "\n", claim->self->start_ns);
	for (size_t i = 0; i < neighbours->earlier_count; i++)
		fprintf(file, PROFMARK_EARLIER_KEY ",%" PRIu64 "\n",
			neighbours->earlier_origins[i]);
}

void csv_describe_process(char *text, size_t size, const struct recording *recording)
{
	char date[DATE_BYTES];
	char identity[IDENTITY_BYTES];

	snprintf(text, size, "PID,%ld\nGenerated on,%s\n" CLOCK_LINES "%s", (long)getpid(),
		 date_now(date), recording->origin_ns, identity_lines(identity, &recording->claim));
}

void csv_print_header(FILE *file, const struct recording *recording, bool is_finished)
{
	const struct claim *claim = &recording->claim;
	/* Its file has no line that release 1.0 did not write. */
	const bool is_lone_process = !claim->is_second && !claim->neighbours.are_there;
	char date[DATE_BYTES];
	char identity[IDENTITY_BYTES];

	fprintf(file,
		"HEADER\nVTF File Version,1.1\nVTF File Type,0\nPID,%ld\nGenerated on,%s\n"
		"Resolution,ms\nMin Resolution,ns\nTrace Version,1.1\nTraceID,%ld\n",
		(long)getpid(), date_now(date), (long)getpid());
	fprintf(file, CLOCK_LINES "%s", recording->origin_ns,
		is_lone_process ? "" : identity_lines(identity, claim));
	if (!is_finished)
		fputs(PROFMARK_UNFINISHED_KEY ",yes\n", file);
	else if (claim->is_second)
		fprintf(file, PROFMARK_EXIT_KEY ",%" PRIu64 "\n", now_ns());
	if (claim->neighbours.are_there)
		print_neighbours(file, claim);
	fputs("\nSTRUCTURE\nGroup_Start,User and Internal Events\n"
	      "Dynamic_Row,1,General,Ranges and marks of the host program\n",
	      file);
	for (uint32_t row = 2; row <= MIN(recording->thread_count, MOST_DECLARED_ROWS); row++)
		fprintf(file, "Dynamic_Row,%" PRIu32 ",Thread %" PRIu32 ",Ranges and marks\n", row,
			row);
	fputs("Group_End,User and Internal Events\n\nMAPPING\n", file);
}

/* The format has no escapes, so a line break in a label has to become a space. */
static void print_string(FILE *file, const struct string_table *strings, uint32_t id)
{
	fprintf(file, "%" PRIu32 ",", id);
	for (size_t i = strings->ends[id - 1]; i < strings->ends[id]; i++) {
		const char c = strings->bytes[i];
		const bool breaks_line = c == '\n' || c == '\r';

		fputc(breaks_line ? ' ' : c, file);
	}
	fputc('\n', file);
}

void csv_print_strings(FILE *file, const struct string_table *strings, uint32_t last_printed)
{
	for (uint32_t id = last_printed + 1; id <= strings->count; id++)
		print_string(file, strings, id);
}

size_t csv_size_of_strings(const struct string_table *strings, uint32_t last_printed)
{
	const size_t most_around_a_string = sizeof "65536,\n";

	return strings->ends[strings->count] - strings->ends[last_printed] +
	       (strings->count - last_printed) * most_around_a_string;
}

void csv_print_loss_label(FILE *file)
{
	fprintf(file, "%d," PROFMARK_LOSS_LABEL "\n", LOSS_LABEL_ID);
}

/* The cells are: id, start's id, time in ms, row, type, label and tooltip. */
void csv_print_event(FILE *file, const struct replayed_event *event)
{
	fprintf(file, "%" PRIu64 ",%" PRIu64 ",%" PRIu64 ".%06" PRIu64 ",%" PRIu32 ",%s", event->id,
		event->start_id, event->ns / NS_PER_MS, event->ns % NS_PER_MS, event->thread,
		event->kind == RECORD_MARK ? "USER_MARKER" : "USER_RANGE");
	if (event->label)
		fprintf(file, ",%" PRIu32, event->label);
	if (event->kind == RECORD_START)
		fprintf(file, ",%" PRIu32, event->tooltip);
	fputc('\n', file);
}
