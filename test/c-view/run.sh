#!/usr/bin/env bash
# --emit=c: the whole programs of test/sysy, and those here, must behave the same by way of C.
source "$(dirname "$0")/../lib.sh"

# through_c COMPILER CASE...: builds each case's C with that command, and grades the result.
through_c() {
  "$SYSY_GRADE" --preset=exe --compile="$ROOT/test/c-view/compile.sh {sysyc} {source} {output} $1 -- {flags}" "${@:2}"
}

cd "$ROOT" || exit
check "the default dialect under gcc" through_c gcc test/sysy/language
for flags in test/sysy/*/FLAGS; do
  check "${flags%/*} under gcc" through_c gcc --flags="$(<"$flags")" "${flags%/*}"
done
for compiler in "gcc -std=c11 -pedantic-errors" "gcc -std=c23 -pedantic-errors" "gcc -O2" "clang -O2"; do
  check "what C leaves open, under $compiler" through_c "$compiler" test/c-view
done
check "blocks and names are kept" prints $'  {\n    float inner = 0.1f;\n' \
  "$SYSYC" -w --emit=c test/c-view/names.sy
finish
