prof-report(1)

# NAME

prof-report - turn FPGA profiles into answers

# SYNOPSIS

*prof-report* _FILE_... [_OPTION_...]++
*prof-report annotate* _FILE_...++
*prof-report diff* _OLD_ _NEW_++
*prof-report diff* *--base*=_FILE_... _FILE_...++
*prof-report doctor* [_FILE_...]++
*prof-report sections* *list* _FILE_ | *print* _FILE_ _NAME_ | *set* _FILE_ _NAME_ _DATA_ *-o* _OUT_++
*prof-report fix-paths* _APP.aocx_ [_APP.source_] *-o* _OUT_

# DESCRIPTION

prof-report says what limits an FPGA design, and prints stall, occupancy and
bandwidth for each kernel and source line. It needs no vendor SDK.

[[ *Tool chain*
:< *Files to name*
|  Intel FPGA SDK for OpenCL
:  app.aocx and profile.mon
|  Intel oneAPI
:  profile.json, or the executable and profile.mon
|  AMD XRT
:  summary.csv, and any traces
|  libprofmark(3)
:  user_events.csv, alone or with profile.mon
|  TI
:  app.out and pprofout.pdat, or the line counts

Files come in any order, may be gzipped, and are recognised by content. A folder
stands for the profile files directly in it, except backups and saved reports,
and *-* for standard input.
NAME.source beside NAME.aocx is picked up unless a source table is named.
Several runs are added up. A profile.mon alone gives its timings.

Data goes to standard output, and warnings and errors to standard error. A value
that was not measured is *-* in text, empty in CSV and null in JSON; it is
never 0.

# COMMANDS

*annotate*
	Prints the source with the metrics in its margin. A line is shown if it
	stalls 1%, is occupied 10%, or moves 5% of all global traffic; for TI, if
	it ran 1% as often as the busiest. An access that the compiler merged from
	several lines is marked on each.

*diff*
	Compares two sides and applies a gate. See *COMPARING RUNS*.

*doctor*
	Lists what each file is, what belongs together, and every problem with its
	remedy. With no _FILE_ it looks at the working folder.

*sections*
	Lists, prints or sets the sections of a container (.aocx, .aoco, .source).
	_DATA_ is a file, or *-*. A section that does not exist is added. All
	others keep their bytes, and stay aligned to 128.

*fix-paths*
	Mends the blank source view of the vendor's viewer: it respells the
	*file* and *filename* attributes of the profiler XML as the source table
	does, and says what it changed. prof-report itself does not need this.

# OPTIONS

## Output

*--format*=_FORMAT_
	*text* (the default) fits the terminal, up to 100 columns. *markdown* is
	the same for a pull request. *html* is one page that opens offline.
	*trace* is Chrome's trace-event JSON, for Perfetto. *json* is also the
	saved report that *diff* and the report read back. *csv* has the tables
	kernels and lines, or whatever the input has if it has no kernels; several
	tables make one rectangle, with a first column *table*.

*-o*, *--output*=_FILE_
	Writes to a temporary file and renames it, so a full disk or a kill loses
	nothing. An input is never overwritten.

*--table*=_NAME_[,_NAME_...]
	The tables to show; prof-report-metrics(7) describes them. In text,
	*--table=summary,timeline* draws the run.

*--columns*=_NAME_[,_NAME_...], *--sort*=[-]_COLUMN_[,...], *--top*=_N_
	Each applies to the chosen tables that have the column. A *-* sorts
	descending; empty cells go last either way.

*--color*=auto|always|never
	A stall of 20% or more is marked *!* with or without colour.

*--all*, *--context*=_N_
	For *annotate*: whole files, or _N_ lines around each hot one (default 2).

*--in-place*
	Lets *sections set* and *fix-paths* replace their input.

## What counts

*--kernel*=_GLOB_
	Only these kernels. Repeatable.

*--device*=_N_
	Only the launches and transfers of this device.

*--launch*=_N_[-[_M_]]
	Only these launches. They count from 1 for each kernel in each run, as they
	first appear, so *--launch=2-* leaves out a warm-up.

*--range*=_LABEL_
	Only the launches and transfers that start inside a range of this label.

*--fmax*=_MHZ_
	The kernel clock of an Intel build. It overrides a file's.

*--average*
	Averages TI's data sets instead of adding them up.

## Source

*--source-dir*=_DIR_
	Also looks for source under _DIR_. Repeatable.

*--path-map*=_OLD_=_NEW_
	Replaces the leading folders _OLD_ of a recorded path. Repeatable; the
	first that fits is used.

*--no-disk-sources*
	Quotes only source that is embedded in the build. Use it on a profile that
	you do not trust; see *SOURCE PATHS*.

## Checks

*--max*=_TABLE_._COLUMN_=_N_, *--min*=_TABLE_._COLUMN_=_N_
	A budget: status 1, with the rows that break it on standard error. All
	rows are checked, whatever is shown. Like *diff*, it refuses a cut input
	and a column with no value. Repeatable.

*--base*=_FILE_, *--fail-on*=_RULE_, *--per*=launch|run, *--junit*=_FILE_
	See *COMPARING RUNS*.

*--strict*
	A warning ends the program with status 2, before any output.

*-h*, *--help*, *--version*
	With *--table*, the help lists that table's columns.

# COMPARING RUNS

_OLD_ and _NEW_ are each a saved report, a run's folder or a profile that is one
file. For more files, give each of the baseline's with *--base*, and the new
ones as operands. The filters apply to both sides. *--table*, *--columns*,
*--sort* and *--top* narrow what is shown, never what is checked.

Kernels, transfers, ranges, units and functions are paired by name; memory and
ports by their owner, port and operation. Lines are paired within a kernel by
what they do and by their text, so moved lines and renamed files change nothing.
An edited line is paired if it is the only one of its kind, or its neighbours
leave no doubt; without source, by order and position. The rest is *added* or
*removed*.

Amounts (time, cycles, bytes) are compared per launch, or for the whole run with
*--per=run*. Rates over different time bases are not compared. Two values are
the *same* if they agree as CSV prints them.

*The default gate* fails if a kernel's or a range's time rises by more than 5%.
That is device time if both sides have it, and else host time on both. Where
XRT has no kernel times, its compute units stand in.

*--fail-on*=_TABLE_._COLUMN_:_LIMIT_ replaces that rule, and is repeatable.
_LIMIT_ is +_N_ or -_N_ in the column's unit, or +_N_% or -_N_% of the baseline.
A rule also fails where a paired row has lost the value.

Whatever the rules, the gate fails if a kernel, range or function of the
baseline is gone, or is missing from one of the new runs. It gives status 2 for
an input that is empty, cut, unterminated, all zero or from another build, for
a launch that newly fails to finish, for sides with nothing in common, and for a
rule that can match nothing. Other warnings, such as impossible counts, stop it
only under *--strict*.

*Repeated runs.* Several profiles or folders on a side are repeated runs, and
their medians are compared. From four runs a side, a change must also pass a
two-sided Mann-Whitney test with p < 0.05, or it is the *same*. The test is
exact, ties included, for up to 50 runs together. Launches within a run are not
repeats.

The CSV has a row for every comparison: table, kernel, item, metric, base, new,
change, change_pct, p_value, verdict (better, worse, same, changed, added or
removed) and failed (true or false). JSON, and *--columns*, add rule, source,
base_spread_pct, new_spread_pct, base_each, new_each, base_total and new_total.
*--junit* writes a test case for each check, or the error that prevented them.

# SOURCE PATHS

A profile may say device/k.cl where the source table says /home/u/p/device/k.cl.
prof-report reconciles them, and *--table=sources* shows how.

. Paths are normalised: both slashes, dots, drive letters. Case is ignored for
  Windows paths only.
. After *--path-map*, an exact match in the source table wins, and else the one
  entry with the longest common tail of whole components. A file that one path
  matches well is not lent to a different path that matches it less.
. Embedded text wins, since it is what was compiled. Otherwise the disk is
  searched: under *--source-dir*; at the recorded path; then under the build's
  folder, its parents and the working folder, longest tail first.
. Two equally good candidates are ambiguous: both are named, and neither shown.
. Metrics never depend on source, and two spellings of one file are one file.

So a report may quote *any regular file that you can read*, if a profile names
it: single lines in tables, and whole files in *annotate* and HTML. Devices and
FIFOs are never opened. *--no-disk-sources* turns the search off.

# EXIT STATUS

*0*
	Done.

*1*
	A check failed: *diff*, a budget, or *doctor*.

*2*
	Wrong usage, unusable input, or a failed write.

# ENVIRONMENT

*NO_COLOR* turns colour off. *COLUMNS* overrides the terminal's width.

# EXAMPLES

```
prof-report app.aocx profile.mon
prof-report run --table=lines --sort=-max_stall_pct --top=5
prof-report run --format=trace -o trace.json
prof-report run --max=lines.max_stall_pct=80
prof-report diff baseline.json run --fail-on=kernels.cycles:+2%
prof-report run user_events.csv --range=warm-up
prof-report app.out pprofout.pdat
prof-report fix-paths app.aocx -o fixed.aocx
```

# SEE ALSO

prof-report-metrics(7), prof-report-troubleshooting(7), prof-report-formats(5),
libprofreport(3), libprofmark(3)
