#!/usr/bin/env bash
# The report, in each format.
source "$(dirname "$0")/harness.sh"

test_default_report() {
	status 0 prof-report demo/edges.aocx demo/profile.mon
	golden report.txt
	no_wider_than 100
	equal "$(cat err)" ""
	COLUMNS=80 status 0 prof-report demo
	golden report-80.txt
	no_wider_than 80
}

test_csv_and_markdown() {
	status 0 prof-report demo --format=csv
	golden report.csv
	status 0 prof-report demo --format=markdown
	golden report.md
}

test_chosen_tables_are_folded_to_fit() {
	status 0 prof-report demo "$SAMPLES/user_events.csv" --table=kernels,channels,memory,ranges,sources,summary,timeline
	golden tables.txt
	no_wider_than 100
}

test_other_vendors() {
	status 0 prof-report "$SAMPLES/summary.csv" "$SAMPLES/opencl_trace.csv"
	golden xrt.txt
	make-fixture ti-program app.out 'main.c:main:2 filter.c:clamp:3 filter.c:reset:1'
	make-fixture pdat pprofout.pdat '1 0 640 12 628 0'
	status 0 prof-report app.out pprofout.pdat
	golden ti.txt
	equal "$(prof-report pprofout.pdat app.out --format=csv --top=1 | paste -sd' ')" "function,file,calls,counters,nonzero clamp,filter.c,640,3,3"
	status 0 prof-report pprofout.pdat
	has out "Data sets"
	has out "640"
}

test_annotate() {
	status 0 prof-report annotate demo --context=1
	golden annotate.txt
	status 0 prof-report annotate demo --all
	has out "Edge detection in three stages"
	cp "$SAMPLES/filter.c.txt" filter.c
	status 0 prof-report annotate "$SAMPLES/counts.csv" --all
	golden annotate-counts.txt
	refused "annotate needs" prof-report annotate demo/profile.mon
}

test_sort_top_and_columns() {
	status 0 prof-report demo --format=csv --table=lines --sort=-max_stall_pct --top=2 --columns=line,kernel
	equal "$(paste -sd' ' out)" "line,kernel 22,find_edges 31,store_rotated"
	status 0 prof-report demo --format=csv --table=kernels,transfers --sort=efficiency_pct --columns=kernel,operation
	equal "$(sed -n '1p;2p;4p;5p' out | paste -sd' ')" "table,kernel,operation kernels,store_rotated, kernels,find_edges, transfers,,mem_transfer_write"
	status 0 prof-report demo --top=1
	has out "8 more lines left out"
}

test_wrong_usage() {
	refused "name the files" prof-report
	refused "unknown option '--nope'" prof-report demo --nope
	refused "needs a value" prof-report demo --top
	refused "takes no value" prof-report demo --strict=1
	refused "there is no table 'kernel'" prof-report demo --table=kernel
	refused "none of the chosen tables has" prof-report demo --table=kernels --sort=calls
	refused "--fmax takes" prof-report demo --fmax=240,5
	refused "does not apply to the report" prof-report demo --per=run
}

test_help_and_version() {
	status 0 prof-report --help
	no_wider_than 80
	equal "$(($(wc -l <out) <= 24))" 1
	equal "$(awk '/^  prof-report/ { print $2 }' out | head -n 4 | paste -sd' ')" "record FILE... diff compare"
	cmp out <(prof-report help)
	status 0 prof-report help all
	no_wider_than 80
	status 0 prof-report help diff
	has out "Example: prof-report diff"
	has out "--fail-on=RULE"
	lacks out "--warmup"
	cmp out <(prof-report diff --help)
	cmp <(prof-report help report) <(prof-report demo --help)
	status 0 prof-report --help --table=memory
	has out "peak_pct"
	status 0 prof-report --version
	grep -qE '^prof-report [0-9]+\.[0-9]+\.[0-9]+$' out
}

test_a_misspelt_word_gets_a_suggestion() {
	refused "did you mean 'diff'" prof-report dif demo demo --fail-on=default
	refused "did you mean 'record'" prof-report recrod -n 5 -- ./host
	refused "did you mean 'compare'" prof-report help comp
	refused "did you mean '--format'" prof-report demo --fromat=csv
	refused "needs no command" prof-report report demo
	refused "No such file" prof-report run
	cp -r demo dif
	status 0 prof-report dif
}

test_colour_changes_nothing_else() {
	prof-report demo >plain
	status 0 prof-report demo --color=always
	has out $'\033[1;31m'
	sed $'s/\033\\[[0-9;]*m//g' out | diff - plain
	script -qec "prof-report demo" /dev/null >terminal
	NO_COLOR=1 script -qec "prof-report demo" /dev/null >no-colour
	[[ ${TERM:-} == dumb ]] || has terminal $'\033['
	lacks no-colour $'\033['
}

test_pipes_gzip_and_any_order() {
	prof-report demo --format=csv >expected
	gzip -c demo/profile.mon | prof-report - demo/edges.aocx --format=csv | cmp - expected
	prof-report <(cat demo/edges.source) <(cat demo/profile.mon) <(gzip -c demo/edges.aocx) --format=csv | cmp - expected
	prof-report demo demo/profile.mon --format=csv | cmp - expected
	prof-report demo/* ./demo/profile.mon --format=csv 2>err | cmp - expected
	has err "counts once"
	gzip demo/*
	prof-report demo/edges.aocx.gz demo/profile.mon.gz --format=csv | cmp - expected
}

test_a_cut_row_warns_and_strict_refuses() {
	head -c -9 demo/profile.mon >cut.mon
	status 0 prof-report demo/edges.aocx cut.mon
	has err "warning: cut.mon:30: the last row is cut off"
	refused "--strict" prof-report demo/edges.aocx cut.mon --strict
}

test_utf16_names_a_command_that_works() {
	iconv -t UTF-16 demo/profile.mon >wide.mon
	refused "UTF-16" prof-report demo/edges.aocx wide.mon
	sh -c "$(sed -n 's/.*Convert it: //p' err)"
	cmp wide.mon.utf8 demo/profile.mon
}

test_a_rate_over_host_time_decides_only_what_a_lower_bound_can() {
	# 1,000 bytes in 1 us of the host's time are at least 1,000 MB/s.
	printf 'kernel k\nglobal read 32 k.cl:1 valid=1 bytes=1000\nclock 100\nlaunch 1000 2000\n' |
		make-fixture sketch run
	status 0 prof-report run --min=kernels.bandwidth_mb_s=900
	status 1 prof-report run --max=kernels.bandwidth_mb_s=900
	refused "only a lower bound" prof-report run --min=kernels.bandwidth_mb_s=1100
	refused "only a lower bound" prof-report run --max=kernels.bandwidth_mb_s=1100
	status 0 prof-report run --fmax=200 --min=kernels.bandwidth_mb_s=1100
}

test_budgets() {
	status 0 prof-report demo --max=lines.max_stall_pct=70 --min=kernels.launches=6
	status 1 prof-report demo --max=lines.max_stall_pct=67 --top=1
	has err "find_edges edges.cl:22 channel write has 67."
	equal "$(grep -c budget err)" 1
	refused "can match nothing" prof-report demo --max=kernels.idle_pct=5
	printf '0,1,a,1,2,0\n0,1,hung,3,0,0\n' >hung.mon
	refused "hung never finished" prof-report hung.mon --max=kernels.host_ms=1
	head -c -9 demo/profile.mon >cut.mon
	refused "cut-row" prof-report cut.mon --max=kernels.host_ms=1000
}

test_a_saved_report_reads_back_the_same() {
	local format
	prof-report demo --format=json -o saved.json
	jq -e '.format_version == 1 and .build.clock_mhz == 200 and .tables.kernels[1].bytes == null and (.tables | has("launches") | not)' saved.json >/dev/null
	for format in json text csv markdown; do
		prof-report saved.json --format=$format | cmp - <(prof-report demo --format=$format)
	done
	jq -S . saved.json | prof-report - --format=json | cmp - saved.json
	refused "saved without the table 'launches'" prof-report saved.json --table=launches
	refused "cannot be applied" prof-report saved.json --launch=2
	jq '.format_version = 2' saved.json >newer.json
	refused "newer prof-report" prof-report newer.json
}

test_ranges_hold_their_launches() {
	status 0 prof-report demo "$SAMPLES/user_events.csv" --format=csv --table=ranges --columns=label,launches,self_ms
	equal "$(paste -sd' ' out)" "label,launches,self_ms warm-up,3,20.500000 steady state,15,83.600000 frame,3,20.300000"
	status 0 prof-report demo "$SAMPLES/user_events.csv" --range='steady state'
	has out "15 launches"
}

test_trace() {
	status 0 prof-report demo "$SAMPLES/user_events.csv" --format=trace
	equal "$(jq -c '[.traceEvents[] | select(.ph == "X") | .cat] | group_by(.) | map(length)' out)" "[18,3,12]"
	equal "$(jq -c '[.traceEvents[] | select(.ph == "X" and .cat == "kernel") | .tid] | unique' out)" "[2,3,4]"
	equal "$(jq -c 'first(.traceEvents[] | select(.name == "warm-up")) | [.ts, .dur]' out)" "[0,20500]"
	equal "$(jq '[.traceEvents[] | select(.ph == "C" and .args.max_stall_pct > 60)] | length' out)" 18
	printf '0,1,a,100,300,0\n0,1,b,200,400,0\n' | prof-report - --format=trace 2>err >overlap.json
	equal "$(jq '[.traceEvents[] | select(.ph == "X") | .tid] | unique | length' overlap.json)" 2
	refused "only sums" prof-report "$SAMPLES/summary.csv" --format=trace
}

test_users_text_stays_text() {
	local format
	hostile_design
	for format in text csv json markdown html trace; do
		prof-report hostile --format=$format >"page.$format" 2>err
		lacks "page.$format" $'\033'
		iconv -f UTF-8 -t UTF-16 "page.$format" >/dev/null
	done
	has page.csv "kernels,'=cmd,"
	has page.csv "\"'=1+1 </script>"
	has page.csv '""q"" \x1b[31m\xe9"'
	has page.markdown '&lt;img src=x onerror=alert(1)&gt; \*bold\* \@&#8203;team'
	lacks page.html "<img"
	jq -e '.tables.kernels[0].kernel == "=cmd"' page.json >/dev/null
}

test_people_see_the_names_that_authors_wrote() {
	local kernel=_ZTSZZ4mainENKUlRN2cl4sycl7handlerEE1_clES2_E5Adder format

	make-fixture sketch sycl <<-EOF
		source k.cpp a;
		kernel $kernel
		channel write 32 k.cpp:1 channel=acl_c_zn2cl4sycl3ext5intel4pipei8sum_pipefli16ee9m_storagee_pipe_channel valid=1 stall=900
		clock 1000
	EOF
	prof-report sycl --format=json -o saved.json
	for format in text markdown html; do
		status 0 prof-report saved.json --kernel=Adder --format=$format
		has out "Adder finds channel sum_pipe full"
		lacks out handler
	done
	status 0 prof-report annotate sycl
	has out "kernel Adder"
	status 0 prof-report diff saved.json sycl
	lacks out handler
	status 0 prof-report sycl --format=csv
	has out "const::Adder,"
}

test_csv_quotes_what_a_spreadsheet_may_split() {
	printf '0,1,a;=1,1,2,0\n0,1,b\t=1,3,4,0\n' >split.mon
	status 0 prof-report split.mon --table=kernels --columns=kernel --format=csv
	equal "$(cat out)" $'kernel\n"a;=1"\n"b\t=1"'
}

run_tests
