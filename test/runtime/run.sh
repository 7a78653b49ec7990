#!/usr/bin/env bash
# The embedded runtime: its text, the fast library against the plain one, a course's own library,
# prompts, timers, the big stack, limits on address space and the pool of threads.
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

sed 's/putint(getint())/putfloat(getfloat())/' echo.sy >floats.sy

text_is_current() {
  "$ROOT/scripts/compile-runtime.sh" "$1" | cmp - "$ROOT/runtime/generated/$1.ll" ||
    ! echo "run make runtime"
}

unoptimised_text_is_short_and_standard() {
  echo 'int fib(int n) { if (n < 2) return n; return fib(n - 1) + fib(n - 2); }
    int main() { putint(fib(getint())); putch(10); return 0; }' | "$SYSYC" - -o fib.ll &&
    (($(wc -l <fib.ll) < 140)) && "$SYSYC" -c - -o fib.o <<<"$(grep -v time deep.sy)" &&
    same "_Exit free malloc memset perror printf" "$(nm -u fib.o | awk '!/_GLOBAL_/ { print $2 }' | LC_ALL=C sort | xargs)"
}

# fast_is_as_plain KIND FLAG... SOURCE: from a file, and from a pipe that brings words in pieces.
fast_is_as_plain() {
  awk -v kind="$1" -f "$ROOT/test/runtime/numbers.awk" >numbers &&
    "$SYSYC" -O0 --emit=exe "${@:2}" -o plain && "$SYSYC" -O1 --emit=exe "${@:2}" -o fast &&
    ./plain <numbers >expected && (($(wc -w <expected) > 59000)) &&
    ./fast <numbers | cmp - expected && dd bs=7 status=none <numbers | ./fast | cmp - expected
}

long_formats_keep_their_place() {
  awk 'BEGIN { printf "int main() { putint(1); putf(\"%070000d%%d\", 2); putint(3); return 0; }", 0 }' |
    "$SYSYC" -O1 - -o long.ll && same "1$(printf '%070000d' 0)23" "$(lli long.ll)"
}

# The stand-in for madvise prints how many huge pages it is asked for, if they are whole.
arrays_ask_for_the_huge_pages_that_they_fill() {
  echo 'int a[9000000]; int main() { return getarray(a) < 0; }' >fill.sy
  cat >advice.c <<'END'
#include <stdio.h>
int madvise(size_t at, size_t size, int advice) {
  return printf("%g", advice == 14 && at % (2 << 20) == 0 ? size / (double)(2 << 20) : -1);
}
END
  "$SYSYC" -O1 --emit=exe fill.sy advice.c -o fill && same "" "$(./fill <<<500000)" &&
    [[ $(./fill <<<$((3 << 19))) == [23] ]]
}

# It has only some of the functions, which must mix with the rest.
course_library_wins() {
  "$SYSYC" "$@" echo.sy -o echo.ll && clang -w echo.ll course.c -DFORMAT='"<%d>"' -o mixed &&
    same "<4>,<5>." "$(./mixed <<<"2 4,5.")" &&
    clang -w -c -emit-llvm course.c -o course.bc -DFORMAT='"<%d>"' && llvm-link course.bc echo.ll -o mixed.bc &&
    same "<4>,<5>." "$(lli mixed.bc <<<"2 4,5.")"
}

answers_before_the_next_question() {
  local answer
  coproc program { "$SYSYC" "$1" --run=lli echo.sy; }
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
  exits 15 "" "$SYSYC" "$@" --run=lli large.sy && "$SYSYC" "$@" --emit=exe large.sy -o large &&
    exits 15 "" ./large && (ulimit -v 2000000 && exits 1 "no memory" ./large)
}

# The least limit on address space, in KB and to the next MB, under which the command succeeds.
least_limit() {
  local low=0 high=256000 middle
  while ((high - low > 1000)); do
    middle=$(((low + high) / 2))
    if (ulimit -v "$middle" && "$@") &>/dev/null; then high=$middle; else low=$middle; fi
  done
  echo "$high"
}

# Threads and buffers want memory, and the recursion needs most of what there is.
optimising_needs_no_more_address_space() {
  cat >greedy.sy <<'END'
int grid[600][600];
int down(int n) {
  int kept[1000];
  kept[n % 1000] = n;
  if (n == 0) return 0;
  return (down(n - 1) + kept[grid[0][0] + n % 1000]) % 1000;
}
int main() {
  int n = getint(), i = 0;
  while (i < n) {
    int j = 0;
    while (j < n) { grid[i][j] = i * j / (j % 7 + 1); j = j + 1; }
    i = i + 1;
  }
  putint(down(getint()) + grid[n - 1][n - 2]);
  return 0;
}
END
  "$SYSYC" -O0 --emit=exe greedy.sy -o plain && "$SYSYC" -O2 --emit=exe greedy.sy -o optimised || return
  local depth least spare
  for depth in 0 20000; do
    echo "600 $depth" >input
    least=$(least_limit sh -c 'exec ./plain <input')
    for spare in 1000 3000 6000 12000 40000 1100000; do
      same "$(./plain <input)" "$(ulimit -v $((least + spare)) && SYSY_THREADS=8 ./optimised <input)" || return
    done
  done
}

build_pool() {
  clang -O1 -D_GNU_SOURCE -fsanitize=thread "$ROOT"/runtime/{memory,plain,stack,system,threads,timers}.c \
    "$ROOT/test/runtime/pool.c" -o pool
}

for bits in 32 64; do
  if have clang-14; then
    check "the text for $bits bits is current" text_is_current $bits
  else
    skip "the text for $bits bits is current" "needs clang-14"
  fi
done
check "the text of -O0 is short, and needs only ISO C" unoptimised_text_is_short_and_standard
# From a file, this loop reads a block of questions ahead.
reads_no_further_than_asked() {
  local answer
  coproc solver { "$SYSYC" -O2 --run=lli "$ROOT/test/sysy/styles/distribute_questions.sy"; }
  printf '2\n2\n' >&"${solver[1]}"
  read -r -t 60 answer <&"${solver[0]}"
  printf '1\n' >&"${solver[1]}"
  same 1 "$answer"
}
check "threads do not read ahead in a pipe" reads_no_further_than_asked
check "ints are read and printed as by libc" fast_is_as_plain int echo.sy
check "floats are read and printed as by libc" fast_is_as_plain float floats.sy
check "decimals are printed as by libc" fast_is_as_plain float --std=sysyf floats.sy
check "a long format keeps its place" long_formats_keep_their_place
check "getarray asks for huge pages" arrays_ask_for_the_huge_pages_that_they_fill
for level in -O0 -O1 -O3; do
  check "a course's library wins at $level" course_library_wins "$level"
  check "a prompt is shown through a pipe at $level" answers_before_the_next_question "$level"
done
for flags in -O0 -g -O3; do
  check "a big stack and timers with $flags" runs_deep "$SYSYC" "$flags" --run=lli deep.sy
  check "arrays of 2 GiB with $flags" arrays_of_the_largest_size_run "$flags"
done
check "the timers have PKU's names too" pkus_timers_link
check "a big stack under a limit on address space" runs_deep_in_little_memory
check "optimising needs no more address space" optimising_needs_no_more_address_space
check "the pool builds" build_pool
for threads in 1 2 3 32 nonsense; do
  # Older ThreadSanitizers cannot cope with the address randomisation of newer kernels.
  check "the pool with SYSY_THREADS=$threads" env SYSY_THREADS="$threads" setarch -R ./pool
done
finish
