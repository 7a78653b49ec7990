#!/usr/bin/env bash
# BUAA's stage files. Beside YEAR.sy, YEAR.lexer, .parser and .symbols hold the lines of each view
# with blanks for their ends, and are broken wherever that reads well.
source "$(dirname "$0")/../lib.sh"
here=$ROOT/test/stages

words() { tr -s '[:space:]' '\n'; }

matches() {
  local name=${1##*/}
  same "$(words <"$1")" "$("$SYSYC" -w "--std=buaa${name%.*}" "--emit=buaa-${name#*.}" "${1%.*}.sy" | words)"
}

# The tokens are the same in both views, whatever the program.
parser_holds_the_tokens() {
  local flags=(-w "$(<"${1%/*}/FLAGS")" "$1") tokens
  tokens=$("$SYSYC" --emit=buaa-lexer "${flags[@]}") &&
    same "$tokens" "$("$SYSYC" --emit=buaa-parser "${flags[@]}" | grep -v '^<')"
}

# course_call VIEW FILE LINE: the file holds that line, and a program with errors leaves no file.
course_call() {
  cd "$(mktemp -d -p "$SCRATCH")" || return
  printf '\xEF\xBB\xBFint main() { // \xD6\xD0\r\n  int x; printf("a b");\r\n  return 0; }' >testfile.txt
  echo stale >error.txt
  "$SYSYC" --std=buaa2025 "--emit=buaa-$1" && grep -Fx "$3" "$2" && [[ ! -e error.txt ]] || return
  printf 'int main() {\n  if (1 & 2) ;\n  return 0; }' >testfile.txt
  exits 1 "[single-logical]" "$SYSYC" --std=buaa2025 "--emit=buaa-$1" && same "2 a" "$(<error.txt)" &&
    [[ ! -e $2 ]]
}

is_linear_in_depth() {
  echo "int main() { $(printf '{%.0s' {1..50000}) int x = $(printf -- '-(%.0s' {1..50000}) 1
    $(printf ')%.0s' {1..50000}); $(printf '}%.0s' {1..50000}) return 0; }" >"$SCRATCH/deep.sy"
  same "50002 x Int" "$("$SYSYC" --std=buaa2026 --emit=buaa-symbols "$SCRATCH/deep.sy")" &&
    same 50000 "$("$SYSYC" --std=buaa2026 --emit=buaa-parser "$SCRATCH/deep.sy" | grep -c UnaryOp)"
}

for expected in "$here"/*.{lexer,parser,symbols}; do check "${expected##*/}" matches "$expected"; done
for source in "$ROOT"/test/sysy/buaa*/*.sy; do check "$source" parser_holds_the_tokens "$source"; done
check "the call for lexer.txt" course_call lexer lexer.txt 'STRCON "a b"'
check "the call for parser.txt" course_call parser parser.txt "<CompUnit>"
check "the call for symbol.txt" course_call symbols symbol.txt "2 x Int"
check "deep nesting" is_linear_in_depth
check "a year is needed" exits 2 "name one with --std" "$SYSYC" --emit=buaa-lexer "$here/2023.sy"
finish
