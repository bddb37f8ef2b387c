#compdef prof-report

local -a tables=(findings kernels lines accesses channels memory transfers ranges marks units ports
	functions coverage datasets sources counters summary timeline launches samples calls streams
	inputs time groups iterations area loops schedules timing stages series changes variants)
local curcontext=$curcontext state line

# What follows "record ... --" is a command line of its own.
local dashes=${words[(i)--]}
if [[ $words[2] == record ]] && ((dashes < CURRENT)); then
	shift $dashes words
	((CURRENT -= dashes))
	_normal
	return
fi

_arguments -C -s \
	'--format=[output format]:format:(text csv json markdown html trace quickfix sarif)' \
	'(-o --output)'{-o+,--output=}'[write to a file, or record into a folder]:file:_files' \
	"--table=[tables to show]:table:_sequence compadd - $tables" \
	'--columns=[columns to show]:columns:' \
	'*--sort=[sort rows; - is descending]:column:' \
	'--top=[only the first rows]:rows:' \
	'--label=[names a recording or a saved report]:text:' \
	'*--kernel=[only these kernels]:glob:' \
	'--device=[only this device]:number:' \
	'--launch=[only these launches]:N-M:' \
	'--range=[only launches that start in this range]:label:' \
	'--fmax=[the kernel clock]:MHz:' \
	'--average[average the data sets of a .pdat]' \
	'*--source-dir=[also look for source here]:folder:_directories' \
	'*--path-map=[rewrite source paths]:OLD=NEW:' \
	'--no-disk-sources[quote only embedded source]' \
	'*--max=[fail above a value]:TABLE.COLUMN=N:' \
	'*--min=[fail below a value]:TABLE.COLUMN=N:' \
	'(-n --runs)'{-n+,--runs=}'[record this many runs]:runs:' \
	'--warmup=[runs that come first and do not count]:runs:' \
	'*--build=[the build that the command loads]:file:_files' \
	'--period=[sample the counters this often]:cycles:' \
	'--shared-counters[four passes for each run]' \
	'*--base=[a file of the baseline]:file:_files' \
	'*--fail-on=[a rule of the gate]:rule:' \
	'--per=[compare amounts per]:unit:(launch iteration run)' \
	'*--metric=[follow this figure, or rank by it]:TABLE.COLUMN:' \
	'--junit=[also write JUnit XML]:file:_files' \
	'--all[annotate whole files]' \
	'--context=[lines around each hot one]:lines:' \
	'--in-place[replace the input]' \
	'--strict[a warning ends with status 2]' \
	'--color=[when to use colour]:when:(auto always never)' \
	'(-h --help)'{-h,--help}'[show help]' \
	'--version[show the release]' \
	'1: :->first' '2: :->second' '*:file:_files'

case $state in
first) _alternative 'commands:command:(record annotate diff compare history doctor sections fix-paths help)' 'files:file:_files' ;;
second) if [[ $line[1] == sections ]]; then compadd list print set; else _files; fi ;;
esac
