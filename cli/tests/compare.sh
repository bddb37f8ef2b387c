#!/usr/bin/env bash
# Ranking variants.
source "$(dirname "$0")/harness.sh"

# cells COLUMNS ARGUMENT...: those columns of the table, with a space between rows.
cells() {
	status 0 prof-report compare --format=csv --columns="$1" "${@:2}"
	tail -n +2 out | paste -sd' '
}

project() {
	solution project/fast 500 7 750
	solution project/small 4000 7 100
	solution project/wasteful 1000 7 900
	solution project/huge 100 7 1500
	solution project/late 200 12.5 300
}

# run_of FILE NANOSECONDS...: a profile with launches of these lengths, one after another.
run_of() {
	local length start=1000
	for length in "${@:2}"; do
		echo "0,1,k,$start,$((start + length)),0"
		start=$((start + length))
	done >"$1"
}

test_the_pick_is_the_fastest_that_can_be_built() {
	project
	status 0 prof-report compare project
	golden compare.txt
	equal "$(cells label,relative,usable,pareto project/*)" \
		"fast,1.000000,yes,yes wasteful,2.000000,yes,no small,8.000000,yes,yes huge,0.200000,no,no late,0.500000,no,no"
	equal "$(cells time_ms,basis,clock_mhz,scarcest,area_pct project --top=1)" \
		"0.00500000,latency,100.000000,lut,75.000000"
	equal "$(cells label project --sort=area_pct)" "small late fast wasteful huge"
}

test_every_table_format_has_it() {
	project
	status 0 prof-report compare project -o out.json
	jq -e '.pick == "fast" and (.tables.variants | length) == 5' out.json >/dev/null
	status 0 prof-report compare project -o out.json --top=1
	status 0 prof-report compare project --format=markdown
	has out "| small \* | 40.0 us | 8x | 100 MHz | 10.0% of lut | yes |"
	status 0 prof-report compare project --format=html
	has out "Pick fast"
	refused "cannot be written as a sarif" prof-report compare project --format=sarif
	refused "--metric=kernels.COLUMN" prof-report compare project --table=kernels
	refused "only prof-report compare" prof-report demo --table=variants
}

test_saved_reports_rank_as_their_folders_do() {
	project
	local name
	for name in fast small huge late; do prof-report "project/$name" -o "$name.json"; done
	equal "$(cells time_ms,area_pct,why ./*.json)" "$(cells time_ms,area_pct,why project/{fast,small,huge,late})"
}

test_a_variant_that_cannot_be_read_is_a_row() {
	solution p/solution1 100 7 100
	solution p/solution2 200 7 100
	solution p/solution3 50 7 100
	truncate -s 300 p/solution3/syn/report/csynth.xml
	mkdir p/solution4 p/scripts
	equal "$(cells label,usable p)" "solution1,yes solution2,yes solution3,no solution4,no"
	status 0 prof-report compare p/solution1 missing
	has out "missing: "
	has out "the only one that is usable"
	refused "none of the variants can be read" prof-report compare missing gone
	refused "no folder with several" prof-report compare p/solution1
}

test_without_a_usable_variant_there_is_no_pick() {
	solution a 100 11 100
	solution b 100 7 2000
	status 0 prof-report compare a b
	has out "There is no pick"
	status 0 prof-report compare a b --format=json
	jq -e '.pick == null and all(.tables.variants[]; .relative == null)' out >/dev/null
}

test_a_report_on_several_designs_points_to_compare() {
	project
	refused "prof-report compare project" prof-report project
	refused "prof-report compare" prof-report project/fast project/small
}

test_runs_are_ranked_by_wall_time_and_repeats_by_their_median() {
	mkdir steady jumpy
	run_of steady/1.mon 2000000
	run_of steady/2.mon 2000001
	run_of jumpy/1.mon 1000000
	run_of jumpy/2.mon 3000000
	run_of jumpy/3.mon 3000001
	equal "$(cells label,time_ms,basis jumpy steady | cut -d' ' -f2)" "jumpy,3.000000,wall"
	status 0 prof-report compare jumpy steady
	has out "which may be noise"
}

test_unequal_work_is_said() {
	run_of whole.mon 1000000 1000000
	run_of half.mon 1500000
	status 0 prof-report compare whole.mon half.mon
	has out "whole.mon: its launches are not those of the pick"
	has out "Pick half.mon (1.50 ms) if all do the same work"
	sed s/,k,/,other,/ half.mon >other.mon
	has <(cells why half.mon other.mon) "its kernels are not"
	equal "$(cells label,why whole.mon half.mon --per=run)" "half.mon, whole.mon,"
	equal "$(cells label,time_ms,why whole.mon half.mon --per=launch)" "whole.mon,1.000000, half.mon,1.500000,"
}

test_a_run_that_was_cut_or_hung_is_never_the_pick() {
	run_of whole.mon 1000000 1000000
	printf '0,1,k,1000,2000,0\n0,1,k,2000,0,0\n' >hung.mon
	printf '0,1,k,1000,2000,0\n0,1,k,20' >cut.mon
	equal "$(cells label,usable hung.mon cut.mon whole.mon)" "whole.mon,yes hung.mon,no cut.mon,no"
}

test_an_estimate_is_never_ranked_against_a_measurement() {
	run_of a.mon 1000000
	run_of b.mon 2000000
	solution estimate 1 7 100
	equal "$(cells label,relative,why estimate b.mon a.mon)" \
		"a.mon,1.000000, b.mon,2.000000, estimate,,not ranked: it has no measured run"
}

test_a_metric_or_a_kernel_changes_the_ranking() {
	project
	equal "$(cells label,basis,time_ms project --metric=area.used_pct --top=1)" "small,area.used_pct,"
	printf '0,1,a,1000,2000,0\n0,1,b,2000,9000,0\n' >one.mon
	printf '0,1,a,1000,4000,0\n0,1,b,4000,5000,0\n' >two.mon
	equal "$(cells label one.mon two.mon)" "two.mon one.mon"
	equal "$(cells label one.mon two.mon --kernel=a)" "one.mon two.mon"
	refused "no variant has kernels.cycles" prof-report compare one.mon two.mon --metric=kernels.cycles
	refused "is a second" prof-report compare one.mon two.mon --metric=kernels.{host_ms,cycles}
}

# saved_loops FILE II UNROLL MHZ [UNPIPELINED]: a report like Intel's, which has no cycles.
saved_loops() {
	jq -n --argjson ii "$2" --argjson unroll "$3" --argjson mhz "$4" --argjson unpipelined "${5:-0}" '{
		format: "prof-report", format_version: 1,
		tables: {
			timing: [{ kernel: "k", clock_mhz: $mhz, achieved_ns: (if $mhz then 1000 / $mhz else null end) }],
			schedules: [{ kernel: "k", without_ii: $unpipelined }],
			loops: [{ kernel: "k", loop: "B1", ii: $ii, unroll: $unroll, ii_kind: "exact" }]
		}
	}' >"$1"
}

test_without_cycles_the_slowest_loop_decides() {
	saved_loops quick-clock 2 1 400
	saved_loops unrolled 1 4 125
	saved_loops unpipelined 1 8 400 1
	saved_loops unfitted 1 2 null
	equal "$(cells label,basis,value quick-clock unrolled unpipelined)" \
		"unrolled,item_time,2.000000 quick-clock,item_time,5.000000 unpipelined,item_time,"
	equal "$(cells label,basis,time_ms,value quick-clock unrolled unfitted)" \
		"unrolled,item_cycles,,0.250000 unfitted,item_cycles,,0.500000 quick-clock,item_cycles,,2.000000"
}

# edited FILE FILTER: a design with one loop at II 4, as that filter of jq leaves its tables.
edited() {
	saved_loops plain 4 1 100
	jq ".tables |= ($2)" plain >"$1"
}

test_what_the_slowest_loop_hides_breaks_a_tie() {
	edited serial '.loops[0].serial = "yes"'
	equal "$(cells label,why serial plain)" \
		'plain, serial,"it has a serial loop, whose cost this figure leaves out"'
	edited second-slow '.loops += [.loops[0] + { loop: "B2", ii: 3 }]'
	edited second-fast '.loops += [.loops[0] + { loop: "B2", ii: 2 }]'
	equal "$(cells label second-slow second-fast)" "second-fast second-slow"
}

test_loops_do_not_rank_variants_whose_cycles_say_otherwise() {
	edited slow '.timing[0].latency_ms = 32'
	edited fast '.timing[0].latency_ms = 1'
	equal "$(cells label,basis,relative plain slow fast)" \
		"fast,latency,1.000000 slow,latency,32.000000 plain,latency,"
	equal "$(cells basis plain fast)" "item_time item_time"
}

test_a_shorter_interval_is_said_and_breaks_a_tie() {
	edited in-turn '.timing[0] += { latency_ms: 10, interval_ms: 10 }'
	edited overlapped '.timing[0] += { latency_ms: 10, interval_ms: 5 }'
	edited streaming '.timing[0] += { latency_ms: 11, interval_ms: 1 }'
	equal "$(cells label,why in-turn overlapped streaming)" \
		"overlapped, in-turn, streaming,\"its interval is shorter than the pick's; see --metric=timing.interval_ms\""
}

run_tests
