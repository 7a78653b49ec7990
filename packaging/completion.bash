# Bash completion for sysyc and sysy-grade. The options and their values are read from --help, so
# they are those of the installed version.

# _sysyc_values PROGRAM OPTION: the words that may follow OPTION=; none means a file name.
_sysyc_values() {
  case $2 in
  --emit) "$1" --help | sed -n '/^Kinds of output/,/^$/s/^  \([a-z-]*\) .*/\1/p' ;;
  --preset) "$1" --help | sed -n '/^Presets/,/^$/s/^  \([a-z0-9-]*\) .*/\1/p' ;;
  --std) "${1/%sysy-grade/sysyc}" --help | sed -n 's/^Dialects://p' | tr -d , ;;
  --target) "$1" --help | sed -n 's/^Targets://p' | tr -d , ;;
  --without) "$1" --help | sed -n 's/^Parts://p' | tr -d , ;;
  --passes | --disable-pass | --print-after) "$1" --list-passes | cut -d ' ' -f 1 ;;
  --stage) echo lexer parser symbols ;;
  -march) echo native ;;
  *) "$1" --help | sed -n "s/^  $2\[\{0,1\}=\([a-z0-9|]*\).*/\1/p" | tr '|' ' ' ;;
  esac 2>/dev/null
}

_sysyc() {
  # Bash splits words at `=`, so the whole word is taken from the line.
  local line=${COMP_LINE:0:COMP_POINT} words
  local word=${line##*[[:space:]]}
  COMPREPLY=()
  if [[ $word == -*=* ]]; then
    local value=${word#*=}
    words=$(_sysyc_values "$1" "${word%%=*}")
    mapfile -t COMPREPLY < <(compgen -P "${value%"${value##*,}"}" -W "$words" -- "${value##*,}")
  elif [[ $word == -* ]]; then
    words=$("$1" --help 2>/dev/null | sed -n '/^  -WNAME/!s/^  \(-[-A-Za-z0-9]*=\{0,1\}\).*/\1/p')
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null
  fi
  return 0
}

complete -o default -F _sysyc sysyc sysy-grade
