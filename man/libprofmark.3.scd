libprofmark(3)

# NAME

libprofmark - named ranges and marks in a host program

# SYNOPSIS

```
#include <profmark.h>

void prof_range_start(unsigned id, const char *label, const char *tooltip);
void prof_range_end(unsigned id);
void prof_mark(const char *label);
int prof_flush(void);
```

Compile and link with *pkg-config --cflags --libs profmark*. It needs only the C
library. <profmark_xrt.h> maps xrtURStart, xrtUREnd and xrtUEMark onto the first
three.

# DESCRIPTION

The calls mean what XRT's do. Ranges with different ids may nest and overlap. An
end goes with the newest start of its id, from whichever thread. Strings are
copied, and may be NULL; a line break in one becomes a space.

Events are stamped with CLOCK_MONOTONIC_RAW, the clock of Intel's profile.mon.
So *prof-report app.aocx profile.mon user_events.csv* shows the launches of each
range, and *--range*=_LABEL_ narrows the report to them.

At exit, and on *prof_flush*(), all events so far are written to
user_events.csv, or to the file that *PROFMARK_FILE* names. A relative name is
taken from the working folder at the first call, which also empties an old file.
A forked child that makes calls writes to that name with its PID appended;
prof-report reads that file only if it is named.

The calls are thread-safe, but not for signal handlers. They never print, abort,
raise a signal or change errno. If the file cannot be written, *prof_flush*()
gives -1, and nothing else happens.

# LIMITS

Memory is fixed, at under 8 MiB. Every 16,384 events go to a nameless file beside
the output, at 32 bytes each. There is room for 65,536 open ranges, and for
65,536 different strings of 4 MiB together; a string is cut at 4,096 bytes,
and new tooltips are left out once half of that room is used.
Beyond that, or on a full disk, the file gets the mark "libprofmark lost data":
prof-report then warns, and a gate refuses it.

# EXAMPLE

```
#include <profmark.h>

int main(void)
{
	for (int frame = 0; frame < 3; frame++) {
		prof_range_start(1, "frame", "enqueue and wait");
		/* clEnqueueTask(), clFinish() */
		prof_range_end(1);
	}
	prof_mark("done");
	return 0;
}
```

# SEE ALSO

prof-report(1), prof-report-formats(5)
