# shellcheck shell=bash disable=SC2016,SC2317
# Part of run.sh: marks that are earned, and result files that can be trusted.

# ---- Refusals.

# no_refusal SCRIPT MESSAGE: the compiler does that with a wrong program, and accepts the others.
no_refusal() {
  program compiler "grep -q wrong \$1 || exit 0; $1" && put reject/a.sy wrong &&
    exits 1 "cases/reject/a.sy: compiler crash: $2" "$SYSY_GRADE" --compiler=./compiler cases
}
test_that "a missing binary is no refusal" no_refusal 'echo gone >&2; exit 127' gone
test_that "a binary that cannot start is no refusal" no_refusal 'exit 126' "exit status 126"
test_that "a crash behind a wrapper is no refusal" no_refusal 'exit 139' "exit status 139"
test_that "a Java exception is no refusal" no_refusal \
  'echo "Exception in thread \"main\" java.lang.NullPointerException" >&2; exit 1' "Exception in"
test_that "a Python exception is no refusal" no_refusal \
  'printf "Traceback (most recent call last):\n  raise KeyError: x\nKeyError: 1\n" >&2; exit 1' "KeyError: 1"
test_that "a Rust panic is no refusal" no_refusal \
  "echo \"thread 'main' panicked at a.rs:1:1:\" >&2; exit 101" "thread 'main' panicked"

dead_compiler() {
  program dead 'echo "Error: Unable to access jarfile" >&2; exit 1' && put reject/a.sy wrong
  program checker '! grep -q wrong $1 || exit 255'
  exits 1 "refuses valid programs too" "$SYSY_GRADE" --compiler=./dead cases &&
    prints "1 passed" "$SYSY_GRADE" --compiler=./checker cases
}
test_that "a refusal counts only from a compiler that accepts something" dead_compiler

error_lines() {
  program compiler 'grep -n wrong $1 | sed "s/:.*//; s/^/Error type 3 at Line /" | sort -r | grep . && exit 1; true'
  put good.sy 'wrong // ERROR\n\nwrong // ERROR' && put off.sy '// ERROR\nwrong'
  put listed.sy '\nwrong' && put listed.errors '2 c\n'
  local report
  report=$("$SYSY_GRADE" --compiler=./compiler '--error-line=type [0-9] at Line (\d+)' cases)
  same "cases/off.sy: wrong errors: expected on lines 1, got on lines 2"$'\n'"2 passed, 1 failed" "$report"
}
test_that "--error-line checks the lines that are reported" error_lines

# ---- Result files.

# no_compiler MESSAGE OPTION...
no_compiler() {
  add a 'exit 0' 0 && put reject/b.sy '' && echo '{"score": 100}' >results.json && touch plain
  exits 1 "$1" "$SYSY_GRADE" --gradescope=results.json --junit=junit.xml "${@:2}" cases &&
    same '[0,2,0]' "$(jq -c '[.score, ([.tests[].max_score] | add), ([.tests[].score] | add)]' results.json)" &&
    contains "$(jq -r .output results.json)" "$1" && contains "$(<junit.xml)" 'failures="2"'
}
test_with jq "a missing compiler is a zero" no_compiler "cannot find the program './none'" --compiler=./none
test_with jq "a missing execute bit is named" no_compiler "'./plain' is not executable" --compiler=./plain
test_with jq "a failed build is a zero with its log" no_compiler "no rule" --compiler=./c '--build=echo no rule; false'

missing_tool() {
  add a 'exit 0' 0 && echo '{"score": 100}' >results.json
  exits 2 "cannot find the program 'no-such-java'" mock '--compile=no-such-java x' --gradescope=results.json cases &&
    [[ ! -e results.json ]]
}
test_that "a missing tool is no zero, and the last marks go" missing_tool

# An orphan may stay a zombie, where nothing waits for it.
has_ended() { is_gone "$1" || grep -q '^State:.Z' "/proc/$(<"$1")/status"; }

killed() {
  add a 'exit 0' 0 && add b "echo \$PPID >$PWD/worker; sleep 60" 0
  mkdir own-tmp # SIGKILL leaves no time to remove the scratch folder
  TMPDIR=own-tmp "$SYSY_GRADE" "${MOCK[@]}" --jobs=1 --gradescope=results.json cases &
  wait_for_file worker && wait_until grep -q '^  "score": 1,' results.json
  kill -KILL $! && wait_until has_ended worker &&
    same '[1,"passed","unfinished"]' "$(jq -c '[.score, .tests[].output]' results.json)"
}
test_with jq "result files are whole and current after a kill" killed

time_limit() {
  add a 'exit 0' 0 && add b 'sleep 60' 0 && add c 'sleep 60' 0
  exits 1 "left 2 unfinished"$'\n'"1 passed, 2 failed" mock --time-limit=2 --junit=junit.xml cases &&
    contains "$(<junit.xml)" 'type="unfinished"'
}
test_that "the total time limit" time_limit

weights() {
  add easy/a 'exit 0' 0 && add easy/b 'exit 1' 0 && put easy/GRADING '\xEF\xBB\xBF weight = 40 # of 100\r\n'
  add rest/deep/c 'exit 0' 0 && put rest/broken.sy '' && add Hidden/secret-name 'echo secret-got' 'secret-want\n0'
  exits 1 "Hidden: 0.00 of 30 (0 of 1 cases)
easy: 20.00 of 40 (1 of 2 cases)
rest: 30.00 of 30 (1 of 1 cases)
total: 50.00 of 100" mock --gradescope=results.json --junit=junit.xml cases/ &&
    same '[50,"hidden","visible"]' "$(jq -c '[.score, .tests[0, 1].visibility]' results.json)" &&
    lacks "$(cat results.json junit.xml)" secret &&
    put easy/GRADING 'hiden' && exits 2 "easy/GRADING:1: expected 'weight=NUMBER' or 'hidden'" mock cases
}
test_with jq "weights and hidden cases" weights

# The quotas are files of the test's own, mounted over the real ones.
quotas() {
  mkdir -p group/memory && echo '50000 100000' >group/cpu.max
  echo $((200 << 20)) | tee group/memory.max >group/memory/memory.limit_in_bytes
  add a 'x=$(head -c 120000000 /dev/zero | tr "\\0" x); sleep 60' 0
  exits 1 "used more than 100 MiB" bwrap --dev-bind / / --bind group /sys/fs/cgroup "$SYSY_GRADE" "${MOCK[@]}" cases
}
if bwrap --dev-bind / / --tmpfs /sys/fs/cgroup true 2>/dev/null; then
  test_that "the limits stay inside a container's quotas" quotas
else
  skip "the limits stay inside a container's quotas" "bubblewrap is missing or cannot start"
fi

# ---- Timing, and the course's own compiler.

timers() {
  program old 'echo "sleep 0.1; echo TOTAL: 0H-0M-0S-10000us >&2" >test.ll'
  add a 'sleep 0.1; printf "Timer@0001-0002: 0H-0M-0S-30000us\\nTimer@0003-0004: 0H-0M-0S-10000us\\nTOTAL: 0H-0M-0S-1us\\n" >&2' 0
  prints "cases/a.sy: 40.0 ms, baseline 10.0 ms, score 25.0" mock --baseline=./old --timings=times.csv cases &&
    contains "$(<times.csv)" $'score\r\ncases/a.sy,passed,0.040000,0.010000,25.0\r'
}
test_that "timers are added up, against a baseline, and written as CSV" timers

reference() {
  program course 'if grep -q wrong $1; then echo 1 c >error.txt; elif grep -q slip $1; then echo no >&2; exit 1; else cp $1 $3; fi'
  put good.sy 'echo 7; exit 3' && put bad.sy wrong && put testfile1.txt wrong && put slip.sy slip
  exits 1 "cases/bad.errors: written" "$SYSY_GRADE" --reference=./course '--run=sh {output}' cases &&
    same $'7\n3\n1 c\n1 c' "$(cat cases/{good.out,bad.errors,testfile1.errors})" && rm cases/slip.sy &&
    prints "3 passed, 0 failed" "$SYSY_GRADE" --compiler=./course '--run=sh {output}' cases &&
    lacks "$(ls cases)" slip
}
test_that "the course's compiler writes expected files" reference
