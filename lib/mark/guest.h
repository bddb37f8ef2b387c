/*
 * Using files as a guest in someone else's program, the host. Whatever goes wrong must not signal
 * it, cancel one of its threads or write into a file of its own.
 */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

/* While it is up, a file size limit or a closed pipe only fails a write. It also keeps errno. */
struct shield {
	sigset_t before;
	sigset_t ours; /* the signals that we block, and the host had not */
	int cancel_state;
	int hosts_errno;
};

void shield_raise(struct shield *shield);
void shield_lower(const struct shield *shield, bool write_may_have_failed);

/* As open(), but never with the descriptor of a standard stream, nor one that outlives exec. */
int guest_open(const char *path, int flags);
/* A new file that has no name, and so goes away however the program ends; or -1. */
int guest_open_unnamed(void);

/* A descriptor that the host may close at any time, and then open a file of its own on. */
struct held_file {
	bool is_known;
	int fd;
	dev_t device;
	ino_t inode;
};

/* The descriptor may be -1, from an open() that failed. */
struct held_file held_file_of(int fd);
bool held_file_is(const struct held_file *file, const struct stat *status);
bool held_file_is_open(const struct held_file *file);
void held_file_close(struct held_file *file);
