#!/usr/bin/env bash
# -g, as the real gdb sees it, with every clang that is installed.
source "$(dirname "$0")/../lib.sh"

build() {
  "$SYSYC" -g --emit=exe "$@" -o "$SCRATCH/program"
}

# shows EXPECTED COMMAND...: of what gdb prints, the frames, values and source lines' numbers.
shows() {
  local expected=$1 commands=() command
  shift
  for command in "$@"; do commands+=(-ex "$command"); done
  same "$expected" "$(gdb -nx -q -batch "${commands[@]}" "$SCRATCH/program" 2>&1 | sed -nE \
    -e 's/0x[0-9a-f]+ (in )?//g' -e 's/^\$[0-9]+ = //p' -e '/^#/p' -e '/^[a-z]+ = /p' \
    -e 's/^([0-9]+)\t.*/line \1/p' | paste -sd'|')"
}

at_level_0() {
  check "$1: stepping follows the source and skips the runtime" shows \
    "$(printf 'line %s|' 19 20 21 22 23 24 25 22 23 24 26 28 6 8 10 11)line 12" \
    "break main" run step{,,,,,,,,,,,,,,,}
  check "$1: a backtrace has arguments and ends at main" shows \
    "line 7|#0  sum (rows=<grid>, n=0) at scopes.sy:7|#1  sum (rows=<grid>, n=1) at scopes.sy:15|#2  sum (rows=<grid>, n=2) at scopes.sy:15|#3  main () at scopes.sy:28" \
    "break 7" run backtrace
  check "$1: globals, constants, locals and arrays print" shows \
    "line 28|3|{{1, 2, 3}, {4, 0, 0}}|1.5|i = 2|half = 0.5|local = {{1, 2}, {3, 0}}|type = int [2][2]|line 6|{4, 0, 0}" \
    "break 28" run "print N" "print grid" "print scale" "info locals" "whatis local" step "print rows[1]"
  check "$1: a name means the variable that the program sees" shows \
    "line 10|4|line 13|7|{8, 9}|line 15|4" "break 10" "break 13" "break 15" \
    run "print x" continue "print x" "print table" continue "print x"
}

keeps_inlined_frames() {
  build "$@" inlined.sy && shows \
    "#0  putint ()|#1  show () at inlined.sy:2|#2  twice () at inlined.sy:5|#3  main () at inlined.sy:9" \
    "break putint" run backtrace
}

keeps_lines_on_the_big_stack() {
  build "$@" recursive.sy && prints "main () at recursive.sy:8" \
    gdb -nx -q -batch -ex "break putint" -ex run -ex backtrace "$SCRATCH/program"
}

shows_statics() {
  build --std=buaa2025 statics.sy && shows "line 4|41|line 4|42" "break 4" run "print count" \
    continue "print count"
}

shows_unsigned_chars() {
  build --std=buaa2026 switch.sy && shows "line 3|200 '\\310'|line 7|line 9" "break 3" run "print c" \
    "break 7" continue next
}

follows_line_markers() {
  build --std=sysu markers.sy && prints "main () at sum.sysu.c:21" \
    gdb -nx -q -batch -ex "break _sysy_putint" -ex run -ex backtrace "$SCRATCH/program"
}

cd "$ROOT/test/debug" || exit
for version in "" 19 22; do
  clang=clang${version:+-$version}
  have "$clang" || {
    skip "$clang" "not installed"
    continue
  }
  flags=(${version:+"--llvm-version=$version"})
  check "$clang builds" build "${flags[@]}" scopes.sy
  at_level_0 "$clang"
  for level in -O1 -O3; do
    check "$clang $level: inlined frames" keeps_inlined_frames "${flags[@]}" "$level"
  done
  check "$clang -O3: main on the big stack" keeps_lines_on_the_big_stack "${flags[@]}" -O3
  check "lli runs it" exits 5 416115 "$SYSYC" -g "${flags[@]}" --run=lli scopes.sy
done
check "a static local prints" shows_statics
check "a char of 2026 is unsigned, and a switch falls through" shows_unsigned_chars
check "lines follow SYSU's markers" follows_line_markers
finish
