prof-report(1)

# NAME

prof-report - turn FPGA profiles into answers

# SYNOPSIS

*prof-report record* [*-n* _RUNS_] [*-o* _FOLDER_] *--* _COMMAND_ [_ARG_...]++
*prof-report* _FILE_... [_OPTION_...]++
*prof-report annotate* _FILE_...++
*prof-report diff* _OLD_ _NEW_++
*prof-report diff* *--base*=_FILE_... _FILE_...++
*prof-report compare* _VARIANT_...++
*prof-report history* _RUN_...++
*prof-report doctor* [_FILE_...]++
*prof-report sections* *list* _FILE_ | *print* _FILE_ _NAME_ | *set* _FILE_ _NAME_ _DATA_ *-o* _OUT_++
*prof-report fix-paths* _APP.aocx_ [_APP.source_] *-o* _OUT_++
*prof-report help* [_COMMAND_ | *report* | *tables* | *all*]

# DESCRIPTION

prof-report says what limits an FPGA design, and prints stall, occupancy and
bandwidth for each kernel and source line. It needs no vendor SDK.
prof-report-metrics(7) defines these terms. For how to get a profile, and a
worked example, see guide.md, which is installed in share/doc/prof-report.

*record* runs your program with profiling on, and makes a folder, the
_recording_, that every other command takes as a _FILE_. For a run that you made
without it, name these:

[[ *Tool chain*
:< *Files to name*
|  Intel FPGA SDK for OpenCL
:  app.aocx and profile.mon
|  Intel oneAPI
:  profile.json, or the executable and profile.mon
|  AMD XRT
:  the folder of a run, with its summary and traces
|  libprofmark(3)
:  user_events.csv, alone or with profile.mon
|  TI
:  app.out and pprofout.pdat, or the CSV of line counts
|  A compiler's report
:  its folder, csynth.xml or csynth.rpt; see *THE COMPILER'S REPORT*

Files may be given in any order and may be gzipped. They are recognised by their
content. A _FILE_ of *-* is standard input. A _FILE_ may also be a folder; see
*FOLDERS AND RUNS*. Several runs are added up.

An Intel compile keeps the source text in a _source table_, usually the file
NAME.source. If that lies beside NAME.aocx it is read too, unless you name
another. A profile.mon without its .aocx gives only timings.

Data goes to standard output, and warnings and errors to standard error. A value
that was not measured is *-* in text, empty in CSV and null in JSON; it is
never 0. Where a name or a label would be a command to a CI runner, it is escaped:
\\:: at the start of a line, and \\x23#[ or \\x23#vso[ anywhere.

Text, Markdown and HTML call SYCL kernels and pipes by the names that their
authors wrote, such as Adder, and add scopes only to tell two apart. CSV, JSON
and JUnit have the compiler's full names, by which diff pairs kernels.

# COMMANDS

*record*
	Runs _COMMAND_ with profiling on, keeps each run's files, and prints the
	report. See *RECORDING*.

*annotate*
	Prints the source with the metrics in its margin. It shows the _hot_ lines:
	those that stall for at least 1% of the time, are at least 10% occupied, or
	move at least 5% of all global traffic. For TI, a line is hot if it ran at
	least 1% as often as the busiest. An access that the compiler merged from
	several lines is marked on each of them.

*diff*
	Compares a new run with a baseline, and fails on a regression. See
	*COMPARING RUNS*.

*compare*
	Ranks the variants of a design, and names the best that can be built. See
	*COMPARING VARIANTS*.

*history*
	Follows the figures over many runs, and says where they step or drift. See
	*HISTORY*.

*doctor*
	Lists what each file is and whether it was read, what belongs together, and
	every problem with its remedy. With no _FILE_ it looks at the working
	folder.

*sections*
	Lists, prints or replaces the sections of an Intel container, which is
	an .aocx, .aoco or .source file. *set* takes the new content from the file
	_DATA_, or from standard input for *-*, and adds the section if it does not
	exist. All other sections keep their content, and stay aligned to 128 bytes.

*fix-paths*
	Intel's viewer shows a blank source view if the profiler XML in the .aocx
	spells a path differently from the source table. This command rewrites the
	XML's *file* and *filename* attributes to match the table, and says what it
	changed. prof-report itself does not need this.

# OPTIONS

*@*_FILE_ stands for the options in _FILE_, so that a team's rules can live in its
repository. Each line has one option, written as in a shell: a value with spaces
goes in quotes, and # starts a comment. Nothing is expanded, and paths are relative
to the working folder. To name an input whose name starts with @, write ./@_NAME_.

## Output

*--format*=_FORMAT_
	*text* (the default) fits the terminal, up to 100 columns. *markdown* has
	the same content, for a pull request; it stops short of 1 MiB, which is the
	most that GitHub takes for a step summary. *html* is one page that opens
	offline; see *THE HTML PAGE*. *trace* is Chrome's trace-event JSON, for
	Perfetto. *json* makes a _saved report_, which you can later name in place
	of the run's files.

	*quickfix* prints each finding as _path_:_line_: warning: _text_, for Vim,
	Emacs and VS Code. *sarif* has the same as SARIF 2.1.0, for code scanning.
	A path is relative to the working folder if the file is found under
	*--source-dir*, up to three levels below that folder, or near the profile;
	otherwise it is as the build recorded it. A finding about no line is put on
	the profile's file.

	*csv* has the tables kernels and lines by default; for an input without
	kernels, it has the tables that the input does fill. Several tables are
	printed under one header row, with a first column *table* that says which
	one a row is from.

*-o*, *--output*=_FILE_
	Writes to _FILE_ instead of standard output. A full disk or a kill leaves an
	existing _FILE_ intact. Without *--format*, the ending chooses the format:
	.csv, .json, .md, .html, .trace.json or .sarif, and otherwise text.

	An existing _FILE_ is replaced only if it is prof-report's own output, or
	other plain text. A profile, a build, a compiler's report, source code, a
	read-only file and an input of the command are never overwritten. The same
	holds for *--junit*. The verdict of a check also goes to standard error.

*--table*=_NAME_[,_NAME_...]
	The tables to show; prof-report-metrics(7) describes them. In text,
	*--table=summary,timeline* draws a chart of the run over time. A table that
	is too wide goes on below with its other columns. With over 50 rows it keeps
	each row on one line instead, for *less -S* and *grep*.

*--columns*=_NAME_[,_NAME_...], *--sort*=[-]_COLUMN_[,...], *--top*=_N_
	Choose the columns, sort the rows, and keep the first _N_ rows. A column
	name applies to those of the chosen tables that have it. A leading *-* sorts
	in descending order; empty cells go last either way.

*--label*=_TEXT_
	Names a recording or a saved report, for example by its commit or its date.
	*diff* and *history* show the label, or else the file's name.

*--color*=auto|always|never
	A stall of 20% or more is marked *!* with or without colour.

*--all*, *--context*=_N_
	For *annotate*: whole files, or _N_ lines around each hot one (default 2).

*--in-place*
	Lets *sections set* and *fix-paths* replace their input.

## Filters

*--kernel*=_GLOB_
	Only the kernels whose name matches _GLOB_, in which *?* stands for one
	byte. A C++ kernel matches by its short name, by its full name, and by the
	mangled name that the profile recorded. Repeatable.

	On a saved report, the same names match as on the run; in one that release
	1.0 saved, a mangled name matches only if it is given whole. The findings
	are picked from those of the whole run, without those about the host. Figures
	that were taken over all kernels are blank: the summary, and the launches
	and kernel time of a range.

*--device*=_N_
	Only the launches and transfers of this device.

*--launch*=_N_[-[_M_]][,...]
	Only these launches. Within each run, the launches of each kernel are
	numbered from 1, in the order in which they first appear. So *--launch=2-*
	leaves out a warm-up launch, and *--launch=1,4-6* picks four.

*--range*=_LABEL_
	Only the launches and transfers that start inside a range with this label. A
	_range_ is a stretch of time that the host program has named; see
	libprofmark(3).

*--fmax*=_MHZ_
	The kernel clock of an Intel build. It overrides a clock that is recorded in
	the files.

*--average*
	Averages the data sets in a TI .pdat, one for each dump of the counters,
	instead of adding them up.

## Source

*--source-dir*=_DIR_
	Also looks for source under _DIR_. Repeatable.

*--path-map*=_OLD_=_NEW_
	Where a source path in the profile starts with the folders _OLD_, replaces
	them with _NEW_. Repeatable; the first that fits is used.

*--no-disk-sources*
	Quotes only source that is embedded in the build; see *SOURCE PATHS*.

## Checks

*--max*=_TABLE_._COLUMN_=_N_, *--min*=_TABLE_._COLUMN_=_N_
	Sets a _budget_, a fixed limit on a column, for a report or for the new side of
	a *diff*. If a row is beyond it, the status is 1. The row is named on standard
	error or in the diff, and Markdown, HTML and JUnit show it as a failed check.
	All rows are checked, even those that are not shown. Of repeated runs, the
	median is checked. Repeatable.

	A budget is undecided, with status 2, if an input is cut off, if the column has
	no value at all, or if it is on time and a launch or a range is unfinished.

*--junit*=_FILE_
	Also writes JUnit XML, with a test case for each check and budget. What is
	undecided is an error there. It must name another file than *-o*.

*--base*=_FILE_, *--fail-on*=_RULE_, *--per*=launch|iteration|run
	See *COMPARING RUNS*.

*--metric*=_TABLE_._COLUMN_
	See *COMPARING VARIANTS* and *HISTORY*.

*--strict*
	A warning ends the program with status 2, before any output. It makes the
	verdict of *diff* undecided.

*-h*, *--help*, *--version*
	Print the command's help, or the release. With *--table*, the help lists that table's
	columns.

# RECORDING

*record* runs _COMMAND_ in the working folder, as it is given and with no shell.
The command keeps its input and output. Progress goes to standard error, and the
report follows on standard output. The status is 0 if every run ended with 0 and
left a profile, and otherwise 2.

*-n*, *--runs*=_N_
	Runs the command _N_ times, one after another. The runs count as repeats.

*-o*, *--output*=_FOLDER_
	The recording's folder, which must be new or empty. The default is
	profile-_DATE_-_TIME_.

*--warmup*=_N_
	First runs the command _N_ times that do not count. If one of these fails,
	nothing is recorded.

*--build*=_FILE_
	The .aocx, or the oneAPI or TI executable, that the command loads.
	Repeatable. XRT needs none.

*--period*=_CYCLES_
	Samples Intel's counters during a launch, at most this often. Autorun kernels
	need it, unless the host reads their counters itself. Each sample costs time,
	so by default there are none. It is for SDK 20.3 and later.

*--shared-counters*
	For an Intel build with shared counters: each run starts the command four
	times. Its ranges are those of the first pass, as its times are.

*--label*, *--strict* and the options under *Source* apply too.

## The build

Without *--build*, *record* looks among the files on the command line, and then
in the working folder and beside the program. It keeps the build that fits the
run. If none does, or two different ones do, it warns and keeps none.

The copy has an Intel build's data and source, but not its bitstream. Source
that was found on disk is added, unless you give *--no-disk-sources*. A TI
executable is copied whole.

## Your files

Runtimes always write under the same names, such as profile.mon and summary.csv.
While *record* runs, your files of those names wait in the subfolder
prof-report-set-aside, so the command can neither overwrite nor read them. What
has such a name after a run is moved into the recording. Then yours are put
back, also after Ctrl-C, an error or a full disk. After SIGKILL they stay in
that subfolder, until you move them or the next *record* there does.

This covers the working folder, and the program's own if that has an .aocx or
an .xclbin. If the program changes to any other folder, start *record* there.
Only one recording at a time can use a folder; a second is refused.

## Runs that go wrong

A run that fails or leaves no profile is kept and named, and the next one
starts. Ctrl-C and signals such as SIGTERM reach the command, and the recording
stops once that has ended. The runs so far can be read. *diff* and budgets
refuse a recording with a failed, empty or missing run.

A run lasts until the processes that the command started have ended too, except
daemons. Let it start your program only once: Intel's runtime and XRT write over
the files of an earlier process.

## What the command is told

[[ *Runtime*
:< *Variables*
|  Intel
:  ACL_RUNTIME_PROFILING_ACTIVE and ACL_PROFILE_TIMER are 1, and ACL_PROFILE_STOP_CYCLE is unset
|  XRT
:  XRT_INI_PATH names the recording's xrt.ini
|  TI
:  TI_PROFDATA names a file in the run's folder
|  libprofmark
:  PROFMARK_FILE names the run's folder

That xrt.ini has the settings of the file that XRT would have read, and the keys
that switch profiling on in releases 2020.1 to 2025.2. It leaves out
profiling_directory. It traces only one of XRT's interfaces, since with two XRT
counts each OpenCL transfer twice. XRT may warn that a key is deprecated, which
does no harm.

*record* cannot see a program that a script starts. If your xrt.ini lies beside
that program, name it with XRT_INI_PATH. If the program uses the native API on
XRT 2021, put native_xrt_trace=true in it.

# FOLDERS AND RUNS

[[ *What you name*
:< *What it stands for*
|  a recording
:  the runs that it lists, as repeats
|  a folder with the runtime's own file names, such as profile.mon
:  one run. Renamed profiles there are leftovers
|  a folder with only renamed profiles, such as 1.mon and 2.mon
:  repeats
|  a folder with no run or report in it
:  the only run below it, or else the only compiler's report
|  files, one by one
:  repeats. The same bytes count once, whatever their names

A note names each leftover, and *--table=inputs* says what became of every file.
Hidden files, backups and saved reports are read only if you name them. Where the
files do not show which run is meant, prof-report asks you to name it.

No *diff* or budget passes if a run may have been lost: if a folder that you named
has no run, if a recorded run failed, or if a profile is damaged. Other damaged
files in a folder, such as a cut log, do not matter.

# THE HTML PAGE

The report, *diff*, *compare* and *history* can each be written as one page. *--table*
chooses its sections. *--top*, *--sort* and *--columns* shape only its tables,
and never change what the findings, the pictures or the source say.

Each kernel, channel and source line is a link. A kernel's name leads to its row
in Kernels, and from there to its source. The address bar follows, so an address
such as profile.html#source/edges.cl:31 can be sent to a colleague. Back and a
reload return to where you were reading.

*Tables*
	They start with the columns that matter most and fit the window. In a
	narrow one, columns that belong together share a cell. A button shows all.
	A heading sorts by its column, and the search looks in all columns for rows
	that have every word.

*Source*
	The margin has each line's figures or, in a diff, its changes. A button
	there opens the line's accesses. Stretches without figures are folded. A
	line's number is a link to it, and the arrow keys go from line to line. A
	loop's line links to the lines that the compiler blames, which are marked.

*Timeline*
	Click an event for its number, start and length, or step to it with the
	arrow keys, Home and End. Enter zooms to it, and Escape clears it. *+*, *-*
	and the wheel with Ctrl zoom, and *0* shows all. Drag, swipe sideways, or
	hold Shift with the arrow keys, to pan. Where events are too close to tell
	apart, a darker shade is a busier time. Groups and Iterations link to it.

*Charts*
	Point at a run, or step to it with the arrow keys, to read its name and
	figures below the chart.

Printing gives all that the page has: every row, column and source line,
whatever is folded or searched for. prof-report-formats(5) has the page's limits.

# COMPARING RUNS

*diff* compares two _sides_, the baseline and the new version. _OLD_ and _NEW_
are each a recording, a saved report, a run's folder, or a single profile. If
a side has several files, give each of the baseline's with *--base*, and the new
ones as plain arguments. Filters apply to both sides. *--table*, *--columns*,
*--sort* and *--top* narrow what is shown, never what is checked.

## The gate

The _gate_ has three outcomes, and every format carries the same one.

[[ *PASS*, status 0
:< It has shown that nothing got worse.
|  *FAIL*, status 1
:  It has shown that something did. This wins over a doubt elsewhere.
|  *UNDECIDED*, status 2
:  The data cannot tell. The first lines say why, and what would settle it.

Whole runs are compared. By default the gate fails if:

- a kernel or range with as many launches as before takes over 5% longer;
- the wall time rose by over 10% and 1 ms;
- a kernel, range or function of the baseline is missing from a new run.

The sides did _the same work_ if their launch counts are equal, if they moved the
same bytes each way within 1%, if *record* ran the same command for both, or if
you say so with *--per=run*. Otherwise a longer run fails only if no kernel has
more launches, and a run within the limit passes only if none has fewer.

If the amount of work differs on purpose, name the unit to compare.
*--per=launch* leaves the wall time out. *--per=iteration* compares one repeat of
the launch pattern, such as a frame.

It is also undecided if a change is over its limit but within the noise, if more
than one new run is far beyond the limit, for an emulator against a board, and
for a run that is cut off, hung, crashed or does not fit its build.

## Which times

A kernel's time is its device time if both sides have that, and else its host
time. With XRT, device time is that of its compute units together, and host time
includes the wait in the queue. Where a kernel has no device time, its units are
checked too.

The _wall time_ is from the first start of a launch or transfer to the last end,
of those that the filters select. An XRT summary without a trace has none, nor
has a report that release 1.0 saved. The total of each kernel and range then
stands in for it. If kernels and transfers together grew by over 10%, as with a
new kernel or fewer compute units, the verdict is undecided.

An iteration leaves out the warm-up, and whatever ran only once. Its wall time is
from its start to the next one's. The pattern is the shortest that repeats, so a
frame with equal halves counts as two. If an iteration moves 60% or less of the
other side's bytes, diff takes it for unequal work.

## Rules of your own

*--fail-on*=_WHAT_:_LIMIT_ replaces the default gate, unless you also give
*--fail-on=default*. _WHAT_ is *time* for that of each kernel and range, *wall*,
or _TABLE_._COLUMN_. A _LIMIT_ of +_N_ fails on a rise of more than _N_, in the
column's unit, and -_N_ on such a fall. With +_N_% or -_N_%, it is a share of the
baseline's value. Repeatable.

A rule fails if the new side has lost the value. It is undecided if it applies to
no row, if unequal work could explain or hide the change, or if a warning casts
doubt on that column. A kernel that is gone fails whatever the rules, unless they
are all on the wall time and another kernel has taken its place.

## Repeated runs

Several runs on one side are repeats, and the medians of the two sides are
compared. With four or more runs on each side, a change must also stand out from
the noise, or it counts as the *same*. It stands out in either case:

- A two-sided Mann-Whitney test gives p < 0.05. The test is exact, even with
  tied values, for up to 50 runs on both sides together.
- The medians are further apart than four times the sum of both sides' robust
  deviations (1.48 x the median absolute deviation), or twice that sum for a
  change of over 25%. One cold run hardly affects those.

To pass, most pairs of an old and a new run must be within the limit too. A run
is _far beyond_ a limit if it is past it by 25% of the baseline.

## What is paired

Kernels, transfers, ranges, units and functions are paired by name. Source lines
are paired within a kernel, by their kind of access (such as a global write) and
their text. So moving a line or renaming a file changes nothing. An edited line
is paired if it is the kernel's only one of its kind, or if the lines around it
leave no doubt. A row with no partner is *added* or *removed*. A rate over device
time is never compared with one over host time.

## Output of diff

The text has the verdict, one table of times, and why they changed. If the runs
are unequal work but both have a pattern, that table is per iteration. Markdown
and HTML have more of the other changes.

The CSV has a row for every comparison: table, kernel, item, metric, base, new,
change, change_pct, p_value, verdict (better, worse, same, changed, added or
removed), failed and inconclusive (true or false). A change that unequal work
could explain is only _changed_. A budget's row has no base, and its verdict is
broken or kept.

JSON has the verdict (pass, fail or undecided), its reason if it is undecided,
and more columns, which *--columns* can also select: rule, source,
base_spread_pct and new_spread_pct (how far the furthest run is from the median),
base_each and new_each (per launch), base_total and new_total (for the run, or
the iteration), and weight_pct, an estimate of how much of the run is affected.

# THE COMPILER'S REPORT

The compiler's report gives the tables *loops*, *schedules* and *area*, and
needs no board. It is read from Intel's report folder, from release 17.1 on; from
the synthesis report of Vitis or Vivado HLS, as XML or text; and, for the
fitted area, from a finished .aocx or its acl_quartus_report.txt.

Name the report's own folder, its report.html, or any folder above it. If the
reports of several builds are found, name the one that you mean. The kernels of
one v++ build are one design. Beside a run, only reports, _NAME_/reports and
syn/report are looked in, and a v++ build in a folder such as \_x or build.

By itself, a report prints its findings, its loops as a tree, and its area. A
build without its run is still an error, unless *--table*, a budget, a rule or
*--metric* names one of those three tables.

Beside a profile, it is joined by the kernels' names, and sharpens the advice of
the findings. *annotate* and HTML show each loop's II on its line. A report of
other kernels draws a warning, and is not joined. One that cannot be read draws
only a note, unless its file was named or its tables are asked for.

## The gate without a board

If neither side of a *diff* has a measured run, their reports are compared. A
design fails, whatever else it gained and whatever the rules, if it newly misses
timing, newly does not fit, newly fails its simulation, or has lost a kernel.

Otherwise the default gate judges time, at the clock that the design can run at:

- Where both sides have cycles: the latency, the interval and the simulated
  latency, each with a limit of 5%.
- Where they have not: each loop's time for an item, which is its II divided by
  its unroll factor. Clocks within 10% count as equal. A loop that loses its
  pipeline or becomes serial is worse, and so is a new loop with an II above 1.
- Without such loops: the clock alone.

If some figure is worse and none is better, that is a FAIL, and the text names the
stage and the loops that grew. If some are worse and some better, it is undecided;
say which matters with a rule, such as *--fail-on=timing.interval_ms:+5%*.

An achieved clock counts only if both sides have one, and an estimated area is
never compared with a fitted one. A baseline from release 1.1 has no cycles, and
is judged by its loops until you save it again. Beside a measured run, the report
is checked only by rules of your own. For reports without a run, *history*
follows the times of *timing*, the schedules and the area.

# COMPARING VARIANTS

Each _VARIANT_ is a compiler's report, a recording, a run's folder, a single
profile or a saved report. One folder by itself stands for the variants below it,
such as a Vitis project for its solutions.

*compare* prints a row for each, the fastest usable one first, and ends with its
pick. A variant is not _usable_ if it misses timing, does not fit, fails its
simulation, hung, or cannot be read; its row says which. A star marks those that
no other beats on both time and area. Area is the share of the scarcest resource.

All are ranked by one _basis_, the first of these that every usable variant has:

[[ *Basis*
:< *Figure*
|  wall
:  the measured wall time
|  device, host
:  the kernels' measured times, added up
|  units, ranges
:  the time of the busiest compute unit, or that in the program's ranges
|  simulated, latency
:  the longest call, by co-simulation or by the estimate; added up over the kernels
|  interval
:  the time between calls of the slowest kernel
|  item_time, item_cycles
:  the time or the cycles of the slowest loop for one item: II / unroll
|  clock
:  the clock, if there are no loops

If none is common to all, it is the one that most have, and the other variants
are not ranked. Nor is a run on an emulator beside one on a board. As in *diff*,
repeats count by their median, and a routed clock or a fitted area counts only if
all have one. Where a variant may not have done the same work as the pick, its
row and the last sentence say so; *--per* settles that as it does for *diff*.

*--metric*=_TABLE_._COLUMN_ ranks by that column instead: by its sum if it is an
amount such as kernels.cycles, and otherwise by its worst row.

*compare* does not gate. Its status is 2 only if nothing can be ranked by any
figure. The table *variants* has the numbers; see prof-report-metrics(7).

# HISTORY

A slowdown of 0.3% a night passes every night's *diff*. *history* shows it. Each
_RUN_ is a recording, a saved report, a run's folder, or a single profile. It
reports, and does not gate: the status is 0 whatever it finds.

If every run has a date of its own, as XRT's do, they are put in that order.
Otherwise they stay as you name them, but names that are plainly out of order
are refused, such as run10 before run2.

It follows the time of each kernel and range, the wall time and the clock.
*--metric*=_TABLE_._COLUMN_ adds any other figure that *diff* compares, and is
repeatable. Time is device time, with host time as well where half of the runs
lack that, or the latest does. As in *diff*, amounts are for the whole run unless
*--per* says otherwise, repeats count by their median, and lines are paired by
their text. A note says where launch counts change.

A run that lacks a figure leaves a _gap_. So does, with a warning, a run that is
cut off or hung, or that was emulated when the latest was not, or the reverse. A
_RUN_ that cannot be read at all is an error.

Text has a sparkline for each figure, and HTML a chart. The tables *series* and
*changes* have the numbers; see prof-report-metrics(7).

## Steps, jumps and drift

A _step_ is a change of 0.5% or more that has at least two runs on either side,
so one bad night is none. If the latest run stands out, that is a _jump_. The
next run makes it a step, or shows that it was one bad night.
A _drift_ is a steady rise or fall of 1% or more, over five runs or more.

The method is optimal partitioning (Jackson and others, 2005) of the logarithms
of the values into level and sloping segments, by least squares with a penalty
for each segment and each slope. The noise is estimated from the differences
between neighbouring runs. A single run that fits no segment is left out.

These are the shares of 2,000 synthetic series, with normal noise of 0.4%, for
which the answer was not exactly right. Noise that carries over from one night
to the next, as a room's temperature does, is taken for a change more often.

[[ *Series*
:> *Wrong*
|  flat, 10 runs (a false alarm)
:  0.55%
|  flat, 30 runs
:  0.35%
|  flat, 100 runs
:  0%
|  flat but for one earlier night of +30%, 30 runs
:  0.35%
|  a step of 3.5%, to be placed at its run, 30 runs
:  0.45%
|  a drift of 0.3% a run, 30 runs
:  0%
|  that step and that drift together
:  0.45%

# SOURCE PATHS

A profile may say device/k.cl where the source table says /home/u/p/device/k.cl.
prof-report matches them as follows, and *--table=sources* shows the result.

. Paths are normalised: both kinds of slash, dots and drive letters. Case is
  ignored for Windows paths only. Then *--path-map* is applied.
. The source table is searched first, since it holds what was compiled. An exact
  match wins. Failing that, paths are compared from the end, name by name, and
  the longest match wins. If two different paths, such as a/util.h and b/util.h,
  match the same file, only the better match gets its text.
. Otherwise the disk is searched: under *--source-dir*; at the recorded path;
  then under the build's folder, its parents and the working folder. The longest
  ending of the path is tried first.
. If two candidates are equally good, both are named and neither is shown.

Two spellings of one file count as one file. The metrics are the same whether or
not the source is found.

A file on disk is read only if, once links are followed, it ends as source code
does: .cl, .c, .cpp, .h, .hpp, .inc, .asm, .v and the like. So a profile cannot
get a key or a password into a report. Tables quote single lines, and *annotate*
and HTML whole files. *--no-disk-sources* turns the search off.

# EXIT STATUS

*0*
	Done.

*1*
	A check failed: *diff*, a budget, or *doctor*.

*2*
	A check is undecided. Or wrong usage, unusable input, a failed write, or a run
	of *record* that failed or left no profile.

# ENVIRONMENT

*NO_COLOR* turns colour off. *COLUMNS* overrides the terminal's width.

# EXAMPLES

```
prof-report record -n 5 -o base -- ./host
prof-report app.aocx profile.mon
prof-report run --table=lines --sort=-max_stall_pct --top=5
prof-report run -o run.trace.json
prof-report run --format=quickfix -o findings.txt
prof-report run --max=lines.max_stall_pct=80
prof-report diff baseline.json run --fail-on=kernels.cycles:+2%
prof-report compare runs/*
prof-report history runs/* --metric=kernels.cycles
prof-report run user_events.csv --range=warm-up
prof-report app.out pprofout.pdat
prof-report fix-paths app.aocx -o fixed.aocx
```

# SEE ALSO

prof-report-metrics(7), prof-report-troubleshooting(7), prof-report-formats(5),
libprofreport(3), libprofmark(3)
