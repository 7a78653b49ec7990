#!/usr/bin/env bash
# Measures how compile time and memory grow from N = 5,000 to N = 50,000, and prints a Markdown
# table. A linear compiler shows 10x at most; the script fails above 15x.
#
#   scripts/scaling.sh [SHAPE...]
#
# SYSYC names the compiler, LEVELS the flags to try, RUNS the number of runs of which the best
# counts, and GENERATOR a command that, given a shape and N, prints a program.
set -euo pipefail
export LC_ALL=C

here=$(dirname "$0")
sysyc=${SYSYC:-$here/../build/sysyc}
read -ra levels <<<"${LEVELS:--O0 -O1 -O2}"
generator=(awk -f "$here/shapes.awk")
[[ -z ${GENERATOR-} ]] || generator=("$GENERATOR")
shapes=("$@")
((${#shapes[@]})) || read -ra shapes < <("${generator[@]}")

small=5000 large=50000 most_growth=15 runs=${RUNS:-3} patience=60
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
type -P time >/dev/null || { echo "scaling.sh: please install the package time" >&2 && exit 2; }

# measure FLAG SOURCE: prints the peak KiB, and the least CPU milliseconds of several runs.
measure() {
  local compile=("$sysyc" -w "$1" "$2" -o "$scratch/out") TIMEFORMAT='%3U %3S' run
  timeout "$patience" time -f %M -o "$scratch/peak" "${compile[@]}" || return
  for ((run = 0; run < runs; run++)); do time "${compile[@]}"; done 2>"$scratch/times"
  echo "$(<"$scratch/peak") $(awk '{ print ($1 + $2) * 1000 }' "$scratch/times" | sort -n | head -n 1)"
}

# Prints one cell of the table, and fails if it is over the limit.
compare() {
  local before after
  if ! before=$(measure "$1" "$scratch/small.sy") || ! after=$(measure "$1" "$scratch/large.sy"); then
    printf ' **failed** |'
    return 1
  fi
  awk -v most="$most_growth" '{
    time = $4 / ($2 ? $2 : 1); memory = $3 / $1; mark = time > most || memory > most ? "**" : ""
    printf " %s%.0f ms (%.1fx), %.0f MB (%.1fx)%s |", mark, $4, time, $3 / 1024, memory, mark
    exit mark != ""
  }' <<<"$before $after"
}

status=0
echo "| shape |$(printf ' %s |' "${levels[@]}")"
echo "|---|$(printf -- '---|%.0s' "${levels[@]}")"
for shape in "${shapes[@]}"; do
  "${generator[@]}" "$shape" "$small" >"$scratch/small.sy"
  "${generator[@]}" "$shape" "$large" >"$scratch/large.sy"
  printf '| %s |' "$shape"
  for level in "${levels[@]}"; do compare "$level" || status=1; done
  echo
done
exit "$status"
