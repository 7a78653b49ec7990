# shellcheck shell=bash
# Large and deep programs compile; what is past a limit, or past the memory at hand, is refused.

shape() { awk -f "$ROOT/scripts/shapes.awk" "$@"; }

test_every_shape_means_the_same_when_optimised() {
  local name expected
  for name in $(shape); do
    echo "$name"
    shape "$name" 400 >shape.sy && expected=$(sysyc --run shape.sy <<<1) &&
      same "$expected" "$(sysyc -O2 --verify-each --run shape.sy <<<1)" || return
  done
}

# Ranges are not followed through a function this long, but what it stores and passes still counts.
test_a_very_long_function_still_reaches_its_callees() {
  {
    echo 'int g; int half(int n) { if (n > 9) return half(n - 9); return n / 2 + g / 2; }'
    echo 'int main() { int x = getint(), y = 1;'
    seq -f '  y = y * x + %g;' 60000
    echo '  g = x - 8; putint(half(x - 4)); return y == 7; }'
  } >long.sy
  sysyc -O2 --verify-each long.sy -o long.ll && same -4 "$(lli --jit-kind=mcjit -O0 long.ll <<<1)"
}

test_a_long_chain_that_bounds_a_loop_does_not_overflow_llvm() {
  {
    echo 'int main() { int a = getint(), i = 0;'
    seq -f '  a = a * 3 + %g;' 30000
    echo '  while (i < a % 4 + 4) { putint(0); i = i + 1; } return 0; }'
  } >chain.sy
  contains "$(sysyc -O1 --run chain.sy <<<1)" 0
}

test_nesting_of_100000_needs_no_stack_from_the_caller() {
  local name flags
  for name in scopes subscripts loop-nest; do
    shape "$name" 100000 >deep.sy
    for flags in -O0 -O1; do
      (ulimit -s 256 && sysyc -w "$flags" deep.sy -o /dev/null) || return
    done
  done
}

test_input_past_a_limit_is_refused() {
  shape negations 200000 >deep.sy
  truncate -s 257M long.sy
  exits 1 "error:" sysyc deep.sy && exits 1 "larger than the limit of 256 MiB" sysyc long.sy
}

# AddressSanitizer cannot start under a cap on address space.
if [[ -z ${SANITIZE-} ]]; then
  test_small_programs_compile_under_a_tight_cap() {
    (ulimit -v 30000 && prints @main sysyc -O2 good.sy)
  }

  test_running_out_of_memory_is_a_message() {
    shape subscripts 240000 >deep.sy
    local cap output status
    for cap in 8000 20000 50000 100000 200000 400000; do
      status=0
      output=$(ulimit -v "$cap" && sysyc -O1 deep.sy -o deep.ll 2>&1) || status=$?
      ((status == 0 && cap > 20000)) || { same 1 "$status" && contains "$output" memory; } || return
    done
  }
fi
