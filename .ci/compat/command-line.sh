#!/usr/bin/env bash
# Checks that what the release's help and manual show a user's script is still there: commands,
# options, tables, columns, diagnostic codes and exit statuses.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

# ---- Names ----

# Release 1.1 has all of it in --help.
whole_help() {
	prof-report help all 2>/dev/null || prof-report --help
}

# Such as "diff" and "sections list".
commands() {
	whole_help | sed -En 's/^(Usage:)? +prof-report(( [a-z][a-z-]*)+)( .*)?$/\2/p' | cut -c2-
}

# Such as "-o" and "--output=". getopt takes abbreviations, so only this sees --top become --topmost.
options() {
	whole_help | grep -oE '^ +(-[a-z], )?--[a-z-]+=?' | grep -oE -- '-[a-z-]+=?'
}

columns() {
	local table

	for table in "${tables[@]}"; do
		prof-report --help --table="$table" | awk -v table="$table" '/^  [^ ]/ { print table " has " $1 }' || return
	done
}

diff_columns() {
	prof-report diff demo demo --format=csv | sed -n '1s/,/\n/gp'
}

diagnostic_codes() {
	grep -oE '^\*\[[a-z0-9-]+\]' "$SOURCE/man/prof-report-troubleshooting.7.scd" | tr -d '*'
}

# ---- Uses ----

# has_status EXPECTED ARGUMENT...
has_status() {
	local expected=$1 actual
	shift

	rm -f written*
	[[ $(on release status_of prof-report "$@") == "$expected" ]] ||
		needs_mending "the release does not give status $expected from: prof-report $*"
	rm -f written*
	actual=$(on today status_of prof-report "$@")
	((actual == expected)) || broken "status $actual, not $expected, from: prof-report $*"
}

# ---- The check ----

# The demo with its ranges; the same at a faster clock; and a run that draws a warning.
copy_demo demo
cp "$RELEASE_SOURCE/fixtures/samples/user_events.csv" demo
on release prof-report demo --fmax=250 --format=json -o fast.json
cp "$RELEASE_SOURCE/fixtures/samples/profile.json" sourceless.json
echo other_board >board-name
mapfile -t tables < <(on release prof-report --help | sed -n '/^Tables:/,/^$/ s/^  \([^ ][^ ]*\).*/\1/p')

facts_hold "commands" commands
facts_hold "options" options
facts_hold "columns" columns
facts_hold "columns of a diff" diff_columns
facts_hold "diagnostic codes" diagnostic_codes

for format in text csv json markdown html trace quickfix sarif; do
	has_status 0 demo --format=$format -o written
done
has_status 0 demo --table=kernels,lines --columns=kernel --sort=-kernel --top=1 --color=never
has_status 0 demo --kernel='load_*' --device=0 --launch=1,3- --fmax=250 --label=name
has_status 0 demo --range=frame --source-dir=demo --path-map=/old=/new
has_status 0 annotate demo --context=1 --no-disk-sources
has_status 0 history demo fast.json --metric=kernels.cycles
has_status 0 doctor demo
has_status 0 sections list demo/edges.aocx
has_status 0 sections print demo/edges.aocx .acl.board
has_status 0 sections set demo/edges.aocx .acl.board board-name -o written.aocx
has_status 0 fix-paths demo/edges.aocx demo/edges.source -o written.aocx

for unit in launch iteration run; do
	has_status 0 diff --base=demo demo --per=$unit --junit=written.xml
done
has_status 0 diff demo demo --fail-on={time:+5%,wall:+5%,kernels.cycles:+5}
has_status 1 diff fast.json demo
has_status 0 demo --max=kernels.launches=100 --min=kernels.launches=1
has_status 1 demo --max=kernels.launches=1
has_status 0 sourceless.json
has_status 2 sourceless.json --strict
has_status 2 demo --no-such-option
has_status 2 no-such-file
finish
