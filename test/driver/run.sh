#!/usr/bin/env bash
# The sysyc command: its options, graders' calls, its use of LLVM's tools, what it does to files,
# and its limits. Each test starts in an empty folder that holds good.sy and bad.sy.
source "$(dirname "$0")/../lib.sh"

sysyc() { "$SYSYC" "$@"; }

in_fresh_folder() {
  cd "$(mktemp -d -p "$SCRATCH")" || return
  cat >good.sy <<'SOURCE'
int square(int n) { return n * n; }
int main() {
  int i = 0, sum = 0, n = getint();
  while (i < n) { sum = sum + square(i); i = i + 1; }
  putint(sum);
  return 7;
}
SOURCE
  echo 'int main() { return missing; }' >bad.sy
  "$@"
}

# runs_good COMMAND...: the command is good.sy, compiled.
runs_good() { exits 7 285 "$@" <<<10; }

holds_only() { same "$*" "$(find . -mindepth 1 -printf '%P\n' | LC_ALL=C sort | xargs)"; }

# Makes bin/NAME a tool that prints its name and its arguments.
stand_in() {
  mkdir -p bin
  printf '#!/bin/sh\necho "%s $*"\nexit %s\n' "$1" "${2:-0}" >"bin/$1"
  chmod +x "bin/$1"
}

with_stand_ins() { PATH=$PWD/bin "$SYSYC" "$@"; }

source "$ROOT/test/driver/options.sh"
source "$ROOT/test/driver/tools.sh"
source "$ROOT/test/driver/files.sh"
source "$ROOT/test/driver/limits.sh"
source "$ROOT/test/driver/ablate.sh"

for name in $(compgen -A function test_); do
  check "${name#test_}" in_fresh_folder "$name"
done
finish
