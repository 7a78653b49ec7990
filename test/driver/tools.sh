# shellcheck shell=bash
# LLVM's tools: which are chosen, how they are called, and that their results run.

test_run_passes_on_input_and_status() {
  runs_good sysyc --run good.sy && runs_good sysyc --run -O3 good.sy && exits 1 error: sysyc --run bad.sy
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
    prints "lli-16 " with_stand_ins --llvm-version=16 --run good.sy
}

test_a_missing_tool_names_its_package() {
  prints @main with_stand_ins -O2 good.sy &&
    exits 1 "in the package clang" with_stand_ins -c good.sy -o a.o &&
    exits 1 "in the package llvm" with_stand_ins --run good.sy &&
    exits 1 "in the package llvm-19" with_stand_ins --run --llvm-version=19 good.sy
}

test_a_failing_tool_harms_nothing() {
  stand_in clang 5
  echo old >a.s
  exits 1 "failed with status 5" with_stand_ins -S good.sy -o a.s && same old "$(<a.s)"
}
