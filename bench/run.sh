#!/usr/bin/env bash
# Prints the tables of docs/performance.md, from inputs that it generates: run.sh BUILD_DIR
set -euo pipefail

build=$(realpath "$1")
root=$(realpath "$(dirname "$0")/..")
PATH=$build/cli:$build/fixtures:$build/bench:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# The median milliseconds of each command. They take turns, so that noise falls on all alike.
medians() {
	local rounds=$1 round
	shift
	# Not afterwards: the caller goes on as soon as it has read the medians.
	rm -f round*.json
	for ((round = 0; round < rounds; round++)); do
		hyperfine --shell=none --runs=1 --style=none --export-json="round$round.json" "$@"
	done
	jq -rs '[.[].results | map(.mean * 1000)] | transpose | map(sort | .[length / 2 | floor] * 10 | round / 10) | @tsv' round*.json
}

peak_mib() {
	/usr/bin/time -f %M -o peak "$@" >/dev/null 2>&1
	echo $(($(cat peak) / 1024))
}

ratio() {
	printf '%.2f' "$(jq -n "$1 / $2")"
}

# heading COLUMN...: starts a table whose first column is text.
heading() {
	printf '\n|'
	printf ' %s |' "$@"
	printf '\n|---|'
	printf -- '--:|%.0s' "${@:2}"
	printf '\n'
}

# target WORK MEASURED TARGET: a row of the table that is printed last.
target() {
	printf '| %s | %s | %s |\n' "$@" >>targets
}

# long_run NAME [WORK]: times the folder "run". With WORK, it is held against the target.
long_run() {
	local ours one_core loop lines awk_time
	sync
	read -r ours one_core loop lines < <(medians 15 "prof-report run" "taskset -c 0 prof-report run" \
		"digit-loop run/profile.mon" "wc -l run/profile.mon")
	awk_time=$(medians 1 "mawk -F, '{ for (i = 7; i <= NF; i++) sum[\$3, i] += \$i } END { for (k in sum) print k, sum[k] }' run/profile.mon")
	printf '| %s | %.0f | %.0f | %.0f | %.0f | %.0f | %s | %s |\n' "$1" "$ours" "$one_core" "$lines" "$loop" "$awk_time" \
		"$(ratio "$ours" "$lines")" "$(peak_mib prof-report run)"
	(($# == 1)) || target "$2" "$(ratio "$ours" "$lines") times as long" 2.5
}

long_runs() {
	heading profile.mon prof-report 'on one core' 'wc -l' 'digit loop' mawk 'prof-report / wc' MiB
	make-fixture rows run 100 1
	long_run '100 MB'
	make-fixture rows run 500 1
	long_run '500 MB' '500 MB of profile.mon, against wc -l'
	# Linux reads a cached file faster if it was written in large blocks, which helps wc most.
	dd if=run/profile.mon of=copy bs=4M status=none
	mv copy run/profile.mon
	long_run 'the same, copied in 4 MiB blocks' 'the same, copied in 4 MiB blocks'
	make-fixture rows run 1000 1
	long_run '1 GB'
	make-fixture rows run 100 40
	long_run '100 MB, wide rows'
}

json_files() {
	local form ours python mib
	heading '100 MB profile.json' prof-report json.load 'prof-report / json.load' MiB
	for form in indented compact; do
		make-fixture json profile.json 100 "$form"
		read -r ours python < <(medians 7 "prof-report profile.json" \
			"python3 -c 'import json; json.load(open(\"profile.json\"))'")
		mib=$(peak_mib prof-report profile.json)
		printf '| %s | %.0f | %.0f | %s | %s |\n' "$form" "$ours" "$python" "$(ratio "$ours" "$python")" "$mib"
		target "100 MB of $form profile.json, against json.load" \
			"$(ratio "$ours" "$python") times as long, in $mib MiB" '0.75, in 128 MiB'
	done
}

# one_case NAME ROUNDS COMMAND...
one_case() {
	printf '| %s | %.0f | %s |\n' "$1" "$(medians "$2" "${*:3}")" "$(peak_mib "${@:3}")"
}

# large_design NAME KERNELS ACCESSES_EACH
large_design() {
	make-fixture design design "$2" "$3"
	one_case "$1" 3 prof-report design
	one_case "diff of the same" 3 prof-report diff design design
}

other_inputs() {
	local night variant nights=()
	heading Input ms MiB
	make-fixture rows run 4 1
	one_case '4 MB profile.mon' 15 prof-report run
	prof-report run --format=json -o night.json
	truncate -s 500M bitstream
	prof-report sections set run/app.aocx .acl.fpga.bin bitstream --in-place >/dev/null
	one_case 'the same, with a 500 MB bitstream' 15 prof-report run
	for night in {1..1000}; do
		cp night.json "$night.json"
		nights+=("$night.json")
	done
	one_case 'history of 1,000 saved reports of it' 3 prof-report history "${nights[@]}"
	mkdir variants
	for variant in {1..200}; do
		cp -r "$build/fixtures/demo/hls/plain" "variants/$variant"
	done
	one_case 'compare of 200 HLS solutions' 3 prof-report compare variants
	"$root/fixtures/long_xrt_run.sh" xrt 250000
	one_case "XRT's OpenCL and device traces, a million events" 5 prof-report xrt
	large_design '1,000 kernels and source files' 1000 4
	large_design '10,000 kernels and source files' 10000 4
	large_design '10,000 accesses' 1 10000
	large_design '100,000 accesses' 1 100000
}

long_tables() {
	local text csv
	make-fixture rows run 247 1
	read -r text csv < <(medians 3 "prof-report run --table=launches" "prof-report run --table=launches --format=csv")
	heading 'A million launches' ms MiB
	printf '| --table=launches --format=csv | %.0f | %s |\n' "$csv" "$(peak_mib prof-report run --table=launches --format=csv)"
	printf '| the same as text | %.0f | %s |\n' "$text" "$(peak_mib prof-report run --table=launches)"
	target 'A long table as text, against CSV' "$(ratio "$text" "$csv") times as long" 2
	one_case 'as text, with --top=10' 3 prof-report run --table=launches --top=10
	target '--top=10 on a million launches' "$(peak_mib prof-report run --table=launches --top=10) MiB" '64 MiB'
	one_case 'as text, with --top=10 and --sort' 1 prof-report run --table=launches --top=10 --sort=-bytes
	target 'the same, with --sort' "$(peak_mib prof-report run --table=launches --top=10 --sort=-bytes) MiB" '64 MiB'
	one_case 'as text, with --sort alone' 1 prof-report run --table=launches --sort=-bytes
}

# page NAME FOLDER
page() {
	prof-report "$2" --format=html -o page.html
	printf '%s %.1f | %s |\n' "$(one_case "$1" 3 prof-report "$2" --format=html)" \
		"$(ratio "$(wc -c <page.html)" 1000000)" "$(node "$root/bench/open_page.js" page.html)"
}

pages() {
	heading 'HTML page' 'ms to write' MiB 'MB of page' 'ms to open'
	make-fixture design design 10 1000
	page '10,000 measured lines in 10 files' design
	make-fixture design design 1000 10
	page '10,000 measured lines in 1,000 files' design
	make-fixture rows run 247 1
	page 'a million launches' run
}

# least COMMAND...: the least of the numbers that five runs print.
least() {
	for _ in {1..5}; do "$@"; done | sort -n | head -n 1
}

# overlapping_ranges COUNT: each starts before any ends, and none lies inside another.
overlapping_ranges() {
	awk -v count="$1" 'BEGIN {
		print "HEADER\nVTF File Version,1.1\n\nSTRUCTURE\nGroup_Start,User and Internal Events\n\nMAPPING\n1,job\n\nEVENTS"
		for (i = 1; i <= count; i++) printf "%d,0,%d.000000,1,USER_RANGE,1,0\n", i, i
		for (i = 1; i <= count; i++) printf "%d,%d,%d.000000,1,USER_RANGE\n", count + i, i, count + i
		print "\nDEPENDENCIES"
	}' >"overlapping-$1.csv"
}

ranges() {
	local two_threads early late few many
	two_threads=$(least mark-cost 2)
	early=$(least flush-cost 1000)
	late=$(least flush-cost 1000000)
	overlapping_ranges 20000
	overlapping_ranges 200000
	read -r few many < <(medians 5 "prof-report overlapping-20000.csv" "prof-report overlapping-200000.csv")
	heading libprofmark Time
	printf '| %s | %.0f %s |\n' \
		'A call, from one thread' "$(least mark-cost 1)" ns \
		'A call, from each of two threads' "$two_threads" ns \
		'prof_flush() of 100 events, after 1,000' "$early" us \
		'the same, after a million' "$late" us \
		'The report on 20,000 ranges that all overlap' "$few" ms \
		'the same on 200,000' "$many" ms
	target 'Ten times as many overlapping ranges' "$(ratio "$many" "$few") times as long" 'about 10'
	target 'A libprofmark call, from each of two threads' "$two_threads ns" '100 ns'
	target 'prof_flush() after a million events, against 1,000' "$(ratio "$late" "$early") times as long" 1
}

echo "$(sed -n 's/^model name.*: //p' /proc/cpuinfo | head -n 1), $(nproc) processors"
long_runs
json_files
other_inputs
long_tables
pages
ranges
heading Work Measured Target
cat targets
