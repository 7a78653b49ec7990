#!/usr/bin/env bash
# shrink.sh NAME.sy: writes NAME.small.sy and NAME.small.in, which still go wrong on the route that
# the first line of NAME.sy names.
#
# It keeps one input, drops passes from a random order, deletes lines and blocks, and opens blocks,
# for as long as the failure stays the same. A candidate must also run cleanly under --sanitize, so
# that the failure never turns into undefined behaviour.
# shellcheck source-path=SCRIPTDIR
TIME_LIMIT=${TIME_LIMIT:-0.25} # many candidates never end
source "$(dirname "$0")/../lib.sh"
source "$(dirname "$0")/routes.sh"

lines=()
(($# == 1)) && mapfile -t lines <"$1"
if [[ ! ${lines[0]-} =~ ,\ route\ (.*)\ \*/$ ]]; then
  echo "usage: shrink.sh NAME.sy, for a program that differential.sh has kept" >&2
  exit 2
fi
route=${BASH_REMATCH[1]}
name=$(realpath "$1")
name=${name%.sy}

# Sets `symptom` to the problem without its details, which change as the program shrinks.
goes_wrong() {
  printf '%s\n' "$@" >program.sy
  take_route O0 || return
  local expected=$behaviour
  agrees "$route" "$expected" && return 1
  [[ ${symptom:=${problem%%:*}} == "${problem%%:*}" ]] && agrees sanitize "$expected"
}

keep_one_input() {
  local count number
  count=$(awk -v RS= 'END { print NR }' "$name.in")
  for ((number = 1; number <= count; number++)); do
    awk -v RS= "NR == $number" "$name.in" >program.in
    goes_wrong "${lines[@]}" && return
  done
  cp "$name.in" program.in
}

# Drops long runs of passes first.
drop_passes() {
  [[ $route == *--passes=* ]] || return 0
  local prefix=${route%--passes=*}--passes= order rest length first
  IFS=, read -ra order <<<"${route#"$prefix"}"
  for length in 32 8 2 1; do
    for ((first = ${#order[@]} - length; first >= 0; first -= length)); do
      rest=("${order[@]:0:first}" "${order[@]:first+length}")
      route=$prefix$(IFS=, && echo "${rest[*]}")
      ((${#rest[@]})) && goes_wrong "${lines[@]}" && order=("${rest[@]}")
    done
  done
  route=$prefix$(IFS=, && echo "${order[*]}")
}

# Sets `last` to the line that ends the statement that starts at line $1.
find_end() {
  last=$1
  [[ ${lines[last]} == *"{" ]] || return 0
  local closing="${lines[last]%%[^ ]*}}"
  until [[ ${lines[last]} == "$closing" ]] || ((last + 1 == ${#lines[@]})); do ((last++)); done
}

# keep_if_wrong LINE...
keep_if_wrong() {
  goes_wrong "$@" && lines=("$@")
}

# Goes backwards, so that a use is deleted before its declaration is tried.
shrink_at_indent() {
  local first last
  for ((first = ${#lines[@]} - 1; first > 0; first--)); do
    [[ ${lines[first]} =~ ^\ {$1}[^\ }] ]] || continue
    find_end "$first"
    keep_if_wrong "${lines[@]:0:first}" "${lines[@]:last+1}" && continue
    ((last > first)) || continue
    keep_if_wrong "${lines[@]:0:first}" "${lines[@]:first+1:last-first-1}" "${lines[@]:last+1}"
  done
}

start_runner "$SCRATCH/candidate"
cp "$name.sy" program.sy && cp "$name.in" program.in || exit 1
read_dialect
if ! goes_wrong "${lines[@]}"; then
  echo "shrink.sh: $1 does not fail on its route, or is not well defined" >&2
  exit 1
fi
keep_one_input
before=0
while ((${#lines[@]} != before)); do
  before=${#lines[@]}
  drop_passes
  for indent in 2 0 {4..24..2}; do shrink_at_indent "$indent"; done
done
goes_wrong "${lines[@]}"
keep_as "$name.small" "$route"
echo "$name.small.sy: ${#lines[@]} lines"
