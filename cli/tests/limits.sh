#!/usr/bin/env bash
# Past a limit there is a clear refusal, and below it memory is bounded.
source "$(dirname "$0")/harness.sh"

# capped MEBIBYTES COMMAND...: the cap on CPU time only stops a runaway. Sanitizers need all address space.
capped() {
	(
		is_sanitized || ulimit -d $(($1 * 1024))
		ulimit -t 120
		"${@:2}"
	)
}

# A gzip file of a start and then this many MiB of one character: bomb START CHARACTER MEBIBYTES
bomb() {
	local i
	printf '%s' "$1" | gzip
	head -c 16M /dev/zero | tr '\0' "$2" | gzip -1 >part.gz
	for ((i = 0; i < $3; i += 16)); do
		cat part.gz
	done
}

test_a_long_run_needs_no_more_memory() {
	make-fixture rows long 120 1
	status 0 capped 64 prof-report long
	has out "launches"
}

test_long_xrt_traces_need_no_more_memory() {
	"$ROOT/fixtures/long_xrt_run.sh" run 1000000
	status 0 capped 40 prof-report run --table=units --format=csv --columns=launches,device_ms
	has out "1000000,250000.000000"
}

# has_sums_of SAMPLES: each has 40,000 cycles, in which 20 accesses move 1.2 MB each.
has_sums_of() {
	equal "$(tail -n 1 out)" "$(($1 * 40000)),$(($1 * 20 * 1200000))"
}

test_a_long_profile_json_is_never_held_whole() {
	local sums=(--table=kernels --format=csv '--columns=cycles,bytes')

	make-fixture json profile.json 100 indented
	status 0 capped 32 prof-report profile.json "${sums[@]}"
	has_sums_of 30040
	status 0 capped 32 prof-report profile.json demo/profile.mon --table=inputs
	make-fixture json profile.json 100 compact
	status 0 capped 96 prof-report profile.json "${sums[@]}"
	has_sums_of 154560
}

test_a_signature_at_the_end_needs_no_more_memory() {
	local sums=(--table=kernels --format=csv '--columns=cycles,bytes')

	make-fixture json profile.json 100 compact lists-first
	status 0 capped 96 prof-report profile.json "${sums[@]}"
	has_sums_of 154560
	gzip -1 <profile.json | status 0 capped 96 prof-report - "${sums[@]}"
	has_sums_of 154560
}

# launches COUNT: of three kernels in turn. Each takes 50 ns, but for number 7,777, which takes 90.
launches() {
	awk -v count="$1" 'BEGIN {
		for (i = 1; i <= count; i++)
			printf "0,%d,k%d,%d00,%d%d,0\n", i % 3, i % 3, i, i, (i == 7777 ? 90 : 50)
	}' >profile.mon
}

test_a_long_table_is_never_held_whole() {
	launches 200000
	status 0 capped 56 prof-report profile.mon --table=launches
	equal "$(grep -c '^  Kernel' out) $(grep -c '^  k[012] ' out)" "1 200000"
	equal "$(awk '/^  [Kk]/ { print length }' out | sort -u | wc -l)" 1
	status 0 capped 56 prof-report profile.mon --table=launches --format=csv --columns=kernel,launch
	equal "$(wc -l <out) $(tail -n 1 out)" "200001 k2,66667"
	status 0 capped 56 prof-report profile.mon --table=launches --format=csv --columns=kernel,launch --sort=-host_ms --top=3
	equal "$(paste -sd' ' out)" "kernel,launch k1,2593 k1,1 k2,1"
}

# With --sort alone, a table is made whole.
test_batches_have_the_rows_of_the_whole_table() {
	local table format
	make-fixture rows long 4 1
	for table in launches samples; do
		for format in text csv; do
			prof-report long long --table=$table --format=$format --sort=run >whole
			status 0 prof-report long long --table=$table --format=$format
			cmp whole out
		done
		prof-report long --table=$table --format=csv --sort=-bytes,kernel >whole
		status 0 prof-report long --table=$table --format=csv --sort=-bytes,kernel --top=1500
		head -n 1501 whole | cmp - out
	done
}

test_the_first_launches_need_no_memory_for_the_rest() {
	local table
	make-fixture rows long 120 1
	status 0 capped 64 prof-report long --table=launches --top=10
	equal "$(grep -c " ms " out)" 10
	# The earliest launches come last in this file.
	make-fixture rows short 1 1
	tac short/profile.mon >short/reversed
	mv short/reversed short/profile.mon
	for table in launches samples; do
		prof-report short --table=$table --format=csv -o whole.csv
		status 0 prof-report short --table=$table --format=csv --top=25
		head -n 26 whole.csv | cmp - out
	done
}

test_a_million_launches_make_a_small_page() {
	launches 1000000
	status 0 prof-report profile.mon --format=html
	has out "1,000,000 launches"
	equal "$(($(wc -c <out) < 3000000))" 1
}

test_a_row_without_end() {
	bomb '0,1,k,1,2,3,' 7 2048 >profile.mon.gz
	refused "profile.mon.gz:1: the line is longer than the limit of 4 MiB" capped 64 prof-report profile.mon.gz
}

test_documents_that_unpack_to_too_much() {
	bomb '{"json_type": "' x 600 >profile.json.gz
	refused "limit of 512 MiB" capped 64 prof-report profile.json.gz
	bomb '<PROFILER>' x 300 >k.profiler.xml.gz
	refused "limit of 64 MiB" capped 64 prof-report k.profiler.xml.gz demo/profile.mon
	bomb $'\x7fELF' x 1100 >app.aocx.gz
	refused "limit of 1024 MiB" capped 64 prof-report app.aocx.gz demo/profile.mon
}

test_documents_that_nest_too_deep() {
	{ printf '{"json_type": '; head -c 100000 /dev/zero | tr '\0' '['; } >profile.json
	refused "nested deeper" capped 64 prof-report profile.json
	{ printf '<PROFILER>'; printf '<DEBUG>%.0s' {1..100000}; } >k.profiler.xml
	refused "the profiler XML" capped 64 prof-report k.profiler.xml demo/profile.mon
}

# repeated COUNT TEXT: a # in the text stands for its number, from 1.
repeated() {
	awk -v count="$1" -v text="$2" 'BEGIN {
		parts = split(text, part, "#")
		for (i = 1; i <= count; i++)
			for (j = 1; j <= parts; j++)
				printf "%s%s", part[j], (j < parts ? i : "")
	}'
}

# Makes csynth.xml around standard input.
synthesis_report() {
	{
		echo '<profile><ReportVersion></ReportVersion><UserAssignments><TopModelName>m1</TopModelName></UserAssignments>'
		cat
		echo '</profile>'
	} >csynth.xml
}

# Each module has a loop that calls the next.
module_chain() {
	awk -v count="$1" 'BEGIN {
		print "<ModuleInformation>"
		for (i = 1; i <= count; i++)
			printf "<Module><Name>m%d</Name><PerformanceEstimates><SummaryOfLoopLatency><L><TripCount/>" \
				"<InstanceList><Instance>grp_m%d_fu_1</Instance></InstanceList>" \
				"</L></SummaryOfLoopLatency></PerformanceEstimates></Module>\n", i, i + 1
		print "</ModuleInformation>"
	}' | synthesis_report
}

test_a_chain_of_modules() {
	module_chain 90
	status 0 prof-report csynth.xml --table=loops --format=csv --columns=depth
	equal "$(tail -n 1 out)" 90
	module_chain 50000
	refused "limit of 200 levels" prof-report csynth.xml
}

test_xml_with_too_many_parts() {
	repeated 3000000 '<a/>' | synthesis_report
	refused "limit of 1000000 elements" capped 256 prof-report csynth.xml
	echo "<a $(repeated 300 'a#="" ')/>" | synthesis_report
	refused "limit of 256 attributes" prof-report csynth.xml
	echo "<a $(repeated 200000 'a#="" ')/>" | synthesis_report
	refused "bytes in a tag" prof-report csynth.xml
	echo "<PerformanceEstimates><SummaryOfLoopLatency>$(repeated 50001 '<L#><TripCount/></L#>')" \
		'</SummaryOfLoopLatency></PerformanceEstimates>' | synthesis_report
	refused "limit of 50000 loops" prof-report csynth.xml
}

test_reports_with_too_many_parts() {
	local loops='{"columns": ["", "Pipelined", "II"], "children": '

	echo "${loops}[$(repeated 200000 '{},') {}]}" >loops.json
	refused "more objects than the limit" capped 64 prof-report loops.json
	echo "${loops}[$(repeated 2000000 '0,') 0]}" >loops.json
	refused "a kernel that it lists" capped 128 prof-report loops.json
	{ cat "$SAMPLES/summary.csv"; repeated 100000 'Title\n\n'; } >summary.csv
	refused "more tables than the limit" capped 64 prof-report summary.csv
}

test_saved_reports_with_too_many_parts() {
	local start='{"format": "prof-report", "format_version": 1'

	echo "$start, \"tables\": {\"kernels\": [$(repeated 3000000 '{},') {}]}}" >saved.json
	refused "more cells than the limit" capped 128 prof-report saved.json
	echo "$start, \"tables\": {}, \"runs\": [$(repeated 100000 '{},') {}]}" >saved.json
	refused "more runs than the limit" capped 64 prof-report saved.json
	echo "$start, \"tables\": {}, \"diagnostics\": [$(repeated 1000000 '{},') {}]}" >saved.json
	refused "more diagnostics than the limit" capped 64 prof-report saved.json
	echo "$start $(repeated 200000 ', "a#": 0')}" >saved.json
	refused "more members than the limit" capped 64 prof-report saved.json
	{ echo "$start, \"other\": ["; repeated 65000 "$(repeated 1000 0,)"; } | gzip -1 >saved.json.gz
	refused "more values than the limit" capped 640 prof-report saved.json.gz
}

test_a_source_table_that_unpacks_to_too_much() {
	local i sections=()

	head -c 15M /dev/zero | gzip >text.gz
	for i in {0..19}; do
		sections+=(".acl.file.$i:/device/$i.cl" ".acl.source.$i=text.gz")
	done
	make-fixture pack demo/edges.source .acl.nfiles:20 "${sections[@]}"
	refused "more source text than the limit" capped 400 prof-report demo/*
}

test_source_that_is_too_large() {
	truncate -s 17M huge.cl
	make-fixture pack demo/edges.source .acl.nfiles:1 .acl.file.0:/device/edges.cl .acl.source.0=huge.cl
	refused "limit of 16 MiB" capped 64 prof-report demo/*
	rm demo/edges.source
	mv huge.cl demo/edges.cl
	status 0 capped 64 prof-report demo
	has err "source-missing"
}

test_the_bitstream_is_never_read() {
	truncate -s 200M bitstream
	prof-report sections set demo/edges.aocx .acl.fpga.bin bitstream --in-place >/dev/null
	status 0 capped 64 prof-report demo
	golden report.txt
}

test_running_out_of_memory_is_an_error() {
	! is_sanitized || return 0
	make-fixture rows long 40 1
	refused "out of memory" capped 40 prof-report long --table=samples --format=json
	make-fixture json profile.json 60 compact
	refused "out of memory" capped 16 prof-report profile.json
	refused "out of memory" capped 64 prof-report profile.json --table=samples --format=json
}

run_tests
