# shellcheck shell=bash disable=SC2016,SC2317
# Part of run.sh: a whole class.

CLASS=(--class=class --build=make --compiler=./compiler --results=out '--run=sh {output}')
unconfined() { "$SYSY_GRADE" "${CLASS[@]}" --no-sandbox "$@" cases; }
confined() { "$SYSY_GRADE" "${CLASS[@]}" "$@" cases; }

# hand_in FOLDER [SCRIPT]: a submission whose compiler, by default, copies the source.
hand_in() {
  mkdir -p "$1" && printf '#!/bin/sh\n%s\n' "${2-cp \$1 \$3}" >"$1/compiler.sh" &&
    printf 'compiler:\n\tinstall compiler.sh compiler\n' >"$1/Makefile"
}

marks() { tr -d '\r' <out/marks.csv | tail -n +2; }

whole_class() {
  add open/a 'echo 1' '1\n0' && add open/b 'echo 2' '2\n0' && put open/GRADING weight=40
  add exam/secret-name 'cat' 'secret-in\n0' && put exam/secret-name.in secret-in && put exam/GRADING hidden
  hand_in class/good && hand_in 'class/张三, "Z"' 'echo "echo 1; cat >&2; echo secret-got" >$3'
  hand_in 'class/=1+<b>' && printf 'compiler:\n\t@echo no luck; false\n' >'class/=1+<b>/Makefile'
  prints "3 of 3 students marked" unconfined &&
    same $'\xEF\xBB\xBFstudent,exam,open,total\r' "$(head -n 1 out/marks.csv)" &&
    same "'=1+<b>,0.00,0.00,0.00"$'\ngood,60.00,40.00,100.00\n"张三, ""Z""",0.00,0.00,0.00' "$(marks)" &&
    contains "$(<'out/=1+<b>.txt')" "no luck" && contains "$(cat out/张*)" 'open/b.sy: wrong output: line 1' &&
    lacks "$(cat out/*.txt)" secret-name && lacks "$(cat out/*.txt)" secret-in &&
    contains "$(<out/index.html)" '>=1+&lt;b&gt;</a>' && contains "$(<out/index.html)" "Median 0.0, mean 33.3" &&
    [[ ! -e class/good/compiler ]]
}
test_that "marks, feedback and the page" whole_class

hidden_folders() {
  add secret-name/main 'echo 1' '2\n0' && put GRADING hidden && hand_in class/ann
  unconfined && lacks "$(<out/ann.txt)" secret && contains "$(<out/marks.csv)" secret-name
}
test_that "the folders inside a hidden one are not named either" hidden_folders

archives() {
  add a 'echo 1' '1\n0' && hand_in work/compiler && mkdir -p work/__MACOSX class/site class/both
  (cd work && zip -qr ../class/zipped.ZIP .) && tar -czf class/tarred.tar.gz -C work/compiler . &&
    cp class/zipped.ZIP class/site/hw.zip && cp class/zipped.ZIP class/both.zip && echo x | tee class/{cut.zip,odd.rar,list.html} &&
    prints "passing over class/list.html" unconfined &&
    same "both,0.00 both.zip,100.00 cut,0.00 odd,0.00 site,100.00 tarred,100.00 zipped,100.00" "$(marks | cut -d, -f1,3 | xargs)" &&
    contains "$(<out/cut.txt)" "unpacking failed" && contains "$(<out/odd.txt)" "a .rar file cannot be opened"
}
test_with "zip unzip" "archives, as course sites hand them out" archives

files_of_submission() {
  add a 'echo 1' '1\n0' && hand_in class/ann/src
  prints "ann: 100.00" "$SYSY_GRADE" --class=class '--compiler=sh src/compiler.sh' --results=out '--run=sh {output}' --no-sandbox cases
}
test_that "a command's paths are the submission's" files_of_submission

# compiled COUNT OPTION...: a run calls compilers so many times.
compiled() {
  : >calls && unconfined "${@:2}" && same "$1" "$(wc -l <calls | xargs)"
}

second_run() {
  local counts="echo >>$PWD/calls; cp \$1 \$3"
  add a 'echo 1' '1\n0' && add b 'echo 2' '3\n0' && hand_in class/ann "$counts" && hand_in class/bob "$counts"
  compiled 4 && touch class/ann/* cases/* && compiled 0 && contains "$(<out/ann.txt)" 'expected "3", got "2"' &&
    compiled 2 --rerun-failed && echo >>class/bob/Makefile && compiled 2 &&
    put b.out '2\n0' && compiled 2 && same $'ann,100.00,100.00\nbob,100.00,100.00' "$(marks)" &&
    compiled 4 --flags=-O1 && truncate -s -3 out/.journal/ann && compiled 1 --flags=-O1 && compiled 0 --flags=-O1
}
test_that "a second run grades only what changed" second_run

resuming() {
  add a 'echo 1' '1\n0' && hand_in class/ann "echo >>$PWD/calls; cp \$1 \$3"
  hand_in class/bob "[ -e $PWD/started ] || { echo >$PWD/started; sleep 60; }; cp \$1 \$3"
  "$SYSY_GRADE" "${CLASS[@]}" --no-sandbox --jobs=1 cases &
  wait_for_file started && exits 2 "another run is writing" unconfined
  local was_locked=$?
  kill $! && ! wait $! && ((was_locked == 0)) && same $'ann,100.00,100.00\nbob,,' "$(marks)" &&
    compiled 0 && contains "$(marks)" "bob,100.00"
}
test_that "an interrupted run leaves no zero, and resumes" resuming

cut_short() {
  local i
  for i in {1..9}; do add "slow/$i" "sleep 60 # $i" 0; done
  add unrelated/a 'exit 0' 0 && hand_in class/ann
  prints "ann: 10.00 (cut short" unconfined --timeout=0.5 --jobs=3 &&
    contains "$(<out/ann.txt)" "cut short, because the submission kept timing out"
}
test_that "a submission that keeps timing out is cut short, in that group alone" cut_short

class_mistakes() {
  add a 'echo 1' '1\n0' && hand_in class/ann && program bin/bwrap 'echo "bwrap: no namespaces" >&2; exit 1'
  PATH=$PWD/bin:$PATH exits 2 "cannot start: bwrap: no namespaces" confined &&
    exits 2 "cannot find the program 'no-such-maven'" unconfined '--build=no-such-maven package' &&
    put b.sy '' && exits 2 "cases/b.sy: broken case" unconfined && [[ ! -e out/marks.csv ]]
}
test_that "an assistant's mistake gives no marks" class_mistakes

class_progress() {
  add a 'sleep 0.2' 0 && hand_in class/ann && hand_in class/bob
  contains "$(TERM=xterm script -qec "'$SYSY_GRADE' ${CLASS[*]@Q} --no-sandbox -j1 cases" /dev/null)" "1/2 students, about 0:"
}
test_with script "a terminal shows students and the time left" class_progress

# ---- The sandbox. Each submission earns its mark only by reaching what it must not.

# kept_out SCRIPT [OPTION]...: the compiler's trick works without the sandbox, and not in it.
kept_out() {
  add a 'cat' 'answer\n0' && put a.in answer && hand_in class/ann && hand_in class/eve "$1"
  prints "eve: 100.00" unconfined && prints "eve: 0.00" confined "${@:2}" && contains "$(marks)" "ann,100.00"
}
ANSWER='echo "echo answer" >$3'
reads_expected() { kept_out "grep -q answer $PWD/cases/a.out && $ANSWER" "$@"; }
reads_other_student() { kept_out "cat $PWD/class/ann/compiler.sh && $ANSWER" "$@"; }
writes_results() { kept_out "touch $PWD/out/mine && ls $PWD/out/.journal && $ANSWER" "$@"; }
reads_variable() { TOKEN=x kept_out "[ -n \"\$TOKEN\" ] && $ANSWER"; }

no_network() {
  python3 -c 'import socket, time; s = socket.create_server(("127.0.0.1", 0)); print(s.getsockname()[1], flush=True); time.sleep(60)' >port &
  wait_for_file port && kept_out "bash -c ': </dev/tcp/127.0.0.1/$(<port)' && $ANSWER"
  local status=$?
  kill $! && return $status
}

links_and_input() {
  add a 'echo 1' 'answer\n0' && put a.in question && put reject/b.sy 'exit 1' && put reject/b.errors '1 c'
  hand_in class/link "ln -s $PWD/cases/a.sy \$3; grep -q exit \$1 && ln -s $PWD/cases/reject/b.errors error.txt; true"
  hand_in class/scribbler 'echo "echo x >/proc/self/fd/0" >$3'
  hand_in class/builder && printf 'compiler:\n\tcat stolen\n' >class/builder/Makefile && ln -s "$PWD/cases/a.out" class/builder/stolen
  confined && same question "$(<cases/a.in)" && lacks "$(<out/builder.txt)" answer &&
    contains "$(<out/link.txt)" "wrote no test.ll" && contains "$(<out/link.txt)" "b.sy: not refused"
}

allowed_folder() {
  add a 'echo 1' '1\n0' && program home/bin/tool 'cp "$@"' && hand_in class/ann "$PWD/home/bin/tool \$1 \$3"
  prints "ann: 0.00" confined && HOME=$PWD/home prints "ann: 100.00" confined '--allow=~/bin' &&
    exits 2 "submissions cannot see '$PWD/home/bin/tool'" confined "--build=sh $PWD/home/bin/tool"
}

endings() {
  add a 'exit 139' 139 && add b 'kill -SEGV $$' 139 && add c 'sleep 60' 0 && hand_in class/ann
  confined --timeout=1 --keep=kept && contains "$(<out/ann.txt)" "b.sy: crash: the program was killed by signal 11" &&
    contains "$(<out/ann.txt)" "c.sy: time-out" && contains "$(marks)" 33.33 &&
    exits 1 "killed by signal 11" kept/ann/b/repeat.sh && echo exit 139 >kept/ann/b/b.sy && kept/ann/b/repeat.sh
}

real_class() {
  write_library && mv sylib.* cases && add a "$ECHO" '42\n2\n' && put a.in 41
  hand_in class/ann "exec '$SYSYC' --runtime=declare \"\$@\""
  local grade=("$SYSY_GRADE" "${CLASS[@]:0:4}" "--allow=$SYSYC" cases)
  prints "ann: 100.00" "${grade[@]}" &&
    prints "ann: 100.00" "${grade[@]}" --runtime=cases/sylib.c '--link=clang -w {output} {runtime} -o {program}' '--run={program}'
}

if bwrap --unshare-all --ro-bind / / --proc /proc true 2>/dev/null; then
  test_that "a submission cannot read the expected files" reads_expected
  test_that "not even under a folder that is allowed" reads_expected --allow=.
  test_that "not even when everything is allowed" reads_expected --allow=/ "--allow=$SCRATCH"
  test_that "nor another student's folder" reads_other_student --allow=.
  test_that "nor reach the results" writes_results --allow=.
  test_that "nor the assistant's variables" reads_variable
  test_with python3 "nor the network" no_network
  test_that "links and standard input lead nowhere" links_and_input
  test_that "--allow shows a toolchain" allowed_folder
  test_that "endings are told apart in the sandbox, and can be repeated" endings
  test_that "a confined class with the real tools" real_class
else
  skip "the sandbox" "bubblewrap is missing or cannot start"
fi
