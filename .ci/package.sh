#!/usr/bin/env bash
# Makes a .deb from a build that is configured for /usr: package.sh BUILD_DIR
set -euo pipefail
umask 022

build=$(realpath "$1")
root=$build/debian/prof-report
rm -rf "$build/debian"
DESTDIR=$root meson install -C "$build" --quiet
install -D -m 644 LICENSE "$root/usr/share/doc/prof-report/copyright"
find "$root/usr/share/man" -type f -exec gzip -9n {} +
# Debian's zsh looks here.
mv "$root/usr/share/zsh/site-functions" "$root/usr/share/zsh/vendor-completions"

version=$("$root/usr/bin/prof-report" --version | cut -d' ' -f2)
architecture=$(dpkg --print-architecture)
cd "$build"
mkdir "$root/DEBIAN"
echo 'Source: prof-report' >debian/control
depends=$(find "$root/usr" -type f \( -name prof-report -path '*/bin/*' -o -name '*.so.*' \) -exec dpkg-shlibdeps -O {} +)
cat >"$root/DEBIAN/control" <<-EOF
	Package: prof-report
	Version: $version
	Architecture: $architecture
	Maintainer: ${DEBFULLNAME:-The prof-report developers}${DEBEMAIL:+ <$DEBEMAIL>}
	Section: devel
	Priority: optional
	Depends: ${depends#shlibs:Depends=}
	Description: turn FPGA profiles into answers
	 Reports stall, occupancy and bandwidth for each kernel and source line, with
	 no vendor SDK, and fails a CI build on a regression. With libprofreport,
	 libprofmark and their headers.
EOF
echo 'activate-noawait ldconfig' >"$root/DEBIAN/triggers"
dpkg-deb --root-owner-group --build "$root" "$build/prof-report_${version}_$architecture.deb"
