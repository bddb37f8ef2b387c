#!/usr/bin/env bash
# The HTML page in headless browsers: browser.sh BUILD_DIR. CHROMIUM and FIREFOX name other programs.
# Each test here makes a page, and the checks of the same name in browser/ then use it as a reader would.
source "$(dirname "$0")/harness.sh"

# Debian's modules, for a Node.js that is not Debian's.
export NODE_PATH=/usr/share/nodejs

# check_in BROWSER CHECK...: runs them on the page in ./out. The limit only ends a check that hangs.
check_in() {
	cp out page.html
	timeout 900 node "$ROOT/cli/tests/browser/run.js" "$@"
}

check_page() {
	check_in chromium "$@"
}

# The main checks, and those of what browsers do each in their own way.
check_in_both() {
	check_in chromium "$@"
	check_in firefox "$@"
}

# 10,000 lines, of which 2,000 are measured, in 20 kernels. Only long.cl:7005 of stage_14 stalls much.
long_design() {
	awk 'BEGIN {
		print "fmax 200\nmemory 6400 2 256"
		printf "source /project/long.cl "
		for (line = 1; line <= 10000; line++)
			printf "%ssum += table[%d];", (line > 1 ? "|" : ""), line
		print ""
		for (kernel = 0; kernel < 20; kernel++) {
			printf "kernel stage_%d\n", kernel
			for (line = 500 * kernel + 5; line <= 500 * (kernel + 1); line += 5)
				printf "global read 32 /project/long.cl:%d valid=2000 stall=%d bytes=8000\n",
					line, (line == 7005 ? 700000 : 1000 + line % 97)
			printf "clock %d\n", (kernel == 14 ? 1000000 : 100000)
		}
	}' | make-fixture sketch long
}

# A design of the channels that are named as WRITER:READER. All that lead to the kernel slow are full.
design_of_channels() {
	printf '%s\n' "$@" | awk -F: '{
		channel = "channel=from_" $1 "_to_" $2 " valid=300000"
		for (end = 1; end <= 2; end++) {
			if (!($end in accesses))
				kernels[++count] = $end
			accesses[$end] = accesses[$end] sprintf("channel %s 32 k.cl:%d %s stall=%d\n",
				(end == 1 ? "write" : "read"), 2 * NR + end, channel,
				(end == 1 && $1 != $2 && $2 == "slow" ? 600000 : 100))
		}
	} END {
		print "fmax 100"
		for (i = 1; i <= count; i++)
			printf "kernel %s\n%sclock 1000000\n", kernels[i], accesses[kernels[i]]
	}' | make-fixture sketch branching
}

test_report() {
	status 0 prof-report demo "$BUILD/fixtures/demo/report" "$SAMPLES/user_events.csv" --format=html
	check_page answers tables stallsOnAPhone area loops accesses chosenLine timelineByMouse typicalIteration keyboard theme \
		printedDemo
	check_in_both links backAfterScrolling linkToTheSameAddress changeOfWidth missingAddress timelineByKeys \
		timelineByWheel fitsEachWidth printedNames
}

test_long_design() {
	long_design
	status 0 prof-report long --format=html
	check_page blamedLine lineAddresses folds reloadAmongFolds longTable fitsEachWidth printedLongDesign
}

test_options_narrow_only_the_tables() {
	local options
	long_design
	for options in --top=1 --columns=kernel --table=findings; do
		status 0 prof-report long --format=html "$options"
		check_page sameFindingAndLine
	done
}

test_branching_pipeline() {
	design_of_channels load:split split:{red,green,blue,alpha} {red,green,blue}:join alpha:mask mask:join \
		join:scale scale:slow load:count count:report
	status 0 prof-report branching --format=html
	check_page untangledPipeline missingSource
}

test_pipeline_with_a_cycle() {
	design_of_channels load:mix mix:delay delay:mix mix:slow slow:slow left:right
	status 0 prof-report branching --format=html
	check_page untangledPipeline
}

test_two_builds_with_the_same_names() {
	status 0 prof-report demo "$BUILD/fixtures/demo/tiled" --format=html
	check_page repeatedChannel
}

# Every second launch does three times the work.
test_groups() {
	make-fixture sketch layers <<-EOF
		fmax 100
		kernel conv
		global read 32 k.cl:1 valid=900000
		clock 1000000
	EOF
	awk -F, -v OFS=, '{ row = $0 } END {
		for (launch = 0; launch < 8; launch++) {
			$0 = row
			factor = launch % 2 ? 3 : 1
			$4 = 1000 + launch * 40000000
			$5 = $4 + factor * 10000000
			for (field = 7; field <= NF; field++)
				$field *= factor
			print
		}
	}' layers/profile.mon >launches.mon
	mv launches.mon layers/profile.mon
	status 0 prof-report layers --format=html
	check_page heaviestGroup
}

test_users_text() {
	hostile_design
	status 0 prof-report hostile --format=html
	check_page usersText
}

test_diff() {
	slowed slow 1.2
	status 1 prof-report diff demo slow --format=html
	check_in_both diff comparisons fitsEachWidth
	status 1 prof-report diff demo slow --format=html \
		--columns=kernel,item,metric,base,new,base_each,new_each,base_total,new_total,change,change_pct,verdict,failed
	check_in_both printedDiff
}

test_other_outcomes() {
	status 0 prof-report diff demo demo --format=html
	check_page passed
	mkdir empty
	status 2 prof-report diff demo empty --format=html
	check_page undecided
}

test_history() {
	nights
	prof-report night-20.json --format=json --label='<b>last</b>' -o night-21.json
	status 0 prof-report history night-*.json --format=html
	check_page history fitsEachWidth
}

test_crowded_history() {
	local run
	for run in {01..60}; do
		echo "0,1,conv,1000,$((1000 + (10#$run > 34 ? 15 : 10#$run > 30 ? 12 : 10) * 1000000)),0" |
			prof-report - --format=json --label="${run}cafe$(printf '%034d' 0)" -o "run-$run.json"
	done
	status 0 prof-report history run-*.json --metric=kernels.host_ms --metric=kernels.max_ms --format=html
	check_in_both crowdedHistory
}

# In a dataflow region, mix is the slowest stage, and calls add.
test_stages() {
	cat >csynth.rpt <<-EOF
		== Synthesis Summary Report of 'top'
		* Version: 2020.2
		+---------------+-----+--------+----+--------+---------+
		|               |     |   Latency   |        |         |
		|Modules & Loops|Slack|(cycles)|(ns)|Interval|Pipelined|
		+---------------+-----+--------+----+--------+---------+
		|+ top*|0.00|600|6000.000|501|dataflow|
		| + load_U0|0.00|100|1000.000|100|no|
		| + mix_U0|0.00|500|5000.000|500|no|
		|  + grp_add_fu_7|0.00|50|500.000|50|no|
		+---------------+-----+--------+----+--------+---------+
	EOF
	status 1 prof-report csynth.rpt --max=timing.max_cycles=500 --format=html
	check_page stages brokenBudget fitsEachWidth
}

test_variants() {
	solution project/fast 500 7 750
	solution project/twin_with_a_rather_long_name 500 7 750
	solution project/small 4000 7 100
	solution 'project/<b>wasteful' 1000 7 900
	solution project/huge 100 7 1500
	mkdir project/unreadable
	status 0 prof-report compare project/* --format=html
	check_in_both front printedFront fitsEachWidth
}

test_many_variants() {
	local size
	for size in {1..80}; do solution "project/unroll_$size" $((8000 / size + size % 7 * 90)) 7 $((size * 15)); done
	status 0 prof-report compare project --format=html
	check_page crowdedFront fitsEachWidth
}

test_large_design() {
	make-fixture design large 3000 4
	status 0 prof-report large --format=html
	check_page limits
}

run_tests
