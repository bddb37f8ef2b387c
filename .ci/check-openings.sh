#!/usr/bin/env bash
# Fails for each file of C, JavaScript or CSS that does not open with a comment, which is where it says what it is for.
# Run it from the root of the tree.
set -euo pipefail

files=$(find bench cli fixtures lib -name '*.[ch]' -o -name '*.def' -o -name '*.js' -o -name '*.css' | sort)
status=0
while read -r file; do
	case $(head -n 1 "$file") in
	'/*'* | '//'*) ;;
	*)
		echo "$file:1: open with a comment that says what the file is for" >&2
		status=1
		;;
	esac
done <<<"$files"
exit "$status"
