#!/usr/bin/env bash
# Checks that the files which users keep from the release, saved reports and user_events.csv, open
# whole today.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

# These stand for users' files in the tests, so they must never be brought up to date.
FROZEN_SAMPLES=(format-1.json user_events.csv)

# cells FILE TABLES: each value in the report, as "PATH = VALUE". Diagnostics may be reworded.
cells() {
	prof-report "$1" --table="$2" --format=json | jq -r '
		del(.diagnostics[] | .cause, .remedy)
		| tostream | select(length == 2 and .[1] != [])
		| "\(.[0] | map(tostring) | join(".")) = \(.[1] | tojson)"' || return
	# The status shows a warning that the release did not give.
	echo "status with --strict: $(status_of prof-report "$1" --strict)"
}

# comparisons BASELINE ARGUMENT...: what diff reads from the baseline, and what it concludes.
comparisons() {
	prof-report diff --format=json --base="$1" "${@:2}" | jq -r '
		"\(.verdict), against \(.base_runs) runs",
		(.comparisons[] | [.table, .kernel, .item, .metric, .base, .verdict] | tojson)'
}

opens_whole() {
	facts_hold "cells of $1" cells "$1" "$(jq -r '.tables | keys | join(",")' "$1")"
}

# serves_as_baseline BASELINE ARGUMENT...
serves_as_baseline() {
	facts_hold "diff against $1" comparisons "$@"
}

# save REPORT ARGUMENT...
save() {
	on release prof-report "${@:2}" --format=json -o "$1" 2>err || needs_mending "cannot save $1: $(<err)"
}

# check_report REPORT ARGUMENT...: saved by the release, and compared with the run that it is of.
check_report() {
	save "$@"
	opens_whole "$1"
	serves_as_baseline "$@"
}

check_user_events() {
	facts_hold "cells of $1" cells "$1" ranges,marks,timeline,summary
	serves_as_baseline "$1" "$1"
}

check_sample() {
	local sample=$1 name=${1##*/}

	case $name in
	*.txt) ;; # source text, not a profile
	counts.csv) # diff does not compare coverage
		save "saved-$name.json" "$sample"
		opens_whole "saved-$name.json"
		;;
	*) check_report "saved-$name.json" "$sample" ;;
	esac
}

cp -r "$RELEASE_SOURCE/fixtures/samples" samples
copy_demo demo
all_tables=$(released_help_entries Tables | paste -sd,)

# A second run needs other times, or it would count as a copy of the first.
awk -F, -v OFS=, '{ $5 = sprintf("%.0f", $5 + 1000) } 1' demo/profile.mon >second.mon

check_report demo.json demo
check_report several-runs.json demo second.mon
jq -e '.runs | length == 2' several-runs.json >/dev/null || needs_mending "several-runs.json is not of two runs"
check_report selection.json demo --kernel='*_frame' --launch=2-4
check_report range.json demo samples/user_events.csv --range='steady state'

save all-tables.json demo samples/user_events.csv --table="$all_tables"
opens_whole all-tables.json
serves_as_baseline all-tables.json demo samples/user_events.csv

# No sample is of TI's binary files.
"$RELEASE_BUILD/fixtures/make-fixture" ti-program app.out 'main.c:main:2 filter.c:clamp:3'
"$RELEASE_BUILD/fixtures/make-fixture" pdat pprofout.pdat '1 0 640 12 628'
check_report ti.json app.out pprofout.pdat

for sample in samples/*; do
	check_sample "$sample"
done

opens_whole samples/format-1.json
serves_as_baseline samples/format-1.json samples/format-1.json

check_user_events samples/user_events.csv
LD_LIBRARY_PATH=$RELEASE_BUILD/lib "$RELEASE_BUILD/man/libprofmark_example"
check_user_events user_events.csv

for name in "${FROZEN_SAMPLES[@]}"; do
	cmp "samples/$name" "$TODAY_SOURCE/fixtures/samples/$name" >&2 ||
		broken "fixtures/samples/$name must stay as it was released"
done
finish
