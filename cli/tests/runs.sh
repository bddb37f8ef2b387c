#!/usr/bin/env bash
# Which files are which run: leftovers, copies, what lies below a folder, and recordings.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

# A run of one launch that takes this long: run_of MILLISECONDS FILE
run_of() {
	mkdir -p "$(dirname "$2")"
	echo "0,1,k,1000,$((1000 + $1 * 1000000)),0" >"$2"
}

# How many runs these stand for, and the sum of their times.
counted() {
	prof-report "$@" --table=kernels --format=csv --columns=launches,host_ms 2>err | tail -n +2
}

vitis_report_in() {
	mkdir -p "$1/syn/report"
	cp "$SAMPLES/csynth.xml" "$1/syn/report"
}

test_a_copy_of_the_baseline_does_not_hide_a_regression() {
	run_of 10 old/profile.mon
	run_of 20 new/profile.mon
	cp old/profile.mon new/baseline.mon
	run_of 9 "new/profile (1).mon"
	status 1 prof-report diff old new
	equal "$(counted new)" "1,20.000000"
	has err "baseline.mon: is left out: beside profile.mon, a renamed file is a leftover"
	equal "$(counted new/profile.mon new/baseline.mon)" "2,30.000000"
}

test_an_old_copy_does_not_stand_in_for_a_crashed_run() {
	run_of 10 old/profile.mon
	run_of 10 new/yesterday.mon
	: >new/profile.mon
	undecided "new/profile.mon: is empty" prof-report diff old new
}

test_renamed_profiles_by_themselves_are_repeats() {
	run_of 10 runs/1.mon
	run_of 11 runs/2.mon
	equal "$(counted runs)" "2,21.000000"
}

test_the_same_bytes_count_once_whatever_their_names() {
	run_of 10 runs/1.mon
	cp runs/{1,2}.mon
	gzip <runs/1.mon >elsewhere.gz
	equal "$(counted runs)" "1,10.000000"
	equal "$(counted runs/1.mon elsewhere.gz runs/2.mon)" "1,10.000000"
	has err "[counted-once]"
}

test_long_files_that_differ_only_at_the_end_are_no_copies() {
	seq -f '0,1,k,%.0f,9000000,0' 1000 9999 | tee 1.mon >2.mon
	echo 0,1,k,1,2,0 >>1.mon
	echo 0,1,k,1,3,0 >>2.mon
	equal "$(counted 1.mon 2.mon | cut -d, -f1)" 18002
}

test_no_gate_passes_on_the_one_run_that_did_not_crash() {
	run_of 10 old/profile.mon
	run_of 10 new/run1/profile.mon
	mkdir new/run{2,3}
	undecided "new/run2: has no run" prof-report diff --base=old new/run*
	undecided "new/run2: has no run" prof-report diff old new
	refused "[no-run-in-folder]" prof-report new/run* --max=kernels.host_ms=100
	equal "$(counted new/run*)" "1,10.000000"
}

test_a_crashed_repeat_is_missed_whatever_it_left() {
	run_of 10 old/profile.mon
	run_of 10 deep/run1/out/profile.mon
	mkdir deep/run2
	undecided "deep/run2: has no run" prof-report diff old deep
	run_of 10 compiled/run1/profile.mon
	vitis_report_in compiled/run2
	undecided "compiled/run2: has no run" prof-report diff old compiled
	mkdir listed
	cp "$SAMPLES/xrt-run/xrt.run_summary" listed
	undecided "listed: has no run" prof-report diff --base=old old listed
}

intel_report_in() {
	mkdir -p "$1/reports/resources/json"
	cp "$SAMPLES"/report-ndjson/* "$1/reports/resources/json"
}

test_a_report_below_a_folder_does_not_hide_the_run_below_it() {
	run_of 10 old/work/profile.mon
	run_of 20 new/work/profile.mon
	intel_report_in old/work
	intel_report_in new/work
	status 1 prof-report diff old new
	run_of 10 project/bin/profile.mon
	intel_report_in project
	equal "$(counted project)" "1,10.000000"
}

test_a_report_does_not_hide_another_that_lies_deeper() {
	intel_report_in project/first.prj
	status 0 prof-report project
	intel_report_in project/build/second.prj
	refused "has 2 compiler's reports below it" prof-report project
}

test_a_folder_stands_for_the_only_run_below_it() {
	run_of 10 project/host/bin/profile.mon
	run_of 99 project/.git/profile.mon
	ln -s .. project/host/loop
	equal "$(counted project)" "1,10.000000"
	has err "stands for project/host/bin"
	run_of 20 "project/other run/profile.mon"
	refused "has 2 runs below it" prof-report project
	has err "project/other run"
	has err "prof-report project/host/bin"
}

test_the_search_below_a_folder_is_bounded() {
	run_of 10 top/1/2/3/4/5/6/7/8/9/profile.mon
	refused "[nothing-found]" prof-report top
	equal "$(counted top/1)" "1,10.000000"
}

test_a_project_stands_for_its_only_report_and_not_for_the_tools_copies() {
	vitis_report_in project/solution1
	vitis_report_in project/solution1/impl/hls_files
	vitis_report_in project/.autopilot
	status 0 prof-report project --strict
	has out "II 3"
	vitis_report_in project/solution2
	refused "[several-reports]" prof-report project
	has err "project/solution2"
	lacks err profile.mon
}

test_xrts_list_leads_to_its_profiling_directory() {
	mkdir -p run/data
	cp "$SAMPLES"/xrt-run/*.csv run/data
	sed 's|"name": "|&data/|' "$SAMPLES/xrt-run/xrt.run_summary" >run/xrt.run_summary
	status 0 prof-report run --strict --min=kernels.launches=2
	mkdir apart
	sed 's|"name": "|&../run/data/|' "$SAMPLES/xrt-run/xrt.run_summary" >apart/xrt.run_summary
	refused "name their folder too: ../run/data" prof-report apart
	status 0 prof-report apart run/data --strict --min=kernels.launches=2
}

test_old_files_do_not_pass_for_a_later_run_that_wrote_elsewhere() {
	cp -r "$SAMPLES/xrt-run" old
	cp -r old new
	status 0 prof-report diff old new
	jq '.generation += {PID: "6000", timestamp: "1772699999999"} | .files[].name |= "/data/" + .' \
		old/xrt.run_summary >new/xrt.run_summary
	undecided "xrt.run_summary: is of a later run" prof-report diff old new
}

# Runs that ended so, with a manifest: recording_of FOLDER RUNS_WANTED EXIT_STATUS...
recording_of() {
	local folder=$1 wanted=$2 number
	shift 2
	for number in $(seq $#); do
		run_of 10 "$folder/run-$number/profile.mon"
	done
	jq -n --argjson wanted "$wanted" '{
		format: "prof-report-recording", format_version: 1, release: "2.0.0", command: ["./host"],
		"label": null, build_files: [], runs_wanted: $wanted,
		runs: ($ARGS.positional | to_entries | map("run-\(.key + 1)" as $run | {
			folder: $run, files: ["\($run)/profile.mon"], exit_status: .value, signal: 0, cut_short: false
		}))
	}' --jsonargs "$@" >"$folder/recording.json"
}

test_a_recording_is_the_runs_that_it_lists_and_no_others() {
	recording_of recorded 3 0 0 0
	run_of 99 recorded/profile.mon
	run_of 99 recorded/run-1/stray.mon
	run_of 99 recorded/run-4/profile.mon
	equal "$(counted recorded)" "3,30.000000"
	equal "$(counted recorded/recording.json)" "3,30.000000"
	mkdir above
	mv recorded above
	equal "$(counted above)" "3,30.000000"
}

test_a_recorded_file_and_its_journal_count_once_in_either_order() {
	local order
	for order in . reverse; do
		recording_of recorded 1 0
		cp "$SAMPLES"/release-1.1/killed/* recorded/run-1
		jq ".runs[0].files = ([\"run-1/user_events.csv\", \"run-1/user_events.csv.journal.gz\"] | $order)" \
			recorded/recording.json >listed.json
		mv listed.json recorded/recording.json
		status 0 prof-report recorded --table=ranges --format=csv --columns=label,count,host_ms
		has out "frame,3,13.475314"
	done
}

test_recordings_of_one_command_did_the_same_work() {
	recording_of old 1 0
	recording_of new 1 0
	echo 0,1,k,20000000,30000000,0 >>new/run-1/profile.mon
	prof-report old -o baseline.json
	lacks baseline.json ./host
	status 1 prof-report diff baseline.json new
	has out "recorded the same command"
	status 0 prof-report diff new old
	sed -i 's|./host|./host --long|' new/recording.json
	undecided "[unequal-work]" prof-report diff baseline.json new
}

test_no_gate_passes_on_a_recording_that_lacks_a_run() {
	recording_of whole 2 0 0
	status 0 prof-report diff whole whole
	recording_of failed 2 0 3
	undecided "failed/run-2: the program ended with status 3" prof-report diff whole failed
	recording_of stopped 3 0 0
	undecided "stopped after 2 of 3 runs" prof-report diff whole stopped
	recording_of robbed 2 0 0
	rm robbed/run-2/profile.mon
	undecided "robbed/run-2/profile.mon" prof-report diff whole robbed
}

test_no_gate_passes_on_a_failed_run_that_is_named_without_its_recording() {
	recording_of recorded 2 0 3
	run_of 10 old/profile.mon
	status 0 prof-report diff old recorded/run-1
	undecided "recorded/run-2: the program ended with status 3" prof-report diff old recorded/run-2
	undecided "[failed-run]" prof-report diff --base=old recorded/run-*/profile.mon
}

run_tests
