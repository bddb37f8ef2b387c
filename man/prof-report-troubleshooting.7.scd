prof-report-troubleshooting(7)

# NAME

prof-report-troubleshooting - the messages of prof-report, and what to do

# DESCRIPTION

Each message gives the file, the place in it, the cause, a code in brackets and
a remedy. Codes do not change between releases. Search this page for the code,
or for the words of the message. *prof-report doctor* lists all problems of a
folder at once.

An error ends the program with status 2. A warning does so only under
*--strict*, or if it means that measurements are missing and you asked for
*diff* or a budget. A note never does.

# RECORDING

*[cannot-run]* cannot be run
	The command must be a program, or a script that starts with #!. Write
	./host for one in the working folder. No shell reads the command, so for a
	pipe or a variable write *-- sh -c '...'*.

*[folder-not-empty]* a recording needs a folder of its own
	*record* never adds to a folder or empties one. Name a new one with *-o*.

*[folder-busy]* another recording is under way in this folder
	Two programs in one folder would overwrite each other's profiles. Wait, or
	use another working folder. If that *record* was killed, its command is still
	running; *fuser -v .prof-report-lock* shows it. The file itself does no harm.

*[command-failed]* so nothing is recorded
	A warm-up run failed. Check that the command works by itself.

*[nothing-recorded]* no run left a profile
	*record* names the likely cause for your tool chain after the run. Also check
	that the program stays in its working folder, and that no sudo, ssh or
	container keeps the environment from it. Start *record* inside those.

*[build-not-kept]* so no build is kept, so none of them is kept
	No build that was found fits the run, or several do. The recording has the
	times, but nothing on source lines. Name the build beside the recording when
	you read it, and next time with *--build*.

*[name-taken]* was written while the older file of that name was set aside
	After a kill or a failed write, a newer file was in the place of yours. Yours
	has its name back, and the newer one is kept as a backup, such as
	profile.mon.~1~.

*[still-aside]* is yours, and cannot be put back
	The file is whole, in prof-report-set-aside. Move it to the folder above, or
	let the next *record* there do so.

*[ini-line]* is no group, key or comment
	The recording uses the rest of your xrt.ini. Mend the line, since XRT itself
	drops the whole file for it.

*[on-nfs]* is on NFS
	The runtime writes its profile while the program runs, and a slow disk then
	shows in the times. Use a working folder on a local disk.

# GETTING AN INTEL PROFILE

*[no-profile]* no profile.mon
	The runtime writes this file, not the compiler. It appears in the host
	program's working folder as kernels finish. From SDK 20 on, nothing is
	written unless ACL_RUNTIME_PROFILING_ACTIVE is 1, and ACL_PROFILE_TIMER=1
	adds the transfers. *prof-report record* sets both. So does *aocl profile*,
	which needs just one .aocx in the working folder, or *-x* _BUILD_, or
	*-no-json*.

*[empty-file]* is empty
	Each run starts by emptying profile.mon, so a second run that stops early
	wipes out the first. An empty user_events.csv is from a program that
	crashed.

*[not-profiled]* was built without -profile
	Compile with *aoc -profile*, or *-Xsprofile* in oneAPI.

*[emulator-build]* is an emulator build
	Neither the emulator nor the fast emulator has counters. Compile for the
	board.

*[report-only]* stopped before linking
	A oneAPI compile with -fsycl-link, as for its report, leaves an archive and
	no program. Compile for the board.

*[different-builds]* is from another build
	Several runs were added up, or taken as repeats, but a kernel has another
	build or another number of counters in one of them, or a compute unit has
	another clock. No diff or budget passes on the mixture. Use *diff* or
	*compare* on different builds.

*[failed-operation]* a start of 0 says that it failed
	The runtime writes this for a launch or transfer that failed, or that waited
	for one that did. It is left out, and no diff or budget passes on the run.

*[autorun]* count from when the device is set up++
*[autorun-not-read]* whose counters were never read++
*[only-autorun]* the build counts only in its autorun kernels
	prof-report-metrics(7) says how to read the figures of an autorun kernel.
	Its counters reach profile.mon only with periodic samples, which *aocl
	profile* takes unless it is given *-no-temporal*, or if the host program
	calls clGetProfileDataDeviceIntelFPGA. In a build with *-profile=autorun*,
	the other kernels have only timings.

*[other-build]* the profile is from another build
	A kernel in profile.mon is not in the .aocx, or has a different number of
	counters there. Name every .aocx that the run loaded, or leave the other
	kernels out with *--kernel*.

*[ambiguous-build]* fits both
	Two different builds have a kernel of this name with this many counters.
	Name only the one that the run loaded.

*[no-kernels]* has no row of any kernel++
*[never-ran]* never ran, or never finished++
*[unfinished]* a launch never finished
	The runtime records a launch only when it finishes, or when the host calls
	clGetProfileInfoIntelFPGA. Wait with clFinish before the program exits. In
	XRT's summary, a launch or a range that never ended has times of zero.

*[all-zero]* all counters are zero, the clock counter is zero for a launch
	The board was probably programmed with another bitstream. Only the host's
	times are shown for that kernel. *--launch* can leave such a launch out.

*[impossible-counts]* more stall than cycles, more cache hits than requests
	The .aocx is probably from another build that happens to have the same
	number of counters. Only the host's times are shown for its kernels, and no
	diff or budget passes. In a profile.json, only the kernel that is named loses
	its figures.

*[channel-ends-disagree]* the two ends of a channel disagree
	One end counted under 75% of the other's items, and what the channel holds
	does not explain that. Some real builds count wrongly at a writing end. The
	smaller end has no values, and its kernel no means and no finding about
	channels or loops. Times can still be checked, but no limit on stalls,
	occupancy or source lines passes. Both kernels must be selected for this to
	be seen.

*[timings-only]* gives only timings
	Only the .aocx says what each counter in profile.mon measures. Name it too.

*[no-clock]* the kernel clock is unknown
	Only a finished compile records the clock. Look up "Actual clock freq" (not
	"Kernel fmax") in acl_quartus_report.txt, and give it with *--fmax*.

*[clock-too-slow]* the cycles take longer than the host measured++
*[clock-too-fast]* moves more than the board's memory can
	At this clock, device time is over 1.1 times host time, or bandwidth is over
	1.05 times the board's peak; or the clock is above 1,500 MHz. If it came from
	*--fmax*, acl_quartus_report.txt or profile.json, device times and rates are
	left empty. If it is the .aocx's own, that is another compile's, and only the
	host's times are shown. No diff or budget passes.

*[silent-ports]* the memory ports counted 0
	Some real builds do this, and the table memory then has no values. The
	bandwidth of kernels and lines comes from other counters, and is still
	right.

*[unknown-counter]* has counters of an unknown kind++
*[inferred-layout]* the layout is inferred
	Counters of an unknown kind appear only in *--table=counters*. An inferred
	layout is one that has not been seen in a real file, so check a figure
	against what you know of the design. See prof-report-formats(5).

*[source-missing]* the source is missing++
*[source-ambiguous]* the source is ambiguous
	Only the source text is affected; the metrics are complete.
	*--table=sources* shows each path. Use *--source-dir* or *--path-map* to say
	where the file is.

*[other-source]* is not what was compiled
	At least two of a file's measured lines, or half of them, are blank, only a
	comment, or beyond its end. The .source is another build's, or the file was
	edited after the compile. The metrics and line numbers are right, and are
	shown without the text.

*[no-section]* has no section
	Section names start with a dot, as in .acl.profiler.xml. *prof-report
	sections list* shows them.

# DAMAGED FILES

*[cut-row]* the last row is cut off++
*[no-last-newline]* the last row has no newline
	The program was killed, or the file was pasted from elsewhere. All complete
	rows are reported. A last row that lacks only its newline is used too,
	though its last number may have lost digits.

*[cut-file]* is cut off, NUL bytes stand in place of some text
	A container, JSON, gzip, XRT or TI file ends early. Or a crash has left some
	of its blocks unwritten, which read as NUL bytes. At the end of a CSV file
	they count as a cut. In its middle they are an error, since the rows that
	follow may belong to a table or an event whose start is lost.

*[damaged-file]* is left out
	A file in a folder is cut, empty, damaged, in UTF-16 or packed with something
	other than gzip, and its name or what is left of it shows that it is a
	profile's. The other files are reported, but no diff or budget passes without
	it. If you named it, or there is no other run, its fault is an error instead.

*[joined-files]* a second trace starts here, something else follows the end
	Two files were joined into one, or rows were appended to a gzipped file.
	Only profile.mon and TI's files can be joined. Lines that start with #, and
	words without a comma, may follow the end of XRT's files.

*[malformed]* is not a row, is negative, is damaged
	The file was edited, or two processes wrote it at once.

*[lossy-number]* was rounded to scientific notation
	A spreadsheet turned a number into one like 2.45929E+14.

*[utf-16]* is UTF-16 text
	Convert it to UTF-8 with the iconv(1) command that the message gives.

*[git-lfs-pointer]* is a Git LFS pointer
	Run *git lfs pull*, or turn LFS on in CI's checkout.

*[scattered-rows]* rows are out of order
	Rows of one launch lie too far apart to be matched up;
	prof-report-formats(5) has the limit. Launch counts and host times may be
	wrong, but the sums of the counters are right.

*[overflow]* a sum overflows 64 bits++
*[too-large]* is larger than the limit++
*[unknown-file]* is an unknown file
	prof-report-formats(5) lists the files that are read, and their limits.

*[nothing-found]* no profile was found
	Nothing in the folder, or below it, is a profile or a compiler's report.
	*prof-report record* switches profiling on for any tool chain.

*[found-below]* stands for
	The folder has no run or report of its own, so the only one below it is read.

*[no-run-in-folder]* has no run
	A run was expected in this folder: you named it beside others, it is numbered
	like one that has a run, or it has a build, an xrt.ini or the run_summary of a
	run whose files are missing. Perhaps the program crashed. The other runs are
	reported, but no diff or budget passes on them.

*[failed-run]* the program ended with status, the recording stopped
	A run of a recording failed, or was never made. What there is is reported, but
	no diff or budget passes on it, even if you name only that run's folder.

*[not-read]* is not read
	prof-report knows this kind of file and has no reader for it. That is a
	note if there are other measurements to report on, and an error if not.

*[counted-once]* counts once
	A file, a copy of it, or one run in two forms, was given twice.

# XRT AND RANGES

*[no-xrt-profile]* there is no summary or trace
	XRT writes a profile only if an xrt.ini switches that on under [Debug], and
	only when the program exits. *prof-report record* sets that up. The keys are
	host_trace and device_trace from 2022.1 on, and profile, timeline_trace and
	data_transfer_trace before. XRT reads only the first file that it finds: at
	XRT_INI_PATH, beside the executable, or in the working folder. A comment
	after a value turns that key off. A repeated group or key, a line without
	"=" or a byte order mark makes XRT ignore the whole file. If the folder has
	an xrt.ini, the message says what is wrong with it.

*[switched-off]* that needs a switch in xrt.ini
	A table is empty because the run was not set up to record it. The message
	names the switch as the run's release spells it.

*[no-monitors]* the design has no monitors
	Compute units, ports and stalls are counted by hardware that v++ adds only
	on request. The message names the option.

*[no-launches]* the program enqueued no kernel
	OpenCL was traced, and no kernel was started before the program ended.

*[leftover]* is from an earlier run, a renamed file is a leftover
	A folder stands for one run, and this note names each file that is not of it.
	To read such a file, name it. If you name files of an earlier run together
	with the latest, as a glob does, they are added up, and this is a warning.

*[mixed-run]* they are not of one run
	A trace has more launches than the summary beside it, though their dates fit.
	No diff or budget passes on such a pair.

*[missing-part]* an earlier part is missing
	XRT continued a trace NAME in 2-NAME, 3-NAME and so on, and one of them is
	not there. No diff or budget passes on the rest.

*[absent-file]* lists a file which is not there
	The run_summary names a summary or a trace that the folder lacks. The report
	has only what the other files hold.

*[simulator-time]* has only how long the simulator took
	The old timeline of a hardware emulation is in wall time, which says nothing
	about the design. It is shown, but is not added to other runs, and no diff or
	budget passes on it.

*[ambiguous-run]* are from different runs, has several runs below it
	The folder holds more than one run, and nothing says which is meant. Name the
	files, or the subfolder. prof-report-formats(5) has the rules for XRT's files.

*[shifted-clock]* the device's clock is off
	On the timeline, a compute unit seems to run before its launch starts or
	after it ends. The lengths of the device's events are right.

*[unmatched-range]* ranges never ended, ends have no start
	A range's id was started again before it had ended, or was ended twice. Such
	a start or end adds no time.

*[unmatched-event]* events have no start
	One of XRT's traces has the end of something and not its start, so that
	event is left out. The summary's totals are not affected.

*[no-common-clock]* are not lined up
	The ranges cannot be placed on the kernels' clock. XRT's own user_events.csv
	does not say when its clock started; that of libprofmark(3) does. If no
	range overlaps the launches, the file may be left over from an earlier run.

*[ambiguous-label]* where the label ends and its tooltip begins
	A range's label or tooltip has a comma, which XRT's summary does not quote.
	Both are shown together as the label. Name user_events.csv too, which keeps
	them apart.

*[events-lost]* libprofmark ran into its limits
	Some events or labels are missing. A limit in libprofmark(3) was reached,
	the disk was full, or the journal could no longer be read.

*[no-exit]* the program did not exit
	It uses libprofmark(3), and crashed, was killed, is still running, ended
	with \_exit() or exec(), or could not write its file at exit. With
	user_events.csv.journal, the report has every event up to then. Without it,
	it has only those up to the last prof_flush(), so copy both files. No diff
	or budget passes on either. In place of \_exit(), call prof_exit().

*[second-process]* is from another process
	Two processes used libprofmark(3) in this folder, or one did before and
	after an exec(), and the report lacks the events of one. Nothing says
	whether they were of one run, so no diff or budget passes on the folder. Use
	*prof-report record*, which adds up all the processes of a run. If the file
	is old, delete it and any journal of it, or name the files that you mean.

*[summary-ends-early]* the summary ends inside a table, or without its guidance
	A complete summary ends with the table "Guidance Parameters", or in old
	releases "PRC Parameters". This one does not, so other tables may be missing
	too, and no diff or budget passes on it. A cut between two rows of the
	guidance cannot be seen, and loses no measurement.

*[doubled-transfers]* counts OpenCL's transfers twice
	xrt.ini had both OpenCL and the native interface traced. The transfers are
	taken from the trace instead, or their figures are left empty. Keep only one
	of host_trace, opencl_trace and native_xrt_trace.

*[unmatched-stalls]* has stalls that are left out
	Only some compute units have monitors, so XRT's names for the rows of stalls
	cannot be trusted, and a row's count and time fit no unit or several. Compile
	and link with --profile.stall all:all.

*[table-not-read]* has a table that is not read++
*[no-known-table]* has only tables that are not read
	The summary has a table that prof-report does not know, or one of copies on
	the device or of peer-to-peer transfers. The OpenCL trace has those two
	kinds, and is read. If no table at all was read, no diff or budget passes.

*[trace-overflow]* its device trace is incomplete
	XRT's trace buffer on the device was full. The device's lanes end early, and
	no stalls are taken from the trace. Host times and the summary's totals are
	not affected.

*[partial-unit]* has only those executions that the trace buffer could hold
	The trace overflowed, and no summary has that compute unit's totals. No diff
	or budget passes on it.

*[emulated-times]* is from emulation
	Times from emulation are not those of the board. In hardware emulation,
	simulated time is never shown together with the time that the simulator took.

# TI

*[no-pdat]* there is no .pdat
	The program neither exited nor called \_TI_stop_pprof_collection(), or no
	debugger was attached, or nothing was built with --gen_profile_info.

*[pdat-blank]* holds only NUL bytes, is empty
	The file is written through the debugger's C I/O, which fails silently. Get
	a printf to the host working first.

*[pdat-all-zero]* every counter is zero
	\_TI_start_pprof_collection(), which clears the counters, was called just
	before the dump; or the code never ran; or .ppdata is not in writable RAM.
	TI's armpdd makes an empty .prf from such a file.

*[pdat-no-header]* starts without TI_PDD++
*[pdat-joined]* has TI_PDD again in mid-file
	An empty file existed before the run, or several files were joined. Either
	way, all data sets are read.

*[pdat-padded]* has zeros after a data set
	They are taken for the unused part of a buffer. But the set's own last
	counters are zero too, as they would be if the dump had been halted.

*[damaged-set]* a short or damaged data set
	The program was halted while it dumped its counters. The complete data sets
	before and after are used.

*[raw-dump]* like a raw dump of .ppdata++
*[pdat-raw]* has the size of .ppdata
	The counters were saved from the debugger's memory view, without a header.
	Such a file is read only if the executable is given too, and its .ppdata has
	the file's size.

*[appended-counts]* only the newest counts
	The compiler appends to a CSV of line counts that exists already. The
	earlier data sets are of earlier profiles, and are left out.

*[unclear-sets]* it is unclear where its newest data set starts
	Nothing in a CSV of line counts marks a new data set. Statements come again
	in this one, but what follows is unlike what came before, or they are of a
	header that several files may include. The last rows are shown.

*[mixed-sets]* data sets of different sizes
	A rebuilt program appended to an old file. The data sets that fit the
	executable are used or, without an executable, those of the same size as the
	newest.

*[growing-sets]* every data set is at least the one before
	Stopping the collection dumps the counters but does not clear them. After
	two stops with no start between them, the earlier counts are added twice.
	Runs that were alike look the same, so no limit on calls passes. With
	*--average*, sets that are all equal draw no warning.

*[stripped]* is stripped++
*[not-instrumented]* is not instrumented++
*[coff]* is a COFF executable++
*[other-executable]* is from another build, of another counter size++
*[counters-only]* has no names in it
	Function names come from the executable that wrote the .pdat. It must be
	ELF, built with --gen_profile_info, and not stripped.

# COMPARING

*[newer-format]* was saved by a newer prof-report++
*[not-saved]* was saved without the table++
*[saved-findings]* --kernel only picks among them
	On a run, the findings are worked out from the chosen kernels alone, and are
	weighed against their time. A saved report keeps those of the whole run.

*[narrowed]* was narrowed by --top or --columns
	Save the report again from the run's files, with this release and without
	*--table*, *--top* or *--columns*.

*[cannot-filter]* cannot be applied
	Saved reports, XRT's summary and TI's files hold only sums, so a filter
	cannot pick launches out of them.

*[nothing-in-common]* the two sides have nothing in common++
*[idle-rule]* can match nothing
	The comparison, rule or budget would check nothing and always pass, so it is
	refused.

*[several-reports]* are the reports of different builds
	The compiler's reports of several builds lie in or below the folder. Name that of
	one; it can be given beside the profile's.

*[side-file]* is read only as a part of its HLS solution
	A log, or the report of a co-simulation or a routing, was named. Name the
	solution's folder, and they are found.

*[other-synthesis]* is left out: it is dated before the synthesis
	HLS keeps the results of later steps when a solution is synthesised again.
	Run the co-simulation or the export again for its figures.

*[timing-check]* the routed design fails its check of hold time
	Or that of pulse width. The column meets_timing goes by the clock period
	alone, so no gate passes until the design is routed without this fault.

*[missing-modules]* lacks the loops of ...
	Vitis and Vivado HLS write a report for each function, and only some were found.
	The kernel's cycles, clock and area are whole, but its list of loops is not.

*[partial-report]* lacks the loops of ..., or does not give its clock
	The files that were found cannot show that nothing got worse, so no gate passes.
	The others are in the solution's syn/report.

*[other-report]* is the compiler's report of another build
	A kernel that ran is not in the report, so the findings do not use it. The
	tables area, loops and schedules still show it, but no limit on them passes.

*[no-pattern]* has no iterations++
*[left-out]* has no groups, left out of the iterations
	Groups and iterations need an Intel build's counters, and launches that do
	the same work again; see *WORK* in prof-report-metrics(7). A report that
	release 1.0 saved has neither.

*[unequal-work]* may have done more work, launch counts change
	The launch counts differ, and nothing shows that the work is the same. If it
	is, add *--per=run*. If one test is longer on purpose, add *--per=launch* or
	*--per=iteration*. If neither, the program may have stopped early.

*[unlike-iterations]* does much less work, seem to be other work
	An iteration is not the same thing on both sides. A frame may have been split
	into equal halves, or a kernel ran once on one side and repeats on the other.

*[no-wall-time]* no wall time shows whether the run took longer
	No kernel is slower, but there is a new one, or fewer compute units, or the
	transfers take longer. They may overlap with other work. Only a trace of both
	sides can tell, and *prof-report record* makes one.

*[trade-off]* the reports do not say which matters more
	One figure of the compiler's report is worse and another better, as when a
	deeper pipeline gives later results but more of them. Choose with *--fail-on*.
	If the loops have no bounds, giving them trip counts lets cycles decide.

*[old-baseline]* the baseline has no cycles, does not say whether it did before
	It was saved by release 1.1, or from only a part of the compiler's report.

*[other-target]* their times cannot be compared
	One side ran in an emulator and the other on a board, or in another emulator.

*[inconclusive]* within the noise, far beyond the limit
	The runs vary too much to tell whether this is a regression. Run both sides
	more often, or on a quieter machine.

*[out-of-order]* is named before
	A shell sorts run10 before run2, which would turn a rise into a fall. Write
	$(ls -v run\*), or run{1..12}.

*[queue-wait]* host time includes waiting in the queue
	XRT times an enqueue from when it is submitted. Where enqueues overlap, one
	waits for another, so a faster run can show a longer host time. Go by the
	kernel's device time, which needs a design linked with --profile.exec
	all:all, or check only the wall time with *--fail-on=wall:+10%*.

*[gap-in-history]* is left as a gap
	That run is cut off, hung, narrowed or of another kind, so its figures would mislead. The
	rest of the history holds. Mend the run, or leave it out.

*[sides-differ]* launch counts, the clock, the board or the SDK differ
	The comparison is still made, but this may explain a change. If the clock
	differs, look at cycles as well as time.

*[no-variants]* is no folder with several runs or compiler's reports below it
	*compare* needs two variants or more, of which one at least can be read.
	Profiles and saved reports that lie side by side in a folder must be named, as
	in: prof-report compare saved/\*.json

# RUNNING THE PROGRAM

*[usage]* wrong usage++
*[nothing-selected]* has no launch that matches++
*[strict]* --strict makes a warning an error
	See prof-report(1).

*[cannot-read]* cannot be read++
*[cannot-write]* cannot be written++
*[would-overwrite]* will not be overwritten
	The file after *-o* or *--junit* is an input, or is not prof-report's own
	output, and is left as it was. A common cause is *-o \*.mon*, where the shell
	makes the first profile the output. To replace the file, remove it first.

*[out-of-memory]* out of memory
	The formats html and trace, and the tables timeline, launches and samples,
	keep every launch in memory. Leave them out for a very long run. The last
	two take far less as text or CSV without *--sort*, or with *--top*.

# SEE ALSO

prof-report(1), prof-report-formats(5)
