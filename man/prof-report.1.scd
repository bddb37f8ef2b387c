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
bandwidth for each kernel and source line. prof-report-metrics(7) defines these
terms. The tutorials guide.md and ci.md are in share/doc/prof-report.

*record* runs your program with profiling on and makes a folder, the
_recording_, which you can then name as a _FILE_. Without a recording, name these
files or their folder:

[[ Intel FPGA SDK for OpenCL
:< app.aocx and profile.mon; an app.source beside them is read too
|  Intel oneAPI
:  profile.json, or the executable and profile.mon
|  AMD XRT
:  the summary and the traces
|  libprofmark(3)
:  user_events.csv, alone or with profile.mon
|  TI
:  app.out and pprofout.pdat, or the CSV of line counts
|  A compiler's report
:  see *THE COMPILER'S REPORT*

Files may come in any order, and *-* is standard input. A report on several runs
adds them up, but checks use their median. Data goes to standard output, and
warnings and errors to standard error. A value that was not measured is *-* in
text, empty in CSV and null in JSON; it is never 0.

Text, Markdown and HTML shorten the names of SYCL kernels and pipes. CSV, JSON and
JUnit have the full names. CI runners obey log text such as ##[ or a line's
leading ::, so in names and labels these are printed as \\x23#[ and \\::.

# COMMANDS

Without a command, prof-report prints the report.

*record*
	Runs _COMMAND_ with profiling on, and prints the report. See *RECORDING*.

*annotate*
	Prints the source with the metrics in its margin. It shows the _hot_ lines:
	those with at least 1% stall, 10% occupancy or 5% of all global traffic. For
	TI, a hot line ran at least 1% as often as the busiest.

*diff*
	Compares a new run with a baseline, and fails on a regression. See
	*COMPARING RUNS*.

*compare*
	Ranks the variants of a design. See *COMPARING VARIANTS*.

*history*
	Finds sudden and gradual changes over many runs. See *HISTORY*.

*doctor*
	Lists what each file is, whether it was read, and every problem with its
	remedy. With no _FILE_ it looks at the working folder.

*sections*
	Lists, prints or replaces the sections of an .aocx, .aoco or .source file.
	*set* takes the content from the file _DATA_, which may be *-*, and adds the
	section if needed.

*fix-paths*
	Rewrites the source paths in an .aocx to match its .source file, for when
	Intel's viewer shows no source. prof-report itself does not need this.

*help*
	Describes a command or the plain report, or lists the tables.

# OPTIONS

*@*_FILE_
	Reads options from _FILE_, one on each line. Quotes and # comments work as in
	a shell, but nothing is expanded. Paths are relative to the working folder. For
	an input whose name starts with @, write ./@_NAME_.

*-h*, *--help*, *--version*
	Print the command's help, or the release. With *--table*, the help describes
	that table's columns.

## Output

*--format*=_FORMAT_
	Chooses one of these formats:

	*text*
		The default. It fits the terminal, up to 100 columns. Columns that do not
		fit are printed below the table. A table of over 50 rows is never split like
		this, to suit *less -S* and *grep*.

	*markdown*
		The same content for a pull request. It stays under 1 MiB, which is
		GitHub's limit for a step summary.

	*html*
		One page that opens offline. See *THE HTML PAGE*.

	*csv*
		By default the tables *kernels* and *lines* or, without kernels, the input's
		main tables.

	*json*
		A _saved report_, which you can later name in place of the run's files.

	*trace*
		The timeline as Chrome's trace events, for Perfetto.

	*quickfix*, *sarif*
		The findings as _path_:_line_: warning: _text_ for an editor, or as SARIF
		2.1.0 for code scanning. Paths are relative to the working folder if the
		source is found; *--source-dir* helps to find it.

*-o*, *--output*=_FILE_
	Writes to _FILE_. Without *--format*, the ending chooses the format: .csv,
	.json, .md, .html, .trace.json or .sarif, and otherwise text. A check's PASS,
	FAIL or UNDECIDED then also goes to standard error.

	A profile, a build, a compiler's report, source code, a binary file or a
	read-only file is never overwritten. Other plain text and prof-report's own
	output are replaced. A failed write leaves the old file intact.

*--table*=_NAME_[,...]
	The tables to show; see prof-report-metrics(7). In text,
	*--table=summary,timeline* draws a chart of the run.

*--columns*=_NAME_[,...], *--sort*=[-]_COLUMN_[,...], *--top*=_N_
	Choose the columns, sort the rows, and keep the first _N_ rows. A column's
	name applies to each table that has it. A leading *-* sorts in descending
	order, and empty cells go last either way.

*--label*=_TEXT_
	Names a recording or a saved report, for *diff* and *history* to show.

*--color*=auto|always|never
	When to use colour. A stall of 20% or more is marked *!* in any case.

*--all*, *--context*=_N_
	Make *annotate* show whole files, or _N_ lines around each hot one (default 2).

*--in-place*
	Lets *sections set* and *fix-paths* replace their input.

## Filters

*--kernel*=_GLOB_
	Only the kernels that match. A C++ kernel matches by its short, full or mangled
	name. Repeatable. A saved report then loses the figures that depend on all
	kernels, such as the wall time.

*--device*=_N_
	Only the launches and transfers of this device.

*--launch*=_N_[-[_M_]][,...]
	Only these launches of each kernel, counted from 1 in each run. *--launch=2-*
	leaves out a warm-up launch, and *--launch=1,4-6* picks four.

*--range*=_LABEL_
	Only the launches and transfers that start inside a range with this label. A
	_range_ is a stretch of time that the host program names; see libprofmark(3).

*--fmax*=_MHZ_
	Sets the kernel clock of an Intel build, overriding the one in its files.

*--average*
	Averages the data sets in a TI .pdat instead of adding them up.

## Source

*--source-dir*=_DIR_
	Also looks for source under _DIR_. Repeatable.

*--path-map*=_OLD_=_NEW_
	Replaces the folders _OLD_ at the start of a source path with _NEW_.
	Repeatable; the first that fits is used.

*--no-disk-sources*
	Shows only source that is embedded in the build.

## Checks

*--max*=_TABLE_._COLUMN_=_N_, *--min*=_TABLE_._COLUMN_=_N_
	Set a _budget_: a fixed limit on every row of a report, or of _NEW_ in a
	*diff*. A row beyond it is named, and the status is 1. For repeated runs, the
	median is checked. The status is 2 if the budget cannot be checked, as when an
	input is cut off or the column is empty. Repeatable.

*--junit*=_FILE_
	Also writes JUnit XML, with a test case for each check and budget. An
	undecided one is an error there. The file is protected like that of *-o*.

*--base*=_FILE_
	Names one file of the baseline, for when _OLD_ or _NEW_ is several files. All
	plain arguments then make up _NEW_. Repeatable.

*--fail-on*=_RULE_
	Says what makes *diff* fail. See *Rules of your own*. Repeatable.

*--per*=run|launch|iteration
	Says what to compare if the launch counts differ. See *Unequal work*.

*--metric*=_TABLE_._COLUMN_
	Makes *compare* rank by this column, or *history* follow it too.

*--strict*
	A warning ends the program with status 2, and makes *diff* undecided.

# RECORDING

*record* runs _COMMAND_ in the working folder, without a shell. Its standard
input and output are not redirected. *--label*, *--strict* and the options under
*Source* apply, and so do these:

*-n*, *--runs*=_N_
	Runs the command _N_ times, one after another.

*-o*, *--output*=_FOLDER_
	The recording's folder, which must be new or empty. The default is
	profile-_DATE_-_TIME_.

*--warmup*=_N_
	First makes _N_ runs that do not count. If one fails, nothing is recorded.

*--build*=_FILE_
	The .aocx, or the oneAPI or TI executable, that the command loads. Repeatable.
	By default, *record* looks on the command line, in the working folder and
	beside the program. The recording keeps a copy of the build that matches the
	run, with its source but without its bitstream.

*--period*=_CYCLES_
	Samples Intel's counters during a launch, at most this often (SDK 20.3 and
	later). Autorun kernels need it, unless the host reads their counters. Sampling
	slows the run.

*--shared-counters*
	Starts the command four times for each run, as an Intel build with shared
	counters requires.

## Your files

A run would overwrite an existing profile.mon, summary.csv or the like. So
*record* moves those into the folder prof-report-set-aside, and puts them back
when it ends. After SIGKILL they stay there until you move them or record again.

*record* collects profiles from the working folder, and from the program's own
folder if that has an .aocx or an .xclbin. If the program calls *chdir*(2),
start *record* in the folder that it goes to. Only one recording at a time can
use a folder.

## Runs that go wrong

A run that fails or leaves no profile is reported, and the next one starts.
Ctrl-C and SIGTERM reach the command and stop the recording. You can read such a
recording, but no *diff* or budget passes on it.

A run lasts until all its processes have ended, except daemons. A script should
start your program only once, or the second process overwrites the first one's
profile.

## The command's environment

[[ Intel
:< ACL_RUNTIME_PROFILING_ACTIVE and ACL_PROFILE_TIMER are 1; ACL_PROFILE_STOP_CYCLE is unset
|  XRT
:  XRT_INI_PATH names the recording's xrt.ini
|  TI
:  TI_PROFDATA names a file in the run's folder
|  libprofmark
:  PROFMARK_FILE names the run's folder

That xrt.ini has your own settings, except profiling_directory, and switches
profiling on for XRT 2020.1 to 2025.2. Warnings about deprecated keys are
harmless.

If _COMMAND_ is a script, *record* may miss an xrt.ini beside the real program,
so set XRT_INI_PATH to that file first. For the native API on XRT 2021, add
native_xrt_trace=true to it.

# FOLDERS AND RUNS

_Repeats_ are runs of the same build.

[[ *What you name*
:< *What is read*
|  a recording
:  all its runs, as repeats
|  a folder with the runtime's own file names, such as profile.mon
:  one run; renamed profiles are left out, with a note
|  a folder with only renamed profiles, such as 1.mon and 2.mon
:  each of them, as repeats
|  a folder with no run or report in it
:  the only run below it, or else the only compiler's report
|  several files
:  their runs, as repeats; copies of a file count once

*--table=inputs* says what became of every file. Hidden files, backups and saved
reports are read only if you name them. If it is unclear which run you mean,
prof-report asks you to name it.

# THE HTML PAGE

The report, *diff*, *compare* and *history* can each be written as one page.
*--table* chooses its sections. *--top*, *--sort* and *--columns* affect only its
tables.

Each kernel, channel and source line is a link. You can share an address such as
profile.html#source/edges.cl:31, and Back returns to where you were reading.
Printing includes every row, column and source line.

*Tables*
	The most important columns are shown first, and a button shows all. Click a
	heading to sort. The search finds the rows that have every word that you type.

*Source*
	The margin has each line's figures, or its changes in a diff. A button there
	lists the line's accesses. Lines without figures are folded. The arrow keys go
	from line to line, and a loop links to the lines that limit it.

*Timeline*
	Click an event for its details, or step to it with the arrow keys, Home and
	End. Enter zooms to it, and Escape deselects it. *+*, *-* and Ctrl with the
	wheel zoom, and *0* shows all. To pan, drag, swipe, or use Shift with the arrow
	keys. A darker shade is a busier time.

*Charts*
	Point at a run, or step to it with the arrow keys, to read its figures.

# COMPARING RUNS

*diff* compares two _sides_: the baseline _OLD_, and _NEW_. Each is a recording, a
saved report, a run's folder or a single profile. Filters apply to both.
*--table*, *--columns*, *--sort* and *--top* change what is shown, never what is
checked.

## The gate

The checks that *diff* makes are called the _gate_. It has three outcomes:

[[ *PASS*, status 0
:< Nothing got worse.
|  *FAIL*, status 1
:  Something did, even if other checks are undecided.
|  *UNDECIDED*, status 2
:  The data cannot tell. The output says why, and what would settle it.

By default the gate fails if:

- a kernel or range takes over 5% longer (but see *Unequal work*);
- the wall time rose by over 10% and by over 1 ms;
- a kernel, range or TI function of the baseline is missing from a new run.

It is undecided if a run is cut off, hung, crashed or does not match its build,
and if one side ran in an emulator and the other on a board.

## Which times

A kernel is judged by its device time if both sides have that. Otherwise it is
judged by its host time, and XRT's compute units are checked too.

The _wall time_ runs from the start of the first launch or transfer to the end of
the last. It is unknown for an XRT summary without a trace, and for a report
saved by release 1.0. A kernel or range whose launch count changed then gets the
10% limit instead. If all checks pass but kernels and transfers together grew by
over 10%, the verdict is undecided.

## Unequal work

A longer run is no regression if it did more work. The sides count as doing the
same work if their launch counts are equal, if they moved the same bytes each way
(within 1%), or if *record* ran the same command for both.

A kernel whose launch count changed is exempt from the default 5% limit. If the
work may differ, more launches could explain a slowdown and fewer could hide
one. The gate is then undecided until you give one of these:

*--per=run*
	The work is the same, so compare whole runs.

*--per=launch*
	Compare the mean time of a launch, and ignore the wall time.

*--per=iteration*
	Compare one repeat of the launch pattern, such as a frame, without the warm-up.
	See *WORK* in prof-report-metrics(7). If one side's iteration does at most 60%
	of the other's work, it may be only part of a frame, and the gate can stay
	undecided.

## Rules of your own

*--fail-on*=_WHAT_:_LIMIT_ replaces the default gate, unless you also give
*--fail-on=default*. _WHAT_ is *time* (of each kernel and range), *wall*, or
_TABLE_._COLUMN_. A _LIMIT_ of +_N_ fails on a rise of more than _N_ in the
column's unit, and -_N_ on such a fall. With +_N_% or -_N_%, the limit is a share
of the baseline's value.

Rules can check the tables kernels, lines, memory, transfers, calls, ranges,
summary, time, units, ports, streams and functions, and those of the compiler's
report. A rule also fails if the new side lacks a value that the baseline has. It
is undecided if it matches no row, or if unequal work or a warning makes the
figure unreliable.

A missing kernel fails the gate, unless you check only *wall* and a new kernel
has appeared, as after a rename.

## Repeated runs

If a side has several runs, their median is compared. With four or more runs on
each side, a change fails only if it also stands out from the noise. If it is
over the limit but does not stand out, the verdict is undecided.

A change stands out if a two-sided Mann-Whitney test gives p < 0.05. It also
stands out if it exceeds four times the sum of both sides' deviations. For a
change of over 25%, twice that sum is enough. A side's deviation is 1.48 times its
median absolute deviation.

A median within the limit is still undecided in two cases. In the first, each
new run is compared with each old one, and most of those changes are over the
limit. In the second, two or more new runs are outliers, and outliers were rarer
among the old runs. An outlier exceeds the limit by 25 percentage points, such
as +30% against +5%. ci.md has measured error rates.

## What is paired

Kernels, transfers, ranges, units and functions are paired by name. Source lines
are paired by their kernel, kind of access and text, so moving a line or renaming
a file changes nothing. An edited line is paired if its kind of access and the
lines around it identify it. A row with no partner is *added* or *removed*.

## Output of diff

Text has the verdict, a table of times, and why they changed. Markdown and HTML
show more of the other changes. CSV and JSON have a row for every comparison,
with these columns:

*table*, *kernel*, *item*, *metric*
	What is compared. item is a line, port or other name, and metric is a column
	of that table. A loop may also have the metrics item_cycles, its initiation
	interval (II) / its unroll factor, and item_ns, the same as a time.

*base*, *new*, *change*, *change_pct*
	Each side's median, and the difference. A budget's row has no base.

*p_value*
	The result of the Mann-Whitney test.

*verdict*
	better, worse, same, changed, added or removed. It is changed if neither
	direction is better, or if unequal work could explain it. For a budget it is
	broken or kept.

*failed*, *inconclusive*
	true if the row fails the gate, or leaves it undecided.

JSON also has the overall verdict (pass, fail or undecided), its reason, and these
columns, which *--columns* can add to CSV:

*rule*, *source*
	The rule that checks the row, and the text of its source line.

*base_spread_pct*, *new_spread_pct*
	How far the furthest run is from the median.

*base_each*, *new_each*, *base_total*, *new_total*
	For a sum such as time or bytes, its value per launch, and per run or
	iteration.

*weight_pct*
	An estimate of how much of the run the change affects.

# THE COMPILER'S REPORT

The compiler's report needs no board. It gives findings, and the tables *timing*,
*stages*, *loops*, *schedules* and *area*. Name a Vitis or Vivado HLS solution,
Intel's report folder, or a folder above either. A single csynth.xml, csynth.rpt,
report.html or acl_quartus_report.txt works too. If a folder has the reports of
several builds, name the one that you mean. For the fitted area of an .aocx alone,
add *--table=area*.

If you name a report together with a profile, the findings use both, and
*annotate* and HTML show each loop's II. A report is found without being named
if the run's folder has it in reports, _NAME_/reports, syn/report or a v++ build
folder such as \_x.

## The gate without a board

If neither side of a *diff* has a measured run, their reports are compared. A
design fails under any rules if it newly misses timing, no longer fits, newly
fails its simulation, or has lost a kernel.

The default gate then compares time, at the clock that each design can run at:

- If both sides have cycle counts, it compares the latency, the interval and the
  simulated latency. The limit is 5%.
- Otherwise it compares each loop: its II divided by its unroll factor, or its
  total cycles if the trip count changed. Clocks within 10% count as equal. A loop
  that loses its pipeline or becomes serial (see prof-report-metrics(7)) is
  worse, and so is a new loop with an II above 1.
- Without loops, it compares the clock.

If a figure is worse and none is better, the gate fails. If some are worse and
some better, it is undecided; say which matters with a rule, such as
*--fail-on=timing.interval_ms:+5%*.

The clock after routing is used only if both sides were routed, and an estimated
area is never compared with a fitted one.

With runs on a board, the default gate ignores the compiler's reports, though
your own rules can check them. With emulated runs, it still checks timing, fit
and simulation.

# COMPARING VARIANTS

Each _VARIANT_ is a compiler's report, or anything that can be a side of *diff*.
If you name just one folder, such as an HLS project, the variants are found
below it.

*compare* lists them, the fastest usable one first, and names its pick. A variant
is not _usable_ if it hung or cannot be read. Unless it has run on a board, it
must also meet timing, fit, and not fail its simulation. A star marks each
variant that no usable one beats on both time and area.

All are ranked by the same _basis_, the first of these that every usable variant
has:

[[ wall
:< the measured wall time
|  device, host
:  the kernels' measured times, added up
|  units, ranges
:  the time of the busiest compute unit, or of the program's ranges
|  simulated, latency
:  each kernel's longest call, simulated or estimated, added up
|  interval
:  the time between calls of the slowest kernel
|  item_time, item_cycles
:  II / unroll of the slowest loop, as time or cycles
|  clock
:  the clock, if there are no loops

If they share no basis, the most common one is used and the other variants are not
ranked. Emulated runs are not ranked if any variant ran on a board. As in
*diff*, repeats count by their median, and a routed clock or a fitted area
counts only if all have one. If a variant's launches differ from the best one's,
its row warns of *Unequal work*.

*--metric* ranks by a column's total if its rows add up, as in kernels.cycles,
and otherwise by its worst row. The status is 0 unless nothing can be ranked.

# HISTORY

A slowdown of 0.3% a night passes every night's *diff*, but *history* shows it.
Each _RUN_ is anything that can be a side of *diff*. The status is 0 whatever it
finds, unless a run cannot be read.

Runs are sorted by date if all their files state one, as XRT's do. Otherwise
name them oldest first. Names that are plainly out of order, such as run10
before run2, are refused.

*history* follows the time of each kernel and range, the wall time, the clock, and
each *--metric*. For compilers' reports, it follows their times, schedules and
area. *--per* works as in *diff*. Text has a sparkline for each figure, and HTML a
chart. The tables *series* and *changes* have the numbers.

A run is skipped if it lacks the figure, was cut off or hung. Board runs and
emulated runs are not mixed: only the latest run's kind counts.

## Steps, jumps and drift

A _step_ is a change of 0.5% or more with at least two runs on either side. A
_jump_ is a change in the latest run, which the next run may confirm as a step. A
_drift_ is a steady rise or fall of 1% or more, over at least five runs. A single
odd run in the past is ignored.

They are found by fitting level and sloping segments to the values (optimal
partitioning). This was tested on seven kinds of synthetic series with 0.4% of
random noise, 2,000 times each. For each kind, at most 0.55% of the answers were
wrong. Slow noise, such as from room temperature, is mistaken for a change more
often.

# SOURCE PATHS

A profile may say device/k.cl for a file that was compiled as
/home/u/p/device/k.cl. prof-report applies *--path-map*, and then takes the file
whose path has the longest matching end. It looks in this order:

. in the source that is embedded in the build or its .source file;
. under *--source-dir*;
. at the recorded path;
. under the build's folder, its parents and the working folder.

If two files match equally well, neither is shown. *--table=sources* shows the
result.

Only files with the ending of source code, such as .cl, .cpp or .h, are read from
disk, so a profile cannot pull a private key into a report. Tables quote single
lines, while *annotate* and HTML can include whole files.

# EXIT STATUS

*0*
	Success.

*1*
	A check failed: *diff*, a budget, or *doctor*.

*2*
	A check is undecided, or there was an error. That includes a run of *record*
	that failed or left no profile.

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
