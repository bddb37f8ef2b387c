#!/usr/bin/env bash
# Builds today's tree and each release in the file "releases", and runs the checks beside this file
# on each pair. The builds are kept in build-compat/, with what the checks last saw.
set -euo pipefail
cd "$(dirname "$0")/../.."

CHECKS=(abi examples command-line stored-files)
CACHE=$PWD/build-compat

die() {
	echo "$*" >&2
	exit 1
}

# require_commit VERSION COMMIT
require_commit() {
	local problem="Release $1 is built from commit $2"

	[[ -e .git ]] || die "$problem, but this tree has no git history. Run this in a clone."
	git rev-parse --git-dir >/dev/null || die "$problem, but git cannot read this repository."
	git rev-parse --quiet --verify "$2^{commit}" >/dev/null && return
	[[ $(git rev-parse --is-shallow-repository) == false ]] ||
		die "$problem, which this shallow clone lacks. Run 'git fetch --unshallow'."
	die "$problem, which is not in this repository. Fetch it, or mend .ci/compat/releases."
}

# extract COMMIT DIR. The folder appears only when whole, so an interrupted run leaves no bad cache.
extract() {
	rm -rf "$2.partial"
	mkdir -p "$2.partial"
	git archive "$1" | tar -x -C "$2.partial"
	mv "$2.partial" "$2"
}

# build SOURCE_DIR BUILD_DIR, with the debug information from which abidw reads the types.
build() {
	local options=(--buildtype=debug -Dtests=disabled -Dman=disabled) log

	if [[ ! -f $2/build.ninja ]]; then
		log=$(meson setup "$2" "$1" "${options[@]}" 2>&1) || die "$log"
	fi
	log=$(ninja -C "$2" 2>&1) || die "$log"
}

# check_release VERSION. A failed check does not stop the others, so one run shows all that broke.
check_release() {
	local check scratch

	for check in "${CHECKS[@]}"; do
		scratch=$CACHE/checks/$1/$check
		mkdir -p "$scratch"
		if env -C "$scratch" "$TODAY_SOURCE/.ci/compat/$check.sh" </dev/null; then
			echo "$1 $check: compatible"
		else
			echo "$1 $check: FAILED; its files are in ${scratch#"$PWD"/}"
			status=1
		fi
	done
}

mapfile -t releases < <(grep '^[^#]' .ci/compat/releases)
((${#releases[@]})) || die ".ci/compat/releases lists no release."
export TODAY_SOURCE=$PWD TODAY_BUILD=$CACHE/today RELEASE_SOURCE RELEASE_BUILD
rm -rf "$CACHE/checks"
status=0

for release in "${releases[@]}"; do
	read -r version commit _ <<<"$release"
	RELEASE_SOURCE=$CACHE/$commit/source
	RELEASE_BUILD=$CACHE/$commit/build
	require_commit "$version" "$commit"
	[[ -d $RELEASE_SOURCE ]] || extract "$commit" "$RELEASE_SOURCE"

	echo "Building $version and today's tree."
	build "$RELEASE_SOURCE" "$RELEASE_BUILD"
	build "$TODAY_SOURCE" "$TODAY_BUILD"
	check_release "$version"
done
exit "$status"
