#!/usr/bin/env bash
# The HTML page in headless Chromium: browser.sh BUILD_DIR. CHROMIUM names another browser program.
source "$(dirname "$0")/harness.sh"

# Adds browser.js to ./out, opens that, and runs one of its checks.
check_page() {
	local flags=(--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update --disable-sync)
	((EUID != 0)) || flags+=(--no-sandbox)
	{ cat out; echo '<script>'; cat "$ROOT/cli/tests/browser.js"; echo "runCheck('$1');</script>"; } >page.html
	timeout 120 "${CHROMIUM:-chromium}" "${flags[@]}" --user-data-dir="$PWD/browser" --dump-dom "file://$PWD/page.html" >dom 2>log
	equal "$(sed -n 's/.*<title>\(check: [^<]*\)<.*/\1/p' dom)" "check: passed"
}

test_report() {
	status 0 prof-report demo "$SAMPLES/user_events.csv" --format=html
	check_page report
}

test_users_text() {
	hostile_design
	status 0 prof-report hostile --format=html
	check_page hostile
}

test_diff() {
	slowed slow 1.2
	status 1 prof-report diff demo slow --format=html
	check_page diff
}

test_history() {
	nights
	prof-report night-20.json --format=json --label='<b>last</b>' -o night-21.json
	status 0 prof-report history night-*.json --format=html
	check_page history
}

test_loops() {
	status 0 prof-report demo "$BUILD/fixtures/demo/report" --format=html
	check_page loops
}

test_large_design() {
	make-fixture design large 1200 4
	status 0 prof-report large --format=html
	check_page large
}

run_tests
