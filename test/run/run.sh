#!/usr/bin/env bash
# --run and --profile: faults in the interpreter, and the hand-over to lli. test/sysy and
# test/random check that the interpreter computes rightly.
source "$(dirname "$0")/../lib.sh"

cd "$SCRATCH" || exit

# It outlasts the interpreter's patience, and gives 1.
SPIN='int spin() { int i = 0, x = 1; while (i < 30000000) { x = x * x + i; i = i + 1; } return x != 7; }'

# program NAME TEXT
program() {
  echo "$SPIN $2" >"$1.sy"
}

sysyc() {
  "$SYSYC" -w "$@"
}

# with_lli BODY COMMAND...: a script stands in for lli, and notes its arguments in `called`.
with_lli() {
  mkdir -p bin && rm -f called
  printf '#!/bin/sh\necho "$@" >called\n%s\n' "$1" >bin/lli
  chmod +x bin/lli
  PATH=$PWD/bin:$PATH "${@:2}"
}

# Runs a program as a user would, and spoils its output unless lli took part.
handed_over() {
  local status=0
  with_lli "exec $(command -v lli) \"\$@\"" sysyc --run "$@" || status=$?
  [[ -e called ]] || echo "lli was not called"
  return "$status"
}

# ---- The interpreter.

test_a_short_program_needs_no_llvm() {
  program short 'int main() { putint(getint() + 1); return 300; }'
  exits 44 42 with_lli 'exit 9' sysyc --run short.sy <<<41 && [[ ! -e called ]]
}

test_a_crash_shows_output_place_and_calls() {
  printf '%s\n' 'int share(int a, int b) { return a / b; }' 'int mean(int n) { return share(9, n); }' \
    'int main() { putint(7); return mean(getint()); }' >crash.sy
  local level
  for level in -O0 -O2; do
    same "7crash.sy:1:36: runtime error: division by zero
  in share, called at crash.sy:2:26
  in mean, called at crash.sy:3:32
  in main
136" "$(sysyc "$level" --run crash.sy <<<0 2>&1 || echo $?)" || return
  done
}

# crashes STATUS MESSAGE INPUT TEXT
crashes() {
  echo "$4" >crash.sy
  exits "$1" ": runtime error: $2" sysyc --run=interpret crash.sy <<<"$3"
}

test_each_kind_of_crash() {
  crashes 136 '-2147483648 is divided by -1' '-2147483648 -1' 'int main() { return getint() % getint(); }' &&
    crashes 139 'a read far outside' 2000000000 'int a[9][9]; int main() { return a[getint()][0]; }' &&
    crashes 139 'a write far outside' -99999 'int main() { int a[9]; a[getint()] = 1; return 0; }' &&
    crashes 139 'a write far outside' "$(seq 9000 -1 0)" 'int a[9]; int main() { return getarray(a); }' &&
    crashes 139 'a read far outside' 2147483647 'int a[9]; int main() { putarray(getint(), a); return 0; }' &&
    crashes 139 'a write to a constant' '' \
      'const int c[1] = {1}; void f(int a[]) { a[0] = 2; } int main() { f(c); return 0; }' &&
    crashes 139 'the stack is full' '' \
      'int f(int n) { int a[9000000]; a[n] = 1; return f(n + 1) + a[n]; } int main() { return f(0); }'
}

test_runaway_recursion_is_cut_short() {
  echo 'int f(int n) { return f(n + 1) + 1; } int main() { return f(0); }' >runaway.sy
  [[ -n ${SANITIZE-} ]] || ulimit -v 400000
  exits 139 ' more calls' sysyc --run=interpret runaway.sy
}

# The optimiser would make an endless loop of it.
test_runaway_recursion_is_not_handed_over() {
  echo 'int f(int n) { return f(n + 1) + 1; } int main() { return f(0); }' >runaway.sy
  exits 139 'runaway.sy:1:23: runtime error: the stack is full' sysyc --run runaway.sy
}

test_an_overrun_reaches_no_scalar_and_no_call() {
  program overrun 'void f() { int a[1], i = -500; while (i < 500) { a[i] = -1; i = i + 1; } }
    int main() { int kept = 5; f(); return kept; }'
  exits 5 '' sysyc --run=interpret overrun.sy
}

test_values_outlast_a_change_of_their_variable() {
  program swap 'int main() { int a = getint(), b = 1, n = 0;
    while (n < 5) { int t = a; a = b; b = t; n = n + (a + (a > 0 && b > 0) > 0); }
    return a * 10 + b; }'
  local flags
  for flags in -O0 --passes=forward --passes=promote -O1; do
    exits 12 '' sysyc "$flags" --run=interpret swap.sy <<<2 || return
  done
}

test_without_llvm_the_interpreter_goes_on() {
  program long 'int main() { putint(1); putint(spin()); return 3; }'
  exits 3 11 env PATH=/nowhere "$SYSYC" --run long.sy &&
    same 11 "$(with_lli 'echo "lli: too old" >&2; exit 1' sysyc --run long.sy 2>&1)" && [[ -e called ]]
}

# ---- The hand-over.

program sums 'int main() { int n = getint(), total = 0; starttime();
  while (n > 0) { total = total + getint(); putint(total); putch(10); n = n - 1;
    if (n == 2) total = total + spin(); }
  stoptime(); return 9; }'
SUMS=$'10\n30\n61\n101'

test_a_long_program_goes_on_under_lli() {
  local flags
  for flags in -w -O0 -O3 --sanitize; do
    same "$SUMS"$'\n9' "$(echo 4 10 20 30 40 | handed_over "$flags" sums.sy 2>errors || echo $?)" &&
      same 1 "$(grep -c ^Timer@ errors)" || return
  done
}

test_a_file_is_read_again_from_where_it_stood() {
  printf '%s\n' heading '4 10 20 30 40' >input
  { read -r && same "$SUMS" "$(handed_over sums.sy)"; } <input
}

test_more_input_than_is_kept() {
  program count 'int main() { int n = 0; putint(0); while (getch() >= 0) n = n + 1; putint(n); return 0; }'
  same 050000000 "$(head -c 50000000 /dev/zero | handed_over count.sy)"
}

test_a_dialogue_goes_on_across_the_hand_over() {
  coproc talk { handed_over sums.sy 2>/dev/null; }
  local answers number total totals=
  exec {answers}<&"${talk[0]}"
  echo 4 >&"${talk[1]}"
  for number in 10 20 30 40; do
    echo "$number" >&"${talk[1]}"
    read -rt 20 total <&"$answers" && totals+=$total$'\n'
  done
  same "$SUMS"$'\n' "$totals"
}

# As a program that reads an unset variable may.
test_a_second_run_that_prints_something_else_is_dropped() {
  local stray
  echo 4 10 20 30 40 >input
  for stray in 'cat >/dev/null; echo 10; echo 31; echo 62' 'cat >/dev/null; echo 10' 'exec yes'; do
    same "$SUMS" "$(with_lli "$stray" sysyc --run sums.sy <input 2>/dev/null)" && [[ -e called ]] &&
      same "$SUMS" "$({ echo 4 10 20 && sleep 0.2 && echo 30 40; } |
        with_lli "$stray" sysyc --run sums.sy 2>/dev/null)" || return
  done
}

test_a_crash_under_lli_gives_one_line() {
  program late 'int a[9][9999]; int main() { putint(5); int n = getint(); putint(spin() + 5);
    a[n][0] = n; return a[n % 9][0]; }'
  local runner
  for runner in --run --run=lli; do
    same "56late.sy: runtime error: an access outside its array, or a full stack; --sanitize shows where
139" "$(sysyc "$runner" late.sy <<<2000000000 2>&1 || echo $?)" || return
  done
}

test_a_full_stack_under_lli_loses_no_output() {
  program deep 'void f(int n) { if (n < 0) return; f(n + 1); putint(n); }
    int main() { putint(spin() + 5); f(1); return 0; }'
  exits 139 '6deep.sy: runtime error: ' sysyc --run deep.sy
}

test_a_large_program_goes_over_in_a_hurry() {
  program large "int main() { int x = getint(), n = 3; starttime(); while (n) { n = n - spin(); x = x + n;
    $(seq -f 'if (x %% %g == 1) putint(x);' 100 2500) } stoptime(); return x; }"
  exits 33 TOTAL handed_over large.sy <<<30 && contains "$(<called)" mcjit
}

# The pipe ends only when lli has gone too.
test_ending_sysyc_ends_the_program() {
  program endless 'int main() { spin(); putch(10); getch(); while (1) {} return 0; }'
  coproc endless { exec "$SYSYC" -w -O0 --run endless.sy </dev/null; }
  local process=$! output status=0
  exec {output}<&"${endless[0]}"
  read -rt 20 <&"$output" && kill -KILL "$process" || return
  read -rt 20 <&"$output" || status=$?
  same 1 "$status"
}

# The second line comes from lli, and the program never ends.
test_a_terminal_gets_each_line_at_once() {
  program lines 'int main() { putint(1); putch(10); putint(spin() + 1); putch(10); while (1) {} return 0; }'
  # A job in the background inherits an ignored SIGINT.
  coproc terminal { script -qc "exec env --default-signal=INT '$SYSYC' -w -O0 --run lines.sy" /dev/null; }
  local first second
  read -rt 20 first <&"${terminal[0]}" && read -rt 20 second <&"${terminal[0]}"
  printf '\3' >&"${terminal[1]}" # Ctrl-C
  wait
  same $'1\r 2\r' "$first ${second-}"
}

# ---- --profile.

test_the_profile() {
  cd "$ROOT/test/run" && same "$(<profiled.profile)" "$(sysyc --profile profiled.sy <<<10 2>&1)"
}

instructions_at() {
  sysyc --profile "$1" "$ROOT/test/run/profiled.sy" <<<100 2>&1 | awk '/in all$/ { print $1 }'
}

test_a_profile_measures_the_optimiser() {
  (($(instructions_at -O1) * 3 < $(instructions_at -O0) * 2))
}

test_a_profile_counts_a_checked_call_once() {
  printf 'int a[8];\nint main() {\n  putarray(8, a);\n  return 0;\n}\n' >checked.sy
  same 1 "$(sysyc --sanitize --profile checked.sy 2>&1 | awk '/putarray/ { print $1 }')"
}

test_a_profile_follows_a_crash() {
  echo 'int main() { return 1 / getint(); }' >crash.sy
  exits 136 'in all' sysyc --profile crash.sy <<<0
}

test_a_profile_needs_the_interpreter() {
  exits 2 'needs the interpreter' sysyc --profile --run=lli sums.sy
}

for name in $(compgen -A function test_); do
  if [[ $name == *terminal* ]] && ! script --version 2>/dev/null | grep -q util-linux; then
    skip "${name#test_}" "util-linux's script is missing"
  elif [[ $name == *ending_sysyc* && $OSTYPE != linux* ]]; then
    skip "${name#test_}" 'only Linux ends a child with its parent'
  else
    check "${name#test_}" "$name"
  fi
done
finish
