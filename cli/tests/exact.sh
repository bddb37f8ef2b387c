#!/usr/bin/env bash
# Bytes and other counts keep every digit beyond 2^53, where a double has only every second or fewer.
source "$(dirname "$0")/harness.sh"

# 2^62, where doubles are 1,024 apart. The shell's own arithmetic is exact up to twice that.
LARGE=4611686018427387904

# run_with DIR BYTES [LAUNCHES]: in each launch, one access moves that many bytes in as many cycles.
run_with() {
	local launch
	{
		printf 'kernel k\nglobal read 32 k.cl:1 valid=1 bytes=%s\nclock %s\n' "$2" "$2"
		for ((launch = 1; launch <= ${3:-1}; launch++)); do
			echo "launch ${launch}000 ${launch}500"
		done
	} | make-fixture sketch "$1"
}

# cells COLUMNS ARGUMENT...: those columns of a report, with a space between rows.
cells() {
	status 0 prof-report "${@:2}" --format=csv --columns="$1"
	tail -n +2 out | paste -sd' '
}

# compared COLUMNS ARGUMENT...: those columns of the row of a diff for the kernel's bytes.
compared() {
	status 0 prof-report diff "${@:2}" --fail-on=kernels.launches:+9 --format=csv --columns="table,metric,$1"
	sed -n 's/^kernels,bytes,//p' out
}

test_every_table_has_the_bytes() {
	local table
	run_with run $((LARGE + 1))
	for table in kernels lines accesses launches samples groups; do
		equal "$(cells bytes run --table=$table)" $((LARGE + 1))
	done
	status 0 prof-report run --table=kernels --format=json
	has out "\"bytes\": $((LARGE + 1)),"
	status 0 prof-report run --table=kernels --columns=cycles
	has out 4,611,686,018,427,387,905
}

test_a_diff_s_text_has_the_cycles() {
	run_with base $((LARGE + 1))
	run_with new $((LARGE + 3))
	status 0 prof-report diff base new --table=kernels
	has out 4,611,686,018,427,387,905
	has out 4,611,686,018,427,387,907
}

test_accesses_add_up_and_a_channel_multiplies() {
	make-fixture sketch run <<-EOF
		kernel k
		global read 32 k.cl:1 bytes=$((LARGE + 1))
		global read 32 k.cl:1 bytes=2
		channel write 24 k.cl:2 channel=c valid=$((LARGE / 4 + 1))
		clock $LARGE
	EOF
	equal "$(cells bytes run --table=kernels)" $((LARGE + 3))
	equal "$(cells bytes run --table=channels)" $((3 * (LARGE / 4) + 3))
}

test_xrt_s_bytes_are_a_product_of_whole_numbers() {
	local count=$((2 ** 53 - 1))
	sed "s/,READ,128000,1200.5,7.5,0.064,/,READ,$count,1200.5,7.5,0.067,/
		s/,WRITE,1,3276.8,20.8,4096,/,WRITE,$count,3276.8,20.8,1.001,/" "$SAMPLES/summary.csv" >a.csv
	equal "$(cells bytes a.csv --table=transfers)" $((count * 1001))
	sed "s/,READ,$count,/,READ,2,/" a.csv >b.csv
	equal "$(cells count,bytes a.csv b.csv --table=ports)" "$((count + 2)),$(((count + 2) * 67))"
	sed "s/,READ,$count,/,READ,$((count + 2)),/" a.csv >c.csv
	refused "the count '$((count + 2))'" prof-report c.csv
}

test_line_counts_add_up() {
	printf '"a.c","f",1,1,%s,""\n' $((LARGE + 1)) >a.csv
	equal "$(cells count a.csv --table=coverage)" $((LARGE + 1))
}

test_a_saved_report_gives_them_back() {
	run_with run $((LARGE + 1))
	status 0 prof-report run --format=json -o saved.json
	equal "$(cells bytes,cycles saved.json --table=kernels)" "$((LARGE + 1)),$((LARGE + 1))"
	equal "$(compared base,verdict saved.json run)" "$((LARGE + 1)),same"
}

test_a_budget_notices_one_byte() {
	run_with run $((LARGE + 1))
	status 0 prof-report run --max=kernels.bytes=$((LARGE + 1)) --min=kernels.bytes=$((LARGE + 1))
	status 1 prof-report run --max=kernels.bytes=$LARGE
	status 1 prof-report run --min=kernels.bytes=$((LARGE + 2))
}

test_a_limit_may_have_a_sign_or_decimals() {
	run_with run $((LARGE + 1))
	status 1 prof-report run --min=kernels.bytes=+$((LARGE + 2))
	status 1 prof-report run --min=kernels.bytes=$((LARGE + 1)).5
	status 0 prof-report run --max=kernels.bytes=$((LARGE + 1)).0
	status 0 prof-report run --min=kernels.bytes=4.6e18 --max=kernels.bytes=4.7e18
}

test_a_diff_notices_one_byte() {
	run_with old $((LARGE + 1))
	run_with new $((LARGE + 2))
	equal "$(compared base,new,change,verdict old new)" "$((LARGE + 1)),$((LARGE + 2)),1.000000,changed"
	status 1 prof-report diff old new --fail-on=kernels.bytes:+0
	status 1 prof-report diff old new --fail-on=kernels.cycles:+0%
	status 0 prof-report diff old new --fail-on=kernels.bytes:+1
}

test_a_large_change_is_exact_in_both_directions() {
	run_with small 2
	run_with large $((LARGE + 3))
	equal "$(compared change small large)" $((LARGE + 1))
	equal "$(compared change large small)" -$((LARGE + 1))
	status 1 prof-report diff large small --fail-on=kernels.bytes:-$LARGE --format=json
	has out "\"change\": -$((LARGE + 1)),"
	status 0 prof-report diff large small --fail-on=kernels.bytes:-$((LARGE + 1))
}

test_shares_of_a_launch_or_an_iteration_are_exact() {
	local each=$((LARGE / 8 + 1))
	run_with old $each 5
	run_with new $each 7
	equal "$(compared new,base_total,verdict old new --per=launch)" "$each,$((5 * each)),same"
	equal "$(compared new,verdict old new --per=iteration)" "$each,same"
}

test_repeated_runs_have_an_exact_median_and_noise() {
	local extra base=() each=$((LARGE / 4)) # so that the sum of a side fits 64 bits
	for extra in 1 3 5 7 101 103 105 107; do
		run_with "run$extra" $((each + extra))
	done
	base=(--base=run{1,3,5,7})
	equal "$(compared base,new,p_value "${base[@]}" run{101,103,105,107})" \
		"$((each + 4)),$((each + 104)),0.0285714"
	equal "$(compared change,verdict "${base[@]}" run{3,5,7,101})" 2.000000,same
}

test_a_history_has_each_value() {
	run_with old $((LARGE + 1))
	run_with new $((LARGE + 2))
	status 0 prof-report history old new --metric=kernels.bytes --table=series --format=csv --columns=metric,value
	equal "$(sed -n 's/^bytes,//p' out | paste -sd' ')" "$((LARGE + 1)) $((LARGE + 2))"
}

run_tests
