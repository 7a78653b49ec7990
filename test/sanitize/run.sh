#!/usr/bin/env bash
# --sanitize. In each program here, `// FAULT: message` marks the line that must be reported, at
# -O0 and at -O2, under lli and in the interpreter. A `// FLAGS:` line replaces plain --sanitize,
# and `// INPUT:` gives the input.
# Programs in all/ must also run to their end under plain --sanitize.
source "$(dirname "$0")/../lib.sh"

FAULT_STATUS=70

run() {
  local file=$1
  shift
  sed -n 's|^// INPUT: ||p' "$file" | "$SYSYC" -w --verify-each "--run=$runner" "$@" "$file"
}

reports_its_fault() {
  local file=$1 level=$2 flags marked output status=0
  read -ra flags < <(sed -n 's|^// FLAGS:||p' "$file" | grep . || echo --sanitize)
  marked=$(grep -n '// FAULT: ' "$file")
  output=$(run "$file" "$level" "${flags[@]}" 2>&1) || status=$?
  same "$FAULT_STATUS" "$status" && contains "$output" "$file:${marked%%:*}:" &&
    contains "$output" ": runtime error: ${marked##*// FAULT: }"
}

shows_output_and_calls() {
  same "7chain.sy:3:12: runtime error: division by zero in 1 / 0
  in inner, called at chain.sy:5:26
  in outer, called at chain.sy:8:10
  in main" "$(run chain.sy --sanitize 2>&1)"
}

shortens_a_long_chain() {
  local output
  output=$(run runaway.sy --sanitize 2>&1)
  contains "$output" "... 3999980 more calls" && same 23 "$(wc -l <<<"$output")"
}

keeps_the_file_name_as_text() {
  cp chain.sy "$SCRATCH/%s %n \"é\".sy" && cd "$SCRATCH" &&
    exits "$FAULT_STATUS" 'in inner, called at %s %n "é".sy:5' run '%s %n "é".sy' --sanitize
}

cd "$ROOT/test/sanitize" || exit
for runner in lli interpret; do
  for file in *.sy all/*.sy; do
    for level in -O0 -O2; do check "$runner: $file at $level" reports_its_fault "$file" "$level"; done
  done
  for file in all/*.sy; do check "$runner: $file is defined in SysY" run "$file" --sanitize; done
  check "$runner: output comes first, and the chain of calls last" shows_output_and_calls
  check "$runner: a long chain is shortened" shortens_a_long_chain
  check "$runner: the file's name stays text" keeps_the_file_name_as_text
done
finish
