/*
 * Until the program exits, the file says so in its header and lacks its last section, so that no
 * reader takes it for whole. A flush appends the new events. The format wants all strings before
 * the events, so a gap is left for new ones. Only if that is full is the file written anew.
 */
#include "csv_file.h"

#include <fcntl.h>
#include <sys/param.h>
#include <unistd.h>

#include "csv_print.h"

#define TEMPORARY_ENDING ".profmark.tmp"

enum {
	LEAST_GAP_BYTES = 4096,
	JOURNAL_BYTES_PER_GAP_BYTE = 16
};

/* The descriptor may be -1, from an open() that failed. NULL on failure, and it is then closed. */
static FILE *stream_on(int fd)
{
	if (fd < 0)
		return NULL;

	FILE *file = fdopen(fd, "w");

	if (!file)
		close(fd);
	return file;
}

static bool close_stream(FILE *file)
{
	const bool printed = !ferror(file);

	return fclose(file) == 0 && printed;
}

/*
 * Other threads go on recording. The horizon is a time from before their lanes are looked at, so
 * every end up to it has its start there.
 */
static void catch_up(struct csv_file *csv, struct recording *recording, uint64_t horizon_ns)
{
	replay_catch_up(&csv->replay, journal_descriptor(&recording->journal), horizon_ns);
}

static void start_over(struct csv_file *csv, struct recording *recording, uint64_t horizon_ns)
{
	memset(csv, 0, sizeof *csv);
	catch_up(csv, recording, horizon_ns);
}

static void print_new_events(FILE *file, struct csv_file *csv)
{
	for (struct replayed_event event; !ferror(file) && replay_next(&csv->replay, &event);)
		csv_print_event(file, &event);
}

/* It grows with the file, so that the cost of writing that anew is spread over many new strings. */
static void print_gap(FILE *file, struct csv_file *csv, const struct recording *recording)
{
	const uint64_t share = recording->journal.size / JOURNAL_BYTES_PER_GAP_BYTE;
	const uint64_t size = LEAST_GAP_BYTES + csv_size_of_strings(&recording->strings, 0) +
			      MIN(share, STRING_BYTES);

	csv->gap_start = ftello(file);
	for (uint64_t i = 0; i < size; i++)
		fputc('\n', file);
	csv->gap_end = ftello(file);
}

/* Some losses come to light only in the replay, and the strings must know of them before it. */
static bool finds_loss(struct csv_file *csv, struct recording *recording, uint64_t horizon_ns)
{
	struct replayed_event event;

	start_over(csv, recording, horizon_ns);
	while (replay_next(&csv->replay, &event))
		continue;
	return replay_has_lost_data(&csv->replay);
}

/* Closes the descriptor. */
static bool print_all(int fd, struct csv_file *csv, struct recording *recording, bool is_finished)
{
	FILE *file = stream_on(fd);

	if (!file)
		return false;

	const uint64_t horizon_ns = ns_since_origin(recording);
	const bool may_need_loss_label = !is_finished || finds_loss(csv, recording, horizon_ns);

	start_over(csv, recording, horizon_ns);
	csv_print_header(file, recording, is_finished);
	csv_print_strings(file, &recording->strings, 0);
	csv->last_string = recording->strings.count;
	if (may_need_loss_label || replay_has_lost_data(&csv->replay))
		csv_print_loss_label(file);
	if (!is_finished)
		print_gap(file, csv, recording);
	fputs("\nEVENTS\n", file);
	print_new_events(file, csv);
	if (is_finished)
		fputs("\nDEPENDENCIES\n", file);
	csv->size = ftello(file);
	csv->written = held_file_of(fd);
	return close_stream(file);
}

/* By way of a temporary file, so that a kill in mid-write leaves the last flush as it was. */
static bool replace_file(struct csv_file *csv, struct recording *recording, bool is_finished)
{
	const char *path = recording->name.path;
	char temporary[sizeof recording->name.path + sizeof TEMPORARY_ENDING];

	snprintf(temporary, sizeof temporary, "%s" TEMPORARY_ENDING, path);
	/* Such a kill may have left one. */
	unlink(temporary);

	const int fd = guest_open(temporary, O_WRONLY | O_CREAT | O_EXCL);

	if (print_all(fd, csv, recording, is_finished) && rename(temporary, path) == 0)
		return true;
	unlink(temporary);
	return false;
}

static bool write_anew(struct csv_file *csv, struct recording *recording, bool is_finished)
{
	const char *path = recording->name.path;
	struct stat status;

	/* A link is to be written through, not replaced. */
	if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode))
		return print_all(guest_open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NONBLOCK), csv,
				 recording, is_finished);
	return replace_file(csv, recording, is_finished);
}

/* Someone may have moved, replaced or emptied the file since the last flush. */
static bool can_add_to_file(const struct csv_file *csv, const struct recording *recording)
{
	const size_t new_bytes = csv_size_of_strings(&recording->strings, csv->last_string);
	struct stat status;

	if (stat(recording->name.path, &status) != 0)
		return false;
	return held_file_is(&csv->written, &status) && status.st_size == csv->size &&
	       (off_t)new_bytes <= csv->gap_end - csv->gap_start;
}

static bool add_to_file(struct csv_file *csv, struct recording *recording)
{
	FILE *file = stream_on(guest_open(recording->name.path, O_WRONLY));

	if (!file)
		return false;
	catch_up(csv, recording, ns_since_origin(recording));
	fseeko(file, csv->gap_start, SEEK_SET);
	csv_print_strings(file, &recording->strings, csv->last_string);
	csv->last_string = recording->strings.count;
	csv->gap_start = ftello(file);
	if (fseeko(file, csv->size, SEEK_SET) == 0)
		print_new_events(file, csv);
	csv->size = ftello(file);
	return close_stream(file);
}

bool csv_flush(struct csv_file *csv, struct recording *recording)
{
	name_lock_check(&recording->name);

	const bool is_written = can_add_to_file(csv, recording) ? add_to_file(csv, recording)
								: write_anew(csv, recording, false);

	/* What was printed may not all be in the file, so the next flush must start over. */
	if (!is_written || csv->replay.source.fault)
		csv->written.is_known = false;
	return is_written;
}

bool csv_finish(struct csv_file *csv, struct recording *recording)
{
	name_lock_check(&recording->name);
	return write_anew(csv, recording, true);
}
