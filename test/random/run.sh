#!/usr/bin/env bash
# A quick, fixed slice of the differential test, and a proof that it can fail.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/../lib.sh"

DIFFERENTIAL=$ROOT/test/random/differential.sh

# A compiler that, at -O2, prints too much.
write_faulty_compiler() {
  cat >"$SCRATCH/faulty" <<SCRIPT
#!/usr/bin/env bash
[[ " \$* " == *" -O2 "* ]] || exec "$SYSYC" "\$@"
sed 's/putint(/&1 + /; s/printf("/&x/' program.sy | "$SYSYC" "\${@/#program.sy/-}"
SCRIPT
  chmod +x "$SCRATCH/faulty"
}

finds_and_reduces_a_fault() {
  local kept=$SCRATCH/kept
  write_faulty_compiler
  export SYSYC=$SCRATCH/faulty TIME_LIMIT=1
  exits 1 'no pass changes the result' "$DIFFERENTIAL" "--keep=$kept" limit_choice=6 kernel= 1 1 &&
    "$ROOT/test/random/reduce.sh" "$kept/1.sy" &&
    grep -E 'putint|printf' "$kept"/1/*/reduced.sy && (($(cat "$kept"/1/*/reduced.sy | wc -l) <= 4))
}

# The dead division is undefined, so the pass that drops it may change the result.
names_the_first_pass_that_changes_a_result() {
  cd "$SCRATCH" || return
  echo 'int main() { int unused = 1 / getint(); return 3; }' >dead.sy
  local finder=("$BUILD/first-change" -w '--passes=tail-recursion,promote,dead-code,simplify' dead.sy)
  prints 'no pass changes' "${finder[@]}" <<<1 &&
    exits 1 'first changes after dead-code' "${finder[@]}" <<<$'1\n\n0'
}

stops_at_a_store_to_a_constant() {
  cd "$SCRATCH" || return
  echo 'const int c[1] = {1}; void set(int a[]) { a[0] = 2; } int main() { set(c); return 0; }' |
    "$SYSYC" -w - -o store.ll &&
    prints Segmentation "$BUILD/random-runner" 10 <<<'/dev/null store.out 1 store.ll'
}

if [[ ! -x $BUILD/random-runner ]]; then
  skip 'random programs' "LLVM's headers are missing"
  finish
fi
check 'every level, and threads' "$DIFFERENTIAL" --routes=O1,threads,sanitize 1 40
check 'the interpreter' "$DIFFERENTIAL" --routes=interpret,interpret-O2 1 20
check 'passes in random orders' "$DIFFERENTIAL" --routes=order 41 100
check "users' tools, and gcc" "$DIFFERENTIAL" --routes=O2,lli,O3,gcc,c 101 106
if have clang-14; then
  check 'LLVM 14' "$DIFFERENTIAL" --routes=llvm14 107 110
else
  skip 'LLVM 14' 'clang-14 is missing'
fi
check 'a faulty compiler is caught, and its failure reduced' finds_and_reduces_a_fault
check 'the pass at fault is named' names_the_first_pass_that_changes_a_result
check 'the runner keeps constants read-only' stops_at_a_store_to_a_constant
finish
