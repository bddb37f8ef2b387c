#!/usr/bin/env bash
# What users stored with a release opens whole. fixtures/samples/README.md describes the samples.
source "$(dirname "$0")/harness.sh"

OLD=$SAMPLES/release-1.1

# Each value of a saved report with its path, but for the column that CHANGELOG.md says is gone.
values() {
	jq -c 'del(.. | .weight_pct?) | tostream | select(length == 2 and .[1] != null)' "$1" | sort
}

test_the_samples_are_as_they_were_written() {
	env -C "$SAMPLES" sha256sum --check --quiet frozen.sha256
}

test_saved_reports_keep_every_value() {
	local saved
	for saved in "$SAMPLES/format-1.json" "$OLD"/*.json; do
		status 0 prof-report "$saved" --format=json --table="$(jq -r '.tables | keys | join(",")' "$saved")"
		values "$saved" >stored
		has stored '"tables"'
		equal "$(values out | comm -23 stored -)" ""
	done
}

test_saved_reports_are_shown_and_serve_as_baselines() {
	local saved
	for saved in "$SAMPLES/format-1.json" "$OLD"/{intel,ti,two-runs,vitis-report,xrt,xrt-summary}.json; do
		status 0 prof-report "$saved"
		status 0 prof-report "$saved" --format=html
		status 0 prof-report diff "$saved" "$saved"
	done
	status 0 prof-report diff "$SAMPLES/format-1.json" "$SAMPLES/format-1.json"
	has out "Medians of 2 and 2 runs"
	has out "10.5 us +-4.8%"
	status 0 prof-report diff "$OLD/xrt.json" "$SAMPLES/xrt-run"
	status 0 prof-report diff "$OLD/vitis-report.json" "$SAMPLES/csynth.xml"
	slowed slow 2
	cp "$SAMPLES/user_events.csv" slow
	status 1 prof-report diff "$OLD/intel.json" slow
	has out store_rotated
}

test_an_old_report_is_upgraded_as_it_is_read() {
	local input
	status 0 prof-report "$OLD/xrt.json" -o again.json
	equal "prof-report $(jq -r .release again.json)" "$(prof-report --version)"
	for input in "$OLD/xrt.json" again.json; do
		status 0 prof-report "$input" --format=csv --table=kernels --columns=device_ms,device_mean_ms
		equal "$(tail -n 1 out)" 22.000000,11.000000
		status 1 prof-report "$input" --max=kernels.device_mean_ms=10
	done
	# A later release had its reasons for an empty cell.
	jq '.tables.kernels[0].device_ms = null' again.json >withheld.json
	status 0 prof-report withheld.json --format=csv --table=kernels --columns=kernel,device_ms
	equal "$(tail -n 1 out)" scale,
}

# The journal has two frames more than were flushed to the file beside it.
test_a_journal_has_every_event() {
	local input
	cp -r "$OLD/killed" unpacked
	gunzip unpacked/*.gz
	cp -r unpacked packed
	gzip packed/*
	for input in "$OLD/killed" unpacked unpacked/* packed packed/*; do
		status 0 prof-report "$input" --format=csv --table=ranges,marks --columns=label,count,host_ms,unfinished,tooltip
		equal "$(tail -n +2 out | paste -sd' ')" \
			"ranges,frame,3,13.475314,0,synthetic ranges,shutdown,1,,1, marks,early,1,,, marks,done,1,,,"
		has err "[no-exit]"
	done
}

run_tests
