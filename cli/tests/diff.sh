#!/usr/bin/env bash
# The regression gate.
source "$(dirname "$0")/harness.sh"

all_same() {
	status 0 prof-report diff "$@" --format=csv
	equal "$(tail -n +2 out | awk -F, '{ print $(NF - 2) }' | sort -u)" same
}

test_a_regression_fails_and_says_why() {
	slowed slow 1.2
	status 1 prof-report diff demo slow
	golden diff.txt
	status 1 prof-report diff demo slow --format=markdown
	golden diff.md
	status 0 prof-report diff slow demo
	has out "PASS"
}

test_csv_json_and_junit() {
	slowed slow 1.2
	status 1 prof-report diff demo slow --format=csv --junit=junit.xml
	equal "$(head -n 1 out)" "table,kernel,item,metric,base,new,change,change_pct,p_value,verdict,failed,inconclusive"
	equal "$(grep true out | cut -d, -f1-4,9-)" "kernels,store_rotated,,device_ms,,worse,true,false"
	equal "$(xmllint --xpath 'concat(count(//testcase), " ", //failure/../@name)' junit.xml)" "5 store_rotated device_ms"
	status 1 prof-report diff demo slow --format=json --table=lines
	jq -e '.verdict == "fail" and all(.comparisons[]; .table == "lines" and .failed == false)' out >/dev/null
	undecided "no-profile" prof-report diff demo gone/profile.mon --junit=junit.xml
	equal "$(xmllint --xpath 'count(//error)' junit.xml)" 1
}

test_junit_has_the_failure_as_content() {
	slowed slow 1.2
	status 1 prof-report diff demo slow --junit=junit.xml
	xmllint --xpath 'string(//failure)' junit.xml >content
	has content "store_rotated device_ms, time:+5%: worse"
}

test_the_verdict_says_when_the_wall_time_tells_another_story() {
	printf '0,1,k,1000000,2000000,0\n0,1,k,2000000,3000000,0\n' >brisk.mon
	printf '0,1,k,1000000,1500000,0\n0,1,k,8500000,9000000,0\n' >idling.mon
	prof-report brisk.mon --format=json --label='v1 <good>' -o brisk.json
	status 1 prof-report diff brisk.json idling.mon
	has out "Base: v1 <good>"
	status 0 prof-report diff brisk.json idling.mon --fail-on=time:+5%
	has out "The wall time rose by 300.0%, which no rule checks."
	status 1 prof-report diff brisk.json idling.mon --fail-on=time:+5% --fail-on=default
	status 1 prof-report diff idling.mon brisk.json
	has <(head -n 1 out) "though the wall time fell by 75.0%"
}

# says_everywhere OUTCOME STATUS JUNIT_ELEMENT ARGUMENT...
says_everywhere() {
	local outcome=$1 expected=$2 element=$3 format
	shift 3
	for format in text markdown html; do
		status "$expected" prof-report diff "$@" --format=$format
		equal "$(grep -oE '(PASS|FAIL|UNDECIDED): ' out | sort -u)" "$outcome: "
	done
	status "$expected" prof-report diff "$@" --format=json --junit=junit.xml
	equal "$(jq -r .verdict out)" "${outcome,,}"
	equal "$(sed -nE 's/.*<(failure|error|skipped) .*/\1/p' junit.xml | sort -u)" "$element"
}

test_every_format_has_the_same_outcome() {
	local ns
	for ns in 800 950 1050 1200; do
		echo "0,1,k,1000,$((1000 + ns)),0" >"old$ns.mon"
		echo "0,1,k,1000,$((1100 + ns)),0" >"new$ns.mon"
	done
	prof-report old*.mon --format=json -o baseline.json
	: >empty.mon
	says_everywhere PASS 0 "" old950.mon old800.mon
	says_everywhere FAIL 1 failure old800.mon old950.mon
	says_everywhere UNDECIDED 2 error --base=baseline.json new*.mon
	equal "$(jq -r .reason.code out)" inconclusive
	says_everywhere UNDECIDED 2 error baseline.json empty.mon
	equal "$(jq -r .reason.code out)" empty-file
	head -n 3 demo/profile.mon >demo/cut.mon && echo -n 0,1, >>demo/cut.mon
	says_everywhere UNDECIDED 2 error demo demo/cut.mon
	rm demo/edges.source
	says_everywhere UNDECIDED 2 error demo demo --strict
}

test_markdown_folds_what_the_verdict_does_not_rest_on() {
	slowed slow 1.2
	status 1 prof-report diff demo slow --format=markdown
	equal "$(grep -E '^(###|</?details)' out | paste -sd'|')" \
		"### Time of the whole run|<details><summary>Other changes</summary>|### Largest other changes|</details>"
}

test_no_finding_has_gone_for_want_of_a_build() {
	status 0 prof-report diff demo <(cat demo/profile.mon)
	lacks out "Findings that went"
	lacks out "Removed"
	status 0 prof-report diff <(cat demo/profile.mon) demo
	lacks out "Findings that came"
}

test_a_budget_on_repeats_holds_for_their_median() {
	local ms
	for ms in 9 10 11 12 90; do
		echo "0,1,k,1000,$((1000 + ms * 1000000)),0" >"$ms.mon"
	done
	prof-report ./*.mon -o saved.json
	for runs in . saved.json; do
		status 0 prof-report $runs --max=kernels.host_ms=11 --max=summary.span_ms=11 --max=kernels.launches=1
		status 1 prof-report $runs --max=kernels.host_ms=10.9
		status 1 prof-report $runs --min=kernels.launches=2
	done
}

test_a_budget_on_time_cannot_hold_over_a_hang() {
	printf '0,1,k,1000,2000,0\n0,1,k,3000,0,0\n' >hung.mon
	refused "never finished" prof-report hung.mon --max=kernels.max_ms=5
	echo 0,1,k,1000,2000,0 >1.mon && echo 0,1,k,1000,2001,0 >2.mon
	refused "never finished" prof-report ./*.mon --max=kernels.max_ms=5
	printf '0,1,k,1000,2000,0\n0,1,.mem_transfer,3000,0\n' >hung.mon
	refused "never finished" prof-report hung.mon --max=summary.span_ms=5
}

test_markdown_fits_a_step_summary() {
	seq 6000 | awk '{ printf "0,1,kernel_with_a_long_name_%d,%d,%d,0\n", $1, 10 * $1, 10 * $1 + 5 }' >many.mon
	status 0 prof-report diff many.mon many.mon --format=markdown --table=kernels
	has out "more rows are left out"
	equal "$(($(wc -c <out) < 2 ** 20))" 1
}

test_junit_is_escaped() {
	printf '0,1,a<b>&c,100,200,0\n' >old.mon
	status 0 prof-report diff old.mon old.mon --junit=junit.xml
	equal "$(xmllint --xpath 'string(//testcase[2]/@name)' junit.xml)" "a<b>&c host_ms"
}

test_a_run_is_the_same_as_itself_and_its_saved_report() {
	local input
	for input in demo "$SAMPLES"/{profile.json,summary.csv,user_events.csv,opencl_trace.csv}; do
		prof-report "$input" --format=json -o saved.json 2>err
		all_same "$input" "$input"
		all_same saved.json "$input"
	done
	all_same --base=demo/edges.aocx --base=demo/profile.mon demo/profile.mon demo/edges.aocx
}

test_a_baseline_keeps_each_run() {
	local i
	for i in 1 2 3 4; do
		slowed "old$i" "1.0$i"
		slowed "new$i" "1.2$i"
	done
	prof-report old? --format=json -o baseline.json
	status 1 prof-report diff --base=baseline.json new? --format=csv
	has out ",0.0285714,worse,true"
	prof-report diff --base=old1 --base=old2 --base=old3 --base=old4 new? --format=csv >direct.csv || true
	cmp out direct.csv
	undecided "within the noise" prof-report diff --base=baseline.json old1 old2 new1 new2
}

test_filters_apply_to_both_sides() {
	slowed slow 1.2
	prof-report demo --format=json -o all.json
	status 0 prof-report diff all.json slow --kernel='load*'
	undecided "cannot be applied" prof-report diff all.json slow --launch=2-
	prof-report demo --format=json --launch=2- -o warm.json
	all_same warm.json demo --launch=2-
	prof-report demo --format=json --kernel='load*' -o some.json
	status 0 prof-report diff some.json slow
	has out "choice of kernels differs"
}

test_unusable_sides() {
	prof-report demo --format=json --top=1 -o top.json
	undecided "narrowed" prof-report diff top.json demo
	prof-report demo --format=json | head -c 3000 >cut.json || true
	undecided "cut" prof-report diff cut.json demo
	prof-report demo --format=json --table=lines -o lines.json
	undecided "without the table 'kernels'" prof-report diff lines.json demo
	mkdir crashed
	prof-report demo --format=json -o crashed/baseline.json
	undecided "[nothing-found]" prof-report diff crashed/baseline.json crashed
	undecided "nothing in common" prof-report diff demo "$SAMPLES/summary.csv"
	undecided "can match nothing" prof-report diff demo demo --fail-on=units.device_ms:+1
	refused "diff takes OLD NEW" prof-report diff demo
}

test_ranges_are_gated_like_kernels() {
	sed 's/43.500000/49.000000/' "$SAMPLES/user_events.csv" >slow.csv
	status 1 prof-report diff "$SAMPLES/user_events.csv" slow.csv
	has out "frame"
	sed 's/^5,frame/5,renamed/' "$SAMPLES/user_events.csv" >gone.csv
	status 1 prof-report diff "$SAMPLES/user_events.csv" gone.csv
	has out "gone"
}

test_only_a_lost_function_fails_by_default() {
	mkdir old new less
	make-fixture ti-program old/app.out 'a.c:main:1 a.c:sum:1'
	make-fixture ti-program new/app.out 'a.c:main:1 b.c:sum:1'
	make-fixture ti-program less/app.out 'a.c:main:2'
	make-fixture pdat old/pprofout.pdat '1 10'
	make-fixture pdat new/pprofout.pdat '1 900'
	cp new/pprofout.pdat less
	status 0 prof-report diff old new
	status 1 prof-report diff old new --fail-on=functions.calls:+10%
	status 1 prof-report diff old less
}

run_tests
