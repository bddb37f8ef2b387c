#!/usr/bin/env bash
# Builds today's tree and the latest release, and runs the checks beside this file on the pair. The
# builds are kept in build-compat/, with what the checks last saw.
set -euo pipefail
cd "$(dirname "$0")/../.."

VERSION=1.1.0
COMMIT=beb19acb3ee56b5a7273329c5ad696dc9e62753d
CHECKS=(abi examples command-line)
CACHE=$PWD/build-compat

die() {
	echo "$*" >&2
	exit 1
}

require_commit() {
	local problem="Release $VERSION is built from commit $COMMIT"

	[[ -e .git ]] || die "$problem, but this tree has no git history. Run this in a clone."
	git rev-parse --git-dir >/dev/null || die "$problem, but git cannot read this repository."
	git rev-parse --quiet --verify "$COMMIT^{commit}" >/dev/null && return
	[[ $(git rev-parse --is-shallow-repository) == false ]] ||
		die "$problem, which this shallow clone lacks. Run 'git fetch --unshallow'."
	die "$problem, which is not in this repository. Fetch it."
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

require_upgrade_steps() {
	local line

	while read -r line; do
		grep -qF -- "${line#* # }" CHANGELOG.md || die "CHANGELOG.md has no entry for: $line"
	done < <(grep '^[^#]' .ci/compat/given-up)
}

export TODAY_SOURCE=$PWD TODAY_BUILD=$CACHE/today
export RELEASE_SOURCE=$CACHE/$COMMIT/source RELEASE_BUILD=$CACHE/$COMMIT/build

require_upgrade_steps
require_commit
[[ -d $RELEASE_SOURCE ]] || extract "$COMMIT" "$RELEASE_SOURCE"
echo "Building $VERSION and today's tree."
build "$RELEASE_SOURCE" "$RELEASE_BUILD"
build "$TODAY_SOURCE" "$TODAY_BUILD"

# A failed check does not stop the others, so one run shows all that broke.
rm -rf "$CACHE/checks"
status=0
for check in "${CHECKS[@]}"; do
	scratch=$CACHE/checks/$check
	mkdir -p "$scratch"
	if env -C "$scratch" "$TODAY_SOURCE/.ci/compat/$check.sh" </dev/null; then
		echo "$check: compatible with $VERSION"
	else
		echo "$check: FAILED; its files are in ${scratch#"$PWD"/}"
		status=1
	fi
done
exit "$status"
