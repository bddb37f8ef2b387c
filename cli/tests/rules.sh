#!/usr/bin/env bash
# A team's rules in one step: files of options, and budgets as checks.
source "$(dirname "$0")/harness.sh"

sides() {
	solution old 1000 7 800
	solution new 1000 7 900
	solution slow 2000 7 800
}

test_a_file_holds_the_default_gate_a_rule_and_a_budget() {
	sides
	printf '%s\n' '# ours' --fail-on=default '' --fail-on=area.used_pct:+20 --max=area.used_pct=95 >rules
	status 0 prof-report diff old new @rules
	has out "pass --max=area.used_pct=95"
	status 1 prof-report @rules diff old slow
	status 1 prof-report diff old new @rules --max=area.used_pct=85
	has out "FAIL: 1 budget is broken (--max=area.used_pct=85)."
}

test_a_file_as_people_save_and_type_it() {
	local line
	prof-report demo --kernel='load*' --format=csv >expected
	for line in '--kernel=load*' '  --kernel load*  ' "--kernel='load*' # why" '--kernel "load*"'; do
		printf '\357\273\277--format=csv\r\n%s' "$line" >rules
		status 0 prof-report demo @rules
		cmp out expected
	done
	status 0 prof-report demo --format=json @<(echo "--label='build #7'")
	has out '"build #7"'
}

test_an_error_in_a_file_names_its_line() {
	local line
	for line in --nonsense other.mon @rules --top --top=x --strict=yes '--top=1 --strict' '--kernel="a' \
		--fail-on=time:5% --per=frame --fmax=fast --metric=no.such --max=area.used=many --all; do
		printf '# ours\n\n%s\n' "$line" >rules
		refused "rules:3: " prof-report diff demo demo @rules
	done
}

test_a_file_that_has_no_options_is_refused() {
	refused "cannot be read" prof-report demo @missing
	refused "cannot be read" prof-report demo @demo
	echo '# --max=kernels.host_ms=1' >rules
	refused "has no options" prof-report demo @rules
	echo --strict | iconv -t UTF-16 >rules
	refused "UTF-16" prof-report demo @rules
	refused "over 1 MiB" prof-report demo @/dev/zero
}

test_a_file_of_options_is_not_overwritten_and_other_names_stay_inputs() {
	echo --top=1 >rules
	refused "is an input" prof-report demo @rules -o rules
	cp -r demo @run
	status 0 prof-report ./@run
	status 0 prof-report -- @run
}

test_a_broken_budget_is_in_every_format_of_a_diff() {
	sides
	local check=(prof-report diff old new --max=area.used_pct=85)
	status 1 "${check[@]}" --format=markdown --junit=junit.xml
	has out "| top lut estimated | Share used | 90.0% | **FAIL --max=area.used_pct=85** |"
	equal "$(xmllint --xpath 'string(//testcase[failure]/@name)' junit.xml)" --max=area.used_pct=85
	status 1 "${check[@]}" --format=html
	has out "FAIL --max=area.used_pct=85"
	status 1 "${check[@]}" --format=json
	jq -e '.verdict == "fail" and [.comparisons[] | select(.failed) | .verdict] == ["broken"]' out >/dev/null
	status 1 "${check[@]}" --format=csv
	has out ",used_pct,,90.000000,,,,broken,true,false"
}

test_a_budget_needs_no_baseline() {
	sides
	status 1 prof-report new --max=area.used_pct=85 --format=markdown --junit=junit.xml
	has out "**FAIL: 1 budget is broken"
	has junit.xml 'failures="1"'
	status 0 prof-report new --max=area.used_pct=95 --format=html --junit=junit.xml
	has out "PASS: 1 budget is kept."
	has junit.xml 'tests="2" failures="0" errors="0"'
	refused "needs something to check" prof-report new --junit=junit.xml
}

test_a_certain_failure_wins_over_a_doubt() {
	sides
	status 1 prof-report diff missing new --max=area.used_pct=85
	has out "FAIL"
	undecided "cannot be read" prof-report diff missing new --max=area.used_pct=95
	undecided "can match nothing" prof-report diff old new --max=kernels.cycles=1
	status 1 prof-report diff old slow --max=kernels.cycles=1
	status 1 prof-report new --max=kernels.cycles=1 --max=area.used_pct=85
}

test_the_reviewer_is_told_why_a_budget_is_undecided() {
	local input
	for input in missing demo; do
		status 2 prof-report "$input" --max=functions.calls=1 -o review.md --junit=junit.xml
		has review.md "UNDECIDED: "
		has junit.xml 'errors="1"'
		rm review.md junit.xml
	done
}

test_with_an_output_file_the_log_has_the_verdict() {
	sides
	status 0 prof-report diff old new -o review.md
	has err "prof-report: PASS: "
	status 1 prof-report diff old slow -o review.md
	has err "prof-report: FAIL: "
	status 2 prof-report diff old missing -o review.md
	has err "prof-report: UNDECIDED: "
	status 0 prof-report diff old new
	lacks err PASS
}

run_tests
