libprofmark(3)

# NAME

libprofmark - named ranges and marks in a host program

# SYNOPSIS

```
#include <profmark.h>

void prof_range_start(unsigned id, const char *label, const char *tooltip);
void prof_range_end(unsigned id);
void prof_mark(const char *label);
void prof_mark_at(unsigned long long time_ns, const char *label);
int prof_flush(void);
void prof_exit(int status);
```

Compile and link with *pkg-config --cflags --libs profmark*. The library needs
only the C library. For a program written for XRT, <profmark_xrt.h> maps
xrtURStart, xrtUREnd, xrtUEMark and xrtUEMarkTimeNs onto the first four
functions, and lets C++ leave out the tooltip.

# DESCRIPTION

A _range_ is a named stretch of time in the host program, and a _mark_ is a
named moment. *prof_range_start*() starts a range; its _tooltip_ is a longer
description. *prof_range_end*() ends the range that was last started with that
_id_, by any thread. Ranges with different ids may nest and overlap.
*prof_mark*() records a mark, and *prof_mark_at*() one at _time_ns_ nanoseconds
after the process's first call began. The four behave like XRT's calls.

A range belongs to the thread that started it. Its self time leaves out only
ranges of that thread.

Strings are copied, and may be NULL. A line break in one becomes a space.

Events are stamped with CLOCK_MONOTONIC_RAW, the clock of Intel's profile.mon.
So *prof-report app.aocx profile.mon user_events.csv* shows the launches of each
range, and *--range*=_LABEL_ narrows the report to them.

The calls are thread-safe, but must not be made from a signal handler. They
never abort, raise a signal or change errno, and no signal handler is installed.
A call takes a lock only for a new string, or for more room after some 2,000
events.

# FILES

At exit, all events are written to user_events.csv, or to the file that the
environment variable *PROFMARK_FILE* names. The first range or mark replaces
that file if an earlier run left it, and a relative name refers to the working
folder at that moment.

## If the program does not exit

Until exit, the events are in user_events.csv.journal, which is then deleted.
Once a call has returned, its event is there, even if the process crashes, gets
SIGKILL, or calls *\_exit*() or *exec*(). It may not survive a crash of the
machine. prof-report finds the journal beside the file, reads it, and warns that
the program did not exit. *prof-report diff* and budgets refuse such a run.

*prof_exit*() finishes the file and then calls *\_exit*(). Use it in a forked
child that has recorded, and that must not run its parent's exit handlers.

The journal is mapped into memory. You may copy or delete it while the program
runs, but emptying or overwriting it gives the program SIGBUS.

*prof_flush*() adds the new events to user_events.csv, for a reader that does
not have the journal. Until exit, that file too says that the program has not
exited. The result is 0, or -1 if the file cannot be written; the program is not
otherwise affected.

## Several processes

Each process has a file of its own. Run a program that has several under
*prof-report record*, which adds up their ranges and marks as one run. It does
so by naming a folder: if *PROFMARK_FILE* is an existing folder, every process
makes a new file there, and none is replaced.

The first gets user_events.csv. A _second process_ appends its PID, as in
user_events.csv.4242, and then a count if that is taken too. Where
*PROFMARK_FILE* names a file or is not set, a second process is one of these:

- a forked child
- a process that finds the name in use by a running one, or written since the
  library was loaded
- a program that *exec*() started in a process that had recorded. This needs the
  journal's descriptor, so leave that open.

Outside a recording, nothing says which run such a file is from. prof-report
reads it only if you name it. The report of its folder warns that it is left
out, and no gate passes on that folder until you delete it. A process that has
changed to another folder leaves its file there, unless the name is absolute.

## Where it cannot record

*PROFMARK_FILE=/dev/null* switches recording off. Any other device, a pipe, or a
place where no file can be made is refused: the first call prints one line on
standard error, nothing is recorded, and *prof_flush*() fails.

On a file system that cannot map files, the journal has no events. If the program
does not exit, the report has those up to the last *prof_flush*(), with a
warning. On one without locks, a killed run's journal keeps its name in use
until you delete it.

# LIMITS

The library uses under 8 MiB of memory, and 64 KiB for each thread. An event
takes 32 bytes in the journal. Up to 254 threads at a time record without a
lock, and any more share one.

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
