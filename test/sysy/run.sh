#!/usr/bin/env bash
# Whole programs, at every level. language/ covers the default dialect, the folders with a FLAGS
# file cover the others, and styles/ spells each idea of the optimiser in several ways.
#
# A program in styles/ is named for a pass, and says in a comment what that does to it at -O2:
#   // REMARK: PASS [START OF ITS TEXT]
#   // NO REMARK: PASS
#   // CHANGED BY: PASS       for a pass that makes no remarks
source "$(dirname "$0")/../lib.sh"

# Adds one run of the grader to the totals.
grade_with() {
  local report closing='([0-9]+) passed, ([0-9]+) failed$'
  report=$("$SYSY_GRADE" --flags="$1" "${@:2}")
  if [[ $report =~ $closing && ${BASH_REMATCH[0]} != "0 passed, 0 failed" ]]; then
    passed=$((passed + BASH_REMATCH[1]))
    failed=$((failed + BASH_REMATCH[2]))
    sed -e '$d' -e "s/^/FAIL ($1): /" <<<"$report"
  else
    failed=$((failed + 1))
  fi
}

# What is worth doing depends on the target, so this is the same on every machine.
optimise() { "$SYSYC" -w -O2 --target=x86_64-linux-gnu "$@"; }

meets_its_pass() {
  local expectation='// (REMARK|NO REMARK|CHANGED BY): ([a-z-]+) ?([a-z ]*)' remarks
  [[ $(<"$1") =~ $expectation ]] || { echo "it does not say what it expects" && return 1; }
  local kind=${BASH_REMATCH[1]} pass=${BASH_REMATCH[2]} text=${BASH_REMATCH[3]}
  contains "$1" "/${pass//-/_}_" && remarks=$(optimise --remarks "$1" 2>&1 >"$SCRATCH/full.ll") || return
  grep -F "[$pass]" <<<"$remarks"
  case $kind in
  REMARK) grep -q ": remark: $text.* \[$pass\]$" <<<"$remarks" ;;
  "NO REMARK") ! grep -q ": remark: .* \[$pass\]$" <<<"$remarks" ;;
  *) optimise "--disable-pass=$pass" "$1" -o "$SCRATCH/less.ll" && ! cmp "$SCRATCH"/{full,less}.ll ;;
  esac
}

cd "$ROOT" || exit
for flags in -O0 "-O1 --verify-each" "-O2 --verify-each" -O3; do grade_with "$flags" test/sysy; done
grade_with "-O2 -march=native --verify-each" test/sysy/styles
for source in test/sysy/styles/*.sy; do check "$source meets its pass" meets_its_pass "$source"; done
interpreted='--run={sysyc} {flags} -w --run=interpret {source}'
for flags in -O0 "-O2 -march=native"; do grade_with "$flags" "$interpreted" test/sysy; done
# The programs themselves must be free of undefined behaviour.
grade_with --sanitize "$interpreted" test/sysy
finish
