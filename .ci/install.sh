#!/usr/bin/env bash
# Installs from a release archive, a clone and the .deb, and uses each from outside the checkout.
set -euo pipefail

checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

check_program() {
	(cd "$scratch" && "$1/bin/prof-report" demo/edges.aocx demo/profile.mon) | diff - cli/tests/golden/report.txt
}

check_libraries() {
	local prefix=$1 library flags
	for library in profreport profmark; do
		readelf -d "$prefix/lib/lib$library.so" | grep -F "[lib$library.so.1]"
		nm -D --defined-only "$prefix/lib/lib$library.so" | awk '$2 != "A" && $3 !~ /^prof_/ { print "stray symbol " $3; exit 1 }'
	done
	read -ra flags < <(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs profreport profmark)
	cc -std=c99 -pedantic-errors "$checkout/build/man/libprofreport_example.c" "${flags[@]}" -o "$scratch/from-c"
	c++ -std=c++11 -pedantic-errors -include profmark_xrt.h -x c++ "$checkout/build/man/libprofreport_example.c" "${flags[@]}" -o "$scratch/from-c++"
	LD_LIBRARY_PATH=$prefix/lib "$scratch/from-c" "$scratch/demo" | grep store_rotated
	LD_LIBRARY_PATH=$prefix/lib "$scratch/from-c++" "$scratch/demo" | grep store_rotated
	ls "$prefix"/share/{man/man1/prof-report.1,man/man3/libprofreport.3,bash-completion/completions/prof-report,zsh/site-functions/_prof-report}
}

install_from() {
	meson setup "$1/build" "$1" --prefix="$1/prefix" --libdir=lib -Dtests=disabled >/dev/null
	meson install -C "$1/build" --quiet >/dev/null
	rm -rf "$1/build"
	check_program "$1/prefix"
	check_libraries "$1/prefix"
}

mkdir "$scratch/demo" "$scratch/archive"
cp build/fixtures/demo/{edges.aocx,edges.source,profile.mon} "$scratch/demo"

meson dist -C build --no-tests --allow-dirty --formats gztar
tar -xf build/meson-dist/prof-report-*.tar.gz -C "$scratch/archive" --strip-components=1
install_from "$scratch/archive"

git clone --quiet . "$scratch/clone"
install_from "$scratch/clone"

dpkg-deb --extract build-package/prof-report_*.deb "$scratch/deb"
check_program "$scratch/deb/usr"
echo "Installing works from an archive, a clone and the .deb."
