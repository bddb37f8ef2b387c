#!/usr/bin/env bash
# libprofmark, from the host program to the report.
source "$(dirname "$0")/harness.sh"

host() {
	"$BUILD/cli/tests/profmark-host" "$@"
}

test_threads() {
	status 0 host threads
	status 0 prof-report user_events.csv --strict --format=csv --columns=label,count,unfinished --sort=label
	equal "$(tail -n +2 out | paste -sd' ')" "worker 0,10000,0 worker 1,10000,0 worker 2,10000,0 worker 3,10000,0"
	equal "$(find . -name '*.tmp')" ""
}

test_ranges_line_up_with_launches() {
	PROFMARK_FILE=ranges.csv host launches >profile.mon
	status 0 prof-report profile.mon ranges.csv --format=csv --table=ranges --columns=label,launches,unfinished
	equal "$(tail -n +2 out | paste -sd' ')" '"two, ""quoted"" lines",2,0 ,,1 again,0,0'
	has err "1 end has no start"
}

test_a_forked_child_has_its_own_file() {
	host fork
	has user_events.csv ",parent"
	lacks user_events.csv ",child"
	has user_events.csv.* ",child"
	equal "$(prof-report . --format=csv | paste -sd' ')" "label,count parent,1"
}

test_the_host_may_close_its_descriptors() {
	host no-output
	status 0 prof-report user_events.csv --strict --format=csv
	has out "tick,20000"
	host close-all
	status 0 prof-report user_events.csv --format=csv
	has out "after,1"
	has err "[events-lost]"
	host reopen
	has child.log "still open"
}

test_nothing_is_written_without_a_call() {
	host
	[[ ! -e user_events.csv ]]
}

test_lost_labels_are_reported() {
	host labels
	status 0 prof-report user_events.csv
	has err "libprofmark ran into its limits"
}

test_the_host_survives_a_file_that_cannot_be_written() {
	PROFMARK_FILE=no/such/folder.csv status 0 host labels
	(ulimit -f 8 && status 0 host labels)
	equal "$(cat out err)" ""
}

run_tests
