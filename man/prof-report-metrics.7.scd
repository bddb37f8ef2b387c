prof-report-metrics(7)

# NAME

prof-report-metrics - the tables, formulas and findings of prof-report

# FORMULAS

Counters are summed over all selected rows first, and divided afterwards. MB is
10^6 bytes. A metric whose counter the hardware lacks is empty.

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
:  summed channel fill / requests

Stall and valid can fall in the same cycle, so their shares may add up to more
than 100. Local memory has no bytes, and a loop only occupancy.

## For a line or a kernel

The percentages are means over the accesses that have the counter, as in VTune.
A mean hides one blocked access among idle ones, so max_stall_pct and
max_occupancy_pct give the highest, and the text report leads with those. Bytes,
efficiency and burst come from the summed counters. A kernel's bytes are those
of its global accesses, and loops stay out of its means.

An access that the compiler merged from several lines counts once, on the first;
other_lines has the rest. Code inlined from a system header counts on the line
that called it.

## Time

cycles is the kernel's clock counter, and device_ms is cycles / kernel clock.
host_ms adds up end - start of the launches that finished; min_ms, mean_ms and
max_ms are over those, and unfinished counts the others.

Rates are over device_ms, as in the vendor's tool. With no clock known they are
over host_ms, which gives only a lower bound; time_base says which, and text
marks the bound *>=*. With an unfinished launch there is no such bound.

With several compute units, an access is divided by its own unit's clock, and
the kernel's cycles are those of its longest unit. With shared counters, each
share is over the cycles of its own run; launches, times and bytes are those of
the first of the four runs, and transfers are their mean.

# TABLES

In these lists _metrics_ stands for the columns from stall_pct to burst above,
with time_base and, except in accesses, the two maxima.

*findings*
	kind, kernel, file, line, evidence, advice, weight_pct. See *FINDINGS*.

*kernels*
	kernel, launches, host_ms, min_ms, mean_ms, max_ms, cycles, device_ms,
	_metrics_, unfinished. Two kernels of one name from different builds have
	the build's file after their name.

*lines*
	kernel, file, line, memory, op, accesses, _metrics_, source. memory is
	global, local, channel, loop or another space; op is read or write. file is
	the shortest tail of the path that is unique in the profile.

*accesses*
	Each load, store and channel end of each compute unit: kernel,
	compute_unit, instance, file, line, column, other_lines, memory, op, style,
	width_bits, channel, _metrics_, cache_hit_pct, unaligned_pct, depth.

*channels*
	channel, writer, reader, write_stall_pct, read_stall_pct, bytes. Ends are
	paired by name or else, if just one pair fits, by the width and number of
	the items that they moved. Each stall is that of the end's worst access.

*memory*
	kernel, port, bandwidth_mb_s, peak_pct, read_burst, write_burst, time_base.
	Bandwidth is (read beats + write beats) x the port's width / time, and
	peak_pct is of one bank's share of the memory's peak. These counters see the
	whole board's traffic while the kernel runs: never add them across kernels.

*transfers*
	operation, count, host_ms, and bytes where XRT gives them.

*ranges*, *marks*
	label and count. Ranges add host_ms, min_ms, mean_ms, max_ms, self_ms (time
	not covered by ranges wholly inside, of any thread), unfinished and tooltip.
	Where they share a clock with the kernels, launches and kernel_ms are the
	number and host time of the launches that start inside.

*units*
	XRT's compute units: unit, kernel, launches, device_ms, clock_mhz, and as
	shares of running time dataflow_stall_pct, memory_stall_pct and
	pipe_stall_pct.

*ports*
	XRT's ports: unit, port, op, arguments, bank, count, bytes, rate_mb_s,
	peak_pct, latency_ns, time_base, kernel. bytes is count x XRT's rounded
	average size. time_base says whether the rate is over the port's busy time
	or, before 2020.1, the unit's running time.

*functions*
	TI's functions, the most called first: function, file, calls, counters,
	nonzero.

*coverage*
	TI's line counts: file, line, function, count (of the line's busiest
	statement), source.

*datasets*
	The dumps in a .pdat: file, set, offset, byte_order, counters, nonzero.

*sources*
	recorded, resolved, origin (embedded, disk, missing or ambiguous), match,
	file.

*counters*
	The raw sums: kernel, index, instance, tag, value, shared. profile.json has
	no raw counters.

These four need memory in proportion to the launches. Times are from the first
event of the row's run.

*summary*
	run, span_ms (first start to last end), busy_ms (a kernel running),
	overlap_ms (two or more), idle_ms (no kernel and no transfer), transfer_ms.

*timeline*
	kind, name, device, queue, start_ms, host_ms, tooltip, run.

*launches*
	kernel, launch, device, queue, start_ms, host_ms, cycles, device_ms,
	_metrics_, run.

*samples*
	Each reading of the counters: kernel, launch, sample, cycles, device_ms,
	_metrics_, device, start_ms (of the launch), end_ms (of the reading), run.

## Device cycles between two points

Reading the counters clears them, so each sample covers the stretch since the
one before. Call clGetProfileInfoIntelFPGA(event) at both points while the
kernel runs. Sample 1 then ends at the first point, and the cycles of sample 2
are those that passed between the two:

```
prof-report run --table=samples --columns=kernel,launch,sample,cycles,device_ms
```

Counting pauses during a readback, so the cycles leave that time out. Such a
reading has no time of its own, and comes before any periodic samples of its
launch.

# FINDINGS

Findings are ranked by weight_pct, the share of the run at stake, and the first
12 are kept. For a finding about a kernel that is a share of the time in which
any kernel or transfer ran; for one about the host, of the run's whole span. It
is no promise of a speed-up. A kernel that ran for under 5% of the time in which
any did, and for under half as long as the longest, is cold and draws none.

## Channels

A kernel _waits_ if its stalls on one channel add up to 20%, unless the other
end, or one of its own memory accesses, stalls over twice as much. A stalled
read blames the writer, and a stalled write the reader. The blame is followed
from kernel to kernel.

*bottleneck*
	The blame ends here, at a kernel that waits for no other. The advice depends
	on whether it stalls 20% on memory, is 80% occupied, or neither. Neighbours
	that stall 5% are named as evidence.

*symptom*
	The worst wait that the finding above it explains. It has no weight.

*channel_stall*
	The other end is not in the profile, or ran for under half of the waiting
	time. An autorun kernel may wait without a finding.

*channel_depth*, *channel_cycle*
	The two ends of one channel wait for each other, or kernels wait in a circle.

*starved_loop*
	No stall reaches 20%, and the highest occupancy is at least 1% and, with the
	highest stall, under 50%.

## Memory

A line draws the first of these three that applies.

*wasted_bandwidth*
	Efficiency is under 50%, the waste is 5% of all global traffic, and the line
	moves 0.1 bytes a cycle.

*short_bursts*
	Bursts average under 2 beats on a line that stalls 5% and moves 5% of all
	global traffic.

*memory_stall*
	A kernel's most stalled load or store stalls 20%. For XRT, this, and
	*dataflow_stall* and *channel_stall*, are a unit's three stalls from 20%.

*saturated_memory*
	A port carries 80% of its peak.

## Host

*transfers*, *reprogram*, *gaps*
	25% of the span goes to transfers with no kernel running, to reprogramming,
	or to nothing at all. These are silent under a filter, with an unfinished
	launch, and with shared counters. From XRT's summary alone, only transfer
	time beyond that of all kernels counts.

*tiny_launches*
	100 launches or more average under 0.1 ms, and the device works for under
	half of that, or it is not known for how long.

# SEE ALSO

prof-report(1), prof-report-formats(5)
