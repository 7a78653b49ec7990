#!/usr/bin/env bash
# planted.sh [SEED [BUG]...]: fuzzes `buggy` with each bug of bugs.txt in turn, until its first report.
# That must come within a minute, and have at most twelve lines. It measures time, so run it alone.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/../lib.sh"

MOST_SECONDS=60
MOST_LINES=12

bugs=("${@:2}")
(($# > 1)) || mapfile -t bugs < <(awk '!/^#/ { print $1 }' "$ROOT/test/hunt/bugs.txt")
for bug in "${bugs[@]}"; do
  start=${EPOCHREALTIME/[.,]/}
  exec {reports}< <(exec "$SYSY_GRADE" "--compiler='$ROOT/test/hunt/buggy' $bug" "--fuzz=$MOST_SECONDS" "--seed=${1:-1}")
  heading=$(grep -m 1 '^Bug' <&"$reports")
  tenths=$(((${EPOCHREALTIME/[.,]/} - start) / 100000))
  kill $! 2>/dev/null
  wait $!
  exec {reports}<&-
  printf '%-22s %3d.%d s  %s\n' "$bug" $((tenths / 10)) $((tenths % 10)) "${heading#Bug 1: }"
  [[ $heading =~ lines\ to\ ([0-9]+) ]]
  check "$bug" test "${BASH_REMATCH[1]:-99}" -le $MOST_LINES -a $tenths -le $((MOST_SECONDS * 10))
done
finish
