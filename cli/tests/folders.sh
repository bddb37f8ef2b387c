#!/usr/bin/env bash
# Folders as users have them: every file that may be a profile's is accounted for.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

# is_data_loss CAUSE: the demo folder's run2.csv* draws a warning, and stops a gate.
is_data_loss() {
	status 0 prof-report demo --table=inputs --format=csv
	has err "[damaged-file]"
	has err "$1"
	grep -q '^run2.*,damaged,' out
	status 1 prof-report doctor demo
	refused "[damaged-file]" prof-report demo --max=kernels.launches=100
	rm demo/run2.csv*
}

test_a_damaged_profile_is_a_warning_whatever_its_name() {
	mv demo/{profile,run1}.mon
	gzip <demo/run1.mon | head -c -100 >demo/run2.csv.gz
	is_data_loss "cut off"
	iconv -t UTF-16 demo/run1.mon >demo/run2.csv
	is_data_loss "iconv -f UTF-16"
	iconv -t UTF-16BE "$SAMPLES/summary.csv" >demo/run2.csv
	is_data_loss "iconv -f UTF-16"
	head -c 900 "$ROOT/fixtures/demo/profiler.xml" >demo/run2.csv
	is_data_loss "the profiler XML is cut"
	tail -n +2 "$SAMPLES/xrt-run/summary.csv" >demo/run2.csv
	is_data_loss "is an unknown file"
	tail -n +3 "$SAMPLES/xrt-run/opencl_trace.csv" >demo/run2.csv
	is_data_loss "is an unknown file"
	{ echo "Done." && cat "$SAMPLES/profile.json"; } >demo/run2.csv.json
	is_data_loss "is an unknown file"
	head -c 5000 /dev/zero >demo/run2.csv.mon
	is_data_loss "power cut"
	printf 'BZh9' >demo/run2.csv.mon.bz2
	is_data_loss "packed with bzip2"
}

test_alone_it_is_an_error() {
	iconv -t UTF-16 demo/profile.mon >demo/run.csv
	rm demo/profile.mon
	refused "[utf-16]" prof-report demo
}

test_a_run_that_lost_its_start_is_not_passed_over() {
	mv demo/{profile,run1}.mon
	tail -c +10 demo/run1.mon >demo/run2.csv
	refused "run2.csv:1" prof-report demo
}

test_other_damaged_files_are_nobodys_business() {
	echo "buy milk" | iconv -t UTF-16 >demo/notes.txt
	seq 10000 | gzip | head -c 5000 >demo/log.gz
	ln -s nowhere demo/libgone.so
	seq 10000 | gzip | head -c 12 >demo/results.csv.gz
	printf 'Entity,ALMs\ntop,12\n' >demo/summary.csv
	gzip <demo/profile.mon | head -c -100 >demo/profile.mon.old
	prof-report demo --format=json | iconv -t UTF-16 >baseline.json
	mv baseline.json demo
	status 0 prof-report demo --strict
}

test_inputs_lists_what_is_left_out() {
	cp demo/profile.mon demo/profile.mon.bak
	printf 'BZh9' >demo/old.csv.bz2
	gzip <demo/profile.mon | gzip >demo/twice.csv.gz
	touch demo/empty.csv
	prof-report demo --format=json -o demo/baseline.json
	echo "buy milk" >demo/notes.txt
	status 0 prof-report demo --table=inputs --format=csv
	golden inputs.csv
}

launches_in() {
	prof-report "$1" --table=kernels --format=csv --columns=launches 2>err | sed -n 2p
}

test_a_gzipped_copy_counts_once() {
	gzip -k demo/profile.mon
	equal "$(launches_in demo)" 6
	has err "profile.mon.gz: is a copy of profile.mon"
	sed -i '/load_frame/{x;/./{x;b};x;h;d}' demo/profile.mon
	refused "[ambiguous-run]" prof-report demo
}

test_a_profile_json_with_its_signature_last_is_found_under_any_name() {
	mkdir runs
	make-fixture json runs/first.json 1
	make-fixture json runs/second.json 1 compact lists-first
	equal "$(prof-report runs --table=summary --format=csv --columns=run | tail -n 1)" 2
}

test_nothing_may_follow_gzip_data_but_more_of_it() {
	{ head -n 3 demo/profile.mon | gzip && tail -n +4 demo/profile.mon | gzip && head -c 99 /dev/zero; } >two.gz
	prof-report two.gz --format=csv 2>/dev/null | cmp - <(prof-report demo/profile.mon --format=csv 2>/dev/null)
	{ gzip <demo/profile.mon && cat demo/profile.mon; } >joined.gz
	refused "[joined-files]" prof-report joined.gz
	refused "[joined-files]" prof-report - <joined.gz
}

run_tests
