#!/usr/bin/env bash
# The differential test: random programs must behave at every level as they do at -O0.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/../lib.sh"
source "$(dirname "$0")/routes.sh"

usage() {
  cat <<USAGE
usage: differential.sh [OPTION]... FIRST_SEED LAST_SEED
  --routes=LIST   what to compare with -O0, with commas between (default: O1,O2,O3,gcc,c)
  --jobs=N        programs at a time (default: one for each CPU)
  --keep=FOLDER   where failing programs go (default: build/random-failures)
  --passes        also count the programs that each pass of -O2 changed
README.md, beside this script, lists the routes.
USAGE
  exit 2
}

routes=(O1 O2 O3 gcc c)
jobs=$(nproc)
keep=$BUILD/random-failures
counts_passes=false
seeds=()
for argument; do
  case $argument in
  --routes=*) IFS=, read -ra routes <<<"${argument#*=}" ;;
  --jobs=*) jobs=${argument#*=} ;;
  --keep=*) keep=${argument#*=} ;;
  --passes) counts_passes=true ;;
  *) seeds+=("$argument") ;;
  esac
done
[[ "${seeds[*]} $jobs" =~ ^[0-9]+\ [0-9]+\ [1-9][0-9]*$ ]] || usage

# Prints the first route on which NAME.sy goes wrong.
failing_route() {
  local name=$1 route expected actual
  expected=$(run_route O0 "$name") || { echo O0 && return; }
  for route in "${routes[@]}"; do
    actual=$(run_route "$route" "$name") && [[ $actual == "$expected" ]] && continue
    echo "$route"
    return
  done
}

# Tests every jobs-th seed, and logs a line for each verdict and for each pass that fired.
work() {
  local worker=$1 name=$SCRATCH/program$1 seed route
  for ((seed = seeds[0] + worker; seed <= seeds[1]; seed += jobs)); do
    "$BUILD/random-program" "$seed" "$name" "$ROOT"/test/random/rules/*.rules || return
    route=$(failing_route "$name")
    if [[ -z $route ]]; then
      echo passed
    else
      mkdir -p "$keep"
      cp "$name.sy" "$keep/$seed.sy"
      cp "$name.in" "$keep/$seed.in"
      echo "FAIL: $keep/$seed.sy on route $route $(head -n 1 "$name.errors")" >&2
    fi
    if $counts_passes; then fired_passes "$name"; fi
  done >"$SCRATCH/log$worker"
}

# Background jobs ignore Ctrl-C, so they are ended from here.
trap 'kill $(jobs -p); exit 130' INT TERM
prepare_routes "${routes[@]}"
for ((worker = 0; worker < jobs; worker++)); do work "$worker" & done
wait

if $counts_passes; then
  "$SYSYC" --list-passes | while read -r pass _; do
    printf '%7d  %s\n' "$(cat "$SCRATCH"/log* | grep -cxF "fired $pass")" "$pass"
  done
fi
passed=$(cat "$SCRATCH"/log* | grep -cx passed)
failed=$((seeds[1] - seeds[0] + 1 - passed))
finish
