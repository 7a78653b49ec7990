#!/usr/bin/env bash
# A quick, fixed slice of the differential test, and a proof that it can fail.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/../lib.sh"

DIFFERENTIAL=$ROOT/test/random/differential.sh

# A compiler that, at -O2, makes the digest of all arrays come out wrong.
write_faulty_compiler() {
  cat >"$SCRATCH/faulty" <<SCRIPT
#!/usr/bin/env bash
[[ " \$* " == *" -O2 "* ]] || exec "$SYSYC" "\$@"
sed 's/sum \* 33/sum * 34/' program.sy | "$SYSYC" "\${@/#program.sy/-}"
SCRIPT
  chmod +x "$SCRATCH/faulty"
}

finds_and_shrinks_a_fault() {
  local kept=$SCRATCH/kept
  write_faulty_compiler
  export SYSYC=$SCRATCH/faulty
  exits 1 'the output differs' "$DIFFERENTIAL" "--keep=$kept" limit_choice=6 kernel= 1 1 &&
    "$ROOT/test/random/shrink.sh" "$kept/1.sy" &&
    contains "$(cat "$kept/1.small.sy")" 'sum * 33' &&
    (($(wc -l <"$kept/1.small.sy") * 2 < $(wc -l <"$kept/1.sy")))
}

if [[ ! -x $BUILD/random-runner ]]; then
  skip 'random programs' "LLVM's headers are missing"
  finish
fi
check 'every level, and threads' "$DIFFERENTIAL" --routes=O1,threads,sanitize 1 40
check 'passes in random orders' "$DIFFERENTIAL" --routes=order 41 100
check "users' tools, and gcc" "$DIFFERENTIAL" --routes=O2,lli,O3,gcc,c 101 106
if have clang-14; then
  check 'LLVM 14' "$DIFFERENTIAL" --routes=llvm14 107 110
else
  skip 'LLVM 14' 'clang-14 is missing'
fi
check 'a faulty compiler is caught, and its failure shrunk' finds_and_shrinks_a_fault
finish
