#!/usr/bin/env bash
# Runs what "./dev static" made in a root that has no C library, locale, user or /proc, and holds
# its output and status to those of the ordinary program in build/: static.sh ARCHITECTURE...
set -euo pipefail
cd "$(dirname "$0")/.."

checkout=$PWD
PATH=$checkout/build/fixtures:$PATH:/usr/sbin
native=$(dpkg --print-architecture)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Each is the expected status, and a command line.
CASES=(
	'0 demo'
	'0 demo --format=json'
	'0 demo --format=html'
	'0 annotate demo'
	'0 compare demo/hls'
	'0 diff demo/profile.mon demo/profile.mon'
	'1 diff demo/hls/banked demo/hls/small'
	'0 xrt-run'
	# A static glibc cannot load locales or iconv's modules here.
	'0 names'
	'0 names --kernel=caf*'
	'0 latin-1.xml'
	'2 utf-16.mon'
	# zlib, libdw, the demangler and threads
	'0 demo/edges.aocx profile.mon.gz'
	'0 app.out pprofout.pdat'
	'0 long'
)

make_inputs() {
	cp -r "$checkout/build/fixtures/demo" "$checkout/fixtures/samples/xrt-run" .
	printf '0,1,%s,1000,2000,0\n' café 畳み込み $'e\xcc\x81tage' _ZTS6Filter >names
	sed $'1s/UTF-8/ISO-8859-2/; s/<TopModelName>/&\xe9/' "$checkout/fixtures/samples/csynth.xml" >latin-1.xml
	iconv -f UTF-8 -t UTF-16 demo/profile.mon >utf-16.mon
	gzip <demo/profile.mon >profile.mon.gz
	make-fixture ti-program app.out 'main.c:main:2 filter.c:clamp:3'
	make-fixture pdat pprofout.pdat '1 0 640 12 628'
	make-fixture rows long 8 1
}

# run_cases COMMAND...: prints all that each case says.
run_cases() {
	local case words status

	for case in "${CASES[@]}"; do
		read -ra words <<<"$case"
		echo "\$ prof-report ${words[*]:1}"
		status=0
		timeout 300 "$@" "${words[@]:1}" 2>&1 </dev/null || status=$?
		((status == words[0])) || echo "WRONG STATUS: $status"
	done
}

# The emulator's libraries are for another processor, so the program under test cannot use them.
add_emulator() {
	local emulator

	emulator=$(command -v "$1")
	cp "$emulator" "$root/emulator"
	ldd "$emulator" | grep -o '/[^ ]*' | xargs cp --parents --target-directory="$root"
}

# The inputs have the same path inside the root as outside it.
inputs=$scratch/inputs
mkdir "$inputs"
cd "$inputs"
make_inputs
run_cases "$checkout/build/cli/prof-report" >"$scratch/expected"
if grep -B8 '^WRONG STATUS' "$scratch/expected"; then
	exit 1
fi

for architecture in "$@"; do
	root=$scratch/$architecture
	enter=(unshare --root="$root" --wd="$inputs")
	((EUID == 0)) || enter+=(--map-root-user)

	mkdir -p "$root$scratch"
	cp -a "$inputs" "$root$scratch"
	cp "$checkout/build-static/$architecture/prof-report" "$root"
	case $architecture in
	"$native") ;;
	arm64) add_emulator qemu-aarch64 ;;
	armhf) add_emulator qemu-arm ;;
	esac
	[[ $architecture == "$native" ]] || enter+=(/emulator)
	run_cases "${enter[@]}" /prof-report | diff -u "$scratch/expected" -
	echo "The static program for $architecture agrees with the ordinary one in ${#CASES[@]} cases."
done
