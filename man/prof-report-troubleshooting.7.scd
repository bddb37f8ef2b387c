prof-report-troubleshooting(7)

# NAME

prof-report-troubleshooting - the messages of prof-report, and what to do

# DESCRIPTION

Each error or warning gives a cause, a remedy, and a code in brackets that you
can look up here. Notes in a report have no code, so search this page for their
words, which are quoted beside the code. *prof-report doctor* lists all the
problems of a folder.

An error ends the program with status 2. A warning does so under *--strict*.
Where an entry says _blocks checks_, measurements are missing or unreliable, and
no *diff* or budget can pass. A _limit on_ a figure is a budget or a *--fail-on*
rule.

# RECORDING

*[cannot-run]*
	The command must be a program, such as ./host, or a script that starts
	with #!. For a pipe or a variable, write *-- sh -c '...'*.

*[folder-not-empty]*
	Each recording needs a new or empty folder. Name one with *-o*.

*[folder-busy]*
	Another recording is using this working folder. If that *record* was killed,
	its command is still running; *fuser -v .prof-report-lock* shows it.

*[command-failed]*
	A warm-up run failed. Check that the command works by itself.

*[nothing-recorded]*
	No run left a profile. Check that the program stays in its working folder. If
	it runs under sudo, ssh or a container, start *record* there too.

*[build-not-kept]*
	No build matches the run, or several do, so the recording has only times. Name
	the build's file too when you read it, and use *--build* next time.

*[name-taken]*
	While your file was set aside, another of that name appeared. Yours is back,
	and the other is kept under a name like profile.mon.~1~.

*[still-aside]*
	Your file could not be put back. Move it out of the folder
	prof-report-set-aside.

*[ini-line]*
	A line of your xrt.ini is invalid. *record* skips it, but XRT by itself would
	ignore the whole file.

*[on-nfs]*
	Writing the profile over NFS can slow the run. Work on a local disk.

# GETTING AN INTEL PROFILE

*[no-profile]*
	There is no profile.mon. The host program writes it, and from SDK 20 on only
	if ACL_RUNTIME_PROFILING_ACTIVE is 1. Run it under *prof-report record* or
	*aocl profile*. In a diff, this code means that the new side lacks the run
	that the baseline has.

*[empty-file]*
	The program stopped before it wrote anything. Each run starts by emptying
	profile.mon, so an earlier profile is lost. An empty user_events.csv is from a
	program that crashed.

*[not-profiled]*
	The build has no counters. Compile with *aoc -profile*, or *-Xsprofile* in
	oneAPI.

*[emulator-build]*++
*[report-only]*
	An emulator build has no counters, and neither has one made with -fsycl-link.
	Compile for the board.

*[different-builds]* (blocks checks)
	Runs of different builds cannot be added up. Use *diff* or *compare* on them
	instead.

*[failed-operation]* (blocks checks)
	A launch or a transfer failed, and is left out. Check the status of the
	host's events.

*[autorun]* "count from when the device is set up"
	The stalls of an autorun kernel are mostly waiting for work. Judge it by the
	kernels at the other ends of its channels.

*[autorun-not-read]* "whose counters were never read"
	Record with *--period*, or call clGetProfileDataDeviceIntelFPGA in the host
	program.

*[only-autorun]* "counts only in its autorun kernels"
	The other kernels have only times. Compile with *-profile=all*.

*[other-build]*
	A kernel that ran does not match the .aocx. Name every .aocx that the run
	loaded, or leave that kernel out with *--kernel*.

*[ambiguous-build]*
	Two builds match the run. Name only the one that it loaded.

*[no-kernels]* (blocks checks)++
*[never-ran]*++
*[unfinished]*
	No kernel was recorded, one of the build's kernels is absent, or a launch or
	range never ended. Wait with clFinish before the program exits, and end every
	range.

*[all-zero]* (blocks checks)
	A kernel's counters are zero, so only its host time is shown. The board
	probably had another bitstream.

*[impossible-counts]* (blocks checks)
	The counts cannot be true, such as more stalls than cycles, and are not
	shown. The .aocx is probably from another build.

*[channel-ends-disagree]*
	One end of a channel counted under 75% of the other's items, which is a fault
	of some builds. That end's figures are left out. Times can still be checked,
	but no limit on stalls, occupancy or source lines passes.

*[timings-only]* "gives only timings"
	Only the .aocx says what each counter measures. Name it too.

*[no-clock]* "the kernel clock is unknown"
	Look up "Actual clock freq" (not "Kernel fmax") in acl_quartus_report.txt,
	and give it with *--fmax*.

*[clock-too-slow]* (blocks checks)++
*[clock-too-fast]* (blocks checks)
	At the given clock frequency, a kernel would take over 10% longer than the
	host measured, or exceed the board's peak bandwidth by over 5%. A clock above
	1,500 MHz is not believed either. Device times and rates are left out. Check
	*--fmax*, and that the .aocx is the one that ran.

*[silent-ports]* "the memory ports counted 0"
	This fault of some builds leaves the table *memory* empty. The bandwidth of
	kernels and lines is still right.

*[unknown-counter]*
	Counters of an unknown kind appear only in *--table=counters*.

*[inferred-layout]* "is inferred"
	No real file of this kind was available for testing. Check a figure against
	what you know of the design.

*[source-missing]* "the source is missing"++
*[source-ambiguous]*
	A source file was not found, or was found twice. The figures are complete.
	Say where it is with *--source-dir* or *--path-map*.

*[other-source]*
	The source was edited after the compile, or is from another build, so it is
	not shown. The figures and line numbers are right.

*[no-section]*
	The file has no such section. *prof-report sections list* shows the names.

# FILES AND FOLDERS

*[cut-row]* (blocks checks)++
*[no-last-newline]* (blocks checks)
	The file ends within a row, probably because the program was killed. If you
	pasted it and know that it is whole, add a newline.

*[cut-file]* (blocks checks)
	The file ends early, or has NUL bytes in place of text. Copy it again, or
	repeat the run.

*[damaged-file]* (blocks checks)
	A profile in the folder cannot be read, and is left out. Move it away if you
	do not need it.

*[joined-files]*
	Two files were joined into one. Split them again; only profile.mon and TI's
	files may be joined.

*[malformed]*
	The file was edited, or two processes wrote it at once.

*[lossy-number]*
	A spreadsheet rounded a number, as in 2.45929E+14. Use the original file.

*[utf-16]*
	Convert the file to UTF-8 with the iconv(1) command in the message.

*[git-lfs-pointer]*
	Run *git lfs pull*, or turn LFS on in CI's checkout.

*[scattered-rows]* (blocks checks)
	Over 65,536 launches lie between two rows of one launch, so launch counts and
	host times may be wrong. Sort the rows by start time.

*[overflow]*
	A sum exceeds 64 bits. The counters are probably corrupt.

*[too-large]*++
*[unknown-file]*++
*[not-read]* "is not read"
	The file is over a limit, of an unknown kind, or of a kind that is not
	supported. See prof-report-formats(5).

*[nothing-found]*
	There is no profile or compiler's report in the folder, or below it.

*[found-below]* "stands for"
	The folder has no run or report of its own, so the one below it is read.

*[no-run-in-folder]* (blocks checks)
	A folder that you named, or one named like a run's, has no profile. Perhaps
	the program crashed. If no run was meant to be there, name only the other
	folders.

*[failed-run]* (blocks checks)
	A run of a recording failed, or was never made. Record it again.

*[counted-once]* "counts once"
	The same file or run was named twice. Nothing needs doing.

*[leftover]* "an earlier run", "another run", "leftover"
	The file does not belong to the folder's latest run. It is read only if you
	name it, so beware of \*.csv.

*[ambiguous-run]*
	The folder holds several runs. Name the files or the subfolder that you mean.

# XRT AND RANGES

*[no-xrt-profile]*
	XRT writes a profile only if xrt.ini asks for one, and only when the program
	exits. Use *prof-report record*, or the xrt.ini in guide.md.

*[switched-off]*++
*[no-monitors]*
	A table is empty because a key is missing from xrt.ini, or because the design
	was built without monitors. The message names the key or the v++ option.

*[no-launches]*
	The program ended before it started a kernel.

*[mixed-run]* (blocks checks)
	The trace and the summary are from different runs. Name only one of them.

*[missing-part]* (blocks checks)++
*[absent-file]* "which is not there"
	A file is missing that continues a trace, or that xrt.run_summary lists. Copy
	the run's whole folder.

*[simulator-time]* (blocks checks)
	This timeline shows how long the simulator took, not the design. Name the
	run's summary.

*[shifted-clock]* "the device's clock is off"
	The device's events have the right lengths, but are shifted against the host's
	on the timeline.

*[unmatched-range]*
	A range's id was started twice or ended twice. The extra call adds no time.

*[unmatched-event]*
	A trace has the end of an event but not its start, so the event is left out.

*[no-common-clock]* "not lined up", "no range overlaps"
	The ranges cannot be matched with the launches. Record them with
	libprofmark(3), in the same run.

*[ambiguous-label]*
	A comma in XRT's summary hides where a label ends and its tooltip starts. Name
	user_events.csv too.

*[events-lost]* (blocks checks)
	Events or labels are missing, because the disk was full or libprofmark(3)
	reached a limit.

*[no-exit]* (blocks checks)
	A program that uses libprofmark(3) crashed, was killed, is still running, or
	called \_exit() or exec(). Keep user_events.csv.journal, which has its events.

*[second-process]* (blocks checks)
	Two processes used libprofmark(3) in this folder, and one is left out. Use
	*prof-report record*, which adds them up, or delete the file if it is old.

*[summary-ends-early]* (blocks checks)
	XRT's summary lacks its last tables. Copy it again.

*[doubled-transfers]* "counts OpenCL's transfers twice"
	Keep only one of host_trace, opencl_trace and native_xrt_trace in xrt.ini.

*[unmatched-stalls]* "has stalls that are left out"
	XRT mislabels stalls if only some compute units have monitors. Compile and
	link with --profile.stall all:all.

*[table-not-read]* "which is not read"++
*[no-known-table]* (blocks checks)
	One table of the summary, or every table, is not supported. Look at it in the
	file itself.

*[trace-overflow]*
	The device's trace buffer filled up, so its trace ends early. The summary is
	not affected. Raise trace_buffer_size in xrt.ini.

*[partial-unit]* (blocks checks)
	A compute unit's time comes from a trace that overflowed. Name the summary
	too.

*[emulated-times]* "Emulation"
	Times from an emulator are not those of the board.

# TI

*[no-pdat]*
	The program must be built with --gen_profile_info, run under the debugger, and
	exit or call \_TI_stop_pprof_collection().

*[pdat-blank]*
	The .pdat is blank, because the debugger's C I/O failed. Get a printf to the
	host working first.

*[pdat-all-zero]* (blocks checks)
	Every counter is zero. The code never ran, .ppdata is not in writable RAM, or
	\_TI_start_pprof_collection() cleared the counters just before the dump.

*[pdat-no-header]* "starts without TI_PDD"++
*[pdat-joined]* "has TI_PDD again"
	An empty file existed before the run, or files were joined. All data sets are
	read.

*[pdat-padded]* "has zeros after a data set"
	This is harmless if the dump was allowed to finish.

*[damaged-set]* (blocks checks)
	The program was halted during a dump. Only the complete data sets are used.

*[raw-dump]*++
*[pdat-raw]* "has the size of"
	The counters were saved from the debugger's memory view. Name the executable
	too. The dump must be as large as its section .ppdata.

*[appended-counts]* "the compiler appends"++
*[unclear-sets]* (blocks checks)
	The CSV has the line counts of several compiles. The newest are shown, though
	it can be unclear where they start. Delete the file before each compile.

*[mixed-sets]*
	A rebuilt program appended to an old .pdat. Only data sets that match the
	executable are used or, if you name none, those that match the newest set's
	size.

*[growing-sets]*
	Each data set seems to include the one before. Counts may be added twice, so
	no limit on calls passes. Call \_TI_start_pprof_collection() after each dump,
	to clear the counters. If each set is from a separate, equal run, use
	*--average*.

*[stripped]*++
*[not-instrumented]*++
*[coff]*++
*[other-executable]*++
*[counters-only]* "has no names in it"
	Function names come from the executable that wrote the .pdat. It must be ELF
	(not COFF), built with --gen_profile_info, and not stripped.

# COMPILERS' REPORTS

*[several-reports]* "reports of different builds"
	The reports of several builds were found. Name the one that you mean, or rank
	them all with *compare*.

*[side-file]*
	A log, a co-simulation report or an implementation report cannot be read
	alone. Name the solution's folder.

*[other-synthesis]* "is left out"
	The co-simulation or implementation is from another synthesis. Run that step
	again.

*[timing-check]* (blocks checks)
	The routed design fails its check of hold time or pulse width. The column
	meets_timing does not show this.

*[missing-modules]* "lacks the loops of"++
*[partial-report]* (blocks checks)
	Some of the HLS report's files are missing, and with them some loops or the
	clock. Keep all of syn/report together.

*[other-report]*
	The report lacks a kernel that ran, so it is from another build. The findings
	ignore it, and no limit on its tables passes.

# COMPARING

*[newer-format]*
	A newer release saved this file. Upgrade prof-report.

*[not-saved]*++
*[narrowed]*
	The saved report lacks a table, rows or columns. Save it again without
	*--table*, *--top* or *--columns*.

*[saved-findings]* "--kernel only picks among them"
	A saved report's findings are those of the whole run. For findings about the
	chosen kernels alone, name the run's files.

*[cannot-filter]*
	Saved reports, XRT's summary and TI's files hold only sums, so single
	launches cannot be selected.

*[nothing-in-common]*++
*[idle-rule]*
	The two sides share nothing, or a rule or budget has no figure that it can
	check. The verdict is undecided.

*[no-pattern]*++
*[left-out]* "has no groups", "left out of the iterations"
	The run has no iterations, or some launches are not part of them. See *WORK*
	in prof-report-metrics(7).

*[unequal-work]* "launch counts change"
	The launch counts differ. Add *--per=run* if both sides did the same work. If
	one is longer on purpose, add *--per=launch* or *--per=iteration*. If neither
	is true, the program may have stopped early.

*[unlike-iterations]*
	An iteration does much more work on one side. Run both for the same number of
	frames, and add *--per=run*.

*[no-wall-time]*
	The times of kernels and transfers add up to more than before, but may
	overlap. Only a trace can show whether the run took longer, so make both sides
	with *record*.

*[trade-off]*
	One figure of the compiler's report is worse and another is better, or the
	loops changed too much to compare. Say which figure matters with *--fail-on*.
	Or give every loop a trip count, so that latencies can be compared.

*[old-baseline]* "the baseline has no cycles"
	The baseline lacks a figure that the gate needs, because it was saved by
	release 1.1 or from part of a compiler's report. Save it again.

*[other-target]*
	One side ran in an emulator, and the other on a board or in another emulator.

*[inconclusive]*
	The runs vary too much to decide. Make more runs, or use a quieter machine.

*[out-of-order]*
	The shell sorted run10 before run2. Write $(ls -v run\*) instead.

*[queue-wait]* "waiting in the queue"
	XRT's host time includes waiting for earlier launches, so it can rise even
	when the run gets faster. Link with --profile.exec all:all to get device
	times, or check only the wall time.

*[gap-in-history]*
	*history* skips a run that was cut off, hung or saved with *--top* or
	*--columns*. It does not mix board and emulator runs. The rest of the history
	is valid.

*[sides-differ]* "differs", "differ"
	The sides differ in launch counts, clock, board, SDK or what was measured. The
	comparison is still made, but this may explain a change.

*[no-variants]*
	*compare* needs at least two variants. For several saved reports in one
	folder, name the files: saved/\*.json.

# RUNNING THE PROGRAM

*[usage]*
	The command line is wrong. See *prof-report help* _COMMAND_.

*[nothing-selected]*
	No launch matches *--kernel*, *--device*, *--launch* or *--range*.

*[strict]*
	There was a warning, and *--strict* was given.

*[cannot-read]*++
*[cannot-write]*
	Check the path, its permissions and the free space.

*[would-overwrite]*
	The output would replace an input, a profile or source code. If you mean to
	replace it, remove it first.

*[out-of-memory]*
	The formats html and trace, and the tables timeline, launches and samples,
	keep every launch in memory. Leave them out for a very long run.

# SEE ALSO

prof-report(1), prof-report-formats(5)
