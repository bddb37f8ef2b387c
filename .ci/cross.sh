#!/usr/bin/env bash
# Sets up build-cross/ARCHITECTURE/build for an ARM board, with warnings as errors and with qemu-user
# to run its programs: cross.sh arm64|armhf PACKAGE...
#
# The packages are the libraries to build against. They are unpacked into the build's own folder and
# never installed: dpkg would insist on one version of each for all architectures, and so change the
# host's. Remove build-cross to fetch them anew.
set -euo pipefail
cd "$(dirname "$0")/.."

architecture=$1
libraries=("${@:2}")
case $architecture in
arm64) triplet=aarch64-linux-gnu family=aarch64 ;;
armhf) triplet=arm-linux-gnueabihf family=arm ;;
*)
	echo "Usage: $0 arm64|armhf PACKAGE..." >&2
	exit 2
	;;
esac
folder=$PWD/build-cross/$architecture
root=$folder/root

# Uses the host's sources and keys, but lists, a cache and an empty set of packages of its own.
download_libraries() {
	local state=$1

	mkdir -p "$state"/{lists,archives}/partial
	touch "$state/status"
	cat >"$state/apt.conf" <<-EOF
		#clear APT::Architectures;
		#clear APT::Update;
		APT::Architecture "$architecture";
		APT::Architectures { "$architecture"; };
		APT::Sandbox::User "$(id -un)";
		Acquire::Languages "none";
		Acquire::Retries "3";
		Dir::Cache "$state";
		Dir::State "$state";
		Dir::State::status "$state/status";
	EOF
	apt-get -c "$state/apt.conf" -qq update
	apt-get -c "$state/apt.conf" -qq install --download-only --no-install-recommends "${libraries[@]}"
}

# A link such as libz.so -> /lib/.../libz.so.1 would lead to the host's files.
keep_links_inside_root() {
	local link

	find "$root" -type l -lname '/*' -print0 | while IFS= read -rd '' link; do
		ln -sfnr "$root$(readlink "$link")" "$link"
	done
}

make_root() {
	local package

	echo "Unpacking for $architecture: ${libraries[*]}" >&2
	rm -rf "$folder"
	download_libraries "$folder/apt"
	# As on an installed system, /lib is /usr/lib.
	mkdir -p "$root/usr/lib"
	ln -s usr/lib "$root/lib"
	for package in "$folder"/apt/archives/*.deb; do
		dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C "$root"
	done
	keep_links_inside_root
	rm -rf "$folder/apt"
	echo "${libraries[*]}" >"$folder/unpacked"
}

has_whole_root() {
	[[ -f $folder/unpacked && $(<"$folder/unpacked") == "${libraries[*]}" ]]
}

write_cross_file() {
	cat >"$folder/cross.ini" <<-EOF
		[binaries]
		c = ['$triplet-gcc', '--sysroot=$root']
		ar = '$triplet-ar'
		strip = '$triplet-strip'
		pkgconfig = 'pkg-config'
		exe_wrapper = ['qemu-$family', '-L', '$root']

		[properties]
		sys_root = '$root'
		pkg_config_libdir = ['$root/usr/lib/$triplet/pkgconfig', '$root/usr/share/pkgconfig']

		[host_machine]
		system = 'linux'
		cpu_family = '$family'
		cpu = '$family'
		endian = 'little'
	EOF
}

has_whole_root || make_root
if [[ ! -f $folder/build/build.ninja ]]; then
	write_cross_file
	meson setup "$folder/build" --cross-file="$folder/cross.ini" -Dwerror=true -Dtests=enabled -Dman=disabled \
		-Dstatic=true
fi
