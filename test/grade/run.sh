#!/usr/bin/env bash
# sysy-grade, as a teaching assistant would call it.
#
# Most tests use a mock toolchain whose "sources" are shell scripts, so that a program can be made
# to hang, crash or flood at will. Every runaway here would end by itself within a minute.
# shellcheck disable=SC2016,SC2317 # scripts are quoted on purpose; tests are called through `check`
source "$(dirname "$0")/../lib.sh"
source "$ROOT/test/grade/lib.sh"

MOCK=('--compile=cp {source} {output}' '--run=sh {output}')
mock() { "$SYSY_GRADE" "${MOCK[@]}" "$@"; }

# verdict SCRIPT EXPECTED MESSAGE [OPTION]...: the case fails so, and the next is none the worse.
verdict() {
  add a "$1" "$2" && add b 'echo fine' 'fine\n0\n' &&
    exits 1 "cases/a.sy: $3"$'\n'"1 passed, 1 failed" mock --jobs=1 "${@:4}" cases
}

is_gone() {
  local id
  id=$(cat "$1") && [[ ! -e /proc/$id ]]
}

# ---- Finding cases.

layouts() {
  add 'plain/a' 'cat; exit 3' 'in a\n3\n' && put plain/a.in 'in a'
  put plain/b.c 'echo b' && put plain/b.out 'b\n0' && put plain/sylib.c 'exit 1'
  put plain/c.sysu.c cat && put plain/c.in c && put plain/c.out 'c\n0'
  put plain/d.sysu.c 'echo d' && put plain/d.sysu.out 'd\n0'
  put numbered/testfile10.txt 'cat; exit 7' && put numbered/input10.txt 10 && put numbered/output10.txt 10
  put numbered/testfile9.txt 'echo 9' && put numbered/output9.txt 9
  put testcase1/testfile.txt cat && put testcase1/in.txt one && put testcase1/ans.txt one
  put .hidden/a.sy 'exit 1' && put plain/._a.sy 'exit 1' && ln -s .. cases/plain/loop
  same "cases/numbered/testfile9.txt: passed
cases/numbered/testfile10.txt: passed
cases/plain/a.sy: passed
cases/plain/b.c: passed
cases/plain/c.sysu.c: passed
cases/plain/d.sysu.c: passed
cases/testcase1/testfile.txt: passed
7 passed, 0 failed" "$(mock --verbose cases)"
}
test_that "all three layouts are found, in order" layouts

filter() {
  add sort1 'exit 0' 0 && add sort2 'exit 0' 0 && add other 'exit 1' 0 &&
    prints "2 passed, 0 failed" mock --filter='sort[0-9]' cases &&
    prints "1 passed, 0 failed" mock cases/sort1.sy
}
test_that "a filter or a file name picks cases" filter

odd_names() {
  add '$(touch made); 测试 "x" {flags}' 'echo 1' '1\n0' && add $'-e\033[2J' 'exit 1' 0 &&
    exits 1 'cases/-e\x1B[2J.sy: wrong exit status: expected 0, got 1'$'\n''1 passed' \
      mock '--run=sh -c "sh {output}"' cases && [[ ! -e made ]]
}
test_that "file names stay text" odd_names

test_that "finding no case is a failure" exits 1 "0 passed, 0 failed" mock cases
test_that "a missing folder is named" exits 2 "cannot read 'nowhere'" mock nowhere
test_that "a missing compiler is named" exits 2 "cannot find the program './none'" \
  "$SYSY_GRADE" --compiler=./none cases
test_that "a wrong number is refused" exits 2 "--timeout needs a number" mock --timeout=1s cases
test_that "a wrong preset is refused" exits 2 "no preset 'mips'" mock --preset=mips cases
test_that "an open quote is refused" exits 2 "quote is not closed" mock "--run=sh 'x" cases
test_that "help lists the presets" prints "riscv" "$SYSY_GRADE" --help

# ---- Verdicts.

tolerance() {
  add crlf 'echo 1 2; echo; printf 3' '\xEF\xBB\xBF1 2 \t\r\n\r\n3\r\n0\r\n\r\n'
  add cr 'printf "1 \\n2\\n\\n"' '1\r2\r0'
  add silent 'exit 255' '255'
  prints "3 passed, 0 failed" mock cases
}
test_that "line ends and trailing blanks do not matter" tolerance

test_that "wrong output shows the first differing line" verdict 'echo 1; echo 2 3' '1\n2  3\n0' \
  'wrong output: line 2: expected "2  3", got "2 3"'
test_that "missing output" verdict 'echo 1' '1\n2\n0' \
  'wrong output: line 2: expected "2", got no more lines'
test_that "extra output, with control bytes" verdict 'printf "\\033\\377"' '0' \
  'wrong output: line 1: expected no more lines, got "\x1B\xFF"'
test_that "a long line is cut round the difference" verdict 'printf %0100d 1' "$(printf %0100d 2)\n0" \
  "wrong output: line 1: expected \"...$(printf %031d 2)\", got \"...$(printf %031d 1)\""
test_that "wrong exit status" verdict 'exit 4' '5' 'wrong exit status: expected 5, got 4'
test_that "a crash is not an exit status" verdict 'kill -SEGV $$' '139' \
  'crash: the program was killed by signal 11 (Segmentation fault)'
test_that "a hang" verdict 'sleep 60' '0' 'time-out: the program ran for more than 1 s' --timeout=1
test_that "a flood of output" verdict 'head -c 9000000 /dev/zero' '0' \
  'too much output: the program wrote more than 1 MiB' --output-limit=1
test_that "a flood of errors" verdict 'head -c 9000000 /dev/zero >&2' '0' \
  'too much output: the program wrote more than 1 MiB' --output-limit=1
test_that "memory, in a child" verdict 'x=$(head -c 60000000 /dev/zero | tr "\\0" x); sleep 60' '0' \
  'out of memory: the program used more than 40 MiB' --memory=40
test_that "an expected file with no status" verdict 'echo a' 'a\n' \
  'broken case: the expected file must end with a line that holds the exit status'
test_that "an expected file in UTF-16" verdict 'exit 0' '\xFF\xFE0\x00' \
  'broken case: the expected file is UTF-16; save it as UTF-8'

compiler_verdicts() {
  add a 'echo note >&2; echo "x: error: no" >&2; exit 1' 0 && add b 'kill -ABRT $$' 0
  add c 'exit 0' 0 && add d 'mkfifo test.ll' 0 && put e.sy ''
  exits 1 "cases/a.sy: compile error: x: error: no
cases/b.sy: compiler crash: the compiler was killed by signal 6 (Aborted)
cases/c.sy: compile error: the compiler wrote no test.ll
cases/d.sy: compile error: the compiler wrote no test.ll
cases/e.sy: broken case: there is no e.out; --write-expected makes it" mock '--compile=sh {source}' cases
}
test_that "a compiler's failures are told apart" compiler_verdicts

refusals() {
  add valid 'echo exit >test.ll' 0 && put reject/a.sy 'exit 1' && put reject/b.sy 'exit 0' && put marked.sy 'exit 3 # // ERROR'
  put list.sy 'echo 3 b >error.txt' && put list.errors '3 b\r\n'
  put other.sy 'echo 3 c >error.txt' && put other.errors '3 b\n'
  exits 1 'cases/other.sy: wrong errors: line 1: expected "3 b", got "3 c"
cases/reject/b.sy: not refused: the compiler accepted it' mock '--compile=sh {source}' cases &&
    exits 1 '4 passed, 2 failed' mock '--compile=sh {source}' cases
}
test_that "cases that must be refused" refusals

# ---- Processes and folders.

strays() {
  add a "sleep 60 & echo \$! >$PWD/child; setsid sleep 60 & echo \$! >$PWD/daemon; mkdir -m 0 d" 0 &&
    prints "1 passed" mock cases && is_gone child && is_gone daemon
}
test_that "stray children are ended" strays

# interrupt SIGNAL STATUS. Job control keeps the shell from making its child ignore SIGINT.
interrupt() {
  add a "setsid sleep 60 & echo \$! >$PWD/daemon; sleep 60" 0
  set -m
  "$SYSY_GRADE" "${MOCK[@]}" cases &
  wait_for_file daemon && kill "-$1" $! || return
  wait $!
  same "$2" $? && is_gone daemon
}
test_that "SIGTERM leaves nothing behind" interrupt TERM 143
if [[ -z $(trap -p INT) ]]; then
  test_that "Ctrl-C leaves nothing behind" interrupt INT 130
else
  skip "Ctrl-C leaves nothing behind" "SIGINT is ignored here"
fi

parallel() {
  local meet="until [ -e $PWD/a ] && [ -e $PWD/b ]; do sleep 0.02; done; ls"
  add a "touch mine $PWD/a; $meet" 'mine\ntest.ll\ntest.sy\n0' && add b "touch $PWD/b; $meet" 'test.ll\ntest.sy\n0' &&
    prints "2 passed" mock --jobs=2 --timeout=20 cases
}
test_that "cases run at once, in folders of their own" parallel

progress() {
  add a 'exit 0' 0 &&
    contains "$(TERM=xterm script -qec "'$SYSY_GRADE' --compile=true --run=true cases" /dev/null)" \
      "1/1 cases, 0 failed"
}
test_with script "a terminal shows progress" progress

# ---- Files for other tools.

result_files() {
  add 'a<&">' 'echo "<b>"' 'x\n0' && add b 'exit 0' 0
  mock --junit=junit.xml --gradescope=results.json --points=5 cases
  contains "$(<junit.xml)" 'tests="2" failures="1"' &&
    contains "$(<junit.xml)" 'classname="cases" name="a&lt;&amp;&quot;&gt;.sy"' &&
    contains "$(<junit.xml)" '<failure type="wrong output" message="wrong output">line 1:' &&
    contains "$(<results.json)" '{"name": "cases/b.sy", "status": "passed", "score": 2.5, "max_score": 2.5,' &&
    contains "$(<results.json)" '&\">.sy", "status": "failed", "score": 0,' &&
    contains "$(<results.json)" $'\n  "score": 2.5,' &&
    exits 2 "cannot write 'no/such'" mock --junit=no/such cases
}
test_that "JUnit and Gradescope" result_files

# The stand-in for sysyc makes a program that claims 10 ms.
timing() {
  printf '#!/bin/sh\necho "sleep 0.05; echo TOTAL: 0H-0M-0S-10000us >&2" >test.ll\n' >reference
  chmod +x reference
  add fast 'sleep 0.05; echo TOTAL: 0H-0M-0S-5000us >&2' 0 && add wrong 'exit 1' 0
  add slow 'sleep 0.05; echo TOTAL: 0H-0M-0S-20000us >&2' 0
  exits 1 "cases/fast.sy: 5.0 ms, sysyc 10.0 ms, score 100.0
cases/slow.sy: 20.0 ms, sysyc 10.0 ms, score 50.0
cases/wrong.sy: wrong exit status: expected 0, got 1
speed score 47.1 of 100
2 passed, 1 failed" mock --timing --sysyc=./reference cases
}
test_that "the speed score is a geometric mean, times the share that passes" timing

timing_of_no_time() {
  printf '#!/bin/sh\necho "echo TOTAL: 0H-0M-0S-10000us >&2; sleep 0.05" >test.ll\n' >reference
  chmod +x reference
  add instant 'sleep 0.05; printf "Timer@0001-0002: 0H-0M-0S-0us\\nTOTAL: 0H-0M-0S-0us\\n" >&2' 0
  exits 0 "cases/instant.sy: 0.0 ms" mock --timing --sysyc=./reference cases
}
test_that "a timer that ran for no time is not taken for one that never ran" timing_of_no_time

# ---- With the real tools.

ECHO='int main() { putint(getint() + 1); return 258; }'

with_sysyc() {
  add good "$ECHO" '42\n2\n' && put good.in 41 && add bad 'int main() { return x; }' 0
  put marked.sy 'int main() {\n  return x; // ERROR\n}' && put misplaced.sy 'int main() { // ERROR\n  return x;\n}'
  add buaa/print 'int main() { printf("hi"); return 0; }' 'hi\n0' && put buaa/FLAGS '--std=buaa2023\r\n'
  put buaa/list.sy 'int main() {\n  x = 1;\n  return 0;\n}' && put buaa/list.errors '2 c\n'
  exits 1 "cases/bad.sy: compile error: test.sy:1:21: error: " "$SYSY_GRADE" cases &&
    exits 1 "misplaced.sy: wrong errors: expected on lines 1, got on lines 2" "$SYSY_GRADE" cases &&
    exits 1 "4 passed, 2 failed" "$SYSY_GRADE" cases
}
test_that "sysyc is tested by default" with_sysyc

# student OPTION...
student() {
  add good "$ECHO" '42\n2\n' && put good.in 41 && prints "1 passed, 0 failed" "$SYSY_GRADE" "$@" cases
}
test_that "a compiler that writes LLVM IR" student "--compiler='$SYSYC' --runtime=declare"
test_that "a compiler that writes executables" student --preset=exe
test_that "timing against the real sysyc" student --timing "--compiler='$SYSYC' --runtime=declare"

buaa_student() {
  put testfile1.txt 'int main() { int x; x = getint(); printf("%d\\n", x * 2); return 0; }'
  put input1.txt '21\r\n' && put output1.txt '42\r\n'
  prints "1 passed, 0 failed" "$SYSY_GRADE" --preset=buaa --std=buaa2023 \
    "--compiler='$SYSYC' --std=buaa2023 --runtime=declare" cases
}
test_that "a compiler that is called as BUAA's are" buaa_student

# invalid_ir PRESET
invalid_ir() {
  add a 'define i32 @main() {\n  ret i32 %x\n}' 0
  add b 'declare i32 @nowhere()\ndefine i32 @main() {\n  %x = call i32 @nowhere()\n  ret i32 %x\n}' 0
  add c 'define i32 @main() {\n  %x = add i32 %y, 1\n  %y = add i32 1, 1\n  ret i32 %x\n}' 0
  same 3 "$("$SYSY_GRADE" "--preset=$1" '--compile=cp {source} {output}' cases | grep -c ': invalid IR: ')"
}
test_that "invalid IR, found by lli" invalid_ir lli
test_that "invalid IR, found by the linker" invalid_ir llvm

writing() {
  put new.sy "$ECHO" && put new.in 1 && add old "$ECHO" stale && put old.in 2
  put testfile1.txt "$ECHO" && put input1.txt 3
  put undefined.sy 'int a[2];\nint main() { return a[getint()]; }' && put undefined.in 2
  exits 1 "cases/undefined.sy: undefined behaviour: test.sy:2:" "$SYSY_GRADE" --write-expected cases &&
    same $'2\n2' "$(<cases/new.out)" && same 4 "$(<cases/output1.txt)" &&
    same stale "$(<cases/old.out)" && [[ ! -e cases/undefined.out ]] &&
    exits 1 "3 passed, 1 failed" "$SYSY_GRADE" --write-expected --overwrite cases &&
    same $'3\n2' "$(<cases/old.out)"
}
test_that "expected files are written, but not for undefined behaviour" writing

source "$ROOT/test/grade/marks.sh"
source "$ROOT/test/grade/toolchains.sh"
source "$ROOT/test/grade/failures.sh"
source "$ROOT/test/grade/stages.sh"
source "$ROOT/test/grade/class.sh"
finish
