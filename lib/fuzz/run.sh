#!/usr/bin/env bash
# Fuzzes each parser: run.sh BUILD_DIR [SECONDS [TARGET...]]. Corpora and findings stay in BUILD_DIR/fuzz.
set -euo pipefail

build=$(realpath "$1")
limit=-max_total_time=${2:-300}
# 0 seconds only replays what is there, which gives the same result every time.
[[ ${2:-} != 0 ]] || limit=-runs=0
demo=$build/fixtures/demo
samples=$PWD/fixtures/samples
run=$samples/xrt-run
solution=$samples/hls-solution
script=$samples/report-script/resources
work=$build/fuzz

# Each target: the input's name, the file beside it (- for none), and its seeds.
declare -A targets=(
	[mon]="profile.mon $demo/edges.aocx $demo/profile.mon"
	[mon-alone]="profile.mon - $demo/profile.mon $work/pasted.mon"
	[container]="edges.aocx $work/small/profile.mon $work/small/app.aocx $demo/edges.source $work/bundle"
	[xml]="edges.profiler.xml $work/small/profile.mon $work/small.xml $PWD/fixtures/demo/board_spec.xml"
	[profile-json]="profile.json - $samples/profile.json"
	[saved-report]="saved.json - $samples/format-1.json"
	[recording]="recording.json - $samples/recording/recording.json"
	[xrt-summary]="summary.csv - $samples/summary.csv $run/summary.csv"
	[xrt-events]="user_events.csv $demo/profile.mon $samples/user_events.csv $samples/opencl_trace.csv"
	[journal]="user_events.csv.journal $samples/user_events.csv $work/journal"
	[xrt-opencl]="opencl_trace.csv $run/summary.csv $run/opencl_trace.csv"
	[xrt-low-overhead]="lop_trace.csv - $samples/lop_trace.csv"
	[xrt-native]="native_trace.csv - $samples/native_trace.csv"
	[xrt-hal]="hal_host_trace.csv - $work/hal_host_trace.csv"
	[xrt-device]="device_trace_0.csv $run/opencl_trace.csv $run/device_trace_0.csv"
	[xrt-timeline]="timeline_trace.csv - $samples/timeline_trace.csv"
	[xrt-emulation]="profile_kernels.csv $samples/summary.csv $samples/profile_kernels.csv"
	[xrt-run-summary]="xrt.run_summary $run/summary.csv $run/xrt.run_summary"
	[intel-loops]="loops.json - $demo/report/loops.json"
	[intel-summary]="summary.json $demo/report/loops.json $demo/report/summary.json"
	[intel-loop-attributes]="loop_attr.ndjson - $samples/report-ndjson/loop_attr.ndjson"
	[intel-loop-lines]="loops.ndjson $samples/report-ndjson/loop_attr.ndjson $samples/loops.ndjson"
	[intel-script]="report_data.js $script/quartus_data.js $script/report_data.js"
	[intel-fit-script]="quartus_data.js $script/report_data.js $script/quartus_data.js"
	[intel-summary-lines]="summary.ndjson - $samples/report-ndjson/summary.ndjson"
	[intel-fit]="quartus.json - $samples/report-ndjson/quartus.ndjson"
	[intel-fit-text]="acl_quartus_report.txt - $work/fit.txt"
	[csynth]="csynth.xml $run/summary.csv $samples/csynth.xml $solution/syn/report/csynth.xml"
	[csynth-text]="csynth.rpt $samples/hls-text/row_csynth.rpt $samples/hls-text/csynth.rpt $samples/hls-text/filter_csynth.rpt"
	[hls-cosim]="side-file $solution $solution/sim/report/blur_cosim.rpt"
	[hls-export]="side-file $solution $solution/impl/report/verilog/export_impl.xml"
	[hls-timing]="side-file $solution $solution/impl/verilog/report/blur_timing_routed.rpt"
	[hls-log]="side-file $solution $solution/hls-solution.log"
	[pdat]="pprofout.pdat $work/app.out $work/pprofout.pdat"
	[ti-program]="app.out $work/pprofout.pdat $work/app.out"
	[ti-counts]="counts.csv - $samples/counts.csv"
)

make_seeds() {
	local make_fixture=$build/fixtures/make-fixture
	mkdir -p "$work"
	"$make_fixture" sketch "$work/small" <<-'EOF'
		fmax 100
		memory 6400 1 256
		source /p/device/edges.cl a|b|c
		kernel _ZTS1k
		global read 32 device/edges.cl:1,u.h:2<C:\p\edges.cl:3 valid=500 stall=300 bytes=4000 bursts=9 beats=10
		channel write 32 device/edges.cl:2 channel=c valid=500 stall=400
		clock 1000
		port bank0_port0 1 1 1 1
		kernel j
		channel read 32 ../device/edges.cl:3 channel=c shared=500
		clock 1000
	EOF
	"$build/cli/prof-report" sections print "$work/small/app.aocx" .acl.profiler.xml >"$work/small.xml"
	"$make_fixture" pack "$work/bundle" "__CLANG_OFFLOAD_BUNDLE__sycl=$work/small/app.aocx"
	sed 's/Native API/HAL/; s/2,API_CALL,4/2,READ_BUFFER,64/' "$samples/native_trace.csv" >"$work/hal_host_trace.csv"
	"$make_fixture" journal "$work/journal" $'PID,7\nClock,CLOCK_MONOTONIC_RAW\nClock Origin (ns),1000\n'
	"$make_fixture" ti-program "$work/app.out" 'a.c:main:2 b.c:sum:1'
	"$make_fixture" pdat "$work/pprofout.pdat" '1 0 7' '1 2 0'
	printf 'DSP blocks: 1,084 / 1,112 ( 97 %% )\nActual clock freq: 134\n' >"$work/fit.txt"
	printf 'title\r\n0;1;"k";10;0;-1;1;5 0;1;k;10;20;2;1;7;;\r\n0, 0, .reprogram, 1, 2' >"$work/pasted.mon"
}

fuzz() {
	local target=$1 name beside seeds
	read -r name beside seeds <<<"${targets[$target]:?no such target}"
	read -ra seeds <<<"$seeds"
	mkdir -p "$work/corpus/$target"
	cp --backup=numbered "${seeds[@]}" "$work/corpus/$target"
	if ! FUZZ_NAME=$name FUZZ_WITH=${beside#-} "$build/lib/fuzz/fuzz" "$work/corpus/$target" "$limit" \
		-max_len=8192 -timeout=25 -artifact_prefix="$work/$target-" >"$work/$target.log" 2>&1; then
		tail -n 60 "$work/$target.log"
		return 1
	fi
	echo "$target: $(tail -n 1 "$work/$target.log")"
}

chosen=("${@:3}")
((${#chosen[@]})) || mapfile -t chosen < <(printf '%s\n' "${!targets[@]}" | sort)
make_seeds
for target in "${chosen[@]}"; do
	fuzz "$target"
done
