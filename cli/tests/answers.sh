#!/usr/bin/env bash
# Findings where people meet them: in the default report, in a diff, in an editor and in a scanner.
source "$(dirname "$0")/harness.sh"
TILED=$BUILD/fixtures/demo/tiled

test_a_trifle_is_left_out_and_silence_is_explained() {
	make-fixture sketch trifle <<-EOF
		kernel k
		global read 32 k.cl:1 valid=500000 stall=400000
		clock 1000000
		launch 10000000 20000000
		row 0,1,.mem_transfer,10000000,19990000
	EOF
	status 0 prof-report trifle
	lacks out "Memory stall"
	has out "None that could save 1%"
	status 0 prof-report trifle --table=findings
	has out "Memory stall in k, k.cl:1 (up to 10.0 us, 0.1% of the run)"
	echo 0,1,k,100,200,0 >timing.mon
	COLUMNS=200 status 0 prof-report timing.mon
	has out "None. Looked at: the length of launches; gaps between kernels."
}

test_the_tables_of_work_say_what_they_lack() {
	make-fixture rows varied 1 1
	# The eighth field is a count of valid cycles.
	awk -F, -v OFS=, '{ $8 = NR } 1' varied/profile.mon >rows
	mv rows varied/profile.mon
	status 0 prof-report varied --table=groups --format=csv
	equal "$(wc -l <out)" 1
	has err "is data-dependent"
	status 0 prof-report varied
	lacks out "data-dependent"
	head -n -2 demo/profile.mon >part.mon
	status 0 prof-report demo/edges.aocx part.mon --table=iterations
	has out "5 iterations of 1 launch per kernel, and 2 outside them"
	has out "left out of the iterations: 2 launches"
}

test_a_saved_report_keeps_the_pattern() {
	prof-report demo --format=json -o saved.json
	prof-report demo | diff - <(prof-report saved.json)
	status 0 prof-report diff saved.json demo --per=iteration
	cp -r demo again
	prof-report demo again --format=json -o both.json
	status 0 prof-report diff both.json demo --per=iteration
	status 0 prof-report history saved.json both.json --per=iteration
	undecided "no-pattern" prof-report diff "$SAMPLES/format-1.json" demo --per=iteration
}

test_wasted_bandwidth_is_not_more_work_in_an_iteration() {
	status 1 prof-report diff "$TILED" demo --per=iteration
	status 0 prof-report diff demo "$TILED" --per=iteration
}

test_diff_explains() {
	status 0 prof-report diff demo "$TILED"
	has out "Findings that went: Bottleneck in store_rotated, Wasted bandwidth in store_rotated."
	has out "Findings that came: Transfers."
	prof-report demo --fmax=250 --format=json -o faster.json 2>err
	status 0 prof-report diff demo faster.json
	has out "changed by -20.0%: by -20.0% from the clock"
	mkdir fewer
	cp demo/edges.* fewer
	head -n 15 demo/profile.mon >fewer/profile.mon
	undecided "may have done less work" prof-report diff demo fewer
	equal "$(grep '^Time' out)" "Time per iteration"
	lacks out "Time of the whole run"
	status 0 prof-report diff demo fewer --per=iteration
}

test_diff_says_where_the_bottleneck_moved() {
	stages() {
		printf 'kernel a\nchannel write 32 k.cl:1 channel=c valid=600000 stall=%s\nclock 1000000\n' "$1"
		printf 'kernel b\nchannel read 32 k.cl:2 channel=c valid=600000 stall=%s\nclock 1000000\n' "$2"
	}
	stages 390000 0 | make-fixture sketch before
	stages 0 390000 | make-fixture sketch after
	status 0 prof-report diff before after
	has out "The bottleneck moved from b (k.cl:2) to a (k.cl:1)."
	lacks out "Findings that"
}

test_quickfix_finds_the_file_though_the_text_came_from_the_build() {
	mkdir -p 'my src/device'
	touch 'my src/device/edges.cl'
	status 0 prof-report demo --format=quickfix --source-dir='my src'
	equal "$(cut -d: -f1-3 out | paste -sd,)" \
		"my src/device/edges.cl:31: warning,my src/device/edges.cl:22: warning,my src/device/edges.cl:31: warning"
	prof-report demo --format=quickfix | cmp - out
	prof-report demo --format=json -o saved.json
	cd 'my src' || return
	status 0 prof-report ../saved.json --format=quickfix
	has out "device/edges.cl:31: warning: Bottleneck in store_rotated (up to"
	equal "$(cut -d: -f1 out | sort -u)" device/edges.cl
	refused "only the table findings" prof-report ../demo --format=quickfix --table=lines
	refused "cannot be written" prof-report diff ../demo ../demo --format=sarif
}

test_sarif_has_a_rule_and_a_place_for_each_finding() {
	mkdir -p 'my src/device'
	touch 'my src/device/edges.cl'
	status 0 prof-report demo --format=sarif --source-dir='my src'
	jq -e '.version == "2.1.0" and (.runs[0] | [.results[].ruleId] == [.tool.driver.rules[].id])' out >/dev/null
	equal "$(jq -c '.runs[0].results[1] | [.level, (.locations[0].physicalLocation | .artifactLocation.uri, .region.startLine)]' out)" \
		'["note","my%20src/device/edges.cl",22]'
	cp -r "$TILED" tiled
	status 0 prof-report tiled --format=sarif
	equal "$(jq -r '.runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri' out)" tiled/profile.mon
}

test_a_line_outside_the_finding_s_file_is_named_with_its_own() {
	make-fixture sketch run <<-EOF
		fmax 100
		kernel a
		channel write 32 k.cl:5 channel=c valid=400000 stall=550000
		clock 1000000
		kernel b
		channel read 32 k.cl:20 channel=c valid=450000 stall=100
		global write 32 util.h:3 valid=400000 stall=500000
		clock 1000000
	EOF
	status 0 prof-report run --table=findings --format=csv
	has out "bottleneck,b,util.h,3,"
	has out "Of its cycles, k.cl:20 has 45.0%"
}

run_tests
