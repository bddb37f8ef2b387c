#!/usr/bin/env bash
# The manual and the completions say what the program does.
source "$(dirname "$0")/harness.sh"

# scdoc escapes underscores.
page() {
	sed 's/\\_/_/g' "$ROOT/man/$1.scd" >page
}

test_every_option_is_documented_and_completed() {
	local option
	page prof-report.1
	for option in $(prof-report help all | sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p'); do
		has page "*$option*"
		has "$ROOT/cli/completion/prof-report.bash" "$option"
		has "$ROOT/cli/completion/prof-report.zsh" "$option"
	done
	equal "$option" --version
}

test_every_table_and_column_is_documented() {
	local table column
	page prof-report-metrics.7
	for table in $(prof-report help tables | sed -n '/^Tables/,/^$/s/^  \([a-z]*\).*/\1/p'); do
		has page "*$table*"
		has "$ROOT/cli/completion/prof-report.bash" "$table"
		has "$ROOT/cli/completion/prof-report.zsh" "$table"
		for column in $(prof-report --help --table="$table" | awk '/^ / { print $1 }'); do
			grep -qw -- "$column" page || fail "column $column is not in the manual"
		done
	done
	equal "$table" variants
}

test_every_message_can_be_looked_up() {
	page prof-report-troubleshooting.7
	diff <(sed -n 's/^[A-Z_]*PROBLEM([A-Z0-9_]*, "\([^"]*\)".*/\1/p' "$ROOT/lib/base/problems.def" | sort) <(sed -n 's/^\*\[\(.*\)\]\*.*/\1/p' page | sort)
}

test_bash_completes() {
	# shellcheck source=../completion/prof-report.bash
	source "$ROOT/cli/completion/prof-report.bash"
	COMP_WORDS=(prof-report --table "=" "kernels,li") COMP_CWORD=3
	_prof_report
	equal "${COMPREPLY[*]}" "kernels,lines"
	COMP_WORDS=(prof-report sections pr) COMP_CWORD=2
	_prof_report
	equal "${COMPREPLY[*]}" "print"
	COMP_WORDS=(prof-report record --sh) COMP_CWORD=2
	_prof_report
	equal "${COMPREPLY[*]}" "--shared-counters"
	COMP_WORDS=(prof-report record -- ./host --sh) COMP_CWORD=4
	_prof_report
	equal "${COMPREPLY[*]}" ""
}

test_the_examples_of_the_libraries_run() {
	"$BUILD/man/libprofreport_example" demo >out
	has out "store_rotated stalls 66.7%"
	"$BUILD/man/libprofmark_example"
	status 0 prof-report user_events.csv --format=csv --table=ranges --columns=label,count
	has out "frame,3"
}

# Runs the prof-report commands in the documents' code blocks, in a folder with the files that they name.
run_commands_in() {
	local command count=0 fence='```'
	mkdir -p run runs nightly
	cp demo/edges.aocx app.aocx
	cp demo/edges.source app.source
	cp demo/profile.mon "$SAMPLES"/{profile.json,summary.csv,opencl_trace.csv,user_events.csv,counts.csv} .
	cp demo/* run
	cp -r "$SAMPLES/xrt-run" "$ROOT/fixtures/demo/report" .
	for command in 1 2 3 4 5; do cp -r demo "runs/$command"; done
	prof-report demo --format=json -o baseline.json
	make-fixture ti-program app.out 'a.c:main:1'
	make-fixture pdat pprofout.pdat 1
	printf '#!/bin/sh\nexec "%s" demo/profile.mon\n' "$ROOT/fixtures/intel_host.sh" | tee host app.fpga >load-and-run
	chmod +x host app.fpga load-and-run
	while read -r command; do
		# A recording needs a new folder, and the recipes share their names.
		[[ ! $command =~ record.*\ -o\ ([a-z-]+) ]] || rm -rf "${BASH_REMATCH[1]}"
		GITHUB_SHA=1a2b3c4 GITHUB_STEP_SUMMARY=summary.md status 0 bash -c "$command"
		count=$((count + 1))
	done < <(sed -n "/^$fence/,/^$fence/p" "$@" | sed -n 's/^[[:space:]]*\(- \|- run: \|run: \)\?\(prof-report .*\)/\2/p' | sed 's/\\_/_/g')
	((count))
}

test_the_commands_of_the_ci_guide_run() {
	blocks_of ini "$ROOT/docs/ci.md" >profile.rules
	run_commands_in "$ROOT/docs/ci.md"
	has summary.md "PASS"
	xmllint --noout junit.xml
}

test_the_commands_of_the_readme_run() {
	mkdir project
	cp -r "$BUILD/fixtures/demo/hls/plain" project/solution1
	cp -r "$BUILD/fixtures/demo/hls/banked" project/solution2
	run_commands_in "$ROOT/README.md"
}

test_the_readme_quotes_the_demo_as_it_is() {
	local fence='```'
	sed -n "/^${fence}text/,/^$fence/p" "$ROOT/README.md" | grep -v "^$fence" >quoted
	has quoted "Findings"
	equal "$(grep -vxFf <(prof-report demo) quoted || true)" ""
}

# blocks_of LANGUAGE FILE: the lines inside the file's code blocks of that language.
blocks_of() {
	awk -v opening='```'"$1" '/^```/ { inside = $0 == opening; next } inside' "$2"
}

# Types the "$ " lines of a transcript into this shell, and prints the transcript that results.
# A command may fail only if the next one is "echo $?", which puts its status in the transcript.
replay() {
	local commands=() i result=0
	mapfile -t commands < <(sed -n 's/^\$ //p' "$1")
	for i in "${!commands[@]}"; do
		echo "\$ ${commands[i]}"
		if [[ ${commands[i]} == 'echo $?' ]]; then
			echo "$result"
			continue
		fi
		result=0
		eval "${commands[i]}" 2>&1 || result=$?
		((result == 0)) || [[ ${commands[i + 1]:-} == 'echo $?' ]] || fail "status $result from: ${commands[i]}"
	done
}

test_the_readme_shows_what_compare_prints() {
	mkdir -p fixtures/demo
	cp -r "$BUILD/fixtures/demo/hls" fixtures/demo
	blocks_of console "$ROOT/README.md" >quoted
	has quoted '$ prof-report compare'
	(cd fixtures && replay ../quoted) | diff -u quoted -
}

test_the_guide_names_files_that_can_be_read() {
	run_commands_in "$ROOT/docs/guide.md"
}

test_the_guide_shows_what_its_commands_print() {
	mkdir -p build/fixtures
	ln -s "$BUILD/cli" build/cli
	cp -r "$BUILD/fixtures/demo" build/fixtures
	blocks_of console "$ROOT/docs/guide.md" >quoted
	has quoted '$ prof-report diff'
	(replay quoted) >printed
	diff -u quoted printed
}

test_the_guide_quotes_the_fix_as_it_is() {
	blocks_of c "$ROOT/docs/guide.md" >quoted
	has quoted "__kernel void store_rotated"
	sed -n '/^#define ROWS/,$p' "$ROOT/fixtures/demo/tiled/device/edges.cl" | diff -u quoted -
}

# Its counters are made up, so nothing else holds them to the source: six frames of 2^20 pixels.
test_the_tiled_demo_moves_each_pixel_once() {
	status 0 prof-report doctor "$BUILD/fixtures/demo/tiled"
	status 0 prof-report "$BUILD/fixtures/demo/tiled" --strict --format=json --table=accesses
	jq -c '[.tables.accesses[] | select(.bytes)] | group_by([.kernel, .memory, .op]) | map(map(.bytes) | add) | [length, unique]' out >sums
	equal "$(cat sums)" "[6,[$((6 * 4 * 2 ** 20))]]"
}

test_the_commands_of_the_manual_run() {
	run_commands_in "$ROOT"/man/prof-report{.1,-metrics.7}.scd
}

run_tests
