# shellcheck shell=bash
# What the suites for sysy-grade share, on top of ../lib.sh.

# A test runs in an empty folder, with a TMPDIR of its own that it must leave empty.
in_own_folder() {
  cd "$(mktemp -d -p "$SCRATCH")" && mkdir cases tmp || return
  TMPDIR=$PWD/tmp "$@" && same "" "$(ls tmp)"
}
test_that() { check "$1" in_own_folder "${@:2}"; }

# test_with 'TOOL...' NAME COMMAND...: skipped where a tool is missing.
test_with() {
  local tool
  for tool in $1; do
    have "$tool" || {
      skip "$2" "no $tool"
      return
    }
  done
  test_that "${@:2}"
}

# lacks TEXT PART
lacks() {
  [[ $1 != *"$2"* ]] || ! echo "expected not to find: $2"$'\n'"in: $1"
}

# program FILE BODY: an executable shell script.
program() {
  mkdir -p "$(dirname "$1")" && printf '#!/bin/sh\n%s\n' "$2" >"$1" && chmod +x "$1"
}

# put FILE TEXT: writes a file under cases/, with printf's escapes.
put() {
  mkdir -p "$(dirname "cases/$1")" && printf '%b' "$2" >"cases/$1"
}

# add NAME SOURCE EXPECTED
add() { put "$1.sy" "$2" && put "$1.out" "$3"; }

wait_until() {
  for _ in {1..200}; do
    "$@" && return
    sleep 0.05
  done
  false
}
wait_for_file() { wait_until test -s "$1"; }
