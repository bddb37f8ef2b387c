#!/usr/bin/env bash
# The manual and the completions say what the program does.
source "$(dirname "$0")/harness.sh"

MAN=$ROOT/man

# entries PAGE: a line for each name that the page describes. Such a name is in bold in a heading
# with indented text right below it, or is in the first cell of a row with text in its second.
# The fields, between tabs: section, subsection, enclosing entry, name, rest of the heading, text.
entries() {
	sed 's/\\_/_/g' "$1" | awk -v OFS='\t' '
		function finish(  i) {
			for (i = 1; i <= count && text ~ /[a-z]/; i++)
				print section, subsection, (level ? outer : ""), names[i], rests[i], text
			if (count && !level)
				outer = names[1]
			count = 0
			text = ""
		}
		function add_heading(line,  first, i) {
			first = count + 1
			while (match(line, /^\*[^*]+\*/)) {
				names[++count] = substr(line, 2, RLENGTH - 2)
				line = substr(line, RLENGTH + 1)
				if (match(line, /^[^* ]*, \*/))
					line = substr(line, RLENGTH)
			}
			for (i = first; i <= count; i++)
				rests[i] = line
		}
		/^```/ { in_code = !in_code }
		in_code { next }
		{ depth = match($0, /^\t+/) ? RLENGTH : 0; line = substr($0, depth + 1) }
		count && depth == level + 1 { text = text (text == "" ? "" : " ") line; next }
		count && /^:/ { text = substr($0, 4); next }
		{ is_joined = previous ~ /\+\+$/ && text == ""; may_head = previous == "" || is_joined }
		!is_joined || line !~ /^\*/ { finish() }
		{ previous = $0 }
		/^# / { section = substr($0, 3); subsection = "" }
		/^## / { subsection = substr($0, 4) }
		/^(\[\[|\| ) / { level = 0; count = split(substr($0, 4), names, ", "); split("", rests) }
		may_head && line ~ /^\*/ { level = depth; add_heading(line) }
		END { finish() }
	'
}

# described_in PAGE SECTION [ENTRY]: the names that the section describes, or that entry within it.
described_in() {
	entries "$1" | awk -F '\t' -v section="$2" -v outer="${3:-}" '$1 == section && $3 == outer { print $4 }'
}

# all_described NAMES DESCRIBED: each is a file of names, one to a line.
all_described() {
	local names missing
	names=$(<"$1")
	[[ $names ]] || fail "there are no names to look for"
	missing=$(grep -vxFf "$2" <<<"$names" || true)
	[[ -z $missing ]] || fail "not described: ${missing//$'\n'/ }"
}

options() {
	prof-report help all | grep -oE '^  (-[a-z], )?--[a-z-]+' | grep -oE -- '-[a-z-]+' | sort -u
}

tables() {
	prof-report help tables | sed -n '/^Tables/,/^$/s/^  \([a-z]*\).*/\1/p'
}

check_options() {
	all_described <(options) <(described_in "$1" OPTIONS && described_in "$1" RECORDING)
}

# A table's entry describes its own columns. It names the common ones, which are described once.
check_tables() {
	local table metrics
	entries "$1" >all
	awk -F '\t' '$1 == "TABLES" && $2 != "" && $3 == "" { print $4 "\t" $6 }' all >texts
	awk -F '\t' '$1 == "FORMULAS" || ($1 == "TABLES" && $2 == "") { print $4 }' all >common
	metrics=$(awk -F '\t' '$2 == "Metrics" { printf "%s ", $4 }' all)
	all_described <(tables) <(cut -f1 texts)
	for table in $(tables); do
		sed -n "s/^$table\t.*Common columns: \(.*\)\.$/\1/p" texts | sed "s/the metrics/$metrics/" |
			tr -s ', ' '\n' >named
		[[ ! -s named ]] || all_described named common
		described_in "$1" TABLES "$table" | cat - named >described
		prof-report --help --table="$table" | awk '/^  [^ ]/ { print $1 }' >columns
		all_described columns described
		equal "$table: $(grep -vxFf columns described || true)" "$table: "
	done
}

# Each code has an entry, which says "(blocks checks)" just if no gate passes on that problem.
check_messages() {
	diff <(sed -n -e 's/^PROBLEM([A-Z0-9_]*, "\([^"]*\)".*/[\1]/p' \
		-e 's/^LOSS_PROBLEM([A-Z0-9_]*, "\([^"]*\)".*/[\1] blocks/p' "$ROOT/lib/base/problems.def" | sort) \
		<(entries "$1" | awk -F '\t' '{ print $4 ($5 ~ /\(blocks checks\)/ ? " blocks" : "") }' | sort) >&2
}

test_every_command_and_option_is_described() {
	check_options "$MAN/prof-report.1.scd"
	all_described <(prof-report help all | sed -n 's/^Usage: prof-report \([a-z-]\+\).*/\1/p') \
		<(described_in "$MAN/prof-report.1.scd" COMMANDS)
	all_described <(prof-report help report | sed -n 's/^  --format=FORMAT *//p' | tr -s ', ' '\n') \
		<(described_in "$MAN/prof-report.1.scd" OPTIONS --format)
}

test_every_table_and_column_is_described() {
	check_tables "$MAN/prof-report-metrics.7.scd"
	all_described <(prof-report diff demo demo --format=json | jq -r '.comparisons[0] | keys[]') \
		<(described_in "$MAN/prof-report.1.scd" "COMPARING RUNS")
}

test_every_kind_of_finding_is_described() {
	all_described <(sed -n '/^ \*   /{ s/^ \* *\([a-z_]*\.c\)\?//; s/, \(of\|beside\) .*//; s/ and / /; p }' \
		"$ROOT/lib/analysis/findings/findings.h" | grep -oE '[a-z_]+') \
		<(described_in "$MAN/prof-report-metrics.7.scd" FINDINGS)
}

test_every_message_can_be_looked_up() {
	check_messages "$MAN/prof-report-troubleshooting.7.scd"
}

test_every_member_of_a_stored_file_is_described() {
	status 0 prof-report record -n 2 -o run --label=name -- "$ROOT/fixtures/intel_host.sh" demo/profile.mon
	all_described <(jq -r '., .runs[0] | keys[]' run/recording.json) \
		<(described_in "$MAN/prof-report-formats.5.scd" RECORDINGS)
	all_described <(prof-report run --format=json | jq -r 'keys[]') \
		<(described_in "$MAN/prof-report-formats.5.scd" "SAVED REPORTS")
}

# is_caught CHECK PAGE EDIT NAME: after that edit by sed, the check fails and gives the name.
is_caught() {
	sed "$3" "$MAN/$2.scd" >edited
	! cmp -s edited "$MAN/$2.scd" || fail "'$3' changes nothing in $2"
	! ("$1" edited) 2>complaint || fail "$1 still passes after '$3'"
	has complaint "$4"
}

# Each edit leaves the name's word on the page.
test_a_mention_is_no_description() {
	is_caught check_options prof-report.1 's/^\*--in-place\*$/See *--in-place*./' --in-place
	is_caught check_options prof-report.1 '/^\*--device\*/{ n; d }' --device
	is_caught check_tables prof-report-metrics.7 's/^\*marks\*$/There are also *marks*./' marks
	is_caught check_tables prof-report-metrics.7 '/^\t\*tooltip\*$/{ n; d }' tooltip
	is_caught check_tables prof-report-metrics.7 '/^\*idle_pct\*$/{ n; d }' idle_pct
	is_caught check_tables prof-report-metrics.7 '/^\*device_mean_ms\*$/{ n; d }' device_mean_ms
	is_caught check_tables prof-report-metrics.7 's/^\t\*autorun\*$/&, *no_such_column*/' no_such_column
	is_caught check_messages prof-report-troubleshooting.7 '/^\*\[strict\]\*$/{ n; d }' '[strict]'
	is_caught check_messages prof-report-troubleshooting.7 's/^\(\*\[cut-file\]\*\).*/\1/' '[cut-file] blocks'
}

test_a_row_needs_text_in_its_second_cell() {
	printf '%s\n' '# FILES' '' '[[ one, two' ':< both' '|  three' ':  ' '|  four' ':  not five' >page
	equal "$(described_in page FILES | xargs)" "one two four"
}

test_every_option_and_table_is_completed() {
	local name
	for name in $(options | grep -e --) $(tables); do
		has "$ROOT/cli/completion/prof-report.bash" "$name"
		has "$ROOT/cli/completion/prof-report.zsh" "$name"
	done
	equal "$name" variants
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
	COMP_WORDS=(prof-report help re) COMP_CWORD=2
	_prof_report
	equal "${COMPREPLY[*]}" "record report"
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

test_the_example_of_a_diff_gives_all_three_verdicts() {
	local example=$BUILD/man/libprofreport_diff_example
	prof-report demo -o baseline.json
	status 0 "$example" baseline.json demo
	equal "$(cat out err)" ""
	slowed slightly 1.03
	status 1 "$example" baseline.json slightly
	equal "$(cat out)" "kernels store_rotated fails: kernels.cycles:+2%"
	slowed much 1.5
	status 1 "$example" baseline.json much
	has out "kernels store_rotated fails: time:+5%"
	truncate -s -10 demo/profile.mon
	status 2 "$example" baseline.json demo
	has err "[cut-row]"
	status 2 "$example" baseline.json missing
	has err "missing: cannot be read"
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
	run_commands_in "$MAN"/prof-report{.1,-metrics.7}.scd
}

run_tests
