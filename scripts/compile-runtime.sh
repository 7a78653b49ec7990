#!/usr/bin/env bash
# Prints runtime/*.c as the LLVM text that sysyc embeds, for pointers of 32 or 64 bits:
#
#   scripts/compile-runtime.sh 64 >runtime/generated/64.ll        `make runtime` does both
#
# It takes clang 14, the last that writes typed pointers by default. The target is RISC-V because
# its calls carry the `signext` that it needs and that the others ignore.
set -euo pipefail
cd "$(dirname "$0")/../runtime"

bits=$1
flags=(--target="riscv$bits" -march="rv${bits}gc" -std=c11 -ffreestanding -nostdlibinc -Wall -Werror
  -O2 -ffp-contract=off -fno-unroll-loops -fno-vectorize -fno-slp-vectorize -fno-strict-aliasing
  -Xclang -disable-lifetime-markers -fno-discard-value-names -S -emit-llvm -o -)

# The fast library comes last, so that what it alone declares is listed under it.
for name in plain timers stack memory checks crashes system threads fast_output fast_input; do
  echo "; ---- $name"
  "${RUNTIME_CLANG:-clang-14}" "${flags[@]}" "$name.c"
done | awk -f ../scripts/neutral-llvm.awk
