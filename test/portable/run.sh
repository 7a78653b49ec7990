#!/usr/bin/env bash
# Other systems and other LLVMs: the output with musl, linked for macOS, and under each lli; and
# setup.sh with stand-ins for other package managers. Nothing here runs on a Mac.
#
#   bash test/portable/run.sh             a slice of test/sysy
#   bash test/portable/run.sh FOLDER...   every case in the folders
source "$(dirname "$0")/../lib.sh"

cases=("$@")
(($#)) || cases=("--filter=/(deep_stack|float_exactness|input|nan_|threads)[^/]*\.sy" "$ROOT/test/sysy")
cd "$SCRATCH" || exit

# It has vectors under a mask, threads, recursion, floats, a format and timers.
cat >everything.sy <<'END'
int grid[500][500], few[4000] = {1, 2};
float weights[4];
int depth(int n) {
  if (n < 2) return n;
  return depth(n - 1) + depth(n - 2);
}
int main() {
  int n = getint(), i = 0, zeros[100] = {};
  starttime();
  while (i < n) {
    int j = 0;
    while (j < n) {
      if (few[j] < i * j % 7) grid[i][j] = i + j;
      j = j + 1;
    }
    i = i + 1;
  }
  stoptime();
  putf("%d %f ", grid[n - 1][n - 2] + depth(n / 50) + zeros[n % 7], getfloat());
  putfarray(getfarray(weights), weights);
  return 0;
}
END
input="500 0.25 1 1.5"
answer="1052 0.250000 1: 0x1.8p+0"

# runs_under LLI FLAG...
runs_under() {
  "$SYSYC" "${@:2}" everything.sy -o everything.ll &&
    same "$answer" "$("$1" everything.ll <<<"$input" 2>timers)" && grep TOTAL timers
}

cases_pass_under() {
  "$SYSY_GRADE" --flags="$2" --run="$1 {output}" "${cases[@]}"
}

cases_pass_with_musl() {
  "$SYSY_GRADE" --flags="$1 -S" --link="musl-gcc -static -x assembler {output} -o {program}" \
    --run="{program}" "${cases[@]}"
}

buaa2026_passes_under() {
  "$SYSY_GRADE" --flags="$2" --run="$1 {output}" "$ROOT/test/sysy/buaa2026"
}

has_no_typed_pointer() {
  "$SYSYC" --pointers=opaque "$@" >opaque.ll && grep -q ' ptr ' opaque.ll &&
    ! grep -v ' c"' opaque.ll | grep '\*\|p0[a-z]'
}

opaque_pointers_spare_strings() {
  echo 'int main() { int a[9] = {}; putf("i32* [2 x i8]*;@llvm.p0i8"); return a[1]; }' |
    "$SYSYC" --pointers=opaque - -o string.ll && grep -F 'c"i32* [2 x i8]*;@llvm.p0i8' string.ll &&
    ! sed '/The runtime/q' string.ll | grep bitcast
}

# links_for_macos ARCHITECTURE LEVEL: the text that names no target, alone and with a course's
# library, and an object for that target.
links_for_macos() {
  local link=(zig cc -w -target "$1-macos")
  echo 'int getint(void) { return 7; }' >course.c
  "$SYSYC" "$2" everything.sy -o plain.ll && "${link[@]}" plain.ll -o alone &&
    "$SYSYC" "$2" --target="$1-apple-darwin" -c everything.sy -o mac.o && "${link[@]}" mac.o course.c -o mixed
}

# setup_on MANAGER OFFERED [ARGUMENT]: setup.sh on a machine with an old bison, an old Node.js, no
# LLVM, and a compiler that ends with CC_STATUS. The manager has the packages that match OFFERED.
setup_on() {
  local bin tool
  bin=$(mktemp -d -p "$SCRATCH")
  stand_in() { printf '#!/bin/sh\n%s\n' "$2" >"$bin/$1" && chmod +x "$bin/$1"; }
  for tool in dirname env grep sort getconf; do ln -s "$(type -P "$tool")" "$bin"; done
  for tool in make flex npm; do stand_in "$tool" false; done
  stand_in cc "exit ${CC_STATUS-0}"
  stand_in id 'echo 0'
  stand_in node 'echo v20.1.0'
  stand_in bison "echo 'bison (GNU Bison) 2.3'"
  stand_in apt-cache "echo \$2 | grep -Eqx '$2' && echo 'Candidate: 1'"
  stand_in "$1" "if [ \$1 = search ]; then echo \$3 | grep -Ex '$2'; else echo $1 \"\$@\"; fi"
  env -u CC PATH="$bin" "$ROOT/setup.sh" "${@:3}"
}

with_old_cc() {
  CC_STATUS=1 "$@"
}

# refuses MESSAGE COMMAND...
refuses() {
  exits 1 "$@" && ! { "${@:2}" 2>&1 || true; } | grep installing
}

for lli in lli-12 lli-19 lli-22; do
  if ! have $lli; then
    skip $lli "needs $lli"
    continue
  fi
  for flags in -O0 -O1 -O2 -g --sanitize; do check "$lli with $flags" runs_under $lli $flags; done
  for flags in -O0 -O2; do check "$lli on the cases at $flags" cases_pass_under $lli $flags; done
  if [[ $lli == lli-12 ]]; then
    for flags in -O0 -O2 -g --sanitize; do check "BUAA's 2026 under $lli with $flags" buaa2026_passes_under $lli $flags; done
    continue
  fi
  for flags in -O0 -O2 -g; do
    check "$lli with opaque pointers and $flags" runs_under $lli --pointers=opaque $flags
  done
done
for flags in "-O0 everything.sy" "-O2 everything.sy" "-O3 everything.sy" --emit=runtime; do
  # shellcheck disable=SC2086
  check "opaque pointers with $flags" has_no_typed_pointer $flags
done
check "opaque pointers need no casts, and leave strings alone" opaque_pointers_spare_strings

for level in -O0 -O2; do
  if have musl-gcc; then
    check "musl at $level" cases_pass_with_musl $level
  else
    skip "musl at $level" "needs musl-tools"
  fi
  for architecture in aarch64 x86_64; do
    if have zig; then
      check "macOS on $architecture at $level" links_for_macos $architecture $level
    else
      skip "macOS on $architecture at $level" "needs zig"
    fi
  done
done
check "an executable for macOS needs a Mac" exits 1 "write an object with -c" \
  "$SYSYC" --target=aarch64-apple-darwin --emit=exe everything.sy -o refused

check "setup.sh with apk" exits 1 "apk add bison clang llvm" setup_on apk '.*'
check "setup.sh with Homebrew" exits 1 "brew install bison llvm" setup_on brew '.*'
check "setup.sh with neither" exits 1 "bison must be version 3 or later" setup_on none ''
check "setup.sh installs a compiler with apt" exits 1 "recommends bison clang clang-22 llvm" \
  with_old_cc setup_on apt-get 'bison|clang.*|llvm'
check "setup.sh installs a compiler with apk" exits 1 "apk add bison clang clang20 llvm" \
  with_old_cc setup_on apk 'bison|clang|clang20|llvm'
check "setup.sh stops if no compiler will do" refuses "needs GCC 16" \
  with_old_cc setup_on apt-get 'bison|clang|llvm'
check "setup.sh stops if a package is not to be had" refuses "llvm is needed" setup_on apk 'bison|clang'
check "setup.sh stops if Node.js is too old" refuses "Node.js 26" setup_on apt-get '.*' playground
check "setup.sh installs Node.js with Homebrew" exits 1 " node " setup_on brew '.*' playground
finish
