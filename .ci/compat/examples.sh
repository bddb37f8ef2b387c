#!/usr/bin/env bash
# Checks that the example programs of the release's manual work with today's libraries, both as the
# release built them and when compiled again.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

# run_linked PROGRAM ARGUMENT...: with the libraries of this side.
run_linked() {
	local -x LD_LIBRARY_PATH=$BUILD/lib LD_BIND_NOW=1

	# An RPATH in the program would win over LD_LIBRARY_PATH, and test the release against itself.
	if [[ $(ldd "$1") != *"=> $BUILD/lib/libprof"* ]]; then
		echo "$1 does not load its library from $BUILD/lib"
		return 1
	fi
	"$@"
}

libprofreport_output() {
	run_linked "$1" demo
}

# This example's output is a file of times, so only its labels and counts can be the same.
libprofmark_output() {
	rm -f user_events.csv
	run_linked "$1" && on release prof-report user_events.csv --format=csv --table=ranges,marks --columns=label,count
}

# same_output LIBRARY PROGRAM: today, it gives what the release's own example gave.
same_output() {
	local library=$1 program=$2

	on today "${library}_output" "$program" >actual 2>&1 || echo "exit status $?" >>actual
	diff -u "$library.expected" actual >&2 || broken "$program behaves differently with today's $library"
}

copy_demo demo
for library in libprofreport libprofmark; do
	example=$RELEASE_BUILD/man/${library}_example
	on release "${library}_output" "$example" >"$library.expected" 2>&1 || needs_mending "$(<"$library.expected")"
	same_output "$library" "$example"

	if cc -std=c99 -pedantic-errors -I"$TODAY_SOURCE/lib/include" "$example.c" \
		-L"$TODAY_BUILD/lib" -l"${library#lib}" -o "$library-recompiled"; then
		same_output "$library" "./$library-recompiled"
	else
		broken "$example.c does not build against today's $library"
	fi
done
finish
