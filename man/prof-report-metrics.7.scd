prof-report-metrics(7)

# NAME

prof-report-metrics - the tables, formulas and findings of prof-report

# TERMS

A _kernel_ is a function that was compiled to hardware, and a _compute unit_ is
one copy of that hardware. A _launch_ is one execution of a kernel, and a _run_ is
one execution of the host program. In a compiler's report, a launch is a _call_.

An _access_ is the hardware for one load, store, channel read or channel write.
Global memory is off the chip and local memory on it. A _channel_, or pipe, is a
FIFO between kernels.

A profiled Intel build has these counters, which guide.md explains with examples:

_valid_
	Loop iterations or work-items that entered the access, even if a condition then
	skipped it.

_requests_
	Those that really performed the access.

_stall_
	Cycles in which the access waited for memory, or for a full or empty channel.

_idle_
	Cycles in which the access had nothing to do. Only newer releases count it.

_beats_, _bursts_
	A beat is one word on the memory bus. A burst is one request for beats at
	consecutive addresses.

# FORMULAS

Counters are added up over the selected launches before they are divided. MB is
10^6 bytes. A figure is empty if its counter is missing or cannot be trusted.

## Metrics

These columns are called _the metrics_ below.

*stall_pct*
	stall / cycles

*occupancy_pct*
	valid / cycles. An access can stall and take new work in the same cycle, so
	this and stall_pct may add up to more than 100.

*activity_pct*
	requests / cycles, or valid / cycles if requests are not counted

*idle_pct*
	idle / cycles

*bytes*
	Bytes that crossed the memory bus, wanted or not. For a channel, requests x
	width_bits / 8. Local memory has none, and a kernel's total is of global memory
	only.

*bytes_per_cycle*
	bytes / cycles

*bandwidth_mb_s*
	bytes / time

*time_base*
	The time that rates are divided by: device time, or host time if the clock is
	unknown. A rate over host time is a lower bound, which text marks with *>=*.
	A budget that the bound cannot decide is undecided.

*efficiency_pct*
	Bytes asked for / bytes moved, for global memory: min(requests x width_bits / 8,
	bytes) / bytes

*burst*
	beats / bursts

## For a line or a kernel

A line or a kernel may have many accesses. Its stall, occupancy, activity and idle
are the means over them. Its bytes, efficiency and burst come from their summed
counters. A mean can hide one blocked access, so the text report shows these
instead:

*max_stall_pct*, *max_occupancy_pct*
	The highest stall, and the highest occupancy, of any of the accesses.

An access that the compiler merged from several lines counts on the first of them.
Inlined code from a system header counts on the line that calls it. Some
profiles also count loops. A loop has only an occupancy, which is left out of
the kernel's means.

## Time

*cycles*
	Ticks of the kernel's clock while it runs. With several compute units, this is
	the highest of their counts. An access's percentages use its own unit's count.

*device_ms*
	_Device time_: cycles / clock frequency. For XRT, it is the sum over the
	kernel's compute units. If a launch is spread over several units, it is the
	busiest one's time. It is empty if a unit has no monitor, or if it would
	exceed the host time by over 5%.

*device_mean_ms*
	device_ms / launches

*host_ms*
	_Host time_: from start to end as the host saw it, added up. For XRT, it
	includes each launch's wait in the queue.

*min_ms*, *mean_ms*, *max_ms*
	The shortest, mean and longest time of one launch, call or range.

*unfinished*
	How many launches, transfers or ranges never ended. Host times leave those out.

A build with _shared counters_ is run in four passes, which count valid, stall,
idle and requests in turn. Each percentage comes from its own pass. Launches,
ranges, times and bytes come from the first, but transfers and the wall time are
the mean of all four.

## Autorun kernels

An _autorun kernel_ starts by itself, and its counters run even while the host
gives it no work. So its stalls are high and its rates low. It has cycles but no
times, and is not on the timeline.

# TABLES

_Common columns_ occur in several tables, and are described only once: under
*FORMULAS*, or here.

*kernel*, *unit*
	The name of the kernel, or of XRT's compute unit. If two builds have a kernel
	of the same name, the build's file name is appended.

*file*, *line*, *source*
	The source file, the line's number, and its text. A file's name has as many
	folders as are needed to tell it from the others.

*memory*, *op*
	The kind of access. memory is global, local, channel, loop or another address
	space, and op is read or write.

*run*, *launch*
	The number of the run, and of the kernel's launch within it, from 1.

*launches*, *count*
	How many launches, or other events, the row covers.

*device*, *queue*
	The numbers of the device and the command queue.

*start_ms*
	The start, counted from the run's first event.

*label*
	The name of a range, a mark or a run.

*clock_mhz*
	The clock frequency.

## Kernels and source lines

*findings*
	What limits the design; see *FINDINGS*. Common columns: kernel, file, line.

	*kind*, *evidence*, *advice*
		The kind of finding, what was measured, and what to try.

	*at_stake_ms*, *at_stake_pct*, *at_stake_cycles*
		The most that fixing it could save: as time, as a share of the run or call,
		and for a compiler's report in cycles.

	*one_off*
		yes for a cost that may not recur in production.

*kernels*
	Each kernel that ran. Common columns: kernel, launches, host_ms, min_ms,
	mean_ms, max_ms, cycles, device_ms, device_mean_ms, max_stall_pct,
	max_occupancy_pct, unfinished, the metrics.

	*autorun*
		yes for an autorun kernel.

*lines*
	Each source line, once for each kind of access on it. Common columns: kernel,
	file, line, memory, op, max_stall_pct, max_occupancy_pct, source, the metrics.

	*accesses*
		How many accesses the row covers.

*accesses*
	Each access in the hardware. Common columns: kernel, file, line, memory, op,
	the metrics.

	*compute_unit*, *instance*, *style*
		Its unit's number, its name in the hardware, and its kind of load-store
		unit.

	*column*, *other_lines*
		Its source column, and further lines that the compiler merged into it.

	*width_bits*
		The size of one request.

	*cache_hit_pct*, *unaligned_pct*
		cache hits / requests, and extra unaligned requests / requests

	*channel*, *depth*, *max_depth*
		The channel's name, and the mean and highest number of items in it. The mean
		is over the cycles with a request; newer builds and profile.json include
		stalled cycles too. Only profile.json has the highest.

*channels*
	Each channel. Common columns: bytes.

	*channel*, *writer*, *reader*
		Its name, and the kernels at its ends. If names do not pair the ends, a
		writer and a reader are paired if only they moved that number of items. A
		member of a PipeArray is shown as PipeArray[_N_], in the compiler's
		numbering.

	*write_stall_pct*, *read_stall_pct*
		The highest stall at each end.

*memory*
	The board's memory traffic while each kernel ran. It includes the traffic of
	other kernels, so never add kernels together. Common columns: kernel,
	bandwidth_mb_s, time_base.

	*port*
		The port to a bank of memory. Its bandwidth is beats x width / time.

	*peak_pct*
		The bandwidth as a share of one bank's peak.

	*read_burst*, *write_burst*
		beats / bursts in each direction

## The host

*transfers*
	Each kind of host operation, such as a copy to the board. Only XRT records
	bytes. Common columns: count, host_ms, bytes, unfinished.

	*operation*
		Its name, such as write.

	*bytes_bound*
		exact, or lower if the trace may have missed some bytes. Text marks a
		lower bound with *>=*, and *diff* does not compare it with an exact
		figure.

*calls*
	Each XRT function that the host called. Common columns: count, host_ms,
	min_ms, mean_ms, max_ms.

	*call*, *api*
		Its name, and its interface: opencl, native or hal. An OpenCL call's time
		includes the native and hal calls inside it, so do not add them up.

	*purpose*
		"loads the xclbin", "starts a kernel", "waits for a kernel", or empty.

*ranges*
	The stretches of time that the host program named, with libprofmark(3) or XRT.
	Common columns: label, count, host_ms, min_ms, mean_ms, max_ms, unfinished.

	*self_ms*
		Its time without the ranges of the same thread that lie wholly inside it.
		XRT records no threads, so its ranges all count as one thread's.

	*launches*, *kernel_ms*
		The number and host time of the launches that start inside it. They are
		empty unless ranges and kernels were timed by the same clock.

	*tooltip*
		The range's longer description.

*marks*
	The moments that the host program named. Common columns: label, count.

*summary*
	Where the time of each run went. Common columns: run.

	*span_ms*
		The wall time, from the first start to the last end.

	*busy_ms*, *overlap_ms*
		Time with at least one kernel running, and with at least two.

	*transfer_ms*, *idle_ms*
		Time with a transfer running, and with nothing running.

*time*
	The wall time, split into parts that add up to it. The table is empty under a
	filter, or if a launch is unfinished. Common columns: host_ms.

	*part*
		kernels, transfers, reprogram or idle. Where they overlap, the time goes
		to the first in this list. What the profile did not record counts as idle.

	*share_pct*
		Its share of the wall time.

## XRT's monitors

*units*
	Each compute unit. A dataflow unit's executions may overlap, and device_ms
	counts such time once. Common columns: unit, kernel, launches, device_ms,
	clock_mhz, min_ms, mean_ms, max_ms.

	*memory_stall_pct*, *pipe_stall_pct*, *dataflow_stall_pct*
		The share of its running time spent waiting for external memory, for other
		kernels, and between its own dataflow stages.

*ports*
	Each memory port of a unit. bytes is approximate, because XRT rounds the size
	of a transfer. Common columns: unit, op, count, bytes, kernel.

	*port*, *arguments*, *bank*
		Its name, the kernel's arguments that use it, and its memory.

	*rate_mb_s*, *time_base*
		The transfer rate, and the time that XRT divided it by. That is the port's
		busy time (port) or, before 2020.1, the unit's running time (unit).

	*peak_pct*, *latency_ns*
		That rate as a share of the peak, and the mean latency.

*streams*
	Each monitored end of an AXI stream. count is the number of packets. Common
	columns: unit, op, count, bytes, kernel.

	*port*, *rate_mb_s*
		Its name, and its rate while the monitor was busy.

	*utilization_pct*, *stall_pct*, *starve_pct*
		The shares of that time in which data moved, was refused, or was not
		offered. A monitor can stay busy long after its unit has finished, so a
		high starve_pct says little.

## Launches over time

*groups*
	Each set of launches that did the same work; see *WORK*. Common columns:
	kernel, launches, cycles, device_ms, max_stall_pct, max_occupancy_pct,
	host_ms, run, device_mean_ms, mean_ms, the metrics.

	*group*, *first_launch*
		The group's number, and that of its first launch.

	*share_pct*
		Its share of the kernel's time.

	*per_iteration*
		Its launches in each iteration.

	*warm_up*, *warm_up_ms*, *warm_up_cycles*
		Its launches before the first iteration, with their host time and cycles.

*iterations*
	Each repeat of the launch pattern, up to the 1,000th. Common columns:
	start_ms, run.

	*iteration*, *iterations*
		Its number, and how many the run has.

	*span_ms*, *busy_ms*
		Its wall time, and its time with a kernel running.

	*launches*, *all_launches*
		Launches in one iteration: of the most-launched kernel, and of all kernels.

*timeline*
	Each event. Common columns: device, queue, start_ms, host_ms, run, launch.

	*kind*, *name*, *tooltip*
		The event's kind and name, and a range's tooltip. kind is kernel,
		transfer, range or mark. XRT's device trace adds unit, stall, port and
		stream.

*launches*
	Each launch. Common columns: kernel, launch, device, queue, start_ms, host_ms,
	cycles, device_ms, max_stall_pct, max_occupancy_pct, run, the metrics.

*samples*
	Each reading of the counters. start_ms is the start of its launch. Common
	columns: kernel, launch, cycles, device_ms, max_stall_pct, max_occupancy_pct,
	device, start_ms, run, the metrics.

	*sample*, *end_ms*
		The reading's number within the launch, and its time.

## TI

*functions*
	Each function. Common columns: file.

	*function*, *calls*
		Its name, and how often it was called.

	*counters*, *nonzero*
		How many counters it has, and how many are above 0.

*coverage*
	Each line that has a count. Common columns: file, line, source.

	*function*, *count*
		Its function, and how often its busiest statement ran.

*datasets*
	Each dump of the counters in a .pdat. Common columns: file.

	*set*, *offset*, *byte_order*
		Its number, its position in the file, and its byte order: little or big.

	*counters*, *nonzero*
		How many counters it has, and how many are above 0.

## The compiler's report

*area*
	Each resource that a kernel uses. Rows without a kernel are for the whole
	design. Common columns: kernel.

	*resource*
		alut, alm, lut, ff, ram, uram, mlab or dsp.

	*basis*
		estimated or fitted. An estimate can be off by a factor of three.

	*used*, *available*, *used_pct*
		How many are used, how many the device has, and the ratio.

*timing*
	Each kernel's cycles and clock. Common columns: kernel.

	*min_cycles*, *max_cycles*, *interval_cycles*
		The estimated cycles of one call, and from one call's start to the next.
		They are empty if a trip count is unknown.

	*simulation*, *simulated_cycles*
		The co-simulation's result (pass or fail), and its longest call.

	*target_ns*, *estimated_ns*, *achieved_ns*
		The clock period that was asked for, estimated, and reached after routing.

	*meets_timing*
		yes if the achieved period is within the target, and otherwise no. Before
		routing, the estimate decides.

	*clock_mhz*
		The clock that the kernel can run at. That is its target or, if it misses
		timing, the achieved or estimated clock. For Intel it is the fitted clock.

	*latency_ms*, *interval_ms*, *simulated_ms*
		max_cycles, interval_cycles and simulated_cycles at that clock.

*stages*
	Each module of a Vitis kernel. Common columns: kernel.

	*stage*, *parent*
		Its name, and the module that contains it.

	*kind*
		sequential, pipeline or dataflow. A dataflow module's children run side by
		side, so the slowest sets its interval.

	*max_cycles*, *interval_cycles*
		Its estimated latency and interval.

*loops*
	Each loop in the hardware. Common columns: kernel, file, line, source.

	*loop*, *depth*
		Its name, and its nesting level from 1.

	*ii*
		The _initiation interval_ (II): cycles from one iteration's start to the
		next. NDRange kernels have none.

	*ii_kind*
		exact; at_least for a lower bound; or approximate if the II holds only
		while nothing stalls.

	*pipelined*, *unroll*
		Whether it is pipelined, and its unroll factor.

	*serial*
		yes if its iterations must pass an inner loop one at a time.

	*impaired*
		1 if it is serial, or is an innermost loop with no pipeline or an II above
		1.

	*cause*, *cause_lines*
		What limits it, and on which lines, according to the compiler.

	*trips*
		Its iterations each time it is entered.

	*cycles*, *share_pct*
		Its cycles in one call of the kernel, and their share of max_cycles.

*schedules*
	A summary of each kernel's loops. Kernels that share a name get #1, #2 and so
	on; *area* may number them differently. Common columns: kernel.

	*worst_ii*, *impaired*
		The highest II, and the number of impaired loops.

	*without_ii*
		The number of innermost loops with no pipeline or no known II.

## The inputs

*inputs*
	Each input file. Common columns: file, run.

	*kind*
		Its format.

	*status*, *reason*
		What became of it, and why. status is read, superseded (another file has
		the same data), stale (a backup, or from another run), damaged or
		not_read.

*sources*
	Each source file. Common columns: file.

	*recorded*, *resolved*, *match*
		Its path in the profile, the path that was found, and how they matched, such
		as "exact" or "common tail".

	*origin*
		embedded, disk, missing or ambiguous.

*counters*
	Each raw counter. profile.json has none. Common columns: kernel.

	*index*, *instance*, *tag*
		Its position, its hardware instance, and its name in the profiler XML.

	*value*, *shared*
		Its total over all readings. With shared counters, shared is the number of
		the pass, from 0.

## history and compare

*series*
	Each figure of *history*, in each run. Common columns: kernel, run, label.

	*table*, *item*, *metric*, *value*
		The figure's name as in *diff*, and its value. For the clock, table is
		"build".

*changes*
	Each change that *history* found. run and label say where it starts. Common
	columns: kernel, run, label.

	*table*, *item*, *metric*
		The figure's name.

	*kind*, *change_pct*
		step, jump or drift, and its size. The size of a drift leaves out any
		steps within it.

	*from_run*, *from_label*, *from_value*, *to_run*, *to_label*, *to_value*
		The runs at both ends of the change, and the level there without the noise.

*variants*
	Each variant of *compare*, the fastest usable one first. Common columns:
	clock_mhz.

	*label*
		The last parts of its path, enough to tell it from the others.

	*time_ms*, *relative*
		Its time, and that divided by the first row's.

	*basis*, *metric*, *value*
		What the variants are ranked by (see prof-report(1)), and that figure's
		column and value.

	*scarcest*, *area_pct*
		The resource of which it uses the largest share, and that share.

	*usable*, *why*
		Whether it can be picked (yes or no), and the reason or a caveat.

	*pareto*
		yes if no other usable variant is both faster and smaller. It is empty if
		an area is unknown.

# DEVICE CYCLES BETWEEN TWO POINTS

To count a running kernel's cycles between two points in the host program, call
clGetProfileInfoIntelFPGA(event) at both. Each call makes a sample and clears the
counters, so sample 2 has the cycles between them:

```
prof-report run --table=samples --columns=kernel,launch,sample,cycles,device_ms
```

The counters pause while they are read. Such samples are listed before any
periodic ones.

# WORK

Launches of a kernel form a _group_ if their valid counters are equal, which means
that they did the same work. An example is one layer of a network in every frame.
Groups need an Intel profile with its build, and without shared counters. A
kernel gets no groups if most of its launches differ, or if it would need over
256.

An _iteration_ here is not a loop's. It is the shortest sequence of groups that
repeats: a frame, a batch or a time step. So a frame with two equal halves
counts as two. The sequence must appear twice within the first 65,536 launches.
A warm-up of up to a third of the launches is left out, as are an incomplete
last iteration and kernels that ran only once.

If groups or iterations are missing, ask for that table, and a note says why.

# FINDINGS

A finding names something that limits the design. Its _stake_ is the most time
that fixing it could save. That is an upper bound, and two findings may claim the
same time, so do not add stakes up. It excludes time that transfers or other
kernels would fill anyway.

The 12 findings with the largest stakes are kept, along with their symptoms. A
hang comes first, and one-off costs come last. Those with under 1% at stake appear
only with *--table=findings*. A kernel gets no findings if it ran for under 5%
of busy_ms, and also under half as long as the longest kernel.

Below, a plain threshold such as "20%" means 20% or more.

## Channels and loops

A kernel _waits_ for another if it stalls for 20% of its cycles on a channel
between them. A stalled read waits for the writer, and a stalled write for the
reader.

*bottleneck*
	Other kernels wait for this one, and it waits for none. Start here.

*symptom*
	A channel stall whose cause is the finding listed above it.

*channel_stall*
	A kernel waits, but the other end is not in the profile or ran too briefly to
	explain it. For XRT, a compute unit has a pipe stall of 20%.

*channel_depth*
	Both ends of a channel wait for each other, so a deeper channel may help.

*channel_cycle*
	Several kernels wait for each other in a circle.

*starved_loop*
	The kernel's highest stall is under 20%, and stall plus occupancy is under
	50%. A loop probably cannot start an iteration in every cycle.

*small_workload*
	Like starved_loop, but the unused cycles are at most 2,000 for each launch.
	Filling and draining the pipeline can explain that, so profile a larger
	workload.

*hang*
	A launch never finished, and its busiest line is under 1% occupied.

*dataflow_stall*, *stream_stall*
	An XRT compute unit waits for 20% of its time between its own dataflow stages,
	or to write to a stream.

## Memory

A line gets only one finding about memory: the first here that applies.

*wasted_bandwidth*
	The line's efficiency is under 50%, and the bytes that it wastes are 5% of all
	global traffic. It must move at least 0.1 bytes a cycle.

*short_bursts*
	Bursts average under 2 beats on a line that stalls 5% and moves 5% of all global
	traffic.

*memory_stall*
	A load, a store or an XRT compute unit stalls 20% on memory.

*saturated_memory*
	A memory port carries 80% of its peak bandwidth.

## The compiler's report

These are given for a report without a profile; with one, the report only adds
detail to the profile's findings. The first three kinds are listed first, then
loops with unknown trip counts, and then the rest by their stake.

*timing*
	The kernel misses its target clock. The slowest module is named.

*failed_simulation*
	The co-simulation failed.

*full_resource*
	Over 85% of a resource is used. Over 100%, the design does not fit.

*slow_stage*
	This stage has the longest interval in its dataflow region, and so sets the
	pace.

*long_loop*
	A loop takes 50% of a call, and no finding in the next entry applies to it.

*loop_ii*, *not_pipelined*, *serial_region*
	A loop has an II above 1 that you did not ask for, is not pipelined, or is
	serial. The evidence has the compiler's cause; for Vitis, that needs the
	solution's log.

## The run as a whole

A filter, an unfinished launch or shared counters leave the picture of the run
incomplete. Findings that need all of it, such as gaps and transfers, are then
left out.

*timing*
	An Intel build's clock is under 66% of its target, and that costs 5% of the run.
	Without the compiler's report, the target is a rule of thumb for the device,
	between 150 and 480 MHz.

*device_bound*
	XRT's compute units are busy for 60% of the run, and no stall explains the
	time of the busiest.

*transfers*
	Transfers run without a kernel for 25% of the run, or 10% with XRT. Overlapping
	them with kernels would save time.

*transfer_bound*
	Even if fully overlapped with kernels, transfers would outlast them by 25% of
	the run.

*reprogram*
	Programming the FPGA takes 25% of the run. If it happens only once in a run,
	it is marked as a one-off.

*gaps*
	Nothing runs for 25% of the run. Intel's runtime reads the counters after each
	launch, which may take 10 ms or, if that is more, 0.1 ms for each counter.
	Regular gaps within that time are marked as a one-off.

*tiny_launches*
	A kernel has 100 or more launches that average under 0.1 ms. Its device time
	is under half of its host time, or is unknown.

# SEE ALSO

prof-report(1), prof-report-formats(5)
