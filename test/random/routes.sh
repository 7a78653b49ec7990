# shellcheck shell=bash
# The ways from program.sy and program.in, in the current folder, to the program's behaviour.
#
# Campaigns run this for tens of thousands of programs, so functions hand back their results in
# variables, and start no process that they can do without.

# In seconds, for one run and for one call of a compiler.
TIME_LIMIT=${TIME_LIMIT:-10}
BUILD_LIMIT=30

# start_runner FOLDER: moves to that new folder.
start_runner() {
  [[ -x $BUILD/random-runner ]] || {
    echo "$BUILD/random-runner is missing: install llvm-dev, and run make random-tools" >&2
    exit 2
  }
  mkdir "$1" && cd "$1" || exit
  coproc RUNNER { exec "$BUILD/random-runner" "$TIME_LIMIT"; }
}

# Waits, so that `time` counts the runner's work too.
stop_runner() {
  local requests=${RUNNER[1]}
  exec {requests}>&-
  wait
}

# Sets `dialect` from the program's first line.
read_dialect() {
  read -r dialect <program.sy
  [[ $dialect =~ --std=([a-z0-9]+) ]] && dialect=${BASH_REMATCH[1]} || dialect=sysy2022
}

# generate SEED [RULE=TEXT]...
generate() {
  "$BUILD/random-program" "$1" program "${@:2}" "$ROOT"/test/random/rules/*.rules && read_dialect
}

# keep_as NAME ROUTE: copies the program and its inputs, with the route in the first line.
keep_as() {
  { echo "/* --std=$dialect, route $2 */" && tail -n +2 program.sy; } >"$1.sy"
  cp program.in "$1.in"
}

# build COMMAND...
build() {
  (ulimit -t "$BUILD_LIMIT" && exec "$@") 2>>errors && return
  local status=$? message
  read -r message <errors
  problem="${1##*/} ended with status $status: $message"
  rm errors
  return 1
}

# compile OUTPUT FLAG...
compile() {
  build "$SYSYC" -w "--std=$dialect" "${@:2}" program.sy -o "$1"
}

# run THREADS COMMAND...
run() {
  echo "program.in output $*" >&"${RUNNER[1]}"
  read -r problem <&"${RUNNER[0]}" || problem='the runner has gone'
  [[ -z $problem ]] && { IFS= read -rd '' behaviour <output || true; }
}

# through_jit THREADS FLAG...
through_jit() {
  route_flags=("${@:2}")
  compile program.ll "${@:2}" && run "$1" program.ll
}

through_interpreter() {
  route_flags=("$@")
  run 1 "$SYSYC" -w "--std=$dialect" --run=interpret "$@" program.sy
}

through_executable() {
  route_flags=("$@")
  compile program --emit=exe "$@" && run 2 ./program
}

through_gcc() {
  build gcc -w "$@" -o program && run 1 ./program
}

as_c_source() {
  [[ -e peer_runtime.o ]] || gcc -O2 -c "$ROOT/bench/peer_runtime.c"
  through_gcc -fwrapv -fsingle-precision-constant -ffp-contract=off \
    -include "$ROOT/bench/peer.h" -x c program.sy -x none peer_runtime.o
}

# take_route ROUTE: sets `behaviour`, or fails and sets `problem`. Sets `route_flags` too.
take_route() {
  local flags
  route_flags=()
  case $1 in
  O0) through_jit 1 -O0 ;;
  O1) through_jit 1 -O1 --verify-each ;;
  O2) through_jit 2 -O2 --verify-each ;;
  threads) through_jit 3,8,1 -O2 ;;
  threads=*) through_jit "${1#*=}" -O2 ;;
  interpret) through_interpreter ;;
  interpret-O2) through_interpreter -O2 ;;
  lli) route_flags=(-O2) && compile program.ll -O2 && run 2 "${LLI:-lli}" program.ll ;;
  O3) through_executable -O3 -march=native ;;
  llvm14) through_executable -O3 -march=native --llvm-version=14 ;;
  sanitize) through_jit 1 --sanitize ;;
  gcc) as_c_source ;;
  c) compile program.c --emit=c && through_gcc program.c ;;
  -*) read -ra flags <<<"$1" && through_jit 2 "${flags[@]}" ;;
  *) problem="there is no route $1" && false ;;
  esac
}

# Adds to `problem` what the interpreter finds when it runs the last route's IR after each pass.
blame_a_pass() {
  [[ -x $BUILD/first-change && ${route_flags[*]} =~ -O[1-3]|--passes ]] || return 0
  local finding
  finding=$(ulimit -t "$BUILD_LIMIT" &&
    "$BUILD/first-change" -w "--std=$dialect" "${route_flags[@]}" program.sy <program.in 2>/dev/null)
  problem+=${finding:+"; $finding"}
}

# agrees ROUTE EXPECTED: fails, and sets `problem`, unless the route gives that behaviour.
agrees() {
  [[ $1 != gcc || $dialect == sysy2022 ]] || return 0
  take_route "$1" || return
  [[ $behaviour == "$2" ]] && return
  problem="the output differs from that of -O0: $(printf %s "$2" | diff -a - output | grep -am1 '^>')"
  return 1
}
