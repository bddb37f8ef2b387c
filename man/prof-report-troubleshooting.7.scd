prof-report-troubleshooting(7)

# NAME

prof-report-troubleshooting - the messages of prof-report, and what to do

# DESCRIPTION

Each message has the file, the place, the cause, a code in brackets and a
remedy. Codes are stable: search this page for one, or for the message's words.
*prof-report doctor* lists all problems of a folder at once.

An error ends with status 2. A warning does so only under *--strict*, or in a
gate if it means that measurements are missing. A note never does.

# GETTING AN INTEL PROFILE

*[no-profile]* no profile.mon
	The compiler never writes it. The runtime does, in the host program's
	working folder, as kernels finish. From SDK 20 on it writes nothing unless
	*aocl profile* starts the program. ACL_PROFILE_TIMER=1 adds transfers.

*[empty-file]* is empty
	Each new process empties profile.mon, so a second run that stops early wipes
	the first. An empty user_events.csv is from a program that crashed.

*[not-profiled]* was built without -profile
	Compile with *aoc -profile*, or *-Xsprofile* in oneAPI.

*[emulator-build]* is an emulator build
	The emulator has no counters. Compile for the board.

*[other-build]* the profile is from another build
	A kernel is not in the .aocx, or has another number of counters there. Name
	every .aocx that the run loaded, or leave the other kernels out with
	*--kernel*.

*[ambiguous-build]* fits both
	Two different builds have this kernel with this many counters. Name one.

*[no-kernels]* has no row of any kernel++
*[never-ran]* never ran, or never finished++
*[unfinished]* a launch never finished
	A kernel gets its row when it finishes, or when the host calls
	clGetProfileInfoIntelFPGA. Wait with clFinish before the program exits.

*[all-zero]* all counters are zero, the clock counter is zero for a launch
	The board probably held another bitstream. If nothing counted at all, only
	timings are shown.

*[impossible-counts]* more stall than cycles
	Probably another build with the same number of counters. The figures are
	shown as counted, and that kernel draws no finding.

*[timings-only]* gives only timings
	Counters mean nothing without the .aocx.

*[no-clock]* the kernel clock is unknown++
*[clock-too-slow]* the cycles take longer than the host measured
	Only a finished compile records its clock. Give "Actual clock freq" from
	acl_quartus_report.txt with *--fmax*; not "Kernel fmax".

*[silent-ports]* the memory ports counted 0
	Some real builds do this. The bandwidth of kernels and lines still holds.

*[unknown-counter]* has counters of an unknown kind++
*[inferred-layout]* the layout is inferred
	See prof-report-formats(5).

*[source-missing]* the source is missing++
*[source-ambiguous]* the source is ambiguous
	The metrics are complete all the same. *--table=sources* shows each path;
	*--source-dir* and *--path-map* steer the search.

*[no-section]* has no section
	Names start with a dot, as in .acl.profiler.xml.

# DAMAGED FILES

*[cut-row]* the last row is cut off++
*[no-last-newline]* the last row has no newline
	The program was killed, or the file was pasted. Whole rows are reported. A
	row without its newline counts, though its last number may be short.

*[cut-file]* is cut off
	A container, JSON, gzip or XRT file ends early.

*[malformed]* is not a row, is negative, is damaged
	The file was edited, or two processes wrote it at once.

*[lossy-number]* was rounded to scientific notation
	A spreadsheet turned a number into one like 2.45929E+14.

*[utf-16]* is UTF-16 text
	The remedy has the iconv(1) command that converts it.

*[git-lfs-pointer]* is a Git LFS pointer
	Run *git lfs pull*, or turn LFS on in CI's checkout.

*[scattered-rows]* rows are out of order
	They lie beyond the window in prof-report-formats(5), so launch counts and
	host times may be wrong. Counters are right.

*[overflow]* a sum overflows 64 bits++
*[too-large]* is larger than the limit++
*[unknown-file]* is an unknown file
	prof-report-formats(5) has the files and their limits.

*[counted-once]* counts once
	A file, or one run in two forms, was given twice.

# XRT AND RANGES

*[unmatched-range]* ranges never ended, ends have no start
	An id was used again while open, or ended twice. No time is made up.

*[no-common-clock]* are not lined up
	XRT's own user_events.csv does not say when its clock started. If no range
	overlaps the launches, the file may be left from an earlier run.

*[ambiguous-label]* where the label ends and its tooltip begins
	The summary does not quote commas, so both are shown as the label.

*[events-lost]* libprofmark ran into its limits
	Or the disk was full, or the host program closed libprofmark's file.

*[summary-ends-early]* the summary ends inside a table
	XRT closes a summary with its guidance, so later tables may be missing.

*[table-not-read]* has a table that is not read
	No real file with rows under "Data Transfer: Streams" was available.

*[trace-overflow]* its device trace is incomplete
	XRT's buffer was full. Host times are not affected.

*[emulated-times]* is from emulation
	Software emulation even reports a constant clock.

# TI

*[no-pdat]* there is no .pdat
	The program never exited or called \_TI_stop_pprof_collection(), no debugger
	was attached, or nothing was instrumented.

*[pdat-blank]* holds only NUL bytes, is empty
	The file is written through the debugger's C I/O, which fails silently. Get
	a printf to the host working first.

*[pdat-all-zero]* every counter is zero
	This is when armpdd leaves an empty .prf. Start was called just before the
	dump, the code never ran, or .ppdata is not in writable RAM.

*[pdat-no-header]* starts without TI_PDD++
*[pdat-joined]* has TI_PDD again in mid-file
	Both are read in full.

*[damaged-set]* a short or damaged data set
	The program was halted in mid-dump. Whole sets around it are kept.

*[mixed-sets]* data sets of different sizes
	Those that fit the executable count; without one, those like the newest.

*[growing-sets]* every data set is at least the one before
	Stop does not clear the counters, so two stops with no start count twice.

*[stripped]* is stripped++
*[not-instrumented]* is not instrumented++
*[coff]* is a COFF executable++
*[other-executable]* is from another build, of another counter size++
*[counters-only]* has no names in it
	Names need the unstripped ELF executable, built with --gen_profile_info,
	that wrote the file.

# COMPARING

*[newer-format]* was saved by a newer prof-report++
*[not-saved]* was saved without the table++
*[narrowed]* was narrowed by --top or --columns
	Save the report again from the run's files, with no such options.

*[cannot-filter]* cannot be applied
	Saved reports, XRT's summary and TI's files hold sums, not launches.

*[nothing-in-common]* the two sides have nothing in common++
*[idle-rule]* can match nothing
	A gate that checks nothing would always be green, so it is refused.

*[sides-differ]* launch counts, the clock, the board or the SDK differ
	The comparison stands; read cycles beside time.

# RUNNING THE PROGRAM

*[usage]* wrong usage++
*[nothing-selected]* has no launch that matches++
*[strict]* --strict makes a warning an error
	See prof-report(1).

*[cannot-read]* cannot be read++
*[cannot-write]* cannot be written++
*[would-overwrite]* is an input
	Existing files are left as they were.

*[out-of-memory]* out of memory
	HTML, traces and the last four tables keep every launch.

# SEE ALSO

prof-report(1), prof-report-formats(5)
