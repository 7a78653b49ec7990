# shellcheck shell=bash disable=SC2016,SC2317
# Part of run.sh: failures that can be worked on.

# bad_ir IR MESSAGE [OPTION]...
bad_ir() {
  add a "$1" 0 && exits 1 "$2" "$SYSY_GRADE" "$COPIES" "${@:3}" cases
}
NOT_DOMINATED='define i32 @main() {\n  %x = add i32 %y, 1\n  %y = add i32 1, 1\n  ret i32 %x\n}'
VERIFIER_SAYS='invalid IR: Instruction does not dominate all uses!
      %y = add i32 1, 1
      %x = add i32 %y, 1
    2 | %x = add i32 %y, 1
0 passed'
test_that "the verifier's reason and the line, from lli" bad_ir "$NOT_DOMINATED" "$VERIFIER_SAYS"
test_that "the same from llvm-link" bad_ir "$NOT_DOMINATED" "$VERIFIER_SAYS" '--run=lli {program}'
test_that "a line that does not parse is quoted as it was written" bad_ir \
  '@g = global i32 0\ndefine i32 @main() {\n  %x = lode i32, i32* @g\n}' \
  $'invalid IR: test.ll:3: error: expected instruction opcode\n    3 | %x = lode i32, i32* @g\n'
test_that "a name that nothing defines" bad_ir \
  'define i32 @main() {\n  call void @put_int()\n  ret i32 0\n}\ndeclare void @put_int()' '2 | call void @put_int()'

test_that "an abort keeps its assertion" verdict 'echo working >&2; echo "a.c:9: Assertion x failed." >&2; kill -ABRT $$' 0 \
  'crash: the program was killed by signal 6 (Aborted): a.c:9: Assertion x failed.'

causes() {
  add long 'echo "t:1: error: no name \\"a\\"" >&2; exit 1 # padding' 0 && add other 'kill -ABRT $$' 0
  add short 'echo "t:22: error: no name \\"b\\"" >&2; exit 1' 0
  exits 1 '
Failures by cause, the smallest case first:
    1  compiler crash: the compiler was killed by signal 6 (Aborted)
       cases/other.sy
    2  compile error: t:22: error: no name "b"
       cases/short.sy, cases/long.sy

0 passed, 3 failed' mock '--compile=sh {source}' cases
}
test_that "failures are grouped by cause" causes

keeping() {
  program "my compiler" "'$SYSYC' --runtime=declare \"\$@\" && echo a note >&2 && sed -i 's/ add / sub /' test.ll"
  add one/a "$ECHO" '42\r\n2\r\n' && put one/a.in 41 && add two/a "$ECHO" '1\n2' && add b 'int main() { return 0; }' 0
  local grade=("$SYSY_GRADE" "--compiler='./my compiler'" --keep=cases/kept)
  mkdir -p cases/kept/a && touch cases/kept/a/mine
  exits 1 "1 passed, 2 failed" "${grade[@]}" --jobs=1 cases &&
    same "a.in a.out a.sy actual.txt compiler.ll diff.txt expected.txt messages.txt origin.txt repeat.sh sysyc.ll" \
      "$(cd cases/kept/a-2 && LC_ALL=C && echo *)" &&
    contains "$(<cases/kept/a-2/diff.txt)" $'\n-42\n+40\n 2' && contains "$(<cases/kept/a-2/messages.txt)" "a note" &&
    contains "$(<cases/kept/a-2/compiler.ll)" " sub " && contains "$(<cases/kept/a-2/sysyc.ll)" " add " &&
    exits 1 'expected "42", got "40"' env -C cases kept/a-2/repeat.sh &&
    sed -i 's/ && sed.*//' "my compiler" && prints "1 passed" cases/kept/a-2/repeat.sh &&
    prints "2 passed, 0 failed" "${grade[@]}" --rerun-failed cases &&
    same "cases/kept/a/mine" "$(find cases/kept -type f)"
}
test_that "--keep leaves a failure's files until it is mended" keeping
