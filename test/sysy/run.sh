#!/usr/bin/env bash
# Whole programs, at every level. language/ covers the default dialect, the folders with a FLAGS
# file cover the others, and styles/ spells each idea of the optimiser in several ways.
# The benchmarks are large enough to reach the code that small inputs pass by.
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

cd "$ROOT" || exit
for flags in -O0 "-O1 --verify-each" "-O2 --verify-each" -O3; do grade_with "$flags" test/sysy; done
grade_with "-O2 -march=native --verify-each" bench/tuning
interpreted='--run={sysyc} {flags} -w --run=interpret {source}'
for flags in -O0 "-O2 -march=native"; do grade_with "$flags" "$interpreted" test/sysy; done
# The programs themselves must be free of undefined behaviour.
grade_with --sanitize "$interpreted" test/sysy
finish
