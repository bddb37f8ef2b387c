prof-report-metrics(7)

# NAME

prof-report-metrics - the tables, formulas and findings of prof-report

# TERMS

*kernel*, *launch*, *run*
	A kernel is a function that was compiled to hardware. A launch is one
	execution of it, and a run is one execution of the host program.

*compute unit*
	One copy of a kernel's hardware. A kernel may have several.

*access*
	The hardware for one load, store, channel read or channel write. Global
	memory is off the chip and local memory on it. A channel, or pipe, is a FIFO
	between kernels.

A profiled Intel build has these counters. Not every access has all of them.

*cycles*
	Ticks of the kernel's clock while it runs.

*valid*
	Loop iterations or work-items that entered the access, at most one in a
	cycle. It includes those for which a condition switched the access off.

*requests*
	Those of the valid ones that really performed the access.

*stall*
	Cycles in which the access had to wait: the memory refused it, or the
	channel was full (for a write) or empty (for a read).

*idle*
	Cycles in which the access had nothing to do. Only newer releases count it.

*bytes*
	Bytes that crossed the memory bus, whether the kernel wanted them or not.

*beats*, *bursts*
	A beat is one word on the memory bus. A burst is one request to the memory,
	for beats at consecutive addresses.

guide.md, in share/doc/prof-report, shows how to read them together.

# FORMULAS

Counters are added up over all selected launches first, and divided afterwards.
MB is 10^6 bytes. A metric is empty if the hardware lacks its counter, or if it
rests on a build, a clock or a channel's end that does not fit the run.

## For one access

[[ *Column*
:< *Formula*
|  stall_pct
:  stall / cycles
|  occupancy_pct
:  valid / cycles
|  activity_pct
:  requests / cycles; with no requests counter, requests = valid
|  idle_pct
:  idle / cycles
|  bytes
:  the bytes counter; for a channel, requests x width_bits / 8
|  bytes_per_cycle
:  bytes / cycles
|  bandwidth_mb_s
:  bytes / time
|  efficiency_pct
:  global only: min(requests x width_bits / 8, bytes) / bytes
|  burst
:  beats / bursts
|  cache_hit_pct
:  cache hits / requests
|  unaligned_pct
:  extra unaligned requests / requests
|  depth
:  mean items in a channel: summed fill / the cycles that were summed
|  max_depth
:  most items in a channel; only profile.json has it

A channel's fill is summed at each request. The newer hardware modules, hld_iord
and hld_iowr, and profile.json sum it in each stalled cycle too.

width_bits is the size of one request, so efficiency is the bytes that were
asked for, divided by the bytes that were moved. Stall and valid can fall in the
same cycle, so stall_pct and occupancy_pct may add up to more than 100. Local
memory has no bytes. A loop, where the profile counts one, has only occupancy.

## For a line or a kernel

A line or a kernel may have many accesses. Its percentages are the means over
those that have the counter, as in Intel's VTune. A mean can hide one blocked
access among idle ones, so max_stall_pct and max_occupancy_pct give the highest
value, and the text report shows those by default. Bytes, efficiency and burst
come from the summed counters. A kernel's bytes are those of its global accesses
only, and its means leave out loops.

If the compiler merged several lines into one access, it counts once, on the
first of them; other_lines lists the rest. Code that was inlined from a system
header counts on the line that called it.

## Time

There are two clocks. _Device time_, device_ms, is cycles divided by the
frequency of the kernel clock. _Host time_, host_ms, is the time from start to
end of each launch as the host saw it, added up. host_ms, min_ms, mean_ms and
max_ms cover only the launches that finished; unfinished counts the others.

For XRT, a kernel's host time includes each launch's wait in the queue, and its
device time is the sum of its compute units' times. If the units ran more often
than the kernel was launched, they shared each launch, and the busiest one
counts. Device time is empty if a launch ran on a unit without a monitor, or if
it would exceed the host time by over 5%.

Rates such as bandwidth use device time, as Intel's own tool does. If the kernel
clock is unknown they use host time, which is longer, so the true rate is at
least the one shown. The column time_base says which was used, and text marks a
lower bound with *>=*. A budget that the bound cannot decide gives status 2. If a
launch did not finish, its host time is unknown too, and the rate is empty.

With several compute units, each access is divided by the cycles of its own
unit, and the kernel's cycles are those of the unit that ran longest.

A build with _shared counters_ has one counter where others have four. The
program is run four times, to count valid, stall, idle and requests in turn.
Each percentage then uses the cycles of the run that counted it. Launches, times
and bytes are those of the first run, and transfers and the wall time are the
mean of the four. The time between two of them does not count. Where one file
holds both, that is the longest gap between their launches.

## Autorun kernels

An _autorun kernel_ starts by itself, and its counters run from when the device
is set up until they are last read. That includes all the time in which the
host gives it nothing to do, so its stalls are mostly waiting for work, and its
rates are low. It has cycles, but no host or device time. It is not on the
timeline, is no part of a run's busy time, and diff compares no time of it.

# TABLES

In these lists, _metrics_ stands for the columns from stall_pct to burst above,
and time_base. Except in the table accesses, it also includes max_stall_pct and
max_occupancy_pct. *prof-report --help --table=*_NAME_ describes each column.

*findings*
	kind, kernel, file, line, evidence, advice, at_stake_ms, at_stake_pct,
	one_off, at_stake_cycles. See *FINDINGS*.

*kernels*
	Each kernel that ran: kernel, launches, host_ms, min_ms, mean_ms, max_ms,
	cycles, device_ms, device_mean_ms (device_ms / launches), _metrics_,
	unfinished, autorun (yes, or empty). If two builds have a kernel of the same
	name, the build's file is added to the name.

*lines*
	Each source line, once for each kind of access on it: kernel, file, line,
	memory, op, accesses, _metrics_, source. memory is global, local, channel,
	loop or another address space; op is read or write. file is the file's name,
	with as many of its folders as are needed to tell it from the others.

*accesses*
	Each load, store and channel end of each compute unit: kernel,
	compute_unit, instance, file, line, column, other_lines, memory, op, style,
	width_bits, channel, _metrics_, cache_hit_pct, unaligned_pct, depth,
	max_depth.

*channels*
	channel, writer, reader, write_stall_pct, read_stall_pct, bytes. The two
	ends of a channel are found by its name. Failing that, a writer and a reader
	are paired if they alone moved that number of items of that width. If a
	kernel uses a channel in several places, the highest stall is shown. If the
	ends disagree widely, bytes are those of the end that counted more, unless
	that is non-blocking and so counts attempts. A member of a PipeArray is shown
	as PipeArray[_N_], by the compiler's numbering.

*memory*
	Each port to a bank of global memory, for each kernel: kernel, port,
	bandwidth_mb_s, peak_pct, read_burst, write_burst, time_base. Bandwidth is
	(read beats + write beats) x the port's width / time. peak_pct compares it
	with the memory's peak bandwidth divided by its number of banks. These
	counters see the whole board's traffic while the kernel runs, so never add
	them across kernels.

*transfers*
	Each kind of host operation, such as a copy to the board: operation, count,
	host_ms, unfinished (if any are), and bytes where XRT gives them. bytes_bound is _exact_, or _lower_
	if the bytes come from a trace that may have missed some. The text report
	marks those with >=, diff does not compare them with exact ones, and a budget
	that they cannot decide is an error.

*calls*
	Each function of XRT's host interfaces that was called, the longest first:
	call, api (opencl, native or hal), count, host_ms, min_ms, mean_ms, max_ms,
	purpose. An OpenCL call includes the native and HAL calls that it makes, so
	do not add up rows of different interfaces. purpose marks the calls that
	load the xclbin, and those by which a native program starts its kernels and
	waits for them.

*ranges*, *marks*
	The stretches of time and the moments that the host program named (see
	libprofmark(3)): label and count. Ranges also have host_ms, min_ms, mean_ms,
	max_ms, self_ms, unfinished and tooltip. self_ms leaves out the time covered
	by other ranges of the same thread that lie wholly inside. XRT and
	libprofmark 1.0 record no thread, so their ranges count as one thread's. If
	ranges and kernels were timed by the same clock, launches and kernel_ms give
	the number and the host time of the launches that start inside the range.

*units*
	XRT's compute units: unit, kernel, launches, device_ms, clock_mhz, and three
	stalls as shares of the unit's running time. dataflow_stall_pct is waiting
	between its own dataflow stages, memory_stall_pct for external memory, and
	pipe_stall_pct for other kernels. min_ms, mean_ms and max_ms are of single
	executions. Those of a dataflow unit may overlap, and device_ms counts such
	time once.

*ports*
	The memory ports of XRT's compute units: unit, port, op, arguments, bank,
	count, bytes, rate_mb_s, peak_pct, latency_ns, time_base, kernel. bytes is
	approximate: it is count x the average size, which XRT rounds. XRT divides
	the rate by the time in which the port was busy or, before 2020.1, by the
	unit's running time; time_base says which.

*streams*
	Each end of an AXI stream that has a monitor: unit, port, op, count (of
	packets), bytes, rate_mb_s, utilization_pct, starve_pct, stall_pct, kernel.
	The three shares add up to the time in which the monitor was busy, and the
	rate is over that time. Starve is when no data was offered, and stall when
	it was offered and not taken. A monitor can be busy for far longer than its
	unit runs, so a starve near 100% says little.

*functions*
	TI's functions, the most called first: function, file, calls, counters (how
	many the function has), nonzero (how many of those are above 0).

*coverage*
	TI's line counts: file, line, function, count (of the line's busiest
	statement), source.

*datasets*
	Each dump of the counters in a TI .pdat: file, set, offset, byte_order,
	counters, nonzero.

*sources*
	Each source path in the profile, and where its text was found: recorded,
	resolved, origin (embedded, disk, missing or ambiguous), match, file.

*counters*
	Each raw counter, added up: kernel, index, instance, tag, value, shared.
	profile.json has no raw counters.

*inputs*
	Each file that was named, or lies in a named folder and may be a profile's:
	file, kind, run, status, reason. run is the number of the run that the file
	joined, and is empty if it joined none, or several. status is _read_;
	_superseded_ if another file has the same or better; _stale_ for a backup or
	a leftover of another run; _damaged_; or _not_read_ for any other reason. A
	damaged file that has a run was read as far as it goes.

*summary*
	Where the time of each run went: run, span_ms (the wall time, from the first
	start to the last end), busy_ms (at least one kernel running), overlap_ms
	(two or more running), idle_ms (no kernel and no transfer), transfer_ms.

*time*
	The parts of the wall time, which add up to it: part, host_ms, share_pct. A
	moment goes to the first of kernels, transfers, reprogram and idle that was
	under way. A part that was not recorded has no row, and its time is in idle.
	The table is empty under a filter, or if a launch is unfinished or missing.

*groups*
	Each set of a kernel's launches that did the same work: kernel, group (from
	1, as they first appear), launches, first_launch, cycles, device_ms,
	share_pct (of the kernel's time), _metrics_, host_ms, per_iteration (the
	group's launches in each iteration), run. warm_up, warm_up_ms and
	warm_up_cycles are its launches before the first iteration, with their host
	time and cycles. device_mean_ms and mean_ms are the times of one launch. See
	*WORK*.

*iterations*
	Each repeat of the launch pattern, up to the 1,000th: iteration, start_ms,
	span_ms, busy_ms, launches (of the kernel that has most), all_launches,
	iterations (how many the run has), run. See *WORK*.

*area*
	Each resource that the design or one kernel takes: kernel (empty for the
	whole design), resource (alut, alm, lut, ff, ram, uram, mlab or dsp), basis
	(estimated or fitted), used, available, used_pct. Estimates are rough, and
	can be off by a factor of three.

*timing*
	Each kernel of a compiler's report. min_cycles and max_cycles are the
	compiler's estimates for one call, and interval_cycles for the time from one
	call's start to the next. They are empty if a trip count is unknown.
	simulated_cycles is the longest call of a co-simulation, and simulation is
	_pass_ or _fail_.

	target_ns is the clock period that was asked for, estimated_ns the
	compiler's estimate of the shortest, and achieved_ns the shortest after
	routing. meets_timing (yes or no) holds the achieved period, else the
	estimate, against the target. clock_mhz is the clock that the kernel can run
	at: its target, or that period if it is longer. For Intel it is the fitted
	clock. latency_ms, interval_ms and simulated_ms are max_cycles,
	interval_cycles and simulated_cycles at that clock.

*stages*
	Each module of a Vitis kernel: kernel, stage, parent, kind (sequential,
	pipeline or dataflow), max_cycles, interval_cycles. The children of a
	dataflow module run side by side, so the slowest one sets its interval.

*loops*
	Each loop in the hardware: kernel, loop (Intel's block name, or Vitis's
	module/label), file, line, depth (from 1), pipelined, ii, ii_kind, unroll,
	serial, cause, cause_lines, impaired, source, trips (of one entry), cycles (of
	all its entries in one call), share_pct (of the kernel's max_cycles). The initiation interval, or
	_II_, is the number of cycles from the start of one iteration to the next.
	ii_kind is _exact_, _approximate_ if it holds only while nothing stalls, or
	_at_least_. The loops of an NDRange kernel have no II. A loop is _impaired_
	(1) if it is serial, or if it is innermost and either has an II above 1 or
	is not pipelined. Where cycles are unknown, diff compares item_cycles, which is
	II / unroll, or item_ns, which is that at the kernel's clock.

*schedules*
	Each kernel's loops summed up: kernel, worst_ii (1 if no loop has more),
	impaired (how many are) and without_ii (innermost loops that are not
	pipelined, or whose II the report does not know). In all these tables,
	kernels that share a name get #1, #2 and so on: by where their loops are in
	the source, but in *area* by the report's order, so those need not match.

The next three tables keep every launch, so they need more memory for a longer
run. Their start and end times count from the first event of the run.

*timeline*
	Each launch, transfer, range and mark: kind, name, device, queue, start_ms,
	host_ms, tooltip, run, launch. From XRT's device trace it also has the kinds
	unit (an execution), stall, port and stream, with their length in host_ms.

*launches*
	Each launch: kernel, launch, device, queue, start_ms, host_ms, cycles,
	device_ms, _metrics_, run.

*samples*
	Each reading of the counters: kernel, launch, sample, cycles, device_ms,
	_metrics_, device, start_ms (of the launch), end_ms (of the reading), run.

The last two tables are those of *prof-report history*. In CSV they share one
header by default, and only the rows of changes have a kind.

*series*
	Each figure in each run: table, kernel, item and metric, which name the
	figure as in diff; run (from 1), label, and value, which is empty for a gap.
	The clock's table is _build_.

*changes*
	Each step, drift and jump: table, kernel, item, metric, run, label, kind (one
	of those three words) and change_pct. run is the first one after a step or
	jump, or the first of a drift. from_run, from_label and from_value, and to_run,
	to_label and to_value, give the runs on either side, or at the ends of a drift,
	and the level there without the noise. A drift's change_pct leaves out the
	steps within it.

*variants*
	For *compare*, each variant, the fastest usable one first: label (the shortest
	tail of its path that no other has), time_ms, relative (how many times as slow
	as the first), basis (what all are ranked by), clock_mhz, scarcest (the
	resource of which it takes the largest share) and area_pct (that share).
	usable is yes or no, and why has the reason, or a caveat. pareto is yes if no
	usable other is both faster and smaller, and empty if an area is missing. metric
	and value give the figure behind the ranking, also where that is no time.

## Device cycles between two points

To measure the cycles between two points in the host program, call
clGetProfileInfoIntelFPGA(event) at both while the kernel runs. Each call reads
the counters and clears them, so each sample covers the time since the one
before. Sample 1 ends at the first point, and sample 2 has the cycles between
the two:

```
prof-report run --table=samples --columns=kernel,launch,sample,cycles,device_ms
```

The counters pause while they are read, so the cycles leave that time out. The
runtime records no time for such a reading, so it is listed before any periodic
samples of the same launch.

# WORK

Two launches of a kernel are of one _group_ if all their valid counters are
equal: they did the same work, as one layer of a network does in every frame.
So only Intel profiles with their build have groups, and not with shared
counters. A kernel is _data-dependent_, and has none, if it has over 256 groups,
or 8 launches or more and over three groups for every four of them.

An _iteration_ is the shortest run of groups that repeats, at least twice, over
every kernel's launches: a frame, a batch or a time step. If all launches do the
same work, each is an iteration. Left out, and counted in the report's heading,
are a warm-up of up to a third of the launches, a part of an iteration at the
end, and kernels that were launched only once.

Memory is bounded. The pattern must show twice within the run's first 65,536
launches, and later ones are checked against it. The readings of one launch must
lie within 16 launches of its kernel. Asking for either table with *--table*
adds a note on what it lacks, and why.

# FINDINGS

A finding names something that limits the design, with evidence and advice.

at_stake_ms is the most that mending it alone could take off this run, and
at_stake_pct is that as a share of the wall time. It is an upper bound, and the
stakes of two findings may be the same time. Of a kernel's time it leaves out
what would still be filled: the time in which a transfer runs, and the work of
the busiest other kernel, which is that kernel's time less its waits on channels
and any memory stall of 20%. Where overlaps are not known, as with XRT's summary
alone, nothing is left out, and the length of the run is estimated. No
stake exceeds the run, and units that work side by side count once.

Findings are ranked by their stake, and the first 12 are kept, along with their
symptoms. A hang comes first. Costs that may not recur in production come last,
and have one_off. The default report, quickfix and SARIF leave out a finding
with under 1% at stake; *--table=findings* has all.

Minor kernels get no findings. A kernel is minor if it ran for under 5% of the
time in which any kernel did, and also for under half as long as the longest.

A threshold below is met by that value or more, unless it says "under".

## Channels

A kernel _waits_ on a channel if its stalls on that channel add up to 20%. The
wait is ignored if the channel's other end, or one of the kernel's own memory
accesses, stalls over twice as much. A kernel whose read stalls waits for the
writer, and one whose write stalls waits for the reader. prof-report follows
these waits from kernel to kernel to find their cause.

An autorun kernel is judged by its neighbours. Its shares are first scaled to
the time for which the longest other kernel ran. If it then shows no wait of its
own, it is the bottleneck only if a kernel that feeds it is blocked for 20%.
Otherwise it waits for its feeder.

*bottleneck*
	Others wait for this kernel, and it waits for none. The advice depends on
	whether it stalls 20% on memory, is 80% occupied, or neither. Kernels at the
	other end of its channels are named as evidence if they stall 5%.

	The evidence accounts for its cycles. Lines that are equally occupied are
	taken to be one loop. Counters do not show whether two loops take turns or
	overlap, so the unexplained rest is the least that it can be.

*symptom*
	The highest channel stall that is caused by the finding listed just before
	it. It has no stake of its own.

*channel_stall*
	A kernel waits, but the kernel at the other end is not in the profile, or
	ran for under half of the waiting time. This is not reported for an autorun
	kernel, which starts by itself and normally waits for work.

*channel_depth*, *channel_cycle*
	channel_depth: the two ends of one channel both wait for each other.
	channel_cycle: kernels wait for each other in a circle.

*starved_loop*
	The kernel is often without work, and stalls do not explain it, so a loop is
	probably the limit. Its highest stall is under 20%, its highest occupancy is
	at least 1%, and the two add up to under 50%.

*small_workload*
	The same, but a launch is without work for at most 2,000 cycles, which
	filling and draining the pipeline can explain. No launch takes over ten times
	the mean.

*hang*
	A launch never finished, and its busiest line is under 1% occupied.
	Where several kernels wait for each other, the one at which the blame ends is
	named.

## Memory

A line gets only the first of the next three findings that applies to it.

*wasted_bandwidth*
	The line's efficiency is under 50%, the bytes that it wastes are 5% of all
	global traffic, and it moves 0.1 bytes a cycle.

*short_bursts*
	Bursts average under 2 beats on a line that stalls 5% and moves 5% of all
	global traffic.

*memory_stall*
	A kernel's most stalled load or store stalls 20%. For XRT, a compute unit
	gets this finding for a memory stall of 20%, *dataflow_stall* for such a
	dataflow stall, and *channel_stall* for such a pipe stall.

*saturated_memory*
	A memory port carries 80% of its peak bandwidth.

## The compiler's report

These are given only for a report without a profile. Beside a profile, a finding
about low occupancy names the kernel's impaired loops instead, and advice to
unroll says how full the scarcest resource is.

The first three kinds come first. The rest are ranked by at_stake_cycles, the
most that mending one could take off a call, by the compiler's estimates.
at_stake_ms is that at the kernel's clock, and at_stake_pct its share of a call.
A loop with no known trip count has no stake, and comes before those with one.

*timing*
	The kernel misses its target clock. The module with the worst estimate is
	named, and its line if the report or the log has one.

*failed_simulation*
	The co-simulation failed.

*full_resource*
	Over 85% of a resource is used. Over 100%, the design does not fit. A fitted
	figure replaces its estimate.

*slow_stage*
	The stage of a dataflow region with the longest interval. Those with 90% of
	that interval are about as slow. No stage or loop has more at stake than the
	stages beside it leave room for.

*long_loop*
	A loop takes 50% of a call, no loop within it does, and it has none of the
	next findings.

*loop_ii*, *not_pipelined*, *serial_region*
	A loop is impaired in that way, other than by an II that its author asked for.
	The evidence has the compiler's cause, and the lines that it blames. Vitis's
	are in the solution's log. Copies of one loop of the source are one finding.

## The run as a whole

The first five of these are not reported under a filter. Those about the host
are not reported with an unfinished launch or with shared counters either, since
the picture of the run is then incomplete.

*timing*, beside an Intel profile
	The clock is below 66% of what the compiler aimed at. Without a report, that
	is taken to be 240 MHz, or 480 MHz for Stratix 10 and Agilex. No more is
	expected than 150 MHz of a Cyclone V, 240 MHz of a Stratix V or Arria 10,
	400 MHz of a Stratix 10 and 480 MHz of an Agilex; these are rules of thumb.
	At stake is what that clock would save of the kernels' time, less their
	waits for memory. It must be 5% of the run.

*device_bound*
	XRT's compute units are busy for 60% of the run, and the busiest has no
	finding about a stall. At stake is the time in which it runs and no transfer
	does. If transfers run for 75% as long as kernels, they are said to be about
	to become the limit.

*transfers*
	Transfers run with no kernel running for 25% of the run, or with XRT for
	10%. At stake is what overlapping could hide: that time, or the time in which
	kernels run with no transfer, whichever is less. XRT's summary does not say
	what overlapped. So without a trace there must be just one launch, or one
	kind of transfer must outlast all kernels by 25% of the time.

*transfer_bound*
	25% of the run goes to transfers that no overlapping could hide.

*reprogram*
	25% of the run goes to programming the FPGA. Once in a run is a one-off.

*gaps*
	Nothing runs for 25% of the run. The gaps are _steady_ if there is one for
	three launches in four, and those within 25% of the median length are
	70% of their time; the latest 4,096 are looked at. Intel's runtime reads the
	counters after each launch, so in a profiled build a steady gap of up to
	10 ms, or 0.1 ms for each counter, may be the profiler's own. It is then
	marked as a one-off.

*stream_stall*
	A unit's writes to a stream are held up for 20% of the unit's time. There is
	no such finding where the monitor was busy for longer than the unit ran, and
	none at all from starve.

*tiny_launches*
	A kernel has 100 launches or more, which take under 0.1 ms on average. Its
	device time is under half of its host time, or is unknown.

# SEE ALSO

prof-report(1), prof-report-formats(5)
