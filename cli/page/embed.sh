#!/bin/sh
# Prints a C header that holds the page's files as strings: embed.sh HTML CSS SCRIPT...
set -eu

embed() {
	name=$1
	shift
	echo "static const char ${name}[] = {"
	cat "$@" | od -An -v -to1 | sed "s/ \([0-7]*\)/'\\\\\1',/g"
	echo '0 };'
}

embed page_html "$1"
embed page_css "$2"
shift 2
embed page_js "$@"
