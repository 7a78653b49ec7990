#!/usr/bin/env bash
# A short mutation test from a fixed seed, and the inputs with which `make fuzz` once found a fault.
source "$(dirname "$0")/../lib.sh"

mutants_survive() {
  local rounds=$1 current=$BUILD/mutant.sy report
  shift
  report=$("$BUILD/mutation-test" "$rounds" "$current" "$@") || {
    echo "the mutant is in $current"
    return 1
  }
  # Unless some mutants are valid, nothing past the front end is tried.
  [[ $report != *", 0 valid" ]]
}

# The compiler accepts or refuses the file, and does not crash or find its own IR invalid.
survives() {
  local messages
  messages=$("$SYSYC" -O2 --verify-each -o /dev/null "$1" 2>&1)
  (($? <= 1)) && [[ $messages != *"internal error"* && $messages != *Sanitizer* ]]
}

cd "$ROOT" || exit
for folder in test/sysy/*/; do
  mapfile -t programs < <(find "$folder" -name '*.sy' -size -8k | sort)
  check "mutants of $folder" mutants_survive 20 "${programs[@]}"
done
check "mutants of faulty programs" mutants_survive 40 test/diagnostics/cases/*.sy
for finding in test/fuzz/findings/*.sy; do check "$finding" survives "$finding"; done
finish
