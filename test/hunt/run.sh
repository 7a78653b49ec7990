#!/usr/bin/env bash
# --generate, --coverage, --reduce and --fuzz, as a student would call them. `buggy` is the student's
# compiler, and planted.sh takes the time to try all of its bugs.
# shellcheck disable=SC2016,SC2317 # scripts are quoted on purpose; tests are called through `check`
source "$(dirname "$0")/../lib.sh"
source "$ROOT/test/grade/lib.sh"

# with_bugs BUGS [OPTION]...
with_bugs() { "$SYSY_GRADE" "--compiler='$ROOT/test/hunt/buggy' $1" "${@:2}"; }

# ---- Generating.

covers_its_dialect() {
  "$SYSY_GRADE" "--std=$1" --generate=600 cases && "$SYSY_GRADE" --coverage --verbose cases >covered &&
    grep -Ex 'grammar: ([0-9]+) of \1 rules written, \1 run' covered &&
    grep -Ex 'semantics: ([0-9]+) of \1 cases run' covered && same 2 "$(wc -l <covered)"
}
for dialect in sysu buaa2024 buaa2026; do
  test_that "generated programs cover $dialect, and take no liberty" covers_its_dialect "$dialect"
done

seeds() {
  "$SYSY_GRADE" --generate=80 cases && "$SYSY_GRADE" --generate=80 again && diff -r cases again &&
    exits 2 '--overwrite replaces it' "$SYSY_GRADE" --generate=80 --seed=2 again &&
    "$SYSY_GRADE" --generate=80 --seed=2 other && ! diff -r cases other
}
test_that "a seed gives the same programs, and replaces none" seeds

without() {
  "$SYSY_GRADE" --generate=200 --without=float,arrays,functions,loops,comments cases &&
    ! grep -E 'float|\[|void|while|//' cases/*.sy && grep -q else cases/*.sy &&
    exits 2 "no part 'floats'; the parts are" "$SYSY_GRADE" --generate=1 --without=floats more
}
test_that "--without leaves parts out" without

c_agrees() {
  "$SYSY_GRADE" --generate=70 cases && prints '70 passed' "$SYSY_GRADE" \
    "--compile=clang-22 -w -Wno-parentheses -S -emit-llvm -include '$ROOT/bench/peer.h' -xc {source} -o {output}" cases
}
test_with 'clang-22 lli-22' "a C compiler agrees with the expected files" c_agrees

# ---- Coverage.

coverage() {
  put a.sy 'int main() {\n  int a = getint();\n  if (a) return a / 4;\n  return a % 3;\n}' && put a.in -5
  "$SYSY_GRADE" --coverage cases >covered &&
    contains "$(<covered)" $'only in code that never runs:\n  MulExp: a % b\n' &&
    contains "$(<covered)" $'\n  Stmt: while\n' && lacks "$(<covered)" 'division of a negative' &&
    contains "$(<covered)" 'the remainder of a negative number' &&
    lacks "$("$SYSY_GRADE" --coverage --without=loops cases)" while
}
test_that "--coverage tells what is absent from what never runs" coverage

# ---- Reducing.

# long_case STATEMENTS [DECLARATIONS]: they stand in a program that does other things too.
long_case() {
  put a.sy "${2-}\nint twice(int x) {\n  return x * 2;\n}\nint main() {\n  int n = getint();
    int spare[2] = {twice(n), 3};\n  putint(spare[0]);\n  $1\n  return 0;\n}\n" && put a.in '-7\n' &&
    "$SYSY_GRADE" --write-expected cases
}

# reduces BUG STATEMENTS DECLARATIONS MOST_LINES PART_OF_REPORT [OPTION]...
reduces() {
  long_case "$2" "$3" && exits 1 "$5" with_bugs "$1" --reduce --keep=kept "${@:6}" cases &&
    (($(wc -l <kept/a/reduced.sy) <= $4)) && prints '1 passed' "$SYSY_GRADE" --flags=--sanitize kept/a/reduced.sy &&
    exits 1 '1 failed' with_bugs "$1" "${@:6}" kept/a/reduced.sy
}
test_that "wrong output, with the instruction at fault" reduces unsigned-remainder 'putint(twice(n) % 4);' '' 5 \
  "> Yours has 'urem' where sysyc has 'srem'."
test_that "a wrong constant" reduces global-loses-its-sign 'putint(g);' 'int g = -5;' 5 \
  "> Yours has '1' where sysyc has '-1'."
test_that "a wrong exit status" reduces swapped-subtraction 'if (n) return 3 - n;' '' 4 'yours:    exit status 255'
test_that "a compiler's crash" reduces crash-on-cubes 'int m[2][3][4] = {n};' '' 4 'Bug 1: compiler crash'
test_that "a wrong refusal" reduces no-constant-arrays 'putint(c[n + 8]);' 'const int c[2] = {4, 5};' 4 \
  'yours:    error: expected a number'
test_that "invalid IR, with the line refused" reduces unwidened-truth 'if (n < 0 == 1) putint(1);' '' 5 \
  '> LLVM refuses this line.'
test_that "a time-out" reduces break-goes-on 'while (1) { if (n < 0) break; }' '' 5 'Bug 1: time-out' --timeout=1

assembly() {
  program mine "'$SYSYC' --target=riscv64-linux-gnu --runtime=declare \"\$@\" && sed -i 's/remw/remuw/' test.s"
  long_case 'putint(n % spare[1]);' &&
    exits 1 remuw "$SYSY_GRADE" --compiler=./mine --preset=riscv --reduce --keep=kept cases &&
    (($(wc -l <kept/a/reduced.sy) <= 6))
}
test_with 'riscv64-linux-gnu-gcc qemu-riscv64' "RISC-V assembly" assembly

faulty_case() {
  add a 'int main() {\n  int unset, a = -7;\n  putint(unset * 0 + a % 2);\n  return 0;\n}' '-1\n0'
  exits 1 'putint(a % 2);' with_bugs unsigned-remainder --reduce cases
}
test_that "a case with undefined behaviour is mended first" faulty_case

wrong_expectation() {
  add a 'int main() { return 1; }' 2 && exits 1 'the compiler agrees with sysyc' with_bugs none --reduce cases
}
test_that "a wrong expected file is not taken for a bug" wrong_expectation

line_ends() {
  program mine "! grep -q '$(printf '\r')' test.sy && '$SYSYC' --runtime=declare \"\$@\""
  add a 'int main() {\r\n  int a = 1;\r\n  return a;\r\n}\r\n' 1
  exits 1 'the failure needs a carriage return' "$SYSY_GRADE" --compiler=./mine --reduce --keep=kept cases &&
    same 1 "$(grep -c $'\r' kept/a/reduced.sy)"
}
test_that "a failure that needs its line ends keeps one" line_ends

sysu() {
  put FLAGS --std=sysu
  add a '#include <sysy/sylib.h>\n#define N -7\nint main() {\n  int a = N;\n  putint(a % 2);\n  return 0;\n}' '-1\n0'
  exits 1 $'1 | #include <sysy/sylib.h>\n    2 | int main() {\n    3 |   int a = -1;' \
    with_bugs 'unsigned-remainder --std=sysu' --reduce cases
}
test_that "SYSU's macros go, and its header stays" sysu

switch_and_casts() {
  put FLAGS --std=buaa2026
  add a 'int main() {\n  int n = get_int();\n  char c = (char)n;\n  switch (n) {\n  case 1: break;\n  default:
    printf("%d\\n", (int)(c / (char)2));\n  }\n  return 0;\n}' '100\n0' && put a.in 200
  program mine "'$SYSYC' --std=buaa2026 --runtime=declare && sed -i 's/zext i8/sext i8/' llvm_ir.txt"
  exits 1 "Yours has 'sext' where sysyc has 'zext'" "$SYSY_GRADE" --preset=buaa --compiler=./mine --reduce \
    --keep=kept cases && (($(wc -l <kept/a/reduced.sy) <= 5))
}
test_that "BUAA's 2026" switch_and_casts

distinct() {
  add a 'int main() { int a = -3; putint(a % 2); return 0; }' '-1\n0'
  add b 'int main() { int a = -9, b = 5; return a % b + 4; }' 0
  add c 'int main() { int a = 1; if (a >= 1) putint(1); return 0; }' '1\n0'
  with_bugs unsigned-remainder,strict-comparison --reduce cases >report
  same 2 "$(grep -c '^Bug .: ' report)" && contains "$(<report)" 'is probably also why 1 more fails'
}
test_that "each distinct bug is reported once" distinct

# The compiler tells when `spare` has been cut out, and is slow from then on.
interrupted() {
  program mine "grep -q twice test.sy && ! grep -q spare test.sy && echo >>'$PWD/cut' && sleep 0.1
    exec '$ROOT/test/hunt/buggy' unsigned-remainder \"\$@\""
  long_case 'putint(twice(n) % 4);'
  "$SYSY_GRADE" --compiler=./mine --reduce --keep=kept cases >report &
  wait_for_file cut && kill $!
  wait $!
  same 143 $? && contains "$(<report)" 'was so far cut' && exits 1 '1 failed' with_bugs unsigned-remainder kept/a/reduced.sy
}
test_that "an interruption keeps the best so far" interrupted

# ---- Fuzzing.

test_that "a correct compiler is not accused" prints '0 bugs found' with_bugs none --fuzz=2 --seed=1

fuzzing() {
  exits 1 '1 bug found' with_bugs swapped-subtraction --fuzz=3 --seed=1 --keep=kept \
    --without=if,arrays,functions,float && same 1 "$(find kept -name reduced.sy | wc -l)"
}
test_that "a planted bug is found, and kept" fuzzing

test_that "--fuzz takes no folder" exits 2 'takes no folder' "$SYSY_GRADE" --fuzz=1 cases
finish
