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
never print, abort, raise a signal or change errno, and no signal handler is
installed. A call takes a lock only for a new string, or for more room after
some 2,000 events.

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

The journal is mapped into memory. You may copy or delete it while the program
runs, but emptying or overwriting it gives the program SIGBUS.

*prof_flush*() adds the new events to user_events.csv, for a reader that does
not have the journal. Until exit, that file too says that the program has not
exited. The result is 0, or -1 if the file cannot be written; the program is not
otherwise affected.

## Several processes

A _second process_ appends its PID to the name, as in user_events.csv.4242, and
then a count if that is taken too. It is one of these:

- a forked child that makes calls
- a process that finds the name in use by a running one, or by one that began to
  record after this program had started
- a program that *exec*() started in a process that had recorded. The events from
  before stay in their journal.

prof-report reads such a file only if you name it, even if it is renamed or
gzipped. The report of its folder warns that it is left out, and no gate passes
on that folder.

Later runs do not clear these files away. A run notes in its own file which of
them are from processes that began before it and have ended, in whatever way.
Those draw only a note. It can tell that of 256 processes, if their files still
have their names. Of a gzipped file it can be told only if the process exited
normally, and the machine has not been rebooted. Delete any other old file that
the warning names.

A program starts, in this sense, when the library is loaded. After an *exec*(),
it still knows the files of its own process and of children that it had forked,
but takes those of other programs that have ended for an earlier run's.

## Pipes and devices

If *PROFMARK_FILE* names a pipe or a device, the journal is a temporary file
without a name, and a kill or *exec*() loses it without a trace. The same holds
on a file system that cannot map files for writing. A pipe or a device gets a
whole copy of the file from each *prof_flush*(), and prof-report reads only one
copy at a time.

If a second process cannot make its file beside the name, as with /dev/stdout,
it writes user_events.csv._PID_ in its working folder. Give prof-report that
folder, or name that file too. With /dev/null, no process writes a file.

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
