/*
 * A store into a mapped page that the disk has no room for raises SIGBUS. So each chunk is written
 * out in zeros before it is mapped, where a full disk is only an error.
 */
#include "journal.h"

#include <fcntl.h>
#include <linux/fs.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

#include "format.h"

_Static_assert(sizeof(struct journal_head) + MOST_LANES * sizeof(struct lane_head) <= CHUNK_BYTES,
	       "the first chunk holds all heads");

int journal_descriptor(struct journal *journal)
{
	struct held_file *file = &journal->file;

	if (held_file_is_open(file))
		return file->fd;
	file->fd = guest_open(journal->path, O_RDWR | O_NOFOLLOW);
	if (file->fd >= 0 && !held_file_is_open(file)) {
		close(file->fd);
		file->fd = -1;
	}
	return file->fd;
}

/* NULL if that fails. */
static void *map_new_chunk(struct journal *journal)
{
	static char zeros[CHUNK_BYTES]; /* if const, they would be in the library's file */
	const int fd = journal_descriptor(journal);
	const off_t offset = (off_t)journal->size;

	if (fd < 0 || pwrite(fd, zeros, sizeof zeros, offset) != sizeof zeros)
		return NULL;

	void *chunk = mmap(NULL, CHUNK_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, fd, offset);

	if (chunk == MAP_FAILED)
		return NULL;
	journal->size += CHUNK_BYTES;
	return chunk;
}

/* Btrfs would need new room each time that a page is written. Other file systems refuse this. */
static void ask_for_writes_in_place(int fd)
{
	int flags = 0;

	if (ioctl(fd, FS_IOC_GETFLAGS, &flags) != 0)
		return;
	flags |= FS_NOCOW_FL;
	ioctl(fd, FS_IOC_SETFLAGS, &flags);
}

static bool start_in(struct journal *journal, struct held_file file)
{
	if (!file.is_known)
		return false;
	ask_for_writes_in_place(file.fd);
	journal->file = file;
	journal->head = map_new_chunk(journal);
	return journal->head != NULL;
}

/*
 * Some file systems cannot map files. A kill then loses what was not flushed, but the CSV file says
 * so, and the name stays locked all the same.
 */
static bool start_elsewhere(struct journal *journal, struct held_file named)
{
	if (named.is_known && ftruncate(named.fd, 0) == 0)
		(void)!pwrite(named.fd, PROFMARK_PLACEHOLDER, sizeof PROFMARK_PLACEHOLDER - 1, 0);
	return start_in(journal, held_file_of(guest_open_unnamed()));
}

void journal_create(struct journal *journal, const struct name_lock *name, const char *text)
{
	journal->path = name->journal_path;
	if (!start_in(journal, name->journal) && !start_elsewhere(journal, name->journal)) {
		journal->cannot_grow = true;
		return;
	}
	*journal->head = (struct journal_head){ .version = JOURNAL_VERSION,
						.chunk_bytes = CHUNK_BYTES,
						.lane_count = FIRST_EVENT_LANE };
	snprintf(journal->head->text, sizeof journal->head->text, PROFMARK_JOURNAL_SIGNATURE "%s",
		 text);
}

static void open_lane(struct journal *journal, struct lane *lane, uint64_t first_chunk)
{
	struct lane_head *lane_heads = (struct lane_head *)(journal->head + 1);
	const uint32_t number = (uint32_t)(lane - journal->lanes);

	lane->head = &lane_heads[number];
	lane->head->first_chunk = first_chunk;
	journal->head->lane_count = MAX(journal->head->lane_count, number + 1);
}

bool journal_grow(struct journal *journal, struct lane *lane)
{
	const uint64_t offset = journal->size;
	struct shield shield;

	if (journal->cannot_grow)
		return false;
	shield_raise(&shield);

	struct chunk_head *chunk = map_new_chunk(journal);

	shield_lower(&shield, !chunk);
	if (!chunk) {
		journal->cannot_grow = true;
		return false;
	}
	if (lane->chunk) {
		lane->chunk->next_chunk = offset;
		munmap(lane->chunk, CHUNK_BYTES);
	} else {
		open_lane(journal, lane, offset);
	}
	lane->chunk = chunk;
	lane->room = CHUNK_BYTES - sizeof *chunk;
	return true;
}

static bool append_in_parts(struct journal *journal, struct lane *lane, const char *bytes,
			    size_t size)
{
	while (size) {
		if (!lane->room && !journal_grow(journal, lane))
			return false;

		const size_t part = MIN(size, lane->room);

		lane_append(lane, bytes, part);
		bytes += part;
		size -= part;
	}
	return true;
}

bool journal_add_string(struct journal *journal, const char *text, size_t size)
{
	struct lane *lane = &journal->lanes[STRING_LANE];

	return append_in_parts(journal, lane, text, size) && append_in_parts(journal, lane, "", 1);
}

void journal_let_go(struct journal *journal)
{
	for (size_t i = 0; i < MOST_LANES; i++)
		if (journal->lanes[i].chunk)
			munmap(journal->lanes[i].chunk, CHUNK_BYTES);
	if (journal->head)
		munmap(journal->head, CHUNK_BYTES);
	held_file_close(&journal->file);
}
