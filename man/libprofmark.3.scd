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

Compile and link with *pkg-config --cflags --libs profmark*. The library needs
only the C library. For a program written for XRT, <profmark_xrt.h> maps
xrtURStart, xrtUREnd and xrtUEMark onto the first three functions.

# DESCRIPTION

A _range_ is a named stretch of time in the host program, and a _mark_ is a
named moment. *prof_range_start*() starts a range; its _tooltip_ is a longer
description. *prof_range_end*() ends the range that was last started with that
_id_, by any thread. Ranges with different ids may nest and overlap.
*prof_mark*() records a mark. The three behave like XRT's calls.

Strings are copied, and may be NULL. A line break in one becomes a space.

Events are stamped with CLOCK_MONOTONIC_RAW, the clock of Intel's profile.mon.
So *prof-report app.aocx profile.mon user_events.csv* shows the launches of each
range, and *--range*=_LABEL_ narrows the report to them.

At exit, and on *prof_flush*(), all events so far are written to
user_events.csv, or to the file that the environment variable *PROFMARK_FILE*
names. The first range or mark empties that file if it exists, and a
relative name refers to the working folder at that moment. A forked child that
makes calls writes a file of its own, with its PID appended to the name.
prof-report reads a child's file only if you name it.

The calls are thread-safe, but must not be made from a signal handler. They
never print, abort, raise a signal or change errno. If the file cannot be
written, *prof_flush*() returns -1 instead of 0, and the program is not
otherwise affected.

# LIMITS

The library uses a fixed amount of memory, under 8 MiB. After every 16,384
events it moves them to an unnamed temporary file in the output's folder, where
each takes 32 bytes.

There is room for 65,536 open ranges, and for 65,536 different strings with a
total of 4 MiB. A string is cut at 4,096 bytes. Once half of the room for
strings is used, new tooltips are left out.

If the room runs out or the disk is full, the file gets the mark "libprofmark
lost data". prof-report then warns, and *prof-report diff* and budgets refuse
the file.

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
