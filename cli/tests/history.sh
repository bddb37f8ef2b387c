#!/usr/bin/env bash
# Steps and drift over many runs.
source "$(dirname "$0")/harness.sh"

# cells TABLE COLUMNS ARGUMENT...: those columns of a history's table, with a space between rows.
cells() {
	status 0 prof-report history --format=csv --table="$1" --columns="$2" "${@:3}"
	tail -n +2 out | paste -sd' '
}

test_a_step_and_a_drift_are_told_apart() {
	nights
	status 0 prof-report history night-*.json
	golden history.txt
	status 0 prof-report history night-*.json --format=markdown
	has out "| conv | Host time | step | **+3.5%** | commit-12 | commit-13 |"
	equal "$(cells changes kernel,kind,run,label night-*.json | cut -d' ' -f1,2)" \
		"conv,step,13,commit-13 pool,drift,1,commit-01"
	status 0 prof-report history night-*.json --format=json
	jq -e '.runs == 20 and (.tables.series | length) == 60 and .tables.changes[0].from_label == "commit-12"' out >/dev/null
	status 0 prof-report history night-*.json --format=csv
	has out "table,kernel,item,metric,run,label,value,kind,change_pct,"
}

test_folders_and_reports_of_any_release_give_the_same() {
	prof-report demo --format=json -o saved.json
	equal "$(cells series metric,value demo saved.json --kernel='load*' | cut -d' ' -f1,2)" \
		"device_ms,98.405265 device_ms,98.405265"
	equal "$(cells series table,metric demo | tr ' ' '\n' | uniq | paste -sd' ')" \
		"kernels,device_ms summary,span_ms build,clock_mhz"
	status 0 prof-report history "$SAMPLES/format-1.json" saved.json --format=csv
	has out "summary,,,span_ms,1,format-1.json,,"
	has out "build,,,clock_mhz,1,format-1.json,100.0"
}

test_files_of_one_name_are_labelled_by_their_folders() {
	cp -r demo again
	equal "$(cells series label demo/profile.mon again/profile.mon ./again/ | cut -d' ' -f1-3)" \
		"demo/profile.mon again/profile.mon again"
}

test_what_is_missing_cut_or_hung_is_a_gap() {
	printf '0,1,a,100,200,0\n0,1,b,200,300,0\n' >whole.mon
	printf '0,1,a,100,200,0\n' >less.mon
	printf '0,1,a,100,200,0\n0,1,b,200,2' >cut.mon
	printf '0,1,a,100,200,0\n0,1,b,200,300,0\n0,1,b,300,0,0\n' >hung.mon
	equal "$(cells series kernel,value {whole,less,cut,hung}.mon | cut -d' ' -f1-8)" \
		"a,0.000100000 a,0.000100000 a, a, b,0.000100000 b, b, b,"
	equal "$(grep -c gap-in-history err)" 2
	refused "strict" prof-report history whole.mon cut.mon --strict
	refused "no usable run" prof-report history cut.mon
}

test_a_warning_of_every_night_is_given_once() {
	printf '0,1,a,100,200,0\n0,1,a,300,0,0\n' >never-ends.mon
	status 0 prof-report history never-ends.mon never-ends.mon never-ends.mon
	equal "$(grep -c warning err)" 1
	has err "and 2 more"
}

test_amounts_and_repeats_count_as_in_diff() {
	printf '0,1,a,1000,2000,0\n0,1,a,2000,3000,0\n' >fast.mon
	printf '0,1,a,1000,9000,0\n' >cold.mon
	printf '0,1,a,5000,6000,0\n0,1,a,6000,7000,0\n' >again.mon
	prof-report fast.mon again.mon cold.mon --format=json -o repeats.json
	equal "$(cells series value repeats.json --per=launch | cut -d' ' -f1)" 0.00100000
	equal "$(cells series value repeats.json | cut -d' ' -f1)" 0.00200000
}

test_any_compared_metric_can_be_followed() {
	slowed slow 1.2
	status 0 prof-report history demo demo slow slow --metric=lines.max_stall_pct
	grep -q 'edges.cl:31 global write  *Max stall  *step  *-11.1 pts' out
	refused "takes a measured column" prof-report history demo --metric=kernels.kernel
	refused "no run has a value" prof-report history demo --metric=units.device_ms
}

# launches_of COUNT MILLISECONDS: a run that is cut into this many launches.
launches_of() {
	awk -v count="$1" -v ns="$(($2 * 1000000))" \
		'BEGIN { for (i = 0; i < count; i++) printf "0,1,k,%.0f,%.0f,0\n", 1 + i * ns / count, 1 + (i + 1) * ns / count }'
}

test_more_launches_for_the_same_time_are_no_step() {
	launches_of 1 100 | tee {1..3}.mon >/dev/null
	launches_of 100 100 | tee {4..6}.mon >/dev/null
	equal "$(cells changes kind ./?.mon)" ""
	has err "launch counts change at 4.mon: 1 -> 100 for k"
	equal "$(cells changes kind,change_pct ./?.mon --per=launch)" "step,-99.000000"
}

test_the_latest_run_is_a_jump_until_another_confirms_it() {
	launches_of 1 10 | tee {1..5}.mon >/dev/null
	launches_of 1 30 | tee {6,7}.mon >/dev/null
	equal "$(cells changes table,kind,run {1..6}.mon)" "kernels,jump,6 summary,jump,6"
	equal "$(cells changes table,kind,run {1..7}.mon)" "kernels,step,6 summary,step,6"
	status 0 prof-report history {1..6}.mon
	has out "2 jumps in the latest run"
}

test_names_out_of_their_numeric_order_are_refused() {
	launches_of 1 10 | tee run{1..12}.mon v{1.9,1.10,2.0} {31-01,01-02}.mon {beef,ace}1.mon >/dev/null
	refused "[out-of-order]" prof-report history run*.mon
	refused "[out-of-order]" prof-report history run2.mon run1.mon
	refused "[out-of-order]" prof-report history v1.10 v1.9 v2.0
	status 0 prof-report history run{1..12}.mon
	status 0 prof-report history v1.9 v1.10 v2.0
	status 0 prof-report history 31-01.mon 01-02.mon
	status 0 prof-report history beef1.mon ace1.mon
}

# summary_of DAY FLOW: the sample's summary, from that day of the month.
summary_of() {
	sed "s/2026-03-04/2026-03-$1/; s/^Flow mode:.*/Flow mode: $2/" "$SAMPLES/xrt-run/summary.csv"
}

test_runs_with_dates_are_ordered_by_them() {
	summary_of 09 "System Run" >run9.csv
	summary_of 10 "System Run" | prof-report - -o run10.json
	summary_of 11 "System Run" | prof-report - -o run11.json
	equal "$(cells series label run11.json run10.json run9.csv | cut -d' ' -f1-3)" "run9.csv run10.json run11.json"
	has err "in the order of their own dates"
}

test_a_switch_from_emulator_to_board_is_no_step() {
	local day
	for day in 11 12 13; do
		summary_of $day "Software Emulation" | sed 's/^scale,2,24/scale,2,2400/' >"$day.csv"
		summary_of $((day + 3)) "System Run" >"$((day + 3)).csv"
	done
	equal "$(cells changes kind ./*.csv --metric=kernels.host_ms)" ""
	equal "$(grep -c 'in software emulation, and the latest on a board' err)" 3
}

test_wrong_usage() {
	refused "history takes the runs" prof-report history
	refused "gone.json" prof-report history demo gone.json
	refused "--metric=lines.COLUMN" prof-report history demo --table=lines
	refused "only prof-report history" prof-report demo --table=series
	refused "cannot be written as a trace" prof-report history demo --format=trace
	refused "does not apply" prof-report history demo --fail-on=time:+5%
	prof-report demo --format=json -o saved.json
	status 2 prof-report history saved.json demo -o saved.json
}

run_tests
