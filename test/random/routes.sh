# shellcheck shell=bash
# The ways to get from NAME.sy to its behaviour, for differential.sh and shrink.sh.

# Generated programs end within a fraction of a second.
TIME_LIMIT=${TIME_LIMIT:-30}
LLI=${LLI:-lli}

# prepare_routes ROUTE...
prepare_routes() {
  [[ " $* " != *" gcc "* ]] || gcc -O2 -c "$ROOT/bench/peer_runtime.c" -o "$SCRATCH/peer_runtime.o"
}

# through_llvm NAME FLAG...
through_llvm() {
  timeout "$TIME_LIMIT" "$SYSYC" -w "${@:2}" "$1.sy" -o "$1.ll" || {
    echo "sysyc ended with status $?" >&2
    return 1
  }
  run_program "$1" "$LLI" "${lli_flags[@]}" "$1.ll"
}

# through_gcc NAME ARGUMENT...
through_gcc() {
  gcc -w "${@:2}" -o "$1.exe" && run_program "$1" "$1.exe"
}

# run_program NAME COMMAND...: prints the output, then the exit status. Generated programs write
# nothing on standard error and never return 124, which is what timeout does.
run_program() {
  timeout "$TIME_LIMIT" "${@:2}" <"$1.in"
  local status=$?
  echo "exit status $status"
  ((status != 124)) || echo "timed out" >&2
  [[ ! -s $1.errors ]]
}

# run_route ROUTE NAME: fails, with the reason in NAME.errors, unless the program ran to its end.
run_route() {
  local name=$2 flags lli_flags=()
  # The quick code generator halves the time. Code with vectors runs as users would run it.
  case $1 in O0 | O1 | sanitize) lli_flags=(--jit-kind=mcjit -O0) ;; esac
  case $1 in
  O0) through_llvm "$name" -O0 ;;
  O1 | O2) through_llvm "$name" "-$1" --verify-each ;;
  O3) through_llvm "$name" -O3 -march=native ;;
  sanitize) through_llvm "$name" --sanitize ;;
  gcc)
    through_gcc "$name" -fwrapv -fsingle-precision-constant -ffp-contract=off \
      -include "$ROOT/bench/peer.h" -x c "$name.sy" -x none "$SCRATCH/peer_runtime.o"
    ;;
  c) "$SYSYC" -w --emit=c "$name.sy" -o "$name.c" && through_gcc "$name" "$name.c" ;;
  -*) read -ra flags <<<"$1" && through_llvm "$name" "${flags[@]}" ;;
  *) echo "there is no route $1" >&2 && false ;;
  esac 2>"$name.errors"
}

# fired_passes NAME: a line `fired PASS` for each pass of -O2 that changed the program.
fired_passes() {
  "$SYSYC" -w -O2 --time-passes "$1.sy" -o /dev/null 2>&1 | awk '$3 + 0 > 0 { print "fired", $1 }' | sort -u
}
