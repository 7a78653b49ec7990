#!/usr/bin/env bash
# shrink.sh ROUTE NAME.sy: prints a smaller program that still goes wrong on the route.
#
# It deletes lines and blocks, and opens blocks, for as long as the failure stays. A candidate must
# also run cleanly under --sanitize, so that the failure never turns into undefined behaviour.
# shellcheck source-path=SCRIPTDIR
TIME_LIMIT=${TIME_LIMIT:-2}
source "$(dirname "$0")/../lib.sh"
source "$(dirname "$0")/routes.sh"

if (($# != 2)); then
  echo "usage: shrink.sh ROUTE NAME.sy" >&2
  exit 2
fi
route=$1
name=$SCRATCH/candidate
mapfile -t lines <"$2"
cp "${2%.sy}.in" "$name.in" || exit 1
prepare_routes "$route"

# goes_wrong LINE...
goes_wrong() {
  local expected actual
  printf '%s\n' "$@" >"$name.sy"
  expected=$(run_route O0 "$name") || return 1
  actual=$(run_route "$route" "$name") && [[ $actual == "$expected" ]] && return 1
  run_route sanitize "$name" >/dev/null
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
  for ((first = ${#lines[@]} - 1; first >= 0; first--)); do
    [[ ${lines[first]} =~ ^\ {$1}[^\ }] ]] || continue
    find_end "$first"
    keep_if_wrong "${lines[@]:0:first}" "${lines[@]:last+1}" && continue
    ((last > first)) || continue
    keep_if_wrong "${lines[@]:0:first}" "${lines[@]:first+1:last-first-1}" "${lines[@]:last+1}"
  done
}

if ! goes_wrong "${lines[@]}"; then
  echo "shrink.sh: $2 does not fail on route $route, or is not well defined" >&2
  exit 1
fi
before=0
while ((${#lines[@]} != before)); do
  before=${#lines[@]}
  for indent in 2 0 {4..24..2}; do shrink_at_indent "$indent"; done
done
printf '%s\n' "${lines[@]}"
