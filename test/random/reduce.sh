#!/usr/bin/env bash
# reduce.sh NAME.sy: hands a program that differential.sh has kept to `sysy-grade --reduce`, with the
# route in its first line as the compiler under test. The results go into the folder NAME.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/../lib.sh"
source "$(dirname "$0")/routes.sh"

# be_the_program DIALECT ROUTE SOURCE: prints and exits as the program does on that route. A route
# that breaks down passes for a crash.
be_the_program() {
  local source status
  source=$(realpath "$3")
  start_runner "$SCRATCH/route"
  cp "$source" program.sy
  grep . >program.in
  dialect=$1
  take_route "$2" || { echo "$problem" >&2 && kill -ABRT $$; }
  status=${behaviour##*exit status }
  printf %s "${behaviour%exit status *}"
  exit "${status%$'\n'}"
}

# grade ROUTE [OPTION]...
grade() {
  TMPDIR=$SCRATCH "$SYSY_GRADE" --compile=true "--run='$ROOT/test/random/reduce.sh' --take $dialect '$1' {source}" \
    "${@:2}" cases
}

fails() {
  grade "$1" >/dev/null
  (($? == 1))
}

# Drops long runs of passes first.
shorten_order() {
  local prefix=${route%--passes=*}--passes= order rest length first IFS=,
  read -ra order <<<"${route#"$prefix"}"
  for length in 32 8 2 1; do
    for ((first = ${#order[@]} - length; first >= 0; first -= length)); do
      rest=("${order[@]:0:first}" "${order[@]:first+length}")
      ((${#rest[@]})) && fails "$prefix${rest[*]}" && order=("${rest[@]}")
    done
  done
  route=$prefix${order[*]}
}

[[ ${1-} != --take ]] || be_the_program "${@:2}"
if (($# != 1)) || [[ ! $(head -n 1 "$1") =~ --std=([a-z0-9]+),\ route\ (.*)\ \*/$ ]]; then
  echo "usage: reduce.sh NAME.sy, for a program that differential.sh has kept" >&2
  exit 2
fi
dialect=${BASH_REMATCH[1]} routes=("${BASH_REMATCH[2]}")
[[ ${routes[0]} != threads ]] || routes=(threads={3,8,1})
name=$(realpath "${1%.sy}")

# Each of its inputs makes a case.
cd "$SCRATCH" && mkdir cases || exit
echo "--std=$dialect" >cases/FLAGS
awk -v RS= '{ print >("cases/" NR ".in") }' "$name.in"
touch cases/1.in
for input in cases/*.in; do cp "$name.sy" "${input%.in}.sy"; done
"$SYSY_GRADE" --write-expected cases >/dev/null

for route in "${routes[@]}"; do
  fails "$route" || continue
  [[ $route != *--passes=* ]] || shorten_order
  echo "Route: $route"
  grade "$route" --reduce "--keep=$name"
  exit $(($? != 1))
done
echo "reduce.sh: $1 does not fail on its route" >&2
exit 1
