#!/usr/bin/env bash
# Checks that a program linked against the release's shared libraries can use today's.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

# The one public struct whose header lets it grow at its end.
GROWING_STRUCT=prof_diagnostic

# dump_abi LIBRARY: as XML. Structs that no public header defines come out opaque.
dump_abi() {
	abidw --headers-dir "$SOURCE/lib/include" --drop-private-types --exported-interfaces-only \
		--no-show-locs "$BUILD/lib/$1.so"
}

# cut_growth RELEASE_XML TODAY_XML: today's dump without the members beyond the struct's released
# size. abidiff has a suppression for this, but it also hides changes to the struct's other members.
cut_growth() {
	awk -F"'" -v OFS="'" -v struct="$GROWING_STRUCT" '
		{ is_head = $1 ~ /<class-decl/ && $2 == struct && $3 ~ /size-in-bits/ }
		FILENAME == ARGV[1] { if (is_head) released_bits = $4; next }

		is_head && $4 > released_bits { $4 = released_bits; has_grown = 1 }
		has_grown && /<data-member/ && $4 >= released_bits { is_new_member = 1 }
		/<\/class-decl>/ { has_grown = is_new_member = 0 }
		!is_new_member' "$1" "$2"
}

# To abidiff a renamed member is harmless, but it stops users' source from compiling.
member_names() {
	dump_abi "$1" | awk -F"'" '
		/<(class|union)-decl/ { struct = $2 }
		/<data-member/ { offset = $4; getline; print struct " has " $2 " at bit " offset }'
}

# exported_functions LIBRARY: as "NAME NODE", where NODE is the version script's.
exported_functions() {
	nm --dynamic --defined-only "$BUILD/lib/$1.so" | awk '$2 == "T" { sub(/@+/, " ", $3); print $3 }'
}

# Without the types of a function, abidiff would compare only its name, and pass.
require_types() {
	local side=$1 library=$2 name

	while read -r name _; do
		grep -q "<function-decl name='$name'.* elf-symbol-id=" "$library.$side.xml" ||
			needs_mending "abidw found no types for $name in $library ($side)"
	done < <(on "$side" exported_functions "$library")
}

check_types() {
	local library=$1 side

	for side in release today; do
		on "$side" dump_abi "$library" >"$library.$side.xml"
		require_types "$side" "$library"
	done
	cut_growth "$library".{release,today}.xml >"$library.cut.xml"
	abidiff --no-default-suppression --no-added-syms "$library".{release,cut}.xml >"$library.diff" ||
		broken "$library: the ABI has changed. $(<"$library.diff")"
}

# A program that calls a new function must be refused by the old library when it starts, and it is
# only if the function is in a node which that library lacks.
check_released_nodes_are_closed() {
	local library=$1 name node

	on release exported_functions "$library" >released-functions
	while read -r name node; do
		if [[ -z $node ]] || grep -q " $node\$" released-functions; then
			broken "$library: $name is new, so it belongs in a new node of the version script"
		fi
	done < <(on today exported_functions "$library" | grep -vxFf released-functions)
}

for library in libprofreport libprofmark; do
	check_types "$library"
	check_released_nodes_are_closed "$library"
done
facts_hold "members of public structs" member_names libprofreport
finish
