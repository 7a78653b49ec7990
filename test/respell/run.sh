#!/usr/bin/env bash
# Every spelling of a program does what the original does, on the same lines.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/../lib.sh"

RESPELL=$BUILD/respell
CASES=$ROOT/test/respell/cases

# behaviour SOURCE INPUT
behaviour() {
  "$SYSYC" -w "$1" -o "$SCRATCH/program.ll" || return
  timeout 20 lli --jit-kind=mcjit -O0 "$SCRATCH/program.ll" <"$2"
  echo "exit status $?"
}

# behaves_alike SPELLING NAME EXPECTED
behaves_alike() {
  "$RESPELL" "$1" "$2.sy" >"$SCRATCH/respelt.sy" &&
    same "$(grep -n -o while "$2.sy")" "$(loop_lines "$SCRATCH/respelt.sy")" &&
    same "$3" "$(behaviour "$SCRATCH/respelt.sy" "$2.in")"
}

# All but the loop that makes the opaque values.
loop_lines() {
  sed '/respell_zero = /s/while//' "$1" | grep -n -o while
}

# Prints the lines on which a spelling has changed the head of a loop.
changed_heads() {
  diff --unchanged-line-format= --new-line-format= --old-line-format='%dn:%L' \
    <("$RESPELL" plain "$2") <("$RESPELL" "$1" "$2") | grep while | cut -d: -f1
}

reaches_every_loop() {
  local source=$CASES/counted.sy marked
  marked=$(grep -n 'while.*// counted$' "$source" | cut -d: -f1)
  if [[ $1 == run-time-step ]]; then
    same "$(wc -l <<<"$marked")" "$("$RESPELL" "$1" "$source" | grep -c '^ *[a-z]* = .*respell_one')"
  else
    same "$marked" "$(changed_heads "$1" "$source")"
  fi
}

stays_opaque() {
  echo 'int main() { int i = 0; while (i < 3) { i = i + 1; } return i; }' >"$SCRATCH/short.sy"
  "$RESPELL" run-time-step "$SCRATCH/short.sy" | prints 'br i1' "$SYSYC" -O2 -
}

mapfile -t spellings < <("$RESPELL" --list)
for source in "$CASES"/*.sy; do
  name=${source%.sy}
  expected=$(behaviour "$source" "$name.in")
  for spelling in "${spellings[@]}"; do
    check "${name##*/}, spelt $spelling" behaves_alike "$spelling" "$name" "$expected"
  done
done
for spelling in "${spellings[@]}"; do
  [[ $spelling == plain ]] || check "$spelling reaches every counted loop" reaches_every_loop "$spelling"
done
check "-O2 does not see through the opaque values" stays_opaque
check "an unknown spelling is refused" exits 2 usage "$RESPELL" sideways "$CASES/counted.sy"
check "a wrong program is refused" exits 1 error: "$RESPELL" flag "$CASES/counted.in"
source "$ROOT/test/respell/remarks.sh"
finish
