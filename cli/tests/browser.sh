#!/usr/bin/env bash
# The HTML page in headless Chromium: browser.sh BUILD_DIR. CHROMIUM names another browser program.
# Each test here makes a page, and the checks of the same name in browser/ then use it as a reader would.
source "$(dirname "$0")/harness.sh"

# check_page CHECK...: runs them on the page in ./out.
check_page() {
	cp out page.html
	timeout 300 node "$ROOT/cli/tests/browser/run.js" "$@"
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
	check_page answers links tables accesses timelineByMouse timelineByKeys keyboard theme fitsEachWidth printedDemo
}

test_long_design() {
	long_design
	status 0 prof-report long --format=html
	check_page blamedLine lineAddresses folds longTable fitsEachWidth printedLongDesign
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

test_users_text() {
	hostile_design
	status 0 prof-report hostile --format=html
	check_page usersText
}

test_diff() {
	slowed slow 1.2
	status 1 prof-report diff demo slow --format=html
	check_page diff fitsEachWidth
}

test_history() {
	nights
	prof-report night-20.json --format=json --label='<b>last</b>' -o night-21.json
	status 0 prof-report history night-*.json --format=html
	check_page history fitsEachWidth
}

test_large_design() {
	make-fixture design large 3000 4
	status 0 prof-report large --format=html
	check_page limits
}

run_tests
