# shellcheck shell=bash
# Bash completion for prof-report(1).

_prof_report() {
	local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} choices='' done=''
	local options='--format= --output= --table= --columns= --sort= --top= --label= --kernel= --device=
		--launch= --range= --fmax= --average --source-dir= --path-map= --no-disk-sources --max=
		--min= --base= --fail-on= --per= --metric= --junit= --all --context= --in-place --strict
		--runs= --warmup= --build= --period= --shared-counters --color= --help --version'
	local tables='findings kernels lines accesses channels memory transfers ranges marks units ports
		functions coverage datasets sources counters summary timeline launches samples calls streams
		inputs time groups iterations area loops schedules timing stages series changes variants'
	local commands='record annotate diff compare history doctor sections fix-paths'
	local i

	# What follows "record ... --" is a command line of its own, if bash-completion is there to do it.
	if [[ ${COMP_WORDS[1]} == record ]]; then
		for ((i = 2; i < COMP_CWORD; i++)); do
			[[ ${COMP_WORDS[i]} == -- ]] || continue
			COMPREPLY=()
			! declare -F _command_offset >/dev/null || _command_offset $((i + 1))
			return
		done
	fi

	# Bash splits --option=value into three words.
	if [[ $word == = ]]; then
		word=''
	elif [[ $previous == = ]]; then
		previous=${COMP_WORDS[COMP_CWORD - 2]}
	fi
	case $previous in
	--format) choices='text csv json markdown html trace quickfix sarif' ;;
	--color) choices='auto always never' ;;
	--per) choices='launch iteration run' ;;
	--table) choices=$tables done=${word%"${word##*,}"} ;;
	sections) choices='list print set' ;;
	help) choices="$commands report tables all" ;;
	*)
		if [[ $word == -* ]]; then
			choices=$options
		elif ((COMP_CWORD == 1)); then
			choices="$commands help"
		fi
		;;
	esac
	mapfile -t COMPREPLY < <(compgen -P "$done" -W "$choices" -- "${word#"$done"}")
	if ((COMP_CWORD == 1)) && [[ $word != -* ]]; then
		compopt -o filenames
		mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
	fi
	[[ ${COMPREPLY[0]:-} != *= ]] || compopt -o nospace
}

complete -o default -F _prof_report prof-report
