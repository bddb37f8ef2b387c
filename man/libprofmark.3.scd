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

Compile and link with *pkg-config --cflags --libs profmark*. For a program
written for XRT, <profmark_xrt.h> maps xrtURStart, xrtUREnd, xrtUEMark and
xrtUEMarkTimeNs onto the first four functions.

# DESCRIPTION

A _range_ is a named stretch of time in the host program, and a _mark_ is a
named moment. They use CLOCK_MONOTONIC_RAW, as Intel's profile.mon does, so
prof-report can show which launches belong to each range.

*prof_range_start*()
	Starts a range in the calling thread. _tooltip_ is a longer description.
	Ranges with different ids may nest and overlap.

*prof_range_end*()
	Ends the latest range with that _id_, even if another thread started it.

*prof_mark*(), *prof_mark_at*()
	Record a mark now, or _time_ns_ nanoseconds after the process's first call to
	the library.

*prof_flush*()
	Adds the events so far to the file. Returns 0, or -1 if it cannot be written.

*prof_exit*()
	Finishes the file and calls *\_exit*(). Use it in a forked child that must
	not run its parent's exit handlers.

Strings are copied, and may be NULL. A line break in one becomes a space.

The calls are thread-safe, but must not be made from a signal handler. They
never abort or change errno, and install no signal handler.

# FILES

At exit, the events are written to user_events.csv in the working folder, or to
the file that the environment variable *PROFMARK_FILE* names. If that is a
folder, each process makes a new file in it. The first range or mark replaces an
earlier run's file.

*PROFMARK_FILE=/dev/null* switches recording off. If the file cannot be made, or
is any other device or a pipe, the library prints one line on standard error and
records nothing.

## If the program does not exit

Until exit, the events are kept in user_events.csv.journal. They survive a
crash, SIGKILL, *\_exit*() and *exec*(), but perhaps not a crash of the machine.
prof-report reads the journal and warns that the program did not exit, and no
check passes.

Do not empty or overwrite the journal while the program runs, or the program
gets SIGBUS. Copying or deleting it is safe.

On a file system without *mmap*(2), only the events up to the last
*prof_flush*() survive a crash. On one without file locks, delete a killed run's
journal before the next run.

## Several processes

Run a program that has several processes under *prof-report record*, which adds
up their ranges and marks as one run.

Without *record*, the first process writes user_events.csv. The others append
their PID, as in user_events.csv.4242. That includes a forked child and a
program started by *exec*(), unless you close inherited file descriptors first.
prof-report reads such a file only if you name it. Otherwise it warns, and no
check passes on that folder.

# LIMITS

The library uses under 8 MiB of memory, plus 64 KiB for each thread. An event
takes 32 bytes in the journal. With up to 254 threads, a call takes a lock only
for a new string, and about once in 2,000 events.

There is room for 65,536 open ranges, and for 65,536 different strings with a
total of 4 MiB. A string is cut at 4,096 bytes. Once half of the room for
strings is used, new tooltips are left out.

If the room runs out or the disk is full, the file gets the mark "libprofmark
lost data", and no *diff* or budget passes on it.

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
