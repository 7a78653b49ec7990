# shellcheck shell=bash disable=SC2016,SC2317
# Part of run.sh: --stage.

STAGED='int g;\n\nint f(int n) {\n  { int g = n; }\n  if (n <= 1) return g;\n  return 0;\n}\nint main() { return f(1); }\n'

# stage_student STAGE EDIT: sysyc, called as the course calls it, with a sed script over its files.
stage_student() {
  program student "'$SYSYC' --std=buaa2026 --emit=buaa-$1; rm testfile.txt; sed -Ei '$2' *.txt"
}
stage() { "$SYSY_GRADE" --std=buaa2026 --compiler=./student "--stage=$1" "${@:2}"; }

# stage_fault STAGE EDIT MESSAGE
stage_fault() {
  put a.sy "$STAGED" && stage_student "$1" '' && prints "1 passed" stage "$1" cases &&
    stage_student "$1" "$2" && exits 1 "cases/a.sy: wrong output: $3" stage "$1" cases
}
test_that "a lexer's first difference, with its source line" stage_fault lexer 's/^LEQ/LSS/' \
  $'line 21: expected "LEQ <=", got "LSS <="\n    5 | if (n <= 1) return g;'
test_that "a parser's" stage_fault parser '/<VarDef>/d' \
  $'line 3: expected "<VarDef>", got "SEMICN ;"\n    1 | int g;'
test_that "a table's, at the declaration in that scope" stage_fault symbols 's/^3 g/2 g/' \
  $'line 4: expected "3 g Int", got "2 g Int"\n    4 | { int g = n; }'

# Each file of the course's differs from sysyc's, but output2.txt is not a lexer's at all.
course_files() {
  local file
  for file in a.sy testfile1.txt testfile2.txt testcase3/testfile.txt testcase4/testfile.txt; do
    put "$file" 'int main() { return 0; }'
  done
  for file in a.lexer output1.txt testcase3/ans.txt testcase4/lexer.txt; do
    put "$file" 'COURSE x\r\nRBRACE }\r\n'
  done
  put output2.txt 'hello\n' && stage_student lexer ''
  same 4 "$(stage lexer cases | grep -c 'expected "COURSE x"')" &&
    exits 1 'testfile2.txt: passed' stage lexer --verbose cases
}
test_that "the course's files come before sysyc's" course_files

stage_errors() {
  put and.sy 'int main() {\n  if (1 & 1);\n  return 0;\n}' && put name.sy 'int main() {\n  return x;\n}'
  stage_student lexer '' && prints "1 passed, 0 failed, 1 skipped" stage lexer cases &&
    prints "2 passed, 0 failed" "$SYSY_GRADE" --std=buaa2026 --stage=symbols cases &&
    stage_student symbols 's/2 c/2 b/' &&
    exits 1 $'wrong errors: line 1: expected "2 c", got "2 b"\n    2 | return x;' stage symbols cases &&
    program student 'touch symbol.txt' && exits 1 'not refused' stage symbols cases
}
test_that "a stage is asked only for the errors that it can find" stage_errors

old_stage_file() {
  put a.sy 'int main() { return 0; }' && put FLAGS --std=buaa2023
  program student "'$SYSYC' --std=buaa2023 --emit=buaa-lexer testfile.txt -o output.txt"
  prints "1 passed" stage lexer cases
}
test_that "the file may be output.txt, as up to 2023" old_stage_file

stage_reduced() {
  put a.sy "$STAGED" && stage_student lexer 's/^LEQ/LSS/'
  exits 1 '>   9 | LSS <=    | LEQ <=' stage lexer --reduce --keep=kept cases &&
    same 4 "$(wc -l <kept/a/reduced.sy)" && contains "$(<kept/a/diff.txt)" $'-LEQ <=\n+LSS <=' &&
    exits 1 'got "LSS <="' kept/a/repeat.sh
}
test_that "a stage's failure is reduced" stage_reduced

stage_fuzzed() {
  stage_student parser '/<Number>/d' && exits 1 '1 bug found' stage parser --fuzz=0.5 --seed=1
}
test_that "a stage is fuzzed" stage_fuzzed

stage_in_sysy() {
  put a.sy '' && exits 2 'name the year' "$SYSY_GRADE" --stage=lexer cases &&
    exits 2 "no stage 'mips'" "$SYSY_GRADE" --stage=mips cases
}
test_that "a stage needs its name and a year" stage_in_sysy
