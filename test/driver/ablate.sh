# shellcheck shell=bash
# --disable-pass and --ablate. The times are not asserted.

passes_that_ran() { sysyc --print-after=all "$@" 2>&1 >a.ll | sed -n 's/^; after \([a-z-]*\).*/\1/p'; }

test_disabled_passes_do_not_run() {
  same 3 "$(passes_that_ran -O2 good.sy | sort -u | grep -c -x -e inline -e hoist -e unroll)" &&
    same 0 "$(passes_that_ran -O2 --disable-pass=inline,hoist --disable-pass=unroll good.sy |
      grep -c -x -e inline -e hoist -e unroll)" &&
    runs_good lli a.ll
}

test_a_chosen_pass_can_be_disabled() {
  same promote "$(passes_that_ran --passes=promote,inline --disable-pass=inline good.sy)"
}

test_an_unknown_pass_cannot_be_disabled() {
  exits 2 "no pass named 'inlin'" sysyc -O2 --disable-pass=hoist,inlin good.sy
}

test_any_one_pass_can_be_left_out() {
  local pass expected
  expected=$(sysyc --run "$ROOT/examples/primes.sy")
  for pass in $(sysyc --list-passes | cut -d ' ' -f 1); do
    sysyc -O2 --verify-each "--disable-pass=$pass" "$ROOT/examples/matrix.sy" -o a.ll &&
      same "$expected" "$(sysyc -O2 "--disable-pass=$pass" --run "$ROOT/examples/primes.sy")" || return
  done
}

# A variant that missed the input would print another sum.
test_ablation_lists_the_passes_that_fired() {
  local table
  mkdir temporary
  table=$(echo 10 | TMPDIR=$PWD/temporary sysyc --ablate --passes=promote,tile,inline good.sy) &&
    same "inline promote" "$(awk '/x$/ { print $1 }' <<<"$table" | sort | xargs)" &&
    holds_only bad.sy good.sy temporary
}

test_ablation_starts_from_what_is_not_disabled() {
  same promote "$(sysyc --ablate --passes=promote,inline --disable-pass=inline good.sy <<<10 |
    awk '/x$/ { print $1 }')"
}

# Without the cache, this would take years.
test_ablation_cuts_off_an_endless_variant() {
  echo 'int f(int n) { if (n < 2) return n; return (f(n - 1) + f(n - 2)) % 1000; }
    int main() { putint(f(getint())); return 0; }' >fib.sy
  sysyc --ablate --passes=promote,simplify,memoise fib.sy <<<90 | grep '^memoise .* cut off$'
}

# The division is undefined, and traps only where it has not been removed.
test_ablation_says_that_a_variant_crashes() {
  echo 'int main() { int unused = getint() / getint(); return 0; }' >trap.sy
  [[ $(uname -m) != x86_64 ]] ||
    sysyc --ablate --passes=promote,dead-code trap.sy <<<'1 0' | grep '^promote .* crashes$'
}

test_ablation_refuses_what_it_cannot_time() {
  echo 'int a[1]; int main() { a[getint()] = 1; return a[getint()]; }' >wild.sy
  exits 1 "the program crashes" sysyc --ablate wild.sy <<<'500000000 500000000' &&
    exits 1 missing sysyc --ablate bad.sy &&
    exits 2 "-O0 runs no pass" sysyc --ablate -O0 good.sy &&
    exits 2 "--ablate writes nothing" sysyc --ablate good.sy -o a.ll &&
    exits 2 "--ablate times executables" sysyc --ablate --profile good.sy &&
    exits 1 "clang is not on PATH" with_stand_ins --ablate good.sy
}
