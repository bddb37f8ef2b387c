#!/usr/bin/env bash
# Fails if an #include in lib or cli runs against the layers. Run it from the root of the tree.
# The rules are the functions with may_include in their names; HEADER is as the #include spells it.
set -euo pipefail
shopt -s nullglob
[[ -d lib && -d cli ]] || { echo "Run this from the root of the tree." >&2; exit 2; }

# From the bottom up. A file may include its own layer and those before it.
LAYERS=(base io table model source readers analysis compare load api)
# The folders of lib that are no layer, but have rules of their own.
OTHER_FOLDERS=(include mark)
# Tests may reach whatever they test. So may cli/tests.
EXEMPT_FOLDERS=(tests fuzz)
# Written by the build, so not to be found in the tree.
GENERATED_CLI_HEADER=page_assets.h

declare -A height_of
for height in "${!LAYERS[@]}"; do
	height_of[${LAYERS[height]}]=$height
done
violations=0

# violation PLACE MESSAGE
violation() {
	echo "$1: $2" >&2
	violations=$((violations + 1))
}

# For the rules: says why the include at $place is refused.
refuse() {
	violation "$place" "$1"
}

is_layer() {
	[[ -v height_of[$1] ]]
}

is_one_of() {
	[[ " ${*:2} " == *" $1 "* ]]
}

is_lib_header() {
	[[ $1 == */* && -f lib/$1 || -f lib/include/$1 ]]
}

is_cli_header() {
	[[ -f cli/$1 && $1 != tests/* || $1 == "$GENERATED_CLI_HEADER" ]]
}

# ---- The rules ----

# What the program may see of the library.
cli_may_include() {
	case $1 in
	profreport.h | profreport_types.h | base/* | table/* | api/unstable.h) ;;
	*) refuse "cli sees only the public header, base, table and api/unstable.h, not $1" ;;
	esac
}

# Public headers are installed without the rest of the tree.
public_header_may_include() {
	[[ -f lib/include/$1 && $1 != profreport.h ]] ||
		refuse "a public header may include only those beside it, and not profreport.h: $1"
}

# libprofmark is linked into users' programs, without libprofreport.
mark_may_include() {
	[[ $1 == mark/* || $1 == profmark*.h ]] ||
		refuse "lib/mark may include only its own files and profmark*.h, not $1"
}

# may_include_from_reader FILE HEADER, where the header is in a reader's folder, such as readers/xrt.
may_include_from_reader() {
	local file=$1 header=$2 reader=${2#readers/}
	reader=${reader%%/*}

	case $file in
	lib/readers/"$reader"/*) ;;
	lib/readers/*/*) refuse "one reader may not include another's $header" ;;
	lib/readers/*) ;; # the registry names every format
	lib/load/*) [[ $reader == recording ]] || refuse "$header is private to the readers" ;;
	lib/api/*) ;;     # it edits containers and saves reports
	*) [[ $file == lib/compare/* && $reader == saved ]] || refuse "$header is private to the readers" ;;
	esac
}

# layer_may_include FILE HEADER
layer_may_include() {
	local file=$1 header=$2 layer=${1#lib/} header_layer=${2%%/*}
	layer=${layer%%/*}

	if [[ $header == profreport_types.h ]]; then
		return
	elif [[ $header == profreport.h ]]; then
		[[ $layer == api ]] || refuse "only lib/api may include profreport.h; the types are in profreport_types.h"
	elif [[ $header == mark/format.h || $header == mark/replay.h ]]; then
		[[ $file == lib/readers/xrt/* ]] || refuse "only readers/xrt may include $header"
	elif ! is_layer "$header_layer"; then
		refuse "$header is in no layer"
	elif ((height_of[$header_layer] > height_of[$layer])); then
		refuse "$layer may not include $header, which is in a later layer"
	elif [[ $header == readers/*/* ]]; then
		may_include_from_reader "$file" "$header"
	fi
}

# ---- Applying them ----

# check_quoted FILE HEADER
check_quoted() {
	local file=$1 header=$2

	if [[ $file == cli/* ]] && is_cli_header "$header"; then
		return
	elif [[ $file == lib/mark/* && -f lib/mark/$header ]]; then
		return
	elif ! is_lib_header "$header"; then
		refuse "there is no $header; write \"folder/file.h\", from lib/ or, in cli, from cli/"
		return
	fi
	case $file in
	# What this header includes, cli includes.
	cli/* | lib/api/unstable.h) cli_may_include "$header" ;;
	lib/include/*) public_header_may_include "$header" ;;
	lib/mark/*) mark_may_include "$header" ;;
	*) layer_may_include "$file" "$header" ;;
	esac
}

# check_bracketed FILE HEADER. The compiler finds our headers by <> too, which would dodge the rules.
check_bracketed() {
	local file=$1 header=$2

	if is_lib_header "$header" || { [[ $file == cli/* ]] && is_cli_header "$header"; }; then
		refuse "$header is the project's own, so include it with quotes"
	fi
}

check_includes_of() {
	local file=$1 line_number directive place
	local quoted='include[[:space:]]*"([^"]+)"' bracketed='include[[:space:]]*<([^>]+)>'
	local dotted_path='include[[:space:]]*["<]([^">]*/)?\.\.?/'

	while IFS=: read -r line_number directive; do
		place=$file:$line_number
		if [[ $directive =~ $dotted_path ]]; then
			refuse "a path with ./ or ../ hides which layer it names"
		elif [[ $directive =~ $quoted ]]; then
			check_quoted "$file" "${BASH_REMATCH[1]}"
		elif [[ $directive =~ $bracketed ]]; then
			check_bracketed "$file" "${BASH_REMATCH[1]}"
		else
			refuse "a macro hides which layer this includes"
		fi
	done < <(grep -nE '^\s*#\s*include\b' "$file")
}

check_folder() {
	local file

	while read -r file; do
		check_includes_of "$file"
	done < <(find "$1" -path cli/tests -prune -o \( -name '*.[ch]' -o -name '*.def' \) -print | sort)
}

for file in lib/*.{c,h,def}; do
	violation "$file" "belongs in one of the layers: ${LAYERS[*]}"
done
for folder in lib/*/; do
	folder=${folder%/}
	if is_one_of "${folder#lib/}" "${LAYERS[@]}" "${OTHER_FOLDERS[@]}"; then
		check_folder "$folder"
	elif ! is_one_of "${folder#lib/}" "${EXEMPT_FOLDERS[@]}"; then
		violation "$folder" "is an unknown folder; the layers are: ${LAYERS[*]}"
	fi
done
check_folder cli

((violations == 0))
