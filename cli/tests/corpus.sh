#!/usr/bin/env bash
# Stories that real profiles must tell: corpus.sh BUILD_DIR CORPUS_DIR. The corpus is not ours to ship.
source "$(dirname "$0")/harness.sh"
CNN=$(realpath "$2")/main/cnn
BLOOM=$(realpath "$2")/xrt/2022.1-bloom
RUNS=$(realpath "$2")/runs
BUILDS=$(realpath "$2")/builds

findings() {
	prof-report "$1" --table=findings --format=csv --columns=kind,kernel,line 2>err | tail -n +2 | paste -sd' '
}

test_findings() {
	equal "$(findings "$CNN-v2")" "timing,, bottleneck,conv_generic,112 symptom,mem_write_generic,187 gaps,,"
	equal "$(findings "$CNN-v3")" "bottleneck,mem_read_generic,59 symptom,mem_write_generic,196 wasted_bandwidth,mem_write_generic,199 gaps,,"
}

test_optimisations_pass_and_their_reverse_fails() {
	status 0 prof-report diff "$CNN-v2" "$CNN-v3"
	has out "4,140 -> 5,520"
	status 1 prof-report diff "$CNN-v3" "$CNN-v2"
	has out "still took longer: 22.4 s -> 29.3 s"
	status 0 prof-report diff "$BLOOM-4" "$BLOOM-8"
	status 1 prof-report diff "$BLOOM-8" "$BLOOM-4"
}

# stake_covers RUN KIND GAIN_MS: it is at least what the next step really gained, and at most 1.5 times.
stake_covers() {
	prof-report "$RUNS/$1" --format=json 2>err |
		jq -e --arg kind "$2" --argjson gain "$3" '.tables.findings[0] | .kind == $kind and .at_stake_ms >= $gain and .at_stake_ms <= 1.5 * $gain' >/dev/null
}

test_stakes_foretell_the_real_gains() {
	stake_covers bloom-serial-8 transfers 120
	stake_covers bloom-overlap-8 device_bound 25
}

# is_a_fix BEFORE AFTER LOOP: it passes, and its reverse fails and names that loop.
is_a_fix() {
	status 0 prof-report diff "$BUILDS/$1" "$BUILDS/$2"
	status 1 prof-report diff "$BUILDS/$2" "$BUILDS/$1"
	has out "$3"
}

test_fixes_of_loops_pass_without_a_board() {
	is_a_fix 17.1-ii-5 17.1-ii-1 "gridding_kernels_tile.cl:142"
	is_a_fix 18.1-serial 18.1-not-serial "SAXPY.B2"
	is_a_fix vitis-2025.2-violations vitis-2025.2-mended "VITIS_LOOP_70_2"
}

test_the_networks_frames_are_found() {
	status 0 prof-report diff "$CNN-v2" "$CNN-v3"
	has out "18 iterations of 230 launches"
	has out "12 iterations of 460 launches"
	has out "mem_read_generic changed by -51.0%"
	has out "The bottleneck moved from conv_generic"
	status 0 prof-report "$CNN-v3"
	has out "about 2.70 ms"
	has out "on line 41 have 7.5% each"
}

test_overlapping_shortens_the_wall_time() {
	status 0 prof-report diff "$RUNS/bloom-serial-8" "$RUNS/bloom-overlap-8" --fail-on=wall:+5%
	status 1 prof-report diff "$RUNS/bloom-overlap-8" "$RUNS/bloom-serial-8" --fail-on=wall:+5%
	prof-report "$RUNS/bloom-serial-8" --format=json -o serial.json
	prof-report "$RUNS/bloom-overlap-8" --format=json -o overlap.json
	status 0 prof-report diff serial.json overlap.json --fail-on=wall:+5%
	status 1 prof-report diff overlap.json "$RUNS/bloom-serial-8" --fail-on=wall:+5%
}

test_inserted_lines_change_nothing() {
	mkdir moved
	prof-report sections print "$CNN-v3/app.aocx" .acl.profiler.xml |
		awk 'match($0, / line="[0-9]+"/) { sub(/ line="[0-9]+"/, " line=\"" (substr($0, RSTART + 7, RLENGTH - 8) + 7) "\"") } 1' >moved.xml
	{ printf '// new\n%.0s' {1..7}; prof-report sections print "$CNN-v3/app.source" .acl.source.0; } >moved.cl
	prof-report sections set "$CNN-v3/app.aocx" .acl.profiler.xml moved.xml -o moved/app.aocx >/dev/null
	prof-report sections set "$CNN-v3/app.source" .acl.source.0 moved.cl -o moved/app.source >/dev/null
	prof-report "$CNN-v3" --format=json -o saved.json
	status 0 prof-report diff --base=saved.json moved "$CNN-v3/profile.mon" --format=csv
	has out "engineCNNV3.cl:206"
	equal "$(tail -n +2 out | cut -d, -f10 | sort -u)" same
}

test_the_page_is_small() {
	status 0 prof-report "$CNN-v3" --format=html
	equal "$(($(wc -c <out) < 3000000))" 1
}

run_tests
