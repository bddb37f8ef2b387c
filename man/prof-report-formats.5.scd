prof-report-formats(5)

# NAME

prof-report-formats - the files that prof-report reads and saves

# DESCRIPTION

The vendors document few of these formats. What is marked _inferred_ here has not
been seen in a real file. The rest has been, or comes from the vendor's published
sources.

Files are recognised by their content, and any may be gzipped. Text is read as
UTF-8. Invalid bytes, and control characters other than tab, are shown as \\xNN.

# INTEL

## profile.mon

```
device,queue,name,start,end,N,c1,...,cN           SDK 14.0 to 19.4
device,queue,name,start,end,shared,N,c1,...,cN    oneAPI
device,queue,.operation,start,end                 transfers etc.
```

A kernel's row has N counters, which hold what was counted since its previous row.
start and end are nanoseconds of the host's CLOCK_MONOTONIC_RAW. Rows with the
same device, queue, name and start belong to one launch. An end of 0 marks a
reading taken while the kernel was running, and a start of 0 marks a launch or
operation that failed. If that row ends within a second, though, the file's
times are taken to have been shifted to start at 0.

The file may have been through an editor or a spreadsheet. Other line ends,
separators and quoting are accepted, and so are header lines and comments that
start with #. A number that has lost digits is refused.

_Inferred:_ with shared counters, the file holds four passes, one after another.
The field *shared* is 0, 1, 2 or 3 in the pass that counted valid, stall, idle or
requests. All autorun kernels share one row, named
Intel_Internal_Collect_Autorun_Profiling.

## Containers

An .aocx, .aoco, .aocr or .source is an ELF file, called a _container_ here. Only
these sections are read:

[[ .acl.profiler.xml
:< which counter measures what
|  .acl.nfiles, .acl.file.N, .acl.source.N
:  the _source table_: paths and text of the source files
|  .acl.quartus_report
:  the kernel clock and the fitted area
|  .acl.board_spec.xml
:  the memories, their peak bandwidth and bank widths
|  .acl.board, .acl.version
:  the board and the SDK

You may also name the profiler XML, acl_quartus_report.txt and board_spec.xml as
separate files. A oneAPI executable has a container inside it (_inferred_ for
hardware builds).

If you name several builds, each kernel uses the one that matches its name and
number of counters. If two match, the one beside profile.mon is used.

## Profiler XML

The counters in a row of profile.mon follow the order of that kernel's CONNECTION
elements. Each refers to a PORT, whose cntl_name says what is counted. No XML
newer than SDK 18.1 was available, but the vendor's 2021 sources use the same
names.

_Inferred:_ the layout for several compute units, how inlined code names its
calling line, and the counter for a channel's depth.

## profile.json

This file holds rates, which prof-report turns back into bytes. The vendor
rounds each rate up to 0.1 MB/s, so the bytes can be slightly high. If an access
has no cache hits, cache_hit_pct is empty, not 0.

Reading it takes about a sixth of the file's size in memory, or two thirds if it
has no indentation. If you also name the profile.mon that it was made from, the
run counts once.

# AMD XRT

[[ *File*
:< *What is read from it*
|  summary.csv
:  totals of launches, transfers, calls, units, ports, streams and ranges
|  opencl_trace.csv
:  each launch, transfer and OpenCL call
|  lop_trace.csv
:  the same, without sizes or the kernels' names
|  native_trace.csv, hal_host_trace.csv
:  each transfer, and each call of that interface
|  device_trace_N.csv
:  executions, stalls, and the activity of ports and streams
|  timeline_trace.csv
:  the host's and the device's events, up to 2020.2
|  profile_kernels.csv
:  the stalls of each unit, in hardware emulation
|  user_events.csv
:  the host program's ranges and marks
|  xrt.run_summary
:  the process's PID and its list of files

The power, AI Engine and Vitis AI profiles are not read, nor is the simulator's
timeline_kernels.csv.

## Which files are one run

XRT leaves old files in place, so a folder may mix several runs. prof-report
tells them apart by the PIDs and dates inside the files, and by xrt.run_summary.
It reads the latest run, and a note names each file that is left out. If it
cannot tell which run is the latest, it asks you to name the files. A recording
never has this problem.

XRT may continue a trace NAME in the files 2-NAME, 3-NAME and so on. They are
read as one. Files that xrt.run_summary lists in a subfolder are read too.

## Which file a figure comes from

- Totals come from the summary, so they are complete even if a trace overflowed.
- Single launches and transfers come from one host trace, preferably the OpenCL
  trace.
- A unit's stalls come from profile_kernels.csv, or else the summary, or else a
  complete device trace.
- Ranges and marks come from user_events.csv if that is complete.
- In hardware emulation, simulated times are shown. The host's traces measure the
  simulator, so they are left out, and calls are only counted.

## Summary

Summaries of releases 2016 to 2025 are read. Stalls above zero are untested on
real summaries from a board. Some figures differ from what you see in the file:

- From 2021.1 on, "Average Latency (ns)" really holds clock cycles. It is
  converted to nanoseconds, or left empty if the clock is unknown.
- From 2021.2 on, each OpenCL transfer is counted twice if the native interface
  was traced too. Transfers then come from the trace, or are left empty.
- XRT may repeat a compute unit's row for each NDRange size. It counts once.
- If only some units have monitors, XRT prints stalls under the wrong names. They
  are moved to the right unit, or left out.
- The clock of software emulation is a fixed number, and is left out.
- The tables whose titles start with "Top" are not read.

## Traces

A trace may be of any length. If it is cut off, the report shows what it has,
with a warning.

When OpenCL moves several buffers at once, its trace has the size of only one.
Without the summary, the bytes of transfers are therefore a lower bound.

The device's events have the right lengths, but XRT can place them hundreds of
milliseconds off on the host's clock. Stall and stream events are read as XRT's
sources describe them, since no real trace with any was available.

# LIBPROFMARK

libprofmark(3) writes XRT's user_events.csv, version 1.1, with each thread on
its own row of the timeline. Two more header lines let prof-report line the
ranges up with profile.mon:

```
Clock,CLOCK_MONOTONIC_RAW
Clock Origin (ns),86400120000000
```

XRT's own user_events.csv lacks them, and lines up only with XRT's traces of the
same process. If both XRT and libprofmark recorded events in a run, none are
lined up with the launches.

Until the program exits, the header has the line "Unfinished,yes", and the events
are in a journal, whose name is the file's with .journal appended. prof-report
finds the journal beside the file. It is binary, in the writer's byte order, and
starts with the line "libprofmark journal". It is the same for 32-bit and 64-bit
programs, and every later release can read it. A damaged journal is refused.

# TI

*No real .pdat was available*, so its layout comes from TI's run-time sources.
How an ELF executable lists its functions' counters is _inferred_ from one real
COFF executable. prof-report cannot write TI's .prf files.

A .pdat starts with the text TI_PDD. Each time the program dumps its counters, it
appends a _data set_: the text TIPPRD, a byte that gives the byte order, six
words of header, and 32-bit counters. A raw dump of the section .ppdata is also
read, if you name the executable with it.

The executable says which counters belong to each function. The first counts the
function's calls. Only TI's compiler can interpret the others, so line counts
come from the CSV that it writes with --analyze=codecov.

# COMPILERS' REPORTS

## Intel

From release 17.1 on, the report folder has these files in lib/json or
resources/json. In 2025 they end in .ndjson.

[[ loops.json
:< the loops, their unrolling, and what limits them
|  loop_attr.json
:  trip counts, and the target clock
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

Without them, report_data.js, product_data.js and quartus_data.js are read. An
acl_quartus_report.txt beside a folder called reports is read too.

The compiler cuts the names of some SYCL templates, so Fir<int, 8> is shown as
Fir<... 8> or unnamed<... 8>.

## Vitis HLS and Vivado HLS

Any of these files will do, and those in one folder are combined.

[[ *File*
:< *What it has*
|  csynth.xml
:  the top module; since 2020.2, all modules; since 2023.2, source lines
|  csynth.rpt
:  since 2020.2, all modules, with rounded areas and a clock good to about 0.01 ns
|  _NAME_\_csynth.xml
:  one module
|  _NAME_\_csynth.rpt
:  one module, the modules that it calls, and the target II

Where the report gives a range, the worst case is used. A loop has no cycles if
the report does not show how often it is entered. Reports of different designs are
refused, but the kernels of one v++ build count as one design, and their areas are
added up.

If the report is in a solution's syn/report, these files are read too. TOP is the
top function, LANG is verilog or vhdl, and NAME is the solution's name.

[[ sim/report/TOP_cosim.rpt
:< whether the co-simulation passed, and its longest call
|  impl/report/LANG/export_impl.xml or TOP_export.xml
:  the clock and the area after routing
|  impl/LANG/report/TOP_timing_routed.rpt
:  that clock, if there is no such XML
|  NAME.log or ../logs/hls_compile.log
:  what limits each loop's II, and the critical path

Such a file is left out, with a note, if it is for another top function or part,
or is older than the synthesis. The date of the synthesis comes from csynth.rpt
or TOP_csynth.rpt. Dates are compared only if they are in English, or numeric
with the year first. No check passes while the report of the co-simulation or
the routing is damaged.

# RECORDINGS

*prof-report record* makes a folder with these contents. You can move or copy it
as a whole.

[[ recording.json
:< the manifest
|  run-1, run-2, ...
:  each run's files, as the runtime wrote them
|  build
:  the copy of the build, if one was kept
|  xrt.ini
:  the settings that XRT was given
|  warmup-1, ...
:  the files of the warm-up runs, which are not read

The manifest is a JSON object, and only the files that it lists are read. Its
paths are relative to the recording, and may not contain "..". Its members are:

[[ format, format_version
:< "prof-report-recording" and 1
|  release
:  the release of prof-report that wrote it
|  runs_wanted
:  the value of --runs; fewer runs mean that the recording was stopped
|  command
:  the command, as a list of words
|  label
:  the text of --label, or null
|  build_files
:  a list of paths
|  runs
:  a list of objects, with the members below

[[ folder, files
:< the run's folder, and a list of its files' paths
|  exit_status
:  the command's status; 0 if a signal ended it
|  signal
:  the number of that signal, or 0
|  cut_short
:  true if the recording was stopped during the run, or lost some of its files

# SAVED REPORTS

*--format=json* writes one JSON object, with each table row on its own line. Its
members are:

[[ format, format_version
:< "prof-report" and 1
|  release
:  the release that saved it; absent for 1.0 and 1.1
|  label
:  the text of --label, if any
|  date
:  when the first run was made, if known, in seconds since 1970, taking local time as UTC
|  command_digest
:  a checksum of the command, if *record* ran it
|  build
:  board, sdk, clock_mhz, peak_mb_s
|  selection
:  the --device, --launch, --range and --average that were given
|  kernel_selection
:  the --kernel options that were given
|  narrowed
:  true after --top or --columns; it cannot then be a baseline
|  recorded_names
:  maps kernels' shown names to their mangled ones
|  diagnostics
:  severity, code, file, line, offset, cause, remedy
|  tables
:  each table by name, as a list of objects
|  runs
:  each run's own tables, if there are several runs

Every later release can read a saved report or a recording. An earlier release
refuses a newer format_version, and ignores members that it does not know.
Release 1.0 could save too short a time for a compute unit that ran more often
than its kernel. That time is left out, with a note.

A saved report holds sums, not single launches. *--kernel* works on it, but
*--device*, *--launch*, *--range* and *--average* can only repeat what it was
saved with.

# CSV

CSV output follows RFC 4180, with LF line ends. Text that a spreadsheet would run
as a formula gets a leading apostrophe. Several tables share one header row, and
the first column, *table*, says which one a row is from.

In CSV and JSON, whole numbers keep every digit up to 64 bits. Other numbers have
six decimals or, below 0.1, six significant digits.

# LIMITS

Sizes are measured after unpacking. profile.mon itself may be of any size.

[[ A line of profile.mon or of a trace
:< 4 MiB
|  Launches between two rows of one launch in profile.mon
:  65,536
|  The same within one kernel, for the table *groups*
:  16
|  Names of kernels, operations, calls and monitors
:  100,000; in profile.mon, 4,096 bytes each
|  A trace's header
:  64 MiB
|  XRT's summary
:  32 MiB, 1,000 tables, 1,024 rows of stalls
|  XML
:  64 MiB, 1,000,000 elements, 200 levels; no entities
|  One XML tag
:  256 KiB, 256 attributes
|  A kernel in an HLS report or log
:  50,000 loops, 200 levels
|  A JSON file of Intel's report
:  32 MiB, 200,000 objects
|  A co-simulation's report, TI's line counts, a run_summary or a manifest
:  32 MiB
|  profile.json, a .pdat, an HLS log or TOP_timing_routed.rpt
:  512 MiB
|  A saved report
:  512 MiB, 32 million cells, 100,000 runs, a million diagnostics
|  Any JSON
:  64 levels, 200,000 members in one object
|  Any JSON but profile.json
:  64 million names and values
|  A container from gzip or a pipe
:  1 GiB
|  The search below a folder
:  8 levels, 500,000 entries; it skips hidden folders and hls_files
|  A source file
:  16 MiB
|  A source table
:  128 MiB
|  A C++ name that is demangled
:  1,024 bytes, 24 back references
|  A sum
:  64 bits
|  One value in profile.json or XRT's summary
:  under 2^53

The HTML page shows at most 10,000 rows of a table, 200 findings, 800 bytes of
one text, 60 channels in its pipeline, 48 timeline lanes and 100 charts. Beyond
50,000 source lines, it keeps only those near a measurement or a finding. Beyond
80,000 events, the timeline merges close ones. The page says what it left out.

# SEE ALSO

prof-report(1), prof-report-metrics(7), prof-report-troubleshooting(7)
