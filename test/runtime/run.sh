#!/usr/bin/env bash
# The embedded runtime: numbers against libc, a course's own library, prompts, timers, the big
# stack and the pool of threads.
source "$(dirname "$0")/../lib.sh"

cd "$SCRATCH" || exit

cat >echo.sy <<'END'
int main() {
  int count = getint();
  while (count > 0) {
    putint(getint());
    putch(getch());
    count = count - 1;
  }
  return 0;
}
END
cat >course.c <<'END'
#include <stdio.h>
int getint(void) { int n = 0; scanf("%d", &n); return n; }
int getch(void) { return getchar(); }
void putint(int n) { printf(FORMAT, n); }
END
cat >deep.sy <<'END'
int depth(int n) {
  int kept[8] = {n};
  if (n == 0) return 0;
  return depth(n - 1) + 1 + kept[n % 7 + 1];
}
int main() {
  int big[5000000];
  big[0] = 500000;
  starttime();
  putint(depth(big[0]));
  stoptime();
  return 3;
}
END

# Enough to cross the ends of both buffers several times, with every length and odd spelling.
numbers() {
  echo 60020
  printf '%s\n' 0 -0 +7 007 -2147483648 2147483647 4294967297 99999999999999999999 $'\t\v\f\r 5' \
    99999999 100000000 -100000000 999999999 1000000000 1 10 - 3 x 4
  awk 'BEGIN { for (i = 0; i < 60000; i++) printf "%d ", (i * 48271 % 65537 - 32768) * 65521 / 10 ^ (i % 10) }'
}

numbers_are_as_with_libc() {
  "$SYSYC" echo.sy -o echo.ll && clang -w echo.ll course.c -DFORMAT='"%d"' -o with-libc || return
  numbers >odd
  grep -v '^[-x]$' odd >plain
  local input
  for input in odd plain; do cmp <(./with-libc <"$input") <(lli echo.ll <"$input") || return; done
}

course_library_wins() {
  "$SYSYC" "$@" echo.sy -o echo.ll && clang -w echo.ll course.c -DFORMAT='"<%d>"' -o mixed &&
    same "<4>,<5>." "$(./mixed <<<"2 4,5.")"
}

answers_before_the_next_question() {
  local answer
  coproc program { "$SYSYC" --run echo.sy; }
  printf '2\n11\n' >&"${program[1]}"
  read -r -t 60 answer <&"${program[0]}"
  printf '22\n' >&"${program[1]}"
  same 11 "$answer"
}

runs_deep() {
  local output
  ulimit -s 8192
  output=$("$@" 2>timers)
  same "3 500000" "$? $output" &&
    grep -Eqzx 'Timer@0009-0011: (0H-0M-[0-9]+S-[0-9]+us).TOTAL: \1.' timers
}

pkus_timers_link() {
  echo 'void starttime(), stoptime(); int main() { starttime(); stoptime(); }' >pku.c &&
    "$SYSYC" --emit=runtime -o library.ll && clang -w pku.c library.ll -o pku && prints TOTAL ./pku
}

runs_deep_in_little_memory() {
  "$SYSYC" --emit=exe deep.sy -o deep && ulimit -v 120000 && runs_deep ./deep
}

# Pages that are never touched take no memory.
arrays_of_the_largest_size_run() {
  cat >large.sy <<'END'
int before, far[536870912] = {1, 2}, near[1000];
int last(int n) {
  int local[536870912];
  local[0] = 3;
  local[536870911] = far[536870911];
  return local[n - 1] + local[536870910 + n];
}
int main() {
  before = getch() + 2;
  near[before] = 10;
  far[536870910 + before] = near[1];
  return far[before] + last(before);
}
END
  exits 15 "" "$SYSYC" "$@" --run large.sy && "$SYSYC" "$@" --emit=exe large.sy -o large &&
    exits 15 "" ./large && (ulimit -v 2000000 && exits 1 "no memory" ./large)
}

# What the writer would add, and the two entry points under names that C can call.
build_pool() {
  {
    echo "%size_t = type i$(getconf LONG_BIT)"
    echo '@__sysy_frame_bytes = constant i64 0'
    echo '@__sysy_spare_stack_bytes = constant i64 8388608'
    echo 'attributes #0 = { sanitize_thread }'
    sed -E 's/internal void @__sysy_(parallel_for|finish_workers)/void @\1/' \
      "$ROOT"/runtime/{libc,memory,timers,threads}.ll
  } >pool.ll
  clang -w -O1 -fsanitize=thread pool.ll "$ROOT/test/runtime/pool.c" -o pool
}

check "numbers are read and printed as by libc" numbers_are_as_with_libc
for level in -O0 -O3; do check "a course's library wins at $level" course_library_wins "$level"; done
check "a prompt is shown through a pipe" answers_before_the_next_question
for flags in -O0 -g -O3; do
  check "a big stack and timers with $flags" runs_deep "$SYSYC" "$flags" --run deep.sy
done
check "the timers have PKU's names too" pkus_timers_link
check "a big stack under a limit on address space" runs_deep_in_little_memory
for flags in -O0 -g -O3; do
  check "arrays of 2 GiB with $flags" arrays_of_the_largest_size_run "$flags"
done
check "the pool builds" build_pool
for threads in 1 2 3 32 nonsense; do
  # Older ThreadSanitizers cannot cope with the address randomisation of newer kernels.
  check "the pool with SYSY_THREADS=$threads" env SYSY_THREADS="$threads" setarch -R ./pool
done
finish
