/*
 * A tag is the PID and the kernel's start time of the process. That time is not taken for the
 * program's start, since a shell may exec() its last command, after others have run.
 */
#include "self.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "guest.h"

enum {
	STAT_BYTES = 1024,
	/* In /proc/self/stat. The name is in brackets, and may have spaces and brackets itself. */
	NAME_FIELD = 2,
	START_TIME_FIELD = 22
};

/* 0 without /proc. Processes with one PID are then taken for one, which errs towards a warning. */
static unsigned long long start_ticks(void)
{
	char text[STAT_BYTES];

	guest_read_start("/proc/self/stat", text, sizeof text);

	const char *field = strrchr(text, ')');

	for (int number = NAME_FIELD; field && number < START_TIME_FIELD; number++)
		field = strchr(field + 1, ' ');
	return field ? strtoull(field, NULL, 10) : 0;
}

void self_renew_tag(struct self *self)
{
	snprintf(self->tag, sizeof self->tag, "%d@%llu", getpid(), start_ticks());
}

void self_note_start(struct self *self)
{
	self->start_ns = now_ns();
	self->start_date = time(NULL);
	self_renew_tag(self);
	memcpy(self->program_tag, self->tag, sizeof self->tag);
}
