#!/usr/bin/env bash
# Whole folders that XRT has left: one process is one run, and leftovers are never added to it.
source "$(dirname "$0")/harness.sh"

launches() {
	prof-report "$@" --table=kernels --format=csv --columns=launches,host_ms 2>err | tail -n +2
}

# A summary of the sample's program that ran a day before it: earlier_summary FILE
earlier_summary() {
	sed 's/2026-03-04/2026-03-03/; s/1772618402100/1772532002100/; s/^scale,2,24/scale,7,84/' "$SAMPLES/xrt-run/summary.csv" >"$1"
}

test_a_whole_run() {
	cp -r "$SAMPLES/xrt-run" run
	cp "$SAMPLES"/{lop,native}_trace.csv run
	sed -i 's/"files": \[/&{"name": "lop_trace.csv"}, {"name": "native_trace.csv"},/' run/xrt.run_summary
	status 0 prof-report run --strict
	golden xrt-run.txt
	status 0 prof-report run --table=timeline
	golden xrt-timeline.txt
}

test_a_leftover_summary_is_left_out_and_named() {
	cp -r "$SAMPLES/xrt-run" run
	earlier_summary run/opencl_summary.csv
	equal "$(launches run)" "2,24.000000"
	has err "run/opencl_summary.csv: is left out: it is from an earlier run than summary.csv"
	rm run/xrt.run_summary
	equal "$(launches run)" "2,24.000000"
	equal "$(launches run/opencl_summary.csv)" "7,84.000000"
}

test_a_later_summary_without_a_list_wins_only_over_an_old_release() {
	mkdir run
	cp "$SAMPLES/xrt-run/summary.csv" run
	earlier_summary run/opencl_summary.csv
	echo '{"generation": {"PID": "7", "timestamp": "1772532002104"}, "files": [{"name": "opencl_summary.csv"}]}' >run/xclbin.run_summary
	refused "[ambiguous-run]" prof-report run
	sed -i 's/"PID": "7", //' run/xclbin.run_summary
	equal "$(launches run)" "2,24.000000"
}

test_a_leftover_trace_is_left_out() {
	cp -r "$SAMPLES/xrt-run" run
	sed 's/PID,5150/PID,4000/; s/2026-03-04/2026-03-03/' "$SAMPLES/native_trace.csv" >run/native_trace.csv
	cp "$SAMPLES/timeline_trace.csv" run
	status 0 prof-report run --table=calls --format=csv
	lacks out "xrt::run"
	has err "native_trace.csv: is left out"
	has err "timeline_trace.csv: is left out"
	equal "$(launches run)" "2,24.000000"
}

test_a_summary_from_just_before_or_after_is_of_another_run() {
	cp -r "$SAMPLES/xrt-run" run
	# As a killed rerun leaves it, though the list names it and the PID is the same.
	sed -i 's/10:00:02/09:59:50/; s/1772618402100/1772618390100/; s/^scale,2,24/scale,7,84/' run/summary.csv
	equal "$(launches run)" "2,24.000000"
	has err "summary.csv: is left out"
	sed -i 's/09:59:50/10:00:30/; s/1772618390100/1772618430100/' run/summary.csv
	# The dates now speak for the summary, but XRT's list for the traces.
	refused "[ambiguous-run]" prof-report run
	rm run/xrt.run_summary
	equal "$(launches run)" "7,84.000000"
	has err "opencl_trace.csv: is left out"
}

test_a_summary_with_too_few_launches_passes_no_gate() {
	cp -r "$SAMPLES/xrt-run" run
	sed -i 's/^scale,2,24,10,12,14/scale,1,10,10,10,10/' run/summary.csv
	status 2 prof-report diff "$SAMPLES/xrt-run" run
	has err "[mixed-run]"
}

test_stray_stalls_and_ranges_displace_no_run() {
	mkdir run
	cp "$SAMPLES"/{timeline_trace,profile_kernels}.csv run
	sed 's/^PID,.*/PID,9\nGenerated on,2026-12-01 00:00:00/; /^Generated on/d' "$SAMPLES/user_events.csv" >run/user_events.csv
	equal "$(launches run)" "2,27.000000"
	has err "profile_kernels.csv: is left out"
	has err "user_events.csv: is left out"
}

test_empty_and_absent_files_are_named() {
	cp -r "$SAMPLES/xrt-run" run
	rm run/device_trace_0.csv
	status 0 prof-report diff "$SAMPLES/xrt-run" run
	equal "$(launches run)" "2,24.000000"
	has err "lists device_trace_0.csv, which is not there"
	# A killed run leaves its traces empty, and the summary is then of the run before it.
	for trace in native_trace.csv opencl_trace.csv; do
		: >"run/$trace"
		undecided "$trace: is left out: is empty" prof-report diff "$SAMPLES/xrt-run" run
		equal "$(launches run)" "2,24.000000"
		rm "run/$trace"
	done
}

test_a_missing_part_of_a_trace_passes_no_gate() {
	mkdir run
	cp "$SAMPLES/xrt-run/device_trace_0.csv" run
	sed 's/^\([0-9]*,[0-9]*\),20/\1,30/' run/device_trace_0.csv >run/3-device_trace_0.csv
	status 2 prof-report run --max=units.device_ms=1000
	has err "an earlier part is missing"
	mv run/{3,2}-device_trace_0.csv
	status 0 prof-report run --min=units.launches=4 --max=units.launches=4
}

test_two_summaries_of_one_process_count_once() {
	mkdir run
	cp "$SAMPLES/xrt-run/summary.csv" run
	sed 's/1772618402100/1772618402103/' run/summary.csv >run/opencl_summary.csv
	status 0 prof-report run --strict --max=kernels.launches=2 --max=units.launches=2 --max=streams.count=1
	lacks out "left out:"
}

test_a_copy_counts_once() {
	cp -r "$SAMPLES/xrt-run" run
	cp run/summary.csv "run/summary (1).csv"
	cp run/opencl_trace.csv run/backup.csv
	cp run/device_trace_0.csv run/20260304-device_trace_0.csv
	gzip -k run/summary.csv
	equal "$(launches run)" "2,24.000000"
	has err "is a copy of summary.csv"
	equal "$(launches run/*.csv*)" "2,24.000000"
	status 0 prof-report run --max=units.launches=2
}

test_files_that_cannot_decide_are_asked_for_by_name() {
	mkdir run
	cp "$SAMPLES/xrt-run/summary.csv" run/fast.csv
	earlier_summary run/slow.csv
	refused "[ambiguous-run]" prof-report run
	has err "run/fast.csv"
	has err "run/slow.csv"
	equal "$(launches run/fast.csv run/slow.csv)" "9,108.000000"
}

test_each_folder_is_a_run() {
	cp -r "$SAMPLES/xrt-run" first
	cp -r "$SAMPLES/xrt-run" second
	equal "$(launches first second)" "2,24.000000"
	has err "is a copy of first/"
	sed -i 's/5150/5151/; s/2026-03-04/2026-03-05/' second/*
	equal "$(launches first second)" "4,48.000000"
}

test_a_slower_unit_fails_a_diff_against_a_saved_run() {
	mkdir before after
	cp "$SAMPLES/xrt-run/device_trace_0.csv" before
	sed 's/^33,26,2035/33,26,2045/' before/device_trace_0.csv >after/device_trace_0.csv
	prof-report before --format=json >base.json
	status 0 prof-report diff base.json before
	status 1 prof-report diff base.json after
}

test_a_budget_on_device_time_needs_that_of_every_kernel() {
	status 0 prof-report "$SAMPLES/xrt-run" --max=kernels.device_mean_ms=11.5
	status 1 prof-report "$SAMPLES/xrt-run" --max=kernels.device_mean_ms=10.5
	sed 's/^scale,2,24.*/&\nunwatched,1,900,900,900,900,/' "$SAMPLES/xrt-run/summary.csv" >summary.csv
	status 2 prof-report summary.csv --max=kernels.device_mean_ms=11.5
	has err "unwatched has no device time"
	status 1 prof-report summary.csv --max=kernels.device_mean_ms=10.5
	status 0 prof-report summary.csv --max=kernels.device_mean_ms=11.5 --kernel=scale
}

test_a_lower_bound_is_marked_and_decides_no_budget() {
	status 0 prof-report "$SAMPLES/xrt-run/opencl_trace.csv"
	has out ">= 4.10 MB"
	status 2 prof-report "$SAMPLES/xrt-run/opencl_trace.csv" --max=transfers.bytes=5000000
	has err "only a lower bound"
	status 1 prof-report "$SAMPLES/xrt-run/opencl_trace.csv" --max=transfers.bytes=1000
	status 1 prof-report "$SAMPLES/xrt-run" --max=transfers.bytes=5000000
}

test_the_devices_lanes_are_tracks_of_their_own() {
	status 0 prof-report "$SAMPLES/xrt-run" --format=trace
	equal "$(jq -r '.traceEvents[] | select(.name == "thread_name") | .args.name' out | grep -v Queue | paste -sd,)" \
		"scale_1,scale_1/m_axi_gmem read,scale_1 memory stall,scale_1/tap write,scale_1/m_axi_gmem write"
}

test_no_two_slices_of_a_track_cross() {
	# Each launch overlaps the next 199, and holds none of them.
	awk 'BEGIN { for (i = 1; i <= 1000; i++) printf "0,1,k,%d000,%d000,0\n", i, i + 200 }' >profile.mon
	status 0 prof-report profile.mon --format=trace
	jq '[.traceEvents[] | select(.ph == "X")] | group_by(.tid)' out >threads
	equal "$(jq '[.[] | range(1; length) as $i | select(.[$i].ts < .[$i - 1].ts + .[$i - 1].dur)] | length' threads)" 0
	equal "$(jq 'length < 400' threads)" true
}

run_tests
