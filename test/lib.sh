# shellcheck shell=bash
# What every test/*/run.sh shares. A suite sources this file, calls `check` for each test, and
# ends with `finish`:
#
#   source "$(dirname "$0")/../lib.sh"
#   check "the version is printed" prints "sysyc" "$SYSYC" --version
#   finish
#
# It sets ROOT (the checkout), BUILD, SYSYC and SYSY_GRADE, all absolute, and SCRATCH, an empty
# folder that is removed at exit.
set -uo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BUILD=$(realpath -m "${BUILD:-$ROOT/build}")
SYSYC=$(realpath -m "${SYSYC:-$BUILD/sysyc}")
SYSY_GRADE=$BUILD/sysy-grade
SCRATCH=$(mktemp -d)
PATH+=:$ROOT/build/tools # from setup.sh
export ROOT BUILD SYSYC SYSY_GRADE SCRATCH
trap 'rm -rf "$SCRATCH"' EXIT

passed=0
failed=0
skipped=0

# check NAME COMMAND...: one test, which passes if the command does. The command runs in a
# subshell, and what it prints is shown only on failure.
check() {
  local name=$1 log
  shift
  if log=$("$@" 2>&1 </dev/null); then
    passed=$((passed + 1))
  else
    failed=$((failed + 1))
    printf 'FAIL: %s\n' "$name"
    printf '%s\n' "$log" | head -n 40 | sed 's/^/    /'
  fi
}

# skip NAME REASON
skip() {
  skipped=$((skipped + 1))
  printf 'SKIP: %s (%s)\n' "$1" "$2"
}

# Prints the closing line and exits. A suite that ran nothing has failed.
finish() {
  local closing="$passed passed, $failed failed"
  ((skipped == 0)) || closing+=", $skipped skipped"
  echo "$closing"
  exit $((failed > 0 || passed + skipped == 0))
}

have() {
  command -v "$1" >/dev/null
}

# Prints the path of LLVM's FileCheck, which Debian keeps off PATH or gives a version suffix.
find_filecheck() {
  command -v FileCheck || compgen -G '/usr/lib/llvm-*/bin/FileCheck' | sort -V | head -n 1 | grep .
}

# ---- Assertions, for use as or inside the command of a `check`.

# same EXPECTED ACTUAL
same() {
  [[ $1 == "$2" ]] || diff -u --label expected --label actual <(echo "$1") <(echo "$2")
}

# contains TEXT PART
contains() {
  [[ $1 == *"$2"* ]] || {
    printf 'expected to find: %s\nin: %s\n' "$2" "$1"
    return 1
  }
}

# exits STATUS PART COMMAND...: the command ends with the status, and prints the part on either
# stream.
exits() {
  local expected=$1 part=$2 output status=0
  shift 2
  output=$("$@" 2>&1) || status=$?
  if ((status != expected)); then
    printf 'exit status %s, expected %s:\n%s\n' "$status" "$expected" "$output"
    return 1
  fi
  contains "$output" "$part"
}

# prints PART COMMAND...
prints() {
  exits 0 "$@"
}
