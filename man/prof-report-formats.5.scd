prof-report-formats(5)

# NAME

prof-report-formats - the files that prof-report reads and saves

# DESCRIPTION

The vendors document few of these formats. What is marked _inferred_ has been
seen in no real file; all else has, or comes from the vendor's published
sources. A report that rests on inferred shared counters, autorun kernels or
several compute units says so in a note.

Text from an input is shown as UTF-8. A byte that is not, as in Latin-1 or GBK
source, and any control character but tab, becomes \\xNN.

# INTEL

## profile.mon

```
device,queue,name,start,end,N,c1,...,cN           SDK 14.0 to 19.4
device,queue,name,start,end,shared,N,c1,...,cN    oneAPI
device,queue,.operation,start,end                 the host
```

Times are nanoseconds of CLOCK_MONOTONIC_RAW. Each row holds what was counted
since the one before. A launch is the rows with one device, queue, name and
start, and ends at their greatest end; an end of 0 is a reading in mid-run. A
row that fits both kernel layouts is decided by the build, or else by the other
rows.

The file is streamed. Rows may come in any order, as long as no more than 65,536
other launches begin between two rows of one launch. A kernel's latest launch
is exempt, so it may run as long as the program.

These give the same result as a clean file: CRLF, a byte order mark, blank
lines, spaces, trailing commas, semicolons or tabs, quoted cells, title and
header lines, lines that start with #, and rows joined by spaces. A number that
lost digits is refused.

_Inferred:_ with shared counters, the four runs are concatenated, and *shared* 0
to 3 means valid, stall, idle and requests. The row named
Intel_Internal_Collect_Autorun_Profiling holds the counters of all autorun
kernels in the order of their connections; its length is checked.

## Containers

An .aocx, .aoco, .aocr or .source is an ELF file. Only these sections are read,
and never the bitstream. A compressed one is unpacked.

[[ .acl.profiler.xml
:< which counter measures what
|  .acl.nfiles, .acl.file.N, .acl.source.N
:  the source table
|  .acl.quartus_report
:  the kernel clock: "Actual clock freq"
|  .acl.board_spec.xml
:  memories, their peak and bank widths
|  .acl.board, .acl.version
:  the board and the SDK

The XML, acl_quartus_report.txt and board_spec.xml may also be named as loose
files. A oneAPI executable has its container in a section whose name starts with
\_\_CLANG_OFFLOAD_BUNDLE\_\_ (_inferred_ for hardware builds).

With several builds, a kernel's rows go to the one that has its name and its
number of counters. If two do, the one beside profile.mon wins.

## Profiler XML

A row's counters are its kernel's CONNECTION elements, in document order. Each
gets its meaning from the cntl_name of its PORT; one that is unknown stays in
the counters table. No XML newer than SDK 18.1 is public, but the signal names
are the same in the vendor's 2021 sources.

_Inferred:_ several compute units repeat the connections; a nested DEBUG is the
caller of inlined code; profile_total_fifo_size is the summed fill of a channel.

## profile.json

It holds rates where the hardware counted amounts. They are turned back into
bytes, with the file's own clock, before samples are added up. The vendor rounds
each rate up to 0.1 MB/s, so bytes can be slightly high. A port's burst lengths
are weighed by its traffic in each sample. Cache hits that are all 0 are taken
for no cache.

If the profile.mon that it was made from is given too, the run counts once.

# AMD XRT

## Summary

Releases 2017 to 2025 are read by table title and column name, also after a
spreadsheet has padded them. From 2021.1 on, XRT's "Average Latency (ns)" holds
clock cycles; it is converted with the unit's clock, and left empty if the
release or the clock is unknown. Rows that repeat a unit for each work size
count once. "Top Data Transfer" is not read, since it is no total. No real file
with a stall above zero was available.

## Traces

user_events.csv gives ranges and marks. opencl_trace.csv gives launches and
transfers, and native_trace.csv transfers; those two are read as XRT's sources
write them, and were not checked against a real file. Parts that rolled over to
1-NAME and so on are joined.

What several files of a run cover counts once. The summary's totals win over a
trace's. A whole user_events.csv of XRT's own replaces the summary's labels.

Ranges are lined up with an XRT trace of the same PID, and with profile.mon if
the header has these two lines, as libprofmark(3) writes them:

```
Clock,CLOCK_MONOTONIC_RAW
Clock Origin (ns),86400120000000
```

# TI

What is not known: *no real .pdat was available*, so its layout comes from the
run-time sources that write it. The debug records were seen only in one C6000
COFF executable; that ELF executables have the same is _inferred_. No .prf is
written, because its layout is not public.

A .pdat is TI_PDD and then a data set for each dump: TIPPRD, a byte order, six
words of header, and 32-bit counters. The executable's symbols give the
counters' address and size, and its debug records (tags 0x4090 and 0x4091) say
which are whose. A function's first counter is its calls. The others lie on
edges that only the compiler can name, so they give no line or branch coverage.

Line counts come from the CSV that the compiler writes with --analyze=codecov.

# SAVED REPORTS

*--format=json* writes one object, with each row on a line of its own. Every
later release reads it. A release refuses a newer format_version, and passes
over tables and columns that it does not know.

[[ format, format_version
:< "prof-report" and 1
|  build
:  board, sdk, clock_mhz, peak_mb_s
|  selection
:  the --device, --launch, --range and --average that made it
|  kernel_selection
:  the --kernel options that made it
|  narrowed
:  true after --top or --columns; then it is no baseline
|  diagnostics
:  severity, code, file, line, offset, cause, remedy
|  tables
:  each table by name, as a list of objects
|  runs
:  if there are several: for each, the tables that diff compares

It holds sums, so of the filters only *--kernel* and its own selection apply.

CSV is RFC 4180 with LF line ends. In both formats whole numbers are in full,
and others have six decimals or six significant digits. In CSV, text that a
spreadsheet would run as a formula gets a leading apostrophe.

# LIMITS

[[ A line of profile.mon
:< 4 MiB
|  Kernels and operations in one profile.mon
:  100,000, with names of 4,096 bytes
|  XML
:  256 MiB, 200 deep, no entities
|  JSON, XRT's and TI's files
:  512 MiB; JSON 64 deep
|  A container from gzip or a pipe
:  1 GiB unpacked
|  A source file
:  16 MiB; a larger one on disk is passed over
|  A C++ name that is demangled
:  1,024 bytes, 24 back references

Sizes are after unpacking. profile.mon itself may be of any size. Sums have 64
bits, and one that would wrap is an error.

The HTML page keeps 1,000 rows of a table, 8,000 source lines, 400 bytes of a
text, 60 channels in its graph and 48 lanes, and merges events beyond 30,000. It
says what it left out.

# SEE ALSO

prof-report(1), prof-report-metrics(7), prof-report-troubleshooting(7)
