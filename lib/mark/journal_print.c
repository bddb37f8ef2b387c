/* The text of user_events.csv, which has a header, a table of strings and then the events. */
#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "format.h"
#include "journal.h"

enum {
	NS_PER_MS = 1000000,
	BLOCK_RECORDS = 128 /* how many are read back from the spill file at a time */
};

_Static_assert(BUFFERED_EVENTS % BLOCK_RECORDS == 0, "spills are whole blocks");

static void print_header(FILE *file, const struct journal *journal)
{
	const time_t now = time(NULL);
	char date[32] = "";
	struct tm parts;

	if (localtime_r(&now, &parts))
		strftime(date, sizeof date, "%Y-%m-%d %H:%M:%S", &parts);
	fprintf(file,
		"HEADER\nVTF File Version,1.1\nVTF File Type,0\nPID,%ld\nGenerated on,%s\n"
		"Resolution,ms\nMin Resolution,ns\nTrace Version,1.1\nTraceID,%ld\n",
		(long)getpid(), date, (long)getpid());
	fprintf(file,
		PROFMARK_CLOCK_KEY "," PROFMARK_CLOCK "\n" PROFMARK_ORIGIN_KEY ",%" PRIu64 "\n\n",
		journal->origin_ns);
	fputs("STRUCTURE\nGroup_Start,User and Internal Events\n"
	      "Dynamic_Row,1,General,Ranges and marks of the host program\n"
	      "Group_End,User and Internal Events\n\n",
	      file);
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

static void print_strings(FILE *file, const struct journal *journal)
{
	fputs("MAPPING\n", file);
	for (uint32_t id = 1; id <= journal->strings.count; id++)
		print_string(file, &journal->strings, id);
	if (journal->lost_data)
		fprintf(file, "%d," PROFMARK_LOSS_LABEL "\n", LOSS_LABEL_ID);
}

/* The cells are: id, start's id, time in ms, row (there is only one), type, label and tooltip. */
static void print_record(FILE *file, uint64_t id, const struct record *record)
{
	fprintf(file, "%" PRIu64 ",%" PRIu64 ",%" PRIu64 ".%06" PRIu64 ",1,%s", id,
		record->start_id, record->ns / NS_PER_MS, record->ns % NS_PER_MS,
		record->kind == RECORD_MARK ? "USER_MARKER" : "USER_RANGE");
	if (record->label)
		fprintf(file, ",%" PRIu32, record->label);
	if (record->kind == RECORD_START)
		fprintf(file, ",%" PRIu32, record->tooltip);
	fputc('\n', file);
}

static bool print_spilled_events(FILE *file, const struct journal *journal)
{
	struct record block[BLOCK_RECORDS] = { { 0 } };

	for (uint64_t done = 0; done < journal->spilled; done += BLOCK_RECORDS) {
		const off_t offset = (off_t)(done * sizeof *block);

		if (pread(journal->spill_fd, block, sizeof block, offset) != sizeof block)
			return false;
		for (size_t i = 0; i < BLOCK_RECORDS; i++)
			print_record(file, done + i + 1, &block[i]);
	}
	return true;
}

/* It follows the last event, and has that one's time if it is still in the buffer. */
static void print_loss_mark(FILE *file, const struct journal *journal)
{
	struct record mark = { .label = LOSS_LABEL_ID, .kind = RECORD_MARK };

	if (journal->buffered)
		mark.ns = journal->buffer[journal->buffered - 1].ns;
	print_record(file, journal->spilled + journal->buffered + 1, &mark);
}

bool journal_print(FILE *file, const struct journal *journal)
{
	print_header(file, journal);
	print_strings(file, journal);
	fputs("\nEVENTS\n", file);
	if (journal_owns_spill(journal) && !print_spilled_events(file, journal))
		return false;
	for (size_t i = 0; i < journal->buffered; i++)
		print_record(file, journal->spilled + i + 1, &journal->buffer[i]);
	if (journal->lost_data)
		print_loss_mark(file, journal);
	fputs("\nDEPENDENCIES\n", file);
	return true;
}
