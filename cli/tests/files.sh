#!/usr/bin/env bash
# The doctor, editing containers, and care with files.
source "$(dirname "$0")/harness.sh"

test_doctor_on_a_healthy_folder() {
	echo "int main;" >demo/host.c
	(cd demo && prof-report doctor) >out
	golden doctor.txt
}

test_doctor_lists_every_problem() {
	mkdir sick
	head -c 2000 demo/edges.aocx >sick/cut.aocx
	make-fixture pack sick/plain.aocx .acl.board:b
	echo "version https://git-lfs.github.com/spec/v1" >sick/lfs.aocx
	head -c 500 "$SAMPLES/profile.json" >sick/profile.json
	: >sick/profile.mon
	echo hello >notes.txt
	status 1 prof-report doctor sick sick/plain.aocx notes.txt
	golden doctor-sick.txt
}

test_doctor_without_a_run() {
	rm demo/profile.mon demo/edges.source
	status 1 prof-report doctor demo
	has out "[no-profile]"
	has out "[source-missing]"
	make-fixture pack emulated.aocx .acl.emulator_object.linux:x
	status 1 prof-report doctor emulated.aocx
	has out "[emulator-build]"
	head -c 64 /dev/zero >pprofout.pdat
	status 1 prof-report doctor pprofout.pdat
	has out "printf"
}

test_a_folder_may_hold_other_things() {
	prof-report demo >expected
	make-fixture pack demo/edges.aoco .acl.board:b
	prof-report fix-paths demo/edges.aocx -o demo/fixed.aocx >/dev/null
	prof-report demo --format=json -o demo/baseline.json
	prof-report demo --format=json -o demo/baseline.json
	cp "$BUILD/fixtures/make-fixture" demo/host
	cp demo/profile.mon demo/profile.mon.bak
	mkfifo demo/pipe
	prof-report demo --strict | cmp - expected
}

# Offsets that are no multiple of 128, by an independent reader.
misaligned_sections() {
	readelf -SW "$1" | sed -n 's/.*\(PROGBITS\|STRTAB\) *[0-9a-f]* \([0-9a-f]*\).*/\2/p' | grep -cv '[08]0$' || true
}

test_sections() {
	status 0 prof-report sections list demo/edges.aocx
	has out .acl.fpga.bin
	prof-report sections print demo/edges.aocx .acl.profiler.xml | cmp - "$ROOT/fixtures/demo/profiler.xml"
	printf 'a\0b' >data
	status 0 prof-report sections set demo/edges.aocx .acl.board data -o replaced.aocx
	status 0 prof-report sections set replaced.aocx .acl.new data -o added.aocx
	prof-report sections print added.aocx .acl.board | cmp - data
	prof-report sections print added.aocx .acl.new | cmp - data
	prof-report sections print added.aocx .acl.profiler.xml | cmp - "$ROOT/fixtures/demo/profiler.xml"
	equal "$(misaligned_sections added.aocx)" 0
	refused "has no section '.acl.nope'" prof-report sections print demo/edges.aocx .acl.nope
	refused "-o OUT or --in-place" prof-report sections set demo/edges.aocx .acl.board data
	refused "not a container" prof-report sections list demo/profile.mon
}

test_fix_paths() {
	status 0 prof-report fix-paths demo/edges.aocx -o fixed.aocx
	has out "device/pixels.h -> /home/user/edges/device/pixels.h (1 place)"
	prof-report sections print fixed.aocx .acl.profiler.xml | cmp - <(sed 's|="device/|="/home/user/edges/device/|' "$ROOT/fixtures/demo/profiler.xml")
	cmp <(prof-report sections print fixed.aocx .acl.fpga.bin) <(prof-report sections print demo/edges.aocx .acl.fpga.bin)
	equal "$(misaligned_sections fixed.aocx)" 0
	status 0 prof-report fix-paths fixed.aocx demo/edges.source -o again.aocx
	has out "Nothing to change"
	cmp fixed.aocx again.aocx
	refused "no source table" prof-report fix-paths fixed.aocx -o again.aocx
	chmod 640 demo/edges.aocx
	status 0 prof-report fix-paths demo/edges.aocx --in-place
	cmp fixed.aocx demo/edges.aocx
	equal "$(stat -c %a demo/edges.aocx)" 640
}

test_an_input_is_never_overwritten() {
	cp -r demo kept
	ln -s demo/edges.source link
	refused "is an input" prof-report demo -o demo/profile.mon
	refused "is an input" prof-report demo/edges.aocx demo/profile.mon -o link
	refused "is an input" prof-report fix-paths demo/edges.aocx -o demo/edges.aocx
	refused "is an input" prof-report diff demo demo --junit=demo/edges.aocx
	status 2 prof-report diff gone demo --junit=demo/edges.aocx
	diff -r demo kept
}

# kept FILE: no option replaces it, though the command does not read it.
kept() {
	cp "$1" before
	refused "will not be overwritten" prof-report demo -o "$1" --format=text
	refused "will not be overwritten" prof-report diff demo demo --junit="$1"
	status 2 prof-report diff demo gone --junit="$1"
	refused "will not be overwritten" prof-report sections print demo/edges.aocx .acl.board -o "$1"
	refused "will not be overwritten" prof-report fix-paths demo/edges.aocx -o "$1"
	refused "will not be overwritten" prof-report fix-paths demo/edges.aocx -o "$1" --in-place
	cmp "$1" before
}

test_no_profile_build_or_report_is_overwritten() {
	local file
	mkdir other
	cp demo/* "$SAMPLES"/{profile.json,summary.csv,csynth.xml,counts.csv,report-ndjson/*} other
	cp demo/profile.mon other/renamed.txt
	gzip <demo/profile.mon >other/packed
	head -c 30 other/packed >other/cut
	head -c 2000 demo/edges.aocx >other/cut-build
	echo garbled >other/garbled.mon
	tail -n +2 "$SAMPLES/user_events.csv" >other/headless.csv
	iconv -t UTF-16 "$SAMPLES/summary.csv" >other/wide.csv
	echo "<!DOCTYPE html><title>Report: edges</title>" >other/report.html
	echo "== Vitis HLS Report for 'blur'" >other/csynth.rpt
	echo "kernel void k() {}" >other/k.cl
	ln -s garbled.mon other/link.txt
	for file in other/*; do
		kept "$file"
	done
	equal "$(find . -name '.prof-report-*')" ""
}

test_a_baseline_is_kept_while_it_is_read() {
	prof-report demo -o base.json
	cp base.json before
	refused "is an input" prof-report diff base.json demo -o base.json
	refused "is an input" prof-report diff --base=base.json demo --junit=./base.json
	refused "is an input" sh -c 'prof-report - -o base.json <base.json'
	cmp base.json before
}

test_our_own_output_is_replaced() {
	local name format
	for name in result summary.csv profile.json; do
		for format in csv json html trace sarif; do
			prof-report demo --format=$format -o $name
		done
		prof-report diff demo demo --format=json -o $name
		prof-report history demo demo --format=json -o $name
		prof-report diff demo demo --junit=$name >/dev/null
		prof-report demo --format=csv -o $name
	done
	for format in text markdown quickfix text; do
		prof-report demo --format=$format --color=always -o result
	done
	prof-report annotate demo -o result
	prof-report doctor demo -o result
	prof-report demo -o result
	prof-report demo | cmp - result
	prof-report fix-paths demo/edges.aocx -o fixed.aocx >/dev/null
	status 0 prof-report fix-paths demo/edges.aocx -o fixed.aocx
}

test_the_format_follows_the_name_of_the_file() {
	local pair
	for pair in json:json CSV:csv md:markdown htm:html html:html trace.json:trace sarif:sarif \
		sarif.json:sarif txt:text json.d:text; do
		prof-report demo -o "a.${pair%:*}"
		prof-report demo --format="${pair#*:}" | cmp - "a.${pair%:*}"
	done
	prof-report demo -o b.json --format=csv
	cmp b.json a.CSV
	prof-report diff demo demo -o diff.json
	equal "$(jq -r .format diff.json)" prof-report-diff
	refused "sarif" prof-report diff demo demo -o diff.sarif
	refused "writes only text" prof-report annotate demo -o source.html
	refused "does not compress" prof-report demo -o base.json.gz
}

# Neither stream has a line that a CI runner would obey, though the user's text is there.
gives_no_orders() {
	"$@" >out 2>&1 || true
	has out "made"
	! LC_ALL=C grep -E $'^( |\t|\xc2\xa0|\xe3\x80\x80|\033\\[[0-9;]*m)*::|##(vso|teamcity)?\\[' out || fail "from: $*"
}

test_users_text_gives_a_ci_runner_no_orders() {
	local label format words
	words=$(printf '::error::made %.0s' {1..30})
	for label in '::error::made' $'\xc2\xa0::error::made' $'\xe3\x80\x80 ::error::made' "a $words" \
		'a ##[error]made' '###vso[task.complete]made' "##teamcity[made]"; do
		sed "s/steady state/$label/" "$SAMPLES/user_events.csv" >user_events.csv
		for format in text markdown csv json html; do
			gives_no_orders prof-report user_events.csv --format=$format --table=ranges
			gives_no_orders prof-report diff user_events.csv "$SAMPLES/user_events.csv" --format=$format
		done
		gives_no_orders prof-report user_events.csv --format=trace
		gives_no_orders prof-report user_events.csv --color=always --table=timeline,ranges
		gives_no_orders prof-report user_events.csv --max=ranges.count=0
		prof-report demo --format=json | jq --arg text "$label" '
			.diagnostics = [{severity: "warning", cause: $text, remedy: $text}] | .label = $text
			| .tables.findings[] |= (.file = $text | .evidence = $text)' >saved.json
		for format in text markdown quickfix sarif; do
			gives_no_orders prof-report saved.json --format=$format
		done
		gives_no_orders prof-report history saved.json demo
	done
}

with_small_disk() {
	(ulimit -f 1 && "$@")
}

test_a_failed_write_loses_nothing() {
	cp -r demo kept
	echo old >report.html
	refused "cannot be written" with_small_disk prof-report demo --format=html -o report.html
	refused "cannot be written" with_small_disk prof-report fix-paths demo/edges.aocx --in-place
	equal "$(cat report.html)" old
	diff -r demo kept
	equal "$(find . -name '.prof-report-*')" ""
	status 2 sh -c 'prof-report demo >/dev/full'
	has err "No space left"
}

test_a_closed_pipe_is_quiet() {
	make-fixture rows long 2 1
	{ prof-report long --table=launches --format=csv 2>err || true; } | head -n 1 >out
	(trap '' PIPE && prof-report long --table=launches --format=csv 2>>err | head -n 1 >>out)
	equal "$(cat err)" ""
	equal "$(grep -c '^kernel,launch' out)" 2
}

slow_rows() {
	head -c 300000 long/profile.mon
	sleep 1
	tail -c +300001 long/profile.mon
}

test_progress_shows_on_a_terminal_only() {
	make-fixture rows long 2 1
	export -f slow_rows
	SHELL=$BASH script -qec "slow_rows | prof-report -" /dev/null >terminal
	has terminal "Reading: "
	slow_rows | prof-report - >out 2>err
	lacks err "Reading"
}

test_a_folder_whose_run_crashed_is_named() {
	mkdir crashed empty source build run
	cp demo/edges.{aocx,source} crashed
	cp demo/edges.{aocx,source} build
	cp demo/profile.mon run
	touch source/edges.cl
	status 2 prof-report demo crashed empty source --strict
	has err "crashed: has no run"
	has err "empty: has no run"
	has err "source: has no run"
	status 0 prof-report build run --strict
}

test_ranges_join_the_run_beside_them_in_any_order() {
	mkdir other
	cp "$SAMPLES/user_events.csv" demo
	sed 's/^PID,.*/PID,1/' "$SAMPLES/user_events.csv" >other/user_events.csv
	status 1 prof-report doctor other demo
	has out "demo/profile.mon + demo/user_events.csv"
	has out "other: has no run of its own"
}

test_saved_reports_remember_each_selection() {
	prof-report demo --format=json >all.json
	prof-report demo --launch=1 --format=json >first.json
	status 0 prof-report diff --base=first.json --base=all.json demo
	has err "and the report before it with --launch=1"
	prof-report demo --kernel='*_*' --format=json >some.json
	status 0 prof-report some.json --kernel=load_frame
	has out "--kernel=*_*, then"
	has out "findings were worked out"
}

test_a_read_only_file_is_not_replaced() {
	echo kept >report.txt
	chmod a-w report.txt
	refused "read-only" prof-report demo -o report.txt
	equal "$(cat report.txt)" kept
}

test_the_output_and_junit_are_two_files() {
	refused "same file" prof-report diff demo demo -o result --junit=demo/../result
	[[ ! -e result ]] || fail "it was written"
}

# strace sends the signal between the last write and the rename.
test_a_signal_leaves_no_temporary_file() {
	local name actual

	mkdir results
	for name in INT TERM HUP; do
		actual=0
		env --default-signal strace -o /dev/null -e inject=fsync:signal="$name" prof-report demo -o results/report.txt || actual=$?
		equal "$actual" "$((128 + $(kill -l "$name")))"
		equal "$(ls -A results)" ""
	done 2>/dev/null
}

run_tests
