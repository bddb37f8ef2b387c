/* Reads the first lines of other processes' files, which are alike in a journal and a CSV file. */
#include "neighbours.h"

#include <ctype.h>
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "format.h"
#include "guest.h"

#define LINE_OF(key) "\n" key ","

enum {
	HEAD_BYTES = 512,      /* enough for a second process's header */
	DATE_SLACK_SECONDS = 2 /* FAT's dates are that coarse */
};

/* What follows the start of a line; NULL if there is no such line. */
static const char *value_in(const char *head, const char *line_start)
{
	const char *line = strstr(head, line_start);

	return line ? line + strlen(line_start) : NULL;
}

/* 0 if there is no such line. */
static uint64_t time_in(const char *head, const char *line_start)
{
	const char *value = value_in(head, line_start);

	return value ? strtoull(value, NULL, 10) : 0;
}

static bool has_tag(const char *head, const char *line_start, const char *tag)
{
	const char *value = value_in(head, line_start);

	return value && strncmp(value, tag, strlen(tag)) == 0 && value[strlen(tag)] == '\n';
}

static bool is_own_or_own_childs(const char *head, const struct self *self)
{
	return has_tag(head, LINE_OF(PROFMARK_TAG_KEY), self->tag) ||
	       has_tag(head, LINE_OF(PROFMARK_FORKED_FROM_KEY), self->tag);
}

/* A time that is still to come is from before a reboot. */
static bool is_since_start(uint64_t ns, const struct self *self)
{
	return self->start_ns <= ns && ns <= now_ns();
}

static bool was_active_since_start(const char *head, const struct self *self)
{
	return is_since_start(time_in(head, LINE_OF(PROFMARK_ORIGIN_KEY)), self) ||
	       is_since_start(time_in(head, LINE_OF(PROFMARK_EXIT_KEY)), self);
}

bool is_file_of_this_run(const char *path, const struct self *self)
{
	char head[HEAD_BYTES];
	struct stat status;

	guest_read_start(path, head, sizeof head);
	if (is_own_or_own_childs(head, self))
		return true;
	/* A program that starts with the machine has much the same times after every reboot. */
	return was_active_since_start(head, self) && stat(path, &status) == 0 &&
	       status.st_mtime + DATE_SLACK_SECONDS >= self->start_date;
}

static bool is_unlocked(const char *path)
{
	const int fd = guest_open(path, O_RDONLY | O_NONBLOCK);

	if (fd < 0)
		return false;

	const bool got_lock = flock(fd, LOCK_SH | LOCK_NB) == 0;

	close(fd);
	return got_lock;
}

static bool has_ended(const char *path, const char *head)
{
	if (strstr(head, PROFMARK_JOURNAL_SIGNATURE) == head)
		return is_unlocked(path);
	return value_in(head, LINE_OF(PROFMARK_EXIT_KEY)) != NULL;
}

static void add_if_earlier(struct neighbours *neighbours, const char *path, const struct self *self)
{
	char head[HEAD_BYTES];

	guest_read_start(path, head, sizeof head);

	const uint64_t origin_ns = time_in(head, LINE_OF(PROFMARK_ORIGIN_KEY));
	const bool is_earlier = origin_ns && !is_own_or_own_childs(head, self) &&
				!was_active_since_start(head, self) && has_ended(path, head);

	if (is_earlier)
		neighbours->earlier_origins[neighbours->earlier_count++] = origin_ns;
}

static bool has_pid_appended(const char *name, const char *stem)
{
	const size_t size = strlen(stem);

	return strncmp(name, stem, size) == 0 && name[size] == '.' &&
	       isdigit((unsigned char)name[size + 1]);
}

void neighbours_add(struct neighbours *neighbours, const char *path, const struct self *self)
{
	/* Not on the stack, which may be a small thread's. The library's lock guards it. */
	static char other[PATH_MAX + NAME_MAX + 1];
	const char *stem = basename(path);
	const int folder_size = (int)(stem - path);

	snprintf(other, sizeof other, "%.*s.", folder_size, path);

	DIR *folder = opendir(other);

	if (!folder)
		return;
	for (const struct dirent *entry; (entry = readdir(folder));) {
		if (!has_pid_appended(entry->d_name, stem))
			continue;
		neighbours->are_there = true;
		if (neighbours->earlier_count == MOST_EARLIER_PROCESSES)
			break;
		snprintf(other, sizeof other, "%.*s%s", folder_size, path, entry->d_name);
		add_if_earlier(neighbours, other, self);
	}
	closedir(folder);
}
