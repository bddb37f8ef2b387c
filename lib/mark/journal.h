/*
 * Writing the journal. Its chunks are mapped, so what a call has stored is in the file at once, and
 * outlives the process. The inline functions need no lock; the others need the library's.
 */
#pragma once

#include <string.h>

#include "journal_format.h"
#include "name_lock.h"

enum {
	CHUNK_BYTES = 1 << 16 /* a multiple of every size of page */
};

/* Zeroed, it has no chunk yet. It has one writer at a time, and cache lines of its own. */
struct lane {
	_Alignas(sizeof(struct lane_head)) struct chunk_head *chunk; /* its latest */
	struct lane_head *head;
	size_t room; /* at the end of the chunk */
	uint64_t size;
};

struct journal {
	struct lane lanes[MOST_LANES];
	struct journal_head *head; /* NULL if not even that could be had */
	struct held_file file;
	const char *path; /* by which to open it again */
	uint64_t size;
	bool cannot_grow;
};

/* The text follows the signature. */
void journal_create(struct journal *journal, const struct name_lock *name, const char *text);
/* Opens the file again if the host has closed it. -1 if that fails. */
int journal_descriptor(struct journal *journal);
/* Gives the lane a new chunk, under a shield of its own. False if there is no room for one. */
bool journal_grow(struct journal *journal, struct lane *lane);
/* Appends the text and a NUL to the lane of strings. False if there is no room. */
bool journal_add_string(struct journal *journal, const char *text, size_t size);
/* For a forked child, which must not keep its parent's file alive and locked. */
void journal_let_go(struct journal *journal);

static inline void journal_note_loss(struct journal *journal)
{
	if (journal->head)
		__atomic_store_n(&journal->head->lost_data, 1, __ATOMIC_RELAXED);
}

/* The lane must have the room. */
static inline void lane_append(struct lane *lane, const void *bytes, size_t size)
{
	memcpy((char *)lane->chunk + CHUNK_BYTES - lane->room, bytes, size);
	lane->room -= size;
	lane->size += size;
	__atomic_store_n(&lane->head->size, lane->size, __ATOMIC_RELEASE);
}
