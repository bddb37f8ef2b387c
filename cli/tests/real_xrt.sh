#!/usr/bin/env bash
# prof-report record with the real XRT, as Debian packages it, on its device that does nothing.
source "$(dirname "$0")/harness.sh"

unset XRT_INI_PATH SDACCEL_INI_PATH
export XCL_EMULATION_MODE=noop XILINX_XRT=$BUILD/real-xrt
mkdir -p "$XILINX_XRT"
ln -sfn "/usr/lib/$(c++ -print-multiarch)" "$XILINX_XRT/lib"
c++ -std=c++17 -I/usr/include/xrt "$ROOT/cli/tests/xrt_host.cpp" -o "$XILINX_XRT/host" -lxrt_coreutil || exit

test_each_run_has_its_transfers_and_ranges() {
	cp "$XILINX_XRT/host" .
	./host
	[[ ! -e native_trace.csv ]]
	rm -f summary.csv user_events.csv xrt.run_summary
	status 0 prof-report record -n 3 -o new -- ./host
	equal "$(cd new/run-3 && echo *)" "native_trace.csv summary.csv user_events.csv xrt.run_summary"
	equal "$(echo *)" "demo err host new out"
	status 0 prof-report new --strict --format=json --table=transfers,ranges
	equal "$(jq -c '.tables | [(.transfers[] | .count, .bytes), (.ranges[] | .label, .count)]' out)" '[9,36864,"frame",3]'
}

# XRT would drop this file for its second [Debug], and else write into a folder of its own.
test_xrt_takes_the_users_settings_and_spares_their_files() {
	mkdir bin
	cp "$XILINX_XRT/host" bin
	printf '[Debug]\nprofiling_directory=elsewhere\n[Debug]\ntrace_buffer_size=7M\n' >bin/xrt.ini
	echo mine | tee summary.csv native_trace.csv >xrt.run_summary
	status 0 prof-report record -o new -- env bin/host
	has new/run-1/summary.csv "trace_buffer_size,7M"
	equal "$(cat summary.csv native_trace.csv xrt.run_summary)" $'mine\nmine\nmine'
	status 0 prof-report new --format=json --table=transfers
	equal "$(jq -c '[.tables.transfers[].count]' out)" "[3]"
}

test_no_gate_passes_on_a_host_that_did_not_exit() {
	status 0 prof-report record -o good -- "$XILINX_XRT/host"
	status 2 prof-report record -o bad -- "$XILINX_XRT/host" crash
	has err "ended with status 1"
	status 2 prof-report diff good bad
}

run_tests
