/* The lines of user_events.csv. It is in XRT's format, with a row of the viewer for each thread. */
#include "csv_print.h"

#include <inttypes.h>
#include <sys/param.h>
#include <time.h>
#include <unistd.h>

#include "format.h"

#define CLOCK_LINES PROFMARK_CLOCK_KEY "," PROFMARK_CLOCK "\n" PROFMARK_ORIGIN_KEY ",%" PRIu64 "\n"

enum {
	NS_PER_MS = 1000000,
	DATE_BYTES = 32,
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

void csv_describe_process(char *text, size_t size, const struct recording *recording)
{
	char date[DATE_BYTES];

	snprintf(text, size, "PID,%ld\nGenerated on,%s\n" CLOCK_LINES, (long)getpid(),
		 date_now(date), recording->origin_ns);
}

void csv_print_header(FILE *file, const struct recording *recording, bool is_finished)
{
	char date[DATE_BYTES];

	fprintf(file,
		"HEADER\nVTF File Version,1.1\nVTF File Type,0\nPID,%ld\nGenerated on,%s\n"
		"Resolution,ms\nMin Resolution,ns\nTrace Version,1.1\nTraceID,%ld\n",
		(long)getpid(), date_now(date), (long)getpid());
	fprintf(file, CLOCK_LINES, recording->origin_ns);
	if (!is_finished)
		fputs(PROFMARK_UNFINISHED_KEY ",yes\n", file);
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
