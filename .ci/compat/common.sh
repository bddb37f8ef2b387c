# shellcheck shell=bash
# What the checks share. run.sh starts each in an empty folder, and names the two sides in the
# variables RELEASE_SOURCE, RELEASE_BUILD, TODAY_SOURCE and TODAY_BUILD.
#
# Most checks have a function that prints facts about one side, one to a line. Today's side may
# have more facts than the release, but must have all of the release's,
# except those in the file given-up.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C
unset PROFMARK_FILE

broken_promises=0

# Notes a broken promise, and lets the check go on to find others.
broken() {
	echo "$*" >&2
	broken_promises=$((broken_promises + 1))
}

# Ends a check that has stopped testing anything, such as one that misreads a new release's help.
needs_mending() {
	echo "$(basename "$0") needs mending: $*" >&2
	exit 2
}

# The last line of every check.
finish() {
	((broken_promises == 0))
}

# on release|today COMMAND...: runs it with that side's prof-report, $SOURCE and $BUILD.
on() {
	local -n side_source=${1^^}_SOURCE side_build=${1^^}_BUILD

	SOURCE=$side_source BUILD=$side_build PATH=$side_build/cli:$PATH "${@:2}"
}

# facts_hold WHAT COMMAND...: each line that it prints for the release, it prints today too.
# The lines are left in WHAT.release and WHAT.today, with dashes for spaces.
facts_hold() {
	local what=$1 name=${1//[^[:alnum:]]/-} most_shown=10
	shift

	on release "$@" >"$name.release" 2>"$name.errors" || needs_mending "$what: $(<"$name.errors")"
	on today "$@" >"$name.today" 2>"$name.errors" || broken "$what: failed. $(<"$name.errors")"
	[[ -s $name.release ]] || needs_mending "$what: the release gives nothing to compare"

	comm -23 <(sort -u "$name.release") <(sed 's/ # .*//' "$name.today" "$TODAY_SOURCE/.ci/compat/given-up" | sort -u) >"$name.missing"
	[[ -s $name.missing ]] || return 0
	broken "$what: $(wc -l <"$name.missing") of the release's facts no longer hold:"
	sed -n "1,${most_shown}s/^/    /p" "$name.missing" >&2
}

# status_of COMMAND...: prints its exit status, and keeps its output in ./out and ./err.
status_of() {
	local status=0

	"$@" >out 2>err || status=$?
	echo "$status"
}

# copy_demo DIR: the release's demo, since today's may have changed.
copy_demo() {
	mkdir -p "$1"
	cp "$RELEASE_BUILD"/fixtures/demo/{edges.aocx,edges.source,profile.mon} "$1"
}
