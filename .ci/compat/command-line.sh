#!/usr/bin/env bash
# Checks that what a user's script can name in the release is still there: commands, options,
# formats, tables, columns, JSON members, diagnostic codes and exit statuses.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

# A use of each command that succeeds. The first is the report, which has no name.
COMMANDS=(
	'demo'
	'annotate demo'
	'diff demo demo'
	'doctor demo'
	'sections list demo/edges.aocx'
	'sections print demo/edges.aocx .acl.board'
	'sections set demo/edges.aocx .acl.board board-name -o edited.aocx'
	'sections set scratch/edges.aocx .acl.board board-name --in-place'
	'fix-paths demo/edges.aocx demo/edges.source -o edited.aocx'
	'fix-paths scratch/edges.aocx scratch/edges.source --in-place'
)

# A use of each option that takes a value, and of each word that it takes. The release's --help
# gives the rest.
OPTIONS_WITH_VALUES=(
	--format={text,csv,json,markdown,html,trace} --color={auto,always,never} --per={launch,run}
	--output=written -owritten --junit=written.xml --base=demo
	--table='kernels,lines' --columns='kernel' --sort={,-}kernel --top=1 --context=1
	--kernel='load_*' --device=0 --launch={1,2-,1-2} --range=frame --fmax=250
	--source-dir=demo --path-map=/old=/new
	--max=kernels.launches=100 --min=kernels.launches=1
	--fail-on=kernels.cycles:{+,-}5{,%}
)

STATUS_UNUSABLE=2

# ---- What the help names ----

# Such as "diff" and "sections list".
commands_in_help() {
	prof-report --help | sed -En 's/^(Usage:)? +prof-report(( [a-z][a-z-]*)+)( .*)?$/\2/p' | cut -c2-
}

# Such as "-o" and "--output=". getopt takes abbreviations, so only this sees --top become --topmost.
options_in_help() {
	prof-report --help | grep -oE '^ +(-[a-z], )?--[a-z-]+=?' | grep -oE -- '-[a-z-]+=?'
}

formats_in_usage_error() {
	{ prof-report --format=? 2>&1 || true; } | grep -oE '[a-z]+(\|[a-z]+)+' | tr '|' '\n'
}

# ---- Commands and options ----

# A later release brings commands and options that the lists above have to learn.
require_a_use_of_everything() {
	local name

	while read -r name; do
		[[ " ${COMMANDS[*]} " == *" $name "* ]] || needs_mending "add a use of '$name' to COMMANDS"
	done < <(on release commands_in_help)
	for name in $(on release options_in_help | grep '=$') $(on release formats_in_usage_error | sed 's/^/--format=/'); do
		[[ " ${OPTIONS_WITH_VALUES[*]}" == *" $name"* ]] || needs_mending "add $name to OPTIONS_WITH_VALUES"
	done
}

# try WORD...: prints the command line as a fact, unless it is refused.
try() {
	local status=0

	# --in-place changes its input, so those commands get a fresh copy.
	[[ $* != *scratch/* ]] || copy_demo scratch
	prof-report "$@" >out 2>err || status=$?
	((status == STATUS_UNUSABLE)) || echo "status $status from: prof-report $*"
}

# Every command, alone and with every option.
accepted_command_lines() {
	local command words option

	for command in "${COMMANDS[@]}"; do
		read -ra words <<<"$command"
		try "${words[@]}"
		for option in "${options[@]}"; do
			try "${words[@]}" "$option"
		done
	done
}

# A use that the release itself refuses would promise nothing.
require_every_use_accepted() {
	local use accepted

	accepted=$(<command-lines.release)$'\n'
	for use in "${COMMANDS[@]}" "${options[@]}"; do
		[[ $accepted == *" $use"$'\n'* ]] || needs_mending "the release never accepts '$use'"
	done
}

# ---- Tables, columns and members ----

# numbered LABEL: a column's place is part of the fact, so new ones can go only at the end.
numbered() {
	awk -v label="$1" '{ print label ": column " NR " is " $1 }'
}

csv_header() {
	prof-report "$@" --format=csv | sed -n '1s/,/\n/gp'
}

columns() {
	local table

	for table in "${tables[@]}"; do
		prof-report --help --table="$table" | grep '^  [^ ]' | numbered "help on $table" || return
		csv_header demo --table="$table" | numbered "CSV of $table" || return
	done
	csv_header demo | numbered "CSV of the default tables" || return
	csv_header demo --table="$(IFS=,; echo "${tables[*]}")" | numbered "CSV of all tables" || return
	csv_header diff demo demo | numbered "CSV of diff"
}

# json_members ARGUMENT...: the path of each member, such as .comparisons[].metric
json_members() {
	prof-report "$@" | jq -r '[paths | map(if type == "number" then "[]" else "." + . end) | add] | unique[]'
}

# ---- Codes and statuses ----

# No run raises every code, so these alone are read from the source.
diagnostic_codes() {
	tr -d '\n' <"$SOURCE/lib/base/problems.def" | grep -oE 'PROBLEM\(\w+,\s*"[^"]+"' | cut -d'"' -f2
}

# has_status EXPECTED MEANING ARGUMENT...
has_status() {
	local expected=$1 meaning=$2 actual
	shift 2

	[[ $(on release status_of prof-report "$@") == "$expected" ]] || needs_mending "the release's status for $meaning"
	actual=$(on today status_of prof-report "$@")
	((actual == expected)) || broken "$meaning gives status $actual, not $expected: prof-report $*"
}

# ---- The check ----

# The demo with its ranges, for --range; the same at half the clock; and a run that draws a warning.
copy_demo demo
cp "$RELEASE_SOURCE/fixtures/samples/user_events.csv" demo
on release prof-report demo --fmax=100 --format=json -o slow.json
cp "$RELEASE_SOURCE/fixtures/samples/profile.json" sourceless.json
echo other_board >board-name

mapfile -t tables < <(released_help_entries Tables)
((${#tables[@]})) || needs_mending "the release's --help lists no tables"
mapfile -t switches < <(on release options_in_help | grep -vx -e '.*=' -e -o)
options=("${OPTIONS_WITH_VALUES[@]}" "${switches[@]}")

facts_hold "commands in the help" commands_in_help
facts_hold "options in the help" options_in_help
require_a_use_of_everything
facts_hold "command lines" accepted_command_lines
require_every_use_accepted

facts_hold "columns" columns
facts_hold "JSON of a report" json_members demo --format=json
facts_hold "JSON of a warning" json_members sourceless.json --format=json
facts_hold "JSON of a diff" json_members diff slow.json demo --format=json
facts_hold "JSON of a trace" json_members demo --format=trace
facts_hold "diagnostic codes" diagnostic_codes

has_status 0 "a diff that passes" diff demo demo
has_status 1 "a regression" diff demo slow.json
has_status 0 "a budget that is kept" demo --max=kernels.launches=100
has_status 1 "a budget that is broken" demo --max=kernels.launches=1
has_status 0 "a warning" sourceless.json
has_status 2 "a warning with --strict" sourceless.json --strict
has_status 2 "wrong usage" demo --no-such-option
has_status 2 "a missing file" no-such-file
finish
