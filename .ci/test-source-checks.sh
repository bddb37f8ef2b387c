#!/usr/bin/env bash
# Shows on a mock tree that check-layers.sh and check-openings.sh pass what is allowed, and catch
# each kind of violation for the right reason.
set -euo pipefail

checks=$(realpath "$(dirname "$0")")
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT
cd "$tree"

# write FILE [INCLUDE...]
write() {
	local file=$1 include

	mkdir -p "$(dirname "$file")"
	echo '/* A mock. */' >"$file"
	for include in "${@:2}"; do
		echo "#include $include" >>"$file"
	done
}

# fails_with CHECK MESSAGE
fails_with() {
	local output

	if output=$("$checks/$1" 2>&1) || [[ $output != *"$2"* ]]; then
		echo "$1 should have failed with '$2', and said: ${output:-nothing}" >&2
		exit 1
	fi
}

# refused FILE INCLUDE REASON
refused() {
	write "$1" "$2"
	fails_with check-layers.sh "$1:2: $3"
	rm "$1"
}

# ---- A tree that uses every permission ----

write lib/include/profreport_types.h '<stdint.h>'
write lib/include/profreport.h '"profreport_types.h"'
write lib/include/profmark.h
write lib/include/profmark_xrt.h '"profmark.h"'
write lib/mark/format.h
write lib/mark/replay.h
write lib/mark/journal.h '"format.h"' '"mark/format.h"' '"profmark.h"'
write lib/base/problems.def
write lib/base/log.h '"base/problems.def"' '"profreport_types.h"'
write lib/io/elf.h '"base/log.h"' '<elf.h>'
write lib/table/table.h '"io/elf.h"'
write lib/model/run.h '"table/table.h"'
write lib/source/path.h '"model/run.h"'
write lib/readers/format.h '"source/path.h"'
write lib/readers/intel/mon/mon.h '"readers/format.h"'
write lib/readers/intel/mon.c '"readers/intel/mon/mon.h"'
write lib/readers/xrt/trace/vtf.h '"mark/format.h"' '"mark/replay.h"'
write lib/readers/saved/saved.h
write lib/readers/registry.c '"readers/intel/mon/mon.h"' '"readers/xrt/trace/vtf.h"'
write lib/analysis/tables/lines.h '"readers/format.h"'
write lib/compare/diff.h '"analysis/tables/lines.h"' '"readers/saved/saved.h"'
write lib/load/load.h '"compare/diff.h"'
write lib/api/edit.h '"load/load.h"' '"readers/intel/mon/mon.h"' '"profreport.h"'
write lib/api/unstable.h '"profreport.h"' '"base/log.h"' '"table/table.h"'
write cli/cli.h '"profreport.h"' '"profreport_types.h"' '"base/log.h"' '"table/table.h"' '"api/unstable.h"'
write cli/layout/page.h '"cli.h"' '"page_assets.h"'
write cli/main.c '"layout/page.h"'
for exempt in lib/tests lib/fuzz cli/tests fixtures bench; do
	write "$exempt/free.h" '"readers/intel/mon/mon.h"' '"../anything.h"'
done
"$checks/check-layers.sh"
"$checks/check-openings.sh"

# ---- One violation at a time ----

refused lib/base/bad.c '"io/elf.h"' 'base may not include'
refused lib/base/bad.def '"io/elf.h"' 'base may not include'
refused lib/analysis/tables/bad.h '"compare/diff.h"' 'analysis may not include'
refused lib/readers/ti/bad.c '"readers/intel/mon/mon.h"' 'one reader may not'
refused lib/load/bad.c '"readers/saved/saved.h"' 'readers/saved/saved.h is private'
refused lib/compare/bad.c '"readers/xrt/trace/vtf.h"' 'readers/xrt/trace/vtf.h is private'
refused lib/load/bad.c '"profreport.h"' 'only lib/api'
refused lib/readers/intel/bad.c '"mark/format.h"' 'only readers/xrt'
refused lib/load/bad.c '"mark/replay.h"' 'only readers/xrt'
refused lib/readers/xrt/bad.c '"mark/journal.h"' 'mark/journal.h is in no layer'
refused lib/api/bad.c '"tests/free.h"' 'tests/free.h is in no layer'
refused lib/mark/bad.c '"base/log.h"' 'lib/mark may include only'
refused lib/include/bad.h '"base/log.h"' 'a public header'
refused cli/bad.c '"model/run.h"' 'cli sees only'
refused cli/bad.c '"api/edit.h"' 'cli sees only'
refused lib/api/bad.c '"cli.h"' 'there is no cli.h'
refused lib/base/bad.c '"log.h"' 'there is no log.h'
refused lib/base/bad.c '"../model/run.h"' 'a path with'
refused cli/bad.c '"base/../model/run.h"' 'a path with'
refused lib/base/bad.c '<model/run.h>' "model/run.h is the project's own"
refused cli/bad.c '<profreport.h>' "profreport.h is the project's own"
refused cli/bad.c '<cli.h>' "cli.h is the project's own"
refused lib/base/bad.c 'SOME_HEADER' 'a macro hides'

write lib/api/unstable.h '"model/run.h"'
fails_with check-layers.sh 'lib/api/unstable.h:2: cli sees only'
write lib/api/unstable.h

write lib/stray.c
fails_with check-layers.sh 'lib/stray.c: belongs in one of the layers'
rm lib/stray.c

mkdir lib/misc
fails_with check-layers.sh 'lib/misc: is an unknown folder'
rmdir lib/misc

for file in bench/bare.c cli/tests/bare.c fixtures/bare.h lib/base/bare.def; do
	printf '#include <stdio.h>\n/* Too late. */\n' >"$file"
	fails_with check-openings.sh "$file:1: open with a comment"
	rm "$file"
done
