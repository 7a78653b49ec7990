# shellcheck shell=bash
# Options, and the calls that courses' graders make.

test_help_and_version() {
  prints "usage: sysyc" sysyc --help && prints "--emit=KIND" sysyc -h &&
    [[ $(sysyc --version) =~ ^sysyc\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
}

test_wrong_calls_exit_2() {
  local part words
  while IFS='|' read -r part words; do
    read -ra words <<<"$words"
    exits 2 "$part" sysyc "${words[@]}" </dev/null || return
  done <<'CALLS'
no input file|
unknown option '--nonsense'|good.sy --nonsense
unknown option '--emi=asm'|good.sy --emi=asm
unknown option '-f'|good.sy -f
unknown option '-gw'|good.sy -gw
unknown warning option '-Wnonsense'|good.sy -Wnonsense
-o needs a value|good.sy -o
--emit needs a value|good.sy --emit=
-o is given twice|good.sy -o a.ll -o b.ll
choose from 0, 1, 2, 3|good.sy -O4
choose from llvm, asm|good.sy --emit=wasm
choose from sysy2022, sysyf|good.sy --std=c99
riscv64-linux-gnu|good.sy --target=vax
takes a number, not '-1'|good.sy --error-limit=-1
no pass named 'nonsense'|good.sy --passes=inline,nonsense
no pass named 'nonsense'|good.sy --print-after=nonsense
SYSY_THREADS sets a count|good.sy --threads=4
too many files|good.sy a.ll b.ll
--run writes nothing|good.sy --run -o a.ll
leaves out the library|good.sy --run --runtime=declare
cannot run a program for arm|good.sy --run --target=arm-linux-gnueabihf
means this machine|good.sy -march=native --target=arm-linux-gnueabihf
takes no input file|good.sy --emit=runtime
CALLS
  holds_only bad.sy good.sy
}

test_control_bytes_in_a_call_are_masked() {
  exits 1 "cannot read '?[2J.sy'" sysyc $'\e[2J.sy'
}

test_options_come_in_any_order() {
  sysyc -O1 good.sy -o a.ll && sysyc -ob.ll good.sy -O0 -O1 &&
    POSIXLY_CORRECT=1 sysyc good.sy -O -o c.ll && cmp a.ll b.ll && cmp a.ll c.ll && runs_good lli a.ll
}

test_standard_streams() {
  sysyc - <good.sy >a.ll && runs_good lli a.ll && sysyc good.sy -o - | cmp - <(sysyc good.sy) &&
    exits 1 "<stdin>:1:21: error:" sysyc - <bad.sy
}

test_a_file_may_be_named_like_an_option() {
  cp good.sy ./-O1 && prints "@main" sysyc -- -O1
}

test_flags_from_the_environment_come_first() {
  same "$(sysyc -O1 --emit=ir good.sy)" "$(SYSYC_FLAGS=' -O0  --emit=ir' sysyc -O1 good.sy)"
}

test_syntax_only_writes_nothing() {
  same "" "$(sysyc -fsyntax-only good.sy -o a.ll)" && exits 1 error: sysyc -fsyntax-only bad.sy &&
    holds_only bad.sy good.sy
}

test_warning_options() {
  echo 'int main() { int unused; return 1 / 0; }' >warns.sy
  local check=(sysyc -fsyntax-only warns.sy)
  prints warning: "${check[@]}" && same "" "$("${check[@]}" -w 2>&1)" &&
    exits 1 error: "${check[@]}" -Werror && prints "'unused'" "${check[@]}" -Wall
}

test_error_options() {
  printf 'int main() { return a + b + c; }' >three.sy
  same 3 "$(sysyc --error-format=json three.sy 2>&1 | jq length)" &&
    same 2 "$(sysyc --error-limit=2 three.sy 2>&1 | grep -c '^three.sy:.* error:')" &&
    exits 1 $'\e[' sysyc --color bad.sy && [[ $(sysyc bad.sy 2>&1) != *$'\e'* ]]
}

test_a_terminal_gets_colour_and_no_binary() {
  on_terminal() { TERM=xterm script -qec "\"\$SYSYC\" $1" /dev/null; }
  NO_COLOR='' exits 1 $'\e[' on_terminal bad.sy &&
    [[ $(NO_COLOR=1 on_terminal bad.sy) != *$'\e'* ]] &&
    exits 2 "cannot be written to a terminal" on_terminal '-c good.sy'
}

test_pedantic() {
  echo 'int main() { return 1 < 2; }' >loose.sy
  sysyc -fsyntax-only loose.sy && exits 1 error: sysyc --pedantic loose.sy
}

test_debug_info_and_sanitize_reach_the_output() {
  echo 'int main() { int a[2] = {}; return a[getint()]; }' >outside.sy
  prints "DICompileUnit" sysyc -g good.sy &&
    exits 70 "runtime error" sysyc --sanitize --run outside.sy <<<2
}

# ---- Watching the optimiser.

test_chosen_passes_run_alone() {
  contains "$(sysyc --list-passes)" inline &&
    same "; after inline" "$(sysyc --passes=inline --print-after=all good.sy 2>&1 >a.ll | grep '^; after')" &&
    runs_good lli a.ll
}

# Only a plain -O0 writes each function before it lowers the next.
test_watching_changes_no_output() {
  local program
  cat >late.sy <<'SY'
void greet() { putf("hello %d\n", 1); }
int between[1000] = {1};
int main() { const int table[2] = {3, 4}; greet(); return table[between[0]]; }
int last = 5;
SY
  for program in late.sy "$ROOT"/test/sysy/language/*.sy; do
    cmp <(sysyc -w "$program") <(sysyc -w --verify-each "$program") || return
  done
}

test_a_global_after_a_function_of_its_name() {
  echo 'int f() { return 2; } int g() { return f(); } int f = 5; int main() { return f + g(); }' >twice.sy
  exits 7 "" sysyc --run twice.sy
}

test_time_passes_names_every_stage() {
  local table stage
  table=$(sysyc -O1 --verify-each --time-passes good.sy 2>&1 >/dev/null)
  for stage in front-end lowering inline writing total; do contains "$table" $'\n'"$stage " || return; done
}

test_remarks_have_places_and_change_nothing() {
  sysyc -O2 --remarks good.sy 2>remarks | cmp - <(sysyc -O2 good.sy) &&
    grep -E '^good.sy:4:[0-9]+: remark: .* \[inline\]$' remarks
}

test_every_dump_runs() {
  sysyc -O3 --dump-all=dumps good.sy -o a.ll && cmp a.ll dumps/*-llvm.ll &&
    ls dumps/001-tokens.txt dumps/002-ast.txt dumps/003-lowering.{ir,ll} dumps/004-*.ll || return
  local dump
  while read -r _ dump; do
    runs_good lli "$dump" || return
  done < <(sha1sum dumps/*.ll | sort | uniq -w 40)
}

# ---- Graders.

test_contest_call() {
  sysyc -S -o t.s good.sy -O1 && gcc t.s -o t && runs_good ./t
}

test_ustc_call_links_with_the_course_library() {
  echo 'int main() { put_int(3); return 0; }' >t.sy
  printf '#include <stdio.h>\nvoid put_int(int n) { printf("<%%d>", n); }\n' >lib.c
  sysyc -emit-ir -o t.ll t.sy -O2 && clang -w t.ll lib.c -o t && prints "<3>" ./t
}

test_nku_calls() {
  sysyc -llvm -o a.ll good.sy -O1 && sysyc good.sy -llvm -o b.ll -O0 &&
    sysyc -S -emit-llvm good.sy | cmp - b.ll && llvm-as a.ll && runs_good lli a.bc
}

test_second_file_is_the_output() {
  echo stale >t.ll
  sysyc good.sy t.ll && runs_good lli t.ll && sysyc good.sy new.txt && cmp t.ll new.txt
}

test_second_file_is_never_a_source() {
  cp good.sy testfile.txt
  local second
  for second in bad.sy new.sy new.c testfile.txt; do
    exits 2 "may be a second source" sysyc good.sy "$second" || return
  done
  cmp good.sy testfile.txt && holds_only bad.sy good.sy testfile.txt
}

test_buaa_call_leaves_one_file_or_the_other() {
  rm ./*.sy
  export SYSYC_FLAGS=--std=buaa2023
  printf 'int main() {\n  x = 1\n  return 0;\n}\n' >testfile.txt
  echo stale >llvm_ir.txt
  exits 1 "testfile.txt:2:3: error:" sysyc && same $'2 c\n2 i' "$(<error.txt)" &&
    holds_only error.txt testfile.txt || return
  echo 'int main() { printf("%d!", 42); return 0; }' >testfile.txt
  sysyc && prints "42!" lli llvm_ir.txt && holds_only llvm_ir.txt testfile.txt &&
    SYSYC_FLAGS='' exits 2 "name the year" sysyc
}

test_runtime_is_written_alone() {
  sysyc --emit=runtime -o runtime.ll && sysyc --runtime=declare good.sy -o a.ll &&
    ! grep '^define.*@putint' a.ll && llvm-link a.ll runtime.ll -o a.bc && runs_good lli a.bc
}

test_buaa_2026_links_with_the_courses_library() {
  echo 'int main() { char s[2] = "s"; printf("%d%c%s", (int)get_char(), (char)66, s); return 0; }' >a.sy
  cat >course.c <<'SOURCE'
#include <stdio.h>
signed char get_char(void) { return -56; }
void put_int(int n) { printf("<%d>", n); }
void put_char(char c) { printf("<%c>", c); }
void put_string(char s[]) { printf("<%s>", s); }
SOURCE
  local level
  for level in -O0 -O2; do
    sysyc --std=buaa2026 "$level" --emit=exe a.sy course.c -o a && prints "<200><B><s>" ./a || return
  done
}

test_sysu_call_takes_a_preprocessed_source() {
  printf '# 1 "t.sysu.c"\r\nvoid _sysy_stoptime(int lineno);\r\n# 30 "t.sysu.c" 2\r\n' >t.sysu.c
  printf 'int main() {\r\n  starttime(); _sysy_stoptime(7);\r\n  return 1 / getint(); }' >>t.sysu.c
  SYSYC_FLAGS=--std=sysu sysyc --sanitize t.sysu.c t.ll && exits 70 "Timer@0031-0007" lli t.ll <<<0 &&
    exits 70 "t.sysu.c:32:12: runtime error" lli t.ll <<<0 && exits 1 "--std=sysu" sysyc t.sysu.c t.ll
}
