#!/usr/bin/env bash
# libprofmark, from the host program to the report.
source "$(dirname "$0")/harness.sh"

host() {
	"$BUILD/cli/tests/profmark-host" "$@"
}

KILLED=137
WORKERS="worker 0,10000 worker 1,10000 worker 2,10000 worker 3,10000"

# killed JOB...: a host does these, and then gets SIGKILL.
killed() {
	status $KILLED host "$@" kill
}

# start_paused JOB...: runs a host until its job "pause". resume lets it go on, and waits for it.
start_paused() {
	local line
	coproc PAUSED { exec "$BUILD/cli/tests/profmark-host" "$@"; }
	paused_pid=$!
	read -r line <&"${PAUSED[0]}"
	equal "$line" paused
}

resume() {
	echo >&"${PAUSED[1]}"
	wait "$paused_pid"
}

# counts TABLE FILE...: each label and its count, on one line. Messages go to ./err.
counts() {
	status 0 prof-report "${@:2}" --format=csv --table="$1" --columns=label,count --sort=label
	tail -n +2 out | paste -sd' '
}

# no_gate_passes CODE FILE: neither diff nor a budget does, for this reason.
no_gate_passes() {
	status 2 prof-report diff "$2" "$2"
	has err "[$1]"
	status 2 prof-report "$2" --max=ranges.count=1000000
	has err "[$1]"
}

test_threads() {
	status 0 host threads
	status 0 prof-report user_events.csv --strict --format=csv --columns=label,count,unfinished --sort=label
	equal "$(tail -n +2 out | paste -sd' ')" "worker 0,10000,0 worker 1,10000,0 worker 2,10000,0 worker 3,10000,0"
	equal "$(echo user_events*)" user_events.csv
	status 0 prof-report diff user_events.csv user_events.csv
	status 0 prof-report user_events.csv --max=ranges.count=1000000
}

test_more_threads_than_lanes() {
	host crowds
	equal "$(counts marks user_events.csv --strict)" "arrived,600 in the crowd,180000"
}

test_self_time_ignores_other_threads() {
	local file
	host wait
	PROFMARK_FILE=killed.csv killed wait
	for file in user_events.csv killed.csv; do
		status 0 prof-report $file --format=csv --columns=label,unfinished,host_ms,self_ms --sort=label
		equal "$(awk -F, 'NR > 1 { print $1, $2, $3 == $4 }' out | paste -sd,)" "beside 0 1,handed over 0 1,waiting 0 1"
	done
}

test_an_exit_leaves_the_released_form() {
	# Without the events and their strings, and with every number alike.
	frame() {
		sed '/^[0-9]/d; s/[0-9][0-9]*/N/g' "$1"
	}
	host launches flush once >/dev/null
	diff <(frame "$SAMPLES/user_events.csv") <(frame user_events.csv)
	has user_events.csv "VTF File Version,1.1"
}

test_every_event_survives_a_kill() {
	local input
	killed threads
	for input in . user_events.csv user_events.csv.journal; do
		equal "$(counts ranges $input)" "$WORKERS"
		equal "$(grep -c warning err)" 1
		has err "the program did not exit"
		no_gate_passes no-exit $input
	done
	equal "$(counts ranges user_events.csv user_events.csv.journal)" "$WORKERS"
}

test_the_first_event_survives_a_kill() {
	host threads
	killed once
	equal "$(counts marks .)" "once,1"
	equal "$(counts ranges .)" ""
}

test_a_flushed_file_does_not_look_whole() {
	killed wait flush often flush once
	equal "$(counts marks .)" "once,1 tick,20000"
	rm user_events.csv.journal
	equal "$(counts marks .)" "tick,20000"
	has err "since the last prof_flush() are missing"
	no_gate_passes no-exit user_events.csv
}

test_flushes_keep_every_new_label() {
	killed flush-labels
	counts marks . >from-journal
	rm user_events.csv.journal
	equal "$(counts marks .)" "$(<from-journal)"
	equal "$(grep -c '^the label of flush [0-9]*,1$' out)" 1000
}

test_a_flush_adds_to_the_file() {
	start_paused often flush pause once flush kill
	ln user_events.csv same-file
	# Were the old events written again, this change would be undone.
	printf X | dd of=same-file bs=1 seek="$(grep -abm1 USER_MARKER same-file | cut -d: -f1)" conv=notrunc status=none
	status $KILLED resume
	cmp same-file user_events.csv
	has user_events.csv "X,0,"
	has user_events.csv ",once"
}

test_a_flush_replaces_a_file_that_was_emptied() {
	start_paused often flush pause once flush kill
	: >user_events.csv
	status $KILLED resume
	rm user_events.csv.journal
	equal "$(counts marks .)" "once,1 tick,20000"
}

test_the_next_run_replaces_a_killed_one() {
	killed often
	host once
	equal "$(echo user_events*)" user_events.csv
	equal "$(counts marks . --strict)" "once,1"
}

test_a_journal_is_left_over_beside_a_later_file() {
	PROFMARK_FILE=demo/user_events.csv killed often
	host once
	mv demo/user_events.csv.journal .
	equal "$(counts marks .)" "once,1"
	has err "user_events.csv.journal: is from another process"
	no_gate_passes second-process .
}

test_a_second_process_has_its_own_file() {
	start_paused wait often flush pause
	cp user_events.csv before
	host once
	cmp before user_events.csv
	rm before
	equal "$(counts marks user_events.csv)" "tick,20000"
	resume
	equal "$(counts marks user_events.csv --strict)" "tick,20000"
	equal "$(counts marks user_events.csv.[0-9]* --strict)" "once,1"
	equal "$(counts marks .)" "tick,20000"
	has err "$(echo user_events.csv.[0-9]*): is from another process"
	no_gate_passes second-process .
	status 0 prof-report user_events.csv --max=marks.count=20000
	rm user_events.csv.[0-9]*
	status 0 prof-report . --max=marks.count=20000
}

test_a_second_process_may_outlast_the_first_and_be_killed() {
	start_paused once pause
	killed often
	resume
	equal "$(counts marks .)" "once,1"
	equal "$(grep -c 'second-process' err)" 1
	equal "$(counts marks user_events.csv.*[0-9])" "tick,20000"
	has err "[no-exit]"
}

test_processes_that_start_together_lose_nothing() {
	local file number
	mkfifo go
	exec 3<>go
	for number in 1 2 3 4 5 6; do
		host often pause <go >"paused-$number" 3>&- &
	done
	until [[ $(cat paused-* | wc -l) == 6 ]]; do
		sleep 0.05
	done
	exec 3>&-
	wait
	equal "$(find . -name 'user_events*' | wc -l)" 6
	for file in user_events*; do
		equal "$(counts marks "$file" --strict)" "tick,20000"
	done
}

test_a_mark_may_have_a_chosen_time() {
	host chosen-times
	has user_events.csv ",5000.000001,1,USER_MARKER,1"
	has user_events.csv ",1.000000,1,USER_MARKER,2"
	equal "$(counts marks . --strict)" "later,1 sooner,1"
	host beyond-the-clock
	status 0 prof-report .
	has err "[events-lost]"
}

test_the_tooltip_is_optional_in_cxx() {
	c++ -std=c++11 -Wall -Wextra -pedantic-errors -Werror -I"$ROOT/lib/include" -x c++ -c -o host.o - <<-EOF
		#include <profmark_xrt.h>
		void record() { xrtURStart(1, "a"); xrtURStart(2, "b", "tip"); xrtUEMarkTimeNs(1, "c"); }
	EOF
	equal "$(nm --undefined-only host.o | grep -o '[^ ]*prof_.*' | paste -sd' ')" "prof_mark_at prof_range_start"
}

test_a_pipe_or_a_device_is_refused_aloud() {
	local name
	for name in /dev/stdout /proc/self/fd/1; do
		PROFMARK_FILE=$name host often exec once 2>said | cat >piped.csv
		equal "$(grep -c "^libprofmark: cannot record to $name: it is a pipe or a device" said)" 2
		equal "$(wc -l <said) $(wc -c <piped.csv)" "2 0"
		status 2 prof-report diff piped.csv piped.csv

		echo "the host's log" >log
		PROFMARK_FILE=$name host once failing-flush >>log 2>said
		has said "cannot record to $name"
		equal "$(<log)" "the host's log"
	done
	equal "$(find . -name 'user_events*')" ""
}

test_a_folder_gets_a_new_file_from_each_process() {
	local file
	mkdir run
	PROFMARK_FILE=run host once
	equal "$(echo run/*)" run/user_events.csv
	cp run/user_events.csv first
	PROFMARK_FILE=run killed wait child often parent child exec once parent once exec often
	PROFMARK_FILE=run/ host once
	cmp first run/user_events.csv
	equal "$(find run -name '*.journal' | wc -l) $(find run -type f | wc -l)" "2 8"
	for file in run/*[0-9]; do
		counts marks "$file"
	done | sort >found
	equal "$(paste -sd' ' found)" "once,1 once,1 once,1 tick,20000 tick,20000"
	no_gate_passes second-process run
}

test_nothing_is_lost_in_silence_without_locks_or_maps() {
	local input
	shimmed() {
		LD_PRELOAD=$BUILD/cli/tests/libprofmark-shim.so \
			ASAN_OPTIONS=${ASAN_OPTIONS:-}:verify_asan_link_order=0 host "$@"
	}
	shimmed once
	shimmed threads
	equal "$(counts ranges . --strict)" "$WORKERS"
	status $KILLED shimmed often flush once kill
	for input in user_events.csv .; do
		equal "$(counts marks $input)" "tick,20000"
		has err "since the last prof_flush() are missing"
		no_gate_passes no-exit $input
	done

	rm user_events*
	shimmed often flush exec once
	equal "$(counts marks user_events.csv user_events.csv.*[0-9])" "once,1 tick,20000"
	status 2 prof-report diff . .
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
	equal "$(counts marks .)" "parent,1"
	has err "[second-process]"
}

test_a_child_may_end_before_its_parents_first_call() {
	local jobs
	for jobs in "once parent" "once _exit parent" "once parent exec" "once _exit parent exec" \
		"exec once parent" "exec once _exit parent" "exec child once parent parent"; do
		rm -f user_events*
		# shellcheck disable=SC2086
		host child $jobs often
		status 0 prof-report .
		has err "[second-process]"
		status 2 prof-report . --max=marks.count=1000000
		equal "$(counts marks user_events*)" "once,1 tick,20000"
	done
}

test_a_child_can_finish_without_exit_handlers() {
	host once child often prof_exit parent once
	equal "$(find . -name '*.journal')" ""
	equal "$(counts marks user_events* --strict)" "once,2 tick,20000"
	status 0 prof-report user_events* --max=marks.count=20000
}

test_events_survive_an_exec() {
	host often exec once exec once
	equal "$(counts marks .)" "tick,20000"
	has err "[no-exit]"
	no_gate_passes second-process .
	equal "$(counts marks user_events*)" "once,2 tick,20000"
	host once
	equal "$(counts marks user_events.csv --strict)" "once,1"
}

test_a_child_may_start_to_record_after_its_parent_has_exited() {
	host once orphan often | cat >/dev/null
	equal "$(counts marks .)" "once,1"
	no_gate_passes second-process .
}

test_a_childs_events_survive_an_exec() {
	host once child often exec once parent
	equal "$(counts marks user_events*)" "once,2 tick,20000"
}

test_a_second_process_never_replaces_a_file() {
	start_paused once pause
	# As in a container, where PIDs repeat.
	(
		echo kept >"user_events.csv.$BASHPID"
		echo kept >"user_events.csv.$BASHPID.2.journal"
		exec "$BUILD/cli/tests/profmark-host" often
	)
	resume
	equal "$(grep -lx kept user_events* | wc -l) $(find . -name 'user_events*' | wc -l)" "2 4"
	equal "$(counts marks user_events.csv.*.3 --strict)" "tick,20000"
}

test_a_name_does_not_make_a_second_process() {
	local name
	for name in run1 events.1 rank0; do
		PROFMARK_FILE=$name killed often
		equal "$(counts marks .)" "tick,20000"
		no_gate_passes no-exit .
		rm "$name" "$name.journal"
	done
}

test_a_gzipped_file_of_a_second_process_is_known_by_its_pid() {
	host once
	gzip <"$SAMPLES/user_events.csv" >user_events.csv.4242.gz
	equal "$(counts marks .)" "once,1"
	no_gate_passes second-process .
}

test_no_child_writes_a_file_if_the_events_are_discarded() {
	equal "$(PROFMARK_FILE=/dev/null host once flush child often parent 2>&1)" ""
	equal "$(echo *)" demo
}

test_a_second_process_is_no_repeat_of_the_first() {
	PROFMARK_FILE=ranges.csv host once child often parent
	equal "$(counts marks .)" "once,1"
	no_gate_passes second-process .
}

test_a_second_process_is_named_if_there_is_nothing_else() {
	host child once parent
	refused "$(echo user_events.csv.*): the file of a second process" prof-report .
}

test_the_host_may_close_its_descriptors() {
	host no-output
	status 0 prof-report user_events.csv --strict --format=csv
	has out "tick,20000"
	host close-all often
	equal "$(counts marks user_events.csv --strict)" "after,1 tick,40000"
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
	PROFMARK_FILE=no/such/folder.csv status 0 host labels failing-flush
	has err "folder.csv: No such file or directory"
	equal "$(wc -l <err)" 1
	(ulimit -f 8 && status 0 host labels)
	equal "$(cat out err)" ""
}

test_a_journal_that_cannot_grow_is_a_loss() {
	(ulimit -f 512 && status 0 host often)
	status 0 prof-report .
	has err "[events-lost]"
}

run_tests
