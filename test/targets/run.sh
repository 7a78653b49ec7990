#!/usr/bin/env bash
# Other machines, for real: sysyc writes assembly, Debian's cross gcc links it, and qemu runs it.
#
#   bash test/targets/run.sh             a slice of test/sysy
#   bash test/targets/run.sh FOLDER...   every case in the folders
source "$(dirname "$0")/../lib.sh"

cases=("$@")
(($#)) || cases=("--filter=/(array_parameters|conversions|deep_stack|float_exactness|many_arguments|input|threads)[^/]*\.sy"
  "$ROOT/test/sysy")
example=$ROOT/examples/primes.sy

emulator_of() { echo "qemu-${1%%-*}"; }

cases_pass() {
  "$SYSY_GRADE" --flags="--target=$1 $2 -S" \
    --link="$1-gcc -static -x assembler {output} -o {program}" \
    --run="$(emulator_of "$1") {program}" --timeout=300 "${cases[@]}"
}

# The linker refuses an object whose floating-point ABI is not libc's.
other_outputs_run() {
  cd "$SCRATCH" && "$SYSYC" --target="$1" -O3 -c "$example" -o a.o && "$1-gcc" a.o -o from-object &&
    "$SYSYC" --target="$1" "$example" -o a.ll && clang -w --target="$1" -c a.ll -o b.o &&
    "$1-gcc" b.o -o from-text || return
  local program
  for program in from-object from-text; do
    prints "15: 2 3 5" "$(emulator_of "$1")" -L "/usr/$1" "$program" || return
  done
}

executables_need_nothing_else() {
  local clang
  for clang in $(compgen -c clang- | grep -Ex 'clang-[0-9]+' | sort -u); do
    "$SYSYC" --target="$1" --llvm-version="${clang#*-}" --emit=exe "$example" -o "$SCRATCH/direct" &&
      prints "15: 2 3 5" "$(emulator_of "$1")" "$SCRATCH/direct" || return
  done
}

for target in riscv64-linux-gnu aarch64-linux-gnu arm-linux-gnueabihf; do
  if ! have "$target-gcc" || ! have "$(emulator_of "$target")"; then
    skip "$target" "needs gcc-$target and qemu-user"
    continue
  fi
  for level in -O0 -O2; do check "$target at $level" cases_pass "$target" "$level"; done
  check "$target from an object and from LLVM text" other_outputs_run "$target"
  check "$target as an executable" executables_need_nothing_else "$target"
done
finish
