#!/usr/bin/env bash
# Prints a C header that holds the page's files as strings: embed.sh HTML CSS... SCRIPT...
set -euo pipefail

embed() {
	local name=$1
	shift
	echo "static const char ${name}[] = {"
	cat "$@" | od -An -v -to1 | sed "s/ \([0-7]*\)/'\\\\\1',/g"
	echo '0 };'
}

styles=()
scripts=()
for file in "${@:2}"; do
	if [[ $file == *.css ]]; then styles+=("$file"); else scripts+=("$file"); fi
done
embed page_html "$1"
embed page_css "${styles[@]}"
embed page_js "${scripts[@]}"
