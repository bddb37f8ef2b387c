#!/usr/bin/env bash
# The compiler's report: where it is found, how it is shown, and the gate that needs no board.
source "$(dirname "$0")/harness.sh"
REPORT=$ROOT/fixtures/demo/report

# report_in FOLDER [SED_SCRIPT]: the demo's report, with its loops edited.
report_in() {
	mkdir -p "$1"
	cp "$REPORT/summary.json" "$1"
	sed "${2:-}" "$REPORT/loops.json" >"$1/loops.json"
}

test_a_report_alone_has_its_loops_with_their_source() {
	status 0 prof-report "$REPORT"
	golden compiled.txt
	prof-report "$REPORT" --format=json -o saved.json
	prof-report saved.json | diff out -
}

test_a_finding_has_not_gone_because_its_figure_has() {
	cp -r "$BUILD/fixtures/demo/hls/plain" failed
	cp -r failed unsimulated
	rm -r unsimulated/sim
	sed -i s/Pass/Fail/ failed/sim/report/*_cosim.rpt
	prof-report diff failed "$BUILD/fixtures/demo/hls/plain" >out
	has out "Findings that went: Failed simulation"
	prof-report diff failed unsimulated >out || true
	lacks out "Findings that went"
}

test_a_report_opens_with_its_time_clock_and_fit() {
	local format
	cp -r "$BUILD/fixtures/demo/hls" .
	status 0 prof-report hls/wide --strict
	golden hls-wide.txt
	prof-report hls/wide --format=json -o saved.json
	prof-report saved.json | diff out -
	for format in markdown html; do
		status 0 prof-report saved.json --format=$format
		has out "Latency: 2,064 cycles, 27.7 us (estimated)"
		has out "MISSES its target"
	done
	jq '.build.sdk = "2020.1" | del(.tables.timing, .tables.stages)' saved.json >old.json
	status 0 prof-report old.json
	has out "| HLS 2020.1"
	lacks out "Latency"
	jq '.tables.findings = []' old.json >older.json
	status 2 prof-report diff older.json hls/wide
	lacks out "Timing in blur"
	sed -i 's/<DSP>64/<DSP>88/' hls/wide/syn/report/csynth.xml
	status 0 prof-report hls/wide
	has out "Area: DOES NOT FIT; the scarcest resource is DSP, at 110.0% (estimated)"
}

test_findings_follow_the_log_and_the_simulation() {
	cp -r "$BUILD/fixtures/demo/hls" .
	status 0 prof-report hls/plain --strict
	has out "Partition or reshape that array"
	sed -i 's/Target II = NA, Final II = 8/Target II = 8, Final II = 8/' hls/plain/plain.log
	sed -i 's/Pass/Fail/' hls/plain/sim/report/blur_cosim.rpt
	status 0 prof-report hls/plain --table=findings --columns=kind --format=csv
	equal "$(xargs <out)" "kind failed_simulation long_loop"
	status 0 prof-report hls/plain
	has out "Co-simulation: FAILED"
}

test_a_report_alone_is_no_run_even_once_it_is_saved() {
	local report
	prof-report "$REPORT" --format=json -o saved.json
	for report in "$REPORT" saved.json; do
		status 0 prof-report doctor "$report"
		has out "Compiler's report: "
		lacks out "Run 1"
		status 0 prof-report diff "$report" "$report" --format=json
		equal "$(jq -c '[.base_runs, .new_runs]' out)" "[0,0]"
		undecided "only a compiler's report" prof-report diff demo "$report"
	done
	refused "one of several runs" prof-report saved.json demo
}

test_it_is_found_where_compilers_put_it() {
	local place
	for place in lib/json reports/lib/json app/reports/lib/json 'a[1].prj/reports/resources/json'; do
		report_in "b*d/$place"
		status 0 prof-report 'b*d' --table=loops --format=csv
		equal "$(wc -l <out)" 5
		rm -r 'b*d'
	done
	mkdir -p hls/syn/report
	gzip <"$SAMPLES/csynth.xml" >hls/syn/report/csynth.xml.gz
	status 0 prof-report hls --strict
	has out "II 3"
	report_in deep/a/b/reports/lib/json
	status 0 prof-report deep --table=loops --format=csv
	equal "$(wc -l <out)" 5
	has err "stands for deep/a/b/reports"
}

test_of_several_builds_one_must_be_named() {
	report_in demo/a/reports/lib/json
	report_in demo/b/reports/lib/json 's/~2/~3/'
	status 0 prof-report demo --strict
	has out "Name the folder of the one that you mean,"
	refused "several-reports" prof-report demo --table=loops
	status 0 prof-report demo demo/b/reports --table=loops
	has out " 3 "
	rm demo/profile.mon demo/edges.*
	refused "several-reports" prof-report demo
	report_in demo/b/reports/lib/json
	status 0 prof-report demo
}

test_leftovers_do_not_pass_for_the_report() {
	report_in new/reports/lib/json 's/~2/~3/'
	cp "$REPORT/loops.json" new
	undecided "several-reports" prof-report diff "$REPORT" new
	rm new/loops.json
	printf 'RAM blocks: 1 / 10 ( 10 %% )\nActual clock freq: 100\n' >new/acl_quartus_report.txt
	refused "are of different devices" prof-report new
	report_in demo/reports/lib/json 's/Kernel: /Kernel: old_/'
	status 0 prof-report annotate demo
	has err "other-report"
	lacks out "II 2"
}

test_replicated_and_nd_range_kernels() {
	report_in new
	sed -i 's/"name": "find_edges"/"name": "find_edges (x4)"/' new/summary.json
	has new/summary.json "(x4)"
	prof-report "$REPORT" --table=area | diff - <(prof-report new --table=area)
	cp -r "$SAMPLES/report-ndjson" lines
	printf '{"name": "Adder", "parent": "performanceSummary", "data": ["NDRange"]}\n' >>"$(find lines -name summary.ndjson)"
	status 0 prof-report lines --table=loops --columns=loop,ii --format=csv
	lacks out ",4"
}

test_a_bad_report_stops_only_what_needs_it() {
	report_in demo/reports/lib/json
	: >demo/reports/lib/json/loops.json
	status 0 prof-report diff demo demo --strict
	refused "loops.json" prof-report demo --max=area.used_pct=85
	refused "loops.json" prof-report demo/reports
	report_in cut
	echo '{"quartusFitClockSummary": {"nodes": [' >cut/quartus.json
	refused "quartus.json" prof-report cut
	mkdir -p old/reports/lib
	echo 'var loopsJSON = {"functions": []};' >old/reports/lib/report_data.js
	refused "report_data.js: is not read" prof-report old
}

test_the_fitters_text_goes_only_with_the_reports_below_it() {
	report_in work/app/reports/lib/json
	printf 'Actual clock freq: 123\n' >work/app/acl_quartus_report.txt
	for folder in work work/app work/app/reports; do
		status 0 prof-report "$folder" --table=timing --columns=clock_mhz --format=csv
		has out 123
	done
	cp -r work/app/reports work/app/earlier
	status 0 prof-report work/app/earlier --table=timing --columns=clock_mhz --format=csv
	lacks out 123
}

test_a_build_without_its_run_is_an_error_unless_its_report_is_asked_for() {
	report_in demo/reports/lib/json
	cp -r demo lost
	rm lost/profile.mon
	refused "no-profile" prof-report lost
	undecided "no-profile" prof-report diff lost lost
	undecided "only a compiler's report" prof-report diff demo lost --fail-on=area.used:+5%
	status 0 prof-report lost --table=loops --columns=line,source
	has out "for (int x = 0; x < WIDTH; x++) {"
	status 1 prof-report lost --max=loops.ii=1
	has err "load_frame.B1 has 2"
}

test_the_gate_names_the_loop() {
	report_in slow 's/"~2"/"~7"/'
	prof-report "$REPORT" --format=json -o baseline.json
	status 1 prof-report diff baseline.json slow
	has out "load_frame.B1, edges.cl:6: II ~7 (Data dependency)"
	status 0 prof-report diff slow baseline.json
	status 0 prof-report history baseline.json baseline.json slow slow
	grep -q 'load_frame  *Worst II  *step  *+250.0%' out
}

test_a_profile_shows_ii_on_the_loops_line_and_diff_the_area() {
	status 0 prof-report annotate demo "$REPORT" --strict
	grep -q 'loop II ~2  *6  *for (int i = 0' out
	cp -r demo larger
	report_in demo/reports/lib/json
	report_in larger/reports/lib/json
	sed -i 's/178, 2/267, 2/' larger/reports/lib/json/summary.json
	status 0 prof-report diff demo larger --format=markdown
	grep -q 'ram estimated | Used | 178 | 267 | \*\*+50.0%' out
	status 1 prof-report diff demo larger --fail-on=area.used:+5%
}

# kernel_in FOLDER NAME [SED_SCRIPT]: the sample's XML, as the report of a kernel of that name.
kernel_in() {
	mkdir -p "$1/syn/report"
	sed "s/>scale</>$2</; ${3:-}" "$SAMPLES/csynth.xml" >"$1/syn/report/csynth.xml"
}

kernels_of() {
	prof-report "$@" --table=timing --format=csv --columns=kernel 2>err | tail -n +2 | xargs
}

test_a_named_hls_report_gives_what_its_folder_gives() {
	local file
	cp -r "$SAMPLES/hls-text" hls
	prof-report hls --table=loops --format=csv >whole
	has whole row/Loop1
	for file in csynth.rpt filter_csynth.rpt; do
		prof-report "hls/$file" --table=loops --format=csv | diff whole -
	done
	equal "$(kernels_of hls/row_csynth.rpt)" row
	cp hls/filter_csynth.rpt hls/old_csynth.rpt
	status 0 prof-report hls/old_csynth.rpt --table=loops
	lacks out row/Loop1
	has out "lacks the loops of row"
}

test_variants_that_are_kept_side_by_side_stay_apart() {
	cp "$SAMPLES/hls-text/csynth.rpt" .
	sed 's/1388/2776/; s/1389/2777/; s/6.940e+03/1.388e+04/' csynth.rpt >slow_csynth.rpt
	refused "different builds of filter" prof-report .
	status 1 prof-report diff csynth.rpt slow_csynth.rpt
	status 0 prof-report diff slow_csynth.rpt csynth.rpt
	sed s/filter/other/ csynth.rpt >slow_csynth.rpt
	refused "different designs" prof-report .
	equal "$(kernels_of csynth.rpt)" filter
}

test_the_kernels_of_one_build_are_one_design() {
	kernel_in app/_x/load.hw/load/load/solution load
	kernel_in app/_x/store.hw/store/store/solution store
	mkdir -p app/_x/reports/filter.hw/hls_reports
	sed 's/first (/solution (/' "$SAMPLES/hls-text/csynth.rpt" >app/_x/reports/filter.hw/hls_reports/csynth.rpt
	equal "$(kernels_of app)" "load filter store"
	equal "$(kernels_of app/_x/load.hw app/_x/store.hw)" "load store"
	cp "$SAMPLES/summary.csv" app
	equal "$(kernels_of app)" "load filter store"
	status 0 prof-report app --table=kernels
	kernel_in app/_x/load.hw_emu/load/load/solution load s/3000/3500/
	refused "different builds of load" prof-report app/_x
	status 0 prof-report app --table=kernels
}

# kernel_of BUILD NAME CYCLES LUTS: one kernel of a v++ build, on a device of 1,000 LUTs.
kernel_of() {
	local folder=$1/$2/$2/$2/solution
	solution "$folder" "$3" 7 "$4"
	sed -i "s/>top</>$2</" "$folder/syn/report/csynth.xml"
}

test_the_kernels_of_one_build_must_fit_together() {
	kernel_of old load 100 400
	kernel_of old store 100 400
	kernel_of new load 50 600
	kernel_of new store 50 600
	status 1 prof-report new --table=area --format=csv --max=area.used_pct=85
	has out ",lut,estimated,1200.000000,1000,120.000000"
	status 1 prof-report diff old new
	has out "does not fit"
	status 0 prof-report compare old new
	has out "Pick old"
}

test_a_budget_does_not_pass_over_a_kernel_without_cycles() {
	kernel_of app load 100 100
	kernel_of app store undef 100
	refused "store has no max_cycles" prof-report app --max=timing.max_cycles=200
	status 1 prof-report app --max=timing.max_cycles=50
	status 0 prof-report app --max=timing.max_cycles=200 --kernel=load
}

test_only_a_run_on_a_board_outweighs_a_missed_clock() {
	local side
	solution old 100 7 100
	solution new 100 20 100
	for side in old new; do cp "$SAMPLES/summary.csv" $side; done
	status 0 prof-report diff old new
	status 0 prof-report compare old new --format=csv --columns=usable
	equal "$(xargs <out)" "usable yes yes"
	sed -i '/^Flow mode/d; /^Target devices/a Flow mode: Hardware Emulation' {old,new}/summary.csv
	status 1 prof-report diff old new
	has out "FAIL misses timing"
	status 0 prof-report diff new new
	status 0 prof-report compare old new --format=csv --columns=usable
	equal "$(xargs <out)" "usable yes no"
}

test_solutions_and_builds_are_never_added_up() {
	kernel_in project/solution load
	kernel_in project/solution2 store
	refused "project/solution, project/solution2" prof-report project
	kernel_in app/_x.hw/load/load/load/solution load
	kernel_in app/_x.hw/store/store/store/solution store
	kernel_in app/_x.emu/add/add/add/solution add
	refused "2 compiler's reports below it: app/_x.emu, app/_x.hw" prof-report app
}

test_a_copy_of_a_solutions_report_is_no_other_design() {
	kernel_in project/solution1 scale
	mkdir project/notes
	cp project/solution1/syn/report/csynth.xml project/notes/final_csynth.xml
	equal "$(kernels_of project)" scale
	sed -i s/3000/3500/ project/notes/final_csynth.xml
	refused several-reports prof-report project
}

run_tests
