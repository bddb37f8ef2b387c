# shellcheck shell=bash
# Runs each test_* function of the script that sources this, in a new folder that holds the demo.
# The script's first argument is the build folder. UPDATE_GOLDEN=1 rewrites the golden files.

BUILD=$(realpath "$1")
ROOT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
export SAMPLES=$ROOT/fixtures/samples
export PATH=$BUILD/cli:$BUILD/fixtures:$PATH
unset COLUMNS NO_COLOR PROFMARK_FILE

fail() {
	echo "$*" >&2
	exit 1
}

# status EXPECTED COMMAND...: runs it with its output in ./out and ./err.
status() {
	local expected=$1 actual=0
	shift
	"$@" >out 2>err || actual=$?
	((actual == expected)) || fail "status $actual, not $expected, from: $* $(head -c 2000 err)"
}

has() {
	grep -qF -- "$2" "$1" || fail "'$2' is not in $1: $(head -c 2000 "$1")"
}

lacks() {
	[[ -f $1 ]] || fail "there is no $1"
	! grep -F -- "$2" "$1" || fail "'$2' is in $1"
}

equal() {
	[[ $1 == "$2" ]] || fail "got '$1', not '$2'"
}

# refused PART COMMAND...: status 2, no output, and one message that has this in it.
refused() {
	local part=$1
	shift
	status 2 "$@"
	has err "$part"
	equal "$(grep -c '^prof-report: error' err)" 1
	equal "$(cat out)" ""
}

# undecided PART COMMAND...: a diff with that verdict, and one message that has this in it.
undecided() {
	local part=$1
	shift
	status 2 "$@"
	has err "$part"
	equal "$(grep -c '^prof-report: error' err)" 1
	equal "$(head -c 10 out)" UNDECIDED:
}

golden() {
	[[ -z ${UPDATE_GOLDEN:-} ]] || cp out "$ROOT/cli/tests/golden/$1"
	diff -u "$ROOT/cli/tests/golden/$1" out
}

no_wider_than() {
	equal "$(($(LC_ALL=C.UTF-8 wc -L <out) <= $1))" 1
}

# A copy of the demo in which store_rotated takes this many times the cycles: slowed DIR FACTOR
slowed() {
	cp -r demo "$1"
	awk -F, -v OFS=, -v factor="$2" '$3 == "store_rotated" { $14 = sprintf("%.0f", $14 * factor); $5 = sprintf("%.0f", $4 + ($5 - $4) * factor) } 1' \
		demo/profile.mon >"$1/profile.mon"
}

# solution FOLDER CYCLES ESTIMATED_NS LUTS: Vitis's report for a target of 10 ns and 1,000 LUTs.
solution() {
	mkdir -p "$1/syn/report"
	cat >"$1/syn/report/csynth.xml" <<-EOF
		<profile><ReportVersion><Version>2020.1</Version></ReportVersion>
		<UserAssignments><TopModelName>top</TopModelName><TargetClockPeriod>10</TargetClockPeriod></UserAssignments>
		<PerformanceEstimates>
		<SummaryOfTimingAnalysis><EstimatedClockPeriod>$3</EstimatedClockPeriod></SummaryOfTimingAnalysis>
		<SummaryOfOverallLatency><Best-caseLatency>$2</Best-caseLatency><Worst-caseLatency>$2</Worst-caseLatency>
		<Interval-min>$2</Interval-min><Interval-max>$2</Interval-max></SummaryOfOverallLatency>
		</PerformanceEstimates>
		<AreaEstimates><Resources><LUT>$4</LUT></Resources><AvailableResources><LUT>1000</LUT></AvailableResources></AreaEstimates>
		</profile>
	EOF
}

# Twenty saved reports. conv steps up by 3.5 % at the 13th, and pool gets 0.3 % slower each night.
nights() {
	local night
	for night in {01..20}; do
		awk -v n="$night" 'BEGIN {
			printf "0,1,conv,1000,%d,0\n", 1000 + (n + 0 >= 13 ? 10350000 : 10000000)
			printf "0,2,pool,1000,%d,0\n", 1000 + 5000000 * 1.003 ^ n
		}' | prof-report - --format=json --label="commit-$night" -o "night-$night.json"
	done
}

# A design whose names and source try to be markup, formulas and escape sequences.
hostile_design() {
	make-fixture sketch hostile <<-EOF
		fmax 100
		source /p/<b>.cl =1+1 </script><img src=x onerror=alert(1)> *bold* @team "q" $(printf '\033[31m\351')
		kernel =cmd
		global read 32 /p/*.cl:1 valid=500 stall=400
		global read 32 k.cl:1 valid=500 stall=400
		clock 1000
	EOF
	prof-report sections print hostile/app.aocx .acl.profiler.xml | sed 's|"k.cl"|"/p/\&lt;b\&gt;.cl"|' >hostile.xml
	prof-report sections set hostile/app.aocx .acl.profiler.xml hostile.xml --in-place >/dev/null
}

# gcc links a sanitizer as a shared library and clang into the program. Either way its symbols are there.
is_sanitized() {
	[[ $(readelf --syms --wide "$BUILD/cli/prof-report") =~ __[amt]san_init ]]
}

run_tests() {
	local name result passed=0 failed=0 scratch
	scratch=$(mktemp -d)
	for name in $(compgen -A function test_); do
		mkdir -p "$scratch/$name/demo"
		cp "$BUILD"/fixtures/demo/{edges.aocx,edges.source,profile.mon} "$scratch/$name/demo"
		# Not in a condition, where bash would ignore -e.
		(
			set -euo pipefail
			trap 'echo "line $LINENO: $BASH_COMMAND" >&2' ERR
			set -E
			cd "$scratch/$name"
			"$name"
		) </dev/null
		result=$?
		if ((result)); then
			echo "FAILED: $name"
			failed=$((failed + 1))
		else
			passed=$((passed + 1))
		fi
	done
	rm -rf "$scratch"
	echo "$passed passed, $failed failed"
	((passed && !failed))
}
