#!/usr/bin/env bash
# The differential test: random programs must behave on every route as they do at -O0.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/../lib.sh"
source "$(dirname "$0")/routes.sh"

usage() {
  cat <<USAGE
usage: differential.sh [OPTION]... [RULE=TEXT]... FIRST_SEED LAST_SEED
  --routes=LIST   what to compare with -O0, with commas between (default: threads)
  --jobs=N        programs at a time (default: one for each CPU)
  --keep=FOLDER   where failing programs go (default: build/random-failures)
  --passes        also count the programs that each pass of -O2 changed
README.md, beside this script, lists the routes.
USAGE
  exit 2
}

routes=(threads)
jobs=$(nproc)
keep=$BUILD/random-failures
counts_passes=false
settings=()
seeds=()
for argument; do
  case $argument in
  --routes=*) IFS=, read -ra routes <<<"${argument#*=}" ;;
  --jobs=*) jobs=${argument#*=} ;;
  --keep=*) keep=$(realpath -m "${argument#*=}") ;;
  --passes) counts_passes=true ;;
  [a-z]*=*) settings+=("$argument") ;;
  *) seeds+=("$argument") ;;
  esac
done
[[ "${seeds[*]} $jobs" =~ ^[0-9]+\ [0-9]+\ [1-9][0-9]*$ ]] || usage
mapfile -t passes < <("$SYSYC" --list-passes | awk '/^[a-z]/ { print $1 }')

# Sets `route` to flags that run passes in a random order. The passes over loop nests find nothing
# to do until the early passes have cleaned up, so two orders in three start with those, twice over.
choose_order() {
  local order=() length
  RANDOM=$1
  local early=("${passes[@]:0:${#passes[@]} / 3}")
  ((RANDOM % 3 == 0)) || order=("${early[@]}" "${early[@]}")
  for ((length = RANDOM % (3 * ${#passes[@]}); length >= 0; length--)); do
    order+=("${passes[RANDOM % ${#passes[@]}]}")
  done
  local IFS=,
  route="--verify-each --passes=${order[*]}"
}

# passes_on_all_routes SEED: on failure, sets `route` and `problem`.
passes_on_all_routes() {
  route=O0
  take_route O0 || return
  local expected=$behaviour
  for route in "${routes[@]}"; do
    [[ $route != order ]] || choose_order "$1"
    agrees "$route" "$expected" || return
  done
}

fired_passes() {
  "$SYSYC" -w "--std=$dialect" -O2 --time-passes program.sy -o /dev/null 2>&1 |
    awk '$3 + 0 > 0 && !seen[$1]++ { print "fired", $1 }'
}

# Tests every jobs-th seed, and logs a line for each that passes and for each pass that fired.
work() {
  local worker=$1 seed route
  start_runner "$SCRATCH/worker$worker"
  for ((seed = seeds[0] + worker; seed <= seeds[1]; seed += jobs)); do
    generate "$seed" "${settings[@]}" || return
    if passes_on_all_routes "$seed"; then
      echo passed
    else
      blame_a_pass
      mkdir -p "$keep"
      keep_as "$keep/$seed" "$route"
      echo "FAIL: $keep/$seed.sy on route ${route/#--verify-each --passes=*/order}: $problem" >&2
    fi
    if $counts_passes; then fired_passes; fi
  done >"$SCRATCH/log$worker"
  stop_runner
}

# Background jobs ignore Ctrl-C, so they are ended from here.
trap 'kill $(jobs -p); exit 130' INT TERM
for ((worker = 0; worker < jobs; worker++)); do work "$worker" & done
wait

if $counts_passes; then
  for pass in "${passes[@]}"; do
    printf '%7d  %s\n' "$(cat "$SCRATCH"/log* | grep -cxF "fired $pass")" "$pass"
  done
fi
passed=$(cat "$SCRATCH"/log* | grep -cx passed)
failed=$((seeds[1] - seeds[0] + 1 - passed))
finish
