prof-report-formats(5)

# NAME

prof-report-formats - the files that prof-report reads and saves

# DESCRIPTION

The vendors document few of these formats. What this page marks as _inferred_
has not been seen in a real file. Everything else has been, or comes from the
vendor's published sources. A report has a note if it relies on the inferred
layout of shared counters, autorun kernels or several compute units.

Text from an input is shown as UTF-8. A byte that is not valid UTF-8, as in
Latin-1 or GBK source, is shown as \\xNN. So is every control character but tab.
In JSON, one that is not escaped is read as a space or a question mark, but
eight NUL bytes in a row are damage.

Any file may be gzipped, in one member or several. Anything else after the gzip
data, other than zeros and line ends, is an error.

# INTEL

## profile.mon

```
device,queue,name,start,end,N,c1,...,cN           SDK 14.0 to 19.4
device,queue,name,start,end,shared,N,c1,...,cN    oneAPI
device,queue,.operation,start,end                 the host
```

A kernel's row has N counters, c1 to cN, which hold what was counted since its
previous row. start and end are nanoseconds of the host's CLOCK_MONOTONIC_RAW.
Rows with the same device, queue, name and start belong to one launch, which
ends at the greatest of their ends. An end of 0 marks a reading taken while the
kernel was running. A start of 0 marks a launch or operation that failed, which
is left out with a warning. If such a row ends within the first second, the
file's times are instead taken to have been shifted to start at 0.

Some rows fit both kernel layouts. The build's number of counters then decides
which is meant or, without a build, the file's other rows do.

The file is read as a stream, and only a window of recent launches is kept. Rows
may come in any order, as long as no more than 65,536 other launches begin
between two rows of one launch. The latest launch of each kernel is always kept,
so it may run for as long as the program does.

A file that went through an editor or a spreadsheet gives the same result as the
original. These are all accepted: CRLF, a byte order mark, blank lines, spaces,
trailing commas, semicolons or tabs as separators, quoted cells, title and
header lines, lines that start with #, and rows joined by spaces. A number that
has lost digits is refused.

_Inferred:_ with shared counters, the file holds four runs, one after another.
The field *shared* is 0, 1, 2 or 3 in a run that counted valid, stall, idle or
requests. Autorun kernels share one row, named
Intel_Internal_Collect_Autorun_Profiling, with their counters in the order of
the XML's CONNECTION elements. The length of that row is checked against the
XML.

## Containers

An .aocx, .aoco, .aocr or .source is an ELF file, called a container here. Only
the following sections are read, and never the bitstream. A compressed section
is unpacked.

[[ .acl.profiler.xml
:< which counter measures what
|  .acl.nfiles, .acl.file.N, .acl.source.N
:  the source table: paths and text of the source files
|  .acl.quartus_report
:  the kernel clock: "Actual clock freq"
|  .acl.board_spec.xml
:  the memories, their peak bandwidth and bank widths
|  .acl.board, .acl.version
:  the board and the SDK

The profiler XML, acl_quartus_report.txt and board_spec.xml may also be named as
separate files. A oneAPI executable has its container in a section whose name
starts with \_\_CLANG_OFFLOAD_BUNDLE\_\_ (_inferred_ for hardware builds).
oneAPI's emulator programs and report-only archives are recognised, and have no
counters.

If several builds are given, a kernel's rows are matched with the build that has
a kernel of that name and number of counters. If two builds fit, the one in the
same folder as profile.mon is used.

## Profiler XML

The counters in a row of profile.mon correspond to that kernel's CONNECTION
elements, in document order. Each CONNECTION refers to a PORT, whose cntl_name
says what is counted. A counter with an unknown cntl_name appears only in the
table counters. No XML newer than SDK 18.1 is public, but the vendor's 2021
sources use the same names.

_Inferred:_ a kernel with several compute units repeats its CONNECTION elements
for each. A DEBUG element inside another gives the caller of inlined code.
profile_total_fifo_size is a running sum of the number of items in a channel.

## profile.json

This file gives bandwidth where the hardware counted bytes. Rates cannot be
added up, so each sample's rate is first turned back into bytes, using the clock
in the file. The vendor rounds each rate up to the next 0.1 MB/s, so the bytes
can be slightly high. A port's burst length is the mean over the samples,
weighted by its traffic in each. An access has a burst length only for the
samples in which it moved bytes. If an access has 0 cache hits in every sample,
it is taken to have no cache. A value of 2^53 or more in one sample is refused.

The members of an object may come in any order. The file's text is not kept, but
its numbers are. That takes about a sixth of the file's size in memory, or two
thirds if the file has no indentation. Output that needs every sample, such as
the table _samples_, takes more.

If the profile.mon that it was made from is given too, the run counts once.

# AMD XRT

One process leaves several files, which overlap. Each is recognised by its
content, whatever it is called.

[[ *File*
:< *What is read from it*
|  summary.csv
:  totals of launches, transfers, calls, units, ports, streams and ranges
|  opencl_trace.csv
:  each launch, transfer and OpenCL call
|  lop_trace.csv
:  the same, without sizes and without the kernels' names
|  native_trace.csv, hal_host_trace.csv
:  each transfer, and each call of that interface
|  device_trace_N.csv
:  each execution, stall, and stretch of a port's or stream's activity
|  timeline_trace.csv
:  both sides, in 2020.2 and earlier
|  profile_kernels.csv
:  the stalls of each unit, in hardware emulation
|  user_events.csv
:  the host program's ranges and marks
|  xrt.run_summary
:  the process's PID and its list of files
|  xrt.ini, .xclbin
:  nothing; they explain a folder that has no measurement

The files of the power profile, the AI Engine and Vitis AI are known but not
read, and so is the simulator's timeline_kernels.csv. A note says so.

## Which files are one run

A recording says so itself. In any other folder, one process is one run:

- Traces belong together if they have the same PID. A summary has no PID, and
  takes that of the run_summary that lists it.
- A file belongs with a summary only if it is dated while that summary's process
  ran, give or take 2 seconds. If the summary does not say how long that was, an
  hour is assumed.
- If XRT continued a trace NAME in 2-NAME, 3-NAME and so on, the parts are
  joined, and a missing part draws a warning.
- profile_kernels.csv has no date, and goes only with a file that says it is from
  hardware emulation.

XRT overwrites only the files that it writes again, so a folder may hold some
from earlier runs. The folder stands for its latest run, and a note names each
file that is left out. If the dates and the run_summary disagree on which that
is, or there are several runs and all are renamed, you must name the files. If
the run_summary lists files in a subfolder, as with profiling_directory, they are
read too.

## What counts if files overlap

- Totals come from the summary, which also covers a trace that was cut or
  overflowed. It lists only some native calls, so the others come from the
  trace.
- From 2021.2 on, the summary counts each OpenCL transfer twice if the native
  interface was traced too. Transfers then come from the trace, and without a
  whole trace their figures are empty.
- Launches and transfers come from one trace: the OpenCL trace if it has any,
  or else the old timeline, the low-overhead trace, the native trace or the HAL
  trace. With HAL tracing on, the OpenCL trace has each transfer a second time,
  and those rows are passed over.
- A unit's stalls come from profile_kernels.csv, or else from the summary, or
  else from the device's trace. In a trace, a stall without any event is taken
  as not measured, since it may not have been switched on. A trace that
  overflowed gives no stalls.
- Ranges and marks come from XRT's user_events.csv rather than from the summary,
  if that file is complete.
- In hardware emulation, the host's traces and calls have the time that the
  simulator took, and all else has simulated time. If there is any simulated
  time, those traces are not read and calls are only counted.

## Summary

Summaries of releases 2016 to 2025 are read. Tables and columns are found by
their names, even if a spreadsheet has padded the rows with commas. No real
summary with a stall above zero was available.

- From 2021.1 on, XRT's column "Average Latency (ns)" really holds clock cycles.
  It is converted with the unit's clock, and left empty if the release or the
  clock is unknown.
- XRT may repeat a compute unit's figures for each work size. Rows with the same
  counts and times count once, and all others are added up.
- If only some units have monitors, XRT prints stalls under the wrong names. So
  a row of stalls goes to the unit that has its count and running time. If that
  does not settle whose it is, it is left out.
- In software emulation XRT prints a fixed clock frequency, which is left out.
- The tables whose titles start with "Top" are not read, since they do not hold
  totals. A note names any other table that has rows and is not read.

## Traces

Traces are read line by line, so their length is not limited. One that lacks its
last section or its footer was cut, or is from a run that was killed. What it
holds is reported with a warning, and no gate passes on it.

When OpenCL moves several buffers at once, its trace has the size of only one.
Without the summary, the bytes of reads and writes are therefore a lower bound.

XRT maps the device's times onto the host's clock, and can be hundreds of
milliseconds off. Their lengths are right. If some are negative, all the
device's events move later by that much. If executions stick out of their
launches by 1% of the timeline's width or more, a note says so. Stall and stream
events follow XRT's sources, since no real trace with any was available.

To tell which launches lie in a range, both must be on one clock. That holds for
an XRT trace with the same PID as user_events.csv. It holds for profile.mon if
the header of user_events.csv has these two lines, as libprofmark(3) writes
them:

```
Clock,CLOCK_MONOTONIC_RAW
Clock Origin (ns),86400120000000
```

# LIBPROFMARK

libprofmark(3) writes XRT's user_events.csv, version 1.1, with the two lines
above. An event's row is the number of the thread that made the mark or started
the range. Until the program has exited, the header has the line
"Unfinished,yes", and the last section is missing. Other lines that release 1.1
wrote are ignored. A file whose name ends with a dot and its own PID, and
perhaps a count, is a second process's.

Until the program exits, its events are in a journal, whose name is the file's
with .journal appended. An unfinished file gives way to the journal with the
same PID and clock origin, which is found even if only the file is named. If a
folder's file and journal are of different processes, the file is read, with a
warning.

A recorded run may have the files of many processes, and XRT's own. Their labels
add up. If both XRT and libprofmark recorded events, they share no clock, and
none are lined up with the launches.

The journal is binary, in the writer's byte order, and is the same for 32-bit
and 64-bit programs. It starts with the line "libprofmark journal", and lines
like those of the header. Chunks of 64 KiB follow, chained into one lane for the
strings and one for each thread. A lane's size is raised only after its bytes
are stored, so a kill leaves no part of an event. A journal that is cut off or
damaged is refused. Where it could not be mapped, it has only the line
"libprofmark placeholder".

# TI

*No real .pdat was available*, so its layout comes from the run-time sources
that write it. The debug records were seen only in one C6000 COFF executable;
that ELF executables have the same is _inferred_. prof-report cannot write
TI's .prf files, because their layout is not public.

A .pdat starts with the text TI_PDD. Each time the program dumps its counters,
it appends a _data set_: the text TIPPRD, a byte that gives the byte order, six
words of header, and 32-bit counters. Zeros after the last set are padding. A
file of counters alone is read as a raw dump of the section .ppdata, in the
executable's byte order, if the executable gives that section the same size.

The executable's symbols give the address and size of the counters, and its
debug records (tags 0x4090 and 0x4091) say which belong to each function. A
function's first counter counts its calls. The others count control-flow edges
that only the compiler can identify, so they give no line or branch coverage.

Line counts come from the CSV that the compiler writes with --analyze=codecov.
The compiler appends a new data set if the file exists. A set starts where a
line and column of a source file come again, or a function comes again after
another. Only the newest counts. If all statements of a file with one function
have moved, the sets cannot be told apart, and both are shown.

# COMPILERS' REPORTS

Intel's report folder, from release 17.1 on, has these files in lib/json or
resources/json. In 2025 they end in .ndjson.

[[ loops.json
:< the loops, with their causes
|  loop_attr.json
:  trip counts, and the clock that the compiler aimed at
|  summary.json
:  the estimated area, and the size of the device
|  quartus.json
:  the fitted area and the clock
|  info.json
:  the release and the part
|  file.json
:  the source text that was compiled
|  mav.json
:  the names of SYCL kernels

Without them, the same is read from report_data.js, product_data.js and
quartus_data.js, one level up. With loop_attr.ndjson but no loops.ndjson, loops
have no causes, serial regions or unrolling. An acl_quartus_report.txt beside a
folder called reports is read with it.

The compiler cuts the names of some SYCL templates, so Fir<int, 8> is shown as
Fir<... 8>, or as unnamed<... 8> if no file has its name. A line within a
library's header is shown as your line that calls it.

## The synthesis report of Vitis and Vivado HLS

Any of these will do, and those in one folder add to each other. Naming one of
the top function's files gives what its folder gives, unless it has been renamed.

[[ *File*
:< *What it has*
|  csynth.xml
:  from 2020.2 every module; before that only the top one. Source lines from 2023.2
|  csynth.rpt
:  from 2020.2, every module. Only the worst case, and shares of the device rounded down
|  _NAME_\_csynth.xml
:  one module
|  _NAME_\_csynth.rpt
:  one module, the modules that it calls, and the II that was asked for

Of a range, the worst is taken. csynth.rpt does not state the clock, so the target
and the estimate are worked out from its times and slacks, to about 0.01 ns.

A loop's *cycles* are its worst latency times its entries in one call of the
kernel. Where the report does not say which loop calls a function, or how often,
that is inferred from the cycles. If they allow more than one answer, the
function's loops have no *cycles*.

Two reports of one function that disagree are an error, and so are those of
different designs. Only v++ makes one design of several kernels: their reports are
in TEMP/XO/KERNEL/KERNEL/solution, or in TEMP/reports/XO/hls_reports.

## The other files of an HLS solution

If the report lies in a solution's syn/report, these are read with it. TOP is
the top function, LANG is verilog or vhdl, and NAME is the solution's name.

[[ sim/report/TOP_cosim.rpt
:< whether the co-simulation passed, and its longest call
|  impl/report/LANG/export_impl.xml or TOP_export.xml
:  the clock and the area after routing, but not those after logic synthesis alone
|  impl/LANG/report/TOP_timing_routed.rpt
:  that clock, if there is no such XML
|  NAME.log or ../logs/hls_compile.log
:  from its last synthesis: each II's cause, line and array, the II that was asked
   for, and the module and line of the critical path

A file is left out, with a note, if it is of another top function or part, or
dated before the synthesis. The dates are those written in the files, so keep
csynth.rpt or TOP_csynth.rpt: the XML has none. A date that is neither in English
nor in numbers from the year down is not checked. No gate passes while the
co-simulation's or the routing's report is damaged. *--table=inputs* shows what
became of each file.

# RECORDINGS

*prof-report record* makes a folder with these in it. It can be moved or copied
as a whole, and every later release can read it.

[[ recording.json
:< the manifest
|  run-1, run-2, ...
:  each run's files, as the runtime wrote them; the passes of shared counters are joined in one profile.mon
|  build
:  the copy of the build, if one was kept
|  xrt.ini
:  the settings that XRT was given
|  warmup-1, ...
:  the files of the warm-up runs, which are not read

The manifest is one JSON object, and is replaced after each run. Only the files
that it lists are read as the recording's runs. A release refuses a
format_version newer than its own, and ignores members that it does not know.

[[ format, format_version
:< "prof-report-recording" and 1
|  release
:  of the prof-report that wrote it
|  runs_wanted
:  the value of --runs; if there are fewer runs, the recording was stopped
|  command
:  its words, as a list
|  label
:  the text of --label, or null
|  build_files
:  a list of paths
|  runs
:  a list of objects, with the members below

[[ folder, files
:< the run's folder, and a list of its files' paths
|  exit_status
:  the command's; 0 if a signal ended it
|  signal
:  the number of that signal, or 0
|  cut_short
:  true if the recording was stopped during the run, or lost some of its files

Each path is relative to the recording's folder. One that is absolute, or has
".." in it, is an error.

# SAVED REPORTS

*--format=json* writes one JSON object, with each table row on a line of its
own. Every later release can read it. A release refuses a format_version newer
than its own, and ignores tables and columns that it does not know. The members
are:

[[ format, format_version
:< "prof-report" and 1
|  release
:  of the prof-report that saved it, such as "2.0.0"
|  label
:  optional; the text of --label
|  date
:  optional; when the first run was made, in seconds since 1970 by its machine's local time
|  command_digest
:  optional; a checksum of the command that *record* ran
|  build
:  board, sdk, clock_mhz, peak_mb_s
|  selection
:  the --device, --launch, --range and --average that made it
|  kernel_selection
:  the --kernel options that made it
|  narrowed
:  true after --top or --columns; it cannot then be a baseline
|  recorded_names
:  optional; see below
|  diagnostics
:  severity, code, file, line, offset, cause, remedy
|  tables
:  each table by name, as a list of objects
|  runs
:  if there are several: for each, the tables that diff needs

recorded_names is an object that maps each kernel's name in the tables to the
name that the profile recorded. It is present only if some of these differ, as
mangled C++ names do. It lets *--kernel* match the same names as on the run.

A report without the member release is from 1.0 or 1.1. As it is read, its
kernels get device_mean_ms, and XRT's get device_ms from their units. A unit's
time of which 1.0 may have saved only a part is left out, with a note.

A saved report holds sums, which cannot be split into launches again. So
*--kernel* can be applied to it, but the options listed under selection only
with the values that it was saved with.

CSV output follows RFC 4180, with LF line ends. In both CSV and JSON, whole
numbers are written in full, and others have six decimals or six significant
digits. In CSV, text that a spreadsheet would run as a formula gets a leading
apostrophe, and text with a semicolon or a tab is quoted, as that with a comma
is.

# LIMITS

[[ A line of profile.mon or of a trace
:< 4 MiB
|  Kernels and operations in one profile.mon
:  100,000, with names of 4,096 bytes
|  Kernels, calls and monitors in the traces of one run
:  100,000
|  Rows of stalls in XRT's summary
:  1,024
|  What comes before a trace's events
:  64 MiB
|  XML
:  64 MiB and 1,000,000 elements, nested 200 deep; no entities
|  One tag of XML
:  256 KiB and 256 attributes
|  A kernel in a Vitis report
:  50,000 loops; its modules and loops nested 200 deep
|  An HLS log or a timing summary
:  512 MiB; 50,000 modules or loops in one synthesis
|  A co-simulation's report
:  32 MiB
|  A JSON file of Intel's report
:  32 MiB and 200,000 objects
|  XRT's summary
:  32 MiB and 1,000 tables
|  TI's line counts, a run_summary or a manifest
:  32 MiB
|  profile.json or a .pdat
:  512 MiB
|  A saved report
:  512 MiB, 32 million cells, 100,000 runs, a million diagnostics
|  Any JSON
:  nested 64 deep, with 200,000 members in one object
|  Any JSON but profile.json
:  64 million names and values
|  A container from gzip or a pipe
:  1 GiB unpacked
|  The search below a folder
:  8 levels and 500,000 entries, without hidden folders and hls_files
|  A source file
:  16 MiB; a larger one on disk is passed over
|  A source table
:  128 MiB
|  A C++ name that is demangled
:  1,024 bytes, 24 back references

Sizes are measured after unpacking. profile.mon itself may be of any size. Sums
have 64 bits, and an overflow is an error. Bytes and other counts keep every
digit in CSV, JSON and saved reports, also those of diff and of a history's
series, and in the checks of budgets and diff. From 2^53 on, a mean is given as
the nearest whole number. A limit with an exponent is rounded to 16 digits, and
so are bytes that exceed 64 bits only when they are worked out, as over several
accesses. A count of 2^53 or more in one row of XRT's summary is refused.

The HTML page has at most 10,000 rows of a table, 200 findings, 800 bytes of any
one text, 60 channels in its pipeline, 48 lanes in its timeline and 100 charts.
Beyond 50,000 source lines, it has only the measured or blamed ones and their
neighbours. Beyond 80,000 events, the timeline joins those that are close
together. The page says what it left out.

# SEE ALSO

prof-report(1), prof-report-metrics(7), prof-report-troubleshooting(7)
