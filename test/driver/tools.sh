# shellcheck shell=bash
# LLVM's tools: which are chosen, how they are called, and that their results run.

test_run_passes_on_input_and_status() {
  runs_good sysyc --run good.sy && runs_good sysyc --run=lli -O3 good.sy && exits 1 error: sysyc --run bad.sy
}

test_o3_text_suits_the_plain_lli() {
  sysyc -O3 -march=native good.sy -o a.ll && runs_good lli a.ll && grep '^target triple = ""' a.ll
}

test_only_text_at_o3_asks_to_keep_selects() {
  echo 'int main() { int a = getint(), b = getint(); if (a > 5) b = b * 3; return b; }' >choice.sy
  sysyc -O3 choice.sy | grep 'select .*!unpredictable' &&
    [[ $(sysyc -O2 choice.sy) != *unpredictable* ]]
}

test_executables_leave_no_other_file() {
  TMPDIR=$PWD sysyc --emit=exe good.sy -o a && TMPDIR=$PWD sysyc -O3 -march=native --emit=exe good.sy -o b &&
    runs_good ./a && runs_good ./b && holds_only a b bad.sy good.sy
}

test_objects_link_with_a_plain_gcc() {
  sysyc -c -O2 good.sy -o a.o && gcc a.o -o a && runs_good ./a
}

test_only_o3_runs_llvms_optimiser() {
  stand_in clang
  prints -disable-llvm-passes with_stand_ins -O2 -S good.sy &&
    [[ $(with_stand_ins -O3 -S good.sy) != *-disable-llvm-passes* ]]
}

test_floats_are_never_fused() {
  echo 'int main() { putfloat(getfloat() * getfloat() + getfloat()); return 0; }' >sum.sy
  sysyc -O3 -S --target=x86_64-linux-gnu -march=haswell sum.sy -o x86.s && grep vmulss x86.s &&
    sysyc -O3 -S --target=aarch64-linux-gnu sum.sy -o arm.s && grep fmul arm.s &&
    ! grep fmadd x86.s arm.s
}

test_arrays_beyond_2_gib_in_total_link() {
  cat >huge.sy <<'SOURCE'
int a[300000000], b[300000000], c[300000000], last;
int main() {
  int i = getint();
  a[i] = 1; b[i] = 2; c[i] = 3; last = getint();
  putint(a[last] + b[last] + c[last]);
  return 0;
}
SOURCE
  local level
  for level in -O0 -O3; do
    sysyc "$level" --emit=exe huge.sy -o huge && prints 6 ./huge <<<'299999999 299999999' || return
  done
}

test_machine_code_comes_from_the_newest_clang() {
  stand_in clang && stand_in clang-16 && stand_in clang-21 && stand_in lli && stand_in lli-16
  prints "clang-21 " with_stand_ins -S good.sy && prints "clang " with_stand_ins -O3 good.sy &&
    prints "clang-16 " with_stand_ins --llvm-version=16 -S good.sy &&
    prints "lli-16 " with_stand_ins --llvm-version=16 --run=lli good.sy
}

test_a_missing_tool_names_its_package() {
  prints @main with_stand_ins -O2 good.sy &&
    exits 1 "in the package clang" with_stand_ins -c good.sy -o a.o &&
    exits 1 "in the package llvm" with_stand_ins --run=lli good.sy &&
    exits 1 "in the package llvm-19" with_stand_ins --run=lli --llvm-version=19 good.sy
}

test_a_failing_tool_harms_nothing() {
  stand_in clang 5
  echo old >a.s
  exits 1 "failed with status 5" with_stand_ins -S good.sy -o a.s && same old "$(<a.s)"
}

# Each LLVM's vectoriser is tempted by wide vectors, and the second store needs a test for overlap.
test_a_histogram_survives_llvms_vectoriser() {
  cat >votes.sy <<'SOURCE'
int ballots[4000], votes[8];
int main() {
  int count = getint(), gap = getint(), i = 0;
  while (i < count) {
    int choice = ballots[i];
    votes[choice] = votes[choice] + 1;
    ballots[gap + i] = choice * choice * choice + 5;
    i = i + 1;
  }
  putint(votes[0]);
  return 0;
}
SOURCE
  local clang
  sysyc -O3 -march=native votes.sy -o a.ll && same 1000 "$(lli a.ll <<<'1000 2000')" || return
  for clang in $(compgen -c clang- | grep -Ex 'clang-[0-9]+' | sort -u); do
    sysyc -O3 -march=native --llvm-version="${clang#*-}" --emit=exe votes.sy -o a &&
      same "$clang 1000" "$clang $(./a <<<'1000 2000')" || return
  done
}

test_march_takes_processors_and_instruction_sets() {
  local pair
  for pair in aarch64-linux-gnu:{cortex-a53,cortex-a72,armv8.2-a} arm-linux-gnueabihf:cortex-a72 \
    riscv64-linux-gnu:{sifive-u74,rv64gc}; do
    sysyc -O3 -c --target="${pair%:*}" -march="${pair#*:}" good.sy -o a.o || return
  done
  [[ $(uname -m) != x86_64 ]] ||
    exits 2 "add --target=riscv64-linux-gnu" sysyc -S -march=sifive-u74 good.sy
}

test_a_courses_library_is_linked_and_wins() {
  echo 'int printf(const char *, ...); void putint(int n) { printf("<%d>", n); }' >course.c
  gcc -c course.c && ar rc course.a course.o || return
  local files
  for files in "good.sy course.a" "-O2 course.a good.sy" "good.sy course.o" "--emit=exe good.sy course.c"; do
    # shellcheck disable=SC2086
    sysyc $files -o a && exits 7 "<285>" ./a <<<10 || return
  done
  exits 2 "only --emit=exe links" sysyc -S good.sy course.a &&
    exits 1 "is the input file" sysyc good.sy course.a -o course.a
}

test_final_flags_override_the_call() {
  SYSYC_FINAL_FLAGS=-O3 sysyc -S -o a.s good.sy -O1 && sysyc -O3 -S good.sy | cmp - a.s
}

test_linking_for_another_machine_names_its_package() {
  stand_in clang
  exits 1 "in the package gcc-riscv64-linux-gnu" with_stand_ins --target=riscv64-linux-gnu --emit=exe good.sy -o a
}
