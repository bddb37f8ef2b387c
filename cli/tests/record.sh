#!/usr/bin/env bash
# prof-report record, with stand-ins for the vendors' runtimes. real_xrt.sh has the real XRT.
# The commands that are recorded expand their own variables.
# shellcheck disable=SC2016
source "$(dirname "$0")/harness.sh"

HOST=$ROOT/fixtures/intel_host.sh
MARKER=$BUILD/cli/tests/profmark-host
ASIDE=prof-report-set-aside
unset XRT_INI_PATH SDACCEL_INI_PATH "${!ACL_@}"

# ./rows has the demo's run, for the stand-in, and the demo's build lies in the working folder.
demo_here() {
	mv demo/profile.mon rows
	mv demo/edges.* .
}

# cells FOLDER TABLE COLUMNS: the rows, on one line.
cells() {
	prof-report "$1" --format=csv --table="$2" --columns="$3" 2>cells.err | tail -n +2 | tr -d '\r' | paste -sd ' '
}

manifest() {
	jq -c "$2" "$1/recording.json"
}

await() {
	local tries
	for ((tries = 0; tries < 3000; tries++)); do
		! "$@" || return 0
		sleep 0.02
	done
	fail "waited in vain for: $*"
}

# ends_with STATUS PID
ends_with() {
	local actual=0
	wait "$2" 2>/dev/null || actual=$?
	equal "$actual" "$1"
}

old_files() {
	echo "old profile" >profile.mon
	echo "my,own,table" >summary.csv
	chmod 444 summary.csv
	ln -s elsewhere opencl_trace.csv
	fingerprint . >before
}

fingerprint() {
	(cd "$1" && stat -c '%N %i %a %y' profile.mon summary.csv opencl_trace.csv && cat profile.mon summary.csv)
}

old_files_are_back() {
	fingerprint . | diff before -
	[[ ! -e $ASIDE && ! -e .prof-report-lock ]] || fail "left behind: $(ls -A)"
}

# tampered INJECTION COMMAND...: runs it with one of its own system calls spoilt. False if it never got there.
tampered() {
	local injection=$1
	shift
	(ASAN_OPTIONS=detect_leaks=0 strace -o trace -e trace="${injection%%:*}" -e inject="$injection" "$@" >out 2>err || echo $? >failed) 2>/dev/null
	grep -q 'INJECTED\|killed by SIGKILL' trace
}

# ---- Recordings ----

test_a_recording_has_its_runs_and_stands_alone() {
	local expected
	expected=$(cells demo lines file,line,source)
	demo_here
	status 0 prof-report record -n 3 --label=nightly -o runs/base -- "$HOST" rows
	has err "run 2 of 3"
	has out "store_rotated limits the pipeline"
	equal "$(manifest runs/base '[.label, .runs_wanted, .build_files, .command[1], .runs[2].files]')" \
		'["nightly",3,["build/edges.aocx"],"rows",["run-3/profile.mon"]]'
	cmp rows runs/base/run-3/profile.mon
	lacks runs/base/build/edges.aocx bitstream
	[[ ! -e profile.mon ]]

	rm edges.*
	mv runs/base moved
	equal "$(cells moved kernels launches)" "18 18 18"
	equal "$(cells moved lines file,line,source)" "$expected"
	status 0 prof-report diff moved moved --strict
}

test_default_folders_sort_by_time_and_never_clash() {
	local folders
	for _ in 1 2 3; do
		status 0 prof-report record "$HOST" demo/profile.mon
	done
	folders=(profile-2*-*)
	equal "${#folders[@]}" 3
	status 0 prof-report record -o any.json "$HOST" demo/profile.mon
}

test_the_command_gets_its_words_and_streams_untouched() {
	printf 'typed\n' >input
	status 2 prof-report record -o new sh -c 'cat; printf "[%s]" "$@"' sh -n '$HOME *' '' $'\xff\n' <input
	equal "$(cat out)" $'typed\n[-n][$HOME *][][\xff\n]'
	equal "$(manifest new '.command[4:]')" '["-n","$HOME *","","\\xff\\x0a"]'

	status 2 prof-report record -o masks -- grep '^Sig\(Blk\|Ign\)' /proc/self/status
	grep '^Sig\(Blk\|Ign\)' /proc/self/status | diff - out
}

test_what_cannot_work_is_refused_before_anything_is_made() {
	demo_here
	echo 'echo no first line' >my-job
	chmod +x my-job
	make-fixture pack plain.aocx .acl.board:b
	refused "name the command" prof-report record -o new
	refused "a number of runs" prof-report record -n 0 -o new -- true
	refused "write ./my-job" prof-report record -o new -- my-job
	refused "No such file" prof-report record -o new -- ./missing
	refused "Exec format error" prof-report record -o new/deeper -- ./my-job
	refused "[not-profiled]" prof-report record -o new --build=plain.aocx -- true
	refused "[cannot-read]" prof-report record -o new --build=missing.aocx -- true
	refused "a folder" prof-report record -o - -- true
	refused "path-map" prof-report record -o new --path-map=nonsense -- true
	[[ ! -e new ]]
	touch demo/mine
	refused "[folder-not-empty]" prof-report record -o demo -- true
	equal "$(ls -A demo)" mine
}

test_a_failed_run_is_kept_and_no_gate_passes_on_it() {
	status 0 prof-report record -o good -- "$HOST" demo/profile.mon
	status 2 prof-report record -n 3 -o bad -- sh -c 'echo >>count; "$0" demo/profile.mon
		case $(wc -l <count) in 1) exit 3 ;; 2) kill -KILL $$ ;; esac' "$HOST"
	has err "run 1 of 3 ended with status 3"
	has err "run 2 of 3 was ended by signal 9"
	equal "$(manifest bad '[.runs[] | [.exit_status, .signal, (.files | length)]]')" "[[3,0,1],[0,9,1],[0,0,1]]"
	status 2 prof-report diff good bad
}

test_a_run_that_leaves_nothing_gets_its_tool_chains_cause() {
	cp demo/profile.mon .
	status 2 prof-report record -- true
	has err "-Xsprofile"
	has err "calls exit()"
	has err "--gen_profile_info"
	equal "$(cat out)" ""
	refused "no run of this recording left a profile" prof-report profile-2*
	status 2 prof-report record -- ln -s demo/profile.mon summary.csv
	has err "left no profile"

	touch app.xclbin
	status 2 prof-report record -- true app.xclbin
	has err "calls exit()"
	lacks err "-Xsprofile"

	make-fixture pack plain.aocx .acl.board:b
	status 2 prof-report record -- "$HOST" /dev/null 0 --image=plain.aocx
	has err "plain.aocx: was built without -profile"
}

test_warm_ups_do_not_count() {
	status 0 prof-report record --warmup=2 -n 2 -o new -- sh -c 'echo >>count; "$0" demo/profile.mon' "$HOST"
	equal "$(wc -l <count)" 4
	equal "$(cells new kernels launches)" "12 12 12"
	status 2 prof-report record --warmup=1 -o cold -- false
	equal "$(manifest cold .runs)" "[]"
}

test_intels_variables() {
	ACL_PROFILE_STOP_CYCLE=5 status 2 prof-report record -- env
	equal "$(grep ^ACL_ out | sort | paste -sd ' ')" "ACL_PROFILE_TIMER=1 ACL_RUNTIME_PROFILING_ACTIVE=1"
	status 2 prof-report record --period=5000 -- env
	has out ACL_PROFILE_START_CYCLE=5000
}

test_four_passes_of_shared_counters_are_one_run() {
	printf 'fmax 100\nkernel k\nglobal read 32 k.cl:1 shared=0 bytes=0\nclock 0\n' | make-fixture sketch .
	echo 0,1,k,10,10010,PASS,3,250,4000,1000 >rows
	status 0 prof-report record --shared-counters -n 2 -o new -- "$HOST" rows
	has err "run 2 of 2, pass 4 of 4"
	equal "$(manifest new '.runs[1].files')" '["run-2/profile.mon"]'
	equal "$(cut -d, -f6 new/run-2/profile.mon | paste -sd ' ')" "0 1 2 3"
	equal "$(cells new kernels launches,occupancy_pct,stall_pct)" "2,25.000000,25.000000"

	status 0 prof-report record --shared-counters -o marked -- sh -c '"$0" rows; "$1" once' "$HOST" "$MARKER"
	equal "$(cells marked marks label,count)" once,1
}

test_the_ranges_of_several_processes_are_one_run() {
	status 0 prof-report record -n 2 -o new -- sh -c 'cd demo; "$0"; "$0"' "$BUILD/man/libprofmark_example"
	equal "$(manifest new '[.runs[].files | length]')" "[2,2]"
	equal "$(cells new ranges label,count | grep -o 'frame,[0-9]*')" frame,12
}

test_a_forked_childs_marks_are_part_of_its_run() {
	echo mine >user_events.csv
	status 0 prof-report record -n 3 -o new --strict -- "$MARKER" fork
	equal "$(manifest new '[.runs[].files | length]')" "[2,2,2]"
	equal "$(cells new marks label,count | tr ' ' '\n' | sort | paste -sd ' ')" "child,3 parent,3"
	equal "$(cat user_events.csv*)" mine
}

test_ti_writes_into_each_runs_folder() {
	make-fixture ti-program app.out 'a.c:main:1'
	make-fixture ti-program stale.out 'a.c:main:1 a.c:gone:2'
	make-fixture pdat counters 7
	status 0 prof-report record -n 2 -o new -- sh -c 'cd /; cat "$OLDPWD/counters" >>"$TI_PROFDATA"'
	rm ./*.out
	equal "$(cells new functions function,calls)" main,14
}

test_the_frozen_recording_opens_whole() {
	local change
	status 0 prof-report "$SAMPLES/recording" --strict --format=json
	equal "$(jq -c '[.label, (.runs | length)]' out)" '["sample",2]'
	equal "$(cells "$SAMPLES/recording" kernels kernel,launches,host_ms)" "scale,2,0.0220000"
	equal "$(cells "$SAMPLES/recording" lines line,max_stall_pct,source)" '2,30.000000,"out[i] = 2 * in[i];"'

	cp -r "$SAMPLES/recording" copy
	for change in '.runs[1].exit_status = 1' '.runs[1].signal = 9' '.runs[1].cut_short = true' \
		'.runs[1].files = []' '.runs_wanted = 3' '.format_version = 2' '.build_files = ["../demo/edges.aocx"]'; do
		jq "$change" "$SAMPLES/recording/recording.json" >copy/recording.json
		status 2 prof-report diff "$SAMPLES/recording" copy
	done
	jq '.later = {} | .runs[0].later = 1' "$SAMPLES/recording/recording.json" >copy/recording.json
	status 0 prof-report diff "$SAMPLES/recording" copy --strict
}

# ---- XRT's settings and files ----

test_xrt_gets_the_users_settings_with_ours() {
	printf '\xef\xbb\xbf[Debug]\r\nopencl_trace=true\r\ndevice_trace = fine\r\nprofiling_directory=out\r\n' >xrt.ini
	printf '[Runtime]\nverbosity=5\nnonsense\n[Debug]\nstall_trace=all\nhost_trace=false' >>xrt.ini
	cp xrt.ini original
	status 2 prof-report record -- sh -c 'cd /; grep -v "^#" "$XRT_INI_PATH"'
	has err "xrt.ini:7: is no group, key or comment"
	equal "$(paste -sd ' ' out)" "[Debug] device_trace=fine stall_trace=all host_trace=true profile=true \
timeline_trace=true data_transfer_trace=fine [Runtime] verbosity=5"
	cmp xrt.ini original
}

# With two, XRT counts each OpenCL transfer twice.
test_only_one_of_xrts_interfaces_is_traced() {
	local keys
	for keys in :host opencl:host 'opencl native_xrt:host' 'host native_xrt:host' native_xrt:native_xrt; do
		# shellcheck disable=SC2086
		(echo '[Debug]' && printf '%s_trace=true\n' ${keys%:*}) >xrt.ini
		status 2 prof-report record -- sh -c 'grep -E "^(host|opencl|native_xrt)_trace" "$XRT_INI_PATH"'
		equal "$(cat out)" "${keys#*:}_trace=true"
	done
	status 2 env Debug.opencl_trace=true prof-report record -- env
	lacks out opencl_trace
}

test_the_users_settings_are_found_in_xrts_order() {
	local place
	mkdir bin
	printf '#!/bin/sh\ngrep from "$XRT_INI_PATH"\n' >bin/host
	chmod +x bin/host
	export XRT_INI_PATH=first.ini SDACCEL_INI_PATH=second.ini
	for place in sdaccel.ini xrt.ini bin/sdaccel.ini bin/xrt.ini second.ini first.ini; do
		printf '[Runtime]\nfrom=%s\n' "$place" >"$place"
		status 2 prof-report record -- env bin/host
		equal "$(cat out)" "from=$place"
	done
}

test_what_xrts_run_summary_lists_is_collected() {
	echo mine >notes.txt
	status 0 prof-report record -o new -- sh -c 'cp "$0"/* .; echo result >result.csv; echo "Target device: d" >power.csv
		jq ".files += [{name: \"power.csv\"}, {name: \"notes.txt\"}]" "$0/xrt.run_summary" >xrt.run_summary' "$SAMPLES/xrt-run"
	equal "$(cd new/run-1 && echo *)" "device_trace_0.csv opencl_trace.csv power.csv summary.csv xrt.run_summary"
	equal "$(cat notes.txt result.csv)" $'mine\nresult'
	equal "$(cells new kernels kernel,launches)" "$(cells "$SAMPLES/xrt-run" kernels kernel,launches)"
}

# ---- Builds ----

test_stale_and_unprofiled_builds_do_no_harm() {
	demo_here
	printf 'kernel load_frame\nglobal read 32 k.cl:1 valid=1\nclock 1\n' | make-fixture sketch other
	mv other/app.aocx a_stale.aocx
	make-fixture pack a_plain.aocx .acl.board:b
	head -c 500 edges.aocx >a_cut.aocx
	cp edges.aocx same.aocx
	status 0 prof-report record -o new --strict -- "$HOST" rows
	equal "$(manifest new .build_files)" '["build/edges.aocx"]'

	rm edges.aocx same.aocx
	status 0 prof-report record -o timings -- "$HOST" rows
	has err "[build-not-kept]"
	equal "$(cells timings kernels launches)" "6 6 6"
	status 2 prof-report record -o named --build=a_stale.aocx -- "$HOST" rows
	has err "[other-build]"
}

test_of_two_builds_that_fit_only_a_named_one_is_kept() {
	demo_here
	echo "Actual clock freq: 300" >fit
	prof-report sections set edges.aocx .acl.quartus_report fit -o faster.aocx >/dev/null
	status 0 prof-report record -o unclear -- "$HOST" rows
	has err "fits each of edges.aocx, faster.aocx"
	equal "$(manifest unclear .build_files)" "[]"
	status 0 prof-report record -o argument -- "$HOST" rows 0 faster.aocx
	has out "300 MHz"
	status 0 prof-report record -o option --build=edges.aocx -- "$HOST" rows 0 faster.aocx
	has out "200 MHz"
}

test_a_host_may_move_to_its_own_folder() {
	mv demo bin
	cp bin/profile.mon rows
	printf '#!/bin/sh\ncd bin && head -n 5 ../rows | "%s" -\n' "$HOST" >bin/host
	chmod +x bin/host
	status 0 prof-report record -o new -- bin/host
	equal "$(cells new kernels launches)" "1 1 1"
	equal "$(manifest new .build_files)" '["build/edges.aocx"]'
	cmp rows bin/profile.mon
}

test_source_from_disk_is_kept_as_it_was() {
	printf 'kernel k\nglobal read 32 device/k.cl:2 valid=50\nclock 100\n' | make-fixture sketch .
	mv profile.mon rows
	mkdir device
	printf 'first\nas compiled\n' >device/k.cl
	status 0 prof-report record -o new -- "$HOST" rows
	status 0 prof-report record -o without --no-disk-sources -- "$HOST" rows
	printf 'first\nedited\n' >device/k.cl
	equal "$(cells new lines source)" "as compiled"
	lacks without/build/app.aocx "as compiled"
}

test_of_a_oneapi_executable_only_the_data_is_kept() {
	local expected
	make-fixture pack plain.aocx .acl.board:b .acl.fpga.bin:bitstream
	cat plain.aocx demo/edges.aocx >images
	make-fixture pack app.fpga .text:machine-code __CLANG_OFFLOAD_BUNDLE__sycl-fpga_aocx-intel-unknown=images
	expected=$(prof-report app.fpga demo/profile.mon --format=csv --table=accesses 2>/dev/null)
	status 0 prof-report record -o new -- "$HOST" demo/profile.mon 0 app.fpga
	lacks new/build/app.fpga bitstream
	lacks new/build/app.fpga machine-code
	rm app.fpga
	equal "$(prof-report new --format=csv --table=accesses 2>/dev/null)" "$expected"
}

# ---- The user's files ----

test_old_files_are_neither_taken_nor_touched() {
	old_files
	status 0 prof-report record -n 2 -o new -- "$HOST" demo/profile.mon
	equal "$(manifest new '[.runs[].files[]]')" '["run-1/profile.mon","run-2/profile.mon"]'
	old_files_are_back
}

test_a_file_of_the_programs_own_with_a_profiles_name_is_kept_but_is_no_profile() {
	status 0 prof-report record -o new -- sh -c 'echo a,b >summary.csv; "$0" demo/profile.mon' "$HOST"
	equal "$(cat new/run-1/summary.csv)" a,b
	status 2 prof-report record -n 2 -o once -- sh -c 'echo a,b >summary.csv; [ -e ran ] || "$0" demo/profile.mon; touch ran' "$HOST"
	has err "run 2 of 2 left no profile"
	status 2 prof-report diff new once
}

test_a_folder_on_another_file_system() {
	local far
	far=$(mktemp -d -p /dev/shm)
	# shellcheck disable=SC2064
	trap "rm -r '$far'" EXIT
	old_files
	status 0 prof-report record -n 2 -o "$far" -- "$HOST" demo/profile.mon
	cmp demo/profile.mon "$far/run-2/profile.mon"
	old_files_are_back
}

test_a_signal_is_passed_on_and_the_recording_shows_it() {
	local signal
	old_files
	for signal in INT TERM HUP; do
		rm -f started
		env --default-signal prof-report record -n 3 -o "$signal" -- sh -c 'trap "\"$0\" demo/profile.mon; exit 0" $1
			touch started; while sleep 0.02; do :; done' "$HOST" "$signal" >out 2>err &
		await test -e started
		kill "-$signal" $!
		ends_with 2 $!
		equal "$(manifest "$signal" '[.runs[] | .cut_short, .exit_status, .files]')" '[true,0,["run-1/profile.mon"]]'
		old_files_are_back
		status 2 prof-report diff "$signal" "$signal"
	done
}

# script(1) gives it a terminal, which sends the signal to the command itself.
test_ctrl_c_reaches_the_command_once() {
	old_files
	cat >host <<-EOF
		#!/bin/sh
		trap 'echo >>interrupts' INT
		touch started
		until [ -e interrupts ]; do sleep 0.02; done
		sleep 0.2
		"$HOST" demo/profile.mon
	EOF
	chmod +x host
	(await test -e started && printf '\3' && await test ! -e .prof-report-lock) |
		SHELL=/bin/sh status 2 script -qec 'exec env --default-signal prof-report record -n 3 -o new -- ./host' /dev/null
	has out "stopped; recorded 0 of 3 runs"
	equal "$(wc -l <interrupts)" 1
	cmp demo/profile.mon new/run-1/profile.mon
	old_files_are_back
}

test_a_host_that_outlives_its_script_is_waited_for() {
	old_files
	status 0 prof-report record -n 2 -o new -- sh -c '(sleep 0.2; "$0" demo/profile.mon) &' "$HOST"
	equal "$(cells new kernels launches)" "12 12 12"
	old_files_are_back

	prof-report record -o stopped -- sh -c 'sh -c "touch started; exec sleep 600"; true' 2>err &
	await test -e started
	kill $!
	ends_with 2 $!
	old_files_are_back
}

test_children_that_are_not_the_commands_are_not_waited_for() {
	status 0 timeout 60 bash -c 'exec prof-report record -- "$0" demo/profile.mon 2> >(cat >log)' "$HOST"
}

is_unlocked() {
	flock --nonblock .prof-report-lock true
}

test_nobody_else_records_here_until_a_killed_recordings_command_has_ended() {
	old_files
	prof-report record -n 2 -o killed -- sh -c 'trap "" TERM; touch started
		until [ -e finish ] || [ ! -e started ]; do sleep 0.02; done; echo late >profile.mon' 2>log &
	await test -e started
	refused "[folder-busy]" prof-report record -o second -- true
	kill -KILL $!
	ends_with 137 $!
	fingerprint "$ASIDE" | diff before -
	has "$ASIDE/README" "These files are yours"
	equal "$(manifest killed '[.runs_wanted, .runs]')" "[2,[]]"
	refused "[folder-busy]" prof-report record -o second -- true

	touch finish
	await is_unlocked
	status 0 prof-report record -o second -- "$HOST" demo/profile.mon
	has err "put back opencl_trace.csv, profile.mon, summary.csv"
	equal "$(cat profile.mon.~1~)" late
	old_files_are_back
}

# spoil_each CALLS FAULT: the fault strikes at the first such call, then at the second, and so on.
spoil_each() {
	local nth
	for ((nth = 1; ; nth++)); do
		rm -rf new next failed
		tampered "$1:$2:when=$nth" prof-report record -n 2 -o new -- "$HOST" rows || break
		# Whatever claims to be whole must be.
		if [[ ! -e failed ]] || prof-report diff new new &>/dev/null; then
			equal "$(cells new kernels launches,cycles)" "$(cells whole kernels launches,cycles)"
		fi
		status 0 prof-report record -o next -- "$HOST" rows
		old_files_are_back
	done
	((nth > 2)) || fail "$1 was hardly called"
}

test_a_kill_at_any_step_loses_nothing() {
	demo_here
	old_files
	status 0 prof-report record -n 2 -o whole -- "$HOST" rows
	spoil_each renameat2 signal=KILL
	spoil_each fsync signal=KILL
}

test_a_full_disk_at_any_step_loses_nothing() {
	demo_here
	old_files
	status 0 prof-report record -n 2 -o whole -- "$HOST" rows
	spoil_each renameat2 error=ENOSPC
	spoil_each '?mkdir,mkdirat' error=ENOSPC
	spoil_each fsync error=ENOSPC
}

test_a_write_that_fails_halfway_loses_nothing() {
	demo_here
	old_files
	status 2 bash -c 'ulimit -f 4; exec prof-report record -n 2 -o new -- "$0" rows' "$HOST"
	has err "edges.aocx: cannot be written"
	equal "$(ls -A new/build)" ""
	status 2 prof-report diff new new
	old_files_are_back
}

run_tests
