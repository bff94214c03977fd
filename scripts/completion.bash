# shellcheck shell=bash
# Completion for clvet. It asks the program itself, so `complete -F _clvet my_runner` works too.

_clvet_ask() { CLVET_ARGS='' "${program/#\~/$HOME}" "$@" 2>/dev/null; }

# Offers the lines of its input that start like the word. None is expanded, as compgen -W would.
_clvet_offer() {
    local line
    while IFS= read -r line; do
        if [[ $line == "$word"* ]]; then COMPREPLY+=("${line#"$settled"}"); fi
    done
}

_clvet_offer_paths() {
    compopt -o filenames 2>/dev/null
    _clvet_offer < <(compgen "$1" -- "$word")
}

# Takes an option's row in the help, as in "  --tier TIER  How many shapes: smoke, default or full".
_clvet_offer_values() {
    local kind text
    read -r _ kind text <<<"$1"
    case $kind in
    NAME=FILE)
        [[ $word == *=* ]] || return 0
        settled=${settled#*=} word=${word#*=}
        _clvet_offer_paths -f
        ;;
    FILE | PATH) _clvet_offer_paths -f ;;
    DIR) _clvet_offer_paths -d ;;
    SPEC) _clvet_offer < <(printf '%s\n' all cpu gpu && _clvet_ask devices | grep -oE '^[a-z]+:[0-9]+') ;;
    TIER | MODE) _clvet_offer < <(sed -E 's/.*: | \([^)]*\)//g; s/,? or |, /\n/g' <<<"$text") ;;
    esac
}

_clvet() {
    local program=$1 help words word previous settled commands command='' row
    help=$(_clvet_ask --help)
    commands=$(sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\) .*/\1/p' <<<"$help")

    # Bash also splits at : and =, and replaces only what follows them, which it passes as $2.
    # shellcheck disable=SC2162 # a backslash keeps a space in its word
    read -a words <<<"${COMP_LINE:0:COMP_POINT}."
    word=${words[-1]%.} previous=${words[-2]}
    if [[ $word == --*=* ]]; then previous=${word%%=*} word=${word#*=}; fi
    word=${word#[\'\"]}
    settled=''
    if [[ $word == *[:=]* ]]; then settled=${word%"$2"}; fi
    command=$(printf '%s\n' "${words[@]:1:${#words[@]}-2}" | grep -m 1 -xF "$commands")

    COMPREPLY=()
    if [[ $previous =~ ^--[a-z-]+$ ]] && row=$(grep -e "^  $previous [^ ]" <<<"$help"); then
        _clvet_offer_values "$row"
    elif [[ $word == -* ]]; then
        _clvet_offer < <(sed -n 's/^  \(--[a-z-]*\).*/\1/p' <<<"$help")
    elif [[ ! $command ]]; then
        _clvet_offer <<<"$commands"
    elif grep -q "^ *clvet $command " <<<"${help%%$'\n\n'*}"; then # has a usage line with files
        _clvet_offer_paths -f
    elif [[ $command != devices ]]; then
        _clvet_offer < <(_clvet_ask list)
    fi
}

complete -F _clvet clvet
