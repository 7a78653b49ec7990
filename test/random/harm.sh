#!/usr/bin/env bash
# The harm rule on random programs: optimised, a program takes at most 1.25 times the time and twice
# the memory that it takes at -O0, plus a little, and runs under any `ulimit -v` that leaves -O0 a
# few MiB to spare. It measures time, so run it alone on the machine.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/../lib.sh"
source "$(dirname "$0")/routes.sh"

SLACK_MS=30
SLACK_KIB=16384
SPARE_KIB=8192
# A kernel is repeated until -O0 takes the first of these. An input that takes the second is left out.
ENOUGH_MS=15
TOO_LONG_SECONDS=0.4
MOST_REPEATS=100000

usage() {
  echo "usage: harm.sh [--flags=FLAGS] [--keep=FOLDER] [RULE=TEXT]... FIRST_SEED LAST_SEED" >&2
  exit 2
}

flags=(-O2)
keep=$BUILD/random-failures
settings=(for_harm=yes)
seeds=()
for argument; do
  case $argument in
  --flags=*) read -ra flags <<<"${argument#*=}" ;;
  --keep=*) keep=$(realpath -m "${argument#*=}") ;;
  [a-z]*=*) settings+=("$argument") ;;
  *) seeds+=("$argument") ;;
  esac
done
[[ ${seeds[*]} =~ ^[0-9]+\ [0-9]+$ ]] || usage
[[ -x /usr/bin/time ]] || { skip 'the harm rule' 'GNU time is missing' && finish; }

# measure PROGRAM SECONDS [ADDRESS_SPACE]: sets `milliseconds` and `kibibytes`, and writes
# PROGRAM.out. Fails unless the program came to its end, where it returns 1 to 99.
measure() {
  local start=${EPOCHREALTIME/[.,]/} status
  timeout "$2" /usr/bin/time -qf %M -o peak prlimit "--as=${3:-unlimited}" "./$1" <program.in >"$1.out" 2>&1
  status=$?
  milliseconds=$(((${EPOCHREALTIME/[.,]/} - start) / 1000))
  ((status > 0 && status < 100)) && read -r kibibytes <peak && echo "$status" >>"$1.out"
}

# runs_within PROGRAM KIB
runs_within() {
  measure "$1" "$TIME_LIMIT" $(($2 * 1024)) && cmp -s expected.out "$1.out"
}

# calibrate INPUT: puts the number of repeats before the input, and measures -O0.
calibrate() {
  local repeats
  for ((repeats = 1; repeats <= MOST_REPEATS; repeats *= 10)); do
    printf '%s\n' "$repeats" "$1" >program.in
    measure plain "$TOO_LONG_SECONDS" || return
    ((milliseconds < ENOUGH_MS)) || break
  done
  mv plain.out expected.out
}

# Fails, and sets `problem`. A slow run is tried twice more, since it may have been bad luck.
is_harmless() {
  local plain_ms=$milliseconds plain_kib=$kibibytes most_ms=$((milliseconds * 5 / 4 + SLACK_MS))
  for _ in 1 2 3; do
    problem='a wrong result, a crash or a hang'
    measure optimised "$TIME_LIMIT" && cmp -s expected.out optimised.out || return
    ((milliseconds > most_ms && milliseconds < 10 * most_ms)) || break
  done
  problem="$milliseconds ms and $kibibytes KiB, for $plain_ms ms and $plain_kib KiB at -O0"
  ((milliseconds <= most_ms && kibibytes <= 2 * plain_kib + SLACK_KIB))
}

# The least address space that -O0 needs is its image and a little more, found by doubling the more.
runs_when_capped() {
  local image more
  image=$(size plain | awk 'NR == 2 { print int($4 / 1024) }')
  for ((more = 4096; more <= 1 << 21; more *= 2)); do
    runs_within plain $((image + more)) || continue
    problem="fails under ulimit -v $((image + more + SPARE_KIB)), where -O0 has room to spare"
    runs_within optimised $((image + more + SPARE_KIB))
    return
  done
}

# Fails, and leaves the harmful input in program.in.
judge_program() {
  local inputs input
  mapfile -td '' inputs < <(awk -v RS= '{ printf "%s%c", $0, 0 }' program.in)
  compile plain --emit=exe -O0 && compile optimised --emit=exe "${flags[@]}" || return
  for input in "${inputs[@]}"; do
    calibrate "$input" || continue
    is_harmless && runs_when_capped || return
  done
}

cd "$SCRATCH" || exit
for ((seed = seeds[0]; seed <= seeds[1]; seed++)); do
  generate "$seed" "${settings[@]}" || exit
  if judge_program; then
    passed=$((passed + 1))
  else
    failed=$((failed + 1))
    mkdir -p "$keep"
    keep_as "$keep/harm$seed" "${flags[*]}"
    echo "FAIL: $keep/harm$seed.sy: $problem"
  fi
done
finish
